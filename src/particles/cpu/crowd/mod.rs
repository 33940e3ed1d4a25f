//! Crowds, strikes and queries on the CPU: the loops that feed the kernels of `shaders/crowd/`.

mod count;
mod queries;
mod roster;
mod steer;
mod strike;
mod workers;

use workers::{Worker, active_shards, share};

use super::births::Nursery;
use super::block::Block;
use super::matter::Carrier;
use super::pool::Pool;
use super::step::{Start, begin};
use super::zeroed;
use crate::error::Result;
use crate::kernels::{HitRow, IS_COUNTED, IS_STEERED, IS_STRIKER, IS_TARGET, RoleRow};
use crate::particles::prefetch::prefetch;
use crate::particles::tables::{LANES, Tables};

/// An emitter with any of these has its shift, its matter's flow and its births before the step.
pub const BEGINS_EARLY: u32 = IS_STEERED | IS_TARGET | IS_STRIKER;

/// With fewer shards, adding up the threads' sums would cost more than a thread saves.
const SHARDS_FOR_A_THREAD: usize = 2;

#[derive(Default)]
pub struct CpuRoles {
    workers: Vec<Worker>,
    /// The elbows and the rosters, at their places among the scratch words. It is all zeros between steps.
    marks: Vec<u32>,
}

impl CpuRoles {
    /// Fills in the nodes of each press and census, and the elbows.
    pub fn count(&mut self, tables: &mut Tables, pools: &mut [Pool]) -> Result<()> {
        let shards = active_shards(tables, pools, u32::MAX).count();
        let threads = (shards / SHARDS_FOR_A_THREAD).clamp(1, rayon::current_num_threads());
        self.workers.resize_with(threads, Worker::default);
        self.workers.iter_mut().for_each(|it| it.begin(&tables.roles));
        if (self.marks.len() as u64) < tables.roles.marks_end {
            self.marks = zeroed(tables.roles.marks_end.try_into().unwrap_or(usize::MAX))?;
        }
        if tables.roles.has(IS_COUNTED) {
            share(&mut self.workers, active_shards(tables, pools, IS_COUNTED), count::count);
            count::summarise(&mut self.workers, &tables.roles, &mut tables.grids.words);
            self.workers.iter_mut().for_each(|it| it.elbows.apply(&mut self.marks));
        }
        Ok(())
    }

    /// Steers the crowds, and has the strikers deal their blows.
    pub fn meet<'a>(
        &mut self,
        tables: &Tables,
        pools: &mut [Pool],
        parents: &[HitRow],
        carrier: impl Fn(usize) -> Option<Carrier<'a>> + Sync,
    ) {
        let all = tables.roles.roles.iter().zip(&tables.roles.emitters);
        for (_, &row) in all.filter(|it| it.0.duties & BEGINS_EARLY != 0) {
            pools[row].find_vacancies(&tables.emitters[row], parents);
        }
        let marks = &self.marks;
        share(&mut self.workers, active_shards(tables, pools, BEGINS_EARLY), |worker, it| {
            let nursery = Nursery { tables, emitter: it.emitter, parents, found: it.found };
            let start = Start::new(&nursery, carrier(it.row), it.first_id, it.shard);
            for (index, first_id) in (0..it.blocks.len()).zip((it.first_id..).step_by(LANES)) {
                let (block, later) =
                    it.blocks[index..].split_first_mut().expect("the index is in range");
                later.iter().skip(1).take(1).for_each(prefetch);
                begin(&nursery, start, first_id, block, it.shard, |block| {
                    if has(it.role, IS_STEERED, block) {
                        steer::steer(tables, it.emitter, marks, first_id, block);
                    }
                });
                if has(it.role, IS_TARGET, block) {
                    roster::list(it.emitter, it.role, first_id, block, &mut worker.rosters);
                }
            }
        });
        if tables.roles.has(IS_STRIKER) {
            self.workers.iter_mut().for_each(|it| it.rosters.apply(&mut self.marks));
            strike::strike(&mut self.workers, tables, pools, &self.marks);
        }
        let boards = tables.roles.sums_end as usize..tables.roles.marks_end as usize;
        if self.workers.iter().map(|it| it.elbows.len() + it.rosters.len()).sum::<usize>()
            > boards.len() / 16
        {
            self.marks[boards].fill(0);
        } else {
            self.workers
                .iter()
                .flat_map(|it| [&it.elbows, &it.rosters])
                .for_each(|it| it.undo(&mut self.marks));
        }
    }

    /// Answers the queries, and adds up the report.
    pub fn report(&mut self, tables: &Tables, pools: &mut [Pool], report: &mut [u32]) {
        queries::answer(&mut self.workers, tables, pools, report);
        for worker in &self.workers {
            report
                .iter_mut()
                .zip(&worker.report)
                .for_each(|(total, part)| *total = total.wrapping_add(*part));
        }
    }
}

fn has(role: &RoleRow, duty: u32, block: &Block) -> bool {
    role.duties & duty != 0 && !block.is_empty()
}
