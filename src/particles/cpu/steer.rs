//! The rows of phases. Each returns the new velocity.

use glam::{IVec2, ivec2};

use super::particle::State;
use crate::math::fixed::{along, polar, scale};
use crate::particles::tables::{AGE_MASK, ForceRow, TAG_SHIFT};

#[inline(always)]
pub fn is_in_phase(row: &ForceRow, state: &State) -> bool {
    let (age, tag) = ((state.status & AGE_MASK) as i32, (state.status >> TAG_SHIFT) & 0xff);
    (tag == row.amount as u32) & (age > row.inner) & (age <= row.outer)
}

#[inline(always)]
pub fn aim(row: &ForceRow, position: IVec2, velocity: IVec2) -> IVec2 {
    let way = polar(row.center - position);
    if way.length == 0 { velocity } else { along(way.unit, polar(velocity).length) }
}

/// Three shears, which unlike a rounded sine and cosine never let the speed drift.
#[inline(always)]
pub fn turn(row: &ForceRow, velocity: IVec2) -> IVec2 {
    let x = velocity.x - scale(velocity.y, row.vector.x);
    let y = velocity.y + scale(x, row.vector.y);
    ivec2(x - scale(y, row.vector.x), y) * row.center
}

/// It adds only the change, so that a speed within its limits keeps its exact heading.
#[inline(always)]
pub fn thrust(row: &ForceRow, velocity: IVec2) -> IVec2 {
    let travel = polar(velocity);
    let speed = (travel.length + row.center.x).max(row.vector.x).min(row.vector.y);
    velocity + along(travel.unit, speed - travel.length)
}
