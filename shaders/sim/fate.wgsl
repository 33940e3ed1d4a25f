// Deaths and hits, which give birth to children on the next tick.
// uses: sim/particle

// The fate of a particle that has just been stepped. `was_killed` says whether a collider killed it.
fn fate_of(state: State, was_killed: bool) -> u32 {
    let bounced = (state.status & (BOUNCED | WAITING)) == BOUNCED;
    return select(DIED, 0u, is_alive(state)) | select(0u, HIT, was_killed | bounced);
}

// On the GPU, a dead particle keeps its fate in its bend for one tick.
fn fate_kept_in(state: State) -> u32 {
    return select(state.bend, fate_of(state, false), is_alive(state));
}
