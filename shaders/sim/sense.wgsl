// Counts a particle for the sensors on its path, once the walls have settled what that is.
// uses: sim/bounce

// When a particle reached a collider, as a number that also has the collider's tally in its low bits. Ids so
// break exact ties.
const TALLY_BITS: u32 = 10u;
const UNREACHED: u32 = 0xffffffffu;

// How a path met all the rows of one sensor.
struct Meeting {
    was_inside: bool,
    inside: bool,
    moment: u32,
}

// The first leg takes up the shares before `ONE`, and the last leg those after it.
fn moment_of(share: i32, row: u32) -> u32 {
    return (u32(share) << TALLY_BITS) | colliders[row].tally;
}

// Where the last leg starts in that count.
fn share_at_corner(path: Path, course: Course) -> i32 {
    return select(0, ONE, any(course.corner != path.start) | (course.left != path.left));
}

// The particle as the walls have left it. `death` is the moment at which a collider killed it.
fn outcome(path: Path, course: Course, death: u32) -> State {
    let state = course.state;
    if death == UNREACHED {
        return state;
    }
    let position = point_on(course, i32(death >> TALLY_BITS) - share_at_corner(path, course));
    return State(position, state.velocity, state.bend, state.status & ~ALIVE);
}

// `is_timed` asks for the exact moment, which a plain sensor does not need of a particle that ends inside.
fn meet(row: u32, path: Path, course: Course, is_timed: bool) -> Meeting {
    let start = place_in(row, path.start, path.left, drift(row, path.start));
    let was_inside = contains(row, start, path.left, 0);
    let inside = contains(row, to_local(colliders[row].frame, course.state.position), 0, 0);
    var share = select(select(NEVER, 2 * ONE, inside), 0, was_inside);
    // The last leg, and then any before it. As a loop, it is compiled once.
    let at_corner = share_at_corner(path, course);
    let legs = select(0, 1 + i32(compiles(HAS_BOUNCES) && at_corner != 0), !was_inside & (is_timed | !inside));
    for (var earlier = 0; earlier < legs; earlier++) {
        var leg = last_leg(course);
        if compiles(HAS_BOUNCES) && earlier != 0 {
            leg = Leg(path.start, course.corner, path.left, course.left);
        }
        let touch = sweep(row, leg, path.start, Probe(false, false, false, path.id));
        share = min(share, at_corner * (1 - earlier) + touch.share);
    }
    return Meeting(was_inside, inside, select(moment_of(share, row), UNREACHED, share == NEVER));
}

// Returns the particle's status.
fn sense(emitter: EmitterRow, path: Path, course: Course, death: u32) -> u32 {
    let state = course.state;
    var search = search_on(emitter.sensors, path.start, course.corner, state.position, new_search(emitter.sensors));
    var met = Meeting(false, false, UNREACHED);
    var first_mark = death;
    var is_in_marker = false;
    while search.row != NO_ROW {
        let row = search.row;
        let marks = colliders[row].response == ONCE;
        if !marks | ((state.status & MARKED) == 0u) {
            let more = meet(row, path, course, marks | (death != UNREACHED));
            met = Meeting(met.was_inside | more.was_inside, met.inside | more.inside, min(met.moment, more.moment));
        }
        search = search_on(emitter.sensors, path.start, course.corner, state.position, search);
        if search.row != NO_ROW && colliders[search.row].tally == colliders[row].tally {
            continue;
        }
        let entered = !met.was_inside | path.is_newborn | (colliders[row].was_there == 0u);
        if marks & (met.moment < first_mark) {
            first_mark = met.moment;
            is_in_marker = met.inside;
        } else if !marks & (met.moment < death) & (met.inside | entered) {
            record(colliders[row].tally, path.id, outcome(path, course, death), met.inside, entered);
            if compiles(HAS_HEALTH) {
                let harm = colliders[row].harm;
                hurt(path.id, select(0u, harm & 0xffffu, entered) + select(0u, harm >> 16u, met.inside));
            }
        }
        met = Meeting(false, false, UNREACHED);
    }
    if first_mark == death {
        return state.status;
    }
    record(first_mark & ((1u << TALLY_BITS) - 1u), path.id, outcome(path, course, death), is_in_marker, true);
    return state.status | MARKED;
}
