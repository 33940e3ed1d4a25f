//! Pour as the arcade sees it.

use motefield::input::{Bindings, Button, Key, MouseButton, PadButton};
use motefield::prelude::*;
use motefield::render::Drawing;
use motefield::shell::{Game, GameInfo, theme};

use super::tools::{NEXT_TOOL, PREVIOUS_TOOL, Tool};
use super::{Pour, cavern};
use crate::games::{help_cell, help_note, help_rule};

pub struct PourGame {
    backdrop: Drawing,
}

impl Default for PourGame {
    fn default() -> Self {
        Self { backdrop: cavern::backdrop() }
    }
}

impl Game for PourGame {
    fn info(&self) -> GameInfo {
        use Action as A;
        GameInfo {
            blurb: "A toy: play with water, oil, lava and sand",
            particles: 250_000,
            scales: true,
            actions: &[A::UP, A::DOWN, A::LEFT, A::RIGHT, A::CONFIRM, PREVIOUS_TOOL, NEXT_TOOL],
            ..GameInfo::new("pour", "Pour")
        }
    }

    fn is_ranked(&self) -> bool {
        false
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Pour::new(cx, particles, self.backdrop.clone()))
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Untouched(Pour::new(cx, particles, self.backdrop.clone())))
    }

    fn bind(&self, bindings: Bindings) -> Bindings {
        let buttons = |key, pad| [Button::Key(key), Button::Pad(pad)];
        bindings
            .with(PREVIOUS_TOOL, buttons(Key::KeyQ, PadButton::LeftShoulder))
            .with(NEXT_TOOL, buttons(Key::KeyE, PadButton::RightShoulder))
            .with(NEXT_TOOL, [Button::Mouse(MouseButton::Right)])
    }

    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        let rule = "Pick a tool at the top, and use it anywhere. There is nothing to win.";
        help_rule(layer, rule, help_cell(area, 0, 1, 30.0), theme::TEXT);
        for (index, tool) in Tool::ALL.into_iter().enumerate() {
            let center = help_cell(area, index, Tool::ALL.len(), 84.0);
            tool.draw(layer, center);
            help_note(layer, tool.name(), center + Vec2::Y * 34.0);
        }
    }

    fn controls(&self) -> &'static str {
        "Point and press, or steer and hold {confirm}. {previous_tool}, {next_tool} or a pad's shoulders change the tool"
    }
}

/// The cavern behind the menus.
struct Untouched(Pour);

impl Scene for Untouched {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.0.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw_world(canvas);
    }
}
