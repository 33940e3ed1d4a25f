// Births.
// uses: sim/particle

// A slot's place in the queue for births. Those below the count of births get one this tick.
fn birth_rank(emitter: EmitterRow, id: u32) -> u32 {
    return id + select(emitter.capacity, 0u, id >= emitter.births.cursor) - emitter.births.cursor;
}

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

fn spawn(index: u32, id: u32) -> State {
    let seed = spawns[index].seed;
    let turn = scale(spawns[index].fan, random_signed(seed, id, FOR_ANGLE));
    let way = heading(wrapping_add(spawns[index].angle, bitcast<u32>(turn)));
    let position = hold_within(spawns[index].center + place_in_area(index, id, way), WORLD);
    let jitter = vec2(
        scale(spawns[index].jitter.x, random_signed(seed, id, FOR_JITTER_X)),
        scale(spawns[index].jitter.y, random_signed(seed, id, FOR_JITTER_Y)),
    );
    let speed = spawns[index].slowest + scale(spawns[index].speed_spread, random_unit(seed, id, FOR_SPEED));
    let velocity = hold_within(spawns[index].velocity + jitter + along(way, speed), TOP_SPEED);
    let more_tag = scale(spawns[index].tag_spread + 1, random_unit(seed, id, FOR_TAG));
    return State(position, velocity, 0u, add_to_tag(spawns[index].status, u32(more_tag)));
}

// From the area's centre. A ring puts each particle in the direction that it will go.
fn place_in_area(index: u32, id: u32, way: vec2i) -> vec2i {
    let row = spawns[index];
    if row.area == RING {
        return along(way, row.inner_radius + scale(row.radius_spread, random_unit(row.seed, id, FOR_X)));
    } else if row.area == DISC {
        let reach = root(random(row.seed, id, FOR_X) >> 2u) << 1u;
        return along(heading(random(row.seed, id, FOR_Y)), scale(row.radius_spread, i32(reach)));
    }
    let across = random_signed(row.seed, id, FOR_X);
    let down = select(across, random_signed(row.seed, id, FOR_Y), row.area == BOX);
    return vec2(scale(row.half_size.x, across), scale(row.half_size.y, down));
}

fn add_to_tag(status: u32, more: u32) -> u32 {
    const TAG: u32 = 0xffu << TAG_SHIFT;
    return (status & ~TAG) | (wrapping_add(status, more << TAG_SHIFT) & TAG);
}

// `child` as it starts from where `parent` was when the last tick ended.
fn inherit(emitter: EmitterRow, parent: State, child: State) -> State {
    let origin = shifted(emitter, parent.position);
    return State(
        hold_within(origin + child.position, WORLD),
        hold_within(child.velocity + scale2(parent.velocity, emitter.parent.inherit), TOP_SPEED),
        0u,
        add_to_tag(child.status, tag_of(parent.status)),
    );
}
