//! Smooth escape round a gravity field, measured on the motion that a viewer would see.

use motefield::particles::{Deflection, Simulation};
use motefield::prelude::*;

use crate::support::*;

/// Pixels a tick on each axis, from the slowest enemy to the fastest at level 10.
const SPEEDS: [f32; 4] = [0.5, 1.5, 2.5, 4.5];
const OFFSETS: [f32; 13] =
    [0.0, 0.5, -0.5, 5.0, -5.0, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 78.0, -78.0];
const START: f32 = 260.0;
/// The radii of the largest enemy and of the player.
const BODIES: f32 = 8.5 + 6.0;

#[derive(Debug)]
struct Pass {
    sharpest_turn: f32,
    sharpest_change: f32,
    closest: f32,
    exit_error: f32,
}

fn field(center: Vec2, motion: Vec2) -> Deflector {
    Deflector { center, velocity: motion / TICK, core: 40.0, reach: 100.0 }
}

/// Follows one thing past a player who starts at the origin. `advance` gives its next position.
fn follow(
    drift: Vec2,
    player_motion: Vec2,
    start: Vec2,
    mut advance: impl FnMut(&Deflector) -> Vec2,
) -> Pass {
    let relative = drift - player_motion;
    let (mut position, mut motion, mut player) = (start, drift, Vec2::ZERO);
    let mut pass =
        Pass { sharpest_turn: 0.0, sharpest_change: 0.0, closest: START, exit_error: 0.0 };
    for _ in 0..(6.0 * 2.0 * START / relative.length()) as u32 {
        let next = advance(&field(player, player_motion)) - position;
        pass.sharpest_turn = pass.sharpest_turn.max(motion.angle_to(next).abs().to_degrees());
        pass.sharpest_change = pass.sharpest_change.max(motion.distance(next));
        (position, motion, player) = (position + next, next, player + player_motion);
        pass.closest = pass.closest.min(position.distance(player));
        if position.distance(player) > START && (position - player).dot(relative) > 0.0 {
            return Pass { exit_error: motion.distance(drift) / drift.length(), ..pass };
        }
    }
    panic!("stuck: drift {drift}, player {player_motion}, from {start}");
}

/// Every speed and offset, as a particle and as one of the game's own objects.
fn passes(player_motion: Vec2) -> Vec<Pass> {
    let simulation = &mut Simulation::on_cpu(Some(std::num::NonZeroUsize::MIN));
    let mut passes = Vec::new();
    for (speed, offset) in
        SPEEDS.into_iter().flat_map(|speed| OFFSETS.map(|offset| (speed, offset)))
    {
        let drift = vec2(-speed, speed);
        let start = (drift - player_motion).normalize().rotate(vec2(-START, offset));
        simulation.restart(passes.len() as u64);
        let emitter = simulation.particles_mut().add(burst(1, moving(start, drift / TICK)));
        passes.push(follow(drift, player_motion, start, |&field| {
            tick(simulation, |particles| particles.apply(emitter, Force::Deflector(field)));
            live(simulation, emitter)[0].position
        }));
        let (mut deflection, mut position) = (Deflection::new(passes.len() as u32), start);
        passes.push(follow(drift, player_motion, start, |field| {
            position += deflection.steer(position, drift / TICK, Some(field), 1.0).unwrap() * TICK;
            position
        }));
    }
    passes
}

#[test]
fn past_a_still_player_paths_are_smooth_and_clear_and_end_as_they_began() {
    for pass in passes(Vec2::ZERO) {
        assert!(
            pass.sharpest_turn <= 10.0 && pass.closest > 39.0 && pass.exit_error < 0.01,
            "{pass:?}"
        );
    }
}

#[test]
fn past_a_moving_player_nothing_sticks_or_touches() {
    for degrees in [0.0f32, 45.0, -45.0, 90.0, -90.0] {
        let motion =
            3.0 * Vec2::from_angle(degrees.to_radians()).rotate(vec2(1.0, -1.0).normalize());
        for pass in passes(motion) {
            assert!(
                pass.closest > BODIES && pass.sharpest_change < 2.0 && pass.exit_error < 0.01,
                "{pass:?}"
            );
        }
    }
}

#[test]
fn a_stream_that_comes_dead_centre_splits_evenly() {
    on_both_executors(|simulation| {
        let forces = vec![Force::Deflector(field(Vec2::ZERO, Vec2::ZERO))];
        let source = moving(vec2(-150.0, 0.0), vec2(180.0, 0.0));
        let emitter = simulation.particles_mut().add(Emitter { forces, ..burst(1_000, source) });
        idle(simulation, 150);
        let stream = live(simulation, emitter);
        assert!(stream.iter().all(|it| it.position.x > 150.0));
        assert!((440..560).contains(&stream.iter().filter(|it| it.position.y > 0.0).count()));
    });
}
