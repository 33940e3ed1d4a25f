// What an agent makes of its routes and its neighbours. Each executor reads the words, and calls these in order.
// uses: crowd/count

// Agents stop where the density ahead reaches this, and walk at full speed where it is under 60% of that at rest.
const JAM: i32 = 1075;
const EASING: i32 = 142;
// One that stands still keeps this much velocity, which is a pixel in five minutes, so that it faces its way.
const CREEP: i32 = 4;

// Where an agent wants to go. Its `way` is up to `WHOLE` long, and its `pace` is a share of its speed.
struct Urge {
    way: vec2i,
    pace: i32,
}

// What the agents that touch one do to it.
struct Jostle {
    push: vec2i,
    // How far they are in its way, from 0 to `WHOLE` or more.
    block: i32,
}

// The word of `tile_cells` that has the way from a position.
fn route_word(route: Route, position: vec2i) -> u32 {
    let pixels = vec2u(max((position >> vec2(8u)) - route.corner, vec2(0))) >> vec2(8u);
    let cell = min(vec2(quotient(pixels.x, route.cell_size.x), quotient(pixels.y, route.cell_size.y)), route.size - 1u);
    return route.first_word + cell.y * route.size.x + cell.x;
}

// The first word of the point that is in sight, or of any if none is.
fn point_word(route: Route, way: u32) -> u32 {
    return route.first_point + 2u * (max(way >> 24u, 1u) - 1u);
}

// Its `pace` is the urge's strength.
fn follow(way: u32, line: Polar) -> Urge {
    let stored = (bitcast<vec2i>(vec2(way << 24u, way << 16u)) >> vec2(24u)) * 2;
    let strength = i32((way >> 16u) & 255u);
    return Urge(select(stored, line.unit >> vec2(8u), (way >> 24u) != 0u), strength + (strength >> 7u));
}

fn seeking(role: RoleRow, id: u32, position: vec2i, way: u32, goal: vec2i) -> Urge {
    // Its goal is as far off as its place in the press, or all would meet on one spot.
    let line = polar(((goal - position) >> vec2(8u)) - ((offset_in_press(role, id) * (role.press.cell >> 12u)) >> vec2(8u)));
    let pace = (min(line.length, role.gait.arrival) * role.gait.inverse_arrival) >> 16u;
    return Urge(follow(way, line).way, select(WHOLE, pace, (way >> 24u) != 0u));
}

fn fleeing(urge: Urge, position: vec2i, way: u32, threat: vec2i) -> Urge {
    let fear = follow(way, polar(threat - position));
    return Urge(between(urge.way, -fear.way, vec2(fear.pace)) >> vec2(8u), max(urge.pace, fear.pace));
}

// Between the packed vectors at the corners of a cell.
fn blend_corners(words: vec4u, share: vec2i) -> vec2i {
    let top = between(halves_of(words.x), halves_of(words.y), share.xx) >> vec2(8u);
    let bottom = between(halves_of(words.z), halves_of(words.w), share.xx) >> vec2(8u);
    return between(top, bottom, share.yy) >> vec2(8u);
}

// `velocities` and `slopes` are the nodes of the census round its `place` there.
fn flocking(gait: Gait, id: u32, velocity: vec2i, urge: Urge, place: vec2i, velocities: vec4u, slopes: vec4u) -> Urge {
    let own = hold_within(((velocity >> vec2(8u)) * gait.inverse_speed) >> vec2(8u), WHOLE);
    let theirs = hold_within((blend_corners(velocities, share_of_cell(place)) * gait.inverse_speed) >> vec2(8u), WHOLE);
    let pulls = theirs * gait.alignment + blend_corners(slopes, share_of_cell(place)) * gait.cohesion + urge.way * gait.homing;
    // The quirk sets off one that has no reason to go anywhere.
    return Urge(polar(own * WHOLE + pulls + wrapping_quirks(id).xy).unit >> vec2(8u), WHOLE);
}

// An agent among the elbows of one crowd of its layer.
struct Elbowing {
    // It touches those within this much of a cell. The second is 2^24 over the first.
    reach: i32,
    inverse_reach: i32,
    shove: i32,
}

fn elbowing(own: Gait, theirs: Gait, board: Board) -> Elbowing {
    let reach = clamp(scale((own.spacing + theirs.spacing) >> 5u, board.fineness), 16, CELL);
    return Elbowing(reach, i32(quotient(1u << 24u, u32(reach))), own.shove);
}

// From the two words of a cell, its other agent, or 0.
fn second_of(highest: u32, inverse_of_lowest: u32) -> u32 {
    return select(~inverse_of_lowest, 0u, (~inverse_of_lowest == highest) | (highest == 0u));
}

// Adds the agent that `word` has, in a cell that is `cells` from that of the agent whose word would be `own`.
fn jostled(so_far: Jostle, among: Elbowing, way: vec2i, own: u32, cells: vec2i, word: u32) -> Jostle {
    let apart = cells * CELL + vec2i(vec2(word >> 20u, (word >> 8u) & 0xfffu)) - vec2i(vec2(own >> 20u, (own >> 8u) & 0xfffu));
    // Their ids part two that are on one spot. An agent is so 0 only from itself.
    let marks = vec2i(vec2(word, own) & vec2(0xffu));
    let tie = vec2(marks.x - marks.y, ((marks.x * 5) & 31) - ((marks.y * 5) & 31));
    let line = polar(select(apart, tie, all(apart == vec2(0))));
    let overlap = select(0, (max(among.reach - line.length, 0) * among.inverse_reach) >> 16u, word != 0u);
    let toward = line.unit >> vec2(8u);
    // They can touch a little with no push, or a crowd would never stand still.
    let push = part2(toward * max(overlap - 13, 0), WHOLE >> 3u) * (among.shove >> 8u);
    return Jostle(so_far.push - (push >> vec2(5u)), so_far.block + part(max(part_along(toward, way), 0), min(7 * overlap, WHOLE)));
}

fn press_in(node: u32) -> vec3i {
    return vec3(i32(node & 0xfffu), bitcast<i32>(node << 10u) >> 22u, bitcast<i32>(node) >> 22u);
}

// The density and its slope at a place, from the `nodes` round that.
fn press_at(place: vec2i, nodes: vec4u) -> vec3i {
    let share = share_of_cell(place);
    let top = press_in(nodes.x) * WHOLE + (press_in(nodes.y) - press_in(nodes.x)) * share.x;
    let bottom = press_in(nodes.z) * WHOLE + (press_in(nodes.w) - press_in(nodes.z)) * share.x;
    return (top * WHOLE + (bottom - top) * share.y + 0x8000) >> vec3(16u);
}

fn freedom_at(density: i32) -> i32 {
    return clamp(((JAM - density) * EASING) >> 8u, 0, WHOLE);
}

// An agent's new velocity. It stops short of a jam, and slides along the edge of one. Nothing so presses on
// a crowd from behind, and no pressure has to be solved for.
fn steered(gait: Gait, seed: u32, id: u32, velocity: vec2i, urge: Urge, jostle: Jostle, press: vec3i) -> vec2i {
    let rise = part_along(press.yz, urge.way);
    let freedom = max(min(freedom_at(press.x + 5 * rise), WHOLE - jostle.block), i32(gait.flies) * WHOLE);
    let edge = perpendicular(hold_within(4 * press.yz, WHOLE));
    let slide = part(max(freedom_at(press.x) - freedom, 0), clamp(24 * rise, 0, 192));
    let heading = part2(urge.way, freedom) + part2(edge, part(slide, part_along(edge, urge.way)));
    let speed = ((gait.speed + wrapping_quirks(id).z * gait.speed_spread) >> 4u) * urge.pace;
    let wish = (heading * (speed >> 8u)) >> vec2(4u);

    let crush = clamp(press.x - AT_REST, 0, WHOLE);
    // Only chance can part agents in the middle of a heap.
    let stir = (2 * wrapping_stir(seed, id) + 1) * ((max(press.x - 2 * AT_REST, 0) * gait.stir) >> 11u);
    let pushes = jostle.push + stir - press.yz * part(gait.stiffness, crush);
    let pushed = hold_within(wish + scale2(velocity - wish, gait.keep) + pushes, TOP_SPEED);

    let forward = part_along(pushed >> vec2(2u), urge.way);
    let excess = max(forward - max(part_along(wish >> vec2(2u), urge.way), 0), 0);
    let braked = hold_within(pushed - part2(urge.way, part(excess, part(gait.brake, WHOLE - freedom))) * 4, TOP_SPEED);

    let least = part(gait.speed >> 6u, part(WHOLE - freedom, WHOLE - crush)) + 4 * CREEP;
    let facing = select(shrink2(urge.way, 6u), hold_within(velocity, CREEP), all(urge.way == vec2(0)));
    return select(braked, facing, abs(braked.x) + abs(braked.y) < least);
}
