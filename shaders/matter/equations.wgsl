// The two stages that set up what the sweeps solve.
// uses: matter/stencil

const MOBILITY_BITS: u32 = 6u;
const STEP_BITS: u32 = 10u;
// The most velocity that calming takes in a tick: 12 pixels a second per second.
const CALMING: i32 = 14;
// How far a cell's volume may be out before particles are moved to mend it. Mending every ripple would
// gather them at the middles of the cells, and grains would never lie still.
const LIQUID_TOLERANCE: i32 = 48;
const GRAIN_TOLERANCE: i32 = 100;
// The share of its last value that crowding starts from. Its few sweeps so reach across a whole lake in time.
const LASTING_CROWDING: i32 = 252;

// A face's velocity before any stress. Matter that is under pressure loses a little, so that waves die down.
fn calmed(space: SpaceRow, axis: vec2i) -> i32 {
    let velocity = face_at(INFLOW, axis, HERE);
    let most = (CALMING * space.time_scale) >> TIME_BITS;
    let loss = clamp((velocity * space.time_scale + (1 << 12u)) >> 13u, -most, most);
    return velocity - select(0, loss, max(own(PRESSURE + EARLIER), plane_at(PRESSURE + EARLIER, -axis)) > 0);
}

fn link_face(space: SpaceRow, axis: vec2i) {
    let fills = vec2(own(FILL), plane_at(FILL, -axis));
    let fuller = max(fills.x, fills.y);
    // The share of the way between the two middles that is under the surface.
    let depth = ratio(clamp(fuller - WET, 0, FULL) * FULL, max(min(fuller, FULL + WET) - min(fills.x, fills.y), 1));
    let weights = vec2(own(WEIGHT), plane_at(WEIGHT, -axis));
    let wet_weights = select(weights.yx, weights, fills > vec2(WET));
    let mass = max((wet_weights.x + wet_weights.y) * clamp(depth, FULL >> 2u, FULL), 1 << 17u);
    let mobility = ratio(1 << 25u, mass);
    let conductance = select(0, part(mobility, face_at(OPENING, axis, HERE)), fuller > WET);

    // Taken from the conductance, so that rounding cannot stir still water.
    let opening = ratio(conductance * ONE, mobility);
    let is_own_deeper = own(CLEARANCE) <= plane_at(CLEARANCE, axis.yx);
    let wall = select(face_at(WALL_VELOCITY, axis, axis.yx), face_at(WALL_VELOCITY, axis, HERE), is_own_deeper);
    set_face(MOBILITY, axis, select(0, mobility, conductance > 0));
    set_face(CONDUCTANCE, axis, conductance);
    let velocity = calmed(space, axis);
    set_face(FLUX, axis, wall + scale(velocity - wall, opening));
    set_face(CALMED, axis, velocity);
}

fn link_faces(space: SpaceRow) {
    link_face(space, ACROSS);
    link_face(space, DOWN);
}

// The velocity at which a cell's worth goes in a tick of the game.
fn cells_a_tick(space: SpaceRow, volume: i32) -> i32 {
    let pace = min(space.inverse_time_scale * 64, ONE);
    return scale((volume * 4) << (space.cell_bits & 31u), pace);
}

// How much more a cell can take before it pushes back. One at the surface takes nothing, as it has a full side.
fn slack() -> i32 {
    let rooms = by_face(corners(NODE_ROOM));
    let wanting = ((rooms * 13) >> vec4(4u)) - by_face(corners(NODE_VOLUME));
    return max(least_of(select(wanting, vec4(FULL), rooms < vec4(FULL >> 1u))), 0) * i32(most_of(rooms) >= FULL >> 1u);
}

// How much too much a cell has. Only one that is deep in a liquid can have too little.
fn excess() -> i32 {
    let over = (sum_of(corners(NODE_VOLUME)) - sum_of(corners(NODE_ROOM))) >> 2u;
    let openings = vec4(near_faces(OPENING), far_faces(OPENING));
    let is_deep = least_of(select(neighbours(FILL), vec4(FULL), openings == vec4(0))) > WET;
    let tolerance = clamp(own(FRICTION), LIQUID_TOLERANCE, GRAIN_TOLERANCE);
    let beyond = over - clamp(over, -tolerance, tolerance);
    return select(max(beyond, 0), beyond, is_deep);
}

// False for a face that is open to the air.
fn is_known(axis: vec2i, offset: vec2i) -> bool {
    return (face_at(CONDUCTANCE, axis, offset) > 0) | (face_at(OPENING, axis, offset) < 16);
}

// Over the cells round a node.
fn wet_mean(plane: u32) -> i32 {
    let is_wet = vec4i(round_node(FILL) > vec4(WET));
    return ratio(sum_of(round_node(plane) * is_wet), max(sum_of(is_wet), 1));
}

fn start_unknown(plane: u32, value: i32) {
    set_plane(plane, value);
    set_plane(plane + EARLIER, value);
}

// The last tick's stresses are in the `EARLIER` planes, and are the first guess.
fn pose_equations(space: SpaceRow) {
    let conductances = near_faces(CONDUCTANCE) + far_faces(CONDUCTANCE);
    let wet = -i32((own(FILL) > WET) & (conductances.x + conductances.y > 0));
    let outflow = far_faces(FLUX) - near_faces(FLUX);
    set_plane(DEMANDS, -outflow.x - outflow.y - cells_a_tick(space, slack() >> 2u));
    set_plane(DEMANDS + 1u, outflow.x - outflow.y);
    set_plane(DEMANDS + 2u, own(FLUX) - plane_at(FLUX, -DOWN) + own(FLUX + 1u) - plane_at(FLUX + 1u, -ACROSS));
    set_plane(DEMANDS + 3u, shrink(cells_a_tick(space, excess()), 4u));

    // Any larger steps would not be stable.
    let stiffness = select(conductances.x + conductances.y, 4 * max(conductances.x, conductances.y), space.has_shear != 0u);
    set_plane(STEP_SIZE, ratio(63 << STEP_BITS, max(stiffness, 16)) & wet);
    let at_node = own(CONDUCTANCE) + plane_at(CONDUCTANCE, -DOWN) + own(CONDUCTANCE + 1u) + plane_at(CONDUCTANCE + 1u, -ACROSS);
    let is_inside = is_known(ACROSS, HERE) & is_known(ACROSS, -DOWN) & is_known(DOWN, HERE) & is_known(DOWN, -ACROSS);
    let shears = -i32(is_inside & (at_node > 0) & (space.has_shear != 0u));
    set_plane(NODE_STEP_SIZE, ratio(63 << STEP_BITS, max(2 * at_node, 16)) & shears);
    set_plane(NODE_FRICTION, wet_mean(FRICTION));
    set_plane(NODE_VISCOSITY, wet_mean(VISCOSITY));
    // Not at a wall, which it would hang from.
    set_plane(COHESION, select(0, own(VISCOSITY) * own(VISCOSITY), least_of(corners(CLEARANCE)) > 0));

    start_unknown(PRESSURE, own(PRESSURE + EARLIER) & wet);
    start_unknown(STRETCH, own(STRETCH + EARLIER) & wet & -i32(space.has_shear));
    start_unknown(SHEAR, own(SHEAR + EARLIER) & shears);
    start_unknown(CROWDING, shrink(own(CROWDING + EARLIER) * LASTING_CROWDING, 8u) & wet);
}
