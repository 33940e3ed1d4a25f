use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::item::{Item, Kind, Pen, shared_styles};
use super::{Layer, MaskStyle, Shader};
use crate::effect::Blend;
use crate::hold::FAR;
use crate::math::{Color, direction};

/// Things that are drawn once into a texture, which is then shown for as long as this is kept. It is
/// drawn again only if the window's scale or the camera's zoom changes, so it stays sharp. For a
/// picture that changes, make a new one whenever it does: the last one's texture is used again.
///
/// One that holds particles is drawn again in every frame, with those of the scene that shows it.
#[derive(Clone, Debug)]
pub struct Drawing(Arc<Recorded>);

#[derive(Debug)]
struct Recorded {
    size: Vec2,
    layer: Layer,
    has_particles: bool,
    blend: Blend,
}

impl Drawing {
    /// Records what `draw` does between (0, 0) and `size`.
    pub fn new(size: Vec2, draw: impl FnOnce(&mut Layer)) -> Self {
        let size = size.map(|side| if side.is_nan() { 0.0 } else { side.clamp(0.0, FAR) });
        let mut layer = Layer::recorded(draw);
        Self(Arc::new(Recorded {
            size,
            has_particles: layer.has_particles(),
            blend: layer.lift_blend(),
            layer,
        }))
    }

    pub(super) fn size(&self) -> Vec2 {
        self.0.size
    }

    pub(super) fn layer(&self) -> &Layer {
        &self.0.layer
    }

    pub(super) fn blend(&self) -> Blend {
        self.0.blend
    }

    pub(super) fn has_particles(&self) -> bool {
        self.0.has_particles
    }

    pub(super) fn has_no_clone(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl PartialEq for Drawing {
    /// Whether the two are clones of one drawing.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Changes the drawing or the [viewport](super::Canvas::viewport) just shown. It scales and turns
/// about its top left corner.
#[derive(Debug)]
pub struct DrawingStyle<'a> {
    pub(super) list: &'a mut Layer,
}

shared_styles!(DrawingStyle);

impl<'a> DrawingStyle<'a> {
    /// Multiplies its size by `factor`.
    pub fn scale(self, factor: f32) -> Self {
        self.list.last().quad.extent *= factor;
        self
    }

    /// Turns it clockwise by `angle`.
    pub fn rotated(self, angle: f32) -> Self {
        self.list.last().quad.axis = direction(angle);
        self
    }

    /// Multiplies its colours and its opacity by `color`'s.
    pub fn tint(self, color: Color) -> Self {
        self.list.last().quad.color *= Vec4::from(color.premultiplied());
        self
    }

    /// Shows it only where `mask` draws something, as [`with_mask`](Layer::with_mask) does: for a round minimap.
    pub fn masked(self, mask: impl FnOnce(&mut Layer)) -> MaskStyle<'a> {
        let (mut content, item) =
            (Layer::default(), self.list.items.pop().expect("a style follows its item"));
        content.shadings.extend(item.shading.and_then(|_| self.list.shadings.pop()));
        let (pen, shading) = (Pen::default(), item.shading.and(Some(std::num::NonZeroU32::MIN)));
        let kind = match item.kind {
            Kind::Drawing(_) => {
                content.drawings.extend(self.list.drawings.pop());
                Kind::Drawing(0)
            }
            viewport => viewport,
        };
        content.items.push(Item { pen, kind, shading, ..item });
        let Pen { layer, y, blend, .. } = item.pen;
        self.list
            .push_masked(content, Layer::recorded(mask), false)
            .layer(layer)
            .sort_y(y)
            .blend(blend)
    }

    /// Has `shader` colour it.
    pub fn shader(self, shader: &Shader, params: [f32; 4]) -> Self {
        self.list.shade_since(self.list.items.len() - 1, shader, params);
        self
    }
}
