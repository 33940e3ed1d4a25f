use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// Its radius.
    pub radius: f32,
}

impl Circle {
    /// A disc round `center`.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether the two discs share a point.
    pub fn overlaps(self, other: Self) -> bool {
        self.center.distance(other.center) <= self.radius + other.radius
    }

    /// Whether the two discs touched at any moment while each moved in a straight line to where it
    /// is now, by `motion` and `other_motion`.
    pub fn met(self, motion: Vec2, other: Self, other_motion: Vec2) -> bool {
        let start = self.center - (motion - other_motion);
        Capsule::new(start, self.center, self.radius + other.radius).contains(other.center)
    }
}

/// All points within a radius of a line segment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capsule {
    /// One end of the segment.
    pub start: Vec2,
    /// The other end.
    pub end: Vec2,
    /// Half the thickness.
    pub radius: f32,
}

impl Capsule {
    /// A capsule round the segment from `start` to `end`.
    pub const fn new(start: Vec2, end: Vec2, radius: f32) -> Self {
        Self { start, end, radius }
    }

    /// Whether `point` is inside it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        let (along, offset) = (self.end - self.start, point - self.start);
        let t = (offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        offset.distance(along * t) <= self.radius
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle whose top left corner is at `corner`.
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: Vec2::new(corner.x + size.x, corner.y + size.y) }
    }

    /// The rectangle whose middle is at `center`.
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// This rectangle, moved by `offset`.
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest rectangle round both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the two share some area. Touching is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// This rectangle with every side moved outwards by `margin`, or inwards if it is negative.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` is inside it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.clamp(point) == point
    }

    /// The point in the rectangle that is nearest to `point`.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_jump_across_a_disc_meets_it() {
        let (mover, post) = (Circle::new(vec2(100.0, 0.0), 5.0), Circle::new(vec2(50.0, 8.0), 4.0));
        assert!(!mover.overlaps(post));
        assert!(mover.met(vec2(100.0, 0.0), post, Vec2::ZERO));
        assert!(!mover.met(vec2(30.0, 0.0), post, Vec2::ZERO));
    }

    #[test]
    fn discs_that_travel_together_never_meet() {
        let (lead, chaser) =
            (Circle::new(vec2(100.0, 0.0), 5.0), Circle::new(vec2(50.0, 0.0), 5.0));
        assert!(!lead.met(vec2(100.0, 0.0), chaser, vec2(100.0, 0.0)));
    }
}
