//! Rigid bodies and ropes, in pixels, on [`rapier`]. The same calls give the same bits on every
//! platform, so a game that steps it in its tick replays exactly.
//!
//! ```
//! use motefield::physics::{Body, Collider, Motion, Physics};
//! use motefield::prelude::*;
//!
//! let mut physics = Physics::new(vec2(0.0, 900.0));
//! physics.add(Body::new(Motion::Fixed, vec2(0.0, 100.0)), [Collider::rect(vec2(500.0, 20.0))]);
//! let ball = physics.add(Body::new(Motion::Dynamic, Vec2::ZERO), [Collider::circle(10.0)]);
//! while physics.touches_of(ball).next().is_none() {
//!     physics.step();
//! }
//! assert_eq!(physics.touches_of(ball).next().unwrap().normal, Vec2::Y);
//! ```

mod body;
mod coupling;
mod debug;
mod immersion;
mod neighbours;
mod path;
mod rest;
mod sweep;
mod touches;

use std::collections::HashMap;

pub use body::{Body, Collider, Motion};
use glam::{Vec2, Vec3};
/// The engine underneath, for all that this module leaves out: see [`Physics::world`].
pub use rapier2d as rapier;
use rapier2d::prelude::{
    ImpulseJointHandle, PhysicsWorld, RigidBody, RigidBodyHandle, RopeJointBuilder,
};
pub use touches::Touch;

use self::body::{LARGEST, SMALLEST};
use self::immersion::Immersion;
use self::neighbours::Neighbours;
use self::path::Starts;
use self::sweep::Moves;
use self::touches::Listener;
use crate::hold::{Call, FAR};
use crate::math::StateHasher;
use crate::particles::EmitterId;
use crate::time::TICK;
use crate::warnings::Warnings;

/// Rapier's tolerances are made for things about a metre across.
const PIXELS_PER_METRE: f32 = 50.0;

/// A body that was added to [`Physics`], which holds rapier's handle. Commands to one that has been
/// removed do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub RigidBodyHandle);

/// A rope that was tied, which holds rapier's handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RopeId(pub ImpulseJointHandle);

/// A world of bodies. Keep it in a scene, and [`step`](Self::step) it once a tick.
pub struct Physics {
    /// Rapier's own world, with pixels as its unit and y down.
    pub world: PhysicsWorld,
    listener: Listener,
    touches: Vec<Touch>,
    previous: Starts,
    neighbours: Neighbours,
    couplings: HashMap<(BodyId, EmitterId), Immersion>,
    /// The impulse and the torque that matter gives each body during the next step.
    pushes: Vec<(BodyId, Vec3)>,
    warnings: Warnings,
}

impl Physics {
    /// An empty world.
    pub fn new(gravity: Vec2) -> Self {
        let mut world = PhysicsWorld { gravity, ..Default::default() };
        world.integration_parameters.dt = TICK;
        world.integration_parameters.length_unit = PIXELS_PER_METRE;
        // With fewer, a fast swing on a short rope stretches it and loses speed.
        world.integration_parameters.num_solver_iterations = 8;
        Self {
            world,
            listener: Listener::default(),
            touches: Vec::new(),
            previous: Starts::new(),
            neighbours: Neighbours::default(),
            couplings: HashMap::new(),
            pushes: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    /// Adds a body. A dynamic one gets its mass from its colliders, and needs some.
    pub fn add(&mut self, body: Body, colliders: impl IntoIterator<Item = Collider>) -> BodyId {
        let call = &mut Call::new("Physics::add", &mut self.warnings);
        let handle = self.world.insert_body(body.build(call));
        for collider in colliders {
            self.world.insert_collider(collider.build(call), Some(handle));
        }
        BodyId(handle)
    }

    /// Removes a body, with its colliders and its ropes.
    pub fn remove(&mut self, body: BodyId) {
        self.world.remove_body(body.0);
        self.couplings.retain(|(it, _), _| *it != body);
    }

    /// Whether a body has not been removed.
    pub fn contains(&self, body: BodyId) -> bool {
        self.world.bodies.contains(body.0)
    }

    /// A body as it is now.
    ///
    /// # Panics
    /// If it has been removed.
    #[track_caller]
    pub fn body(&self, body: BodyId) -> Body {
        Body::of(self.world.bodies.get(body.0).expect("a body was read after it was removed"))
    }

    /// Where to draw a body in a frame that is `progress` of the way through the last step.
    ///
    /// # Panics
    /// If it has been removed.
    #[track_caller]
    pub fn shown_at(&self, body: BodyId, progress: f32) -> Vec2 {
        let now = self.body(body).position;
        self.previous.get(&body).map_or(now, |before| before.translation.lerp(now, progress))
    }

    /// Changes a body's velocity.
    pub fn set_velocity(&mut self, body: BodyId, velocity: Vec2) {
        if let Some(velocity) =
            body::held_velocity(&mut self.call("Physics::set_velocity"), velocity)
        {
            self.change(body, |it| it.set_linvel(velocity, true));
        }
    }

    /// Gives a body the velocity that takes it to `position` in the next step.
    pub fn move_to(&mut self, body: BodyId, position: Vec2) {
        let Some(it) = self.world.bodies.get_mut(body.0) else { return };
        let call = &mut Call::new("Physics::move_to", &mut self.warnings);
        let position = call.vector("the position", position, FAR).unwrap_or(it.translation());
        let velocity = body::held_velocity(call, (position - it.translation()) / TICK);
        it.set_linvel(velocity.unwrap_or_default(), true);
    }

    /// Puts a body somewhere at once, touching nothing on the way.
    pub fn teleport(&mut self, body: BodyId, position: Vec2) {
        if let Some(position) = self.call("Physics::teleport").vector("the position", position, FAR)
        {
            self.previous.remove(&body);
            self.couplings.retain(|(it, _), _| *it != body);
            self.change(body, |it| it.set_translation(position, true));
        }
    }

    /// Gives a body's first collider the outline of `like`.
    pub fn reshape(&mut self, body: BodyId, like: Collider) {
        if let Some(&first) = self.world.bodies.get(body.0).and_then(|it| it.colliders().first()) {
            let shape = like.into_shape(&mut self.call("Physics::reshape"));
            self.world.colliders[first].set_shape(shape);
        }
    }

    /// Keeps a point on each of two bodies, given from its origin, no more than `length` apart. The
    /// rope can go slack.
    pub fn tie(&mut self, ends: [(BodyId, Vec2); 2], length: f32) -> RopeId {
        let [(first, on_first), (second, on_second)] = ends;
        let can_tie = self.contains(first) && self.contains(second) && first != second;
        let mut call = self.call("Physics::tie");
        let [on_first, on_second] =
            [on_first, on_second].map(|it| call.vector("an end", it, LARGEST));
        let length = call.number("the length", length, 0.0..=FAR).map(|it| it.max(SMALLEST));
        let (true, Some(on_first), Some(on_second), Some(length)) =
            (can_tie, on_first, on_second, length)
        else {
            return RopeId(ImpulseJointHandle::invalid());
        };
        let rope = RopeJointBuilder::new(length).local_anchor1(on_first).local_anchor2(on_second);
        RopeId(self.world.insert_impulse_joint(first.0, second.0, rope))
    }

    /// Removes a rope.
    pub fn untie(&mut self, rope: RopeId) {
        self.world.remove_impulse_joint(rope.0);
    }

    /// Moves everything on by one tick.
    pub fn step(&mut self) {
        let call = &mut Call::new("Physics::step", &mut self.warnings);
        self.world.gravity =
            call.vector("the gravity", self.world.gravity, FAR).unwrap_or_default();
        self.previous.clear();
        let moving = self.world.bodies.iter().filter(|(_, body)| !body.is_fixed());
        self.previous.extend(moving.map(|(handle, body)| (BodyId(handle), *body.position())));
        self.step_with_pushes();
        self.listener.hand_over(&mut self.touches);
        Moves { world: &mut self.world, starts: &self.previous }
            .sweep(&mut self.neighbours, &mut self.touches);
        rest::choose_thresholds(&mut self.world);
    }

    /// What met or parted in the last step. What passed right through something has done both, in
    /// that order. Removing a body reports nothing.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Those of one body, with that body first in each.
    pub fn touches_of(&self, body: BodyId) -> impl Iterator<Item = Touch> {
        self.touches.iter().filter_map(move |touch| touch.seen_from(body))
    }

    /// Makes `origin` the new (0, 0), so that an endless world keeps its precision.
    pub fn shift_origin(&mut self, origin: Vec2) {
        let Some(origin) = self.call("Physics::shift_origin").vector("the origin", origin, FAR)
        else {
            return;
        };
        for (_, body) in self.world.bodies.iter_mut() {
            body.set_translation(body.translation() - origin, false);
        }
        let loose = self.world.colliders.iter_mut().filter(|(_, it)| it.parent().is_none());
        loose.for_each(|(_, collider)| collider.set_translation(collider.translation() - origin));
        self.previous.values_mut().for_each(|pose| pose.translation -= origin);
        self.touches.iter_mut().for_each(|touch| touch.point -= origin);
    }

    /// Adds every body's state to a scene's hash.
    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        for (_, body) in self.world.bodies.iter() {
            let Body { position, velocity, angle, spin, .. } = Body::of(body);
            hasher.add_vec2(position).add_vec2(velocity).add_vec2(Vec2::new(angle, spin));
        }
    }

    /// What has been held to a limit or left out so far. Each cause is listed, and logged, once.
    pub fn warnings(&self) -> &[String] {
        self.warnings.all()
    }

    fn call(&mut self, name: &'static str) -> Call<'_> {
        Call::new(name, &mut self.warnings)
    }

    fn change(&mut self, body: BodyId, change: impl FnOnce(&mut RigidBody)) {
        self.world.bodies.get_mut(body.0).map(change);
    }
}
