//! Starfall as the arcade sees it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use motefield::input::{Bindings, Button, Key, MouseButton, PadButton};
use motefield::prelude::*;
use motefield::shell::{Game, GameInfo, Task};

use super::art::{self, Art};
use super::pickups::Gift;
use super::sky::Sky;
use super::{BOMB, DEFAULT_MOTES, FIELD, FOCUS, SCREEN, Sounds, Starfall};
use crate::games::{help_cell, help_note, help_rule};

pub struct StarfallGame {
    art: LazyCell<Rc<Art>>,
    sounds: Sounds,
}

impl Default for StarfallGame {
    fn default() -> Self {
        Self { art: LazyCell::new(|| Rc::new(Art::new())), sounds: Sounds::default() }
    }
}

impl Game for StarfallGame {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: "starfall",
            title: "Starfall",
            blurb: "Shoot through seven waves, and thread the boss's bullets",
            rules: 1,
            particles: DEFAULT_MOTES,
            actions: &[
                Action::UP,
                Action::DOWN,
                Action::LEFT,
                Action::RIGHT,
                Action::CONFIRM,
                BOMB,
                FOCUS,
            ],
            scales: true,
            has_classic_mode: false,
        }
    }

    fn bind(&self, bindings: Bindings) -> Bindings {
        let bomb = [
            Button::Key(Key::KeyX),
            Button::Mouse(MouseButton::Right),
            Button::Pad(PadButton::East),
        ];
        let shoulders = [PadButton::LeftShoulder, PadButton::RightShoulder].map(Button::Pad);
        let shifts = [Key::ShiftLeft, Key::ShiftRight].map(Button::Key);
        bindings.with(BOMB, bomb).with(FOCUS, shifts).with(FOCUS, shoulders)
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Starfall::new(cx, particles, Rc::clone(&self.art), self.sounds.clone()))
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let sky = Sky::new(cx.particles, particles, cx.seed);
        Box::new(move |canvas: &mut Canvas| {
            canvas.camera = Camera::proportional(FIELD.center(), FIELD, SCREEN);
            sky.draw(canvas);
        })
    }

    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        let rules = [
            (art::ROSE, "Only the dot can be hit"),
            (art::FRIEND, "Graze bullets for points"),
            (art::GAIN, "A bomb turns them to score"),
        ];
        for (index, (color, rule)) in rules.into_iter().enumerate() {
            help_rule(layer, rule, help_cell(area, index, 3, 34.0), color);
        }
        for (index, gift) in Gift::ALL.into_iter().enumerate() {
            let center = help_cell(area, index + 1, 5, 82.0);
            gift.draw(layer, &self.art, center, 0.0);
            help_note(layer, gift.name(), center + Vec2::Y * 36.0);
        }
    }

    fn controls(&self) -> &'static str {
        "Fly: keys or mouse     Fire: hold {confirm} or click     Bomb: {bomb} or right click     Slow: {slow}"
    }

    fn assets(&self) -> BTreeMap<String, u32> {
        [super::effect_asset()].into()
    }

    fn preload(&self) -> Vec<Task> {
        self.sounds.tasks()
    }
}
