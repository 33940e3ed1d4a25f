//! One emitter as a frame shows it, by either way of drawing.

use std::f64::consts::TAU;

use glam::Vec2;

use super::DrawMethod;
use crate::effect::{Blend, Driver, Facing, Variety};
use crate::kernels::{
    BY_AGE, BY_DATA, BY_SPEED, MIRROR, Palette, Quad, SPIN, Swatch, TRAVEL, UPRIGHT, quad_for,
    style_of,
};
use crate::math::fixed::to_fixed2;
use crate::math::{Color, Ramp};
use crate::particles::{EmitterId, EmitterView, Live, ParticleView};
use crate::time::TICK;

/// An emitter in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    pub emitter: EmitterId,
    pub method: Option<DrawMethod>,
    pub shift: Vec2,
}

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub emitter: EmitterView<'a>,
    shift: Vec2,
}

impl<'a> Shown<'a> {
    /// `None` if it has not been stepped, or has no colours.
    pub fn new(view: ParticleView<'a>, drawn: &Drawn, rewind: f32) -> Option<Self> {
        let emitter = view.emitter(drawn.emitter, rewind)?;
        (!emitter.look.colors.is_empty()).then_some(Self { emitter, shift: drawn.shift })
    }

    pub fn colors(self, tag: usize) -> &'a Ramp<Color> {
        &self.emitter.look.colors[tag.min(self.emitter.look.colors.len() - 1)]
    }

    /// The quad of one of its particles that is in main memory.
    #[inline]
    pub fn quad(
        self,
        palette: &Palette,
        (state, id, [own, slot]): Live,
        rewind: i32,
        pixel: f32,
        swatches: &[Swatch],
    ) -> Quad {
        let style = style_of(palette, &state, &own, &slot);
        quad_for(self.emitter.row, palette, &state, id, &style, rewind, pixel, swatches)
    }

    /// Its palette, if its shades start at `first`.
    pub fn palette(self, first: usize) -> Palette {
        let rounds = self.emitter.look.cycle.map(|period| self.emitter.seconds / f64::from(period));
        let (facing, rate) = match self.emitter.look.facing {
            _ if self.emitter.look.stretch > 0.0 => (TRAVEL, 0.0),
            Facing::Upright | Facing::Ways(_) => (UPRIGHT, 0.0),
            Facing::Mirror => (MIRROR, 0.0),
            Facing::Travel => (TRAVEL, 0.0),
            Facing::Spin(rate) => (SPIN, rate),
        };
        let look = self.emitter.look;
        let (driver, [start, end]) = match look.driver {
            Driver::Age => (BY_AGE, [0.0, 1.0]),
            Driver::Speed(range) => (BY_SPEED, range),
            Driver::Data { index, range } => (BY_DATA + u32::from(index.min(3)), range),
        };
        let has_say = self.emitter.has_styles || driver >= BY_DATA;
        Palette {
            driver,
            driver_start: start,
            driver_gain: if start == end { 0.0 } else { 1.0 / (end - start) },
            extra_slots: if has_say { self.emitter.row.extra_slots } else { 0 },
            frames: if look.flipbook { look.sprites.len() as u32 } else { 0 },
            ways: if let Facing::Ways(ways) = look.facing { ways.into() } else { 0 },
            flash: [look.flash.r, look.flash.g, look.flash.b, look.flash.a].into(),
            first: first as u32,
            tags: self.emitter.look.tags() as u32,
            shift: to_fixed2(self.shift),
            cycles: rounds.is_some().into(),
            phase: (rounds.unwrap_or(0.0).rem_euclid(1.0) * f64::from(u32::MAX)) as u32,
            size_spread: self.emitter.look.size_spread,
            facing,
            spin: (self.emitter.seconds * f64::from(rate) / TAU) as f32,
            stretch: self.emitter.look.stretch / TICK,
            covers: f32::from(self.emitter.look.blend != Blend::Additive),
            varies: (self.emitter.look.variety != Variety::default()).into(),
            ..Default::default()
        }
    }
}
