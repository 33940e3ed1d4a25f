// One page of particles, as src/particles/gpu/arena.rs lays it out. Each stage declares `tiles`
// and `parts` itself, because they bind them differently.

// Threads that work through one block together. They read a full cache line at a time, and each
// reads the tables once for its eight particles.
const TEAM: u32 = 8u;
const TEAM_BITS: u32 = 3u;

// What a team reads at once: two wide loads for each particle, and the next tile straight after.
struct Tile {
    position_and_velocity: array<vec4i, TEAM>,
    bend_and_status: array<vec2u, TEAM>,
}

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

// A thread takes this slot, and every `TEAM`th one after it in the same block.
fn first_slot_of(thread: u32) -> u32 {
    return (thread & ~(TEAM - 1u)) * (LANES / TEAM) + (thread & (TEAM - 1u));
}

fn id_of(part: Part, slot: u32) -> u32 {
    return part.first_id + slot - part.first_slot;
}

fn load(slot: u32) -> State {
    let moving = tiles[slot >> TEAM_BITS].position_and_velocity[slot & (TEAM - 1u)];
    let rest = tiles[slot >> TEAM_BITS].bend_and_status[slot & (TEAM - 1u)];
    return State(moving.xy, moving.zw, rest.x, rest.y);
}

fn is_alive(state: State) -> bool {
    return (state.status & ALIVE) != 0u;
}
