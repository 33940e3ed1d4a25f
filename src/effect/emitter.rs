use std::ops::RangeInclusive;

use super::{Force, Look, Phase};
use crate::math::{Circle, Rect, Vec2};

/// A pool of particles, and how they are born, moved and drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// The number of slots, at 24 bytes each. Births take them in turn, round and round.
    pub capacity: u32,
    /// What a birth does when its slot is still in use.
    pub when_full: WhenFull,
    /// Where the `burst` and the `rate` are born.
    pub source: Source,
    /// Particles born on the first tick.
    pub burst: u32,
    /// Particles born each second.
    pub rate: f32,
    /// Seconds that a particle lives, spread evenly over the range. `None` is for ever.
    pub lifetime: Option<RangeInclusive<f32>>,
    /// Particles die on leaving this rectangle.
    pub bounds: Option<Rect>,
    /// Whether they come in at its other side instead.
    pub wraps: bool,
    /// A particle's radius for colliders, whatever size it is drawn.
    pub hit_radius: f32,
    /// Forces that act on every tick. Drag acts first, then gravity, then the rest in order.
    pub forces: Vec<Force>,
    /// How particles steer themselves, by tag and age. They act after the forces.
    pub phases: Vec<Phase>,
    /// How particles are drawn. It never affects the state.
    pub look: Look,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            capacity: 1_000,
            when_full: WhenFull::Recycle,
            source: Source::default(),
            burst: 0,
            rate: 0.0,
            lifetime: None,
            bounds: None,
            wraps: false,
            hit_radius: 0.0,
            forces: Vec::new(),
            phases: Vec::new(),
            look: Look::default(),
        }
    }
}

/// What a birth does when the oldest slot still holds a live particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenFull {
    /// It replaces that particle: right for decoration.
    Recycle,
    /// It does not happen, and is reported: right for gameplay, where a bullet must not vanish.
    Refuse,
}

/// Where and how fast particles start. The three parts of the velocity are added together.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Births are spread evenly over this.
    pub area: Area,
    /// A velocity that all share.
    pub velocity: Vec2,
    /// A random velocity of up to this much either way, on each axis.
    pub jitter: Vec2,
    /// A random speed from this range, in a random one of the `directions`.
    pub speed: RangeInclusive<f32>,
    /// The angles that `speed` may point in. By default, all.
    pub directions: RangeInclusive<f32>,
    /// A label that picks the particle's colours, and comes back in its hits.
    pub tag: u8,
    /// Seconds of their life that particles have already used at birth.
    pub age: f32,
}

impl Source {
    /// A source of particles at rest in `area`.
    pub fn new(area: impl Into<Area>) -> Self {
        Self { area: area.into(), ..Self::default() }
    }
}

impl Default for Source {
    fn default() -> Self {
        Self {
            area: Area::Point(Vec2::ZERO),
            velocity: Vec2::ZERO,
            jitter: Vec2::ZERO,
            speed: 0.0..=0.0,
            directions: -std::f32::consts::PI..=std::f32::consts::PI,
            tag: 0,
            age: 0.0,
        }
    }
}

/// The places where particles can be born.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    /// One point.
    Point(Vec2),
    /// Anywhere between two points.
    Line(Vec2, Vec2),
    /// Anywhere in a disc.
    Circle(Circle),
    /// Anywhere in a rectangle.
    Box(Rect),
}

impl From<Vec2> for Area {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<Circle> for Area {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::Box(rect)
    }
}
