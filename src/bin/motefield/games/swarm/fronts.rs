//! The hot motes: walls of fire that cross the arena from the right, each with gaps.

use motefield::prelude::*;

use super::ARENA;
use super::glow::Glow;

/// That of the wind in their emitter.
pub const SPEED: f32 = 150.0;
/// From a front's leading edge to its last embers.
pub const DEPTH: f32 = 70.0;
/// No more than this many are about at once, even at the shortest interval.
const MOST: u32 = 4;
/// Fronts reach past the top and the bottom, so that the edges are no hiding place.
const OVERHANG: f32 = 50.0;
/// A front's sheets: how far behind the edge, and how widely scattered.
const SHEETS: [(f32, f32); 7] =
    [(0.0, 6.0), (4.0, 25.0), (12.0, 8.0), (20.0, 50.0), (27.0, 10.0), (40.0, 70.0), (50.0, 110.0)];

pub struct Fronts {
    pub emitter: EmitterId,
    /// As they were sent, and moved on by the wind. The motes themselves ripple round this.
    pub all: Vec<Front>,
    motes_each: u32,
    /// Seconds of the storm's time until the next.
    wait: f32,
}

/// A wedge that points left, or with a negative `sweep` right.
#[derive(Clone, Copy, Debug)]
pub struct Front {
    tip: Vec2,
    /// How far the edge falls back for each pixel above or below the tip.
    sweep: f32,
    /// The height of each gap's middle, from the top down.
    pub gaps: [f32; 2],
    pub half_gap: f32,
}

impl Front {
    fn new(level: u32, rng: &mut Rng) -> Self {
        let height = ARENA.max.y;
        let mut front = Self {
            tip: vec2(0.0, rng.range(0.0..height)),
            sweep: rng.range(-0.3..0.35),
            gaps: [height * rng.range(0.14..0.36), height * rng.range(0.64..0.86)],
            half_gap: (78.0 - 3.0 * level as f32).max(48.0),
        };
        let foremost =
            [0.0, front.tip.y, height].map(|y| front.edge_at(y)).into_iter().fold(0.0, f32::min);
        front.tip.x = ARENA.max.x + 30.0 - foremost;
        front
    }

    pub fn edge_at(&self, y: f32) -> f32 {
        self.tip.x + self.sweep * (y - self.tip.y).abs()
    }

    /// The straight pieces of its edge, as their top and bottom heights.
    fn pieces(&self) -> impl Iterator<Item = (f32, f32)> {
        let ([upper, lower], half) = (self.gaps, self.half_gap);
        let walls = [
            (-OVERHANG, upper - half),
            (upper + half, lower - half),
            (lower + half, ARENA.max.y + OVERHANG),
        ];
        walls.into_iter().flat_map(|(top, bottom)| {
            let bend = self.tip.y.clamp(top, bottom);
            [(top, bend), (bend, bottom)]
        })
    }
}

impl Fronts {
    pub fn new(particles: &mut Particles, motes_each: u32, glow: Glow) -> Self {
        let emitter = particles.add(glow.emitter("fronts", motes_each * MOST));
        Self { emitter, all: Vec::new(), motes_each, wait: 1.0 }
    }

    pub fn advance(&mut self, pace: f32) {
        self.wait -= pace * TICK;
        self.all.iter_mut().for_each(|front| front.tip.x -= SPEED * pace * TICK);
        self.all.retain(|front| front.tip.x > -400.0);
    }

    /// Returns whether it sent one.
    pub fn send_if_due(&mut self, particles: &mut Particles, level: u32, rng: &mut Rng) -> bool {
        if self.wait > 0.0 {
            return false;
        }
        self.wait = (8.0 - 0.4 * level as f32).max(4.0);
        let front = Front::new(level, rng);
        let per_pixel = self.motes_each as f32 / SHEETS.len() as f32 / ARENA.max.y;
        let mut owed = 0.0;
        for ((behind, scatter), tag) in SHEETS.into_iter().zip(0..) {
            for (top, bottom) in front.pieces() {
                let [start, end] = [top, bottom].map(|y| vec2(front.edge_at(y) + behind, y));
                let (velocity, jitter) = (vec2(-SPEED, 0.0), vec2(scatter, scatter / 2.0));
                let source =
                    Source { velocity, jitter, tag, ..Source::new(Area::Line(start, end)) };
                owed += per_pixel * (bottom - top);
                particles.emit(self.emitter, &source, owed as u32);
                owed = owed.fract();
            }
        }
        self.all.push(front);
        true
    }
}
