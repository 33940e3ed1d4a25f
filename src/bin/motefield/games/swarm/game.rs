//! Swarm as the arcade sees it.

use std::collections::BTreeMap;

use motefield::prelude::*;
use motefield::shell::{Game, GameInfo, Task};

use super::backdrop::Backdrop;
use super::pickups::Kind;
use super::sounds::Sounds;
use super::storm::FEWEST_RANKED_MOTES;
use super::{DEFAULT_MOTES, Swarm, style};
use crate::games::{help_cell, help_note, help_rule};

#[derive(Default)]
pub struct SwarmGame {
    sounds: Sounds,
}

impl Game for SwarmGame {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: "swarm",
            title: "Swarm",
            blurb: "Dodge the stream, harvest the storm, and stay out of the fire",
            rules: 1,
            particles: DEFAULT_MOTES,
            actions: &[Action::UP, Action::DOWN, Action::LEFT, Action::RIGHT],
            scales: true,
            has_classic_mode: true,
        }
    }

    fn fewest_ranked_particles(&self) -> u32 {
        FEWEST_RANKED_MOTES
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Swarm::new(cx, particles, self.sounds.clone()))
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Backdrop::new(cx, particles))
    }

    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        let cell = |index, count, y| help_cell(area, index, count, y);
        let rules = [
            (style::ENEMY, "Dodge the red"),
            (style::CALM, "Harvest the blue ribbons"),
            (style::HEAT, "Slip through gaps in the fire"),
        ];
        for (index, (color, rule)) in rules.into_iter().enumerate() {
            help_rule(layer, rule, cell(index, rules.len(), 34.0), color);
        }
        for (index, kind) in Kind::ALL.into_iter().enumerate() {
            let center = cell(index, Kind::ALL.len(), 84.0);
            kind.draw(layer, center, 16.0);
            help_note(layer, kind.name(), center + Vec2::Y * 34.0);
        }
    }

    fn controls(&self) -> &'static str {
        "Steer with the mouse, the keys or a stick, or drag a finger anywhere"
    }

    fn assets(&self) -> BTreeMap<String, u32> {
        [super::effect_asset()].into()
    }

    fn preload(&self) -> Vec<Task> {
        self.sounds.tasks()
    }
}
