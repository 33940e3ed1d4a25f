// Finds the first wall or killer on a move.
// uses: sim/bounce

struct Blocker {
    row: u32,
    contact: Contact,
}

fn is_bouncer(row: u32) -> bool {
    return compiles(HAS_BOUNCES) && colliders[row].response == BOUNCE;
}

// The collider that kills or bounces the last leg first.
fn first_blocker(emitter: EmitterRow, path: Path, course: Course) -> Blocker {
    var first = Blocker(NO_ROW, no_contact());
    var search = new_search(emitter.blockers);
    loop {
        search = search_on(emitter.blockers, course.corner, course.corner, course.state.position, search);
        let row = search.row;
        if row == NO_ROW {
            break;
        }
        // A leg that runs along a convex wall cannot meet it again.
        if row == course.wall && !is_grid(row) {
            continue;
        }
        let bounces = is_bouncer(row);
        let probe = Probe(bounces, !bounces, path.was_on_a_wall & (course.wall == NO_ROW), path.id);
        var contact = sweep(row, last_leg(course), path.start, probe);
        contact.depth = select(0x7fffffff, contact.depth, bounces | (contact.share == NEVER));
        if is_sooner(contact, first.contact) {
            first = Blocker(row, contact);
        }
    }
    return first;
}

fn path_of(id: u32, before: State, moved: State) -> Path {
    let first_left = select(first_share(before), 0, (before.bend & PLACED) != 0u);
    let left = select(ONE, first_left, is_newborn(before));
    let was_on_a_wall = (before.status & WAITING) != 0u;
    return Path(id, before.position, left, moved.velocity - before.velocity, is_newborn(before), was_on_a_wall);
}
