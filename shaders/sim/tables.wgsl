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
// The broad phase cuts each axis into strips, whose numbers go round after this many.
const STRIPS: u32 = 256u;
// Colliders that are too few for a broad phase have no strips.
const NO_STRIPS: u32 = 0xffffffffu;
// Slots are sorted into this many classes for births: see sim/vacancies.wgsl.
const SENIORITIES: u32 = 128u;
const FREE: u32 = SENIORITIES - 1u;
// A tally that is split by tag has this many further words: `inside` and `entered` for each tag.
const TAG_WORDS: u32 = 512u;

const WORLD: i32 = 16000 * 65536;
const TOP_SPEED: i32 = 64 * 65536;
// Bits of a time scale or an age that count fractions of a tick.
const TIME_BITS: u32 = 6u;
// A life that no age reaches.
const IMMORTAL: i32 = 1 << 30u;

// A particle's status word: its age, its tag, then flags.
const AGE_MASK: u32 = (1u << 20u) - 1u;
const TAG_SHIFT: u32 = 20u;
// It lay or slid on a wall on the last tick.
const RESTING: u32 = 1u << 28u;
// A `ONCE` collider has counted it.
const MARKED: u32 = 1u << 29u;
// It hit a wall on the last tick, so its velocity does not lead back to where it was.
const BOUNCED: u32 = 1u << 30u;
// With both of those bits it has not set off, and its age is the time until it does.
const WAITING: u32 = RESTING | BOUNCED;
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

// What an emitter needs of the step this tick. The low 11 bits are its kinds of force.
// It can be hurt, or spent as a shot.
const HAS_HEALTH: u32 = 1u << 11u;
const HAS_BLOCKERS: u32 = 1u << 12u;
const HAS_BOUNCES: u32 = 1u << 13u;
const HAS_FRICTION: u32 = 1u << 14u;
const HAS_SENSORS: u32 = 1u << 15u;
// Any collider but a circle.
const HAS_BOXES: u32 = 1u << 16u;
const HAS_POLYGONS: u32 = 1u << 17u;
const HAS_TILES: u32 = 1u << 18u;
const HAS_TAG_COUNTS: u32 = 1u << 19u;
// These six each have a tally, in this order.
const HAS_DEATH_REPORTS: u32 = 1u << 20u;
const HAS_EVENT_REPORTS: u32 = 1u << 21u;
const HAS_CHILDREN_ON_DEATH: u32 = 1u << 22u;
const HAS_CHILDREN_ON_HIT: u32 = 1u << 23u;
const HAS_CHILDREN_ON_EVENT: u32 = 1u << 24u;
const HAS_CHILDREN_ON_SLAIN: u32 = 1u << 25u;
const HAS_DELAYS: u32 = 1u << 26u;
const HAS_WRAPS: u32 = 1u << 27u;
const HAS_SHIFT: u32 = 1u << 28u;
// Births that are spread over the tick.
const HAS_STREAM: u32 = 1u << 29u;
// Some of its forces are past the rows that a uniform buffer holds.
const HAS_LATE_FORCES: u32 = 1u << 30u;
// Only births have this one.
const HAS_EXTRA_SLOTS: u32 = 1u << 31u;
const HAS_COLLIDERS: u32 = HAS_BLOCKERS | HAS_SENSORS;
const HAS_FATES: u32 = 2u * HAS_CHILDREN_ON_SLAIN - HAS_DEATH_REPORTS;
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

// Kinds of `ColliderRow.outline`.
const ROUNDED_BOX: u32 = 0u;
const POLYGON: u32 = 1u;
const GRID: u32 = 2u;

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
    // Whole pixels to add to every position before the births, when the origin has been shifted.
    shift: vec2i,
    // All of its gravity and wind, added to the velocity once `keep` has scaled that.
    push: vec2i,
    // The share of the velocity that all of its drag leaves.
    keep: i32,
    // The share of the bend that is left after a tick.
    bend_keep: i32,
    // The box round all of its colliders.
    reach_min: vec2i,
    reach_max: vec2i,
    // Those that kill, then those that bounce, each in the order of their ids.
    blockers: Colliders,
    sensors: Colliders,
    forces: Span,
    births: Births,
    features: u32,
    seed: u32,
    capacity: u32,
    shortest_life: i32,
    life_spread: i32,
    time_scale: i32,
    // 1 / `time_scale`, or 0.
    inverse_time_scale: i32,
    // Its clock at the end of this tick, wrapping round.
    now: u32,
    // A particle up to this age may have had only part of a tick's move.
    newborn_age: u32,
    // 1 if one of its forces sets a velocity, and does not add to it.
    steers: u32,
    // Its colliders have the tallies before this one.
    first_fate_tally: u32,
    // Where its tallies' counts by tag start.
    first_tag_word: u32,
    // Its first row in the tables that have one for each shard.
    first_shard: u32,
    // The slots that each particle has besides its `State`: see sim/behaving.wgsl.
    extra_slots: u32,
    // Where its behaviour's shared words start, in rows of eight.
    first_shared_row: u32,
    // The wounds that kill.
    health: u32,
    // Its row of the roles in crowd/tables.wgsl. Row 0 has no duties.
    role: u32,
}

// A run of `ColliderRow`s, and their broad phase.
struct Colliders {
    rows: Span,
    // A strip is 2 to this power wide.
    strip_bits: vec2u,
    first_strip: u32,
}

struct Births {
    spawns: Span,
    // It differs on every step.
    seed: u32,
    // Free slots are taken from here on, wrapping round.
    cursor: u32,
    // For an emitter with a parent, this is only the most that there can be.
    count: u32,
    // 1 if the pool may be full, and a birth then replaces an old particle.
    recycles: u32,
    // The children that each parent has, or 0 if it has no parent.
    children_each: u32,
    // The row of `parents` whose id is the number of parents that follow it.
    parents: u32,
    // The share of a parent's velocity that its children get.
    inherit: i32,
}

struct SpawnRow {
    // The bits of four reals.
    data: vec4i,
    // In `tile_cells`, if it has pixels to be born from. Each is its place in the box, and then its colour.
    pixels: Span,
    center: vec2i,
    // Of a line or a box.
    half_size: vec2i,
    velocity: vec2i,
    jitter: vec2i,
    // The unit vector that a box and the jitter are turned by.
    axis: vec2i,
    // How far the source moved during the tick, to get to `center`.
    travel: vec2i,
    // And how far it turned, to get to `angle`.
    swing: i32,
    // The part of the tick that is left at its first birth, and how much less at each later one. A whole
    // tick is 2^30.
    first_share: u32,
    spacing: u32,
    // `NEWBORN`, perhaps with `PLACED`.
    marker: u32,
    // Of a ring or a disc: the least distance from the centre, and how much further it can be.
    inner_radius: i32,
    radius_spread: i32,
    area: u32,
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

// Where a collider is, and how it is turned.
struct Frame {
    center: vec2i,
    // The unit vector along its width.
    axis: vec2i,
}

struct GridRow {
    // The cell whose top left corner is at the centre of its frame. It may be outside the grid.
    center_cell: vec2i,
    // Columns and rows.
    size: vec2i,
    // In whole pixels.
    cell_size: vec2i,
    // Where it starts in `tile_cells`, which has 16 cells to a word.
    first_word: u32,
}

// A convex shape or a grid. A chain has a row for each of its segments, one after another.
struct ColliderRow {
    // The box round all that it covers during the tick.
    reach_min: vec2i,
    reach_max: vec2i,
    // It moves from `previous` to `frame`.
    previous: Frame,
    frame: Frame,
    // Half the size of a box or a cell. Circles and capsules have no width or no height.
    extent: vec2i,
    // How much of that it has gained during the tick.
    extent_gain: vec2i,
    // How far a particle's centre must stay from it.
    radius: i32,
    radius_gain: i32,
    outline: u32,
    response: u32,
    // Counted from its emitter's first, in the order of the colliders' ids.
    tally: u32,
    // 0 if it has just appeared or jumped, so that nothing was inside it.
    was_there: u32,
    restitution: i32,
    // A quarter of the coefficient, so that `scale` can take it.
    friction: i32,
    // How far its surface runs round it in a tick, clockwise.
    belt: i32,
    // A sensor's damage to what enters it, and in the high half to all that is inside.
    harm: u32,
    // A polygon's edges, clockwise. Each is a row whose frames are its start and its direction.
    edges: Span,
    grid: GridRow,
}

// For one strip of each axis, two masks of 32 colliders: those that cover it, and those that start in
// it or in a strip with a lower number. One more row follows the strips, with the corners of the box
// round all 32.
struct StripRow {
    across: vec2u,
    down: vec2u,
}

// What happened to one shard's population in one tick.
struct Population {
    gained: i32,
    refused: u32,
    recycled: u32,
}

struct HitRow {
    position: vec2i,
    velocity: vec2i,
    id: u32,
    status: u32,
}

// What touched one collider in one tick, or befell one emitter's particles.
struct Sums {
    // The positions of all that touched. Each is the low and the high word of a 64-bit sum.
    x: vec2u,
    y: vec2u,
    touched: u32,
    inside: u32,
    entered: u32,
}

// Where a tally lists the particles that entered, lowest id first.
struct List {
    first: u32,
    most: u32,
    // 1 if it is in `parents`, for the next tick's births, and 0 if it is in `hits`, for the game.
    is_of_parents: u32,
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
