//! The shell's colours and ways of writing numbers, for games that want to match.

use std::fmt::{self, Display};

use crate::math::{Color, Rect, vec2};
use crate::render::{Canvas, Layer};

/// The darkest background.
pub const NIGHT: Color = Color::hex(0x03040c);
/// What text sits on.
pub const PANEL: Color = Color::hex(0x060a18).faded(0.88);
/// Text.
pub const TEXT: Color = Color::hex(0xf2f6ff);
/// Text that matters less.
pub const QUIET: Color = Color::hex(0x9fb0d0);
/// What has the focus.
pub const ACCENT: Color = Color::hex(0x4fd8ff);
/// What needs attention.
pub const WARNING: Color = Color::hex(0xffc45c);

/// The middle of the view, from left to right.
pub(super) const MIDDLE: f32 = 640.0;

/// `number` with its thousands set apart: `1,234,567`.
pub fn grouped(number: impl Into<u64>) -> impl Display + Copy {
    Grouped(number.into())
}

#[derive(Clone, Copy)]
struct Grouped(u64);

impl Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            small @ 0..1000 => write!(f, "{small}"),
            large => write!(f, "{},{:03}", Self(large / 1000), large % 1000),
        }
    }
}

/// A count as it would be typed: `250k` or `4M` if it is round, and otherwise grouped.
pub fn short(count: u32) -> String {
    match count {
        1.. if count.is_multiple_of(1_000_000) => format!("{}M", count / 1_000_000),
        1.. if count.is_multiple_of(1_000) => format!("{}k", grouped(count / 1_000)),
        _ => grouped(count).to_string(),
    }
}

/// Ticks as minutes and seconds: `3:07`.
pub fn clock(ticks: u64) -> impl Display {
    let seconds = ticks / u64::from(crate::time::TICK_RATE);
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

/// A bar that is filled up to `share`.
pub fn bar(layer: &mut Layer, area: Rect, share: f32, color: Color) {
    let radius = area.size().y / 2.0;
    layer.rect(area, TEXT.faded(0.14)).rounded(radius);
    layer.rect(Rect::new(area.min, area.size() * vec2(share.min(1.0), 1.0)), color).rounded(radius);
}

/// A screen of nothing but a progress bar and a line about it.
pub(crate) fn waiting(canvas: &mut Canvas, done: f32, words: &str) {
    let middle = canvas.view() / 2.0;
    canvas.background = NIGHT;
    bar(canvas.hud(), Rect::centered(middle, vec2(320.0, 6.0)), done, ACCENT);
    canvas.hud().text(words, middle + vec2(0.0, 30.0)).size(16.0).centered().color(QUIET);
}

/// A rectangle in the middle of the view from left to right.
pub(super) fn centered(top: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(MIDDLE - width / 2.0, top), vec2(width, height))
}

pub(super) fn panel(layer: &mut Layer, area: Rect, heading: &str) {
    layer.rect(area, PANEL).rounded(20.0);
    layer
        .text(heading, vec2(area.center().x, area.min.y + 44.0))
        .size(32.0)
        .bold()
        .centered()
        .color(TEXT);
}

pub(super) fn note(layer: &mut Layer, text: impl Display, y: f32) {
    layer.text(text, vec2(MIDDLE, y)).size(16.0).centered().color(QUIET);
}
