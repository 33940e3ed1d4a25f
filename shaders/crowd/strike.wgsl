// Sweeps a shot through the rosters of its targets, before the step. Each executor supplies `listed`, `expect`,
// `move_of` and `deal`.
//
// A shot that can hit more than once has a `memory` in its third extra slot: 16 bits for each of its last ten
// victims, and then the number of its hits.
// uses: crowd/roster sim/blockers sim/health

const REMEMBERED: u32 = 10u;
const MOST_HITS_IN_A_TICK: u32 = 64u;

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

fn victim_key(strike: u32, id: u32) -> u32 {
    return max((id ^ strikes[strike].seed) & 0xffffu, 1u);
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

// A search for the first victim that comes `after` another.
struct Hunt {
    shot: Stride,
    memory: State,
    // The striker's own, if it is in the roster.
    own_id: u32,
    after: Victim,
    // Whether any that it already touches will do, as it hits only one.
    takes_any: bool,
}

// The sooner of `best` and a particle of the roster.
fn sooner_victim(hunt: Hunt, best: Victim, strike: u32, id: u32) -> Victim {
    let found = Victim(share_of_meeting(hunt.shot, move_of(strikes[strike].role, id), strikes[strike].radius), strike, id);
    if !comes_before(found, best) || !comes_before(hunt.after, found) || id == hunt.own_id {
        return best;
    }
    // Once it has forgotten some, it passes over all that it is already inside.
    let is_old = is_remembered(hunt.memory, victim_key(strike, id)) | ((hunt.memory.status > REMEMBERED) & (found.share == 0));
    if is_old && strikes[strike].rate == 0u {
        return best;
    }
    return found;
}

// Looks along a line of cells across the path.
fn search_cells(hunt: Hunt, so_far: Victim, strike: u32, first_word: u32, step: u32, count: i32) -> Victim {
    var best = so_far;
    let depth = roles[strikes[strike].role].depth;
    expect(strikes[strike].role, first_word, step, count);
    for (var cell = 0; cell < count; cell++) {
        let word = first_word + u32(cell) * step;
        let lowest = ~listed(word);
        if lowest != ~0u {
            best = sooner_victim(hunt, best, strike, lowest);
            if depth == 2u && listed(word + 1u) - 1u != lowest {
                best = sooner_victim(hunt, best, strike, listed(word + 1u) - 1u);
            }
        }
    }
    return best;
}

// Goes along the path's longer axis, which is x here, until no later cell could have a sooner victim.
fn search_roster(hunt: Hunt, so_far: Victim, strike: u32) -> Victim {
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

    var best = so_far;
    // In a crowd, its own cell mostly ends the search.
    let own = start >> vec2(CELL_BITS);
    if hunt.takes_any && all(own >= vec2(0)) && all(own < size) {
        best = search_cells(hunt, best, strike, board.first + u32(own.x) * steps.x + u32(own.y) * steps.y, 0u, 1);
    }
    for (var column = (start.x + way * (scale(length, max(hunt.after.share, 0)) - reach)) >> CELL_BITS; ; column += way) {
        let near = select(start.x - (column + 1) * CELL, column * CELL - start.x, way > 0) - reach;
        if near > scale(length, min(best.share, ONE)) || (hunt.takes_any && best.share == 0) {
            break;
        }
        let ends = scale2(clamp(vec2(near, near + CELL + 2 * reach), vec2(0), vec2(length)), slope) + start.y;
        let top = max((min(ends.x, ends.y) - reach) >> CELL_BITS, 0);
        let count = min((max(ends.x, ends.y) + reach) >> CELL_BITS, size.y - 1) + 1 - top;
        if column >= 0 && column < size.x && count > 0 {
            best = search_cells(hunt, best, strike, board.first + u32(column) * steps.x + u32(top) * steps.y, steps.y, count);
        }
    }
    return best;
}

// A touch deals its blows at even intervals, from a start that differs for each particle.
fn wrapping_is_due(emitter: EmitterRow, strike: StrikeRow, id: u32, state: State) -> bool {
    let phase = emitter.now * strike.rate + id * 0x9e3779b9u;
    let is_time = (strike.rate == 0u) | ((phase >> 8u) < (strike.rate >> 8u) * u32(emitter.time_scale));
    return is_time & ((strike.tag == 0u) | (strike.tag == tag_of(state.status) + 1u));
}

// The share of its move at which a wall or a killer stops a shot.
fn share_at_wall(emitter: EmitterRow, id: u32, state: State, shot: Stride) -> i32 {
    let moved = State(hold_within(shot.start + shot.motion, WORLD), state.velocity, 0u, state.status & ~WAITING);
    let path = path_of(id, state, moved);
    return first_blocker(emitter, path, Course(moved, path.start, path.left, NO_ROW, vec2(0))).contact.share;
}

// A shot knocks its victim on along its own way, and a touch knocks it away.
fn blow_on(victim: Victim, shot: Stride) -> Blow {
    let strike = strikes[victim.strike];
    var push = vec2(0);
    if strike.knock_back != 0 {
        let is_touch = (strike.rate != 0u) | all(shot.motion == vec2(0));
        let way = select(shot.motion, move_of(strike.role, victim.id).start - shot.start, is_touch);
        push = along(polar(way).unit, strike.knock_back);
    }
    return Blow(push, strike.damage, strike.given_tag);
}

// Deals the blows of one particle that is moving. One that is spent is left where it hit.
fn strike_all(emitter: EmitterRow, id: u32, state: State, memory: State) -> Striker {
    let rows = roles[emitter.role].strikes;
    var striker = Striker(state, memory, false, false);
    var hunt = Hunt(expected_move(emitter, state), memory, id, Victim(-1, 0u, 0u), roles[emitter.role].remembers == 0u);
    var wall = select(NEVER, -1, (emitter.features & HAS_BLOCKERS) != 0u);
    // A bit for each touch that has had its blow.
    var done = 0u;
    for (var hits = 0u; hits < MOST_HITS_IN_A_TICK && !striker.is_spent; hits++) {
        var victim = Victim(NEVER, 0u, 0u);
        for (var strike = rows.first; strike < rows.end; strike++) {
            if ((done >> ((strike - rows.first) & 31u)) & 1u) == 0u && wrapping_is_due(emitter, strikes[strike], id, state) {
                hunt.own_id = select(~0u, id, strikes[strike].role == emitter.role);
                victim = search_roster(hunt, victim, strike);
            }
        }
        if wall < 0 && victim.share > 0 && victim.share != NEVER {
            wall = share_at_wall(emitter, id, state, hunt.shot);
        }
        if victim.share == NEVER || victim.share > max(wall, 0) {
            break;
        }
        let strike = strikes[victim.strike];
        deal(victim.strike, victim.id, blow_on(victim, hunt.shot));
        if strike.rate == 0u {
            striker.memory = remembering(striker.memory, victim_key(victim.strike, victim.id));
        } else {
            done |= 1u << ((victim.strike - rows.first) & 31u);
        }
        striker.has_hit = true;
        striker.is_spent = (strike.most_hits != 0u) & ((strike.rate != 0u) | (striker.memory.status >= strike.most_hits));
        striker.state.status = retagged(striker.state.status, strike.own_tag);
        hunt.after = victim;
    }
    if striker.is_spent {
        striker.state.position = hold_within(state.position + scale2(hunt.shot.motion, hunt.after.share), WORLD);
    }
    return striker;
}

// What to store in place of `stored`, which `strike_all` was given as `state`.
fn after_striking(stored: State, state: State, striker: Striker) -> State {
    let status = retagged(stored.status, tag_of(striker.state.status) + 1u);
    return State(stored.position + (striker.state.position - state.position), stored.velocity, stored.bend, status);
}
