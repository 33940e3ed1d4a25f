use std::f32::consts::TAU;

use glam::{DVec2, IVec2, Vec2};

use super::units::{Clock, point, push, velocity};
use crate::effect::{Deflector, FlowField, Force, Shockwave};
use crate::kernels::{
    DeflectorForce, EmitterRow, ForceRow, ONE, OrbitForce, RadialForce, SpiralForce, Spread,
    TOP_SPEED, WaveForce, hold_within,
};
use crate::limits;
use crate::math::fixed::{to_fixed, to_fixed2, to_turns};
use crate::math::{Rng, direction};
use crate::time::{TICK, TICK_RATE};

/// The share of the way to a deflector's wish that the bend goes each tick.
const FOLLOW: f32 = 0.2;

/// The waves of a flow field: wavelength as a share of its size, and speed as a share of its swirl.
/// The ratios are far from simple, so the pattern never visibly repeats.
const WAVES: [(f32, f32); 4] = [(1.0, 0.85), (0.79, 0.8), (0.47, 0.6), (0.29, 0.4)];

/// Adds the rows of `forces`, each with when it began on the emitter's clock. Those that are the same
/// everywhere need none: they are combined, and act first.
///
/// Drag is reckoned from the velocity that it leaves. The distance that a particle coasts, and the speed
/// that it falls at in the end, are then the same however long a tick is.
pub fn add(
    emitter: &mut EmitterRow,
    rows: &mut Vec<ForceRow>,
    forces: &[(Force, u64)],
    clock: Clock,
) {
    let (mut pull, mut drag) = (DVec2::ZERO, 0.0);
    for (force, _) in forces {
        let (more_pull, more_drag) = match *force {
            Force::Gravity(pull) => (pull, 0.0),
            Force::Drag(drag) => (Vec2::ZERO, drag),
            Force::Flow(flow) => (flow.wind * flow.grip, flow.grip),
            _ => continue,
        };
        pull += more_pull.as_dvec2();
        drag += f64::from(more_drag);
    }
    let (one, seconds) = (f64::from(ONE), f64::from(clock.rate()) / f64::from(TICK_RATE));
    let keep = 1.0 / (1.0 + drag * seconds);
    let push = pull * (keep * seconds * one / f64::from(TICK_RATE));
    emitter.keep = ONE - clock.evenly((1.0 - keep) * one);
    emitter.push = hold_within(push.to_array().map(|it| clock.evenly(it)).into(), TOP_SPEED);
    forces.iter().for_each(|(force, since)| add_rows(rows, force, clock, *since, keep as f32));
}

/// `keep` is the share of an acceleration that the drag leaves.
fn add_rows(rows: &mut Vec<ForceRow>, force: &Force, clock: Clock, since: u64, keep: f32) {
    let push = |acceleration: f32| push(acceleration * keep, clock);
    match *force {
        // A field is followed by the emitter's program.
        Force::Gravity(_) | Force::Drag(_) | Force::Field { .. } => {}
        Force::Attractor { center, strength, reach } => {
            rows.push(ForceRow::Radial(RadialForce {
                outward: -push(strength),
                ..radial(center, reach)
            }));
        }
        Force::Vortex { center, strength, reach } => {
            rows.push(ForceRow::Radial(RadialForce {
                clockwise: push(strength),
                ..radial(center, reach)
            }));
        }
        Force::Spiral { center, outward, clockwise } => rows.push(ForceRow::Spiral(SpiralForce {
            center: point(center),
            outward: spread(outward, push),
            clockwise: spread(clockwise, push),
        })),
        Force::Orbit { center, turn_rate, last_radius } => rows.push(ForceRow::Orbit(OrbitForce {
            center: point(center),
            half_turn: spread(turn_rate, |rate| to_turns(rate * TICK / 2.0) as i32),
            last_radius: spread(last_radius.unwrap_or_default(), to_fixed),
            changes_radius: last_radius.is_some().into(),
            ..Default::default()
        })),
        Force::Flow(flow) => add_waves(rows, &flow, clock, keep),
        Force::Shockwave(wave) => {
            let wave = Shockwave { strength: wave.strength * keep, ..wave };
            rows.extend(shockwave(&wave, clock, since).map(ForceRow::Radial));
        }
        Force::Deflector(it) => rows.push(ForceRow::Deflector(deflector(&it, clock.rate()))),
    }
}

/// Gives each wave the phase that it would have had if the origin had not been moved to `origin`.
pub fn move_waves(rows: &mut [ForceRow], origin: IVec2) {
    for row in rows {
        if let ForceRow::Wave(wave) = row {
            wave.phase =
                crate::kernels::wrapping_phase(wave, origin.wrapping_mul(IVec2::splat(256)));
        }
    }
}

/// Whether a force given for one tick has more to do. Only a shock wave has.
pub fn lingers(force: &Force, clock: Clock, since: u64) -> bool {
    matches!(force, Force::Shockwave(wave) if ring_radius(wave, clock, since) < wave.reach)
}

/// The share of the bend that is left after a tick in which time runs at `rate`.
pub fn bend_keep(rate: f32) -> i32 {
    ONE - to_fixed(FOLLOW * rate)
}

pub fn deflector(it: &Deflector, rate: f32) -> DeflectorForce {
    let held = it.velocity.clamp(Vec2::splat(-limits::SPEED), Vec2::splat(limits::SPEED));
    DeflectorForce {
        center: point(it.center),
        velocity: in_particle_time(velocity(held), rate),
        follow: ONE - bend_keep(rate),
        core: to_fixed(it.core),
        reach: to_fixed(it.reach),
        ..Default::default()
    }
}

/// The velocity that takes a particle as far as `motion` in a tick in which time runs at `rate`.
pub fn in_particle_time(motion: IVec2, rate: f32) -> IVec2 {
    if rate == 0.0 {
        return IVec2::ZERO;
    }
    hold_within((motion.as_vec2() / rate).as_ivec2(), TOP_SPEED)
}

/// With no strength yet.
fn radial(center: Vec2, reach: Option<f32>) -> RadialForce {
    RadialForce {
        center: point(center),
        fade: reach.map_or(0, |it| to_fixed(it).max(1)),
        ..Default::default()
    }
}

fn spread([from, to]: [f32; 2], convert: impl Fn(f32) -> i32) -> Spread {
    Spread { least: convert(from), width: convert(to) - convert(from) }
}

/// A flow is drag towards the wind, plus waves that each push at right angles to their own travel.
fn add_waves(rows: &mut Vec<ForceRow>, flow: &FlowField, clock: Clock, keep: f32) {
    let (FlowField { size, swirl, churn, .. }, grip) =
        (*flow, flow.grip * TICK * clock.rate() * keep);
    let mut rng = Rng::new(flow.pattern.into());
    let mut angle = rng.range(0.0..TAU);
    for (wavelength, speed) in WAVES {
        angle += TAU * rng.range(0.17..0.22);
        let across = direction(angle);
        let drift = rng.range(0.6..1.4) * if rng.chance(0.5) { churn } else { -churn };
        let turns = f64::from(rng.range(0.0..1.0)) + f64::from(drift) * clock.seconds_since(0);
        rows.push(ForceRow::Wave(WaveForce {
            frequency: (across * ((1 << 24) as f32 / (size * wavelength))).as_ivec2(),
            push: to_fixed2(across.perp() * (swirl * speed * TICK * grip)),
            phase: (turns.fract() * (1u64 << 32) as f64) as i64 as u32,
            ..Default::default()
        }));
    }
}

fn ring_radius(wave: &Shockwave, clock: Clock, since: u64) -> f32 {
    wave.speed * clock.seconds_since(since) as f32
}

fn shockwave(wave: &Shockwave, clock: Clock, since: u64) -> Option<RadialForce> {
    let radius = ring_radius(wave, clock, since);
    (radius < wave.reach).then(|| RadialForce {
        outward: (push(wave.strength, clock) as f32 * (1.0 - radius / wave.reach)) as i32,
        radius: to_fixed(radius),
        ..radial(wave.center, Some(wave.width / 2.0))
    })
}
