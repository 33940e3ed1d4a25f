//! Sprites from atlases, as the GPU draws them.

use std::f32::consts::FRAC_PI_2;

use motefield::math::uvec2;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::{Display, Harness};

use crate::atlases::{XML, original, sheet};
use crate::support::*;

fn frames(padding: u32) -> [Sprite; 2] {
    let atlas = Atlas::parse(XML.as_bytes(), &sheet(padding)).unwrap();
    [0, 1].map(|index| atlas.frames()[index].sprite.clone())
}

fn dot(color: u32) -> Image {
    let [_, r, g, b] = color.to_be_bytes();
    Image::from_fn(uvec2(8, 8), |_| [r, g, b, 255])
}

/// The sprite at its own size, and in each style.
fn poses(options: Options, sprite: Sprite) -> Image {
    picture(options, |_| {
        move |canvas: &mut Canvas| {
            canvas.sprite(&sprite, vec2(15.0, 18.0));
            canvas.sprite(&sprite, vec2(70.0, 60.0)).scale(6.0).filter(Filter::Nearest);
            canvas.sprite(&sprite, vec2(130.3, 60.6)).scale(5.37);
            canvas.sprite(&sprite, vec2(190.0, 60.0)).flip_x(true).scale(6.0);
            canvas.sprite(&sprite, vec2(270.0, 10.0)).size(vec2(80.0, 30.0)).flip_y(true);
            canvas.sprite(&sprite, vec2(60.0, 120.0)).rotated(0.7).scale(7.0).pivot(0.3, 0.5);
            canvas
                .sprite(&sprite, vec2(170.0, 170.0))
                .scale(9.0)
                .tint(Color::hex(0xff8080).faded(0.5));
        }
    })
}

#[test]
fn a_packed_frame_is_drawn_as_its_extracted_image_is() {
    for &backend in BACKENDS {
        let options = on_backend(backend, snapshot());
        for packed in frames(1) {
            let extracted = Sprite::from(packed.to_image()).with_pivot(packed.pivot());
            let [packed, extracted] = [packed, extracted].map(|it| poses(options.clone(), it));
            assert!(difference(&packed, &extracted).0 <= 2);
            assert_golden("sprites", &packed);
            let premultiplied = |[r, g, b, a]: [u8; 4]| {
                [r, g, b].map(|c| (f32::from(c) * f32::from(a) / 255.0).round() as u8)
            };
            for (x, y) in (0..10).flat_map(|x| (0..8).map(move |y| (x, y))) {
                assert_eq!(
                    rgb(&packed, 10 + x, 10 + y),
                    premultiplied(original().pixel(x, y).unwrap())
                );
            }
        }
    }
}

#[test]
fn neighbours_never_bleed_in_at_fractional_zoom() {
    for (sprite, zoom) in frames(0).into_iter().zip([1.37, 0.83]) {
        let image = picture(sized(401, 226), move |_| {
            move |canvas: &mut Canvas| {
                canvas.camera.zoom = zoom;
                for (index, filter) in
                    (0..60u8).zip([Filter::Linear, Filter::Nearest].iter().cycle())
                {
                    let at = vec2(60.0, 50.0)
                        + vec2(f32::from(index % 10) * 23.13, f32::from(index / 10) * 19.7);
                    canvas
                        .sprite(&sprite, at)
                        .scale(0.5 + f32::from(index) / 17.0)
                        .rotated(f32::from(index % 3))
                        .filter(*filter);
                }
            }
        });
        assert!(mean(&image, 0) > 1.0 && mean(&image, 1) == 0.0);
    }
}

#[test]
fn clear_pixels_leave_no_dark_fringe() {
    let spot = Image::from_fn(uvec2(5, 5), |at| [255 * u8::from(at == uvec2(2, 2)); 4]);
    let image = picture(snapshot(), |_| {
        move |canvas: &mut Canvas| {
            canvas.background = Color::WHITE;
            canvas.sprite(&spot, VIEW / 2.0).scale(30.3).rotated(0.3).tint(Color::WHITE.faded(0.7));
        }
    });
    assert!(image.pixels().as_flattened().iter().all(|&level| level >= 254));
}

#[test]
fn the_pivot_stays_put_and_a_turn_is_clockwise() {
    let image = picture(snapshot(), |_| {
        |canvas: &mut Canvas| {
            let white = dot(0xffffff);
            canvas
                .sprite(&white, vec2(50.0, 50.0))
                .rotated(FRAC_PI_2)
                .pivot(0.0, 0.0)
                .size(vec2(20.0, 4.0));
        }
    });
    let lit: Vec<_> = (0..320 * 180).filter(|at| rgb(&image, at % 320, at / 320)[0] > 0).collect();
    assert_eq!((lit.len(), lit[0], lit[79]), (80, 50 * 320 + 46, 69 * 320 + 49));
}

#[test]
fn layers_sort_stably_and_batch_again() {
    let [red, green, blue] = [0xff0000, 0x00ff00, 0x0000ff].map(dot);
    let scene = move |canvas: &mut Canvas| {
        for x in (0..30u8).map(|step| 10.0 + 10.0 * f32::from(step)) {
            canvas.sprite(&red, vec2(x, 10.0)).layer(2);
            canvas.sprite(&red, vec2(x, 30.0)).layer(2).tint(Color::BLACK);
            canvas.sprite(&red, vec2(x, 30.0)).layer(2);
            canvas.rect(Rect::centered(vec2(x, 14.0), Vec2::splat(8.0)), Color::WHITE);
            canvas.sprite(&green, vec2(x, 18.0)).layer(-1);
            canvas.sprite(&blue, vec2(x, 6.0)).layer(1);
        }
    };
    let _turn = gpu_turn();
    let summary = motefield::run(snapshot(), |_| scene).unwrap();
    let column = [4, 8, 12, 16, 20, 30].map(|y| rgb(summary.screenshot.as_ref().unwrap(), 150, y));
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    assert_eq!((column, summary.draw_calls), ([blue, red, red, [255; 3], green, red], 1));
}

#[test]
fn a_frame_looks_the_same_with_and_without_the_field() {
    let [direct, through_field] = [None, Some(Rect::new(Vec2::ZERO, VIEW))].map(|field| {
        picture(snapshot(), move |_| {
            move |canvas: &mut Canvas| {
                (canvas.field, canvas.background) = (field, Color::hex(0x204060));
                canvas.sprite(&Image::soft_disc(90, Color::hex(0xffa020)), VIEW / 2.0);
                canvas.circle(vec2(130.0, 90.0), 30.0, Color::WHITE.faded(0.4));
            }
        })
    });
    assert!(difference(&direct, &through_field).0 <= 2 && mean(&direct, 0) > 40.0);
}

#[test]
fn more_sprites_cost_no_more_draw_calls_or_allocations() {
    let _turn = gpu_turn();
    let [few, many] = [10, 100_000].map(|count| {
        let sprites = frames(0);
        let scene = move |canvas: &mut Canvas| {
            for index in 0..count {
                canvas.sprite(&sprites[index % 2], vec2(-50.0, 0.0)).layer(index as i32 % 3);
            }
        };
        let options =
            Options { display: Display::Offscreen, lockstep: true, ticks: None, ..snapshot() };
        let mut app = Harness::new(options, |_| scene).unwrap();
        let frames = (0..8).map(|_| allocation_counter::measure(|| app.tick().unwrap()));
        let steady = frames.skip(4).map(|it| (it.count_total, it.bytes_total)).min();
        (steady, app.summary().unwrap().draw_calls)
    });
    // What is left is wgpu's own record of the passes.
    assert_eq!((few, many.1), (many, 1));
}

#[test]
fn particles_show_their_tags_frame_and_face_their_way_on_both_executors() {
    let [cpu, gpu] = [Sim::Cpu, Sim::Gpu].map(|sim| {
        let options = Options { ticks: Some(40), ..preferring(snapshot(), |it| it.sim = sim) };
        picture(options, |cx| {
            let [upright, turned] = frames(1).map(|it| it.with_pivot(vec2(0.3, 0.55)));
            let sprites = vec![upright, turned.part(uvec2(0, 2), uvec2(4, 5))];
            let emitters =
                [(90.0, Facing::Travel), (230.0, Facing::Spin(4.0))].map(|(x, facing)| {
                    let look = Look {
                        sprites: sprites.clone(),
                        facing,
                        blend: Blend::Alpha,
                        ..Look::glow(Color::WHITE, 30.0)
                    };
                    let emitter = cx.particles.add(Emitter { look, ..Default::default() });
                    cx.particles.fire(emitter, Volley::ring(vec2(x, 90.0), 9, 90.0).shots());
                    cx.particles
                        .fire(emitter, Volley::single(vec2(x, 85.0), 9.0).tagged(1).shots());
                    emitter
                });
            move |canvas: &mut Canvas| emitters.into_iter().for_each(|it| canvas.particles(it))
        })
    });
    assert!(difference(&cpu, &gpu).0 <= 3);
    assert_golden("sprite-particles", &cpu);
}

#[test]
fn more_sprites_than_one_buffer_may_hold_are_all_drawn() {
    let mut options = snapshot();
    options.gpu.limits =
        Some(motefield::wgpu::Limits { max_buffer_size: 80 << 20, ..Default::default() });
    let dot = Image::from_fn([2, 2].into(), |_| [255; 4]);
    let image = picture(options, |_| {
        move |canvas: &mut Canvas| {
            for index in 0..=1_600_000 {
                let x = if index % 800_000 == 0 { index / 8_000 } else { -50 };
                canvas.sprite(&dot, vec2(x as f32 + 1.0, 1.0));
            }
        }
    });
    assert_eq!([0, 100, 200, 300].map(|x| rgb(&image, x, 0)[0]), [255, 255, 255, 0]);
}
