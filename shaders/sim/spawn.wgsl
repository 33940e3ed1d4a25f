// Births.

fn birth_rank(emitter: EmitterRow, id: u32) -> u32 {
    return id - emitter.cursor + select(emitter.capacity, 0u, id >= emitter.cursor);
}

fn find_spawn(emitter: EmitterRow, rank: u32) -> SpawnRow {
    var low = emitter.spawns.first;
    var count = emitter.spawns.end - low;
    while count > 1u {
        let middle = count >> 1u;
        low += select(0u, middle, spawns[low + middle].earlier <= rank);
        count -= middle;
    }
    return spawns[low];
}

fn spawn(row: SpawnRow, id: u32) -> State {
    var offset = scale2(row.extent, random_signed(row.seed, id, FOR_X));
    let way = heading(row.angle + bitcast<u32>(scale(row.fan, random_signed(row.seed, id, FOR_ANGLE))));
    if row.area == RING {
        offset = along(way, row.extent.x + scale(row.extent.y, random_unit(row.seed, id, FOR_X)));
    } else if row.area == DISC {
        let reach = root(random(row.seed, id, FOR_X) >> 2u) << 1u;
        offset = along(heading(random(row.seed, id, FOR_Y)), scale(row.extent.x, i32(reach)));
    } else if row.area == BOX {
        offset.y = scale(row.extent.y, random_signed(row.seed, id, FOR_Y));
    }
    let jitter = vec2(
        scale(row.jitter.x, random_signed(row.seed, id, FOR_JITTER_X)),
        scale(row.jitter.y, random_signed(row.seed, id, FOR_JITTER_Y)),
    );
    let speed = row.slowest + scale(row.speed_spread, random_unit(row.seed, id, FOR_SPEED));
    return State(
        hold_within(row.center + offset, WORLD),
        hold_within(row.velocity + jitter + along(way, speed), TOP_SPEED),
        0u,
        add_to_tag(row.status, u32(scale(row.tag_spread + 1, random_unit(row.seed, id, FOR_TAG)))),
    );
}

fn add_to_tag(status: u32, more: u32) -> u32 {
    const TAG: u32 = 0xffu << TAG_SHIFT;
    return (status & ~TAG) | ((status + (more << TAG_SHIFT)) & TAG);
}

fn inherit(emitter: EmitterRow, parent: State, child: State) -> State {
    let origin = hold_within(parent.position + emitter.shift, WORLD);
    return State(
        hold_within(origin + child.position, WORLD),
        hold_within(child.velocity + scale2(parent.velocity, emitter.inherit), TOP_SPEED),
        0u,
        add_to_tag(child.status, (parent.status >> TAG_SHIFT) & 0xffu),
    );
}
