//! Turns late reports of the load on a body into a push that cannot make it ring.
//!
//! A body that speeds up has to take some matter along, and hears of that three ticks later. Were it to take
//! each report as it came, a light body would overshoot by more each time. So the load is smoothed, and the
//! body gets at once a drag that outweighs whatever the delay could add. At rest that drag is nothing, so the
//! body floats at its true depth.
//!
//! Each `Vec3` has a number for x, one for y and one for turning.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use rapier2d::prelude::RigidBody;

use crate::particles::{REPORT_DELAY, Sounding};
use crate::time::TICK;

/// The share of the way to the latest load that the smoothed one goes in a tick.
const SMOOTHING: f32 = 0.12;
/// The ticks by which the smoothed load is late.
const DELAY: f32 = (REPORT_DELAY + 1) as f32 + 1.0 / SMOOTHING;

/// What the reports say of one body.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub load: Vec3,
    pub near: Sounding,
    /// Of the upright box round the body.
    pub size: Vec2,
    pub gravity: Vec2,
}

/// What matter has lately done to one body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Immersion {
    load: Vec3,
    /// From 0 to 1: how steadily it has been touched.
    contact: f32,
    /// The weight and the firmness of what touches it.
    weight: f32,
    firmness: f32,
    /// The smoothed velocities of the body and of the matter round it.
    wake: Vec3,
    current: Vec3,
}

impl Immersion {
    /// Returns the impulse that the body is to get during its next step.
    pub fn push(&mut self, body: &RigidBody, surroundings: Surroundings) -> Vec3 {
        let Surroundings { load, near, gravity, .. } = surroundings;
        let velocity = body.linvel().extend(body.angvel());
        self.listen(load, near);
        if self.contact < 1e-3 {
            *self = Self::default();
        }
        if load == Vec3::ZERO {
            // The splash will be reported as the momentum of what the body takes along.
            self.wake = self.wake.lerp(velocity * 0.5, 1.0 - self.contact);
        }
        let mass =
            Vec2::splat(body.mass()).extend(body.mass_properties().effective_angular_inertia());
        // What it would have after the next step, with no drag.
        let momentum =
            mass * (velocity + (gravity * body.gravity_scale() * TICK).extend(0.0)) + self.load;

        let [inertial, buoyant, solid] = self.drags(surroundings);
        let towards = |extra: Vec3| {
            let all = (mass + inertial + buoyant + extra).max(Vec3::splat(f32::MIN_POSITIVE));
            (momentum + inertial * self.wake + (buoyant + extra) * self.current) / all
        };
        // Like friction, the drag of firm matter is no more than a few times its load.
        let (loose, held) = (towards(Vec3::ZERO), towards(solid));
        let pressed = (self.load.xy().length() + load.xy().length()) * 2.0;
        let most = Vec3::new(1.0, 1.0, surroundings.size.length() / 2.0) * pressed
            / (mass + inertial + buoyant).max(Vec3::splat(f32::MIN_POSITIVE));
        let next = loose + (held - loose).clamp(-most, most);

        self.wake += (next - self.wake) * SMOOTHING * self.contact;
        if self.contact > 0.0 { self.load + mass * next - momentum } else { Vec3::ZERO }
    }

    fn listen(&mut self, load: Vec3, near: Sounding) {
        let is_touched = load != Vec3::ZERO;
        if near.fill > 0.0 {
            (self.weight, self.firmness) = (near.weight, near.firmness);
            self.current += (near.velocity.extend(0.0) - self.current) * (SMOOTHING / 2.0);
        }
        self.load += (load - self.load) * SMOOTHING;
        // It outlasts the load, which would otherwise throw a light body high out of the water.
        self.contact = if is_touched { 1.0 } else { self.contact * (1.0 - SMOOTHING) };
    }

    /// The momentum that is lost in a tick for each unit of velocity. One drag is for the matter that the body
    /// takes along, one for the spring that its buoyancy is, and one for the stiffness of grains.
    fn drags(&self, Surroundings { size, gravity, .. }: Surroundings) -> [Vec3; 3] {
        let (weight, length) = (self.weight.max(1.0) * self.contact, size.max_element());
        let squared = length * length;
        let taken_along = (size.yx() * size.yx()).extend(squared * squared / 32.0) * 0.6;
        let pull = gravity.abs() * TICK * TICK;
        // A little of it acts sideways too, so that a boat does not drift for ever.
        let spring =
            (size.yx() * (pull + 0.2 * pull.yx())).extend(pull.length() * length * squared / 6.0);
        let stiffness = Vec3::new(1.0, 1.0, squared / 8.0)
            * length
            * self.firmness
            * self.firmness
            * self.firmness
            * 100.0;
        [taken_along * SMOOTHING, spring * DELAY * 2.5, stiffness].map(|it| it * weight)
    }
}
