// The first three stages, which turn the particles' deposits into a picture of the matter.
// uses: matter/stencil matter/transfer

const MOST_VOLUME: i32 = 16 * FULL;

fn add_to_plane(plane: u32, kept: i32, more: i32) {
    set_plane(plane, (own(plane) & kept) + more);
}

fn add_to_planes(first: u32, kept: i32, more: vec4i) {
    add_to_plane(first, kept, more.x);
    add_to_plane(first + 1u, kept, more.y);
    add_to_plane(first + 2u, kept, more.z);
    add_to_plane(first + 3u, kept, more.w);
}

fn scale4(value: vec4i, factor: i32) -> vec4i {
    return vec4(scale2(value.xy, factor), scale2(value.zw, factor));
}

// Adds one material to the cell. The first replaces what was there.
fn absorb(material: MaterialRow, deposit: Deposit, is_first: bool) {
    let kept = select(-1, 0, is_first);
    let shares = vec4i(min(deposit.shares, vec4(1u << 22u)));
    let volumes = min(scale4(shares, material.volume), vec4(MOST_VOLUME));
    add_to_planes(VOLUMES, kept, volumes);
    add_to_planes(MASSES, kept, scale4(by_face(shares) * 8, material.mass));
    add_to_planes(MOMENTA, kept, scale4(deposit.momenta & vec4(select(-1, 0, is_overfull(deposit))), material.mass));
    let volume = min(sum_of(volumes), MOST_VOLUME);
    add_to_planes(CONTENTS, kept, vec4(1, material.weight, material.friction, material.viscosity) * volume);
}

// A face's part of `MASSES` or `MOMENTA`, from the cells on both sides.
fn given_to_face(planes: u32, axis: vec2i, offset: vec2i) -> i32 {
    return face_at(planes, axis, offset) + face_at(planes + 2u, axis, offset - axis);
}

// A face with no particles takes after the two beside it.
fn on_face(planes: u32, axis: vec2i, is_empty: bool) -> i32 {
    let beside = (given_to_face(planes, axis, axis.yx) >> 1u) + (given_to_face(planes, axis, -axis.yx) >> 1u);
    return select(given_to_face(planes, axis, HERE), beside, is_empty);
}

fn mean_velocity(axis: vec2i) -> i32 {
    let is_empty = given_to_face(MASSES, axis, HERE) == 0;
    let mass = u32(on_face(MASSES, axis, is_empty)) | 1u;
    let momentum = on_face(MOMENTA, axis, is_empty);
    // The mass is brought to 12 bits, and the momentum by as much, and by 12 more for their units.
    let lead = countLeadingZeros(mass);
    let raise = (max(lead, 8u) - 8u) & 31u;
    let top = min(u32(abs(momentum)) >> ((8u - min(lead, 8u)) & 31u), (1u << 30u) >> (raise & 31u)) << (raise & 31u);
    return with_sign(min(quotient(top, (mass << (lead & 31u)) >> 20u), u32(FASTEST)), momentum);
}

// The part of a face between two nodes that is outside the walls.
fn opening_between(one: i32, other: i32) -> i32 {
    let outside = max(one, 0) + max(other, 0);
    return ratio(outside * WHOLE, max(abs(one) + abs(other), 1));
}

// How much of what a node would count lies outside a flat wall that is so far from it.
fn room_at(clearance: i32) -> i32 {
    let tail = ((WHOLE - abs(clearance)) * (WHOLE - abs(clearance))) >> 7u;
    return select(tail, FULL - tail, clearance > 0);
}

fn survey_nodes() {
    let volume = own(VOLUMES) + plane_at(VOLUMES + 1u, -ACROSS) + plane_at(VOLUMES + 2u, -DOWN)
        + plane_at(VOLUMES + 3u, -ACROSS - DOWN);
    set_plane(NODE_VOLUME, min(volume, MOST_VOLUME));
    set_plane(NODE_ROOM, room_at(own(CLEARANCE)));
    set_plane(INFLOW, mean_velocity(ACROSS));
    set_plane(INFLOW + 1u, mean_velocity(DOWN));
    set_plane(OPENING, opening_between(own(CLEARANCE), plane_at(CLEARANCE, DOWN)));
    set_plane(OPENING + 1u, opening_between(own(CLEARANCE), plane_at(CLEARANCE, ACROSS)));
}

// A cell with no particles takes after its neighbours.
fn content(index: u32) -> i32 {
    return select(own(CONTENTS + index), sum_of(neighbours(CONTENTS + index) >> vec4(2u)), own(CONTENTS) == 0);
}

fn survey_cells() {
    let room = sum_of(corners(NODE_ROOM));
    let is_open = most_of(corners(CLEARANCE)) > 0;
    set_plane(FILL, select(0, ratio(sum_of(corners(NODE_VOLUME)) * FULL, max(room, FULL >> 3u)), is_open));
    let volume = max(content(0u), 1);
    set_plane(WEIGHT, select(WHOLE, clamp(ratio(content(1u), volume), WHOLE >> 2u, 8 * WHOLE), content(0u) > 0));
    set_plane(FRICTION, min(ratio(content(2u), volume), WHOLE));
    set_plane(VISCOSITY, min(ratio(content(3u), volume), WHOLE));
}
