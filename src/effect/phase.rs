use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::notation::{angle, span};
use crate::limits;

/// How particles with one tag steer themselves, from some age until their next phase starts.
///
/// ```
/// use motefield::prelude::*;
///
/// // Brake to a stop, and after a second and a half dart at the emitter's target.
/// let phases = vec![
///     Phase { acceleration: -200.0, ..Phase::default() },
///     Phase { start: 1.5, aims: true, speed: 300.0..=300.0, ..Phase::default() },
/// ];
/// let bullets = Emitter { phases, when_full: WhenFull::Refuse, ..Emitter::default() };
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Phase {
    /// The particles that it is for.
    pub tag: u8,
    /// Their age when it starts.
    pub start: f32,
    /// Whether they start it by turning to face the emitter's
    /// [target](crate::particles::Particles::set_target).
    pub aims: bool,
    /// How far they then turn at once, clockwise.
    #[serde(with = "angle")]
    pub turn: f32,
    /// Radians a second that they keep turning, clockwise: up to 20.
    #[serde(with = "angle")]
    pub turn_rate: f32,
    /// The acceleration along their path. A negative one brakes, and never reverses.
    pub acceleration: f32,
    /// What their speed is held within. It never falls below 1, so that they keep their heading.
    #[serde(with = "span")]
    pub speed: RangeInclusive<f32>,
}

impl Default for Phase {
    fn default() -> Self {
        Self {
            tag: 0,
            start: 0.0,
            aims: false,
            turn: 0.0,
            turn_rate: 0.0,
            acceleration: 0.0,
            speed: 0.0..=limits::SPEED,
        }
    }
}
