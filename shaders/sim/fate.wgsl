// Deaths and hits, which give birth to children on the next tick. A dead particle keeps its fate in
// its bend for that one tick.

fn fate_of(state: State) -> u32 {
    let bounced = (state.status & (BOUNCED | WAITING)) == BOUNCED;
    return select(state.bend, select(0u, HIT, bounced), is_alive(state));
}

fn fate_at_death(state: State, was_killed: bool) -> u32 {
    return DIED | select(0u, HIT, was_killed || (state.status & BOUNCED) != 0u);
}

// The copy has the layout of a page: a `Tile` is twelve rows.
fn parent_of(emitter: EmitterRow, id: u32) -> State {
    let slot = quotient(min(id, emitter.capacity - 1u), emitter.brood);
    let tile = emitter.parent_copy + (slot >> TEAM_BITS) * 12u;
    let moving = slabs[tile + (slot & (TEAM - 1u))];
    let pair = slabs[tile + TEAM + ((slot & (TEAM - 1u)) >> 1u)];
    let rest = select(pair.started, pair.unfinished, (slot & 1u) != 0u);
    return State(bitcast<vec2i>(moving.started), bitcast<vec2i>(moving.unfinished), rest.x, rest.y);
}
