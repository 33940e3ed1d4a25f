//! Turns a crowd into the numbers that its agents steer by.

use crate::effect::Crowd;
use crate::kernels::{Gait, TOP_SPEED, WHOLE};
use crate::limits;
use crate::math::fixed::to_fixed;
use crate::particles::plan::speed;
use crate::time::TICK;

/// Agents that are closer than this, in pixels, cannot be told apart. Only their density is kept.
pub const LEAST_ELBOW_ROOM: f32 = 2.0;

// These four are for a tick, in cells or in spacings. Larger ones make a crowd ring.
const BRAKE: f32 = 0.4;
const STIFFNESS: f32 = 0.15;
const STIR: f32 = 0.03;
const SHOVE: f32 = 0.15;

/// A crowd at the scale of its effect.
#[derive(Clone, Copy)]
pub struct Scaled<'a> {
    pub crowd: &'a Crowd,
    pub spacing: f32,
    pub speed: f32,
}

impl<'a> Scaled<'a> {
    pub fn new(crowd: &'a Crowd, scale: f32) -> Self {
        let spacing = (crowd.spacing * scale).min(limits::CROWD_SPACING);
        Self { crowd, spacing, speed: (crowd.speed * scale).min(limits::SPEED) }
    }

    /// The least width of the cells of its press. An agent must see a jam a few ticks before it gets there.
    pub fn press_cell(self) -> f32 {
        let ahead = if self.crowd.flock.is_some() { 0.0 } else { 3.5 * self.speed * TICK };
        (2.0 * self.spacing).max(ahead.min(32.0 * self.spacing)).max(4.0)
    }

    /// For a press with such a `cell`, and `rate` of its ticks in one of the game's.
    pub fn gait(self, cell: f32, rate: f32) -> Gait {
        let (Self { crowd, spacing, .. }, pace) = (self, speed(self.speed));
        let (flock, share) =
            (crowd.flock.unwrap_or_default(), |it: f32| (it * WHOLE as f32) as i32);
        // A longer tick moves them further for the same push, which must then be gentler.
        let gain = rate.min(1.0 / rate) * crowd.flock.map_or(1.0, |it| it.separation / 4.0);
        let push = |pixels: f32| to_fixed((pixels * gain).min(64.0));
        let arrival = share(4.0 * self.speed * TICK * rate.max(1.0) + spacing).max(WHOLE);
        Gait {
            speed: pace,
            speed_spread: (pace.min(TOP_SPEED - pace) as f32 * crowd.speed_spread / 128.0) as i32,
            inverse_speed: (1 << 16) / (pace >> 8).max(1),
            keep: to_fixed(1.0 / (1.0 + crowd.agility * TICK * rate)),
            brake: share((BRAKE * rate).min(1.0)),
            stiffness: push(STIFFNESS * cell) / WHOLE,
            stir: push(STIR * cell) / WHOLE,
            shove: push(SHOVE * spacing).min(TOP_SPEED / 2),
            spacing: to_fixed(spacing),
            arrival,
            inverse_arrival: (1 << 24) / arrival,
            flies: crowd.flock.is_some().into(),
            alignment: share(flock.alignment),
            cohesion: share(flock.cohesion),
            homing: share(flock.homing),
        }
    }
}
