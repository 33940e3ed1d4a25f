//! Answers the game's questions from the particles as the step has left them.

use multiversion::multiversion;

use super::workers::{Work, Worker, active_shards, share};
use crate::kernels::{
    COUNTS, IS_QUERIED, NEAREST, QueryRow, RAY, TOO_FAR, cell_in_map, distance_for, hit_of,
    may_be_nearer,
};
use crate::particles::cpu::block::{Block, lanes_in};
use crate::particles::cpu::pool::Pool;
use crate::particles::tables::{LANES, Tables};

/// Writes what has been found into the `report`. The workers' own reports get the counts.
pub fn answer(workers: &mut [Worker], tables: &Tables, pools: &mut [Pool], report: &mut [u32]) {
    let queries = &tables.roles.queries;
    if queries.is_empty() {
        return;
    }
    for worker in &mut *workers {
        worker.nearest.clear();
        worker.nearest.resize(queries.len(), [TOO_FAR; 2]);
    }
    share(
        workers,
        active_shards(tables, pools, IS_QUERIED),
        |worker, Work { role, first_id, blocks, .. }| {
            for (query, best) in
                queries[role.queries.range()].iter().zip(&mut worker.nearest[role.queries.range()])
            {
                match query.kind {
                    COUNTS => count(query, blocks, &mut worker.report[query.first_word as usize..]),
                    NEAREST => search::<NEAREST>(query, first_id, blocks, best),
                    _ => search::<RAY>(query, first_id, blocks, best),
                }
            }
        },
    );
    for (role, &row) in tables.roles.roles.iter().zip(&tables.roles.emitters) {
        for index in role.queries.range() {
            let best = workers.iter().map(|it| it.nearest[index]).min();
            if let Some([distance, id]) = best.filter(|it| it[0] != TOO_FAR) {
                let (words, hit) = (
                    &mut report[queries[index].first_word as usize..],
                    hit_of(&pools[row].load(id), id),
                );
                words[..2].copy_from_slice(&[!distance, !id]);
                words[2..8].copy_from_slice(bytemuck::cast_slice(&[hit]));
            }
        }
    }
}

#[multiversion(targets = "simd")]
fn count(query: &QueryRow, blocks: &[Block], words: &mut [u32]) {
    let (counts, mut cells) = (&mut words[..query.size.element_product() as usize], [0; LANES]);
    for block in blocks.iter().filter(|it| !it.is_empty()) {
        for (lane, cell) in cells.iter_mut().enumerate() {
            *cell = cell_in_map(query, &block.load(lane));
        }
        cells
            .iter()
            .for_each(|&cell| counts.get_mut(cell as usize).into_iter().for_each(|it| *it += 1));
    }
}

#[multiversion(targets = "simd")]
fn search<const KIND: u32>(query: &QueryRow, first_id: u32, blocks: &[Block], best: &mut [u32; 2]) {
    let query = &QueryRow { kind: KIND, ..*query };
    for (block, first_id) in blocks.iter().zip((first_id..).step_by(LANES)) {
        let (mut near, distance) = (0, best[0]);
        for lane in 0..LANES {
            near |= u64::from(may_be_nearer(query, &block.load(lane), distance)) << lane;
        }
        for lane in lanes_in(near) {
            *best = [distance_for(query, &block.load(lane)), first_id + lane as u32].min(*best);
        }
    }
}
