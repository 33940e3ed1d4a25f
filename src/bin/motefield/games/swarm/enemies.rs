//! The red dots that stream from the top right to the bottom left.

use motefield::particles::Deflection;
use motefield::prelude::*;

use super::ARENA;
use super::powers::Powers;
use super::style::{self, Art};

const FIRST_COUNT: u32 = 36;
const COUNT_PER_LEVEL: u32 = 2;
/// Pixels a second along each axis.
const SPEEDS: std::ops::Range<f32> = 35.0..150.0;
const SPEED_PER_LEVEL: f32 = 12.0;
/// Enemies come and go this far outside the arena.
const MARGIN: f32 = 40.0;

pub struct Enemies {
    all: Vec<Enemy>,
    /// The share of their own size that all of them have now.
    scale: f32,
}

/// Its own speed and radius never change, so no power can leave a mark on them.
pub struct Enemy {
    pub position: Vec2,
    /// Its move in the last tick.
    pub motion: Vec2,
    speed: f32,
    radius: f32,
    deflection: Deflection,
}

impl Enemy {
    fn new(position: Vec2, rng: &mut Rng) -> Self {
        Self {
            position,
            motion: Vec2::ZERO,
            speed: rng.range(SPEEDS),
            radius: rng.range(5.0..8.5),
            deflection: Deflection::new(rng.bits() as u32),
        }
    }

    /// One that is about to cross the top or the right edge, so that the stream stays even.
    fn entering(rng: &mut Rng) -> Self {
        let outside = ARENA.grown(MARGIN / 2.0);
        let along = rng.range(0.0..outside.size().element_sum());
        let corner = vec2(outside.max.x, outside.min.y);
        let past_corner = along - outside.size().x;
        Self::new(corner + vec2(past_corner.min(0.0), past_corner.max(0.0)), rng)
    }
}

impl Enemies {
    /// All start well away from the player.
    pub fn new(rng: &mut Rng) -> Self {
        let start = |_| {
            let position = ARENA.size() * vec2(rng.range(0.5..1.4), rng.range(-0.6..0.9));
            Enemy::new(position, rng)
        };
        Self { all: (0..FIRST_COUNT).map(start).collect(), scale: 1.0 }
    }

    pub fn tick(&mut self, level: u32, powers: &Powers, field: Option<&Deflector>, rng: &mut Rng) {
        self.scale = powers.enemy_scale;
        for enemy in &mut self.all {
            let speed = (enemy.speed + level as f32 * SPEED_PER_LEVEL).min(2_000.0);
            let drift = vec2(-speed, speed);
            let velocity = enemy.deflection.steer(enemy.position, drift, field, powers.pace);
            enemy.motion = velocity.expect("enemies keep within the limits") * powers.pace * TICK;
            enemy.position += enemy.motion;
            if enemy.position.x < ARENA.min.x - MARGIN || enemy.position.y > ARENA.max.y + MARGIN {
                *enemy = Enemy::entering(rng);
            }
        }
    }

    pub fn reinforce(&mut self, rng: &mut Rng) {
        self.all.extend((0..COUNT_PER_LEVEL).map(|_| Enemy::entering(rng)));
    }

    /// Each one's hit circle and its move in the last tick.
    pub fn bodies(&self) -> impl Iterator<Item = (Circle, Vec2)> {
        self.all.iter().map(|it| (Circle::new(it.position, it.radius * self.scale), it.motion))
    }

    /// Replaces the first enemy that `body` met on its move, and returns where it was.
    pub fn take_one_touching(&mut self, body: Circle, motion: Vec2, rng: &mut Rng) -> Option<Vec2> {
        let index =
            self.bodies().position(|(enemy, its_motion)| body.met(motion, enemy, its_motion))?;
        Some(std::mem::replace(&mut self.all[index], Enemy::entering(rng)).position)
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        for enemy in &self.all {
            hasher.add_vec2(enemy.position).add(enemy.deflection);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let rewind = 1.0 - canvas.progress();
        let shown = || {
            self.bodies().map(|(body, motion)| (body.center - motion * rewind, body.radius, motion))
        };
        shown().for_each(|(center, radius, _)| art.shade(canvas, center, radius * 2.0 + 7.0));
        for (center, radius, motion) in shown() {
            let wake = motion.clamp_length(0.0, 6.0) * 4.0 + motion.normalize_or_zero() * radius;
            canvas.line(center - wake * 1.5, center, radius * 0.5, style::ENEMY.faded(0.3));
            canvas.line(center - wake * 0.7, center, radius * 1.2, style::ENEMY.faded(0.35));
            canvas.circle(center, radius, style::ENEMY.brightened(1.1));
            canvas.circle(center, radius * 0.42, Color::hex(0xffd9df));
        }
    }

    /// Leaves only enemies at `positions`.
    #[cfg(test)]
    pub fn place(&mut self, positions: &[Vec2]) {
        self.all = positions.iter().map(|&at| Enemy::new(at, &mut Rng::new(1))).collect();
    }
}
