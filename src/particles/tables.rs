//! One tick's work and its results, as both executors have them. `shaders/sim/tables.wgsl` explains the rows.

use std::ops::Range;
use std::sync::Arc;

use super::crowd::RoleTables;
use super::grid_cells::GridCells;
use super::matter::MatterTables;
use super::occupancy::Room;
use super::report::TallyOf;
use crate::behaviour::program::Program;
use crate::effect::Force;
use crate::kernels::{
    self, ColliderRow, EmitterRow, ForceRow, HitRow, List, Pack, Population, SpawnRow, StripRow,
    Sums,
};

pub const LANES: usize = kernels::LANES as usize;
/// Slots that are counted together, and skipped together when all are dead.
pub const SHARD: u32 = 1 << kernels::SHARD_BITS;

pub const BYTES_PER_PARTICLE: u64 = size_of::<Pack>() as u64 / kernels::PACK as u64;

#[derive(Debug, Default)]
pub struct Tables {
    /// For each emitter, a number that is never used again, in rising order.
    pub serials: Vec<u64>,
    pub emitters: Vec<EmitterRow>,
    pub plans: Vec<Plan>,
    /// For each shard of each emitter: false if it is certain to have no live particle.
    pub is_active: Vec<bool>,
    pub spawns: Vec<SpawnRow>,
    pub forces: Vec<ForceRow>,
    /// What each behaviour's particles all share, in rows of eight.
    pub shared_words: Vec<u32>,
    pub colliders: Vec<ColliderRow>,
    pub strips: Vec<StripRow>,
    pub grids: GridCells,
    pub matter: MatterTables,
    pub roles: RoleTables,
    pub tallies: Vec<Tally>,
    /// The rows of [`Counts::hits`], and the words of [`Counts::tags`].
    pub hit_rows: u32,
    pub tag_words: u32,
    /// The rows of the executor's lists of parents, which it keeps until the next step's births.
    pub parent_rows: u32,
    /// A step that only prewarms new emitters. It has no report, and the next takes over its populations.
    pub is_prewarming: bool,
    /// Room for the planning of one emitter.
    pub spans: Vec<[i32; 2]>,
    pub reviewed_forces: Vec<(Force, u64)>,
}

/// What the CPU needs to know of one emitter's step, besides its row.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub tallies: Range<usize>,
    pub room: Room,
    /// The births that room was made for in this tick, prewarming included.
    pub births: u64,
    /// Births that had no slot at all.
    pub surplus: u32,
    /// Where it listed the parents of its children on its last step, by `list_for`.
    pub parents: [List; 4],
    pub program: Option<Arc<Program>>,
    /// Whether any of its particles may have a colour or a style of its own.
    pub has_styles: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub of: TallyOf,
    pub list: List,
}

/// A sum that the kernels keep as its low and high words.
pub fn join_words(sum: glam::UVec2) -> u64 {
    u64::from(sum.y) << 32 | u64::from(sum.x)
}

impl Tables {
    pub fn clear(&mut self) {
        self.serials.clear();
        self.emitters.clear();
        self.plans.clear();
        self.is_active.clear();
        self.spawns.clear();
        self.forces.clear();
        self.shared_words.clear();
        self.colliders.clear();
        self.strips.clear();
        self.grids.begin_tick();
        self.matter.clear();
        self.roles.clear();
        self.tallies.clear();
        (self.hit_rows, self.tag_words, self.parent_rows, self.is_prewarming) = Default::default();
    }

    /// Adds a tally that lists up to `most` particles.
    pub fn add_tally(&mut self, of: TallyOf, most: u32) -> List {
        // A list of parents starts with its length.
        let is_of_parents = u32::from(matches!(of, TallyOf::Parents));
        let rows = if is_of_parents == 1 { &mut self.parent_rows } else { &mut self.hit_rows };
        let list = List { first: *rows, most, is_of_parents };
        *rows += most + is_of_parents;
        self.tallies.push(Tally { of, list });
        list
    }

    pub fn index_of(&self, serial: u64) -> Option<usize> {
        self.serials.binary_search(&serial).ok()
    }

    /// An emitter's part of `is_active`.
    pub fn activity(&self, emitter: &EmitterRow) -> &[bool] {
        &self.is_active[shards_of(emitter)]
    }

    /// The ids of each run of an emitter's active shards.
    pub fn active_ids(&self, emitter: &EmitterRow) -> impl Iterator<Item = Range<u32>> + Clone {
        let (capacity, mut end) = (emitter.capacity, 0);
        self.activity(emitter).chunk_by(|a, b| a == b).filter_map(move |run| {
            let first = end;
            end = first + run.len() as u32 * SHARD;
            run[0].then(|| first..end.min(capacity))
        })
    }
}

/// An emitter's rows in the tables that have one for each shard.
pub fn shards_of(emitter: &EmitterRow) -> Range<usize> {
    emitter.first_shard as usize..(emitter.first_shard + emitter.capacity.div_ceil(SHARD)) as usize
}

/// One tick's results.
#[derive(Debug, Default)]
pub struct Counts {
    /// One for each shard.
    pub populations: Vec<Population>,
    /// One for each tally.
    pub sums: Vec<Sums>,
    pub hits: Vec<HitRow>,
    pub tags: Vec<u32>,
    /// The loads on the walls of matter, and what its probes found.
    pub matter: Vec<i32>,
    /// The hits and the damage of strikes, and the answers to queries.
    pub roles: Vec<u32>,
}
