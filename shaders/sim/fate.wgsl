// Deaths, hits and events, for the game's reports and for the next tick's children.
// uses: sim/particle

// Whether a particle that has just been stepped died or bounced.
fn has_fate(state: State) -> bool {
    return !is_alive(state) | ((state.status & WAITING) == BOUNCED);
}

// Where a particle is counted, among its emitter's counts by tag.
fn tag_word(tally: u32, state: State) -> u32 {
    return tally * TAG_WORDS + 2u * tag_of(state.status);
}

// What befell a particle in its step, that its state does not show.
struct Befallen {
    // By a collider.
    was_killed: bool,
    was_slain: bool,
    has_event: bool,
}

// Records a particle that has just been stepped.
fn record_fates(emitter: EmitterRow, id: u32, state: State, befallen: Befallen) {
    let was_hit = befallen.was_killed | ((state.status & WAITING) == BOUNCED);
    let fates = select(HAS_DEATH_REPORTS | HAS_CHILDREN_ON_DEATH, 0u, is_alive(state))
        | select(0u, HAS_CHILDREN_ON_HIT, was_hit)
        | select(0u, HAS_EVENT_REPORTS | HAS_CHILDREN_ON_EVENT, befallen.has_event)
        | select(0u, HAS_CHILDREN_ON_SLAIN, befallen.was_slain);
    var tally = emitter.first_fate_tally;
    for (var fate = HAS_DEATH_REPORTS; fate <= HAS_CHILDREN_ON_SLAIN; fate <<= 1u) {
        if (emitter.features & fates & fate) != 0u {
            record(tally, id, state, false, true);
        }
        tally += u32((emitter.features & fate) != 0u);
    }
}
