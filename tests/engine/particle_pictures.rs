//! Both ways of drawing particles, on both executors.

use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::DrawMethod;
use motefield::wgpu::Limits;

use crate::support::*;

const METHODS: [DrawMethod; 2] = [DrawMethod::Splat, DrawMethod::Quads];

fn shown(options: Options, sim: Sim, method: DrawMethod, emitters: Vec<Emitter>) -> Image {
    picture(preferring(options, |it| it.sim = sim), move |cx| {
        let ids: Vec<_> = emitters.into_iter().map(|emitter| cx.particles.add(emitter)).collect();
        move |canvas: &mut Canvas| ids.iter().for_each(|&id| canvas.particles_by(id, method))
    })
}

fn cloud(count: u32, look: Look) -> Emitter {
    let source = Source { jitter: Vec2::splat(60.0), ..Source::new(Circle::new(VIEW / 2.0, 80.0)) };
    Emitter { look, ..burst(count, source) }
}

#[test]
fn the_splat_is_the_same_on_every_executor_to_the_last_level() {
    let fading = [(0.0, Color::hex(0x402008)), (1.0, Color::hex(0x0410a0).faded(0.3))].into();
    let look =
        Look { colors: vec![fading], size: [(0.0, 2.0), (1.0, 0.7)].into(), ..Look::default() };
    let emitters = vec![
        Emitter { lifetime: Some(0.1..=0.6), ..cloud(90_000, look) },
        cloud(5_000, Look::glow(Color::hex(0x20c040), 1.0)),
    ];
    for options in
        [snapshot(), sized(500, 400)].map(|options| Options { ticks: Some(8), ..options })
    {
        for &backend in BACKENDS {
            let on = |sim| {
                shown(
                    on_backend(backend, options.clone()),
                    sim,
                    DrawMethod::Splat,
                    emitters.clone(),
                )
            };
            let (cpu, gpu) = (on(Sim::Cpu), on(Sim::Gpu));
            assert!(mean(&cpu, 0) > 20.0 && difference(&cpu, &gpu).0 == 0, "{backend}");
        }
    }
}

#[test]
fn a_splat_looks_like_the_quads_that_it_stands_for() {
    for size in [1.0, 2.0] {
        let emitters = vec![cloud(20_000, Look::glow(Color::rgb8(24, 12, 4), size))];
        let [splat, quads] =
            METHODS.map(|method| shown(snapshot(), Sim::Cpu, method, emitters.clone()));
        // They differ only for particles within the rasteriser's rounding of a pixel's edge.
        assert!(difference(&splat, &quads).1 < 0.2);
        assert!(
            (mean(&splat, 2) * 320.0 * 180.0 / 4.0 / f64::from(size * size) - 20_000.0).abs() < 1.0
        );
    }
}

#[test]
fn a_million_on_one_pixel_saturate_and_stay_out_of_other_colours() {
    let pile = |count, color| Emitter {
        look: Look::glow(color, 1.0),
        ..burst(count, Source::new(vec2(10.5, 20.5)))
    };
    for sim in [Sim::Cpu, Sim::Gpu] {
        for (flood, expected) in
            [(0xff0000, [255, 30, 40]), (0x00ff00, [20, 255, 40]), (0x0000ff, [20, 30, 255])]
        {
            let emitters = vec![pile(1_000_000, Color::hex(flood)), pile(10, Color::rgb8(2, 3, 4))];
            let image = shown(snapshot(), sim, DrawMethod::Splat, emitters);
            assert_eq!([rgb(&image, 10, 20), rgb(&image, 11, 20)], [expected, [0; 3]]);
        }
    }
}

#[test]
fn brightness_is_the_same_at_any_count_size_of_window_or_render_scale() {
    let light = |options, count: u32, size| {
        let look =
            Look::glow(Color::WHITE.brightened(3_000.0 / (count as f32 * size * size)), size);
        mean(&shown(options, Sim::Cpu, DrawMethod::Splat, vec![cloud(count, look)]), 0)
    };
    let expected = 3_000.0 * 255.0 / (320.0 * 180.0);
    for actual in [
        light(snapshot(), 50_000, 1.0),
        light(snapshot(), 3_000_000, 1.0),
        light(sized(480, 270), 50_000, 1.0),
        light(sized(960, 540), 50_000, 1.0),
        light(sized(960, 540), 50_000, 3.0),
        light(preferring(snapshot(), |it| it.render_scale = 0.5), 50_000, 1.0),
    ] {
        assert!((actual / expected - 1.0).abs() < 0.02, "{actual} against {expected}");
    }
}

#[test]
fn quads_follow_their_ramps_tags_and_image_on_both_executors() {
    let ramp = |from, to| [(0.0, Color::hex(from)), (1.0, Color::hex(to).faded(0.4))].into();
    let jet = |y, tag, blend, sprites| Emitter {
        rate: 20.0,
        lifetime: Some(1.0..=1.0),
        source: Source { tag, jitter: vec2(0.0, 15.0), ..moving(vec2(20.0, y), vec2(280.0, 0.0)) },
        look: Look {
            colors: vec![ramp(0xffe040, 0xff2000), ramp(0x40ffff, 0x4020ff)],
            size: [(0.0, 6.0), (0.6, 36.0), (1.0, 4.0)].into(),
            size_spread: 0.2,
            blend,
            sprites,
            ..Look::default()
        },
        ..Default::default()
    };
    let disc = vec![Sprite::from(Image::soft_disc(32, Color::WHITE))];
    let jets = vec![jet(45.0, 0, Blend::Alpha, vec![]), jet(130.0, 200, Blend::Additive, disc)];
    for (&backend, sim) in
        BACKENDS.iter().flat_map(|backend| [(backend, Sim::Cpu), (backend, Sim::Gpu)])
    {
        let options = on_backend(backend, Options { ticks: Some(70), ..snapshot() });
        assert_golden("quads", &shown(options, sim, DrawMethod::Quads, jets.clone()));
    }
}

#[test]
fn a_splat_keeps_its_place_in_the_drawing_order() {
    let image = picture(snapshot(), |cx| {
        let dot = |x| Emitter {
            look: Look::glow(Color::rgb8(0, 100, 0), 2.0),
            ..burst(1, Source::new(vec2(x, 5.0)))
        };
        let dots = [5.0, 15.0].map(|x| cx.particles.add(dot(x)));
        move |canvas: &mut Canvas| {
            canvas.rect(Rect::new(Vec2::ZERO, Vec2::splat(10.0)), Color::rgb8(50, 50, 0));
            dots.into_iter().for_each(|dot| canvas.particles_by(dot, DrawMethod::Splat));
            canvas.rect(Rect::new(vec2(10.0, 0.0), Vec2::splat(10.0)), Color::rgb8(0, 0, 70));
        }
    });
    assert_eq!([rgb(&image, 5, 5), rgb(&image, 15, 5)], [[50, 150, 0], [0, 0, 70]]);
}

#[test]
fn an_adapter_without_compute_shaders_draws_the_same_picture_from_the_cpu() {
    let mut weak = snapshot();
    weak.gpu.limits = Some(Limits::downlevel_webgl2_defaults());
    let emitters = vec![cloud(5_000, Look::glow(Color::hex(0x204060), 2.0))];
    for (&backend, method) in
        BACKENDS.iter().flat_map(|backend| METHODS.map(|method| (backend, method)))
    {
        let on = |options| shown(on_backend(backend, options), Sim::Auto, method, emitters.clone());
        let picture = on(weak.clone());
        assert!(mean(&picture, 2) > 10.0 && difference(&picture, &on(snapshot())).0 <= 1);
    }
    let _turn = gpu_turn();
    let refusal = motefield::run(preferring(weak, |it| it.sim = Sim::Gpu), |_| |_: &mut Canvas| ())
        .unwrap_err();
    assert!(refusal.to_string().contains("only the CPU can step"), "{refusal}");
}

#[test]
fn stretch_rotation_and_flip_books_shape_a_quad_on_both_executors() {
    let sheet = Sprite::from(Image::from_fn([3, 1].into(), |at| {
        [0, 1, 2, 3].map(|channel| if channel == at.x || channel == 3 { 255 } else { 0 })
    }));
    let frames = (0..3).map(|x| sheet.part([x, 0].into(), [1, 1].into())).collect();
    let one = |at: Vec2, velocity, look| Emitter {
        look,
        lifetime: Some(1.0..=1.0),
        ..burst(1, Source { age: 0.5, ..moving(at, velocity) })
    };
    let square = Look::glow(Color::WHITE, 20.0);
    let emitters = vec![
        one(vec2(50.0, 89.0), Vec2::Y * 60.0, Look { stretch: 1.0, ..square.clone() }),
        one(
            vec2(150.0, 90.0),
            Vec2::ZERO,
            Look { rotation: [(0.0, 0.0), (1.0, 1.52)].into(), ..square.clone() },
        ),
        one(vec2(250.0, 90.0), Vec2::ZERO, Look { sprites: frames, flipbook: true, ..square }),
    ];
    for sim in [Sim::Cpu, Sim::Gpu] {
        let image = shown(snapshot(), sim, DrawMethod::Quads, emitters.clone());
        let lit = [(50, 129), (50, 131), (61, 90), (162, 90), (158, 98)]
            .map(|(x, y)| rgb(&image, x, y)[0]);
        assert_eq!((lit, rgb(&image, 250, 90)), ([255, 0, 0, 255, 0], [0, 255, 0]), "{sim}");
    }
}

#[test]
fn without_headroom_particles_look_the_same_under_and_over_other_things() {
    for sim in [Sim::Cpu, Sim::Gpu] {
        let [kept, clipped] = [true, false].map(|headroom| {
            picture(preferring(snapshot(), |it| it.sim = sim), move |cx| {
                let [under, large, over] =
                    [(9_000, 2.0), (40, 9.0), (9_000, 1.0)].map(|(count, size)| {
                        let look = Look::glow(Color::rgb8(30, 20, 10), size);
                        cx.particles.add(Emitter {
                            look,
                            ..burst(count, Source::new(Rect::new(Vec2::ZERO, VIEW)))
                        })
                    });
                move |canvas: &mut Canvas| {
                    (canvas.headroom, canvas.background) = (headroom, Color::rgb8(0, 0, 40));
                    canvas.particles(under);
                    canvas.circle(VIEW / 2.0, 50.0, Color::rgb8(0, 90, 0).faded(0.5));
                    [large, over].into_iter().for_each(|it| canvas.particles(it));
                }
            })
        });
        assert!(difference(&kept, &clipped).0 <= 3 && mean(&clipped, 0) > 15.0);
    }
}

#[test]
fn variety_is_the_same_on_both_executors() {
    let variety = motefield::effect::Variety {
        color: [Color::hex(0x808080).faded(0.3); 2],
        size: [6.0, 2.0],
        rotation: [1.0, 3.0],
    };
    let look = Look { variety, blend: Blend::Alpha, ..Look::glow(Color::hex(0x808080), 10.0) };
    let emitters = vec![Emitter { lifetime: Some(0.2..=0.4), ..cloud(200, look) }];
    let options = || Options { ticks: Some(8), ..snapshot() };
    let [cpu, gpu] =
        [Sim::Cpu, Sim::Gpu].map(|sim| shown(options(), sim, DrawMethod::Quads, emitters.clone()));
    let colors: std::collections::HashSet<_> = cpu.pixels().iter().collect();
    assert!(colors.len() > 200 && difference(&cpu, &gpu).1 < 0.1);
}

#[test]
fn a_look_follows_speed_data_pixels_or_a_function_by_both_methods_on_both_executors() {
    use motefield::effect::{Driver, Pixels};
    let red_to_blue = vec![[(0.0, Color::hex(0xc80000)), (1.0, Color::hex(0x0000c8))].into()];
    let driven =
        |driver| Look { colors: red_to_blue.clone(), driver, ..Look::glow(Color::WHITE, 1.0) };
    let at = |x: f32| Source::new(vec2(x + 0.5, 9.5));
    let pixels = Pixels::new(&Image::from_fn([1, 1].into(), |_| [10, 200, 30, 255])).ok();
    let function =
        "fn look(p: Particle, before: Look) -> Look { return Look(p.data, 0.5, 0.0, -1); }";
    let emitters = vec![
        Emitter { look: driven(Driver::Speed([-2.0, 0.0])), ..burst(1, at(0.0)) },
        Emitter {
            look: driven(Driver::Data { index: 2, range: [10.0, 30.0] }),
            ..burst(1, Source { data: [99.0, 99.0, 15.0, 99.0], ..at(1.0) })
        },
        Emitter { look: Look::glow(Color::WHITE, 1.0), ..burst(1, Source { pixels, ..at(2.0) }) },
        Emitter {
            behaviour: Some(Behaviour::parse(function).unwrap()),
            look: Look::glow(Color::hex(0xc8c8c8), 1.0),
            ..burst(1, Source { data: [4.0, 2.0, 0.0, 1.0], ..at(3.0) })
        },
        Emitter { look: Look::glow(Color::hex(0x405060), 1.0), ..burst(1, at(4.0)) },
    ];
    let wanted = [[0, 0, 200], [150, 0, 50], [10, 200, 30], [200, 100, 0], [64, 80, 96]];
    for (sim, method) in
        [Sim::Cpu, Sim::Gpu].into_iter().flat_map(|sim| METHODS.map(|it| (sim, it)))
    {
        let image = shown(snapshot(), sim, method, emitters.clone());
        for (x, wanted) in (0..).zip(wanted) {
            let found = image.pixel(x, 9).unwrap();
            let is_near = found.iter().zip(wanted).all(|(&a, b): (_, u8)| a.abs_diff(b) <= 2);
            assert!(is_near, "{sim} {method:?} {x}: {found:?}");
        }
    }
}

#[test]
fn a_look_function_picks_a_frame_and_a_rotation() {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let sheet = Sprite::from(Image::from_fn([48, 4].into(), |at| colors[at.x as usize / 16]));
    let sprites: Vec<_> =
        (0..3).map(|it| sheet.part([it * 16, 0].into(), [16, 4].into())).collect();
    let function = "fn look(p: Particle, before: Look) -> Look { return Look(before.color, 1.0, radians(90.0), 1); }";
    for (sim, flipbook) in [(Sim::Cpu, true), (Sim::Gpu, true), (Sim::Gpu, false)] {
        let emitter = Emitter {
            behaviour: Some(Behaviour::parse(function).unwrap()),
            look: Look { sprites: sprites.clone(), flipbook, ..Look::glow(Color::WHITE, 40.0) },
            ..burst(1, Source::new(vec2(50.0, 50.0)))
        };
        let image = shown(snapshot(), sim, DrawMethod::Quads, vec![emitter]);
        assert_eq!(
            [image.pixel(50, 65), image.pixel(65, 50)],
            [Some(colors[1]), Some([0, 0, 0, 255])]
        );
    }
}
