//! Keeps each emitter's blocks, and shares its shards among threads.

use std::num::NonZeroUsize;
use std::sync::Arc;

use glam::UVec2;
use rayon::prelude::*;

use super::block::{Block, SHARD_BLOCKS, lanes_in};
use super::crowd::CpuRoles;
use super::digest::digest;
use super::matter::Grid;
use super::pool::Pool;
use crate::error::Result;
use crate::kernels::{HitRow, List, State, Sums, add_sums};
use crate::particles::prefetch::prefetch;
use crate::particles::tables::{Counts, LANES, SHARD, Tables, join_words};

pub struct CpuExecutor {
    /// With none, rayon's shared pool, which in a browser is the calling thread.
    threads: Option<Arc<rayon::ThreadPool>>,
    /// In the order of the last step's tables.
    pools: Vec<Pool>,
    /// The particles that have children on the next step.
    parents: Vec<HitRow>,
    /// Those of the last step come first, in its order.
    grids: Vec<Grid>,
    roles: CpuRoles,
}

/// A particle, with its id and its extra slots.
pub type Live = (State, u32, [State; 2]);

/// The particles of one shard.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub first_id: u32,
    pub blocks: &'a [Block],
    pub extras: &'a [Block],
}

impl<'a> Stretch<'a> {
    /// A block's extra slots, with zeros for those that it does not have.
    #[inline(always)]
    pub fn extras_of(self, index: usize) -> [&'a Block; 2] {
        let each = self.extras.len() / self.blocks.len();
        [0, 1]
            .map(|slot| if slot < each { &self.extras[index * each + slot] } else { &Block::EMPTY })
    }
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
        Self {
            threads: threads.map(pool),
            pools: Vec::new(),
            parents: Vec::new(),
            grids: Vec::new(),
            roles: CpuRoles::default(),
        }
    }

    pub fn sibling(&self) -> Self {
        Self { threads: self.threads.clone(), ..Self::new(None) }
    }

    pub fn clear(&mut self) {
        self.pools.clear();
        self.parents.clear();
        self.grids.clear();
        self.roles = CpuRoles::default();
    }

    /// Has `work`'s parallel loops use this executor's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        on_threads(self.threads.as_deref(), work)
    }

    /// Each active shard of the emitter in row `emitter`.
    pub fn shards<'a>(
        &'a self,
        tables: &'a Tables,
        emitter: usize,
    ) -> impl Iterator<Item = Stretch<'a>> {
        let Pool { blocks, shards, .. } = &self.pools[emitter];
        let all = (0..).step_by(SHARD as usize).zip(blocks.chunks(SHARD_BLOCKS)).zip(shards);
        all.map(|((first_id, blocks), shard)| Stretch { first_id, blocks, extras: &shard.extras })
            .zip(tables.activity(&tables.emitters[emitter]))
            .filter_map(|(stretch, &is_active)| is_active.then_some(stretch))
    }

    /// One in how many of its blocks leaves about 65,536 slots, which light a scene as well as all of them would.
    pub fn thinning(&self, tables: &Tables, emitter: usize) -> usize {
        ((self.shards(tables, emitter).count() * SHARD as usize) >> 16)
            .next_power_of_two()
            .min(SHARD_BLOCKS)
    }

    /// Its live particles.
    pub fn live<'a>(&'a self, tables: &'a Tables, emitter: usize) -> impl Iterator<Item = Live> {
        let blocks = self
            .shards(tables, emitter)
            .flat_map(|it| (0..it.blocks.len()).map(move |index| (it, index)));
        blocks.flat_map(|(stretch, index)| {
            let (block, extras) = (&stretch.blocks[index], stretch.extras_of(index));
            lanes_in(block.alive()).map(move |lane| {
                let id = stretch.first_id + (index * LANES + lane) as u32;
                (block.load(lane), id, extras.map(|it| it.load(lane)))
            })
        })
    }

    /// It fills in the words of the tables' grids that are reserved for it.
    pub fn step(&mut self, tables: &mut Tables, counts: &mut Counts) -> Result<()> {
        self.match_pools_to(tables)?;
        self.match_grids_to(tables)?;
        counts.matter.clear();
        counts.matter.resize(tables.matter.expected.words as usize, 0);
        counts.roles.clear();
        counts.roles.resize(tables.roles.expected.words as usize, 0);
        let (threads, is_plain) = (
            self.threads.clone(),
            tables.matter.spaces.is_empty() && tables.roles.roles.is_empty(),
        );
        let mut run = || self.run(tables, counts);
        // From outside its pool, each of the many parallel loops on grids would put this thread to sleep.
        on_threads(threads.as_deref(), || if is_plain { run() } else { rayon::scope(|_| run()) })?;
        self.gather(tables, counts);
        Ok(())
    }

    fn run(&mut self, tables: &mut Tables, counts: &mut Counts) -> Result<()> {
        let (Self { pools, parents, grids, roles, .. }, has_roles) =
            (self, !tables.roles.roles.is_empty());
        if has_roles {
            roles.count(tables, pools)?;
        }
        let tables = &*tables;
        for grid in &mut grids[..tables.matter.spaces.len()] {
            grid.deposit(tables, pools)?;
            grid.solve(tables, &mut counts.matter);
        }
        let carrier = |row: usize| {
            tables.matter.member(row).map(|it| grids[it.space as usize].carrier(it.material))
        };
        if has_roles {
            roles.meet(tables, pools, parents, carrier);
        }
        let run = (pools.len() / 64).max(1);
        pools.par_chunks_mut(run).enumerate().for_each(|(index, pools)| {
            for offset in 0..pools.len() {
                // Thousands of small pools would each wait for memory.
                if let Some(Pool { blocks, shards, .. }) = pools.get(offset + 2) {
                    blocks.first().into_iter().for_each(prefetch);
                    shards.first().into_iter().for_each(prefetch);
                }
                let row = index * run + offset;
                pools[offset].step(tables, row, parents, carrier(row));
            }
        });
        if has_roles {
            roles.report(tables, pools, &mut counts.roles);
        }
        Ok(())
    }

    fn match_pools_to(&mut self, tables: &Tables) -> Result<()> {
        let mut serials = tables.serials.iter().peekable();
        self.pools.retain(|pool| serials.next_if_eq(&&pool.serial).is_some());
        for (&serial, emitter) in tables.serials.iter().zip(&tables.emitters).skip(self.pools.len())
        {
            self.pools.push(Pool::new(serial, emitter.capacity)?);
        }
        Ok(())
    }

    fn match_grids_to(&mut self, tables: &Tables) -> Result<()> {
        tables.matter.match_grids(
            &mut self.grids,
            |it| &mut it.space,
            tables.is_prewarming,
            Grid::new,
        )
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
        let emitters = tables.emitters.iter().take(self.pools.len()).enumerate();
        let shards =
            emitters.flat_map(|(row, it)| self.shards(tables, row).map(|shard| (it.seed, shard)));
        let parts = shards.par_bridge().map(|(seed, stretch)| digest(seed, stretch));
        let sum = self.install(|| parts.reduce(UVec2::default, UVec2::wrapping_add));
        join_words(sum)
    }
}
