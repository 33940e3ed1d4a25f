//! Light, against a ray tracer, and what it must never do.

use std::f32::consts::TAU;

use motefield::Harness;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::LightQuality;

use crate::support::*;

/// At low quality a cell is 8 pixels of this.
const ROOM: Vec2 = vec2(640.0, 360.0);
const DARK: Lighting = Lighting { ambient: Color::BLACK, reach: f32::INFINITY, bounce: 0.0 };
const RED: Color = Color::hex(0xff0000);

fn options(sim: Sim, quality: LightQuality) -> Options {
    preferring(Options { view: ROOM, ..snapshot() }, |it| (it.sim, it.light) = (sim, Some(quality)))
}

/// A picture of a white floor, on which a level is the light there.
fn floor(sim: Sim, lighting: Lighting, draw: impl Fn(&mut Canvas) + 'static) -> Image {
    picture(options(sim, LightQuality::Low), move |_| {
        move |canvas: &mut Canvas| {
            (canvas.background, canvas.lighting) = (Color::WHITE, Some(lighting));
            draw(canvas);
        }
    })
}

fn red_at(image: &Image, at: Vec2) -> f32 {
    rgb(image, at.x as u32, at.y as u32)[0].into()
}

/// Two rooms, with a door between them, and a glowing disc in the first.
mod house {
    use super::*;

    pub const LAMP: Circle = Circle::new(vec2(170.0, 130.0), 14.0);
    pub const STRENGTH: f32 = 3.0;

    pub fn walls() -> [Rect; 6] {
        let outer = [
            rect(0.0, 0.0, 640.0, 16.0),
            rect(0.0, 344.0, 640.0, 16.0),
            rect(0.0, 0.0, 16.0, 360.0),
            rect(624.0, 0.0, 16.0, 360.0),
        ];
        [
            outer[0],
            outer[1],
            outer[2],
            outer[3],
            rect(320.0, 0.0, 16.0, 144.0),
            rect(320.0, 224.0, 16.0, 136.0),
        ]
    }

    /// What a ray gathers from the lamp, and the place and the normal where it meets a wall.
    fn cast(from: Vec2, way: Vec2) -> (f32, Vec2, Vec2) {
        let hits = walls().into_iter().filter_map(|wall| {
            let [a, b] = [wall.min, wall.max].map(|it| (it - from) / way);
            let (enters, leaves) = (a.min(b), a.max(b).min_element());
            let normal = if enters.x > enters.y {
                vec2(-way.x.signum(), 0.0)
            } else {
                vec2(0.0, -way.y.signum())
            };
            (enters.max_element() > 0.0 && enters.max_element() < leaves)
                .then_some((enters.max_element(), normal))
        });
        let (length, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let (along, aside) = (way.dot(LAMP.center - from), way.perp_dot(LAMP.center - from));
        let half = (LAMP.radius.powi(2) - aside * aside).max(0.0).sqrt();
        let chord = (along + half).clamp(0.0, length) - (along - half).clamp(0.0, length);
        (chord * STRENGTH * TAU / 50.0, from + way * length, normal)
    }

    fn mean_round(rays: u16, of: impl Fn(Vec2) -> f32) -> f32 {
        (0..rays)
            .map(|it| of(direction((f32::from(it) + 0.5) * TAU / f32::from(rays))))
            .sum::<f32>()
            / f32::from(rays)
    }

    /// The mean radiance round a place, with one diffuse bounce.
    pub fn trace(at: Vec2, bounce: f32) -> f32 {
        let off_walls = mean_round(64, |way| {
            let (_, hit, normal) = cast(at, way);
            mean_round(256, |way| cast(hit + normal * 0.1, way).0 * way.dot(normal).max(0.0)) * TAU
                / 2.0
        });
        mean_round(2_048, |way| cast(at, way).0) + bounce * off_walls
    }
}

#[test]
fn a_room_with_a_door_is_lit_within_a_tenth_of_what_a_ray_tracer_finds() {
    let places = (0..19u8)
        .flat_map(|x| (0..10u8).map(move |y| vec2(x.into(), y.into()) * 32.0 + vec2(32.5, 36.5)));
    let is_free = |at: &Vec2| {
        at.distance(house::LAMP.center) > 45.0
            && !house::walls().iter().any(|it| it.grown(4.0).contains(*at))
    };
    let places = Vec::from_iter(places.filter(is_free));
    for bounce in [0.0, 0.6] {
        let traced =
            Vec::from_iter(places.iter().map(|&at| (255.0 * house::trace(at, bounce)).min(255.0)));
        for (sim, quality) in [
            (Sim::Cpu, LightQuality::Low),
            (Sim::Gpu, LightQuality::Low),
            (Sim::Cpu, LightQuality::High),
        ] {
            let picture = picture(options(sim, quality), move |_| {
                move |canvas: &mut Canvas| {
                    (canvas.background, canvas.lighting) =
                        (Color::WHITE, Some(Lighting { bounce, ..DARK }));
                    house::walls()
                        .into_iter()
                        .for_each(|it| _ = canvas.rect(it, Color::WHITE).blocks_light());
                    canvas
                        .circle(house::LAMP.center, house::LAMP.radius, Color::WHITE)
                        .glows(house::STRENGTH);
                }
            });
            let error = places
                .iter()
                .zip(&traced)
                .map(|(&at, right)| (red_at(&picture, at) - right).abs())
                .sum::<f32>()
                / traced.iter().sum::<f32>();
            println!("bounce {bounce}, {sim}, {quality:?}: {:.1}%", 100.0 * error);
            assert!(error < 0.1);
        }
    }
}

#[test]
fn no_light_passes_a_wall_of_any_kind_however_thin_it_is_and_however_it_lies() {
    let block = Image::from_fn([4, 4].into(), |_| [255; 4]);
    for (kind, width, angle) in [
        (0, 8.0, 0.0),
        (0, 2.0, 0.1),
        (0, 8.0, TAU / 8.0),
        (1, 8.0, 0.0),
        (1, 4.0, TAU / 4.0),
        (1, 8.0, 0.6),
        (2, 3.0, 0.3),
        (2, 8.0, 0.0),
    ] {
        let (middle, normal, block) =
            (ROOM / 2.0 + vec2(3.7, 2.1), direction(angle), block.clone());
        let picture = floor(Sim::Cpu, Lighting { bounce: 1.0, ..DARK }, move |canvas| {
            canvas.point_light(middle - normal * 20.0, 300.0, RED);
            canvas.cone_light(middle - normal * 60.0, angle, 2.0, 500.0, RED);
            let ends = [-600.0, 600.0].map(|it| middle + normal.perp() * it);
            canvas.with_optics(Optics::Blocks, |canvas| match kind {
                0 => _ = canvas.line(ends[0], ends[1], width, Color::WHITE),
                1 => (-150..150i16).for_each(|it| {
                    canvas
                        .sprite(&block, middle + normal.perp() * f32::from(it) * width)
                        .size(Vec2::splat(width))
                        .rotated(angle);
                }),
                _ => _ = canvas.polyline(&ends, width, Color::WHITE),
            });
        });
        let pixels = (0..640u16).flat_map(|x| (0..360u16).map(move |y| vec2(x.into(), y.into())));
        let leak = pixels
            .filter(|&at| (at - middle).dot(normal) > 14.0)
            .map(|at| red_at(&picture, at))
            .fold(0.0, f32::max);
        assert!(
            leak <= 1.0 && red_at(&picture, middle - normal * 40.0) == 255.0,
            "{kind} {width} {angle}: {leak}"
        );
    }
}

/// The light at some places in the world, in each of `count` frames that `draw` is given the number of.
fn frames(count: u8, places: &[Vec2], draw: impl Fn(&mut Canvas, f32) + 'static) -> Vec<Vec<f32>> {
    let _turn = gpu_turn();
    let (frame, corner) =
        (std::cell::Cell::new(0.0), std::rc::Rc::new(std::cell::Cell::new(Vec2::ZERO)));
    let seen = corner.clone();
    let scene = move |canvas: &mut Canvas| {
        (canvas.background, canvas.lighting) =
            (Color::WHITE, Some(Lighting::ambient(Color::BLACK)));
        canvas.circle(vec2(330.0, 170.0), 25.0, Color::WHITE).blocks_light();
        draw(canvas, frame.replace(frame.get() + 1.0));
        seen.set(canvas.visible().min);
    };
    let mut app =
        Harness::new(Options { ticks: None, ..options(Sim::Cpu, LightQuality::Low) }, |_| scene)
            .unwrap();
    let shots = (0..count).map(|_| app.screenshot().unwrap().unwrap());
    shots.map(|shot| places.iter().map(|&at| red_at(&shot, at - corner.get())).collect()).collect()
}

fn places() -> Vec<Vec2> {
    (0..12u8)
        .flat_map(|x| {
            (0..7u8).map(move |y| vec2(290.0, 60.0) + vec2(x.into(), y.into()) * vec2(23.0, 37.0))
        })
        .collect()
}

#[test]
fn a_camera_that_pans_leaves_the_light_as_it_is() {
    let all = frames(40, &places(), |canvas, frame| {
        canvas.camera.center += (frame - 20.0) * vec2(3.0, 1.0);
        canvas.point_light(vec2(200.0, 150.0), 60.0, RED);
    });
    let worst = all
        .iter()
        .flat_map(|frame| frame.iter().zip(&all[0]).map(|(a, b)| (a - b).abs()))
        .fold(0.0, f32::max);
    assert!(worst <= 1.0 && all[0].iter().any(|&it| it > 100.0), "{worst}");
}

#[test]
fn a_small_light_that_moves_does_not_flicker() {
    let all = frames(48, &places(), |canvas, frame| {
        _ = canvas.circle(vec2(150.0, 150.0) + frame * vec2(0.6, 0.4), 1.5, RED).glows(420.0)
    });
    // A steady change has no second difference.
    let jerks = all
        .array_windows()
        .flat_map(|[a, b, c]| (0..a.len()).map(|it| (a[it] + c[it] - 2.0 * b[it]).abs()));
    let worst = jerks.fold(0.0, f32::max);
    assert!(worst <= 4.0 && all[0].iter().any(|&it| it > 70.0), "{worst}");
}

#[test]
fn lights_and_particles_just_outside_the_view_count_on_both_executors() {
    for sim in [Sim::Cpu, Sim::Gpu] {
        let picture = picture(options(sim, LightQuality::Low), |cx| {
            // So many that the CPU takes only some of them.
            let look = Look { light: 10.0, ..Look::glow(Color::rgb8(0, 255, 0).faded(0.001), 1.0) };
            let cloud = cx.particles.add(Emitter {
                look,
                ..burst(200_000, Source::new(Circle::new(vec2(665.0, 180.0), 12.0)))
            });
            move |canvas: &mut Canvas| {
                (canvas.background, canvas.lighting) = (Color::WHITE, Some(DARK));
                canvas.point_light(vec2(-25.0, 180.0), 40.0, RED);
                canvas.particles(cloud);
            }
        });
        // Each is a point light with a radius of 40, and is 100 away.
        let found = [rgb(&picture, 70, 211)[0], rgb(&picture, 570, 211)[1]];
        assert!(found.iter().all(|it| it.abs_diff(102) < 13), "{sim}: {found:?}");
    }
}

#[test]
fn glass_and_water_tint_light_and_sand_stops_it() {
    for sim in [Sim::Cpu, Sim::Gpu] {
        let behind = |matter: Option<Matter>| {
            let picture = picture(options(sim, LightQuality::Low), move |cx| {
                let (bounds, sheet) =
                    (Some(Rect::new(Vec2::ZERO, ROOM)), rect(250.0, 20.0, 96.0, 320.0));
                let emitter = cx.particles.add(Emitter {
                    matter,
                    bounds,
                    ..burst(if matter.is_some() { 7_680 } else { 1 }, Source::new(sheet))
                });
                move |canvas: &mut Canvas| {
                    (canvas.background, canvas.lighting) = (Color::WHITE, Some(DARK));
                    canvas.point_light(vec2(200.0, 170.0), 180.0, Color::WHITE);
                    canvas.particles(emitter);
                    canvas
                        .rect(rect(400.0, 0.0, 16.0, 360.0), Color::WHITE)
                        .optics(Optics::Tints(Color::rgb8(255, 128, 255)));
                }
            });
            rgb(&picture, 450, 190).map(f32::from)
        };
        let [air, water, sand] =
            [None, Some(Matter::water(2.0)), Some(Matter::sand(2.0))].map(behind);
        assert!((0.4..0.55).contains(&(air[1] / air[0])) && air[0] == air[2], "{sim}: {air:?}");
        assert!(
            water[0] < 0.8 * air[0] && water[2] > 0.95 * air[2] && sand[0] < 3.0,
            "{sim}: {water:?} {sand:?}"
        );
    }
}

#[test]
fn what_is_lit_takes_the_light_and_the_rest_keeps_its_colours_in_any_order() {
    let shader =
        Shader::new("plain.wgsl", "fn shade(in: Fragment) -> vec4f { return sample(in.uv); }")
            .unwrap();
    for (sim, headroom) in [(Sim::Cpu, true), (Sim::Cpu, false), (Sim::Gpu, true)] {
        let (white, shader) = (Image::from_fn([20, 20].into(), |_| [255; 4]), shader.clone());
        let picture = picture(options(sim, LightQuality::Low), move |cx| {
            let place = |index: u8| vec2(20.0 + 30.0 * f32::from(index), 20.0);
            let opaque = |size| Look { blend: Blend::Alpha, ..Look::glow(Color::WHITE, size) };
            let looks = [
                (5, opaque(20.0), 1),
                (6, opaque(2.0), 9_000),
                (12, Look::glow(Color::WHITE, 20.0), 1),
            ];
            let emitters = looks.map(|(at, look, count)| {
                cx.particles.add(Emitter { look, ..burst(count, Source::new(place(at))) })
            });
            move |canvas: &mut Canvas| {
                (canvas.headroom, canvas.lighting) =
                    (headroom, Some(Lighting::ambient(Color::rgb8(100, 100, 100))));
                canvas.keep_unlit(3);
                canvas.sprite(&white, place(0));
                canvas.sprite(&white, place(7)).optics(Optics::Unlit);
                canvas.circle(place(1), 9.0, Color::WHITE);
                canvas.circle(place(8), 9.0, Color::WHITE).layer(3);
                canvas.radial_gradient(place(2), 9.0, [(0.0, Color::WHITE)]);
                canvas.radial_gradient(place(9), 9.0, [(0.0, Color::WHITE)]).additive();
                canvas.sprite(&white, place(3)).shader(&shader, [0.0; 4]);
                canvas.sprite(&white, place(10)).shader(&shader, [0.0; 4]).optics(Optics::Unlit);
                canvas.text("A", place(4)).font(&blocks()).centered();
                canvas.hud().circle(place(11), 9.0, Color::WHITE);
                emitters.into_iter().for_each(|it| canvas.particles(it));
            }
        });
        let levels = Vec::from_iter((0..13).map(|it| rgb(&picture, 20 + 30 * it, 20)[0]));
        assert!(
            levels[..7].iter().all(|it| it.abs_diff(100) <= 1)
                && levels[7..].iter().all(|&it| it >= 254),
            "{sim}: {levels:?}"
        );
    }
}

#[test]
fn a_viewport_has_its_own_light_and_odd_values_spoil_nothing() {
    let picture = floor(Sim::Cpu, DARK, |canvas| {
        for odd in [0.0, -5.0, 1e-30, 1e30, f32::INFINITY, f32::NAN] {
            let (point, dark) = (Vec2::splat(odd), Color::BLACK);
            canvas.point_light(point, odd, dark);
            canvas.cone_light(ROOM / 2.0, odd, odd, odd, dark);
            canvas.cone_light(point, 1.0, 1.0, 1e6, dark);
            canvas.circle(point, odd.min(9.0), dark).glows(odd);
            canvas
                .rect(rect(-1e9, -40.0, 2e9, odd.min(9.0)), dark)
                .rotated(0.0 * odd)
                .blocks_light();
            canvas
                .polygon(&[point, Vec2::ZERO, point * 2.0], dark)
                .optics(Optics::Tints(Color::WHITE.brightened(odd)));
        }
        canvas.rect(rect(150.0, 0.0, 0.0, 360.0), Color::WHITE).blocks_light();
        canvas.point_light(vec2(100.0, 100.0), 50.0, RED);
        canvas.viewport(rect(440.0, 160.0, 200.0, 200.0), |canvas| {
            canvas.camera.center = vec2(-5e5, 3e5);
            canvas.point_light(canvas.camera.center, 30.0, Color::hex(0x00ff00));
        });
    });
    let ([outer, ..], [red, inner, _]) = (rgb(&picture, 195, 131), rgb(&picture, 597, 279));
    assert!(
        outer.abs_diff(128) < 14 && red == 0 && inner.abs_diff(128) < 14,
        "{outer} {red} {inner}"
    );
}
