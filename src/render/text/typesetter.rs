//! Turns a text into quads.

use std::sync::Arc;

use glam::{Vec2, Vec4, uvec2, vec2};

use super::glyphs::Glyphs;
use super::layout::{EM, Face, Glyph, Layout, Line};
use super::raster::GlyphKey;
use super::shaper::{Request, Shaper};
use super::sizes::Sizes;
use super::style::Text;
use super::{Font, Texts};
use crate::kernels::{QUAD_NEAREST, QUAD_UNSNAPPED, Quad};
use crate::math::{Color, Rect};
use crate::render::pages::{PageId, Pages};
use crate::render::target::Target;

/// Larger glyphs are drawn magnified, so that a few cannot fill a page.
const LARGEST_GLYPH: f32 = 320.0;

#[derive(Default)]
pub struct Typesetter {
    /// `None` is the built-in font.
    shapers: Vec<(Option<Font>, Shaper)>,
    pub glyphs: Glyphs,
    sizes: Sizes,
}

/// One text on one target. Lengths are in the target's pixels, and along the text's own axes.
struct Setting<'a> {
    text: &'a Text,
    layout: &'a Layout,
    /// From such pixels to the world.
    placing: Quad,
    pen: Vec2,
    /// The font size, and that of the glyphs that show it.
    size: f32,
    glyph_size: f32,
    density: f32,
}

/// What one copy of a text is drawn in.
#[derive(Clone, Copy)]
struct Ink<'a> {
    color: Color,
    spans: &'a [(u32, Color)],
    offset: Vec2,
    outline: f32,
    /// Whether it is the text itself, and not its shadow or its border.
    is_top: bool,
}

impl Typesetter {
    fn lay_out(&mut self, text: &Text, request: Request) -> Arc<Layout> {
        let font = text.font.as_ref().filter(|it| !it.sources().is_empty());
        let shaper = match self.shapers.iter().position(|it| it.0.as_ref() == font) {
            Some(index) => &mut self.shapers[index],
            None => self
                .shapers
                .push_mut((font.cloned(), Shaper::new(font.map_or(&[], Font::sources), true))),
        };
        shaper.1.lay_out(request)
    }

    /// A rectangle round all that a text draws.
    pub fn bounds(&mut self, texts: &Texts, index: u32, placing: &Quad) -> Rect {
        let (text, request, _) = texts.get(index);
        let shadow = text.shadow.map_or(0.0, |it| it.0.length());
        placing.place_rect(text.area(self.lay_out(text, request).size).grown(text.size() + shadow))
    }

    /// Gives `emit` each quad of a text, with the page of those that are glyphs.
    pub fn set(
        &mut self,
        pages: &mut Pages,
        (texts, index): (&Texts, u32),
        placing: &Quad,
        target: &Target,
        mut emit: impl FnMut(Quad, Option<PageId>),
    ) {
        let ((text, request, spans), density) = (texts.get(index), target.density);
        let (mut size, pen) = (text.size() * density, (placing.center - target.area.min) * density);
        // Too small to see, too far to address, or not a number.
        if !((0.1..1e7).contains(&size) && pen.abs().cmplt(Vec2::splat(1e7)).all()) {
            return;
        }
        let layout = &*self.lay_out(text, request);
        let reach = placing.place_rect(
            text.area(layout.size).grown(text.size() + text.shadow.map_or(0.0, |it| it.0.length())),
        );
        if !reach.overlaps(target.area) {
            return;
        }
        let pixel_size = text.font.as_ref().and_then(Font::pixel_size);
        size = text.font.as_ref().map_or(size, |it| it.drawn_size(size));
        let stand_in =
            if target.is_still || pixel_size.is_some() { None } else { self.sizes.stand_in(size) };
        let (origin, pen) = if placing.axis == Vec2::X {
            (target.area.min, pen)
        } else {
            (placing.center, Vec2::ZERO)
        };
        let setting = Setting {
            text,
            layout,
            placing: Quad { center: origin, extent: Vec2::splat(1.0 / density), ..*placing },
            pen,
            size,
            glyph_size: stand_in.unwrap_or(size).min(LARGEST_GLYPH),
            density,
        };

        let outline = text.outline.map_or(0.0, |it| (it.0 * density).min(size / 2.0));
        let under = |offset, color| Ink { color, spans: &[], offset, outline, is_top: false };
        let shadow = text.shadow.map(|(offset, color)| under(setting.along_axes(offset), color));
        let top = Ink { color: text.color, spans, offset: Vec2::ZERO, outline: 0.0, is_top: true };
        for ink in [shadow, text.outline.map(|it| under(Vec2::ZERO, it.1)), Some(top)]
            .into_iter()
            .flatten()
        {
            for line in &layout.lines {
                let (start, glyphs) =
                    (setting.start_of(line) + ink.offset, &layout.glyphs[line.glyphs.clone()]);
                for glyph in glyphs {
                    if let Some((quad, page)) =
                        setting.glyph(&mut self.glyphs, pages, glyph, start, &ink)
                    {
                        emit(quad, Some(page));
                    }
                }
                if text.is_underlined || text.is_struck_out {
                    setting.rules(glyphs, start, &ink).for_each(|quad| emit(quad, None));
                }
            }
        }
    }

    pub fn end_frame(&mut self, pages: &mut Pages) {
        self.shapers.retain(|(font, _)| !font.as_ref().is_some_and(Font::has_no_clone));
        self.shapers.iter_mut().for_each(|(_, shaper)| shaper.forget_unused());
        self.glyphs.end_frame(pages);
        self.sizes.end_frame();
    }
}

impl Ink<'_> {
    fn color_of(&self, glyph: &Glyph) -> Color {
        self.spans[..self.spans.partition_point(|it| it.0 <= glyph.byte)]
            .last()
            .map_or(self.color, |it| it.1)
    }
}

impl Setting<'_> {
    /// Whether its glyphs' pixels can be the target's.
    fn is_sharp(&self) -> bool {
        self.glyph_size == self.size && self.placing.axis == Vec2::X
    }

    /// An `offset` in the world, in whole pixels along the text's axes.
    fn along_axes(&self, offset: Vec2) -> Vec2 {
        (vec2(offset.dot(self.placing.axis), offset.dot(self.placing.axis.perp())) * self.density)
            .round()
    }

    fn start_of(&self, line: &Line) -> Vec2 {
        let start =
            vec2(0.0, line.baseline) - vec2(line.width, self.layout.size.y) * self.text.anchor;
        let start = self.pen + start * self.size / EM;
        if self.is_sharp() { start.round() } else { start }
    }

    #[inline]
    fn glyph(
        &self,
        glyphs: &mut Glyphs,
        pages: &mut Pages,
        glyph: &Glyph,
        start: Vec2,
        ink: &Ink,
    ) -> Option<(Quad, PageId)> {
        let face @ &Face { key, is_emboldened, pixel_size, .. } =
            &self.layout.faces[usize::from(glyph.face)];
        let (mut at, mut shift) = (start + glyph.position * (self.size / EM), 0);
        let glyph_size = pixel_size.unwrap_or(self.glyph_size);
        let enlargement = self.size / glyph_size;
        let mut outline = ink.outline / enlargement;
        if pixel_size.is_some() {
            (at, outline) =
                (at.round(), if outline > 0.0 { outline.round().max(1.0) } else { 0.0 });
        } else if self.is_sharp() {
            let quarters = (at.x * 4.0 + 0.5).floor();
            (at, shift) =
                (vec2((quarters / 4.0).floor(), at.y.round()), (quarters as i32 & 3) as u8);
        }
        let (size, id, is_italic) = (glyph_size.to_bits(), glyph.id, self.text.is_italic);
        let key = GlyphKey {
            face: key,
            size,
            id,
            outline: (outline * 4.0 + 0.5) as u16,
            shift,
            is_italic,
            is_emboldened,
        };
        let placed = glyphs.place(pages, face, key)?;
        let color = ink.color_of(glyph);
        let color =
            if placed.has_color && ink.is_top { Color::WHITE.faded(color.a) } else { color };
        // The clear pixel round it is needed only when it is filtered.
        let border = f32::from(self.is_sharp() && pixel_size.is_none());
        let quad = Quad {
            center: self.placing.place(at + placed.center * enlargement),
            extent: (placed.extent - border) * (enlargement / self.density),
            axis: self.placing.axis,
            style: uvec2(
                if pixel_size.is_some() && enlargement >= 1.0 { QUAD_NEAREST } else { 0 }
                    | QUAD_UNSNAPPED,
                0,
            ),
            color: Vec4::from(color.premultiplied()),
            detail: placed.corners + Vec4::new(1.0, 1.0, -1.0, -1.0) * border,
        };
        Some((quad, placed.page))
    }

    /// The lines under and through a line of `glyphs`, one for each run of a colour.
    fn rules(&self, glyphs: &[Glyph], start: Vec2, ink: &Ink) -> impl Iterator<Item = Quad> {
        glyphs.chunk_by(|a, b| ink.color_of(a) == ink.color_of(b)).flat_map(move |run| {
            let face = &self.layout.faces[0];
            let metrics = face.font.as_swash().metrics(&[]).scale(self.size);
            let unit = face.pixel_size.map_or(1.0, |it| self.size / it);
            let whole = move |length: f32| (length / unit).round() * unit;
            let thickness = whole(metrics.stroke_size.max(self.size / 16.0)).max(unit);
            let ends = || run.iter().flat_map(|it| it.span).map(|it| it * self.size / EM);
            let (left, right) =
                (ends().fold(f32::MAX, f32::min).round(), ends().fold(f32::MIN, f32::max).round());
            // A font may leave these at zero.
            let under = (-metrics.underline_offset).max(self.size / 12.0);
            let through = -metrics.strikeout_offset.max(self.size / 4.0);
            let tops = [(self.text.is_underlined, under), (self.text.is_struck_out, through)];
            tops.into_iter().filter(|it| it.0).map(move |(_, top)| {
                let area = Rect::new(start + vec2(left, whole(top)), vec2(right - left, thickness))
                    .grown(ink.outline);
                let (center, extent) =
                    (self.placing.place(area.center()), area.size() / 2.0 / self.density);
                Quad {
                    axis: self.placing.axis,
                    ..Quad::shape(center, extent, ink.color_of(&run[0]))
                }
            })
        })
    }
}
