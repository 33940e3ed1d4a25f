use glam::{Vec2, Vec4, vec2};

use super::item::Kind;
use super::{Canvas, Filter};
use crate::effect::Blend;
use crate::hold::{FAR, warn_once};
use crate::kernels::Quad;
use crate::math::{Color, Rect};
use crate::picture::Image;

/// A picture that repeats without a seam behind, or in front of, a world of any length.
#[derive(Clone, Debug)]
pub struct Backdrop {
    /// One tile.
    pub image: Image,
    /// Where one tile is while the camera is on (0, 0).
    pub tile: Rect,
    /// How far it moves when the world moves by 1: see [`Canvas::parallax`].
    pub parallax: Vec2,
    /// Whether it repeats across, and down.
    pub repeats: [bool; 2],
    /// What its colours are multiplied by.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// How it is sampled, if not in the canvas's way.
    pub filter: Option<Filter>,
}

impl Backdrop {
    /// A band from `top` down to `bottom`, which repeats across and moves across by `parallax`.
    pub fn band(image: Image, top: f32, bottom: f32, parallax: f32) -> Self {
        let size = image.size().as_vec2();
        Self {
            tile: Rect::new(vec2(0.0, top), size * (bottom - top) / size.y),
            image,
            parallax: vec2(parallax, 1.0),
            repeats: [true, false],
            tint: Color::WHITE,
            blend: Blend::Alpha,
            filter: None,
        }
    }

    /// Keeps it looking the same when `origin` becomes the world's (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2) {
        let shift = origin * self.parallax;
        if !shift.abs().cmple(Vec2::splat(FAR)).all() {
            return warn_once!("Backdrop::shift_origin: the origin is {origin}, and is left out");
        }
        let (corner, size) = (self.tile.min - shift, self.tile.size());
        self.tile =
            Rect::new(Vec2::select(self.repeats.into(), corner.rem_euclid(size), corner), size);
    }
}

impl Canvas {
    /// Draws as much of `backdrop` as the camera sees. Set the camera first.
    pub fn backdrop(&mut self, backdrop: &Backdrop) {
        let Backdrop { image, tile, parallax, repeats, tint, blend, filter } = backdrop;
        self.parallax(*parallax, |canvas| {
            // Its edges are whole pixels from a tile's, and out of sight.
            let seen = canvas.visible().grown(4.0);
            let [min, max] = [(seen.min, tile.min), (seen.max, tile.max)].map(|(seen, own)| {
                Vec2::select((*repeats).into(), tile.min + (seen - tile.min).round(), own)
            });
            let near = ((min - tile.min) / tile.size()).fract_gl();
            let far = near + (max - min) / tile.size();
            let corners = Vec4::from((near * image.size().as_vec2(), far * image.size().as_vec2()));
            let kind = Kind::Sprite(canvas.sheet_index(image, true));
            canvas
                .push(kind, Quad::picture(Rect { min, max }, corners, tint.premultiplied().into()));
            let item = canvas.last();
            (item.pen.blend, item.pen.filter) = (*blend, *filter);
            // In a sorted layer it is behind everything, unless it has been given a y.
            item.pen.y = item.pen.y.max(f32::MIN);
        });
    }
}
