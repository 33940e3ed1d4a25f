//! Moves, turns and scales the parts of an effect.

use super::{Area, Deflector, FlowField, Force, Look, Phase, Shape, Shockwave, Source};
use crate::math::{Capsule, Circle, Rect, Vec2, direction};

/// A turn and a change of scale about `pivot`, and then a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pivot: Vec2,
    offset: Vec2,
    angle: f32,
    pub axis: Vec2,
    pub scale: f32,
}

impl Transform {
    pub fn new(pivot: Vec2, offset: Vec2, angle: f32, scale: f32) -> Self {
        let axis = if angle == 0.0 { Vec2::X } else { direction(angle) };
        Self { pivot, offset, angle, axis, scale }
    }

    pub fn moving(by: Vec2) -> Self {
        Self::new(Vec2::ZERO, by, 0.0, 1.0)
    }

    /// The same turn and scale, for what is measured from another particle.
    pub fn in_place(self) -> Self {
        Self { pivot: Vec2::ZERO, offset: Vec2::ZERO, ..self }
    }

    fn only_moves(self) -> bool {
        (self.angle, self.scale) == (0.0, 1.0)
    }

    fn vector(self, it: Vec2) -> Vec2 {
        if self.only_moves() { it } else { self.axis.rotate(it) * self.scale }
    }

    pub fn point(self, it: Vec2) -> Vec2 {
        let turned = if self.only_moves() { it } else { self.pivot + self.vector(it - self.pivot) };
        turned + self.offset
    }

    fn circle(self, it: Circle) -> Circle {
        Circle::new(self.point(it.center), it.radius * self.scale)
    }

    /// The upright rectangle round where `it` goes.
    pub fn bounds(self, it: Rect) -> Rect {
        if self.only_moves() {
            return it.moved(self.offset);
        }
        let (axis, size) = (self.axis.abs(), it.size() * self.scale);
        Rect::centered(self.point(it.center()), axis * size.x + Vec2::new(axis.y, axis.x) * size.y)
    }

    /// Its box and its jitter are left upright, and have still to be turned by `axis`.
    pub fn source(self, it: &Source) -> Source {
        let scale = self.scale;
        let area = match it.area_of_births() {
            Area::Point(at) => Area::Point(self.point(at)),
            Area::Line(start, end) => Area::Line(self.point(start), self.point(end)),
            Area::Circle(disc) => Area::Circle(self.circle(disc)),
            Area::Box(rect) if self.only_moves() => Area::Box(rect.moved(self.offset)),
            Area::Box(rect) => {
                Area::Box(Rect::centered(self.point(rect.center()), rect.size() * scale))
            }
            Area::Ring { center, inner, outer } => Area::Ring {
                center: self.point(center),
                inner: inner * scale,
                outer: outer * scale,
            },
        };
        Source {
            area,
            velocity: self.vector(it.velocity),
            jitter: it.jitter * scale,
            speed: it.speed.start() * scale..=it.speed.end() * scale,
            directions: it.directions.start() + self.angle..=it.directions.end() + self.angle,
            pixels: it.pixels.clone(),
            ..*it
        }
    }

    /// Gravity and wind belong to the world, and are not turned.
    pub fn force(self, it: Force) -> Force {
        let (scale, both) = (self.scale, |pair: [f32; 2]| pair.map(|it| it * self.scale));
        let mut scaled = match it {
            Force::Gravity(pull) => Force::Gravity(pull * scale),
            // A field is read in its effect's own frame.
            Force::Drag(_) | Force::Field { .. } => it,
            Force::Attractor { center, strength, reach } => {
                let (strength, reach) = (strength * scale, reach.map(|it| it * scale));
                Force::Attractor { center, strength, reach }
            }
            Force::Vortex { center, strength, reach } => {
                let (strength, reach) = (strength * scale, reach.map(|it| it * scale));
                Force::Vortex { center, strength, reach }
            }
            Force::Spiral { center, outward, clockwise } => {
                Force::Spiral { center, outward: both(outward), clockwise: both(clockwise) }
            }
            Force::Orbit { center, turn_rate, last_radius } => {
                Force::Orbit { center, turn_rate, last_radius: last_radius.map(both) }
            }
            Force::Flow(it) => Force::Flow(FlowField {
                wind: it.wind * scale,
                swirl: it.swirl * scale,
                size: it.size * scale,
                ..it
            }),
            Force::Shockwave(it) => Force::Shockwave(Shockwave {
                center: it.center,
                speed: it.speed * scale,
                reach: it.reach * scale,
                width: it.width * scale,
                strength: it.strength * scale,
            }),
            Force::Deflector(it) => Force::Deflector(Deflector {
                center: it.center,
                velocity: self.vector(it.velocity),
                core: it.core * scale,
                reach: it.reach * scale,
            }),
        };
        scaled.center_mut().into_iter().for_each(|center| *center = self.point(*center));
        scaled
    }

    pub fn shape(self, it: Shape) -> Shape {
        let all = |mut points: super::Points| {
            points.iter_mut().for_each(|point| *point = self.point(*point));
            points
        };
        match it {
            Shape::Circle(disc) => Shape::Circle(self.circle(disc)),
            Shape::Capsule(Capsule { start, end, radius }) => {
                Capsule::new(self.point(start), self.point(end), radius * self.scale).into()
            }
            Shape::Box { center, size, angle } => Shape::Box {
                center: self.point(center),
                size: size * self.scale,
                angle: angle + self.angle,
            },
            Shape::Polygon(corners) => Shape::Polygon(all(corners)),
            Shape::Chain { points, radius } => {
                Shape::Chain { points: all(points), radius: radius * self.scale }
            }
        }
    }

    pub fn phase(self, it: &Phase) -> Phase {
        let scaled = |speed: f32| (speed * self.scale).min(crate::limits::SPEED);
        let is_free = it.speed == Phase::default().speed;
        Phase {
            acceleration: it.acceleration * self.scale,
            speed: match is_free {
                true => it.speed.clone(),
                false => scaled(*it.speed.start())..=scaled(*it.speed.end()),
            },
            ..*it
        }
    }

    pub fn look(self, it: &Look) -> Look {
        let mut look = it.clone();
        look.size = look.size.map(|size| size * self.scale);
        look.variety.size = look.variety.size.map(|size| size * self.scale);
        if let Some(ribbon) = &mut look.ribbon {
            ribbon.width = ribbon.width.clone().map(|width| width * self.scale);
        }
        look
    }
}
