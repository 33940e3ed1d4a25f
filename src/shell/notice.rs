use std::cell::RefCell;

use super::theme;
use crate::error::Error;
use crate::math::vec2;
use crate::render::Layer;
use crate::scene::Flow;
use crate::time::{Animation, TICK, Timer};

/// The latest message for the player. Whichever scene is on top shows it.
#[derive(Default)]
pub struct Notice(RefCell<Option<(String, Timer)>>);

impl Notice {
    /// Shows a message for long enough to read it.
    pub fn tell(&self, message: impl ToString) {
        let message = message.to_string();
        let seconds = 3.0 + message.len() as f32 / 20.0;
        self.0.replace(Some((message, Timer::once(seconds))));
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        let message = message.to_string();
        if self.0.borrow().as_ref().is_none_or(|(shown, _)| *shown != message) {
            log::warn!("{message}");
        }
        self.tell(message);
    }

    /// Says why something cannot be done, and stays on the same page.
    pub fn refuse(&self, error: Error) -> Flow {
        self.warn(error);
        Flow::Continue
    }

    pub fn tick(&self) {
        self.0.borrow_mut().take_if(|(_, timer)| timer.advance(TICK).ended);
    }

    pub fn draw(&self, hud: &mut Layer, top: f32) {
        let Some((message, timer)) = &*self.0.borrow() else { return };
        let (opacity, lines) =
            ((timer.remaining() * 3.0).min(1.0), message.len().div_ceil(105) as f32);
        let height = 16.0 + 20.0 * lines;
        let area = theme::centered(top, (40.0 + 8.0 * message.len() as f32).min(900.0), height);
        hud.rect(area, theme::NIGHT.faded(0.95 * opacity)).rounded(12.0);
        let text = hud.text(message, vec2(theme::MIDDLE, area.center().y)).size(15.0).wrap(870.0);
        text.centered().color(theme::WARNING.faded(opacity));
    }
}
