//! Shapes text and keeps its glyphs in one atlas of fixed size.

use std::collections::HashMap;

use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Family, FeatureTag, FontFeatures, FontSystem, Metrics,
    Shaping, SwashCache, SwashContent, Weight,
};
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::instances::Quad;
use super::text::Text;
use super::textures::{Filter, Texture, Textures};
use crate::gpu::Gpu;
use crate::picture::lettering::{FAMILY, built_in_font};

/// The largest texture that every adapter has.
const ATLAS_SIDE: u32 = 2048;
/// Text is shaped once at this size, and scaled.
const SHAPING: Metrics = Metrics::new(100.0, 130.0);
/// Larger glyphs are drawn magnified, so that a few cannot fill the atlas.
const LARGEST_GLYPH: f32 = 320.0;

pub struct Glyphs {
    fonts: FontSystem,
    has_system_fonts: bool,
    rasterizer: SwashCache,
    /// For regular and for bold text: each string's layout, and whether this frame used it.
    shaped: [HashMap<String, (Buffer, bool)>; 2],
    atlas: Texture,
    pub binding: wgpu::BindGroup,
    space: etagere::AtlasAllocator,
    /// `None` for a glyph with no ink.
    placed: HashMap<CacheKey, Option<Placed>>,
    is_full: bool,
}

#[derive(Clone, Copy)]
struct Placed {
    corner: UVec2,
    size: UVec2,
    /// From the pen to the top left corner.
    bearing: IVec2,
}

impl Glyphs {
    pub fn new(gpu: &Gpu, textures: &Textures) -> Self {
        let atlas = Texture::for_image(gpu, UVec2::splat(ATLAS_SIDE));
        Self {
            fonts: built_in_font(),
            has_system_fonts: false,
            rasterizer: SwashCache::new(),
            shaped: Default::default(),
            binding: textures.bind(gpu, &atlas, Filter::Linear),
            atlas,
            space: etagere::AtlasAllocator::new(etagere::Size::splat(ATLAS_SIDE as i32)),
            placed: HashMap::new(),
            is_full: false,
        }
    }

    /// Empties the atlas if it ran out of room. Text laid out before that must be laid out again.
    pub fn make_room(&mut self) -> bool {
        if self.is_full {
            self.space.clear();
            self.placed.clear();
        }
        std::mem::take(&mut self.is_full)
    }

    /// Forgets the strings that the frame did not use.
    pub fn end_frame(&mut self) {
        for strings in &mut self.shaped {
            strings.retain(|_, (_, used)| std::mem::take(used));
        }
    }

    /// Appends a quad for each glyph, on a pixel grid that starts at `origin` and has `density`
    /// pixels to a unit.
    pub fn lay_out(
        &mut self,
        gpu: &Gpu,
        (string, text): (&str, &Text),
        (origin, density): (Vec2, f32),
        quads: &mut Vec<Quad>,
    ) {
        let density = density.min(LARGEST_GLYPH / text.size);
        let scale = text.size * density / SHAPING.font_size;
        let pen = (text.position - origin) * density;
        // Too small to see, too far to address, or not a number.
        if !(scale > 0.001 && pen.abs().cmplt(Vec2::splat(1e6)).all()) {
            return;
        }
        let weight = usize::from(text.is_bold);
        let (string, (mut buffer, _)) = self.shaped[weight]
            .remove_entry(string)
            .unwrap_or_else(|| (string.to_owned(), (self.shape(string, text.is_bold), true)));
        buffer.set_size(text.width.map(|width| width * SHAPING.font_size / text.size), None);
        buffer.shape_until_scroll(&mut self.fonts, false);
        let height = buffer.layout_runs().count() as f32 * SHAPING.line_height;
        for line in buffer.layout_runs() {
            let start = vec2(0.0, line.line_y) - vec2(line.line_w, height) * text.anchor;
            let start = (pen + start * scale).round();
            if !start.abs().cmplt(Vec2::splat(1e7)).all() {
                continue;
            }
            for glyph in line.glyphs.iter().map(|glyph| glyph.physical(start.into(), scale)) {
                let Some(placed) = self.place(gpu, glyph.cache_key) else { continue };
                let extent = placed.size.as_vec2() / 2.0;
                let center = (ivec2(glyph.x, glyph.y) + placed.bearing).as_vec2() + extent;
                let [near, far] = [placed.corner, placed.corner + placed.size]
                    .map(|corner| corner.as_vec2() / ATLAS_SIDE as f32);
                let quad = Quad::new(origin + center / density, extent / density, text.color);
                quads.push(Quad { detail: [near.x, near.y, far.x, far.y], ..quad });
            }
        }
        self.shaped[weight].insert(string, (buffer, true));
    }

    fn shape(&mut self, string: &str, is_bold: bool) -> Buffer {
        // Digits of one width keep a changing number from shaking.
        let mut features = FontFeatures::new();
        if string.contains(|character: char| character.is_ascii_digit()) {
            features.enable(FeatureTag::new(b"tnum"));
        }
        let attributes = Attrs::new()
            .family(Family::SansSerif)
            .weight(if is_bold { Weight::EXTRA_BOLD } else { Weight::MEDIUM })
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING)
            .font_features(features);
        let mut buffer = Buffer::new_empty(SHAPING);
        buffer.set_text(string, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.fonts, false);

        let lacks_glyphs =
            buffer.layout_runs().flat_map(|line| line.glyphs).any(|it| it.glyph_id == 0);
        if lacks_glyphs && !std::mem::replace(&mut self.has_system_fonts, true) {
            // Finding them can take a good part of a second, so it waits until some text needs them.
            let mut database = self.fonts.db().clone();
            database.load_system_fonts();
            database.set_sans_serif_family(FAMILY);
            let locale = sys_locale::get_locale().unwrap_or_default();
            self.fonts = FontSystem::new_with_locale_and_db(locale, database);
            return self.shape(string, is_bold);
        }
        buffer
    }

    fn place(&mut self, gpu: &Gpu, key: CacheKey) -> Option<Placed> {
        if let Some(&placed) = self.placed.get(&key) {
            return placed;
        }
        let placed = self.rasterize(gpu, key);
        self.placed.insert(key, placed);
        placed
    }

    fn rasterize(&mut self, gpu: &Gpu, key: CacheKey) -> Option<Placed> {
        let image = self.rasterizer.get_image_uncached(&mut self.fonts, key)?;
        let ink = uvec2(image.placement.width, image.placement.height);
        if image.content != SwashContent::Mask || ink.min_element() == 0 {
            return None;
        }
        // A clear border keeps neighbours out of the filter.
        let size = ink + 2;
        let Some(room) = self.space.allocate(etagere::size2(size.x as i32, size.y as i32)) else {
            self.is_full = true;
            return None;
        };
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        let rows = pixels.chunks_mut(size.x as usize).skip(1);
        for (row, coverage) in rows.zip(image.data.chunks(ink.x as usize)) {
            row[1..].iter_mut().zip(coverage).for_each(|(pixel, &level)| *pixel = [level; 4]);
        }
        let corner = ivec2(room.rectangle.min.x, room.rectangle.min.y).as_uvec2();
        self.atlas.write(gpu, corner, size, size.x, &pixels);
        Some(Placed {
            corner,
            size,
            bearing: ivec2(image.placement.left, -image.placement.top) - 1,
        })
    }
}
