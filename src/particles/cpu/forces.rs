//! Forces. Each returns the new velocity, except `deflect`, which returns what to add to the bend.

use glam::IVec2;

use super::particle::{State, hold_within, life};
use crate::math::fixed::{
    ONE, along, ease, fraction, heading, perpendicular, polar, project, scale, scale2, shrink2,
    sine,
};
use crate::math::hash::random_unit;
use crate::particles::tables::{
    AGE_MASK, EmitterRow, FOR_CLOCKWISE, FOR_OUTWARD, ForceRow, SPIRAL, TIME_BITS, TOP_SPEED, WORLD,
};

#[inline(always)]
pub fn linear(emitter: &EmitterRow, velocity: IVec2) -> IVec2 {
    scale2(velocity, emitter.keep) + emitter.push
}

#[inline(always)]
pub fn wave(force: &ForceRow, position: IVec2, velocity: IVec2) -> IVec2 {
    let turns = shrink2(position, 8).wrapping_mul(force.center);
    let phase = turns.x.wrapping_add(turns.y).wrapping_add(force.amount);
    velocity + scale2(force.vector, sine(phase as u32))
}

#[inline(always)]
pub fn radial(force: &ForceRow, position: IVec2, velocity: IVec2) -> IVec2 {
    let away = polar(position - force.center);
    let off_ring = (away.length - force.inner).abs();
    let weight = if force.outer == 0 { ONE } else { fraction(force.outer - off_ring, force.outer) };
    let push = scale2(force.vector, weight);
    velocity + along(away.unit, push.x) + along(perpendicular(away.unit), push.y)
}

/// The low bit of `tie` picks the side for a particle that comes dead centre.
#[inline(always)]
pub fn deflect(force: &ForceRow, position: IVec2, velocity: IVec2, tie: u32) -> IVec2 {
    let away = polar(position - force.center);
    let relative = velocity - force.vector;
    let travel = polar(relative);
    let clockwise = perpendicular(away.unit);
    let lean = project(travel.unit, clockwise);
    let goes_clockwise = (lean > 0) | ((lean == 0) & (tie & 1 == 0));
    let tangent = if goes_clockwise { clockwise } else { -clockwise };

    let depth = ease(fraction(force.outer - away.length, force.outer - force.inner));
    let turned = polar(scale2(travel.unit, ONE - depth) + scale2(tangent, depth)).unit;
    let closing = (depth > 0) & (project(travel.unit, away.unit) < 0);
    let swerve = if closing { along(turned, travel.length) - relative } else { IVec2::ZERO };

    let sunk = ease(fraction(force.inner - away.length, force.inner >> 1));
    let lift = along(away.unit, scale(travel.length.max(ONE), sunk));
    scale2(swerve + lift, force.amount)
}

/// A spiral or an orbit, in which each particle has rates of its own.
#[inline(always)]
pub fn circle(force: &ForceRow, emitter: &EmitterRow, id: u32, state: &State) -> IVec2 {
    let offset = state.position - force.center;
    let away = polar(offset);
    let clockwise =
        force.vector.x + scale(force.vector.y, random_unit(emitter.seed, id, FOR_CLOCKWISE));
    let outward = force.inner + scale(force.outer, random_unit(emitter.seed, id, FOR_OUTWARD));
    if force.kind == SPIRAL {
        return state.velocity
            + along(away.unit, outward)
            + along(perpendicular(away.unit), clockwise);
    }
    let left = (life(emitter, id) - (state.status & AGE_MASK) as i32).max(1);
    let share = fraction(1 << TIME_BITS, left) * force.amount;
    let climb = along(away.unit, scale(outward - away.length.min(WORLD), share));
    let arm = hold_within(hold_within(offset, WORLD) + climb, WORLD);
    // The chord of the turn, from its half angle, is exact where a cosine near 1 would not be.
    let half = heading(clockwise as u32);
    let tangent = scale2(perpendicular(arm), half.x) - scale2(arm, half.y);
    hold_within(scale2(tangent, 2 * half.y), TOP_SPEED) + climb
}
