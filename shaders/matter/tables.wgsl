// The rows that describe matter, and the layout of its grid. docs/matter.md explains the method.
//
// A space is a grid of square cells. A cell owns its left and top faces, and the node at its top left corner.
// uses: sim/tables sim/shares

// Work is done only on the tiles that are near matter. A tile has a cell for each of `LANES`.
const TILE_X_BITS: u32 = 4u;
const TILE_Y_BITS: u32 = 2u;
const TILE_WIDTH: u32 = 1u << TILE_X_BITS;
const TILE_HEIGHT: u32 = 1u << TILE_Y_BITS;
// The tiles round the edge of a grid that no particle is counted in.
const BORDER: vec2u = vec2(1u, 2u);
// A tile is worked on for one tick more than it needs, which leaves it empty while it sleeps.
const NEAR_MATTER: u32 = 1u;
const WAS_NEAR_MATTER: u32 = 2u;

const MATERIALS: u32 = 8u;

// On the grid, a velocity is in 4,096ths of a pixel a tick. A stress has the units of the velocity that it adds.
const GRID_SPEED_BITS: u32 = 4u;
const FASTEST: i32 = (TOP_SPEED >> GRID_SPEED_BITS) - 16;
// The volume of a cell. Its width, and the weight of water, are `WHOLE`.
const FULL: i32 = 1024;

// The grid is a list of planes, each of which has one number for each cell. They are in the order of the
// stages that write them. Those of faces come in pairs: the left face, and then the top one.

// What the particles in a cell have given to each of its corners: top left, top right, bottom left, bottom right.
const VOLUMES: u32 = 0u;
// And to each of its faces: left, top, right, bottom.
const MASSES: u32 = VOLUMES + 4u;
const MOMENTA: u32 = MASSES + 4u;
// Their volume, and then its products with their weight, friction and viscosity.
const CONTENTS: u32 = MOMENTA + 4u;

// How far a node is outside the nearest wall, up to a cell either way. Then that wall's velocity, and its row.
const CLEARANCE: u32 = CONTENTS + 4u;
const WALL_VELOCITY: u32 = CLEARANCE + 1u;
const NEAREST_WALL: u32 = WALL_VELOCITY + 2u;

// The volume of matter round a node, and the volume that walls leave there.
const NODE_VOLUME: u32 = NEAREST_WALL + 1u;
const NODE_ROOM: u32 = NODE_VOLUME + 1u;
// The particles' mean velocity across a face.
const INFLOW: u32 = NODE_ROOM + 1u;
// The share of a face that walls leave open.
const OPENING: u32 = INFLOW + 2u;

// The share of a cell's room that is filled, and the means of what fills it.
const FILL: u32 = OPENING + 2u;
const WEIGHT: u32 = FILL + 1u;
const FRICTION: u32 = WEIGHT + 1u;
const VISCOSITY: u32 = FRICTION + 1u;

// How readily a stress moves a face, in 64ths. It is 0 unless the face is open and on a wet cell.
const MOBILITY: u32 = VISCOSITY + 1u;
// The same, times its opening.
const CONDUCTANCE: u32 = MOBILITY + 2u;
// What would cross the whole face if there were no stress, walls included.
const FLUX: u32 = CONDUCTANCE + 2u;
// And the velocity of the matter there.
const CALMED: u32 = FLUX + 2u;

// For each of the four unknowns, what it has to make up for. Then the size of its steps.
const DEMANDS: u32 = CALMED + 2u;
const STEP_SIZE: u32 = DEMANDS + 4u;
const NODE_STEP_SIZE: u32 = STEP_SIZE + 1u;
const NODE_FRICTION: u32 = NODE_STEP_SIZE + 1u;
const NODE_VISCOSITY: u32 = NODE_FRICTION + 1u;
// The most that a thick liquid can pull.
const COHESION: u32 = NODE_VISCOSITY + 1u;
// The unknowns. They last from tick to tick. Shear is at the node.
const PRESSURE: u32 = COHESION + 1u;
const STRETCH: u32 = PRESSURE + 1u;
const SHEAR: u32 = STRETCH + 1u;
const CROWDING: u32 = SHEAR + 1u;
// From an unknown to its value one sweep earlier.
const EARLIER: u32 = 4u;

// What the stresses make of a face's velocity, and how far crowding moves the particles there.
const SOLVED: u32 = PRESSURE + 2u * EARLIER;
const SOLVED_DRIFT: u32 = SOLVED + 2u;

// The same two, carried on to the faces just outside the surface.
const OUTFLOW: u32 = SOLVED_DRIFT + 2u;
const DRIFT: u32 = OUTFLOW + 2u;

const PLANES: u32 = DRIFT + 2u;

struct SpaceRow {
    // The top left corner of its grid, in whole pixels.
    corner: vec2i,
    tiles: vec2u,
    // The unit vector against gravity.
    up: vec2i,
    // A cell is 2 to this power of pixels wide.
    cell_bits: u32,
    // From one plane to the next.
    plane_words: u32,
    // How many cells further on the last tick had each cell, if the grid has moved since.
    moved: i32,
    number: u32,
    materials: u32,
    first_wall: u32,
    end_wall: u32,
    first_probe: u32,
    // 1 if any of its matter has friction or viscosity.
    has_shear: u32,
    time_scale: i32,
    inverse_time_scale: i32,
    @size(12) seed: u32,
}

struct MaterialRow {
    // A particle's share of a cell, and an eighth of its share of the heaviest particle's mass. Both are 16.16.
    volume: i32,
    mass: i32,
    weight: i32,
    // The most stretch or shear that it holds, as a share of the pressure.
    friction: i32,
    // The share of any more that outlasts a sweep.
    viscosity: i32,
    // The share of a particle's difference from the flow round it that outlasts a tick.
    @size(12) liveliness: i32,
}

const NO_SPACE: u32 = 0xffffffffu;

// One emitter's part in a space. Its forces act before the grid does, and so are left out of its `EmitterRow`.
struct MemberRow {
    push: vec2i,
    forces: Span,
    keep: i32,
    space: u32,
    material: u32,
}

// One of a space's bouncing `ColliderRow`s.
struct WallRow {
    // What its torque is measured about. No arm from there is longer than 2^`arm_bits` pixels.
    pivot: vec2i,
    arm_bits: u32,
    collider: u32,
    // Where its load is summed in the report.
    first_word: u32,
}

// A load is a force and a torque. Each sum has a word for its high bits and one for its low ones.
const LOAD_WORDS: u32 = 6u;
const LOW_BITS: u32 = 12u;

struct ProbeRow {
    center: vec2i,
    // From one of its samples to the next.
    spacing: vec2i,
    first_word: u32,
}

// The sums of a probe's samples: their fill, its products with the velocity, the weight and the
// firmness, and then the depth.
const PROBE_WORDS: u32 = 6u;

// What the particles of one material in one cell add up to.
struct Deposit {
    // For each corner. A particle gives 1,024 in all.
    shares: vec4u,
    // For each face, in 256ths of a pixel a tick, times the 32 that a particle has for each axis.
    momenta: vec4i,
}

// What the particles of one material in one cell read back. Each vector is packed, in 512ths of a pixel a tick.
struct Flow {
    // How far those at each corner move.
    motion: vec4u,
    // What is added to the velocity at the left and top faces, and at the other two.
    kick: vec2u,
    // The shares of its own velocity that a particle keeps, and that it moves by, in the low and the high half.
    shares: u32,
    // The most that it moves at random.
    stir: i32,
}

fn tile_index(space: SpaceRow, cell: vec2u) -> u32 {
    return (cell.y >> TILE_Y_BITS) * space.tiles.x + (cell.x >> TILE_X_BITS);
}

fn cells_across(space: SpaceRow) -> u32 {
    return space.tiles.x << TILE_X_BITS;
}

// Where a cell's node is in the world.
fn node_position(space: SpaceRow, cell: vec2u) -> vec2i {
    return (space.corner + vec2i(cell << vec2(space.cell_bits & 31u))) * ONE;
}

// A position in 256ths of a cell, from the grid's corner.
fn place_on_grid(space: SpaceRow, position: vec2i) -> vec2i {
    return ((position >> vec2(8u)) - space.corner * WHOLE) >> vec2(space.cell_bits & 31u);
}

fn is_within_border(space: SpaceRow, cell: vec2i) -> bool {
    let tile = cell >> vec2(TILE_X_BITS, TILE_Y_BITS);
    return all(tile >= vec2i(BORDER)) & all(tile < vec2i(space.tiles - BORDER));
}
