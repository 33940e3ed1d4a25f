//! The integers that both executors work from: the twin of `shaders/sim/tables.wgsl`.
//!
//! Lengths are 16.16 pixels and velocities 16.16 pixels a tick. Ages and time scales count 64ths
//! of a tick.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};

use crate::limits;
use crate::math::fixed::ONE;
use crate::tiles::Solidity;
use crate::time::TICK_RATE;

/// Slots in a block, and threads in a workgroup.
pub const LANES: usize = 64;
/// Slots whose contacts are summed together. Their positions, in 16ths of a pixel, fit in an `i32`.
pub const SHARD: usize = 8192;
/// Bits dropped from a position before it is summed.
pub const CENTROID_SHIFT: u32 = 12;
/// Strips that the broad phase cuts each axis into.
pub const SLABS: usize = 256;

pub const WORLD: i32 = limits::WORLD as i32 * ONE;
pub const TOP_SPEED: i32 = limits::SPEED as i32 / TICK_RATE as i32 * ONE;
/// Bits of a time scale or an age that count fractions of a tick.
pub const TIME_BITS: u32 = 6;
/// A life that no age reaches.
pub const IMMORTAL: i32 = 1 << 30;

// A particle's status word: its age, its tag, then flags.
pub const AGE_MASK: u32 = (1 << 20) - 1;
pub const TAG_SHIFT: u32 = 20;
/// It has not set off, and its age is the time until it does.
pub const WAITING: u32 = 1 << 28;
/// A `ONCE` collider has counted it.
pub const MARKED: u32 = 1 << 29;
/// It bounced or waited on the last tick, so its velocity does not lead back to where it was.
pub const BOUNCED: u32 = 1 << 30;
pub const ALIVE: u32 = 1 << 31;

// What a random number is for.
pub const FOR_X: u32 = 1;
pub const FOR_Y: u32 = 2;
pub const FOR_JITTER_X: u32 = 3;
pub const FOR_JITTER_Y: u32 = 4;
pub const FOR_ANGLE: u32 = 5;
pub const FOR_SPEED: u32 = 6;
pub const FOR_LIFE: u32 = 7;
pub const FOR_TIE: u32 = 8;
pub const FOR_SIZE: u32 = 9;
pub const FOR_SPIN: u32 = 10;
pub const FOR_TAG: u32 = 11;
pub const FOR_CLOCKWISE: u32 = 12;
pub const FOR_OUTWARD: u32 = 13;
/// The first of twelve, for a look's variety.
pub const FOR_VARIETY: u32 = 14;

// Kinds of `SpawnRow::area`.
pub const LINE: u32 = 0;
pub const DISC: u32 = 1;
pub const BOX: u32 = 2;
pub const RING: u32 = 3;

// Kinds of `ForceRow`.
pub const WAVE: u32 = 1;
pub const RADIAL: u32 = 2;
pub const DEFLECT: u32 = 3;
pub const AIM: u32 = 4;
pub const TURN: u32 = 5;
pub const THRUST: u32 = 6;
pub const SPIRAL: u32 = 7;
pub const ORBIT: u32 = 8;

// Kinds of `ColliderRow::response`.
pub const SENSE: u32 = 0;
pub const KILL: u32 = 1;
pub const BOUNCE: u32 = 2;
pub const ONCE: u32 = 3;

// What befell a particle in a tick, as bits.
pub const DIED: u32 = 1;
pub const HIT: u32 = 2;

// Kinds of tile.
pub const SOLID: u32 = Solidity::Solid as u32;
pub const ONE_WAY: u32 = Solidity::OneWay as u32;

/// The state of 64 particles, field by field: the CPU's layout, for SIMD registers.
#[repr(C, align(64))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Block {
    pub x: [i32; LANES],
    pub y: [i32; LANES],
    pub velocity_x: [i32; LANES],
    pub velocity_y: [i32; LANES],
    /// The deflectors' share of the motion, as two 6.10 numbers.
    pub bend: [u32; LANES],
    pub status: [u32; LANES],
}

pub const BYTES_PER_PARTICLE: u64 = (size_of::<Block>() / LANES) as u64;
const _: () = assert!(BYTES_PER_PARTICLE == 24);

/// A run of rows in another table.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Span {
    pub first: u32,
    pub end: u32,
}

impl Span {
    pub fn new(first: usize, end: usize) -> Self {
        Self { first: first as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.first as usize..self.end as usize
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct EmitterRow {
    pub bounds_min: IVec2,
    pub bounds_max: IVec2,
    /// The box round all of its colliders, which the slabs divide.
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    pub slab_shift: UVec2,
    /// All of its gravity and wind, added to the velocity once `keep` has scaled that.
    pub push: IVec2,
    pub forces: Span,
    pub spawns: Span,
    pub colliders: Span,
    pub first_slab: u32,
    pub seed: u32,
    pub capacity: u32,
    /// This tick's births take the slots from here on, wrapping round.
    pub cursor: u32,
    pub births: u32,
    pub refuses: u32,
    pub shortest_life: i32,
    pub life_spread: i32,
    pub time_scale: i32,
    /// The share of the bend that is left after a tick.
    pub bend_keep: i32,
    /// The share of the velocity that all of its drag leaves.
    pub keep: i32,
    /// 0 if none of its particles can be waiting.
    pub has_delays: u32,
    /// How far a particle that leaves the bounds is moved back: their size, or 0.
    pub wrap: IVec2,
    /// Added to every position before the births, when the origin has been shifted.
    pub shift: IVec2,
    /// The fates that its children wait for.
    pub watched: u32,
    /// 1 if its last collider is no shape, and counts its deaths.
    pub reports_deaths: u32,
    /// The children that each of its parent's slots has here, or 0 if it has no parent.
    pub brood: u32,
    /// The fate that gives them birth, by its one spawn row.
    pub trigger: u32,
    /// The share of the parent's velocity that they get.
    pub inherit: i32,
    /// Its parent's row.
    pub parent: u32,
    /// The rows of `slabs` where the GPU has copies of its parent's particles, and of its own.
    pub parent_copy: u32,
    pub own_copy: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct SpawnRow {
    pub center: IVec2,
    /// Half of the line or the box; for a disc, its radius in `x`; for a ring, its inner radius
    /// and its width.
    pub extent: IVec2,
    pub velocity: IVec2,
    pub jitter: IVec2,
    pub area: u32,
    pub seed: u32,
    /// The births of this tick that come before this row's.
    pub earlier: u32,
    pub status: u32,
    pub angle: u32,
    /// The most that a heading differs from `angle`.
    pub fan: i32,
    pub slowest: i32,
    pub speed_spread: i32,
    /// The most that is added to the tag.
    pub tag_spread: i32,
    pub padding: u32,
}

/// One force that depends on position, or one part of a phase, already multiplied by the time scale.
///
/// | Kind | `center` | `vector` | `amount` | `inner` | `outer` |
/// | --- | --- | --- | --- | --- | --- |
/// | `WAVE` | turns per 1/256 px | push at a crest | phase | | |
/// | `RADIAL` | centre | outward and clockwise push | | ring radius | fade distance, or 0 |
/// | `DEFLECT` | centre | its velocity | share followed | core | reach |
/// | `SPIRAL` | centre | least clockwise push, and its spread | | least outward push | its spread |
/// | `ORBIT` | centre | least half turn, and its spread | 1 if the radius changes | least last radius | its spread |
///
/// The rows of phases act on the tag in `amount`, at ages above `inner` and up to `outer`.
///
/// | Kind | `center` | `vector` |
/// | --- | --- | --- |
/// | `AIM` | target | |
/// | `TURN` | -1 to reverse, or 1 | tangent of half the angle, and its sine |
/// | `THRUST` | gain in speed, in `x` | least and most speed |
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ForceRow {
    pub vector: IVec2,
    pub kind: u32,
    pub amount: i32,
    pub center: IVec2,
    pub inner: i32,
    pub outer: i32,
}

/// A turned box with rounded corners. Circles and capsules are boxes with no width or no height.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Pose {
    pub center: IVec2,
    /// The unit vector along its width.
    pub axis: IVec2,
    pub extent: IVec2,
    pub radius: i32,
    /// 0 for a shape. For a grid of tiles, 1 more than the row of `slabs` where its cells start.
    pub tiles: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ColliderRow {
    pub pose: Pose,
    pub previous: Pose,
    /// The box round both poses.
    pub reach_min: IVec2,
    pub reach_max: IVec2,
    /// Its own velocity, in the particles' time.
    pub velocity: IVec2,
    pub response: u32,
    pub restitution: i32,
    /// 0 if it has just appeared or jumped, so that nothing was inside it.
    pub was_there: u32,
    /// Where the GPU keeps its per-shard sums.
    pub scratch: u32,
}

/// For one strip of each axis, the colliders (of a group of 32) that start before it ends, and
/// those that end after it starts. The same table holds the cells of tile grids, 64 to a row, and on
/// the GPU the copies of parents, because the step has no binding left for them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct SlabRow {
    pub started: UVec2,
    pub unfinished: UVec2,
}

/// What happened to an emitter's population in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Census {
    pub gained: i32,
    pub refused: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct HitRow {
    pub position: IVec2,
    pub velocity: IVec2,
    pub id: u32,
    pub status: u32,
}

/// What touched one collider in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Tally {
    /// The summed positions of all that touched. The shader sees each as two words.
    pub sum_x: i64,
    pub sum_y: i64,
    pub touched: u32,
    pub inside: u32,
    pub entered: u32,
    pub hit_count: u32,
    pub hits: [HitRow; limits::HITS],
}

/// One tick's work.
#[derive(Debug, Default)]
pub struct Tables {
    /// A number for each emitter that is never used again, in rising order.
    pub serials: Vec<u64>,
    pub emitters: Vec<EmitterRow>,
    pub spawns: Vec<SpawnRow>,
    pub forces: Vec<ForceRow>,
    pub colliders: Vec<ColliderRow>,
    pub slabs: Vec<SlabRow>,
}

impl Tables {
    pub fn clear(&mut self) {
        self.serials.clear();
        self.emitters.clear();
        self.spawns.clear();
        self.forces.clear();
        self.colliders.clear();
        self.slabs.clear();
    }

    pub fn index_of(&self, serial: u64) -> Option<usize> {
        self.serials.binary_search(&serial).ok()
    }
}

/// One tick's results: a row for each emitter and for each collider of its [`Tables`].
#[derive(Debug, Default)]
pub struct Counts {
    pub emitters: Vec<Census>,
    pub colliders: Vec<Tally>,
}
