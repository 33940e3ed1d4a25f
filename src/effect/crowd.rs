use serde::{Deserialize, Serialize};

use crate::math::Vec2;

/// Makes an emitter's particles agents, which walk to goals, flee threats and keep apart. It needs
/// [`bounds`](super::Emitter::bounds).
///
/// They find their way round the first grid of tiles that is a wall for their emitter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crowd {
    /// The distance that agents keep, in pixels. With 0 they pass through each other.
    pub spacing: f32,
    /// How fast they go, in pixels a second.
    pub speed: f32,
    /// Each is faster or slower by up to this fraction of that.
    pub speed_spread: f32,
    /// How quickly they turn, and recover from a push: about the inverse of the seconds that it takes.
    pub agility: f32,
    /// Each agent goes to the one that it has the shortest way to, until
    /// [`set_goals`](crate::particles::Particles::set_goals) gives others.
    pub goals: Vec<Vec2>,
    /// What they flee, until [`set_threats`](crate::particles::Particles::set_threats) gives others.
    pub threats: Vec<Vec2>,
    /// They flee a threat that they could reach by walking this many pixels.
    pub wariness: f32,
    /// Crowds with the same number here keep apart from each other too.
    pub layer: u8,
    /// Makes them birds or fish, which never stop and follow their neighbours.
    pub flock: Option<Flock>,
}

impl Crowd {
    /// Agents that keep `spacing` apart, and walk at `speed`.
    pub fn new(spacing: f32, speed: f32) -> Self {
        Self { spacing, speed, ..Self::default() }
    }

    /// The agents that fill `area` square pixels at rest.
    pub fn count_for(&self, area: f32) -> u32 {
        (area / (self.spacing * self.spacing)).round() as u32
    }
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            spacing: 8.0,
            speed: 80.0,
            speed_spread: 0.12,
            agility: 8.0,
            goals: Vec::new(),
            threats: Vec::new(),
            wariness: 120.0,
            layer: 0,
            flock: None,
        }
    }
}

/// How the agents of a [`Crowd`] fly together. Each weight is from 0 to 8, and an agent's own heading has 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flock {
    /// About how far an agent sees the others, in pixels.
    pub sight: f32,
    /// How hard it makes room when they are closer than the crowd's spacing.
    pub separation: f32,
    /// How much it heads their way.
    pub alignment: f32,
    /// How much it heads for where they are thickest.
    pub cohesion: f32,
    /// How much it heads for its goal.
    pub homing: f32,
}

impl Default for Flock {
    fn default() -> Self {
        Self { sight: 32.0, separation: 1.0, alignment: 1.5, cohesion: 0.5, homing: 0.25 }
    }
}

/// An emitter that a behaviour can ask about, with `density` and `mean_velocity`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Watch {
    /// Its name. One in the same effect comes first, and then the oldest. It needs `bounds`.
    pub emitter: String,
    /// About how far round a position particles are counted, in pixels. An emitter is counted once, with
    /// the least reach that is asked for or its flock's sight.
    pub reach: f32,
}
