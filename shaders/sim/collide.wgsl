// Takes one particle's move through its emitter's colliders, in the order in which it reaches them.
// uses: sim/blockers sim/sense

// The walls that a particle can meet in one tick. It stops at the last.
const ROUNDS: u32 = 8u;

// `seen` has nine fields, each 0 or one more than a tally.
fn has_seen(seen: vec3u, tally: u32) -> bool {
    let mask = vec3((1u << TALLY_BITS) - 1u);
    let wanted = vec3(tally + 1u);
    return any((seen & mask) == wanted) | any(((seen >> vec3(TALLY_BITS)) & mask) == wanted)
        | any((seen >> vec3(20u)) == wanted);
}

// `before` is the particle at the start of the tick, and `moved` is what its forces have made of it.
fn collide(emitter: EmitterRow, id: u32, before: State, moved: State) -> State {
    let path = path_of(id, before, moved);
    var course = Course(moved, path.start, path.left, NO_ROW, vec2(0));
    var death = UNREACHED;
    var seen = vec3(0u);
    for (var round = 1u; compiles(HAS_BLOCKERS); round++) {
        let blocker = first_blocker(emitter, path, course);
        let row = blocker.row;
        if row == NO_ROW {
            break;
        }
        let bounces = is_bouncer(row);
        let end = to_local(colliders[row].frame, course.state.position);
        let inside = contains(row, end, 0, select(0, SKIN + 2 * SLACK, bounces));
        if bounces {
            course = bounce(emitter, row, blocker.contact, path, course, round == ROUNDS);
        } else {
            death = moment_of(share_at_corner(path, course) + blocker.contact.share, row);
        }
        let tally = colliders[row].tally;
        if !compiles(HAS_BOUNCES) || !has_seen(seen, tally) {
            record(tally, id, outcome(path, course, death), inside, !bounces | ((course.state.status & BOUNCED) != 0u));
            seen = vec3((seen.z << TALLY_BITS) | (tally + 1u), seen.x, seen.y);
        }
        if !bounces | (course.wall == NO_ROW) {
            break;
        }
    }
    if compiles(HAS_SENSORS) {
        course.state.status = sense(emitter, path, course, death);
    }
    return outcome(path, course, death);
}
