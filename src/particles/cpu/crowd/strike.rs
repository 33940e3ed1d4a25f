//! Has each shot deal its blows, and then each target take them. No particle changes until all have struck.

use multiversion::multiversion;

use super::workers::{Worker, share};
use super::zones::Zones;
use crate::kernels::{
    Blow, HAS_HEALTH, IS_STRIKER, SPENT, State, Stride, StrikeRow, Targets, after_striking,
    expected_move, set_off, split_damage, strike_all, struck, wounded, wrapping_blows,
};
use crate::particles::cpu::block::{SHARD_BLOCKS, lanes_in};
use crate::particles::cpu::pool::Pool;
use crate::particles::tables::{LANES, Tables};

/// A shot takes far longer than a step, so threads share less than a shard.
const BLOCKS_AT_ONCE: usize = 16;
/// Which of its extra slots a particle's vitals are in, and a shot's memory.
const OWN: usize = 0;
const MEMORY: usize = 2;

struct Arena<'a> {
    tables: &'a Tables,
    pools: &'a [Pool],
    marks: &'a [u32],
    zones: &'a [Zones],
    worker: &'a mut Worker,
}

impl Targets for Arena<'_> {
    #[inline(always)]
    fn listed(&mut self, word: u32) -> u32 {
        self.marks[word as usize]
    }

    #[inline(always)]
    fn expect(&mut self, role: u32, first_word: u32, step: u32, count: i32) {
        let blocks = &self.pools[self.tables.roles.emitters[role as usize]].blocks;
        for word in (0..count as u32).map(|cell| (first_word + cell * step) as usize) {
            let id = !self.marks[word] as usize;
            blocks.get(id / LANES).into_iter().for_each(|it| it.prefetch(id % LANES));
        }
    }

    #[inline(always)]
    fn move_of(&mut self, role: u32, id: u32) -> Stride {
        let row = self.tables.roles.emitters[role as usize];
        expected_move(&self.tables.emitters[row], id, &self.pools[row].load(id))
    }

    fn deal(&mut self, strike: u32, id: u32, blow: &Blow) {
        let strike = &self.tables.roles.strikes[strike as usize];
        self.worker.blows.push(([strike.role, id], *blow));
        self.worker.report[strike.tally as usize] += 1;
    }
}

pub fn strike(
    workers: &mut [Worker],
    tables: &Tables,
    pools: &mut [Pool],
    marks: &[u32],
    zones: &[Zones],
) {
    let strikers = tables
        .roles
        .roles
        .iter()
        .zip(&tables.roles.emitters)
        .filter(|it| it.0.duties & IS_STRIKER != 0);
    let runs = strikers.flat_map(|(_, &row)| {
        let (activity, firsts) =
            (tables.activity(&tables.emitters[row]), 0..pools[row].blocks.len());
        firsts
            .step_by(BLOCKS_AT_ONCE)
            .filter(move |it| activity[it / SHARD_BLOCKS])
            .map(move |first| (row, first))
    });
    share(workers, runs, |worker, (row, first)| {
        strike_run(&mut Arena { tables, pools, marks, zones, worker }, row, first)
    });

    for ([role, id], state, striker) in workers.iter_mut().flat_map(|it| it.strikers.drain(..)) {
        let pool = &mut pools[tables.roles.emitters[role as usize]];
        pool.store(id, after_striking(&pool.load(id), &state, &striker));
        if striker.is_spent {
            pool.change_extra(id, OWN, |own| State { status: own.status | SPENT, ..own });
        } else if tables.roles.roles[role as usize].remembers != 0 {
            pool.change_extra(id, MEMORY, |_| striker.memory);
        }
    }
    suffer(workers, tables, pools);
}

#[multiversion(targets = "simd")]
fn strike_run(arena: &mut Arena<'_>, row: usize, first_block: usize) {
    let Tables { emitters, colliders, strips, grids, roles, .. } = arena.tables;
    let (emitter, pool) = (&emitters[row], &arena.pools[row]);
    let role = &roles.roles[emitter.role as usize];
    for (index, block) in pool.blocks.iter().enumerate().skip(first_block).take(BLOCKS_AT_ONCE) {
        if block.is_empty() {
            continue;
        }
        let hopeful = |it: &StrikeRow| {
            arena.zones[it.role as usize].hopeful(emitter, it, (index * LANES) as u32, block)
        };
        for lane in lanes_in(
            roles.strikes[role.strikes.range()].iter().map(hopeful).fold(0, |all, more| all | more),
        ) {
            let (id, state) = ((index * LANES + lane) as u32, set_off(&block.load(lane)));
            let memory =
                if role.remembers != 0 { pool.extra(id, MEMORY) } else { State::default() };
            let striker = strike_all(
                emitter,
                id,
                &state,
                &memory,
                colliders,
                &roles.roles,
                &roles.strikes,
                strips,
                &grids.words,
                arena,
            );
            if striker.has_hit {
                arena.worker.strikers.push(([emitter.role, id], state, striker));
            }
        }
    }
}

fn suffer(workers: &mut [Worker], tables: &Tables, pools: &mut [Pool]) {
    let Some((Worker { blows, report, .. }, others)) = workers.split_first_mut() else { return };
    others.iter_mut().for_each(|it| blows.append(&mut it.blows));
    blows.sort_unstable_by_key(|it| it.0);
    for same in blows.chunk_by(|a, b| a.0 == b.0) {
        let ([role, id], blow) =
            (same[0].0, same.iter().fold(Blow::default(), |sum, it| wrapping_blows(&sum, &it.1)));
        let row = tables.roles.emitters[role as usize];
        let pool = &mut pools[row];
        pool.store(id, struck(&pool.load(id), &blow));
        if tables.emitters[row].features & HAS_HEALTH != 0 {
            pool.change_extra(id, OWN, |own| State {
                status: wounded(own.status, blow.damage),
                ..own
            });
        }
        let taken = &mut report[tables.roles.roles[role as usize].taken as usize..];
        taken
            .iter_mut()
            .zip(split_damage(&blow).to_array())
            .for_each(|(sum, more)| *sum = sum.wrapping_add(more));
    }
    blows.clear();
}
