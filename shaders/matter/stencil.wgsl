// Ways to read the planes round the cell that is being worked on. Each executor supplies `plane_at` and `set_plane`.
//
// Whatever is done to a face is written once, for an `axis` that is `ACROSS` or `DOWN`.
// uses: matter/tables

const HERE: vec2i = vec2(0, 0);
const ACROSS: vec2i = vec2(1, 0);
const DOWN: vec2i = vec2(0, 1);

// A cell that is fuller than this has its middle under the surface, and can be under pressure.
const WET: i32 = FULL >> 1u;

fn own(plane: u32) -> i32 {
    return plane_at(plane, HERE);
}

fn face_at(planes: u32, axis: vec2i, offset: vec2i) -> i32 {
    return plane_at(planes + u32(axis.y), offset);
}

fn set_face(planes: u32, axis: vec2i, value: i32) {
    set_plane(planes + u32(axis.y), value);
}

// Left and top.
fn near_faces(planes: u32) -> vec2i {
    return vec2(own(planes), own(planes + 1u));
}

// Right and bottom.
fn far_faces(planes: u32) -> vec2i {
    return vec2(plane_at(planes, ACROSS), plane_at(planes + 1u, DOWN));
}

// The nodes of a cell, in the order of `VOLUMES`.
fn corners(plane: u32) -> vec4i {
    return vec4(own(plane), plane_at(plane, ACROSS), plane_at(plane, DOWN), plane_at(plane, ACROSS + DOWN));
}

// Left, top, right and bottom.
fn neighbours(plane: u32) -> vec4i {
    return vec4(plane_at(plane, -ACROSS), plane_at(plane, -DOWN), plane_at(plane, ACROSS), plane_at(plane, DOWN));
}

// The four cells that meet at a cell's node.
fn round_node(plane: u32) -> vec4i {
    return vec4(own(plane), plane_at(plane, -ACROSS), plane_at(plane, -DOWN), plane_at(plane, -ACROSS - DOWN));
}

// From a value for each corner, the sum of the two at each face: left, top, right and bottom.
fn by_face(at_corners: vec4i) -> vec4i {
    return at_corners.xxyz + at_corners.zyww;
}

// From 0 for water to `WHOLE` for sand.
fn firmness(friction: i32, viscosity: i32) -> i32 {
    return min(max(3 * friction, viscosity >> 1u), WHOLE);
}

fn sum_of(four: vec4i) -> i32 {
    return four.x + four.y + four.z + four.w;
}

fn least_of(four: vec4i) -> i32 {
    return min(min(four.x, four.y), min(four.z, four.w));
}

fn most_of(four: vec4i) -> i32 {
    return max(max(four.x, four.y), max(four.z, four.w));
}

// What a plane of nodes has at the corner of a cell that is deepest in a wall.
fn at_deepest_corner(plane: u32) -> i32 {
    let clearance = corners(CLEARANCE);
    let values = corners(plane);
    let pair = select(values.zw, values.xy, clearance.xy <= clearance.zw);
    return select(pair.y, pair.x, min(clearance.x, clearance.z) <= min(clearance.y, clearance.w));
}
