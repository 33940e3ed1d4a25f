use glam::{IVec2, Vec2, vec2};

use super::forces::in_particle_time;
use super::{Clock, length, point};
use crate::effect::{Response, Shape};
use crate::error::{Result, within};
use crate::limits::{COLLIDER_SIZE, COLLIDER_SWEEP};
use crate::math::direction;
use crate::math::fixed::{ONE, scale, to_fixed, to_fixed2};
use crate::particles::tables::{
    BOUNCE, ColliderRow, EmitterRow, KILL, ONCE, Pose, SENSE, SLABS, SlabRow, WORLD,
};
use crate::tiles::TileGrid;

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
pub fn pose(shape: Shape, hit_radius: f32) -> Result<Pose> {
    let (center, axis, extent, radius) = match shape {
        Shape::Circle(circle) => (circle.center, Vec2::X, Vec2::ZERO, circle.radius),
        Shape::Capsule(capsule) => {
            let half = (capsule.end - capsule.start) / 2.0;
            let center = capsule.start.midpoint(capsule.end);
            (center, half.normalize_or(Vec2::X), vec2(half.length(), 0.0), capsule.radius)
        }
        Shape::Box { center, size, angle } => {
            let angle = within("a collider's angle", angle, f32::MIN, f32::MAX)?;
            (center, direction(angle), size / 2.0, 0.0)
        }
    };
    let half = |value| length("half a collider's length", value, COLLIDER_SIZE);
    Ok(Pose {
        center: point("a collider's position", center)?,
        axis: to_fixed2(axis),
        extent: IVec2::new(half(extent.x)?, half(extent.y)?),
        radius: length("a collider's radius", radius, COLLIDER_SIZE)? + to_fixed(hit_radius),
        tiles: 0,
    })
}

pub fn collider_row(
    pose: Pose,
    previous: Option<Pose>,
    response: Response,
    clock: Clock,
) -> Result<ColliderRow> {
    let swept = previous.filter(|previous| {
        previous.tiles == 0
            && (pose.center - previous.center).abs().max_element() <= to_fixed(COLLIDER_SWEEP)
    });
    let previous = swept.unwrap_or(pose);
    let margin = half_size(&pose).max(half_size(&previous));
    let (response, restitution) = response_of(response)?;
    let in_world = |corner: IVec2| corner.clamp(IVec2::splat(-WORLD), IVec2::splat(WORLD));
    Ok(ColliderRow {
        pose,
        previous,
        reach_min: in_world(pose.center.min(previous.center) - margin),
        reach_max: in_world(pose.center.max(previous.center) + margin),
        velocity: in_particle_time(pose.center - previous.center, clock.rate()),
        response,
        restitution,
        was_there: swept.is_some().into(),
        scratch: 0,
    })
}

/// The row for a grid, whose cells it adds to `slabs`.
pub fn tiles_row(
    grid: &TileGrid,
    response: Response,
    slabs: &mut Vec<SlabRow>,
) -> Result<ColliderRow> {
    let bounds = grid.bounds();
    let [min, max] = [bounds.min, bounds.max].map(|corner| point("a tile grid's corner", corner));
    let (center, tiles) = (min?, slabs.len() as u32 + 1);
    slabs.extend_from_slice(bytemuck::cast_slice(&grid.words));
    let pose = Pose {
        center,
        axis: grid.size().as_ivec2(),
        extent: grid.cell_size().as_ivec2(),
        radius: 0,
        tiles,
    };
    let (response, restitution) = response_of(response)?;
    Ok(ColliderRow {
        pose,
        reach_min: center,
        reach_max: max?,
        response,
        restitution,
        was_there: 1,
        ..Default::default()
    })
}

/// The row that counts an emitter's deaths. Its reach is inside out, so that nothing touches it.
pub fn deaths_row() -> ColliderRow {
    let beyond = IVec2::splat(WORLD + 1);
    ColliderRow { reach_min: beyond, reach_max: -beyond, ..Default::default() }
}

fn response_of(response: Response) -> Result<(u32, i32)> {
    Ok(match response {
        Response::Sense => (SENSE, 0),
        Response::Once => (ONCE, 0),
        Response::Kill => (KILL, 0),
        Response::Bounce(kept) => (BOUNCE, length("a bounce's restitution", kept, 1.0)?),
    })
}

/// Half the size of an upright box round `pose`, with a pixel to spare for rounding.
fn half_size(pose: &Pose) -> IVec2 {
    let (axis, extent) = (pose.axis.abs(), pose.extent);
    let x = scale(extent.x, axis.x) + scale(extent.y, axis.y);
    let y = scale(extent.x, axis.y) + scale(extent.y, axis.x);
    IVec2::new(x, y) + pose.radius + ONE
}

/// Builds the broad phase: four masks then tell which colliders any upright box can overlap.
pub fn push_slabs(slabs: &mut Vec<SlabRow>, emitter: &mut EmitterRow, colliders: &[ColliderRow]) {
    let ColliderRow { reach_min, reach_max, .. } = deaths_row();
    let reach_min = colliders.iter().map(|c| c.reach_min).fold(reach_min, IVec2::min);
    let reach_max = colliders.iter().map(|c| c.reach_max).fold(reach_max, IVec2::max);
    let shift_to_fit = |size: u32| u32::BITS - (size / SLABS as u32).leading_zeros();
    emitter.reach_min = reach_min;
    emitter.reach_max = reach_max;
    if reach_min.x > reach_max.x {
        return;
    }
    emitter.slab_shift = (reach_max - reach_min).as_uvec2().map(shift_to_fit);
    emitter.first_slab = slabs.len() as u32;

    let slab_of = |corner: IVec2| (corner - reach_min).as_uvec2() >> emitter.slab_shift;
    for group in colliders.chunks(32) {
        let mut rows = [SlabRow::default(); SLABS];
        for (bit, collider) in group.iter().enumerate() {
            if collider.reach_min.cmple(collider.reach_max).all() {
                let (first, last) = (slab_of(collider.reach_min), slab_of(collider.reach_max));
                for axis in 0..2 {
                    rows[first[axis] as usize].started[axis] |= 1 << bit;
                    rows[last[axis] as usize].unfinished[axis] |= 1 << bit;
                }
            }
        }
        for slab in 1..SLABS {
            rows[slab].started |= rows[slab - 1].started;
            rows[SLABS - 1 - slab].unfinished |= rows[SLABS - slab].unfinished;
        }
        slabs.extend(rows);
    }
}
