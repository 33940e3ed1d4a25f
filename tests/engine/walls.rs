//! Bounces, friction, and the order in which a path meets colliders.

use motefield::effect::{Parent, Trigger};
use motefield::math::{ivec2, uvec2};
use motefield::particles::Simulation;
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

use crate::support::*;

const WALL: ColliderId = ColliderId(5);

fn start(emitter: Emitter) -> (Simulation, EmitterId) {
    let mut simulation = Simulation::on_cpu(None);
    let id = simulation.particles_mut().add(emitter);
    (simulation, id)
}

fn slab(origin: Vec2) -> TileGrid {
    let mut grid = TileGrid::new(origin, uvec2(16, 16), uvec2(200, 1)).unwrap();
    (0..200).for_each(|x| grid.set(ivec2(x, 0), Solidity::Solid));
    grid
}

#[test]
fn a_floor_has_no_seams_whatever_it_is_made_of() {
    for (slope, hit_radius) in [(0.0, 0.0), (0.0, 2.5), (0.3, 0.0), (-0.2, 1.0)] {
        let along = direction(slope);
        let source = Source {
            velocity: along * 500.0,
            jitter: Vec2::Y * 200.0,
            ..Source::new(Circle::new(-along.perp() * 20.0, 10.0))
        };
        let speeds = [0, 1, 2, 3].map(|kind| {
            let (mut simulation, pucks) =
                start(Emitter { hit_radius, ..falling(500, source.clone()) });
            let joints: Vec<_> = (-5..100).map(|index| along * 24.0 * index as f32).collect();
            run(&mut simulation, 90, |_, particles| {
                let (bounce, down) = (Response::Bounce(0.5), along.perp() * 10.0);
                let pieces = (0..).map(ColliderId).zip(joints.array_windows());
                match kind {
                    0 => particles.collide(
                        pucks,
                        WALL,
                        Capsule::new(joints[0], joints[104], 0.0),
                        bounce,
                    ),
                    1 => particles.collide_chain(pucks, WALL, &joints, 0.0, bounce),
                    2 => pieces.for_each(|(id, &[a, b])| {
                        let shape = Shape::Box {
                            center: a.midpoint(b) + down,
                            size: vec2(24.0, 20.0),
                            angle: slope,
                        };
                        particles.collide(pucks, id, shape, bounce);
                    }),
                    _ => pieces.for_each(|(id, &[a, b])| {
                        particles.collide(
                            pucks,
                            id,
                            Shape::Polygon([a, b, a + down].into()),
                            bounce,
                        );
                    }),
                }
            });
            live(&simulation, pucks).iter().map(|it| it.velocity.dot(along)).collect::<Vec<_>>()
        });
        for (kind, many) in speeds.iter().enumerate() {
            let worst = many.iter().zip(&speeds[0]).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
            assert!(
                many.len() == 500 && worst < 0.5,
                "{worst} px/s off, for kind {kind} at {slope}"
            );
        }
    }
}

#[test]
fn a_path_meets_what_comes_first_and_nothing_behind_a_wall() {
    on_both_executors(|simulation| {
        for response in [Response::Kill, Response::Bounce(0.5)] {
            let source =
                Source { velocity: Vec2::X * 3_000.0, ..Source::new(rect(0.0, -1.0, 50.0, 2.0)) };
            let (bullets, mut heard) = (simulation.particles_mut().add(burst(300, source)), [0; 6]);
            run(simulation, 6, |now, particles| {
                let others =
                    [(112.0, Response::Kill), (110.0, Response::Sense), (110.0, Response::Once)];
                for (id, (x, response)) in (0..).zip(others) {
                    particles.collide(
                        bullets,
                        ColliderId(id),
                        Circle::new(vec2(x, 0.0), 3.0),
                        response,
                    );
                }
                // The first of two marks takes a particle.
                for (id, x) in [(3, 94.0), (4, 88.0)].into_iter().filter(|_| now < 3) {
                    particles.collide(
                        bullets,
                        ColliderId(id),
                        Circle::new(vec2(x, 0.0), 2.0),
                        Response::Once,
                    );
                }
                particles.collide(
                    bullets,
                    WALL,
                    Capsule::new(vec2(60.0, -40.0), vec2(140.0, 40.0), 0.0),
                    response,
                );
                (0..6).for_each(|id| {
                    heard[id] += particles.contacts(bullets, ColliderId(id as u32)).entered
                });
            });
            assert_eq!(heard, [0, 0, 0, 0, 300, 300]);
        }
    });
}

#[test]
fn each_particle_enters_a_sensor_once() {
    let sensors: [Shape; 4] = [
        Circle::new(vec2(1_530.0, 0.0), 1_500.0).into(),
        Capsule::new(vec2(30.0, -50.0), vec2(40.0, 50.0), 0.0).into(),
        Shape::Polygon([vec2(30.0, -50.0), vec2(40.0, 50.0), vec2(45.0, 0.0)].into()),
        Shape::Chain {
            points: [vec2(30.0, -50.0), vec2(36.0, 0.0), vec2(30.0, 50.0)].into(),
            radius: 2.0,
        },
    ];
    for sensor in sensors {
        let source = Source {
            velocity: Vec2::X * 60.0,
            jitter: Vec2::X * 20.0,
            ..Source::new(rect(0.0, -20.0, 9.0, 40.0))
        };
        let ((mut simulation, motes), mut entered) = (start(burst(20_000, source)), 0);
        run(&mut simulation, 90, |_, particles| {
            particles.collide(motes, WALL, sensor, Response::Sense);
            entered += particles.contacts(motes, WALL).entered;
        });
        assert_eq!(entered, 20_000, "{sensor:?}");
    }
}

#[test]
fn what_lies_on_a_wall_is_still_and_is_neither_counted_again_nor_hit() {
    let vee = [vec2(-30.0, -90.0), vec2(0.0, 20.0), vec2(25.0, -90.0)];
    let planet = Force::Attractor { center: vec2(0.0, 80.0), strength: 900.0, reach: None };
    for (shape, force) in [
        (rect(-50.0, 0.0, 100.0, 9.0).into(), Force::Gravity(Vec2::Y * 900.0)),
        (rect(-50.0, -28.0, 100.0, 9.0).into(), Force::Gravity(Vec2::Y * 2.0)),
        (Shape::Chain { points: vee.into(), radius: 1.0 }, Force::Gravity(Vec2::Y * 900.0)),
        (Circle::new(vec2(0.0, 80.0), 70.0).into(), planet),
    ] {
        let drop = Emitter {
            name: "drop".into(),
            forces: vec![force],
            ..burst(1, Source::new(vec2(3.0, -30.0)))
        };
        let parent =
            Some(Parent { emitter: "drop".into(), on: Trigger::Hit, count: 1, inherit: 0.0 });
        let splash = Emitter { parent, lifetime: Some(0.05..=0.05), ..Default::default() };
        let simulation = &mut Simulation::on_cpu(None);
        let effect = simulation
            .particles_mut()
            .play(&Effect { emitters: vec![drop, splash], import: None }, Vec2::ZERO);
        let [drop, splash] = simulation.particles().emitters_of(effect).collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let mut entered = 0;
        run(simulation, 600, |now, particles| {
            particles.collide(drop, WALL, shape, Response::Bounce(0.4));
            let contacts = particles.contacts(drop, WALL);
            entered += contacts.entered;
            assert!(
                now < 300
                    || (contacts.entered, contacts.inside, particles.live(splash)) == (0, 1, 0),
                "{contacts:?}"
            );
        });
        assert!(
            (1..15).contains(&entered) && live(simulation, drop)[0].velocity.length() < 1.0,
            "{entered} {shape:?}"
        );
    }
}

#[test]
fn a_turning_wall_bats_and_a_growing_one_too() {
    let paddle = |now: u32| {
        Shape::from(rect(-100.0, -3.0, 200.0, 6.0)).placed(Vec2::ZERO, now as f32 * -0.05)
    };
    let balloon = |now: u32| Circle::new(Vec2::ZERO, 30.0 + now as f32 * 3.0).into();
    for (shape, expected) in
        [(&paddle as &dyn Fn(u32) -> Shape, 2.0 * 3.0 * 50.0), (&balloon, 2.0 * 180.0)]
    {
        let (mut simulation, ball) = start(burst(1, Source::new(vec2(48.0, -14.0))));
        run(&mut simulation, 10, |now, it| {
            it.collide(ball, WALL, shape(now), Response::Bounce(1.0))
        });
        let speed = live(&simulation, ball)[0].velocity.length();
        assert!((speed / expected - 1.0).abs() < 0.03, "{speed}");
    }
}

#[test]
fn friction_holds_a_grain_on_a_gentle_slope_and_slows_it_on_a_steep_one() {
    for (slope, friction) in [(0.4f32, 0.5), (0.6, 0.5), (0.9, 2.0), (0.3, 0.0)] {
        let (mut simulation, grain) = start(falling(1, Source::new(vec2(0.0, -0.5))));
        let ramp = Shape::from(rect(-900.0, 0.0, 1_800.0, 9.0)).placed(Vec2::ZERO, slope);
        let [first, second] = [(); 2].map(|()| {
            run(&mut simulation, 60, |_, it| {
                it.collide(grain, WALL, ramp, Response::rough(0.0, friction))
            });
            live(&simulation, grain)[0]
        });
        let expected = 900.0 * (slope.sin() - friction * slope.cos()).max(0.0);
        assert!((second.velocity.length() - first.velocity.length() - expected).abs() < 1.0);
        assert!(expected > 0.0 || first.position.distance(second.position) < 0.01);
    }
}

#[test]
fn grains_ride_on_a_belt_a_platform_and_a_moving_grid() {
    on_both_executors(|simulation| {
        for kind in 0..3 {
            let grains = simulation
                .particles_mut()
                .add(falling(100, Source::new(rect(0.0, -20.0, 50.0, 9.0))));
            let velocity = if kind == 0 { vec2(90.0, 0.0) } else { vec2(90.0, -240.0) };
            let moved = |now: u32| velocity * now as f32 * TICK;
            run(simulation, 120, |now, particles| {
                let (floor, rough) = (rect(-200.0, 0.0, 900.0, 16.0), Response::rough(0.2, 0.8));
                match kind {
                    0 => particles.collide(
                        grains,
                        WALL,
                        floor,
                        Response::Surface { bounce: 0.2, friction: 0.8, belt: 90.0 },
                    ),
                    1 => particles.collide(grains, WALL, floor.moved(moved(now)), rough),
                    _ => {
                        particles.collide_tiles(grains, WALL, &slab(floor.min + moved(now)), rough)
                    }
                }
            });
            let rides = |it: &motefield::particles::Particle| {
                it.velocity.distance(velocity) < 0.1 && (it.position.y - moved(119).y).abs() < 0.2
            };
            assert_eq!(live(simulation, grains).into_iter().filter(rides).count(), 100, "{kind}");
        }
    });
}

#[test]
fn a_press_and_a_plough_push_nothing_through_the_floor() {
    for is_press in [false, true] {
        let (mut simulation, grains) = start(falling(500, Source::new(rect(0.0, -9.0, 90.0, 8.0))));
        run(&mut simulation, 200, |now, particles| {
            let tool = match is_press {
                true => rect(-9.0, now as f32 - 90.0, 120.0, 20.0).into(),
                false => Shape::Box {
                    center: vec2(now as f32 * 2.0 - 60.0, 0.0),
                    size: vec2(1.0, 90.0),
                    angle: 0.7,
                },
            };
            particles.collide(grains, ColliderId(0), tool, Response::Bounce(0.3));
            particles.collide_chain(
                grains,
                WALL,
                &[Vec2::X * -9_000.0, Vec2::X * 9_000.0],
                0.0,
                Response::Bounce(0.3),
            );
        });
        let all = live(&simulation, grains);
        assert!(
            all.len() == 500
                && all.iter().all(|it| it.position.y < 0.0 && (is_press || it.position.x > 338.0))
        );
    }
}

#[test]
fn what_is_born_in_a_fast_cart_stays_in_it() {
    let (mut simulation, sparks) = start(Emitter { capacity: 9_000, ..Default::default() });
    let (ring, at) = (
        [(-9.0, -9.0), (9.0, -9.0), (9.0, 9.0), (-9.0, 9.0), (-9.0, -9.0)].map(Vec2::from),
        |now| Vec2::X * 40.0 * now as f32,
    );
    run(&mut simulation, 30, |now, particles| {
        let source = Source { speed: 0.0..=900.0, ..Source::new(at(now)) };
        particles.collide_chain(
            sparks,
            WALL,
            &ring.map(|it| it + at(now)),
            0.0,
            Response::Bounce(0.5),
        );
        particles.set_stream(sparks, source.clone(), 6_000.0);
        particles.emit(sparks, &source, 50);
    });
    let all = live(&simulation, sparks);
    assert!(
        all.len() == 4_500 && all.iter().all(|it| (it.position - at(29)).abs().max_element() < 9.0)
    );
}

#[test]
fn a_teleported_collider_and_a_scrolled_grid_touch_nothing_on_the_way() {
    for (teleports, killed) in [(false, 20), (true, 0)] {
        let (mut simulation, motes) = start(burst(20, Source::new(Vec2::ZERO)));
        run(&mut simulation, 2, |now, particles| {
            particles.collide(
                motes,
                WALL,
                Circle::new(Vec2::X * (now as f32 * 200.0 - 100.0), 5.0),
                Response::Kill,
            );
            teleports.then(|| particles.teleport_collider(motes, WALL));
            let mut view = slab(vec2(-90.0, 40.0 - 64.0 * now as f32));
            view.set(ivec2(now as i32, 0), Solidity::Empty);
            particles.collide_tiles(motes, ColliderId(0), &view, Response::Kill);
        });
        assert_eq!(live(&simulation, motes).len(), 20 - killed);
    }
}

#[test]
fn reports_are_split_by_tag_and_list_as_many_as_are_asked_for() {
    on_both_executors(|simulation| {
        let source = Source { tag: 3, tag_spread: 2, ..Source::new(rect(0.0, 0.0, 100.0, 9.0)) };
        let definition = Emitter {
            reports_tags: true,
            reports_deaths: true,
            most_hits: 5_000,
            ..burst(30_000, source)
        };
        let motes = tick(simulation, |particles| particles.add(definition));
        let caught: Vec<_> =
            live(simulation, motes).into_iter().filter(|it| it.position.x <= 30.0).collect();
        tick(simulation, |it| {
            it.collide(motes, WALL, rect(-10.0, -10.0, 40.0, 30.0), Response::Kill)
        });
        idle(simulation, 1);
        tick(simulation, |particles| {
            assert!(
                particles.hits(motes, WALL) == &caught[..5_000]
                    && particles.dead(motes) == &caught[..5_000]
            );
            assert_eq!(particles.contacts(motes, WALL).hits(), &caught[..8]);
            for tag in 0..=255 {
                let (count, heard) = (
                    caught.iter().filter(|it| it.tag == tag).count() as u32,
                    particles.tagged_contacts(motes, WALL, tag),
                );
                assert_eq!(
                    [heard.entered, heard.inside, particles.tagged_deaths(motes, tag)],
                    [count; 3]
                );
            }
            particles.hold();
        });
        assert!(
            simulation.particles().hits(motes, WALL).is_empty()
                && simulation.particles().tagged_deaths(motes, 3) == 0
        );
    });
}
