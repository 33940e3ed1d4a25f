use glam::{UVec2, Vec2, Vec4, uvec2, vec2};

use super::item::{Item, Kind, Pen, shared_styles};
use super::{Filter, Layer, Shader};
use crate::kernels::{QUAD_BUMPY, QUAD_TURNED, Quad};
use crate::math::{Color, direction};
use crate::picture::{Image, Patch, SpriteRef};

/// Changes the sprite just drawn. The order of the changes does not matter.
#[derive(Debug)]
pub struct SpriteStyle<'a> {
    list: &'a mut Layer,
    sprite: SpriteRef<'a>,
    /// The sprite's. It is worked out at once, where a game's loop can share it among many.
    patch: Patch,
    position: Vec2,
    scale: Vec2,
    mirror: Vec2,
    axis: Vec2,
    color: Vec4,
    pen: Pen,
    normal_map: Option<&'a Image>,
    shading: Option<(&'a Shader, [f32; 4])>,
    /// The pixels that keep their size at its top left, and at its bottom right.
    ends: Option<[UVec2; 2]>,
}

shared_styles!(SpriteStyle, own pen);

impl<'a> SpriteStyle<'a> {
    #[inline]
    pub(super) fn new(list: &'a mut Layer, sprite: SpriteRef<'a>, position: Vec2) -> Self {
        let (scale, mirror, axis) = (Vec2::ONE, Vec2::ONE, Vec2::X);
        Self {
            pen: list.pen,
            list,
            sprite,
            patch: sprite.patch(),
            position,
            scale,
            mirror,
            axis,
            color: Vec4::ONE,
            normal_map: None,
            shading: None,
            ends: None,
        }
    }

    /// Sets the point that is at its position, and that it turns, scales and flips about: from
    /// (0, 0) for its top left corner to (1, 1) for its bottom right.
    pub fn pivot(mut self, x: f32, y: f32) -> Self {
        self.sprite.cut.pivot = vec2(x, y);
        self.patch = self.sprite.patch();
        self
    }

    /// Multiplies its size by `factor`.
    pub fn scale(mut self, factor: f32) -> Self {
        self.mirror *= factor;
        self
    }

    /// Stretches it to `size`, before any [`scale`](Self::scale).
    pub fn size(mut self, size: Vec2) -> Self {
        self.scale = size / self.sprite.cut.size.as_vec2();
        self
    }

    /// Has [`size`](Self::size) stretch only its middle, and leave these many pixels at each side as
    /// they are: for panels, bars and ropes. It is never smaller than they are together.
    #[doc(alias = "nine_patch", alias = "9-slice")]
    pub fn nine_slice(mut self, left: u32, top: u32, right: u32, bottom: u32) -> Self {
        self.ends = Some([uvec2(left, top), uvec2(right, bottom)]);
        self
    }

    /// Another name for [`nine_slice`](Self::nine_slice), which reads better for a rope or a bar.
    pub fn keep_ends(self, left: u32, top: u32, right: u32, bottom: u32) -> Self {
        self.nine_slice(left, top, right, bottom)
    }

    /// Mirrors it from left to right if `flips`.
    pub fn flip_x(mut self, flips: bool) -> Self {
        self.mirror.x *= if flips { -1.0 } else { 1.0 };
        self
    }

    /// Mirrors it from top to bottom if `flips`.
    pub fn flip_y(mut self, flips: bool) -> Self {
        self.mirror.y *= if flips { -1.0 } else { 1.0 };
        self
    }

    /// Turns it clockwise by `angle`, after any flip.
    pub fn rotated(mut self, angle: f32) -> Self {
        self.axis = direction(angle);
        self
    }

    /// Multiplies its colours and its opacity by `color`'s.
    pub fn tint(mut self, color: Color) -> Self {
        self.color *= Vec4::from(color.premultiplied());
        self
    }

    /// Has `shader` colour it. Neighbours with one shader share a draw call, whatever their `params`.
    pub fn shader(mut self, shader: &'a Shader, params: [f32; 4]) -> Self {
        self.shading = Some((shader, params));
        self
    }

    /// Gives it relief under [lighting](super::Lighting). `normals` is laid out as the sprite's whole sheet is,
    /// with red for right and green for up.
    pub fn normal_map(mut self, normals: &'a Image) -> Self {
        self.normal_map = Some(normals);
        self
    }

    /// Sets how it is sampled, in place of the canvas's [`filter`](super::Canvas::filter).
    pub fn filter(mut self, filter: Filter) -> Self {
        self.pen.filter = Some(filter);
        self
    }
}

impl SpriteStyle<'_> {
    #[inline]
    fn pen(&mut self) -> &mut Pen {
        &mut self.pen
    }

    #[inline(always)]
    fn record(&mut self, patch: &Patch, pivot: Vec2, scale: Vec2) {
        let (extent, axis, color) = (scale * self.mirror, self.axis, self.color);
        let quad = Quad { center: pivot, extent, axis, color, ..Quad::default() }.showing(patch);
        let y = if self.pen.y.is_nan() { self.position.y } else { self.pen.y };
        let kind = Kind::Sprite(self.list.sheet_index(self.sprite.image, false));
        self.list.items.push(Item { quad, pen: Pen { y, ..self.pen }, kind, shading: None });
    }

    /// Apart, so that the usual case stays small.
    #[inline(never)]
    fn record_unusual(&mut self) {
        let first = self.list.items.len();
        match self.ends {
            None => self.record(&{ self.patch }, self.position, self.scale),
            Some(ends) => self.record_slices(ends),
        }
        if let Some(normals) = self.normal_map {
            // The lister turns the sheet's index into the way to it.
            let style = uvec2(
                QUAD_BUMPY | if self.patch.is_rotated { QUAD_TURNED } else { 0 },
                self.list.sheet_index(normals, false),
            );
            self.list.items[first..].iter_mut().for_each(|it| it.quad.style = style);
        }
        if let Some((shader, params)) = self.shading {
            self.list.shade_since(first, shader, params);
        }
    }

    /// Records up to nine parts: corners, edges and the middle.
    fn record_slices(&mut self, [near, far]: [UVec2; 2]) {
        let whole = self.sprite.cut.size;
        let (near, far) = (near.min(whole), far.min(whole.saturating_sub(near)));
        let size = (whole.as_vec2() * self.scale).max((near + far).as_vec2());
        let cuts = [UVec2::ZERO, near, whole - far, whole];
        let places = [Vec2::ZERO, near.as_vec2(), size - far.as_vec2(), size];
        for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))) {
            let [from, to] = [0, 1].map(|end| uvec2(cuts[x + end].x, cuts[y + end].y));
            let [min, max] = [0, 1].map(|end| vec2(places[x + end].x, places[y + end].y));
            if from.cmplt(to).all() {
                let offset = (min.midpoint(max) - self.sprite.cut.pivot * size) * self.mirror;
                let scale = (max - min) / (to - from).as_vec2();
                let center = self.position + self.axis.rotate(offset);
                self.record(&self.sprite.part(from, to - from).patch(), center, scale);
            }
        }
    }
}

/// Its quad depends on all of its style, so it is recorded only when that is complete.
impl Drop for SpriteStyle<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.ends.is_some() || self.shading.is_some() || self.normal_map.is_some() {
            return self.record_unusual();
        }
        self.record(&{ self.patch }, self.position, self.scale);
    }
}
