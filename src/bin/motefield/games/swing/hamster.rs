//! The hamster, and what it has eaten.

use std::f32::consts::TAU;

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;

use super::art::{self, Art};
use super::{FLOOR, GRAVITY};
use crate::games::place;

pub const START: Vec2 = vec2(0.0, 330.0);
pub const RADIUS: f32 = 22.0;
/// The share of its speed into the ceiling that it keeps.
pub const REBOUND: f32 = 0.6;
pub const STAR_TICKS: u32 = ticks(3.0);
pub const MUSHROOM_TICKS: u32 = ticks(5.0);
/// Above this speed, the air slows it.
const CRUISE: f32 = 760.0;
const SPINS: f32 = 6.0;

pub struct Hamster {
    pub body: BodyId,
    /// The ticks that each power has left.
    pub doubled: u32,
    pub invincible: u32,
    is_hurt: bool,
    /// Seconds into its running.
    stride: f32,
}

/// A velocity after a tick in the air.
pub fn dragged(velocity: Vec2) -> Vec2 {
    velocity.move_towards(Vec2::ZERO, (velocity.length() - CRUISE).max(0.0) * 1.2 * TICK)
}

/// A velocity after a stomp: always upwards.
pub fn bounced(velocity: Vec2) -> Vec2 {
    vec2(velocity.x, -(0.6 * velocity.y).max(400.0))
}

impl Hamster {
    pub fn new(physics: &mut Physics) -> Self {
        let body = Body { stays_upright: true, ..Body::new(Motion::Dynamic, START) };
        let body = physics.add(body, [Collider::circle(RADIUS).surface(0.0, 0.0)]);
        Self { body, doubled: 0, invincible: 0, is_hurt: false, stride: 0.0 }
    }

    pub fn tick(&mut self, physics: &mut Physics) {
        self.doubled = self.doubled.saturating_sub(1);
        self.invincible = self.invincible.saturating_sub(1);
        self.steer(physics, dragged);
        self.stride =
            (self.stride + TICK * (1.0 + physics.body(self.body).velocity.length() / 350.0)) % 80.0;
    }

    pub fn eat_star(&mut self, physics: &mut Physics) {
        self.doubled = STAR_TICKS;
        self.steer(physics, |velocity| velocity * 1.1 + Vec2::X * 60.0);
    }

    pub fn eat_mushroom(&mut self) {
        self.invincible = MUSHROOM_TICKS;
    }

    pub fn bounce(&self, physics: &mut Physics) {
        self.steer(physics, bounced);
    }

    /// Throws it up to a height that is easy to swing from.
    pub fn toss(&self, physics: &mut Physics) {
        let rise = (physics.body(self.body).position.y.min(FLOOR) - 240.0).max(0.0);
        self.steer(physics, |_| vec2(260.0, -(2.0 * GRAVITY * rise).sqrt()));
    }

    pub fn knock_out(&mut self, physics: &mut Physics) {
        (self.is_hurt, self.doubled, self.invincible) = (true, 0, 0);
        self.steer(physics, |velocity| vec2(velocity.x * 0.12, -380.0));
    }

    fn steer(&self, physics: &mut Physics, change: impl FnOnce(Vec2) -> Vec2) {
        physics.set_velocity(self.body, change(physics.body(self.body).velocity));
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Vec2, velocity: Vec2, art: &Art) {
        if self.is_hurt {
            place(canvas, &art.ouch, at).rotated(velocity.y / 250.0);
            return;
        }
        let lean = (velocity.y / 900.0).clamp(-0.6, 0.6);
        let left = (self.invincible as f32 + 1.0 - canvas.progress()) / MUSHROOM_TICKS as f32;
        let (spin, tint) = if self.invincible > 0 {
            // It slows down and pales as the power runs out.
            let strength = (left * 4.0).min(1.0);
            let aura = [(0.4, art::SHIELD.faded(0.7 * strength)), (1.0, art::SHIELD.faded(0.0))];
            canvas.radial_gradient(at, 56.0, aura).additive();
            (-left * left * SPINS * TAU, Color::WHITE.lerp(art::SHIELD.brightened(1.25), strength))
        } else {
            (0.0, Color::WHITE)
        };
        place(canvas, art.hamster.at(self.stride), at).rotated(lean + spin).tint(tint);
    }
}
