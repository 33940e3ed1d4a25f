// One particle's part of the state hash. The hash is their sum, so that order does not matter.
// uses: sim/hash sim/tables sim/health

fn half_fingerprint(seed: u32, id: u32, state: State, which: u32) -> u32 {
    var hash = random(seed, id, 100u + which);
    hash = scramble(hash ^ bitcast<u32>(state.position.x));
    hash = scramble(hash ^ bitcast<u32>(state.position.y));
    hash = scramble(hash ^ bitcast<u32>(state.velocity.x));
    hash = scramble(hash ^ bitcast<u32>(state.velocity.y));
    hash = scramble(hash ^ state.bend);
    return scramble(hash ^ state.status);
}

fn fingerprint(seed: u32, id: u32, state: State) -> vec2u {
    let both = vec2(half_fingerprint(seed, id, state, 0u), half_fingerprint(seed, id, state, 1u));
    return select(vec2(0u), both, (state.status & ALIVE) != 0u);
}

// The part of a particle's data, colour and wounds, which are in its `own` extra slot.
fn own_fingerprint(seed: u32, id: u32, state: State, own: State) -> vec2u {
    return fingerprint(~seed, id, State(own.position, own.velocity, own.bend ^ (own.status & WOUNDS), state.status));
}

// The GPU makes this many partial sums, so that its workgroups do not all wait for one word.
const PARTIAL_HASHES: u32 = 64u;
