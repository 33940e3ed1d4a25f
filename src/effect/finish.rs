//! How particles join up when they are drawn, and the looks that matter has by itself.

use serde::{Deserialize, Serialize};

use super::{Blend, Emitter, Look, MatterKind};
use crate::math::{Color, Ramp};

/// Whether an emitter's particles are drawn one by one, or as one mass.
///
/// For a mass, the distance between particles is their [matter](super::Matter)'s spacing, or else their size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Finish {
    /// One by one.
    Dots,
    /// As solid grains, each a little lighter or darker than its colour.
    Grains,
    /// As one smooth body. Its colour's opacity is how much that hides what is behind it.
    Liquid(Liquid),
}

/// The surface of a [`Finish::Liquid`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Liquid {
    /// How bright its edge is, from 0 to 1.
    pub edge: f32,
    /// How white it turns where it is fast, from 0 to 1.
    pub foam: f32,
    /// The most that it shifts what is behind it, in pixels.
    pub refraction: f32,
    /// How much light it gives off, from 0 to 1. One that glows is hotter where it is fast, and has a crust.
    pub glow: f32,
}

impl Default for Liquid {
    /// Water's.
    fn default() -> Self {
        Self { edge: 1.0, foam: 1.0, refraction: 16.0, glow: 0.0 }
    }
}

impl MatterKind {
    /// How it is drawn, unless a look has a finish.
    pub fn finish(self) -> Finish {
        match self {
            Self::Water => Finish::Liquid(Liquid::default()),
            Self::Oil => {
                Finish::Liquid(Liquid { edge: 0.7, foam: 0.3, refraction: 6.0, glow: 0.0 })
            }
            Self::Lava => {
                Finish::Liquid(Liquid { edge: 0.0, foam: 0.0, refraction: 0.0, glow: 1.0 })
            }
            Self::Sand => Finish::Grains,
        }
    }

    /// Its look's `light` and `shadow`, unless that has either.
    fn optics(self) -> (f32, Option<Color>) {
        match self {
            Self::Water => (0.0, Some(Color::hex(0xf0fbff))),
            Self::Oil => (0.0, Some(Color::hex(0xf0d080))),
            Self::Lava => (1.0, None),
            Self::Sand => (0.0, Some(Color::hex(0x282018))),
        }
    }

    /// Its colour, unless a look has one.
    pub fn color(self) -> Color {
        match self {
            Self::Water => Color::hex(0x1c9cf0).faded(0.62),
            Self::Oil => Color::hex(0xd8a020).faded(0.8),
            Self::Lava => Color::hex(0xff5410),
            Self::Sand => Color::hex(0xe2b877),
        }
    }
}

impl Emitter {
    /// How it is drawn if its look has no finish: as its kind of matter is, unless it has sprites.
    pub fn usual_finish(&self) -> Finish {
        let matter = self.matter.filter(|_| self.look.sprites.is_empty());
        matter.map_or(Finish::Dots, |it| it.kind.finish())
    }

    /// Its look with all that its matter supplies, if it is drawn as a mass.
    pub(crate) fn look_of_mass(&self) -> Option<Look> {
        let finish = Some(self.look.finish.unwrap_or(self.usual_finish()))
            .filter(|it| *it != Finish::Dots)?;
        let mut look = Look { finish: Some(finish), blend: Blend::Alpha, ..self.look.clone() };
        if let Some(matter) = self.matter {
            look.size = Ramp::constant(matter.spacing);
            if (look.light, look.shadow) == (0.0, None) {
                (look.light, look.shadow) = matter.kind.optics();
            }
            if look.colors == Look::default().colors {
                look.colors = vec![Ramp::constant(matter.kind.color())];
            }
        }
        Some(look)
    }
}
