// Finds the wall that is nearest to each node, as the walls stand at the start of the tick.
// uses: matter/tables sim/sweep sim/particle

const NO_WALL: i32 = -1;

struct Nearest {
    // In the wall's own frame.
    gap: Gap,
    wall: i32,
}

fn cell_width(space: SpaceRow) -> i32 {
    return ONE << (space.cell_bits & 31u);
}

fn no_wall(space: SpaceRow) -> Nearest {
    return Nearest(Gap(vec2(0), cell_width(space)), NO_WALL);
}

// Whether a wall may be within a cell of the box from `low` to `high`.
fn is_wall_near(space: SpaceRow, wall: u32, low: vec2i, high: vec2i) -> bool {
    let row = walls[wall].collider;
    return may_touch(low - cell_width(space), high + cell_width(space), colliders[row].reach_min, colliders[row].reach_max);
}

fn is_filled(grid: GridRow, tile: vec2i) -> bool {
    return all(tile >= vec2(0)) && all(tile < grid.size) && solidity(grid, tile) != 0u;
}

// To the nearest tile that is not like the point's own, if that is within `reach`. Corners count as square.
fn gap_to_tiles(row: u32, point: vec2i, reach: i32) -> Gap {
    let grid = colliders[row].grid;
    let is_inside = is_filled(grid, cell_of(grid, point));
    let near = Cells(cell_of(grid, point - reach), cell_of(grid, point + reach));
    var gap = Gap(vec2(0), reach);
    for (var tile = near.first; all(tile <= near.last); tile = next_cell(near, tile)) {
        let offset = point - middle_of(grid, tile);
        let beyond = abs(offset) - colliders[row].extent;
        if is_filled(grid, tile) != is_inside && max(beyond.x, beyond.y) < gap.size {
            gap = Gap(sign(offset) * select(vec2(0, ONE), vec2(ONE, 0), beyond.x > beyond.y), max(beyond.x, beyond.y));
        }
    }
    let way = select(1, -1, is_inside);
    return Gap(gap.normal * way, gap.size * way);
}

// The nearer to a node of `best` and another wall.
fn nearer_wall(space: SpaceRow, best: Nearest, wall: u32, position: vec2i) -> Nearest {
    let row = walls[wall].collider;
    let point = to_local(colliders[row].previous, position);
    let radius = radius_at(row, ONE) + SKIN;
    var gap: Gap;
    if is_grid(row) {
        gap = gap_to_tiles(row, point, cell_width(space) + radius);
    } else if is_polygon(row) {
        gap = gap_to_polygon(colliders[row].edges, point, 0, true);
    } else {
        gap = gap_to_box(point, extent_at(row, ONE), 0, 0u);
    }
    if gap.size - radius < best.gap.size {
        return Nearest(Gap(gap.normal, gap.size - radius), i32(wall));
    }
    return best;
}

// Of its surface, in the grid's units.
fn velocity_of_wall(space: SpaceRow, nearest: Nearest, position: vec2i) -> vec2i {
    if nearest.wall == NO_WALL {
        return vec2(0);
    }
    let row = walls[nearest.wall].collider;
    let normal = hold_within(nearest.gap.normal, ONE);
    let local = drift(row, position) + along(normal, growth(row, normal)) + along(perpendicular(normal), colliders[row].belt);
    let moved = hold_within(to_world_direction(colliders[row].frame, local), 4 * TOP_SPEED);
    return hold_within(scale2(moved * (1 << (TIME_BITS - GRID_SPEED_BITS)), space.inverse_time_scale), FASTEST);
}

fn note_wall(space: SpaceRow, nearest: Nearest, velocity: vec2i) {
    set_plane(CLEARANCE, max((nearest.gap.size >> 8u) >> (space.cell_bits & 31u), -WHOLE));
    set_plane(WALL_VELOCITY, velocity.x);
    set_plane(WALL_VELOCITY + 1u, velocity.y);
    set_plane(NEAREST_WALL, nearest.wall);
}
