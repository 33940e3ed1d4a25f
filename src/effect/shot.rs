//! Particles that are placed one by one, and the even patterns that they are fired in.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::RangeInclusive;

use crate::math::{FloatExt, Vec2, angle_of, direction};

/// One particle, for [`Particles::fire`](crate::particles::Particles::fire).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Where it starts.
    pub position: Vec2,
    /// Its velocity once it sets off.
    pub velocity: Vec2,
    /// A label that picks its look and its [`Phase`](super::Phase)s, and comes back in its hits.
    pub tag: u8,
    /// Seconds that it first waits where it is. Until then it does not age, and no force or collider
    /// knows of it.
    pub delay: f32,
    /// What its `data` starts as, for a behaviour or a look.
    pub data: [f32; 4],
}

/// Evenly spaced shots from one point. Iterate over it to change them, or to leave gaps.
///
/// ```
/// use motefield::prelude::*;
///
/// let fan = Volley::fan(Vec2::ZERO, 3, 1.0, 100.0).aimed_at(vec2(50.0, 0.0));
/// assert_eq!(fan.shots().nth(1).unwrap().velocity, vec2(100.0, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    /// Where the shots fly out from.
    pub origin: Vec2,
    /// How far from there they start.
    pub radius: f32,
    /// How many there are.
    pub count: u32,
    /// The way that it points: straight down, unless it is aimed.
    pub angle: f32,
    /// The first and the last shot's directions, from `angle`.
    pub arc: RangeInclusive<f32>,
    /// The first and the last shot's speeds.
    pub speed: RangeInclusive<f32>,
    /// The first and the last shot's delays.
    pub delay: RangeInclusive<f32>,
    /// Every shot's tag.
    pub tag: u8,
}

impl Volley {
    /// One shot.
    pub fn single(origin: Vec2, speed: f32) -> Self {
        Self::fan(origin, 1, 0.0, speed)
    }

    /// Shots that cover `spread` radians, with the middle pointing its way.
    pub fn fan(origin: Vec2, count: u32, spread: f32, speed: f32) -> Self {
        Self {
            origin,
            radius: 0.0,
            count,
            angle: FRAC_PI_2,
            arc: -spread / 2.0..=spread / 2.0,
            speed: speed..=speed,
            delay: 0.0..=0.0,
            tag: 0,
        }
    }

    /// Shots all round, with the first pointing its way.
    pub fn ring(origin: Vec2, count: u32, speed: f32) -> Self {
        Self::spiral(origin, count, 1.0, 0.0, speed)
    }

    /// Shots that go clockwise round `turns` times, and set off one after another over `seconds`.
    pub fn spiral(origin: Vec2, count: u32, turns: f32, seconds: f32, speed: f32) -> Self {
        // One short of the end, where the next such volley would begin.
        let last = 1.0 - 1.0 / count.max(1) as f32;
        let (arc, delay) = (0.0..=TAU * turns * last, 0.0..=seconds * last);
        Self { arc, delay, ..Self::fan(origin, count, 0.0, speed) }
    }

    /// This volley, pointing at `target`.
    pub fn aimed_at(self, target: Vec2) -> Self {
        Self { angle: angle_of(target - self.origin), ..self }
    }

    /// This volley, turned clockwise.
    pub fn turned(self, angle: f32) -> Self {
        Self { angle: self.angle + angle, ..self }
    }

    /// This volley with a tag.
    pub fn tagged(self, tag: u8) -> Self {
        Self { tag, ..self }
    }

    /// Its shots, first to last.
    pub fn shots(self) -> impl ExactSizeIterator<Item = Shot> + Clone {
        (0..self.count).map(move |index| {
            let share = if self.count > 1 { index as f32 / (self.count - 1) as f32 } else { 0.5 };
            let along = |range: &RangeInclusive<f32>| range.start().lerp(*range.end(), share);
            let heading = direction(self.angle + along(&self.arc));
            Shot {
                position: self.origin + heading * self.radius,
                velocity: heading * along(&self.speed),
                tag: self.tag,
                delay: along(&self.delay),
                data: [0.0; 4],
            }
        })
    }
}
