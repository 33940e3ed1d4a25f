// Takes one particle's move through its emitter's colliders. They are passed by row, and read a field at a
// time, because a GPU would otherwise hold each thread's whole row in registers.
// uses: sim/particle sim/geometry sim/tiles

// A bounce leaves a particle this far clear of the surface, so that rounding cannot sink it.
const SKIN: i32 = ONE >> 3u;
const NO_BOUNCER: u32 = 0xffffffffu;

// One particle's move in one tick. It ends at the state's position.
struct Path {
    id: u32,
    start: vec2i,
    is_newborn: bool,
}

// How a move met a collider.
struct Meeting {
    touched: bool,
    was_inside: bool,
    inside: bool,
    // Only for a grid: where it first touched, and where it slid to from there.
    first_touch: vec2i,
    rest: vec2i,
}

fn is_near_colliders(emitter: EmitterRow, start: vec2i, state: State) -> bool {
    return may_touch(start, state.position, emitter.broad_phase.reach_min, emitter.broad_phase.reach_max);
}

fn strip_of(broad_phase: BroadPhase, corner: vec2i) -> vec2u {
    let within = clamp(corner, broad_phase.reach_min, broad_phase.reach_max);
    return vec2u(within - broad_phase.reach_min) >> (broad_phase.strip_bits & vec2(31u));
}

// The colliders, of the 32 from row `group` on, that a move may touch.
fn nearby(emitter: EmitterRow, group: u32, start: vec2i, end: vec2i) -> u32 {
    let first = emitter.broad_phase.first_strip + ((group - emitter.colliders.first) >> 5u) * STRIPS;
    let low = first + strip_of(emitter.broad_phase, min(start, end));
    let high = first + strip_of(emitter.broad_phase, max(start, end));
    return strips[high.x].started.x & strips[high.y].started.y
        & strips[low.x].unfinished.x & strips[low.y].unfinished.y;
}

fn is_grid(row: u32) -> bool {
    return compiles(HAS_TILES) && colliders[row].is_grid != 0u;
}

fn meet(row: u32, world_start: vec2i, world_end: vec2i) -> Meeting {
    if !may_touch(world_start, world_end, colliders[row].reach_min, colliders[row].reach_max) {
        return Meeting();
    }
    if is_grid(row) {
        return meet_tiles(colliders[row].grid, world_start, world_end);
    }
    let start = to_local(colliders[row].previous, world_start);
    let was_inside = is_within(colliders[row].previous, start, 0);
    let pose = colliders[row].pose;
    let end = to_local(pose, world_end);
    let inside = is_within(pose, end, 0);
    let touched = inside || (!was_inside && (is_within(pose, start, 0) || crosses(pose, start, end)));
    return Meeting(touched, was_inside, inside, vec2(0), vec2(0));
}

// The share of a move that comes before it touches a shape.
fn share_before(row: u32, start: vec2i, end: vec2i) -> i32 {
    let pose = colliders[row].pose;
    return free_share(pose, to_local(colliders[row].previous, start), to_local(pose, end));
}

// Puts a particle on the near side of a shape, keeping its motion along the surface.
fn bounce(row: u32, world_start: vec2i, free: i32, tie: u32, state: State) -> State {
    let pose = colliders[row].pose;
    let start = to_local(colliders[row].previous, world_start);
    let end = to_local(pose, state.position);
    let local = outward(pose, start + scale2(end - start, free), tie);
    let depth = support(pose, local) + pose.radius + SKIN - project(end, local);
    let normal = hold_within(to_world_direction(pose, local), ONE);
    let closing = max(-project(state.velocity - colliders[row].velocity, normal), 0);
    let rebound = along(normal, closing + scale(closing, colliders[row].restitution));
    return State(
        hold_within(state.position + along(normal, max(depth, 0)), WORLD),
        hold_within(state.velocity + rebound, TOP_SPEED),
        0u,
        state.status | BOUNCED,
    );
}

// Kills a particle where it first touched, or bounces it.
fn stop(row: u32, meeting: Meeting, start: vec2i, tie: u32, state: State) -> State {
    let bounces = compiles(HAS_BOUNCES) && colliders[row].response == BOUNCE;
    var touch = meeting.first_touch;
    if is_grid(row) {
        if bounces {
            return bounce_off_tiles(colliders[row].restitution, meeting, state);
        }
    } else {
        let free = share_before(row, start, state.position);
        if bounces {
            // This adds 0, but a GPU then reads the pose again and does not hold it through the search.
            return bounce(row + (u32(free) >> 31u), start, free, tie, state);
        }
        touch = start + scale2(state.position - start, free);
    }
    return State(touch, state.velocity, state.bend, state.status & ~ALIVE);
}

// Whether a bounced move runs into a second bouncing collider.
fn is_wedged(emitter: EmitterRow, bouncer: u32, start: vec2i, end: vec2i) -> bool {
    for (var group = emitter.colliders.first; group < emitter.colliders.end; group += 32u) {
        var near = nearby(emitter, group, start, end);
        while near != 0u {
            let row = group + countTrailingZeros(near);
            near &= near - 1u;
            if row != bouncer && colliders[row].response == BOUNCE {
                let meeting = meet(row, start, end);
                if meeting.touched && !meeting.was_inside {
                    return true;
                }
            }
        }
    }
    return false;
}

fn collide(emitter: EmitterRow, path: Path, moved: State) -> State {
    var state = moved;
    var bouncer = NO_BOUNCER;
    for (var group = emitter.colliders.first; group < emitter.colliders.end; group += 32u) {
        var near = nearby(emitter, group, path.start, state.position);
        while near != 0u {
            let bit = countTrailingZeros(near) & 31u;
            near &= near - 1u;
            let row = group + bit;
            let meeting = meet(row, path.start, state.position);
            let response = colliders[row].response;
            // These count even if it was inside from the start.
            let is_fresh = path.is_newborn | (colliders[row].was_there == 0u) | (response == KILL);
            let is_spent = (response == ONCE) & ((state.status & MARKED) != 0u);
            if is_spent | !(meeting.touched | (is_fresh & meeting.was_inside)) {
                continue;
            }
            state.status |= select(0u, MARKED, response == ONCE);
            if (response == KILL) | ((response == BOUNCE) & (bouncer == NO_BOUNCER)) {
                state = stop(row, meeting, path.start, random(emitter.seed, path.id, FOR_TIE), state);
                bouncer = row;
                near = nearby(emitter, group, path.start, state.position) & (~1u << bit);
            }
            let entered = is_fresh | (response == ONCE) | !meeting.was_inside;
            record(row - emitter.colliders.first, path.id, state.position, meeting.inside, entered);
            if response == KILL {
                return state;
            }
        }
    }
    // In a corner, one bounce would push it through the other wall: send it back instead.
    if compiles(HAS_BOUNCES) && bouncer != NO_BOUNCER && is_wedged(emitter, bouncer, path.start, state.position) {
        state.position = path.start;
        state.velocity = scale2(-moved.velocity, colliders[bouncer].restitution);
    }
    return state;
}

fn record_death(emitter: EmitterRow, id: u32, state: State) {
    if compiles(HAS_DEATH_REPORTS) && (emitter.features & HAS_DEATH_REPORTS) != 0u {
        record(emitter.colliders.end - emitter.colliders.first, id, state.position, false, true);
    }
}
