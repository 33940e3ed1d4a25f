//! The CPU executor: SIMD on all cores.
//!
//! Each file here has a twin of the same name under `shaders/`, with the same functions. They are
//! written for one particle, and inlined into loops over a block's lanes that the compiler
//! vectorises, once for each instruction set.

mod collide;
mod digest;
mod fate;
pub mod forces;
mod geometry;
pub mod particle;
mod prefetch;
mod resolve;
mod sieve;
mod spawn;
mod splat;
mod steer;
mod step;
mod tiles;

use std::num::NonZeroUsize;
use std::sync::Arc;

use rayon::prelude::*;

use self::fate::Fate;
use self::particle::State;
use super::splat::{Levels, Splat};
use super::tables::{Block, Census, Counts, LANES, SHARD, Tables, Tally};
use crate::error::{Error, Result};

/// Blocks in one thread's piece of work.
const SHARD_BLOCKS: usize = SHARD / LANES;

/// A pool of its own, or else rayon's shared one, which in a browser is the calling thread.
#[derive(Clone)]
struct Threads(Option<Arc<rayon::ThreadPool>>);

impl Threads {
    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

pub struct CpuExecutor {
    threads: Threads,
    /// In the order of the last step's tables.
    pools: Vec<Pool>,
    /// The last step's, by emitter and then by id.
    fates: Vec<Fate>,
    /// One for each thread that splats, so that none needs atomics.
    grids: Vec<Vec<Levels>>,
    picture: Vec<Levels>,
}

/// One emitter's particles.
struct Pool {
    serial: u64,
    blocks: Vec<Block>,
    shards: Vec<ShardCounts>,
}

#[derive(Clone, Default)]
struct ShardCounts {
    census: Census,
    /// One for each of the emitter's colliders.
    tallies: Vec<Tally>,
    fates: Vec<Fate>,
}

impl CpuExecutor {
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let pool = |count: NonZeroUsize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(count.get()).build();
            Arc::new(pool.expect("the system starts threads"))
        };
        Self::on(Threads(threads.map(pool)))
    }

    pub fn sibling(&self) -> Self {
        Self::on(self.threads.clone())
    }

    fn on(threads: Threads) -> Self {
        Self {
            threads,
            pools: Vec::new(),
            fates: Vec::new(),
            grids: Vec::new(),
            picture: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.pools.clear();
        self.fates.clear();
    }

    /// The live particles of the emitter in row `emitter`, with their ids.
    pub fn live(&self, emitter: usize) -> impl Iterator<Item = (State, u32)> {
        let blocks = self.pools[emitter].blocks.iter().zip((0..).step_by(LANES));
        let slots = blocks
            .filter(|(block, _)| !block.is_empty())
            .flat_map(|(block, first_id)| (0..LANES).map(|lane| block.load(lane)).zip(first_id..));
        slots.filter(|(state, _)| state.is_alive())
    }

    pub fn step(&mut self, tables: &Tables, counts: &mut Counts) -> Result<()> {
        self.match_pools_to(tables)?;
        self.threads.install(|| {
            self.pools.par_iter_mut().zip(&tables.emitters).for_each(|(pool, emitter)| {
                let shards = pool.blocks.par_chunks_mut(SHARD_BLOCKS).zip(&mut pool.shards);
                let parents = fate::of_parent(&self.fates, tables, emitter);
                shards.enumerate().for_each(|(index, (blocks, counts))| {
                    counts.census = Census::default();
                    counts.fates.clear();
                    counts.tallies.clear();
                    counts.tallies.resize(emitter.colliders.range().len(), Tally::default());
                    step::step(tables, emitter, parents, (index * SHARD) as u32, blocks, counts);
                });
            });
        });
        self.gather(tables, counts);
        Ok(())
    }

    fn match_pools_to(&mut self, tables: &Tables) -> Result<()> {
        self.pools.retain(|pool| tables.index_of(pool.serial).is_some());
        for (&serial, emitter) in tables.serials.iter().zip(&tables.emitters).skip(self.pools.len())
        {
            let capacity = emitter.capacity as usize;
            let blocks = bytemuck::try_zeroed_vec(capacity.div_ceil(LANES));
            self.pools.push(Pool {
                serial,
                blocks: blocks.map_err(|()| Error::OutOfMemory(capacity as u64))?,
                shards: vec![ShardCounts::default(); capacity.div_ceil(SHARD)],
            });
        }
        Ok(())
    }

    /// Adds up the shards' counts in the order of their ids.
    fn gather(&mut self, tables: &Tables, counts: &mut Counts) {
        self.fates.clear();
        counts.emitters.clear();
        counts.colliders.clear();
        counts.colliders.resize(tables.colliders.len(), Tally::default());
        for (pool, emitter) in self.pools.iter().zip(&tables.emitters) {
            let mut census = Census::default();
            for shard in &pool.shards {
                census.gained += shard.census.gained;
                census.refused += shard.census.refused;
                self.fates.extend(shard.fates.iter().map(|&it| Fate { serial: pool.serial, ..it }));
                let totals = &mut counts.colliders[emitter.colliders.range()];
                totals.iter_mut().zip(&shard.tallies).for_each(|(total, part)| total.merge(part));
            }
            counts.emitters.push(census);
        }
    }

    pub fn digest(&self, tables: &Tables) -> u64 {
        let pools = self.pools.par_iter().zip(&tables.emitters);
        let shards = pools.flat_map(|(pool, emitter)| {
            let shards = pool.blocks.par_chunks(SHARD_BLOCKS).enumerate();
            shards.map(|(index, blocks)| digest::digest(emitter, (index * SHARD) as u32, blocks))
        });
        let [low, high] = self.threads.install(|| shards.reduce(|| [0, 0], digest::sum));
        u64::from(high) << 32 | u64::from(low)
    }

    /// The picture of `job`, as rows of `Rgb10a2` pixels.
    pub fn splat(&mut self, tables: &Tables, job: &Splat) -> &[Levels] {
        let drawn = || {
            let all = self.pools.iter().zip(&tables.emitters).zip(&job.palettes);
            all.filter(|(_, palette)| palette.tags > 0)
        };
        let slots: usize = drawn().map(|((pool, _), _)| pool.blocks.len() * LANES).sum();
        let cells = job.grid.cell_count() as usize;
        // Clearing and resolving a grid costs about as much as splatting a third as many particles.
        let workers =
            (3 * slots / cells).clamp(1, self.threads.install(rayon::current_num_threads));
        if self.grids.len() < workers {
            self.grids.resize_with(workers, Vec::new);
        }
        let grids = &mut self.grids[..workers];
        self.picture.resize((job.grid.stride * job.grid.pixels.y) as usize, 0);

        self.threads.install(|| {
            grids.par_iter_mut().enumerate().for_each(|(worker, grid)| {
                grid.clear();
                grid.resize(cells + splat::SPARE_CELLS, 0);
                let shards = drawn().flat_map(|((pool, emitter), palette)| {
                    let shards = pool.blocks.chunks(SHARD_BLOCKS).enumerate();
                    shards.map(move |(index, blocks)| (emitter, palette, index * SHARD, blocks))
                });
                for (emitter, palette, first_id, blocks) in shards.skip(worker).step_by(workers) {
                    splat::splat(job, emitter, palette, first_id as u32, blocks, grid);
                }
            });
            let rows = self.picture.par_chunks_mut(job.grid.stride as usize).enumerate();
            rows.with_min_len(32).for_each(|(y, row)| resolve::resolve(&job.grid, grids, y, row));
        });
        &self.picture
    }
}
