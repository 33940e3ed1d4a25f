//! Paths, meshes, clips, masks and viewports, and how they combine. `verify` has a formula for each alone.

use std::f32::consts::{PI, TAU};

use motefield::math::UVec2;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::{Cap, Drawing, Join, Path, Vertex};

use crate::support::*;

const RED: Color = Color::hex(0xff0000);

fn drawn(draw: impl Fn(&mut Canvas) + 'static) -> Image {
    picture(snapshot(), |_| draw)
}

/// The pixels' worth of red.
fn area(image: &Image) -> f64 {
    mean(image, 0) / 255.0 * f64::from(image.size().element_product())
}

#[test]
fn every_kind_of_figure() {
    let picture = drawn(|canvas| {
        let (gold, glass) = (Color::hex(0xffd060), Color::hex(0x90b8ff).faded(0.6));
        canvas.background = Color::hex(0x202838);
        let pentagram = [0u8, 2, 4, 1, 3].map(|it| direction(f32::from(it) * TAU / 5.0) * 34.0);
        canvas.polygon(&pentagram, gold).at(vec2(40.0, 42.0)).rotated(-PI / 2.0);
        canvas.polygon(&pentagram, glass).at(vec2(115.0, 42.0)).outline(5.0).scale(0.8);
        let ring = Path::new(vec2(30.0, 0.0))
            .arc_to(Vec2::ZERO, 30.0, 0.0..TAU)
            .move_to(vec2(15.0, 0.0))
            .arc_to(Vec2::ZERO, 15.0, TAU..0.0);
        canvas.path(&ring, gold).at(vec2(195.0, 42.0));
        canvas.sector(vec2(275.0, 42.0), 26.0, 0.5..5.0, glass);
        canvas.arc(vec2(275.0, 42.0), 33.0, 5.0..2.0, 5.0, gold).cap(Cap::Round);
        let bend = [vec2(0.0, 40.0), vec2(25.0, 0.0), vec2(50.0, 40.0)];
        for (x, join, cap) in [
            (15.0, Join::Miter, Cap::Butt),
            (90.0, Join::Round, Cap::Round),
            (165.0, Join::Bevel, Cap::Square),
        ] {
            canvas.polyline(&bend, 14.0, glass).join(join).cap(cap).at(vec2(x, 112.0));
        }
        let wave =
            Path::new(Vec2::ZERO).cubic_to(vec2(30.0, -60.0), vec2(40.0, 60.0), vec2(70.0, 0.0));
        for (y, width) in [(110.0, 0.4), (125.0, 1.0), (145.0, 4.0)] {
            canvas.path(&wave, Color::WHITE).outline(width).at(vec2(238.0, y));
        }
    });
    assert_golden("figures", &picture);
}

#[test]
fn a_polygon_covers_its_area_whichever_way_it_runs_and_at_any_zoom() {
    let mut rng = Rng::new(7);
    for round in 0..6u8 {
        let mut corners = Vec::from_iter(
            (0..14u8).map(|it| direction(f32::from(it) * TAU / 14.0) * rng.range(15.0..40.0)),
        );
        let true_area =
            (0..14).map(|it| corners[it].perp_dot(corners[(it + 1) % 14])).sum::<f32>() / 2.0;
        if round % 2 == 1 {
            corners.reverse();
        }
        let zoom = [0.5, 1.0, 2.0][usize::from(round / 2)];
        let picture = drawn(move |canvas| {
            canvas.camera = Camera { center: Vec2::ZERO, zoom };
            canvas.polygon(&corners, RED.faded(0.5));
        });
        assert!(
            (area(&picture) * 2.0 / f64::from(true_area * zoom * zoom) - 1.0).abs() < 0.02,
            "{round}: {}",
            area(&picture)
        );
    }
}

#[test]
fn odd_figures_texts_clips_and_viewports_draw_nothing_else_wrong() {
    let image = Image::soft_disc(8, Color::BLACK);
    let picture = drawn(move |canvas| {
        for odd in [0.0, -5.0, 1e-30, 3e8, 1e30, f32::INFINITY, f32::NAN] {
            let (point, dark) = (Vec2::splat(odd), Color::BLACK);
            let points = [Vec2::ZERO, point, point, vec2(odd, 5.0)];
            for count in 0..=4 {
                canvas.polygon(&points[..count], dark).scale(odd);
                canvas
                    .polyline(&points[..count], 3.0, dark)
                    .join(Join::Round)
                    .cap(Cap::Round)
                    .closed();
            }
            canvas
                .polyline(&[Vec2::ZERO, Vec2::X, Vec2::ONE], odd, dark)
                .join(Join::Round)
                .rotated(odd);
            canvas.arc(Vec2::ZERO, odd, 0.0..odd, 2.0, dark);
            canvas.sector(point, 5.0, odd..1.0, dark);
            canvas
                .path(
                    &Path::new(point).close().quad_to(Vec2::ONE, point).cubic_to(
                        point,
                        Vec2::X,
                        Vec2::Y,
                    ),
                    dark,
                )
                .outline(2.0);
            canvas
                .mesh(&points.map(|it| Vertex::textured(it, it)), &[0, 1, 3, 0, 1, 9, 2])
                .tiled(&image);
            canvas.sprite(&Image::from_fn(UVec2::ZERO, |_| [0; 4]), point).scale(odd);
            canvas.text("a\u{2029}א\u{85}b\u{1c}ב", point).color(dark).bounds();
            canvas.text("", point).underline().bounds();
            canvas.text("odd", Vec2::ZERO).color(dark).size(odd).wrap(odd).underline().bounds();
            canvas
                .text("odd", Vec2::ZERO)
                .color(dark)
                .outline(odd, dark)
                .shadow(point, dark)
                .anchor(odd, odd)
                .rotated(odd);
            canvas.sort_by_y(0);
            canvas.with_clip(Rect::new(point, point), |canvas| {
                _ = canvas.circle(point, 3.0, dark).sort_y(odd)
            });
            canvas.with_mask(
                |mask| _ = mask.circle(point, odd, dark),
                |canvas| _ = canvas.circle(point, odd, dark),
            );
            canvas.with_cutout(|_| (), |_| ());
            canvas
                .viewport(Rect::new(point, point.min(Vec2::splat(99.0))), |_| ())
                .layer(-1)
                .scale(0.0);
        }
        canvas.hud().rect(rect(0.0, 0.0, 10.0, 10.0), RED);
    });
    assert_eq!(area(&picture).round(), 100.0);
}

#[test]
fn a_mesh_shows_a_turned_and_trimmed_frame_as_a_sprite_does() {
    let sheet = Image::from_fn(UVec2::splat(40), |at| [at.x as u8 * 6, at.y as u8 * 6, 200, 255]);
    let json = br#"{"frames": {"it": {"frame": {"x": 5, "y": 3, "w": 24, "h": 16}, "rotated": true,
        "spriteSourceSize": {"x": 2, "y": 6, "w": 24, "h": 16}, "sourceSize": {"w": 32, "h": 32}}}}"#;
    let sprite = Atlas::parse(json, &sheet).unwrap().sprite("it").unwrap();
    let copy = sprite.clone();
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|it| Vertex::textured(VIEW / 2.0 + (it - 0.5) * 128.0, it));
    let as_mesh =
        drawn(move |canvas| _ = canvas.mesh(&corners, &[0, 1, 2, 2, 1, 3]).texture(&copy));
    let as_sprite = drawn(move |canvas| _ = canvas.sprite(&sprite, VIEW / 2.0).scale(4.0));
    assert!(mean(&as_mesh, 2) > 15.0 && difference(&as_mesh, &as_sprite).0 <= 2);
}

#[test]
fn clips_and_masks_move_with_parallax_and_hold_in_a_letterbox() {
    for options in [snapshot(), sized(640, 500)] {
        let (scale, top) = options.size.map_or((1.0, 0.0), |_| (2.0, 70.0));
        let picture = picture(options, |_| {
            |canvas: &mut Canvas| {
                canvas.camera.center += vec2(1000.0, 0.0);
                canvas.parallax(Vec2::ZERO, |canvas| {
                    canvas.with_clip(rect(-50.0, -40.0, 70.0, 500.0), |canvas| {
                        let everything = canvas.visible();
                        canvas.with_mask(
                            |mask| _ = mask.rect(rect(-99.0, -99.0, 500.0, 109.0), RED),
                            |canvas| _ = canvas.rect(everything, RED),
                        );
                    });
                });
                canvas.hud().with_clip(rect(170.0, 90.0, 20.0, 30.0), |hud| {
                    _ = hud.circle(VIEW / 2.0, 999.0, RED)
                });
            }
        });
        assert_eq!(
            ink(&picture),
            rect(110.0 * scale, 50.0 * scale + top, 80.0 * scale, 70.0 * scale)
        );
        assert_eq!(
            area(&picture).round(),
            f64::from((70.0 * 50.0 + 600.0 - 100.0) * scale * scale)
        );
    }
}

/// A still square of particles, 40 wide, round the origin: splatted, as quads, sorted, and as a liquid.
fn patches() -> [Emitter; 4] {
    let square = |count, look| Emitter {
        look,
        ..burst(count, Source::new(Rect::centered(Vec2::ZERO, Vec2::splat(40.0))))
    };
    let opaque = Look { blend: Blend::Alpha, ..Look::glow(RED, 4.0) };
    let liquid = Look {
        finish: Some(motefield::effect::Finish::Liquid(Default::default())),
        ..Look::glow(RED, 2.0)
    };
    [
        square(30_000, Look::glow(RED, 1.0)),
        square(3_000, opaque.clone()),
        square(3_000, Look { sorts_by_y: true, ..opaque }),
        square(2_000, liquid),
    ]
}

#[test]
fn particles_of_every_kind_show_in_viewports_drawings_masks_clips_and_on_the_hud() {
    for (sim, emitter) in
        [Sim::Cpu, Sim::Gpu].into_iter().flat_map(|sim| patches().map(|it| (sim, it)))
    {
        let picture = picture(preferring(snapshot(), |it| it.sim = sim), move |cx| {
            let id = cx.particles.add(emitter);
            let corner = Drawing::new(Vec2::splat(10.0), |layer| layer.particles(id));
            move |canvas: &mut Canvas| {
                canvas.camera.center = vec2(0.0, -50.0);
                canvas.with_clip(rect(-30.0, -10.0, 30.0, 10.0), |canvas| canvas.particles(id));
                for (left, zoom) in [(40.0, 1.0), (120.0, 0.5)] {
                    canvas.viewport(rect(left, 0.0, 80.0, 80.0), |canvas| {
                        canvas.camera = Camera { center: Vec2::ZERO, zoom };
                        canvas.particles(id);
                    });
                }
                canvas.viewport(rect(200.0, 0.0, 80.0, 80.0), |canvas| {
                    canvas.camera.center = Vec2::ZERO;
                    canvas.with_cutout(
                        |holes| _ = holes.rect(rect(0.0, -50.0, 50.0, 99.0), RED),
                        |canvas| canvas.particles(id),
                    );
                });
                canvas.hud().drawing(&corner, vec2(20.0, 120.0));
                canvas.hud().particles(id);
            }
        });
        let is_lit = |&(x, y): &(u32, u32)| rgb(&picture, x, y)[0] > 60;
        let lit = [(150, 135), (65, 25), (95, 55), (155, 35), (230, 40), (25, 125), (10, 10)];
        let dark = [(165, 135), (150, 145), (50, 40), (143, 40), (245, 40), (35, 125), (30, 30)];
        assert!(
            lit.iter().all(is_lit) && !dark.iter().any(is_lit),
            "{sim:?}: {:?} {:?}",
            lit.map(|it| is_lit(&it)),
            dark.map(|it| is_lit(&it))
        );
    }
}

#[test]
fn a_drawing_that_holds_particles_follows_them() {
    let left_at = |ticks| {
        let options = Options { ticks: None, ..snapshot() };
        let start = |cx: &mut Tick| {
            let id = cx.particles.add(Emitter {
                look: Look::glow(RED, 6.0),
                ..burst(1, moving(vec2(10.0, 10.0), vec2(60.0, 0.0)))
            });
            let drawing = Drawing::new(vec2(200.0, 20.0), |layer| layer.particles(id));
            move |canvas: &mut Canvas| _ = canvas.drawing(&drawing, vec2(100.0, 0.0))
        };
        let _turn = gpu_turn();
        let mut app = motefield::Harness::new(options, start).unwrap();
        [ticks; 2].map(|ticks| {
            app.ticks(ticks).unwrap();
            ink(&app.screenshot().unwrap().unwrap()).min.x
        })
    };
    let [first, second] = left_at(30);
    assert!((135.0..139.0).contains(&first) && second == first + 30.0, "{first} {second}");
}

#[test]
fn a_point_of_the_view_is_where_the_world_is_drawn_in_pixel_art_too() {
    for (pixel_art, zoom) in [(None, 1.5), (Some(2), 1.0), (Some(2), 2.0)] {
        let mut follow = Follow::new(vec2(500.0, -80.0), VIEW / pixel_art.unwrap_or(1) as f32);
        follow.zoom = zoom;
        let (point, camera) = (vec2(200.0, 50.0), follow.camera(1.0));
        let place = follow.to_world(point, VIEW);
        assert!(follow.to_view(place, VIEW).abs_diff_eq(point, 1e-3));
        let picture = drawn(move |canvas| {
            (canvas.pixel_art, canvas.camera) = (pixel_art, camera);
            assert!(
                canvas.to_world(point).abs_diff_eq(place, 1e-3)
                    && canvas.to_view(place).abs_diff_eq(point, 1e-3)
            );
            canvas.circle(place, 4.0, RED);
        });
        assert_eq!(ink(&picture).center(), point);
    }
}

#[test]
fn masked_things_keep_their_blend_and_their_sorting_and_a_viewport_can_be_masked() {
    let picture = drawn(|canvas| {
        canvas.background = Color::hex(0xc8c8c8);
        canvas.sort_by_y(0);
        let hole = |holes: &mut Layer| _ = holes.circle(vec2(20.0, 20.0), 10.0, RED);
        canvas.with_cutout(hole, |canvas| {
            _ = canvas.rect(rect(0.0, 0.0, 100.0, 40.0), RED).blend(Blend::Multiply)
        });
        canvas.with_cutout(hole, |canvas| {
            canvas.rect(rect(0.0, 60.0, 20.0, 30.0), RED);
            canvas.rect(rect(0.0, 60.0, 20.0, 20.0), Color::BLACK);
        });
        let minimap =
            canvas.viewport(rect(200.0, 0.0, 100.0, 100.0), |canvas| canvas.background = RED);
        minimap.masked(|mask| _ = mask.circle(vec2(250.0, 50.0), 50.0, Color::WHITE));
    });
    let found =
        [(20, 20), (70, 20), (10, 70), (250, 50), (205, 5)].map(|(x, y)| rgb(&picture, x, y));
    assert_eq!(found, [[200; 3], [200, 0, 0], [255, 0, 0], [255, 0, 0], [200; 3]]);
}

#[test]
fn a_sliver_fades_and_a_curve_can_follow_a_close() {
    let sliver = area(&drawn(|canvas| _ = canvas.sector(vec2(20.0, 90.3), 200.0, 0.0..0.001, RED)));
    assert!((5.0..30.0).contains(&sliver), "{sliver}");
    let lens = Path::new(Vec2::ZERO).close().quad_to(vec2(30.0, 60.0), vec2(60.0, 0.0));
    let lens = area(&drawn(move |canvas| _ = canvas.path(&lens, RED).at(VIEW / 2.0)));
    assert!((lens - 1_200.0).abs() < 12.0, "{lens}");
}

#[test]
fn the_far_end_of_a_very_long_tiled_mesh_is_in_step() {
    let stripes =
        Image::from_fn(UVec2::splat(256), |at| [if at.x % 8 < 4 { 255 } else { 0 }, 0, 0, 255]);
    let picture = drawn(move |canvas| {
        canvas.camera.center.x += 90_000.0;
        let strip = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|it| it * vec2(102_400.0, 256.0));
        canvas
            .mesh(&strip.map(|it| Vertex::textured(it, it / 256.0)), &[0, 1, 2, 2, 1, 3])
            .tiled(&stripes)
            .filter(Filter::Nearest);
    });
    assert!((0..320).all(|x| (rgb(&picture, x, 90)[0] == 255) == (x % 8 < 4)));
}
