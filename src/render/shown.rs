//! One emitter as a frame shows it, by either way of drawing.

use std::f64::consts::TAU;

use glam::Vec2;

use super::layer::Drawn;
use crate::effect::{Blend, Facing, Look, Variety};
use crate::math::fixed::to_fixed2;
use crate::math::{Color, Ramp};
use crate::particles::Simulation;
use crate::particles::splat::{Palette, SPIN, TRAVEL, UPRIGHT};
use crate::time::TICK;

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// In the last step's tables.
    pub row: usize,
    pub look: &'a Look,
    /// The time on its clock.
    seconds: f64,
    shift: Vec2,
}

impl<'a> Shown<'a> {
    /// `None` if it has not been stepped, or has no colours.
    pub fn new(simulation: &'a Simulation, drawn: &Drawn, rewind: f32) -> Option<Self> {
        let (look, seconds) = simulation.particles().look(drawn.subject, rewind)?;
        let row = simulation.tables.index_of(drawn.subject.0)?;
        (!look.colors.is_empty()).then_some(Self { row, look, seconds, shift: drawn.shift })
    }

    pub fn colors(self, tag: usize) -> &'a Ramp<Color> {
        &self.look.colors[tag.min(self.look.colors.len() - 1)]
    }

    /// Its palette, if its shades start at `first`.
    pub fn palette(self, first: usize) -> Palette {
        let rounds = self.look.cycle.map(|period| self.seconds / f64::from(period));
        let (facing, rate) = match self.look.facing {
            _ if self.look.stretch > 0.0 => (TRAVEL, 0.0),
            Facing::Upright => (UPRIGHT, 0.0),
            Facing::Travel => (TRAVEL, 0.0),
            Facing::Spin(rate) => (SPIN, rate),
        };
        Palette {
            first: first as u32,
            tags: self.look.tags() as u32,
            shift: to_fixed2(self.shift),
            cycles: rounds.is_some().into(),
            phase: (rounds.unwrap_or(0.0).rem_euclid(1.0) * f64::from(u32::MAX)) as u32,
            size_spread: self.look.size_spread,
            facing,
            spin: (self.seconds * f64::from(rate) / TAU) as f32,
            stretch: self.look.stretch / TICK,
            covers: f32::from(self.look.blend == Blend::Alpha),
            varies: (self.look.variety != Variety::default()).into(),
        }
    }
}
