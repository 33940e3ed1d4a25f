//! What bodies are made from.

use glam::Vec2;
use rapier2d::parry::shape::{Compound, TriMesh};
use rapier2d::prelude as rapier;

use super::PIXELS_PER_METRE;
use crate::error::{Error, Result};
use crate::hold::{Call, FAR};

/// The least and the greatest size of a collider, between which its mass and inertia are sound.
pub const SMALLEST: f32 = 0.01;
pub const LARGEST: f32 = 1e7;
/// Rapier's own limit, in pixels a second.
const FASTEST: f32 = 400.0 * PIXELS_PER_METRE;

/// `velocity` no faster than a body can go, or `None` if it is NaN.
pub fn held_velocity(call: &mut Call, velocity: Vec2) -> Option<Vec2> {
    let velocity = call.vector("the velocity", velocity, FAR)?;
    call.number("the speed", velocity.length(), 0.0..=FASTEST)?;
    Some(velocity.clamp_length_max(FASTEST))
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Gravity, contacts and ropes.
    #[default]
    Dynamic,
    /// Only its own velocity. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Nothing.
    Fixed,
}

/// Where a body is, and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// What moves it.
    pub motion: Motion,
    /// Where its origin is.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// How far it is turned, clockwise.
    pub angle: f32,
    /// In radians a second.
    pub spin: f32,
    /// Whether contacts and ropes are kept from turning it.
    pub stays_upright: bool,
}

impl Body {
    /// A body at rest.
    pub fn new(motion: Motion, position: Vec2) -> Self {
        Self { motion, position, ..Self::default() }
    }

    pub(super) fn build(self, call: &mut Call) -> rapier::RigidBody {
        let builder = match self.motion {
            Motion::Dynamic => rapier::RigidBodyBuilder::dynamic(),
            Motion::Kinematic => rapier::RigidBodyBuilder::kinematic_velocity_based(),
            Motion::Fixed => rapier::RigidBodyBuilder::fixed(),
        };
        let builder = if self.stays_upright { builder.lock_rotations() } else { builder };
        let mut body = builder
            .translation(call.vector("the position", self.position, FAR).unwrap_or_default())
            .linvel(held_velocity(call, self.velocity).unwrap_or_default())
            .rotation(call.number("the angle", self.angle, -FAR..=FAR).unwrap_or(0.0))
            .angvel(call.number("the spin", self.spin, -FASTEST..=FASTEST).unwrap_or(0.0))
            .build();
        body.activation_mut().normalized_linear_threshold = super::rest::FREE;
        body
    }

    pub(super) fn of(body: &rapier::RigidBody) -> Self {
        Self {
            motion: match body.body_type() {
                rapier::RigidBodyType::Dynamic => Motion::Dynamic,
                rapier::RigidBodyType::Fixed => Motion::Fixed,
                _ => Motion::Kinematic,
            },
            position: body.translation(),
            velocity: body.linvel(),
            angle: crate::math::angle_of(*body.rotation() * Vec2::X),
            spin: body.angvel(),
            stays_upright: body.is_rotation_locked(),
        }
    }
}

/// A part of a body that touches things.
#[derive(Clone, Debug)]
pub struct Collider {
    shape: rapier::SharedShape,
    /// The size that was asked for, which only [`Physics`](super::Physics) can warn of.
    size: Vec2,
    /// Where its middle is on its body.
    pub offset: Vec2,
    /// Whether things pass through it, and are only reported.
    pub is_sensor: bool,
    /// Its mass for each square pixel. 1 by default.
    pub density: f32,
    /// From 0 for ice. Two colliders use their mean. 0.5 by default.
    pub friction: f32,
    /// The share of its speed that a hit gives back. Two colliders use the larger. 0 by default.
    pub restitution: f32,
}

impl Collider {
    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self {
            size: Vec2::splat(radius),
            ..Self::new(rapier::SharedShape::ball(held_size(radius)))
        }
    }

    /// A rectangle.
    pub fn rect(size: Vec2) -> Self {
        let [x, y] = size.to_array().map(|side| held_size(side) / 2.0);
        Self { size, ..Self::new(rapier::SharedShape::cuboid(x, y)) }
    }

    /// A thick line with round ends, which are given from its body's origin.
    pub fn capsule(start: Vec2, end: Vec2, radius: f32) -> Self {
        let ends = [start, end]
            .map(|it| if it.is_finite() { it.clamp_length_max(LARGEST) } else { Vec2::ZERO });
        let shape = rapier::SharedShape::capsule(ends[0], ends[1], held_size(radius));
        Self { size: Vec2::new(radius, start.length() + end.length()), ..Self::new(shape) }
    }

    /// The inside of `corners`, which may go round either way and need not be convex.
    pub fn polygon(corners: &[Vec2]) -> Result<Self> {
        let is_finite = corners.iter().all(|corner| corner.is_finite());
        let edges = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
        let parts = |(start, end): (Vec2, Vec2), (a, b): (Vec2, Vec2)| {
            (end - start).perp_dot(a - start) * (end - start).perp_dot(b - start) < 0.0
        };
        let crosses =
            edges().any(|one| edges().any(|other| parts(one, other) && parts(other, one)));
        let area: f32 = edges().map(|(start, end)| start.perp_dot(end)).sum();
        let mut ordered = corners.to_vec();
        if area < 0.0 {
            ordered.reverse();
        }
        let mesh = (is_finite && !crosses && area != 0.0)
            .then(|| TriMesh::from_polygon(ordered))
            .flatten();
        let parts =
            mesh.and_then(|mesh| Compound::decompose_trimesh(&mesh)).ok_or(Error::Polygon)?;
        Ok(Self::new(rapier::SharedShape::new(parts)))
    }

    /// This collider as a sensor.
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// This collider with a friction and a restitution.
    pub fn surface(self, friction: f32, restitution: f32) -> Self {
        Self { friction, restitution, ..self }
    }

    /// This collider at `offset` from its body's origin.
    pub fn at(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    fn new(shape: rapier::SharedShape) -> Self {
        Self {
            shape,
            size: Vec2::ONE,
            offset: Vec2::ZERO,
            is_sensor: false,
            density: 1.0,
            friction: 0.5,
            restitution: 0.0,
        }
    }

    pub(super) fn build(self, call: &mut Call) -> rapier::ColliderBuilder {
        // By default rapier reports only pairs with a dynamic body in them.
        let pairs = rapier::ActiveCollisionTypes::all() - rapier::ActiveCollisionTypes::FIXED_FIXED;
        let Self { offset, is_sensor, density, friction, restitution, .. } = self;
        rapier::ColliderBuilder::new(self.into_shape(call))
            .translation(call.vector("a collider's offset", offset, LARGEST).unwrap_or_default())
            .sensor(is_sensor)
            .density(call.number("the density", density, 0.0..=1e6).unwrap_or(1.0))
            .friction(call.number("the friction", friction, 0.0..=1e6).unwrap_or(0.5))
            .restitution(call.number("the restitution", restitution, 0.0..=100.0).unwrap_or(0.0))
            .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
            .active_events(rapier::ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(pairs)
    }

    pub(super) fn into_shape(self, call: &mut Call) -> rapier::SharedShape {
        for side in self.size.to_array() {
            call.number("a collider's size", side, 0.0..=LARGEST);
        }
        self.shape
    }
}

fn held_size(size: f32) -> f32 {
    if size.is_nan() { SMALLEST } else { size.clamp(SMALLEST, LARGEST) }
}
