//! Emitters, forces and colliders, as plain data.
//!
//! Lengths are in world pixels, times in seconds and angles in radians. A value outside the ranges
//! in [`limits`](crate::limits) is an error in a definition. In play it is held to its limit, or left out.

mod check;
mod collider;
mod crowd;
mod emitter;
mod field;
mod finish;
mod force;
mod look;
mod matter;
mod notation;
mod phase;
mod pixels;
mod points;
pub(crate) mod ranges;
mod review;
mod ribbon;
mod shot;
mod strike;
mod tiles;
mod transform;
mod words;

pub use collider::{Collider, ColliderId, Response, Shape};
pub use crowd::{Crowd, Flock, Watch};
pub use emitter::{Area, Emitter, Parent, Source, Trigger, WhenFull};
pub use field::Field;
pub use finish::{Finish, Liquid};
pub use force::{Deflector, FlowField, Force, Shockwave};
pub use look::{Blend, Driver, Facing, Look, Texture, Variety};
pub use matter::{Matter, MatterKind};
pub use phase::Phase;
pub use pixels::Pixels;
pub use points::Points;
pub use review::Flaw;
pub(crate) use review::Review;
pub use ribbon::Ribbon;
pub use shot::{Shot, Volley};
pub use strike::Strike;
pub use tiles::Tiles;
pub(crate) use transform::Transform;

pub use crate::behaviour::{Behaviour, Mistake};

/// Emitters that are played together, and drawn in order. It is what an effect file holds.
///
/// ```no_run
/// # use motefield::prelude::*;
/// # fn start(cx: &mut Tick) -> motefield::Result<()> {
/// cx.particles.play(&Effect::load("fire.toml")?, vec2(640.0, 500.0));
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    /// Parents come before their children.
    pub emitters: Vec<Emitter>,
    /// What it was made from, if that was another tool's file.
    pub import: Option<Import>,
}

/// Another tool's effect file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Import {
    /// Its kind, for people.
    pub format: &'static str,
    /// The most particles that it has at once. It may take more slots, to have room for its longest lives.
    pub max_particles: u32,
}

impl Effect {
    /// A copy of the emitter with this name, to change and [add](crate::particles::Particles::add) by itself.
    pub fn emitter(&self, name: &str) -> Option<Emitter> {
        self.emitters.iter().find(|emitter| emitter.name == name).cloned()
    }

    /// This effect, as it would be after running for `seconds` when it is played.
    pub fn prewarmed(mut self, seconds: f32) -> Self {
        self.emitters.iter_mut().for_each(|emitter| emitter.prewarm = seconds);
        self
    }

    /// The slots that each of its emitters takes.
    pub fn capacities(&self) -> Vec<u64> {
        let mut capacities: Vec<u64> = Vec::with_capacity(self.emitters.len());
        for (index, emitter) in self.emitters.iter().enumerate() {
            capacities.push(match self.parent_of(index).zip(emitter.parent.as_ref()) {
                Some((row, parent)) => capacities[row].saturating_mul(parent.count.into()),
                None => emitter.capacity.into(),
            });
        }
        capacities
    }

    /// The index of an emitter's parent.
    pub fn parent_of(&self, index: usize) -> Option<usize> {
        let parent = self.emitters[index].parent.as_ref()?;
        self.emitters[..index].iter().position(|earlier| earlier.name == parent.emitter)
    }
}

impl From<Emitter> for Effect {
    fn from(emitter: Emitter) -> Self {
        Self { emitters: vec![emitter], import: None }
    }
}
