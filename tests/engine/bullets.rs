//! Shots, volleys, phases and the colliders that a bullet game needs, on both executors.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use motefield::particles::{Particle, Simulation};
use motefield::prelude::*;

use crate::support::*;

fn gun(
    simulation: &mut Simulation,
    phases: Vec<Phase>,
    shots: impl IntoIterator<Item = Shot>,
) -> EmitterId {
    let particles = simulation.particles_mut();
    let emitter = particles.add(Emitter {
        capacity: 5_000,
        when_full: WhenFull::Refuse,
        phases,
        ..Default::default()
    });
    particles.fire(emitter, shots);
    emitter
}

fn eastward(speed: f32) -> Shot {
    Shot { velocity: Vec2::X * speed, ..Default::default() }
}

fn after(simulation: &mut Simulation, ticks: u32, emitter: EmitterId) -> Particle {
    idle(simulation, ticks);
    live(simulation, emitter)[0]
}

#[test]
fn five_thousand_shots_deal_exact_damage_to_five_hundred_enemies_and_are_spent_once() {
    on_both_executors(|simulation| {
        // Enemies stand in pairs, one behind the other, and those in front get from 0 to 19 shots.
        let place =
            |enemy: u32| vec2((enemy / 2) as f32 * 30.0, -200.0 - (enemy % 2) as f32 * 25.0);
        let aimed = |enemy: u32| if enemy.is_multiple_of(2) { enemy / 2 % 20 * 2 } else { 0 };
        let mut rng = Rng::new(1);
        let lanes = (0..500).flat_map(|enemy| (0..aimed(enemy)).map(move |_| place(enemy).x));
        let misses = 5_000 - lanes.clone().count();
        let shots = lanes.chain(std::iter::repeat_n(15.0, misses)).map(|x| Shot {
            position: vec2(x + rng.range(-4.0..4.0), 0.0),
            velocity: Vec2::NEG_Y * rng.range(600.0..3_800.0),
            delay: rng.range(0.0..0.05),
            ..Default::default()
        });
        let shots = gun(simulation, vec![], shots);
        let mut damage = [0; 500];
        for _ in 0..30 {
            tick(simulation, |particles| {
                for (enemy, damage) in (0..).zip(&mut damage) {
                    particles.collide(
                        shots,
                        ColliderId(enemy),
                        Circle::new(place(enemy), 10.0),
                        Response::Kill,
                    );
                    *damage += particles.contacts(shots, ColliderId(enemy)).entered;
                }
            });
        }
        assert_eq!(damage, std::array::from_fn(|enemy| aimed(enemy as u32)));
        assert!(misses > 0 && live(simulation, shots).len() == misses);
    });
}

#[test]
fn volleys_are_even() {
    let angles =
        |volley: Volley| volley.shots().map(|it| angle_of(it.velocity)).collect::<Vec<_>>();
    let is_near = |got: &[f32], wanted: &[f32]| {
        got.len() == wanted.len()
            && got.iter().zip(wanted).all(|(a, b)| direction(*a).distance(direction(*b)) < 1e-5)
    };
    let origin = vec2(10.0, 10.0);
    assert!(is_near(&angles(Volley::ring(origin, 4, 1.0)), &[FRAC_PI_2, PI, -FRAC_PI_2, 0.0]));
    assert!(is_near(
        &angles(Volley::fan(origin, 3, 1.0, 1.0).aimed_at(vec2(90.0, 10.0))),
        &[-0.5, 0.0, 0.5]
    ));
    assert!(is_near(
        &angles(Volley::single(origin, 1.0).aimed_at(Vec2::ZERO).turned(0.25)),
        &[0.25 - 0.75 * PI]
    ));
    let spiral = Volley { angle: 0.0, radius: 5.0, ..Volley::spiral(origin, 4, 2.0, 1.0, 1.0) };
    assert!(is_near(&angles(spiral.clone()), &[0.0, PI, 0.0, PI]));
    assert_eq!(
        spiral.clone().shots().map(|it| it.delay).collect::<Vec<_>>(),
        [0.0, 0.25, 0.5, 0.75]
    );
    assert_eq!(spiral.shots().next().unwrap().position, vec2(15.0, 10.0));
}

#[test]
fn a_delayed_shot_waits_unseen_and_then_has_its_whole_life() {
    on_both_executors(|simulation| {
        let emitter = Emitter {
            lifetime: Some(0.5..=0.5),
            forces: vec![Force::Gravity(Vec2::Y * 60.0)],
            ..Default::default()
        };
        let emitter = simulation.particles_mut().add(emitter);
        simulation.particles_mut().fire(emitter, [Shot { delay: 1.0, ..eastward(60.0) }]);
        let mut entries = Vec::new();
        for now in 0..90 {
            tick(simulation, |particles| {
                particles.collide(
                    emitter,
                    ColliderId(0),
                    Circle::new(Vec2::ZERO, 9.0),
                    Response::Sense,
                );
                let contacts = particles.contacts(emitter, ColliderId(0));
                entries.extend((0..contacts.entered).map(|_| contacts.tick));
            });
            let x = live(simulation, emitter).first().map(|it| it.position.x);
            assert_eq!(x, (now < 89).then_some((now - 59).max(0) as f32), "tick {now}");
        }
        assert_eq!(entries, [60]);
    });
}

#[test]
fn a_shot_gains_speed_up_to_its_limit_and_other_tags_do_not() {
    on_both_executors(|simulation| {
        let phases = vec![Phase { acceleration: 100.0, speed: 0.0..=250.0, ..Default::default() }];
        let first = Shot { velocity: vec2(30.0, -40.0), ..Default::default() };
        let emitter = gun(simulation, phases, [first, Shot { tag: 1, ..eastward(60.0) }]);
        assert!(after(simulation, 60, emitter).velocity.distance(vec2(90.0, -120.0)) < 0.2);
        assert!(after(simulation, 120, emitter).velocity.distance(vec2(150.0, -200.0)) < 0.3);
        assert_eq!(live(simulation, emitter)[1].position, vec2(180.0, 0.0));
    });
}

#[test]
fn a_turning_shot_circles_without_losing_speed() {
    on_both_executors(|simulation| {
        let emitter = gun(
            simulation,
            vec![Phase { turn_rate: TAU, ..Default::default() }],
            [eastward(200.0)],
        );
        let half_way = after(simulation, 30, emitter);
        assert!((half_way.position.y - 400.0 / TAU).abs() < 0.1, "{half_way:?}");
        let later = after(simulation, 1_170, emitter);
        assert!(
            (later.velocity.length() - 200.0).abs() < 0.05 && later.position.length() < 1.0,
            "{later:?}"
        );
    });
}

#[test]
fn phases_change_once_at_their_time_whatever_the_time_scale() {
    on_both_executors(|simulation| {
        for turn in [-2.5, -FRAC_PI_2, 0.3, PI, 8.0] {
            let phases = vec![
                Phase { start: 2.0, turn, ..Default::default() },
                Phase { start: 1.0, aims: true, speed: 300.0..=300.0, ..Default::default() },
                Phase { acceleration: -600.0, ..Default::default() },
            ];
            let emitter = gun(simulation, phases, [eastward(120.0)]);
            let stopped = after(simulation, 60, emitter);
            assert!(stopped.velocity.distance(Vec2::X) < 0.01, "{stopped:?}");
            simulation.particles_mut().set_target(emitter, stopped.position + vec2(0.0, 50.0));
            for step in 0..70u8 {
                tick(simulation, |it| it.set_time_scale(emitter, 0.3 + f32::from(step % 7) * 0.4));
            }
            let velocity = live(simulation, emitter)[0].velocity;
            assert!(
                velocity.distance(direction(FRAC_PI_2 + turn) * 300.0) < 0.5,
                "{turn}: {velocity}"
            );
            simulation.particles_mut().remove(emitter);
        }
    });
}

#[test]
fn a_once_sensor_counts_each_particle_once_however_often_it_returns() {
    on_both_executors(|simulation| {
        let circling = vec![Phase { turn_rate: TAU, ..Default::default() }];
        let emitter = gun(simulation, circling, Volley::ring(Vec2::ZERO, 100, 400.0).shots());
        let mut counts = [0; 3];
        for _ in 0..200 {
            tick(simulation, |particles| {
                for (id, response) in (0..).zip([Response::Sense, Response::Once, Response::Once]) {
                    particles.collide(
                        emitter,
                        ColliderId(id),
                        Circle::new(Vec2::ZERO, 20.0),
                        response,
                    );
                    counts[id as usize] += particles.contacts(emitter, ColliderId(id)).entered;
                }
            });
        }
        assert_eq!(counts, [400, 100, 0]);
    });
}

#[test]
fn particles_wrap_at_bounds_that_move() {
    on_both_executors(|simulation| {
        let bounds = |left| Rect::new(vec2(left, -50.0), Vec2::splat(100.0));
        let emitter = Emitter {
            bounds: Some(bounds(0.0)),
            wraps: true,
            ..burst(1, moving(Vec2::X, vec2(0.0, 60.0)))
        };
        let emitter = simulation.particles_mut().add(emitter);
        assert_eq!(after(simulation, 70, emitter).position, vec2(1.0, -30.0));
        simulation.particles_mut().set_bounds(emitter, bounds(250.0));
        assert_eq!(after(simulation, 5, emitter).position, vec2(301.0, -25.0));
    });
}

#[test]
fn a_bad_phase_is_named() {
    for (phase, shot, name) in [
        (Phase { turn_rate: 99.0, ..Default::default() }, eastward(1.0), "phases.0.turn_rate"),
        (Phase { speed: 9.0..=3.0, ..Default::default() }, eastward(1.0), "phases.0.speed"),
    ] {
        let simulation = &mut Simulation::on_cpu(None);
        gun(simulation, vec![phase], [shot]);
        assert!(simulation.step().unwrap_err().to_string().contains(name));
    }
}
