//! Moves an emitter's world when its origin is shifted.

use super::plan::colliders::Outline;
use crate::effect::{Area, Emitter, Force, Shape};
use crate::math::Vec2;

pub fn move_emitter(emitter: &mut Emitter, by: Vec2) {
    match &mut emitter.source.area {
        Area::Point(at) => *at += by,
        Area::Line(start, end) => (*start, *end) = (*start + by, *end + by),
        Area::Circle(circle) => circle.center += by,
        Area::Box(rect) => *rect = rect.moved(by),
    }
    emitter.bounds = emitter.bounds.map(|bounds| bounds.moved(by));
    emitter.forces.iter_mut().for_each(|force| move_force(force, by));
}

/// A flow has no centre. Its phase is moved when it is planned.
pub fn move_force(force: &mut Force, by: Vec2) {
    match force {
        Force::Gravity(_) | Force::Drag(_) | Force::Flow(_) => {}
        Force::Attractor { center, .. } | Force::Vortex { center, .. } => *center += by,
        Force::Shockwave(wave) => wave.center += by,
        Force::Deflector(deflector) => deflector.center += by,
    }
}

pub fn move_outline(outline: &mut Outline, by: Vec2) {
    match outline {
        Outline::Shape(Shape::Circle(circle)) => circle.center += by,
        Outline::Shape(Shape::Capsule(it)) => (it.start, it.end) = (it.start + by, it.end + by),
        Outline::Shape(Shape::Box { center, .. }) => *center += by,
        Outline::Tiles(grid) => grid.shift_origin(-by),
    }
}
