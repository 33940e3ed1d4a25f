// The parts of a tick that every particle has: drag, motion, waiting and ageing.
// uses: sim/tables sim/hash sim/shares

// Bits that a bend loses when it is packed.
const BEND_SHIFT: u32 = 6u;

// Between its birth and its first step, a particle's bend is a marker whose low half is this. No real
// bend packs to that. The 15 bits above are the part of the tick that it has left, of 2^14.
const NEWBORN: u32 = 0x8000u;
const WHOLE_TICK: u32 = 1u << 30u;
// The game put it there this tick, and so in relation to where the colliders are now.
const PLACED: u32 = 1u << 31u;

// An age that overflows goes back by this much, which leaves it above every lifetime.
const AGE_CYCLE: u32 = 1u << 16u;

fn is_alive(state: State) -> bool {
    return (state.status & ALIVE) != 0u;
}

fn is_waiting(state: State) -> bool {
    return (state.status & WAITING) == WAITING;
}

fn is_moving(state: State) -> bool {
    return is_alive(state) & !is_waiting(state);
}

fn is_newborn(state: State) -> bool {
    return (state.bend & 0xffffu) == NEWBORN;
}

// The part of the tick that a newborn has left.
fn first_share(newborn: State) -> i32 {
    return i32((newborn.bend & ~PLACED) >> 16u) * 4;
}

fn without_marker(state: State) -> State {
    return State(state.position, state.velocity, select(state.bend, 0u, is_newborn(state)), state.status);
}

// A number for one birth in one slot, to draw random numbers by. The emitter's clock and the particle's
// `age` at the end of a tick run together, so their difference lasts for its life, and takes no room.
fn identity(emitter: EmitterRow, id: u32, age: i32) -> u32 {
    let birth = wrapping_sub(emitter.now, bitcast<u32>(age)) & (AGE_CYCLE - 1u);
    return id ^ wrapping_mul(birth, 0x2545f491u);
}

// The same, for a particle that has been stepped.
fn identity_of(emitter: EmitterRow, id: u32, state: State) -> u32 {
    let age = i32(state.status & AGE_MASK);
    return identity(emitter, id, select(age, -age, is_waiting(state)));
}

fn tag_of(status: u32) -> u32 {
    return (status >> TAG_SHIFT) & 0xffu;
}

// How ready a slot is to be given to a birth. Ages that differ by more than an eighth never have
// the same one.
fn seniority(status: u32) -> u32 {
    let age = select((status & AGE_MASK) >> 3u, 0u, (status & WAITING) == WAITING);
    let doublings = 28u - countLeadingZeros(age | 8u);
    return select(FREE, 8u * doublings + (age >> (doublings & 31u)), (status & ALIVE) != 0u);
}

fn pack_bend(bend: vec2i) -> u32 {
    return pack_halves(shrink2(bend, BEND_SHIFT));
}

fn unpack_bend(bend: u32) -> vec2i {
    return halves_of(bend) * (1 << BEND_SHIFT);
}

fn faded_bend(emitter: EmitterRow, bend: u32) -> vec2i {
    return scale2(unpack_bend(bend), emitter.bend_keep);
}

// The velocity after the forces that are the same everywhere, which act first.
fn dragged(emitter: EmitterRow, velocity: vec2i) -> vec2i {
    return hold_within(scale2(velocity, emitter.keep) + emitter.push, TOP_SPEED);
}

// One that is carried out of the world is left too far out to come back in one move.
fn shifted(emitter: EmitterRow, position: vec2i) -> vec2i {
    let pixels = hold_within((position >> vec2(16u)) + emitter.shift, (WORLD >> 16u) + 380);
    return pixels * ONE + (position & vec2(ONE - 1));
}

// How far a particle goes in one tick.
fn motion(emitter: EmitterRow, state: State) -> vec2i {
    return shrink2((state.velocity + unpack_bend(state.bend)) * emitter.time_scale, TIME_BITS);
}

fn travel(emitter: EmitterRow, state: State) -> State {
    let position = hold_within(state.position + motion(emitter, state), WORLD);
    return State(position, state.velocity, state.bend, state.status & ~WAITING);
}

// The first move of one that was born during the tick, from what a whole tick made of it.
fn cut_short(emitter: EmitterRow, newborn: State, moved: State) -> State {
    let share = first_share(newborn);
    let gain = scale2(moved.velocity - newborn.velocity, select(share, ONE, emitter.steers != 0u));
    let pace = State(newborn.position, newborn.velocity + gain, moved.bend, moved.status);
    let position = hold_within(newborn.position + scale2(motion(emitter, pace), share), WORLD);
    return State(position, pace.velocity, moved.bend, moved.status);
}

// The age at which a particle dies, from its `identity`.
fn life(emitter: EmitterRow, who: u32) -> i32 {
    if emitter.life_spread == 0 {
        return emitter.shortest_life;
    }
    return emitter.shortest_life + scale(emitter.life_spread, random_unit(emitter.seed, who, FOR_LIFE));
}

// A particle whose delay has just run out is newborn again.
fn set_off(state: State) -> State {
    let is_due = (state.status & (WAITING | AGE_MASK)) == WAITING;
    let bend = select(state.bend, NEWBORN | WHOLE_TICK, is_due);
    return State(state.position, state.velocity, bend, state.status & ~select(0u, WAITING, is_due));
}

// A particle that has waited for another tick.
fn wait(emitter: EmitterRow, state: State) -> State {
    let status = state.status - min(state.status & AGE_MASK, u32(emitter.time_scale));
    return State(state.position, state.velocity, 0u, status);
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
    let older = (state.status & AGE_MASK) + u32(emitter.time_scale);
    let age = older - select(0u, AGE_CYCLE, older > AGE_MASK);
    let in_bounds = may_touch(state.position, state.position, emitter.bounds_min, emitter.bounds_max);
    let lives_on = (in_bounds | (emitter.wrap.x != 0)) & (i32(age) < life(emitter, identity(emitter, id, i32(age))));
    let status = (state.status & ~AGE_MASK) | age;
    return select(status & ~ALIVE, status, lives_on);
}
