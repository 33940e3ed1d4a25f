//! Text as a scene asks for it.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;

use crate::math::Color;

/// A layer's texts, with all their characters in one string.
#[derive(Debug, Default)]
pub(super) struct Texts {
    characters: String,
    items: Vec<Text>,
}

#[derive(Debug)]
pub(super) struct Text {
    bytes: Range<usize>,
    pub position: Vec2,
    pub anchor: Vec2,
    pub size: f32,
    pub color: Color,
    pub is_bold: bool,
    pub width: Option<f32>,
}

impl Texts {
    pub fn push(&mut self, text: impl Display, position: Vec2) -> TextStyle<'_> {
        let start = self.characters.len();
        // Writing to a string fails only if `text` does, and then what it wrote is shown.
        _ = write!(self.characters, "{text}");
        TextStyle(self.items.push_mut(Text {
            bytes: start..self.characters.len(),
            position,
            anchor: Vec2::ZERO,
            size: 20.0,
            color: Color::WHITE,
            is_bold: false,
            width: None,
        }))
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn get(&self, items: Range<usize>) -> impl Iterator<Item = (&str, &Text)> {
        self.items[items].iter().map(|text| (&self.characters[text.bytes.clone()], text))
    }

    pub fn since(&mut self, first: usize) -> &mut [Text] {
        &mut self.items[first..]
    }

    pub fn clear(&mut self) {
        self.characters.clear();
        self.items.clear();
    }
}

/// Changes the text just drawn.
#[derive(Debug)]
pub struct TextStyle<'a>(&'a mut Text);

impl TextStyle<'_> {
    /// Sets the font size.
    pub fn size(self, size: f32) -> Self {
        self.0.size = size;
        self
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        self.0.color = color;
        self
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.0.is_bold = true;
        self
    }

    /// Sets which point of the text is at its position, from (0, 0) for its top left corner to
    /// (1, 1) for its bottom right. Each line is aligned in the same way.
    pub fn anchor(self, x: f32, y: f32) -> Self {
        self.0.anchor = Vec2::new(x, y);
        self
    }

    /// Breaks its lines so that none is wider than `width`.
    pub fn wrap(self, width: f32) -> Self {
        self.0.width = Some(width);
        self
    }

    /// Puts its middle at its position.
    pub fn centered(self) -> Self {
        self.anchor(0.5, 0.5)
    }
}
