//! Pollen, fireflies and leaves, and the wake that the hamster leaves in them.

use std::collections::VecDeque;

use motefield::prelude::*;

use super::DEFAULT_MOTES;
use super::art::{self, Art};
use super::things::Kind;

const POLLEN_LIFE: f32 = 8.0;
/// Pollen comes in wisps, which the wind then draws out.
const WISP_TICKS: u32 = 15;
const WISPS: u32 = ticks(POLLEN_LIFE) / WISP_TICKS;
const POLLEN_DYES: [u32; 3] = [0xffc850, 0xc0f060, 0xff9860];
const POLLEN_LIGHT: f32 = 0.075;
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
        let breeze = |wind, swirl, grip| FlowField {
            wind,
            swirl,
            size: 760.0,
            churn: 0.07,
            grip,
            pattern: seed as u32,
        };
        let drifting = |capacity, flow, look| Emitter {
            capacity,
            burst: capacity,
            source: Source::new(bounds(view)),
            bounds: Some(bounds(view)),
            wraps: true,
            forces: vec![Force::Flow(flow)],
            look,
            ..Default::default()
        };
        let light = POLLEN_LIGHT * (DEFAULT_MOTES as f32 / motes.max(1) as f32).min(4.0);
        let dust = POLLEN_DYES.map(|dye| {
            let color = Color::hex(dye).brightened(light);
            [(0.0, color.faded(0.0)), (0.25, color), (0.6, color), (1.0, color.faded(0.0))].into()
        });
        let dust = Look { colors: dust.into(), ..Look::default() };
        let pollen = Emitter {
            burst: 0,
            lifetime: Some(POLLEN_LIFE..=POLLEN_LIFE),
            ..drifting(motes, breeze(vec2(-20.0, -4.0), 30.0, 1.7), dust)
        };

        let green = Color::hex(0xd8ff70);
        let blinking = Look {
            colors: vec![
                [
                    (0.0, green.faded(0.0)),
                    (0.45, green.faded(0.0)),
                    (0.7, green),
                    (1.0, green.faded(0.0)),
                ]
                .into(),
            ],
            cycle: Some(2.6),
            ..Look::default()
        };
        let lanterns = Look {
            sprites: vec![art.glow.clone()],
            size: Ramp::constant(20.0),
            size_spread: 0.4,
            ..blinking.clone()
        };
        let leaves = Look {
            sprites: art.leaves.clone(),
            facing: Facing::Spin(3.0),
            size_spread: 0.3,
            blend: Blend::Alpha,
            ..Look::glow(Color::hex(0xc8c8d8), 15.0)
        };
        // Large ones are limited, because a crowd of them would hide the monsters.
        let leaf_count = (motes / 3_000).min(300);
        let drifters = [
            drifting(motes / 200, breeze(Vec2::ZERO, 60.0, 1.2), blinking),
            drifting((motes / 2_000).min(600), breeze(Vec2::ZERO, 70.0, 1.0), lanterns),
            Emitter {
                burst: 0,
                ..drifting(leaf_count, breeze(vec2(-45.0, 40.0), 50.0, 1.1), leaves)
            },
        ];
        let fading = |kind: Kind| [(0.0, kind.color()), (1.0, kind.color().faded(0.0))].into();
        let sparks = Emitter {
            capacity: 256,
            lifetime: Some(0.4..=0.9),
            forces: vec![Force::Drag(3.0)],
            look: Look {
                colors: Kind::ALL.map(fading).into(),
                sprites: vec![art.glow.clone()],
                ..Look::glow(art::GOLD, 22.0)
            },
            ..Default::default()
        };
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
        let tag = self.rng.below(POLLEN_DYES.len()) as u8;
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
        canvas.bloom = 0.4;
        canvas.particles(self.pollen);
        canvas.particles(self.drifters[0]);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        [self.drifters[1], self.drifters[2], self.sparks]
            .into_iter()
            .for_each(|it| canvas.particles(it));
    }
}
