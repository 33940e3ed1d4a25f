//! Readouts in the shell's style, for games to put round their edges.

use std::fmt::Display;

use super::theme::{NIGHT, PANEL, QUIET, TEXT, grouped};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::render::{Canvas, Layer};
use crate::time::{TICK, ticks};

/// The gap between a plate and the edge of the view.
pub const INSET: f32 = 14.0;
/// See-through, because the game goes on under it.
const PLATE: Color = PANEL.faded(0.85);

/// Something for a row of readouts to sit on. Returns where its contents start.
pub fn plate(hud: &mut Layer, corner: Vec2, width: f32) -> Vec2 {
    hud.rect(Rect::new(corner, vec2(width, 54.0)), PLATE).rounded(12.0);
    corner + vec2(14.0, 8.0)
}

/// The small letters over a readout.
pub fn caption(hud: &mut Layer, corner: Vec2, text: impl Display) {
    hud.text(text, corner).size(11.0).bold().color(QUIET);
}

/// A value under its caption.
pub fn reading(hud: &mut Layer, corner: Vec2, name: &str, value: impl Display) {
    caption(hud, corner, name);
    hud.text(value, corner + vec2(0.0, 11.0)).size(25.0).bold().color(TEXT);
}

/// A row of `slots` beads under a caption, of which `lit` are filled.
pub fn beads(hud: &mut Layer, corner: Vec2, name: &str, (lit, slots): (u32, u32), color: Color) {
    caption(hud, corner, name);
    for index in 0..slots.max(lit) {
        let center = corner + vec2(6.0 + 18.0 * index as f32, 27.5);
        if index < lit {
            hud.circle(center, 6.0, color);
        } else {
            hud.circle(center, 5.0, QUIET.faded(0.5)).outline(1.2);
        }
    }
}

/// The live particles and the frame rate, at the bottom right.
pub fn counters(canvas: &mut Canvas) {
    let (live_particles, fps) = (canvas.live_particles(), canvas.fps());
    let text = std::fmt::from_fn(|f| {
        write!(f, "{} particles", grouped(live_particles))?;
        fps.iter().try_for_each(|fps| write!(f, "    {fps:.0} fps"))
    });
    let digits = live_particles.max(1).ilog10() + 1;
    let letters = digits + (digits - 1) / 3 + 10 + fps.map_or(0, |fps| 10 + u32::from(fps >= 99.5));
    let max = canvas.view() - INSET;
    let area = Rect { min: max - vec2(28.0 + 6.6 * letters as f32, 26.0), max };
    canvas.hud().rect(area, PLATE).rounded(13.0);
    canvas.hud().text(text, area.center()).size(13.0).centered().color(QUIET);
}

/// Centred bold text with a shadow, which reads on any picture.
pub fn headline(layer: &mut Layer, text: impl Display, center: Vec2, size: f32, color: Color) {
    for (drop, color) in [((size / 30.0).max(1.5), NIGHT.faded(0.8 * color.a)), (0.0, color)] {
        layer.text(&text, center + Vec2::Y * drop).size(size).bold().centered().color(color);
    }
}

/// Large letters over the backdrop.
pub(super) fn banner(layer: &mut Layer, text: &str, center: Vec2, size: f32) {
    headline(layer, text, center, size, TEXT);
}

/// Short texts that rise and fade, such as points where they were won.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    all: Vec<Label>,
}

#[derive(Clone, Debug)]
struct Label {
    text: String,
    position: Vec2,
    color: Color,
    age: u32,
}

impl Labels {
    const SECONDS: f32 = 0.85;

    /// Starts one.
    pub fn add(&mut self, text: impl Display, position: Vec2, color: Color) {
        self.all.push(Label { text: text.to_string(), position, color, age: 0 });
    }

    /// Ages them by a tick.
    pub fn tick(&mut self) {
        self.all.iter_mut().for_each(|label| label.age += 1);
        self.all.retain(|label| label.age < ticks(Self::SECONDS));
    }

    /// Keeps them in place when `origin` becomes the world's (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2) {
        self.all.iter_mut().for_each(|label| label.position -= origin);
    }

    /// Draws them in the world, with letters `size` high.
    pub fn draw(&self, canvas: &mut Canvas, size: f32) {
        for Label { text, position, color, age } in &self.all {
            let lived = (*age as f32 * TICK - canvas.lag()).max(0.0) / Self::SECONDS;
            let at = *position - Vec2::Y * size * 1.1 * lived;
            headline(canvas, text, at, size, color.faded(1.0 - lived * lived));
        }
    }
}
