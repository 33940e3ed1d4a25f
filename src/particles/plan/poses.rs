//! Cuts a collider into the convex pieces that the step knows.

use glam::{DVec2, IVec2, Vec2, vec2};

use super::units::point;
use crate::effect::{Points, Shape};
use crate::kernels::{Frame, GRID, GridRow, ONE, POLYGON, ROUNDED_BOX};
use crate::limits::{COLLIDER_SIZE, WORLD};
use crate::math::fixed::{to_fixed, to_fixed2, to_float2};
use crate::math::{Rect, direction};
use crate::tiles::TileGrid;

/// A particle's radius counts for tiles up to this many cells, which bounds the cells that it can touch.
const WIDEST_IN_CELLS: f32 = 4.0;

/// One piece of a collider on one tick. A polygon's is followed by one for each of its edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub outline: u32,
    pub frame: Frame,
    pub extent: IVec2,
    /// With the particles' own.
    pub radius: i32,
    /// The upright box round it, without that radius.
    pub low: Vec2,
    pub high: Vec2,
    pub grid: GridRow,
    /// A grid's hash of its cells.
    pub digest: u64,
}

fn frame(center: Vec2, axis: Vec2) -> Frame {
    Frame { center: point(center), axis: to_fixed2(axis) }
}

fn rounded_box(center: Vec2, axis: Vec2, extent: Vec2, radius: f32) -> Pose {
    let half = axis.abs() * extent.x + axis.perp().abs() * extent.y;
    Pose {
        outline: ROUNDED_BOX,
        frame: frame(center, axis),
        extent: to_fixed2(extent),
        radius: to_fixed(radius),
        low: center - half,
        high: center + half,
        ..Default::default()
    }
}

fn capsule(start: Vec2, end: Vec2, radius: f32) -> Pose {
    let half = (end - start) / 2.0;
    rounded_box(start.midpoint(end), half.normalize_or(Vec2::X), vec2(half.length(), 0.0), radius)
}

/// `hit_radius` is the particles'.
pub fn add_shape(poses: &mut Vec<Pose>, shape: &Shape, hit_radius: f32) {
    match *shape {
        Shape::Circle(it) => {
            poses.push(rounded_box(it.center, Vec2::X, Vec2::ZERO, it.radius + hit_radius));
        }
        Shape::Capsule(it) => poses.push(capsule(it.start, it.end, it.radius + hit_radius)),
        Shape::Box { center, size, angle } => {
            poses.push(rounded_box(center, direction(angle), size / 2.0, hit_radius));
        }
        Shape::Polygon(ref corners) => add_polygon(poses, corners, hit_radius),
        Shape::Chain { ref points, radius } => add_chain(poses, points, radius + hit_radius),
    }
}

/// Its frame follows its corners, so that one which turns is known to have turned.
fn add_polygon(poses: &mut Vec<Pose>, corners: &Points, radius: f32) {
    let (center, axis) =
        (corners.center(), (corners[corners.len() / 2] - corners[0]).normalize_or(Vec2::X));
    poses.push(Pose {
        outline: POLYGON,
        frame: frame(center, axis),
        radius: to_fixed(radius),
        low: corners.iter().copied().fold(center, Vec2::min),
        high: corners.iter().copied().fold(center, Vec2::max),
        ..Default::default()
    });
    let local = |vector| vec2(axis.x, -axis.y).rotate(vector);
    poses.extend(corners.edges().map(|(start, end)| Pose {
        outline: POLYGON,
        frame: frame(local(start - center), local(end - start).normalize_or(Vec2::X)),
        ..Default::default()
    }));
}

/// Each segment is one capsule or more. One that is outside the world has a pose that reaches nothing,
/// so that the others keep their numbers.
pub fn add_chain(poses: &mut Vec<Pose>, points: &[Vec2], radius: f32) {
    for &[start, end] in points.array_windows() {
        let Some([start, end]) = in_world(start, end) else {
            poses.push(Pose {
                low: Vec2::INFINITY,
                high: Vec2::NEG_INFINITY,
                ..Default::default()
            });
            continue;
        };
        let count = (start.distance(end) / (2.0 * COLLIDER_SIZE)).ceil().max(1.0);
        let joint =
            |index: f32| if index == count { end } else { start + (end - start) * (index / count) };
        let pieces = (0..count as u8).map(f32::from);
        poses.extend(pieces.map(|index| capsule(joint(index), joint(index + 1.0), radius)));
    }
}

/// The part of a segment that is in the world.
fn in_world(start: Vec2, end: Vec2) -> Option<[Vec2; 2]> {
    if start.abs().max(end.abs()).max_element() <= WORLD {
        return Some([start, end]);
    }
    let (from, along) = (start.as_dvec2(), end.as_dvec2() - start.as_dvec2());
    let [one, other] = [-WORLD, WORLD].map(|edge| (DVec2::splat(edge.into()) - from) / along);
    let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
    let (enters, leaves) = (enters.max(0.0), leaves.min(1.0));
    let at = |share: f64| {
        (from + along * share).as_vec2().clamp(Vec2::splat(-WORLD), Vec2::splat(WORLD))
    };
    (enters < leaves).then(|| [at(enters), at(leaves)])
}

/// Widens the pieces of a wall until no square of `cell` pixels can reach across one. A disc parts nothing.
pub fn thicken(poses: &mut [Pose], cell: f32) {
    let Some((first, edges)) = poses.split_first() else { return };
    let depth = |edge: &Pose| {
        let inward = |it: &Pose| {
            to_float2(edge.frame.axis).perp_dot(to_float2(it.frame.center - edge.frame.center))
        };
        edges.iter().map(inward).fold(0.0, f32::max)
    };
    let polygon =
        (first.outline == POLYGON).then(|| edges.iter().map(depth).fold(f32::MAX, f32::min));
    for pose in poses.iter_mut().take(if polygon.is_some() { 1 } else { usize::MAX }) {
        let is_upright = polygon.is_none() && pose.frame.axis.abs().min_element() == 0;
        let least = if is_upright { cell } else { cell * std::f32::consts::SQRT_2 };
        let width = polygon.unwrap_or(2.0 * to_float2(pose.extent).min_element());
        if polygon.is_some() || pose.extent != IVec2::ZERO {
            pose.radius = pose.radius.max(to_fixed((least - width) / 2.0));
        }
    }
}

/// Its frame is at the cell that holds the world's origin, so it can be far larger than the world.
pub fn of_grid(grid: &TileGrid, first_word: u32, hit_radius: f32) -> Pose {
    let (Rect { min, max }, cell_size) = (grid.bounds(), grid.cell_size());
    let center_cell = (-min.as_dvec2() / cell_size.as_dvec2()).floor();
    let center = (min.as_dvec2() + center_cell * cell_size.as_dvec2()).as_vec2();
    Pose {
        outline: GRID,
        frame: frame(center, Vec2::X),
        extent: cell_size.as_ivec2() * (ONE / 2),
        radius: to_fixed(hit_radius.min(WIDEST_IN_CELLS * cell_size.min_element() as f32)),
        low: min,
        high: max,
        grid: GridRow {
            center_cell: center_cell.as_ivec2(),
            size: grid.size().as_ivec2(),
            cell_size: cell_size.as_ivec2(),
            first_word,
            ..Default::default()
        },
        digest: grid.digest,
    }
}
