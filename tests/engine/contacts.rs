//! Colliders and their reports.

use motefield::limits;
use motefield::particles::{REPORT_DELAY, Simulation};
use motefield::prelude::*;

use crate::support::*;

const IT: ColliderId = ColliderId(7);

/// Signed distance, in floats, with none of the engine's code.
fn distance(shape: Shape, point: Vec2) -> f32 {
    match shape {
        Shape::Circle(it) => point.distance(it.center) - it.radius,
        Shape::Capsule(it) => {
            let along = it.end - it.start;
            let t = ((point - it.start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            point.distance(it.start + along * t) - it.radius
        }
        Shape::Box { center, size, angle } => {
            let beyond = Vec2::from_angle(-angle).rotate(point - center).abs() - size / 2.0;
            beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
        }
        Shape::Chain { points, radius } => {
            let each = points
                .array_windows()
                .map(|&[a, b]| distance(Capsule::new(a, b, radius).into(), point));
            each.fold(f32::MAX, f32::min)
        }
        Shape::Polygon(corners) => {
            let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
            let sides: Vec<_> = edges().map(|(&a, &b)| (b - a).perp_dot(point - a) > 0.0).collect();
            let to_edges = edges().map(|(&a, &b)| distance(Capsule::new(a, b, 0.0).into(), point));
            to_edges.fold(f32::MAX, f32::min)
                * if sides.iter().all(|&it| it == sides[0]) { -1.0 } else { 1.0 }
        }
    }
}

/// The least distance along a move. It is convex, so a ternary search finds it.
fn closest(shape: Shape, start: Vec2, end: Vec2) -> f32 {
    let at = |t| distance(shape, start.lerp(end, t));
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if at(a) < at(b) { high = b } else { low = a }
    }
    at(low)
}

/// Runs `ticks` ticks of `commands` and enough more to hear about them, and returns the reports.
fn reports(
    simulation: &mut Simulation,
    emitter: EmitterId,
    ticks: u64,
    commands: impl Fn(&mut Particles, u64),
) -> Vec<Contacts> {
    let all = (0..ticks + REPORT_DELAY).map(|now| {
        tick(simulation, |particles| {
            if now < ticks {
                commands(particles, now);
            }
            particles.contacts(emitter, IT)
        })
    });
    all.collect::<Vec<_>>().split_off(REPORT_DELAY as usize)
}

#[test]
fn counts_centroids_and_hits_equal_a_brute_force_search() {
    const RADIUS: f32 = 1.5;
    const STEP: Vec2 = vec2(9.0, -4.0);
    let shape = |index: u32, now: u32| -> Shape {
        let center =
            vec2((index % 7) as f32, (index / 7) as f32) * 55.0 - 170.0 + STEP * now as f32;
        match index % 4 {
            0 => Circle::new(center, 4.0 + index as f32 / 2.0).into(),
            1 => Capsule::new(center - vec2(30.0, 11.0), center + vec2(30.0, 11.0), 2.0).into(),
            2 => Shape::Polygon(
                [vec2(-20.0, -9.0), vec2(3.0, 17.0), vec2(24.0, 2.0), vec2(9.0, -14.0)].into(),
            )
            .placed(center, index as f32),
            _ => Shape::Box { center, size: vec2(44.0, 13.0), angle: index as f32 },
        }
    };
    on_both_executors(|simulation| {
        let source =
            Source { jitter: Vec2::splat(1_500.0), ..Source::new(Circle::new(Vec2::ZERO, 240.0)) };
        let emitter =
            simulation.particles_mut().add(Emitter { hit_radius: RADIUS, ..burst(9_000, source) });
        let (mut states, mut heard) = (Vec::new(), Vec::new());
        for now in 0..6 {
            tick(simulation, |particles| {
                (0..40).for_each(|id| {
                    particles.collide(emitter, ColliderId(id), shape(id, now), Response::Sense)
                });
                heard.push(
                    (0..40)
                        .map(|id| particles.contacts(emitter, ColliderId(id)))
                        .collect::<Vec<_>>(),
                );
            });
            states.push(live(simulation, emitter));
        }

        let (mut compared, mut passed_through) = (0, 0);
        for (now, id) in (1..4).flat_map(|now| (0..40).map(move |id| (now, id))) {
            let (shape, report) = (shape(id, now as u32), heard[now + 2][id as usize]);
            let (mut inside, mut entered, mut touched, mut doubtful) =
                (0, Vec::new(), Vec::new(), 0);
            for (before, after) in states[now - 1].iter().zip(&states[now]) {
                let (start, end) = (before.position + STEP, after.position);
                if distance(shape, end) > 60.0 {
                    continue;
                }
                let gaps =
                    [distance(shape, start), distance(shape, end), closest(shape, start, end)];
                let [was_inside, is_inside, met] = gaps.map(|gap| gap <= RADIUS);
                doubtful += u32::from(gaps.iter().any(|gap| (gap - RADIUS).abs() < 0.01));
                inside += u32::from(is_inside);
                passed_through += u32::from(met && !was_inside && !is_inside);
                entered.extend((met && !was_inside).then_some(*after));
                touched.extend((is_inside || (met && !was_inside)).then_some(end));
            }
            // Floats cannot judge a particle within 0.01 px of the edge.
            assert!(report.inside.abs_diff(inside) <= doubtful);
            assert!(report.entered.abs_diff(entered.len() as u32) <= doubtful);
            if doubtful == 0 {
                compared += 1;
                assert_eq!(report.tick, now as u64);
                assert_eq!(report.hits(), &entered[..entered.len().min(limits::HITS)]);
                let centroid = touched.iter().sum::<Vec2>() / touched.len() as f32;
                assert!(report.centroid.is_none_or(|it| it.distance(centroid) < 0.1));
                assert_eq!(report.centroid.is_none(), touched.is_empty());
            }
        }
        assert!(compared > 60 && passed_through > 200, "{compared}, {passed_through}");
    });
}

#[test]
fn sums_hold_for_a_million_particles_at_the_edge_of_the_world() {
    on_both_executors(|simulation| {
        let (count, corner) = (1_100_000, vec2(15_990.0, -15_990.0));
        let emitter = simulation.particles_mut().add(burst(count, Source::new(corner)));
        let sense = |particles: &mut Particles, _| {
            particles.collide(emitter, IT, Circle::new(corner, 5.0), Response::Sense)
        };
        let [first, second] = reports(simulation, emitter, 2, sense)[..] else { panic!() };
        assert_eq!((first.inside, first.entered, first.centroid), (count, count, Some(corner)));
        assert_eq!(
            first.hits().iter().map(|hit| hit.id).collect::<Vec<_>>(),
            [0, 1, 2, 3, 4, 5, 6, 7]
        );
        assert_eq!((second.inside, second.entered, second.hits()), (count, 0, &[][..]));
    });
}

#[test]
fn the_fastest_particle_is_killed_once_where_it_meets_the_thinnest_wall() {
    on_both_executors(|simulation| {
        let source = Source { tag: 9, ..moving(vec2(-100.0, 3.0), vec2(limits::SPEED, 0.0)) };
        let emitter = simulation.particles_mut().add(burst(1, source));
        let wall = Capsule::new(vec2(0.0, -900.0), vec2(0.0, 900.0), 0.0);
        let heard = reports(simulation, emitter, 4, |particles, _| {
            particles.collide(emitter, IT, wall, Response::Kill)
        });
        assert_eq!(heard.iter().map(|it| it.entered).collect::<Vec<_>>(), [0, 1, 0, 0]);
        let hit = heard[1].hits()[0];
        assert!(hit.position.distance(vec2(0.0, 3.0)) < 0.1 && hit.tag == 9 && heard[1].tick == 1);
        assert_eq!(simulation.particles().live(emitter), 0);
    });
}

#[test]
fn a_fast_collider_sweeps_up_what_it_passes_but_a_jump_does_not() {
    on_both_executors(|simulation| {
        let emitter = simulation.particles_mut().add(burst(50, Source::new(Vec2::ZERO)));
        let heard = reports(simulation, emitter, 3, |particles, now| {
            let x = [-300.0, 300.0, -3_000.0][now as usize];
            particles.collide(emitter, IT, Circle::new(vec2(x, 0.0), 2.0), Response::Sense);
        });
        assert_eq!(heard.iter().map(|it| it.entered).collect::<Vec<_>>(), [0, 50, 0]);
    });
}

#[test]
fn a_kill_hides_a_particle_from_higher_ids_only() {
    on_both_executors(|simulation| {
        for (killer, sensed) in [(ColliderId(6), 0), (ColliderId(8), 20)] {
            let emitter = simulation.particles_mut().add(burst(20, Source::new(Vec2::ZERO)));
            let heard = reports(simulation, emitter, 1, |particles, _| {
                particles.collide(emitter, IT, Circle::new(Vec2::ZERO, 5.0), Response::Sense);
                particles.collide(emitter, killer, Circle::new(Vec2::ZERO, 5.0), Response::Kill);
            });
            assert_eq!(heard[0].entered, sensed);
        }
    });
}

#[test]
fn a_bounce_keeps_its_share_of_speed_and_all_of_the_slide() {
    let simulation = &mut Simulation::on_cpu(None);
    let emitter =
        simulation.particles_mut().add(burst(1, moving(vec2(0.0, -25.0), vec2(90.0, 600.0))));
    let floor = Rect::new(vec2(-500.0, 0.0), vec2(1_000.0, 1.0));
    let heard = reports(simulation, emitter, 5, |particles, _| {
        particles.collide(emitter, IT, floor, Response::Bounce(0.4))
    });
    assert_eq!(heard.iter().map(|it| it.entered).sum::<u32>(), 1);
    assert!(live(simulation, emitter)[0].velocity.distance(vec2(90.0, -240.0)) < 0.1);
}

#[test]
fn nothing_escapes_a_triangle_of_thin_walls() {
    let simulation = &mut Simulation::on_cpu(None);
    let corners = [vec2(-200.0, -100.0), vec2(260.0, -60.0), vec2(-20.0, 180.0)];
    let sides = [0, 1, 2].map(|side| Capsule::new(corners[side], corners[(side + 1) % 3], 0.5));
    let source =
        Source { speed: 0.0..=limits::SPEED, ..Source::new(Circle::new(Vec2::ZERO, 30.0)) };
    let forces = vec![Force::Gravity(vec2(0.0, 900.0))];
    let emitter = simulation.particles_mut().add(Emitter { forces, ..burst(2_000, source) });
    for _ in 0..300 {
        tick(simulation, |particles| {
            for (side, id) in sides.into_iter().zip(0..) {
                particles.collide(emitter, ColliderId(id), side, Response::Bounce(0.9));
            }
        });
    }
    let is_inside =
        |at: Vec2| sides.iter().all(|side| (side.end - side.start).perp_dot(at - side.start) > 0.0);
    assert_eq!(live(simulation, emitter).iter().filter(|it| is_inside(it.position)).count(), 2_000);
}

#[test]
fn reports_on_their_way_survive_a_pause_and_not_a_restart() {
    on_both_executors(|simulation| {
        let touch = |simulation: &mut Simulation| {
            tick(simulation, |particles| {
                let emitter = particles.add(burst(5, Source::new(Vec2::ZERO)));
                particles.collide(emitter, IT, Circle::new(Vec2::ZERO, 5.0), Response::Sense);
                emitter
            })
        };
        let emitter = touch(simulation);
        (0..10).for_each(|_| tick(simulation, Particles::hold));
        let heard =
            [(); 3].map(|()| tick(simulation, |particles| particles.contacts(emitter, IT).entered));
        assert_eq!(heard, [0, 5, 0]);

        let old = touch(simulation);
        simulation.restart(0);
        let new = simulation.particles_mut().add(Emitter::default());
        for _ in 0..4 {
            let heard = tick(simulation, |it| {
                [old, new].map(|id| it.contacts(id, IT).entered + it.live(id))
            });
            assert_eq!(heard, [0, 0]);
        }
    });
}
