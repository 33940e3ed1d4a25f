// What a particle gives to its cell, and what it takes back.
// uses: matter/tables sim/particle

// The momenta of this many particles in one cell may overflow, and are not used.
const OVERFULL: u32 = 2048u;
const PACKED_BITS: u32 = 7u;

// The emitter as its forces see it.
fn with_forces(emitter: EmitterRow, member: MemberRow) -> EmitterRow {
    var whole = emitter;
    whole.push = member.push;
    whole.keep = member.keep;
    whole.forces = member.forces;
    whole.bend_keep = 0;
    return whole;
}

// Matter uses the bend for the grid's share of its motion, so a deflector changes its velocity.
fn straightened(state: State) -> State {
    return State(state.position, hold_within(state.velocity + unpack_bend(state.bend), TOP_SPEED), 0u, state.status);
}

// Its cell's row among the deposits or the flows of its material, or `outside`. They go tile by tile.
fn cell_row(space: SpaceRow, state: State, outside: u32) -> u32 {
    let cell = place_on_grid(space, state.position) >> vec2(8u);
    let is_counted = is_moving(state) & is_within_border(space, cell);
    let held = vec2u(select(vec2(0), cell, is_counted));
    let in_tile = ((held.y & (TILE_HEIGHT - 1u)) << TILE_X_BITS) | (held.x & (TILE_WIDTH - 1u));
    return select(outside, tile_index(space, held) * LANES + in_tile, is_counted);
}

// The GPU keeps each material's rows after the last's.
fn first_row_of(space: SpaceRow, material: u32) -> u32 {
    return material * space.tiles.x * space.tiles.y * LANES;
}

fn deposit_of(space: SpaceRow, state: State) -> Deposit {
    // Odd, so that no face gets nothing.
    let far = ((place_on_grid(space, state.position) >> vec2(3u)) & vec2(31)) | vec2(1);
    let near = 32 - far;
    let velocity = hold_within((state.velocity + 128) >> vec2(8u), 0x3fff);
    let shares = vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
    return Deposit(vec4u(shares), vec4(near * velocity, far * velocity));
}

fn wrapping_deposits(a: Deposit, b: Deposit) -> Deposit {
    return Deposit(a.shares + b.shares, a.momenta + b.momenta);
}

fn is_overfull(deposit: Deposit) -> bool {
    let shares = min(deposit.shares, vec4(1u << 29u));
    return shares.x + shares.y + shares.z + shares.w >= OVERFULL << 10u;
}

// From the grid's units.
fn pack_velocity(velocity: vec2i) -> u32 {
    return pack_halves((velocity + 4) >> vec2(PACKED_BITS - GRID_SPEED_BITS));
}

// The particle with its new velocity. Its bend makes up the rest of the motion that the grid gives it.
fn carried(space: SpaceRow, flow: Flow, id: u32, state: State) -> State {
    let share = place_on_grid(space, state.position) & vec2(WHOLE - 1);
    let shares = halves_of(flow.shares);
    let kick = between(halves_of(flow.kick.x), halves_of(flow.kick.y), share) >> vec2(8u - PACKED_BITS);
    let velocity = hold_within(part2(state.velocity, shares.x) + kick, TOP_SPEED);

    let top = between(halves_of(flow.motion.x), halves_of(flow.motion.y), share.xx) >> vec2(4u);
    let bottom = between(halves_of(flow.motion.z), halves_of(flow.motion.w), share.xx) >> vec2(4u);
    let motion = between(top, bottom, share.yy) >> vec2(12u - PACKED_BITS);
    let stirred = (2 * wrapping_stir(space.seed, id) + 1) * flow.stir;
    let bend = motion + stirred + part2(velocity, shares.y - WHOLE);
    return State(state.position, velocity, pack_bend(bend), state.status);
}
