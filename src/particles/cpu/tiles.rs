//! Moves against a grid of tiles. Its pose holds its corner as the centre, the size of a cell in whole
//! pixels as the extent, and its columns and rows as the axis.

use glam::{IVec2, ivec2};

use super::collide::{Meeting, SKIN};
use super::particle::State;
use crate::math::fixed::{ONE, fraction, quotient, scale2};
use crate::particles::tables::{BOUNCED, ColliderRow, ONE_WAY, Pose, SOLID, SlabRow};

/// All that is beyond an edge of the grid counts as the one cell next to it.
#[inline(always)]
pub fn cell_of(pose: &Pose, position: IVec2) -> IVec2 {
    let pixels = ((position - pose.center) >> 16i32).clamp(-pose.extent, pose.extent * pose.axis);
    let (pixels, side) = ((pixels + pose.extent).as_uvec2(), pose.extent.as_uvec2());
    ivec2(quotient(pixels.x, side.x) as i32, quotient(pixels.y, side.y) as i32) - 1
}

#[inline(always)]
fn solidity(slabs: &[SlabRow], pose: &Pose, cell: IVec2) -> u32 {
    if cell.as_uvec2().cmpge(pose.axis.as_uvec2()).any() {
        return 0;
    }
    let index = (cell.y * pose.axis.x + cell.x) as u32;
    let row = &slabs[(pose.tiles - 1 + (index >> 6)) as usize];
    let pair = if index & 32 == 0 { row.started } else { row.unfinished };
    (if index & 16 == 0 { pair.x } else { pair.y }) >> ((index & 15) * 2) & 3
}

/// Walks the cells of a move, one side at a time, so that it cannot slip between two corners. The
/// meeting's `start` is where it first touched, and its `end` is where it slid to from there.
#[inline(always)]
pub fn meet_tiles(slabs: &[SlabRow], pose: &Pose, start: IVec2, end: IVec2) -> Meeting {
    let (mut cell, mut last) = (cell_of(pose, start), cell_of(pose, end));
    let was_inside = solidity(slabs, pose, cell) == SOLID;
    let inside = solidity(slabs, pose, last) == SOLID;
    let mut meeting = Meeting { touched: was_inside && inside, was_inside, inside, start, end };
    let (journey, way) = (end - start, (last - cell).signum());
    while cell != last && !was_inside {
        let edge = pose.center + (cell + way.max(IVec2::ZERO)) * pose.extent * ONE;
        let share_x = fraction((edge.x - start.x).abs(), journey.x.abs().max(1));
        let share_y = fraction((edge.y - start.y).abs(), journey.y.abs().max(1));
        let is_across = cell.y == last.y || (cell.x != last.x && share_x < share_y);
        let stride = if is_across { ivec2(way.x, 0) } else { ivec2(0, way.y) };
        let ahead = solidity(slabs, pose, cell + stride);
        if ahead != SOLID && !(ahead == ONE_WAY && stride.y > 0) {
            cell += stride;
            continue;
        }
        let (stops, short) = (stride.cmpne(IVec2::ZERO), edge - stride * SKIN);
        if !meeting.touched {
            let reached = start + scale2(journey, if is_across { share_x } else { share_y });
            meeting.start = IVec2::select(stops, short, reached);
        }
        meeting.touched = true;
        meeting.end = IVec2::select(stops, short, meeting.end);
        last = IVec2::select(stops, cell, last);
    }
    meeting
}

/// Turns the velocity back along each axis on which the move was stopped.
pub fn bounce_off_tiles(collider: &ColliderRow, meeting: &Meeting, state: &mut State) {
    let rebound = scale2(-state.velocity, collider.restitution);
    state.velocity = IVec2::select(meeting.end.cmpne(state.position), rebound, state.velocity);
    state.position = meeting.end;
    state.bend = 0;
    state.status |= BOUNCED;
}
