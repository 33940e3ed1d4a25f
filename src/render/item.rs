//! One thing to draw, as a [`Layer`] records it.

use std::num::NonZeroU32;

use glam::Vec2;

use super::light::Role;
use super::{Filter, Layer};
use crate::effect::Blend;
use crate::kernels::Quad;
use crate::math::Rect;
use crate::particles::{EffectId, EmitterId};

#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// All of a shape or a sprite. For any other kind it has the position, scale, turn and tint.
    pub quad: Quad,
    pub pen: Pen,
    pub kind: Kind,
    /// Counts from 1 into the layer's shadings.
    pub shading: Option<NonZeroU32>,
}

/// Each index is into the layer's list for that kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Shape,
    Sprite(u32),
    Gradient(u32),
    #[cfg(feature = "text")]
    Text(u32),
    #[cfg(feature = "paths")]
    Path(u32),
    Mesh(u32),
    Ribbon(u32),
    Particles(u32),
    Drawing(u32),
    Masked(u32),
    /// One of the canvas's.
    Viewport(u32),
}

/// What every kind of item has.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// Counts the scenes that have drawn, because each goes over all layers of the last.
    pub scene: u8,
    pub blend: Blend,
    pub filter: Option<Filter>,
    pub role: Role,
    /// Counts from 1 into the layer's clips, or is 0.
    pub clip: u32,
    pub layer: i32,
    /// What it is sorted by, or NaN for its own.
    pub y: f32,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            scene: 0,
            blend: Blend::Alpha,
            filter: None,
            role: Role::Lit,
            clip: 0,
            layer: 0,
            y: f32::NAN,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clip {
    pub area: Rect,
    /// The one that it is within, as in a [`Pen`].
    pub outer: u32,
}

/// The particles that a scene can ask to have drawn.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Emitter(EmitterId),
    /// One, or all.
    Effects(Option<EffectId>),
}

impl Layer {
    /// A rectangle round an item, if that is known before it is drawn.
    pub(super) fn bounds_of(&self, Item { quad, kind, .. }: &Item) -> Option<Rect> {
        let own = match *kind {
            Kind::Shape => return Some(quad.bounds().grown(quad.detail.y / 2.0)),
            Kind::Sprite(_) | Kind::Gradient(_) => return Some(quad.bounds()),
            #[cfg(feature = "paths")]
            Kind::Path(index) => self.paths.bounds(index),
            Kind::Mesh(index) => self.meshes.bounds(index),
            Kind::Ribbon(index) => self.ribbons.bounds(index),
            Kind::Drawing(index) => Rect::new(Vec2::ZERO, self.drawings[index as usize].size()),
            _ => return None,
        };
        Some(quad.place_rect(own))
    }
}

/// The methods that every style has. The type needs a `list`, and a `pen` method unless it changes the last item.
macro_rules! shared_styles {
    ($style:ident) => {
        impl $style<'_> {
            #[inline]
            fn pen(&mut self) -> &mut $crate::render::item::Pen {
                &mut self.list.last().pen
            }
        }
        shared_styles!($style, own pen);
    };
    ($style:ident, own pen) => {
        impl $style<'_> {
            /// Puts it over all that its scene draws on lower layers. Everything is on layer 0 unless
            /// told otherwise, and within a layer the order is that of the calls.
            #[inline]
            pub fn layer(mut self, layer: i32) -> Self {
                self.pen().layer = layer;
                self.list.is_layered |= layer != 0;
                self
            }

            /// Sets its y for a layer that is [sorted by y](crate::render::Layer::sort_by_y).
            #[inline]
            pub fn sort_y(mut self, y: f32) -> Self {
                self.pen().y = y;
                self
            }

            /// Sets how it combines with what is under it.
            #[inline]
            pub fn blend(mut self, blend: $crate::effect::Blend) -> Self {
                self.pen().blend = blend;
                self
            }

            /// Sets what it does with light, in a scene that has [lighting](crate::render::Lighting).
            #[inline]
            pub fn optics(mut self, optics: $crate::render::Optics) -> Self {
                self.pen().role = optics.into();
                self
            }

            /// Has it give light in its own colours: [`Optics::Glows`](crate::render::Optics::Glows).
            pub fn glows(self, strength: f32) -> Self {
                self.optics($crate::render::Optics::Glows(strength))
            }

            /// Has it cast a shadow: [`Optics::Blocks`](crate::render::Optics::Blocks).
            pub fn blocks_light(self) -> Self {
                self.optics($crate::render::Optics::Blocks)
            }

            /// Adds its light to what is under it.
            #[inline]
            pub fn additive(self) -> Self {
                self.blend($crate::effect::Blend::Additive)
            }
        }
    };
}
pub(super) use shared_styles;

/// The methods that move a figure that has coordinates of its own.
macro_rules! placing_styles {
    ($style:ident) => {
        impl $style<'_> {
            /// Puts its own (0, 0) at `position`.
            pub fn at(self, position: glam::Vec2) -> Self {
                self.list.last().quad.center = position;
                self
            }

            /// Turns it clockwise by `angle`, about its own (0, 0).
            pub fn rotated(self, angle: f32) -> Self {
                self.list.last().quad.axis = $crate::math::direction(angle);
                self
            }

            /// Multiplies its size by `factor`, about its own (0, 0).
            pub fn scale(self, factor: f32) -> Self {
                self.list.last().quad.extent *= factor;
                self
            }
        }
    };
}
pub(super) use placing_styles;
