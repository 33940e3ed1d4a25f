//! A shaped text, at no particular size.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

/// The font size that a layout's lengths are for.
pub const EM: f32 = 100.0;
pub const LINE_HEIGHT: f32 = 130.0;

#[derive(Default)]
pub struct Layout {
    pub size: Vec2,
    pub lines: Vec<Line>,
    pub glyphs: Vec<Glyph>,
    pub faces: Vec<Face>,
}

pub struct Line {
    pub glyphs: Range<usize>,
    pub width: f32,
    pub baseline: f32,
}

pub struct Glyph {
    pub id: u16,
    pub face: u16,
    /// Where its characters start in the text.
    pub byte: u32,
    /// From the left end of the baseline.
    pub position: Vec2,
    /// The part of the line that it takes up.
    pub span: [f32; 2],
}

/// A font file at one weight.
pub struct Face {
    pub font: Arc<cosmic_text::Font>,
    /// Unique to it.
    pub key: u64,
    pub weight: u16,
    /// Whether bold was asked of a face that has none.
    pub is_emboldened: bool,
    pub pixel_size: Option<f32>,
}
