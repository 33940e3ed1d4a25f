//! Finds the slots for one emitter's births, and fills them. `shaders/sim/vacancies.wgsl` has the rule.

use glam::UVec2;
use multiversion::multiversion;
use rayon::prelude::*;

use super::block::{Block, SHARD_BLOCKS};
use super::shard::{Shard, extras_of};
use crate::kernels::{
    ALIVE, EmitterRow, FREE, HitRow, SENIORITIES, Span, State, Vacancies, birth_count, birth_rank,
    may_give_birth, refusals, seniority, spawn_child, spawn_extras, spawn_own, threshold_for,
    vacancy,
};
use crate::particles::tables::{LANES, SHARD, Tables};

type Seniorities = [u32; SENIORITIES as usize];

/// Counts each shard's vacancies, and those of the shards before it.
pub fn find_vacancies(
    emitter: &EmitterRow,
    parents: &[HitRow],
    blocks: &[Block],
    shards: &mut [Shard],
) -> Vacancies {
    let births = birth_count(&emitter.births, parents);
    if births == 0 {
        return Vacancies::default();
    }
    let statuses = |ids: std::ops::Range<u32>| {
        ids.map(|id| blocks[id as usize / LANES].status[id as usize % LANES])
    };
    let mut free = 0;
    for (shard, first_id) in shards.iter_mut().zip((0..).step_by(SHARD as usize)) {
        shard.vacancies = UVec2::new(0, SHARD.min(emitter.capacity - first_id) - shard.live);
        free += shard.vacancies.y;
    }
    let threshold = match free < births && emitter.births.recycles != 0 {
        true => count_oldest(births, blocks, shards),
        false => FREE,
    };
    let mut total = UVec2::ZERO;
    for shard in &mut *shards {
        (shard.earlier_vacancies, total) = (total, total + shard.vacancies);
    }
    shards[0].population.refused += refusals(births, total);
    let cursor = emitter.births.cursor;
    let in_shard = statuses(cursor / SHARD * SHARD..cursor).map(|it| vacancy(threshold, it));
    let before_cursor =
        shards[(cursor / SHARD) as usize].earlier_vacancies + in_shard.sum::<UVec2>();
    Vacancies { total, before_cursor, threshold, births }
}

/// Adds the particles that must be recycled to the shards' vacancies. Returns the threshold.
fn count_oldest(births: u32, blocks: &[Block], shards: &mut [Shard]) -> u32 {
    let surveyed = shards.par_iter_mut().zip(blocks.par_chunks(SHARD_BLOCKS));
    surveyed.for_each(|(shard, blocks)| {
        shard.seniorities.clear();
        shard.seniorities.extend(survey(blocks));
        // The last block's spare lanes are not slots.
        shard.seniorities[FREE as usize] = shard.vacancies.y;
    });
    let all: Seniorities =
        std::array::from_fn(|it| shards.iter().map(|shard| shard.seniorities[it]).sum());
    let threshold = threshold_for(births, 0, &all);
    for shard in shards {
        let (tied, above) =
            shard.seniorities[threshold as usize..].split_first().expect("it is one of them");
        shard.vacancies = UVec2::new(above.iter().sum(), *tied);
    }
    threshold
}

#[multiversion(targets = "simd")]
fn survey(blocks: &[Block]) -> Seniorities {
    let mut slots = [0; _];
    for block in blocks {
        let mut lanes = [0; LANES];
        for (lane, &status) in lanes.iter_mut().zip(&block.status) {
            *lane = seniority(status);
        }
        // Particles that were born together lie together, so a block mostly has just one.
        if lanes.iter().fold(0, |any, it| any | (it ^ lanes[0])) == 0 {
            slots[lanes[0] as usize] += LANES as u32;
        } else {
            lanes.iter().for_each(|&it| slots[it as usize] += 1);
        }
    }
    slots
}

/// What one emitter's births are made from.
#[derive(Clone, Copy)]
pub struct Nursery<'a> {
    pub tables: &'a Tables,
    pub emitter: &'a EmitterRow,
    pub parents: &'a [HitRow],
    pub found: Vacancies,
}

impl Nursery<'_> {
    /// Whether any of the `slots` from `first_id` on may get a birth.
    #[inline(always)]
    pub fn is_due(&self, first_id: u32, slots: u32, earlier: UVec2, own: UVec2) -> bool {
        let ids = Span { first: first_id, end: first_id + slots };
        self.found.births > 0
            && may_give_birth(&self.emitter.births, &self.found, &ids, earlier, own)
    }

    /// Gives birth in a block, and moves the shard's `earlier_vacancies` past it. Returns whether there
    /// may have been any.
    #[inline(always)]
    pub fn give_birth(&self, first_id: u32, block: &mut Block, shard: &mut Shard) -> bool {
        let Self { tables, emitter, parents, found } = self;
        let slots = (emitter.capacity - first_id).min(LANES as u32);
        let (mut above, mut tied) = (0, 0);
        for &status in &block.status[..slots as usize] {
            let own = vacancy(found.threshold, status);
            (above, tied) = (above + own.x, tied + own.y);
        }
        let (mut earlier, in_block) = (shard.earlier_vacancies, UVec2::new(above, tied));
        shard.earlier_vacancies += in_block;
        if !self.is_due(first_id, slots, earlier, in_block) {
            return false;
        }
        for (lane, id) in (first_id..first_id + slots).enumerate() {
            let (own, was_alive) =
                (vacancy(found.threshold, block.status[lane]), block.status[lane] & ALIVE != 0);
            let rank = birth_rank(&emitter.births, found, id, earlier, own);
            earlier += own;
            if rank < found.births {
                let (spawns, cells) = (tables.spawns.as_slice(), tables.grids.words.as_slice());
                let newborn = match emitter.births.children_each {
                    0 => spawn_own(&emitter.births, rank, id, spawns, cells),
                    _ => spawn_child(emitter, rank, id, parents, spawns, cells),
                };
                block.store(lane, newborn);
                if let [own, style @ ..] = &mut shard.extras[extras_of(emitter, first_id)] {
                    own.store(lane, spawn_extras(&emitter.births, rank, spawns, cells));
                    style.iter_mut().for_each(|it| it.store(lane, State::default()));
                }
                shard.population.recycled += u32::from(was_alive);
            }
        }
        true
    }
}
