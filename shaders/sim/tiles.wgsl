// Moves against a grid of tiles.
// uses: sim/tables

// All that is beyond an edge of the grid counts as the one cell next to it.
fn cell_of(grid: GridRow, position: vec2i) -> vec2i {
    let held = clamp((position - grid.corner) >> vec2(16u), -grid.cell_size, grid.cell_size * grid.size);
    let pixels = vec2u(held + grid.cell_size);
    let side = vec2u(grid.cell_size);
    return vec2i(vec2(quotient(pixels.x, side.x), quotient(pixels.y, side.y))) - 1;
}

fn solidity(grid: GridRow, cell: vec2i) -> u32 {
    if any(bitcast<vec2u>(cell) >= vec2u(grid.size)) {
        return 0u;
    }
    let index = u32(cell.y * grid.size.x + cell.x);
    return (tile_cells[grid.first_word + (index >> 4u)] >> ((index * 2u) & 31u)) & 3u;
}

// Walks the cells of a move, one side at a time, so that it cannot slip between two corners.
fn meet_tiles(grid: GridRow, start: vec2i, end: vec2i) -> Meeting {
    var cell = cell_of(grid, start);
    var last = cell_of(grid, end);
    let was_inside = solidity(grid, cell) == SOLID;
    let inside = solidity(grid, last) == SOLID;
    var meeting = Meeting(was_inside && inside, was_inside, inside, start, end);
    let journey = end - start;
    let way = sign(last - cell);
    while any(cell != last) && !was_inside {
        let edge = grid.corner + (cell + max(way, vec2(0))) * grid.cell_size * ONE;
        let share_x = fraction(abs(edge.x - start.x), max(abs(journey.x), 1));
        let share_y = fraction(abs(edge.y - start.y), max(abs(journey.y), 1));
        let is_across = cell.y == last.y || (cell.x != last.x && share_x < share_y);
        let stride = select(vec2(0, way.y), vec2(way.x, 0), is_across);
        let ahead = solidity(grid, cell + stride);
        if ahead != SOLID && !(ahead == ONE_WAY && stride.y > 0) {
            cell += stride;
            continue;
        }
        let stops = stride != vec2(0);
        let short_of_it = edge - stride * SKIN;
        if !meeting.touched {
            let reached = start + scale2(journey, select(share_y, share_x, is_across));
            meeting.first_touch = select(reached, short_of_it, stops);
        }
        meeting.touched = true;
        meeting.rest = select(meeting.rest, short_of_it, stops);
        last = select(last, cell, stops);
    }
    return meeting;
}

// Turns the velocity back along each axis on which the move was stopped.
fn bounce_off_tiles(restitution: i32, meeting: Meeting, state: State) -> State {
    let rebound = scale2(-state.velocity, restitution);
    let velocity = select(state.velocity, rebound, meeting.rest != state.position);
    return State(meeting.rest, velocity, 0u, state.status | BOUNCED);
}
