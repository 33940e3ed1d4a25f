use serde::{Deserialize, Serialize};

use super::notation::{
    angle, angle_pair, angle_ramp, color, color_pair, colors, optional_color, pair, ramp,
};
use super::{Finish, Ribbon};
use crate::limits;
use crate::math::{Color, Ramp, UVec2};
use crate::picture::Sprite;

/// In view pixels. A wider particle would look soft.
const WIDEST_SPLAT: f32 = 3.0;

/// How an emitter's particles are drawn. The ramps run from birth to death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// One colour ramp per tag. Higher tags use the last one.
    #[serde(rename = "color", with = "colors")]
    pub colors: Vec<Ramp<Color>>,
    /// A particle's width, in world pixels.
    #[serde(with = "ramp")]
    pub size: Ramp<f32>,
    /// Each particle is larger or smaller by up to this fraction of its size.
    pub size_spread: f32,
    /// How particles combine with what is under them.
    pub blend: Blend,
    /// Whether they join up into a liquid or grains. With `None`, matter does as its kind would, and in
    /// that kind's colour if the look is plain white.
    pub finish: Option<Finish>,
    /// One picture per tag, all from one sheet, tinted by the colour. Higher tags use the last one.
    /// With none, a solid square.
    #[serde(skip)]
    pub sprites: Vec<Sprite>,
    /// Where an effect file's `sprites` come from.
    pub texture: Option<Texture>,
    /// Whether the `sprites`, up to 64, are the frames of an animation that runs with the ramps.
    pub flipbook: bool,
    /// Which way the pictures point.
    pub facing: Facing,
    /// How far they are turned from there, clockwise.
    #[serde(with = "angle_ramp")]
    pub rotation: Ramp<f32>,
    /// Each is made longer by as far as it goes in this many seconds. It then faces its way.
    pub stretch: f32,
    /// How each differs from the ramps.
    pub variety: Variety,
    /// Runs the ramps round in this many seconds, from a random start, instead of once over a life:
    /// for twinkling.
    pub cycle: Option<f32>,
    /// What takes a particle along the ramps and the flip book.
    pub driver: Driver,
    /// What multiplies the colour of a particle that has just lost health, for a tenth of a second.
    #[serde(with = "color")]
    pub flash: Color,
    /// Whether lower particles are drawn over higher ones. Emitters with this that are drawn one after another
    /// are sorted together.
    pub sorts_by_y: bool,
    /// How strongly they light a scene that has [lighting](crate::render::Lighting), in their own colours. With 0, they do not.
    pub light: f32,
    /// What each 16 pixels of them multiply passing light by: black for sand, or a pale blue for water.
    #[serde(with = "optional_color")]
    pub shadow: Option<Color>,
    /// The seconds that the light left behind by each particle takes to fade, up to [`limits::TRAIL`]. With 0
    /// it leaves none. The cost is that of a pass over the picture, however many there are.
    pub trail: f32,
    /// A band behind each particle, for an emitter of up to [`limits::RIBBONS`].
    pub ribbon: Option<Ribbon>,
}

/// What takes a particle along its look's ramps. Each range gives the values at their two ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Driver {
    /// Its age, or the look's `cycle`.
    Age,
    /// Its speed.
    Speed(#[serde(with = "pair")] [f32; 2]),
    /// One of the four numbers of its data.
    Data {
        /// Which, from 0 to 3.
        index: u8,
        /// Its values at the ends of the ramps.
        #[serde(with = "pair")]
        range: [f32; 2],
    },
}

/// The most that a particle differs from its look's ramps, either way: at birth, and at death. Each
/// number is drawn by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variety {
    /// For each channel.
    #[serde(with = "color_pair")]
    pub color: [Color; 2],
    /// In pixels.
    #[serde(with = "pair")]
    pub size: [f32; 2],
    /// In radians.
    #[serde(with = "angle_pair")]
    pub rotation: [f32; 2],
}

/// An effect file's pictures. Files are named from the effect's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Texture {
    /// A white disc that fades to its rim.
    Disc,
    /// An image file.
    Image(String),
    /// An image file that is cut into equal cells.
    Grid {
        /// The image.
        file: String,
        /// The size of a cell.
        cell: UVec2,
    },
    /// Parts of an atlas.
    Atlas {
        /// The atlas.
        file: String,
        /// The names of frames, or of whole animations.
        frames: Vec<String>,
    },
    /// An image file's bytes, in Base64.
    Embedded(String),
}

impl Texture {
    /// The name of its file, if it has one.
    pub fn file_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Image(file) | Self::Grid { file, .. } | Self::Atlas { file, .. } => Some(file),
            Self::Disc | Self::Embedded(_) => None,
        }
    }
}

/// Which way a particle's picture points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Facing {
    /// As it was drawn.
    Upright,
    /// With its right side forward.
    Travel,
    /// As it was drawn while it goes right, and mirrored while it goes left.
    Mirror,
    /// Upright, with sprites for this many directions, from the right and on clockwise. With a flip book, each
    /// has an equal run of the frames.
    Ways(u8),
    /// Any way, turning at up to this many radians a second.
    Spin(#[serde(with = "angle")] f32),
}

impl Look {
    /// Squares of light that keep one colour and size.
    pub fn glow(color: Color, size: f32) -> Self {
        Self {
            colors: vec![Ramp::constant(color)],
            size: Ramp::constant(size),
            size_spread: 0.0,
            blend: Blend::Additive,
            finish: None,
            sprites: Vec::new(),
            facing: Facing::Upright,
            cycle: None,
            driver: Driver::Age,
            flash: Color::WHITE.brightened(4.0),
            sorts_by_y: false,
            light: 0.0,
            shadow: None,
            trail: 0.0,
            ribbon: None,
            texture: None,
            flipbook: false,
            rotation: Ramp::constant(0.0),
            stretch: 0.0,
            variety: Variety::default(),
        }
    }

    /// The most that a particle is wide, if it is a plain square within 3 view pixels at `zoom`, and is either
    /// only light or quite opaque. Many such are splatted, which is faster and takes less memory than quads.
    pub fn splat_width(&self, zoom: f32) -> Option<f32> {
        let widest = self.widest();
        let is_plain = self.sprites.is_empty()
            && self.stretch == 0.0
            && self.variety == Variety::default()
            && !self.sorts_by_y;
        let is_opaque = || self.colors.iter().flat_map(Ramp::stops).all(|it| it.1.a == 1.0);
        let is_even =
            || self.size_spread == 0.0 && self.size.stops().iter().all(|it| it.1 == widest);
        let can_cover =
            || self.blend == Blend::Alpha && widest * zoom >= 1.0 && is_opaque() && is_even();
        (is_plain
            && (self.blend == Blend::Additive || can_cover())
            && widest * zoom <= WIDEST_SPLAT)
            .then_some(widest)
    }

    /// The seconds of its trail within their limit, if it has one.
    pub(crate) fn trail_span(&self) -> Option<f32> {
        (self.trail > 0.0).then(|| self.trail.min(limits::TRAIL))
    }

    pub(crate) fn widest(&self) -> f32 {
        self.size.stops().iter().map(|stop| stop.1).fold(0.0, f32::max)
    }

    /// The tags that have a colour or a picture of their own.
    pub(crate) fn tags(&self) -> usize {
        self.colors.len().max(if self.flipbook { 0 } else { self.sprites.len() })
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::glow(Color::WHITE, 2.0)
    }
}

/// How something combines with what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Blend {
    /// It covers it, as far as it is opaque.
    Alpha,
    /// It adds its light.
    Additive,
    /// It darkens it by its colour, as tinted glass does.
    Multiply,
    /// It lightens it, but never beyond white.
    Screen,
}
