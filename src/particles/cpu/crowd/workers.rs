//! Shares shards among threads, each of which keeps its own sums and so needs no atomics.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::kernels::{Blow, EmitterRow, RoleRow, State, Striker, Vacancies};
use crate::particles::cpu::block::{Block, SHARD_BLOCKS};
use crate::particles::cpu::pool::Pool;
use crate::particles::cpu::shard::Shard;
use crate::particles::crowd::RoleTables;
use crate::particles::tables::{LANES, SHARD, Tables};

#[derive(Default)]
pub struct Worker {
    /// The scratch words, up to the end of the report and of the sums.
    pub report: Vec<u32>,
    pub sums: Vec<u32>,
    pub elbows: Marks,
    pub rosters: Marks,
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
        self.elbows.clear();
        self.rosters.clear();
    }
}

/// Values for scratch words, each of which keeps the highest.
#[derive(Default)]
pub struct Marks {
    words: Vec<u32>,
    values: Vec<u32>,
    /// The runs of those whose inverses go into the next word too.
    doubled: Vec<std::ops::Range<usize>>,
}

impl Marks {
    fn clear(&mut self) {
        self.words.clear();
        self.values.clear();
        self.doubled.clear();
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Adds those of the `lanes`.
    #[inline(always)]
    pub fn add_lanes(
        &mut self,
        lanes: u64,
        words: &[u32; LANES],
        values: &[u32; LANES],
        is_doubled: bool,
    ) {
        let first = self.len();
        self.words.extend(words);
        self.values.extend(values);
        // The last takes the place of each that is not wanted.
        let mut unwanted = !lanes;
        while let Some(lane) = unwanted.checked_ilog2() {
            self.words.swap_remove(first + lane as usize);
            self.values.swap_remove(first + lane as usize);
            unwanted ^= 1 << lane;
        }
        self.note_doubled(first, is_doubled);
    }

    pub fn add(&mut self, word: u32, value: u32, is_doubled: bool) {
        self.words.push(word);
        self.values.push(value);
        self.note_doubled(self.len() - 1, is_doubled);
    }

    fn note_doubled(&mut self, first: usize, is_doubled: bool) {
        match self.doubled.last_mut() {
            _ if !is_doubled => {}
            Some(last) if last.end == first => last.end = self.words.len(),
            _ => self.doubled.push(first..self.words.len()),
        }
    }

    pub fn apply(&self, marks: &mut [u32]) {
        let mut raise =
            |word: u32, value: u32| marks[word as usize] = marks[word as usize].max(value);
        self.words.iter().zip(&self.values).for_each(|(&word, &value)| raise(word, value));
        self.doubled
            .iter()
            .cloned()
            .flatten()
            .for_each(|it| raise(self.words[it] + 1, !self.values[it]));
    }

    pub fn undo(&self, marks: &mut [u32]) {
        self.words.iter().for_each(|&word| marks[word as usize] = 0);
        self.doubled
            .iter()
            .cloned()
            .flatten()
            .for_each(|it| marks[self.words[it] as usize + 1] = 0);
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
