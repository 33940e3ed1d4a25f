use serde::{Deserialize, Serialize};

use super::Points;
use super::transform::Transform;
use crate::math::{Capsule, Circle, Rect, Vec2};

/// Your name for a collider. It links the collider to its pose on the previous tick and to its
/// reports. Of two that a particle reaches at the very same moment, the lower id acts first.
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
    /// A convex polygon. Its corners can go round either way.
    Polygon(Points),
    /// A line through some points, with no inside. Repeat the first point to close it. For a longer one, see
    /// [`collide_chain`](crate::particles::Particles::collide_chain).
    Chain {
        /// Its ends and its joints.
        points: Points,
        /// Half its thickness.
        #[serde(default)]
        radius: f32,
    },
}

impl Shape {
    /// Moves it.
    pub fn move_by(&mut self, by: Vec2) {
        *self = Transform::moving(by).shape(*self);
    }

    /// This shape, turned clockwise about (0, 0), which is then put at `position`.
    pub fn placed(self, position: Vec2, angle: f32) -> Self {
        Transform::new(Vec2::ZERO, position, angle, 1.0).shape(self)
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
    /// The particle dies, and nothing further along its path sees it.
    Kill,
    /// It senses the particle, and takes from its [health](super::Emitter::health).
    Hurt {
        /// The damage as it enters, as from a blast.
        #[serde(default)]
        once: u32,
        /// The damage on each tick that it ends inside, as from poison.
        #[serde(default)]
        each_tick: u32,
    },
    /// The particle rebounds with this fraction, from 0 to 1, of its speed into the surface.
    Bounce(f32),
    /// A bounce with friction.
    Surface {
        /// As for [`Bounce`](Self::Bounce).
        #[serde(default)]
        bounce: f32,
        /// From 0 for ice, up to 4. A particle stays on a slope whose rise over its run is less than this.
        friction: f32,
        /// The speed at which the surface runs clockwise round the collider, as a conveyor's does.
        #[serde(default)]
        belt: f32,
    },
}

impl Response {
    /// A [`Surface`](Self::Surface) that is not a belt.
    pub const fn rough(bounce: f32, friction: f32) -> Self {
        Self::Surface { bounce, friction, belt: 0.0 }
    }
}
