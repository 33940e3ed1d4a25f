//! A player that looks half a second ahead. It knows what the game's tick knows: where enemies and
//! pick-ups are, and where fronts were sent. It never sees a mote.

use std::f32::consts::TAU;

use motefield::prelude::*;

use super::fronts::{self, Front};
use super::powers::Power;
use super::{ARENA, Swarm, player};

/// Each plan is a straight dash, then a rest. Both are in ticks.
const DASH: f32 = 12.0;
const REST: f32 = 22.0;
/// Pixels a tick, no faster than a calm hand.
const SPEEDS: [f32; 3] = [2.5, 6.0, 10.0];
const DIRECTIONS: u32 = 16;
const ENEMY_MARGIN: f32 = 20.0;
/// How far a front's motes may ripple from where it was sent.
const FRONT_MARGIN: f32 = 30.0;

pub fn steer(game: &Swarm) -> Input {
    let headings = (0..DIRECTIONS).map(|index| direction(TAU * index as f32 / DIRECTIONS as f32));
    let dashes = headings.flat_map(|heading| SPEEDS.map(|speed| heading * speed));
    let goal = goal(game);
    let plans = dashes.chain([Vec2::ZERO]).map(|dash| (cost(game, goal, dash), dash));
    let best = plans.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, dash)| dash);
    Input::default().pointing_at(game.player.position + best)
}

fn is_safe(game: &Swarm) -> bool {
    [Power::Shield, Power::Gravity].iter().any(|&power| game.powers.ticks_left(power) > ticks(1.3))
}

fn fronts(game: &Swarm) -> &[Front] {
    game.storm.as_ref().map_or(&[], |storm| &storm.fronts.all)
}

/// Where it would like to be: in a gap if a front is close, else on a pick-up, prey or a ribbon.
fn goal(game: &Swarm) -> Vec2 {
    let here = game.player.position;
    let nearest = |points: &mut dyn Iterator<Item = Vec2>| {
        let inside = points.filter(|&point| ARENA.grown(-70.0).contains(point));
        inside.min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)))
    };
    let is_close = |front: &&Front| {
        (-fronts::DEPTH - FRONT_MARGIN..170.0).contains(&(front.edge_at(here.y) - here.x))
    };
    let gap = fronts(game).iter().find(is_close).filter(|_| !is_safe(game)).and_then(|front| {
        nearest(&mut front.gaps.into_iter().map(|y| vec2((here.x + 30.0).clamp(160.0, 1_100.0), y)))
    });
    let pickup =
        || nearest(&mut game.pickups.current.iter().map(|it| it.position + it.motion * DASH));
    let hunts = is_safe(game) && !game.powers.has(Power::Gravity);
    let prey =
        || nearest(&mut game.enemies.bodies().map(|(body, _)| body.center).filter(|_| hunts));
    let ribbon = || nearest(&mut game.storm.iter().flat_map(|storm| storm.ribbons.trails(1.0)));
    gap.or_else(pickup).or_else(prey).or_else(ribbon).unwrap_or(ARENA.size() * vec2(0.35, 0.6))
}

fn cost(game: &Swarm, goal: Vec2, dash: Vec2) -> f32 {
    let (start, end) = (game.player.position, game.player.position + dash * DASH);
    let astray = end.distance(goal) + 6.0 * end.distance(ARENA.grown(-50.0).clamp(end));
    let jerk = 2.0 * dash.distance(game.player.motion);
    if is_safe(game) {
        return astray + jerk;
    }
    let mut danger = 0.0;
    for (enemy, motion) in game.enemies.bodies() {
        let during_dash = closest(enemy.center - start, motion - dash, DASH);
        let during_rest = closest(enemy.center + motion * DASH - end, motion, REST);
        for (distance, weight) in [(during_dash, 12.0), (during_rest, 2.5)] {
            let intrusion = (enemy.radius + player::RADIUS + ENEMY_MARGIN - distance).max(0.0);
            danger += weight * intrusion * intrusion;
        }
    }
    for front in fronts(game) {
        for ticks in [3.0, 6.0, 9.0, DASH, DASH + REST / 2.0] {
            danger +=
                20.0 * depth_in(front, start + dash * ticks.min(DASH), ticks * game.powers.pace);
        }
    }
    astray + jerk + danger
}

/// How near something at `offset` comes in `ticks` of moving by `motion`.
fn closest(offset: Vec2, motion: Vec2, ticks: f32) -> f32 {
    let when = (-offset.dot(motion) / motion.length_squared().max(1e-6)).clamp(0.0, ticks);
    (offset + motion * when).length()
}

/// How far inside a front's fire `point` will be after `ticks`.
fn depth_in(front: &Front, point: Vec2, ticks: f32) -> f32 {
    let behind_edge = point.x - (front.edge_at(point.y) - fronts::SPEED * TICK * ticks);
    let across = behind_edge.min(fronts::DEPTH - behind_edge);
    let along = front.gaps.map(|gap| (point.y - gap).abs() - front.half_gap);
    (across.min(along[0]).min(along[1]) + FRONT_MARGIN).max(0.0)
}
