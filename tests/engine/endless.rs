//! Origin shifts, backdrops that repeat, and sprites that stretch.

use motefield::math::{IVec2, ivec2, uvec2};
use motefield::prelude::*;

use crate::support::*;

#[test]
fn a_shift_of_the_origin_moves_particles_flows_colliders_and_reports_together() {
    on_both_executors(|simulation| {
        let [plain, shifted] = [IVec2::ZERO, ivec2(3_001, -777)].map(|step| {
            simulation.restart(7);
            let emitter = simulation.particles_mut().add(Emitter {
                capacity: 400,
                rate: 300.0,
                source: Source { speed: 50.0..=200.0, ..Source::new(vec2(-40.0, 10.0)) },
                bounds: Some(Rect::centered(Vec2::ZERO, Vec2::splat(300.0))),
                forces: vec![
                    Force::Flow(FlowField::default()),
                    Force::Vortex { center: Vec2::Y, strength: 90.0, reach: None },
                ],
                ..Default::default()
            });
            let (mut origin, mut seen) = (Vec2::ZERO, Vec::new());
            for now in 0..60u8 {
                tick(simulation, |particles| {
                    let ring = Circle::new(vec2(f32::from(now) - 30.0, 0.0) - origin, 25.0);
                    particles.collide(emitter, ColliderId(0), ring, Response::Sense);
                    if [20, 21, 40].contains(&now) {
                        particles.shift_origin(step);
                        origin += step.as_vec2();
                    }
                    let contacts = particles.contacts(emitter, ColliderId(0));
                    seen.extend(contacts.hits().iter().map(|hit| hit.position + origin));
                    seen.extend(contacts.centroid.map(|centroid| centroid + origin));
                });
            }
            seen.extend(live(simulation, emitter).iter().map(|it| it.position + origin));
            seen
        });
        assert!(plain.len() > 350 && plain.len() == shifted.len());
        assert!(plain.iter().zip(shifted).all(|(a, b)| a.distance(b) < 0.1));
    });
}

#[test]
fn a_backdrop_has_no_seam_and_stays_put_when_the_origin_shifts() {
    // A triangle wave whose peak is on the tile's edge.
    let tile = Image::from_fn(uvec2(10, 4), |at| [(25 * at.x.abs_diff(5) + 100) as u8, 0, 0, 255]);
    let [before, after] = [0.0, 9_000.0].map(|origin| {
        let mut band = Backdrop::band(tile.clone(), 60.0, 94.0, 0.3);
        band.shift_origin(Vec2::X * origin);
        picture(sized(437, 246), move |_| {
            move |canvas: &mut Canvas| {
                canvas.camera.center.x = 9_123.4 - origin;
                canvas.backdrop(&band);
            }
        })
    });
    assert!(difference(&before, &after).0 <= 1);
    let row: Vec<_> = (0..437).map(|x| rgb(&before, x, 100)[0]).collect();
    assert!(row.array_windows().all(|[a, b]| a.abs_diff(*b) <= 3 && *a >= 100), "{row:?}");
    assert!(row.iter().max() > Some(&220) && rgb(&before, 9, 50) == [0; 3]);
}

#[test]
fn a_stretched_sprite_keeps_its_ends() {
    let bar =
        Image::from_fn(uvec2(8, 2), |at| [[1, 2, 3, 3, 3, 4, 5, 6][at.x as usize] * 40, 0, 0, 255]);
    let image = picture(snapshot(), |_| {
        move |canvas: &mut Canvas| {
            for (y, width) in [(1.0, 12.0), (5.0, 2.0)] {
                canvas
                    .sprite(&bar, vec2(0.0, y))
                    .pivot(0.0, 0.5)
                    .size(vec2(width, 2.0))
                    .keep_ends(2, 0, 3, 0);
            }
        }
    });
    let row = |y| (0..13).map(|x| (rgb(&image, x, y)[0] / 40).to_string()).collect::<String>();
    assert_eq!([row(1), row(5)], ["1233333334560", "1245600000000"]);
}
