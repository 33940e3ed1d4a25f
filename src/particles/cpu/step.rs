//! One tick for one shard: births, forces, motion, colliders, then ageing.

use multiversion::multiversion;

use super::births::{Fate, give_birth};
use super::block::{Block, Vectors, lanes_in};
use super::broad_phase::near_colliders;
use super::forces::accelerate;
use super::prefetch::prefetch;
use super::tallies::{Recorder, hits_of};
use crate::kernels::{
    EmitterRow, HAS_CHILDREN, HAS_COLLIDERS, HAS_DEATH_REPORTS, HAS_DELAYS, HAS_SHIFT, HAS_WRAPS,
    Path, Population, Tally, collide, fate_of, grow_older, hit_of, is_alive, is_setting_off,
    is_waiting, record_death, set_off, shifted, travel, wait, wrap,
};
use crate::particles::tables::{LANES, Tables};

/// What one shard's step counted.
#[derive(Clone, Default)]
pub struct ShardCounts {
    pub population: Population,
    pub tallies: Vec<Tally>,
    pub fates: Vec<Fate>,
}

/// Dead lanes are stepped along with live ones, which is cheaper than skipping them.
#[multiversion(targets = "simd")]
pub fn step(
    tables: &Tables,
    emitter: &EmitterRow,
    parents: &[Fate],
    first_id: u32,
    blocks: &mut [Block],
    counts: &mut ShardCounts,
) {
    let emitter = &{ *emitter };
    let has = |features: u32| emitter.features & features != 0;
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        let (block, later) = blocks[index..].split_first_mut().expect("the index is in range");
        if has(HAS_SHIFT) {
            for lane in 0..LANES {
                block.position.set(lane, shifted(emitter, block.position.get(lane)));
            }
        }
        let mut newborn =
            give_birth(tables, emitter, parents, first_id, block, &mut counts.population);
        if block.is_empty() {
            continue;
        }
        later.iter().skip(1).take(1).for_each(prefetch);
        let alive_before = block.count_alive();
        let before = has(HAS_DELAYS).then(|| end_delays(block, &mut newborn));
        let has_fates = has(HAS_CHILDREN | HAS_DEATH_REPORTS);
        let moved = if has_fates { block.moving() } else { 0 };
        let start = block.position;
        accelerate(&tables.forces[emitter.forces.range()], emitter, first_id, block);
        for lane in 0..LANES {
            block.store(lane, travel(emitter, &block.load(lane)));
        }
        if has(HAS_COLLIDERS) {
            let near = near_colliders(tables, emitter, &start, block);
            let paths = Paths { first_id, start: &start, newborn };
            collide_lanes(tables, emitter, paths, near, block, &mut counts.tallies);
        }
        let killed = if has_fates { moved & !block.moving() } else { 0 };
        if has(HAS_WRAPS) {
            for lane in 0..LANES {
                block.position.set(lane, wrap(emitter, &block.load(lane)));
            }
        }
        for lane in 0..LANES {
            block.status[lane] = grow_older(emitter, first_id + lane as u32, &block.load(lane));
        }
        if let Some(before) = &before {
            keep_waiting(emitter, before, block);
        }
        if has_fates {
            note_fates(emitter, first_id, block, moved, killed, counts);
        }
        counts.population.gained += block.count_alive() - alive_before;
    }
    for hit in counts.tallies.iter_mut().flat_map(hits_of) {
        let slot = (hit.id - first_id) as usize;
        *hit = hit_of(&blocks[slot / LANES].load(slot % LANES), hit.id);
    }
}

/// Frees the lanes whose delay has run out, which colliders then take for newborn. Returns the block.
#[inline(always)]
fn end_delays(block: &mut Block, newborn: &mut u64) -> Block {
    for lane in 0..LANES {
        *newborn |= u64::from(is_setting_off(&block.load(lane))) << lane;
        block.status[lane] = set_off(&block.load(lane));
    }
    *block
}

/// Undoes the tick for the lanes that are still waiting.
#[inline(always)]
fn keep_waiting(emitter: &EmitterRow, before: &Block, block: &mut Block) {
    for lane in 0..LANES {
        if is_waiting(&before.load(lane)) {
            block.store(lane, wait(emitter, &before.load(lane)));
        }
    }
}

/// A [`Path`] for each lane.
struct Paths<'a> {
    first_id: u32,
    start: &'a Vectors,
    newborn: u64,
}

/// Apart from the step, whose loops would otherwise share their registers with it.
#[multiversion(targets = "simd")]
fn collide_lanes(
    tables: &Tables,
    emitter: &EmitterRow,
    paths: Paths<'_>,
    near: u64,
    block: &mut Block,
    tallies: &mut [Tally],
) {
    let Tables { colliders, strips, tile_cells, .. } = tables;
    for lane in lanes_in(near) {
        let is_newborn = (paths.newborn >> lane) & 1 != 0;
        let path =
            Path { id: paths.first_id + lane as u32, start: paths.start.get(lane), is_newborn };
        let recorder = &mut Recorder(tallies);
        block.store(
            lane,
            collide(emitter, &path, &block.load(lane), colliders, strips, tile_cells, recorder),
        );
    }
}

fn note_fates(
    emitter: &EmitterRow,
    first_id: u32,
    block: &Block,
    moved: u64,
    killed: u64,
    counts: &mut ShardCounts,
) {
    for lane in lanes_in(moved) {
        let (id, state) = (first_id + lane as u32, block.load(lane));
        let kinds = fate_of(&state, (killed >> lane) & 1 != 0);
        if kinds & emitter.child_triggers != 0 {
            counts.fates.push(Fate { serial: 0, id, kinds, state });
        }
        if !is_alive(&state) {
            record_death(emitter, id, &state, &mut Recorder(&mut counts.tallies));
        }
    }
}
