// The rows for emitters that walk in crowds, strike each other or are asked about. docs/crowds.md explains the methods.
// uses: crowd/board sim/particle

// What the kernels have to do for an emitter, in the order that they run.
const IS_COUNTED: u32 = 1u;
const IS_STEERED: u32 = 2u;
const IS_TARGET: u32 = 4u;
const IS_STRIKER: u32 = 8u;
const IS_QUERIED: u32 = 16u;

// The ways to the nearest of some points, in cells that are tiles. The CPU finds them: see crowd/route.rs.
//
// A cell's word has four bytes: x and y of the way, in 127ths; how strong the urge is; and one more than the
// number of the point, if nothing is between the two.
struct Route {
    // In 256ths of a pixel.
    corner: vec2i,
    // In whole pixels.
    cell_size: vec2u,
    // Columns and rows. With none, there is no route.
    size: vec2u,
    // Where the cells start in `tile_cells`, and the points, at two words each.
    first_word: u32,
    first_point: u32,
}

// How the agents of a crowd walk. Weights and shares are of `WHOLE`.
struct Gait {
    speed: i32,
    // What is added to that, for each 128th that an agent is livelier.
    speed_spread: i32,
    // The share of `WHOLE` in `WHOLE` that a speed of a 256th of a pixel a tick is.
    inverse_speed: i32,
    // The share, of `ONE`, of its difference from the velocity that it wants that outlasts a tick.
    keep: i32,
    // The share of its speed into a jam that it loses in a tick.
    brake: i32,
    // The velocity that it gains from each 256th of slope in a crush, and the most that it gains by chance.
    stiffness: i32,
    stir: i32,
    // What it gains from another agent on the very same spot.
    shove: i32,
    spacing: i32,
    // It slows down within so many 256ths of a pixel of a goal. The second is 2^24 over the first.
    arrival: i32,
    inverse_arrival: i32,
    // 1 for a flock, which never queues.
    flies: u32,
    alignment: i32,
    cohesion: i32,
    homing: i32,
}

struct RoleRow {
    // How full each place is, with all the crowds of its layer.
    press: Board,
    // Two words for each cell, with the places of up to two of its agents.
    elbows: Board,
    // Three sums for each node: heads, and their momentum.
    census: Board,
    // `depth` words for each cell, each with a particle that can be hit there.
    roster: Board,
    goals: Route,
    threats: Route,
    strikes: Span,
    queries: Span,
    gait: Gait,
    duties: u32,
    // The crowds of a layer form a ring.
    next_in_layer: u32,
    // What an agent adds to the press, and what one adds that is on a wall.
    weight: u32,
    weight_on_wall: u32,
    // The most that an agent's place in the press is moved by, for each 128th of its own random offset.
    scatter: i32,
    depth: u32,
    // The most that a move can be between two of its entries in the roster.
    stride: i32,
    // In the scratch words: each slot's `Stride`, each slot's `Blow`, and the two words of the damage taken.
    first_stride: u32,
    first_blow: u32,
    taken: u32,
    // 1 if its shots can hit more than once.
    remembers: u32,
}

// A board whose sums are to be turned into nodes.
struct SummaryRow {
    board: Board,
    // For a press, what scales 16ths of a sum to 1,024ths of the density at rest. It is 0 for a census.
    volume: i32,
    // 1 if `tile_cells` has a gain for each node, which makes up for the room that walls take there.
    has_gains: u32,
    gains: u32,
}

const MOST_STRIKES: u32 = 256u;

// What one emitter's particles do to another's.
struct StrikeRow {
    // The target's.
    role: u32,
    // 1 if a shot deals all of a tick's hits in one search, and so in no exact order.
    mows: u32,
    // The sum of the two radii, and how far from a shot's path the roster has to be searched.
    radius: i32,
    reach: i32,
    damage: u32,
    // In 256ths of a pixel a tick.
    knock_back: i32,
    // The hits after which a shot is spent. With 0 it never is.
    most_hits: u32,
    // For a touch, the share of 2^32 by which its next blow comes nearer in a 64th of a tick. It is 0 for a shot.
    rate: u32,
    // Each is 0, or one more than a tag: the only one that strikes, its next, and the target's next.
    tag: u32,
    own_tag: u32,
    given_tag: u32,
    // The scratch word that counts its hits.
    tally: u32,
}

// What hits do to one particle in a tick. Tags are merged by taking the highest, and the rest are summed.
struct Blow {
    push: vec2i,
    damage: u32,
    tag: u32,
}

// A particle's move in this tick, as far as that can be known before its step.
struct Stride {
    start: vec2i,
    motion: vec2i,
    // 16 bits that are not all 0, which tell it from other particles, and then `JUST_BORN`.
    key: u32,
}

const JUST_BORN: u32 = 1u << 16u;
const STRIDE_WORDS: u32 = 5u;

// Kinds of `QueryRow`.
const NEAREST: u32 = 0u;
const RAY: u32 = 1u;
const COUNTS: u32 = 2u;

struct QueryRow {
    // The point, the start of the ray, or the top left corner of the map.
    origin: vec2i,
    // The direction of the ray, or the size of a cell of the map in 4,096ths of a pixel.
    axis: vec2i,
    // The map's columns and rows.
    size: vec2u,
    kind: u32,
    // These two are in 16,384ths of a pixel.
    length: i32,
    radius: i32,
    // In the scratch words: the counts, or the inverses of the best distance and id and then that particle's `HitRow`.
    first_word: u32,
}

const FOUND_WORDS: u32 = 8u;

// A particle where this tick's shift of the origin leaves it. The step then stores that.
fn as_shifted(emitter: EmitterRow, state: State) -> State {
    return State(select(shifted(emitter, state.position), state.position, is_newborn(state)), state.velocity, state.bend, state.status);
}
