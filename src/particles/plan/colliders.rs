use std::sync::Arc;

use glam::{IVec2, Vec2, vec2};

use super::forces::in_particle_time;
use super::units::{Clock, point};
use crate::effect::{Response, Shape};
use crate::kernels::{
    self, BOUNCE, BroadPhase, ColliderRow, GridRow, KILL, ONCE, ONE, Pose, SENSE, STRIPS, StripRow,
    WORLD, hold_within, scale, strip_of,
};
use crate::limits::COLLIDER_SWEEP;
use crate::math::direction;
use crate::math::fixed::{to_fixed, to_fixed2};
use crate::particles::tables::Tables;
use crate::tiles::{Solidity, TileGrid};

const _: () = assert!(
    Solidity::Solid as u32 == kernels::SOLID && Solidity::OneWay as u32 == kernels::ONE_WAY
);

/// What a collider is.
#[derive(Debug)]
pub enum Outline {
    Shape(Shape),
    Tiles(TileGrid),
}

impl Outline {
    pub fn move_by(&mut self, by: Vec2) {
        match self {
            Self::Shape(shape) => shape.move_by(by),
            Self::Tiles(grid) => grid.shift_origin(-by),
        }
    }
}

/// The outline that a particle's centre must cross to touch `shape`.
pub fn pose(shape: Shape, hit_radius: f32) -> Pose {
    let (center, axis, extent, radius) = match shape {
        Shape::Circle(circle) => (circle.center, Vec2::X, Vec2::ZERO, circle.radius),
        Shape::Capsule(capsule) => {
            let half = (capsule.end - capsule.start) / 2.0;
            let center = capsule.start.midpoint(capsule.end);
            (center, half.normalize_or(Vec2::X), vec2(half.length(), 0.0), capsule.radius)
        }
        Shape::Box { center, size, angle } => (center, direction(angle), size / 2.0, 0.0),
    };
    Pose {
        center: point(center),
        axis: to_fixed2(axis),
        extent: to_fixed2(extent),
        radius: to_fixed(radius) + to_fixed(hit_radius),
        ..Default::default()
    }
}

pub fn shape_row(
    pose: Pose,
    previous: Option<Pose>,
    response: Response,
    clock: Clock,
) -> ColliderRow {
    let swept = previous
        .filter(|it| (pose.center - it.center).abs().max_element() <= to_fixed(COLLIDER_SWEEP));
    let previous = swept.unwrap_or(pose);
    let margin = half_size(&pose).max(half_size(&previous));
    ColliderRow {
        pose,
        previous,
        reach_min: hold_within(pose.center.min(previous.center) - margin, WORLD),
        reach_max: hold_within(pose.center.max(previous.center) + margin, WORLD),
        velocity: in_particle_time(pose.center - previous.center, clock.rate()),
        was_there: swept.is_some().into(),
        ..responding(response)
    }
}

/// The row for a grid, whose cells it adds to `tables` unless another emitter has.
pub fn grid_row(grid: &TileGrid, response: Response, tables: &mut Tables) -> ColliderRow {
    let known = tables.grids.iter().find(|(words, _)| Arc::ptr_eq(words, &grid.words));
    let first_word = known.map(|&(_, first)| first).unwrap_or_else(|| {
        let first = tables.tile_cells.len() as u32;
        tables.tile_cells.extend_from_slice(&grid.words);
        tables.grids.push((Arc::clone(&grid.words), first));
        first
    });
    let (corner, size, cell_size) =
        (point(grid.bounds().min), grid.size().as_ivec2(), grid.cell_size().as_ivec2());
    ColliderRow {
        is_grid: 1,
        grid: GridRow { corner, size, cell_size, first_word, ..Default::default() },
        reach_min: corner,
        reach_max: point(grid.bounds().max),
        was_there: 1,
        ..responding(response)
    }
}

fn responding(response: Response) -> ColliderRow {
    let (response, restitution) = match response {
        Response::Sense => (SENSE, 0),
        Response::Once => (ONCE, 0),
        Response::Kill => (KILL, 0),
        Response::Bounce(kept) => (BOUNCE, to_fixed(kept)),
    };
    ColliderRow { response, restitution, ..Default::default() }
}

/// Half the size of an upright box round `pose`, with a pixel to spare for rounding.
fn half_size(pose: &Pose) -> IVec2 {
    let (axis, extent) = (pose.axis.abs(), pose.extent);
    let x = scale(extent.x, axis.x) + scale(extent.y, axis.y);
    let y = scale(extent.x, axis.y) + scale(extent.y, axis.x);
    IVec2::new(x, y) + pose.radius + ONE
}

/// Builds the broad phase: four masks then tell which colliders any upright box can overlap.
pub fn broad_phase(strips: &mut Vec<StripRow>, colliders: &[ColliderRow]) -> BroadPhase {
    const COUNT: usize = STRIPS as usize;
    // With no colliders the box is inside out, so that nothing is near it.
    let beyond = IVec2::splat(WORLD + 1);
    let reach_min = colliders.iter().map(|it| it.reach_min).fold(beyond, IVec2::min);
    let reach_max = colliders.iter().map(|it| it.reach_max).fold(-beyond, IVec2::max);
    let size = (reach_max - reach_min).max(IVec2::ZERO).as_uvec2();
    let strip_bits = size.map(|size| u32::BITS - (size / STRIPS).leading_zeros());
    let phase = BroadPhase {
        reach_min,
        reach_max,
        strip_bits,
        first_strip: strips.len() as u32,
        ..Default::default()
    };

    for group in colliders.chunks(32) {
        let mut rows = [StripRow::default(); COUNT];
        for (bit, collider) in group.iter().enumerate() {
            let (first, last) =
                (strip_of(&phase, collider.reach_min), strip_of(&phase, collider.reach_max));
            for axis in 0..2 {
                rows[first[axis] as usize].started[axis] |= 1 << bit;
                rows[last[axis] as usize].unfinished[axis] |= 1 << bit;
            }
        }
        for strip in 1..COUNT {
            rows[strip].started |= rows[strip - 1].started;
            rows[COUNT - 1 - strip].unfinished |= rows[COUNT - strip].unfinished;
        }
        strips.extend(rows);
    }
    phase
}
