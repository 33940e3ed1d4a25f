//! Cuts one tick into dispatches. It needs no device, so that any size can be tested.
//!
//! Only active shards get workgroups. Those of one page that need the same features share a dispatch,
//! until that is as large as the device allows or its contacts would not fit the counters.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, Part};
use crate::behaviour::program::Program;
use crate::kernels::{
    Batch, EmitterRow, GROUP_COUNTS, GROUP_SLOTS, Gather, Job, LANES, POPULATION_WORDS,
    RECORD_WORDS, Records, Scan, Span,
};
use crate::particles::occupancy::Room;
use crate::particles::tables::{SHARD, Tables};

/// Emitters with fewer active slots share one dispatch, whatever their features, if they have one program.
const SMALL: u32 = 2 * SHARD;
const SHARED_VARIANT: u32 = u32::MAX;
/// In shards.
const LONGEST_STRETCH: u32 = 128;
const SHARD_GROUPS: u32 = SHARD / GROUP_SLOTS;

#[derive(Clone, Copy)]
pub struct Capacity {
    /// Workgroups in one dispatch.
    pub groups: u32,
    /// Words of counters, for populations, counts by tag and the records of contacts.
    pub counters: u32,
}

impl Capacity {
    /// 128 MiB, which takes 64 colliders through 15 million slots.
    pub const MOST_COUNTERS: u32 = 1 << 25;
}

#[derive(Clone, Debug)]
pub struct Dispatch {
    pub page: usize,
    /// Its row of [`Schedule::batches`].
    pub batch: usize,
    pub groups: u32,
}

/// Each has a pipeline, so that plain births take no registers for the others' work.
#[derive(Clone, Copy, PartialEq)]
pub enum BirthKind {
    Plain,
    WithExtras,
    Children,
}

impl BirthKind {
    fn of(emitter: &EmitterRow) -> Self {
        match (emitter.births.children_each, emitter.extra_slots) {
            (0, 0) => Self::Plain,
            (0, _) => Self::WithExtras,
            _ => Self::Children,
        }
    }
}

pub struct BirthDispatch {
    pub dispatch: Dispatch,
    pub kind: BirthKind,
    /// Whether any of its pools may have to recycle.
    pub needs_survey: bool,
}

pub struct StepDispatch {
    pub dispatch: Dispatch,
    pub features: u32,
    pub program: Option<Arc<Program>>,
    /// The rows of [`Schedule::gather_dispatches`] that must follow it.
    pub gathers: Range<usize>,
}

/// The key of a program, or 0, and a number for the rest of a pipeline.
type Variant = (u64, u32);

/// Slots that are waiting for a dispatch.
#[derive(Clone, Copy)]
struct Run {
    part: Part,
    emitter: u32,
    /// Runs with the same page and variant can share one.
    variant: Variant,
}

/// Slots of one job, as the instances that draw them.
pub struct Instances {
    emitter: u32,
    pub page: usize,
    pub range: Range<u32>,
}

#[derive(Default)]
pub struct Schedule {
    /// The step's, and then those of births.
    pub jobs: Vec<Job>,
    pub step_jobs: u32,
    pub gathers: Vec<Gather>,
    pub batches: Vec<Batch>,
    pub births: Vec<BirthDispatch>,
    pub steps: Vec<StepDispatch>,
    pub gather_dispatches: Vec<Dispatch>,
    pub counter_words: u32,
    /// By emitter.
    pub scans: Vec<Scan>,
    pub scan_dispatches: Vec<Dispatch>,
    pub ledger_words: u32,
    tag_counts: u32,
    shared_rows: u32,
    /// By emitter, and then by id.
    instances: Vec<Instances>,
    runs: Vec<Run>,
}

impl Schedule {
    pub fn plan(&mut self, tables: &Tables, layout: &Layout, capacity: Capacity) {
        self.jobs.clear();
        self.gathers.clear();
        self.batches.clear();
        self.births.clear();
        self.steps.clear();
        self.gather_dispatches.clear();
        self.scans.clear();
        self.scan_dispatches.clear();
        self.instances.clear();
        (self.tag_counts, self.counter_words, self.ledger_words) =
            (population_words(tables), reported_words(tables), 0);
        self.shared_rows = tables.forces.len() as u32;
        self.plan_steps(tables, layout, capacity);
        self.step_jobs = self.jobs.len() as u32;
        self.plan_births(tables, layout, capacity);
    }

    pub fn instances_of(&self, emitter: usize) -> &[Instances] {
        let before = |emitter| self.instances.partition_point(|it| (it.emitter as usize) < emitter);
        &self.instances[before(emitter)..before(emitter + 1)]
    }

    pub fn jobs_of(&self, dispatch: &Dispatch) -> &[Job] {
        &self.jobs[self.batches[dispatch.batch].jobs.range()]
    }

    /// The step's dispatches that have any emitter whose row passes `test`.
    pub fn steps_with(
        &self,
        test: impl Fn(u32) -> bool + Clone,
    ) -> impl Iterator<Item = &Dispatch> + Clone {
        let all = self.steps.iter().map(|it| &it.dispatch);
        all.filter(move |it| self.jobs_of(it).iter().any(|job| test(job.emitter)))
    }

    fn plan_steps(&mut self, tables: &Tables, layout: &Layout, capacity: Capacity) {
        for (row, emitter) in tables.emitters.iter().enumerate() {
            let active = tables.active_ids(emitter);
            let is_small = active.clone().map(|ids| ids.len() as u32).sum::<u32>() < SMALL;
            let program = tables.plans[row].program.as_ref().map_or(0, |it| it.key);
            let variant = (program, if is_small { SHARED_VARIANT } else { emitter.features });
            self.add_runs(layout.parts_of(tables.serials[row]), active, row, variant);
        }
        self.sort_runs();
        while let Some(dispatch) = self.fill_dispatch(tables, capacity, true) {
            let (jobs, first) = (self.batches[dispatch.batch].jobs, self.gather_dispatches.len());
            let mut features = 0;
            for job in &self.jobs[jobs.range()] {
                features |= tables.emitters[job.emitter as usize].features;
                let range = job.first_instance..job.first_instance + job.slots;
                self.instances.push(Instances { emitter: job.emitter, page: dispatch.page, range });
            }
            self.add_gathers(tables, jobs, dispatch.page, capacity);
            self.steps.push(StepDispatch {
                dispatch,
                features,
                program: tables.plans[self.jobs[jobs.first as usize].emitter as usize]
                    .program
                    .clone(),
                gathers: first..self.gather_dispatches.len(),
            });
        }
        self.instances.sort_unstable_by_key(|it| (it.emitter, it.range.start));
    }

    fn plan_births(&mut self, tables: &Tables, layout: &Layout, capacity: Capacity) {
        let with_births = tables.emitters.iter().enumerate().filter(|(_, it)| it.births.count > 0);
        for (row, emitter) in with_births {
            let (room, variant) = (&tables.plans[row].room, (0, BirthKind::of(emitter) as u32));
            self.add_runs(
                layout.parts_of(tables.serials[row]),
                room.ids.iter().cloned(),
                row,
                variant,
            );
            let groups = group_in(room, room.ids[1].end - 1) + 1;
            let (ledger, cursor_group) = (self.ledger_words, group_in(room, room.cursor));
            self.scans.push(Scan { emitter: row as u32, ledger, groups, cursor_group });
            self.ledger_words += GROUP_COUNTS + 2 * (groups + 1);
        }
        self.sort_runs();
        while let Some(dispatch) = self.fill_dispatch(tables, capacity, false) {
            let recycles = |job: &Job| tables.emitters[job.emitter as usize].births.recycles != 0;
            let kind = BirthKind::of(&tables.emitters[self.jobs_of(&dispatch)[0].emitter as usize]);
            let needs_survey = self.jobs_of(&dispatch).iter().any(recycles);
            self.births.push(BirthDispatch { dispatch, kind, needs_survey });
        }
        for job in &mut self.jobs[self.step_jobs as usize..] {
            job.ledger =
                self.scans[self.scans.partition_point(|it| it.emitter < job.emitter)].ledger;
            let group = group_in(&tables.plans[job.emitter as usize].room, job.first_id);
            job.first_count = job.ledger + GROUP_COUNTS + 2 * group;
        }
        for first in (0..self.scans.len() as u32).step_by(capacity.groups as usize) {
            // The scan reads no particles, but must be given some page.
            let (page, groups) = (
                self.births[0].dispatch.page,
                capacity.groups.min(self.scans.len() as u32 - first),
            );
            let dispatch = self.add_dispatch(page, Span::default(), first, groups);
            self.scan_dispatches.push(dispatch);
        }
    }

    fn add_runs(
        &mut self,
        parts: &[Part],
        ids: impl Iterator<Item = Range<u32>>,
        row: usize,
        variant: Variant,
    ) {
        let parts = ids.flat_map(|ids| parts.iter().filter_map(move |part| part.narrowed(&ids)));
        self.runs.extend(parts.map(|part| Run { part, emitter: row as u32, variant }));
    }

    /// Last first, to be popped. An emitter's runs stay in the order of their ids, as its hits must.
    fn sort_runs(&mut self) {
        self.runs.sort_unstable_by_key(|it| {
            std::cmp::Reverse((it.part.page, it.variant, it.emitter, it.part.first_id))
        });
    }

    /// Makes jobs of as many waiting runs as one dispatch can take.
    fn fill_dispatch(
        &mut self,
        tables: &Tables,
        capacity: Capacity,
        has_records: bool,
    ) -> Option<Dispatch> {
        let Run { part: Part { page, .. }, variant, .. } = *self.runs.last()?;
        let (first_job, first_group) = (self.jobs.len(), self.next_group());
        let mut next_word = reported_words(tables);
        while let Some(&Run { emitter, .. }) =
            self.runs.last().filter(|it| (it.part.page, it.variant) == (page, variant))
        {
            let tallies =
                if has_records { tables.plans[emitter as usize].tallies.len() as u32 } else { 0 };
            let shards =
                capacity.counters.saturating_sub(next_word).checked_div(tallies * RECORD_WORDS);
            // The first emitter always gets a shard, or it would wait for ever.
            let shards = shards.unwrap_or(u32::MAX).max((self.jobs.len() == first_job).into());
            let room = (capacity.groups - (self.next_group() - first_group))
                .min(shards.saturating_mul(SHARD_GROUPS));
            if room == 0 {
                break;
            }
            next_word += self.add_jobs(room, next_word) * tallies * RECORD_WORDS;
        }
        self.counter_words = self.counter_words.max(next_word);
        let groups = self.next_group() - first_group;
        Some(self.add_dispatch(page, Span::new(first_job, self.jobs.len()), first_group, groups))
    }

    /// Makes jobs of the next emitter's runs in one page, for up to `room` workgroups. Returns the shards
    /// that those fill.
    fn add_jobs(&mut self, mut room: u32, first_word: u32) -> u32 {
        let (first_job, first_group) = (self.jobs.len(), self.next_group());
        let next = self.runs.last().map(|it| (it.emitter, it.part.page));
        while let Some(run) =
            self.runs.pop_if(|it| room > 0 && Some((it.emitter, it.part.page)) == next)
        {
            let Part { first_id, first_slot, stride, .. } = run.part;
            let slots = run.part.slots.min(room.saturating_mul(GROUP_SLOTS));
            self.runs.extend(
                run.part.narrowed(&(first_id + slots..u32::MAX)).map(|part| Run { part, ..run }),
            );
            self.jobs.push(Job {
                emitter: run.emitter,
                first_id,
                first_slot,
                slots,
                stride,
                first_group: self.next_group(),
                first_instance: self.jobs.last().map_or(0, |job| job.first_instance + job.slots),
                ..Default::default()
            });
            room -= slots.div_ceil(GROUP_SLOTS);
        }
        let shards = (self.next_group() - first_group).div_ceil(SHARD_GROUPS);
        self.jobs[first_job..]
            .iter_mut()
            .for_each(|job| job.records = Records { first_word, shards, first_group });
        shards
    }

    fn add_gathers(&mut self, tables: &Tables, jobs: Span, page: usize, capacity: Capacity) {
        for stretch in 0.. {
            let first = self.gathers.len();
            let is_first = |job: &&Job| job.first_group == job.records.first_group;
            for job in self.jobs[jobs.range()].iter().filter(is_first) {
                let tallies = (0..).zip(tables.plans[job.emitter as usize].tallies.clone());
                self.gathers.extend(tallies.filter_map(|(index, tally)| {
                    let list = tables.tallies[tally].list;
                    let records = stretch_of(job.records, index, list.most, stretch)?;
                    Some(Gather { records, tally: tally as u32, list })
                }));
            }
            if self.gathers.len() == first {
                return;
            }
            for first in (first..self.gathers.len()).step_by(capacity.groups as usize) {
                let groups = capacity.groups.min((self.gathers.len() - first) as u32);
                let dispatch = self.add_dispatch(page, jobs, first as u32, groups);
                self.gather_dispatches.push(dispatch);
            }
        }
    }

    fn add_dispatch(&mut self, page: usize, jobs: Span, first: u32, groups: u32) -> Dispatch {
        let Self { tag_counts, shared_rows, .. } = *self;
        self.batches.push(Batch { jobs, first, tag_counts, shared_rows, ..Default::default() });
        Dispatch { page, batch: self.batches.len() - 1, groups }
    }

    fn next_group(&self) -> u32 {
        self.jobs.last().map_or(0, |job| job.first_group + job.slots.div_ceil(GROUP_SLOTS))
    }
}

/// The records that one workgroup gathers for the tally with this `index`. A long list is gathered a
/// stretch at a time, because some drivers cut off a thread that loops for long.
fn stretch_of(all: Records, index: u32, most_listed: u32, stretch: u32) -> Option<Records> {
    let length = if most_listed > LANES { LONGEST_STRETCH } else { all.shards };
    let done = stretch * length;
    (done < all.shards).then(|| Records {
        first_word: all.first_word + (index * all.shards + done) * RECORD_WORDS,
        shards: length.min(all.shards - done),
        first_group: all.first_group + done * SHARD_GROUPS,
    })
}

/// The number of the workgroup that has `id`, among those of a `room`.
fn group_in(room: &Room, id: u32) -> u32 {
    let [low, high] = &room.ids;
    (if id >= high.start { id - (high.start - low.end) } else { id }) / GROUP_SLOTS
}

/// The counters start with each shard's population.
pub fn population_words(tables: &Tables) -> u32 {
    POPULATION_WORDS * tables.is_active.len() as u32
}

/// The counts by tag follow those, and are the last of what comes back.
pub fn reported_words(tables: &Tables) -> u32 {
    population_words(tables) + tables.tag_words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::{ColliderId, Emitter, Response};
    use crate::math::{Circle, Vec2};
    use crate::particles::commands::Particles;
    use crate::particles::live_emitter::Step;

    const LARGE_DEVICE: Capacity = Capacity { groups: 65_535, counters: Capacity::MOST_COUNTERS };

    /// The first tick of one emitter among `colliders`.
    fn planned(capacity: u32, burst: u32, colliders: u32) -> Schedule {
        let (mut particles, mut tables) = (Particles::new(0), Tables::default());
        let emitter = particles.add(Emitter { capacity, burst, ..Default::default() });
        for id in 0..colliders {
            particles.collide(
                emitter,
                ColliderId(id),
                Circle::new(Vec2::ZERO, 9.0),
                Response::Sense,
            );
        }
        particles.emitters[0].plan(
            Step { tick: 0, prewarming: 0 },
            &mut tables,
            &mut particles.warnings,
        );
        let (mut layout, mut schedule) = (Layout::new(u32::MAX.into()), Schedule::default());
        layout.arrange(&tables);
        schedule.plan(&tables, &layout, LARGE_DEVICE);
        schedule
    }

    fn stepped(schedule: &Schedule) -> u32 {
        schedule
            .steps
            .iter()
            .flat_map(|it| schedule.jobs_of(&it.dispatch))
            .map(|job| job.slots)
            .sum()
    }

    #[test]
    fn a_frame_of_100m_particles_among_64_colliders_has_at_most_40_dispatches() {
        let it = planned(100_000_000, 100_000_000, 64);
        // The splat has one for each of the step's, and then the settle and the resolve. One counts the pass.
        // Births have a count, and in a full pool a survey too.
        let births = 3 * it.births.len() + it.scan_dispatches.len();
        let dispatches = births + 2 * it.steps.len() + it.gather_dispatches.len() + 3;
        assert!(dispatches <= 40, "{dispatches}");
        assert_eq!(stepped(&it), 100_000_000);
        assert!(
            it.counter_words <= LARGE_DEVICE.counters
                && it.steps.iter().all(|it| it.dispatch.groups <= 65_535)
        );
    }

    #[test]
    fn empty_shards_are_neither_stepped_nor_drawn() {
        let it = planned(10_000_000, 100_000, 0);
        let drawn: usize = it.instances_of(0).iter().map(|it| it.range.len()).sum();
        assert_eq!([stepped(&it), drawn as u32], [100_000u32.next_multiple_of(SHARD); 2]);
    }
}
