//! Random battles give the same bits on every executor, and overflow nothing.

use std::num::NonZeroUsize;

use motefield::effect::{Flock, Parent, Trigger, Watch};
use motefield::math::{ivec2, uvec2};
use motefield::wgpu;
use pollster::block_on;

use super::*;
use crate::support::{BACKENDS, gpu_turn, on_gpu};

const WATCHFUL: &str = "fn update(before: Particle) -> Particle {
    var p = before;
    p.velocity += mean_velocity(0, p.position) * 0.1 + density(0, p.position + 9.0);
    p.health += 1;
    return p;
}";

fn any<T: Copy>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.below(all.len())]
}

/// One of the first `usual` of some numbers, or of all in a wild scene.
fn pick(rng: &mut Rng, is_wild: bool, usual: usize, all: &[f32]) -> f32 {
    any(rng, if is_wild { all } else { &all[..usual] })
}

fn any_army(rng: &mut Rng, number: usize, room: Rect, is_wild: bool) -> Emitter {
    let mut of = |usual, all: &[f32]| pick(rng, is_wild, usual, all);
    let [separation, alignment, cohesion, homing] = [(); 4].map(|()| of(1, &[1.0, 0.0, 8.0]));
    let flock =
        Flock { sight: of(1, &[20.0, 1.0, 2_048.0]), separation, alignment, cohesion, homing };
    let crowd = Crowd {
        speed_spread: of(1, &[0.1, 1.0]),
        agility: of(1, &[8.0, 0.0, 600.0]),
        wariness: of(1, &[50.0, 0.0, 16_000.0]),
        ..Crowd::new(of(4, &[0.0, 1.0, 3.0, 7.0, 0.125, 256.0]), of(1, &[90.0, 0.0, 0.01, 3_840.0]))
    };
    let (hit_radius, speed, side) = (
        of(2, &[0.5, 3.0, 0.0, 300.0]),
        of(2, &[0.0, 700.0, 3_840.0]),
        of(1, &[150.0, 0.0, 290.0]),
    );
    let strikes = (0..rng.below(3)).map(|_| {
        let rate = any(rng, &[None, None, Some(20.0)]);
        Strike {
            knock_back: pick(rng, is_wild, 2, &[0.0, 100.0, -3_840.0]),
            pierce: if rate.is_none() { any(rng, &[0, 3, 20]) } else { 0 },
            lasts: rng.chance(0.4),
            rate,
            tag: any(rng, &[None, None, Some(1)]),
            takes_tag: any(rng, &[None, Some(0)]),
            gives_tag: any(rng, &[None, Some(1), Some(255)]),
            ..Strike::new(
                rng.below(3).to_string(),
                pick(rng, is_wild, 2, &[0.0, 2.0, 65_535.0]) as u32,
            )
        }
    });
    let (strikes, kind) = (strikes.collect(), rng.below(5));
    let source = Source {
        speed: 0.0..=speed,
        tag_spread: 1,
        ..Source::new(Rect::centered(room.center(), Vec2::splat(side)))
    };
    Emitter {
        name: number.to_string(),
        capacity: 1_100,
        rate: 3_000.0,
        prewarm: any(rng, &[0.0, 0.04]),
        crowd: (kind < 3).then_some(Crowd { flock: (kind == 0).then_some(flock), ..crowd }),
        matter: (kind == 3).then_some(Matter::water(2.0)),
        health: any(rng, &[None, Some(3), Some(65_535)]),
        behaviour: Behaviour::parse(WATCHFUL).ok().filter(|_| number == 1),
        watches: vec![Watch { emitter: rng.below(3).to_string(), reach: 12.0 }],
        bounds: Some(room),
        wraps: rng.chance(0.5),
        forces: vec![Force::Gravity(Vec2::Y * 50.0), Force::Drag(0.5)],
        reports_deaths: true,
        hit_radius,
        strikes,
        ..burst(900, source)
    }
}

/// The state, the hits, and every report.
fn trace(simulation: &mut Simulation, seed: u64, ticks: u32) -> (u64, u32, Vec<String>) {
    simulation.restart(seed);
    let (rng, is_wild) = (&mut Rng::new(seed), seed % 2 == 1);
    let room =
        Rect::centered(any(rng, &[Vec2::ZERO, vec2(15_850.0, -15_850.0)]), vec2(200.0, 160.0));
    let gore = Emitter {
        parent: Some(Parent {
            emitter: "0".to_owned(),
            on: Trigger::Slain,
            count: 1,
            inherit: 1.0,
        }),
        ..Default::default()
    };
    let effect = Effect {
        emitters: (0..3).map(|it| any_army(rng, it, room, is_wild)).chain([gore]).collect(),
        import: None,
    };
    let playing = simulation.particles_mut().play(&effect, Vec2::ZERO);
    let ids = Vec::from_iter(simulation.particles().emitters_of(playing).take(3));
    let mut grid = TileGrid::new(room.min + 20.0, uvec2(12, 9), uvec2(12, 12)).unwrap();
    let (mut reports, mut hits, far) = (Vec::new(), 0, if is_wild { 40_000.0 } else { 30.0 });
    run(simulation, ticks, |tick, it| {
        (0..4).for_each(|_| {
            grid.set(ivec2(rng.below(12) as i32, rng.below(12) as i32), Solidity::Solid)
        });
        for &id in &ids {
            let [near, anywhere] = [0.0, far].map(|it| rng.point_in(room.grown(it)));
            it.collide_tiles(
                id,
                WALLS,
                &grid,
                any(rng, &[Response::Bounce(0.1), Response::Bounce(0.1), Response::Kill]),
            );
            it.collide(
                id,
                ColliderId(1),
                Circle::new(near, 20.0),
                Response::Hurt { once: 2, each_tick: 1 },
            );
            it.fire(id, [Shot { delay: 0.02, ..shot(near, Vec2::X * 500.0) }]);
            it.set_goals(id, [near, anywhere].into_iter().take(rng.below(3)));
            it.set_threats(id, [anywhere, near].into_iter().take(rng.below(3)));
            it.find_nearest(
                id,
                ProbeId(0),
                Circle::new(anywhere.clamp_length_max(16_000.0), 9.0 * far),
            );
            it.cast_ray(id, ProbeId(1), Capsule::new(near, anywhere, 2.0));
            it.count_in(id, ProbeId(2), room.grown(far - 50.0), uvec2(7, 3));
            if tick > 1 && rng.chance(0.2) {
                it.set_time_scale(id, any(rng, &[0.0, 1.0 / 64.0, 0.5, 1.0, 4.0]));
            }
            hits += it.dealt(id).hits;
            let found = [0, 1].map(|probe| it.found(id, ProbeId(probe)));
            reports.push(format!(
                "{:?}",
                (it.dealt(id), it.taken(id), it.deaths(id), found, it.count_map(id, ProbeId(2)))
            ));
        }
        assert_eq!(
            ids.iter().map(|&id| it.dealt(id).total).sum::<u64>(),
            ids.iter().map(|&id| it.taken(id)).sum::<u64>(),
            "{seed}"
        );
        it.shift_origin(ivec2(3, -1) * i32::from(rng.chance(0.4)));
    });
    (block_on(simulation.state_hash()).unwrap(), hits, reports)
}

#[test]
fn every_executor_gives_the_same_bits() {
    let seeds = [0, 2, 3];
    let [expected, threaded] = [1, 5].map(|threads| {
        let simulation = &mut Simulation::on_cpu(NonZeroUsize::new(threads));
        seeds.map(|seed| trace(simulation, seed, 7))
    });
    assert!(threaded == expected && expected.iter().filter(|it| it.1 > 100).count() >= 2);
    let _turn = gpu_turn();
    // Compiling takes most of the time, so a second back end has one scene.
    for (&backend, scenes) in BACKENDS.iter().zip([3, 1]) {
        let simulation = &mut on_gpu(backend, None);
        for (seed, expected) in seeds.into_iter().zip(&expected).take(scenes) {
            let actual = trace(simulation, seed, 7);
            actual.2.iter().zip(&expected.2).for_each(|(a, b)| assert_eq!(a, b, "{backend:?}"));
            assert_eq!(actual.0, expected.0, "{backend:?}");
        }
    }
}

#[test]
fn a_horde_that_spans_pages_and_threads_gives_the_same_bits() {
    let room = rect(0.0, 0.0, 160.0, 120.0);
    let play = |mut simulation: Simulation| {
        let horde = Emitter {
            crowd: Some(Crowd { goals: vec![room.center()], ..Crowd::new(0.7, 60.0) }),
            bounds: Some(room),
            ..targets(36_000, Source::new(room), 1, 0.3)
        };
        let [id, _] = start(
            &mut simulation,
            [
                horde,
                shots(
                    3_000,
                    Source { speed: 200.0..=200.0, ..Source::new(room) },
                    Strike { pierce: 2, ..strike(1) },
                ),
            ],
        );
        run(&mut simulation, 4, |_, it| {
            it.find_nearest(id, ProbeId(0), Circle::new(room.center(), 50.0))
        });
        (
            block_on(simulation.state_hash()).unwrap(),
            simulation.particles().found(id, ProbeId(0)).unwrap(),
        )
    };
    let [one, five] = [1, 5].map(|it| play(Simulation::on_cpu(NonZeroUsize::new(it))));
    let _turn = gpu_turn();
    let limits =
        wgpu::Limits { max_storage_buffer_binding_size: 3 << 19, ..wgpu::Limits::default() };
    assert_eq!([five, play(on_gpu(BACKENDS[0], Some(limits)))], [one; 2]);
}

/// Tests check all of the CPU's arithmetic for overflow.
#[test]
fn the_wildest_scenes_overflow_nothing() {
    let scenes = std::env::var("MOTEFIELD_SCENES").map_or(40, |it| it.parse().unwrap());
    let simulation = &mut Simulation::on_cpu(None);
    assert!(
        (0..scenes).filter(|&seed| trace(simulation, seed, 12).1 > 0).count() as u64 > scenes / 2
    );
}

#[test]
fn a_million_agents_on_one_spot_overflow_nothing_and_spread() {
    let (mut simulation, [id]) = on_cpu([agents(
        1_000_000,
        Vec2::ZERO,
        Crowd { flock: Some(Flock::default()), ..Crowd::new(0.5, 0.0) },
    )]);
    idle(&mut simulation, 12);
    assert!(share_of(&live(&simulation, id), |it| it.position.length() > 1.0) > 0.5);
}

#[test]
fn a_shift_of_the_origin_changes_nothing_but_the_numbers() {
    let play = |by| {
        let crowd = Crowd { goals: vec![vec2(90.0, 20.0)], ..Crowd::new(5.0, 80.0) };
        let horde = Emitter {
            crowd: Some(crowd),
            ..targets(500, Source::new(Circle::new(Vec2::ZERO, 50.0)), 2, 2.0)
        };
        let gun = Emitter {
            rate: 300.0,
            burst: 0,
            ..shots(99, moving(vec2(99.0, 0.0), Vec2::NEG_X * 400.0), strike(1))
        };
        let (mut simulation, [id, _]) = on_cpu([horde, gun]);
        run(&mut simulation, 40, |_, it| it.shift_origin(by));
        Vec::from_iter(live(&simulation, id).iter().map(|it| (it.id, it.velocity)))
    };
    assert!(play(ivec2(0, 0)) == play(ivec2(7, -3)));
}
