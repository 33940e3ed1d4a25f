// What the game hears of its matter: the load on each wall, and what each probe finds.
// uses: matter/stencil matter/walls

// The furthest that a probe looks for the surface, in cells.
const DEEPEST: i32 = 512;

fn report_wide(word: u32, value: i32) {
    report(word, value >> LOW_BITS);
    report(word + 1u, value & ((1 << LOW_BITS) - 1));
}

fn report_load(wall: i32, position: vec2i, force: vec2i) {
    if wall != NO_WALL && any(force != vec2(0)) {
        let arm = hold_within(((position >> vec2(1u)) - (walls[wall].pivot >> vec2(1u))) >> vec2((walls[wall].arm_bits - 1u) & 31u), ONE);
        report_wide(walls[wall].first_word, force.x);
        report_wide(walls[wall].first_word + 2u, force.y);
        report_wide(walls[wall].first_word + 4u, project(force, perpendicular(arm)));
    }
}

// The wall that is nearest to one of a cell's corners, or else to any.
fn wall_at(is_far: vec2<bool>) -> i32 {
    let four = corners(NEAREST_WALL);
    let side = select(four.xy, four.zw, is_far.y);
    let wall = select(side.x, side.y, is_far.x);
    return select(wall, at_deepest_corner(NEAREST_WALL), wall == NO_WALL);
}

// What a stress does not pass on through open faces, it puts on a wall.
fn load_walls(space: SpaceRow, node: vec2i) {
    let closed = near_faces(OPENING) - far_faces(OPENING);
    let pushes = (own(PRESSURE) + vec2(-1, 1) * own(STRETCH)) * closed;
    let force = (pushes + 128) >> vec2(8u);
    let middle = node + (cell_width(space) >> 1u);
    // In a corner, each axis has its own wall: the one at the open end of the face that is closed.
    report_load(wall_at(closed * vec2(1, -1) > vec2(0)), middle, force * ACROSS);
    report_load(wall_at(closed * vec2(-1, 1) > vec2(0)), middle, force * DOWN);
    let steps = near_faces(OPENING) - vec2(plane_at(OPENING, -DOWN), plane_at(OPENING + 1u, -ACROSS));
    report_load(own(NEAREST_WALL), node, part2(steps, own(SHEAR)));
}

// The index in a plane of the cell at a position, or 0 if there is no matter near it. That cell is always empty.
fn index_at(space: SpaceRow, position: vec2i) -> u32 {
    let cell = place_on_grid(space, position) >> vec2(8u);
    if !is_within_border(space, cell) || wakefulness[tile_index(space, vec2u(cell))] == 0u {
        return 0u;
    }
    return u32(cell.y) * cells_across(space) + u32(cell.x);
}

fn sampled(space: SpaceRow, plane: u32, index: u32) -> i32 {
    return planes[plane * space.plane_words + index];
}

// Small holes in the packing do not count.
fn fill_at(space: SpaceRow, index: u32) -> i32 {
    let fill = sampled(space, FILL, index);
    return select(fill, FULL, fill > FULL - (FULL >> 3u));
}

// In cells of `FULL`. It goes on through a wall if there is more matter behind that.
fn depth_at(space: SpaceRow, position: vec2i) -> i32 {
    var depth = 0;
    var in_wall = 0;
    var at = position;
    for (var cells = 0; cells < DEEPEST; cells++) {
        let index = index_at(space, at);
        let fill = fill_at(space, index);
        if index != 0u && sampled(space, CLEARANCE, index) <= 0 && fill == 0 {
            in_wall += FULL;
        } else if fill < (FULL >> 4u) {
            break;
        } else {
            depth += in_wall + select(fill, fill >> 1u, cells == 0);
            in_wall = 0;
        }
        at = hold_within(at + along(space.up, cell_width(space)), WORLD);
    }
    return depth;
}

// A probe has one sample for each of `LANES`, in eight rows.
fn take_sample(space: SpaceRow, probe: ProbeRow, sample: u32) {
    let steps = 2 * vec2i(vec2(sample & 7u, sample >> 3u)) - 7;
    let index = index_at(space, probe.center + steps * (probe.spacing >> vec2(1u)));
    let fill = fill_at(space, index);
    if fill > 0 {
        let across = sampled(space, OUTFLOW, index) + sampled(space, OUTFLOW, index + 1u);
        let down = sampled(space, OUTFLOW + 1u, index) + sampled(space, OUTFLOW + 1u, index + cells_across(space));
        report(probe.first_word, fill);
        report(probe.first_word + 1u, (across * fill) >> 11u);
        report(probe.first_word + 2u, (down * fill) >> 11u);
        report(probe.first_word + 3u, sampled(space, WEIGHT, index) * fill);
        report(probe.first_word + 4u, firmness(sampled(space, FRICTION, index), sampled(space, VISCOSITY, index)) * fill);
    }
    if sample == 0u {
        report(probe.first_word + 5u, depth_at(space, probe.center));
    }
}
