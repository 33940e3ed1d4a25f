// What a wall does to a particle that runs into it.
// uses: sim/particle sim/sweep sim/broad_phase

// A particle that was on a wall already, and meets one this much faster than its forces explain, has hit it.
const GENTLE: i32 = ONE >> 5u;
// Two walls whose angle has a smaller sine than this leave no way out between them.
const NARROWEST: i32 = ONE >> 5u;

// What is known of a particle's move before it meets any collider.
struct Path {
    id: u32,
    start: vec2i,
    // The part of the colliders' own move that is still to come at `start`.
    left: i32,
    // What this tick's forces added to its velocity.
    gain: vec2i,
    is_newborn: bool,
    was_on_a_wall: bool,
}

// The move so far. Its last leg goes from `corner` to the state's position.
struct Course {
    state: State,
    corner: vec2i,
    left: i32,
    // The last wall that it met, or `NO_ROW`, and the way out of that.
    wall: u32,
    normal: vec2i,
}

fn last_leg(course: Course) -> Leg {
    return Leg(course.corner, course.state.position, course.left, 0);
}

fn point_on(course: Course, share: i32) -> vec2i {
    return course.corner + scale2(course.state.position - course.corner, share);
}

// The velocity at which a particle would keep up with something that goes so far in a tick.
fn keeping_up(emitter: EmitterRow, distance: vec2i) -> vec2i {
    let fine = hold_within(distance, 4 * TOP_SPEED) * (1 << TIME_BITS);
    return hold_within(scale2(fine, emitter.inverse_time_scale), TOP_SPEED);
}

// How much of `slip` friction takes away, where `pressure` has been needed to stay out of the wall.
fn grip(row: u32, slip: i32, pressure: i32) -> i32 {
    let most = 4 * scale(min(pressure, FURTHEST), colliders[row].friction);
    return clamp(slip, -most, most);
}

fn is_wedged(course: Course, normal: vec2i) -> bool {
    return project(normal, course.normal) < -NARROWEST;
}

fn is_crushed(course: Course, normal: vec2i) -> bool {
    return is_wedged(course, normal) & (abs(project(normal, perpendicular(course.normal))) < NARROWEST);
}

// What takes the end of a move `depth` out along `normal`. In a wedge that would push it into the other
// wall, so it backs along that one.
fn way_out(course: Course, normal: vec2i, depth: i32) -> vec2i {
    var slide = vec2(0);
    if is_wedged(course, normal) {
        let lean = project(normal, perpendicular(course.normal));
        let reach = i32(quotient(1u << 30u, u32(max(abs(lean), NARROWEST))) >> 3u);
        slide = along(perpendicular(course.normal), scale(min(depth, FURTHEST >> 5u) * 32, reach) * sign(lean));
    }
    return slide + along(normal, max(depth - project(slide, normal), 0));
}

// How ill a collider that moves by `carried` would serve to carry a particle. A disc does not show whether
// it turns, so one that moves may not be moving with the walls round it.
fn unsteadiness(row: u32, carried: vec2i) -> i32 {
    let is_disc = colliders[row].outline == ROUNDED_BOX && all(colliders[row].extent == vec2(0));
    let distance = abs(carried.x) + abs(carried.y);
    return distance + select(0, 3 * FURTHEST, is_disc & (distance != 0));
}

// Where a particle that stops at `corner` is carried to. Of two walls, it stays with the steadier, so that
// a paddle cannot press it through the floor.
fn carried_along(row: u32, path: Path, course: Course, corner: vec2i, left: i32) -> vec2i {
    let by_this = to_world_direction(colliders[row].frame, drift(row, path.start));
    let by_last = to_world_direction(colliders[course.wall].frame, drift(course.wall, path.start));
    let is_steadier = unsteadiness(course.wall, by_last) < unsteadiness(row, by_this);
    return corner + scale2(select(by_this, by_last, is_steadier), left);
}

// Turns the move along the wall, and the velocity away from it. The result's `wall` is `NO_ROW` if the
// particle can go no further, as it cannot on its `last` try.
fn bounce(emitter: EmitterRow, row: u32, contact: Contact, path: Path, course: Course, is_last: bool) -> Course {
    let corner = point_on(course, contact.share);
    let left = course.left - scale(course.left, contact.share);
    let normal = trimmed(to_world_direction(colliders[row].frame, contact.normal));
    let wall_move = to_world_direction(colliders[row].frame, drift(row, corner))
        + along(normal, growth(row, contact.normal));
    let wall_velocity = keeping_up(emitter, wall_move);

    // It rebounds with the speed that it had as it touched, before the rest of this tick's pull.
    let closing = max(project(wall_velocity - course.state.velocity, normal), 0);
    let impact = max(closing - scale(max(-project(path.gain, normal), 0), left), 0);
    let pull = abs(path.gain.x) + abs(path.gain.y);
    let is_hit = !path.was_on_a_wall | (impact > pull + GENTLE);
    let restitution = select(0, colliders[row].restitution, is_hit);
    let impulse = closing + scale(impact, restitution);
    let depth = max(contact.depth, 0);
    var velocity = course.state.velocity + along(normal, impulse);
    var position = course.state.position + way_out(course, normal, min(depth, FURTHEST));

    let has_bounced = (course.state.status & BOUNCED) != 0u;
    let is_stuck = is_last | is_crushed(course, normal);
    if is_wedged(course, normal) | is_stuck | has_bounced {
        // Its move no longer follows its velocity, so it pays for the most that the pull could do meanwhile.
        let own = polar(velocity - wall_velocity);
        velocity -= along(own.unit, min(scale(pull, left), own.length));
    }
    if is_wedged(course, normal) {
        // It is about to lose this much to the other wall, and would otherwise never settle.
        if project(velocity - wall_velocity, course.normal) < 0 {
            velocity = wall_velocity + scale2(velocity - wall_velocity, restitution);
        }
    } else if compiles(HAS_FRICTION) && colliders[row].friction != 0 {
        let tangent = perpendicular(normal);
        let surface_move = wall_move + along(tangent, colliders[row].belt);
        let slip = project(velocity - keeping_up(emitter, surface_move), tangent);
        let slide = project(course.state.position - corner - scale2(surface_move, left), tangent);
        velocity -= along(tangent, grip(row, slip, impulse));
        position -= along(tangent, grip(row, slide, depth));
    }
    if is_stuck {
        position = carried_along(row, path, course, corner, left);
    }
    position = hold_within(path.start + hold_within(position - path.start, FURTHEST), WORLD);
    let status = (course.state.status & ~WAITING) | select(RESTING, BOUNCED, is_hit | has_bounced);
    let state = State(position, hold_within(velocity, TOP_SPEED), 0u, status);
    return Course(state, corner, left, select(row, NO_ROW, is_stuck), normal);
}
