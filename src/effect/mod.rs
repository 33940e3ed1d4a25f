//! Emitters, forces and colliders, as plain data.
//!
//! Lengths are in world pixels, times in seconds and angles in radians. A value outside the ranges
//! in [`limits`] ends the run with an error that names it.

mod collider;
mod emitter;
mod force;
pub mod limits;
mod look;
mod phase;
mod shot;

pub use collider::{ColliderId, Response, Shape};
pub use emitter::{Area, Emitter, Source, WhenFull};
pub use force::{Deflector, FlowField, Force, Shockwave};
pub use look::{Blend, Facing, Look};
pub use phase::Phase;
pub use shot::{Shot, Volley};
