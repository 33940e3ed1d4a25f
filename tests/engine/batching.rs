//! The order of drawing, and the draw calls that it takes.

use motefield::Harness;
use motefield::gpu::GpuOptions;
use motefield::math::UVec2;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::{DrawMethod, Drawing, Vertex};
use motefield::wgpu::Limits;

use crate::support::*;

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn solid(size: u32, rgb: [u8; 3]) -> Image {
    Image::from_fn(UVec2::splat(size), |_| [rgb[0], rgb[1], rgb[2], 255])
}

/// The picture, and the draw calls that it took.
fn drawn<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> (Image, usize) {
    let _turn = gpu_turn();
    let summary = motefield::run(options, start).unwrap();
    (summary.screenshot.unwrap(), summary.draw_calls)
}

#[test]
fn sorted_sprites_from_many_sheets_with_bars_labels_and_polygons_are_one_draw_call() {
    let webgl =
        GpuOptions { limits: Some(Limits::downlevel_webgl2_defaults()), ..Default::default() };
    let smallest = preferring(Options { gpu: webgl, ..snapshot() }, |it| it.sim = Sim::Cpu);
    let all = BACKENDS.iter().map(|&it| on_backend(it, snapshot())).chain([smallest]);
    let results = Vec::from_iter(all.map(|options| {
        let sheets = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|it| Image::soft_disc(8 + 40 * it, Color::rgb8(255, 30 * it as u8, 0)));
        drawn(options, move |_| {
            move |canvas: &mut Canvas| {
                canvas.sort_by_y(0);
                for index in 0..3_000 {
                    let at = vec2((index * 37 % 320) as f32, (index * 91 % 180) as f32);
                    canvas.sprite(&sheets[index % 8], at).size(Vec2::splat(8.0));
                    canvas.rect(Rect::new(at, vec2(6.0, 1.0)), Color::WHITE);
                    if index % 100 == 0 {
                        canvas.text(index, at).size(9.0).outline(1.0, BLUE);
                        canvas.polygon(&[at, at + vec2(9.0, 0.0), at + 9.0], BLUE);
                    }
                }
            }
        })
    }));
    for (picture, calls) in &results {
        assert_eq!(*calls, 1);
        assert!(mean(picture, 0) > 100.0 && difference(picture, &results[0].0).1 < 1.0);
    }
}

#[test]
fn every_kind_of_thing_takes_a_layer() {
    let (card, square) = (
        solid(40, [0, 0, 255]),
        Drawing::new(Vec2::splat(20.0), |it| _ = it.rect(rect(0.0, 0.0, 20.0, 20.0), RED)),
    );
    let picture = picture(snapshot(), move |cx| {
        let look = Look { blend: Blend::Alpha, ..Look::glow(RED, 12.0) };
        let dot = cx.particles.add(Emitter { look, ..burst(1, Source::new(vec2(260.0, 20.0))) });
        move |canvas: &mut Canvas| {
            let corners = [vec2(-15.0, -9.0), vec2(15.0, -9.0), vec2(0.0, 15.0)];
            canvas.circle(vec2(20.0, 20.0), 9.0, RED).layer(2);
            canvas
                .text("A", vec2(60.0, 20.0))
                .font(&blocks())
                .size(30.0)
                .color(RED)
                .centered()
                .layer(2);
            canvas.radial_gradient(vec2(100.0, 20.0), 9.0, [(0.0, RED)]).layer(2);
            canvas.polygon(&corners, RED).at(vec2(140.0, 20.0)).layer(2);
            canvas
                .mesh(&corners.map(|it| Vertex::colored(it, RED)), &[0, 1, 2])
                .at(vec2(180.0, 20.0))
                .layer(2);
            canvas.drawing(&square, vec2(210.0, 10.0)).layer(2);
            canvas.with_layer(2, |canvas| canvas.particles(dot));
            canvas.circle(vec2(300.0, 20.0), 9.0, RED);
            (0..8u8).for_each(|it| {
                _ = canvas.sprite(&card, vec2(20.0 + 40.0 * f32::from(it), 20.0)).layer(1)
            });
        }
    });
    let reds = Vec::from_iter((0..8).map(|it| rgb(&picture, 20 + 40 * it, 20)[0] > 250));
    assert_eq!(reds, [true, true, true, true, true, true, true, false]);
}

#[test]
fn a_sorted_layer_puts_lower_things_in_front_and_keeps_groups_and_ties_in_order() {
    let [red, green] = [[255, 0, 0], [0, 255, 0]].map(|it| solid(20, it));
    let picture = picture(snapshot(), move |_| {
        move |canvas: &mut Canvas| {
            canvas.camera.center = Vec2::ZERO;
            // The lower one is drawn first, across y = 0; then a tie; then a group; then a layer that is not sorted.
            canvas.sprite(&red, vec2(-100.0, 3.0));
            canvas.sprite(&green, vec2(-100.0, -3.0));
            canvas.sprite(&green, vec2(-50.0, -0.0));
            canvas.sprite(&red, vec2(-50.0, 0.0));
            canvas.with_sort_y(5.0, |canvas| {
                canvas.sprite(&green, vec2(0.0, 4.0));
                canvas.rect(rect(-5.0, -5.0, 10.0, 7.0), RED);
            });
            canvas.sprite(&green, vec2(0.0, 4.5));
            canvas.sprite(&green, vec2(50.0, 3.0)).layer(1);
            canvas.sprite(&red, vec2(50.0, -3.0)).layer(1);
            canvas.rect(rect(90.0, -10.0, 20.0, 20.0), RED);
            canvas.sprite(&green, vec2(100.0, 9.0));
            canvas.sort_by_y(0);
        }
    });
    assert_eq!([60, 110, 160, 210, 260].map(|x| rgb(&picture, x, 90)), [[255, 0, 0]; 5]);
}

#[test]
fn images_come_and_go_for_ever_and_those_that_stay_keep_their_pixels() {
    let _turn = gpu_turn();
    let (kept, frame) = (solid(16, [0, 200, 0]), std::cell::Cell::new(0u32));
    let scene = move |canvas: &mut Canvas| {
        let now = frame.replace(frame.get() + 1);
        // Enough to grow the page far past the size at which it is rebuilt once they have gone.
        for _ in 0..if now % 6 == 2 { 9 } else { 1 } {
            canvas.sprite(&solid(700 + now, [now as u8, 0, 0]), vec2(400.0, 90.0));
        }
        canvas.sprite(&kept, vec2(10.0, 10.0));
        canvas.text("A", vec2(10.0, 40.0)).font(&blocks()).centered();
    };
    let mut app = Harness::new(Options { ticks: None, ..snapshot() }, |_| scene).unwrap();
    let mut reds = Vec::new();
    for _ in 0..14 {
        let shot = app.screenshot().unwrap().unwrap();
        assert_eq!([rgb(&shot, 10, 10), rgb(&shot, 10, 40)], [[0, 200, 0], [255; 3]]);
        reds.push(rgb(&shot, 300, 90)[0]);
    }
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
}

/// Twenty clouds of the `sizes` in turn, each with a disc over it if there are `covers`.
fn clouds(
    options: Options,
    blend: Blend,
    sizes: &'static [f32],
    covers: bool,
    method: DrawMethod,
) -> (Image, usize) {
    drawn(options, move |cx| {
        let emitters = Vec::from_iter((0..20u8).map(|index| {
            let color = Color::rgb8(4 + index, 24 - index, 8)
                .brightened(if blend == Blend::Alpha { 9.0 } else { 1.0 });
            let look = Look { blend, ..Look::glow(color, sizes[usize::from(index) % sizes.len()]) };
            let count = if blend == Blend::Alpha { 700 } else { 4_000 };
            cx.particles.add(Emitter {
                look,
                ..burst(count, Source::new(Rect::new(Vec2::ZERO, VIEW).grown(4.0)))
            })
        }));
        move |canvas: &mut Canvas| {
            for (&emitter, index) in emitters.iter().zip(0u8..) {
                canvas.particles_by(emitter, method);
                if covers {
                    let center = vec2(f32::from(index) * 16.5, 90.0 + f32::from(index % 3) * 9.0);
                    canvas.circle(center, 12.0, Color::rgb8(0, 0, 90).faded(0.8));
                }
            }
        }
    })
}

#[test]
fn emitters_of_any_sizes_with_things_between_them_are_one_splat_that_looks_like_their_quads() {
    for blend in [Blend::Additive, Blend::Alpha] {
        for (sizes, covers) in [
            (&[1.0, 2.0][..], false),
            (&[1.0, 3.0, 2.0], false),
            (&[2.0], true),
            (&[1.0, 3.0, 2.0], true),
        ] {
            let on = |sim, method| {
                clouds(preferring(snapshot(), |it| it.sim = sim), blend, sizes, covers, method)
            };
            let (splat, calls) = on(Sim::Cpu, DrawMethod::Splat);
            let case = format!("{blend:?} {sizes:?} {covers}");
            assert!(calls <= if covers { 41 } else { 1 }, "{case}: {calls}");
            let gap = difference(&splat, &on(Sim::Cpu, DrawMethod::Quads).0).1;
            assert!(mean(&splat, 1) > 20.0 && gap < 0.5, "{case}: {gap}");
            assert_eq!(difference(&splat, &on(Sim::Gpu, DrawMethod::Splat).0).0, 0, "{case}");
        }
    }
}

#[test]
fn things_between_splatted_emitters_cost_no_further_pictures() {
    let moved = |covers| {
        let _turn = gpu_turn();
        let options = Options {
            ticks: Some(3),
            screenshot: false,
            ..preferring(sized(1280, 720), |it| it.sim = Sim::Cpu)
        };
        let start = move |cx: &mut Tick| {
            let cloud = Emitter {
                look: Look::glow(RED, 0.25),
                ..burst(5_000, Source::new(Rect::new(Vec2::ZERO, VIEW)))
            };
            let emitters = [(); 20].map(|()| cx.particles.add(cloud.clone()));
            move |canvas: &mut Canvas| {
                for (emitter, index) in emitters.into_iter().zip(0u8..) {
                    canvas.particles(emitter);
                    canvas.circle(
                        vec2(f32::from(index) * 16.0, 90.0),
                        if covers { 5.0 } else { 900.0 },
                        BLUE,
                    );
                }
            }
        };
        motefield::run(Options { display: motefield::Display::Offscreen, ..options }, start)
            .unwrap()
            .traffic
            .bytes
    };
    // Discs that cover everything leave no choice but a picture for each emitter.
    assert!(moved(true) * 10 < moved(false), "{} against {}", moved(true), moved(false));
}
