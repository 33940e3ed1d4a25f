// What particles add to their boards, and the nodes that are made of those sums.
// uses: crowd/tables

// A press's density at rest, in the units of its nodes.
const AT_REST: i32 = 1024;
const MOMENTUM_SHIFT: u32 = 10u;

// Three numbers from -128 to 127 that are an agent's own. Neighbouring ids get very different ones.
fn wrapping_quirks(id: u32) -> vec3i {
    return bitcast<vec3i>(vec3(id * 0xd1b54a33u, id * 0xabc98389u, id * 0x8cb92ba7u)) >> vec3(24u);
}

// Agents that are too small to be told apart each see the press from a little way off. They would otherwise
// line up along its cells.
fn offset_in_press(role: RoleRow, id: u32) -> vec2i {
    return wrapping_quirks(id).xy * role.scatter;
}

fn place_in_press(role: RoleRow, id: u32, state: State) -> vec2i {
    return place_within(role.press, state.position) + offset_in_press(role, id);
}

// One that is on a wall also stands for the room that the wall takes up.
fn press_shares(role: RoleRow, place: vec2i, state: State) -> vec4u {
    let weight = select(role.weight, role.weight_on_wall, (state.status & WAITING) != 0u);
    return vec4u(corner_shares((share_of_cell(place) >> vec2(3u)) | vec2(1), 32)) * select(0u, weight, is_moving(state));
}

fn census_shares(place: vec2i, state: State) -> vec4i {
    return corner_shares((share_of_cell(place) + 16) >> vec2(5u), 8) * i32(is_moving(state));
}

fn census_velocity(state: State) -> vec2i {
    return (state.velocity + (1 << (MOMENTUM_SHIFT - 1u))) >> vec2(MOMENTUM_SHIFT);
}

// An agent's place in its cell, and some bits of its id. Neither that nor its inverse is ever 0.
fn elbow_word(place: vec2i, id: u32) -> u32 {
    let within = vec2u(place & vec2(CELL - 1));
    return (within.x << 20u) | (within.y << 8u) | ((id & 63u) << 1u) | 1u;
}

// The rise across two cells, as a share of what is there or of `least`. `around` is left, top, right and bottom.
fn slope_of(around: vec4i, least: i32) -> vec2i {
    let sums = around.xy + around.zw;
    let inverse = i32(quotient(1u << 30u, u32(max(max(sums.x, sums.y), least))));
    return ((around.zw - around.xy) * inverse) >> vec2(22u);
}

fn with_gain(sum: u32, gain: u32) -> u32 {
    return min(sum >> 8u, 1u << 20u) * gain;
}

// Twelve bits of density, and ten for each slope.
fn press_node(volume: i32, sum: u32, around: vec4u) -> u32 {
    let sixteenths = vec4i(around >> vec4(6u));
    let densities = min(vec4(scale2(sixteenths.xy, volume), scale2(sixteenths.zw, volume)), vec4(1 << 22u));
    let slope = bitcast<vec2u>(slope_of(densities, 2 * AT_REST)) & vec2(0x3ffu);
    return u32(min(scale(i32(sum >> 6u), volume), 0xfff)) | (slope.x << 12u) | (slope.y << 22u);
}

// A node of each plane of a census.
fn census_node(heads: u32, momentum: vec2i, around: vec4u) -> vec3u {
    let held = i32(clamp(heads, 1u, 1u << 18u));
    let mean = hold_within(momentum, min(held, 1 << 17u) << 12u);
    let velocity = vec2(ratio(mean.x, held), ratio(mean.y, held)) * (1 << (MOMENTUM_SHIFT - 8u));
    let slope = slope_of(vec4i(min(around, vec4(1u << 18u))) * 16, i32(32u * HEAD));
    return vec3(min(heads, 1u << 30u), pack_halves(velocity), pack_halves(slope));
}
