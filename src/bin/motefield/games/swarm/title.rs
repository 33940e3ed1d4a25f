//! The title, over a storm that parts round the pointer.

use motefield::prelude::*;

use super::pickups::Kind;
use super::storm::Storm;
use super::{ARENA, Swarm, hud, style};

pub struct Title {
    motes: u32,
    storm: Option<Storm>,
    pointer: Option<Vec2>,
    age: u32,
    live_particles: u32,
}

impl Title {
    pub fn new(cx: &mut Tick, motes: u32) -> Self {
        let storm = (motes > 0).then(|| Storm::new(cx.particles, motes, &mut Rng::new(cx.seed)));
        Self { motes, storm, pointer: None, age: 0, live_particles: 0 }
    }

    fn draw_legend(&self, hud: &mut Layer) {
        let area = Rect::centered(vec2(ARENA.center().x, 560.0), vec2(900.0, 150.0));
        hud.rect(area, style::PANEL).rounded(20.0);
        let rules = [
            (style::ENEMY, "Dodge the red"),
            (style::CALM, "Harvest the blue ribbons"),
            (style::HEAT, "Slip through gaps in the fire"),
        ];
        let rules = &rules[..if self.storm.is_some() { 3 } else { 1 }];
        let column = |index: usize, count: usize| {
            area.min.x + area.size().x * (index as f32 + 0.5) / count as f32
        };
        for (index, &(color, rule)) in rules.iter().enumerate() {
            let center = vec2(column(index, rules.len()), area.min.y + 34.0);
            hud.text(rule, center).size(19.0).bold().centered().color(color);
        }
        for (index, kind) in Kind::ALL.into_iter().enumerate() {
            let center = vec2(column(index, Kind::ALL.len()), area.min.y + 86.0);
            kind.draw(hud, center, 16.0);
            hud.text(kind.name(), center + Vec2::Y * 35.0).size(15.0).centered().color(style::TEXT);
        }
    }
}

impl Scene for Title {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let motes = self.motes;
        if cx.input.pressed(Action::Confirm) {
            return Flow::replace(cx.seed, move |cx| Swarm::new(cx, motes));
        }
        if cx.input.pressed(Action::Quit) {
            return Flow::Quit;
        }
        let before = self.pointer;
        if cx.input.pointer_moved() {
            self.pointer = Some(ARENA.clamp(cx.input.pointer()));
        }
        if let Some(storm) = &mut self.storm {
            storm.blow(cx.particles, 1.0);
            if let Some((before, center)) = before.zip(self.pointer) {
                let field = Deflector {
                    center,
                    velocity: (center - before) / TICK,
                    core: 40.0,
                    reach: 110.0,
                };
                cx.particles.apply(storm.ribbons.emitter, Force::Deflector(field));
            }
        }
        self.age += 1;
        self.live_particles = cx.particles.total_live();
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        style::set_stage(canvas);
        if let Some(storm) = &self.storm {
            storm.draw(canvas);
        }
        hud::draw_counters(canvas, self.live_particles);
        let hud = canvas.hud();
        let middle = ARENA.center().x;
        for (offset, color) in [(5.0, style::NIGHT.faded(0.7)), (0.0, style::TEXT)] {
            hud.text("SWARM", vec2(middle, 215.0 + offset))
                .size(150.0)
                .bold()
                .centered()
                .color(color);
        }
        let button = Rect::centered(vec2(middle, 372.0), vec2(440.0, 88.0));
        let pulse = 0.8 + 0.2 * direction(self.age as f32 * 3.0 * TICK).x;
        hud.rect(button, style::PANEL).rounded(20.0);
        let (upper, lower) = (button.center() - Vec2::Y * 14.0, button.center() + Vec2::Y * 20.0);
        hud.text("Click or press Enter", upper)
            .size(26.0)
            .bold()
            .centered()
            .color(style::PLAYER.faded(pulse));
        hud.text("Mouse, arrows or WASD  ·  Esc to pause  ·  Q to quit", lower)
            .size(15.0)
            .centered()
            .color(style::QUIET_TEXT);
        self.draw_legend(hud);
    }
}
