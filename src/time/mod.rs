//! The fixed tick, the ticker that paces frames, and things that change over time.
//!
//! Tweens and timers are plain values that a scene keeps and advances by its tick's `dt`. They hold
//! no callback and sit in no global list, so they stop when their scene is paused and die with it.

mod animation;
mod ease;
mod fixed_step;
mod frame_times;
mod ticker;
mod timer;
mod tween;
mod work;

pub use animation::{Animation, Parallel, Progress, Sequence};
pub use ease::{Curve, Ease};
pub(crate) use fixed_step::FixedStep;
pub use frame_times::FrameTimes;
pub use ticker::{Frame, Ticker, Timing};
pub use timer::Timer;
pub use tween::Tween;
pub use work::{Span, Timings, Work};

/// Ticks in a second of game time.
pub const TICK_RATE: u32 = 60;

/// Seconds in a tick.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The whole number of ticks nearest to `seconds`.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

slotmap::new_key_type! {
    /// An object in a [`Pool`]. Once that is removed the handle finds nothing, even if its slot is
    /// used again.
    pub struct Handle;
}

/// A generational pool for short-lived objects. It reuses memory, and its order follows from what
/// was inserted and removed, so a tick may iterate over it.
///
/// ```
/// let mut sparks = motefield::time::Pool::default();
/// let old = sparks.insert("old");
/// sparks.remove(old);
/// let new = sparks.insert("new");
/// assert_eq!((sparks.get(old), sparks.get(new)), (None, Some(&"new")));
/// ```
pub type Pool<T> = slotmap::SlotMap<Handle, T>;
