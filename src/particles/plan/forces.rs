use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2};

use super::{Clock, length, point, velocity};
use crate::effect::{Deflector, FlowField, Force, Shockwave};
use crate::error::{Result, within};
use crate::limits;
use crate::math::fixed::{ONE, scale, to_fixed, to_fixed2, to_turns};
use crate::math::{Rng, direction};
use crate::particles::tables::{
    DEFLECT, EmitterRow, ForceRow, ORBIT, RADIAL, SPIRAL, TOP_SPEED, WAVE,
};
use crate::time::{TICK, TICK_RATE};

/// The share of the way to a deflector's wish that the bend goes each tick.
const FOLLOW: f32 = 0.2;

/// The waves of a flow field: wavelength as a share of its size, and speed as a share of its swirl.
/// The ratios are far from simple, so the pattern never visibly repeats.
const WAVES: [(f32, f32); 4] = [(1.0, 0.85), (0.79, 0.8), (0.47, 0.6), (0.29, 0.4)];

/// Adds a force that began at `since` on the emitter's clock.
pub fn add(
    emitter: &mut EmitterRow,
    rows: &mut Vec<ForceRow>,
    force: &Force,
    clock: Clock,
    since: u64,
) -> Result<()> {
    match *force {
        Force::Gravity(Vec2 { x, y }) => {
            add_linear(emitter, ivec2(push("gravity", x, clock)?, push("gravity", y, clock)?), 0.0);
        }
        Force::Drag(drag) => add_linear(emitter, IVec2::ZERO, share("drag", drag, clock)?),
        Force::Attractor { center, strength, reach } => {
            let inward = push("an attractor's strength", strength, clock)?;
            rows.push(radial(center, ivec2(-inward, 0), reach)?);
        }
        Force::Vortex { center, strength, reach } => {
            let clockwise = push("a vortex's strength", strength, clock)?;
            rows.push(radial(center, ivec2(0, clockwise), reach)?);
        }
        Force::Spiral { center, outward, clockwise } => {
            let push = |strength| push("a spiral's strength", strength, clock);
            rows.push(circle(SPIRAL, center, spread(clockwise, push)?, spread(outward, push)?)?);
        }
        Force::Orbit { center, turn_rate, last_radius } => {
            let half_turn = |rate| {
                let rate =
                    within("an orbit's turn rate", rate, -limits::ORBIT_RATE, limits::ORBIT_RATE)?;
                Ok(to_turns(rate * TICK / 2.0) as i32)
            };
            let radius = |radius| length("an orbit's last radius", radius, limits::WORLD);
            let radii = spread(last_radius.unwrap_or_default(), radius)?;
            let row = circle(ORBIT, center, spread(turn_rate, half_turn)?, radii)?;
            rows.push(ForceRow { amount: last_radius.is_some().into(), ..row });
        }
        Force::Flow(flow) => add_flow(emitter, rows, &flow, clock)?,
        Force::Shockwave(wave) => rows.extend(shockwave(&wave, clock, since)?),
        Force::Deflector(deflector) => rows.push(deflector_row(&deflector, clock.rate())?),
    }
    Ok(())
}

/// Gives each wave the phase that it would have had if the origin had not been moved to `origin`.
pub fn move_waves(rows: &mut [ForceRow], origin: IVec2) {
    for wave in rows.iter_mut().filter(|row| row.kind == WAVE) {
        let turns = origin.wrapping_mul(IVec2::splat(256)).wrapping_mul(wave.center);
        wave.amount = wave.amount.wrapping_add(turns.x).wrapping_add(turns.y);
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

pub fn deflector_row(deflector: &Deflector, rate: f32) -> Result<ForceRow> {
    let core = within("a deflector's core", deflector.core, 1.0, limits::WORLD)?;
    let reach = within("a deflector's reach", deflector.reach, core + 1.0, limits::WORLD)?;
    // A pointer can outrun any particle, so a high speed is held to the limit rather than refused.
    let held = deflector.velocity.to_array().map(|v| v.clamp(-limits::SPEED, limits::SPEED));
    Ok(ForceRow {
        kind: DEFLECT,
        center: point("a deflector's centre", deflector.center)?,
        vector: in_particle_time(velocity("a deflector's velocity", held.into())?, rate),
        amount: ONE - bend_keep(rate),
        inner: to_fixed(core),
        outer: to_fixed(reach),
    })
}

/// The velocity that takes a particle as far as `motion` in a tick in which time runs at `rate`.
pub fn in_particle_time(motion: IVec2, rate: f32) -> IVec2 {
    if rate == 0.0 {
        return IVec2::ZERO;
    }
    (motion.as_vec2() / rate).as_ivec2().clamp(IVec2::splat(-TOP_SPEED), IVec2::splat(TOP_SPEED))
}

/// The change of velocity that an acceleration makes in one tick.
pub fn push(what: &'static str, acceleration: f32, clock: Clock) -> Result<i32> {
    let checked = within(what, acceleration, -limits::ACCELERATION, limits::ACCELERATION)?;
    Ok(to_fixed(checked * TICK * TICK * clock.rate()))
}

/// A share per second as a share per tick.
fn share(what: &'static str, per_second: f32, clock: Clock) -> Result<f32> {
    Ok((within(what, per_second, 0.0, TICK_RATE as f32)? * TICK * clock.rate()).min(1.0))
}

/// Forces that are the same everywhere need no row: they are combined, and act first.
fn add_linear(emitter: &mut EmitterRow, push: IVec2, loss: f32) {
    emitter.push = (emitter.push + push).clamp(IVec2::splat(-TOP_SPEED), IVec2::splat(TOP_SPEED));
    emitter.keep = scale(emitter.keep, ONE - to_fixed(loss));
}

fn radial(center: Vec2, push: IVec2, reach: Option<f32>) -> Result<ForceRow> {
    let fade = reach.map(|reach| length("a force's reach", reach, limits::WORLD)).transpose()?;
    Ok(ForceRow {
        kind: RADIAL,
        center: point("a force's centre", center)?,
        vector: push,
        outer: fade.map_or(0, |fade| fade.max(1)),
        ..Default::default()
    })
}

/// One end of a range, and the way to the other.
fn spread([from, to]: [f32; 2], convert: impl Fn(f32) -> Result<i32>) -> Result<IVec2> {
    let from = convert(from)?;
    Ok(ivec2(from, convert(to)? - from))
}

fn circle(kind: u32, center: Vec2, clockwise: IVec2, outward: IVec2) -> Result<ForceRow> {
    let center = point("a force's centre", center)?;
    Ok(ForceRow { kind, center, vector: clockwise, inner: outward.x, outer: outward.y, amount: 0 })
}

/// A flow is drag towards the wind, plus waves that each push at right angles to their own travel.
fn add_flow(
    emitter: &mut EmitterRow,
    rows: &mut Vec<ForceRow>,
    flow: &FlowField,
    clock: Clock,
) -> Result<()> {
    let grip = share("a flow's grip", flow.grip, clock)?;
    let size = within("a flow's size", flow.size, 16.0, limits::WORLD)?;
    let swirl = within("a flow's swirl", flow.swirl, -limits::SPEED, limits::SPEED)?;
    let churn = within("a flow's churn", flow.churn, 0.0, TICK_RATE as f32)?;
    let wind = velocity("a flow's wind", flow.wind)?;
    add_linear(emitter, (wind.as_vec2() * grip).as_ivec2(), grip);

    let mut rng = Rng::new(flow.pattern.into());
    let mut angle = rng.range(0.0..TAU);
    for (wavelength, speed) in WAVES {
        angle += TAU * rng.range(0.17..0.22);
        let across = direction(angle);
        let drift = rng.range(0.6..1.4) * if rng.chance(0.5) { churn } else { -churn };
        let turns = f64::from(rng.range(0.0..1.0)) + f64::from(drift) * clock.seconds_since(0);
        rows.push(ForceRow {
            kind: WAVE,
            center: (across * ((1 << 24) as f32 / (size * wavelength))).as_ivec2(),
            vector: to_fixed2(across.perp() * (swirl * speed * TICK * grip)),
            amount: (turns.fract() * (1u64 << 32) as f64) as i64 as i32,
            ..Default::default()
        });
    }
    Ok(())
}

fn ring_radius(wave: &Shockwave, clock: Clock, since: u64) -> f32 {
    wave.speed * clock.seconds_since(since) as f32
}

fn shockwave(wave: &Shockwave, clock: Clock, since: u64) -> Result<Option<ForceRow>> {
    within("a shock wave's speed", wave.speed, 1.0, limits::ACCELERATION)?;
    let reach = within("a shock wave's reach", wave.reach, 0.0, limits::WORLD)?;
    let width = within("a shock wave's width", wave.width, 0.0, limits::WORLD)?;
    let full = push("a shock wave's strength", wave.strength, clock)?;
    let radius = ring_radius(wave, clock, since);
    if radius >= reach {
        return Ok(None);
    }
    let outward = (full as f32 * (1.0 - radius / reach)) as i32;
    let ring = radial(wave.center, ivec2(outward, 0), Some(width / 2.0))?;
    Ok(Some(ForceRow { inner: to_fixed(radius), ..ring }))
}
