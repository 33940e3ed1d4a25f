//! Keeps each emitter's blocks, and shares its shards among threads.

use std::num::NonZeroUsize;
use std::sync::Arc;

use glam::UVec2;
use rayon::prelude::*;

use super::births::{Fate, fates_of_parent};
use super::block::{Block, SHARD_BLOCKS};
use super::digest::digest;
use super::step::{ShardCounts, step};
use super::tallies::merge;
use crate::error::{Error, Result};
use crate::kernels::{State, Tally, is_alive};
use crate::particles::tables::{Counts, LANES, SHARD, Tables, join_words};

pub struct CpuExecutor {
    /// With none, rayon's shared pool, which in a browser is the calling thread.
    threads: Option<Arc<rayon::ThreadPool>>,
    /// In the order of the last step's tables.
    pools: Vec<Pool>,
    /// The last step's, by emitter and then by id.
    fates: Vec<Fate>,
}

/// One emitter's particles.
struct Pool {
    serial: u64,
    blocks: Vec<Block>,
    shards: Vec<ShardCounts>,
}

fn on_threads<T: Send>(threads: Option<&rayon::ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match threads {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

impl CpuExecutor {
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let pool = |count: NonZeroUsize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(count.get()).build();
            Arc::new(pool.expect("the system starts threads"))
        };
        Self { threads: threads.map(pool), pools: Vec::new(), fates: Vec::new() }
    }

    pub fn sibling(&self) -> Self {
        Self { threads: self.threads.clone(), ..Self::new(None) }
    }

    pub fn clear(&mut self) {
        self.pools.clear();
        self.fates.clear();
    }

    /// Has `work`'s parallel loops use this executor's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        on_threads(self.threads.as_deref(), work)
    }

    /// The first id and the blocks of each active shard of the emitter in row `emitter`.
    pub fn shards<'a>(
        &'a self,
        tables: &'a Tables,
        emitter: usize,
    ) -> impl Iterator<Item = (u32, &'a [Block])> {
        let all =
            (0..).step_by(SHARD as usize).zip(self.pools[emitter].blocks.chunks(SHARD_BLOCKS));
        all.zip(tables.activity(&tables.emitters[emitter]))
            .filter_map(|(shard, &is_active)| is_active.then_some(shard))
    }

    /// Its live particles, with their ids.
    pub fn live<'a>(
        &'a self,
        tables: &'a Tables,
        emitter: usize,
    ) -> impl Iterator<Item = (State, u32)> {
        let blocks = self
            .shards(tables, emitter)
            .flat_map(|(first_id, blocks)| blocks.iter().zip((first_id..).step_by(LANES)));
        let slots = blocks
            .filter(|(block, _)| !block.is_empty())
            .flat_map(|(block, first_id)| (0..LANES).map(|lane| block.load(lane)).zip(first_id..));
        slots.filter(|(state, _)| is_alive(state))
    }

    pub fn step(&mut self, tables: &Tables, counts: &mut Counts) -> Result<()> {
        self.match_pools_to(tables)?;
        on_threads(self.threads.as_deref(), || {
            let pools = self.pools.par_iter_mut().enumerate();
            pools.for_each(|(row, pool)| pool.step(tables, row, &self.fates));
        });
        self.gather(tables, counts);
        Ok(())
    }

    fn match_pools_to(&mut self, tables: &Tables) -> Result<()> {
        self.pools.retain(|pool| tables.index_of(pool.serial).is_some());
        for (&serial, emitter) in tables.serials.iter().zip(&tables.emitters).skip(self.pools.len())
        {
            let blocks = bytemuck::try_zeroed_vec((emitter.capacity as usize).div_ceil(LANES));
            self.pools.push(Pool {
                serial,
                blocks: blocks.map_err(|()| Error::OutOfMemory(emitter.capacity.into()))?,
                shards: vec![ShardCounts::default(); emitter.capacity.div_ceil(SHARD) as usize],
            });
        }
        Ok(())
    }

    /// Adds up the shards' counts in the order of their ids.
    fn gather(&mut self, tables: &Tables, counts: &mut Counts) {
        self.fates.clear();
        counts.populations.clear();
        counts.tallies.clear();
        counts.tallies.resize(tables.tally_count(), Tally::default());
        for (pool, tallies) in self.pools.iter_mut().zip(&tables.tallies) {
            for shard in &mut pool.shards {
                counts.populations.push(std::mem::take(&mut shard.population));
                self.fates
                    .extend(shard.fates.drain(..).map(|it| Fate { serial: pool.serial, ..it }));
                counts.tallies[tallies.range()]
                    .iter_mut()
                    .zip(&shard.tallies)
                    .for_each(|(total, part)| merge(total, part));
                shard.tallies.clear();
            }
        }
    }

    pub fn digest(&self, tables: &Tables) -> u64 {
        let shards = self.pools.par_iter().zip(&tables.emitters).flat_map(|(pool, emitter)| {
            let shards =
                pool.blocks.par_chunks(SHARD_BLOCKS).zip(tables.activity(emitter)).enumerate();
            let active = shards.filter(|(_, (_, is_active))| **is_active);
            active.map(|(index, (blocks, _))| digest(emitter.seed, index as u32 * SHARD, blocks))
        });
        let sum = self.install(|| shards.reduce(UVec2::default, UVec2::wrapping_add));
        join_words(sum)
    }
}

impl Pool {
    fn step(&mut self, tables: &Tables, row: usize, fates: &[Fate]) {
        let emitter = &tables.emitters[row];
        let (activity, parents) =
            (tables.activity(emitter), fates_of_parent(fates, tables, emitter));
        // Only from the first active shard to the last, so that threads get even shares of them.
        let first = activity.iter().position(|&it| it).unwrap_or(0);
        let end = activity.iter().rposition(|&it| it).map_or(0, |last| last + 1);
        let blocks = self.blocks[first * SHARD_BLOCKS..].par_chunks_mut(SHARD_BLOCKS);
        let shards = (first..end).into_par_iter().zip(blocks.zip(&mut self.shards[first..end]));
        shards.filter(|(index, _)| activity[*index]).for_each(|(index, (blocks, counts))| {
            counts.tallies.resize(tables.tallies[row].range().len(), Tally::default());
            step(tables, emitter, parents, index as u32 * SHARD, blocks, counts);
        });
    }
}
