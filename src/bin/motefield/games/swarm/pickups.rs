//! The five pick-ups, which cross the arena one at a time.

use motefield::prelude::*;

use super::ARENA;
use super::powers::Power;
use super::style::{self, Art};

const RADIUS: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Kind {
    Power(Power),
    Life,
}

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::Power(Power::Shield),
        Self::Power(Power::Gravity),
        Self::Power(Power::Slow),
        Self::Power(Power::Shrink),
        Self::Life,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Power(power) => power.name(),
            Self::Life => "Extra life",
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Power(power) => power.color(),
            Self::Life => Color::hex(0x7dff6b),
        }
    }

    /// Its badge. Each has a shape of its own, so that colour is not the only clue.
    pub fn draw(self, layer: &mut Layer, center: Vec2, radius: f32) {
        let (color, unit) = (self.color(), radius / 16.0);
        layer.circle(center, radius, style::NIGHT.lerp(color, 0.16));
        layer.circle(center, radius, color).outline(2.2 * unit);
        let mut stroke = |points: &[(f32, f32)], width: f32| {
            for &[from, to] in points.array_windows() {
                let [from, to] = [from, to].map(|point| center + Vec2::from(point) * unit);
                layer.line(from, to, width * unit, style::TEXT);
            }
        };
        match self {
            Self::Power(Power::Shield) => {
                let crest =
                    [(0., -8.), (7., -5.5), (6., 3.), (0., 9.), (-6., 3.), (-7., -5.5), (0., -8.)];
                stroke(&crest, 2.2);
            }
            Self::Power(Power::Gravity) => {
                stroke(&[(0., 0.), (0., 0.)], 5.5);
                stroke(
                    &[(-10., -2.5), (-6.5, -4.), (-3., -7.), (3., -7.), (6.5, -4.), (10., -2.5)],
                    2.0,
                );
                stroke(&[(-10., 2.5), (-6.5, 4.), (-3., 7.), (3., 7.), (6.5, 4.), (10., 2.5)], 2.0);
            }
            Self::Power(Power::Slow) => {
                stroke(&[(-5.5, -8.), (5.5, -8.), (-5.5, 8.), (5.5, 8.), (-5.5, -8.)], 2.2);
            }
            Self::Power(Power::Shrink) => {
                stroke(&[(-9., -5.5), (-3.5, 0.), (-9., 5.5)], 2.4);
                stroke(&[(9., -5.5), (3.5, 0.), (9., 5.5)], 2.4);
            }
            Self::Life => {
                stroke(&[(-7., 0.), (7., 0.)], 3.6);
                stroke(&[(0., -7.), (0., 7.)], 3.6);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pickup {
    pub kind: Kind,
    pub position: Vec2,
    /// Its move in each tick.
    pub motion: Vec2,
    age: u32,
}

pub struct Pickups {
    pub current: Option<Pickup>,
    /// Ticks until the next one, while there is none.
    wait: u32,
    /// The kinds that have not come yet this round, so that none stays away for long.
    bag: Vec<Kind>,
}

impl Pickups {
    pub fn new() -> Self {
        Self { current: None, wait: ticks(1.5), bag: Vec::new() }
    }

    pub fn tick(&mut self, rng: &mut Rng) {
        match &mut self.current {
            Some(pickup) => {
                pickup.position += pickup.motion;
                pickup.age += 1;
                if !ARENA.grown(3.0 * RADIUS).contains(pickup.position) {
                    self.clear(rng);
                }
            }
            None if self.wait > 0 => self.wait -= 1,
            None => self.current = Some(self.next(rng)),
        }
    }

    /// Each comes from the right and heads for a point well inside, so that it can be reached.
    fn next(&mut self, rng: &mut Rng) -> Pickup {
        if self.bag.is_empty() {
            self.bag.extend(Kind::ALL);
        }
        let kind = self.bag.swap_remove(rng.below(self.bag.len()));
        let position = vec2(ARENA.max.x + 2.0 * RADIUS, ARENA.max.y * rng.range(0.1..0.5));
        let through = ARENA.size() * vec2(rng.range(0.2..0.5), rng.range(0.45..0.85));
        let motion = (through - position).normalize() * rng.range(130.0..190.0) * TICK;
        Pickup { kind, position, motion, age: 0 }
    }

    /// Takes the pick-up if `reach` met it on its move.
    pub fn take(&mut self, reach: Circle, motion: Vec2, rng: &mut Rng) -> Option<Kind> {
        let pickup = self
            .current
            .filter(|it| reach.met(motion, Circle::new(it.position, RADIUS), it.motion))?;
        self.clear(rng);
        Some(pickup.kind)
    }

    fn clear(&mut self, rng: &mut Rng) {
        self.current = None;
        self.wait = ticks(rng.range(4.0..7.0));
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((self.wait, &self.bag, self.current.map(|pickup| (pickup.kind, pickup.age))));
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let Some(pickup) = self.current else { return };
        let center = pickup.position - pickup.motion * (1.0 - canvas.progress());
        let beat = ((pickup.age as f32 + canvas.progress()) * TICK).fract();
        art.shade(canvas, center, RADIUS * 2.6);
        canvas
            .circle(center, RADIUS * (1.0 + beat), pickup.kind.color().faded(1.0 - beat))
            .outline(1.5);
        pickup.kind.draw(canvas, center, RADIUS);
    }

    #[cfg(test)]
    pub fn place(&mut self, kind: Kind, position: Vec2) {
        self.current = Some(Pickup { kind, position, motion: Vec2::ZERO, age: 0 });
    }
}
