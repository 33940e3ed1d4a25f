//! Deaths and hits, which give birth to children on the next tick. The GPU has each child look at
//! its parent; here they are listed as they happen.

use super::ShardCounts;
use super::collide::record;
use super::particle::State;
use super::spawn::{inherit, spawn};
use crate::particles::tables::{
    ALIVE, BOUNCED, Block, Census, DIED, EmitterRow, HIT, LANES, Tables, WAITING,
};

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
pub fn of_parent<'a>(all: &'a [Fate], tables: &Tables, emitter: &EmitterRow) -> &'a [Fate] {
    if emitter.brood == 0 {
        return &[];
    }
    let serial = tables.serials[emitter.parent as usize];
    &all[all.partition_point(|it| it.serial < serial)
        ..all.partition_point(|it| it.serial <= serial)]
}

/// A bit for each lane that is alive and under way.
#[inline(always)]
pub fn moving(block: &Block) -> u64 {
    let mut lanes = 0;
    for lane in 0..LANES {
        lanes |= u64::from(block.status[lane] & (ALIVE | WAITING) == ALIVE) << lane;
    }
    lanes
}

/// Notes the fates of the lanes that `moved`. No collider killed those that were `spared`.
pub fn note(
    emitter: &EmitterRow,
    first_id: u32,
    block: &Block,
    [moved, spared]: [u64; 2],
    counts: &mut ShardCounts,
) {
    for lane in (0..LANES).filter(|lane| (moved >> lane) & 1 != 0) {
        let (id, state) = (first_id + lane as u32, block.load(lane));
        let was_hit = (spared >> lane) & 1 == 0 || state.status & BOUNCED != 0;
        let kinds = if state.is_alive() { 0 } else { DIED } | if was_hit { HIT } else { 0 };
        if kinds & emitter.watched != 0 {
            counts.fates.push(Fate { serial: 0, id, kinds, state });
        }
        if kinds & DIED != 0
            && emitter.reports_deaths != 0
            && let Some(deaths) = counts.tallies.last_mut()
        {
            record(deaths, id, state.position, false, true);
        }
    }
}

/// Gives birth to the children that belong in a block. Returns a bit for each lane that was born.
pub fn give_birth(
    (tables, emitter): (&Tables, &EmitterRow),
    parents: &[Fate],
    first_id: u32,
    block: &mut Block,
    census: &mut Census,
) -> u64 {
    let (brood, end, mut newborn) = (emitter.brood, first_id + LANES as u32, 0);
    let later = &parents[parents.partition_point(|it| (it.id + 1) * brood <= first_id)..];
    let here = later.iter().take_while(|it| it.id * brood < end);
    for parent in here.filter(|it| it.kinds & emitter.trigger != 0) {
        for id in (parent.id * brood).max(first_id)..((parent.id + 1) * brood).min(end) {
            let lane = (id - first_id) as usize;
            let was_alive = block.load(lane).is_alive();
            if was_alive && emitter.refuses != 0 {
                census.refused += 1;
            } else {
                let child = spawn(&tables.spawns[emitter.spawns.first as usize], id);
                block.store(lane, inherit(emitter, &parent.state, child));
                census.gained += i32::from(!was_alive);
                newborn |= 1 << lane;
            }
        }
    }
    newborn
}
