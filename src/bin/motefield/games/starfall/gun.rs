//! The ship's gun. Its bolts are particles, and each target is a collider that kills them.

use std::f32::consts::FRAC_PI_2;

use motefield::prelude::*;

use super::art::Art;
use super::ship;

pub const TOP_LEVEL: u32 = 4;
const RELOAD: u32 = 6;
const BOLT_SPEED: f32 = 1_150.0;
/// Each pair of barrels: how far out it is, and how far it is turned. A level adds a pair.
const BARRELS: [(f32, f32); TOP_LEVEL as usize] =
    [(7.0, 0.0), (22.0, 0.03), (24.0, 0.12), (26.0, 0.24)];

pub struct Gun {
    pub bolts: EmitterId,
    pub level: u32,
    /// It runs down whether or not the trigger is held, so tapping gains nothing.
    reload: u32,
}

impl Gun {
    pub fn new(particles: &mut Particles, art: &Art) -> Self {
        let bolts = particles.add(super::emitter("bolts").showing([art.bolt.clone()]));
        Self { bolts, level: 1, reload: 0 }
    }

    /// Returns whether it fired.
    pub fn tick(&mut self, particles: &mut Particles, ship: Vec2, is_triggered: bool) -> bool {
        self.reload = self.reload.saturating_sub(1);
        if !is_triggered || self.reload > 0 {
            return false;
        }
        self.reload = RELOAD;
        let pair = |&(out, turn): &(f32, f32)| {
            [-1.0, 1.0].map(|side| Shot {
                position: ship + vec2(side * out, out - 24.0),
                velocity: direction(side * turn - FRAC_PI_2) * BOLT_SPEED,
                ..Default::default()
            })
        };
        particles.fire(self.bolts, BARRELS[..self.level as usize].iter().flat_map(pair));
        true
    }

    pub fn upgrade(&mut self) -> bool {
        ship::raise(&mut self.level, TOP_LEVEL)
    }

    /// Places a target for this tick, and returns the latest report of the bolts that it stopped.
    pub fn strike(
        &self,
        particles: &mut Particles,
        target: u32,
        shape: impl Into<Shape>,
    ) -> Contacts {
        particles.collide(self.bolts, ColliderId(target), shape, Response::Kill);
        particles.contacts(self.bolts, ColliderId(target))
    }
}
