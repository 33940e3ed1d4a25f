// Births.
// uses: sim/particle

// The row that the birth of this rank belongs to.
fn find_spawn(births: Births, rank: u32) -> u32 {
    var low = births.spawns.first;
    var count = births.spawns.end - low;
    while count > 1u {
        let middle = count >> 1u;
        low += select(0u, middle, spawns[low + middle].earlier <= rank);
        count -= middle;
    }
    return low;
}

// The birth of this `rank` among the tick's, in the slot `id`.
fn spawn(index: u32, seed: u32, rank: u32, id: u32) -> State {
    let share = (spawns[index].first_share - (rank - spawns[index].earlier) * spawns[index].spacing) >> 16u;
    let turn = scale(spawns[index].fan, random_signed(seed, id, FOR_ANGLE));
    let angle = wrapping_sub(spawns[index].angle, bitcast<u32>(scale(spawns[index].swing, i32(share) * 4)));
    let way = heading(wrapping_add(angle, bitcast<u32>(turn)));
    let center = spawns[index].center - scale2(spawns[index].travel, i32(share) * 4);
    let position = hold_within(hold_within(center, WORLD) + place_in_area(index, seed, rank, id, way), WORLD);
    let speed = spawns[index].slowest + scale(spawns[index].speed_spread, random_unit(seed, id, FOR_SPEED));
    var velocity = spawns[index].velocity + along(way, speed);
    if any(spawns[index].jitter != vec2(0)) {
        velocity += turn_by(random_in(spawns[index].jitter, seed, id, FOR_JITTER_X), spawns[index].axis);
    }
    let more_tag = scale(spawns[index].tag_spread + 1, random_unit(seed, id, FOR_TAG));
    let marker = spawns[index].marker | (share << 16u);
    return State(position, hold_within(velocity, TOP_SPEED), marker, add_to_tag(spawns[index].status, u32(more_tag)));
}

// The same for an emitter that has no parent.
fn spawn_own(births: Births, rank: u32, id: u32) -> State {
    return spawn(find_spawn(births, rank), births.seed, rank, id);
}

fn has_pixels(index: u32) -> bool {
    return compiles(HAS_EXTRA_SLOTS) && spawns[index].pixels.first != spawns[index].pixels.end;
}

// The pixels have been shuffled. Births take them in turn, so that as many births as pixels cover each once.
fn pixel_word(index: u32, seed: u32, rank: u32) -> u32 {
    let count = (spawns[index].pixels.end - spawns[index].pixels.first) >> 1u;
    let turn = ((rank - spawns[index].earlier) & select(0x3fffffffu, 0x7ffffu, count < 2048u)) + (seed >> 13u);
    return spawns[index].pixels.first + 2u * (turn - quotient(turn, count) * count);
}

// The first extra slot of the birth of this `rank`.
fn spawn_extras(births: Births, rank: u32) -> State {
    let index = find_spawn(births, rank);
    var own = State(spawns[index].data.xy, spawns[index].data.zw, 0u, 0u);
    if has_pixels(index) {
        own.bend = ~tile_cells[pixel_word(index, births.seed, rank) + 1u];
    }
    return own;
}

// A point up to `most` either way on each axis. It takes this `purpose` and the next.
fn random_in(most: vec2i, seed: u32, id: u32, purpose: u32) -> vec2i {
    return vec2(scale(most.x, random_signed(seed, id, purpose)), scale(most.y, random_signed(seed, id, purpose + 1u)));
}

// From the area's centre. A ring puts each particle in the direction that it will go.
fn place_in_area(index: u32, seed: u32, rank: u32, id: u32, way: vec2i) -> vec2i {
    var place = vec2(0);
    if has_pixels(index) {
        let packed = tile_cells[pixel_word(index, seed, rank)];
        let share = 2 * halves_of(packed);
        let half_size = spawns[index].half_size;
        place = turn_by(vec2(scale(half_size.x, share.x), scale(half_size.y, share.y)), spawns[index].axis);
    } else if spawns[index].area == RING {
        place = along(way, spawns[index].inner_radius + scale(spawns[index].radius_spread, random_unit(seed, id, FOR_X)));
    } else if spawns[index].area == DISC {
        let reach = root(random(seed, id, FOR_X) >> 2u) << 1u;
        place = along(heading(random(seed, id, FOR_Y)), scale(spawns[index].radius_spread, i32(reach)));
    } else if spawns[index].area == BOX {
        place = turn_by(random_in(spawns[index].half_size, seed, id, FOR_X), spawns[index].axis);
    } else {
        place = scale2(spawns[index].half_size, random_signed(seed, id, FOR_X));
    }
    return hold_within(place, WORLD);
}

fn add_to_tag(status: u32, more: u32) -> u32 {
    const TAG: u32 = 0xffu << TAG_SHIFT;
    return (status & ~TAG) | (wrapping_add(status, more << TAG_SHIFT) & TAG);
}

// The child of this `rank` among the tick's. It starts from where its parent was when the last tick ended.
fn spawn_child(emitter: EmitterRow, rank: u32, id: u32) -> State {
    let parent = parents[emitter.births.parents + 1u + quotient(rank, emitter.births.children_each)];
    let child = spawn(emitter.births.spawns.first, emitter.births.seed, rank, id);
    return State(
        hold_within(shifted(emitter, parent.position) + child.position, WORLD),
        hold_within(child.velocity + scale2(parent.velocity, emitter.births.inherit), TOP_SPEED),
        child.bend,
        add_to_tag(child.status, tag_of(parent.status)),
    );
}
