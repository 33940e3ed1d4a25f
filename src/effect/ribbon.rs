use serde::{Deserialize, Serialize};

use super::Texture;
use super::notation::{color_ramp, ramp};
use crate::limits;
use crate::math::{Color, Ramp};
use crate::picture::Sprite;

/// A band along the path that something has just taken. The ramps run from its head to its tail.
///
/// It is for [particles](super::Look::ribbon), or for [a game's own things](crate::render::Layer::ribbon).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ribbon {
    /// How much of the path it covers, up to [`limits::TRAIL`].
    pub seconds: f32,
    /// In world pixels.
    #[serde(with = "ramp")]
    pub width: Ramp<f32>,
    /// A particle's own colour multiplies it.
    #[serde(with = "color_ramp")]
    pub color: Ramp<Color>,
    /// A picture that is stretched along it, with its right side at the head.
    #[serde(skip)]
    pub sprite: Option<Sprite>,
    /// Where an effect file's `sprite` comes from. It is the first picture there.
    pub texture: Option<Texture>,
}

impl Ribbon {
    /// One that narrows to a point and fades away.
    pub fn tapered(seconds: f32, width: f32, color: Color) -> Self {
        Self {
            seconds,
            width: [(0.0, width), (1.0, 0.0)].into(),
            color: [(0.0, color), (1.0, color.faded(0.0))].into(),
            sprite: None,
            texture: None,
        }
    }

    /// Its seconds within their limit, unless it has no length.
    pub(crate) fn span(&self) -> Option<f32> {
        (self.seconds > 0.0).then(|| self.seconds.min(limits::TRAIL))
    }
}

impl Default for Ribbon {
    fn default() -> Self {
        Self::tapered(0.4, 4.0, Color::WHITE)
    }
}
