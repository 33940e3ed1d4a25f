use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits::POINTS;
use crate::math::Vec2;

/// The points of a [`Shape`](super::Shape): up to [`POINTS`] of them, held in place so that a shape is
/// `Copy`. Make it from an array with `into`, or from a slice with `try_into`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")]
pub struct Points {
    count: usize,
    /// Zero past `count`.
    points: [Vec2; POINTS],
}

impl Points {
    fn copied(from: &[Vec2]) -> Self {
        let mut points = [Vec2::ZERO; POINTS];
        points[..from.len()].copy_from_slice(from);
        Self { count: from.len(), points }
    }
}

impl<const N: usize> From<[Vec2; N]> for Points {
    fn from(points: [Vec2; N]) -> Self {
        const { assert!(N <= POINTS, "a shape can have at most 32 points") };
        Self::copied(&points)
    }
}

impl TryFrom<&[Vec2]> for Points {
    type Error = Error;

    fn try_from(points: &[Vec2]) -> Result<Self> {
        match points.len() {
            0..=POINTS => Ok(Self::copied(points)),
            count => {
                Err(Error::Other(format!("that makes {count} points, and the limit is {POINTS}")))
            }
        }
    }
}

impl TryFrom<Vec<Vec2>> for Points {
    type Error = Error;

    fn try_from(points: Vec<Vec2>) -> Result<Self> {
        points.as_slice().try_into()
    }
}

impl From<Points> for Vec<Vec2> {
    fn from(points: Points) -> Self {
        points.to_vec()
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Deref for Points {
    type Target = [Vec2];

    fn deref(&self) -> &[Vec2] {
        &self.points[..self.count]
    }
}

impl DerefMut for Points {
    fn deref_mut(&mut self) -> &mut [Vec2] {
        &mut self.points[..self.count]
    }
}

impl Points {
    /// Their mean.
    pub fn center(&self) -> Vec2 {
        self.iter().sum::<Vec2>() / self.count.max(1) as f32
    }

    /// As a polygon's corners: clockwise on screen, with none repeated. `None` unless they are convex.
    pub(crate) fn convex(&self) -> Option<Self> {
        // Within this of a straight edge, a dent is taken for rounding.
        const FLAT: f32 = 1.0 / 64.0;
        let mut kept = Self::copied(&[]);
        for (start, _) in self.edges().filter(|(start, end)| start.distance(*end) > FLAT) {
            kept.points[kept.count] = start;
            kept.count += 1;
        }
        let center = kept.center();
        let area: f32 = kept.edges().map(|(a, b)| (a - center).perp_dot(b - center)).sum();
        if area < 0.0 {
            kept[1..].reverse();
        }
        let is_outer = |(start, end): (Vec2, Vec2)| {
            let inward = (end - start).normalize_or_zero().perp();
            kept.iter().all(|&point| inward.dot(point - start) >= -FLAT)
        };
        (area.abs() > FLAT * FLAT && kept.edges().all(is_outer)).then_some(kept)
    }

    /// Each point with the next, and the last with the first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.iter().copied().zip(self.iter().copied().cycle().skip(1))
    }
}
