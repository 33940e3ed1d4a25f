//! Fills a block's slots that are due. The GPU has each child look at its parent; here the parents'
//! fates are listed as they happen.

use super::block::Block;
use crate::kernels::{
    EmitterRow, Population, State, birth_rank, find_spawn, inherit, is_alive, spawn,
};
use crate::particles::tables::{LANES, Tables};

/// What befell one particle.
#[derive(Clone, Copy)]
pub struct Fate {
    /// Its emitter's.
    pub serial: u64,
    pub id: u32,
    pub kinds: u32,
    pub state: State,
}

/// Those that `emitter`'s parent had in the last tick, out of `all`, which are in order.
pub fn fates_of_parent<'a>(all: &'a [Fate], tables: &Tables, emitter: &EmitterRow) -> &'a [Fate] {
    if emitter.parent.children_each == 0 {
        return &[];
    }
    let serial = tables.serials[emitter.parent.emitter as usize];
    &all[all.partition_point(|it| it.serial < serial)
        ..all.partition_point(|it| it.serial <= serial)]
}

/// Returns a bit for each lane that was born.
#[inline(always)]
pub fn give_birth(
    tables: &Tables,
    emitter: &EmitterRow,
    parents: &[Fate],
    first_id: u32,
    block: &mut Block,
    population: &mut Population,
) -> u64 {
    let holds_cursor = emitter.births.cursor.wrapping_sub(first_id) < LANES as u32;
    let is_due = |id| birth_rank(emitter, id) < emitter.births.count;
    if parents.is_empty() && !holds_cursor && !is_due(first_id) {
        return 0;
    }
    let (end, mut newborn) = ((first_id + LANES as u32).min(emitter.capacity), 0);
    let mut place = |id: u32, state: State| {
        let lane = (id - first_id) as usize;
        let was_alive = is_alive(&block.load(lane));
        if was_alive && emitter.births.refuses != 0 {
            population.refused += 1;
        } else {
            block.store(lane, state);
            population.gained += i32::from(!was_alive);
            newborn |= 1 << lane;
        }
    };
    let spawns = tables.spawns.as_slice();
    for id in (first_id..end).filter(|&id| is_due(id)) {
        place(id, spawn(find_spawn(&emitter.births, birth_rank(emitter, id), spawns), id, spawns));
    }
    let each = emitter.parent.children_each;
    let later = &parents[parents.partition_point(|it| (it.id + 1) * each <= first_id)..];
    let here = later.iter().take_while(|it| it.id * each < end);
    for parent in here.filter(|it| it.kinds & emitter.parent.trigger != 0) {
        for id in (parent.id * each).max(first_id)..((parent.id + 1) * each).min(end) {
            place(
                id,
                inherit(emitter, &parent.state, &spawn(emitter.births.spawns.first, id, spawns)),
            );
        }
    }
    newborn
}
