//! Crowds, strikes and queries on the CPU: the loops that feed the kernels of `shaders/crowd/`.

mod count;
mod marks;
mod prelude;
mod queries;
mod roster;
mod steer;
mod strike;
mod workers;
mod zones;

use marks::Marks;
use prelude::{Prelude, prelude};
use workers::{Worker, active_shards, share};
use zones::Zones;

use super::matter::Carrier;
use super::pool::Pool;
use crate::error::Result;
use crate::kernels::{HitRow, IS_COUNTED, IS_STEERED, IS_STRIKER, IS_TARGET};
use crate::particles::tables::Tables;

/// An emitter with any of these has its shift, its matter's flow and its births before the step.
pub const BEGINS_EARLY: u32 = IS_STEERED | IS_TARGET | IS_STRIKER;

/// With fewer shards, adding up the threads' sums would cost more than a thread saves.
const SHARDS_FOR_A_THREAD: usize = 2;

#[derive(Default)]
pub struct CpuRoles {
    workers: Vec<Worker>,
    marks: Marks,
    /// By role.
    zones: Vec<Zones>,
}

impl CpuRoles {
    /// Fills in the nodes of each press and census, and the elbows.
    pub fn count(&mut self, tables: &mut Tables, pools: &mut [Pool]) -> Result<()> {
        let shards = active_shards(tables, pools, u32::MAX).count();
        let threads = (shards / SHARDS_FOR_A_THREAD).clamp(1, rayon::current_num_threads());
        self.workers.resize_with(threads, Worker::default);
        self.workers.iter_mut().for_each(|it| it.begin(&tables.roles));
        self.marks.begin(&mut self.workers, tables.roles.marks_end)?;
        if tables.roles.has(IS_COUNTED) {
            share(&mut self.workers, active_shards(tables, pools, IS_COUNTED), count::count);
            count::summarise(&mut self.workers, &tables.roles, &mut tables.grids.words);
            self.marks.apply(&self.workers);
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
        let Self { workers, marks, zones } = self;
        zones.resize_with(tables.roles.roles.len(), Zones::default);
        for (role, zones) in zones
            .iter_mut()
            .enumerate()
            .filter(|it| tables.roles.roles[it.0].duties & IS_TARGET != 0)
        {
            zones.begin(role, &tables.roles, pools);
        }
        for (is_for_strikers, duties) in [(true, IS_STRIKER), (false, IS_STEERED | IS_TARGET)] {
            let round = Prelude { tables, parents, marks: &marks.words, zones, is_for_strikers };
            share(workers, active_shards(tables, pools, duties), |worker, it| {
                prelude(round, carrier(it.row), it, &mut worker.notes)
            });
        }
        if tables.roles.has(IS_STRIKER) {
            marks.apply(workers);
            strike::strike(workers, tables, pools, &marks.words, zones);
        }
        marks.erase(workers);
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
