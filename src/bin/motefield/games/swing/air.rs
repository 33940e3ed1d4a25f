//! Pollen, fireflies and leaves, and the wake that the hamster leaves in them.

use std::collections::VecDeque;

use motefield::prelude::*;

use super::art::Art;
use super::things::Kind;
use super::{DEFAULT_MOTES, emitter};

const POLLEN_LIFE: f32 = 8.0;
/// Pollen comes in wisps, which the wind then draws out.
const WISP_TICKS: u32 = 15;
const WISPS: u32 = ticks(POLLEN_LIFE) / WISP_TICKS;
const POLLEN_TAGS: usize = 3;
/// The hamster sheds an eddy this often, turning each way in turn.
const EDDY_TICKS: u32 = 7;
const EDDIES: usize = 4;

pub struct Air {
    pollen: EmitterId,
    /// Small fireflies, large ones, and leaves.
    drifters: [EmitterId; 3],
    sparks: EmitterId,
    motes: u32,
    /// Each one's middle and strength, newest first.
    eddies: VecDeque<(Vec2, f32)>,
    age: u32,
    rng: Rng,
}

/// The air is a little larger than the view, and what leaves one side comes in at the other.
fn bounds(view: Rect) -> Rect {
    Rect { min: view.min - vec2(120.0, 20.0), max: view.max + vec2(260.0, 20.0) }
}

impl Air {
    pub fn new(particles: &mut Particles, motes: u32, view: Rect, art: &Art, seed: u64) -> Self {
        let drifting = |name, capacity, gain| Emitter {
            source: Source::new(bounds(view)),
            bounds: Some(bounds(view)),
            wraps: true,
            ..emitter(name).sized(capacity, gain).patterned(seed as u32)
        };
        let swarming = |name, count| Emitter { burst: count, ..drifting(name, count, 1.0) };
        let pollen =
            drifting("pollen", motes, (DEFAULT_MOTES as f32 / motes.max(1) as f32).min(4.0));
        // Large ones are limited, because a crowd of them would hide the monsters.
        let leaf_count = (motes / 3_000).min(300);
        let drifters = [
            swarming("fireflies", motes / 200),
            swarming("lanterns", (motes / 2_000).min(600)).showing([art.glow.clone()]),
            drifting("leaves", leaf_count, 1.0).showing(art.leaves.clone()),
        ];
        let sparks = emitter("sparks").showing([art.glow.clone()]);
        let mut air = Self {
            pollen: particles.add(pollen),
            drifters: drifters.map(|emitter| particles.add(emitter)),
            sparks: particles.add(sparks),
            motes,
            eddies: VecDeque::new(),
            age: 0,
            rng: Rng::new(!seed),
        };
        for tag in 0..3 {
            particles.emit(
                air.drifters[2],
                &Source { tag, ..Source::new(bounds(view)) },
                leaf_count / 3,
            );
        }
        for wisp in (1..WISPS).rev() {
            air.add_wisp(particles, view, (wisp * WISP_TICKS) as f32 * TICK);
        }
        air
    }

    fn add_wisp(&mut self, particles: &mut Particles, view: Rect, age: f32) {
        const STRANDS: u32 = 8;
        let mut at = self.rng.point_in(bounds(view).grown(-110.0)) - Vec2::X * 240.0;
        let (mut angle, bend) = (self.rng.range(-0.3..0.3), self.rng.range(-0.12..0.12));
        let tag = self.rng.below(POLLEN_TAGS) as u8;
        for _ in 0..STRANDS {
            let next = at + direction(angle) * 60.0;
            // A core, in a veil.
            for spread in [70.0, 190.0] {
                let source =
                    Source { speed: 0.0..=spread, tag, age, ..Source::new(Area::Line(at, next)) };
                particles.emit(self.pollen, &source, self.motes / WISPS / STRANDS / 2);
            }
            (at, angle) = (next, angle + bend);
        }
    }

    /// `flier` is where whatever stirs it is.
    pub fn tick(&mut self, particles: &mut Particles, view: Rect, (flier, velocity): (Vec2, Vec2)) {
        self.age += 1;
        if self.age.is_multiple_of(WISP_TICKS) {
            self.add_wisp(particles, view, 0.0);
        }
        if self.age.is_multiple_of(EDDY_TICKS) {
            let side = if self.age.is_multiple_of(2 * EDDY_TICKS) { 1.0 } else { -1.0 };
            let beside = velocity.normalize_or_zero().perp() * side * 30.0;
            self.eddies.truncate(EDDIES - 1);
            self.eddies.push_front((flier + beside, side * 3.4 * velocity.length()));
        }
        for emitter in self.drifters.into_iter().chain([self.pollen]) {
            particles.set_bounds(emitter, bounds(view));
            for &(center, strength) in &self.eddies {
                particles.apply(emitter, Force::Vortex { center, strength, reach: Some(125.0) });
            }
            let body = Deflector { center: flier, velocity, core: 30.0, reach: 80.0 };
            particles.apply(emitter, Force::Deflector(body));
        }
    }

    pub fn burst(&self, particles: &mut Particles, center: Vec2, kind: Kind) {
        let source = Source {
            speed: 80.0..=520.0,
            velocity: Vec2::X * 300.0,
            tag: kind as u8,
            ..Source::new(center)
        };
        particles.emit(self.sparks, &source, 40);
        let puff = Shockwave { center, speed: 700.0, reach: 240.0, width: 90.0, strength: 3_000.0 };
        particles.apply(self.pollen, Force::Shockwave(puff));
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.eddies.iter_mut().for_each(|(center, _)| *center -= origin);
    }

    /// These come before anything else, so that their splat is the field.
    pub fn draw_motes(&self, canvas: &mut Canvas) {
        (canvas.bloom, canvas.headroom) = (0.4, false);
        canvas.particles(self.pollen);
        canvas.particles(self.drifters[0]);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        [self.drifters[1], self.drifters[2], self.sparks]
            .into_iter()
            .for_each(|it| canvas.particles(it));
    }
}
