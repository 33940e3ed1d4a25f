// Lists the particles that can be hit, and takes in what hit them.
//
// A cell keeps the lowest id that asks for it, as its inverse. With a depth of 2 it also keeps the highest, plus one.
// uses: crowd/tables

// The forces that are the same everywhere are all that it allows for.
fn expected_move(emitter: EmitterRow, id: u32, state: State) -> Stride {
    let pushed = State(state.position, dragged(emitter, state.velocity), without_marker(state).bend, state.status);
    let who = identity(emitter, id, i32(state.status & AGE_MASK) + emitter.time_scale) ^ emitter.seed;
    let key = max(who & 0xffffu, 1u) | select(0u, JUST_BORN, is_newborn(state));
    return Stride(state.position, scale2(motion(emitter, pushed), select(ONE, first_share(state), is_newborn(state))), key);
}

fn longest_side(value: vec2i) -> i32 {
    return max(abs(value.x), abs(value.y));
}

// A fast particle is listed at several points of its move.
fn entries_for(role: RoleRow, stride: Stride) -> u32 {
    return quotient(u32(longest_side(stride.motion)), u32(role.stride)) + 1u;
}

// The place of the point that is so far along a move.
fn roster_place(role: RoleRow, stride: Stride, by: vec2i) -> vec2i {
    return place_within(role.roster, stride.start + by);
}

fn roster_word(role: RoleRow, place: vec2i) -> u32 {
    return role.roster.first + role.depth * cell_number(role.roster, place);
}

fn way_to_entry(stride: Stride, entry: u32, entries: u32) -> vec2i {
    if entries == 1u {
        return stride.motion >> vec2(1u);
    }
    return scale2(stride.motion, i32(quotient((2u * entry + 1u) << 15u, entries)));
}

fn wrapping_blows(a: Blow, b: Blow) -> Blow {
    return Blow(a.push + b.push, a.damage + b.damage, max(a.tag, b.tag));
}

// `tag` is one more than the new one, or 0 to keep the old.
fn retagged(status: u32, tag: u32) -> u32 {
    return select((status & ~(255u << TAG_SHIFT)) | (wrapping_sub(tag, 1u) << TAG_SHIFT), status, tag == 0u);
}

fn struck(state: State, blow: Blow) -> State {
    let velocity = hold_within(state.velocity + hold_within(blow.push, TOP_SPEED >> 7u) * 256, TOP_SPEED);
    return State(state.position, velocity, state.bend, retagged(state.status, blow.tag));
}

// What a blow adds to the two words of the damage taken, which so cannot overflow.
fn split_damage(blow: Blow) -> vec2u {
    return vec2(blow.damage & 255u, blow.damage >> 8u);
}

// How far along a line from the origin a disc at `offset` starts and ends. If the line misses, the end is first.
fn chord(offset: vec2i, unit: vec2i, radius: i32) -> vec2i {
    let aside = abs(project(offset, perpendicular(unit)));
    let sine = u32(fraction(aside, max(radius, 1))) >> 1u;
    let half = select(-1, scale(radius, i32(root((1u << 30u) - sine * sine) << 1u)), aside <= radius);
    return project(offset, unit) + vec2(-half, half);
}
