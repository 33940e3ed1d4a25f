//! Text as a scene asks for it.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;

use super::Font;
use super::layout::EM;
use super::shaper::Request;
use crate::kernels::Quad;
use crate::math::{Color, Rect, direction};
use crate::render::Layer;
use crate::render::item::{Kind, shared_styles};

/// A layer's texts, with all their characters in one string.
#[derive(Debug, Default)]
pub struct Texts {
    characters: String,
    items: Vec<Text>,
    /// Where in its text each starts, and its colour.
    spans: Vec<(u32, Color)>,
}

#[derive(Debug)]
pub struct Text {
    bytes: Range<usize>,
    spans: Range<usize>,
    pub font: Option<Font>,
    pub anchor: Vec2,
    size: f32,
    pub color: Color,
    pub width: Option<f32>,
    pub outline: Option<(f32, Color)>,
    pub shadow: Option<(Vec2, Color)>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck_out: bool,
}

impl Texts {
    /// A text, what to shape for it, and its spans.
    pub fn get(&self, index: u32) -> (&Text, Request<'_>, &[(u32, Color)]) {
        let text = &self.items[index as usize];
        let width = text.width.map(|width| width * EM / text.size()).filter(|it| it.is_finite());
        let request =
            Request { text: &self.characters[text.bytes.clone()], is_bold: text.is_bold, width };
        (text, request, &self.spans[text.spans.clone()])
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        let of_text =
            |it: &Text| [Some(it.color), it.outline.map(|it| it.1), it.shadow.map(|it| it.1)];
        self.items.iter().flat_map(of_text).flatten().chain(self.spans.iter().map(|it| it.1))
    }

    pub fn clear(&mut self) {
        self.characters.clear();
        self.items.clear();
        self.spans.clear();
    }

    /// Returns where it ends.
    fn append(&mut self, text: impl Display) -> usize {
        // Writing to a string fails only if `text` does, and then what it wrote is shown.
        _ = write!(self.characters, "{text}");
        self.characters.len()
    }
}

impl Text {
    pub fn size(&self) -> f32 {
        self.font.as_ref().map_or(self.size, |it| it.drawn_size(self.size))
    }

    /// Its box from its position, given the `size` of its layout.
    pub fn area(&self, size: Vec2) -> Rect {
        let size = size * self.size() / EM;
        Rect::new(-size * self.anchor, size)
    }
}

impl Layer {
    /// White text, 20 pixels high, with its top left corner at `position`.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextStyle<'_> {
        let texts = &mut self.texts;
        let (kind, bytes) =
            (Kind::Text(texts.items.len() as u32), texts.characters.len()..texts.append(text));
        texts.items.push(Text {
            bytes,
            spans: texts.spans.len()..texts.spans.len(),
            font: None,
            anchor: Vec2::ZERO,
            size: 20.0,
            color: Color::WHITE,
            width: None,
            outline: None,
            shadow: None,
            is_bold: false,
            is_italic: false,
            is_underlined: false,
            is_struck_out: false,
        });
        self.push(kind, Quad::placing(position, Color::WHITE));
        TextStyle { list: self }
    }
}

/// Changes the text just drawn.
#[derive(Debug)]
pub struct TextStyle<'a> {
    list: &'a mut Layer,
}

shared_styles!(TextStyle);

impl TextStyle<'_> {
    /// Sets the font, in place of the built-in one.
    pub fn font(self, font: &Font) -> Self {
        self.with(|it| it.font = Some(font.clone()))
    }

    /// Sets the font size.
    pub fn size(self, size: f32) -> Self {
        self.with(|it| it.size = size)
    }

    /// Sets the colour, but for that of its [spans](Self::span). Colour emoji take only its opacity.
    pub fn color(self, color: Color) -> Self {
        self.with(|it| it.color = color)
    }

    /// Adds more text in another colour. The whole is shaped, wrapped and anchored as one.
    pub fn span(self, text: impl Display, color: Color) -> Self {
        let texts = &mut self.list.texts;
        let (start, end) = (texts.characters.len(), texts.append(text));
        let text = texts.items.last_mut().expect("a style follows its item");
        texts.spans.push(((start - text.bytes.start) as u32, color));
        (text.bytes.end, text.spans.end) = (end, texts.spans.len());
        self
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.with(|it| it.is_bold = true)
    }

    /// Slants it.
    pub fn italic(self) -> Self {
        self.with(|it| it.is_italic = true)
    }

    /// Draws a line under it.
    pub fn underline(self) -> Self {
        self.with(|it| it.is_underlined = true)
    }

    /// Draws a line through it.
    pub fn strikethrough(self) -> Self {
        self.with(|it| it.is_struck_out = true)
    }

    /// Draws a border of this `width` round its letters, up to half of the font size.
    pub fn outline(self, width: f32, color: Color) -> Self {
        self.with(|it| it.outline = (width > 0.0).then_some((width, color)))
    }

    /// Draws a copy of it underneath, moved by `offset`.
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        self.with(|it| it.shadow = Some((offset, color)))
    }

    /// Turns it clockwise by `angle`, about its position.
    pub fn rotated(self, angle: f32) -> Self {
        self.list.last().quad.axis = direction(angle);
        self
    }

    /// Sets which point of the text is at its position, from (0, 0) for its top left corner to
    /// (1, 1) for its bottom right. Each line is aligned in the same way.
    pub fn anchor(self, x: f32, y: f32) -> Self {
        self.with(|it| it.anchor = Vec2::new(x, y))
    }

    /// Breaks its lines so that none is wider than `width`.
    pub fn wrap(self, width: f32) -> Self {
        self.with(|it| it.width = Some(width))
    }

    /// Puts its middle at its position.
    pub fn centered(self) -> Self {
        self.anchor(0.5, 0.5)
    }

    /// The rectangle round its lines as they are drawn, for a backing or for what comes next.
    #[doc(alias = "measure")]
    pub fn bounds(self) -> Rect {
        let (quad, texts) = (self.list.last().quad, &mut self.list.texts);
        let (text, request, _) = texts.get(texts.items.len() as u32 - 1);
        let font = text.font.clone().unwrap_or_default();
        quad.place_rect(text.area(font.inspect(request, true, |it| it.size)))
    }

    #[inline]
    fn with(self, change: impl FnOnce(&mut Text)) -> Self {
        change(self.list.texts.items.last_mut().expect("a style follows its item"));
        self
    }
}
