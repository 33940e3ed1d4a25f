//! Pictures of text in the built-in font.

use std::sync::Arc;

use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Family, FontSystem, Metrics, Shaping, SwashCache, Weight, fontdb,
};
use glam::{IVec2, ivec2};

use super::Image;
use crate::error::{Error, Result, within};
use crate::limits::{TEXT_LENGTH, TEXT_PIXELS, TEXT_SIZE};

const FAMILY: &str = "Inter Variable";
/// From one line to the next, in font sizes.
const LEADING: f32 = 1.15;

/// It has none of the system's fonts.
fn built_in_font() -> FontSystem {
    let mut database = fontdb::Database::new();
    let inter = Arc::new(damascene_fonts_inter::INTER_VARIABLE);
    database.load_font_source(fontdb::Source::Binary(inter));
    database.set_sans_serif_family(FAMILY);
    FontSystem::new_with_locale_and_db("en".to_owned(), database)
}

impl Image {
    /// `text` in bold white letters of the font `size`, with its lines centred, trimmed to its ink.
    ///
    /// It uses only the built-in font, which has Latin, Greek and Cyrillic, so that every machine gets
    /// the same pixels. A character that the font lacks is an error, as is a text with no ink.
    pub fn from_text(text: &str, size: f32) -> Result<Self> {
        within("a text's size", size, 4.0, TEXT_SIZE)?;
        within("a text's length", text.chars().count() as u32, 1, TEXT_LENGTH)?;
        let (mut fonts, mut rasterizer) = (built_in_font(), SwashCache::new());
        let attributes = Attrs::new()
            .family(Family::SansSerif)
            .weight(Weight::EXTRA_BOLD)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let mut buffer = Buffer::new_empty(Metrics::new(size, size * LEADING));
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut fonts, false);

        let (mut inked, mut min, mut max) = (Vec::new(), IVec2::MAX, IVec2::MIN);
        for line in buffer.layout_runs() {
            for glyph in line.glyphs {
                if glyph.glyph_id == 0 {
                    let lacking = line.text.get(glyph.start..glyph.end).unwrap_or_default();
                    return Err(Error::Other(format!("the built-in font has no {lacking:?}")));
                }
                let glyph = glyph.physical((-line.line_w / 2.0, line.line_y.round()), 1.0);
                let image = rasterizer.get_image(&mut fonts, glyph.cache_key).as_ref();
                let Some(ink) = image.filter(|it| !it.data.is_empty()).map(|it| it.placement)
                else {
                    continue;
                };
                let corner = ivec2(glyph.x + ink.left, glyph.y - ink.top);
                min = min.min(corner);
                max = max.max(corner + ivec2(ink.width as i32, ink.height as i32));
                if u64::from((max - min).x as u32) * u64::from((max - min).y as u32)
                    > u64::from(TEXT_PIXELS)
                {
                    return Err(Error::Other(format!(
                        "the text takes more than the limit of {TEXT_PIXELS} pixels; make it smaller or shorter"
                    )));
                }
                inked.push((corner, glyph.cache_key));
            }
        }
        if inked.is_empty() {
            return Err(Error::Other("the text has nothing to show".to_owned()));
        }

        let whole = (max - min).as_uvec2();
        let mut pixels = vec![[255, 255, 255, 0u8]; whole.element_product() as usize];
        for (corner, key) in inked {
            let Some(image) = rasterizer.get_image(&mut fonts, key) else { continue };
            let [left, top] = (corner - min).to_array().map(|it| it as usize);
            let rows = pixels.chunks_mut(whole.x as usize).skip(top);
            for (row, levels) in rows.zip(image.data.chunks(image.placement.width as usize)) {
                for (pixel, &level) in row[left..].iter_mut().zip(levels) {
                    pixel[3] = pixel[3].max(level);
                }
            }
        }
        Ok(Self::new(whole, pixels.into_flattened()))
    }
}
