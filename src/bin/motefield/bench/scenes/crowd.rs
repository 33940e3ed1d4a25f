//! A horde that chases a goal round pillars, under fire. `benches/plain_crowd.rs` has it too.

use motefield::limits::{CROWD_SPACING, SPACING};
use motefield::math::{UVec2, ivec2, uvec2};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

pub const TILE: u32 = 16;
pub const SPEED: f32 = 60.0;
pub const HEALTH: u32 = 3;
pub const SHOT_SPEED: f32 = 300.0;
pub const SHOT_RADIUS: f32 = 0.5;
pub const SHOT_LIFE: f32 = 1.0;
pub const KNOCK_BACK: f32 = 40.0;
/// The floor between the rows of pillars, where agents and shots are born.
pub const AISLES: [Rect; 4] = [aisle(1.0), aisle(12.0), aisle(23.0), aisle(34.0)];
const WALLS: ColliderId = ColliderId(0);

const fn aisle(row: f32) -> Rect {
    Rect::new(vec2(24.0, row * TILE as f32 + 8.0), vec2(1_232.0, 128.0))
}

pub fn arena() -> TileGrid {
    let mut tiles =
        TileGrid::new(Vec2::ZERO, UVec2::splat(TILE), uvec2(80, 45)).expect("it is small");
    for cell in tiles.cells_in(tiles.bounds()) {
        let is_pillar = (cell + ivec2(1, 0)) % 11 / 9 == ivec2(1, 1) && cell.y < 40;
        if is_pillar || cell.x % 79 == 0 || cell.y % 44 == 0 {
            tiles.set(cell, Solidity::Solid);
        }
    }
    tiles
}

/// At this, `count` agents fill a third of the arena.
pub fn spacing(count: u32) -> f32 {
    (1_280.0 * 720.0 / 3.0 / count.max(1) as f32).sqrt().clamp(SPACING.start, CROWD_SPACING)
}

pub fn goal(tick: u64) -> Vec2 {
    vec2(640.0, 360.0) + direction(tick as f32 * TICK * 0.4) * vec2(440.0, 240.0)
}

/// How many of `count` things fall to each of `turns`, in one of those.
pub fn share(count: u32, turn: u64, turns: u64) -> u32 {
    (u64::from(count) * (turn + 1) / turns - u64::from(count) * turn / turns) as u32
}

pub struct Siege {
    pub agents: EmitterId,
    pub shots: EmitterId,
    tiles: TileGrid,
    count: u32,
}

impl Siege {
    pub fn new(particles: &mut Particles, count: u32) -> Self {
        let (tiles, spacing) = (arena(), spacing(count));
        let agents = particles.add(Emitter {
            name: "agents".to_owned(),
            capacity: count,
            crowd: Some(Crowd::new(spacing, SPEED)),
            health: Some(HEALTH),
            hit_radius: (spacing / 2.0).min(6.0),
            bounds: Some(tiles.bounds()),
            reports_deaths: true,
            look: Look::glow(Color::rgb8(24, 60, 16).brightened(spacing.min(2.0).powi(2)), 2.0),
            ..Default::default()
        });
        let shots = particles.add(Emitter {
            capacity: count / 10 + 8,
            lifetime: Some(SHOT_LIFE..=SHOT_LIFE),
            hit_radius: SHOT_RADIUS,
            strikes: vec![Strike { knock_back: KNOCK_BACK, ..Strike::new("agents", 1) }],
            look: Look::glow(Color::rgb8(255, 160, 60), 2.0),
            ..Default::default()
        });
        scatter(particles, agents, count, 0.0);
        Self { agents, shots, tiles, count }
    }

    pub fn command(&self, particles: &mut Particles) {
        let tick = particles.tick();
        particles.set_goals(self.agents, [goal(tick)]);
        particles.collide_tiles(self.agents, WALLS, &self.tiles, Response::Bounce(0.0));
        particles.collide_tiles(self.shots, WALLS, &self.tiles, Response::Kill);
        scatter(particles, self.agents, particles.deaths(self.agents).count, 0.0);
        scatter(particles, self.shots, share(self.count, tick, 600), SHOT_SPEED);
    }
}

fn scatter(particles: &mut Particles, emitter: EmitterId, count: u32, speed: f32) {
    for (turn, aisle) in (particles.tick()..).zip(AISLES) {
        particles.emit(
            emitter,
            &Source { speed: speed..=speed, ..Source::new(aisle) },
            share(count, turn % 4, 4),
        );
    }
}

impl Scene for Siege {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.command(cx.particles);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.agents);
        canvas.particles(self.shots);
        for cell in self
            .tiles
            .cells_in(self.tiles.bounds())
            .filter(|&it| self.tiles.get(it) == Solidity::Solid)
        {
            canvas.rect(self.tiles.area(cell), Color::hex(0x46506c));
        }
    }
}
