//! Keeps each emitter's blocks, and shares its shards among threads.

use std::num::NonZeroUsize;
use std::sync::Arc;

use glam::UVec2;
use rayon::prelude::*;

use super::births::{Nursery, find_vacancies};
use super::block::{Block, SHARD_BLOCKS};
use super::digest::digest;
use super::shard::Shard;
use super::step::step;
use super::vicinity::Vicinity;
use crate::error::{Error, Result};
use crate::kernels::{HAS_TAG_COUNTS, HitRow, List, State, Sums, TAG_WORDS, add_sums, is_alive};
use crate::particles::tables::{Counts, LANES, SHARD, Tables, join_words};

pub struct CpuExecutor {
    /// With none, rayon's shared pool, which in a browser is the calling thread.
    threads: Option<Arc<rayon::ThreadPool>>,
    /// In the order of the last step's tables.
    pools: Vec<Pool>,
    /// The particles that have children on the next step.
    parents: Vec<HitRow>,
}

/// One emitter's particles.
struct Pool {
    serial: u64,
    blocks: Vec<Block>,
    shards: Vec<Shard>,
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
        Self { threads: threads.map(pool), pools: Vec::new(), parents: Vec::new() }
    }

    pub fn sibling(&self) -> Self {
        Self { threads: self.threads.clone(), ..Self::new(None) }
    }

    pub fn clear(&mut self) {
        self.pools.clear();
        self.parents.clear();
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
            pools.for_each(|(row, pool)| pool.step(tables, row, &self.parents));
        });
        self.gather(tables, counts);
        Ok(())
    }

    fn match_pools_to(&mut self, tables: &Tables) -> Result<()> {
        let mut serials = tables.serials.iter().peekable();
        self.pools.retain(|pool| serials.next_if_eq(&&pool.serial).is_some());
        for (&serial, emitter) in tables.serials.iter().zip(&tables.emitters).skip(self.pools.len())
        {
            let blocks = bytemuck::try_zeroed_vec((emitter.capacity as usize).div_ceil(LANES));
            self.pools.push(Pool {
                serial,
                blocks: blocks.map_err(|()| Error::OutOfMemory(emitter.capacity.into()))?,
                shards: vec![Shard::default(); emitter.capacity.div_ceil(SHARD) as usize],
            });
        }
        Ok(())
    }

    /// Adds up the shards' counts in the order of their ids.
    fn gather(&mut self, tables: &Tables, counts: &mut Counts) {
        let rows = self.parents.len().max(tables.parent_rows as usize);
        self.parents.resize(rows, HitRow::default());
        counts.populations.clear();
        counts.sums.clear();
        counts.sums.resize(tables.tallies.len(), Sums::default());
        counts.hits.resize(tables.hit_rows as usize, HitRow::default());
        counts.tags.clear();
        counts.tags.resize(tables.tag_words as usize, 0);
        for ((pool, plan), emitter) in
            self.pools.iter_mut().zip(&tables.plans).zip(&tables.emitters)
        {
            let (tallies, sums) =
                (&tables.tallies[plan.tallies.clone()], &mut counts.sums[plan.tallies.clone()]);
            for shard in &mut pool.shards {
                if !tables.is_prewarming {
                    counts.populations.push(std::mem::take(&mut shard.population));
                }
                // From here on, a shard's `entered` is the rank of its next hit.
                for (total, part) in sums.iter_mut().zip(&mut shard.sums) {
                    part.entered = std::mem::replace(total, add_sums(total, part)).entered;
                }
                for (tally, hit) in shard.hits.drain(..) {
                    let (List { first, most, is_of_parents }, rank) =
                        (tallies[tally as usize].list, &mut shard.sums[tally as usize].entered);
                    let rows =
                        if is_of_parents == 1 { &mut self.parents } else { &mut counts.hits };
                    if *rank < most {
                        rows[(first + is_of_parents + *rank) as usize] = hit;
                    }
                    *rank += 1;
                }
                shard.sums.clear();
                let totals = counts.tags.iter_mut().skip(emitter.first_tag_word as usize);
                totals.zip(shard.tags.drain(..)).for_each(|(total, part)| *total += part);
            }
            for (tally, sums) in
                tallies.iter().zip(sums).filter(|(it, _)| it.list.is_of_parents == 1)
            {
                self.parents[tally.list.first as usize].id = sums.entered;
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
    fn step(&mut self, tables: &Tables, row: usize, parents: &[HitRow]) {
        let (emitter, tallies) =
            (&tables.emitters[row], &tables.tallies[tables.plans[row].tallies.clone()]);
        let found = find_vacancies(emitter, parents, &self.blocks, &mut self.shards);
        let (activity, nursery) =
            (tables.activity(emitter), Nursery { tables, emitter, parents, found });
        // Only from the first active shard to the last, so that threads get even shares of them.
        let first = activity.iter().position(|&it| it).unwrap_or(0);
        let end = activity.iter().rposition(|&it| it).map_or(0, |last| last + 1);
        // For a shard or two, the map would cost more than it saves.
        let vicinity =
            (end - first > 2).then(|| Vicinity::new(emitter, &tables.colliders)).flatten();
        let blocks = self.blocks[first * SHARD_BLOCKS..].par_chunks_mut(SHARD_BLOCKS);
        let shards = (first..end).into_par_iter().zip(blocks.zip(&mut self.shards[first..end]));
        let tag_words = if emitter.features & HAS_TAG_COUNTS != 0 { TAG_WORDS as usize } else { 0 };
        shards.filter(|(index, _)| activity[*index]).for_each(|(index, (blocks, shard))| {
            shard.sums.resize(tallies.len(), Sums::default());
            shard.tags.resize(tallies.len() * tag_words, 0);
            step(&nursery, tallies, vicinity.as_ref(), index as u32 * SHARD, blocks, shard);
        });
    }
}
