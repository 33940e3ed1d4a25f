//! Turns effects, in floats and seconds, into table rows, and refuses what is out of range.
//!
//! Only `+ - * /`, `sqrt` and `libm` are used, so every platform makes the same rows.

pub mod colliders;
pub mod forces;
pub mod phases;
pub mod sources;

use glam::{IVec2, Vec2, ivec2};

use super::tables::TIME_BITS;
use crate::error::{Result, within};
use crate::limits;
use crate::math::fixed::to_fixed;
use crate::time::{TICK, TICK_RATE};

/// 64ths of a tick in one second.
const AGE_RATE: f32 = (TICK_RATE << TIME_BITS) as f32;

/// How an emitter's time is running.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// 64ths of a tick since the emitter was added.
    pub now: u64,
    /// 64ths of a tick that pass each tick.
    pub scale: i32,
}

impl Clock {
    pub const START: Self = Self { now: 0, scale: 1 << TIME_BITS };

    /// The emitter's ticks in one of the game's.
    pub fn rate(self) -> f32 {
        self.scale as f32 / (1 << TIME_BITS) as f32
    }

    pub fn seconds_since(self, then: u64) -> f64 {
        (self.now - then) as f64 / f64::from(AGE_RATE)
    }
}

pub fn point(what: &'static str, value: Vec2) -> Result<IVec2> {
    let axis = |value| within(what, value, -limits::WORLD, limits::WORLD).map(to_fixed);
    Ok(ivec2(axis(value.x)?, axis(value.y)?))
}

fn length(what: &'static str, value: f32, most: f32) -> Result<i32> {
    within(what, value, 0.0, most).map(to_fixed)
}

fn speed(what: &'static str, value: f32) -> Result<i32> {
    within(what, value, -limits::SPEED, limits::SPEED).map(|value| to_fixed(value * TICK))
}

pub fn velocity(what: &'static str, value: Vec2) -> Result<IVec2> {
    Ok(ivec2(speed(what, value.x)?, speed(what, value.y)?))
}

/// Seconds, no fewer than `least`, as an age.
pub fn age(what: &'static str, seconds: f32, least: f32) -> Result<i32> {
    within(what, seconds, least, limits::LIFETIME)
        .map(|seconds| (seconds * AGE_RATE).round() as i32)
}
