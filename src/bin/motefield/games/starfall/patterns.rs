//! The shapes that threads are fired in. Each is cut into dashes, so that there is a way through.

use std::f32::consts::{PI, TAU};

use motefield::prelude::*;

use super::FIELD;

/// Bullets to a radian: two to a pixel at 500 pixels out.
const DENSITY: f32 = 1_000.0;

/// How a thread is cut.
#[derive(Clone, Copy)]
pub struct Dashes {
    pub count: u32,
    /// The share of each dash's place that is left open.
    pub gap: f32,
    /// How much faster the middle of a dash is than its ends, which bows it like a petal.
    pub bulge: f32,
}

impl Dashes {
    pub fn cut(self, shots: impl ExactSizeIterator<Item = Shot>) -> impl Iterator<Item = Shot> {
        let per_dash = shots.len() as f32 / self.count as f32;
        shots.enumerate().filter_map(move |(index, shot)| {
            let along = ((index as f32 / per_dash).fract() - self.gap / 2.0) / (1.0 - self.gap);
            let velocity = shot.velocity * (1.0 + self.bulge * direction(along * PI).y);
            (0.0..=1.0).contains(&along).then_some(Shot { velocity, ..shot })
        })
    }
}

pub fn ring(origin: Vec2, speed: f32) -> Volley {
    Volley::ring(origin, (TAU * DENSITY) as u32, speed)
}

pub fn fan(origin: Vec2, spread: f32, speed: f32) -> Volley {
    Volley::fan(origin, (spread * DENSITY) as u32, spread, speed)
}

/// Arms that start `angle` round and each sweep to where the next began, clockwise if `way` is 1
/// and back if it is -1.
pub fn whorl(
    Circle { center, radius }: Circle,
    (arms, seconds): (u32, f32),
    (angle, way): (f32, f32),
    speed: f32,
) -> impl Iterator<Item = Volley> {
    let share = 1.0 / arms as f32;
    let arm = Volley {
        radius,
        ..Volley::spiral(center, (TAU * DENSITY * share) as u32, way * share, seconds, speed)
    };
    (0..arms).map(move |index| arm.clone().turned(angle + TAU * share * index as f32))
}

/// A level line across the top of the field, moved `shift` to the right.
pub fn curtain(shift: f32, speed: f32) -> impl ExactSizeIterator<Item = Shot> {
    let (left, count) = (shift.rem_euclid(180.0) - 200.0, (FIELD.size().x as u32 + 360) * 2);
    (0..count).map(move |index| Shot {
        position: vec2(left + index as f32 / 2.0, -8.0),
        velocity: Vec2::Y * speed,
        ..Default::default()
    })
}
