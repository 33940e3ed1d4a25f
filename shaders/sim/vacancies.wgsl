// Decides which slots get a tick's births, by counting.
//
// Each slot has a seniority: a free slot's is the highest, and an old particle's is above a young one's.
// Births take every slot above a threshold, and as many at the threshold as they still need. Slots of each
// of those two sorts are ranked by id, from the emitter's cursor on and wrapping round. A pair of counts
// below has the first sort in `x`, and the second in `y`.
// uses: sim/particle

// What is known of one emitter's slots, once they have been counted.
struct Vacancies {
    total: vec2u,
    before_cursor: vec2u,
    threshold: u32,
    births: u32,
}

fn birth_count(births: Births) -> u32 {
    if births.children_each == 0u || births.count == 0u {
        return births.count;
    }
    return parents[births.parents].id * births.children_each;
}

// From word `first` on, `ledgers` has the number of slots with each seniority.
fn threshold_for(births: u32, first: u32) -> u32 {
    var threshold = FREE;
    var slots = ledgers[first + FREE];
    while slots < births && threshold > 0u {
        threshold--;
        slots += ledgers[first + threshold];
    }
    return threshold;
}

// What one slot adds to a pair of counts.
fn vacancy(threshold: u32, status: u32) -> vec2u {
    return vec2(u32(seniority(status) > threshold), u32(seniority(status) == threshold));
}

// The rank that a slot of each sort would have, from the counts of the `earlier` ids.
fn birth_ranks(births: Births, found: Vacancies, id: u32, earlier: vec2u) -> vec2u {
    let lapped = select(found.total, vec2(0u), id >= births.cursor);
    return earlier + lapped - found.before_cursor + vec2(0u, found.total.x);
}

// Whether any of a run of `ids` may get a birth, if it has `own` vacancies.
fn may_give_birth(births: Births, found: Vacancies, ids: Span, earlier: vec2u, own: vec2u) -> bool {
    let holds_cursor = (ids.first <= births.cursor) & (births.cursor < ids.end);
    let is_due = birth_ranks(births, found, ids.first, earlier) < vec2(found.births);
    return any((own != vec2(0u)) & (is_due | vec2(holds_cursor)));
}

// The rank of the birth that a slot gets, which is too high if it gets none.
fn birth_rank(births: Births, found: Vacancies, id: u32, earlier: vec2u, own: vec2u) -> u32 {
    let ranks = select(vec2(found.births), birth_ranks(births, found, id, earlier), own != vec2(0u));
    return min(ranks.x, ranks.y);
}

// The births that get no slot, out of a `total` of vacancies.
fn refusals(births: u32, total: vec2u) -> u32 {
    return births - min(births, total.x + total.y);
}
