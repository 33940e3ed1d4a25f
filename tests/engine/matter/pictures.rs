//! How matter is drawn.

use motefield::effect::{Finish, Liquid};
use motefield::particles::Sim;
use motefield::render::DrawMethod;

use super::*;
use crate::support::{
    BACKENDS, VIEW, assert_golden, burst, difference, on_backend, picture, preferring, rgb,
    snapshot,
};

fn stripes(canvas: &mut Canvas) {
    (0..16).for_each(|it| {
        _ = canvas.rect(rect(it as f32 * 20.0, 0.0, 10.0, VIEW.y), Color::hex(0x405060))
    });
}

#[test]
fn each_kind_has_its_look_on_every_executor() {
    let draw = |options: Options| {
        picture(Options { ticks: Some(6), ..options }, |cx| {
            let kinds =
                [Matter::sand(1.0), Matter::lava(1.0), Matter::oil(1.0), Matter::water(1.0)];
            for (index, matter) in (0..).zip(kinds) {
                let source = Source {
                    velocity: Vec2::Y * 100.0 * index as f32,
                    ..Source::new(Circle::new(vec2(42.0 + 78.0 * index as f32, 80.0), 34.0))
                };
                let drop = Emitter {
                    source,
                    bounds: Some(Rect::new(Vec2::ZERO, VIEW)),
                    ..standing(matter, 0.0, 60.0, 60.0)
                };
                cx.particles.play(&drop.into(), Vec2::ZERO);
            }
            |canvas: &mut Canvas| {
                stripes(canvas);
                canvas.effects();
                canvas.rect(rect(0.0, 84.0, VIEW.x, 4.0), Color::WHITE);
            }
        })
    };
    let expected = draw(preferring(snapshot(), |it| it.sim = Sim::Cpu));
    assert_golden("matter", &expected);
    for &backend in BACKENDS {
        let (worst, mean) = difference(
            &expected,
            &draw(on_backend(backend, preferring(snapshot(), |it| it.sim = Sim::Gpu))),
        );
        assert!(worst < 40 && mean < 0.5, "{backend:?}: {worst} {mean}");
    }
}

#[test]
fn a_liquid_shifts_what_is_behind_it_and_nothing_else() {
    let [flat, bent] = [0.0, 20.0].map(|refraction| {
        picture(snapshot(), move |cx| {
            let look = Look {
                finish: Some(Finish::Liquid(Liquid { refraction, ..Default::default() })),
                ..Look::glow(Color::WHITE.faded(0.1), 0.5)
            };
            let id = cx
                .particles
                .add(Emitter { look, ..burst(31_400, Source::new(Circle::new(VIEW / 2.0, 50.0))) });
            move |canvas: &mut Canvas| {
                stripes(canvas);
                canvas.particles(id);
            }
        })
    });
    let changed = |x: u32| rgb(&flat, x, 90)[2].abs_diff(rgb(&bent, x, 90)[2]) > 25;
    assert!((120..200).filter(|&x| changed(x)).count() > 15);
    assert!(!(0..100).chain(220..320).any(changed));
}

#[test]
fn small_opaque_particles_cover_as_quads_do() {
    let draw = |sim, method| {
        picture(preferring(snapshot(), |it| it.sim = sim), move |cx| {
            let ids = [0xc04020, 0x2060e0].map(|color| {
                let look = Look { blend: Blend::Alpha, ..Look::glow(Color::hex(color), 2.0) };
                cx.particles.add(Emitter {
                    look,
                    ..burst(9_000, Source::new(rect(20.0, 20.0, 280.0, 140.0)))
                })
            });
            move |canvas: &mut Canvas| {
                stripes(canvas);
                ids.into_iter().for_each(|it| canvas.particles_by(it, method));
            }
        })
    };
    let splatted = draw(Sim::Cpu, DrawMethod::Splat);
    assert_eq!(difference(&splatted, &draw(Sim::Gpu, DrawMethod::Splat)).0, 0);
    let (_, mean) = difference(&splatted, &draw(Sim::Cpu, DrawMethod::Quads));
    assert!(mean < 0.5, "{mean}");
}
