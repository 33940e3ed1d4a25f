use crate::math::{Color, Ramp};
use crate::picture::Image;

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
    /// The picture to draw, tinted by the colour. With `None`, a solid square.
    pub image: Option<Image>,
}

impl Look {
    /// Squares of light that keep one colour and size.
    pub fn glow(color: Color, size: f32) -> Self {
        Self {
            colors: vec![Ramp::constant(color)],
            size: Ramp::constant(size),
            size_spread: 0.0,
            blend: Blend::Additive,
            image: None,
        }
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
