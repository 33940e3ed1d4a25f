//! Calls that change everything that is drawn within them.

use glam::{Vec2, Vec4};

use super::item::{Clip, Kind, Pen, shared_styles};
use super::{Canvas, Layer, Optics};
use crate::effect::Blend;
use crate::kernels::Quad;
use crate::math::{Color, Rect};

#[derive(Debug)]
pub struct Masked {
    pub content: Layer,
    pub mask: Layer,
    /// Whether the content is kept where the mask is not.
    pub is_cutout: bool,
}

/// A canvas has its own, so that `draw` can use all of it.
macro_rules! scopes {
    ($owner:ident) => {
        impl $owner {
            /// Puts what `draw` does on `layer`, unless it names another. This is how particles and
            /// maps get a layer.
            #[inline]
            pub fn with_layer(&mut self, layer: i32, draw: impl FnOnce(&mut Self)) {
                self.is_layered |= layer != 0;
                self.with_pen(Pen { layer, ..self.pen }, draw);
            }

            /// Gives all that `draw` does one `y`, so that it stays together in a layer that is
            /// [sorted by y](Layer::sort_by_y): a figure with its shadow, its bar and its name.
            #[inline]
            pub fn with_sort_y(&mut self, y: f32, draw: impl FnOnce(&mut Self)) {
                self.with_pen(Pen { y, ..self.pen }, draw);
            }

            /// Gives all that `draw` does these `optics`, unless it names others. This is how a map's layer casts shadows.
            pub fn with_optics(&mut self, optics: Optics, draw: impl FnOnce(&mut Self)) {
                self.with_pen(Pen { role: optics.into(), ..self.pen }, draw);
            }

            /// Shows only the part of what `draw` does that is within `area`, to the nearest pixel.
            /// Clips can be nested.
            pub fn with_clip(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
                let outer = self.pen.clip;
                self.clips.push(Clip { area, outer });
                self.with_pen(Pen { clip: self.clips.len() as u32, ..self.pen }, draw);
            }

            /// Shows what `draw` does only where `mask` draws something, and as strongly as that is
            /// opaque. It is drawn as one picture, so its layers count only among themselves.
            pub fn with_mask(
                &mut self,
                mask: impl FnOnce(&mut Layer),
                draw: impl FnOnce(&mut Self),
            ) -> MaskStyle<'_> {
                self.with_masking(false, mask, draw)
            }

            /// The opposite of [`with_mask`](Self::with_mask): `holes` are cut out of what `draw` does.
            pub fn with_cutout(
                &mut self,
                holes: impl FnOnce(&mut Layer),
                draw: impl FnOnce(&mut Self),
            ) -> MaskStyle<'_> {
                self.with_masking(true, holes, draw)
            }

            #[inline]
            fn with_pen(&mut self, pen: Pen, draw: impl FnOnce(&mut Self)) {
                let outer = std::mem::replace(&mut self.pen, pen);
                draw(self);
                self.pen = outer;
            }

            fn with_masking(
                &mut self,
                is_cutout: bool,
                mask: impl FnOnce(&mut Layer),
                draw: impl FnOnce(&mut Self),
            ) -> MaskStyle<'_> {
                let inner = self.sorted_alike();
                let outer = Layer::swap_for(self, inner);
                draw(self);
                let content = Layer::swap_for(self, outer);
                self.push_masked(content, Layer::recorded(mask), is_cutout)
            }
        }
    };
}

scopes!(Layer);
scopes!(Canvas);

impl Layer {
    pub(super) fn recorded(draw: impl FnOnce(&mut Self)) -> Self {
        let mut layer = Self::default();
        draw(&mut layer);
        layer.arrange();
        layer
    }

    fn swap_for(&mut self, other: Self) -> Self {
        std::mem::replace(self, other)
    }

    pub(super) fn push_masked(
        &mut self,
        mut content: Self,
        mask: Self,
        is_cutout: bool,
    ) -> MaskStyle<'_> {
        content.arrange();
        let blend = content.lift_blend();
        self.push(Kind::Masked(self.masked.len() as u32), Quad::placing(Vec2::ZERO, Color::WHITE));
        self.masked.push(Masked { content, mask, is_cutout });
        MaskStyle { list: self }.blend(blend)
    }

    /// The blend for a picture of it. If all of it multiplies or screens, that is meant for what is under the picture.
    pub(super) fn lift_blend(&mut self) -> Blend {
        let is_common = |&blend: &Blend| {
            !self.items.is_empty() && self.items.iter().all(|it| it.pen.blend == blend)
        };
        let blend =
            [Blend::Multiply, Blend::Screen].into_iter().find(is_common).unwrap_or(Blend::Alpha);
        if blend == Blend::Multiply {
            // A clear picture has nothing to multiply.
            self.items.iter_mut().for_each(|it| it.pen.blend = Blend::Alpha);
        }
        blend
    }
}

/// Changes the picture of the masked things just drawn.
#[derive(Debug)]
pub struct MaskStyle<'a> {
    list: &'a mut Layer,
}

shared_styles!(MaskStyle);

impl MaskStyle<'_> {
    /// Multiplies its colours and its opacity by `color`'s.
    pub fn tint(self, color: Color) -> Self {
        self.list.last().quad.color *= Vec4::from(color.premultiplied());
        self
    }
}
