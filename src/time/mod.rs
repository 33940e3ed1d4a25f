//! The fixed tick, and how frames are mapped onto it.

mod fixed_step;
mod frame_times;

pub(crate) use fixed_step::FixedStep;
pub use frame_times::FrameTimes;

/// Ticks in a second of game time.
pub const TICK_RATE: u32 = 60;

/// Seconds in a tick.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The whole number of ticks nearest to `seconds`.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}
