//! One tick's work and its results, as both executors have them. `shaders/sim/tables.wgsl` explains the rows.

use std::ops::Range;

use crate::kernels::{
    self, ColliderRow, EmitterRow, ForceRow, Pack, Population, Span, SpawnRow, StripRow, Tally,
};

pub const LANES: usize = kernels::LANES as usize;
/// Slots that are counted together, and skipped together when all are dead.
pub const SHARD: u32 = 1 << kernels::SHARD_BITS;

pub const BYTES_PER_PARTICLE: u64 = size_of::<Pack>() as u64 / kernels::PACK as u64;

#[derive(Debug, Default)]
pub struct Tables {
    /// A number for each emitter that is never used again, in rising order.
    pub serials: Vec<u64>,
    pub emitters: Vec<EmitterRow>,
    /// Each emitter's rows of [`Counts::tallies`].
    pub tallies: Vec<Span>,
    /// For each shard of each emitter: false if it is certain to have no live particle.
    pub is_active: Vec<bool>,
    pub spawns: Vec<SpawnRow>,
    pub forces: Vec<ForceRow>,
    pub colliders: Vec<ColliderRow>,
    pub strips: Vec<StripRow>,
    pub tile_cells: Vec<u32>,
    /// The grids in `tile_cells`, so that emitters can share one.
    pub grids: Vec<(std::sync::Arc<Vec<u32>>, u32)>,
}

/// A sum that the kernels keep as its low and high words.
pub fn join_words(sum: glam::UVec2) -> u64 {
    u64::from(sum.y) << 32 | u64::from(sum.x)
}

impl Tables {
    pub fn clear(&mut self) {
        self.serials.clear();
        self.emitters.clear();
        self.tallies.clear();
        self.is_active.clear();
        self.spawns.clear();
        self.forces.clear();
        self.colliders.clear();
        self.strips.clear();
        self.tile_cells.clear();
        self.grids.clear();
    }

    pub fn index_of(&self, serial: u64) -> Option<usize> {
        self.serials.binary_search(&serial).ok()
    }

    pub fn tally_count(&self) -> usize {
        self.tallies.last().map_or(0, |span| span.end as usize)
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

/// The ids that get this tick's births, which may wrap round the end.
pub fn birth_ids(emitter: &EmitterRow) -> [Range<u32>; 2] {
    let end = emitter.births.cursor + emitter.births.count;
    [0..end.saturating_sub(emitter.capacity), emitter.births.cursor..end.min(emitter.capacity)]
}

/// One tick's results.
#[derive(Debug, Default)]
pub struct Counts {
    /// One for each shard.
    pub populations: Vec<Population>,
    pub tallies: Vec<Tally>,
}
