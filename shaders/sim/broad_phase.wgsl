// Finds the few colliders that a box can touch.
// uses: sim/particle

const NO_ROW: u32 = 0xffffffffu;

// How far a search has got.
struct Search {
    // The row that it has found, or `NO_ROW` at the end.
    row: u32,
    // The row after the 32 that it is among, and a bit for each of those that is still to be tried.
    next_group: u32,
    untried: u32,
}

fn is_near_colliders(emitter: EmitterRow, start: vec2i, end: vec2i) -> bool {
    return may_touch(start, end, emitter.reach_min, emitter.reach_max);
}

// Not yet wrapped round.
fn strip_of(among: Colliders, corner: vec2i) -> vec2u {
    return (bitcast<vec2u>(corner) ^ vec2(1u << 31u)) >> (among.strip_bits & vec2(31u));
}

// Those that cover the strip `low`, or that start after it and by `high`, from those strips' masks.
fn overlapping(low: u32, high: u32, at_low: vec2u, at_high: vec2u) -> u32 {
    let goes_round = select(0u, ~0u, (low ^ high) >= STRIPS);
    return at_low.x | (at_low.y ^ at_high.y ^ goes_round) | select(0u, ~0u, high - low >= STRIPS);
}

// The first of the strips for the 32 colliders from row `group` on.
fn strips_for(among: Colliders, group: u32) -> u32 {
    return among.first_strip + ((group - among.rows.first) >> 5u) * (STRIPS + 1u);
}

// Whether the box from `low` to `high` is anywhere near a group.
fn is_near_group(first_strip: u32, low: vec2i, high: vec2i) -> bool {
    let reach = strips[first_strip + STRIPS];
    return all(low <= bitcast<vec2i>(reach.down)) & all(high >= bitcast<vec2i>(reach.across));
}

// The colliders of a group that are in the strips from `least` to `most`. Bits past its end mean nothing.
fn in_strips(first_strip: u32, least: vec2u, most: vec2u) -> u32 {
    let low = first_strip + (least & vec2(STRIPS - 1u));
    let high = first_strip + (most & vec2(STRIPS - 1u));
    return overlapping(least.x, most.x, strips[low.x].across, strips[high.x].across)
        & overlapping(least.y, most.y, strips[low.y].down, strips[high.y].down);
}

// A bit for each collider of the group that starts at row `group`.
fn members(among: Colliders, group: u32) -> u32 {
    return ~0u >> ((32u - min(among.rows.end - group, 32u)) & 31u);
}

// Those of them that the box from `low` to `high` may touch.
fn nearby(among: Colliders, group: u32, low: vec2i, high: vec2i) -> u32 {
    if among.first_strip == NO_STRIPS {
        return members(among, group);
    }
    if !is_near_group(strips_for(among, group), low, high) {
        return 0u;
    }
    return members(among, group) & in_strips(strips_for(among, group), strip_of(among, low), strip_of(among, high));
}

fn new_search(among: Colliders) -> Search {
    return Search(NO_ROW, among.rows.first, 0u);
}

// Goes on to the next row whose reach overlaps the box round three points.
fn search_on(among: Colliders, a: vec2i, b: vec2i, c: vec2i, search: Search) -> Search {
    let low = min(min(a, b), c);
    let high = max(max(a, b), c);
    var found = Search(NO_ROW, search.next_group, search.untried);
    while (found.row == NO_ROW) & ((found.untried != 0u) | (found.next_group < among.rows.end)) {
        if found.untried == 0u {
            found.untried = nearby(among, found.next_group, low, high);
            found.next_group += 32u;
        } else {
            let row = found.next_group - 32u + countTrailingZeros(found.untried);
            let overlaps = all(low <= colliders[row].reach_max) & all(high >= colliders[row].reach_min);
            found = Search(select(NO_ROW, row, overlaps), found.next_group, found.untried & (found.untried - 1u));
        }
    }
    return found;
}
