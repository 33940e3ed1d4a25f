//! The calm motes: ribbons that wandering brushes paint onto the wind.

use std::f32::consts::TAU;

use motefield::prelude::*;

use super::ARENA;
use super::glow::Glow;

const BRUSHES: usize = 9;
const LIFE: u32 = ticks(6.0);
/// The parts of a brush, from -1 to 1 across it: a thin veil, with bright threads in it.
const BRISTLES: [(f32, f32); 10] = [
    (-1.0, 1.0),
    (-1.0, 1.0),
    (-1.0, 1.0),
    (-1.0, 0.4),
    (-1.0, -0.1),
    (-1.0, -0.55),
    (-1.0, -0.9),
    (-0.36, -0.24),
    (0.36, 0.46),
    (0.8, 1.0),
];

pub struct Ribbons {
    pub emitter: EmitterId,
    brushes: [Brush; BRUSHES],
    motes: u64,
    /// Strokes painted by each brush. One is due for each tick of the storm's time.
    strokes: u32,
    owed: f32,
}

/// A line that swings and twists. Each motion is a rate in radians a second, and a phase.
struct Brush {
    home: Vec2,
    sway: [(f32, f32); 2],
    twist: (f32, f32),
    half_width: f32,
}

impl Brush {
    fn new(index: usize, rng: &mut Rng) -> Self {
        let cell = vec2((index % 3) as f32, (index / 3) as f32);
        let mut motion = |rates| {
            (rng.range(rates) * if rng.chance(0.5) { 1.0 } else { -1.0 }, rng.range(0.0..TAU))
        };
        Self {
            home: ARENA.size() * (vec2(0.27, 0.2) + cell * vec2(0.25, 0.27)),
            sway: [motion(0.4..0.6), motion(0.45..0.8)],
            twist: motion(0.35..0.7),
            half_width: rng.range(70.0..135.0),
        }
    }

    /// Its middle, and the way to one end.
    fn at(&self, stroke: u32) -> (Vec2, Vec2) {
        let swing = |(rate, phase): (f32, f32)| direction(phase + rate * stroke as f32 * TICK);
        let center = self.home + vec2(300.0 * swing(self.sway[0]).x, 140.0 * swing(self.sway[1]).x);
        (center, swing(self.twist) * self.half_width)
    }
}

impl Ribbons {
    pub fn new(particles: &mut Particles, motes: u32, glow: Glow, rng: &mut Rng) -> Self {
        let emitter = particles.add(glow.emitter("ribbons", motes).patterned(rng.bits() as u32));
        let brushes = std::array::from_fn(|index| Brush::new(index, rng));
        let mut ribbons = Self { emitter, brushes, motes: motes.into(), strokes: 0, owed: 0.0 };
        // A whole life's worth at once, so that the storm is there from the first frame.
        (1..LIFE).rev().for_each(|age| ribbons.paint(particles, age as f32 * TICK));
        ribbons
    }

    pub fn tick(&mut self, particles: &mut Particles, pace: f32) {
        self.owed += pace;
        if self.owed >= 1.0 {
            self.owed -= 1.0;
            self.paint(particles, 0.0);
        }
    }

    /// Where the brushes were `seconds` ago: about where the ribbons are brightest.
    pub fn trails(&self, seconds: f32) -> impl Iterator<Item = Vec2> {
        self.brushes.iter().map(move |brush| brush.at(self.strokes - ticks(seconds)).0)
    }

    fn paint(&mut self, particles: &mut Particles, age: f32) {
        // Shared out so that a life's worth of strokes uses every slot exactly once.
        let per_stroke = (BRUSHES * BRISTLES.len()) as u64;
        let motes_before = |share: u64| share * self.motes / (per_stroke * u64::from(LIFE));
        let mut share = u64::from(self.strokes % LIFE) * per_stroke;
        for (brush, tag) in self.brushes.iter().zip(0..) {
            let (center, across) = brush.at(self.strokes);
            for (from, to) in BRISTLES {
                let area = Area::Line(center + across * from, center + across * to);
                let source = Source { speed: 0.0..=6.0, tag, age, ..Source::new(area) };
                particles.emit(
                    self.emitter,
                    &source,
                    (motes_before(share + 1) - motes_before(share)) as u32,
                );
                share += 1;
            }
        }
        self.strokes += 1;
    }
}
