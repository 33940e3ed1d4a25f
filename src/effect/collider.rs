use serde::{Deserialize, Serialize};

use crate::math::{Capsule, Circle, Rect, Vec2};

/// Your name for a collider. It links the collider to its pose on the previous tick and to its
/// reports. An emitter's colliders act in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ColliderId(pub u32);

/// A collider that belongs to an emitter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collider {
    /// What its reports are asked for by.
    pub id: ColliderId,
    /// Where it is.
    pub shape: Shape,
    /// What it does.
    pub response: Response,
}

/// The outline of a collider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    /// A disc.
    Circle(Circle),
    /// A thick line with round ends.
    Capsule(Capsule),
    /// A rectangle at any angle.
    Box {
        /// Its middle.
        center: Vec2,
        /// Its width and height.
        size: Vec2,
        /// How far it is turned about its middle.
        #[serde(default, with = "super::notation::angle")]
        angle: f32,
    },
}

impl Shape {
    /// Moves it.
    pub fn move_by(&mut self, by: Vec2) {
        match self {
            Self::Circle(Circle { center, .. }) | Self::Box { center, .. } => *center += by,
            Self::Capsule(it) => (it.start, it.end) = (it.start + by, it.end + by),
        }
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl From<Capsule> for Shape {
    fn from(capsule: Capsule) -> Self {
        Self::Capsule(capsule)
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Box { center: rect.center(), size: rect.size(), angle: 0.0 }
    }
}

/// What a collider does to a particle that touches it. All report the contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Response {
    /// Nothing.
    Sense,
    /// It marks the particle, and from then on no collider with this response sees it: so each is
    /// counted once, however often it comes back.
    Once,
    /// The particle dies, and no later collider sees it.
    Kill,
    /// The particle rebounds with this fraction, from 0 to 1, of its speed into the surface.
    Bounce(f32),
}
