// The rows that the CPU plans each tick: the twin of src/particles/tables.rs, which explains them.

const LANES: u32 = 64u;
const SHARD_BITS: u32 = 13u;
const CENTROID_SHIFT: u32 = 12u;
const SLABS: u32 = 256u;
const HITS: u32 = 8u;

const WORLD: i32 = 16000 * 65536;
const TOP_SPEED: i32 = 64 * 65536;
const TIME_BITS: u32 = 6u;

const AGE_MASK: u32 = (1u << 20u) - 1u;
const TAG_SHIFT: u32 = 20u;
const WAITING: u32 = 1u << 28u;
const MARKED: u32 = 1u << 29u;
const BOUNCED: u32 = 1u << 30u;
const ALIVE: u32 = 1u << 31u;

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
const FOR_VARIETY: u32 = 14u;

const DISC: u32 = 1u;
const BOX: u32 = 2u;
const RING: u32 = 3u;

const WAVE: u32 = 1u;
const RADIAL: u32 = 2u;
const DEFLECT: u32 = 3u;
const AIM: u32 = 4u;
const TURN: u32 = 5u;
const SPIRAL: u32 = 7u;
const ORBIT: u32 = 8u;

const KILL: u32 = 1u;
const BOUNCE: u32 = 2u;
const ONCE: u32 = 3u;

const DIED: u32 = 1u;
const HIT: u32 = 2u;

const SOLID: u32 = 1u;
const ONE_WAY: u32 = 2u;

// A collider's scratch words for one shard: five sums, then a bit for each slot that entered.
const SUM_X: u32 = 0u;
const SUM_Y: u32 = 1u;
const TOUCHED: u32 = 2u;
const INSIDE: u32 = 3u;
const ENTERED: u32 = 4u;
const MARKS: u32 = 5u;
const MARK_WORDS: u32 = 1u << (SHARD_BITS - 5u);
const SHARD_WORDS: u32 = MARKS + MARK_WORDS;

struct Span {
    first: u32,
    end: u32,
}

struct EmitterRow {
    bounds_min: vec2i,
    bounds_max: vec2i,
    reach_min: vec2i,
    reach_max: vec2i,
    slab_shift: vec2u,
    push: vec2i,
    forces: Span,
    spawns: Span,
    colliders: Span,
    first_slab: u32,
    seed: u32,
    capacity: u32,
    cursor: u32,
    births: u32,
    refuses: u32,
    shortest_life: i32,
    life_spread: i32,
    time_scale: i32,
    bend_keep: i32,
    keep: i32,
    has_delays: u32,
    wrap: vec2i,
    shift: vec2i,
    watched: u32,
    reports_deaths: u32,
    brood: u32,
    trigger: u32,
    inherit: i32,
    parent: u32,
    parent_copy: u32,
    own_copy: u32,
}

struct SpawnRow {
    center: vec2i,
    extent: vec2i,
    velocity: vec2i,
    jitter: vec2i,
    area: u32,
    seed: u32,
    earlier: u32,
    status: u32,
    angle: u32,
    fan: i32,
    slowest: i32,
    speed_spread: i32,
    tag_spread: i32,
    padding: u32,
}

struct ForceRow {
    vector: vec2i,
    kind: u32,
    amount: i32,
    center: vec2i,
    inner: i32,
    outer: i32,
}

struct Pose {
    center: vec2i,
    axis: vec2i,
    extent: vec2i,
    radius: i32,
    tiles: u32,
}

struct ColliderRow {
    pose: Pose,
    previous: Pose,
    reach_min: vec2i,
    reach_max: vec2i,
    velocity: vec2i,
    response: u32,
    restitution: i32,
    was_there: u32,
    scratch: u32,
}

struct SlabRow {
    started: vec2u,
    unfinished: vec2u,
}

struct HitRow {
    position: vec2i,
    velocity: vec2i,
    id: u32,
    status: u32,
}

struct Tally {
    // Each is the low and the high word of a 64-bit sum.
    sum_x: vec2u,
    sum_y: vec2u,
    touched: u32,
    inside: u32,
    entered: u32,
    hit_count: u32,
    hits: array<HitRow, HITS>,
}
