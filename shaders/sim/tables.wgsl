// The rows that the CPU plans each tick, and those that come back.
//
// Lengths are 16.16 pixels and velocities 16.16 pixels a tick. Ages and time scales count 64ths of a tick.
// uses: sim/fixed

// Slots in one of the CPU's blocks, and threads in a workgroup.
const LANES: u32 = 64u;
// A shard is 8,192 slots. Its positions, in 16ths of a pixel, can be summed in 32 bits.
const SHARD_BITS: u32 = 13u;
// Bits dropped from a position before it is summed.
const CENTROID_SHIFT: u32 = 12u;
// The broad phase cuts each axis into this many strips.
const STRIPS: u32 = 256u;
const HITS: u32 = 8u;

const WORLD: i32 = 16000 * 65536;
const TOP_SPEED: i32 = 64 * 65536;
// Bits of a time scale or an age that count fractions of a tick.
const TIME_BITS: u32 = 6u;
// A life that no age reaches.
const IMMORTAL: i32 = 1 << 30u;

// A particle's status word: its age, its tag, then flags.
const AGE_MASK: u32 = (1u << 20u) - 1u;
const TAG_SHIFT: u32 = 20u;
// It has not set off, and its age is the time until it does.
const WAITING: u32 = 1u << 28u;
// A `ONCE` collider has counted it.
const MARKED: u32 = 1u << 29u;
// It bounced or waited on the last tick, so its velocity does not lead back to where it was.
const BOUNCED: u32 = 1u << 30u;
const ALIVE: u32 = 1u << 31u;

// What a random number is for.
const FOR_X: u32 = 1u;
const FOR_Y: u32 = 2u;
const FOR_JITTER_X: u32 = 3u;
const FOR_JITTER_Y: u32 = 4u;
const FOR_ANGLE: u32 = 5u;
const FOR_SPEED: u32 = 6u;
const FOR_LIFE: u32 = 7u;
const FOR_TIE: u32 = 8u;
const FOR_SIZE: u32 = 9u;
const FOR_SPIN: u32 = 10u;
const FOR_TAG: u32 = 11u;
const FOR_CLOCKWISE: u32 = 12u;
const FOR_OUTWARD: u32 = 13u;
// The first of twelve.
const FOR_VARIETY: u32 = 14u;

// What an emitter needs of the step this tick. The low 16 bits are its kinds of force.
const HAS_COLLIDERS: u32 = 1u << 16u;
const HAS_BOUNCES: u32 = 1u << 17u;
const HAS_TILES: u32 = 1u << 18u;
const HAS_CHILDREN: u32 = 1u << 19u;
const HAS_DEATH_REPORTS: u32 = 1u << 20u;
const HAS_DELAYS: u32 = 1u << 21u;
const HAS_WRAPS: u32 = 1u << 22u;
const HAS_SHIFT: u32 = 1u << 23u;
// Some of its forces are past the rows that a uniform buffer holds.
const HAS_LATE_FORCES: u32 = 1u << 24u;
const UNIFORM_FORCES: u32 = 512u;

// A pipeline leaves out the code of features that are not among these.
override FEATURES: u32 = 0xffffffffu;

fn compiles(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}

// Kinds of `SpawnRow.area`.
const LINE: u32 = 0u;
const DISC: u32 = 1u;
const BOX: u32 = 2u;
const RING: u32 = 3u;

// Kinds of `ColliderRow.response`.
const SENSE: u32 = 0u;
const KILL: u32 = 1u;
const BOUNCE: u32 = 2u;
const ONCE: u32 = 3u;

// A particle's fate: what befell it in a tick, as bits.
const DIED: u32 = 1u;
const HIT: u32 = 2u;

// Kinds of tile.
const SOLID: u32 = 1u;
const ONE_WAY: u32 = 2u;

struct State {
    position: vec2i,
    velocity: vec2i,
    // The deflectors' share of the motion, as two 6.10 numbers.
    bend: u32,
    status: u32,
}

// A run of rows in another table.
struct Span {
    first: u32,
    end: u32,
}

struct EmitterRow {
    bounds_min: vec2i,
    bounds_max: vec2i,
    // How far a particle that leaves the bounds is moved back: their size, or 0.
    wrap: vec2i,
    // Added to every position before the births, when the origin has been shifted.
    shift: vec2i,
    // All of its gravity and wind, added to the velocity once `keep` has scaled that.
    push: vec2i,
    // The share of the velocity that all of its drag leaves.
    keep: i32,
    // The share of the bend that is left after a tick.
    bend_keep: i32,
    broad_phase: BroadPhase,
    forces: Span,
    colliders: Span,
    births: Births,
    parent: ParentLink,
    features: u32,
    seed: u32,
    capacity: u32,
    shortest_life: i32,
    life_spread: i32,
    time_scale: i32,
    // The fates that give birth to its children.
    child_triggers: u32,
    // Its first row in the tables that have one for each shard.
    first_shard: u32,
}

struct BroadPhase {
    // The box round all of an emitter's colliders, which the strips divide.
    reach_min: vec2i,
    reach_max: vec2i,
    // A strip is 2 to this power wide.
    strip_bits: vec2u,
    first_strip: u32,
}

struct Births {
    spawns: Span,
    // This tick's births take `count` slots from here on, wrapping round.
    cursor: u32,
    count: u32,
    // 1 if a birth leaves a live particle alone.
    refuses: u32,
}

struct ParentLink {
    // The children that each of the parent's slots has here, or 0 if there is no parent.
    children_each: u32,
    // The parent's row.
    emitter: u32,
    // The fate that gives them birth.
    trigger: u32,
    // The share of the parent's velocity that they get.
    inherit: i32,
}

struct SpawnRow {
    center: vec2i,
    // Of a line or a box.
    half_size: vec2i,
    velocity: vec2i,
    jitter: vec2i,
    // Of a ring or a disc: the least distance from the centre, and how much further it can be.
    inner_radius: i32,
    radius_spread: i32,
    area: u32,
    seed: u32,
    // The births of this tick that come before this row's.
    earlier: u32,
    status: u32,
    angle: u32,
    // The most that a heading differs from `angle`.
    fan: i32,
    slowest: i32,
    speed_spread: i32,
    // The most that is added to the tag.
    tag_spread: i32,
}

// A turned box with rounded corners. Circles and capsules are boxes with no width or no height.
struct Pose {
    center: vec2i,
    // The unit vector along its width.
    axis: vec2i,
    extent: vec2i,
    radius: i32,
}

struct GridRow {
    corner: vec2i,
    // Columns and rows.
    size: vec2i,
    // In whole pixels.
    cell_size: vec2i,
    // Where it starts in `tile_cells`, which has 16 cells to a word.
    first_word: u32,
}

struct ColliderRow {
    // The box round all that it covers during the tick.
    reach_min: vec2i,
    reach_max: vec2i,
    response: u32,
    restitution: i32,
    // 0 if it has just appeared or jumped, so that nothing was inside it.
    was_there: u32,
    // 1 if it is `grid`, and 0 if it is a shape that moves from `previous` to `pose`.
    is_grid: u32,
    grid: GridRow,
    previous: Pose,
    pose: Pose,
    // Its own velocity, in the particles' time.
    velocity: vec2i,
}

// For one strip of each axis, a bit for each of 32 colliders: those that start before the strip ends,
// and those that end after it starts.
struct StripRow {
    started: vec2u,
    unfinished: vec2u,
}

// What happened to one shard's population in one tick.
struct Population {
    gained: i32,
    refused: u32,
}

struct HitRow {
    position: vec2i,
    velocity: vec2i,
    id: u32,
    status: u32,
}

struct Sums {
    // The positions of all that touched. Each is the low and the high word of a 64-bit sum.
    x: vec2u,
    y: vec2u,
    touched: u32,
    inside: u32,
    entered: u32,
}

// What touched one collider in one tick, or died in one emitter. An emitter has a tally for each of its
// colliders, and then one for its deaths if it reports them.
struct Tally {
    sums: Sums,
    // As many as entered, or all of them: those with the lowest ids.
    hits: array<HitRow, HITS>,
}

fn add_wide(a: vec2u, b: vec2u) -> vec2u {
    let low = wrapping_add(a.x, b.x);
    return vec2(low, wrapping_add(wrapping_add(a.y, b.y), u32(low < b.x)));
}

fn widened(value: i32) -> vec2u {
    return bitcast<vec2u>(vec2(value, value >> 31u));
}

fn add_sums(a: Sums, b: Sums) -> Sums {
    return Sums(add_wide(a.x, b.x), add_wide(a.y, b.y), a.touched + b.touched, a.inside + b.inside, a.entered + b.entered);
}

fn hit_of(state: State, id: u32) -> HitRow {
    return HitRow(state.position, state.velocity, id, state.status);
}
