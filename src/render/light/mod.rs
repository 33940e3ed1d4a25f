//! Light. What gives and what stops it is drawn into a coarse grid, and radiance cascades find what arrives
//! everywhere. Each lit thing then multiplies its colour by that as it is drawn.

mod cones;
mod cpu;
mod gpu;
mod layout;
mod lighter;
mod media;
mod particles;

use glam::Vec2;
pub use gpu::LightKernels;
pub use lighter::{LightMap, Lighter};
use serde::{Deserialize, Serialize};

use super::Canvas;
use crate::hold::{Call, FAR};
use crate::limits::LIGHT;
use crate::math::{Color, Rect, direction};

/// How far round the view things still give and stop light, as a share of the view's longer side.
const MARGIN: f32 = 0.125;
/// An area that glows lights a place with its colour, times its strength and its area, over this times the distance.
const DILUTION: f32 = 50.0;

/// What [`Canvas::lighting`] needs to light the world.
///
/// ```
/// use motefield::prelude::*;
///
/// let cave = |canvas: &mut Canvas| {
///     canvas.background = Color::hex(0x908070);
///     canvas.lighting = Some(Lighting::ambient(Color::hex(0x101018)));
///     canvas.point_light(vec2(400.0, 360.0), 80.0, Color::hex(0xffc080));
///     canvas.circle(vec2(600.0, 360.0), 50.0, Color::hex(0x605050)).blocks_light();
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The light that everything gets, even in shadow.
    pub ambient: Color,
    /// The distance, in the world's pixels, over which the air dims light to a third. It is 600 by default.
    pub reach: f32,
    /// How much light a white wall throws back, from 0 to 1. It is 0.6 by default, and 0 halves the cost.
    pub bounce: f32,
}

impl Lighting {
    /// The usual lighting, with this much light everywhere.
    pub const fn ambient(ambient: Color) -> Self {
        Self { ambient, reach: 600.0, bounce: 0.6 }
    }

    pub(super) fn held(self, call: &mut Call) -> Self {
        let Color { r, g, b, .. } = self.ambient;
        let [r, g, b] =
            [r, g, b].map(|it| call.number("the ambient light", it, 0.0..=4.0).unwrap_or(0.0));
        Self {
            ambient: Color { r, g, b, a: 1.0 },
            reach: call.number("the reach", self.reach, 1.0..=f32::INFINITY).unwrap_or(600.0),
            bounce: call.number("the bounce", self.bounce, 0.0..=1.0).unwrap_or(0.0),
        }
    }
}

/// What a thing does with light, in a scene that has [`Lighting`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Optics {
    /// It is lit, unless its blend is not alpha, and casts no shadow.
    #[default]
    Lit,
    /// It keeps its own colours.
    Unlit,
    /// It keeps them, and gives them as light, this strongly: up to 1,000.
    Glows(f32),
    /// It is lit, casts a shadow where it is opaque, and throws some light back in its colour.
    Blocks,
    /// It is lit, and each 16 pixels of it multiply the light that passes through by this colour.
    Tints(Color),
}

/// [`Optics`] in the four bytes that every item has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Lit,
    Unlit,
    /// In 64ths.
    Glows(u16),
    Blocks,
    Tints([u8; 3]),
}

impl From<Optics> for Role {
    fn from(optics: Optics) -> Self {
        match optics {
            Optics::Lit => Self::Lit,
            Optics::Unlit => Self::Unlit,
            Optics::Glows(strength) => {
                Self::Glows((strength.clamp(0.0, LIGHT) * 64.0).ceil() as u16)
            }
            Optics::Blocks => Self::Blocks,
            Optics::Tints(Color { r, g, b, .. }) => {
                Self::Tints([r, g, b].map(|it| (it * 255.0).round() as u8))
            }
        }
    }
}

impl Role {
    pub fn changes_light(self) -> bool {
        !matches!(self, Self::Lit | Self::Unlit)
    }
}

/// How finely light is worked out. The cost is about in proportion to the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightQuality {
    /// 80 cells across the view, which a CPU can afford.
    #[serde(alias = "Low", alias = "LOW")]
    Low,
    /// 160 cells.
    #[serde(alias = "Medium", alias = "MEDIUM")]
    Medium,
    /// 240 cells.
    #[serde(alias = "High", alias = "HIGH")]
    High,
}

/// A point or a cone light.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec2,
    color: Color,
    /// A point's radius, or a cone's range.
    size: f32,
    /// Its direction, and the angle across it.
    cone: Option<(Vec2, f32)>,
}

impl Canvas {
    /// A light that shines every way, if the scene has [`lighting`](Self::lighting). It is as bright as
    /// `color` at `radius`, and half as bright twice as far away. Any number cost next to nothing.
    pub fn point_light(&mut self, position: Vec2, radius: f32, color: Color) {
        self.add_lamp("Canvas::point_light", Lamp { position, color, size: radius, cone: None });
    }

    /// A beam that points at `angle` and is `spread` radians across. It starts as bright as `color`, and
    /// fades to nothing at `range`. Each costs a little time, and particles cast no shadow in it.
    pub fn cone_light(
        &mut self,
        position: Vec2,
        angle: f32,
        spread: f32,
        range: f32,
        color: Color,
    ) {
        let call = &mut Call::new("Canvas::cone_light", &mut self.warnings);
        let way = call.number("the angle", angle, -FAR..=FAR).map(direction);
        if let Some(cone) = way.zip(call.number("the spread", spread, 0.0..=std::f32::consts::TAU))
        {
            self.add_lamp(
                "Canvas::cone_light",
                Lamp { position, color, size: range, cone: Some(cone) },
            );
        }
    }

    /// The part of the world whose things give and stop light: a margin round what is [`visible`](Self::visible).
    pub fn lit_area(&self) -> Rect {
        let visible = self.visible();
        visible.grown(visible.size().max_element() * MARGIN)
    }

    fn add_lamp(&mut self, name: &'static str, lamp: Lamp) {
        let call = &mut Call::new(name, &mut self.warnings);
        let held = (|| {
            let [r, g, b, _] =
                lamp.color.premultiplied().map(|it| call.number("the colour", it, 0.0..=1_000.0));
            let (position, size) = (
                call.vector("the position", lamp.position, FAR)?,
                call.number("the size", lamp.size, 0.0..=1e6)?,
            );
            Some(Lamp { position, size, color: Color { r: r?, g: g?, b: b?, a: 1.0 }, ..lamp })
        })();
        self.lamps.extend(held);
    }
}
