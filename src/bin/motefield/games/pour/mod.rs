//! Pour: a toy with water, oil, lava and sand, and things to put in them.

mod cavern;
mod game;
mod pools;
mod reactions;
#[cfg(test)]
mod tests;
mod things;
mod tools;
mod walls;

pub use game::PourGame;
use motefield::effect::MatterKind;
use motefield::physics::Physics;
use motefield::prelude::*;
use motefield::render::Drawing;
use motefield::shell::hud::counters;

use self::pools::Pools;
use self::things::{Kind, Things};
use self::tools::{Hand, Tool};
use self::walls::Walls;

const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1_280.0, 720.0));
const GRAVITY: Vec2 = vec2(0.0, 600.0);
const ERASER: f32 = 30.0;

pub struct Pour {
    pools: Pools,
    physics: Physics,
    walls: Walls,
    things: Things,
    hand: Hand,
    backdrop: Drawing,
    ticks: u32,
}

impl Pour {
    fn new(cx: &mut Tick, particles: u32, backdrop: Drawing) -> Self {
        let mut pour = Self {
            pools: Pools::new(cx.particles, particles),
            physics: Physics::new(GRAVITY),
            walls: Walls::default(),
            things: Things::default(),
            hand: Hand::default(),
            backdrop,
            ticks: 0,
        };
        cavern::furnish(&mut pour, cx.particles);
        pour
    }

    /// Walls that one emitter is given are walls for all that share its grid.
    fn place_walls(&mut self, particles: &mut Particles) {
        let water = self.pools.emitter(MatterKind::Water);
        self.walls.place(particles, water);
        self.things.couple(&mut self.physics, particles, water);
    }

    fn use_tool(&mut self, particles: &mut Particles) {
        let Self { pools, physics, walls, things, hand, .. } = self;
        let (tool, at) = (hand.is_working().then_some(hand.tool), hand.position);
        things.stir(physics, (tool == Some(Tool::Stir)).then_some(at));
        match tool {
            Some(Tool::Pour(kind)) => pools.pour(particles, kind, at, hand.travel),
            Some(Tool::Wall) => walls.draw_to(physics, at, hand.has_begun),
            Some(Tool::Erase) => {
                let eraser = Circle::new(at, ERASER);
                walls.erase(physics, eraser);
                things.erase(physics, eraser);
                pools.erase(particles, eraser);
            }
            Some(Tool::Drop(kind)) if hand.has_begun => things.add(physics, kind, at),
            _ => {}
        }
    }

    fn draw_world(&self, canvas: &mut Canvas) {
        canvas.drawing(&self.backdrop, Vec2::ZERO);
        self.things.draw(canvas, &self.physics, |kind| kind == Kind::Boat);
        self.pools.draw(canvas);
        self.walls.draw(canvas);
        self.things.draw(canvas, &self.physics, |kind| kind != Kind::Boat);
    }
}

impl Scene for Pour {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.ticks += 1;
        self.hand.tick(cx.input);
        self.use_tool(cx.particles);
        self.physics.step();
        self.things.drop_the_lost(&mut self.physics);
        self.place_walls(cx.particles);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_world(canvas);
        self.hand.draw(canvas.hud());
        counters(canvas);
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.physics.add_to_hash(hasher);
    }

    fn bot(&self) -> Input {
        tools::demonstration(self.ticks)
    }
}
