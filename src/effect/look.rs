use crate::math::{Color, Ramp};
use crate::picture::Sprite;

/// How an emitter's particles are drawn. The ramps run from birth to death.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// One colour ramp per tag. Higher tags use the last one.
    pub colors: Vec<Ramp<Color>>,
    /// A particle's width, in world pixels.
    pub size: Ramp<f32>,
    /// Each particle is larger or smaller by up to this fraction of its size.
    pub size_spread: f32,
    /// How particles combine with what is under them.
    pub blend: Blend,
    /// One picture per tag, all from one sheet, tinted by the colour. Higher tags use the last one.
    /// With none, a solid square.
    pub sprites: Vec<Sprite>,
    /// Which way the pictures point.
    pub facing: Facing,
    /// Runs the ramps round in this many seconds, from a random start, instead of once over a life:
    /// for twinkling.
    pub cycle: Option<f32>,
}

/// Which way a particle's picture points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// As it was drawn.
    Upright,
    /// With its right side forward.
    Travel,
    /// Any way, turning at up to this many radians a second.
    Spin(f32),
}

impl Look {
    /// Squares of light that keep one colour and size.
    pub fn glow(color: Color, size: f32) -> Self {
        Self {
            colors: vec![Ramp::constant(color)],
            size: Ramp::constant(size),
            size_spread: 0.0,
            blend: Blend::Additive,
            sprites: Vec::new(),
            facing: Facing::Upright,
            cycle: None,
        }
    }

    /// The tags that have a colour or a picture of their own.
    pub(crate) fn tags(&self) -> usize {
        self.colors.len().max(self.sprites.len())
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::glow(Color::WHITE, 2.0)
    }
}

/// How something combines with what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// It covers it, as far as it is opaque.
    Alpha,
    /// It adds its light.
    Additive,
}

impl Blend {
    /// `color` for the one blend state that the renderer uses, premultiplied "over". Light that
    /// covers nothing is added.
    pub(crate) fn apply(self, color: Color) -> [f32; 4] {
        let [r, g, b, a] = color.premultiplied();
        [r, g, b, if self == Self::Alpha { a } else { 0.0 }]
    }
}
