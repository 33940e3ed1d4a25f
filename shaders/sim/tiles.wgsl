// Moves against a grid of tiles. Its pose holds its corner as the centre, the size of a cell in whole
// pixels as the extent, and its columns and rows as the axis.

// All that is beyond an edge of the grid counts as the one cell next to it.
fn cell_of(pose: Pose, position: vec2i) -> vec2i {
    let held = clamp((position - pose.center) >> vec2(16u), -pose.extent, pose.extent * pose.axis);
    let pixels = vec2u(held + pose.extent);
    let side = vec2u(pose.extent);
    return vec2i(vec2(quotient(pixels.x, side.x), quotient(pixels.y, side.y))) - 1;
}

fn solidity(pose: Pose, cell: vec2i) -> u32 {
    if any(bitcast<vec2u>(cell) >= vec2u(pose.axis)) {
        return 0u;
    }
    let index = u32(cell.y * pose.axis.x + cell.x);
    let row = slabs[pose.tiles - 1u + (index >> 6u)];
    let pair = select(row.unfinished, row.started, (index & 32u) == 0u);
    return (select(pair.y, pair.x, (index & 16u) == 0u) >> ((index * 2u) & 31u)) & 3u;
}

// Walks the cells of a move, one side at a time, so that it cannot slip between two corners. The
// meeting's `start` is where it first touched, and its `end` is where it slid to from there.
fn meet_tiles(pose: Pose, start: vec2i, end: vec2i) -> Meeting {
    var cell = cell_of(pose, start);
    var last = cell_of(pose, end);
    let was_inside = solidity(pose, cell) == SOLID;
    let inside = solidity(pose, last) == SOLID;
    var meeting = Meeting(was_inside && inside, was_inside, inside, start, end);
    let journey = end - start;
    let way = sign(last - cell);
    while any(cell != last) && !was_inside {
        let edge = pose.center + (cell + max(way, vec2(0))) * pose.extent * ONE;
        let share_x = fraction(abs(edge.x - start.x), max(abs(journey.x), 1));
        let share_y = fraction(abs(edge.y - start.y), max(abs(journey.y), 1));
        let is_across = cell.y == last.y || (cell.x != last.x && share_x < share_y);
        let stride = select(vec2(0, way.y), vec2(way.x, 0), is_across);
        let ahead = solidity(pose, cell + stride);
        if ahead != SOLID && !(ahead == ONE_WAY && stride.y > 0) {
            cell += stride;
            continue;
        }
        let stops = stride != vec2(0);
        let short_of_it = edge - stride * SKIN;
        if !meeting.touched {
            let reached = start + scale2(journey, select(share_y, share_x, is_across));
            meeting.start = select(reached, short_of_it, stops);
        }
        meeting.touched = true;
        meeting.end = select(meeting.end, short_of_it, stops);
        last = select(last, cell, stops);
    }
    return meeting;
}

// Turns the velocity back along each axis on which the move was stopped.
fn bounce_off_tiles(collider: ColliderRow, meeting: Meeting, state: State) -> State {
    let rebound = scale2(-state.velocity, collider.restitution);
    let velocity = select(state.velocity, rebound, meeting.end != state.position);
    return State(meeting.end, velocity, 0u, state.status | BOUNCED);
}
