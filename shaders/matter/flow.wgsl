// The last two stages, which turn the solved velocities into what the particles read back.
// uses: matter/stencil matter/survey matter/equations

// The least share of its own motion that the layer on the surface loses in a tick.
const SURFACE_GRIP: i32 = 32;
// Materials change places at the speed that their difference in weight would give them in half this many ticks.
const SETTLING: i32 = 12;
// Grains that are slower than this, which is a pixel a second, lie still.
const STILLNESS: i32 = 64;

// The mean over the neighbours of a face that have been solved, which `is_solved` has a 1 for.
fn among_solved(planes: u32, axis: vec2i, is_solved: vec4i) -> i32 {
    return ratio(sum_of(neighbours(planes + u32(axis.y)) * is_solved), max(sum_of(is_solved), 1));
}

// The thin layer on top of the wet cells is held up as they are, and keeps some of its own motion.
fn extend_to_face(axis: vec2i) {
    let is_solved = vec4i(neighbours(MOBILITY + u32(axis.y)) > vec4(0));
    let theirs = among_solved(SOLVED, axis, is_solved);
    let pushed = face_at(INFLOW, axis, HERE) + theirs - among_solved(INFLOW, axis, is_solved);
    let grip = min(SURFACE_GRIP + 2 * most_of(vec4(own(FRICTION), plane_at(FRICTION, -axis), own(VISCOSITY), plane_at(VISCOSITY, -axis))), WHOLE);
    let is_extended = (face_at(MOBILITY, axis, HERE) == 0) & (face_at(OPENING, axis, HERE) > 0) & (sum_of(is_solved) > 0);
    let velocity = clamp(pushed + part(theirs - pushed, grip), -FASTEST, FASTEST);
    set_face(OUTFLOW, axis, select(face_at(SOLVED, axis, HERE), velocity, is_extended));
    set_face(DRIFT, axis, select(face_at(SOLVED_DRIFT, axis, HERE), among_solved(SOLVED_DRIFT, axis, is_solved), is_extended));
}

fn extend_to_surface() {
    extend_to_face(ACROSS);
    extend_to_face(DOWN);
}

// The velocity on a face that a wall has closed. `flow` is the cell's, as the wall sees it, and `slope` is
// that of the clearance. Both have the face's own axis first. Matter that is not pressed to a wall can leave it.
fn along_wall(flow: vec2i, slope: vec2i) -> i32 {
    let outward = (flow.x * slope.x + flow.y * slope.y) >> 7u;
    let lost = select(min(outward, 0), outward, own(PRESSURE) > 0);
    let share = ratio(slope.x << 16u, max(slope.x * slope.x + slope.y * slope.y, 16));
    return flow.x - ((clamp(lost, -0x3ffff, 0x3ffff) * (share >> 2u)) >> 7u);
}

// The velocities on a cell's faces: left, top, right and bottom.
fn face_velocities(is_open: vec4<bool>, is_held: bool) -> vec4i {
    let given = vec4(near_faces(OUTFLOW), far_faces(OUTFLOW));
    let open = select(given.zwxy, given, is_open);
    let wall = vec2(at_deepest_corner(WALL_VELOCITY), at_deepest_corner(WALL_VELOCITY + 1u));
    let flow = ((open.xy + open.zw) >> vec2(1u)) - wall;
    let clearance = corners(CLEARANCE);
    // Along each face, and then their means.
    let rises = clearance.zyww - clearance.xxyz;
    let slope = (rises.yx + rises.wz) >> vec2(1u);
    let closed = wall.xyxy + vec4(
        along_wall(flow, vec2(slope.x, rises.x)),
        along_wall(flow.yx, vec2(slope.y, rises.y)),
        along_wall(flow, vec2(slope.x, rises.z)),
        along_wall(flow.yx, vec2(slope.y, rises.w)),
    );
    return select(clamp(closed, vec4(-FASTEST), vec4(FASTEST)), given, is_open | vec4(!is_held));
}

// Half of how much a face's velocity changes along it. It is 0 at a peak, and next to the air.
fn lean_of(axis: vec2i, offset: vec2i) -> i32 {
    let middle = face_at(OUTFLOW, axis, offset);
    let before = middle - face_at(OUTFLOW, axis, offset - axis.yx);
    let after = face_at(OUTFLOW, axis, offset + axis.yx) - middle;
    let beside = min(face_at(MOBILITY, axis, offset - axis.yx), face_at(MOBILITY, axis, offset + axis.yx));
    let lean = clamp((before + after) >> 2u, min(max(before, after), 0), max(min(before, after), 0));
    return select(0, lean, min(beside, face_at(MOBILITY, axis, offset)) > 0);
}

// How fast a material crosses a face by changing places with the rest. It sinks only into a cell that is
// lighter than it, and rises only into a heavier one.
fn settling(space: SpaceRow, material: MaterialRow, axis: vec2i, offset: vec2i) -> i32 {
    let load = clamp(face_at(CALMED, axis, offset) - face_at(SOLVED, axis, offset), -2048, 2048);
    let weights = vec2(plane_at(WEIGHT, offset), plane_at(WEIGHT, offset - axis));
    let pulls = (material.weight - weights) * load;
    let pull = max(pulls.x, 0) + min(pulls.y, 0);
    let is_deep = (min(plane_at(FILL, offset), plane_at(FILL, offset - axis)) > WET) & (face_at(MOBILITY, axis, offset) > 0);
    let thinness = WHOLE - min(plane_at(VISCOSITY, offset), plane_at(VISCOSITY, offset - axis));
    return select(0, part(ratio(pull * SETTLING, max(weights.x + weights.y, 1)), thinness), is_deep);
}

// How far the particles on each face move, besides by their velocity.
fn face_drifts(space: SpaceRow, material: MaterialRow, is_open: vec4<bool>) -> vec4i {
    var drifts = vec4(near_faces(DRIFT), far_faces(DRIFT));
    if space.materials > 1u {
        drifts += vec4(
            settling(space, material, ACROSS, HERE),
            settling(space, material, DOWN, HERE),
            settling(space, material, ACROSS, ACROSS),
            settling(space, material, DOWN, DOWN),
        );
    }
    // Nothing else would part particles that lie right on a wall.
    let rooms = by_face(corners(NODE_ROOM));
    let crush = clamp(by_face(corners(NODE_VOLUME)) - rooms - (rooms >> vec4(3u)) - 2 * material.friction, vec4(0), vec4(FULL));
    let lift = (crush * cells_a_tick(space, FULL >> 3u)) >> vec4(10u);
    return select(lift * vec4(1, 1, -1, -1), drifts, is_open);
}

// Particles that are on one spot have to be parted by chance. A little of that also keeps streaks from forming.
fn stirring(space: SpaceRow, velocities: vec4i) -> i32 {
    let crush = clamp(own(CONTENTS) - 3 * FULL, 0, 8 * FULL) >> 4u;
    let strain = abs(velocities.zw - velocities.xy);
    return min((cells_a_tick(space, crush) + ((strain.x + strain.y) >> 4u)) >> 4u, 0x1fff);
}

fn flow_of(space: SpaceRow, material: MaterialRow) -> Flow {
    let is_open = vec4(near_faces(OPENING), far_faces(OPENING)) > vec4(0);
    // Spray is not, and flies as any particle does.
    let is_held = (most_of(vec4(near_faces(MOBILITY), far_faces(MOBILITY))) > 0) & (own(CONTENTS) < MOST_VOLUME);
    let flowing = face_velocities(is_open, is_held);
    let drifts = face_drifts(space, material, is_open);
    let is_still = is_held & (own(FRICTION) > 64) & (most_of(abs(flowing)) < STILLNESS);
    let velocities = select(flowing, vec4(0), is_still);

    let keep = select(WHOLE, material.liveliness, is_held);
    let inflow = vec4(near_faces(INFLOW), far_faces(INFLOW));
    let kicks = velocities - ((inflow * keep + 128) >> vec4(8u));
    let moves = drifts + select(vec4(0), velocities, is_held);
    let leans = vec4(lean_of(ACROSS, HERE), lean_of(DOWN, HERE), lean_of(ACROSS, ACROSS), lean_of(DOWN, DOWN)) * i32(is_held & !is_still);
    let before = moves - leans;
    let after = moves + leans;
    return Flow(
        vec4(pack_velocity(before.xy), pack_velocity(vec2(before.z, after.y)), pack_velocity(vec2(after.x, before.w)), pack_velocity(after.zw)),
        vec2(pack_velocity(kicks.xy), pack_velocity(kicks.zw)),
        u32(keep) | select(u32(WHOLE) << 16u, 0u, is_held),
        stirring(space, velocities * i32(is_held)),
    );
}
