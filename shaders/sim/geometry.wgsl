// Points and moves against a rounded box, in the box's own frame.
// uses: sim/tables

const BISECTIONS: u32 = 12u;

fn to_local(pose: Pose, position: vec2i) -> vec2i {
    let offset = position - pose.center;
    return vec2(project(offset, pose.axis), project(offset, perpendicular(pose.axis)));
}

fn to_world_direction(pose: Pose, local: vec2i) -> vec2i {
    return along(pose.axis, local.x) + along(perpendicular(pose.axis), local.y);
}

fn is_within(pose: Pose, point: vec2i, margin: i32) -> bool {
    let radius = u32(pose.radius + margin);
    let beyond = vec2u(max(abs(point) - pose.extent, vec2(0)));
    let shift = (17u - min(countLeadingZeros(radius), 17u)) & 31u;
    if any(beyond > vec2(radius)) {
        return false;
    }
    let x = beyond.x >> shift;
    let y = beyond.y >> shift;
    let r = radius >> shift;
    return x * x + y * y <= r * r;
}

fn support(pose: Pose, unit: vec2i) -> i32 {
    return scale(pose.extent.x, abs(unit.x)) + scale(pose.extent.y, abs(unit.y));
}

// Whether a move between two points outside the shape passes through it.
fn crosses(pose: Pose, start: vec2i, end: vec2i) -> bool {
    let low = min(start, end);
    let high = max(start, end);
    let rounded = pose.extent + pose.radius;
    if all(start == end) || any(low > rounded) || any(high < -rounded) {
        return false;
    }
    // Before the costly part, so that a GPU need not keep `low` and `high` in registers through it.
    let is_beside_box = all(low <= pose.extent) & all(high >= -pose.extent);
    let travel = polar(end - start);
    let side = perpendicular(travel.unit);
    let offset = project(start, side);
    let gap = abs(offset) - support(pose, side);
    if gap <= 0 {
        return is_beside_box;
    }
    // The line misses the box, so it comes closest at a corner.
    let corner = pose.extent * sign(side) * sign(offset);
    let closest = project(corner - start, travel.unit);
    return gap <= pose.radius && closest >= 0 && closest <= travel.length;
}

// The share of a touching move that comes before the touch.
fn free_share(pose: Pose, start: vec2i, end: vec2i) -> i32 {
    // Particles that rest on a surface start this close every tick, and skip the search.
    if is_within(pose, start, ONE >> 2u) {
        return 0;
    }
    var free = 0;
    for (var halving = 1u; halving <= BISECTIONS; halving++) {
        let trial = free + (ONE >> (halving & 31u));
        let point = start + scale2(end - start, trial);
        if !is_within(pose, point, 0) && !crosses(pose, start, point) {
            free = trial;
        }
    }
    return free;
}

// The way out of the shape from `point`. The low bits of `tie` decide for a point dead centre.
fn outward(pose: Pose, point: vec2i, tie: u32) -> vec2i {
    let coins = select(vec2(-1), vec2(1), (vec2(tie) & vec2(1u, 2u)) == vec2(0u));
    let side = select(sign(point), coins, point == vec2(0));
    let beyond = abs(point) - pose.extent;
    if beyond.x > 0 && beyond.y > 0 {
        return polar(beyond).unit * side;
    }
    return select(vec2(0, ONE * side.y), vec2(ONE * side.x, 0), beyond.x > beyond.y);
}
