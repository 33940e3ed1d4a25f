// One page of particles, as src/particles/gpu/arena.rs lays it out. Each stage declares `blocks`
// itself, at binding 0, because only the step may write to it.

struct Part {
    first_slot: u32,
    slots: u32,
    first_id: u32,
    emitter: u32,
}

struct State {
    position: vec2i,
    velocity: vec2i,
    bend: u32,
    status: u32,
}

@group(0) @binding(1) var<storage, read> parts: array<Part>;

// The last part that starts at or before `slot`. The slot may lie in a gap: see `holds`.
fn part_at(slot: u32) -> Part {
    var low = 0u;
    var count = arrayLength(&parts);
    while count > 1u {
        let middle = count >> 1u;
        low += select(0u, middle, parts[low + middle].first_slot <= slot);
        count -= middle;
    }
    return parts[low];
}

fn holds(part: Part, slot: u32) -> bool {
    return slot - part.first_slot < part.slots;
}

fn id_of(part: Part, slot: u32) -> u32 {
    return part.first_id + slot - part.first_slot;
}

// The index of a slot's first word. Its other five follow, LANES apart.
fn first_word(slot: u32) -> u32 {
    return (slot & ~(LANES - 1u)) * 6u + (slot & (LANES - 1u));
}

fn load(slot: u32) -> State {
    let at = first_word(slot);
    return State(
        vec2(blocks[at], blocks[at + LANES]),
        vec2(blocks[at + 2u * LANES], blocks[at + 3u * LANES]),
        bitcast<u32>(blocks[at + 4u * LANES]),
        bitcast<u32>(blocks[at + 5u * LANES]),
    );
}

fn is_alive(state: State) -> bool {
    return (state.status & ALIVE) != 0u;
}
