// The rows of phases. Each returns the new velocity.

fn is_in_phase(row: ForceRow, state: State) -> bool {
    let age = i32(state.status & AGE_MASK);
    return ((state.status >> TAG_SHIFT) & 0xffu) == u32(row.amount) && age > row.inner && age <= row.outer;
}

fn aim(row: ForceRow, position: vec2i, velocity: vec2i) -> vec2i {
    let way = polar(row.center - position);
    return select(along(way.unit, polar(velocity).length), velocity, way.length == 0);
}

// Three shears, which unlike a rounded sine and cosine never let the speed drift.
fn turn(row: ForceRow, velocity: vec2i) -> vec2i {
    let x = velocity.x - scale(velocity.y, row.vector.x);
    let y = velocity.y + scale(x, row.vector.y);
    return vec2(x - scale(y, row.vector.x), y) * row.center;
}

// It adds only the change, so that a speed within its limits keeps its exact heading.
fn thrust(row: ForceRow, velocity: vec2i) -> vec2i {
    let travel = polar(velocity);
    let speed = clamp(travel.length + row.center.x, row.vector.x, row.vector.y);
    return velocity + along(travel.unit, speed - travel.length);
}
