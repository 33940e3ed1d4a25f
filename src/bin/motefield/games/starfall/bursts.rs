//! Feedback that changes nothing: exhaust, debris, blasts, labels and the shake.

use std::f32::consts::FRAC_PI_2;

use motefield::prelude::*;
use motefield::shell::hud::Labels;

use super::art::{self, Art};
use super::{DEFAULT_MOTES, sky};

const BLAST_TICKS: u32 = ticks(0.36);

pub struct Bursts {
    pub labels: Labels,
    pub shake: Shake,
    exhaust: EmitterId,
    debris: EmitterId,
    /// What bullets turn into, on their way to the ship.
    winnings: EmitterId,
    /// Each with its age.
    blasts: Vec<(Circle, u32)>,
    /// Motes for each that the default count would have.
    plenty: f32,
}

impl Bursts {
    pub fn new(particles: &mut Particles, motes: u32) -> Self {
        let gain = sky::gain(motes).min(2.0);
        let mut add =
            |name, share: u32| particles.add(super::emitter(name).sized(motes / share, gain));
        Self {
            labels: Labels::default(),
            shake: Shake::default(),
            exhaust: add("exhaust", 60),
            debris: add("debris", 8),
            winnings: add("winnings", 36),
            blasts: Vec::new(),
            plenty: motes as f32 / DEFAULT_MOTES as f32,
        }
    }

    pub fn tick(&mut self) {
        self.labels.tick();
        self.shake.tick();
        self.blasts.iter_mut().for_each(|(_, age)| *age += 1);
        self.blasts.retain(|&(_, age)| age < BLAST_TICKS);
    }

    fn emit(&self, particles: &mut Particles, emitter: EmitterId, source: Source, count: f32) {
        particles.emit(emitter, &source, (count * self.plenty).ceil() as u32);
    }

    pub fn exhaust(&self, particles: &mut Particles, ship: Vec2, motion: Vec2) {
        for side in [-7.0, 7.0] {
            let nozzle = ship + vec2(side, 19.0);
            let source = Source {
                speed: 120.0..=420.0,
                directions: FRAC_PI_2 - 0.09..=FRAC_PI_2 + 0.09,
                jitter: Vec2::X * 14.0,
                ..Source::new(Area::Line(nozzle - motion, nozzle))
            };
            self.emit(particles, self.exhaust, source, 110.0);
        }
    }

    pub fn explode(&mut self, particles: &mut Particles, center: Vec2, radius: f32) {
        let fastest = 200.0 + 7.0 * radius;
        for (speed, share) in [(0.0..=fastest, 0.7), (fastest * 0.93..=fastest, 0.3)] {
            let source = Source { speed, ..Source::new(Circle::new(center, radius / 4.0)) };
            self.emit(particles, self.debris, source, share * radius * (60.0 + radius));
        }
        self.blasts.push((Circle::new(center, radius), 0));
        self.shake.kick(radius / 9.0 - 2.0);
    }

    pub fn sparkle(&self, particles: &mut Particles, at: Vec2) {
        let source = Source { speed: 40.0..=260.0, age: 0.2, ..Source::new(at) };
        self.emit(particles, self.debris, source, 12.0);
    }

    pub fn harvest(&self, particles: &mut Particles, places: &[Vec2], ship: Vec2) {
        for &at in places {
            let source = Source { speed: 0.0..=260.0, ..Source::new(Circle::new(at, 24.0)) };
            self.emit(particles, self.winnings, source, 30.0);
        }
        particles.apply(
            self.winnings,
            Force::Attractor { center: ship, strength: 2_400.0, reach: None },
        );
    }

    pub fn draw_motes(&self, canvas: &mut Canvas) {
        [self.exhaust, self.debris, self.winnings].into_iter().for_each(|it| canvas.particles(it));
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let tint = Color::WHITE.faded(if canvas.is_calm() { 0.35 } else { 0.85 });
        for &(Circle { center, radius }, age) in &self.blasts {
            let frame = art.blast.at(age as f32 * TICK);
            art::place(canvas, frame, center)
                .scale(radius / 17.0)
                .rotated(center.x)
                .tint(tint)
                .additive();
        }
        self.labels.draw(canvas, 16.0);
    }
}
