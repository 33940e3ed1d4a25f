//! Turns one glyph into pixels, with swash.

use glam::{IVec2, UVec2, ivec2, uvec2};
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Angle, Join, Stroke, Transform, Vector};

use super::layout::Face;
use crate::render::textures::premultiply;

/// A damaged font can have a glyph of any size. One that is more than this many font sizes across is left out.
const WIDEST: f32 = 12.0;

/// All that decides a glyph's pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub face: u64,
    /// The bits of the font size, in pixels.
    pub size: u32,
    pub id: u16,
    /// How far it is grown all round, and how far it is moved to the right, in quarters of a pixel.
    pub outline: u16,
    pub shift: u8,
    pub is_italic: bool,
    pub is_emboldened: bool,
}

/// A glyph's pixels, premultiplied, with a clear one all round.
pub struct Raster {
    pub pixels: Vec<[u8; 4]>,
    pub size: UVec2,
    /// From the pen to the top left corner.
    pub bearing: IVec2,
    pub has_color: bool,
}

/// `None` if it has no ink.
pub fn rasterize(context: &mut ScaleContext, face: &Face, key: GlyphKey) -> Option<Raster> {
    let (font, size, is_pixel_art) =
        (face.font.as_swash(), f32::from_bits(key.size), face.pixel_size.is_some());
    let weight = font
        .variations()
        .normalized_coords([(swash::tag_from_bytes(b"wght"), f32::from(face.weight))]);
    let scaler = &mut context.builder(font).size(size).normalized_coords(weight).build();
    let colored = scaler.scale_color_outline(key.id).map(|it| it.bounds());
    let bounds = colored.or_else(|| scaler.scale_outline(key.id).map(|it| it.bounds()));
    if bounds.is_some_and(|it| it.width().max(it.height()) > WIDEST * size) {
        return None;
    }
    let mut render = Render::new(&[
        Source::ColorOutline(0),
        Source::ColorBitmap(StrikeWith::BestFit),
        Source::Outline,
    ]);
    // swash cuts the edge off a colour glyph that does not start on a whole pixel.
    let aligned =
        colored.map(|it| Vector::new(it.min.x.round() + 1e-3, it.min.y.round() - 1e-3) - it.min);
    render.offset(aligned.unwrap_or(Vector::new(f32::from(key.shift) / 4.0, 0.0)));
    render
        .transform(key.is_italic.then(|| Transform::skew(Angle::from_degrees(12.0), Angle::ZERO)));
    render.embolden(if key.is_emboldened && !is_pixel_art { size / 40.0 } else { 0.0 });
    let mut parts = vec![render.render(scaler, key.id)?];
    let has_color = parts[0].content == Content::Color;
    if key.outline > 0 && !has_color {
        let mut stroke = Stroke::new(f32::from(key.outline) / 2.0);
        render.style(*stroke.join(if is_pixel_art { Join::Miter } else { Join::Round }));
        parts.extend(render.render(scaler, key.id));
    }
    if key.is_emboldened && is_pixel_art {
        // Bold pixel art is drawn twice, a pixel apart.
        let mut copies = parts.clone();
        copies.iter_mut().for_each(|it| it.placement.left += 1);
        parts.extend(copies);
    }
    let mut raster = join(&parts, has_color)?;
    if is_pixel_art {
        raster
            .pixels
            .iter_mut()
            .filter(|_| !has_color)
            .for_each(|it| *it = [if it[3] < 128 { 0 } else { 255 }; 4]);
    }
    Some(raster)
}

/// The brightest of `parts` at each pixel.
fn join(parts: &[Image], has_color: bool) -> Option<Raster> {
    let inked = || parts.iter().filter(|it| !it.data.is_empty() && it.placement.width > 0);
    let corner_of = |part: &Image| ivec2(part.placement.left, -part.placement.top);
    let bearing = inked().map(corner_of).reduce(IVec2::min)? - 1;
    let ends =
        inked().map(|it| corner_of(it) + uvec2(it.placement.width, it.placement.height).as_ivec2());
    let size = (ends.reduce(IVec2::max)? + 1 - bearing).as_uvec2();
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    for part in inked() {
        let (corner, channels) =
            ((corner_of(part) - bearing).as_uvec2(), if has_color { 4 } else { 1 });
        let rows = pixels.chunks_mut(size.x as usize).skip(corner.y as usize);
        for (row, levels) in rows.zip(part.data.chunks(part.placement.width as usize * channels)) {
            for (pixel, levels) in row[corner.x as usize..].iter_mut().zip(levels.chunks(channels))
            {
                *pixel = match (levels, part.source) {
                    (&[r, g, b, a], Source::ColorBitmap(_)) => premultiply([r, g, b, a]),
                    (&[r, g, b, a], _) => [r, g, b, a],
                    _ => [levels[0].max(pixel[3]); 4],
                };
            }
        }
    }
    Some(Raster { pixels, size, bearing, has_color })
}
