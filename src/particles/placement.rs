//! Where an emitter's definition stands in the world.

use glam::{DVec2, Vec2};

use crate::effect::Transform;

/// The definition itself is never moved, so nothing is lost to rounding however far it is carried.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Where its origin is.
    pub position: DVec2,
    pub angle: f32,
    pub scale: f32,
}

impl Placement {
    pub fn at(position: Vec2) -> Self {
        Self { position: position.as_dvec2(), angle: 0.0, scale: 1.0 }
    }

    /// For the definition's own parts.
    pub fn transform(self) -> Transform {
        self.since(DVec2::ZERO)
    }

    /// For a part that was given in the world's terms, when the origin was at `anchor`.
    pub fn since(self, anchor: DVec2) -> Transform {
        Transform::new(anchor.as_vec2(), (self.position - anchor).as_vec2(), self.angle, self.scale)
    }
}
