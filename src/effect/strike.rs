use serde::{Deserialize, Serialize};

/// What an emitter's particles do to those of another, when the two come within the sum of their
/// [`hit_radius`](super::Emitter::hit_radius).
///
/// ```
/// # use motefield::prelude::*;
/// let bullet = Strike { knock_back: 90.0, ..Strike::new("zombies", 2) };
/// let bite = Strike { rate: Some(1.5), lasts: true, ..Strike::new("villagers", 1) };
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Strike {
    /// The name of the emitters that it hits, in any effect or in none. They need `bounds`.
    pub target: String,
    /// The health that a hit takes.
    pub damage: u32,
    /// The speed that a hit gives its target, in pixels a second.
    pub knock_back: f32,
    /// How much further than their radii it reaches, in pixels.
    pub reach: f32,
    /// How many targets a shot passes through, before the one that it is spent on.
    pub pierce: u32,
    /// Whether the striker is never spent.
    pub lasts: bool,
    /// Makes it a touch, and not a shot: it hits one target this many times a second, and that may be the
    /// same one each time.
    pub rate: Option<f32>,
    /// Only particles with this tag strike.
    pub tag: Option<u8>,
    /// The tag that the striker takes when it hits.
    pub takes_tag: Option<u8>,
    /// The tag that its target gets.
    pub gives_tag: Option<u8>,
}

impl Strike {
    /// A shot that is spent on the first particle of `target` that it meets.
    pub fn new(target: impl Into<String>, damage: u32) -> Self {
        Self { target: target.into(), damage, ..Self::default() }
    }

    /// Whether one shot can hit several targets, and so must remember them.
    pub(crate) fn pierces(&self) -> bool {
        self.rate.is_none() && (self.pierce > 0 || self.lasts)
    }
}

impl Default for Strike {
    fn default() -> Self {
        Self {
            target: String::new(),
            damage: 1,
            knock_back: 0.0,
            reach: 0.0,
            pierce: 0,
            lasts: false,
            rate: None,
            tag: None,
            takes_tag: None,
            gives_tag: None,
        }
    }
}
