//! Feedback that changes nothing: bursts of squares, fading labels, rings and the shake.

use motefield::prelude::*;
use motefield::shell::hud::Labels;

use super::{ARENA, style};

/// What a burst is made of. Each is a tag of the emitter.
#[derive(Clone, Copy, PartialEq)]
pub enum Debris {
    Player,
    Enemy,
    Gift,
    Ember,
}

impl Debris {
    const COLORS: [Color; 4] = [style::PLAYER, style::ENEMY, style::TEXT, style::HEAT];
}

pub struct Sparks {
    squares: EmitterId,
    labels: Labels,
    rings: Pool<Ring>,
    pub shake: Shake,
}

struct Ring {
    /// The radius that it grows to.
    reach: f32,
    position: Vec2,
    color: Color,
    /// From 1 down to 0.
    left: Tween<f32>,
}

impl Sparks {
    pub fn new(particles: &mut Particles) -> Self {
        let squares = particles.add(super::emitter("debris"));
        Self { squares, labels: Labels::default(), rings: Pool::default(), shake: Shake::default() }
    }

    pub fn tick(&mut self, dt: f32) {
        self.labels.tick();
        self.rings.retain(|_, ring| !ring.left.advance(dt).ended);
        self.shake.tick();
    }

    pub fn burst(&self, particles: &mut Particles, center: Vec2, debris: Debris) {
        let (count, speed, age) = match debris {
            Debris::Player => (60, 260.0, 0.0),
            Debris::Enemy => (30, 190.0, 0.0),
            Debris::Gift => (24, 150.0, 0.4),
            Debris::Ember => (2, 200.0, 0.6),
        };
        let source = Source { speed: 30.0..=speed, tag: debris as u8, age, ..Source::new(center) };
        particles.emit(self.squares, &source, count);
    }

    pub fn ring(&mut self, position: Vec2, reach: f32, debris: Debris) {
        self.rings.insert(Ring {
            reach: reach * 0.45,
            position,
            color: Debris::COLORS[debris as usize],
            left: Tween::new(1.0).to(0.0, 0.45, Ease::Linear),
        });
        if debris == Debris::Player {
            self.shake.kick(10.0);
        }
    }

    pub fn label(&mut self, text: impl std::fmt::Display, near: Vec2, color: Color) {
        let position = ARENA.grown(-70.0).clamp(near + vec2(30.0, -34.0));
        self.labels.add(text, position, color);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lag = canvas.lag();
        canvas.particles(self.squares);
        for ring in self.rings.values() {
            let left = ring.left.value_before(lag);
            let radius = ring.reach * (1.0 - left * left);
            canvas
                .circle(ring.position, radius, ring.color.faded(left))
                .outline(1.0 + 3.0 * left)
                .additive();
        }
        self.labels.draw(canvas, 20.0);
    }
}
