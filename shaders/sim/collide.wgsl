// Takes one particle's move through its emitter's colliders.

const SKIN: i32 = ONE >> 3u;
const NO_BOUNCER: u32 = 0xffffffffu;

struct Path {
    id: u32,
    // Its slot, counted from the start of its part.
    place: u32,
    start: vec2i,
    is_newborn: bool,
}

struct Meeting {
    touched: bool,
    was_inside: bool,
    inside: bool,
    start: vec2i,
    end: vec2i,
}

fn may_touch(start: vec2i, end: vec2i, low: vec2i, high: vec2i) -> bool {
    return all(min(start, end) <= high) && all(max(start, end) >= low);
}

fn slab_of(emitter: EmitterRow, corner: vec2i) -> vec2u {
    let held = clamp(corner, emitter.reach_min, emitter.reach_max);
    return vec2u(held - emitter.reach_min) >> (emitter.slab_shift & vec2(31u));
}

// The colliders, of the 32 from row `group` on, that a move may touch.
fn nearby(emitter: EmitterRow, group: u32, start: vec2i, end: vec2i) -> u32 {
    let first = emitter.first_slab + ((group - emitter.colliders.first) >> 5u) * SLABS;
    let low = first + slab_of(emitter, min(start, end));
    let high = first + slab_of(emitter, max(start, end));
    return slabs[high.x].started.x & slabs[high.y].started.y
        & slabs[low.x].unfinished.x & slabs[low.y].unfinished.y;
}

fn is_tiles(collider: ColliderRow) -> bool {
    return HAS_TILES && collider.pose.tiles != 0u;
}

fn meet(collider: ColliderRow, world_start: vec2i, world_end: vec2i) -> Meeting {
    if !may_touch(world_start, world_end, collider.reach_min, collider.reach_max) {
        return Meeting();
    }
    let pose = collider.pose;
    if is_tiles(collider) {
        return meet_tiles(pose, world_start, world_end);
    }
    let start = to_local(collider.previous, world_start);
    let end = to_local(pose, world_end);
    let was_inside = is_within(collider.previous, start, 0);
    let inside = is_within(pose, end, 0);
    let touched = inside || (!was_inside && (is_within(pose, start, 0) || crosses(pose, start, end)));
    return Meeting(touched, was_inside, inside, start, end);
}

// Puts a particle on the near side of the surface, keeping its motion along it.
fn bounce(collider: ColliderRow, meeting: Meeting, tie: u32, state: State) -> State {
    if is_tiles(collider) {
        return bounce_off_tiles(collider, meeting, state);
    }
    let pose = collider.pose;
    let free = free_share(pose, meeting.start, meeting.end);
    let local = outward(pose, meeting.start + scale2(meeting.end - meeting.start, free), tie);
    let depth = support(pose, local) + pose.radius + SKIN - project(meeting.end, local);
    let normal = hold_within(to_world_direction(pose, local), ONE);
    let closing = max(-project(state.velocity - collider.velocity, normal), 0);
    let rebound = along(normal, closing + scale(closing, collider.restitution));
    return State(
        hold_within(state.position + along(normal, max(depth, 0)), WORLD),
        hold_within(state.velocity + rebound, TOP_SPEED),
        0u,
        state.status | BOUNCED,
    );
}

fn first_touch(collider: ColliderRow, meeting: Meeting, start: vec2i, end: vec2i) -> vec2i {
    if is_tiles(collider) {
        return meeting.start;
    }
    return start + scale2(end - start, free_share(collider.pose, meeting.start, meeting.end));
}

fn is_wedged(emitter: EmitterRow, bouncer: u32, start: vec2i, end: vec2i) -> bool {
    for (var group = emitter.colliders.first; group < emitter.colliders.end; group += 32u) {
        var near = nearby(emitter, group, start, end);
        while near != 0u {
            let index = group + countTrailingZeros(near);
            near &= near - 1u;
            if index != bouncer && colliders[index].response == BOUNCE {
                let meeting = meet(colliders[index], start, end);
                if meeting.touched && !meeting.was_inside {
                    return true;
                }
            }
        }
    }
    return false;
}

// Sums and marks do not depend on the order of threads. The gather reads them.
fn record(collider: ColliderRow, place: u32, position: vec2i, inside: bool, entered: bool) {
    let shard = collider.scratch + (place >> SHARD_BITS) * SHARD_WORDS;
    let coarse = bitcast<vec2u>(shrink2(position, CENTROID_SHIFT));
    atomicAdd(&scratch[shard + SUM_X], coarse.x);
    atomicAdd(&scratch[shard + SUM_Y], coarse.y);
    atomicAdd(&scratch[shard + TOUCHED], 1u);
    if inside {
        atomicAdd(&scratch[shard + INSIDE], 1u);
    }
    if entered {
        atomicAdd(&scratch[shard + ENTERED], 1u);
        atomicOr(&scratch[shard + MARKS + ((place >> 5u) & (MARK_WORDS - 1u))], 1u << (place & 31u));
    }
}

fn collide(emitter: EmitterRow, path: Path, moved: State) -> State {
    var state = moved;
    var bouncer = NO_BOUNCER;
    for (var group = emitter.colliders.first; group < emitter.colliders.end; group += 32u) {
        var near = nearby(emitter, group, path.start, state.position);
        while near != 0u {
            let bit = countTrailingZeros(near) & 31u;
            near &= near - 1u;
            let collider = colliders[group + bit];
            let meeting = meet(collider, path.start, state.position);
            if collider.response == KILL && (meeting.touched || meeting.was_inside) {
                state.position = first_touch(collider, meeting, path.start, state.position);
                state.status &= ~ALIVE;
                record(collider, path.place, state.position, meeting.inside, true);
                return state;
            }
            let is_fresh = path.is_newborn || collider.was_there == 0u;
            if !(meeting.touched || (is_fresh && meeting.was_inside)) {
                continue;
            }
            let counts_once = collider.response == ONCE;
            if counts_once && (state.status & MARKED) != 0u {
                continue;
            }
            state.status |= select(0u, MARKED, counts_once);
            if collider.response == BOUNCE && bouncer == NO_BOUNCER {
                state = bounce(collider, meeting, random(emitter.seed, path.id, FOR_TIE), state);
                bouncer = group + bit;
                near = nearby(emitter, group, path.start, state.position) & (~1u << bit);
            }
            let entered = is_fresh || counts_once || !meeting.was_inside;
            record(collider, path.place, state.position, meeting.inside, entered);
        }
    }
    // In a corner, one bounce would push it through the other wall: send it back instead.
    if bouncer != NO_BOUNCER && is_wedged(emitter, bouncer, path.start, state.position) {
        state.position = path.start;
        state.velocity = scale2(-moved.velocity, colliders[bouncer].restitution);
    }
    return state;
}
