//! What the CPU keeps and counts for one shard.

use std::ops::Range;

use glam::UVec2;

use super::block::Block;
use crate::kernels::{
    CENTROID_SHIFT, EmitterRow, HitRow, Host, Population, State, Sums, add_sums, shrink2, tag_word,
    widened,
};
use crate::particles::tables::{LANES, SHARD, Tally};

#[derive(Clone, Default)]
pub struct Shard {
    pub live: u32,
    /// Each block's extra slots in turn, from its first step on.
    pub extras: Vec<Block>,
    /// The slots that it could give to this step's births, and those that lower ids could.
    pub vacancies: UVec2,
    pub earlier_vacancies: UVec2,
    /// Its slots of each seniority, when the pool was last full.
    pub seniorities: Vec<u32>,
    /// Since the last report.
    pub population: Population,
    /// One for each of its emitter's tallies.
    pub sums: Vec<Sums>,
    /// What the tallies list, by id. Each is noted by its id alone, and filled in once it has settled.
    pub hits: Vec<(u32, HitRow)>,
    /// Empty unless its emitter counts by tag.
    pub tags: Vec<u32>,
}

impl Shard {
    /// Gives `each` of its `blocks` so many extra ones, and keeps those that they have.
    pub fn make_extras(&mut self, blocks: usize, each: usize) {
        let had = self.extras.len() / blocks;
        if had < each {
            let old = std::mem::replace(&mut self.extras, vec![Block::EMPTY; blocks * each]);
            for (new, old) in self.extras.chunks_mut(each).zip(old.chunks(had.max(1))) {
                new[..had].copy_from_slice(old);
            }
        }
    }
}

/// Which of its shard's `extras` belong to the block that starts at `first_id`.
#[inline(always)]
pub fn extras_of(emitter: &EmitterRow, first_id: u32) -> Range<usize> {
    let (index, each) = ((first_id % SHARD) as usize / LANES, emitter.extra_slots as usize);
    index * each..(index + 1) * each
}

/// Counts contacts and deaths.
pub struct Recorder<'a> {
    pub tallies: &'a [Tally],
    pub shard: &'a mut Shard,
    /// What colliders have done to each lane of the block.
    pub harm: &'a mut [u32; LANES],
}

impl Host for Recorder<'_> {
    #[inline(always)]
    fn hurt(&mut self, id: u32, damage: u32) {
        self.harm[id as usize % LANES] += damage;
    }

    #[inline(always)]
    fn record(&mut self, tally: u32, id: u32, state: &State, inside: bool, entered: bool) {
        let Shard { sums, hits, tags, .. } = self.shard;
        let (sums, coarse) = (&mut sums[tally as usize], shrink2(state.position, CENTROID_SHIFT));
        if entered && sums.entered < self.tallies[tally as usize].list.most {
            hits.push((tally, HitRow { id, ..Default::default() }));
        }
        let (x, y, inside, entered) =
            (widened(coarse.x), widened(coarse.y), inside.into(), entered.into());
        *sums = add_sums(sums, &Sums { x, y, touched: 1, inside, entered, ..Default::default() });
        if !tags.is_empty() {
            let word = tag_word(tally, state) as usize;
            tags[word] += inside;
            tags[word + 1] += entered;
        }
    }
}
