//! One emitter's particles, and their step.

use rayon::prelude::*;

use super::births::{Nursery, find_vacancies};
use super::block::{Block, SHARD_BLOCKS};
use super::crowd::BEGINS_EARLY;
use super::interpreter::Interpreter;
use super::matter::Carrier;
use super::shard::Shard;
use super::step::{Setting, step};
use super::vicinity::Vicinity;
use crate::error::{Error, Result};
use crate::kernels::{EmitterRow, HAS_TAG_COUNTS, HitRow, State, Sums, TAG_WORDS, Vacancies};
use crate::particles::tables::{LANES, SHARD, Tables};

pub struct Pool {
    pub serial: u64,
    pub blocks: Vec<Block>,
    pub shards: Vec<Shard>,
    /// For this step's births.
    pub found: Vacancies,
}

impl Pool {
    pub fn new(serial: u64, capacity: u32) -> Result<Self> {
        let blocks = bytemuck::try_zeroed_vec((capacity as usize).div_ceil(LANES));
        Ok(Self {
            serial,
            blocks: blocks.map_err(|()| Error::OutOfMemory(capacity.into()))?,
            shards: vec![Shard::default(); capacity.div_ceil(SHARD) as usize],
            found: Vacancies::default(),
        })
    }

    #[inline(always)]
    pub fn load(&self, id: u32) -> State {
        self.blocks[id as usize / LANES].load(id as usize % LANES)
    }

    pub fn store(&mut self, id: u32, state: State) {
        self.blocks[id as usize / LANES].store(id as usize % LANES, state);
    }

    /// One of a particle's extra slots.
    pub fn extra(&self, id: u32, slot: usize) -> State {
        self.shards[(id / SHARD) as usize].extras[self.extra_block(id, slot)]
            .load(id as usize % LANES)
    }

    pub fn change_extra(&mut self, id: u32, slot: usize, change: impl FnOnce(State) -> State) {
        let (block, changed) = (self.extra_block(id, slot), change(self.extra(id, slot)));
        self.shards[(id / SHARD) as usize].extras[block].store(id as usize % LANES, changed);
    }

    fn extra_block(&self, id: u32, slot: usize) -> usize {
        let shard = (id / SHARD) as usize;
        let each = self.shards[shard].extras.len()
            / (self.blocks.len() - shard * SHARD_BLOCKS).min(SHARD_BLOCKS);
        (id % SHARD) as usize / LANES * each + slot
    }

    pub fn find_vacancies(&mut self, emitter: &EmitterRow, parents: &[HitRow]) {
        self.found = find_vacancies(emitter, parents, &self.blocks, &mut self.shards);
    }

    pub fn step(
        &mut self,
        tables: &Tables,
        row: usize,
        parents: &[HitRow],
        matter: Option<Carrier>,
    ) {
        let (emitter, tallies) =
            (&tables.emitters[row], &tables.tallies[tables.plans[row].tallies.clone()]);
        let has_begun = tables
            .roles
            .roles
            .get(emitter.role as usize)
            .is_some_and(|it| it.duties & BEGINS_EARLY != 0);
        if !has_begun {
            self.find_vacancies(emitter, parents);
        }
        let (activity, nursery) =
            (tables.activity(emitter), Nursery { tables, emitter, parents, found: self.found });
        // Only from the first active shard to the last, so that threads get even shares of them.
        let first = activity.iter().position(|&it| it).unwrap_or(0);
        let end = activity.iter().rposition(|&it| it).map_or(0, |last| last + 1);
        // For a shard or two, the map would cost more than it saves.
        let map;
        let vicinity = if end - first > 2 {
            map = Vicinity::new(emitter, tables, (end - first) * SHARD as usize);
            map.as_ref()
        } else {
            None
        };
        let blocks = self.blocks[first * SHARD_BLOCKS..].par_chunks_mut(SHARD_BLOCKS);
        let shards = (first..end).into_par_iter().zip(blocks.zip(&mut self.shards[first..end]));
        let tag_words = if emitter.features & HAS_TAG_COUNTS != 0 { TAG_WORDS as usize } else { 0 };
        let interpreter = || {
            let words = &tables.shared_words[8 * emitter.first_shared_row as usize..];
            tables.plans[row]
                .program
                .as_ref()
                .map(|it| Interpreter::new(it, words, &tables.grids.words))
        };
        let active = shards.filter(|(index, _)| activity[*index]);
        active.for_each_init(interpreter, |interpreter, (index, (blocks, shard))| {
            shard.sums.resize(tallies.len(), Sums::default());
            shard.tags.resize(tallies.len() * tag_words, 0);
            shard.make_extras(blocks.len(), emitter.extra_slots as usize);
            step(
                &nursery,
                Setting { tallies, vicinity, matter, has_begun },
                interpreter.as_mut(),
                index as u32 * SHARD,
                blocks,
                shard,
            );
        });
    }
}
