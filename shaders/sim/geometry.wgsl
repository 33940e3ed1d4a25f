// How far a point is from a convex collider, in the collider's own frame.
//
// Colliders are passed by row, and read a field at a time, because a GPU would otherwise hold each
// thread's whole row in registers.
// uses: sim/tables

// The way out of a shape from a point, and how far outside the point is.
struct Gap {
    normal: vec2i,
    size: i32,
}

fn is_turned(frame: Frame) -> bool {
    return compiles(HAS_BOXES) && any(frame.axis != vec2(ONE, 0));
}

fn to_local(frame: Frame, position: vec2i) -> vec2i {
    let offset = position - frame.center;
    if !is_turned(frame) {
        return offset;
    }
    return vec2(project(offset, frame.axis), project(offset, perpendicular(frame.axis)));
}

fn to_world_direction(frame: Frame, local: vec2i) -> vec2i {
    if !is_turned(frame) {
        return local;
    }
    return turn_by(local, frame.axis);
}

// A box's half size, with `left` of the tick to go.
fn extent_at(row: u32, left: i32) -> vec2i {
    if !compiles(HAS_BOXES) {
        return vec2(0);
    }
    return colliders[row].extent - scale2(colliders[row].extent_gain, left);
}

fn radius_at(row: u32, left: i32) -> i32 {
    return colliders[row].radius - scale(colliders[row].radius_gain, left);
}

// How far the surface that faces `normal` grows outwards during the tick.
fn growth(row: u32, normal: vec2i) -> i32 {
    if !compiles(HAS_BOXES) {
        return colliders[row].radius_gain;
    }
    return colliders[row].radius_gain + project(colliders[row].extent_gain, abs(normal));
}

// How much longer than 1 a nearly unit vector is, in 2^-26.
fn wrapping_excess(unit: vec2i) -> i32 {
    return (unit.x * unit.x + unit.y * unit.y) >> 7u;
}

// A nearly unit vector, made as long as it can be without exceeding 1. A bounce then gains no speed.
fn trimmed(unit: vec2i) -> vec2i {
    let size = abs(unit);
    return min(size + ((-size * wrapping_excess(unit)) >> vec2(26u)), vec2(ONE)) * sign(unit);
}

// A corner keeps only half of the `skin`, so the flat side of a neighbour always stands proud of it. That
// is why walls that touch have no seams.
fn gap_to_corner(offset: vec2i, skin: i32) -> Gap {
    let unit = polar(offset).unit;
    let length = project(offset, unit);
    return Gap(unit, length - (((length >> 16u) * wrapping_excess(unit)) >> 10u) - (skin >> 1u));
}

// The low bits of `tie` pick the side for a point that is dead centre.
fn gap_to_box(point: vec2i, extent: vec2i, skin: i32, tie: u32) -> Gap {
    let coins = select(vec2(-1), vec2(1), (vec2(tie) & vec2(1u, 2u)) == vec2(0u));
    let side = select(sign(point), coins, point == vec2(0));
    let beyond = abs(point) - extent;
    if all(beyond > vec2(0)) {
        let gap = gap_to_corner(beyond, skin);
        return Gap(gap.normal * side, gap.size);
    }
    let normal = select(vec2(0, ONE * side.y), vec2(ONE * side.x, 0), beyond.x > beyond.y);
    return Gap(normal, max(beyond.x, beyond.y) - skin);
}

fn is_polygon(row: u32) -> bool {
    return compiles(HAS_POLYGONS) && colliders[row].outline == POLYGON;
}

fn edge_at(edge: u32, is_earlier: bool) -> Frame {
    if is_earlier {
        return colliders[edge].previous;
    }
    return colliders[edge].frame;
}

// The nearest point is on the edge that the point is furthest outside, or at one of that edge's ends.
fn gap_to_polygon(edges: Span, point: vec2i, skin: i32, is_earlier: bool) -> Gap {
    var furthest = edges.first;
    var height = -0x7fffffff;
    for (var edge = edges.first; edge < edges.end; edge++) {
        let side = edge_at(edge, is_earlier);
        let outside = project(side.center - point, perpendicular(side.axis));
        furthest = select(furthest, edge, outside > height);
        height = max(height, outside);
    }
    let side = edge_at(furthest, is_earlier);
    let end = edge_at(select(furthest + 1u, edges.first, furthest + 1u == edges.end), is_earlier).center;
    let is_before = project(point - side.center, side.axis) < 0;
    if height > 0 && (is_before || project(point - end, side.axis) > 0) {
        return gap_to_corner(point - select(end, side.center, is_before), skin);
    }
    return Gap(-perpendicular(side.axis), height - skin);
}

// Whether `point` is within `radius` of a box. It is as exact as `gap_to_box`, and needs no root.
fn is_within_box(point: vec2i, extent: vec2i, radius: i32) -> bool {
    let beyond = max(abs(point) - extent, vec2(0));
    if any(beyond > vec2(radius)) {
        return false;
    }
    let shift = (18u - min(countLeadingZeros(u32(radius)), 18u)) & 31u;
    return square(beyond.x, shift) + square(beyond.y, shift) <= square(radius, shift);
}

// `(value / 2^shift)^2`, for a quotient below 2^14.
fn square(value: i32, shift: u32) -> u32 {
    let high = u32(value) >> (shift & 31u);
    let low = u32(value) - (high << (shift & 31u));
    return high * high + ((2u * high * low) >> (shift & 31u));
}
