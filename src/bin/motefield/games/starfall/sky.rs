//! The stars and the nebula: motes that fall and wrap, at several depths.

use std::f32::consts::TAU;

use motefield::prelude::*;

use super::art::SPACE;
use super::{DEFAULT_MOTES, FIELD, emitter};

/// The bounds that its emitters wrap in.
const LOOP: Rect = Rect::new(vec2(-360.0, -480.0), vec2(1_800.0, 1_320.0));
/// Each layer's depth, where the ship's is 1, and the motes that there are for each of its stars.
const STARS: [(f32, u32); 4] = [(0.2, 160), (0.35, 500), (0.55, 1_400), (0.8, 4_000)];
const CLOUDS: [(f32, &str); 2] = [(0.12, "far cloud"), (0.28, "near cloud")];
/// The share of all the motes that each cloud has.
const CLOUD_SHARE: f32 = 0.41;
const CLOUD_CELL: f32 = 24.0;
/// Pixels a second, at a depth and a pace of 1.
const FALL: f32 = 150.0;

pub struct Sky {
    /// Each with its depth, furthest first.
    layers: Vec<(EmitterId, f32)>,
    pace: f32,
}

/// What keeps the sky as bright with `motes` as with the default.
pub fn gain(motes: u32) -> f32 {
    (DEFAULT_MOTES as f32 / motes.max(1) as f32).min(5.0)
}

impl Sky {
    pub fn new(particles: &mut Particles, motes: u32, seed: u64) -> Self {
        let mut rng = Rng::new(!seed);
        let mut layers = Vec::new();
        for (depth, name) in CLOUDS {
            let count = (motes as f32 * CLOUD_SHARE) as u32;
            let cloud = particles.add(emitter(name).sized(count, gain(motes)));
            scatter_cloud(particles, cloud, count, depth, &mut rng);
            layers.push((cloud, depth));
        }
        for (depth, rarity) in STARS {
            let light = (0.1 + depth) * gain(motes).min(1.0).sqrt();
            let mut stars = emitter("stars").sized(motes / rarity, light);
            (stars.burst, stars.look.cycle) = (stars.capacity, Some(2.4 - depth));
            stars.source.velocity = Vec2::Y * FALL * depth;
            layers.push((particles.add(stars), depth));
        }
        Self { layers, pace: 1.0 }
    }

    /// Eases towards falling at `pace` times the usual speed.
    pub fn tick(&mut self, particles: &mut Particles, pace: f32) {
        self.pace += (pace - self.pace).clamp(-0.015, 0.015);
        self.layers.iter().for_each(|&(layer, _)| particles.set_time_scale(layer, self.pace));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        (canvas.background, canvas.tone_map, canvas.bloom) = (SPACE, true, 0.7);
        for &(layer, depth) in &self.layers {
            // Lined up with the field when the camera is in its middle.
            canvas.camera.center -= FIELD.center();
            canvas.parallax(Vec2::splat(depth), |canvas| canvas.particles(layer));
            canvas.camera.center += FIELD.center();
        }
    }
}

/// Shares `count` motes among small discs, by a density that has ridges and wraps round.
fn scatter_cloud(
    particles: &mut Particles,
    cloud: EmitterId,
    count: u32,
    depth: f32,
    rng: &mut Rng,
) {
    let waves: [(Vec2, f32); 14] = std::array::from_fn(|index| {
        let frequency = direction(rng.range(0.0..TAU)) * (1.0 + 0.06 * (index * index) as f32);
        (frequency.round(), rng.range(0.0..TAU))
    });
    let noise = |at: Vec2| -> f32 {
        let wave = |(frequency, phase): &(Vec2, f32)| {
            direction(phase + TAU * frequency.dot(at)).x / frequency.length()
        };
        waves.iter().map(wave).sum()
    };
    let cells = (LOOP.size() / CLOUD_CELL).as_uvec2();
    let places = (0..cells.element_product()).map(|index| {
        (vec2((index % cells.x) as f32, (index / cells.x) as f32) + 0.5) / cells.as_vec2()
    });
    let weigh = |at: Vec2| {
        let ridge = 1.0 / (1.0 + 2.5 * noise(at) * noise(at));
        (at, ridge * ridge * (0.6 + noise(at + 0.37)).clamp(0.03, 1.3))
    };
    let weighed: Vec<_> = places.map(weigh).collect();
    let total: f32 = weighed.iter().map(|(_, weight)| weight).sum();
    for (at, weight) in weighed {
        let source = Source {
            velocity: Vec2::Y * FALL * depth,
            tag: (1.5 + noise(at + 0.71) + rng.range(-0.8..0.8)) as u8,
            ..Source::new(Circle::new(
                LOOP.min + at * LOOP.size(),
                CLOUD_CELL * rng.range(1.0..2.4),
            ))
        };
        particles.emit(cloud, &source, (count as f32 * weight / total) as u32);
    }
}
