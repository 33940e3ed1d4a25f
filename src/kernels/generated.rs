// Written by scripts/generate. Do not edit.
use super::runtime::*;

pub const ONE: i32 = 65536i32;
pub const QUARTER_TURN: u32 = 1073741824u32;
pub const LANES: u32 = 64u32;
pub const SHARD_BITS: u32 = 13u32;
pub const CENTROID_SHIFT: u32 = 12u32;
pub const STRIPS: u32 = 256u32;
pub const NO_STRIPS: u32 = 4294967295u32;
pub const SENIORITIES: u32 = 128u32;
pub const FREE: u32 = 127u32;
pub const TAG_WORDS: u32 = 512u32;
pub const WORLD: i32 = 1048576000i32;
pub const TOP_SPEED: i32 = 4194304i32;
pub const TIME_BITS: u32 = 6u32;
pub const IMMORTAL: i32 = 1073741824i32;
pub const AGE_MASK: u32 = 1048575u32;
pub const TAG_SHIFT: u32 = 20u32;
pub const RESTING: u32 = 268435456u32;
pub const MARKED: u32 = 536870912u32;
pub const BOUNCED: u32 = 1073741824u32;
pub const WAITING: u32 = 1342177280u32;
pub const ALIVE: u32 = 2147483648u32;
pub const FOR_X: u32 = 1u32;
pub const FOR_Y: u32 = 2u32;
pub const FOR_JITTER_X: u32 = 3u32;
pub const FOR_JITTER_Y: u32 = 4u32;
pub const FOR_ANGLE: u32 = 5u32;
pub const FOR_SPEED: u32 = 6u32;
pub const FOR_LIFE: u32 = 7u32;
pub const FOR_TIE: u32 = 8u32;
pub const FOR_SIZE: u32 = 9u32;
pub const FOR_SPIN: u32 = 10u32;
pub const FOR_TAG: u32 = 11u32;
pub const FOR_CLOCKWISE: u32 = 12u32;
pub const FOR_OUTWARD: u32 = 13u32;
pub const FOR_VARIETY: u32 = 14u32;
pub const HAS_HEALTH: u32 = 2048u32;
pub const HAS_BLOCKERS: u32 = 4096u32;
pub const HAS_BOUNCES: u32 = 8192u32;
pub const HAS_FRICTION: u32 = 16384u32;
pub const HAS_SENSORS: u32 = 32768u32;
pub const HAS_BOXES: u32 = 65536u32;
pub const HAS_POLYGONS: u32 = 131072u32;
pub const HAS_TILES: u32 = 262144u32;
pub const HAS_TAG_COUNTS: u32 = 524288u32;
pub const HAS_DEATH_REPORTS: u32 = 1048576u32;
pub const HAS_EVENT_REPORTS: u32 = 2097152u32;
pub const HAS_CHILDREN_ON_DEATH: u32 = 4194304u32;
pub const HAS_CHILDREN_ON_HIT: u32 = 8388608u32;
pub const HAS_CHILDREN_ON_EVENT: u32 = 16777216u32;
pub const HAS_CHILDREN_ON_SLAIN: u32 = 33554432u32;
pub const HAS_DELAYS: u32 = 67108864u32;
pub const HAS_WRAPS: u32 = 134217728u32;
pub const HAS_SHIFT: u32 = 268435456u32;
pub const HAS_STREAM: u32 = 536870912u32;
pub const HAS_LATE_FORCES: u32 = 1073741824u32;
pub const HAS_EXTRA_SLOTS: u32 = 2147483648u32;
pub const HAS_COLLIDERS: u32 = 36864u32;
pub const HAS_FATES: u32 = 66060288u32;
pub const UNIFORM_FORCES: u32 = 512u32;
pub const LINE: u32 = 0u32;
pub const DISC: u32 = 1u32;
pub const BOX: u32 = 2u32;
pub const RING: u32 = 3u32;
pub const SENSE: u32 = 0u32;
pub const KILL: u32 = 1u32;
pub const BOUNCE: u32 = 2u32;
pub const ONCE: u32 = 3u32;
pub const ROUNDED_BOX: u32 = 0u32;
pub const POLYGON: u32 = 1u32;
pub const GRID: u32 = 2u32;
pub const SOLID: u32 = 1u32;
pub const ONE_WAY: u32 = 2u32;
pub const WHOLE: i32 = 256i32;
pub const BEND_SHIFT: u32 = 6u32;
pub const NEWBORN: u32 = 32768u32;
pub const WHOLE_TICK: u32 = 1073741824u32;
pub const PLACED: u32 = 2147483648u32;
pub const AGE_CYCLE: u32 = 65536u32;
pub const SKIN: i32 = 8192i32;
pub const TOUCHING: i32 = 32i32;
pub const SLACK: i32 = 64i32;
pub const TRIES: u32 = 16u32;
pub const NEVER: i32 = 262144i32;
pub const FURTHEST: i32 = 268435456i32;
pub const NO_ROW: u32 = 4294967295u32;
pub const GENTLE: i32 = 2048i32;
pub const NARROWEST: i32 = 2048i32;
pub const TALLY_BITS: u32 = 10u32;
pub const UNREACHED: u32 = 4294967295u32;
pub const ROUNDS: u32 = 8u32;
pub const WOUNDS: u32 = 65535u32;
pub const FLASH_SHIFT: u32 = 16u32;
pub const FLASH: u32 = 458752u32;
pub const SPENT: u32 = 524288u32;
pub const LAPS_SHIFT: u32 = 20u32;
pub const INVULNERABLE: u32 = 65536u32;
pub const PARTIAL_HASHES: u32 = 64u32;
pub const GROUP_BITS: u32 = 9u32;
pub const GROUP_SLOTS: u32 = 512u32;
pub const PART_BITS: u32 = 10u32;
pub const PARTS: u32 = 8u32;
pub const SUM_X: u32 = 0u32;
pub const SUM_Y: u32 = 1u32;
pub const TOUCHED: u32 = 2u32;
pub const INSIDE: u32 = 3u32;
pub const ENTERED: u32 = 4u32;
pub const SUMMARY: u32 = 12u32;
pub const MARKS: u32 = 20u32;
pub const RECORD_WORDS: u32 = 276u32;
pub const GAINED: u32 = 0u32;
pub const REFUSED: u32 = 1u32;
pub const RECYCLED: u32 = 2u32;
pub const POPULATION_WORDS: u32 = 3u32;
pub const TOTAL: u32 = 128u32;
pub const BEFORE_CURSOR: u32 = 130u32;
pub const THRESHOLD: u32 = 132u32;
pub const GROUP_COUNTS: u32 = 133u32;
pub const PACK_BITS: u32 = 3u32;
pub const PACK: u32 = 8u32;
pub const CONSTANT_OPERANDS: UVec4 = UVec4::new(4294967294u32, 3u32, 2147483649u32, 4294901761u32);
pub const STYLED: u32 = 2147483648u32;
pub const LIFE_STEPS: u32 = 64u32;
pub const UPRIGHT: u32 = 0u32;
pub const TRAVEL: u32 = 1u32;
pub const SPIN: u32 = 2u32;
pub const MIRROR: u32 = 3u32;
pub const BY_AGE: u32 = 0u32;
pub const BY_SPEED: u32 = 1u32;
pub const BY_DATA: u32 = 2u32;
pub const WIDEST_FOOTPRINT: u32 = 3u32;
pub const SPLAT_TILE_SHIFT: u32 = 4u32;
pub const PATCH_SIDE: u32 = 20u32;
pub const OF_LIGHT: u32 = 0u32;
pub const OF_LIQUID: u32 = 1u32;
pub const OF_SOLIDS: u32 = 2u32;
pub const COLUMN: u32 = 16u32;
pub const EACH_CHANNEL: u32 = 1049601u32;
pub const LEVELS_SHIFT: u32 = 2u32;
pub const HAS_CARRIES: u32 = 1u32;
pub const FRACTION_BITS: u32 = 9u32;
pub const QUAD_SPRITE: u32 = 0u32;
pub const QUAD_SHAPE: u32 = 1u32;
pub const QUAD_FACET: u32 = 2u32;
pub const QUAD_TRIANGLE: u32 = 3u32;
pub const QUAD_KIND: u32 = 3u32;
pub const QUAD_NEAREST: u32 = 4u32;
pub const QUAD_SHRUNK: u32 = 8u32;
pub const QUAD_PLAIN: u32 = 16u32;
pub const QUAD_UNSNAPPED: u32 = 32u32;
pub const QUAD_LIT: u32 = 64u32;
pub const QUAD_BUMPY: u32 = 128u32;
pub const QUAD_TURNED: u32 = 256u32;
pub const QUAD_BLOCKS: u32 = 512u32;
pub const MIPMAP_LEVELS: u32 = 6u32;
pub const CELL_BITS: u32 = 12u32;
pub const CELL: i32 = 4096i32;
pub const HEAD: u32 = 64u32;
pub const HEADS: u32 = 0u32;
pub const MEAN_VELOCITY: u32 = 1u32;
pub const SLOPE: u32 = 2u32;
pub const CENSUS_PLANES: u32 = 3u32;
pub const PARAMS: u32 = 16u32;
pub const FIELDS: u32 = 4u32;
pub const WATCHES: u32 = 4u32;
pub const TILE_X_BITS: u32 = 4u32;
pub const TILE_Y_BITS: u32 = 2u32;
pub const TILE_WIDTH: u32 = 16u32;
pub const TILE_HEIGHT: u32 = 4u32;
pub const BORDER: UVec2 = UVec2::new(1u32, 2u32);
pub const NEAR_MATTER: u32 = 1u32;
pub const WAS_NEAR_MATTER: u32 = 2u32;
pub const MATERIALS: u32 = 8u32;
pub const GRID_SPEED_BITS: u32 = 4u32;
pub const FASTEST: i32 = 262128i32;
pub const FULL: i32 = 1024i32;
pub const VOLUMES: u32 = 0u32;
pub const MASSES: u32 = 4u32;
pub const MOMENTA: u32 = 8u32;
pub const CONTENTS: u32 = 12u32;
pub const CLEARANCE: u32 = 16u32;
pub const WALL_VELOCITY: u32 = 17u32;
pub const NEAREST_WALL: u32 = 19u32;
pub const NODE_VOLUME: u32 = 20u32;
pub const NODE_ROOM: u32 = 21u32;
pub const INFLOW: u32 = 22u32;
pub const OPENING: u32 = 24u32;
pub const FILL: u32 = 26u32;
pub const WEIGHT: u32 = 27u32;
pub const FRICTION: u32 = 28u32;
pub const VISCOSITY: u32 = 29u32;
pub const MOBILITY: u32 = 30u32;
pub const CONDUCTANCE: u32 = 32u32;
pub const FLUX: u32 = 34u32;
pub const CALMED: u32 = 36u32;
pub const DEMANDS: u32 = 38u32;
pub const STEP_SIZE: u32 = 42u32;
pub const NODE_STEP_SIZE: u32 = 43u32;
pub const NODE_FRICTION: u32 = 44u32;
pub const NODE_VISCOSITY: u32 = 45u32;
pub const COHESION: u32 = 46u32;
pub const PRESSURE: u32 = 47u32;
pub const STRETCH: u32 = 48u32;
pub const SHEAR: u32 = 49u32;
pub const CROWDING: u32 = 50u32;
pub const EARLIER: u32 = 4u32;
pub const SOLVED: u32 = 55u32;
pub const SOLVED_DRIFT: u32 = 57u32;
pub const OUTFLOW: u32 = 59u32;
pub const DRIFT: u32 = 61u32;
pub const PLANES: u32 = 63u32;
pub const NO_SPACE: u32 = 4294967295u32;
pub const LOAD_WORDS: u32 = 6u32;
pub const LOW_BITS: u32 = 12u32;
pub const PROBE_WORDS: u32 = 6u32;
pub const HERE: IVec2 = IVec2::new(0i32, 0i32);
pub const ACROSS: IVec2 = IVec2::new(1i32, 0i32);
pub const DOWN: IVec2 = IVec2::new(0i32, 1i32);
pub const WET: i32 = 512i32;
pub const MOBILITY_BITS: u32 = 6u32;
pub const STEP_BITS: u32 = 10u32;
pub const CALMING: i32 = 14i32;
pub const LIQUID_TOLERANCE: i32 = 48i32;
pub const GRAIN_TOLERANCE: i32 = 100i32;
pub const LASTING_CROWDING: i32 = 252i32;
pub const SWEEPS_AT_ONCE: u32 = 4u32;
pub const MOST_PRESSURE: i32 = 2097152i32;
pub const MOST_SHEAR: i32 = 1048576i32;
pub const OVERFULL: u32 = 2048u32;
pub const PACKED_BITS: u32 = 7u32;
pub const MOST_VOLUME: i32 = 16384i32;
pub const SURFACE_GRIP: i32 = 32i32;
pub const SETTLING: i32 = 12i32;
pub const STILLNESS: i32 = 64i32;
pub const NO_WALL: i32 = (-1i32);
pub const DEEPEST: i32 = 512i32;
pub const IS_COUNTED: u32 = 1u32;
pub const IS_STEERED: u32 = 2u32;
pub const IS_TARGET: u32 = 4u32;
pub const IS_STRIKER: u32 = 8u32;
pub const IS_QUERIED: u32 = 16u32;
pub const MOST_STRIKES: u32 = 256u32;
pub const JUST_BORN: u32 = 65536u32;
pub const STRIDE_WORDS: u32 = 5u32;
pub const NEAREST: u32 = 0u32;
pub const RAY: u32 = 1u32;
pub const COUNTS: u32 = 2u32;
pub const FOUND_WORDS: u32 = 8u32;
pub const AT_REST: i32 = 1024i32;
pub const MOMENTUM_SHIFT: u32 = 10u32;
pub const JAM: i32 = 1075i32;
pub const EASING: i32 = 142i32;
pub const CREEP: i32 = 4i32;
pub const REMEMBERED: u32 = 10u32;
pub const TOO_FAR: u32 = 4294967295u32;
pub const BANDS: u32 = 16384u32;
pub const SLANT: f32 = 1.12f32;
pub const DIFFUSION: f32 = 2.0f32;
pub const MOST_CASCADES: u32 = 12u32;
pub const QUADRANT: f32 = 0.28055f32;
pub const PACE_SLACK: u32 = 8u32;
pub const MOST_SAMPLES: u32 = 2048u32;
pub const NO_PIXEL: u32 = 4294967295u32;
pub const LATENESS_SHIFT: u32 = 27u32;
pub const TRACK_POINTS: u32 = 32u32;
pub const SHARPEST_MITRE: f32 = 0.5f32;
pub const FEATURES: u32 = 4294967295u32;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Polar {
    pub unit: IVec2,
    pub length: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct State {
    pub position: IVec2,
    pub velocity: IVec2,
    pub bend: u32,
    pub status: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Span {
    pub first: u32,
    pub end: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Colliders {
    pub rows: Span,
    pub strip_bits: UVec2,
    pub first_strip: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Births {
    pub spawns: Span,
    pub seed: u32,
    pub cursor: u32,
    pub count: u32,
    pub recycles: u32,
    pub children_each: u32,
    pub parents: u32,
    pub inherit: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct EmitterRow {
    pub bounds_min: IVec2,
    pub bounds_max: IVec2,
    pub wrap: IVec2,
    pub shift: IVec2,
    pub push: IVec2,
    pub keep: i32,
    pub bend_keep: i32,
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    pub blockers: Colliders,
    pub sensors: Colliders,
    pub forces: Span,
    pub births: Births,
    pub features: u32,
    pub seed: u32,
    pub capacity: u32,
    pub shortest_life: i32,
    pub life_spread: i32,
    pub time_scale: i32,
    pub inverse_time_scale: i32,
    pub now: u32,
    pub newborn_age: u32,
    pub steers: u32,
    pub first_fate_tally: u32,
    pub first_tag_word: u32,
    pub first_shard: u32,
    pub extra_slots: u32,
    pub first_shared_row: u32,
    pub health: u32,
    pub role: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpawnRow {
    pub data: IVec4,
    pub pixels: Span,
    pub center: IVec2,
    pub half_size: IVec2,
    pub velocity: IVec2,
    pub jitter: IVec2,
    pub axis: IVec2,
    pub travel: IVec2,
    pub swing: i32,
    pub first_share: u32,
    pub spacing: u32,
    pub marker: u32,
    pub inner_radius: i32,
    pub radius_spread: i32,
    pub area: u32,
    pub earlier: u32,
    pub status: u32,
    pub angle: u32,
    pub fan: i32,
    pub slowest: i32,
    pub speed_spread: i32,
    pub tag_spread: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Frame {
    pub center: IVec2,
    pub axis: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct GridRow {
    pub center_cell: IVec2,
    pub size: IVec2,
    pub cell_size: IVec2,
    pub first_word: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ColliderRow {
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    pub previous: Frame,
    pub frame: Frame,
    pub extent: IVec2,
    pub extent_gain: IVec2,
    pub radius: i32,
    pub radius_gain: i32,
    pub outline: u32,
    pub response: u32,
    pub tally: u32,
    pub was_there: u32,
    pub restitution: i32,
    pub friction: i32,
    pub belt: i32,
    pub harm: u32,
    pub edges: Span,
    pub grid: GridRow,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct StripRow {
    pub across: UVec2,
    pub down: UVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Population {
    pub gained: i32,
    pub refused: u32,
    pub recycled: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct HitRow {
    pub position: IVec2,
    pub velocity: IVec2,
    pub id: u32,
    pub status: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sums {
    pub x: UVec2,
    pub y: UVec2,
    pub touched: u32,
    pub inside: u32,
    pub entered: u32,
    pub gap_4: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct List {
    pub first: u32,
    pub most: u32,
    pub is_of_parents: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vacancies {
    pub total: UVec2,
    pub before_cursor: UVec2,
    pub threshold: u32,
    pub births: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct PhaseWindow {
    pub tag: u32,
    pub after: i32,
    pub until: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Body {
    pub position: IVec2,
    pub velocity: IVec2,
    pub bend: IVec2,
    pub status: u32,
    pub id: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct AimForce {
    pub window: PhaseWindow,
    pub gap_0: [u32; 1],
    pub goal: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TurnForce {
    pub window: PhaseWindow,
    pub half_tangent: i32,
    pub sine: i32,
    pub flip: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ThrustForce {
    pub window: PhaseWindow,
    pub gain: i32,
    pub slowest: i32,
    pub fastest: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct WaveForce {
    pub frequency: IVec2,
    pub push: IVec2,
    pub phase: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RadialForce {
    pub center: IVec2,
    pub outward: i32,
    pub clockwise: i32,
    pub radius: i32,
    pub fade: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct DeflectorForce {
    pub center: IVec2,
    pub velocity: IVec2,
    pub follow: i32,
    pub core: i32,
    pub reach: i32,
    pub gap_4: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Spread {
    pub least: i32,
    pub width: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpiralForce {
    pub center: IVec2,
    pub outward: Spread,
    pub clockwise: Spread,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct OrbitForce {
    pub center: IVec2,
    pub half_turn: Spread,
    pub last_radius: Spread,
    pub changes_radius: i32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Gap {
    pub normal: IVec2,
    pub size: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Cells {
    pub first: IVec2,
    pub last: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Leg {
    pub start: IVec2,
    pub end: IVec2,
    pub left: i32,
    pub left_after: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probe {
    pub bounces: bool,
    pub kills: bool,
    pub clings: bool,
    pub tie: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Contact {
    pub share: i32,
    pub gap_0: [u32; 1],
    pub normal: IVec2,
    pub depth: i32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Search {
    pub row: u32,
    pub next_group: u32,
    pub untried: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    pub id: u32,
    pub start: IVec2,
    pub left: i32,
    pub gain: IVec2,
    pub is_newborn: bool,
    pub was_on_a_wall: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Course {
    pub state: State,
    pub corner: IVec2,
    pub left: i32,
    pub wall: u32,
    pub normal: IVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Blocker {
    pub row: u32,
    pub gap_0: [u32; 1],
    pub contact: Contact,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meeting {
    pub was_inside: bool,
    pub inside: bool,
    pub moment: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Befallen {
    pub was_killed: bool,
    pub was_slain: bool,
    pub has_event: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Records {
    pub first_word: u32,
    pub shards: u32,
    pub first_group: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Job {
    pub emitter: u32,
    pub first_id: u32,
    pub first_slot: u32,
    pub slots: u32,
    pub stride: u32,
    pub first_group: u32,
    pub first_instance: u32,
    pub ledger: u32,
    pub first_count: u32,
    pub records: Records,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Scan {
    pub emitter: u32,
    pub ledger: u32,
    pub groups: u32,
    pub cursor_group: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Gather {
    pub records: Records,
    pub tally: u32,
    pub list: List,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Batch {
    pub jobs: Span,
    pub gap_0: [u32; 2],
    pub first: u32,
    pub tag_counts: u32,
    pub shared_rows: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pack {
    pub position_and_velocity: [IVec4; 8],
    pub bend_and_status: [UVec2; 8],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Results {
    pub arithmetic: UVec4,
    pub bits: UVec4,
    pub counts: UVec4,
    pub signs: UVec4,
    pub fixed: UVec4,
    pub vectors: UVec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Behaving {
    pub state: State,
    pub own: State,
    pub id: u32,
    pub first_bend: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Behaved {
    pub state: State,
    pub own: State,
    pub style: State,
    pub event: u32,
    pub heals: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Palette {
    pub flash: Vec4,
    pub first: u32,
    pub tags: u32,
    pub shift: IVec2,
    pub cycles: u32,
    pub phase: u32,
    pub size_spread: f32,
    pub facing: u32,
    pub spin: f32,
    pub stretch: f32,
    pub covers: f32,
    pub varies: u32,
    pub driver: u32,
    pub driver_start: f32,
    pub driver_gain: f32,
    pub extra_slots: u32,
    pub frames: u32,
    pub ways: u32,
    pub first_slot: u32,
    pub height: u32,
    pub flatness: u32,
    pub speckles: u32,
    pub first_cell: u32,
    pub covers_before: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Style {
    pub tint: Vec4,
    pub size: f32,
    pub turns: f32,
    pub frame: u32,
    pub driven: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Grid {
    pub origin: IVec2,
    pub extent: UVec2,
    pub cells: UVec2,
    pub pixels: UVec2,
    pub density: i32,
    pub rewind: i32,
    pub footprints: u32,
    pub stride: u32,
    pub base: u32,
    pub cell_stride: u32,
    pub mode: u32,
    pub plane_stride: u32,
    pub tile_stride: u32,
    pub patch_shift: u32,
    pub gap_13: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Covering {
    pub covers: u32,
    pub first_patch: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SplatColor {
    pub whole: u32,
    pub fraction: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct View {
    pub scale: Vec2,
    pub offset: Vec2,
    pub pixel: f32,
    pub gain: f32,
    pub snap: f32,
    pub padding: f32,
    pub to_light: Vec4,
    pub ambient: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct CameraUniform {
    pub on_screen: Vec4,
    pub in_field: Vec4,
    pub params: Vec4,
    pub bloom: f32,
    pub gain: f32,
    pub gap_4: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct LiquidUniform {
    pub to_field: Vec4,
    pub to_light: Vec4,
    pub first: Vec4,
    pub second: Vec4,
    pub third: Vec4,
    pub last: Vec4,
    pub refraction: Vec2,
    pub cell: f32,
    pub edge: f32,
    pub foam: f32,
    pub glow: f32,
    pub gain: f32,
    pub gap_11: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad {
    pub center: Vec2,
    pub extent: Vec2,
    pub axis: Vec2,
    pub style: UVec2,
    pub color: Vec4,
    pub detail: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Picture {
    pub corners: Vec4,
    pub center: Vec2,
    pub extent: Vec2,
    pub is_rotated: u32,
    pub width: f32,
    pub style: u32,
    pub gap_5: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Swatch {
    pub color: Vec4,
    pub form: Vec2,
    pub gap_1: [u32; 2],
    pub picture: Picture,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct QuadsUniform {
    pub job_count: u32,
    pub rewind: i32,
    pub gap_1: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Variation {
    pub color: Vec4,
    pub form: Vec2,
    pub gap_1: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Board {
    pub low: IVec2,
    pub high: IVec2,
    pub start: IVec2,
    pub fineness: i32,
    pub columns: u32,
    pub rows: u32,
    pub first: u32,
    pub nodes: u32,
    pub cell: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct FieldRow {
    pub corner: Vec2,
    pub density: Vec2,
    pub size: IVec2,
    pub first_word: u32,
    pub strength: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Given {
    pub params: [Vec4; 16],
    pub fields: [FieldRow; 4],
    pub watched: [Board; 4],
    pub origin: IVec2,
    pub axis: Vec2,
    pub goal: Vec2,
    pub scale: f32,
    pub dt: f32,
    pub time: f32,
    pub seed: u32,
    pub now: u32,
    pub step_seed: u32,
    pub health: u32,
    pub padding: u32,
    pub more_padding: UVec2,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpaceRow {
    pub corner: IVec2,
    pub tiles: UVec2,
    pub up: IVec2,
    pub cell_bits: u32,
    pub plane_words: u32,
    pub moved: i32,
    pub number: u32,
    pub materials: u32,
    pub first_wall: u32,
    pub end_wall: u32,
    pub first_probe: u32,
    pub has_shear: u32,
    pub time_scale: i32,
    pub inverse_time_scale: i32,
    pub seed: u32,
    pub gap_14: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MaterialRow {
    pub volume: i32,
    pub mass: i32,
    pub weight: i32,
    pub friction: i32,
    pub viscosity: i32,
    pub liveliness: i32,
    pub gap_5: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MemberRow {
    pub push: IVec2,
    pub forces: Span,
    pub keep: i32,
    pub space: u32,
    pub material: u32,
    pub gap_4: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct WallRow {
    pub pivot: IVec2,
    pub arm_bits: u32,
    pub collider: u32,
    pub first_word: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ProbeRow {
    pub center: IVec2,
    pub spacing: IVec2,
    pub first_word: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Deposit {
    pub shares: UVec4,
    pub momenta: IVec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Flow {
    pub motion: UVec4,
    pub kick: UVec2,
    pub shares: u32,
    pub stir: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sweep {
    pub momentum: i32,
    pub dither: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Nearest {
    pub gap: Gap,
    pub wall: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Route {
    pub corner: IVec2,
    pub cell_size: UVec2,
    pub size: UVec2,
    pub first_word: u32,
    pub first_point: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Gait {
    pub speed: i32,
    pub speed_spread: i32,
    pub inverse_speed: i32,
    pub keep: i32,
    pub brake: i32,
    pub stiffness: i32,
    pub stir: i32,
    pub shove: i32,
    pub spacing: i32,
    pub arrival: i32,
    pub inverse_arrival: i32,
    pub flies: u32,
    pub alignment: i32,
    pub cohesion: i32,
    pub homing: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RoleRow {
    pub press: Board,
    pub elbows: Board,
    pub census: Board,
    pub roster: Board,
    pub goals: Route,
    pub threats: Route,
    pub strikes: Span,
    pub queries: Span,
    pub gait: Gait,
    pub duties: u32,
    pub next_in_layer: u32,
    pub weight: u32,
    pub weight_on_wall: u32,
    pub scatter: i32,
    pub depth: u32,
    pub stride: i32,
    pub first_stride: u32,
    pub first_blow: u32,
    pub taken: u32,
    pub remembers: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SummaryRow {
    pub board: Board,
    pub volume: i32,
    pub has_gains: u32,
    pub gains: u32,
    pub gap_3: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct StrikeRow {
    pub role: u32,
    pub mows: u32,
    pub radius: i32,
    pub reach: i32,
    pub damage: u32,
    pub knock_back: i32,
    pub most_hits: u32,
    pub rate: u32,
    pub tag: u32,
    pub own_tag: u32,
    pub given_tag: u32,
    pub tally: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Blow {
    pub push: IVec2,
    pub damage: u32,
    pub tag: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Stride {
    pub start: IVec2,
    pub motion: IVec2,
    pub key: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct QueryRow {
    pub origin: IVec2,
    pub axis: IVec2,
    pub size: UVec2,
    pub kind: u32,
    pub length: i32,
    pub radius: i32,
    pub first_word: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Urge {
    pub way: IVec2,
    pub pace: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Jostle {
    pub push: IVec2,
    pub block: i32,
    pub gap_1: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Elbowing {
    pub reach: i32,
    pub inverse_reach: i32,
    pub shove: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Striker {
    pub state: State,
    pub memory: State,
    pub is_spent: bool,
    pub has_hit: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Victim {
    pub share: i32,
    pub strike: u32,
    pub id: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hunt {
    pub shot: Stride,
    pub memory: State,
    pub strike: u32,
    pub own_id: u32,
    pub after: Victim,
    pub takes_any: bool,
    pub mows_to: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Haul {
    pub victim: Victim,
    pub gap_0: [u32; 1],
    pub memory: State,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct OrderUniform {
    pub top: f32,
    pub density: f32,
    pub rewind: i32,
    pub pixel: f32,
    pub slots: u32,
    pub gap_4: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct LightGrid {
    pub ambient: Vec4,
    pub size: IVec2,
    pub haze: f32,
    pub bounce: f32,
    pub splat_gains: Vec2,
    pub splat_stride: u32,
    pub stride: u32,
    pub border: f32,
    pub level: u32,
    pub gap_8: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct LightProbe {
    pub fluence: Vec4,
    pub toward: Vec2,
    pub gap_1: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Medium {
    pub emission: Vec4,
    pub depth: Vec4,
    pub albedo: Vec4,
    pub direct: LightProbe,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Interval {
    pub radiance: Vec4,
    pub transmittance: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Cascade {
    pub forward: IVec2,
    pub corner: IVec2,
    pub first_ray: i32,
    pub first_cone: i32,
    pub first_column: i32,
    pub columns: i32,
    pub rows: i32,
    pub span: i32,
    pub is_top: u32,
    pub gap_8: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Strand {
    pub first: i32,
    pub low: i32,
    pub high: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Extension {
    pub near_a: Strand,
    pub far_a: Strand,
    pub near_b: Strand,
    pub far_b: Strand,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct HalfCone {
    pub ray: Strand,
    pub far: Strand,
    pub near: Strand,
    pub weight: f32,
    pub share: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ProbeSum {
    pub fluence: Vec4,
    pub toward: Vec2,
    pub weight: f32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Mark {
    pub position: IVec2,
    pub who: u32,
    pub stamp: u32,
    pub pace: u32,
    pub joins: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Marking {
    pub origin: IVec2,
    pub stamp: u32,
    pub steps: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TrailUniform {
    pub marking: Marking,
    pub offset: Vec2,
    pub last_pixels: UVec2,
    pub scale: f32,
    pub last_stride: u32,
    pub emitter: u32,
    pub thinning: u32,
    pub now: u32,
    pub elapsed: u32,
    pub span: u32,
    pub inverse_span: u32,
    pub base: u32,
    pub gap_11: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Ember {
    pub levels: u32,
    pub time: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Stroke {
    pub start: IVec2,
    pub reach: IVec2,
    pub samples: u32,
    pub age: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Kindled {
    pub ember: Ember,
    pub levels: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TrackUniform {
    pub marking: Marking,
    pub emitter: u32,
    pub slots: u32,
    pub head: u32,
    pub advances: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Tracked {
    pub mark: Mark,
    pub start: IVec2,
    pub is_new: u32,
    pub gap_2: [u32; 1],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Knot {
    pub color: Vec4,
    pub position: Vec2,
    pub along: f32,
    pub width: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Cloth {
    pub corners: Vec4,
    pub is_rotated: f32,
    pub gap_1: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RibbonPiece {
    pub start: Vec4,
    pub end: Vec4,
    pub start_color: Vec4,
    pub end_color: Vec4,
    pub form: Vec4,
    pub cloth: Cloth,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RibbonUniform {
    pub track: TrackUniform,
    pub palette: Palette,
    pub cloth: Cloth,
    pub rewind: i32,
    pub pieces: u32,
    pub gap_4: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RibbonHead {
    pub color: Vec4,
    pub position: IVec2,
    pub size: f32,
    pub id: u32,
    pub joins: u32,
    pub gap_4: [u32; 3],
}

#[inline(always)]
pub fn wrapping_add(a: u32, b: u32) -> u32 {
    return a.wrapping_add(b.spread());
}

#[inline(always)]
pub fn wrapping_sub(a: u32, b: u32) -> u32 {
    return a.wrapping_sub(b.spread());
}

#[inline(always)]
pub fn wrapping_mul(a: u32, b: u32) -> u32 {
    return a.wrapping_mul(b.spread());
}

#[inline(always)]
pub fn wrapping_offset(value: IVec2, by: IVec2) -> IVec2 {
    return value.wrapping_add(by.spread());
}

#[inline(always)]
pub fn hold_within(value: IVec2, limit: i32) -> IVec2 {
    return value.max(IVec2::splat((-limit))).min(IVec2::splat(limit));
}

#[inline(always)]
pub fn with_sign(magnitude: u32, sign: i32) -> i32 {
    return select((sign < 0i32), (-(magnitude as i32)), (magnitude as i32));
}

#[inline(always)]
pub fn shrink(value: i32, bits: u32) -> i32 {
    let v_7 = self::with_sign((value.unsigned_abs() >> (bits & 31u32)), value);
    return v_7;
}

#[inline(always)]
pub fn shrink2(value: IVec2, bits: u32) -> IVec2 {
    let v_3 = self::shrink(value.x, bits);
    let v_5 = self::shrink(value.y, bits);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn scale(value: i32, factor: i32) -> i32 {
    let a_3 = value.unsigned_abs();
    let b_5 = factor.unsigned_abs();
    let v_16 = self::with_sign((((a_3 >> 16u32) * b_5) + (((a_3 & 65535u32) * b_5) >> 16u32)), (value ^ factor));
    return v_16;
}

#[inline(always)]
pub fn scale2(value: IVec2, factor: i32) -> IVec2 {
    let v_3 = self::scale(value.x, factor);
    let v_5 = self::scale(value.y, factor);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn along(unit: IVec2, size: i32) -> IVec2 {
    let v_3 = self::scale(size, unit.x);
    let v_5 = self::scale(size, unit.y);
    return IVec2::new(v_3, v_5);
}

#[inline(always)]
pub fn project(value: IVec2, unit: IVec2) -> i32 {
    let v_4 = self::scale(value.x, unit.x);
    let v_7 = self::scale(value.y, unit.y);
    return (v_4 + v_7);
}

#[inline(always)]
pub fn perpendicular(value: IVec2) -> IVec2 {
    return IVec2::new((-value.y), value.x);
}

#[inline(always)]
pub fn turn_by(value: IVec2, axis: IVec2) -> IVec2 {
    let v_3 = self::along(axis, value.x);
    let v_4 = self::perpendicular(axis);
    let v_6 = self::along(v_4, value.y);
    return (v_3 + v_6);
}

#[inline(always)]
pub fn estimate_root(square: u32) -> u32 {
    return round_to_u32(((square.max(1u32) as i32) as f32).sqrt());
}

#[inline(always)]
pub fn estimate_quotient(dividend: u32, divisor: u32) -> u32 {
    return round_to_u32((((dividend as i32) as f32) / ((divisor as i32) as f32)));
}

#[inline(always)]
pub fn root(square: u32) -> u32 {
    let estimate_1 = self::estimate_root(square);
    return (estimate_1 - u32::from(((estimate_1 * estimate_1) > square)));
}

#[inline(always)]
pub fn quotient(dividend: u32, divisor: u32) -> u32 {
    let estimate_2 = self::estimate_quotient(dividend, divisor);
    return (estimate_2 - u32::from(((estimate_2 * divisor) > dividend)));
}

#[inline(always)]
pub fn fraction(part: i32, whole: i32) -> i32 {
    let lead_5 = ((whole as u32).leading_zeros() & 31u32);
    let top_11 = (((part.max(0i32).min(whole) as u32) << lead_5) >> 17u32);
    let v_18 = self::quotient((top_11 << 15u32), (((whole as u32) << lead_5) >> 17u32));
    return ((v_18 << 1u32) as i32);
}

#[inline(always)]
pub fn ease(t: i32) -> i32 {
    let v_5 = self::scale(t, t);
    let v_6 = self::scale((196608i32 - (2i32 * t)), v_5);
    return v_6.min(ONE);
}

#[inline(always)]
pub fn polar(value: IVec2) -> Polar {
    let size_2 = value.unsigned_abs();
    let lead_10 = (((size_2.x | size_2.y) | 1u32).leading_zeros() & 31u32);
    let x_14 = ((size_2.x << lead_10) >> 17u32);
    let y_18 = ((size_2.y << lead_10) >> 17u32);
    let side_22 = self::root(((x_14 * x_14) + (y_18 * y_18)));
    let inverse_26 = self::quotient(1073741824u32, side_22.max(16384u32));
    let v_31 = self::with_sign(((x_14 * inverse_26) >> 14u32), value.x);
    let v_36 = self::with_sign(((y_18 * inverse_26) >> 14u32), value.y);
    let v_41 = self::wrapping_sub(lead_10, 1u32);
    return (Polar { unit: IVec2::new(v_31, v_36), length: (((side_22 << 16u32) >> (v_41 & 31u32)).min(2147483647u32) as i32), ..Default::default() });
}

#[inline(always)]
pub fn sine(turns: u32) -> i32 {
    let in_half_2 = (turns & 2147483647u32);
    let z_7 = (in_half_2.min((2147483648u32 - in_half_2)) >> 15u32);
    let square_10 = ((z_7 * z_7) >> 15u32);
    let slope_21 = (102873u32 - ((square_10 * (41906u32 - ((square_10 * 4569u32) >> 15u32))) >> 15u32));
    let v_28 = self::with_sign(((z_7 * slope_21) >> 15u32).min(65536u32), (turns as i32));
    return v_28;
}

#[inline(always)]
pub fn heading(turns: u32) -> IVec2 {
    let v_2 = self::wrapping_add(turns, QUARTER_TURN);
    let v_3 = self::sine(v_2);
    let v_4 = self::sine(turns);
    return IVec2::new(v_3, v_4);
}

#[inline(always)]
pub fn compiles(feature: u32) -> bool {
    return ((FEATURES & feature) != 0u32);
}

#[inline(always)]
pub fn add_wide(a: UVec2, b: UVec2) -> UVec2 {
    let low_4 = self::wrapping_add(a.x, b.x);
    let v_7 = self::wrapping_add(a.y, b.y);
    let v_11 = self::wrapping_add(v_7, u32::from((low_4 < b.x)));
    return UVec2::new(low_4, v_11);
}

#[inline(always)]
pub fn widened(value: i32) -> UVec2 {
    return IVec2::new(value, (value >> 31u32)).as_uvec2();
}

#[inline(always)]
pub fn add_sums(a: &Sums, b: &Sums) -> Sums {
    let v_4 = self::add_wide((*a).x, (*b).x);
    let v_7 = self::add_wide((*a).y, (*b).y);
    return (Sums { x: v_4, y: v_7, touched: ((*a).touched + (*b).touched), inside: ((*a).inside + (*b).inside), entered: ((*a).entered + (*b).entered), ..Default::default() });
}

#[inline(always)]
pub fn hit_of(state: &State, id: u32) -> HitRow {
    return (HitRow { position: (*state).position, velocity: (*state).velocity, id: id, status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn scramble(value: u32) -> u32 {
    let a_5 = self::wrapping_mul((value ^ (value >> 16u32)), 2246822507u32);
    let b_10 = self::wrapping_mul((a_5 ^ (a_5 >> 13u32)), 3266489909u32);
    return (b_10 ^ (b_10 >> 16u32));
}

#[inline(always)]
pub fn random(seed: u32, id: u32, purpose: u32) -> u32 {
    let v_4 = self::wrapping_mul(id, 2654435761u32);
    let v_5 = self::wrapping_add(seed, purpose);
    let v_6 = self::scramble(v_5);
    let v_7 = self::wrapping_add(v_4, v_6);
    let v_8 = self::scramble(v_7);
    return v_8;
}

#[inline(always)]
pub fn random_unit(seed: u32, id: u32, purpose: u32) -> i32 {
    let v_3 = self::random(seed, id, purpose);
    return ((v_3 >> 16u32) as i32);
}

#[inline(always)]
pub fn random_signed(seed: u32, id: u32, purpose: u32) -> i32 {
    let v_3 = self::random_unit(seed, id, purpose);
    return ((2i32 * v_3) - 65535i32);
}

#[inline(always)]
pub fn part(value: i32, share: i32) -> i32 {
    return (((value * share) + 128i32) >> 8u32);
}

#[inline(always)]
pub fn part2(value: IVec2, share: i32) -> IVec2 {
    return (((value * share) + IVec2::splat(128i32)) >> UVec2::splat(8u32));
}

#[inline(always)]
pub fn part_along(value: IVec2, way: IVec2) -> i32 {
    return (((value.x * way.x) + (value.y * way.y)) >> 8u32);
}

#[inline(always)]
pub fn between(near: IVec2, far: IVec2, share: IVec2) -> IVec2 {
    return ((near * WHOLE) + ((far - near) * share));
}

#[inline(always)]
pub fn ratio(dividend: i32, divisor: i32) -> i32 {
    let v_5 = self::quotient(dividend.unsigned_abs(), (divisor as u32));
    let v_6 = self::with_sign(v_5, dividend);
    return v_6;
}

#[inline(always)]
pub fn pack_halves(value: IVec2) -> u32 {
    let v_2 = self::hold_within(value, 32767i32);
    let held_3 = v_2.as_uvec2();
    return ((held_3.x & 65535u32) | (held_3.y << 16u32));
}

#[inline(always)]
pub fn halves_of(word: u32) -> IVec2 {
    return (UVec2::new((word << 16u32), word).as_ivec2() >> UVec2::splat(16u32));
}

#[inline(always)]
pub fn wrapping_stir(seed: u32, id: u32) -> IVec2 {
    let bits_4 = (id ^ seed).wrapping_mul(2654435761u32.spread());
    let v_10 = self::halves_of((bits_4 ^ (bits_4 >> 15u32)).wrapping_mul(2246822507u32.spread()));
    return (v_10 >> UVec2::splat(8u32));
}

#[inline(always)]
pub fn is_alive(state: &State) -> bool {
    return (((*state).status & ALIVE) != 0u32);
}

#[inline(always)]
pub fn is_waiting(state: &State) -> bool {
    return (((*state).status & WAITING) == WAITING);
}

#[inline(always)]
pub fn is_moving(state: &State) -> bool {
    let v_1 = self::is_alive(&(*state));
    let v_2 = self::is_waiting(&(*state));
    return (v_1 & (!v_2));
}

#[inline(always)]
pub fn is_newborn(state: &State) -> bool {
    return (((*state).bend & 65535u32) == NEWBORN);
}

#[inline(always)]
pub fn first_share(newborn: &State) -> i32 {
    return (((((*newborn).bend & 2147483647u32) >> 16u32) as i32) * 4i32);
}

#[inline(always)]
pub fn without_marker(state: &State) -> State {
    let v_5 = self::is_newborn(&(*state));
    return (State { position: (*state).position, velocity: (*state).velocity, bend: select(v_5, 0u32, (*state).bend), status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn identity(emitter: &EmitterRow, id: u32, age: i32) -> u32 {
    let v_5 = self::wrapping_sub((*emitter).now, (age as u32));
    let birth_7 = (v_5 & 65535u32);
    let v_9 = self::wrapping_mul(birth_7, 625341585u32);
    return (id ^ v_9);
}

#[inline(always)]
pub fn identity_of(emitter: &EmitterRow, id: u32, state: &State) -> u32 {
    let age_6 = (((*state).status & AGE_MASK) as i32);
    let v_8 = self::is_waiting(&(*state));
    let v_10 = self::identity(&(*emitter), id, select(v_8, (-age_6), age_6));
    return v_10;
}

#[inline(always)]
pub fn tag_of(status: u32) -> u32 {
    return ((status >> TAG_SHIFT) & 255u32);
}

#[inline(always)]
pub fn seniority(status: u32) -> u32 {
    let age_10 = select(((status & WAITING) == WAITING), 0u32, ((status & AGE_MASK) >> 3u32));
    let doublings_15 = (28u32 - (age_10 | 8u32).leading_zeros());
    return select(((status & ALIVE) != 0u32), ((8u32 * doublings_15) + (age_10 >> (doublings_15 & 31u32))), FREE);
}

#[inline(always)]
pub fn pack_bend(bend: IVec2) -> u32 {
    let v_2 = self::shrink2(bend, BEND_SHIFT);
    let v_3 = self::pack_halves(v_2);
    return v_3;
}

#[inline(always)]
pub fn unpack_bend(bend: u32) -> IVec2 {
    let v_1 = self::halves_of(bend);
    return (v_1 * 64i32);
}

#[inline(always)]
pub fn faded_bend(emitter: &EmitterRow, bend: u32) -> IVec2 {
    let v_2 = self::unpack_bend(bend);
    let v_4 = self::scale2(v_2, (*emitter).bend_keep);
    return v_4;
}

#[inline(always)]
pub fn dragged(emitter: &EmitterRow, velocity: IVec2) -> IVec2 {
    let v_3 = self::scale2(velocity, (*emitter).keep);
    let v_7 = self::hold_within((v_3 + (*emitter).push), TOP_SPEED);
    return v_7;
}

#[inline(always)]
pub fn shifted(emitter: &EmitterRow, position: IVec2) -> IVec2 {
    let pixels_8 = self::hold_within(((position >> UVec2::splat(16u32)) + (*emitter).shift), 16380i32);
    return ((pixels_8 * ONE) + (position & IVec2::splat(65535i32)));
}

#[inline(always)]
pub fn motion(emitter: &EmitterRow, state: &State) -> IVec2 {
    let v_4 = self::unpack_bend((*state).bend);
    let v_9 = self::shrink2((((*state).velocity + v_4) * (*emitter).time_scale), TIME_BITS);
    return v_9;
}

#[inline(always)]
pub fn travel(emitter: &EmitterRow, state: &State) -> State {
    let v_3 = self::motion(&(*emitter), &(*state));
    let position_6 = self::hold_within(((*state).position + v_3), WORLD);
    return (State { position: position_6, velocity: (*state).velocity, bend: (*state).bend, status: ((*state).status & 2952790015u32), ..Default::default() });
}

#[inline(always)]
pub fn cut_short(emitter: &EmitterRow, newborn: &State, moved: &State) -> State {
    let share_3 = self::first_share(&(*newborn));
    let gain_12 = self::scale2(((*moved).velocity - (*newborn).velocity), select(((*emitter).steers != 0u32), ONE, share_3));
    let pace_18 = (State { position: (*newborn).position, velocity: ((*newborn).velocity + gain_12), bend: (*moved).bend, status: (*moved).status, ..Default::default() });
    let v_20 = self::motion(&(*emitter), &pace_18);
    let v_21 = self::scale2(v_20, share_3);
    let position_24 = self::hold_within(((*newborn).position + v_21), WORLD);
    return (State { position: position_24, velocity: pace_18.velocity, bend: (*moved).bend, status: (*moved).status, ..Default::default() });
}

#[inline(always)]
pub fn life(emitter: &EmitterRow, who: u32) -> i32 {
    if ((*emitter).life_spread == 0i32) {
        return (*emitter).shortest_life;
    }
    let v_10 = self::random_unit((*emitter).seed, who, FOR_LIFE);
    let v_11 = self::scale((*emitter).life_spread, v_10);
    return ((*emitter).shortest_life + v_11);
}

#[inline(always)]
pub fn set_off(state: &State) -> State {
    let is_due_5 = (((*state).status & 1343225855u32) == WAITING);
    let bend_8 = select(is_due_5, 1073774592u32, (*state).bend);
    return (State { position: (*state).position, velocity: (*state).velocity, bend: bend_8, status: ((*state).status & (!select(is_due_5, WAITING, 0u32))), ..Default::default() });
}

#[inline(always)]
pub fn wait(emitter: &EmitterRow, state: &State) -> State {
    let status_9 = ((*state).status - ((*state).status & AGE_MASK).min(((*emitter).time_scale as u32)));
    return (State { position: (*state).position, velocity: (*state).velocity, bend: 0u32, status: status_9, ..Default::default() });
}

#[inline(always)]
pub fn wrap(emitter: &EmitterRow, state: &State) -> IVec2 {
    let way_10 = (IVec2::from((*state).position.cmplt((*emitter).bounds_min)) - IVec2::from((*state).position.cmpgt((*emitter).bounds_max)));
    let v_14 = self::is_alive(&(*state));
    return ((*state).position + ((way_10 * (*emitter).wrap) * i32::from(v_14)));
}

#[inline(always)]
pub fn may_touch(start: IVec2, end: IVec2, low: IVec2, high: IVec2) -> bool {
    return (start.min(end).cmple(high).all() & start.max(end).cmpge(low).all());
}

#[inline(always)]
pub fn grow_older(emitter: &EmitterRow, id: u32, state: &State) -> u32 {
    let older_8 = (((*state).status & AGE_MASK) + ((*emitter).time_scale as u32));
    let age_14 = (older_8 - select((older_8 > AGE_MASK), AGE_CYCLE, 0u32));
    let in_bounds_19 = self::may_touch((*state).position, (*state).position, (*emitter).bounds_min, (*emitter).bounds_max);
    let v_27 = self::identity(&(*emitter), id, (age_14 as i32));
    let v_28 = self::life(&(*emitter), v_27);
    let lives_on_30 = ((in_bounds_19 | ((*emitter).wrap.x != 0i32)) & ((age_14 as i32) < v_28));
    let status_34 = (((*state).status & 4293918720u32) | age_14);
    return select(lives_on_30, status_34, (status_34 & 2147483647u32));
}

#[inline(always)]
pub fn find_spawn(births: &Births, rank: u32, spawns: &[SpawnRow]) -> u32 {
    let mut low_var0: u32 = Default::default();
    let mut count_var1: u32 = Default::default();
    low_var0 = (*births).spawns.first;
    let v_7 = low_var0;
    count_var1 = ((*births).spawns.end - v_7);
    'loop1: loop {
        'body1: {
            let v_10 = count_var1;
            if (v_10 > 1u32) {
            }
            else {
                break 'loop1;
            }
            let v_13 = count_var1;
            let middle_15 = (v_13 >> 1u32);
            let v_16 = low_var0;
            let v_19 = low_var0;
            let v_23 = &spawns[(v_19 + middle_15) as usize].earlier;
            low_var0 = (v_16 + select(((*v_23) <= rank), middle_15, 0u32));
            let v_27 = count_var1;
            count_var1 = (v_27 - middle_15);
        }
    }
    let v_29 = low_var0;
    return v_29;
}

#[inline(always)]
pub fn has_pixels(index: u32, spawns: &[SpawnRow]) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_EXTRA_SLOTS);
    if v_2 {
        let v_9 = &spawns[index as usize].pixels.first;
        let v_14 = &spawns[index as usize].pixels.end;
        short_var0 = ((*v_9) != (*v_14));
    }
    else {
        short_var0 = false;
    }
    let v_17 = short_var0;
    return v_17;
}

#[inline(always)]
pub fn pixel_word(index: u32, seed: u32, rank: u32, spawns: &[SpawnRow]) -> u32 {
    let v_7 = &spawns[index as usize].pixels.end;
    let v_12 = &spawns[index as usize].pixels.first;
    let count_15 = (((*v_7) - (*v_12)) >> 1u32);
    let v_19 = &spawns[index as usize].earlier;
    let turn_29 = (((rank - (*v_19)) & select((count_15 < 2048u32), 524287u32, 1073741823u32)) + (seed >> 13u32));
    let v_34 = &spawns[index as usize].pixels.first;
    let v_36 = self::quotient(turn_29, count_15);
    return ((*v_34) + (2u32 * (turn_29 - (v_36 * count_15))));
}

#[inline(always)]
pub fn random_in(most: IVec2, seed: u32, id: u32, purpose: u32) -> IVec2 {
    let v_5 = self::random_signed(seed, id, purpose);
    let v_6 = self::scale(most.x, v_5);
    let v_10 = self::random_signed(seed, id, (purpose + 1u32));
    let v_11 = self::scale(most.y, v_10);
    return IVec2::new(v_6, v_11);
}

#[inline(always)]
pub fn place_in_area(index: u32, seed: u32, rank: u32, id: u32, way: IVec2, spawns: &[SpawnRow], tile_cells: &[u32]) -> IVec2 {
    let mut place_var0: IVec2 = IVec2::splat(0i32);
    let v_8 = self::has_pixels(index, spawns);
    if v_8 {
        let v_10 = self::pixel_word(index, seed, rank, spawns);
        let packed_12 = &tile_cells[v_10 as usize];
        let v_13 = self::halves_of((*packed_12));
        let share_15 = (2i32 * v_13);
        let half_size_19 = &spawns[index as usize].half_size;
        let v_22 = self::scale((*half_size_19).x, share_15.x);
        let v_25 = self::scale((*half_size_19).y, share_15.y);
        let v_30 = &spawns[index as usize].axis;
        let v_31 = self::turn_by(IVec2::new(v_22, v_25), (*v_30));
        place_var0 = v_31;
    }
    else {
        let v_35 = &spawns[index as usize].area;
        if ((*v_35) == RING) {
            let v_41 = &spawns[index as usize].inner_radius;
            let v_45 = &spawns[index as usize].radius_spread;
            let v_47 = self::random_unit(seed, id, FOR_X);
            let v_48 = self::scale((*v_45), v_47);
            let v_50 = self::along(way, ((*v_41) + v_48));
            place_var0 = v_50;
        }
        else {
            let v_54 = &spawns[index as usize].area;
            if ((*v_54) == DISC) {
                let v_58 = self::random(seed, id, FOR_X);
                let v_61 = self::root((v_58 >> 2u32));
                let reach_63 = (v_61 << 1u32);
                let v_65 = self::random(seed, id, FOR_Y);
                let v_66 = self::heading(v_65);
                let v_70 = &spawns[index as usize].radius_spread;
                let v_72 = self::scale((*v_70), (reach_63 as i32));
                let v_73 = self::along(v_66, v_72);
                place_var0 = v_73;
            }
            else {
                let v_77 = &spawns[index as usize].area;
                if ((*v_77) == BOX) {
                    let v_83 = &spawns[index as usize].half_size;
                    let v_85 = self::random_in((*v_83), seed, id, FOR_X);
                    let v_89 = &spawns[index as usize].axis;
                    let v_90 = self::turn_by(v_85, (*v_89));
                    place_var0 = v_90;
                }
                else {
                    let v_94 = &spawns[index as usize].half_size;
                    let v_96 = self::random_signed(seed, id, FOR_X);
                    let v_97 = self::scale2((*v_94), v_96);
                    place_var0 = v_97;
                }
            }
        }
    }
    let v_98 = place_var0;
    let v_100 = self::hold_within(v_98, WORLD);
    return v_100;
}

#[inline(always)]
pub fn add_to_tag(status: u32, more: u32) -> u32 {
    let v_7 = self::wrapping_add(status, (more << TAG_SHIFT));
    return ((status & 4027580415u32) | (v_7 & 267386880u32));
}

#[inline(always)]
pub fn spawn(index: u32, seed: u32, rank: u32, id: u32, spawns: &[SpawnRow], tile_cells: &[u32]) -> State {
    let mut velocity_var0: IVec2 = Default::default();
    let v_7 = &spawns[index as usize].first_share;
    let v_11 = &spawns[index as usize].earlier;
    let v_16 = &spawns[index as usize].spacing;
    let share_20 = (((*v_7) - ((rank - (*v_11)) * (*v_16))) >> 16u32);
    let v_24 = &spawns[index as usize].fan;
    let v_26 = self::random_signed(seed, id, FOR_ANGLE);
    let turn_27 = self::scale((*v_24), v_26);
    let v_31 = &spawns[index as usize].angle;
    let v_35 = &spawns[index as usize].swing;
    let v_39 = self::scale((*v_35), ((share_20 as i32) * 4i32));
    let angle_41 = self::wrapping_sub((*v_31), (v_39 as u32));
    let v_43 = self::wrapping_add(angle_41, (turn_27 as u32));
    let way_44 = self::heading(v_43);
    let v_48 = &spawns[index as usize].center;
    let v_52 = &spawns[index as usize].travel;
    let v_56 = self::scale2((*v_52), ((share_20 as i32) * 4i32));
    let center_57 = ((*v_48) - v_56);
    let v_59 = self::hold_within(center_57, WORLD);
    let v_60 = self::place_in_area(index, seed, rank, id, way_44, spawns, tile_cells);
    let position_63 = self::hold_within((v_59 + v_60), WORLD);
    let v_67 = &spawns[index as usize].slowest;
    let v_71 = &spawns[index as usize].speed_spread;
    let v_73 = self::random_unit(seed, id, FOR_SPEED);
    let v_74 = self::scale((*v_71), v_73);
    let speed_75 = ((*v_67) + v_74);
    let v_79 = &spawns[index as usize].velocity;
    let v_80 = self::along(way_44, speed_75);
    velocity_var0 = ((*v_79) + v_80);
    let v_86 = &spawns[index as usize].jitter;
    if (*v_86).cmpne(IVec2::splat(0i32)).any() {
        let v_91 = velocity_var0;
        let v_95 = &spawns[index as usize].jitter;
        let v_97 = self::random_in((*v_95), seed, id, FOR_JITTER_X);
        let v_101 = &spawns[index as usize].axis;
        let v_102 = self::turn_by(v_97, (*v_101));
        velocity_var0 = (v_91 + v_102);
    }
    let v_107 = &spawns[index as usize].tag_spread;
    let v_111 = self::random_unit(seed, id, FOR_TAG);
    let more_tag_112 = self::scale(((*v_107) + 1i32), v_111);
    let v_116 = &spawns[index as usize].marker;
    let marker_119 = ((*v_116) | (share_20 << 16u32));
    let v_120 = velocity_var0;
    let v_122 = self::hold_within(v_120, TOP_SPEED);
    let v_126 = &spawns[index as usize].status;
    let v_128 = self::add_to_tag((*v_126), (more_tag_112 as u32));
    return (State { position: position_63, velocity: v_122, bend: marker_119, status: v_128, ..Default::default() });
}

#[inline(always)]
pub fn spawn_own(births: &Births, rank: u32, id: u32, spawns: &[SpawnRow], tile_cells: &[u32]) -> State {
    let v_3 = self::find_spawn(&(*births), rank, spawns);
    let v_5 = self::spawn(v_3, (*births).seed, rank, id, spawns, tile_cells);
    return v_5;
}

#[inline(always)]
pub fn spawn_extras(births: &Births, rank: u32, spawns: &[SpawnRow], tile_cells: &[u32]) -> State {
    let mut own_var0: State = Default::default();
    let index_2 = self::find_spawn(&(*births), rank, spawns);
    let v_6 = &spawns[index_2 as usize].data;
    let v_11 = &spawns[index_2 as usize].data;
    own_var0 = (State { position: (*v_6).xy(), velocity: (*v_11).zw(), bend: 0u32, status: 0u32, ..Default::default() });
    let v_17 = self::has_pixels(index_2, spawns);
    if v_17 {
        let v_21 = self::pixel_word(index_2, (*births).seed, rank, spawns);
        let v_25 = &tile_cells[(v_21 + 1u32) as usize];
        own_var0.bend = (!(*v_25));
    }
    let v_27 = own_var0;
    return v_27;
}

#[inline(always)]
pub fn spawn_child(emitter: &EmitterRow, rank: u32, id: u32, parents: &[HitRow], spawns: &[SpawnRow], tile_cells: &[u32]) -> State {
    let v_10 = self::quotient(rank, (*emitter).births.children_each);
    let parent_13 = &parents[(((*emitter).births.parents + 1u32) + v_10) as usize];
    let child_19 = self::spawn((*emitter).births.spawns.first, (*emitter).births.seed, rank, id, spawns, tile_cells);
    let v_21 = self::shifted(&(*emitter), (*parent_13).position);
    let v_25 = self::hold_within((v_21 + child_19.position), WORLD);
    let v_30 = self::scale2((*parent_13).velocity, (*emitter).births.inherit);
    let v_33 = self::hold_within((child_19.velocity + v_30), TOP_SPEED);
    let v_37 = self::tag_of((*parent_13).status);
    let v_38 = self::add_to_tag(child_19.status, v_37);
    return (State { position: v_25, velocity: v_33, bend: child_19.bend, status: v_38, ..Default::default() });
}

#[inline(always)]
pub fn birth_count(births: &Births, parents: &[HitRow]) -> u32 {
    let mut short_var0: bool = Default::default();
    if (!((*births).children_each == 0u32)) {
        short_var0 = ((*births).count == 0u32);
    }
    else {
        short_var0 = true;
    }
    let v_11 = short_var0;
    if v_11 {
        return (*births).count;
    }
    let v_17 = &parents[(*births).parents as usize].id;
    return ((*v_17) * (*births).children_each);
}

#[inline(always)]
pub fn threshold_for(births: u32, first: u32, ledgers: &[u32]) -> u32 {
    let mut threshold_var0: u32 = FREE;
    let mut slots_var1: u32 = Default::default();
    let mut short_var2: bool = Default::default();
    let v_8 = &ledgers[(first + FREE) as usize];
    slots_var1 = (*v_8);
    'loop1: loop {
        'body1: {
            let v_10 = slots_var1;
            if (v_10 < births) {
                let v_14 = threshold_var0;
                short_var2 = (v_14 > 0u32);
            }
            else {
                short_var2 = false;
            }
            let v_18 = short_var2;
            if v_18 {
            }
            else {
                break 'loop1;
            }
            let v_20 = threshold_var0;
            threshold_var0 = (v_20 - 1u32);
            let v_22 = slots_var1;
            let v_24 = threshold_var0;
            let v_27 = &ledgers[(first + v_24) as usize];
            slots_var1 = (v_22 + (*v_27));
        }
    }
    let v_29 = threshold_var0;
    return v_29;
}

#[inline(always)]
pub fn vacancy(threshold: u32, status: u32) -> UVec2 {
    let v_2 = self::seniority(status);
    let v_5 = self::seniority(status);
    return UVec2::new(u32::from((v_2 > threshold)), u32::from((v_5 == threshold)));
}

#[inline(always)]
pub fn birth_ranks(births: &Births, found: &Vacancies, id: u32, earlier: UVec2) -> UVec2 {
    let lapped_9 = select((id >= (*births).cursor), UVec2::splat(0u32), (*found).total);
    return (((earlier + lapped_9) - (*found).before_cursor) + UVec2::new(0u32, (*found).total.x));
}

#[inline(always)]
pub fn may_give_birth(births: &Births, found: &Vacancies, ids: &Span, earlier: UVec2, own: UVec2) -> bool {
    let holds_cursor_11 = (((*ids).first <= (*births).cursor) & ((*births).cursor < (*ids).end));
    let v_13 = self::birth_ranks(&(*births), &(*found), (*ids).first, earlier);
    let is_due_16 = v_13.cmplt(UVec2::splat((*found).births));
    return (own.cmpne(UVec2::splat(0u32)) & (is_due_16 | BVec2::splat(holds_cursor_11))).any();
}

#[inline(always)]
pub fn birth_rank(births: &Births, found: &Vacancies, id: u32, earlier: UVec2, own: UVec2) -> u32 {
    let v_7 = self::birth_ranks(&(*births), &(*found), id, earlier);
    let ranks_11 = UVec2::select(own.cmpne(UVec2::splat(0u32)), v_7, UVec2::splat((*found).births));
    return ranks_11.x.min(ranks_11.y);
}

#[inline(always)]
pub fn refusals(births: u32, total: UVec2) -> u32 {
    return (births - births.min((total.x + total.y)));
}

#[inline(always)]
pub fn is_in_phase(window: &PhaseWindow, body: &Body) -> bool {
    let age_5 = (((*body).status & AGE_MASK) as i32);
    let v_7 = self::tag_of((*body).status);
    return (((v_7 == (*window).tag) & (age_5 > (*window).after)) & (age_5 <= (*window).until));
}

#[inline(always)]
pub fn reaches_aim(force: &AimForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn with_velocity(body: &Body, velocity: IVec2) -> Body {
    return (Body { position: (*body).position, velocity: velocity, bend: (*body).bend, status: (*body).status, id: (*body).id, ..Default::default() });
}

#[inline(always)]
pub fn apply_aim(force: &AimForce, emitter: &EmitterRow, body: &Body) -> Body {
    let way_6 = self::polar(((*force).goal - (*body).position));
    let v_9 = self::polar((*body).velocity);
    let v_11 = self::along(way_6.unit, v_9.length);
    let v_17 = self::with_velocity(&(*body), select((way_6.length == 0i32), (*body).velocity, v_11));
    return v_17;
}

#[inline(always)]
pub fn reaches_turn(force: &TurnForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn apply_turn(force: &TurnForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_8 = self::scale((*body).velocity.y, (*force).half_tangent);
    let x_9 = ((*body).velocity.x - v_8);
    let v_13 = self::scale(x_9, (*force).sine);
    let y_14 = ((*body).velocity.y + v_13);
    let v_16 = self::scale(y_14, (*force).half_tangent);
    let v_21 = self::with_velocity(&(*body), (IVec2::new((x_9 - v_16), y_14) * (*force).flip));
    return v_21;
}

#[inline(always)]
pub fn reaches_thrust(force: &ThrustForce, body: &Body) -> bool {
    let v_3 = self::is_in_phase(&(*force).window, &(*body));
    return v_3;
}

#[inline(always)]
pub fn apply_thrust(force: &ThrustForce, emitter: &EmitterRow, body: &Body) -> Body {
    let now_4 = self::polar((*body).velocity);
    let speed_10 = (now_4.length + (*force).gain).max((*force).slowest).min((*force).fastest);
    let v_15 = self::along(now_4.unit, (speed_10 - now_4.length));
    let v_17 = self::with_velocity(&(*body), ((*body).velocity + v_15));
    return v_17;
}

#[inline(always)]
pub fn held(body: &Body) -> Body {
    let v_3 = self::hold_within((*body).velocity, TOP_SPEED);
    let v_4 = self::with_velocity(&(*body), v_3);
    return v_4;
}

#[inline(always)]
pub fn is_in_reach(offset: IVec2, reach: i32) -> bool {
    let size_3 = offset.unsigned_abs();
    return (size_3.x.max(size_3.y) <= (((reach as u32) + ((reach as u32) >> 10u32)) + 2u32));
}

#[inline(always)]
pub fn wrapping_phase(force: &WaveForce, position: IVec2) -> u32 {
    let turns_5 = position.as_uvec2().wrapping_mul((*force).frequency.as_uvec2().spread());
    return turns_5.x.wrapping_add(turns_5.y.spread()).wrapping_add((*force).phase.spread());
}

#[inline(always)]
pub fn apply_wave(force: &WaveForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_5 = self::shrink2((*body).position, 8u32);
    let v_6 = self::wrapping_phase(&(*force), v_5);
    let height_7 = self::sine(v_6);
    let v_10 = self::scale2((*force).push, height_7);
    let v_12 = self::with_velocity(&(*body), ((*body).velocity + v_10));
    return v_12;
}

#[inline(always)]
pub fn reaches_radial(force: &RadialForce, body: &Body) -> bool {
    let v_11 = self::is_in_reach(((*body).position - (*force).center), ((*force).radius + (*force).fade));
    return (((*force).fade == 0i32) | v_11);
}

#[inline(always)]
pub fn apply_radial(force: &RadialForce, emitter: &EmitterRow, body: &Body) -> Body {
    let mut push_var0: IVec2 = Default::default();
    let away_6 = self::polar(((*body).position - (*force).center));
    push_var0 = IVec2::new((*force).outward, (*force).clockwise);
    if ((*force).fade != 0i32) {
        let v_14 = push_var0;
        let v_22 = self::fraction(((*force).fade - (away_6.length - (*force).radius).abs()), (*force).fade);
        let v_23 = self::scale2(v_14, v_22);
        push_var0 = v_23;
    }
    let v_27 = push_var0.x;
    let v_28 = self::along(away_6.unit, v_27);
    let v_31 = self::perpendicular(away_6.unit);
    let v_33 = push_var0.y;
    let v_34 = self::along(v_31, v_33);
    let v_36 = self::with_velocity(&(*body), (((*body).velocity + v_28) + v_34));
    return v_36;
}

#[inline(always)]
pub fn reaches_deflector(force: &DeflectorForce, body: &Body) -> bool {
    let v_6 = self::is_in_reach(((*body).position - (*force).center), (*force).reach);
    return v_6;
}

#[inline(always)]
pub fn deflect(force: &DeflectorForce, position: IVec2, velocity: IVec2, tie: u32) -> IVec2 {
    let away_6 = self::polar((position - (*force).center));
    let relative_8 = (velocity - (*force).velocity);
    let approach_9 = self::polar(relative_8);
    let clockwise_11 = self::perpendicular(away_6.unit);
    let lean_13 = self::project(approach_9.unit, clockwise_11);
    let goes_clockwise_23 = ((lean_13 > 0i32) | ((lean_13 == 0i32) & ((tie & 1u32) == 0u32)));
    let tangent_25 = select(goes_clockwise_23, clockwise_11, (-clockwise_11));
    let v_32 = self::fraction(((*force).reach - away_6.length), ((*force).reach - (*force).core));
    let depth_33 = self::ease(v_32);
    let v_37 = self::scale2(approach_9.unit, (ONE - depth_33));
    let v_38 = self::scale2(tangent_25, depth_33);
    let v_40 = self::polar((v_37 + v_38));
    let swerved_41 = v_40.unit;
    let v_46 = self::project(approach_9.unit, away_6.unit);
    let closing_49 = ((depth_33 > 0i32) & (v_46 < 0i32));
    let v_51 = self::along(swerved_41, approach_9.length);
    let swerve_55 = select(closing_49, (v_51 - relative_8), IVec2::splat(0i32));
    let v_62 = self::fraction(((*force).core - away_6.length), ((*force).core >> 1u32));
    let sunk_63 = self::ease(v_62);
    let v_68 = self::scale(approach_9.length.max(ONE), sunk_63);
    let lift_69 = self::along(away_6.unit, v_68);
    let v_72 = self::scale2((swerve_55 + lift_69), (*force).follow);
    return v_72;
}

#[inline(always)]
pub fn apply_deflector(force: &DeflectorForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_8 = self::random((*emitter).seed, (*body).id, FOR_TIE);
    let more_9 = self::deflect(&(*force), (*body).position, (*body).velocity, v_8);
    let v_15 = self::hold_within(((*body).bend + more_9), TOP_SPEED);
    return (Body { position: (*body).position, velocity: (*body).velocity, bend: v_15, status: (*body).status, id: (*body).id, ..Default::default() });
}

#[inline(always)]
pub fn identity_of_body(emitter: &EmitterRow, body: &Body) -> u32 {
    let v_9 = self::identity(&(*emitter), (*body).id, ((((*body).status & AGE_MASK) as i32) + (*emitter).time_scale));
    return v_9;
}

#[inline(always)]
pub fn pick(range: &Spread, emitter: &EmitterRow, body: &Body, purpose: u32) -> i32 {
    let v_7 = self::identity_of_body(&(*emitter), &(*body));
    let v_8 = self::random_unit((*emitter).seed, v_7, purpose);
    let v_9 = self::scale((*range).width, v_8);
    return ((*range).least + v_9);
}

#[inline(always)]
pub fn apply_spiral(force: &SpiralForce, emitter: &EmitterRow, body: &Body) -> Body {
    let v_6 = self::polar(((*body).position - (*force).center));
    let away_7 = v_6.unit;
    let v_10 = self::pick(&(*force).outward, &(*emitter), &(*body), FOR_OUTWARD);
    let outward_11 = self::along(away_7, v_10);
    let v_12 = self::perpendicular(away_7);
    let v_15 = self::pick(&(*force).clockwise, &(*emitter), &(*body), FOR_CLOCKWISE);
    let clockwise_16 = self::along(v_12, v_15);
    let v_20 = self::with_velocity(&(*body), (((*body).velocity + outward_11) + clockwise_16));
    return v_20;
}

#[inline(always)]
pub fn apply_orbit(force: &OrbitForce, emitter: &EmitterRow, body: &Body) -> Body {
    let offset_5 = ((*body).position - (*force).center);
    let away_6 = self::polar(offset_5);
    let v_7 = self::identity_of_body(&(*emitter), &(*body));
    let v_8 = self::life(&(*emitter), v_7);
    let left_15 = (v_8 - (((*body).status & AGE_MASK) as i32)).max(1i32);
    let v_17 = self::fraction(64i32, left_15);
    let share_19 = (v_17 * (*force).changes_radius);
    let last_radius_22 = self::pick(&(*force).last_radius, &(*emitter), &(*body), FOR_OUTWARD);
    let v_28 = self::scale((last_radius_22 - away_6.length.min(WORLD)), share_19);
    let climb_29 = self::along(away_6.unit, v_28);
    let v_31 = self::hold_within(offset_5, WORLD);
    let arm_34 = self::hold_within((v_31 + climb_29), WORLD);
    let v_37 = self::pick(&(*force).half_turn, &(*emitter), &(*body), FOR_CLOCKWISE);
    let half_turn_39 = self::heading((v_37 as u32));
    let v_40 = self::perpendicular(arm_34);
    let v_42 = self::scale2(v_40, half_turn_39.x);
    let v_44 = self::scale2(arm_34, half_turn_39.y);
    let tangent_45 = (v_42 - v_44);
    let v_49 = self::scale2(tangent_45, (2i32 * half_turn_39.y));
    let v_51 = self::hold_within(v_49, TOP_SPEED);
    let v_53 = self::with_velocity(&(*body), (v_51 + climb_29));
    return v_53;
}

#[inline(always)]
pub fn is_turned(frame: &Frame) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_BOXES);
    if v_2 {
        short_var0 = (*frame).axis.cmpne(IVec2::new(65536i32, 0i32)).any();
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    return v_12;
}

#[inline(always)]
pub fn to_local(frame: &Frame, position: IVec2) -> IVec2 {
    let offset_3 = (position - (*frame).center);
    let v_4 = self::is_turned(&(*frame));
    if (!v_4) {
        return offset_3;
    }
    let v_7 = self::project(offset_3, (*frame).axis);
    let v_9 = self::perpendicular((*frame).axis);
    let v_10 = self::project(offset_3, v_9);
    return IVec2::new(v_7, v_10);
}

#[inline(always)]
pub fn to_world_direction(frame: &Frame, local: IVec2) -> IVec2 {
    let v_2 = self::is_turned(&(*frame));
    if (!v_2) {
        return local;
    }
    let v_5 = self::turn_by(local, (*frame).axis);
    return v_5;
}

#[inline(always)]
pub fn extent_at(row: u32, left: i32, colliders: &[ColliderRow]) -> IVec2 {
    let v_3 = self::compiles(HAS_BOXES);
    if (!v_3) {
        return IVec2::splat(0i32);
    }
    let v_10 = &colliders[row as usize].extent;
    let v_14 = &colliders[row as usize].extent_gain;
    let v_15 = self::scale2((*v_14), left);
    return ((*v_10) - v_15);
}

#[inline(always)]
pub fn radius_at(row: u32, left: i32, colliders: &[ColliderRow]) -> i32 {
    let v_5 = &colliders[row as usize].radius;
    let v_9 = &colliders[row as usize].radius_gain;
    let v_10 = self::scale((*v_9), left);
    return ((*v_5) - v_10);
}

#[inline(always)]
pub fn growth(row: u32, normal: IVec2, colliders: &[ColliderRow]) -> i32 {
    let v_3 = self::compiles(HAS_BOXES);
    if (!v_3) {
        let v_8 = &colliders[row as usize].radius_gain;
        return (*v_8);
    }
    let v_12 = &colliders[row as usize].radius_gain;
    let v_16 = &colliders[row as usize].extent_gain;
    let v_18 = self::project((*v_16), normal.abs());
    return ((*v_12) + v_18);
}

#[inline(always)]
pub fn wrapping_excess(unit: IVec2) -> i32 {
    return (unit.x.wrapping_mul(unit.x.spread()).wrapping_add(unit.y.wrapping_mul(unit.y.spread()).spread()) >> 7u32);
}

#[inline(always)]
pub fn trimmed(unit: IVec2) -> IVec2 {
    let size_1 = unit.abs();
    let v_3 = self::wrapping_excess(unit);
    return ((size_1 + (((-size_1) * v_3) >> UVec2::splat(26u32))).min(IVec2::splat(65536i32)) * unit.signum());
}

#[inline(always)]
pub fn gap_to_corner(offset: IVec2, skin: i32) -> Gap {
    let v_2 = self::polar(offset);
    let unit_3 = v_2.unit;
    let length_4 = self::project(offset, unit_3);
    let v_7 = self::wrapping_excess(unit_3);
    return (Gap { normal: unit_3, size: ((length_4 - (((length_4 >> 16u32) * v_7) >> 10u32)) - (skin >> 1u32)), ..Default::default() });
}

#[inline(always)]
pub fn gap_to_box(point: IVec2, extent: IVec2, skin: i32, tie: u32) -> Gap {
    let coins_16 = IVec2::select((UVec2::splat(tie) & UVec2::new(1u32, 2u32)).cmpeq(UVec2::splat(0u32)), IVec2::splat(1i32), IVec2::splat((-1i32)));
    let side_21 = IVec2::select(point.cmpeq(IVec2::splat(0i32)), coins_16, point.signum());
    let beyond_23 = (point.abs() - extent);
    if beyond_23.cmpgt(IVec2::splat(0i32)).all() {
        let gap_28 = self::gap_to_corner(beyond_23, skin);
        return (Gap { normal: (gap_28.normal * side_21), size: gap_28.size, ..Default::default() });
    }
    let normal_46 = select((beyond_23.x > beyond_23.y), IVec2::new((ONE * side_21.x), 0i32), IVec2::new(0i32, (ONE * side_21.y)));
    return (Gap { normal: normal_46, size: (beyond_23.x.max(beyond_23.y) - skin), ..Default::default() });
}

#[inline(always)]
pub fn is_polygon(row: u32, colliders: &[ColliderRow]) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_POLYGONS);
    if v_2 {
        let v_8 = &colliders[row as usize].outline;
        short_var0 = ((*v_8) == POLYGON);
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    return v_12;
}

#[inline(always)]
pub fn edge_at(edge: u32, is_earlier: bool, colliders: &[ColliderRow]) -> Frame {
    if is_earlier {
        let v_5 = &colliders[edge as usize].previous;
        return (*v_5);
    }
    let v_9 = &colliders[edge as usize].frame;
    return (*v_9);
}

#[inline(always)]
pub fn gap_to_polygon(edges: &Span, point: IVec2, skin: i32, is_earlier: bool, colliders: &[ColliderRow]) -> Gap {
    let mut furthest_var0: u32 = Default::default();
    let mut height_var1: i32 = (-2147483647i32);
    let mut edge_var2: u32 = Default::default();
    let mut short_var3: bool = Default::default();
    let mut short_var4: bool = Default::default();
    furthest_var0 = (*edges).first;
    edge_var2 = (*edges).first;
    'loop1: loop {
        'body1: {
            let v_10 = edge_var2;
            if (v_10 < (*edges).end) {
            }
            else {
                break 'loop1;
            }
            let v_13 = edge_var2;
            let side_14 = self::edge_at(v_13, is_earlier, colliders);
            let v_18 = self::perpendicular(side_14.axis);
            let outside_19 = self::project((side_14.center - point), v_18);
            let v_20 = furthest_var0;
            let v_21 = edge_var2;
            let v_22 = height_var1;
            furthest_var0 = select((outside_19 > v_22), v_21, v_20);
            let v_25 = height_var1;
            height_var1 = v_25.max(outside_19);
        }
        let v_28 = edge_var2;
        edge_var2 = (v_28 + 1u32);
    }
    let v_30 = furthest_var0;
    let side_31 = self::edge_at(v_30, is_earlier, colliders);
    let v_32 = furthest_var0;
    let v_36 = furthest_var0;
    let v_42 = self::edge_at(select(((v_36 + 1u32) == (*edges).end), (*edges).first, (v_32 + 1u32)), is_earlier, colliders);
    let end_43 = v_42.center;
    let v_47 = self::project((point - side_31.center), side_31.axis);
    let is_before_49 = (v_47 < 0i32);
    let v_50 = height_var1;
    if (v_50 > 0i32) {
        if (!is_before_49) {
            let v_60 = self::project((point - end_43), side_31.axis);
            short_var4 = (v_60 > 0i32);
        }
        else {
            short_var4 = true;
        }
        let v_64 = short_var4;
        short_var3 = v_64;
    }
    else {
        short_var3 = false;
    }
    let v_66 = short_var3;
    if v_66 {
        let v_70 = self::gap_to_corner((point - select(is_before_49, side_31.center, end_43)), skin);
        return v_70;
    }
    let v_72 = self::perpendicular(side_31.axis);
    let v_74 = height_var1;
    return (Gap { normal: (-v_72), size: (v_74 - skin), ..Default::default() });
}

#[inline(always)]
pub fn square(value: i32, shift: u32) -> u32 {
    let high_5 = ((value as u32) >> (shift & 31u32));
    let low_10 = ((value as u32) - (high_5 << (shift & 31u32)));
    return ((high_5 * high_5) + (((2u32 * high_5) * low_10) >> (shift & 31u32)));
}

#[inline(always)]
pub fn is_within_box(point: IVec2, extent: IVec2, radius: i32) -> bool {
    let beyond_7 = (point.abs() - extent).max(IVec2::splat(0i32));
    if beyond_7.cmpgt(IVec2::splat(radius)).any() {
        return false;
    }
    let shift_19 = ((18u32 - (radius as u32).leading_zeros().min(18u32)) & 31u32);
    let v_21 = self::square(beyond_7.x, shift_19);
    let v_23 = self::square(beyond_7.y, shift_19);
    let v_25 = self::square(radius, shift_19);
    return ((v_21 + v_23) <= v_25);
}

#[inline(always)]
pub fn is_grid(row: u32, colliders: &[ColliderRow]) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_TILES);
    if v_2 {
        let v_8 = &colliders[row as usize].outline;
        short_var0 = ((*v_8) == GRID);
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    return v_12;
}

#[inline(always)]
pub fn cell_of(grid: &GridRow, point: IVec2) -> IVec2 {
    let pixels_9 = ((point >> UVec2::splat(16u32)) + ((*grid).cell_size * 16384i32)).as_uvec2();
    let side_11 = (*grid).cell_size.as_uvec2();
    let v_14 = self::quotient(pixels_9.x, side_11.x);
    let v_17 = self::quotient(pixels_9.y, side_11.y);
    return ((UVec2::new(v_14, v_17).as_ivec2() - IVec2::splat(16384i32)) + (*grid).center_cell);
}

#[inline(always)]
pub fn cells_round(grid: &GridRow, a: IVec2, b: IVec2, margin: i32) -> Cells {
    let v_7 = self::cell_of(&(*grid), (a.min(b) - IVec2::splat(margin)));
    let v_14 = self::cell_of(&(*grid), (a.max(b) + IVec2::splat(margin)));
    return (Cells { first: v_7.max(IVec2::splat(0i32)), last: v_14.min(((*grid).size - IVec2::splat(1i32))), ..Default::default() });
}

#[inline(always)]
pub fn next_cell(cells: &Cells, cell: IVec2) -> IVec2 {
    return select((cell.x == (*cells).last.x), IVec2::new((*cells).first.x, (cell.y + 1i32)), (cell + IVec2::new(1i32, 0i32)));
}

#[inline(always)]
pub fn middle_of(grid: &GridRow, cell: IVec2) -> IVec2 {
    return ((((2i32 * (cell - (*grid).center_cell)) + IVec2::splat(1i32)) * (*grid).cell_size) * 32768i32);
}

#[inline(always)]
pub fn solidity(grid: &GridRow, cell: IVec2, tile_cells: &[u32]) -> u32 {
    let index_8 = (((cell.y * (*grid).size.x) + cell.x) as u32);
    let v_15 = &tile_cells[((*grid).first_word + (index_8 >> 4u32)) as usize];
    return (((*v_15) >> ((index_8 * 2u32) & 31u32)) & 3u32);
}

#[inline(always)]
pub fn skin_of(probe: &Probe) -> i32 {
    return select((*probe).bounces, SKIN, 0i32);
}

#[inline(always)]
pub fn slack_of(probe: &Probe) -> i32 {
    return select((*probe).bounces, select((*probe).clings, (-64i32), SLACK), select((*probe).kills, 0i32, 8i32));
}

#[inline(always)]
pub fn no_contact() -> Contact {
    return (Contact { share: 262144i32, normal: IVec2::splat(0i32), depth: 0i32, ..Default::default() });
}

#[inline(always)]
pub fn is_sooner(one: &Contact, other: &Contact) -> bool {
    return (((*one).share < (*other).share) | (((*one).share == (*other).share) & ((*one).depth > (*other).depth)));
}

#[inline(always)]
pub fn drift(row: u32, position: IVec2, colliders: &[ColliderRow]) -> IVec2 {
    let v_5 = &colliders[row as usize].previous;
    let v_6 = self::to_local(&(*v_5), position);
    let v_10 = &colliders[row as usize].frame;
    let v_11 = self::to_local(&(*v_10), position);
    let moved_12 = (v_6 - v_11);
    let v_14 = self::hold_within(moved_12, FURTHEST);
    return v_14;
}

#[inline(always)]
pub fn place_in(row: u32, position: IVec2, left: i32, carried: IVec2, colliders: &[ColliderRow]) -> IVec2 {
    let v_7 = &colliders[row as usize].frame;
    let v_8 = self::to_local(&(*v_7), position);
    let v_9 = self::scale2(carried, left);
    return (v_8 + v_9);
}

#[inline(always)]
pub fn sweep_convex(row: u32, leg: &Leg, probe: &Probe, is_cell: bool, is_flat: bool, colliders: &[ColliderRow]) -> Contact {
    let mut contact_var0: Contact = (Contact { share: 0i32, normal: IVec2::splat(0i32), depth: 0i32, ..Default::default() });
    let mut tries_var1: u32 = 1u32;
    let mut gap_var2: Gap = Default::default();
    let mut short_var3: bool = Default::default();
    'loop1: loop {
        'body1: {
            let share_14 = contact_var0.share;
            let v_19 = self::scale2(((*leg).end - (*leg).start), share_14);
            let point_20 = ((*leg).start + v_19);
            let to_go_26 = self::scale(((*leg).left - (*leg).left_after), (ONE - share_14));
            gap_var2 = <Gap>::default();
            if (!is_cell) {
                let v_32 = self::is_polygon(row, colliders);
                short_var3 = v_32;
            }
            else {
                short_var3 = false;
            }
            let v_34 = short_var3;
            if v_34 {
                let v_38 = &colliders[row as usize].edges;
                let v_39 = self::skin_of(&(*probe));
                let v_41 = self::gap_to_polygon(&(*v_38), point_20, v_39, false, colliders);
                gap_var2 = v_41;
            }
            else {
                let v_44 = self::extent_at(row, ((*leg).left_after + to_go_26), colliders);
                let extent_49 = (v_44 * IVec2::new(1i32, i32::from((!is_flat))));
                let v_50 = self::skin_of(&(*probe));
                let v_52 = self::gap_to_box(point_20, extent_49, v_50, (*probe).tie);
                gap_var2 = v_52;
            }
            let v_54 = gap_var2.size;
            let v_57 = self::radius_at(row, ((*leg).left_after + to_go_26), colliders);
            let distance_58 = (v_54 - v_57);
            let v_62 = gap_var2.normal;
            let v_63 = self::project((point_20 - (*leg).end), v_62);
            let v_65 = gap_var2.normal;
            let v_66 = self::growth(row, v_65, colliders);
            let v_67 = self::scale(v_66, to_go_26);
            let closing_68 = (v_63 + v_67);
            let v_70 = self::slack_of(&(*probe));
            if (((closing_68 - distance_58) <= v_70) & (!((*probe).kills & (distance_58 <= 0i32)))) {
                let v_78 = self::no_contact();
                contact_var0 = v_78;
                break 'loop1;
            }
            let ahead_83 = self::fraction((distance_58 - 16i32), closing_68.max(1i32));
            let stride_89 = self::scale((ONE - share_14), (ahead_83 - (ahead_83 >> 13u32)));
            let v_95 = tries_var1;
            if (((distance_58 <= TOUCHING) | (stride_89 == 0i32)) | (v_95 == TRIES)) {
                let v_100 = gap_var2.normal;
                contact_var0 = (Contact { share: share_14, normal: v_100, depth: (closing_68 - distance_58), ..Default::default() });
                break 'loop1;
            }
            contact_var0 = (Contact { share: (share_14 + stride_89), normal: IVec2::splat(0i32), depth: 0i32, ..Default::default() });
        }
        let v_109 = tries_var1;
        tries_var1 = (v_109 + 1u32);
    }
    let v_111 = contact_var0;
    return v_111;
}

#[inline(always)]
pub fn sweep_cell(row: u32, cell: IVec2, leg: &Leg, probe: &Probe, colliders: &[ColliderRow], tile_cells: &[u32]) -> Contact {
    let v_7 = &colliders[row as usize].grid;
    let solid_8 = self::solidity(&(*v_7), cell, tile_cells);
    let v_12 = &colliders[row as usize].grid;
    let v_13 = self::middle_of(&(*v_12), cell);
    let v_18 = &colliders[row as usize].extent.y;
    let middle_25 = (v_13 - IVec2::new(0i32, ((*v_18) * i32::from((solid_8 == ONE_WAY)))));
    let local_32 = (Leg { start: ((*leg).start - middle_25), end: ((*leg).end - middle_25), left: (*leg).left, left_after: (*leg).left_after, ..Default::default() });
    let v_38 = &colliders[row as usize].radius;
    let comes_down_46 = ((local_32.start.y < (-(*v_38))) & (local_32.end.y >= local_32.start.y));
    if ((solid_8 != SOLID) & (!((solid_8 == ONE_WAY) & comes_down_46))) {
        let v_54 = self::no_contact();
        return v_54;
    }
    let v_58 = self::sweep_convex(row, &local_32, &(*probe), true, (solid_8 == ONE_WAY), colliders);
    return v_58;
}

#[inline(always)]
pub fn sweep_grid(row: u32, leg: &Leg, probe: &Probe, colliders: &[ColliderRow], tile_cells: &[u32]) -> Contact {
    let mut first_var0: Contact = Default::default();
    let mut done_var1: i32 = 0i32;
    let mut short_var2: bool = Default::default();
    let mut cell_var3: IVec2 = Default::default();
    let length_10 = (((*leg).end - (*leg).start).unsigned_abs() >> UVec2::splat(16u32));
    let v_16 = &colliders[row as usize].grid.cell_size;
    let v_21 = &colliders[row as usize].radius;
    let width_27 = (2u32 * ((*v_16).as_uvec2() + UVec2::splat((((*v_21) as u32) >> 16u32))));
    let v_30 = self::quotient(length_10.x, width_27.x);
    let v_33 = self::quotient(length_10.y, width_27.y);
    let stretches_34 = v_30.min(v_33);
    let stretch_43 = (ONE >> ((31u32 - (stretches_34 | 1u32).leading_zeros()) & 31u32));
    let v_44 = self::no_contact();
    first_var0 = v_44;
    'loop1: loop {
        'body1: {
            let v_48 = done_var1;
            if (v_48 < ONE) {
                let v_53 = done_var1;
                let v_55 = first_var0.share;
                short_var2 = (v_53 <= v_55);
            }
            else {
                short_var2 = false;
            }
            let v_58 = short_var2;
            if v_58 {
            }
            else {
                break 'loop1;
            }
            let v_62 = &colliders[row as usize].grid;
            let v_67 = done_var1;
            let v_68 = self::scale2(((*leg).end - (*leg).start), v_67);
            let v_74 = done_var1;
            let v_76 = self::scale2(((*leg).end - (*leg).start), (v_74 + stretch_43));
            let v_81 = &colliders[row as usize].radius;
            let v_82 = self::skin_of(&(*probe));
            let near_86 = self::cells_round(&(*v_62), ((*leg).start + v_68), ((*leg).start + v_76), (((*v_81) + v_82) + 128i32));
            cell_var3 = near_86.first;
            'loop2: loop {
                'body2: {
                    let v_89 = cell_var3;
                    if v_89.cmple(near_86.last).all() {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_93 = cell_var3;
                    let contact_94 = self::sweep_cell(row, v_93, &(*leg), &(*probe), colliders, tile_cells);
                    let v_95 = first_var0;
                    let v_96 = self::is_sooner(&contact_94, &v_95);
                    if v_96 {
                        first_var0 = contact_94;
                    }
                }
                let v_97 = cell_var3;
                let v_98 = self::next_cell(&near_86, v_97);
                cell_var3 = v_98;
            }
        }
        let v_99 = done_var1;
        done_var1 = (v_99 + stretch_43);
    }
    let v_101 = first_var0;
    return v_101;
}

#[inline(always)]
pub fn sweep(row: u32, leg: &Leg, origin: IVec2, probe: &Probe, colliders: &[ColliderRow], tile_cells: &[u32]) -> Contact {
    let carried_4 = self::drift(row, origin, colliders);
    let start_7 = self::place_in(row, (*leg).start, (*leg).left, carried_4, colliders);
    let v_10 = self::place_in(row, (*leg).end, (*leg).left_after, carried_4, colliders);
    let local_13 = (Leg { start: start_7, end: v_10, left: (*leg).left, left_after: (*leg).left_after, ..Default::default() });
    let v_14 = self::is_grid(row, colliders);
    if v_14 {
        let v_15 = self::sweep_grid(row, &local_13, &(*probe), colliders, tile_cells);
        return v_15;
    }
    let v_18 = self::sweep_convex(row, &local_13, &(*probe), false, false, colliders);
    return v_18;
}

#[inline(always)]
pub fn contains(row: u32, point: IVec2, left: i32, margin: i32, colliders: &[ColliderRow], tile_cells: &[u32]) -> bool {
    let mut is_inside_var0: bool = false;
    let mut cell_var1: IVec2 = Default::default();
    let v_4 = self::radius_at(row, left, colliders);
    let radius_5 = (v_4 + margin);
    let v_6 = self::is_polygon(row, colliders);
    if v_6 {
        let v_10 = &colliders[row as usize].edges;
        let v_14 = self::gap_to_polygon(&(*v_10), point, 0i32, (left == ONE), colliders);
        return (v_14.size <= radius_5);
    }
    let v_17 = self::is_grid(row, colliders);
    if (!v_17) {
        let v_19 = self::extent_at(row, left, colliders);
        let v_20 = self::is_within_box(point, v_19, radius_5);
        return v_20;
    }
    let v_24 = &colliders[row as usize].grid;
    let near_25 = self::cells_round(&(*v_24), point, point, radius_5);
    cell_var1 = near_25.first;
    'loop1: loop {
        'body1: {
            let v_30 = cell_var1;
            if v_30.cmple(near_25.last).all() {
            }
            else {
                break 'loop1;
            }
            let v_37 = &colliders[row as usize].grid;
            let v_38 = cell_var1;
            let v_39 = self::middle_of(&(*v_37), v_38);
            let v_44 = &colliders[row as usize].extent;
            let is_within_45 = self::is_within_box((point - v_39), (*v_44), radius_5);
            let v_46 = is_inside_var0;
            let v_50 = &colliders[row as usize].grid;
            let v_51 = cell_var1;
            let v_52 = self::solidity(&(*v_50), v_51, tile_cells);
            is_inside_var0 = (v_46 | (is_within_45 & (v_52 == SOLID)));
        }
        let v_57 = cell_var1;
        let v_58 = self::next_cell(&near_25, v_57);
        cell_var1 = v_58;
    }
    let v_59 = is_inside_var0;
    return v_59;
}

#[inline(always)]
pub fn is_near_colliders(emitter: &EmitterRow, start: IVec2, end: IVec2) -> bool {
    let v_5 = self::may_touch(start, end, (*emitter).reach_min, (*emitter).reach_max);
    return v_5;
}

#[inline(always)]
pub fn strip_of(among: &Colliders, corner: IVec2) -> UVec2 {
    return ((corner.as_uvec2() ^ UVec2::splat(2147483648u32)) >> ((*among).strip_bits & UVec2::splat(31u32)));
}

#[inline(always)]
pub fn overlapping(low: u32, high: u32, at_low: UVec2, at_high: UVec2) -> u32 {
    let goes_round_9 = select(((low ^ high) >= STRIPS), 4294967295u32, 0u32);
    return ((at_low.x | ((at_low.y ^ at_high.y) ^ goes_round_9)) | select(((high - low) >= STRIPS), 4294967295u32, 0u32));
}

#[inline(always)]
pub fn strips_for(among: &Colliders, group: u32) -> u32 {
    return ((*among).first_strip + (((group - (*among).rows.first) >> 5u32) * 257u32));
}

#[inline(always)]
pub fn is_near_group(first_strip: u32, low: IVec2, high: IVec2, strips: &[StripRow]) -> bool {
    let reach_7 = &strips[(first_strip + STRIPS) as usize];
    return (low.cmple((*reach_7).down.as_ivec2()).all() & high.cmpge((*reach_7).across.as_ivec2()).all());
}

#[inline(always)]
pub fn in_strips(first_strip: u32, least: UVec2, most: UVec2, strips: &[StripRow]) -> u32 {
    let low_7 = (UVec2::splat(first_strip) + (least & UVec2::splat(255u32)));
    let high_12 = (UVec2::splat(first_strip) + (most & UVec2::splat(255u32)));
    let v_19 = &strips[low_7.x as usize].across;
    let v_24 = &strips[high_12.x as usize].across;
    let v_25 = self::overlapping(least.x, most.x, (*v_19), (*v_24));
    let v_32 = &strips[low_7.y as usize].down;
    let v_37 = &strips[high_12.y as usize].down;
    let v_38 = self::overlapping(least.y, most.y, (*v_32), (*v_37));
    return (v_25 & v_38);
}

#[inline(always)]
pub fn members(among: &Colliders, group: u32) -> u32 {
    return (4294967295u32 >> ((32u32 - ((*among).rows.end - group).min(32u32)) & 31u32));
}

#[inline(always)]
pub fn nearby(among: &Colliders, group: u32, low: IVec2, high: IVec2, strips: &[StripRow]) -> u32 {
    if ((*among).first_strip == NO_STRIPS) {
        let v_7 = self::members(&(*among), group);
        return v_7;
    }
    let v_8 = self::strips_for(&(*among), group);
    let v_9 = self::is_near_group(v_8, low, high, strips);
    if (!v_9) {
        return 0u32;
    }
    let v_12 = self::members(&(*among), group);
    let v_13 = self::strips_for(&(*among), group);
    let v_14 = self::strip_of(&(*among), low);
    let v_15 = self::strip_of(&(*among), high);
    let v_16 = self::in_strips(v_13, v_14, v_15, strips);
    return (v_12 & v_16);
}

#[inline(always)]
pub fn new_search(among: &Colliders) -> Search {
    return (Search { row: NO_ROW, next_group: (*among).rows.first, untried: 0u32, ..Default::default() });
}

#[inline(always)]
pub fn search_on(among: &Colliders, a: IVec2, b: IVec2, c: IVec2, search: &Search, colliders: &[ColliderRow], strips: &[StripRow]) -> Search {
    let mut found_var0: Search = Default::default();
    let low_6 = a.min(b).min(c);
    let high_8 = a.max(b).max(c);
    found_var0 = (Search { row: NO_ROW, next_group: (*search).next_group, untried: (*search).untried, ..Default::default() });
    'loop1: loop {
        'body1: {
            let v_15 = found_var0.row;
            let v_19 = found_var0.untried;
            let v_23 = found_var0.next_group;
            if ((v_15 == NO_ROW) & ((v_19 != 0u32) | (v_23 < (*among).rows.end))) {
            }
            else {
                break 'loop1;
            }
            let v_30 = found_var0.untried;
            if (v_30 == 0u32) {
                let v_35 = found_var0.next_group;
                let v_36 = self::nearby(&(*among), v_35, low_6, high_8, strips);
                found_var0.untried = v_36;
                let v_38 = found_var0.next_group;
                found_var0.next_group = (v_38 + 32u32);
            }
            else {
                let v_42 = found_var0.next_group;
                let v_46 = found_var0.untried;
                let row_48 = ((v_42 - 32u32) + v_46.trailing_zeros());
                let v_52 = &colliders[row_48 as usize].reach_max;
                let v_58 = &colliders[row_48 as usize].reach_min;
                let overlaps_61 = (low_6.cmple((*v_52)).all() & high_8.cmpge((*v_58)).all());
                let v_65 = found_var0.next_group;
                let v_67 = found_var0.untried;
                let v_69 = found_var0.untried;
                found_var0 = (Search { row: select(overlaps_61, row_48, NO_ROW), next_group: v_65, untried: (v_67 & (v_69 - 1u32)), ..Default::default() });
            }
        }
    }
    let v_74 = found_var0;
    return v_74;
}

#[inline(always)]
pub fn last_leg(course: &Course) -> Leg {
    return (Leg { start: (*course).corner, end: (*course).state.position, left: (*course).left, left_after: 0i32, ..Default::default() });
}

#[inline(always)]
pub fn point_on(course: &Course, share: i32) -> IVec2 {
    let v_7 = self::scale2(((*course).state.position - (*course).corner), share);
    return ((*course).corner + v_7);
}

#[inline(always)]
pub fn keeping_up(emitter: &EmitterRow, distance: IVec2) -> IVec2 {
    let v_3 = self::hold_within(distance, 16777216i32);
    let fine_5 = (v_3 * 64i32);
    let v_7 = self::scale2(fine_5, (*emitter).inverse_time_scale);
    let v_9 = self::hold_within(v_7, TOP_SPEED);
    return v_9;
}

#[inline(always)]
pub fn grip(row: u32, slip: i32, pressure: i32, colliders: &[ColliderRow]) -> i32 {
    let v_8 = &colliders[row as usize].friction;
    let v_9 = self::scale(pressure.min(FURTHEST), (*v_8));
    let most_11 = (4i32 * v_9);
    return slip.max((-most_11)).min(most_11);
}

#[inline(always)]
pub fn is_wedged(course: &Course, normal: IVec2) -> bool {
    let v_3 = self::project(normal, (*course).normal);
    return (v_3 < (-2048i32));
}

#[inline(always)]
pub fn is_crushed(course: &Course, normal: IVec2) -> bool {
    let v_2 = self::is_wedged(&(*course), normal);
    let v_4 = self::perpendicular((*course).normal);
    let v_5 = self::project(normal, v_4);
    return (v_2 & (v_5.abs() < NARROWEST));
}

#[inline(always)]
pub fn way_out(course: &Course, normal: IVec2, depth: i32) -> IVec2 {
    let mut slide_var0: IVec2 = IVec2::splat(0i32);
    let v_6 = self::is_wedged(&(*course), normal);
    if v_6 {
        let v_8 = self::perpendicular((*course).normal);
        let lean_9 = self::project(normal, v_8);
        let v_15 = self::quotient(1073741824u32, (lean_9.abs().max(NARROWEST) as u32));
        let reach_18 = ((v_15 >> 3u32) as i32);
        let v_20 = self::perpendicular((*course).normal);
        let v_25 = self::scale((depth.min(8388608i32) * 32i32), reach_18);
        let v_28 = self::along(v_20, (v_25 * lean_9.signum()));
        slide_var0 = v_28;
    }
    let v_29 = slide_var0;
    let v_30 = slide_var0;
    let v_31 = self::project(v_30, normal);
    let v_35 = self::along(normal, (depth - v_31).max(0i32));
    return (v_29 + v_35);
}

#[inline(always)]
pub fn unsteadiness(row: u32, carried: IVec2, colliders: &[ColliderRow]) -> i32 {
    let mut short_var0: bool = Default::default();
    let v_5 = &colliders[row as usize].outline;
    if ((*v_5) == ROUNDED_BOX) {
        let v_13 = &colliders[row as usize].extent;
        short_var0 = (*v_13).cmpeq(IVec2::splat(0i32)).all();
    }
    else {
        short_var0 = false;
    }
    let is_disc_19 = short_var0;
    let distance_24 = (carried.x.abs() + carried.y.abs());
    return (distance_24 + select((is_disc_19 & (distance_24 != 0i32)), 805306368i32, 0i32));
}

#[inline(always)]
pub fn carried_along(row: u32, path: &Path, course: &Course, corner: IVec2, left: i32, colliders: &[ColliderRow]) -> IVec2 {
    let v_8 = &colliders[row as usize].frame;
    let v_10 = self::drift(row, (*path).start, colliders);
    let by_this_11 = self::to_world_direction(&(*v_8), v_10);
    let v_16 = &colliders[(*course).wall as usize].frame;
    let v_19 = self::drift((*course).wall, (*path).start, colliders);
    let by_last_20 = self::to_world_direction(&(*v_16), v_19);
    let v_22 = self::unsteadiness((*course).wall, by_last_20, colliders);
    let v_23 = self::unsteadiness(row, by_this_11, colliders);
    let is_steadier_24 = (v_22 < v_23);
    let v_26 = self::scale2(select(is_steadier_24, by_last_20, by_this_11), left);
    return (corner + v_26);
}

#[inline(always)]
pub fn bounce(emitter: &EmitterRow, row: u32, contact: &Contact, path: &Path, course: &Course, is_last: bool, colliders: &[ColliderRow]) -> Course {
    let mut velocity_var0: IVec2 = Default::default();
    let mut position_var1: IVec2 = Default::default();
    let mut short_var2: bool = Default::default();
    let corner_7 = self::point_on(&(*course), (*contact).share);
    let v_11 = self::scale((*course).left, (*contact).share);
    let left_12 = ((*course).left - v_11);
    let v_16 = &colliders[row as usize].frame;
    let v_18 = self::to_world_direction(&(*v_16), (*contact).normal);
    let normal_19 = self::trimmed(v_18);
    let v_23 = &colliders[row as usize].frame;
    let v_24 = self::drift(row, corner_7, colliders);
    let v_25 = self::to_world_direction(&(*v_23), v_24);
    let v_27 = self::growth(row, (*contact).normal, colliders);
    let v_28 = self::along(normal_19, v_27);
    let wall_move_29 = (v_25 + v_28);
    let wall_velocity_30 = self::keeping_up(&(*emitter), wall_move_29);
    let v_34 = self::project((wall_velocity_30 - (*course).state.velocity), normal_19);
    let closing_36 = v_34.max(0i32);
    let v_38 = self::project((*path).gain, normal_19);
    let v_42 = self::scale((-v_38).max(0i32), left_12);
    let impact_45 = (closing_36 - v_42).max(0i32);
    let pull_52 = ((*path).gain.x.abs() + (*path).gain.y.abs());
    let is_hit_58 = ((!(*path).was_on_a_wall) | (impact_45 > (pull_52 + GENTLE)));
    let v_62 = &colliders[row as usize].restitution;
    let restitution_64 = select(is_hit_58, (*v_62), 0i32);
    let v_65 = self::scale(impact_45, restitution_64);
    let impulse_66 = (closing_36 + v_65);
    let depth_69 = (*contact).depth.max(0i32);
    let v_72 = self::along(normal_19, impulse_66);
    velocity_var0 = ((*course).state.velocity + v_72);
    let v_79 = self::way_out(&(*course), normal_19, depth_69.min(FURTHEST));
    position_var1 = ((*course).state.position + v_79);
    let has_bounced_87 = (((*course).state.status & BOUNCED) != 0u32);
    let v_88 = self::is_crushed(&(*course), normal_19);
    let is_stuck_89 = (is_last | v_88);
    let v_90 = self::is_wedged(&(*course), normal_19);
    if ((v_90 | is_stuck_89) | has_bounced_87) {
        let v_93 = velocity_var0;
        let own_95 = self::polar((v_93 - wall_velocity_30));
        let v_96 = velocity_var0;
        let v_98 = self::scale(pull_52, left_12);
        let v_101 = self::along(own_95.unit, v_98.min(own_95.length));
        velocity_var0 = (v_96 - v_101);
    }
    let v_103 = self::is_wedged(&(*course), normal_19);
    if v_103 {
        let v_104 = velocity_var0;
        let v_107 = self::project((v_104 - wall_velocity_30), (*course).normal);
        if (v_107 < 0i32) {
            let v_110 = velocity_var0;
            let v_112 = self::scale2((v_110 - wall_velocity_30), restitution_64);
            velocity_var0 = (wall_velocity_30 + v_112);
        }
    }
    else {
        let v_115 = self::compiles(HAS_FRICTION);
        if v_115 {
            let v_121 = &colliders[row as usize].friction;
            short_var2 = ((*v_121) != 0i32);
        }
        else {
            short_var2 = false;
        }
        let v_125 = short_var2;
        if v_125 {
            let tangent_126 = self::perpendicular(normal_19);
            let v_130 = &colliders[row as usize].belt;
            let v_131 = self::along(tangent_126, (*v_130));
            let surface_move_132 = (wall_move_29 + v_131);
            let v_133 = velocity_var0;
            let v_134 = self::keeping_up(&(*emitter), surface_move_132);
            let slip_136 = self::project((v_133 - v_134), tangent_126);
            let v_140 = self::scale2(surface_move_132, left_12);
            let slide_142 = self::project((((*course).state.position - corner_7) - v_140), tangent_126);
            let v_143 = velocity_var0;
            let v_144 = self::grip(row, slip_136, impulse_66, colliders);
            let v_145 = self::along(tangent_126, v_144);
            velocity_var0 = (v_143 - v_145);
            let v_147 = position_var1;
            let v_148 = self::grip(row, slide_142, depth_69, colliders);
            let v_149 = self::along(tangent_126, v_148);
            position_var1 = (v_147 - v_149);
        }
    }
    if is_stuck_89 {
        let v_151 = self::carried_along(row, &(*path), &(*course), corner_7, left_12, colliders);
        position_var1 = v_151;
    }
    let v_153 = position_var1;
    let v_157 = self::hold_within((v_153 - (*path).start), FURTHEST);
    let v_160 = self::hold_within(((*path).start + v_157), WORLD);
    position_var1 = v_160;
    let status_169 = (((*course).state.status & 2952790015u32) | select((is_hit_58 | has_bounced_87), BOUNCED, RESTING));
    let v_170 = position_var1;
    let v_171 = velocity_var0;
    let v_173 = self::hold_within(v_171, TOP_SPEED);
    let state_175 = (State { position: v_170, velocity: v_173, bend: 0u32, status: status_169, ..Default::default() });
    return (Course { state: state_175, corner: corner_7, left: left_12, wall: select(is_stuck_89, NO_ROW, row), normal: normal_19, ..Default::default() });
}

#[inline(always)]
pub fn is_bouncer(row: u32, colliders: &[ColliderRow]) -> bool {
    let mut short_var0: bool = Default::default();
    let v_2 = self::compiles(HAS_BOUNCES);
    if v_2 {
        let v_8 = &colliders[row as usize].response;
        short_var0 = ((*v_8) == BOUNCE);
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    return v_12;
}

#[inline(always)]
pub fn first_blocker(emitter: &EmitterRow, path: &Path, course: &Course, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32]) -> Blocker {
    let mut first_var0: Blocker = Default::default();
    let mut search_var1: Search = Default::default();
    let mut short_var2: bool = Default::default();
    let mut contact_var3: Contact = Default::default();
    let v_4 = self::no_contact();
    first_var0 = (Blocker { row: NO_ROW, contact: v_4, ..Default::default() });
    let v_8 = self::new_search(&(*emitter).blockers);
    search_var1 = v_8;
    'loop1: loop {
        'body1: {
            let v_15 = search_var1;
            let v_16 = self::search_on(&(*emitter).blockers, (*course).corner, (*course).corner, (*course).state.position, &v_15, colliders, strips);
            search_var1 = v_16;
            let row_18 = search_var1.row;
            if (row_18 == NO_ROW) {
                break 'loop1;
            }
            if (row_18 == (*course).wall) {
                let v_25 = self::is_grid(row_18, colliders);
                short_var2 = (!v_25);
            }
            else {
                short_var2 = false;
            }
            let v_28 = short_var2;
            if v_28 {
                break 'body1;
            }
            let bounces_29 = self::is_bouncer(row_18, colliders);
            let probe_37 = (Probe { bounces: bounces_29, kills: (!bounces_29), clings: ((*path).was_on_a_wall & ((*course).wall == NO_ROW)), tie: (*path).id, ..Default::default() });
            let v_38 = self::last_leg(&(*course));
            let v_40 = self::sweep(row_18, &v_38, (*path).start, &probe_37, colliders, tile_cells);
            contact_var3 = v_40;
            let v_44 = contact_var3.depth;
            let v_46 = contact_var3.share;
            contact_var3.depth = select((bounces_29 | (v_46 == NEVER)), v_44, 2147483647i32);
            let v_52 = contact_var3;
            let v_54 = first_var0.contact;
            let v_55 = self::is_sooner(&v_52, &v_54);
            if v_55 {
                let v_56 = contact_var3;
                first_var0 = (Blocker { row: row_18, contact: v_56, ..Default::default() });
            }
        }
    }
    let v_58 = first_var0;
    return v_58;
}

#[inline(always)]
pub fn path_of(id: u32, before: &State, moved: &State) -> Path {
    let v_3 = self::first_share(&(*before));
    let first_left_10 = select((((*before).bend & PLACED) != 0u32), 0i32, v_3);
    let v_12 = self::is_newborn(&(*before));
    let left_13 = select(v_12, first_left_10, ONE);
    let was_on_a_wall_18 = (((*before).status & WAITING) != 0u32);
    let v_23 = self::is_newborn(&(*before));
    return (Path { id: id, start: (*before).position, left: left_13, gain: ((*moved).velocity - (*before).velocity), is_newborn: v_23, was_on_a_wall: was_on_a_wall_18, ..Default::default() });
}

#[inline(always)]
pub fn moment_of(share: i32, row: u32, colliders: &[ColliderRow]) -> u32 {
    let v_8 = &colliders[row as usize].tally;
    return (((share as u32) << TALLY_BITS) | (*v_8));
}

#[inline(always)]
pub fn share_at_corner(path: &Path, course: &Course) -> i32 {
    return select(((*course).corner.cmpne((*path).start).any() | ((*course).left != (*path).left)), ONE, 0i32);
}

#[inline(always)]
pub fn outcome(path: &Path, course: &Course, death: u32) -> State {
    let state_3 = (*course).state;
    if (death == UNREACHED) {
        return state_3;
    }
    let v_9 = self::share_at_corner(&(*path), &(*course));
    let position_11 = self::point_on(&(*course), (((death >> TALLY_BITS) as i32) - v_9));
    return (State { position: position_11, velocity: state_3.velocity, bend: state_3.bend, status: (state_3.status & 2147483647u32), ..Default::default() });
}

#[inline(always)]
pub fn meet(row: u32, path: &Path, course: &Course, is_timed: bool, colliders: &[ColliderRow], tile_cells: &[u32]) -> Meeting {
    let mut share_var0: i32 = Default::default();
    let mut short_var1: bool = Default::default();
    let mut earlier_var2: i32 = 0i32;
    let mut leg_var3: Leg = Default::default();
    let mut short_var4: bool = Default::default();
    let v_7 = self::drift(row, (*path).start, colliders);
    let start_8 = self::place_in(row, (*path).start, (*path).left, v_7, colliders);
    let was_inside_11 = self::contains(row, start_8, (*path).left, 0i32, colliders, tile_cells);
    let v_15 = &colliders[row as usize].frame;
    let v_18 = self::to_local(&(*v_15), (*course).state.position);
    let inside_21 = self::contains(row, v_18, 0i32, 0i32, colliders, tile_cells);
    share_var0 = select(was_inside_11, 0i32, select(inside_21, 131072i32, NEVER));
    let at_corner_28 = self::share_at_corner(&(*path), &(*course));
    let v_30 = self::compiles(HAS_BOUNCES);
    if v_30 {
        short_var1 = (at_corner_28 != 0i32);
    }
    else {
        short_var1 = false;
    }
    let v_36 = short_var1;
    let legs_45 = select(((!was_inside_11) & (is_timed | (!inside_21))), (1i32 + i32::from(v_36)), 0i32);
    'loop1: loop {
        'body1: {
            let v_48 = earlier_var2;
            if (v_48 < legs_45) {
            }
            else {
                break 'loop1;
            }
            let v_50 = self::last_leg(&(*course));
            leg_var3 = v_50;
            let v_53 = self::compiles(HAS_BOUNCES);
            if v_53 {
                let v_56 = earlier_var2;
                short_var4 = (v_56 != 0i32);
            }
            else {
                short_var4 = false;
            }
            let v_60 = short_var4;
            if v_60 {
                leg_var3 = (Leg { start: (*path).start, end: (*course).corner, left: (*path).left, left_after: (*course).left, ..Default::default() });
            }
            let v_66 = leg_var3;
            let touch_73 = self::sweep(row, &v_66, (*path).start, &(Probe { bounces: false, kills: false, clings: false, tie: (*path).id, ..Default::default() }), colliders, tile_cells);
            let v_74 = share_var0;
            let v_75 = earlier_var2;
            share_var0 = v_74.min(((at_corner_28 * (1i32 - v_75)) + touch_73.share));
        }
        let v_83 = earlier_var2;
        earlier_var2 = (v_83 + 1i32);
    }
    let v_85 = share_var0;
    let v_86 = self::moment_of(v_85, row, colliders);
    let v_88 = share_var0;
    return (Meeting { was_inside: was_inside_11, inside: inside_21, moment: select((v_88 == NEVER), UNREACHED, v_86), ..Default::default() });
}

#[inline(always)]
pub fn sense(emitter: &EmitterRow, path: &Path, course: &Course, death: u32, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32], host: &mut impl Host) -> u32 {
    let mut search_var0: Search = Default::default();
    let mut met_var1: Meeting = (Meeting { was_inside: false, inside: false, moment: 4294967295u32, ..Default::default() });
    let mut first_mark_var2: u32 = Default::default();
    let mut is_in_marker_var3: bool = false;
    let mut short_var4: bool = Default::default();
    let state_4 = (*course).state;
    let v_10 = self::new_search(&(*emitter).sensors);
    let v_11 = self::search_on(&(*emitter).sensors, (*path).start, (*course).corner, state_4.position, &v_10, colliders, strips);
    search_var0 = v_11;
    first_mark_var2 = death;
    'loop1: loop {
        'body1: {
            let v_22 = search_var0.row;
            if (v_22 != NO_ROW) {
            }
            else {
                break 'loop1;
            }
            let row_26 = search_var0.row;
            let v_30 = &colliders[row_26 as usize].response;
            let marks_32 = ((*v_30) == ONCE);
            if ((!marks_32) | ((state_4.status & MARKED) == 0u32)) {
                let more_43 = self::meet(row_26, &(*path), &(*course), (marks_32 | (death != UNREACHED)), colliders, tile_cells);
                let v_45 = met_var1.was_inside;
                let v_49 = met_var1.inside;
                let v_53 = met_var1.moment;
                met_var1 = (Meeting { was_inside: (v_45 | more_43.was_inside), inside: (v_49 | more_43.inside), moment: v_53.min(more_43.moment), ..Default::default() });
            }
            let v_61 = search_var0;
            let v_62 = self::search_on(&(*emitter).sensors, (*path).start, (*course).corner, state_4.position, &v_61, colliders, strips);
            search_var0 = v_62;
            let v_64 = search_var0.row;
            if (v_64 != NO_ROW) {
                let v_71 = search_var0.row;
                let v_74 = &colliders[v_71 as usize].tally;
                let v_78 = &colliders[row_26 as usize].tally;
                short_var4 = ((*v_74) == (*v_78));
            }
            else {
                short_var4 = false;
            }
            let v_81 = short_var4;
            if v_81 {
                break 'body1;
            }
            let v_83 = met_var1.was_inside;
            let v_90 = &colliders[row_26 as usize].was_there;
            let entered_93 = (((!v_83) | (*path).is_newborn) | ((*v_90) == 0u32));
            let v_95 = met_var1.moment;
            let v_96 = first_mark_var2;
            if (marks_32 & (v_95 < v_96)) {
                let v_100 = met_var1.moment;
                first_mark_var2 = v_100;
                let v_102 = met_var1.inside;
                is_in_marker_var3 = v_102;
            }
            else {
                let v_105 = met_var1.moment;
                let v_109 = met_var1.inside;
                if (((!marks_32) & (v_105 < death)) & (v_109 | entered_93)) {
                    let v_115 = &colliders[row_26 as usize].tally;
                    let v_117 = self::outcome(&(*path), &(*course), death);
                    let v_119 = met_var1.inside;
                    host.record((*v_115), (*path).id, &v_117, v_119, entered_93);
                    let v_121 = self::compiles(HAS_HEALTH);
                    if v_121 {
                        let harm_125 = &colliders[row_26 as usize].harm;
                        let v_135 = met_var1.inside;
                        host.hurt((*path).id, (select(entered_93, ((*harm_125) & 65535u32), 0u32) + select(v_135, ((*harm_125) >> 16u32), 0u32)));
                    }
                }
            }
            met_var1 = (Meeting { was_inside: false, inside: false, moment: 4294967295u32, ..Default::default() });
        }
    }
    let v_142 = first_mark_var2;
    if (v_142 == death) {
        return state_4.status;
    }
    let v_145 = first_mark_var2;
    let v_149 = self::outcome(&(*path), &(*course), death);
    let v_150 = is_in_marker_var3;
    host.record((v_145 & 1023u32), (*path).id, &v_149, v_150, true);
    return (state_4.status | MARKED);
}

#[inline(always)]
pub fn has_seen(seen: UVec3, tally: u32) -> bool {
    let mask_3 = UVec3::splat(1023u32);
    let wanted_6 = UVec3::splat((tally + 1u32));
    return (((seen & mask_3).cmpeq(wanted_6).any() | ((seen >> UVec3::splat(10u32)) & mask_3).cmpeq(wanted_6).any()) | (seen >> UVec3::splat(20u32)).cmpeq(wanted_6).any());
}

#[inline(always)]
pub fn collide(emitter: &EmitterRow, id: u32, before: &State, moved: &State, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32], host: &mut impl Host) -> State {
    let mut course_var0: Course = Default::default();
    let mut death_var1: u32 = UNREACHED;
    let mut seen_var2: UVec3 = UVec3::splat(0u32);
    let mut round_var3: u32 = 1u32;
    let mut short_var4: bool = Default::default();
    let path_4 = self::path_of(id, &(*before), &(*moved));
    course_var0 = (Course { state: (*moved), corner: path_4.start, left: path_4.left, wall: NO_ROW, normal: IVec2::splat(0i32), ..Default::default() });
    'loop1: loop {
        'body1: {
            let v_20 = self::compiles(HAS_BLOCKERS);
            if v_20 {
            }
            else {
                break 'loop1;
            }
            let v_21 = course_var0;
            let blocker_22 = self::first_blocker(&(*emitter), &path_4, &v_21, colliders, strips, tile_cells);
            let row_23 = blocker_22.row;
            if (row_23 == NO_ROW) {
                break 'loop1;
            }
            let bounces_26 = self::is_bouncer(row_23, colliders);
            let v_30 = &colliders[row_23 as usize].frame;
            let v_33 = course_var0.state.position;
            let end_34 = self::to_local(&(*v_30), v_33);
            let inside_39 = self::contains(row_23, end_34, 0i32, select(bounces_26, 8320i32, 0i32), colliders, tile_cells);
            if bounces_26 {
                let v_41 = course_var0;
                let v_42 = round_var3;
                let v_45 = self::bounce(&(*emitter), row_23, &blocker_22.contact, &path_4, &v_41, (v_42 == ROUNDS), colliders);
                course_var0 = v_45;
            }
            else {
                let v_46 = course_var0;
                let v_47 = self::share_at_corner(&path_4, &v_46);
                let v_51 = self::moment_of((v_47 + blocker_22.contact.share), row_23, colliders);
                death_var1 = v_51;
            }
            let tally_55 = &colliders[row_23 as usize].tally;
            let v_57 = self::compiles(HAS_BOUNCES);
            if (!(!v_57)) {
                let v_62 = seen_var2;
                let v_63 = self::has_seen(v_62, (*tally_55));
                short_var4 = (!v_63);
            }
            else {
                short_var4 = true;
            }
            let v_66 = short_var4;
            if v_66 {
                let v_67 = course_var0;
                let v_68 = death_var1;
                let v_69 = self::outcome(&path_4, &v_67, v_68);
                let v_73 = course_var0.state.status;
                host.record((*tally_55), id, &v_69, inside_39, ((!bounces_26) | ((v_73 & BOUNCED) != 0u32)));
                let v_80 = seen_var2.z;
                let v_87 = seen_var2.x;
                let v_89 = seen_var2.y;
                seen_var2 = UVec3::new(((v_80 << TALLY_BITS) | ((*tally_55) + 1u32)), v_87, v_89);
            }
            let v_93 = course_var0.wall;
            if ((!bounces_26) | (v_93 == NO_ROW)) {
                break 'loop1;
            }
        }
        let v_98 = round_var3;
        round_var3 = (v_98 + 1u32);
    }
    let v_101 = self::compiles(HAS_SENSORS);
    if v_101 {
        let v_104 = course_var0;
        let v_105 = death_var1;
        let v_106 = self::sense(&(*emitter), &path_4, &v_104, v_105, colliders, strips, tile_cells, host);
        course_var0.state.status = v_106;
    }
    let v_107 = course_var0;
    let v_108 = death_var1;
    let v_109 = self::outcome(&path_4, &v_107, v_108);
    return v_109;
}

#[inline(always)]
pub fn has_fate(state: &State) -> bool {
    let v_1 = self::is_alive(&(*state));
    return ((!v_1) | (((*state).status & WAITING) == BOUNCED));
}

#[inline(always)]
pub fn tag_word(tally: u32, state: &State) -> u32 {
    let v_6 = self::tag_of((*state).status);
    return ((tally * TAG_WORDS) + (2u32 * v_6));
}

#[inline(always)]
pub fn record_fates(emitter: &EmitterRow, id: u32, state: &State, befallen: &Befallen, host: &mut impl Host) {
    let mut tally_var0: u32 = Default::default();
    let mut fate_var1: u32 = HAS_DEATH_REPORTS;
    let was_hit_10 = ((*befallen).was_killed | (((*state).status & WAITING) == BOUNCED));
    let v_13 = self::is_alive(&(*state));
    let fates_28 = (((select(v_13, 0u32, 5242880u32) | select(was_hit_10, HAS_CHILDREN_ON_HIT, 0u32)) | select((*befallen).has_event, 18874368u32, 0u32)) | select((*befallen).was_slain, HAS_CHILDREN_ON_SLAIN, 0u32));
    tally_var0 = (*emitter).first_fate_tally;
    'loop1: loop {
        'body1: {
            let v_33 = fate_var1;
            if (v_33 <= HAS_CHILDREN_ON_SLAIN) {
            }
            else {
                break 'loop1;
            }
            let v_38 = fate_var1;
            if ((((*emitter).features & fates_28) & v_38) != 0u32) {
                let v_42 = tally_var0;
                host.record(v_42, id, &(*state), false, true);
            }
            let v_45 = tally_var0;
            let v_47 = fate_var1;
            tally_var0 = (v_45 + u32::from((((*emitter).features & v_47) != 0u32)));
        }
        let v_53 = fate_var1;
        fate_var1 = (v_53 << 1u32);
    }
    return;
}

#[inline(always)]
pub fn with_wounds(vitals: u32, wounds: u32) -> u32 {
    return ((vitals & 4294901760u32) | wounds.min(WOUNDS));
}

#[inline(always)]
pub fn wounded(vitals: u32, damage: u32) -> u32 {
    let v_7 = self::with_wounds(vitals, ((vitals & WOUNDS) + damage.min(WOUNDS)));
    return (v_7 | select((damage != 0u32), FLASH, 0u32));
}

#[inline(always)]
pub fn recovered(vitals: u32) -> u32 {
    return (vitals - (vitals & FLASH).min(65536u32));
}

#[inline(always)]
pub fn is_slain(health: u32, vitals: u32) -> bool {
    return ((vitals & 589823u32) >= health);
}

#[inline(always)]
pub fn half_fingerprint(seed: u32, id: u32, state: &State, which: u32) -> u32 {
    let mut hash_var0: u32 = Default::default();
    let v_6 = self::random(seed, id, (100u32 + which));
    hash_var0 = v_6;
    let v_8 = hash_var0;
    let v_13 = self::scramble((v_8 ^ ((*state).position.x as u32)));
    hash_var0 = v_13;
    let v_14 = hash_var0;
    let v_19 = self::scramble((v_14 ^ ((*state).position.y as u32)));
    hash_var0 = v_19;
    let v_20 = hash_var0;
    let v_25 = self::scramble((v_20 ^ ((*state).velocity.x as u32)));
    hash_var0 = v_25;
    let v_26 = hash_var0;
    let v_31 = self::scramble((v_26 ^ ((*state).velocity.y as u32)));
    hash_var0 = v_31;
    let v_32 = hash_var0;
    let v_35 = self::scramble((v_32 ^ (*state).bend));
    hash_var0 = v_35;
    let v_36 = hash_var0;
    let v_39 = self::scramble((v_36 ^ (*state).status));
    return v_39;
}

#[inline(always)]
pub fn fingerprint(seed: u32, id: u32, state: &State) -> UVec2 {
    let v_4 = self::half_fingerprint(seed, id, &(*state), 0u32);
    let v_6 = self::half_fingerprint(seed, id, &(*state), 1u32);
    let both_7 = UVec2::new(v_4, v_6);
    return select((((*state).status & ALIVE) != 0u32), both_7, UVec2::splat(0u32));
}

#[inline(always)]
pub fn own_fingerprint(seed: u32, id: u32, state: &State, own: &State) -> UVec2 {
    let v_14 = self::fingerprint((!seed), id, &(State { position: (*own).position, velocity: (*own).velocity, bend: ((*own).bend ^ ((*own).status & WOUNDS)), status: (*state).status, ..Default::default() }));
    return v_14;
}

#[inline(always)]
pub fn operate(a: u32, b: u32) -> Results {
    let x_4 = (a as i32).max((-2147483647i32));
    let y_7 = (b as i32).max((-2147483647i32));
    let split_9 = self::polar(IVec2::new(x_4, y_7));
    let order_26 = (((u32::from((a < b)) | (u32::from((x_4 < y_7)) << 1u32)) | (u32::from((a >= b)) << 2u32)) | (u32::from((x_4 == y_7)) << 3u32));
    let v_27 = self::wrapping_add(a, b);
    let v_28 = self::wrapping_sub(a, b);
    let v_29 = self::wrapping_mul(a, b);
    let v_58 = self::shrink(x_4, b);
    let v_59 = self::sine(a);
    let v_64 = self::root((a >> 1u32));
    let v_74 = self::quotient((a >> 1u32), (b >> 1u32).max(((a >> 21u32) + 1u32)));
    let v_78 = self::fraction(x_4, y_7.max(1i32));
    let v_82 = self::scale(x_4, y_7.max((-65536i32)).min(ONE));
    let v_91 = self::random(a, b, 7u32);
    return (Results { arithmetic: UVec4::new(v_27, v_28, v_29, order_26), bits: UVec4::new((a << (b & 31u32)), (a >> (b & 31u32)), ((x_4 >> (b & 31u32)) as u32), ((a & b) ^ ((!a) | b))), counts: UVec4::new(a.leading_zeros(), a.trailing_zeros(), a.min(b), a.max(b)), signs: IVec4::new((x_4.abs() * y_7.signum()), x_4.max((-y_7.abs())).min(y_7.abs()), v_58, v_59).as_uvec4(), fixed: UVec4::from((UVec2::new(v_64, v_74), IVec2::new(v_78, v_82).as_uvec2())), vectors: UVec4::from((IVec3::from((split_9.unit, split_9.length)).as_uvec3(), v_91)), ..Default::default() });
}

#[inline(always)]
pub fn start_of_move(emitter: &EmitterRow, before: &State, position: IVec2) -> IVec2 {
    let longest_9 = TOP_SPEED.min(((256i32 - (*emitter).time_scale) * 65536i32));
    let v_16 = self::is_newborn(&(*before));
    let is_swept_18 = ((position - (*before).position).abs().cmple(IVec2::splat(longest_9)).all() & (!v_16));
    return select(is_swept_18, (*before).position, position);
}

#[inline(always)]
pub fn halted(state: &State) -> State {
    return (State { position: (*state).position, velocity: (*state).velocity, bend: (*state).bend, status: ((*state).status & 2952790015u32), ..Default::default() });
}

#[inline(always)]
pub fn is_styled(palette: &Palette) -> bool {
    return (((*palette).driver | (*palette).extra_slots) != 0u32);
}

#[inline(always)]
pub fn channel(color: u32, shift: u32) -> f32 {
    return (((((color >> shift) & 255u32) as i32) as f32) / 255.0f32);
}

#[inline(always)]
pub fn style_of(palette: &Palette, state: &State, own: &State, slot: &State) -> Style {
    let pair_9 = select(((*palette).driver >= 4u32), (*own).velocity, (*own).position);
    let data_18 = f32::from_bits(select((((*palette).driver & 1u32) != 0u32), pair_9.y, pair_9.x) as u32);
    let v_21 = self::unpack_bend((*state).bend);
    let speed_26 = (((*state).velocity + v_21).as_vec2().length() * 0.00091552734f32);
    let driven_35 = ((select(((*palette).driver == BY_SPEED), speed_26, data_18) - (*palette).driver_start) * (*palette).driver_gain).clamp(0.0, 1.0);
    let flash_49 = (Vec4::splat(1.0f32) + ((*palette).flash - Vec4::splat(1.0f32)) * ((((((*own).status & FLASH) >> FLASH_SHIFT) as i32) as f32) / 4.0f32).clamp(0.0, 1.0));
    if (((*slot).status & STYLED) == 0u32) {
        let color_56 = (!(*own).bend);
        let v_58 = self::channel(color_56, 0u32);
        let v_60 = self::channel(color_56, 8u32);
        let v_62 = self::channel(color_56, 16u32);
        let v_64 = self::channel(color_56, 24u32);
        let tint_65 = Vec4::new(v_58, v_60, v_62, v_64);
        return (Style { tint: (tint_65 * flash_49), size: 1.0f32, turns: 0.0f32, frame: 0u32, driven: driven_35, ..Default::default() });
    }
    let tint_83 = Vec4::new(f32::from_bits((*slot).position.x as u32), f32::from_bits((*slot).position.y as u32), f32::from_bits((*slot).velocity.x as u32), f32::from_bits((*slot).velocity.y as u32));
    return (Style { tint: (tint_83 * flash_49), size: f32::from_bits((*slot).bend as u32), turns: (((((*slot).status & 65535u32) as i32) as f32) / 65536.0f32), frame: (((*slot).status >> 16u32) & 511u32), driven: driven_35, ..Default::default() });
}

#[inline(always)]
pub fn shown_position(emitter: &EmitterRow, state: &State, rewind: i32) -> IVec2 {
    let came_straight_13 = ((((*state).status & BOUNCED) == 0u32) & (((*state).status & AGE_MASK) > (*emitter).newborn_age));
    let share_15 = select(came_straight_13, rewind, 0i32);
    let v_17 = self::motion(&(*emitter), &(*state));
    let v_18 = self::scale2(v_17, share_15);
    return ((*state).position - v_18);
}

#[inline(always)]
pub fn first_shade(palette: &Palette, state: &State) -> u32 {
    let v_4 = self::tag_of((*state).status);
    return ((*palette).first + (v_4.min(((*palette).tags - 1u32)) * LIFE_STEPS));
}

#[inline(always)]
pub fn shown_age(state: &State) -> u32 {
    let v_5 = self::is_waiting(&(*state));
    return select(v_5, 0u32, ((*state).status & AGE_MASK));
}

#[inline(always)]
pub fn phase_of(palette: &Palette, id: u32) -> u32 {
    let v_4 = self::wrapping_mul(id, 3242174889u32);
    let v_5 = self::wrapping_add((*palette).phase, v_4);
    return v_5;
}

#[inline(always)]
pub fn life_step(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> u32 {
    let v_4 = self::identity_of(&(*emitter), id, &(*state));
    let v_5 = self::life(&(*emitter), v_4);
    let span_8 = (v_5.max(1i32) as u32);
    let v_9 = self::shown_age(&(*state));
    let by_age_15 = self::quotient((v_9.min((span_8 - 1u32)) * LIFE_STEPS), span_8);
    let v_16 = self::phase_of(&(*palette), id);
    return select(((*palette).cycles != 0u32), (v_16 >> 26u32), by_age_15);
}

#[inline(always)]
pub fn solid_pixel(word: u32) -> u32 {
    let levels_12 = (((word & 255u32) | ((word & 65280u32) << 2u32)) | ((word & 16711680u32) << 4u32));
    return (levels_12 | select((word != 0u32), 3221225472u32, 0u32));
}

#[inline(always)]
pub fn add_levels(a: u32, b: u32) -> u32 {
    let low_7 = ((a & 3757571583u32) + (b & 3757571583u32));
    let overflows_12 = (((a & b) | ((a | b) & low_7)) & 537395712u32);
    return ((low_7 | ((a | b) & 537395712u32)) | (overflows_12 - (overflows_12 >> 9u32)));
}

#[inline(always)]
pub fn rounded(color: &SplatColor, threshold: u32) -> u32 {
    return ((*color).whole + ((((*color).fraction + (threshold * EACH_CHANNEL)) >> FRACTION_BITS) & EACH_CHANNEL));
}

#[inline(always)]
pub fn dither(id: u32) -> u32 {
    let v_2 = self::wrapping_mul(id, 2654435761u32);
    return (v_2 >> 23u32);
}

#[inline(always)]
pub fn with_foam(levels: u32, state: &State, id: u32) -> u32 {
    let speeds_7 = ((*state).velocity.abs() >> UVec2::splat(11u32));
    let foam_22 = (((speeds_7.x.max(speeds_7.y) + (speeds_7.x.min(speeds_7.y) >> 1u32)) - 64i32).max(0i32).min(256i32) as u32);
    let v_28 = self::dither(id);
    return ((levels & 4293919743u32) | (((((levels & 1023u32) * foam_22) + (v_28 >> 1u32)) >> 8u32) << 10u32));
}

#[inline(always)]
pub fn solid_word(palette: &Palette, levels: u32, id: u32) -> u32 {
    let bits_3 = self::scramble(id);
    let gain_17 = select(((*palette).speckles != 0u32), ((196u32 + (bits_3 & 63u32)) + ((bits_3 >> 6u32) & 15u32)), 256u32);
    let channels_33 = ((((UVec3::splat(levels) >> UVec3::new(0u32, 10u32, 20u32)) & UVec3::splat(1023u32)) * gain_17) >> UVec3::splat(8u32)).min(UVec3::splat(255u32));
    return ((((((*palette).height + ((bits_3 >> 27u32) >> ((*palette).flatness & 31u32))) << 24u32) | channels_33.x) | (channels_33.y << 8u32)) | (channels_33.z << 16u32));
}

#[inline(always)]
pub fn wrapping_cell_of(distance: UVec2, density: u32) -> UVec2 {
    let whole_5 = (distance >> UVec2::splat(16u32)).wrapping_mul(density.spread());
    let part_15 = (((distance & UVec2::splat(65535u32)) >> UVec2::splat(4u32)).wrapping_mul(density.spread()) >> UVec2::splat(12u32));
    return (whole_5.wrapping_add(part_15.spread()) >> UVec2::splat(16u32));
}

#[inline(always)]
pub fn spot_under(grid: &Grid, emitter: &EmitterRow, palette: &Palette, state: &State) -> UVec3 {
    let from_origin_7 = self::wrapping_offset((*palette).shift, (-(*grid).origin));
    let v_9 = self::shown_position(&(*emitter), &(*state), (*grid).rewind);
    let v_10 = self::wrapping_offset(v_9, from_origin_7);
    let distance_11 = v_10.as_uvec2();
    let v_14 = self::wrapping_cell_of(distance_11, ((*grid).density as u32));
    let cell_19 = v_14.min(((*grid).cells - UVec2::splat(1u32)));
    let v_22 = self::is_alive(&(*state));
    return UVec3::new(cell_19.x, cell_19.y, u32::from((v_22 & distance_11.cmplt((*grid).extent).all())));
}

#[inline(always)]
pub fn splat_tile(grid: &Grid, spot: UVec3) -> u32 {
    return (((spot.y >> SPLAT_TILE_SHIFT) * (*grid).tile_stride) + (spot.x >> SPLAT_TILE_SHIFT));
}

#[inline(always)]
pub fn patch_corner(grid: &Grid, index: u32) -> UVec2 {
    let row_5 = (index >> ((*grid).patch_shift & 31u32));
    return (UVec2::new((index - (row_5 << ((*grid).patch_shift & 31u32))), row_5) * PATCH_SIDE);
}

#[inline(always)]
pub fn cell_at(grid: &Grid, palette: &Palette, spot: UVec3, covering: &Covering, outside: u32) -> u32 {
    let corner_11 = self::patch_corner(&(*grid), ((*covering).first_patch + ((*covering).covers & (*palette).covers_before).count_ones()));
    let in_patch_23 = ((corner_11 + (spot.xy() & UVec2::splat(15u32))) + UVec2::new(WIDEST_FOOTPRINT, (WIDEST_FOOTPRINT + (*grid).cells.y)));
    let cell_28 = select(((*covering).covers == 0u32), spot.xy(), in_patch_23);
    return select((spot.z != 0u32), (((*palette).first_cell + (cell_28.y * (*grid).cell_stride)) + cell_28.x), outside);
}

#[inline(always)]
pub fn splat_shade(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> u32 {
    let v_4 = self::first_shade(&(*palette), &(*state));
    let v_5 = self::life_step(&(*emitter), &(*palette), &(*state), id);
    return (v_4 + v_5);
}

#[inline(always)]
pub fn styled_shade(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32, style: &Style) -> u32 {
    let v_5 = self::first_shade(&(*palette), &(*state));
    let driven_13 = (v_5 + (((((*style).driven * 63.0f32) + 0.5f32) as i32) as u32));
    let v_14 = self::splat_shade(&(*emitter), &(*palette), &(*state), id);
    return select(((*palette).driver == BY_AGE), v_14, driven_13);
}

#[inline(always)]
pub fn scaled_channel(color: &SplatColor, shift: u32, gain: f32) -> SplatColor {
    let fine_13 = (((((*color).whole >> shift) & 1023u32) << FRACTION_BITS) | (((*color).fraction >> shift) & 511u32));
    let scaled_20 = (((((fine_13 as i32) as f32) * gain).min(523776.0f32) as i32) as u32);
    return (SplatColor { whole: ((scaled_20 >> FRACTION_BITS) << shift), fraction: ((scaled_20 & 511u32) << shift), ..Default::default() });
}

#[inline(always)]
pub fn styled_color(color: &SplatColor, style: &Style) -> SplatColor {
    let gain_8 = (((*style).tint.w.clamp(0.0, 1.0) * (*style).size) * (*style).size);
    let red_13 = self::scaled_channel(&(*color), 0u32, ((*style).tint.x * gain_8));
    let green_18 = self::scaled_channel(&(*color), 10u32, ((*style).tint.y * gain_8));
    let blue_23 = self::scaled_channel(&(*color), 20u32, ((*style).tint.z * gain_8));
    return (SplatColor { whole: ((red_13.whole | green_18.whole) | blue_23.whole), fraction: ((red_13.fraction | green_18.fraction) | blue_23.fraction), ..Default::default() });
}

#[inline(always)]
pub fn turned(local: Vec2, axis: Vec2) -> Vec2 {
    return ((axis * local.x) + (Vec2::new((-axis.y), axis.x) * local.y));
}

#[inline(always)]
pub fn random_float(emitter: &EmitterRow, who: u32, purpose: u32) -> f32 {
    let v_4 = self::random_signed((*emitter).seed, who, purpose);
    return ((v_4 as f32) / 65536.0f32);
}

#[inline(always)]
pub fn variation(emitter: &EmitterRow, palette: &Palette, first: u32, end: u32, who: u32, swatches: &[Swatch]) -> Variation {
    let usual_10 = &swatches[(first + (end * 63u32)) as usize];
    let most_17 = &swatches[(((*palette).first - 2u32) + end) as usize];
    let purpose_21 = (FOR_VARIETY + (6u32 * end));
    let v_23 = self::random_float(&(*emitter), who, purpose_21);
    let v_26 = self::random_float(&(*emitter), who, (purpose_21 + 1u32));
    let v_29 = self::random_float(&(*emitter), who, (purpose_21 + 2u32));
    let v_32 = self::random_float(&(*emitter), who, (purpose_21 + 3u32));
    let lighter_34 = ((*most_17).color * Vec4::new(v_23, v_26, v_29, v_32));
    let v_38 = self::random_float(&(*emitter), who, (purpose_21 + 4u32));
    let v_41 = self::random_float(&(*emitter), who, (purpose_21 + 5u32));
    let form_43 = ((*most_17).form * Vec2::new(v_38, v_41));
    return (Variation { color: lighter_34.max((-(*usual_10).color)).min((Vec4::splat(1.0f32) - (*usual_10).color).max(Vec4::splat(0.0f32))), form: Vec2::new(form_43.x.max((-(*usual_10).form.x)), form_43.y), ..Default::default() });
}

#[inline(always)]
pub fn axis_of(emitter: &EmitterRow, palette: &Palette, travel: Vec2, rotation: f32, who: u32) -> Vec2 {
    let mut facing_var0: Vec2 = Vec2::new(1.0f32, 0.0f32);
    let mut short_var1: bool = Default::default();
    let mut turns_var2: f32 = Default::default();
    if ((*palette).facing == TRAVEL) {
        short_var1 = travel.cmpne(Vec2::splat(0.0f32)).any();
    }
    else {
        short_var1 = false;
    }
    let v_19 = short_var1;
    if v_19 {
        facing_var0 = travel.normalize();
    }
    turns_var2 = rotation;
    if ((*palette).facing == SPIN) {
        let v_25 = turns_var2;
        let v_27 = self::random_float(&(*emitter), who, FOR_SPIN);
        turns_var2 = (v_25 + (v_27 * ((*palette).spin + 100.0f32)));
    }
    let v_33 = turns_var2;
    if (v_33 == 0.0f32) {
        let v_36 = facing_var0;
        return v_36;
    }
    let v_37 = turns_var2;
    let v_44 = self::heading((((v_37.rem_euclid(1.0) * 65536.0f32) as u32) << 16u32));
    let v_49 = facing_var0;
    let v_50 = self::turned((v_44.as_vec2() / Vec2::splat(65536.0f32)), v_49);
    return v_50;
}

#[inline(always)]
pub fn showing(quad: &Quad, picture: &Picture) -> Quad {
    let is_rotated_4 = ((*picture).is_rotated != 0u32);
    let extent_7 = ((*picture).extent * (*quad).extent);
    let v_13 = self::turned(((*picture).center * (*quad).extent), (*quad).axis);
    return (Quad { center: ((*quad).center + v_13), extent: select(is_rotated_4, extent_7.yx(), extent_7), axis: select(is_rotated_4, Vec2::new((*quad).axis.y, (-(*quad).axis.x)), (*quad).axis), style: UVec2::new((*picture).style, 0u32), color: (*quad).color, detail: (*picture).corners, ..Default::default() });
}

#[inline(always)]
pub fn shade_of_frame(palette: &Palette, frame: u32) -> u32 {
    if ((*palette).frames == 0u32) {
        return ((*palette).first + (frame.min(((*palette).tags - 1u32)) * LIFE_STEPS));
    }
    let v_25 = self::quotient((((frame.min(((*palette).frames - 1u32)) * LIFE_STEPS) + (*palette).frames) - 1u32), (*palette).frames);
    return ((*palette).first + v_25);
}

#[inline(always)]
pub fn way_of(palette: &Palette, travel: Vec2) -> u32 {
    let mut best_var0: Vec2 = Vec2::new(0.0f32, 0.0f32);
    let mut way_var1: u32 = 0u32;
    'loop1: loop {
        'body1: {
            let v_8 = way_var1;
            if (v_8 < (*palette).ways) {
            }
            else {
                break 'loop1;
            }
            let v_11 = way_var1;
            let v_15 = self::quotient((v_11 << 16u32), (*palette).ways);
            let v_18 = self::heading((v_15 << 16u32));
            let toward_19 = v_18.as_vec2();
            let lead_26 = ((toward_19.x * travel.x) + (toward_19.y * travel.y));
            let v_27 = best_var0;
            let v_28 = way_var1;
            let v_32 = best_var0.y;
            best_var0 = select((lead_26 > v_32), Vec2::new((v_28 as f32), lead_26), v_27);
        }
        let v_36 = way_var1;
        way_var1 = (v_36 + 1u32);
    }
    let v_39 = best_var0.x;
    return (v_39 as u32);
}

#[inline(always)]
pub fn quad_for(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32, style: &Style, rewind: i32, pixel: f32, swatches: &[Swatch]) -> Quad {
    let mut color_var0: Vec4 = Default::default();
    let mut form_var1: Vec2 = Default::default();
    let mut pictured_var2: u32 = Default::default();
    let mut short_var3: bool = Default::default();
    let who_7 = self::identity_of(&(*emitter), id, &(*state));
    let v_8 = self::shown_age(&(*state));
    let v_10 = self::life(&(*emitter), who_7);
    let by_age_15 = ((v_8 as f32) / (v_10.max(1i32) as f32)).clamp(0.0, 1.0);
    let v_16 = self::phase_of(&(*palette), id);
    let by_time_25 = select(((*palette).cycles != 0u32), (((v_16 >> 16u32) as f32) / 65536.0f32), by_age_15);
    let lived_30 = select(((*palette).driver == BY_AGE), by_time_25, (*style).driven);
    let first_31 = self::first_shade(&(*palette), &(*state));
    let steps_33 = (lived_30 * 63.0f32);
    let passed_36 = (steps_33 as u32).min(62u32);
    let t_38 = (steps_33 - (passed_36 as f32));
    let v_43 = &swatches[(first_31 + passed_36) as usize].color;
    let v_50 = &swatches[((first_31 + passed_36) + 1u32) as usize].color;
    color_var0 = ((*v_43) + ((*v_50) - (*v_43)) * t_38);
    let v_57 = &swatches[(first_31 + passed_36) as usize].form;
    let v_64 = &swatches[((first_31 + passed_36) + 1u32) as usize].form;
    form_var1 = ((*v_57) + ((*v_64) - (*v_57)) * t_38);
    if ((*palette).varies != 0u32) {
        let birth_71 = self::variation(&(*emitter), &(*palette), first_31, 0u32, who_7, swatches);
        let death_73 = self::variation(&(*emitter), &(*palette), first_31, 1u32, who_7, swatches);
        let v_74 = color_var0;
        color_var0 = (v_74 + (birth_71.color + (death_73.color - birth_71.color) * lived_30)).max(Vec4::splat(0.0f32));
        let v_82 = form_var1;
        form_var1 = (v_82 + (birth_71.form + (death_73.form - birth_71.form) * lived_30));
    }
    let v_87 = color_var0;
    color_var0 = (v_87 * (*style).tint);
    let v_91 = form_var1.x;
    let v_95 = form_var1.y;
    form_var1 = Vec2::new((v_91 * (*style).size), (v_95 + (*style).turns));
    pictured_var2 = (first_31 + ((lived_30 * 64.0f32) as u32).min(63u32));
    let v_108 = self::unpack_bend((*state).bend);
    let travel_113 = (((*state).velocity + v_108).as_vec2() / Vec2::splat(65536.0f32));
    if ((*palette).ways > 1u32) {
        let v_119 = self::quotient((*palette).frames, (*palette).ways);
        let each_121 = v_119.max(1u32);
        let v_122 = self::way_of(&(*palette), travel_113);
        let v_131 = self::shade_of_frame(&(*palette), ((v_122 * each_121) + ((lived_30 * (each_121 as f32)) as u32).min((each_121 - 1u32))));
        pictured_var2 = v_131;
    }
    if ((*style).frame != 0u32) {
        let v_138 = self::shade_of_frame(&(*palette), ((*style).frame - 1u32));
        pictured_var2 = v_138;
    }
    let v_140 = pictured_var2;
    let picture_143 = &swatches[v_140 as usize].picture;
    let v_145 = form_var1.x;
    let v_148 = self::random_float(&(*emitter), who_7, FOR_SIZE);
    let size_154 = (v_145 * (1.0f32 + ((*palette).size_spread * v_148))).max(0.0f32);
    let shown_155 = size_154.max(pixel);
    let v_157 = color_var0.w;
    let opacity_162 = (v_157.clamp(0.0, 1.0) * ((size_154 * size_154) / (shown_155 * shown_155)));
    if ((*palette).facing == MIRROR) {
        short_var3 = (travel_113.x < 0.0f32);
    }
    else {
        short_var3 = false;
    }
    let is_mirrored_172 = short_var3;
    let v_173 = self::shown_position(&(*emitter), &(*state), rewind);
    let v_175 = self::wrapping_offset(v_173, (*palette).shift);
    let v_191 = form_var1.y;
    let v_192 = self::axis_of(&(*emitter), &(*palette), travel_113, v_191, who_7);
    let v_195 = color_var0;
    let placed_202 = (Quad { center: (v_175.as_vec2() / Vec2::splat(65536.0f32)), extent: (Vec2::new((select(is_mirrored_172, (-shown_155), shown_155) + (travel_113.length() * (*palette).stretch)), shown_155) / Vec2::splat((*picture_143).width)), axis: v_192, style: UVec2::splat(0u32), color: (Vec4::from((v_195.xyz(), (*palette).covers)) * opacity_162), detail: Vec4::splat(0.0f32), ..Default::default() });
    let v_203 = self::showing(&placed_202, &(*picture_143));
    return v_203;
}

#[inline(always)]
pub fn place_on(board: &Board, position: IVec2) -> IVec2 {
    let v_11 = self::scale2(((position >> UVec2::splat(4u32)) - ((*board).low >> UVec2::splat(4u32))), (*board).fineness);
    return (v_11 + (*board).start);
}

#[inline(always)]
pub fn place_within(board: &Board, position: IVec2) -> IVec2 {
    let offset_10 = ((position.max((*board).low).min((*board).high) - (*board).low).as_uvec2() >> UVec2::splat(4u32));
    let fineness_12 = ((*board).fineness as u32);
    return ((((offset_10 >> UVec2::splat(16u32)) * fineness_12) + (((offset_10 & UVec2::splat(65535u32)) * fineness_12) >> UVec2::splat(16u32))).as_ivec2() + (*board).start);
}

#[inline(always)]
pub fn cell_number(board: &Board, place: IVec2) -> u32 {
    return ((((place.y >> CELL_BITS) as u32) * (*board).columns) + ((place.x >> CELL_BITS) as u32));
}

#[inline(always)]
pub fn corner_steps(board: &Board) -> UVec4 {
    return UVec4::new(0u32, 1u32, (*board).columns, ((*board).columns + 1u32));
}

#[inline(always)]
pub fn plane_start(board: &Board, plane: u32) -> u32 {
    return ((*board).nodes + ((plane * (*board).columns) * (*board).rows));
}

#[inline(always)]
pub fn share_of_cell(place: IVec2) -> IVec2 {
    return ((place >> UVec2::splat(4u32)) & IVec2::splat(255i32));
}

#[inline(always)]
pub fn corner_shares(far: IVec2, whole: i32) -> IVec4 {
    let near_3 = (IVec2::splat(whole) - far);
    return IVec4::new((near_3.x * near_3.y), (far.x * near_3.y), (near_3.x * far.y), (far.x * far.y));
}

#[inline(always)]
pub fn tile_index(space: &SpaceRow, cell: UVec2) -> u32 {
    return (((cell.y >> TILE_Y_BITS) * (*space).tiles.x) + (cell.x >> TILE_X_BITS));
}

#[inline(always)]
pub fn cells_across(space: &SpaceRow) -> u32 {
    return ((*space).tiles.x << TILE_X_BITS);
}

#[inline(always)]
pub fn node_position(space: &SpaceRow, cell: UVec2) -> IVec2 {
    return (((*space).corner + (cell << UVec2::splat(((*space).cell_bits & 31u32))).as_ivec2()) * ONE);
}

#[inline(always)]
pub fn place_on_grid(space: &SpaceRow, position: IVec2) -> IVec2 {
    return (((position >> UVec2::splat(8u32)) - ((*space).corner * WHOLE)) >> UVec2::splat(((*space).cell_bits & 31u32)));
}

#[inline(always)]
pub fn is_within_border(space: &SpaceRow, cell: IVec2) -> bool {
    let tile_5 = (cell >> UVec2::new(4u32, 2u32));
    return (tile_5.cmpge(IVec2::new(1i32, 2i32)).all() & tile_5.cmplt(((*space).tiles - BORDER).as_ivec2()).all());
}

#[inline(always)]
pub fn own(plane: u32, stencil: &mut impl Stencil) -> i32 {
    let v_2 = stencil.plane_at(plane, HERE);
    return v_2;
}

#[inline(always)]
pub fn face_at(planes: u32, axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_6 = stencil.plane_at((planes + (axis.y as u32)), offset);
    return v_6;
}

#[inline(always)]
pub fn set_face(planes: u32, axis: IVec2, value: i32, stencil: &mut impl Stencil) {
    stencil.set_plane((planes + (axis.y as u32)), value);
    return;
}

#[inline(always)]
pub fn near_faces(planes: u32, stencil: &mut impl Stencil) -> IVec2 {
    let v_1 = self::own(planes, stencil);
    let v_4 = self::own((planes + 1u32), stencil);
    return IVec2::new(v_1, v_4);
}

#[inline(always)]
pub fn far_faces(planes: u32, stencil: &mut impl Stencil) -> IVec2 {
    let v_2 = stencil.plane_at(planes, ACROSS);
    let v_6 = stencil.plane_at((planes + 1u32), DOWN);
    return IVec2::new(v_2, v_6);
}

#[inline(always)]
pub fn corners(plane: u32, stencil: &mut impl Stencil) -> IVec4 {
    let v_1 = self::own(plane, stencil);
    let v_3 = stencil.plane_at(plane, ACROSS);
    let v_5 = stencil.plane_at(plane, DOWN);
    let v_9 = stencil.plane_at(plane, IVec2::new(1i32, 1i32));
    return IVec4::new(v_1, v_3, v_5, v_9);
}

#[inline(always)]
pub fn neighbours(plane: u32, stencil: &mut impl Stencil) -> IVec4 {
    let v_4 = stencil.plane_at(plane, IVec2::new((-1i32), 0i32));
    let v_8 = stencil.plane_at(plane, IVec2::new(0i32, (-1i32)));
    let v_10 = stencil.plane_at(plane, ACROSS);
    let v_12 = stencil.plane_at(plane, DOWN);
    return IVec4::new(v_4, v_8, v_10, v_12);
}

#[inline(always)]
pub fn round_node(plane: u32, stencil: &mut impl Stencil) -> IVec4 {
    let v_1 = self::own(plane, stencil);
    let v_5 = stencil.plane_at(plane, IVec2::new((-1i32), 0i32));
    let v_9 = stencil.plane_at(plane, IVec2::new(0i32, (-1i32)));
    let v_13 = stencil.plane_at(plane, IVec2::new((-1i32), (-1i32)));
    return IVec4::new(v_1, v_5, v_9, v_13);
}

#[inline(always)]
pub fn by_face(at_corners: IVec4) -> IVec4 {
    return (at_corners.xxyz() + at_corners.zyww());
}

#[inline(always)]
pub fn firmness(friction: i32, viscosity: i32) -> i32 {
    return (3i32 * friction).max((viscosity >> 1u32)).min(WHOLE);
}

#[inline(always)]
pub fn sum_of(four: IVec4) -> i32 {
    return (((four.x + four.y) + four.z) + four.w);
}

#[inline(always)]
pub fn least_of(four: IVec4) -> i32 {
    return four.x.min(four.y).min(four.z.min(four.w));
}

#[inline(always)]
pub fn most_of(four: IVec4) -> i32 {
    return four.x.max(four.y).max(four.z.max(four.w));
}

#[inline(always)]
pub fn at_deepest_corner(plane: u32, stencil: &mut impl Stencil) -> i32 {
    let clearance_2 = self::corners(CLEARANCE, stencil);
    let values_3 = self::corners(plane, stencil);
    let pair_9 = IVec2::select(clearance_2.xy().cmple(clearance_2.zw()), values_3.xy(), values_3.zw());
    return select((clearance_2.x.min(clearance_2.z) <= clearance_2.y.min(clearance_2.w)), pair_9.x, pair_9.y);
}

#[inline(always)]
pub fn calmed(space: &SpaceRow, axis: IVec2, stencil: &mut impl Stencil) -> i32 {
    let velocity_4 = self::face_at(INFLOW, axis, HERE, stencil);
    let most_9 = ((CALMING * (*space).time_scale) >> TIME_BITS);
    let loss_17 = (((velocity_4 * (*space).time_scale) + 4096i32) >> 13u32).max((-most_9)).min(most_9);
    let v_19 = self::own(51u32, stencil);
    let v_22 = stencil.plane_at(51u32, (-axis));
    return (velocity_4 - select((v_19.max(v_22) > 0i32), loss_17, 0i32));
}

#[inline(always)]
pub fn link_face(space: &SpaceRow, axis: IVec2, stencil: &mut impl Stencil) {
    let v_3 = self::own(FILL, stencil);
    let v_6 = stencil.plane_at(FILL, (-axis));
    let fills_7 = IVec2::new(v_3, v_6);
    let fuller_10 = fills_7.x.max(fills_7.y);
    let depth_26 = self::ratio(((fuller_10 - WET).max(0i32).min(FULL) * FULL), (fuller_10.min(1536i32) - fills_7.x.min(fills_7.y)).max(1i32));
    let v_28 = self::own(WEIGHT, stencil);
    let v_31 = stencil.plane_at(WEIGHT, (-axis));
    let weights_32 = IVec2::new(v_28, v_31);
    let wet_weights_37 = IVec2::select(fills_7.cmpgt(IVec2::splat(512i32)), weights_32, weights_32.yx());
    let mass_46 = ((wet_weights_37.x + wet_weights_37.y) * depth_26.max(256i32).min(FULL)).max(131072i32);
    let mobility_48 = self::ratio(33554432i32, mass_46);
    let v_51 = self::face_at(OPENING, axis, HERE, stencil);
    let v_52 = self::part(mobility_48, v_51);
    let conductance_56 = select((fuller_10 > WET), v_52, 0i32);
    let opening_59 = self::ratio((conductance_56 * ONE), mobility_48);
    let v_61 = self::own(CLEARANCE, stencil);
    let v_64 = stencil.plane_at(CLEARANCE, axis.yx());
    let is_own_deeper_65 = (v_61 <= v_64);
    let v_68 = self::face_at(WALL_VELOCITY, axis, axis.yx(), stencil);
    let v_71 = self::face_at(WALL_VELOCITY, axis, HERE, stencil);
    let wall_72 = select(is_own_deeper_65, v_71, v_68);
    self::set_face(MOBILITY, axis, select((conductance_56 > 0i32), mobility_48, 0i32), stencil);
    self::set_face(CONDUCTANCE, axis, conductance_56, stencil);
    let velocity_79 = self::calmed(&(*space), axis, stencil);
    let v_82 = self::scale((velocity_79 - wall_72), opening_59);
    self::set_face(FLUX, axis, (wall_72 + v_82), stencil);
    self::set_face(CALMED, axis, velocity_79, stencil);
    return;
}

#[inline(always)]
pub fn link_faces(space: &SpaceRow, stencil: &mut impl Stencil) {
    self::link_face(&(*space), ACROSS, stencil);
    self::link_face(&(*space), DOWN, stencil);
    return;
}

#[inline(always)]
pub fn cells_a_tick(space: &SpaceRow, volume: i32) -> i32 {
    let pace_6 = ((*space).inverse_time_scale * 64i32).min(ONE);
    let v_13 = self::scale(((volume * 4i32) << ((*space).cell_bits & 31u32)), pace_6);
    return v_13;
}

#[inline(always)]
pub fn slack(stencil: &mut impl Stencil) -> i32 {
    let v_1 = self::corners(NODE_ROOM, stencil);
    let rooms_2 = self::by_face(v_1);
    let v_9 = self::corners(NODE_VOLUME, stencil);
    let v_10 = self::by_face(v_9);
    let wanting_11 = (((rooms_2 * 13i32) >> UVec4::splat(4u32)) - v_10);
    let v_18 = self::least_of(IVec4::select(rooms_2.cmplt(IVec4::splat(512i32)), IVec4::splat(1024i32), wanting_11));
    let v_21 = self::most_of(rooms_2);
    return (v_18.max(0i32) * i32::from((v_21 >= 512i32)));
}

#[inline(always)]
pub fn excess(stencil: &mut impl Stencil) -> i32 {
    let v_1 = self::corners(NODE_VOLUME, stencil);
    let v_2 = self::sum_of(v_1);
    let v_4 = self::corners(NODE_ROOM, stencil);
    let v_5 = self::sum_of(v_4);
    let over_8 = ((v_2 - v_5) >> 2u32);
    let v_10 = self::near_faces(OPENING, stencil);
    let v_12 = self::far_faces(OPENING, stencil);
    let openings_13 = IVec4::from((v_10, v_12));
    let v_15 = self::neighbours(FILL, stencil);
    let v_22 = self::least_of(IVec4::select(openings_13.cmpeq(IVec4::splat(0i32)), IVec4::splat(1024i32), v_15));
    let is_deep_24 = (v_22 > WET);
    let v_26 = self::own(FRICTION, stencil);
    let tolerance_29 = v_26.max(LIQUID_TOLERANCE).min(GRAIN_TOLERANCE);
    let beyond_32 = (over_8 - over_8.max((-tolerance_29)).min(tolerance_29));
    return select(is_deep_24, beyond_32, beyond_32.max(0i32));
}

#[inline(always)]
pub fn is_known(axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> bool {
    let v_3 = self::face_at(CONDUCTANCE, axis, offset, stencil);
    let v_7 = self::face_at(OPENING, axis, offset, stencil);
    return ((v_3 > 0i32) | (v_7 < 16i32));
}

#[inline(always)]
pub fn wet_mean(plane: u32, stencil: &mut impl Stencil) -> i32 {
    let v_2 = self::round_node(FILL, stencil);
    let is_wet_6 = IVec4::from(v_2.cmpgt(IVec4::splat(512i32)));
    let v_7 = self::round_node(plane, stencil);
    let v_9 = self::sum_of((v_7 * is_wet_6));
    let v_10 = self::sum_of(is_wet_6);
    let v_13 = self::ratio(v_9, v_10.max(1i32));
    return v_13;
}

#[inline(always)]
pub fn start_unknown(plane: u32, value: i32, stencil: &mut impl Stencil) {
    stencil.set_plane(plane, value);
    stencil.set_plane((plane + EARLIER), value);
    return;
}

#[inline(always)]
pub fn pose_equations(space: &SpaceRow, stencil: &mut impl Stencil) {
    let v_2 = self::near_faces(CONDUCTANCE, stencil);
    let v_4 = self::far_faces(CONDUCTANCE, stencil);
    let conductances_5 = (v_2 + v_4);
    let v_7 = self::own(FILL, stencil);
    let wet_17 = (-i32::from(((v_7 > WET) & ((conductances_5.x + conductances_5.y) > 0i32))));
    let v_19 = self::far_faces(FLUX, stencil);
    let v_21 = self::near_faces(FLUX, stencil);
    let outflow_22 = (v_19 - v_21);
    let v_28 = self::slack(stencil);
    let v_31 = self::cells_a_tick(&(*space), (v_28 >> 2u32));
    stencil.set_plane(DEMANDS, (((-outflow_22.x) - outflow_22.y) - v_31));
    stencil.set_plane(39u32, (outflow_22.x - outflow_22.y));
    let v_39 = self::own(FLUX, stencil);
    let v_44 = stencil.plane_at(FLUX, IVec2::new(0i32, (-1i32)));
    let v_47 = self::own(35u32, stencil);
    let v_53 = stencil.plane_at(35u32, IVec2::new((-1i32), 0i32));
    stencil.set_plane(40u32, (((v_39 - v_44) + v_47) - v_53));
    let v_56 = self::excess(stencil);
    let v_57 = self::cells_a_tick(&(*space), v_56);
    let v_59 = self::shrink(v_57, 4u32);
    stencil.set_plane(41u32, v_59);
    let stiffness_71 = select(((*space).has_shear != 0u32), (4i32 * conductances_5.x.max(conductances_5.y)), (conductances_5.x + conductances_5.y));
    let v_76 = self::ratio(64512i32, stiffness_71.max(16i32));
    stencil.set_plane(STEP_SIZE, (v_76 & wet_17));
    let v_79 = self::own(CONDUCTANCE, stencil);
    let v_84 = stencil.plane_at(CONDUCTANCE, IVec2::new(0i32, (-1i32)));
    let v_87 = self::own(33u32, stencil);
    let v_93 = stencil.plane_at(33u32, IVec2::new((-1i32), 0i32));
    let at_node_94 = (((v_79 + v_84) + v_87) + v_93);
    let v_97 = self::is_known(ACROSS, HERE, stencil);
    let v_102 = self::is_known(ACROSS, IVec2::new(0i32, (-1i32)), stencil);
    let v_106 = self::is_known(DOWN, HERE, stencil);
    let v_112 = self::is_known(DOWN, IVec2::new((-1i32), 0i32), stencil);
    let is_inside_113 = (((v_97 & v_102) & v_106) & v_112);
    let shears_122 = (-i32::from(((is_inside_113 & (at_node_94 > 0i32)) & ((*space).has_shear != 0u32))));
    let v_129 = self::ratio(64512i32, (2i32 * at_node_94).max(16i32));
    stencil.set_plane(NODE_STEP_SIZE, (v_129 & shears_122));
    let v_133 = self::wet_mean(FRICTION, stencil);
    stencil.set_plane(NODE_FRICTION, v_133);
    let v_136 = self::wet_mean(VISCOSITY, stencil);
    stencil.set_plane(NODE_VISCOSITY, v_136);
    let v_139 = self::own(VISCOSITY, stencil);
    let v_141 = self::own(VISCOSITY, stencil);
    let v_144 = self::corners(CLEARANCE, stencil);
    let v_145 = self::least_of(v_144);
    stencil.set_plane(COHESION, select((v_145 > 0i32), (v_139 * v_141), 0i32));
    let v_152 = self::own(51u32, stencil);
    self::start_unknown(PRESSURE, (v_152 & wet_17), stencil);
    let v_156 = self::own(52u32, stencil);
    self::start_unknown(STRETCH, ((v_156 & wet_17) & (-((*space).has_shear as i32))), stencil);
    let v_164 = self::own(53u32, stencil);
    self::start_unknown(SHEAR, (v_164 & shears_122), stencil);
    let v_168 = self::own(54u32, stencil);
    let v_172 = self::shrink((v_168 * LASTING_CROWDING), 8u32);
    self::start_unknown(CROWDING, (v_172 & wet_17), stencil);
    return;
}

#[inline(always)]
pub fn sweep_number(number: u32) -> Sweep {
    let v_8 = self::ratio(1024i32, (((2u32 * number) + 3u32) as i32));
    return (Sweep { momentum: (WHOLE - v_8), dither: ((((number * 159u32) + 128u32) & 255u32) as i32), ..Default::default() });
}

#[inline(always)]
pub fn stepped(now: i32, before: i32, residual: i32, size: i32, sweep: &Sweep) -> i32 {
    let in_quarters_12 = (((residual.max((-262143i32)).min(262143i32) * size) + 128i32) >> 8u32);
    return (now + ((((in_quarters_12 * ((WHOLE + (*sweep).momentum) >> 2u32)) + ((now - before) * (*sweep).momentum)) + (*sweep).dither) >> 8u32));
}

#[inline(always)]
pub fn conducted(axis: IVec2, offset: IVec2, difference: i32, stencil: &mut impl Stencil) -> i32 {
    let v_4 = self::face_at(CONDUCTANCE, axis, offset, stencil);
    return (((v_4 * difference) + 32i32) >> MOBILITY_BITS);
}

#[inline(always)]
pub fn fall_of(unknown: u32, axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_4 = stencil.unknown_at(unknown, (offset - axis));
    let v_5 = stencil.unknown_at(unknown, offset);
    return (v_4 - v_5);
}

#[inline(always)]
pub fn relax_potential(unknown: u32, before: i32, sweep: &Sweep, stencil: &mut impl Stencil) -> i32 {
    let v_7 = self::fall_of(unknown, ACROSS, HERE, stencil);
    let v_8 = self::conducted(ACROSS, HERE, v_7, stencil);
    let v_13 = self::fall_of(unknown, ACROSS, ACROSS, stencil);
    let v_14 = self::conducted(ACROSS, ACROSS, v_13, stencil);
    let across_15 = (v_8 - v_14);
    let v_20 = self::fall_of(unknown, DOWN, HERE, stencil);
    let v_21 = self::conducted(DOWN, HERE, v_20, stencil);
    let v_26 = self::fall_of(unknown, DOWN, DOWN, stencil);
    let v_27 = self::conducted(DOWN, DOWN, v_26, stencil);
    let down_28 = (v_21 - v_27);
    let v_33 = self::own(((DEMANDS + unknown) - PRESSURE), stencil);
    let residual_35 = ((v_33 + across_15) + down_28);
    let v_37 = stencil.unknown_at(unknown, HERE);
    let v_39 = self::own(STEP_SIZE, stencil);
    let next_40 = self::stepped(v_37, before, residual_35, v_39, &(*sweep));
    return next_40.max(select((unknown == PRESSURE), 0i32, (-2097152i32))).min(2097151i32);
}

#[inline(always)]
pub fn stress_on(axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_3 = self::fall_of(STRETCH, axis, offset, stencil);
    let stretch_7 = (v_3 * (axis.y - axis.x));
    let v_9 = self::fall_of(PRESSURE, axis, offset, stencil);
    let v_15 = self::fall_of(SHEAR, axis.yx(), (offset + axis.yx()), stencil);
    return ((v_9 + stretch_7) - v_15);
}

#[inline(always)]
pub fn stressed_flux(axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_2 = self::stress_on(axis, offset, stencil);
    let v_3 = self::conducted(axis, offset, v_2, stencil);
    return v_3;
}

#[inline(always)]
pub fn yielded(stress: i32, pressure: i32, friction: i32, viscosity: i32) -> i32 {
    let tried_6 = stress.max((-1048576i32)).min(MOST_SHEAR);
    let most_11 = ((pressure.max(0i32) * friction) >> 8u32);
    let held_13 = tried_6.max((-most_11)).min(most_11);
    let v_17 = self::shrink(((tried_6 - held_13) * viscosity), 8u32);
    return (held_13 + v_17);
}

#[inline(always)]
pub fn relax_stresses(before: IVec3, sweep: &Sweep, stencil: &mut impl Stencil) -> IVec3 {
    let v_4 = self::stressed_flux(ACROSS, HERE, stencil);
    let v_7 = self::stressed_flux(DOWN, HERE, stencil);
    let near_8 = IVec2::new(v_4, v_7);
    let v_11 = self::stressed_flux(ACROSS, ACROSS, stencil);
    let v_14 = self::stressed_flux(DOWN, DOWN, stencil);
    let outflow_16 = (IVec2::new(v_11, v_14) - near_8);
    let v_22 = self::stressed_flux(ACROSS, IVec2::new(0i32, (-1i32)), stencil);
    let v_30 = self::stressed_flux(DOWN, IVec2::new((-1i32), 0i32), stencil);
    let turn_31 = (((near_8.x - v_22) + near_8.y) - v_30);
    let v_34 = stencil.unknown_at(PRESSURE, HERE);
    let v_37 = stencil.unknown_at(STRETCH, HERE);
    let v_40 = stencil.unknown_at(SHEAR, HERE);
    let now_41 = IVec3::new(v_34, v_37, v_40);
    let v_45 = self::own(DEMANDS, stencil);
    let v_51 = self::own(STEP_SIZE, stencil);
    let pressure_52 = self::stepped(now_41.x, before.x, ((v_45 - outflow_16.x) - outflow_16.y), v_51, &(*sweep));
    let v_56 = self::own(39u32, stencil);
    let v_62 = self::own(STEP_SIZE, stencil);
    let stretch_63 = self::stepped(now_41.y, before.y, ((v_56 + outflow_16.x) - outflow_16.y), v_62, &(*sweep));
    let v_67 = self::own(40u32, stencil);
    let v_70 = self::own(NODE_STEP_SIZE, stencil);
    let shear_71 = self::stepped(now_41.z, before.z, (v_67 + turn_31), v_70, &(*sweep));
    let v_77 = stencil.unknown_at(PRESSURE, IVec2::new((-1i32), 0i32));
    let v_82 = stencil.unknown_at(PRESSURE, IVec2::new(0i32, (-1i32)));
    let earlier_84 = now_41.x.max(v_77.max(v_82));
    let v_87 = stencil.unknown_at(PRESSURE, ACROSS);
    let v_90 = stencil.unknown_at(PRESSURE, DOWN);
    let round_cell_92 = earlier_84.max(v_87.max(v_90));
    let v_97 = stencil.unknown_at(PRESSURE, IVec2::new((-1i32), (-1i32)));
    let at_node_98 = earlier_84.max(v_97);
    let v_100 = self::own(COHESION, stencil);
    let v_105 = self::own(FRICTION, stencil);
    let v_107 = self::own(VISCOSITY, stencil);
    let v_108 = self::yielded(stretch_63, round_cell_92, v_105, v_107);
    let v_110 = self::own(NODE_FRICTION, stencil);
    let v_112 = self::own(NODE_VISCOSITY, stencil);
    let v_113 = self::yielded(shear_71, at_node_98, v_110, v_112);
    return IVec3::new(pressure_52.max((-v_100)).min(2097151i32), v_108, v_113);
}

#[inline(always)]
pub fn stress_face(axis: IVec2, stencil: &mut impl Stencil) {
    let mobility_3 = self::face_at(MOBILITY, axis, HERE, stencil);
    let v_5 = self::stress_on(axis, HERE, stencil);
    let gain_10 = (((mobility_3 * v_5) + 32i32) >> MOBILITY_BITS);
    let v_13 = self::face_at(INFLOW, axis, HERE, stencil);
    let v_16 = self::face_at(CALMED, axis, HERE, stencil);
    let velocity_20 = select((mobility_3 > 0i32), (v_16 + gain_10), v_13);
    self::set_face(SOLVED, axis, velocity_20.max((-262128i32)).min(FASTEST), stencil);
    let v_28 = self::fall_of(CROWDING, axis, HERE, stencil);
    self::set_face(SOLVED_DRIFT, axis, (((mobility_3 * v_28) + 32i32) >> MOBILITY_BITS).max((-65532i32)).min(65532i32), stencil);
    return;
}

#[inline(always)]
pub fn stress_faces(stencil: &mut impl Stencil) {
    self::stress_face(ACROSS, stencil);
    self::stress_face(DOWN, stencil);
    return;
}

#[inline(always)]
pub fn with_forces(emitter: &EmitterRow, member: &MemberRow) -> EmitterRow {
    let mut whole_var0: EmitterRow = Default::default();
    whole_var0 = (*emitter);
    whole_var0.push = (*member).push;
    whole_var0.keep = (*member).keep;
    whole_var0.forces = (*member).forces;
    whole_var0.bend_keep = 0i32;
    let v_11 = whole_var0;
    return v_11;
}

#[inline(always)]
pub fn straightened(state: &State) -> State {
    let v_4 = self::unpack_bend((*state).bend);
    let v_7 = self::hold_within(((*state).velocity + v_4), TOP_SPEED);
    return (State { position: (*state).position, velocity: v_7, bend: 0u32, status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn cell_row(space: &SpaceRow, state: &State, outside: u32) -> u32 {
    let v_4 = self::place_on_grid(&(*space), (*state).position);
    let cell_7 = (v_4 >> UVec2::splat(8u32));
    let v_8 = self::is_moving(&(*state));
    let v_9 = self::is_within_border(&(*space), cell_7);
    let is_counted_10 = (v_8 & v_9);
    let held_14 = select(is_counted_10, cell_7, IVec2::splat(0i32)).as_uvec2();
    let in_tile_23 = (((held_14.y & 3u32) << TILE_X_BITS) | (held_14.x & 15u32));
    let v_24 = self::tile_index(&(*space), held_14);
    return select(is_counted_10, ((v_24 * LANES) + in_tile_23), outside);
}

#[inline(always)]
pub fn first_row_of(space: &SpaceRow, material: u32) -> u32 {
    return (((material * (*space).tiles.x) * (*space).tiles.y) * LANES);
}

#[inline(always)]
pub fn deposit_of(space: &SpaceRow, state: &State) -> Deposit {
    let v_3 = self::place_on_grid(&(*space), (*state).position);
    let far_12 = (((v_3 >> UVec2::splat(3u32)) & IVec2::splat(31i32)) | IVec2::splat(1i32));
    let near_15 = (IVec2::splat(32i32) - far_12);
    let velocity_24 = self::hold_within((((*state).velocity + IVec2::splat(128i32)) >> UVec2::splat(8u32)), 16383i32);
    let shares_37 = IVec4::new((near_15.x * near_15.y), (far_12.x * near_15.y), (near_15.x * far_12.y), (far_12.x * far_12.y));
    return (Deposit { shares: shares_37.as_uvec4(), momenta: IVec4::from(((near_15 * velocity_24), (far_12 * velocity_24))), ..Default::default() });
}

#[inline(always)]
pub fn wrapping_deposits(a: &Deposit, b: &Deposit) -> Deposit {
    return (Deposit { shares: (*a).shares.wrapping_add((*b).shares.spread()), momenta: (*a).momenta.wrapping_add((*b).momenta.spread()), ..Default::default() });
}

#[inline(always)]
pub fn is_overfull(deposit: &Deposit) -> bool {
    let shares_4 = (*deposit).shares.min(UVec4::splat(536870912u32));
    return ((((shares_4.x + shares_4.y) + shares_4.z) + shares_4.w) >= 2097152u32);
}

#[inline(always)]
pub fn pack_velocity(velocity: IVec2) -> u32 {
    let v_7 = self::pack_halves(((velocity + IVec2::splat(4i32)) >> UVec2::splat(3u32)));
    return v_7;
}

#[inline(always)]
pub fn carried(space: &SpaceRow, flow: &Flow, id: u32, state: &State) -> State {
    let v_5 = self::place_on_grid(&(*space), (*state).position);
    let share_8 = (v_5 & IVec2::splat(255i32));
    let shares_10 = self::halves_of((*flow).shares);
    let v_13 = self::halves_of((*flow).kick.x);
    let v_16 = self::halves_of((*flow).kick.y);
    let v_17 = self::between(v_13, v_16, share_8);
    let kick_20 = (v_17 >> UVec2::splat(1u32));
    let v_23 = self::part2((*state).velocity, shares_10.x);
    let velocity_26 = self::hold_within((v_23 + kick_20), TOP_SPEED);
    let v_29 = self::halves_of((*flow).motion.x);
    let v_32 = self::halves_of((*flow).motion.y);
    let v_34 = self::between(v_29, v_32, share_8.xx());
    let top_37 = (v_34 >> UVec2::splat(4u32));
    let v_40 = self::halves_of((*flow).motion.z);
    let v_43 = self::halves_of((*flow).motion.w);
    let v_45 = self::between(v_40, v_43, share_8.xx());
    let bottom_48 = (v_45 >> UVec2::splat(4u32));
    let v_50 = self::between(top_37, bottom_48, share_8.yy());
    let motion_53 = (v_50 >> UVec2::splat(5u32));
    let v_55 = self::wrapping_stir((*space).seed, id);
    let stirred_62 = (((2i32 * v_55) + IVec2::splat(1i32)) * (*flow).stir);
    let v_67 = self::part2(velocity_26, (shares_10.y - WHOLE));
    let bend_68 = ((motion_53 + stirred_62) + v_67);
    let v_70 = self::pack_bend(bend_68);
    return (State { position: (*state).position, velocity: velocity_26, bend: v_70, status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn add_to_plane(plane: u32, kept: i32, more: i32, stencil: &mut impl Stencil) {
    let v_3 = self::own(plane, stencil);
    stencil.set_plane(plane, ((v_3 & kept) + more));
    return;
}

#[inline(always)]
pub fn add_to_planes(first: u32, kept: i32, more: IVec4, stencil: &mut impl Stencil) {
    self::add_to_plane(first, kept, more.x, stencil);
    self::add_to_plane((first + 1u32), kept, more.y, stencil);
    self::add_to_plane((first + 2u32), kept, more.z, stencil);
    self::add_to_plane((first + 3u32), kept, more.w, stencil);
    return;
}

#[inline(always)]
pub fn scale4(value: IVec4, factor: i32) -> IVec4 {
    let v_3 = self::scale2(value.xy(), factor);
    let v_5 = self::scale2(value.zw(), factor);
    return IVec4::from((v_3, v_5));
}

#[inline(always)]
pub fn absorb(material: &MaterialRow, deposit: &Deposit, is_first: bool, stencil: &mut impl Stencil) {
    let kept_5 = select(is_first, 0i32, (-1i32));
    let shares_10 = (*deposit).shares.min(UVec4::splat(4194304u32)).as_ivec4();
    let v_12 = self::scale4(shares_10, (*material).volume);
    let volumes_15 = v_12.min(IVec4::splat(16384i32));
    self::add_to_planes(VOLUMES, kept_5, volumes_15, stencil);
    let v_18 = self::by_face(shares_10);
    let v_22 = self::scale4((v_18 * 8i32), (*material).mass);
    self::add_to_planes(MASSES, kept_5, v_22, stencil);
    let v_25 = self::is_overfull(&(*deposit));
    let v_32 = self::scale4(((*deposit).momenta & IVec4::splat(select(v_25, 0i32, (-1i32)))), (*material).mass);
    self::add_to_planes(MOMENTA, kept_5, v_32, stencil);
    let v_33 = self::sum_of(volumes_15);
    let volume_35 = v_33.min(MOST_VOLUME);
    self::add_to_planes(CONTENTS, kept_5, (IVec4::new(1i32, (*material).weight, (*material).friction, (*material).viscosity) * volume_35), stencil);
    return;
}

#[inline(always)]
pub fn given_to_face(planes: u32, axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_3 = self::face_at(planes, axis, offset, stencil);
    let v_7 = self::face_at((planes + 2u32), axis, (offset - axis), stencil);
    return (v_3 + v_7);
}

#[inline(always)]
pub fn on_face(planes: u32, axis: IVec2, is_empty: bool, stencil: &mut impl Stencil) -> i32 {
    let v_4 = self::given_to_face(planes, axis, axis.yx(), stencil);
    let v_9 = self::given_to_face(planes, axis, (-axis.yx()), stencil);
    let beside_12 = ((v_4 >> 1u32) + (v_9 >> 1u32));
    let v_14 = self::given_to_face(planes, axis, HERE, stencil);
    return select(is_empty, beside_12, v_14);
}

#[inline(always)]
pub fn mean_velocity(axis: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_3 = self::given_to_face(MASSES, axis, HERE, stencil);
    let is_empty_5 = (v_3 == 0i32);
    let v_7 = self::on_face(MASSES, axis, is_empty_5, stencil);
    let mass_10 = ((v_7 as u32) | 1u32);
    let momentum_12 = self::on_face(MOMENTA, axis, is_empty_5, stencil);
    let lead_13 = mass_10.leading_zeros();
    let raise_19 = ((lead_13.max(8u32) - 8u32) & 31u32);
    let top_36 = ((momentum_12.unsigned_abs() >> ((8u32 - lead_13.min(8u32)) & 31u32)).min((1073741824u32 >> (raise_19 & 31u32))) << (raise_19 & 31u32));
    let v_42 = self::quotient(top_36, ((mass_10 << (lead_13 & 31u32)) >> 20u32));
    let v_45 = self::with_sign(v_42.min(262128u32), momentum_12);
    return v_45;
}

#[inline(always)]
pub fn opening_between(one: i32, other: i32) -> i32 {
    let outside_6 = (one.max(0i32) + other.max(0i32));
    let v_14 = self::ratio((outside_6 * WHOLE), (one.abs() + other.abs()).max(1i32));
    return v_14;
}

#[inline(always)]
pub fn room_at(clearance: i32) -> i32 {
    let tail_9 = (((WHOLE - clearance.abs()) * (WHOLE - clearance.abs())) >> 7u32);
    return select((clearance > 0i32), (FULL - tail_9), tail_9);
}

#[inline(always)]
pub fn survey_nodes(stencil: &mut impl Stencil) {
    let v_1 = self::own(VOLUMES, stencil);
    let v_6 = stencil.plane_at(1u32, IVec2::new((-1i32), 0i32));
    let v_12 = stencil.plane_at(2u32, IVec2::new(0i32, (-1i32)));
    let v_18 = stencil.plane_at(3u32, IVec2::new((-1i32), (-1i32)));
    let volume_19 = (((v_1 + v_6) + v_12) + v_18);
    stencil.set_plane(NODE_VOLUME, volume_19.min(MOST_VOLUME));
    let v_25 = self::own(CLEARANCE, stencil);
    let v_26 = self::room_at(v_25);
    stencil.set_plane(NODE_ROOM, v_26);
    let v_29 = self::mean_velocity(ACROSS, stencil);
    stencil.set_plane(INFLOW, v_29);
    let v_32 = self::mean_velocity(DOWN, stencil);
    stencil.set_plane(23u32, v_32);
    let v_35 = self::own(CLEARANCE, stencil);
    let v_38 = stencil.plane_at(CLEARANCE, DOWN);
    let v_39 = self::opening_between(v_35, v_38);
    stencil.set_plane(OPENING, v_39);
    let v_42 = self::own(CLEARANCE, stencil);
    let v_45 = stencil.plane_at(CLEARANCE, ACROSS);
    let v_46 = self::opening_between(v_42, v_45);
    stencil.set_plane(25u32, v_46);
    return;
}

#[inline(always)]
pub fn content(index: u32, stencil: &mut impl Stencil) -> i32 {
    let v_3 = self::own((CONTENTS + index), stencil);
    let v_6 = self::neighbours((CONTENTS + index), stencil);
    let v_10 = self::sum_of((v_6 >> UVec4::splat(2u32)));
    let v_12 = self::own(CONTENTS, stencil);
    return select((v_12 == 0i32), v_10, v_3);
}

#[inline(always)]
pub fn survey_cells(stencil: &mut impl Stencil) {
    let v_1 = self::corners(NODE_ROOM, stencil);
    let room_2 = self::sum_of(v_1);
    let v_4 = self::corners(CLEARANCE, stencil);
    let v_5 = self::most_of(v_4);
    let is_open_7 = (v_5 > 0i32);
    let v_10 = self::corners(NODE_VOLUME, stencil);
    let v_11 = self::sum_of(v_10);
    let v_16 = self::ratio((v_11 * FULL), room_2.max(128i32));
    stencil.set_plane(FILL, select(is_open_7, v_16, 0i32));
    let v_20 = self::content(0u32, stencil);
    let volume_22 = v_20.max(1i32);
    let v_26 = self::content(1u32, stencil);
    let v_27 = self::ratio(v_26, volume_22);
    let v_32 = self::content(0u32, stencil);
    stencil.set_plane(WEIGHT, select((v_32 > 0i32), v_27.max(64i32).min(2048i32), WHOLE));
    let v_38 = self::content(2u32, stencil);
    let v_39 = self::ratio(v_38, volume_22);
    stencil.set_plane(FRICTION, v_39.min(WHOLE));
    let v_44 = self::content(3u32, stencil);
    let v_45 = self::ratio(v_44, volume_22);
    stencil.set_plane(VISCOSITY, v_45.min(WHOLE));
    return;
}

#[inline(always)]
pub fn among_solved(planes: u32, axis: IVec2, is_solved: IVec4, stencil: &mut impl Stencil) -> i32 {
    let v_6 = self::neighbours((planes + (axis.y as u32)), stencil);
    let v_8 = self::sum_of((v_6 * is_solved));
    let v_9 = self::sum_of(is_solved);
    let v_12 = self::ratio(v_8, v_9.max(1i32));
    return v_12;
}

#[inline(always)]
pub fn extend_to_face(axis: IVec2, stencil: &mut impl Stencil) {
    let v_5 = self::neighbours((MOBILITY + (axis.y as u32)), stencil);
    let is_solved_9 = IVec4::from(v_5.cmpgt(IVec4::splat(0i32)));
    let theirs_11 = self::among_solved(SOLVED, axis, is_solved_9, stencil);
    let v_14 = self::face_at(INFLOW, axis, HERE, stencil);
    let v_17 = self::among_solved(INFLOW, axis, is_solved_9, stencil);
    let pushed_18 = ((v_14 + theirs_11) - v_17);
    let v_21 = self::own(FRICTION, stencil);
    let v_24 = stencil.plane_at(FRICTION, (-axis));
    let v_26 = self::own(VISCOSITY, stencil);
    let v_29 = stencil.plane_at(VISCOSITY, (-axis));
    let v_31 = self::most_of(IVec4::new(v_21, v_24, v_26, v_29));
    let grip_36 = (SURFACE_GRIP + (2i32 * v_31)).min(WHOLE);
    let v_39 = self::face_at(MOBILITY, axis, HERE, stencil);
    let v_44 = self::face_at(OPENING, axis, HERE, stencil);
    let v_48 = self::sum_of(is_solved_9);
    let is_extended_51 = (((v_39 == 0i32) & (v_44 > 0i32)) & (v_48 > 0i32));
    let v_53 = self::part((theirs_11 - pushed_18), grip_36);
    let velocity_57 = (pushed_18 + v_53).max((-262128i32)).min(FASTEST);
    let v_61 = self::face_at(SOLVED, axis, HERE, stencil);
    self::set_face(OUTFLOW, axis, select(is_extended_51, velocity_57, v_61), stencil);
    let v_66 = self::face_at(SOLVED_DRIFT, axis, HERE, stencil);
    let v_68 = self::among_solved(SOLVED_DRIFT, axis, is_solved_9, stencil);
    self::set_face(DRIFT, axis, select(is_extended_51, v_68, v_66), stencil);
    return;
}

#[inline(always)]
pub fn extend_to_surface(stencil: &mut impl Stencil) {
    self::extend_to_face(ACROSS, stencil);
    self::extend_to_face(DOWN, stencil);
    return;
}

#[inline(always)]
pub fn along_wall(flow: IVec2, slope: IVec2, stencil: &mut impl Stencil) -> i32 {
    let outward_10 = (((flow.x * slope.x) + (flow.y * slope.y)) >> 7u32);
    let v_14 = self::own(PRESSURE, stencil);
    let lost_17 = select((v_14 > 0i32), outward_10, outward_10.min(0i32));
    let share_30 = self::ratio((slope.x << 16u32), ((slope.x * slope.x) + (slope.y * slope.y)).max(16i32));
    return (flow.x - ((lost_17.max((-262143i32)).min(262143i32) * (share_30 >> 2u32)) >> 7u32));
}

#[inline(always)]
pub fn face_velocities(is_open: BVec4, is_held: bool, stencil: &mut impl Stencil) -> IVec4 {
    let v_3 = self::near_faces(OUTFLOW, stencil);
    let v_5 = self::far_faces(OUTFLOW, stencil);
    let given_6 = IVec4::from((v_3, v_5));
    let open_8 = IVec4::select(is_open, given_6, given_6.zwxy());
    let v_10 = self::at_deepest_corner(WALL_VELOCITY, stencil);
    let v_12 = self::at_deepest_corner(18u32, stencil);
    let wall_13 = IVec2::new(v_10, v_12);
    let flow_20 = (((open_8.xy() + open_8.zw()) >> UVec2::splat(1u32)) - wall_13);
    let clearance_22 = self::corners(CLEARANCE, stencil);
    let rises_25 = (clearance_22.zyww() - clearance_22.xxyz());
    let slope_31 = ((rises_25.yx() + rises_25.wz()) >> UVec2::splat(1u32));
    let v_36 = self::along_wall(flow_20, IVec2::new(slope_31.x, rises_25.x), stencil);
    let v_41 = self::along_wall(flow_20.yx(), IVec2::new(slope_31.y, rises_25.y), stencil);
    let v_45 = self::along_wall(flow_20, IVec2::new(slope_31.x, rises_25.z), stencil);
    let v_50 = self::along_wall(flow_20.yx(), IVec2::new(slope_31.y, rises_25.w), stencil);
    let closed_52 = (wall_13.xyxy() + IVec4::new(v_36, v_41, v_45, v_50));
    return IVec4::select((is_open | BVec4::splat((!is_held))), given_6, closed_52.max(IVec4::splat((-262128i32))).min(IVec4::splat(262128i32)));
}

#[inline(always)]
pub fn lean_of(axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let middle_3 = self::face_at(OUTFLOW, axis, offset, stencil);
    let v_7 = self::face_at(OUTFLOW, axis, (offset - axis.yx()), stencil);
    let before_8 = (middle_3 - v_7);
    let v_12 = self::face_at(OUTFLOW, axis, (offset + axis.yx()), stencil);
    let after_13 = (v_12 - middle_3);
    let v_17 = self::face_at(MOBILITY, axis, (offset - axis.yx()), stencil);
    let v_21 = self::face_at(MOBILITY, axis, (offset + axis.yx()), stencil);
    let beside_22 = v_17.min(v_21);
    let lean_32 = ((before_8 + after_13) >> 2u32).max(before_8.max(after_13).min(0i32)).min(before_8.min(after_13).max(0i32));
    let v_34 = self::face_at(MOBILITY, axis, offset, stencil);
    return select((beside_22.min(v_34) > 0i32), lean_32, 0i32);
}

#[inline(always)]
pub fn settling(space: &SpaceRow, material: &MaterialRow, axis: IVec2, offset: IVec2, stencil: &mut impl Stencil) -> i32 {
    let v_5 = self::face_at(CALMED, axis, offset, stencil);
    let v_7 = self::face_at(SOLVED, axis, offset, stencil);
    let load_11 = (v_5 - v_7).max((-2048i32)).min(2048i32);
    let v_13 = stencil.plane_at(WEIGHT, offset);
    let v_16 = stencil.plane_at(WEIGHT, (offset - axis));
    let weights_17 = IVec2::new(v_13, v_16);
    let pulls_21 = ((IVec2::splat((*material).weight) - weights_17) * load_11);
    let pull_28 = (pulls_21.x.max(0i32) + pulls_21.y.min(0i32));
    let v_30 = stencil.plane_at(FILL, offset);
    let v_33 = stencil.plane_at(FILL, (offset - axis));
    let v_38 = self::face_at(MOBILITY, axis, offset, stencil);
    let is_deep_41 = ((v_30.min(v_33) > WET) & (v_38 > 0i32));
    let v_44 = stencil.plane_at(VISCOSITY, offset);
    let v_47 = stencil.plane_at(VISCOSITY, (offset - axis));
    let thinness_49 = (WHOLE - v_44.min(v_47));
    let v_57 = self::ratio((pull_28 * SETTLING), (weights_17.x + weights_17.y).max(1i32));
    let v_58 = self::part(v_57, thinness_49);
    return select(is_deep_41, v_58, 0i32);
}

#[inline(always)]
pub fn face_drifts(space: &SpaceRow, material: &MaterialRow, is_open: BVec4, stencil: &mut impl Stencil) -> IVec4 {
    let mut drifts_var0: IVec4 = Default::default();
    let v_4 = self::near_faces(DRIFT, stencil);
    let v_6 = self::far_faces(DRIFT, stencil);
    drifts_var0 = IVec4::from((v_4, v_6));
    if ((*space).materials > 1u32) {
        let v_12 = drifts_var0;
        let v_15 = self::settling(&(*space), &(*material), ACROSS, HERE, stencil);
        let v_18 = self::settling(&(*space), &(*material), DOWN, HERE, stencil);
        let v_21 = self::settling(&(*space), &(*material), ACROSS, ACROSS, stencil);
        let v_24 = self::settling(&(*space), &(*material), DOWN, DOWN, stencil);
        drifts_var0 = (v_12 + IVec4::new(v_15, v_18, v_21, v_24));
    }
    let v_28 = self::corners(NODE_ROOM, stencil);
    let rooms_29 = self::by_face(v_28);
    let v_31 = self::corners(NODE_VOLUME, stencil);
    let v_32 = self::by_face(v_31);
    let crush_47 = (((v_32 - rooms_29) - (rooms_29 >> UVec4::splat(3u32))) - IVec4::splat((2i32 * (*material).friction))).max(IVec4::splat(0i32)).min(IVec4::splat(1024i32));
    let v_49 = self::cells_a_tick(&(*space), 128i32);
    let lift_53 = ((crush_47 * v_49) >> UVec4::splat(10u32));
    let v_60 = drifts_var0;
    return IVec4::select(is_open, v_60, (lift_53 * IVec4::new(1i32, 1i32, (-1i32), (-1i32))));
}

#[inline(always)]
pub fn stirring(space: &SpaceRow, velocities: IVec4, stencil: &mut impl Stencil) -> i32 {
    let v_3 = self::own(CONTENTS, stencil);
    let crush_10 = ((v_3 - 3072i32).max(0i32).min(8192i32) >> 4u32);
    let strain_14 = (velocities.zw() - velocities.xy()).abs();
    let v_15 = self::cells_a_tick(&(*space), crush_10);
    return ((v_15 + ((strain_14.x + strain_14.y) >> 4u32)) >> 4u32).min(8191i32);
}

#[inline(always)]
pub fn flow_of(space: &SpaceRow, material: &MaterialRow, stencil: &mut impl Stencil) -> Flow {
    let v_3 = self::near_faces(OPENING, stencil);
    let v_5 = self::far_faces(OPENING, stencil);
    let is_open_9 = IVec4::from((v_3, v_5)).cmpgt(IVec4::splat(0i32));
    let v_11 = self::near_faces(MOBILITY, stencil);
    let v_13 = self::far_faces(MOBILITY, stencil);
    let v_15 = self::most_of(IVec4::from((v_11, v_13)));
    let v_19 = self::own(CONTENTS, stencil);
    let is_held_22 = ((v_15 > 0i32) & (v_19 < MOST_VOLUME));
    let flowing_23 = self::face_velocities(is_open_9, is_held_22, stencil);
    let drifts_24 = self::face_drifts(&(*space), &(*material), is_open_9, stencil);
    let v_26 = self::own(FRICTION, stencil);
    let v_31 = self::most_of(flowing_23.abs());
    let is_still_34 = ((is_held_22 & (v_26 > 64i32)) & (v_31 < STILLNESS));
    let velocities_37 = select(is_still_34, IVec4::splat(0i32), flowing_23);
    let keep_40 = select(is_held_22, (*material).liveliness, WHOLE);
    let v_42 = self::near_faces(INFLOW, stencil);
    let v_44 = self::far_faces(INFLOW, stencil);
    let inflow_45 = IVec4::from((v_42, v_44));
    let kicks_53 = (velocities_37 - (((inflow_45 * keep_40) + IVec4::splat(128i32)) >> UVec4::splat(8u32)));
    let moves_57 = (drifts_24 + select(is_held_22, velocities_37, IVec4::splat(0i32)));
    let v_60 = self::lean_of(ACROSS, HERE, stencil);
    let v_63 = self::lean_of(DOWN, HERE, stencil);
    let v_66 = self::lean_of(ACROSS, ACROSS, stencil);
    let v_69 = self::lean_of(DOWN, DOWN, stencil);
    let leans_74 = (IVec4::new(v_60, v_63, v_66, v_69) * i32::from((is_held_22 & (!is_still_34))));
    let before_75 = (moves_57 - leans_74);
    let after_76 = (moves_57 + leans_74);
    let v_78 = self::pack_velocity(before_75.xy());
    let v_82 = self::pack_velocity(IVec2::new(before_75.z, after_76.y));
    let v_86 = self::pack_velocity(IVec2::new(after_76.x, before_75.w));
    let v_88 = self::pack_velocity(after_76.zw());
    let v_91 = self::pack_velocity(kicks_53.xy());
    let v_93 = self::pack_velocity(kicks_53.zw());
    let v_102 = self::stirring(&(*space), (velocities_37 * i32::from(is_held_22)), stencil);
    return (Flow { motion: UVec4::new(v_78, v_82, v_86, v_88), kick: UVec2::new(v_91, v_93), shares: ((keep_40 as u32) | select(is_held_22, 0u32, 16777216u32)), stir: v_102, ..Default::default() });
}

#[inline(always)]
pub fn cell_width(space: &SpaceRow) -> i32 {
    return (ONE << ((*space).cell_bits & 31u32));
}

#[inline(always)]
pub fn no_wall(space: &SpaceRow) -> Nearest {
    let v_1 = self::cell_width(&(*space));
    return (Nearest { gap: (Gap { normal: IVec2::splat(0i32), size: v_1, ..Default::default() }), wall: NO_WALL, ..Default::default() });
}

#[inline(always)]
pub fn is_wall_near(space: &SpaceRow, wall: u32, low: IVec2, high: IVec2, colliders: &[ColliderRow], walls: &[WallRow]) -> bool {
    let row_7 = &walls[wall as usize].collider;
    let v_8 = self::cell_width(&(*space));
    let v_11 = self::cell_width(&(*space));
    let v_17 = &colliders[(*row_7) as usize].reach_min;
    let v_21 = &colliders[(*row_7) as usize].reach_max;
    let v_22 = self::may_touch((low - IVec2::splat(v_8)), (high + IVec2::splat(v_11)), (*v_17), (*v_21));
    return v_22;
}

#[inline(always)]
pub fn is_filled(grid: &GridRow, tile: IVec2, tile_cells: &[u32]) -> bool {
    let mut short_var0: bool = Default::default();
    let mut short_var1: bool = Default::default();
    if tile.cmpge(IVec2::splat(0i32)).all() {
        short_var0 = tile.cmplt((*grid).size).all();
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    if v_12 {
        let v_15 = self::solidity(&(*grid), tile, tile_cells);
        short_var1 = (v_15 != 0u32);
    }
    else {
        short_var1 = false;
    }
    let v_19 = short_var1;
    return v_19;
}

#[inline(always)]
pub fn gap_to_tiles(row: u32, point: IVec2, reach: i32, colliders: &[ColliderRow], tile_cells: &[u32]) -> Gap {
    let mut gap_var0: Gap = Default::default();
    let mut tile_var1: IVec2 = Default::default();
    let mut short_var2: bool = Default::default();
    let grid_6 = &colliders[row as usize].grid;
    let v_7 = self::cell_of(&(*grid_6), point);
    let is_inside_8 = self::is_filled(&(*grid_6), v_7, tile_cells);
    let v_11 = self::cell_of(&(*grid_6), (point - IVec2::splat(reach)));
    let v_14 = self::cell_of(&(*grid_6), (point + IVec2::splat(reach)));
    let near_15 = (Cells { first: v_11, last: v_14, ..Default::default() });
    gap_var0 = (Gap { normal: IVec2::splat(0i32), size: reach, ..Default::default() });
    tile_var1 = near_15.first;
    'loop1: loop {
        'body1: {
            let v_22 = tile_var1;
            if v_22.cmple(near_15.last).all() {
            }
            else {
                break 'loop1;
            }
            let v_26 = tile_var1;
            let v_27 = self::middle_of(&(*grid_6), v_26);
            let offset_28 = (point - v_27);
            let v_33 = &colliders[row as usize].extent;
            let beyond_34 = (offset_28.abs() - (*v_33));
            let v_35 = tile_var1;
            let v_36 = self::is_filled(&(*grid_6), v_35, tile_cells);
            if (v_36 != is_inside_8) {
                let v_44 = gap_var0.size;
                short_var2 = (beyond_34.x.max(beyond_34.y) < v_44);
            }
            else {
                short_var2 = false;
            }
            let v_47 = short_var2;
            if v_47 {
                gap_var0 = (Gap { normal: (offset_28.signum() * select((beyond_34.x > beyond_34.y), IVec2::new(65536i32, 0i32), IVec2::new(0i32, 65536i32))), size: beyond_34.x.max(beyond_34.y), ..Default::default() });
            }
        }
        let v_64 = tile_var1;
        let v_65 = self::next_cell(&near_15, v_64);
        tile_var1 = v_65;
    }
    let way_68 = select(is_inside_8, (-1i32), 1i32);
    let v_70 = gap_var0.normal;
    let v_73 = gap_var0.size;
    return (Gap { normal: (v_70 * way_68), size: (v_73 * way_68), ..Default::default() });
}

#[inline(always)]
pub fn nearer_wall(space: &SpaceRow, best: &Nearest, wall: u32, position: IVec2, colliders: &[ColliderRow], tile_cells: &[u32], walls: &[WallRow]) -> Nearest {
    let mut gap_var0: Gap = Default::default();
    let row_7 = &walls[wall as usize].collider;
    let v_11 = &colliders[(*row_7) as usize].previous;
    let point_12 = self::to_local(&(*v_11), position);
    let v_14 = self::radius_at((*row_7), ONE, colliders);
    let radius_16 = (v_14 + SKIN);
    let v_18 = self::is_grid((*row_7), colliders);
    if v_18 {
        let v_19 = self::cell_width(&(*space));
        let v_21 = self::gap_to_tiles((*row_7), point_12, (v_19 + radius_16), colliders, tile_cells);
        gap_var0 = v_21;
    }
    else {
        let v_22 = self::is_polygon((*row_7), colliders);
        if v_22 {
            let v_26 = &colliders[(*row_7) as usize].edges;
            let v_29 = self::gap_to_polygon(&(*v_26), point_12, 0i32, true, colliders);
            gap_var0 = v_29;
        }
        else {
            let v_31 = self::extent_at((*row_7), ONE, colliders);
            let v_34 = self::gap_to_box(point_12, v_31, 0i32, 0u32);
            gap_var0 = v_34;
        }
    }
    let v_36 = gap_var0.size;
    if ((v_36 - radius_16) < (*best).gap.size) {
        let v_42 = gap_var0.normal;
        let v_44 = gap_var0.size;
        return (Nearest { gap: (Gap { normal: v_42, size: (v_44 - radius_16), ..Default::default() }), wall: (wall as i32), ..Default::default() });
    }
    return (*best);
}

#[inline(always)]
pub fn velocity_of_wall(space: &SpaceRow, nearest: &Nearest, position: IVec2, colliders: &[ColliderRow], walls: &[WallRow]) -> IVec2 {
    if ((*nearest).wall == NO_WALL) {
        return IVec2::splat(0i32);
    }
    let row_12 = &walls[(*nearest).wall as usize].collider;
    let normal_16 = self::hold_within((*nearest).gap.normal, ONE);
    let v_17 = self::drift((*row_12), position, colliders);
    let v_18 = self::growth((*row_12), normal_16, colliders);
    let v_19 = self::along(normal_16, v_18);
    let v_21 = self::perpendicular(normal_16);
    let v_25 = &colliders[(*row_12) as usize].belt;
    let v_26 = self::along(v_21, (*v_25));
    let local_27 = ((v_17 + v_19) + v_26);
    let v_31 = &colliders[(*row_12) as usize].frame;
    let v_32 = self::to_world_direction(&(*v_31), local_27);
    let moved_34 = self::hold_within(v_32, 16777216i32);
    let v_38 = self::scale2((moved_34 * 4i32), (*space).inverse_time_scale);
    let v_40 = self::hold_within(v_38, FASTEST);
    return v_40;
}

#[inline(always)]
pub fn note_wall(space: &SpaceRow, nearest: &Nearest, velocity: IVec2, stencil: &mut impl Stencil) {
    stencil.set_plane(CLEARANCE, (((*nearest).gap.size >> 8u32) >> ((*space).cell_bits & 31u32)).max((-256i32)));
    stencil.set_plane(WALL_VELOCITY, velocity.x);
    stencil.set_plane(18u32, velocity.y);
    stencil.set_plane(NEAREST_WALL, (*nearest).wall);
    return;
}

#[inline(always)]
pub fn report_wide(word: u32, value: i32, reporter: &mut impl Reporter) {
    reporter.report(word, (value >> LOW_BITS));
    reporter.report((word + 1u32), (value & 4095i32));
    return;
}

#[inline(always)]
pub fn report_load(wall: i32, position: IVec2, force: IVec2, walls: &[WallRow], reporter: &mut impl Reporter) {
    let mut short_var0: bool = Default::default();
    if (wall != NO_WALL) {
        short_var0 = force.cmpne(IVec2::splat(0i32)).any();
    }
    else {
        short_var0 = false;
    }
    let v_12 = short_var0;
    if v_12 {
        let v_19 = &walls[wall as usize].pivot;
        let v_27 = &walls[wall as usize].arm_bits;
        let arm_35 = self::hold_within((((position >> UVec2::splat(1u32)) - ((*v_19) >> UVec2::splat(1u32))) >> UVec2::splat((((*v_27) - 1u32) & 31u32))), ONE);
        let v_39 = &walls[wall as usize].first_word;
        self::report_wide((*v_39), force.x, reporter);
        let v_44 = &walls[wall as usize].first_word;
        self::report_wide(((*v_44) + 2u32), force.y, reporter);
        let v_51 = &walls[wall as usize].first_word;
        let v_54 = self::perpendicular(arm_35);
        let v_55 = self::project(force, v_54);
        self::report_wide(((*v_51) + 4u32), v_55, reporter);
        return;
    }
    else {
        return;
    }
}

#[inline(always)]
pub fn wall_at(is_far: BVec2, stencil: &mut impl Stencil) -> i32 {
    let four_2 = self::corners(NEAREST_WALL, stencil);
    let side_6 = select(is_far.y, four_2.zw(), four_2.xy());
    let wall_10 = select(is_far.x, side_6.y, side_6.x);
    let v_12 = self::at_deepest_corner(NEAREST_WALL, stencil);
    return select((wall_10 == NO_WALL), v_12, wall_10);
}

#[inline(always)]
pub fn load_walls(space: &SpaceRow, node: IVec2, walls: &[WallRow], reporter: &mut impl Reporter, stencil: &mut impl Stencil) {
    let v_3 = self::near_faces(OPENING, stencil);
    let v_5 = self::far_faces(OPENING, stencil);
    let closed_6 = (v_3 - v_5);
    let v_8 = self::own(PRESSURE, stencil);
    let v_10 = self::own(STRETCH, stencil);
    let pushes_17 = ((IVec2::splat(v_8) + (IVec2::new((-1i32), 1i32) * v_10)) * closed_6);
    let force_23 = ((pushes_17 + IVec2::splat(128i32)) >> UVec2::splat(8u32));
    let v_24 = self::cell_width(&(*space));
    let middle_28 = (node + IVec2::splat((v_24 >> 1u32)));
    let v_36 = self::wall_at((closed_6 * IVec2::new(1i32, (-1i32))).cmpgt(IVec2::splat(0i32)), stencil);
    self::report_load(v_36, middle_28, (force_23 * ACROSS), walls, reporter);
    let v_46 = self::wall_at((closed_6 * IVec2::new((-1i32), 1i32)).cmpgt(IVec2::splat(0i32)), stencil);
    self::report_load(v_46, middle_28, (force_23 * DOWN), walls, reporter);
    let v_50 = self::near_faces(OPENING, stencil);
    let v_55 = stencil.plane_at(OPENING, IVec2::new(0i32, (-1i32)));
    let v_60 = stencil.plane_at(25u32, IVec2::new((-1i32), 0i32));
    let steps_62 = (v_50 - IVec2::new(v_55, v_60));
    let v_64 = self::own(NEAREST_WALL, stencil);
    let v_66 = self::own(SHEAR, stencil);
    let v_67 = self::part2(steps_62, v_66);
    self::report_load(v_64, node, v_67, walls, reporter);
    return;
}

#[inline(always)]
pub fn index_at(space: &SpaceRow, position: IVec2, wakefulness: &[u32]) -> u32 {
    let mut short_var0: bool = Default::default();
    let v_2 = self::place_on_grid(&(*space), position);
    let cell_5 = (v_2 >> UVec2::splat(8u32));
    let v_6 = self::is_within_border(&(*space), cell_5);
    if (!(!v_6)) {
        let v_13 = self::tile_index(&(*space), cell_5.as_uvec2());
        let v_15 = &wakefulness[v_13 as usize];
        short_var0 = ((*v_15) == 0u32);
    }
    else {
        short_var0 = true;
    }
    let v_19 = short_var0;
    if v_19 {
        return 0u32;
    }
    let v_23 = self::cells_across(&(*space));
    return (((cell_5.y as u32) * v_23) + (cell_5.x as u32));
}

#[inline(always)]
pub fn sampled(space: &SpaceRow, plane: u32, index: u32, planes: &[i32]) -> i32 {
    let v_8 = &planes[((plane * (*space).plane_words) + index) as usize];
    return (*v_8);
}

#[inline(always)]
pub fn fill_at(space: &SpaceRow, index: u32, planes: &[i32]) -> i32 {
    let fill_3 = self::sampled(&(*space), FILL, index, planes);
    return select((fill_3 > 896i32), FULL, fill_3);
}

#[inline(always)]
pub fn depth_at(space: &SpaceRow, position: IVec2, planes: &[i32], wakefulness: &[u32]) -> i32 {
    let mut depth_var0: i32 = 0i32;
    let mut in_wall_var1: i32 = 0i32;
    let mut at_var2: IVec2 = Default::default();
    let mut cells_var3: i32 = 0i32;
    let mut short_var4: bool = Default::default();
    let mut short_var5: bool = Default::default();
    at_var2 = position;
    'loop1: loop {
        'body1: {
            let v_9 = cells_var3;
            if (v_9 < DEEPEST) {
            }
            else {
                break 'loop1;
            }
            let v_12 = at_var2;
            let index_13 = self::index_at(&(*space), v_12, wakefulness);
            let fill_14 = self::fill_at(&(*space), index_13, planes);
            if (index_13 != 0u32) {
                let v_20 = self::sampled(&(*space), CLEARANCE, index_13, planes);
                short_var4 = (v_20 <= 0i32);
            }
            else {
                short_var4 = false;
            }
            let v_24 = short_var4;
            if v_24 {
                short_var5 = (fill_14 == 0i32);
            }
            else {
                short_var5 = false;
            }
            let v_30 = short_var5;
            if v_30 {
                let v_31 = in_wall_var1;
                in_wall_var1 = (v_31 + FULL);
            }
            else {
                if (fill_14 < 64i32) {
                    break 'loop1;
                }
                else {
                    let v_36 = depth_var0;
                    let v_37 = in_wall_var1;
                    let v_40 = cells_var3;
                    depth_var0 = (v_36 + (v_37 + select((v_40 == 0i32), (fill_14 >> 1u32), fill_14)));
                    in_wall_var1 = 0i32;
                }
            }
            let v_47 = at_var2;
            let v_49 = self::cell_width(&(*space));
            let v_50 = self::along((*space).up, v_49);
            let v_53 = self::hold_within((v_47 + v_50), WORLD);
            at_var2 = v_53;
        }
        let v_55 = cells_var3;
        cells_var3 = (v_55 + 1i32);
    }
    let v_57 = depth_var0;
    return v_57;
}

#[inline(always)]
pub fn take_sample(space: &SpaceRow, probe: &ProbeRow, sample: u32, planes: &[i32], wakefulness: &[u32], reporter: &mut impl Reporter) {
    let steps_13 = ((2i32 * UVec2::new((sample & 7u32), (sample >> 3u32)).as_ivec2()) - IVec2::splat(7i32));
    let index_21 = self::index_at(&(*space), ((*probe).center + (steps_13 * ((*probe).spacing >> UVec2::splat(1u32)))), wakefulness);
    let fill_22 = self::fill_at(&(*space), index_21, planes);
    if (fill_22 > 0i32) {
        let v_26 = self::sampled(&(*space), OUTFLOW, index_21, planes);
        let v_30 = self::sampled(&(*space), OUTFLOW, (index_21 + 1u32), planes);
        let across_31 = (v_26 + v_30);
        let v_33 = self::sampled(&(*space), 60u32, index_21, planes);
        let v_35 = self::cells_across(&(*space));
        let v_37 = self::sampled(&(*space), 60u32, (index_21 + v_35), planes);
        let down_38 = (v_33 + v_37);
        reporter.report((*probe).first_word, fill_22);
        reporter.report(((*probe).first_word + 1u32), ((across_31 * fill_22) >> 11u32));
        reporter.report(((*probe).first_word + 2u32), ((down_38 * fill_22) >> 11u32));
        let v_56 = self::sampled(&(*space), WEIGHT, index_21, planes);
        reporter.report(((*probe).first_word + 3u32), (v_56 * fill_22));
        let v_62 = self::sampled(&(*space), FRICTION, index_21, planes);
        let v_64 = self::sampled(&(*space), VISCOSITY, index_21, planes);
        let v_65 = self::firmness(v_62, v_64);
        reporter.report(((*probe).first_word + 4u32), (v_65 * fill_22));
    }
    if (sample == 0u32) {
        let v_73 = self::depth_at(&(*space), (*probe).center, planes, wakefulness);
        reporter.report(((*probe).first_word + 5u32), v_73);
        return;
    }
    else {
        return;
    }
}

#[inline(always)]
pub fn as_shifted(emitter: &EmitterRow, state: &State) -> State {
    let v_3 = self::shifted(&(*emitter), (*state).position);
    let v_5 = self::is_newborn(&(*state));
    return (State { position: select(v_5, (*state).position, v_3), velocity: (*state).velocity, bend: (*state).bend, status: (*state).status, ..Default::default() });
}

#[inline(always)]
pub fn wrapping_quirks(id: u32) -> IVec3 {
    return (UVec3::new(id.wrapping_mul(3518319155u32.spread()), id.wrapping_mul(2882110345u32.spread()), id.wrapping_mul(2360945575u32.spread())).as_ivec3() >> UVec3::splat(24u32));
}

#[inline(always)]
pub fn offset_in_press(role: &RoleRow, id: u32) -> IVec2 {
    let v_2 = self::wrapping_quirks(id);
    return (v_2.xy() * (*role).scatter);
}

#[inline(always)]
pub fn place_in_press(role: &RoleRow, id: u32, state: &State) -> IVec2 {
    let v_5 = self::place_within(&(*role).press, (*state).position);
    let v_6 = self::offset_in_press(&(*role), id);
    return (v_5 + v_6);
}

#[inline(always)]
pub fn press_shares(role: &RoleRow, place: IVec2, state: &State) -> UVec4 {
    let weight_10 = select((((*state).status & WAITING) != 0u32), (*role).weight_on_wall, (*role).weight);
    let v_11 = self::share_of_cell(place);
    let v_19 = self::corner_shares(((v_11 >> UVec2::splat(3u32)) | IVec2::splat(1i32)), 32i32);
    let v_22 = self::is_moving(&(*state));
    return (v_19.as_uvec4() * select(v_22, weight_10, 0u32));
}

#[inline(always)]
pub fn census_shares(place: IVec2, state: &State) -> IVec4 {
    let v_2 = self::share_of_cell(place);
    let v_10 = self::corner_shares(((v_2 + IVec2::splat(16i32)) >> UVec2::splat(5u32)), 8i32);
    let v_11 = self::is_moving(&(*state));
    return (v_10 * i32::from(v_11));
}

#[inline(always)]
pub fn census_velocity(state: &State) -> IVec2 {
    return (((*state).velocity + IVec2::splat(512i32)) >> UVec2::splat(10u32));
}

#[inline(always)]
pub fn elbow_word(place: IVec2, id: u32) -> u32 {
    let within_5 = (place & IVec2::splat(4095i32)).as_uvec2();
    return ((((within_5.x << 20u32) | (within_5.y << 8u32)) | ((id & 63u32) << 1u32)) | 1u32);
}

#[inline(always)]
pub fn slope_of(around: IVec4, least: i32) -> IVec2 {
    let sums_4 = (around.xy() + around.zw());
    let v_11 = self::quotient(1073741824u32, (sums_4.x.max(sums_4.y).max(least) as u32));
    let inverse_12 = (v_11 as i32);
    return (((around.zw() - around.xy()) * inverse_12) >> UVec2::splat(22u32));
}

#[inline(always)]
pub fn with_gain(sum: u32, gain: u32) -> u32 {
    return ((sum >> 8u32).min(1048576u32) * gain);
}

#[inline(always)]
pub fn press_node(volume: i32, sum: u32, around: UVec4) -> u32 {
    let sixteenths_6 = (around >> UVec4::splat(6u32)).as_ivec4();
    let v_8 = self::scale2(sixteenths_6.xy(), volume);
    let v_10 = self::scale2(sixteenths_6.zw(), volume);
    let densities_14 = IVec4::from((v_8, v_10)).min(IVec4::splat(4194304i32));
    let v_16 = self::slope_of(densities_14, 2048i32);
    let slope_20 = (v_16.as_uvec2() & UVec2::splat(1023u32));
    let v_24 = self::scale(((sum >> 6u32) as i32), volume);
    return (((v_24.min(4095i32) as u32) | (slope_20.x << 12u32)) | (slope_20.y << 22u32));
}

#[inline(always)]
pub fn census_node(heads: u32, momentum: IVec2, around: UVec4) -> UVec3 {
    let held_6 = (heads.max(1u32).min(262144u32) as i32);
    let mean_11 = self::hold_within(momentum, (held_6.min(131072i32) << 12u32));
    let v_13 = self::ratio(mean_11.x, held_6);
    let v_15 = self::ratio(mean_11.y, held_6);
    let velocity_18 = (IVec2::new(v_13, v_15) * 4i32);
    let slope_26 = self::slope_of((around.min(UVec4::splat(262144u32)).as_ivec4() * 16i32), 2048i32);
    let v_29 = self::pack_halves(velocity_18);
    let v_30 = self::pack_halves(slope_26);
    return UVec3::new(heads.min(1073741824u32), v_29, v_30);
}

#[inline(always)]
pub fn route_word(route: &Route, position: IVec2) -> u32 {
    let pixels_13 = (((position >> UVec2::splat(8u32)) - (*route).corner).max(IVec2::splat(0i32)).as_uvec2() >> UVec2::splat(8u32));
    let v_17 = self::quotient(pixels_13.x, (*route).cell_size.x);
    let v_21 = self::quotient(pixels_13.y, (*route).cell_size.y);
    let cell_27 = UVec2::new(v_17, v_21).min(((*route).size - UVec2::splat(1u32)));
    return (((*route).first_word + (cell_27.y * (*route).size.x)) + cell_27.x);
}

#[inline(always)]
pub fn point_word(route: &Route, way: u32) -> u32 {
    return ((*route).first_point + (2u32 * ((way >> 24u32).max(1u32) - 1u32)));
}

#[inline(always)]
pub fn follow(way: u32, line: &Polar) -> Urge {
    let stored_12 = ((UVec2::new((way << 24u32), (way << 16u32)).as_ivec2() >> UVec2::splat(24u32)) * 2i32);
    let strength_17 = (((way >> 16u32) & 255u32) as i32);
    return (Urge { way: select(((way >> 24u32) != 0u32), ((*line).unit >> UVec2::splat(8u32)), stored_12), pace: (strength_17 + (strength_17 >> 7u32)), ..Default::default() });
}

#[inline(always)]
pub fn seeking(role: &RoleRow, id: u32, position: IVec2, way: u32, goal: IVec2) -> Urge {
    let v_9 = self::offset_in_press(&(*role), id);
    let line_19 = self::polar((((goal - position) >> UVec2::splat(8u32)) - ((v_9 * ((*role).press.cell >> 12u32)) >> UVec2::splat(8u32))));
    let pace_28 = ((line_19.length.min((*role).gait.arrival) * (*role).gait.inverse_arrival) >> 16u32);
    let v_29 = self::follow(way, &line_19);
    return (Urge { way: v_29.way, pace: select(((way >> 24u32) != 0u32), pace_28, WHOLE), ..Default::default() });
}

#[inline(always)]
pub fn fleeing(urge: &Urge, position: IVec2, way: u32, threat: IVec2) -> Urge {
    let v_5 = self::polar((threat - position));
    let fear_6 = self::follow(way, &v_5);
    let v_12 = self::between((*urge).way, (-fear_6.way), IVec2::splat(fear_6.pace));
    return (Urge { way: (v_12 >> UVec2::splat(8u32)), pace: (*urge).pace.max(fear_6.pace), ..Default::default() });
}

#[inline(always)]
pub fn blend_corners(words: UVec4, share: IVec2) -> IVec2 {
    let v_3 = self::halves_of(words.x);
    let v_5 = self::halves_of(words.y);
    let v_7 = self::between(v_3, v_5, share.xx());
    let top_10 = (v_7 >> UVec2::splat(8u32));
    let v_12 = self::halves_of(words.z);
    let v_14 = self::halves_of(words.w);
    let v_16 = self::between(v_12, v_14, share.xx());
    let bottom_19 = (v_16 >> UVec2::splat(8u32));
    let v_21 = self::between(top_10, bottom_19, share.yy());
    return (v_21 >> UVec2::splat(8u32));
}

#[inline(always)]
pub fn flocking(gait: &Gait, id: u32, velocity: IVec2, urge: &Urge, place: IVec2, velocities: UVec4, slopes: UVec4) -> Urge {
    let own_16 = self::hold_within((((velocity >> UVec2::splat(8u32)) * (*gait).inverse_speed) >> UVec2::splat(8u32)), WHOLE);
    let v_17 = self::share_of_cell(place);
    let v_18 = self::blend_corners(velocities, v_17);
    let theirs_25 = self::hold_within(((v_18 * (*gait).inverse_speed) >> UVec2::splat(8u32)), WHOLE);
    let v_28 = self::share_of_cell(place);
    let v_29 = self::blend_corners(slopes, v_28);
    let pulls_36 = (((theirs_25 * (*gait).alignment) + (v_29 * (*gait).cohesion)) + ((*urge).way * (*gait).homing));
    let v_40 = self::wrapping_quirks(id);
    let v_43 = self::polar((((own_16 * WHOLE) + pulls_36) + v_40.xy()));
    return (Urge { way: (v_43.unit >> UVec2::splat(8u32)), pace: WHOLE, ..Default::default() });
}

#[inline(always)]
pub fn elbowing(own: &Gait, theirs: &Gait, board: &Board) -> Elbowing {
    let v_9 = self::scale((((*own).spacing + (*theirs).spacing) >> 5u32), (*board).fineness);
    let reach_12 = v_9.max(16i32).min(CELL);
    let v_15 = self::quotient(16777216u32, (reach_12 as u32));
    return (Elbowing { reach: reach_12, inverse_reach: (v_15 as i32), shove: (*own).shove, ..Default::default() });
}

#[inline(always)]
pub fn second_of(highest: u32, inverse_of_lowest: u32) -> u32 {
    return select((((!inverse_of_lowest) == highest) | (highest == 0u32)), 0u32, (!inverse_of_lowest));
}

#[inline(always)]
pub fn jostled(so_far: &Jostle, among: &Elbowing, way: IVec2, own: u32, cells: IVec2, word: u32) -> Jostle {
    let apart_25 = (((cells * CELL) + UVec2::new((word >> 20u32), ((word >> 8u32) & 4095u32)).as_ivec2()) - UVec2::new((own >> 20u32), ((own >> 8u32) & 4095u32)).as_ivec2());
    let marks_30 = (UVec2::new(word, own) & UVec2::splat(255u32)).as_ivec2();
    let tie_45 = IVec2::new((marks_30.x - marks_30.y), (((marks_30.x * 5i32) & 31i32) - ((marks_30.y * 5i32) & 31i32)));
    let line_51 = self::polar(select(apart_25.cmpeq(IVec2::splat(0i32)).all(), tie_45, apart_25));
    let overlap_64 = select((word != 0u32), ((((*among).reach - line_51.length).max(0i32) * (*among).inverse_reach) >> 16u32), 0i32);
    let toward_68 = (line_51.unit >> UVec2::splat(8u32));
    let v_75 = self::part2((toward_68 * (overlap_64 - 13i32).max(0i32)), 32i32);
    let push_79 = (v_75 * ((*among).shove >> 8u32));
    let v_86 = self::part_along(toward_68, way);
    let v_93 = self::part(v_86.max(0i32), (7i32 * overlap_64).min(WHOLE));
    return (Jostle { push: ((*so_far).push - (push_79 >> UVec2::splat(5u32))), block: ((*so_far).block + v_93), ..Default::default() });
}

#[inline(always)]
pub fn press_in(node: u32) -> IVec3 {
    return IVec3::new(((node & 4095u32) as i32), (((node << 10u32) as i32) >> 22u32), ((node as i32) >> 22u32));
}

#[inline(always)]
pub fn press_at(place: IVec2, nodes: UVec4) -> IVec3 {
    let share_2 = self::share_of_cell(place);
    let v_4 = self::press_in(nodes.x);
    let v_8 = self::press_in(nodes.y);
    let v_10 = self::press_in(nodes.x);
    let top_14 = ((v_4 * WHOLE) + ((v_8 - v_10) * share_2.x));
    let v_16 = self::press_in(nodes.z);
    let v_20 = self::press_in(nodes.w);
    let v_22 = self::press_in(nodes.z);
    let bottom_26 = ((v_16 * WHOLE) + ((v_20 - v_22) * share_2.x));
    return ((((top_14 * WHOLE) + ((bottom_26 - top_14) * share_2.y)) + IVec3::splat(32768i32)) >> UVec3::splat(16u32));
}

#[inline(always)]
pub fn freedom_at(density: i32) -> i32 {
    return (((JAM - density) * EASING) >> 8u32).max(0i32).min(WHOLE);
}

#[inline(always)]
pub fn steered(gait: &Gait, seed: u32, id: u32, velocity: IVec2, urge: &Urge, jostle: &Jostle, press: IVec3) -> IVec2 {
    let rise_9 = self::part_along(press.yz(), (*urge).way);
    let v_14 = self::freedom_at((press.x + (5i32 * rise_9)));
    let freedom_23 = v_14.min((WHOLE - (*jostle).block)).max((((*gait).flies as i32) * WHOLE));
    let v_28 = self::hold_within((4i32 * press.yz()), WHOLE);
    let edge_29 = self::perpendicular(v_28);
    let v_31 = self::freedom_at(press.x);
    let slide_40 = self::part((v_31 - freedom_23).max(0i32), (24i32 * rise_9).max(0i32).min(192i32));
    let v_42 = self::part2((*urge).way, freedom_23);
    let v_44 = self::part_along(edge_29, (*urge).way);
    let v_45 = self::part(slide_40, v_44);
    let v_46 = self::part2(edge_29, v_45);
    let heading_47 = (v_42 + v_46);
    let v_49 = self::wrapping_quirks(id);
    let speed_57 = ((((*gait).speed + (v_49.z * (*gait).speed_spread)) >> 4u32) * (*urge).pace);
    let wish_63 = ((heading_47 * (speed_57 >> 8u32)) >> UVec2::splat(4u32));
    let crush_69 = (press.x - AT_REST).max(0i32).min(WHOLE);
    let v_70 = self::wrapping_stir(seed, id);
    let stir_85 = (((2i32 * v_70) + IVec2::splat(1i32)) * (((press.x - 2048i32).max(0i32) * (*gait).stir) >> 11u32));
    let v_90 = self::part((*gait).stiffness, crush_69);
    let pushes_92 = (((*jostle).push + stir_85) - (press.yz() * v_90));
    let v_95 = self::scale2((velocity - wish_63), (*gait).keep);
    let pushed_99 = self::hold_within(((wish_63 + v_95) + pushes_92), TOP_SPEED);
    let forward_104 = self::part_along((pushed_99 >> UVec2::splat(2u32)), (*urge).way);
    let v_109 = self::part_along((wish_63 >> UVec2::splat(2u32)), (*urge).way);
    let excess_114 = (forward_104 - v_109.max(0i32)).max(0i32);
    let v_119 = self::part((*gait).brake, (WHOLE - freedom_23));
    let v_120 = self::part(excess_114, v_119);
    let v_121 = self::part2((*urge).way, v_120);
    let braked_126 = self::hold_within((pushed_99 - (v_121 * 4i32)), TOP_SPEED);
    let v_134 = self::part((WHOLE - freedom_23), (WHOLE - crush_69));
    let v_135 = self::part(((*gait).speed >> 6u32), v_134);
    let least_137 = (v_135 + 16i32);
    let v_140 = self::shrink2((*urge).way, 6u32);
    let v_142 = self::hold_within(velocity, CREEP);
    let facing_148 = select((*urge).way.cmpeq(IVec2::splat(0i32)).all(), v_142, v_140);
    return select(((braked_126.x.abs() + braked_126.y.abs()) < least_137), facing_148, braked_126);
}

#[inline(always)]
pub fn expected_move(emitter: &EmitterRow, id: u32, state: &State) -> Stride {
    let v_5 = self::dragged(&(*emitter), (*state).velocity);
    let v_6 = self::without_marker(&(*state));
    let pushed_9 = (State { position: (*state).position, velocity: v_5, bend: v_6.bend, status: (*state).status, ..Default::default() });
    let v_16 = self::identity(&(*emitter), id, ((((*state).status & AGE_MASK) as i32) + (*emitter).time_scale));
    let who_18 = (v_16 ^ (*emitter).seed);
    let v_25 = self::is_newborn(&(*state));
    let key_27 = ((who_18 & 65535u32).max(1u32) | select(v_25, JUST_BORN, 0u32));
    let v_29 = self::motion(&(*emitter), &pushed_9);
    let v_31 = self::first_share(&(*state));
    let v_32 = self::is_newborn(&(*state));
    let v_34 = self::scale2(v_29, select(v_32, v_31, ONE));
    return (Stride { start: (*state).position, motion: v_34, key: key_27, ..Default::default() });
}

#[inline(always)]
pub fn longest_side(value: IVec2) -> i32 {
    return value.x.abs().max(value.y.abs());
}

#[inline(always)]
pub fn entries_for(role: &RoleRow, stride: &Stride) -> u32 {
    let v_3 = self::longest_side((*stride).motion);
    let v_7 = self::quotient((v_3 as u32), ((*role).stride as u32));
    return (v_7 + 1u32);
}

#[inline(always)]
pub fn roster_place(role: &RoleRow, stride: &Stride, by: IVec2) -> IVec2 {
    let v_6 = self::place_within(&(*role).roster, ((*stride).start + by));
    return v_6;
}

#[inline(always)]
pub fn roster_word(role: &RoleRow, place: IVec2) -> u32 {
    let v_6 = self::cell_number(&(*role).roster, place);
    return ((*role).roster.first + ((*role).depth * v_6));
}

#[inline(always)]
pub fn way_to_entry(stride: &Stride, entry: u32, entries: u32) -> IVec2 {
    if (entries == 1u32) {
        return ((*stride).motion >> UVec2::splat(1u32));
    }
    let v_16 = self::quotient((((2u32 * entry) + 1u32) << 15u32), entries);
    let v_18 = self::scale2((*stride).motion, (v_16 as i32));
    return v_18;
}

#[inline(always)]
pub fn wrapping_blows(a: &Blow, b: &Blow) -> Blow {
    return (Blow { push: (*a).push.wrapping_add((*b).push.spread()), damage: (*a).damage.wrapping_add((*b).damage.spread()), tag: (*a).tag.max((*b).tag), ..Default::default() });
}

#[inline(always)]
pub fn retagged(status: u32, tag: u32) -> u32 {
    let v_5 = self::wrapping_sub(tag, 1u32);
    return select((tag == 0u32), status, ((status & 4027580415u32) | (v_5 << TAG_SHIFT)));
}

#[inline(always)]
pub fn struck(state: &State, blow: &Blow) -> State {
    let v_5 = self::hold_within((*blow).push, 32768i32);
    let velocity_10 = self::hold_within(((*state).velocity + (v_5 * 256i32)), TOP_SPEED);
    let v_15 = self::retagged((*state).status, (*blow).tag);
    return (State { position: (*state).position, velocity: velocity_10, bend: (*state).bend, status: v_15, ..Default::default() });
}

#[inline(always)]
pub fn split_damage(blow: &Blow) -> UVec2 {
    return UVec2::new(((*blow).damage & 255u32), ((*blow).damage >> 8u32));
}

#[inline(always)]
pub fn chord(offset: IVec2, unit: IVec2, radius: i32) -> IVec2 {
    let v_3 = self::perpendicular(unit);
    let v_4 = self::project(offset, v_3);
    let aside_5 = v_4.abs();
    let v_8 = self::fraction(aside_5, radius.max(1i32));
    let sine_11 = ((v_8 as u32) >> 1u32);
    let v_15 = self::root((1073741824u32 - (sine_11 * sine_11)));
    let v_19 = self::scale(radius, ((v_15 << 1u32) as i32));
    let half_22 = select((aside_5 <= radius), v_19, (-1i32));
    let v_23 = self::project(offset, unit);
    return (IVec2::splat(v_23) + IVec2::new((-half_22), half_22));
}

#[inline(always)]
pub fn comes_before(a: &Victim, b: &Victim) -> bool {
    return (((*a).share < (*b).share) | (((*a).share == (*b).share) & (((*a).strike < (*b).strike) | (((*a).strike == (*b).strike) & ((*a).id < (*b).id)))));
}

#[inline(always)]
pub fn is_remembered(memory: &State, key: u32) -> bool {
    let words_5 = IVec4::from(((*memory).position, (*memory).velocity)).as_uvec4();
    return ((((words_5 & UVec4::splat(65535u32)).cmpeq(UVec4::splat(key)).any() | (words_5 >> UVec4::splat(16u32)).cmpeq(UVec4::splat(key)).any()) | (((*memory).bend & 65535u32) == key)) | (((*memory).bend >> 16u32) == key));
}

#[inline(always)]
pub fn remembering(memory: &State, key: u32) -> State {
    let words_5 = IVec4::from(((*memory).position, (*memory).velocity)).as_uvec4();
    let moved_15 = ((words_5 << UVec4::splat(16u32)) | UVec4::from((key, (words_5.xyz() >> UVec3::splat(16u32))))).as_ivec4();
    return (State { position: moved_15.xy(), velocity: moved_15.zw(), bend: (((*memory).bend << 16u32) | (words_5.w >> 16u32)), status: ((*memory).status + 1u32), ..Default::default() });
}

#[inline(always)]
pub fn share_of_meeting(shot: &Stride, other: &Stride, radius: i32) -> i32 {
    let mut short_var0: bool = Default::default();
    let offset_5 = ((*other).start - (*shot).start);
    let closing_8 = ((*shot).motion - (*other).motion);
    if (!offset_5.cmplt((closing_8.min(IVec2::splat(0i32)) - IVec2::splat(radius))).any()) {
        short_var0 = offset_5.cmpgt((closing_8.max(IVec2::splat(0i32)) + IVec2::splat(radius))).any();
    }
    else {
        short_var0 = true;
    }
    let v_27 = short_var0;
    if v_27 {
        return NEVER;
    }
    let line_29 = self::polar(closing_8);
    let ends_38 = self::chord(offset_5, select((line_29.length == 0i32), IVec2::new(65536i32, 0i32), line_29.unit), radius);
    let v_44 = self::fraction(ends_38.x, line_29.length.max(1i32));
    return select(((ends_38.x <= ends_38.y.min(line_29.length)) & (ends_38.y >= 0i32)), v_44, NEVER);
}

#[inline(always)]
pub fn is_spent_by(strike: u32, memory: &State, strikes: &[StrikeRow]) -> bool {
    let v_5 = &strikes[strike as usize].most_hits;
    let v_11 = &strikes[strike as usize].rate;
    let v_18 = &strikes[strike as usize].most_hits;
    return (((*v_5) != 0u32) & (((*v_11) != 0u32) | ((*memory).status >= (*v_18))));
}

#[inline(always)]
pub fn hit(victim: &Victim, shot: &Stride, theirs: &Stride, memory: &State, strikes: &[StrikeRow], targets: &mut impl Targets) -> State {
    let strike_7 = &strikes[(*victim).strike as usize];
    let is_touch_16 = (((*strike_7).rate != 0u32) | (*shot).motion.cmpeq(IVec2::splat(0i32)).all());
    let v_22 = self::polar(select(is_touch_16, ((*theirs).start - (*shot).start), (*shot).motion));
    let push_25 = self::along(v_22.unit, (*strike_7).knock_back);
    targets.deal((*victim).strike, (*victim).id, &(Blow { push: push_25, damage: (*strike_7).damage, tag: (*strike_7).given_tag, ..Default::default() }));
    if ((*strike_7).rate != 0u32) {
        return (*memory);
    }
    let v_37 = self::remembering(&(*memory), ((*theirs).key & 65535u32));
    return v_37;
}

#[inline(always)]
pub fn is_cell_of_meeting(role: u32, theirs: &Stride, share: i32, word: u32, roles: &[RoleRow]) -> bool {
    let v_6 = &roles[role as usize];
    let entries_7 = self::entries_for(&(*v_6), &(*theirs));
    let entry_14 = (((share as u32) * entries_7) >> 16u32).min((entries_7 - 1u32));
    let v_17 = &roles[role as usize];
    let v_20 = &roles[role as usize];
    let v_21 = self::way_to_entry(&(*theirs), entry_14, entries_7);
    let v_22 = self::roster_place(&(*v_20), &(*theirs), v_21);
    let v_23 = self::roster_word(&(*v_17), v_22);
    return (v_23 == word);
}

#[inline(always)]
pub fn try_victim(hunt: &Hunt, haul: &Haul, word: u32, id: u32, roles: &[RoleRow], strikes: &[StrikeRow], targets: &mut impl Targets) -> Haul {
    let mut short_var0: bool = Default::default();
    let mut short_var1: bool = Default::default();
    let mut short_var2: bool = Default::default();
    let mut short_var3: bool = Default::default();
    let mut short_var4: bool = Default::default();
    let role_8 = &strikes[(*hunt).strike as usize].role;
    let theirs_9 = targets.move_of((*role_8), id);
    let v_15 = &strikes[(*hunt).strike as usize].radius;
    let v_16 = self::share_of_meeting(&(*hunt).shot, &theirs_9, (*v_15));
    let found_18 = (Victim { share: v_16, strike: (*hunt).strike, id: id, ..Default::default() });
    if (!(found_18.share == NEVER)) {
        let v_26 = self::comes_before(&(*hunt).after, &found_18);
        short_var0 = (!v_26);
    }
    else {
        short_var0 = true;
    }
    let v_29 = short_var0;
    if (!v_29) {
        short_var1 = (id == (*hunt).own_id);
    }
    else {
        short_var1 = true;
    }
    let v_36 = short_var1;
    if v_36 {
        return (*haul);
    }
    let was_inside_45 = ((found_18.share == 0i32) & ((theirs_9.key & JUST_BORN) == 0u32));
    let v_50 = self::is_remembered(&(*hunt).memory, (theirs_9.key & 65535u32));
    let is_old_56 = (v_50 | (((*hunt).memory.status > REMEMBERED) & was_inside_45));
    if is_old_56 {
        let v_63 = &strikes[(*hunt).strike as usize].rate;
        short_var2 = ((*v_63) == 0u32);
    }
    else {
        short_var2 = false;
    }
    let v_67 = short_var2;
    if v_67 {
        return (*haul);
    }
    if ((*hunt).mows_to < 0i32) {
        let v_72 = self::comes_before(&found_18, &(*haul).victim);
        if v_72 {
            return (Haul { victim: found_18, memory: (*haul).memory, ..Default::default() });
        }
    }
    else {
        if (found_18.share <= (*hunt).mows_to) {
            let v_82 = self::is_spent_by((*hunt).strike, &(*haul).memory, strikes);
            short_var3 = (!v_82);
        }
        else {
            short_var3 = false;
        }
        let v_85 = short_var3;
        if v_85 {
            let v_89 = self::is_cell_of_meeting((*role_8), &theirs_9, found_18.share, word, roles);
            short_var4 = v_89;
        }
        else {
            short_var4 = false;
        }
        let v_91 = short_var4;
        if v_91 {
            let v_94 = self::hit(&found_18, &(*hunt).shot, &theirs_9, &(*haul).memory, strikes, targets);
            return (Haul { victim: found_18, memory: v_94, ..Default::default() });
        }
    }
    return (*haul);
}

#[inline(always)]
pub fn search_cells(hunt: &Hunt, so_far: &Haul, first_word: u32, step: u32, count: i32, roles: &[RoleRow], strikes: &[StrikeRow], targets: &mut impl Targets) -> Haul {
    let mut haul_var0: Haul = Default::default();
    let mut cell_var1: i32 = 0i32;
    let mut id_var2: u32 = Default::default();
    haul_var0 = (*so_far);
    let role_10 = &strikes[(*hunt).strike as usize].role;
    targets.expect((*role_10), first_word, step, count);
    'loop1: loop {
        'body1: {
            let v_13 = cell_var1;
            if (v_13 < count) {
            }
            else {
                break 'loop1;
            }
            let v_15 = cell_var1;
            let word_18 = (first_word + ((v_15 as u32) * step));
            let v_19 = targets.listed(word_18);
            id_var2 = (!v_19);
            'loop2: loop {
                'body2: {
                    let v_22 = id_var2;
                    if (v_22 != 4294967295u32) {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_25 = haul_var0;
                    let v_26 = id_var2;
                    let v_27 = self::try_victim(&(*hunt), &v_25, word_18, v_26, roles, strikes, targets);
                    haul_var0 = v_27;
                    let v_31 = &roles[(*role_10) as usize].depth;
                    let v_35 = targets.listed(((word_18 + (*v_31)) - 1u32));
                    let highest_37 = (v_35 - 1u32);
                    let v_42 = &roles[(*role_10) as usize].depth;
                    let v_45 = id_var2;
                    id_var2 = select((((*v_42) == 1u32) | (highest_37 == v_45)), 4294967295u32, highest_37);
                }
            }
        }
        let v_50 = cell_var1;
        cell_var1 = (v_50 + 1i32);
    }
    let v_52 = haul_var0;
    return v_52;
}

#[inline(always)]
pub fn search_roster(hunt: &Hunt, so_far: &Haul, roles: &[RoleRow], strikes: &[StrikeRow], targets: &mut impl Targets) -> Haul {
    let mut haul_var0: Haul = Default::default();
    let mut short_var1: bool = Default::default();
    let mut short_var2: bool = Default::default();
    let mut is_at_home_var3: bool = Default::default();
    let mut column_var4: i32 = Default::default();
    let mut short_var5: bool = Default::default();
    let mut short_var6: bool = Default::default();
    let mut short_var7: bool = Default::default();
    let mut short_var8: bool = Default::default();
    let strike_2 = (*hunt).strike;
    let v_7 = &strikes[strike_2 as usize].role;
    let board_10 = &roles[(*v_7) as usize].roster;
    let v_15 = &strikes[strike_2 as usize].role;
    let depth_18 = &roles[(*v_15) as usize].depth;
    let reach_22 = &strikes[strike_2 as usize].reach;
    let first_25 = self::place_on(&(*board_10), (*hunt).shot.start);
    let v_31 = self::place_on(&(*board_10), ((*hunt).shot.start + (*hunt).shot.motion));
    let whole_32 = (v_31 - first_25);
    let is_steep_37 = (whole_32.y.abs() > whole_32.x.abs());
    let start_39 = select(is_steep_37, first_25.yx(), first_25);
    let path_41 = select(is_steep_37, whole_32.yx(), whole_32);
    let size_49 = select(is_steep_37, UVec2::new((*board_10).rows, (*board_10).columns), UVec2::new((*board_10).columns, (*board_10).rows)).as_ivec2();
    let steps_57 = (select(is_steep_37, UVec2::new((*board_10).columns, 1u32), UVec2::new(1u32, (*board_10).columns)) * (*depth_18));
    let way_63 = select((path_41.x < 0i32), (-1i32), 1i32);
    let length_67 = path_41.x.abs().max(1i32);
    let v_70 = self::fraction(path_41.y.abs(), length_67);
    let slope_73 = self::with_sign((v_70 as u32), path_41.y);
    haul_var0 = (*so_far);
    let own_77 = (start_39 >> UVec2::splat(12u32));
    if (*hunt).takes_any {
        short_var1 = own_77.cmpge(IVec2::splat(0i32)).all();
    }
    else {
        short_var1 = false;
    }
    let v_86 = short_var1;
    if v_86 {
        short_var2 = own_77.cmplt(size_49).all();
    }
    else {
        short_var2 = false;
    }
    let v_92 = short_var2;
    is_at_home_var3 = v_92;
    let v_99 = self::scale(length_67, (*hunt).after.share.max(0i32));
    column_var4 = ((start_39.x + (way_63 * (v_99 - (*reach_22)))) >> CELL_BITS);
    'loop1: loop {
        'body1: {
            let v_107 = column_var4;
            let v_113 = column_var4;
            let near_121 = (select((way_63 > 0i32), ((v_113 * CELL) - start_39.x), (start_39.x - ((v_107 + 1i32) * CELL))) - (*reach_22));
            let v_125 = haul_var0.victim.share;
            let last_share_129 = select(((*hunt).mows_to < 0i32), v_125, (*hunt).mows_to);
            let v_132 = self::scale(length_67, last_share_129.min(ONE));
            if (!(near_121 > v_132)) {
                if (*hunt).takes_any {
                    short_var6 = (last_share_129 == 0i32);
                }
                else {
                    short_var6 = false;
                }
                let v_143 = short_var6;
                short_var5 = v_143;
            }
            else {
                short_var5 = true;
            }
            let v_145 = short_var5;
            if v_145 {
                break 'loop1;
            }
            let v_156 = self::scale2(IVec2::new(near_121, ((near_121 + CELL) + (2i32 * (*reach_22)))).max(IVec2::splat(0i32)).min(IVec2::splat(length_67)), slope_73);
            let ends_159 = (v_156 + IVec2::splat(start_39.y));
            let v_160 = column_var4;
            let v_170 = is_at_home_var3;
            let top_171 = select(v_170, own_77, IVec2::new(v_160, ((ends_159.x.min(ends_159.y) - (*reach_22)) >> CELL_BITS).max(0i32)));
            let v_186 = is_at_home_var3;
            let count_188 = select(v_186, 1i32, ((((ends_159.x.max(ends_159.y) + (*reach_22)) >> CELL_BITS).min((size_49.y - 1i32)) + 1i32) - top_171.y));
            if (top_171.x >= 0i32) {
                short_var7 = (top_171.x < size_49.x);
            }
            else {
                short_var7 = false;
            }
            let v_198 = short_var7;
            if v_198 {
                short_var8 = (count_188 > 0i32);
            }
            else {
                short_var8 = false;
            }
            let v_204 = short_var8;
            if v_204 {
                let v_205 = haul_var0;
                let v_218 = self::search_cells(&(*hunt), &v_205, (((*board_10).first + ((top_171.x as u32) * steps_57.x)) + ((top_171.y as u32) * steps_57.y)), steps_57.y, count_188, roles, strikes, targets);
                haul_var0 = v_218;
            }
            let v_219 = column_var4;
            let v_220 = is_at_home_var3;
            column_var4 = (v_219 + select(v_220, 0i32, way_63));
            is_at_home_var3 = false;
        }
    }
    let v_225 = haul_var0;
    return v_225;
}

#[inline(always)]
pub fn wrapping_is_due(emitter: &EmitterRow, strike: &StrikeRow, id: u32, state: &State) -> bool {
    let phase_9 = (*emitter).now.wrapping_mul((*strike).rate.spread()).wrapping_add(id.wrapping_mul(2654435769u32.spread()).spread());
    let is_time_22 = (((*strike).rate == 0u32) | ((phase_9 >> 8u32) < ((*strike).rate >> 8u32).wrapping_mul(((*emitter).time_scale as u32).spread())));
    let v_28 = self::tag_of((*state).status);
    return (is_time_22 & (((*strike).tag == 0u32) | ((*strike).tag == v_28.wrapping_add(1u32.spread()))));
}

#[inline(always)]
pub fn share_at_wall(emitter: &EmitterRow, id: u32, state: &State, shot: &Stride, colliders: &[ColliderRow], strips: &[StripRow], tile_cells: &[u32]) -> i32 {
    let mut path_var0: Path = Default::default();
    let v_5 = self::without_marker(&(*state));
    let v_6 = self::motion(&(*emitter), &v_5);
    let whole_12 = select((((*state).status & WAITING) != 0u32), v_6, (*shot).motion);
    let v_16 = self::hold_within(((*shot).start + whole_12), WORLD);
    let moved_22 = (State { position: v_16, velocity: (*state).velocity, bend: 0u32, status: ((*state).status & 2952790015u32), ..Default::default() });
    let v_23 = self::path_of(id, &(*state), &moved_22);
    path_var0 = v_23;
    path_var0.was_on_a_wall = false;
    let v_27 = path_var0;
    let v_29 = path_var0.start;
    let v_31 = path_var0.left;
    let v_36 = self::first_blocker(&(*emitter), &v_27, &(Course { state: moved_22, corner: v_29, left: v_31, wall: NO_ROW, normal: IVec2::splat(0i32), ..Default::default() }), colliders, strips, tile_cells);
    return v_36.contact.share;
}

#[inline(always)]
pub fn strike_all(emitter: &EmitterRow, id: u32, state: &State, memory: &State, colliders: &[ColliderRow], roles: &[RoleRow], strikes: &[StrikeRow], strips: &[StripRow], tile_cells: &[u32], targets: &mut impl Targets) -> Striker {
    let mut striker_var0: Striker = Default::default();
    let mut hunt_var1: Hunt = Default::default();
    let mut wall_var2: i32 = Default::default();
    let mut done_var3: u32 = 0u32;
    let mut mower_var4: u32 = 0u32;
    let mut haul_var5: Haul = Default::default();
    let mut strike_var6: u32 = Default::default();
    let mut short_var7: bool = Default::default();
    let mut short_var8: bool = Default::default();
    let mut short_var9: bool = Default::default();
    let rows_8 = &roles[(*emitter).role as usize].strikes;
    striker_var0 = (Striker { state: (*state), memory: (*memory), is_spent: false, has_hit: false, ..Default::default() });
    let v_13 = self::expected_move(&(*emitter), id, &(*state));
    let v_23 = &roles[(*emitter).role as usize].remembers;
    hunt_var1 = (Hunt { shot: v_13, memory: (*memory), strike: 0u32, own_id: id, after: (Victim { share: (-1i32), strike: 0u32, id: 0u32, ..Default::default() }), takes_any: ((*v_23) == 0u32), mows_to: (-1i32), ..Default::default() });
    wall_var2 = select((((*emitter).features & HAS_BLOCKERS) != 0u32), (-1i32), ONE);
    'loop1: loop {
        'body1: {
            let v_43 = striker_var0.is_spent;
            if (!v_43) {
            }
            else {
                break 'loop1;
            }
            let v_50 = striker_var0.memory;
            haul_var5 = (Haul { victim: (Victim { share: 262144i32, strike: 0u32, id: 0u32, ..Default::default() }), memory: v_50, ..Default::default() });
            strike_var6 = (*rows_8).first;
            'loop2: loop {
                'body2: {
                    let v_55 = strike_var6;
                    if (v_55 < (*rows_8).end) {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_58 = mower_var4;
                    let v_59 = done_var3;
                    let v_61 = mower_var4;
                    let v_66 = strike_var6;
                    let is_wanted_74 = ((select((v_61 == 0u32), (!v_59), v_58) & (1u32 << ((v_66 - (*rows_8).first) & 31u32))) != 0u32);
                    if is_wanted_74 {
                        let v_78 = strike_var6;
                        let v_80 = &strikes[v_78 as usize];
                        let v_81 = self::wrapping_is_due(&(*emitter), &(*v_80), id, &(*state));
                        short_var7 = v_81;
                    }
                    else {
                        short_var7 = false;
                    }
                    let v_83 = short_var7;
                    if v_83 {
                        let v_85 = strike_var6;
                        hunt_var1.strike = v_85;
                        let v_89 = strike_var6;
                        let v_92 = &strikes[v_89 as usize].role;
                        hunt_var1.own_id = select(((*v_92) == (*emitter).role), id, 4294967295u32);
                        let v_97 = wall_var2;
                        let v_98 = mower_var4;
                        hunt_var1.mows_to = select((v_98 == 0u32), (-1i32), v_97);
                        let v_103 = hunt_var1;
                        let v_104 = haul_var5;
                        let v_105 = self::search_roster(&v_103, &v_104, roles, strikes, targets);
                        haul_var5 = v_105;
                    }
                }
                let v_107 = strike_var6;
                strike_var6 = (v_107 + 1u32);
            }
            let victim_110 = haul_var5.victim;
            let v_111 = mower_var4;
            let is_mown_113 = (v_111 != 0u32);
            let v_114 = done_var3;
            let v_115 = mower_var4;
            done_var3 = (v_114 | v_115);
            mower_var4 = 0u32;
            if (victim_110.share == NEVER) {
                if is_mown_113 {
                    break 'body1;
                }
                break 'loop1;
            }
            let strike_124 = &strikes[victim_110.strike as usize];
            let bit_131 = (1u32 << ((victim_110.strike - (*rows_8).first) & 31u32));
            if (!is_mown_113) {
                let v_133 = wall_var2;
                if (v_133 < 0i32) {
                    if (!(victim_110.share > 0i32)) {
                        short_var9 = ((*strike_124).mows != 0u32);
                    }
                    else {
                        short_var9 = true;
                    }
                    let v_148 = short_var9;
                    short_var8 = v_148;
                }
                else {
                    short_var8 = false;
                }
                let v_150 = short_var8;
                if v_150 {
                    let v_152 = hunt_var1.shot;
                    let v_153 = self::share_at_wall(&(*emitter), id, &(*state), &v_152, colliders, strips, tile_cells);
                    wall_var2 = v_153.min(ONE);
                }
                let v_157 = wall_var2;
                if (victim_110.share > v_157.max(0i32)) {
                    break 'loop1;
                }
                if ((*strike_124).mows != 0u32) {
                    mower_var4 = bit_131;
                    break 'body1;
                }
                let v_166 = hunt_var1.shot;
                let v_169 = targets.move_of((*strike_124).role, victim_110.id);
                let v_171 = haul_var5.memory;
                let v_172 = self::hit(&victim_110, &v_166, &v_169, &v_171, strikes, targets);
                haul_var5.memory = v_172;
                let v_173 = done_var3;
                done_var3 = (v_173 | select(((*strike_124).rate == 0u32), 0u32, bit_131));
                hunt_var1.after = victim_110;
            }
            let v_182 = striker_var0.state;
            let v_184 = haul_var5.memory;
            let v_187 = haul_var5.memory;
            let v_188 = self::is_spent_by(victim_110.strike, &v_187, strikes);
            striker_var0 = (Striker { state: v_182, memory: v_184, is_spent: v_188, has_hit: true, ..Default::default() });
            let v_195 = striker_var0.state.status;
            let v_197 = self::retagged(v_195, (*strike_124).own_tag);
            striker_var0.state.status = v_197;
            let v_199 = striker_var0.is_spent;
            if v_199 {
                let v_205 = hunt_var1.shot.motion;
                let v_207 = self::scale2(v_205, victim_110.share);
                let v_210 = self::hold_within(((*state).position + v_207), WORLD);
                striker_var0.state.position = v_210;
            }
        }
    }
    let v_211 = striker_var0;
    return v_211;
}

#[inline(always)]
pub fn after_striking(stored: &State, state: &State, striker: &Striker) -> State {
    let v_6 = self::tag_of((*striker).state.status);
    let status_9 = self::retagged((*stored).status, (v_6 + 1u32));
    return (State { position: ((*stored).position + ((*striker).state.position - (*state).position)), velocity: (*stored).velocity, bend: (*stored).bend, status: status_9, ..Default::default() });
}

#[inline(always)]
pub fn may_be_nearer(query: &QueryRow, state: &State, best: u32) -> bool {
    let offset_8 = (((*state).position - (*query).origin) >> UVec2::splat(2u32));
    let v_9 = self::longest_side(offset_8);
    let is_near_14 = ((v_9 as u32) <= best.min(((*query).radius as u32)));
    let v_16 = self::perpendicular((*query).axis);
    let v_17 = self::project(offset_8, v_16);
    let is_on_the_line_20 = (v_17.abs() <= (*query).radius);
    let v_21 = self::is_moving(&(*state));
    return (v_21 & select(((*query).kind == NEAREST), is_near_14, is_on_the_line_20));
}

#[inline(always)]
pub fn distance_for(query: &QueryRow, state: &State) -> u32 {
    let offset_7 = (((*state).position - (*query).origin) >> UVec2::splat(2u32));
    if ((*query).kind == NEAREST) {
        let v_11 = self::polar(offset_7);
        let v_13 = self::longest_side(offset_7);
        let distance_14 = v_11.length.max(v_13);
        return select((distance_14 <= (*query).radius), (distance_14 as u32), TOO_FAR);
    }
    let ends_22 = self::chord(offset_7, (*query).axis, (*query).radius);
    return select(((ends_22.x <= ends_22.y.min((*query).length)) & (ends_22.y >= 0i32)), (ends_22.x.max(0i32) as u32), TOO_FAR);
}

#[inline(always)]
pub fn cell_in_map(query: &QueryRow, state: &State) -> u32 {
    let offset_10 = (((*state).position >> UVec2::splat(4u32)) - ((*query).origin >> UVec2::splat(4u32)));
    let side_12 = (*query).axis.as_uvec2();
    let v_13 = self::is_moving(&(*state));
    let is_inside_24 = ((v_13 & offset_10.cmpge(IVec2::splat(0i32)).all()) & offset_10.cmplt((side_12 * (*query).size).as_ivec2()).all());
    let held_28 = select(is_inside_24, offset_10.as_uvec2(), UVec2::splat(0u32));
    let v_36 = self::quotient(held_28.y, side_12.y);
    let v_42 = self::quotient(held_28.x, side_12.x);
    return select(is_inside_24, ((v_36 * (*query).size.x) + v_42), ((*query).size.x * (*query).size.y));
}

#[inline(always)]
pub fn band_of(order: &OrderUniform, emitter: &EmitterRow, palette: &Palette, state: &State) -> u32 {
    let v_5 = self::shown_position(&(*emitter), &(*state), (*order).rewind);
    let v_7 = self::wrapping_offset(v_5, (*palette).shift);
    let y_11 = ((v_7.y as f32) / 65536.0f32);
    return (((y_11 - (*order).top) * (*order).density).max(0.0f32).min(16383.0f32) as u32);
}

#[inline(always)]
pub fn brightness_of(light: Vec4) -> f32 {
    return ((light.x + light.y) + light.z);
}

#[inline(always)]
pub fn opacity_of(medium: &Medium) -> f32 {
    return (((*medium).depth.w - 0.15f32) / 0.33f32).clamp(0.0, 1.0);
}

#[inline(always)]
pub fn clearness(grid: &LightGrid, medium: &Medium) -> Vec4 {
    let v_9 = self::opacity_of(&(*medium));
    return ((((*medium).depth + Vec4::splat((*grid).haze)) * (-1.12f32)).exp() * (1.0f32 - v_9));
}

#[inline(always)]
pub fn light_cell(grid: &LightGrid, at: IVec2) -> i32 {
    let held_8 = at.max(IVec2::splat(0i32)).min(((*grid).size - IVec2::splat(1i32)));
    return ((held_8.y * (*grid).size.x) + held_8.x);
}

#[inline(always)]
pub fn crossing(grid: &LightGrid, at: IVec2, medium: &Medium) -> Interval {
    let from_edge_8 = at.min((((*grid).size - IVec2::splat(1i32)) - at));
    let fade_15 = ((from_edge_8.x.min(from_edge_8.y) as f32) / (*grid).border).clamp(0.0, 1.0);
    let clear_16 = self::clearness(&(*grid), &(*medium));
    let v_18 = self::opacity_of(&(*medium));
    return (Interval { radiance: (((*medium).emission * (clear_16 + Vec4::splat((1.0f32 - v_18)))) * (0.5f32 * fade_15)), transmittance: clear_16, ..Default::default() });
}

#[inline(always)]
pub fn levels_of(pixel: u32) -> Vec4 {
    return Vec4::new(((pixel & 1023u32) as f32), (((pixel >> 10u32) & 1023u32) as f32), (((pixel >> 20u32) & 1023u32) as f32), 0.0f32);
}

#[inline(always)]
pub fn with_splat(grid: &LightGrid, at: IVec2, medium: &Medium, splatted: &[u32]) -> Medium {
    let first_11 = (2u32 * (((at.y as u32) * (*grid).splat_stride) + (at.x as u32)));
    let v_14 = &splatted[first_11 as usize];
    let v_15 = self::levels_of((*v_14));
    let v_20 = &splatted[(first_11 + 1u32) as usize];
    let v_21 = self::levels_of((*v_20));
    let upper_22 = (v_15 + v_21);
    let v_27 = &splatted[(first_11 + (*grid).splat_stride) as usize];
    let v_28 = self::levels_of((*v_27));
    let v_36 = &splatted[((first_11 + (*grid).splat_stride) + 1u32) as usize];
    let v_37 = self::levels_of((*v_36));
    let sum_38 = ((upper_22 + v_28) + v_37);
    return (Medium { emission: ((*medium).emission + (sum_38 * (*grid).splat_gains.x)), depth: ((*medium).depth + (sum_38 * (*grid).splat_gains.y)), albedo: (*medium).albedo, direct: (*medium).direct, ..Default::default() });
}

#[inline(always)]
pub fn reflected(grid: &LightGrid, at: IVec2, side: IVec2, solid: f32, light_probes: &[LightProbe], media: &[Medium]) -> Vec4 {
    let v_6 = self::light_cell(&(*grid), (at + side));
    let wall_8 = &media[v_6 as usize];
    let v_9 = self::opacity_of(&(*wall_8));
    let facing_10 = (v_9 - solid);
    if (facing_10 <= 0.0f32) {
        return Vec4::splat(0.0f32);
    }
    let corner_18 = (at + side.max(IVec2::splat(0i32)));
    let v_20 = self::light_cell(&(*grid), corner_18);
    let a_22 = &light_probes[v_20 as usize];
    let v_27 = self::light_cell(&(*grid), (corner_18 + side.yx().abs()));
    let b_29 = &light_probes[v_27 as usize];
    let toward_34 = (((*a_22).toward + (*b_29).toward) * side.as_vec2());
    let v_42 = self::brightness_of(((*a_22).fluence + (*b_29).fluence));
    let head_on_46 = ((-(toward_34.x + toward_34.y)) / v_42.max(1e-6f32)).clamp(0.0, 1.0);
    return ((((*a_22).fluence + (*b_29).fluence) * (*wall_8).albedo) * (((0.25f32 * (1.0f32 + head_on_46)) * facing_10) / (*wall_8).depth.w));
}

#[inline(always)]
pub fn bounced(grid: &LightGrid, at: IVec2, direct: &Interval, light_probes: &[LightProbe], media: &[Medium]) -> Interval {
    let v_4 = self::light_cell(&(*grid), at);
    let v_6 = &media[v_4 as usize];
    let solid_7 = self::opacity_of(&(*v_6));
    let v_11 = self::reflected(&(*grid), at, IVec2::new(1i32, 0i32), solid_7, light_probes, media);
    let v_15 = self::reflected(&(*grid), at, IVec2::new((-1i32), 0i32), solid_7, light_probes, media);
    let across_16 = (v_11 + v_15);
    let v_20 = self::reflected(&(*grid), at, IVec2::new(0i32, 1i32), solid_7, light_probes, media);
    let v_25 = self::reflected(&(*grid), at, IVec2::new(0i32, (-1i32)), solid_7, light_probes, media);
    let all_round_26 = ((across_16 + v_20) + v_25);
    return (Interval { radiance: ((*direct).radiance + (all_round_26 * ((DIFFUSION * (*grid).bounce) * (1.0f32 - solid_7)))), transmittance: (*direct).transmittance, ..Default::default() });
}

#[inline(always)]
pub fn link_of(grid: &LightGrid, at: IVec2, way: IVec2, crossings: &[Interval]) -> Interval {
    let cell_4 = at.min((at + way));
    let v_6 = self::light_cell(&(*grid), cell_4);
    let a_8 = &crossings[v_6 as usize];
    let v_13 = self::light_cell(&(*grid), (cell_4 - way.yx().abs()));
    let b_15 = &crossings[v_13 as usize];
    return (Interval { radiance: (((*a_8).radiance + (*b_15).radiance) * 0.5f32), transmittance: (*a_8).transmittance.max((*b_15).transmittance), ..Default::default() });
}

#[inline(always)]
pub fn strand_of(cascade: &Cascade, first: i32, directions: i32, column: i32, direction: i32, shift: i32) -> Strand {
    let index_7 = (column - (*cascade).first_column);
    let is_there_12 = ((index_7 >= 0i32) & (index_7 < (*cascade).columns));
    return (Strand { first: ((first + (((index_7 * directions) + direction) * (*cascade).rows)) + shift), low: (-shift), high: select(is_there_12, ((*cascade).rows - shift), (-shift)), ..Default::default() });
}

#[inline(always)]
pub fn rays_of(cascade: &Cascade, column: i32, direction: i32, shift: i32) -> Strand {
    let v_8 = self::strand_of(&(*cascade), (*cascade).first_ray, ((*cascade).span + 1i32), column, direction, shift);
    return v_8;
}

#[inline(always)]
pub fn cones_of(cascade: &Cascade, column: i32, direction: i32, shift: i32) -> Strand {
    let v_6 = self::strand_of(&(*cascade), (*cascade).first_cone, (*cascade).span, column, direction, shift);
    return v_6;
}

#[inline(always)]
pub fn ray_in(strand: &Strand, row: i32, light_rays: &[Interval]) -> Interval {
    if ((row < (*strand).low) | (row >= (*strand).high)) {
        return (Interval { radiance: Vec4::splat(0.0f32), transmittance: Vec4::splat(1.0f32), ..Default::default() });
    }
    let v_16 = &light_rays[((*strand).first + row) as usize];
    return (*v_16);
}

#[inline(always)]
pub fn cone_in(strand: &Strand, row: i32, light_cones: &[Vec4]) -> Vec4 {
    if ((row < (*strand).low) | (row >= (*strand).high)) {
        return Vec4::splat(0.0f32);
    }
    let v_13 = &light_cones[((*strand).first + row) as usize];
    return (*v_13);
}

#[inline(always)]
pub fn rise_of(cascade: &Cascade, direction: i32) -> i32 {
    return ((2i32 * direction) - (*cascade).span);
}

#[inline(always)]
pub fn shortest_ray(grid: &LightGrid, cascade: &Cascade, index: i32, direction: i32, row: i32, crossings: &[Interval]) -> Interval {
    let side_7 = (*cascade).forward.yx().abs();
    let start_13 = (((*cascade).corner + ((*cascade).forward * index)) + (side_7 * row));
    let v_17 = self::rise_of(&(*cascade), direction);
    let v_21 = self::light_cell(&(*grid), start_13.min(((start_13 + (*cascade).forward) + (side_7 * v_17))));
    let v_23 = &crossings[v_21 as usize];
    return (*v_23);
}

#[inline(always)]
pub fn extension_of(lower: &Cascade, column: i32, direction: i32) -> Extension {
    let a_4 = (direction >> 1u32);
    let b_5 = (direction - a_4);
    let v_9 = self::rays_of(&(*lower), (2i32 * column), a_4, 0i32);
    let v_14 = self::rise_of(&(*lower), a_4);
    let v_15 = self::rays_of(&(*lower), ((2i32 * column) + 1i32), b_5, v_14);
    let v_19 = self::rays_of(&(*lower), (2i32 * column), b_5, 0i32);
    let v_24 = self::rise_of(&(*lower), b_5);
    let v_25 = self::rays_of(&(*lower), ((2i32 * column) + 1i32), a_4, v_24);
    return (Extension { near_a: v_9, far_a: v_15, near_b: v_19, far_b: v_25, ..Default::default() });
}

#[inline(always)]
pub fn joined(near: &Interval, far: &Interval) -> Interval {
    return (Interval { radiance: ((*near).radiance + ((*near).transmittance * (*far).radiance)), transmittance: ((*near).transmittance * (*far).transmittance), ..Default::default() });
}

#[inline(always)]
pub fn extended(extension: &Extension, row: i32, light_rays: &[Interval]) -> Interval {
    let v_3 = self::ray_in(&(*extension).near_a, row, light_rays);
    let v_5 = self::ray_in(&(*extension).far_a, row, light_rays);
    let a_6 = self::joined(&v_3, &v_5);
    if ((*extension).near_a.first == (*extension).near_b.first) {
        return a_6;
    }
    let v_13 = self::ray_in(&(*extension).near_b, row, light_rays);
    let v_15 = self::ray_in(&(*extension).far_b, row, light_rays);
    let b_16 = self::joined(&v_13, &v_15);
    return (Interval { radiance: ((a_6.radiance + b_16.radiance) * 0.5f32), transmittance: ((a_6.transmittance + b_16.transmittance) * 0.5f32), ..Default::default() });
}

#[inline(always)]
pub fn turn_to(slope: f32) -> f32 {
    return ((slope + ((slope * slope) + 1.0f32).sqrt()).ln() / 6.2831855f32);
}

#[inline(always)]
pub fn half_cone_of(cascade: &Cascade, upper: &Cascade, column: i32, direction: i32, half: i32) -> HalfCone {
    let edge_5 = (direction + half);
    let narrow_8 = ((2i32 * direction) + half);
    let v_17 = self::turn_to(((((narrow_8 + 1i32) as f32) / ((*cascade).span as f32)) - 1.0f32));
    let v_24 = self::turn_to((((narrow_8 as f32) / ((*cascade).span as f32)) - 1.0f32));
    let weight_25 = (v_17 - v_24);
    if ((*cascade).is_top != 0u32) {
        let v_30 = self::rays_of(&(*cascade), column, edge_5, 0i32);
        return (HalfCone { ray: v_30, far: <Strand>::default(), near: <Strand>::default(), weight: weight_25, share: 1.0f32, ..Default::default() });
    }
    let next_38 = ((column >> 1u32) + 1i32);
    if ((column & 1i32) != 0i32) {
        let v_44 = self::rays_of(&(*cascade), column, edge_5, 0i32);
        let v_45 = self::rise_of(&(*cascade), edge_5);
        let v_46 = self::cones_of(&(*upper), next_38, narrow_8, v_45);
        return (HalfCone { ray: v_44, far: v_46, near: <Strand>::default(), weight: weight_25, share: 1.0f32, ..Default::default() });
    }
    let v_52 = self::rise_of(&(*upper), (2i32 * edge_5));
    let far_53 = self::cones_of(&(*upper), next_38, narrow_8, v_52);
    let v_59 = self::rays_of(&(*upper), (next_38 - 1i32), (2i32 * edge_5), 0i32);
    let v_63 = self::cones_of(&(*upper), (next_38 - 1i32), narrow_8, 0i32);
    return (HalfCone { ray: v_59, far: far_53, near: v_63, weight: weight_25, share: 0.5f32, ..Default::default() });
}

#[inline(always)]
pub fn merged(cone: &HalfCone, row: i32, light_cones: &[Vec4], light_rays: &[Interval]) -> Vec4 {
    let ray_3 = self::ray_in(&(*cone).ray, row, light_rays);
    let v_9 = self::cone_in(&(*cone).far, row, light_cones);
    let v_13 = self::cone_in(&(*cone).near, row, light_cones);
    return ((((ray_3.radiance * (*cone).weight) + (ray_3.transmittance * v_9)) + v_13) * (*cone).share);
}

#[inline(always)]
pub fn with_quadrant(grid: &LightGrid, probe: &LightProbe, cascade: &Cascade, at: IVec2, crossings: &[Interval], light_cones: &[Vec4]) -> LightProbe {
    let offset_6 = (at - (*cascade).corner).abs();
    let place_12 = select(((*cascade).forward.x != 0i32), offset_6, offset_6.yx());
    let column_15 = ((*cascade).first_column + place_12.x);
    let first_17 = self::link_of(&(*grid), at, (*cascade).forward, crossings);
    let second_21 = self::link_of(&(*grid), (at + (*cascade).forward), (*cascade).forward, crossings);
    let v_30 = self::cones_of(&(*cascade), (column_15 + 2i32), 0i32, 0i32);
    let v_32 = self::cone_in(&v_30, place_12.y, light_cones);
    let far_34 = ((second_21.radiance * QUADRANT) + (second_21.transmittance * v_32));
    let v_39 = self::cones_of(&(*cascade), (column_15 + 1i32), 0i32, 0i32);
    let v_41 = self::cone_in(&v_39, place_12.y, light_cones);
    let near_46 = ((v_41 * 0.5f32) + (far_34 * 0.25f32));
    let v_49 = self::cones_of(&(*cascade), column_15, 0i32, 0i32);
    let v_51 = self::cone_in(&v_49, place_12.y, light_cones);
    let light_60 = (((v_51 * 0.25f32) + (first_17.radiance * 0.2104125f32)) + (first_17.transmittance * near_46));
    let v_66 = self::brightness_of(light_60);
    return (LightProbe { fluence: ((*probe).fluence + light_60), toward: ((*probe).toward + ((*cascade).forward.as_vec2() * v_66)), ..Default::default() });
}

#[inline(always)]
pub fn with_probe(sum: &ProbeSum, probe: &LightProbe, weight: f32) -> ProbeSum {
    return (ProbeSum { fluence: ((*sum).fluence + ((*probe).fluence * weight)), toward: ((*sum).toward + ((*probe).toward * weight)), weight: ((*sum).weight + weight), ..Default::default() });
}

#[inline(always)]
pub fn with_neighbour(grid: &LightGrid, sum: &ProbeSum, at: IVec2, way: IVec2, crossings: &[Interval], light_probes: &[LightProbe]) -> ProbeSum {
    let v_6 = self::light_cell(&(*grid), (at + way));
    let v_8 = &light_probes[v_6 as usize];
    let v_9 = self::link_of(&(*grid), at, way, crossings);
    let v_11 = self::brightness_of(v_9.transmittance);
    let v_14 = self::with_probe(&(*sum), &(*v_8), (v_11 / 3.0f32));
    return v_14;
}

#[inline(always)]
pub fn smoothed(grid: &LightGrid, at: IVec2, crossings: &[Interval], light_probes: &[LightProbe]) -> LightProbe {
    let mut sum_var0: ProbeSum = Default::default();
    let v_4 = self::light_cell(&(*grid), at);
    let v_6 = &light_probes[v_4 as usize];
    let v_8 = self::with_probe(&<ProbeSum>::default(), &(*v_6), 1.0f32);
    sum_var0 = v_8;
    let v_10 = sum_var0;
    let v_14 = self::with_neighbour(&(*grid), &v_10, at, IVec2::new(1i32, 0i32), crossings, light_probes);
    let v_18 = self::with_neighbour(&(*grid), &v_14, at, IVec2::new((-1i32), 0i32), crossings, light_probes);
    sum_var0 = v_18;
    let v_19 = sum_var0;
    let v_23 = self::with_neighbour(&(*grid), &v_19, at, IVec2::new(0i32, 1i32), crossings, light_probes);
    let v_27 = self::with_neighbour(&(*grid), &v_23, at, IVec2::new(0i32, (-1i32)), crossings, light_probes);
    sum_var0 = v_27;
    let v_29 = sum_var0.fluence;
    let v_31 = sum_var0.weight;
    let v_35 = sum_var0.toward;
    let v_37 = sum_var0.weight;
    return (LightProbe { fluence: (v_29 / Vec4::splat(v_31)), toward: (v_35 / Vec2::splat(v_37)), ..Default::default() });
}

#[inline(always)]
pub fn is_by_a_wall(grid: &LightGrid, at: IVec2, media: &[Medium]) -> bool {
    let v_7 = self::light_cell(&(*grid), (at - IVec2::new(1i32, 1i32)));
    let v_11 = &media[v_7 as usize].depth.w;
    let v_17 = self::light_cell(&(*grid), (at - IVec2::new(0i32, 1i32)));
    let v_21 = &media[v_17 as usize].depth.w;
    let upper_22 = ((*v_11) + (*v_21));
    let v_28 = self::light_cell(&(*grid), (at - IVec2::new(1i32, 0i32)));
    let v_32 = &media[v_28 as usize].depth.w;
    let v_35 = self::light_cell(&(*grid), at);
    let v_39 = &media[v_35 as usize].depth.w;
    return (((upper_22 + (*v_32)) + (*v_39)) > 0.0f32);
}

#[inline(always)]
pub fn on_a_face(grid: &LightGrid, at: IVec2, light_probes: &[LightProbe]) -> LightProbe {
    let mut sum_var0: ProbeSum = <ProbeSum>::default();
    let mut y_var1: i32 = (-2i32);
    let mut x_var2: i32 = Default::default();
    'loop1: loop {
        'body1: {
            let v_6 = y_var1;
            if (v_6 <= 2i32) {
            }
            else {
                break 'loop1;
            }
            x_var2 = (-2i32);
            'loop2: loop {
                'body2: {
                    let v_11 = x_var2;
                    if (v_11 <= 2i32) {
                    }
                    else {
                        break 'loop2;
                    }
                    let v_14 = sum_var0;
                    let v_16 = x_var2;
                    let v_17 = y_var1;
                    let v_20 = self::light_cell(&(*grid), (at + IVec2::new(v_16, v_17)));
                    let v_22 = &light_probes[v_20 as usize];
                    let v_23 = x_var2;
                    let v_27 = y_var1;
                    let v_33 = self::with_probe(&v_14, &(*v_22), (((3i32 - v_23.abs()) * (3i32 - v_27.abs())) as f32));
                    sum_var0 = v_33;
                }
                let v_35 = x_var2;
                x_var2 = (v_35 + 1i32);
            }
        }
        let v_38 = y_var1;
        y_var1 = (v_38 + 1i32);
    }
    let v_41 = sum_var0.fluence;
    let v_43 = sum_var0.weight;
    let v_48 = sum_var0.toward;
    let v_50 = sum_var0.weight;
    return (LightProbe { fluence: (v_41 * (1.5f32 / v_43)), toward: (v_48 * (1.5f32 / v_50)), ..Default::default() });
}

#[inline(always)]
pub fn light_word(levels: Vec4) -> u32 {
    let held_5 = levels.max(Vec4::splat(0.0f32)).min(Vec4::splat(1023.0f32));
    return (((round_to_u32(held_5.x) | (round_to_u32(held_5.y) << 10u32)) | (round_to_u32(held_5.z) << 20u32)) | 3221225472u32);
}

#[inline(always)]
pub fn probe_pixels(grid: &LightGrid, probe: &LightProbe) -> UVec2 {
    let v_4 = self::brightness_of((*probe).fluence);
    let toward_13 = ((((*probe).toward / Vec2::splat(v_4.max(0.0001f32))) * 511.0f32) + Vec2::splat(511.5f32));
    let v_19 = self::light_word((((*probe).fluence + (*grid).ambient) * 255.0f32));
    let v_25 = self::light_word(Vec4::new(toward_13.x, toward_13.y, 0.0f32, 0.0f32));
    return UVec2::new(v_19, v_25);
}

#[inline(always)]
pub fn light_pixels(grid: &LightGrid, at: IVec2, crossings: &[Interval], light_probes: &[LightProbe], media: &[Medium]) -> UVec4 {
    let mut face_var0: UVec2 = Default::default();
    let v_2 = self::smoothed(&(*grid), at, crossings, light_probes);
    let open_3 = self::probe_pixels(&(*grid), &v_2);
    face_var0 = open_3;
    let v_5 = self::is_by_a_wall(&(*grid), at, media);
    if v_5 {
        let v_6 = self::on_a_face(&(*grid), at, light_probes);
        let v_7 = self::probe_pixels(&(*grid), &v_6);
        face_var0 = v_7;
    }
    let v_10 = face_var0.x;
    let v_13 = face_var0.y;
    return UVec4::new(open_3.x, v_10, open_3.y, v_13);
}

#[inline(always)]
pub fn wrapping_difference(a: IVec2, b: IVec2) -> IVec2 {
    return a.wrapping_sub(b.spread());
}

#[inline(always)]
pub fn whole_pixels(offset: IVec2) -> UVec2 {
    return (offset >> UVec2::splat(16u32)).unsigned_abs();
}

#[inline(always)]
pub fn follows_on(last: &Mark, mark: &Mark) -> bool {
    let v_7 = self::wrapping_add((*last).stamp, 1u32);
    return (((*last).who == (*mark).who) & (v_7 == (*mark).stamp));
}

#[inline(always)]
pub fn mark_at(marking: &Marking, emitter: &EmitterRow, last: &Mark, state: &State, id: u32, position: IVec2) -> Mark {
    let mut mark_var0: Mark = Default::default();
    let v_6 = self::motion(&(*emitter), &(*state));
    let speeds_7 = self::whole_pixels(v_6);
    let speed_10 = speeds_7.x.max(speeds_7.y);
    let v_12 = self::wrapping_offset(position, (*marking).origin);
    let v_13 = self::identity_of(&(*emitter), id, &(*state));
    mark_var0 = (Mark { position: v_12, who: v_13, stamp: (*marking).stamp, pace: speed_10, joins: 0u32, ..Default::default() });
    let v_18 = mark_var0;
    let v_19 = self::follows_on(&(*last), &v_18);
    if v_19 {
        let v_21 = mark_var0.position;
        let v_23 = self::wrapping_difference(v_21, (*last).position);
        let moved_24 = self::whole_pixels(v_23);
        let pace_29 = self::quotient(moved_24.x.max(moved_24.y), (*marking).steps);
        let most_40 = ((2u32 * speed_10.max((*last).pace)) + PACE_SLACK).min((speed_10.max((*last).pace) + 64u32));
        let v_48 = self::whole_pixels((*emitter).wrap);
        let has_wrapped_51 = (((*emitter).wrap.x != 0i32) & (moved_24 * 2u32).cmpgt(v_48).any());
        mark_var0.pace = select(has_wrapped_51, speed_10, speed_10.max(pace_29));
        mark_var0.joins = u32::from(((pace_29 <= most_40) & (!has_wrapped_51)));
    }
    let v_60 = mark_var0;
    return v_60;
}

#[inline(always)]
pub fn stroke_of(grid: &Grid, trail: &TrailUniform, emitter: &EmitterRow, last: &Mark, mark: &Mark, state: &State) -> Stroke {
    let mut reach_var0: IVec2 = IVec2::splat(0i32);
    let mut age_var1: u32 = 32u32;
    let mut short_var2: bool = Default::default();
    if ((*mark).joins != 0u32) {
        let v_16 = self::wrapping_difference((*mark).position, (*last).position);
        reach_var0 = v_16;
    }
    else {
        let v_17 = self::follows_on(&(*last), &(*mark));
        if (!v_17) {
            short_var2 = (((*state).status & BOUNCED) == 0u32);
        }
        else {
            short_var2 = false;
        }
        let v_27 = short_var2;
        if v_27 {
            let flown_40 = (((((*state).status & AGE_MASK) as i32) - ((*emitter).newborn_age as i32)) - (((*grid).rewind * (*emitter).time_scale) >> 16u32));
            let back_44 = flown_40.max(0i32).min(((*trail).elapsed as i32));
            let v_47 = self::unpack_bend((*state).bend);
            let v_50 = self::shrink2(((*state).velocity + v_47), TIME_BITS);
            reach_var0 = (v_50 * back_44);
            let v_58 = self::quotient(((back_44 as u32) * 32u32), (*trail).elapsed.max(1u32));
            age_var1 = v_58;
        }
    }
    let v_59 = reach_var0;
    let cells_64 = self::wrapping_cell_of(v_59.unsigned_abs(), ((*grid).density as u32));
    let v_68 = self::wrapping_difference((*mark).position, (*trail).marking.origin);
    let v_69 = reach_var0;
    let start_70 = self::wrapping_difference(v_68, v_69);
    let v_71 = reach_var0;
    let v_85 = age_var1;
    return (Stroke { start: start_70, reach: v_71, samples: ((cells_64.x.max(cells_64.y) + 2u32).min(MOST_SAMPLES) * u32::from(cells_64.cmpne(UVec2::splat(0u32)).any())), age: v_85, ..Default::default() });
}

#[inline(always)]
pub fn sample_share(stroke: &Stroke, index: u32) -> i32 {
    let v_5 = self::quotient((index << 16u32), (*stroke).samples);
    return (v_5 as i32);
}

#[inline(always)]
pub fn stroke_spot(grid: &Grid, emitter: &EmitterRow, palette: &Palette, stroke: &Stroke, share: i32) -> UVec3 {
    let v_7 = self::scale2((*stroke).reach, share);
    let position_8 = self::wrapping_offset((*stroke).start, v_7);
    let v_14 = self::spot_under(&(*grid), &(*emitter), &(*palette), &(State { position: position_8, velocity: IVec2::splat(0i32), bend: 0u32, status: ALIVE, ..Default::default() }));
    return v_14;
}

#[inline(always)]
pub fn stroke_word(stroke: &Stroke, share: i32, levels: u32) -> u32 {
    let age_13 = ((((*stroke).age * ((ONE - share) as u32)) + 32768u32) >> 16u32).min(31u32);
    return (((((31u32 - age_13) << LATENESS_SHIFT) | ((levels >> 1u32) & 511u32)) | (((levels >> 11u32) & 511u32) << 9u32)) | ((levels >> 21u32) << 18u32));
}

#[inline(always)]
pub fn stroke_corners(grid: &Grid) -> u32 {
    return select(((*grid).footprints > 2u32), 4u32, 1u32);
}

#[inline(always)]
pub fn stroke_pixel(grid: &Grid, spot: UVec3, corner: u32) -> u32 {
    let back_7 = UVec2::new((corner & 1u32), (corner >> 1u32));
    let pixel_10 = (spot.xy().max(back_7) - back_7);
    let is_inside_21 = (((spot.z != 0u32) & spot.xy().cmpge(back_7).all()) & pixel_10.cmplt((*grid).pixels).all());
    return select(is_inside_21, ((pixel_10.y * (*grid).stride) + pixel_10.x), NO_PIXEL);
}

#[inline(always)]
pub fn last_pixel(trail: &TrailUniform, pixel: UVec2) -> u32 {
    let mut short_var0: bool = Default::default();
    let at_6 = ((pixel.as_vec2() * (*trail).scale) + (*trail).offset);
    if (!at_6.cmplt(Vec2::splat(0.0f32)).any()) {
        short_var0 = at_6.cmpge((*trail).last_pixels.as_vec2()).any();
    }
    else {
        short_var0 = true;
    }
    let v_19 = short_var0;
    if v_19 {
        return NO_PIXEL;
    }
    return (((at_6.y as u32) * (*trail).last_stride) + (at_6.x as u32));
}

#[inline(always)]
pub fn ember_levels(trail: &TrailUniform, ember: &Ember) -> u32 {
    let v_5 = self::wrapping_sub((*trail).now, (*ember).time);
    let left_12 = ((((*trail).span - v_5.min((*trail).span)) * (*trail).inverse_span) >> 20u32);
    let gain_15 = ((left_12 * left_12) >> 10u32);
    let red_23 = (((((*ember).levels & 1023u32) * gain_15) + 512u32) >> 10u32);
    let green_33 = ((((((*ember).levels >> 10u32) & 1023u32) * gain_15) + 512u32) >> 10u32);
    let blue_41 = (((((*ember).levels >> 20u32) * gain_15) + 512u32) >> 10u32);
    return ((red_23 | (green_33 << 10u32)) | (blue_41 << 20u32));
}

#[inline(always)]
pub fn total_levels(levels: u32) -> u32 {
    return (((levels & 1023u32) + ((levels >> 10u32) & 1023u32)) + (levels >> 20u32));
}

#[inline(always)]
pub fn brighter(a: &Kindled, b: &Kindled) -> Kindled {
    let v_3 = self::total_levels((*a).levels);
    let v_5 = self::total_levels((*b).levels);
    let is_first_6 = (v_3 > v_5);
    let ember_17 = (Ember { levels: select(is_first_6, (*a).ember.levels, (*b).ember.levels), time: select(is_first_6, (*a).ember.time, (*b).ember.time), ..Default::default() });
    return (Kindled { ember: ember_17, levels: select(is_first_6, (*a).levels, (*b).levels), ..Default::default() });
}

#[inline(always)]
pub fn kindled(trail: &TrailUniform, kept: &Ember, word: u32, fresh: u32) -> Kindled {
    let levels_21 = ((((word & 511u32) << 1u32) | (((word >> 9u32) & 511u32) << 11u32)) | (((word >> 18u32) & 511u32) << 21u32));
    let v_31 = self::wrapping_sub((*trail).now, (((31u32 - (word >> LATENESS_SHIFT)) * (*trail).elapsed) >> 5u32));
    let stroked_32 = (Ember { levels: levels_21, time: v_31, ..Default::default() });
    let v_33 = self::ember_levels(&(*trail), &(*kept));
    let v_35 = self::ember_levels(&(*trail), &stroked_32);
    let past_37 = self::brighter(&(Kindled { ember: (*kept), levels: v_33, ..Default::default() }), &(Kindled { ember: stroked_32, levels: v_35, ..Default::default() }));
    let v_41 = self::brighter(&past_37, &(Kindled { ember: (Ember { levels: fresh, time: (*trail).now, ..Default::default() }), levels: fresh, ..Default::default() }));
    return v_41;
}

#[inline(always)]
pub fn ring_place(id: u32, head: u32, back: u32) -> u32 {
    return ((id * TRACK_POINTS) + (((head + TRACK_POINTS) - back) & 31u32));
}

#[inline(always)]
pub fn tracked(track: &TrackUniform, emitter: &EmitterRow, last: &Mark, state: &State, id: u32) -> Tracked {
    let mut mark_var0: Mark = Default::default();
    let v_7 = self::mark_at(&(*track).marking, &(*emitter), &(*last), &(*state), id, (*state).position);
    mark_var0 = v_7;
    let v_9 = mark_var0;
    let v_10 = self::follows_on(&(*last), &v_9);
    let is_new_11 = (!v_10);
    let v_15 = mark_var0.joins;
    let v_22 = mark_var0.joins;
    let joins_27 = select(((*track).advances != 0u32), (((*last).joins << 1u32) | v_22), ((*last).joins & (4294967294u32 | v_15)));
    mark_var0.joins = select(is_new_11, 1u32, joins_27);
    let v_31 = mark_var0;
    let v_33 = self::shown_position(&(*emitter), &(*state), ONE);
    let v_36 = self::wrapping_offset(v_33, (*track).marking.origin);
    return (Tracked { mark: v_31, start: v_36, is_new: u32::from(is_new_11), ..Default::default() });
}

#[inline(always)]
pub fn way_between(start: Vec2, end: Vec2) -> Vec2 {
    return ((end - start) / Vec2::splat((end - start).length().max(1e-6f32)));
}

#[inline(always)]
pub fn mitre(own: Vec2, neighbour: Vec2) -> Vec2 {
    let halfway_3 = self::way_between((-own), neighbour);
    let cosine_10 = ((halfway_3.x * own.x) + (halfway_3.y * own.y));
    let way_17 = select((cosine_10 >= SHARPEST_MITRE), (halfway_3 / Vec2::splat(cosine_10.max(SHARPEST_MITRE))), own);
    return Vec2::new((-way_17.y), way_17.x);
}

#[inline(always)]
pub fn share_within(start: f32, end: f32) -> f32 {
    return ((1.0f32 - start) / (end - start).max(1e-6f32)).clamp(0.0, 1.0);
}

#[inline(always)]
pub fn piece_between(before: Vec2, start: &Knot, end: &Knot, after: Vec2, cloth: &Cloth) -> RibbonPiece {
    let way_7 = self::way_between((*start).position, (*end).position);
    let v_9 = self::way_between(before, (*start).position);
    let first_10 = self::mitre(way_7, v_9);
    let v_12 = self::way_between((*end).position, after);
    let last_13 = self::mitre(way_7, v_12);
    return (RibbonPiece { start: Vec4::new((*start).position.x, (*start).position.y, first_10.x, first_10.y), end: Vec4::new((*end).position.x, (*end).position.y, last_13.x, last_13.y), start_color: (*start).color, end_color: (*end).color, form: Vec4::new((*start).along, (*end).along, ((*start).width / 2.0f32), ((*end).width / 2.0f32)), cloth: (*cloth), ..Default::default() });
}

#[inline(always)]
pub fn ribbon_head(ribbon: &RibbonUniform, emitter: &EmitterRow, mark: &Mark, state: &State, id: u32, style: &Style, swatches: &[Swatch]) -> RibbonHead {
    let v_8 = self::styled_shade(&(*emitter), &(*ribbon).palette, &(*state), id, &(*style));
    let v_11 = &swatches[v_8 as usize].color;
    let color_13 = ((*v_11) * (*style).tint);
    let joins_22 = ((*mark).joins & ((1u32 << ((*ribbon).pieces & 31u32)) - 1u32));
    let v_24 = self::shown_position(&(*emitter), &(*state), (*ribbon).rewind);
    return (RibbonHead { color: color_13, position: v_24, size: (*style).size.max(0.0f32), id: id, joins: joins_22, ..Default::default() });
}

#[inline(always)]
pub fn ribbon_point(ribbon: &RibbonUniform, head: &RibbonHead, back: u32, track_points: &[IVec2]) -> Vec2 {
    let v_7 = self::ring_place((*head).id, (*ribbon).track.head, back);
    let v_9 = &track_points[v_7 as usize];
    let noted_13 = self::wrapping_difference((*v_9), (*ribbon).track.marking.origin);
    let v_20 = self::wrapping_offset(select((back == 0u32), (*head).position, noted_13), (*ribbon).palette.shift);
    return (v_20.as_vec2() / Vec2::splat(65536.0f32));
}

#[inline(always)]
pub fn ribbon_knot(ribbon: &RibbonUniform, head: &RibbonHead, position: Vec2, along: f32, swatches: &[Swatch]) -> Knot {
    let steps_5 = (along * 63.0f32);
    let passed_8 = (steps_5 as u32).min(62u32);
    let v_13 = &swatches[passed_8 as usize].color;
    let v_19 = &swatches[(passed_8 + 1u32) as usize].color;
    let color_23 = ((*head).color * ((*v_13) + ((*v_19) - (*v_13)) * (steps_5 - (passed_8 as f32))));
    let v_29 = &swatches[passed_8 as usize].form.x;
    let v_36 = &swatches[(passed_8 + 1u32) as usize].form.x;
    let width_40 = ((*head).size * ((*v_29) + ((*v_36) - (*v_29)) * (steps_5 - (passed_8 as f32))));
    return (Knot { color: (Vec4::new(color_23.x, color_23.y, color_23.z, (*ribbon).palette.covers) * color_23.w.clamp(0.0, 1.0)), position: position, along: along, width: width_40, ..Default::default() });
}

#[inline(always)]
pub fn has_piece(head: &RibbonHead, index: u32) -> bool {
    return ((((*head).joins >> (index & 31u32)) & 1u32) != 0u32);
}

#[inline(always)]
pub fn ribbon_piece(ribbon: &RibbonUniform, head: &RibbonHead, index: u32, alongs: &[f32], swatches: &[Swatch], track_points: &[IVec2]) -> RibbonPiece {
    let mut before_var0: Vec2 = Default::default();
    let mut short_var1: bool = Default::default();
    let mut after_var2: Vec2 = Default::default();
    let start_3 = self::ribbon_point(&(*ribbon), &(*head), index, track_points);
    let v_6 = self::ribbon_point(&(*ribbon), &(*head), (index + 1u32), track_points);
    let v_9 = &alongs[index as usize];
    let v_14 = &alongs[(index + 1u32) as usize];
    let v_15 = self::share_within((*v_9), (*v_14));
    let end_16 = (start_3 + (v_6 - start_3) * v_15);
    before_var0 = start_3;
    if (index > 0u32) {
        let v_26 = self::has_piece(&(*head), (index.max(1u32) - 1u32));
        short_var1 = v_26;
    }
    else {
        short_var1 = false;
    }
    let v_28 = short_var1;
    if v_28 {
        let v_31 = self::ribbon_point(&(*ribbon), &(*head), (index - 1u32), track_points);
        before_var0 = v_31;
    }
    after_var2 = end_16;
    let v_35 = self::has_piece(&(*head), (index + 1u32));
    if v_35 {
        let v_38 = self::ribbon_point(&(*ribbon), &(*head), (index + 2u32), track_points);
        after_var2 = v_38;
    }
    let v_41 = &alongs[index as usize];
    let first_42 = self::ribbon_knot(&(*ribbon), &(*head), start_3, (*v_41), swatches);
    let v_43 = before_var0;
    let v_48 = &alongs[(index + 1u32) as usize];
    let v_51 = self::ribbon_knot(&(*ribbon), &(*head), end_16, (*v_48).min(1.0f32), swatches);
    let v_52 = after_var2;
    let v_54 = self::piece_between(v_43, &first_42, &v_51, v_52, &(*ribbon).cloth);
    return v_54;
}

pub trait Host {
    fn record(&mut self, tally: u32, id: u32, state: &State, inside: bool, entered: bool);
    fn hurt(&mut self, id: u32, damage: u32);
}

pub trait Reporter {
    fn report(&mut self, word: u32, value: i32);
}

pub trait Stencil {
    fn plane_at(&mut self, plane: u32, offset: IVec2) -> i32;
    fn set_plane(&mut self, plane: u32, value: i32);
    fn unknown_at(&mut self, plane: u32, offset: IVec2) -> i32;
}

pub trait Targets {
    fn deal(&mut self, strike: u32, id: u32, blow: &Blow);
    fn move_of(&mut self, role: u32, id: u32) -> Stride;
    fn expect(&mut self, role: u32, first_word: u32, step: u32, count: i32);
    fn listed(&mut self, word: u32) -> u32;
}

pub const HAS_AIM: u32 = 1;
pub const HAS_TURN: u32 = 2;
pub const HAS_THRUST: u32 = 4;
pub const HAS_WAVE: u32 = 8;
pub const HAS_RADIAL: u32 = 16;
pub const HAS_DEFLECTOR: u32 = 32;
pub const HAS_SPIRAL: u32 = 64;
pub const HAS_ORBIT: u32 = 128;
pub const ALL_FORCES: u32 = 0 | HAS_AIM | HAS_TURN | HAS_THRUST | HAS_WAVE | HAS_RADIAL | HAS_DEFLECTOR | HAS_SPIRAL | HAS_ORBIT;

#[derive(Clone, Copy, Debug)]
pub enum ForceRow {
    Aim(AimForce),
    Turn(TurnForce),
    Thrust(ThrustForce),
    Wave(WaveForce),
    Radial(RadialForce),
    Deflector(DeflectorForce),
    Spiral(SpiralForce),
    Orbit(OrbitForce),
}

impl ForceRow {
    /// As the GPU reads it. The last word is its bit of an emitter's features.
    pub fn packed(&self) -> [u32; 8] {
        match self {
            Self::Aim(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.goal.x as u32, it.goal.y as u32, 0, 0, HAS_AIM],
            Self::Turn(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.half_tangent as u32, it.sine as u32, it.flip as u32, 0, HAS_TURN],
            Self::Thrust(it) => [it.window.tag as u32, it.window.after as u32, it.window.until as u32, it.gain as u32, it.slowest as u32, it.fastest as u32, 0, HAS_THRUST],
            Self::Wave(it) => [it.frequency.x as u32, it.frequency.y as u32, it.push.x as u32, it.push.y as u32, it.phase as u32, 0, 0, HAS_WAVE],
            Self::Radial(it) => [it.center.x as u32, it.center.y as u32, it.outward as u32, it.clockwise as u32, it.radius as u32, it.fade as u32, 0, HAS_RADIAL],
            Self::Deflector(it) => [it.center.x as u32, it.center.y as u32, it.velocity.x as u32, it.velocity.y as u32, it.follow as u32, it.core as u32, it.reach as u32, HAS_DEFLECTOR],
            Self::Spiral(it) => [it.center.x as u32, it.center.y as u32, it.outward.least as u32, it.outward.width as u32, it.clockwise.least as u32, it.clockwise.width as u32, 0, HAS_SPIRAL],
            Self::Orbit(it) => [it.center.x as u32, it.center.y as u32, it.half_turn.least as u32, it.half_turn.width as u32, it.last_radius.least as u32, it.last_radius.width as u32, it.changes_radius as u32, HAS_ORBIT],
        }
    }

    #[inline(always)]
    pub fn apply_to(self, bodies: &mut impl Bodies) {
        match self {
            Self::Aim(it) => bodies.apply(it),
            Self::Turn(it) => bodies.apply(it),
            Self::Thrust(it) => bodies.apply(it),
            Self::Wave(it) => bodies.apply(it),
            Self::Radial(it) => bodies.apply(it),
            Self::Deflector(it) => bodies.apply(it),
            Self::Spiral(it) => bodies.apply(it),
            Self::Orbit(it) => bodies.apply(it),
        }
    }
}

impl Force for AimForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_aim(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_aim(self, emitter, body) }
}

impl Force for TurnForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_turn(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_turn(self, emitter, body) }
}

impl Force for ThrustForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_thrust(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_thrust(self, emitter, body) }
}

impl Force for WaveForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_wave(self, emitter, body) }
}

impl Force for RadialForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_radial(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_radial(self, emitter, body) }
}

impl Force for DeflectorForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { reaches_deflector(self, body) }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_deflector(self, emitter, body) }
}

impl Force for SpiralForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_spiral(self, emitter, body) }
}

impl Force for OrbitForce {
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool { true }
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body { apply_orbit(self, emitter, body) }
}

const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fixed.wgsl")) == 0x1c350053, "shaders/sim/fixed.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/tables.wgsl")) == 0xac3324ed, "shaders/sim/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/hash.wgsl")) == 0x5c11238d, "shaders/sim/hash.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/shares.wgsl")) == 0x74fdd893, "shaders/sim/shares.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/particle.wgsl")) == 0xfa192a61, "shaders/sim/particle.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/spawn.wgsl")) == 0x72856eb0, "shaders/sim/spawn.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/vacancies.wgsl")) == 0x5833752b, "shaders/sim/vacancies.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/phases.wgsl")) == 0x50c768aa, "shaders/sim/phases.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/forces.wgsl")) == 0x8613558e, "shaders/sim/forces.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/geometry.wgsl")) == 0xb8a42617, "shaders/sim/geometry.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/tiles.wgsl")) == 0xcce5e040, "shaders/sim/tiles.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/sweep.wgsl")) == 0xb9a53d38, "shaders/sim/sweep.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/broad_phase.wgsl")) == 0x4aad2522, "shaders/sim/broad_phase.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/bounce.wgsl")) == 0x535ddec3, "shaders/sim/bounce.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/blockers.wgsl")) == 0x8c23073a, "shaders/sim/blockers.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/sense.wgsl")) == 0xfb98b03e, "shaders/sim/sense.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/collide.wgsl")) == 0x5bf61aa7, "shaders/sim/collide.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fate.wgsl")) == 0x923112a7, "shaders/sim/fate.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/health.wgsl")) == 0xa95e42b, "shaders/sim/health.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/fingerprint.wgsl")) == 0xfd6ef0df, "shaders/sim/fingerprint.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/jobs.wgsl")) == 0x54b977e, "shaders/sim/jobs.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/page.wgsl")) == 0x98b98957, "shaders/sim/page.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/operations.wgsl")) == 0x8f30a49c, "shaders/sim/operations.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/sim/behaving.wgsl")) == 0x81e043fa, "shaders/sim/behaving.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/shown.wgsl")) == 0x97bf8adb, "shaders/draw/shown.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/grid.wgsl")) == 0xf549f20, "shaders/draw/grid.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/splat_cells.wgsl")) == 0x67e1d1d7, "shaders/draw/splat_cells.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/tables.wgsl")) == 0x30d92dfd, "shaders/draw/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/particle_look.wgsl")) == 0x52a941b, "shaders/draw/particle_look.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/board.wgsl")) == 0x24e7b6, "shaders/crowd/board.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/behaviour/given.wgsl")) == 0x3983888c, "shaders/behaviour/given.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/tables.wgsl")) == 0x6c148e40, "shaders/matter/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/stencil.wgsl")) == 0x167a8f2d, "shaders/matter/stencil.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/equations.wgsl")) == 0x7a1ad896, "shaders/matter/equations.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/relax.wgsl")) == 0xd1104693, "shaders/matter/relax.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/transfer.wgsl")) == 0xd1722d6c, "shaders/matter/transfer.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/survey.wgsl")) == 0x6001ce8d, "shaders/matter/survey.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/flow.wgsl")) == 0xb993bc9b, "shaders/matter/flow.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/walls.wgsl")) == 0x1e4ed331, "shaders/matter/walls.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/matter/reports.wgsl")) == 0xfc02cc62, "shaders/matter/reports.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/tables.wgsl")) == 0x4e476e0d, "shaders/crowd/tables.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/count.wgsl")) == 0xef2e3441, "shaders/crowd/count.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/steer.wgsl")) == 0xd1290bd9, "shaders/crowd/steer.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/roster.wgsl")) == 0x6d2417f1, "shaders/crowd/roster.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/strike.wgsl")) == 0xbfbd2f09, "shaders/crowd/strike.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/crowd/queries.wgsl")) == 0xcb17e0fe, "shaders/crowd/queries.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/order.wgsl")) == 0x1e85b3bd, "shaders/draw/order.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/light/media.wgsl")) == 0xa0485f05, "shaders/light/media.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/light/cascades.wgsl")) == 0xa192fba0, "shaders/light/cascades.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/light/map.wgsl")) == 0x509c1815, "shaders/light/map.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/marks.wgsl")) == 0x43e8575e, "shaders/draw/marks.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/trail.wgsl")) == 0x75eb51a8, "shaders/draw/trail.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/track.wgsl")) == 0xdc8f0ab3, "shaders/draw/track.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/ribbon_piece.wgsl")) == 0xc7d5e235, "shaders/draw/ribbon_piece.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/draw/particle_ribbon.wgsl")) == 0xe318da57, "shaders/draw/particle_ribbon.wgsl has changed: run scripts/generate");
const _: () = assert!(checksum(include_bytes!("../../shaders/cpu.wgsl")) == 0x2ba1b531, "shaders/cpu.wgsl has changed: run scripts/generate");
