//! The dot, its lives and its tail.

use std::collections::VecDeque;

use motefield::prelude::*;

use super::ARENA;
use super::style::{self, Art};

pub const RADIUS: f32 = 6.0;
const KEY_SPEED: f32 = 430.0;
/// Pixels a tick. No hand is faster, but a pointer that was left elsewhere is caught up with.
const TOP_SPEED: f32 = 60.0;
const FLICKER: u32 = ticks(0.5);
/// After a hit nothing hurts for this long, so that one mistake costs one life.
const RECOVERY: u32 = ticks(1.5);
const TAIL_DRIFT: Vec2 = vec2(-1.5, 1.5);
/// Points of the tail from one bead to the next.
const BEAD_SPACING: usize = 11;

pub struct Player {
    pub position: Vec2,
    /// Its move in the last tick.
    pub motion: Vec2,
    /// The one in play, and the spares that the tail carries.
    pub lives: u32,
    /// Where the pointer is, unless something else has steered since it moved.
    goal: Option<Vec2>,
    since_hit: u32,
    /// Where it was on each tick, latest first.
    tail: VecDeque<Vec2>,
}

impl Player {
    pub fn new() -> Self {
        let position = ARENA.size() * vec2(0.2, 0.6);
        let tail = VecDeque::from([position; 5 * BEAD_SPACING]);
        Self { position, motion: Vec2::ZERO, lives: 3, goal: None, since_hit: RECOVERY, tail }
    }

    pub fn tick(&mut self, input: &Input) {
        let bounds = ARENA.grown(-RADIUS);
        // A finger drags it from wherever it is, so that the hand does not hide it.
        let nudge = input.direction() * KEY_SPEED * TICK + input.drag();
        if nudge != Vec2::ZERO || input.is_touch() {
            self.goal = None;
        } else if input.pointer_moved() {
            self.goal = Some(bounds.clamp(input.pointer()));
        }
        let goal = self.goal.unwrap_or_else(|| bounds.clamp(self.position + nudge));
        self.motion = (goal - self.position).clamp_length_max(TOP_SPEED);
        self.position += self.motion;
        self.since_hit = self.since_hit.saturating_add(1);
        self.tail.push_front(self.position);
        self.tail.truncate((self.lives.max(3) as usize + 2) * BEAD_SPACING);
    }

    pub fn body(&self) -> Circle {
        Circle::new(self.position, RADIUS)
    }

    pub fn hurt(&mut self) {
        self.lives -= 1;
        self.since_hit = 0;
    }

    pub fn is_recovering(&self) -> bool {
        self.since_hit < RECOVERY
    }

    pub fn shown_at(&self, progress: f32) -> Vec2 {
        self.position - self.motion * (1.0 - progress)
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art, heat: f32) {
        let progress = canvas.progress();
        let head = self.shown_at(progress);
        let point = |index: usize| match index {
            0 => head,
            _ => self.tail[index] + TAIL_DRIFT * (index as f32 - 1.0 + progress),
        };
        let beads =
            || (BEAD_SPACING..self.tail.len()).step_by(BEAD_SPACING).take(self.lives as usize - 1);
        let color = match self.since_hit < FLICKER && (self.since_hit % 8 < 4 || canvas.is_calm()) {
            true => Color::WHITE.brightened(1.6),
            false => style::PLAYER.brightened(1.15),
        };

        art.shade(canvas, head, 27.0);
        beads().for_each(|index| art.shade(canvas, point(index), 11.0));
        for index in (1..self.tail.len()).rev() {
            let left = 1.0 - index as f32 / self.tail.len() as f32;
            canvas.line(point(index), point(index - 1), 0.4 + 2.4 * left, color.faded(left.sqrt()));
        }
        for index in beads() {
            canvas.circle(point(index), 4.2, color);
            canvas.circle(point(index), 2.0, Color::WHITE);
        }
        if self.is_recovering() {
            let left = 1.0 - self.since_hit as f32 / RECOVERY as f32;
            canvas.circle(head, 11.0 + 14.0 * left, color.faded(0.7)).outline(1.5);
        }
        // The gauge again, where the eyes are.
        if heat > 0.02 {
            canvas.circle(head, 14.0, style::HEAT.faded(0.4 + heat)).outline(1.0 + 4.0 * heat);
        }
        canvas.circle(head, RADIUS + 3.5, color).outline(2.0);
        canvas.circle(head, RADIUS, Color::WHITE.lerp(color, 0.15).brightened(1.5));
    }
}
