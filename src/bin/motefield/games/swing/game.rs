//! Swing as the arcade sees it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use motefield::prelude::*;
use motefield::shell::{Game, GameInfo, Task, theme};

use super::air::Air;
use super::art::Art;
use super::forest::Forest;
use super::lessons::Lessons;
use super::{DEFAULT_MOTES, Sounds, Swing, view_at};
use crate::games::{help_cell, help_note, help_rule, place};

#[derive(Clone)]
pub struct SwingGame {
    art: Rc<LazyCell<Rc<Art>>>,
    sounds: Sounds,
    is_tutorial: bool,
}

impl Default for SwingGame {
    fn default() -> Self {
        let art = Rc::new(LazyCell::new((|| Rc::new(Art::new())) as fn() -> _));
        Self { art, sounds: Sounds::default(), is_tutorial: false }
    }
}

impl Game for SwingGame {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: if self.is_tutorial { "swingtutorial" } else { "swing" },
            title: "Swing",
            blurb: "One button, one hook, and a hamster in an endless forest",
            rules: 1,
            particles: DEFAULT_MOTES,
            actions: &[Action::CONFIRM],
            scales: true,
            has_classic_mode: false,
        }
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let lessons = self.is_tutorial.then(Lessons::default);
        Box::new(Swing::new(cx, particles, lessons, Rc::clone(&self.art), self.sounds.clone()))
    }

    fn tutorial(&self) -> Option<Rc<dyn Game>> {
        Some(Rc::new(Self { is_tutorial: true, ..self.clone() }))
    }

    fn is_ranked(&self) -> bool {
        !self.is_tutorial
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let art = Rc::clone(&**self.art);
        let air = Air::new(cx.particles, particles, view_at(0.0), &art, cx.seed);
        Box::new(Glade { forest: Forest::new(&art, cx.seed), air, art, pointer: Vec2::ZERO })
    }

    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        let rule = "Hold to throw the hook and swing. Let go to fly. Do not fall.";
        help_rule(layer, rule, help_cell(area, 0, 1, 30.0), theme::TEXT);
        let notes = [
            "Speed and double score",
            "Invincible for 5 s",
            "Land on it, or dodge",
            "Land on it, or dodge",
        ];
        for (index, (clip, note)) in self.art.things.iter().zip(notes).enumerate() {
            let center = help_cell(area, index, notes.len(), 84.0);
            place(layer, clip.at(0.0), center).scale(0.9);
            help_note(layer, note, center + Vec2::Y * 42.0);
        }
    }

    fn controls(&self) -> &'static str {
        "The one button: {confirm}, a click, a touch, or a pad's bottom face button"
    }

    fn assets(&self) -> BTreeMap<String, u32> {
        [super::effect_asset()].into()
    }

    fn preload(&self) -> Vec<Task> {
        self.sounds.tasks()
    }
}

/// The forest behind the menus, whose air the pointer stirs.
struct Glade {
    forest: Forest,
    air: Air,
    art: Rc<Art>,
    pointer: Vec2,
}

impl Scene for Glade {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let view = view_at(0.0);
        let before =
            std::mem::replace(&mut self.pointer, view.clamp(view.min + cx.input.pointer()));
        let velocity = ((self.pointer - before) / cx.dt).clamp_length_max(900.0);
        self.forest.tick(view);
        self.air.tick(cx.particles, view, (self.pointer, velocity));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera = Camera::at(view_at(0.0).center());
        self.air.draw_motes(canvas);
        self.forest.draw(canvas, &self.art);
        self.air.draw(canvas);
    }
}
