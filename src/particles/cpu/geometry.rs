//! Points and moves against a rounded box, in the box's own frame.

use glam::{IVec2, ivec2};

use crate::math::fixed::{ONE, along, perpendicular, polar, project, scale, scale2};
use crate::particles::tables::Pose;

/// Halvings that narrow the longest move down to about a pixel.
const BISECTIONS: u32 = 12;

#[inline(always)]
pub fn to_local(pose: &Pose, position: IVec2) -> IVec2 {
    let offset = position - pose.center;
    ivec2(project(offset, pose.axis), project(offset, perpendicular(pose.axis)))
}

#[inline(always)]
pub fn to_world_direction(pose: &Pose, local: IVec2) -> IVec2 {
    along(pose.axis, local.x) + along(perpendicular(pose.axis), local.y)
}

/// Whether `point` is within `margin` of the shape.
#[inline(always)]
pub fn is_within(pose: &Pose, point: IVec2, margin: i32) -> bool {
    let radius = (pose.radius + margin) as u32;
    let beyond = (point.abs() - pose.extent).max(IVec2::ZERO).as_uvec2();
    let shift = 17u32.saturating_sub(radius.leading_zeros());
    let (x, y, r) = (beyond.x >> shift, beyond.y >> shift, radius >> shift);
    beyond.x <= radius && beyond.y <= radius && x * x + y * y <= r * r
}

/// How far the sharp-cornered box reaches along the unit vector `unit`.
#[inline(always)]
pub fn support(pose: &Pose, unit: IVec2) -> i32 {
    scale(pose.extent.x, unit.x.abs()) + scale(pose.extent.y, unit.y.abs())
}

/// Whether a move between two points outside the shape passes through it.
#[inline(always)]
pub fn crosses(pose: &Pose, start: IVec2, end: IVec2) -> bool {
    let (low, high) = (start.min(end), start.max(end));
    let rounded = pose.extent + pose.radius;
    if start == end || low.cmpgt(rounded).any() || high.cmplt(-rounded).any() {
        return false;
    }
    let travel = polar(end - start);
    let side = perpendicular(travel.unit);
    let offset = project(start, side);
    let gap = offset.abs() - support(pose, side);
    if gap <= 0 {
        return low.cmple(pose.extent).all() && high.cmpge(-pose.extent).all();
    }
    // The line misses the box, so it comes closest at a corner.
    let corner = pose.extent * side.signum() * offset.signum();
    let closest = project(corner - start, travel.unit);
    gap <= pose.radius && closest >= 0 && closest <= travel.length
}

/// The share of a touching move that comes before the touch.
pub fn free_share(pose: &Pose, start: IVec2, end: IVec2) -> i32 {
    // Particles that rest on a surface start this close every tick, and skip the search.
    if is_within(pose, start, ONE >> 2) {
        return 0;
    }
    let mut free = 0;
    for halving in 1..=BISECTIONS {
        let trial = free + (ONE >> halving);
        let point = start + scale2(end - start, trial);
        if !is_within(pose, point, 0) && !crosses(pose, start, point) {
            free = trial;
        }
    }
    free
}

/// The way out of the shape from `point`. The low bits of `tie` decide for a point dead centre.
pub fn outward(pose: &Pose, point: IVec2, tie: u32) -> IVec2 {
    let coin = |bit: u32| if tie & bit == 0 { 1 } else { -1 };
    let sign = IVec2::select(point.cmpeq(IVec2::ZERO), ivec2(coin(1), coin(2)), point.signum());
    let beyond = point.abs() - pose.extent;
    if beyond.x > 0 && beyond.y > 0 {
        polar(beyond).unit * sign
    } else if beyond.x > beyond.y {
        ivec2(ONE * sign.x, 0)
    } else {
        ivec2(0, ONE * sign.y)
    }
}
