//! Picks a face for each character, and shapes text with cosmic-text.

use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language};
use cosmic_text::{
    Attrs, AttrsList, Buffer, Family, FeatureTag, FontFeatures, FontSystem, Metrics, Shaping,
    Stretch, Style, Weight,
};
use glam::vec2;
use rustc_hash::FxHashMap;
use swash::tag_from_bytes;
use unicode_segmentation::UnicodeSegmentation;

use super::font::Source;
use super::layout::{EM, Face, Glyph, LINE_HEIGHT, Layout, Line};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub text: &'a str,
    pub is_bold: bool,
    /// That of the longest line, at the size `EM`.
    pub width: Option<f32>,
}

pub struct Shaper {
    fonts: FontSystem,
    /// In order of preference, and so with the built-in one last.
    own: Vec<Own>,
    may_load_system: bool,
    /// The system's family of colour emoji, once its fonts are loaded.
    system_emoji: Option<String>,
    /// For regular and for bold text.
    shaped: [FxHashMap<String, Shaped>; 2],
}

struct Own {
    /// Made up, so that it cannot be mistaken for another.
    family: String,
    font: Arc<cosmic_text::Font>,
    /// For regular and for bold text.
    weights: [Weight; 2],
    has_color: bool,
    pixel_size: Option<f32>,
}

struct Shaped {
    buffer: Buffer,
    /// The last one, and the width that it was for.
    layout: (Option<f32>, Arc<Layout>),
    was_used: bool,
}

fn is_variable(font: &cosmic_text::Font) -> bool {
    font.as_swash().variations().find_by_tag(tag_from_bytes(b"wght")).is_some()
}

/// Whether a character only steers its neighbours, and needs no glyph.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e007f}')
}

/// cosmic-text panics on a line that these would split into paragraphs. Each stand-in has as many bytes.
fn without_paragraph_marks(text: &str) -> String {
    let stand_in = |character| match character {
        '\u{1c}'..='\u{1e}' => ' ',
        '\u{85}' => '\u{a0}',
        '\u{2029}' => '\u{2003}',
        other => other,
    };
    text.chars().map(stand_in).collect()
}

fn asks_for_color(grapheme: &str) -> bool {
    !grapheme.contains('\u{fe0e}')
        && grapheme.contains(|it| matches!(it, '\u{fe0f}' | '\u{1f1e6}'..='\u{1faff}'))
}

impl Shaper {
    pub fn new(sources: &[Source], may_load_system: bool) -> Self {
        let (mut database, built_in) = (Database::new(), Source::built_in());
        let add = |(index, Source { info, pixel_size, is_built_in }): (usize, &Source)| {
            let family = format!("Motefield {index}");
            let families = vec![(family.clone(), Language::English_UnitedStates)];
            let id = database.push_face_info(FaceInfo {
                families,
                style: Style::Normal,
                stretch: Stretch::Normal,
                ..info.clone()
            });
            let font = Arc::new(cosmic_text::Font::new(&database, id, info.weight)?);
            let weights = match (is_built_in, is_variable(&font)) {
                (true, _) => [Weight::MEDIUM, Weight::EXTRA_BOLD],
                (_, true) => [Weight::NORMAL, Weight::BOLD],
                _ => [info.weight; 2],
            };
            let has_color = [b"COLR", b"CBDT", b"sbix"]
                .iter()
                .any(|it| font.as_swash().table(tag_from_bytes(it)).is_some());
            Some(Own { family, font, weights, has_color, pixel_size: *pixel_size })
        };
        let own = sources.iter().chain([&built_in]).enumerate().filter_map(add).collect();
        let fonts = FontSystem::new_with_locale_and_db("en".to_owned(), database);
        Self { fonts, own, may_load_system, system_emoji: None, shaped: Default::default() }
    }

    pub fn lay_out(&mut self, Request { text, is_bold, width }: Request) -> Arc<Layout> {
        let known = self.shaped[usize::from(is_bold)].get_mut(text);
        if let Some(Shaped { layout: (known, layout), was_used, .. }) = known
            && *known == width
        {
            *was_used = true;
            return Arc::clone(layout);
        }
        let known = self.shaped[usize::from(is_bold)].remove_entry(text);
        let (text, mut buffer) = known.map_or_else(
            || (text.to_owned(), self.shape(text, is_bold)),
            |(text, it)| (text, it.buffer),
        );
        buffer.set_size(width, None);
        buffer.shape_until_scroll(&mut self.fonts, false);
        let layout = Arc::new(self.collect(&buffer, is_bold));
        let shaped = Shaped { buffer, layout: (width, Arc::clone(&layout)), was_used: true };
        self.shaped[usize::from(is_bold)].insert(text, shaped);
        layout
    }

    /// Forgets the texts that have not been laid out since the last call.
    pub fn forget_unused(&mut self) {
        self.shaped.iter_mut().for_each(|all| all.retain(|_, it| std::mem::take(&mut it.was_used)));
    }

    /// Forgets every text, if there are more than `count`.
    pub fn forget_beyond(&mut self, count: usize) {
        self.shaped.iter_mut().filter(|all| all.len() > count).for_each(FxHashMap::clear);
    }

    /// The first of its own faces that has all of `grapheme`, unless it is an emoji that the system may have in colour.
    fn face_for(&self, grapheme: &str) -> Option<usize> {
        let has_it = |own: &Own| {
            let characters = own.font.as_swash().charmap();
            grapheme.chars().all(|it| is_invisible(it) || characters.map(it) != 0)
        };
        if !asks_for_color(grapheme) {
            return self.own.iter().position(has_it);
        }
        let may_be_better = self.may_load_system || self.system_emoji.is_some();
        let plain = self
            .own
            .iter()
            .position(has_it)
            .filter(|&it| it + 1 < self.own.len() || !may_be_better);
        self.own.iter().position(|it| it.has_color && has_it(it)).or(plain)
    }

    fn shape(&mut self, text: &str, is_bold: bool) -> Buffer {
        let is_simple = self.own.len() == 1 && text.is_ascii();
        if !is_simple
            && self.may_load_system
            && text.graphemes(true).any(|it| self.face_for(it).is_none())
        {
            self.load_system_fonts();
        }
        // Digits of one width keep a changing number from shaking.
        let mut features = FontFeatures::new();
        if text.contains(|character: char| character.is_ascii_digit()) {
            features.enable(FeatureTag::new(b"tnum"));
        }
        let common = Attrs::new().font_features(features);
        let of_own = |index: usize| {
            let Own { family, weights, pixel_size, .. } = &self.own[index];
            let attributes =
                common.clone().family(Family::Name(family)).weight(weights[usize::from(is_bold)]);
            // Bold pixel art is a pixel wider.
            pixel_size
                .filter(|_| is_bold)
                .map_or(attributes.clone(), |it| attributes.letter_spacing(1.0 / it))
        };
        let mut buffer = Buffer::new_empty(Metrics::new(EM, LINE_HEIGHT));
        buffer.set_text(&without_paragraph_marks(text), &of_own(0), Shaping::Advanced, None);
        for line in buffer.lines.iter_mut().filter(|_| !is_simple) {
            let mut list = AttrsList::new(&of_own(0));
            for (start, grapheme) in line.text().grapheme_indices(true) {
                let attributes = match (self.face_for(grapheme), &self.system_emoji) {
                    (Some(0), _) => continue,
                    (Some(index), _) => of_own(index),
                    (None, Some(family)) if asks_for_color(grapheme) => {
                        common.clone().family(Family::Name(family))
                    }
                    // A family that nobody has, so that cosmic-text looks for one that suits the script.
                    (None, _) => common.clone().family(Family::Name("")).weight(if is_bold {
                        Weight::BOLD
                    } else {
                        Weight::NORMAL
                    }),
                };
                list.add_span(start..start + grapheme.len(), &attributes);
            }
            line.set_attrs_list(list);
        }
        buffer
    }

    /// Finding them can take a good part of a second, so it waits until some text needs them.
    fn load_system_fonts(&mut self) {
        static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
            let mut all = Database::new();
            all.load_system_fonts();
            all
        });
        let mut database = self.fonts.db().clone();
        SYSTEM.faces().for_each(|it| _ = database.push_face_info(it.clone()));
        let families = || database.faces().filter_map(|it| Some(&it.families.first()?.0));
        let named = |part: &str| families().find(|it| it.contains(part));
        self.system_emoji = named("Color Emoji").or_else(|| named("Emoji")).cloned();
        let locale = sys_locale::get_locale().unwrap_or_default();
        (self.fonts, self.may_load_system) =
            (FontSystem::new_with_locale_and_db(locale, database), false);
    }

    fn collect(&mut self, buffer: &Buffer, is_bold: bool) -> Layout {
        let (mut layout, mut paragraph, mut first_byte) = (Layout::default(), 0, 0);
        for run in buffer.layout_runs() {
            for line in &buffer.lines[std::mem::replace(&mut paragraph, run.line_i)..run.line_i] {
                first_byte += line.text().len() + line.ending().as_str().len();
            }
            // A right-to-left line is set against the right of its box.
            let left = if run.rtl {
                run.glyphs.iter().map(|it| it.x).fold(f32::MAX, f32::min)
            } else {
                0.0
            };
            let first = layout.glyphs.len();
            for glyph in run.glyphs {
                let Some(face) =
                    self.face_in(&mut layout.faces, glyph.font_id, glyph.font_weight, is_bold)
                else {
                    continue;
                };
                let x = glyph.x - left;
                layout.glyphs.push(Glyph {
                    id: glyph.glyph_id,
                    face: face as u16,
                    byte: (first_byte + glyph.start) as u32,
                    position: vec2(x + glyph.x_offset * EM, glyph.y - glyph.y_offset * EM),
                    span: [x, x + glyph.w],
                });
            }
            layout.lines.push(Line {
                glyphs: first..layout.glyphs.len(),
                width: run.line_w,
                baseline: run.line_y,
            });
            layout.size = vec2(layout.size.x.max(run.line_w), layout.size.y + LINE_HEIGHT);
        }
        layout
    }

    /// Its place among `faces`, to which it is added if it is new.
    fn face_in(
        &mut self,
        faces: &mut Vec<Face>,
        id: ID,
        weight: Weight,
        is_bold: bool,
    ) -> Option<usize> {
        faces.iter().position(|it| it.font.id() == id && it.weight == weight.0).or_else(|| {
            let font = self.fonts.get_font(id, weight)?;
            faces.push(Face {
                key: font.as_swash().key.value(),
                weight: weight.0,
                is_emboldened: is_bold
                    && !is_variable(&font)
                    && self.fonts.db().face(id)?.weight < Weight::SEMIBOLD,
                pixel_size: self
                    .own
                    .iter()
                    .find(|it| it.font.id() == id)
                    .and_then(|it| it.pixel_size),
                font,
            });
            Some(faces.len() - 1)
        })
    }
}
