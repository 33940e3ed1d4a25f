//! The workload that liquid simulators are compared on.

use motefield::effect::{Collider, MatterKind};
use motefield::limits::SPACING;
use motefield::prelude::*;

use super::SCREEN;

const TANK: Rect = Rect::new(vec2(8.0, 8.0), vec2(1_264.0, 704.0));
const BLOCK: Rect = Rect::new(vec2(8.0, 152.0), vec2(480.0, 560.0));

/// `count` particles at rest in a block, in the bottom left corner of a closed tank.
pub fn dam_break(kind: MatterKind, count: u32) -> Emitter {
    let spacing = (BLOCK.size().element_product() / count.max(1) as f32).sqrt();
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let wall = |(id, side): (u32, Vec2)| {
        let size = TANK.size() + 200.0 * side.perp().abs();
        let outside = Rect::centered(TANK.center() + side * TANK.size(), size);
        Collider { id: ColliderId(id), shape: outside.into(), response: Response::Bounce(0.0) }
    };
    Emitter {
        capacity: count,
        burst: count,
        source: Source::new(BLOCK),
        matter: Some(Matter::new(kind, spacing.clamp(SPACING.start, SPACING.end))),
        bounds: Some(SCREEN),
        forces: vec![Force::Gravity(vec2(0.0, 500.0))],
        colliders: (0..).zip(sides).map(wall).collect(),
        ..Default::default()
    }
}
