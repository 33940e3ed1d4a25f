//! Shares shards among threads, each of which keeps its own sums and so needs no atomics.

use std::sync::Mutex;

use rayon::prelude::*;

use super::marks::Notes;
use crate::kernels::{Blow, EmitterRow, RoleRow, State, Striker, Vacancies};
use crate::particles::cpu::block::{Block, SHARD_BLOCKS};
use crate::particles::cpu::pool::Pool;
use crate::particles::cpu::shard::Shard;
use crate::particles::crowd::RoleTables;
use crate::particles::tables::{SHARD, Tables};

#[derive(Default)]
pub struct Worker {
    /// The scratch words, up to the end of the report and of the sums.
    pub report: Vec<u32>,
    pub sums: Vec<u32>,
    pub notes: Notes,
    /// Each with the role and the id of its particle.
    pub blows: Vec<([u32; 2], Blow)>,
    pub strikers: Vec<([u32; 2], State, Striker)>,
    /// For each query, the least distance and that particle's id.
    pub nearest: Vec<[u32; 2]>,
}

impl Worker {
    pub fn begin(&mut self, tables: &RoleTables) {
        for (words, end) in
            [(&mut self.report, tables.expected.words), (&mut self.sums, tables.sums_end)]
        {
            words.clear();
            words.resize(end as usize, 0);
        }
    }
}

/// One active shard of an emitter that has a role.
pub struct Work<'a> {
    pub row: usize,
    pub emitter: &'a EmitterRow,
    pub role: &'a RoleRow,
    pub found: Vacancies,
    pub first_id: u32,
    pub blocks: &'a mut [Block],
    pub shard: &'a mut Shard,
}

/// Those of the emitters that have any of the `duties`.
pub fn active_shards<'a>(
    tables: &'a Tables,
    pools: &'a mut [Pool],
    duties: u32,
) -> impl Iterator<Item = Work<'a>> + Send {
    let all = tables.emitters.iter().zip(pools).enumerate();
    let all = all.map(|(row, (emitter, pool))| {
        (row, emitter, &tables.roles.roles[emitter.role as usize], pool)
    });
    all.filter(move |it| it.2.duties & duties != 0).flat_map(|(row, emitter, role, pool)| {
        let (found, shards) =
            (pool.found, pool.blocks.chunks_mut(SHARD_BLOCKS).zip(&mut pool.shards));
        let active = (0..)
            .step_by(SHARD as usize)
            .zip(shards)
            .zip(tables.activity(emitter))
            .filter(|it| *it.1);
        active.map(move |((first_id, (blocks, shard)), _)| {
            shard.make_extras(blocks.len(), emitter.extra_slots as usize);
            Work { row, emitter, role, found, first_id, blocks, shard }
        })
    })
}

/// Has each item done by whichever worker is free.
pub fn share<T>(
    workers: &mut [Worker],
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut Worker, T) + Sync,
) {
    let items = Mutex::new(items);
    workers.par_iter_mut().for_each(|worker| {
        while let Some(item) = items.lock().ok().and_then(|mut it| it.next()) {
            work(worker, item);
        }
    });
}
