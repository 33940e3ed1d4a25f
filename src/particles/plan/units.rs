use glam::{IVec2, Vec2};

use crate::kernels::TIME_BITS;
use crate::limits;
use crate::math::fixed::{to_fixed, to_fixed2};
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
    /// The times that it has been stepped.
    pub steps: u64,
}

impl Clock {
    pub const START: Self = Self { now: 0, scale: 1 << TIME_BITS, steps: 0 };

    /// The emitter's ticks in one of the game's.
    pub fn rate(self) -> f32 {
        self.scale as f32 / (1 << TIME_BITS) as f32
    }

    pub fn advance(&mut self) {
        self.now += self.scale as u64;
        self.steps += 1;
    }

    /// `amount` as a whole number, rounded up on some ticks and down on others so that none of it is lost.
    pub fn evenly(self, amount: f64) -> i32 {
        let by = |steps: u64| (amount * steps as f64).round();
        (by(self.steps + 1) - by(self.steps)) as i32
    }

    pub fn seconds_since(self, then: u64) -> f64 {
        (self.now - then) as f64 / f64::from(AGE_RATE)
    }
}

/// Held to the world, for a point such as a target that may lie outside it.
pub fn point(value: Vec2) -> IVec2 {
    to_fixed2(value.clamp(Vec2::splat(-limits::WORLD), Vec2::splat(limits::WORLD)))
}

pub fn speed(value: f32) -> i32 {
    to_fixed(value * TICK)
}

pub fn velocity(value: Vec2) -> IVec2 {
    to_fixed2(value * TICK)
}

/// The change of velocity that an acceleration makes in one tick.
pub fn push(acceleration: f32, clock: Clock) -> i32 {
    to_fixed(acceleration * TICK * TICK * clock.rate())
}

pub fn age(seconds: f32) -> i32 {
    (seconds * AGE_RATE).round() as i32
}
