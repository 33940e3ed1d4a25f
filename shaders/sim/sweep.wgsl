// Finds where a straight move first touches one collider.
//
// The move is taken as straight in the collider's own frame. Walls that move and turn together so agree
// on it, and to them it is as if they stood still.
//
// No function returns from inside a loop. AMD's compiler would hold its result in registers for the whole step.
// uses: sim/geometry sim/tiles

// A wall keeps particles this far off, so that rounding cannot sink one.
const SKIN: i32 = ONE >> 3u;
// A point this near a surface is on it.
const TOUCHING: i32 = ONE >> 11u;
// A move that sinks less than this into a wall's skin goes on.
const SLACK: i32 = 2 * TOUCHING;
// A move that only grazes a corner comes half as near with each try.
const TRIES: u32 = 16u;
// The share of a move that touches nothing.
const NEVER: i32 = 4 * ONE;
// The furthest that walls carry a particle in a tick, on each axis.
const FURTHEST: i32 = 4096 * ONE;

// A straight part of a particle's move.
struct Leg {
    start: vec2i,
    end: vec2i,
    // The part of the tick that is left at its start, and at its end.
    left: i32,
    left_after: i32,
}

// What a touch is being looked for with. If it is neither a wall nor a killer, it is a sensor.
struct Probe {
    bounces: bool,
    kills: bool,
    // Whether the particle lies on a wall, and so stays in touch however lightly it is pressed.
    clings: bool,
    tie: u32,
}

fn skin_of(probe: Probe) -> i32 {
    return select(0, SKIN, probe.bounces);
}

// How far beyond the surface a move must end. A sensor's is more than `contains` and `sweep` can differ by,
// so that nothing enters twice.
fn slack_of(probe: Probe) -> i32 {
    return select(select(TOUCHING >> 2u, 0, probe.kills), select(SLACK, -SLACK, probe.clings), probe.bounces);
}

struct Contact {
    // The part of the leg that comes before it.
    share: i32,
    // In the collider's frame.
    normal: vec2i,
    // How far beyond the surface the leg would end.
    depth: i32,
}

fn no_contact() -> Contact {
    return Contact(NEVER, vec2(0), 0);
}

// Of two at once, the harder comes first.
fn is_sooner(one: Contact, other: Contact) -> bool {
    return (one.share < other.share) | ((one.share == other.share) & (one.depth > other.depth));
}

// How far the collider carries the point at `position` during the tick, in its own frame.
fn drift(row: u32, position: vec2i) -> vec2i {
    let moved = to_local(colliders[row].previous, position) - to_local(colliders[row].frame, position);
    return hold_within(moved, FURTHEST);
}

// Where `position` is to the collider, with `left` of the tick to go. `carried` is its `drift`.
fn place_in(row: u32, position: vec2i, left: i32, carried: vec2i) -> vec2i {
    return to_local(colliders[row].frame, position) + scale2(carried, left);
}

// Newton's method. A convex shape lies wholly behind each tangent, so no step can pass through it.
fn sweep_convex(row: u32, leg: Leg, probe: Probe, is_cell: bool, is_flat: bool) -> Contact {
    var contact = Contact(0, vec2(0), 0);
    for (var tries = 1u; ; tries++) {
        let share = contact.share;
        let point = leg.start + scale2(leg.end - leg.start, share);
        let to_go = scale(leg.left - leg.left_after, ONE - share);
        var gap: Gap;
        if !is_cell && is_polygon(row) {
            gap = gap_to_polygon(colliders[row].edges, point, skin_of(probe), false);
        } else {
            let extent = extent_at(row, leg.left_after + to_go) * vec2(1, i32(!is_flat));
            gap = gap_to_box(point, extent, skin_of(probe), probe.tie);
        }
        let distance = gap.size - radius_at(row, leg.left_after + to_go);
        let closing = project(point - leg.end, gap.normal) + scale(growth(row, gap.normal), to_go);
        if (closing - distance <= slack_of(probe)) & !(probe.kills & (distance <= 0)) {
            contact = no_contact();
            break;
        }
        let ahead = fraction(distance - (TOUCHING >> 1u), max(closing, 1));
        // `fraction` can be a part in 16,000 too large.
        let stride = scale(ONE - share, ahead - (ahead >> 13u));
        if (distance <= TOUCHING) | (stride == 0) | (tries == TRIES) {
            contact = Contact(share, gap.normal, closing - distance);
            break;
        }
        contact = Contact(share + stride, vec2(0), 0);
    }
    return contact;
}

// A solid cell is a box, and a one-way cell is its top edge, for what comes down onto that.
fn sweep_cell(row: u32, cell: vec2i, leg: Leg, probe: Probe) -> Contact {
    let solid = solidity(colliders[row].grid, cell);
    let middle = middle_of(colliders[row].grid, cell) - vec2(0, colliders[row].extent.y * i32(solid == ONE_WAY));
    let local = Leg(leg.start - middle, leg.end - middle, leg.left, leg.left_after);
    let comes_down = (local.start.y < -colliders[row].radius) & (local.end.y >= local.start.y);
    if (solid != SOLID) & !((solid == ONE_WAY) & comes_down) {
        return no_contact();
    }
    return sweep_convex(row, local, probe, true, solid == ONE_WAY);
}

// Cuts a slanting leg into stretches that are each a few cells wide, and tries the cells round each.
fn sweep_grid(row: u32, leg: Leg, probe: Probe) -> Contact {
    let length = vec2u(abs(leg.end - leg.start)) >> vec2(16u);
    let width = 2u * (vec2u(colliders[row].grid.cell_size) + (u32(colliders[row].radius) >> 16u));
    let stretches = min(quotient(length.x, width.x), quotient(length.y, width.y));
    let stretch = ONE >> ((31u - countLeadingZeros(stretches | 1u)) & 31u);
    var first = no_contact();
    for (var done = 0; done < ONE && done <= first.share; done += stretch) {
        let near = cells_round(
            colliders[row].grid,
            leg.start + scale2(leg.end - leg.start, done),
            leg.start + scale2(leg.end - leg.start, done + stretch),
            colliders[row].radius + skin_of(probe) + 4 * TOUCHING,
        );
        for (var cell = near.first; all(cell <= near.last); cell = next_cell(near, cell)) {
            let contact = sweep_cell(row, cell, leg, probe);
            if is_sooner(contact, first) {
                first = contact;
            }
        }
    }
    return first;
}

// `leg` is in the world, and is part of a move that began at `origin`.
fn sweep(row: u32, leg: Leg, origin: vec2i, probe: Probe) -> Contact {
    let carried = drift(row, origin);
    let start = place_in(row, leg.start, leg.left, carried);
    let local = Leg(start, place_in(row, leg.end, leg.left_after, carried), leg.left, leg.left_after);
    if is_grid(row) {
        return sweep_grid(row, local, probe);
    }
    return sweep_convex(row, local, probe, false, false);
}

// Whether a `point` of its own frame is within `margin` of a collider, with `left` of the tick to go.
fn contains(row: u32, point: vec2i, left: i32, margin: i32) -> bool {
    let radius = radius_at(row, left) + margin;
    if is_polygon(row) {
        return gap_to_polygon(colliders[row].edges, point, 0, left == ONE).size <= radius;
    }
    if !is_grid(row) {
        return is_within_box(point, extent_at(row, left), radius);
    }
    let near = cells_round(colliders[row].grid, point, point, radius);
    var is_inside = false;
    for (var cell = near.first; all(cell <= near.last); cell = next_cell(near, cell)) {
        let is_within = is_within_box(point - middle_of(colliders[row].grid, cell), colliders[row].extent, radius);
        is_inside |= is_within & (solidity(colliders[row].grid, cell) == SOLID);
    }
    return is_inside;
}
