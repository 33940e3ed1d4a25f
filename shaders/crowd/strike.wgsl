// Sweeps a shot through the rosters of its targets, before the step. Each executor supplies `listed`, `expect`,
// `move_of` and `deal`.
//
// A shot that can hit more than once has a `memory` in its third extra slot: 16 bits for each of its last ten
// victims, and then the number of its hits.
// uses: crowd/roster sim/blockers sim/health

const REMEMBERED: u32 = 10u;

struct Striker {
    state: State,
    memory: State,
    is_spent: bool,
    has_hit: bool,
}

// They are in the order of their shares of the move, then of their strikes, and then of their ids.
struct Victim {
    share: i32,
    strike: u32,
    id: u32,
}

fn comes_before(a: Victim, b: Victim) -> bool {
    return (a.share < b.share) | ((a.share == b.share) & ((a.strike < b.strike) | ((a.strike == b.strike) & (a.id < b.id))));
}

fn is_remembered(memory: State, key: u32) -> bool {
    let words = bitcast<vec4u>(vec4(memory.position, memory.velocity));
    return any((words & vec4(0xffffu)) == vec4(key)) | any((words >> vec4(16u)) == vec4(key))
        | ((memory.bend & 0xffffu) == key) | ((memory.bend >> 16u) == key);
}

fn remembering(memory: State, key: u32) -> State {
    let words = bitcast<vec4u>(vec4(memory.position, memory.velocity));
    let moved = bitcast<vec4i>((words << vec4(16u)) | vec4(key, words.xyz >> vec3(16u)));
    return State(moved.xy, moved.zw, (memory.bend << 16u) | (words.w >> 16u), memory.status + 1u);
}

// The share of the tick at which two moves first come within `radius`, or `NEVER`.
fn share_of_meeting(shot: Stride, other: Stride, radius: i32) -> i32 {
    let offset = other.start - shot.start;
    let closing = shot.motion - other.motion;
    if any(offset < min(closing, vec2(0)) - radius) || any(offset > max(closing, vec2(0)) + radius) {
        return NEVER;
    }
    let line = polar(closing);
    let ends = chord(offset, select(line.unit, vec2(ONE, 0), line.length == 0), radius);
    return select(NEVER, fraction(ends.x, max(line.length, 1)), (ends.x <= min(ends.y, line.length)) & (ends.y >= 0));
}

// What a search of one roster goes by.
struct Hunt {
    shot: Stride,
    // As the tick began.
    memory: State,
    strike: u32,
    // The striker's own, if it is in the roster.
    own_id: u32,
    // Victims come after this one.
    after: Victim,
    // Whether any that it already touches will do, as it hits only one.
    takes_any: bool,
    // It hits each victim that it finds up to this share of its move. If that is negative, it only looks for the first.
    mows_to: i32,
}

// What has come of it so far.
struct Haul {
    // The first victim, or the last that has been mown.
    victim: Victim,
    memory: State,
}

fn is_spent_by(strike: u32, memory: State) -> bool {
    return (strikes[strike].most_hits != 0u) & ((strikes[strike].rate != 0u) | (memory.status >= strikes[strike].most_hits));
}

// A shot knocks its victim on along its own way, and a touch knocks it away.
fn hit(victim: Victim, shot: Stride, theirs: Stride, memory: State) -> State {
    let strike = strikes[victim.strike];
    let is_touch = (strike.rate != 0u) | all(shot.motion == vec2(0));
    let push = along(polar(select(shot.motion, theirs.start - shot.start, is_touch)).unit, strike.knock_back);
    deal(victim.strike, victim.id, Blow(push, strike.damage, strike.given_tag));
    if strike.rate != 0u {
        return memory;
    }
    return remembering(memory, theirs.key & 0xffffu);
}

// A fast particle is in several cells, and is mown only in the one where the two meet.
fn is_cell_of_meeting(role: u32, theirs: Stride, share: i32, word: u32) -> bool {
    let entries = entries_for(roles[role], theirs);
    let entry = min((u32(share) * entries) >> 16u, entries - 1u);
    return roster_word(roles[role], roster_place(roles[role], theirs, way_to_entry(theirs, entry, entries))) == word;
}

// Tries a particle that the cell at `word` lists.
fn try_victim(hunt: Hunt, haul: Haul, word: u32, id: u32) -> Haul {
    let role = strikes[hunt.strike].role;
    let theirs = move_of(role, id);
    let found = Victim(share_of_meeting(hunt.shot, theirs, strikes[hunt.strike].radius), hunt.strike, id);
    if found.share == NEVER || !comes_before(hunt.after, found) || id == hunt.own_id {
        return haul;
    }
    // Once it has forgotten some, it passes over all that were inside it already.
    let was_inside = (found.share == 0) & ((theirs.key & JUST_BORN) == 0u);
    let is_old = is_remembered(hunt.memory, theirs.key & 0xffffu) | ((hunt.memory.status > REMEMBERED) & was_inside);
    if is_old && strikes[hunt.strike].rate == 0u {
        return haul;
    }
    if hunt.mows_to < 0 {
        if comes_before(found, haul.victim) {
            return Haul(found, haul.memory);
        }
    } else if found.share <= hunt.mows_to && !is_spent_by(hunt.strike, haul.memory) && is_cell_of_meeting(role, theirs, found.share, word) {
        return Haul(found, hit(found, hunt.shot, theirs, haul.memory));
    }
    return haul;
}

// Looks along a line of cells across the path.
fn search_cells(hunt: Hunt, so_far: Haul, first_word: u32, step: u32, count: i32) -> Haul {
    var haul = so_far;
    let role = strikes[hunt.strike].role;
    expect(role, first_word, step, count);
    for (var cell = 0; cell < count; cell++) {
        let word = first_word + u32(cell) * step;
        var id = ~listed(word);
        // The lowest, and then any other.
        while id != ~0u {
            haul = try_victim(hunt, haul, word, id);
            let highest = listed(word + roles[role].depth - 1u) - 1u;
            id = select(highest, ~0u, (roles[role].depth == 1u) | (highest == id));
        }
    }
    return haul;
}

// Goes along the path's longer axis, which is x here, until no later cell could have a sooner victim.
fn search_roster(hunt: Hunt, so_far: Haul) -> Haul {
    let strike = hunt.strike;
    let board = roles[strikes[strike].role].roster;
    let depth = roles[strikes[strike].role].depth;
    let reach = strikes[strike].reach;
    let first = place_on(board, hunt.shot.start);
    let whole = place_on(board, hunt.shot.start + hunt.shot.motion) - first;
    let is_steep = abs(whole.y) > abs(whole.x);
    let start = select(first, first.yx, is_steep);
    let path = select(whole, whole.yx, is_steep);
    let size = vec2i(select(vec2(board.columns, board.rows), vec2(board.rows, board.columns), is_steep));
    let steps = select(vec2(1u, board.columns), vec2(board.columns, 1u), is_steep) * depth;
    let way = select(1, -1, path.x < 0);
    let length = max(abs(path.x), 1);
    let slope = with_sign(u32(fraction(abs(path.y), length)), path.y);

    var haul = so_far;
    // In a crowd, its own cell mostly ends the search.
    let own = start >> vec2(CELL_BITS);
    var is_at_home = hunt.takes_any && all(own >= vec2(0)) && all(own < size);
    var column = (start.x + way * (scale(length, max(hunt.after.share, 0)) - reach)) >> CELL_BITS;
    loop {
        let near = select(start.x - (column + 1) * CELL, column * CELL - start.x, way > 0) - reach;
        let last_share = select(hunt.mows_to, haul.victim.share, hunt.mows_to < 0);
        if near > scale(length, min(last_share, ONE)) || (hunt.takes_any && last_share == 0) {
            break;
        }
        let ends = scale2(clamp(vec2(near, near + CELL + 2 * reach), vec2(0), vec2(length)), slope) + start.y;
        let top = select(vec2(column, max((min(ends.x, ends.y) - reach) >> CELL_BITS, 0)), own, is_at_home);
        let count = select(min((max(ends.x, ends.y) + reach) >> CELL_BITS, size.y - 1) + 1 - top.y, 1, is_at_home);
        if top.x >= 0 && top.x < size.x && count > 0 {
            haul = search_cells(hunt, haul, board.first + u32(top.x) * steps.x + u32(top.y) * steps.y, steps.y, count);
        }
        column += select(way, 0, is_at_home);
        is_at_home = false;
    }
    return haul;
}

// A touch deals its blows at even intervals, from a start that differs for each particle.
fn wrapping_is_due(emitter: EmitterRow, strike: StrikeRow, id: u32, state: State) -> bool {
    let phase = emitter.now * strike.rate + id * 0x9e3779b9u;
    let is_time = (strike.rate == 0u) | ((phase >> 8u) < (strike.rate >> 8u) * u32(emitter.time_scale));
    return is_time & ((strike.tag == 0u) | (strike.tag == tag_of(state.status) + 1u));
}

// The share of its move at which a wall or a killer stops a shot.
fn share_at_wall(emitter: EmitterRow, id: u32, state: State, shot: Stride) -> i32 {
    // Gravity does not take one that slides on a wall into it.
    let whole = select(shot.motion, motion(emitter, without_marker(state)), (state.status & WAITING) != 0u);
    let moved = State(hold_within(shot.start + whole, WORLD), state.velocity, 0u, state.status & ~WAITING);
    var path = path_of(id, state, moved);
    path.was_on_a_wall = false;
    return first_blocker(emitter, path, Course(moved, path.start, path.left, NO_ROW, vec2(0))).contact.share;
}

// Deals the blows of one particle that is moving. One that is spent is left where it hit.
//
// Each round finds the next victim of any strike. If that strike mows, the round after does so.
fn strike_all(emitter: EmitterRow, id: u32, state: State, memory: State) -> Striker {
    let rows = roles[emitter.role].strikes;
    var striker = Striker(state, memory, false, false);
    var hunt = Hunt(expected_move(emitter, id, state), memory, 0u, id, Victim(-1, 0u, 0u), roles[emitter.role].remembers == 0u, -1);
    var wall = select(ONE, -1, (emitter.features & HAS_BLOCKERS) != 0u);
    // A bit for each strike that has had its turn, and for the one that is to mow.
    var done = 0u;
    var mower = 0u;
    while !striker.is_spent {
        var haul = Haul(Victim(NEVER, 0u, 0u), striker.memory);
        for (var strike = rows.first; strike < rows.end; strike++) {
            let is_wanted = (select(mower, ~done, mower == 0u) & (1u << ((strike - rows.first) & 31u))) != 0u;
            if is_wanted && wrapping_is_due(emitter, strikes[strike], id, state) {
                hunt.strike = strike;
                hunt.own_id = select(~0u, id, strikes[strike].role == emitter.role);
                hunt.mows_to = select(wall, -1, mower == 0u);
                haul = search_roster(hunt, haul);
            }
        }
        let victim = haul.victim;
        let is_mown = mower != 0u;
        done |= mower;
        mower = 0u;
        if victim.share == NEVER {
            if is_mown {
                continue;
            }
            break;
        }
        let strike = strikes[victim.strike];
        let bit = 1u << ((victim.strike - rows.first) & 31u);
        if !is_mown {
            if wall < 0 && (victim.share > 0 || strike.mows != 0u) {
                wall = min(share_at_wall(emitter, id, state, hunt.shot), ONE);
            }
            if victim.share > max(wall, 0) {
                break;
            }
            if strike.mows != 0u {
                mower = bit;
                continue;
            }
            haul.memory = hit(victim, hunt.shot, move_of(strike.role, victim.id), haul.memory);
            done |= select(bit, 0u, strike.rate == 0u);
            hunt.after = victim;
        }
        striker = Striker(striker.state, haul.memory, is_spent_by(victim.strike, haul.memory), true);
        striker.state.status = retagged(striker.state.status, strike.own_tag);
        if striker.is_spent {
            striker.state.position = hold_within(state.position + scale2(hunt.shot.motion, victim.share), WORLD);
        }
    }
    return striker;
}

// What to store in place of `stored`, which `strike_all` was given as `state`.
fn after_striking(stored: State, state: State, striker: Striker) -> State {
    let status = retagged(stored.status, tag_of(striker.state.status) + 1u);
    return State(stored.position + (striker.state.position - state.position), stored.velocity, stored.bend, status);
}
