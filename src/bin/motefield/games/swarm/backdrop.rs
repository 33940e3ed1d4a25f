//! The storm behind the menus, which parts round the pointer.

use motefield::prelude::*;

use super::storm::Storm;
use super::{ARENA, style};

/// The classic game has no storm, but its menus do.
const FEWEST_MOTES: u32 = 50_000;

pub struct Backdrop {
    storm: Storm,
    pointer: Option<Vec2>,
}

impl Backdrop {
    pub fn new(cx: &mut Tick, motes: u32) -> Self {
        let storm = Storm::new(cx.particles, motes.max(FEWEST_MOTES), &mut Rng::new(cx.seed));
        Self { storm, pointer: None }
    }
}

impl Scene for Backdrop {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let before = self.pointer;
        if cx.input.pointer_moved() {
            self.pointer = Some(ARENA.clamp(cx.input.pointer()));
        }
        self.storm.blow(cx.particles, 1.0);
        if let Some((before, center)) = before.zip(self.pointer) {
            let field =
                Deflector { center, velocity: (center - before) / cx.dt, core: 40.0, reach: 110.0 };
            cx.particles.apply(self.storm.ribbons.emitter, Force::Deflector(field));
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        style::set_stage(canvas);
        self.storm.draw(canvas);
    }
}
