// The parts of a tick that every particle has: drag, motion, waiting and ageing.
// uses: sim/tables sim/hash

// Bits that a bend loses when it is packed.
const BEND_SHIFT: u32 = 6u;

fn is_alive(state: State) -> bool {
    return (state.status & ALIVE) != 0u;
}

fn is_waiting(state: State) -> bool {
    return (state.status & WAITING) != 0u;
}

fn tag_of(status: u32) -> u32 {
    return (status >> TAG_SHIFT) & 0xffu;
}

fn pack_bend(bend: vec2i) -> u32 {
    let held = bitcast<vec2u>(hold_within(shrink2(bend, BEND_SHIFT), 0x7fff));
    return (held.x & 0xffffu) | (held.y << 16u);
}

fn unpack_bend(bend: u32) -> vec2i {
    return (bitcast<vec2i>(vec2(bend << 16u, bend)) >> vec2(16u)) * (1 << BEND_SHIFT);
}

fn faded_bend(emitter: EmitterRow, bend: u32) -> vec2i {
    return scale2(unpack_bend(bend), emitter.bend_keep);
}

// The velocity after the forces that are the same everywhere, which act first.
fn dragged(emitter: EmitterRow, velocity: vec2i) -> vec2i {
    return hold_within(scale2(velocity, emitter.keep) + emitter.push, TOP_SPEED);
}

fn shifted(emitter: EmitterRow, position: vec2i) -> vec2i {
    return hold_within(position + emitter.shift, WORLD);
}

// How far a particle goes in one tick.
fn motion(emitter: EmitterRow, state: State) -> vec2i {
    return shrink2((state.velocity + unpack_bend(state.bend)) * emitter.time_scale, TIME_BITS);
}

fn travel(emitter: EmitterRow, state: State) -> State {
    let position = hold_within(state.position + motion(emitter, state), WORLD);
    return State(position, state.velocity, state.bend, state.status & ~BOUNCED);
}

// The age at which the particle in a slot dies.
fn life(emitter: EmitterRow, id: u32) -> i32 {
    if emitter.life_spread == 0 {
        return emitter.shortest_life;
    }
    return emitter.shortest_life + scale(emitter.life_spread, random_unit(emitter.seed, id, FOR_LIFE));
}

// Whether its delay has just run out.
fn is_setting_off(state: State) -> bool {
    return (state.status & (WAITING | AGE_MASK)) == WAITING;
}

// Its status once it has set off, if that is due.
fn set_off(state: State) -> u32 {
    return state.status & ~select(0u, WAITING, is_setting_off(state));
}

// A particle that has waited for another tick.
fn wait(emitter: EmitterRow, state: State) -> State {
    let status = state.status - min(state.status & AGE_MASK, u32(emitter.time_scale));
    return State(state.position, state.velocity, state.bend, status | BOUNCED);
}

// Where a particle is once it has come in at the other side. A killed one stays where it hit.
fn wrap(emitter: EmitterRow, state: State) -> vec2i {
    let way = vec2i(state.position < emitter.bounds_min) - vec2i(state.position > emitter.bounds_max);
    return state.position + way * emitter.wrap * i32(is_alive(state));
}

// Whether the box round a move overlaps the box from `low` to `high`.
fn may_touch(start: vec2i, end: vec2i, low: vec2i, high: vec2i) -> bool {
    return all(min(start, end) <= high) & all(max(start, end) >= low);
}

// Its status at the end of the tick.
fn grow_older(emitter: EmitterRow, id: u32, state: State) -> u32 {
    let age = min((state.status & AGE_MASK) + u32(emitter.time_scale), AGE_MASK);
    let in_bounds = may_touch(state.position, state.position, emitter.bounds_min, emitter.bounds_max);
    let lives_on = (in_bounds | (emitter.wrap.x != 0)) & (i32(age) < life(emitter, id));
    let status = (state.status & ~AGE_MASK) | age;
    return select(status & ~ALIVE, status, lives_on);
}
