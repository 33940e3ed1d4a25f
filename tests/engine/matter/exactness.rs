//! Random scenes give the same bits on every executor, and overflow nothing.

use std::num::NonZeroUsize;

use motefield::effect::MatterKind;
use motefield::math::{UVec2, ivec2};
use motefield::particles::Sounding;
use motefield::tiles::{Solidity, TileGrid};
use pollster::block_on;

use super::*;
use crate::support::{BACKENDS, gpu_turn, on_gpu};

const KINDS: [MatterKind; 4] =
    [MatterKind::Water, MatterKind::Oil, MatterKind::Lava, MatterKind::Sand];

fn any_matter(rng: &mut Rng, room: Rect, is_wild: bool) -> Emitter {
    let mut matter =
        Matter::new(KINDS[rng.below(4)], [0.125, 0.7, 1.5, 2.0, 2.0, 5.0][rng.below(6)]);
    let (mut pull, mut speed) = (900.0, 300.0);
    if is_wild {
        matter.weight = [0.25, 1.0, 8.0][rng.below(3)];
        (matter.friction, matter.viscosity) =
            ([0.0, 1.0][rng.below(2)], [0.0, 100_000.0][rng.below(2)]);
        matter.cell =
            [None, Some(1), Some(64)][rng.below(3)].filter(|&it| it as f32 >= 2.0 * matter.spacing);
        (pull, speed) = ([900.0, 200_000.0][rng.below(2)], [0.0, 3_800.0][rng.below(2)]);
    }
    let area = Rect::centered(
        rng.point_in(room.grown(-30.0)),
        Vec2::splat([0.0, 55.0, 55.0][rng.below(3)] * matter.spacing),
    );
    let center = rng.point_in(room);
    Emitter {
        capacity: 4_000,
        burst: 3_000,
        rate: rng.range(0.0..9_000.0),
        prewarm: [0.0, 0.05][rng.below(2)],
        wraps: rng.chance(0.5),
        hit_radius: [0.0, 1.5][rng.below(2)],
        bounds: Some(room),
        source: Source { speed: 0.0..=speed, ..Source::new(area) },
        forces: vec![
            Force::Gravity(direction(rng.range(0.0..6.3)) * pull),
            Force::Vortex { center, strength: pull, reach: Some(80.0) },
            Force::Deflector(Deflector { center, velocity: Vec2::ZERO, core: 9.0, reach: 30.0 }),
        ],
        ..block(matter, area)
    }
}

/// The state, and every report of matter.
fn trace(
    simulation: &mut Simulation,
    seed: u64,
    size: Vec2,
    ticks: u32,
) -> (u64, Vec<(Contacts, Sounding)>) {
    simulation.restart(seed);
    let (rng, is_wild) = (&mut Rng::new(seed), seed % 2 == 1);
    let mut room = Rect::centered([Vec2::ZERO, vec2(15_700.0, -15_700.0)][rng.below(2)], size);
    let emitters: Vec<_> = (0..=rng.below(3))
        .map(|_| simulation.particles_mut().add(any_matter(rng, room, is_wild)))
        .collect();
    let mut grid =
        TileGrid::new(room.min, UVec2::new(3 + rng.below(20) as u32, 9), UVec2::splat(20)).unwrap();
    let (mut reports, pace) = (Vec::new(), if is_wild { 90.0 } else { 5.0 });
    run(simulation, ticks, |tick, it| {
        let first = emitters[0];
        grid.set(
            ivec2(rng.below(20) as i32, rng.below(20) as i32),
            [Solidity::Solid, Solidity::OneWay][rng.below(2)],
        );
        it.collide_tiles(first, ColliderId(0), &grid, Response::Bounce(0.3));
        let (at, angle) =
            (room.center() + direction(tick as f32 * 0.7) * pace, tick as f32 * pace / 60.0);
        let Rect { min, max } = room.grown(-9.0);
        let shapes = [
            Circle::new(at, 9.0 + tick as f32).into(),
            Shape::Box { center: at + 30.0, size: vec2(70.0, 2.0), angle },
            Shape::Polygon([vec2(-30.0, 0.0), vec2(0.0, 25.0), vec2(40.0, 9.0)].into())
                .placed(at - 40.0, -angle),
            Shape::Chain {
                points: [min, min.with_y(max.y), max, max.with_y(min.y)].into(),
                radius: 1.0,
            },
        ];
        for (id, shape) in (1..).zip(shapes) {
            it.collide(
                first,
                ColliderId(id),
                shape,
                Response::Surface { bounce: 0.1, friction: 0.3, belt: pace * 40.0 },
            );
        }
        for id in 0..5 {
            it.probe(
                first,
                ProbeId(id),
                Rect::centered(rng.point_in(room), Vec2::splat(20.0 * id as f32)),
            );
            reports.push((it.contacts(first, ColliderId(id)), it.sounding(first, ProbeId(id))));
        }
        if rng.chance(0.3) {
            let scale = [0.0, 1.0 / 64.0, 0.5, 1.0, 1.0, 4.0][rng.below(6)];
            emitters.iter().for_each(|&id| it.set_time_scale(id, scale));
            room = room.moved(-room.center().signum() * rng.range(0.0..20.0));
            emitters.iter().for_each(|&id| it.set_bounds(id, room));
            it.shift_origin(ivec2(1, -1) * rng.below(3) as i32);
        }
    });
    (block_on(simulation.state_hash()).unwrap(), reports)
}

#[test]
fn every_executor_gives_the_same_bits() {
    let scenes = [0, 2, 3, 5];
    let all =
        |mut simulation| scenes.map(|seed| trace(&mut simulation, seed, vec2(150.0, 110.0), 8));
    let expected = all(Simulation::on_cpu(None));
    let reports = || expected.iter().flat_map(|it| &it.1);
    assert!(reports().any(|it| it.0.torque != 0.0) && reports().any(|it| it.1.depth > 0.0));
    let _turn = gpu_turn();
    for &backend in BACKENDS {
        assert!(all(on_gpu(backend, None)) == expected, "{backend:?}");
    }
}

#[test]
fn threads_change_nothing() {
    let [one, five] = [1, 5].map(|threads| {
        let mut tank = Tank::new(1_264.0, [standing(Matter::sand(2.0), 0.0, 480.0, 560.0)]);
        tank.simulation = Simulation::on_cpu(NonZeroUsize::new(threads));
        tank.emitters[0] =
            tank.simulation.particles_mut().add(standing(Matter::sand(2.0), 0.0, 480.0, 560.0));
        tank.wait(12)
    });
    assert!(one == five && mean_speed(&one) > 1.0);
}

/// Tests check all of the CPU's arithmetic for overflow.
#[test]
fn the_wildest_scenes_overflow_nothing() {
    let scenes = std::env::var("MOTEFIELD_SCENES").map_or(40, |it| it.parse().unwrap());
    let simulation = &mut Simulation::on_cpu(None);
    let loaded = (0..scenes).filter(|&seed| {
        trace(simulation, seed, vec2(240.0, 200.0), 30)
            .1
            .iter()
            .any(|it| it.0.impulse != Vec2::ZERO)
    });
    assert!(loaded.count() as u64 > scenes / 2);
}

#[test]
fn a_tick_has_at_most_60_dispatches() {
    let options = Options {
        ticks: Some(4),
        display: motefield::Display::Offscreen,
        ..crate::support::snapshot()
    };
    let _turn = gpu_turn();
    let summary = motefield::run(
        crate::support::preferring(options, |it| it.sim = motefield::particles::Sim::Gpu),
        |cx| {
            let id = cx
                .particles
                .add(Emitter { rate: 9.0, ..standing(Matter::sand(2.0), 0.0, 50.0, 50.0) });
            move |canvas: &mut Canvas| canvas.particles(id)
        },
    );
    let dispatches = summary.unwrap().traffic.dispatches;
    assert!((30..=60).contains(&dispatches), "{dispatches}");
}
