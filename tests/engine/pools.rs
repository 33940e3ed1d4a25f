//! Which slots births take.

use motefield::effect::{Parent, Trigger};
use motefield::particles::Simulation;
use motefield::prelude::*;

use crate::support::*;

/// Random emits and random kills, in pools of up to three shards.
#[test]
fn nothing_is_refused_or_replaced_while_a_slot_is_free_and_the_oldest_go_first() {
    on_both_executors(|simulation| {
        let mut rng = Rng::new(4);
        for (capacity, when_full) in [70, 1_000, 20_000]
            .into_iter()
            .flat_map(|it| [(it, WhenFull::Recycle), (it, WhenFull::Refuse)])
        {
            simulation.restart(0);
            let pool = simulation.particles_mut().add(Emitter {
                capacity,
                when_full,
                ..Default::default()
            });
            let (mut before, mut lost) = (Vec::new(), vec![0, 0]);
            for now in 0..50u8 {
                let count = rng.below(capacity as usize / 4) as u32;
                let heard = tick(simulation, |particles| {
                    particles.emit(
                        pool,
                        &Source { tag: now, ..Source::new(rect(0.0, 0.0, 100.0, 1.0)) },
                        count,
                    );
                    [particles.recycled(pool), particles.refused(pool)]
                });
                let expected = lost[lost.len() - 2];
                assert_eq!(
                    heard,
                    if when_full == WhenFull::Recycle { [expected, 0] } else { [0, expected] }
                );
                lost.extend([(before.len() as u32 + count).saturating_sub(capacity), 0]);

                let after = live(simulation, pool);
                assert_eq!(after.len() as u32, (before.len() as u32 + count).min(capacity));
                let is_kept = |old: &&motefield::particles::Particle| {
                    after
                        .binary_search_by_key(&old.id, |it| it.id)
                        .is_ok_and(|index| after[index].tag == old.tag)
                };
                let (kept, gone): (Vec<_>, Vec<_>) = before.iter().partition(is_kept);
                assert_eq!(
                    gone.len() as u32,
                    if when_full == WhenFull::Recycle { lost[lost.len() - 2] } else { 0 }
                );
                let age = |it: &&motefield::particles::Particle| f32::from(now - it.tag);
                let oldest_kept = kept.iter().map(age).fold(0.0, f32::max);
                assert!(gone.iter().map(age).all(|it| it * 1.125 >= oldest_kept));

                let gap = rect(rng.range(0.0..90.0), -1.0, rng.range(0.0..14.0), 3.0);
                tick(simulation, |particles| {
                    particles.collide(pool, ColliderId(now.into()), gap, Response::Kill);
                    assert_eq!(particles.recycled(pool) + particles.refused(pool), 0);
                });
                before = live(simulation, pool);
            }
            assert!(lost.iter().sum::<u32>() > capacity);
        }
    });
}

#[test]
fn a_stream_of_mixed_lives_loses_no_birth_in_a_pool_that_only_just_holds_it() {
    let simulation = &mut Simulation::on_cpu(None);
    let definition = Emitter {
        capacity: 10_400,
        rate: 10_000.0,
        lifetime: Some(0.1..=1.9),
        ..Default::default()
    };
    let stream =
        simulation.particles_mut().add(Emitter { when_full: WhenFull::Refuse, ..definition });
    run(simulation, 400, |_, particles| assert_eq!(particles.refused(stream), 0));
    assert!(simulation.particles().live(stream).abs_diff(9_900) < 250);
}

#[test]
fn children_take_any_free_slot() {
    on_both_executors(|simulation| {
        let ball = Emitter {
            name: "ball".into(),
            capacity: 50,
            ..burst(1, moving(Vec2::ZERO, Vec2::X * 600.0))
        };
        let parent =
            Some(Parent { emitter: "ball".into(), on: Trigger::Hit, count: 3, inherit: 0.0 });
        let effect =
            Effect { emitters: vec![ball, Emitter { parent, ..Default::default() }], import: None };
        let effect = simulation.particles_mut().play(&effect, Vec2::ZERO);
        let [ball, sparks] = simulation.particles().emitters_of(effect).collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let mut hits = 0;
        run(simulation, 43, |now, particles| {
            for (id, x) in [(0, -25.0), (1, 15.0)].into_iter().filter(|_| now < 40) {
                particles.collide(
                    ball,
                    ColliderId(id),
                    rect(x, -9.0, 10.0, 18.0),
                    Response::Bounce(1.0),
                );
            }
            hits += (0..2).map(|id| particles.contacts(ball, ColliderId(id)).entered).sum::<u32>();
        });
        assert!(hits > 9);
        assert_eq!(live(simulation, sparks).len() as u32, 3 * hits);
    });
}

#[test]
fn each_birth_in_a_slot_draws_its_own_life_and_rates_and_keeps_them() {
    let simulation = &mut Simulation::on_cpu(None);
    let forces = vec![Force::Spiral {
        center: Vec2::NEG_X * 9_000.0,
        outward: [0.0, 600.0],
        clockwise: [0.0; 2],
    }];
    let one = simulation.particles_mut().add(Emitter {
        capacity: 1,
        lifetime: Some(0.1..=1.1),
        forces,
        ..Default::default()
    });
    let (mut lives, mut pulls) = (Vec::new(), Vec::new());
    for _ in 0..100 {
        tick(simulation, |particles| particles.emit(one, &Source::default(), 1));
        let (pull, mut age) = (live(simulation, one)[0].velocity.x, 1.0);
        while let [it] = live(simulation, one)[..] {
            assert!((it.velocity.x - pull * age).abs() < 0.1);
            idle(simulation, 1);
            age += 1.0;
        }
        lives.push(age * TICK);
        pulls.push(pull * 60.0);
    }
    let share_below = |all: &[f32], middle: f32| all.iter().filter(|&&it| it < middle).count();
    assert!(
        [share_below(&lives, 0.6), share_below(&pulls, 300.0)]
            .iter()
            .all(|it| (35..65).contains(it))
    );
}

#[test]
fn a_particle_that_never_dies_keeps_its_rates_past_the_greatest_age() {
    let simulation = &mut Simulation::on_cpu(None);
    let forces =
        vec![Force::Orbit { center: Vec2::ZERO, turn_rate: [1.0, 3.0], last_radius: None }];
    let source = Source { age: 240.0, ..Source::new(Vec2::X * 100.0) };
    let moon = tick(simulation, |particles| particles.add(Emitter { forces, ..burst(1, source) }));
    let rate = |it: motefield::particles::Particle| it.velocity.length() / it.position.length();
    let first = rate(live(simulation, moon)[0]);
    idle(simulation, 4_000);
    assert!((rate(live(simulation, moon)[0]) - first).abs() < 0.001);
}
