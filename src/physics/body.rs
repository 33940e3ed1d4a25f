//! What bodies are made from.

use glam::Vec2;
use rapier2d::parry::shape::{Compound, TriMesh};
use rapier2d::prelude as rapier;

use crate::error::{Error, Result};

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

    pub(super) fn build(self) -> rapier::RigidBodyBuilder {
        let builder = match self.motion {
            Motion::Dynamic => rapier::RigidBodyBuilder::dynamic(),
            Motion::Kinematic => rapier::RigidBodyBuilder::kinematic_velocity_based(),
            Motion::Fixed => rapier::RigidBodyBuilder::fixed(),
        };
        let builder = if self.stays_upright { builder.lock_rotations() } else { builder };
        builder
            .translation(self.position)
            .linvel(self.velocity)
            .rotation(self.angle)
            .angvel(self.spin)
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
        Self::new(rapier::SharedShape::ball(radius))
    }

    /// A rectangle.
    pub fn rect(size: Vec2) -> Self {
        Self::new(rapier::SharedShape::cuboid(size.x / 2.0, size.y / 2.0))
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
            offset: Vec2::ZERO,
            is_sensor: false,
            density: 1.0,
            friction: 0.5,
            restitution: 0.0,
        }
    }

    pub(super) fn build(self) -> rapier::ColliderBuilder {
        // By default rapier reports only pairs with a dynamic body in them.
        let pairs = rapier::ActiveCollisionTypes::all() - rapier::ActiveCollisionTypes::FIXED_FIXED;
        rapier::ColliderBuilder::new(self.shape)
            .translation(self.offset)
            .sensor(self.is_sensor)
            .density(self.density)
            .friction(self.friction)
            .restitution(self.restitution)
            .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
            .active_events(rapier::ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(pairs)
    }

    pub(super) fn into_shape(self) -> rapier::SharedShape {
        self.shape
    }
}
