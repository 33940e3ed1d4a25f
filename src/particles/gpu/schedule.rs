//! Cuts one tick into dispatches. It needs no device, so that any size can be tested.
//!
//! Only active shards get workgroups. Those of one page that need the same features share a dispatch,
//! until that is as large as the device allows or its contacts would not fit the counters.

use std::ops::Range;

use super::layout::{Layout, Part};
use crate::kernels::{Batch, GROUP_SLOTS, Gather, Job, RECORD_WORDS, Records, Span};
use crate::particles::tables::{SHARD, Tables, birth_ids};

/// Emitters with fewer active slots share one dispatch, whatever their features.
const SMALL: u32 = 2 * SHARD;
const SHARED_VARIANT: u32 = u32::MAX;
const SHARD_GROUPS: u32 = SHARD / GROUP_SLOTS;

#[derive(Clone, Copy)]
pub struct Capacity {
    /// Workgroups in one dispatch.
    pub groups: u32,
    /// Words of counters, for populations and the records of contacts.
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

pub struct BirthDispatch {
    pub dispatch: Dispatch,
    pub of_children: bool,
}

pub struct StepDispatch {
    pub dispatch: Dispatch,
    pub features: u32,
    /// The rows of [`Schedule::gather_dispatches`] that must follow it.
    pub gathers: Range<usize>,
}

/// Slots that are waiting for a dispatch.
#[derive(Clone, Copy)]
struct Run {
    part: Part,
    emitter: u32,
    /// Runs with the same page and variant can share one.
    variant: u32,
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
    /// The rows of the parents that children may be born to, each with where its copy starts.
    pub parents: Vec<(usize, u32)>,
    pub parent_slots: u32,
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
        self.parents.clear();
        self.instances.clear();
        (self.counter_words, self.parent_slots) = (population_words(tables), 0);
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

    fn plan_steps(&mut self, tables: &Tables, layout: &Layout, capacity: Capacity) {
        for (row, emitter) in tables.emitters.iter().enumerate() {
            let active = tables.active_ids(emitter);
            let is_small = active.clone().map(|ids| ids.len() as u32).sum::<u32>() < SMALL;
            let variant = if is_small { SHARED_VARIANT } else { emitter.features };
            self.add_runs(layout.parts_of(tables.serials[row]), active, row, variant);
        }
        self.sort_runs();
        while let Some((dispatch, _)) = self.fill_dispatch(tables, capacity, true) {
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
                gathers: first..self.gather_dispatches.len(),
            });
        }
        self.instances.sort_unstable_by_key(|it| (it.emitter, it.range.start));
    }

    fn plan_births(&mut self, tables: &Tables, layout: &Layout, capacity: Capacity) {
        for (row, emitter) in tables.emitters.iter().enumerate() {
            let (parts, link) = (layout.parts_of(tables.serials[row]), emitter.parent);
            if link.children_each == 0 {
                self.add_runs(parts, birth_ids(emitter).into_iter(), row, 0);
            } else {
                let parents = tables.active_ids(&tables.emitters[link.emitter as usize]);
                let children =
                    parents.map(|ids| ids.start * link.children_each..ids.end * link.children_each);
                self.add_runs(parts, children, row, 1);
            }
            if emitter.child_triggers != 0 && tables.active_ids(emitter).next().is_some() {
                self.parents.push((row, self.parent_slots));
                self.parent_slots += parts.iter().map(|part| part.slots).sum::<u32>();
            }
        }
        self.sort_runs();
        while let Some((dispatch, variant)) = self.fill_dispatch(tables, capacity, false) {
            self.births.push(BirthDispatch { dispatch, of_children: variant == 1 });
        }
        for job in &mut self.jobs[self.step_jobs as usize..] {
            let parent = tables.emitters[job.emitter as usize].parent.emitter as usize;
            let copy = self.parents.binary_search_by_key(&parent, |&(row, _)| row);
            job.first_parent = copy.map_or(0, |index| self.parents[index].1);
        }
    }

    fn add_runs(
        &mut self,
        parts: &[Part],
        ids: impl Iterator<Item = Range<u32>>,
        row: usize,
        variant: u32,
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

    /// Makes jobs of as many waiting runs as one dispatch can take. Returns it, and its variant.
    fn fill_dispatch(
        &mut self,
        tables: &Tables,
        capacity: Capacity,
        has_records: bool,
    ) -> Option<(Dispatch, u32)> {
        let Run { part: Part { page, .. }, variant, .. } = *self.runs.last()?;
        let (first_job, first_group) = (self.jobs.len(), self.next_group());
        let mut next_word = population_words(tables);
        while let Some(&Run { emitter, .. }) =
            self.runs.last().filter(|it| (it.part.page, it.variant) == (page, variant))
        {
            let tallies =
                if has_records { tables.tallies[emitter as usize].range().len() as u32 } else { 0 };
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
        Some((
            self.add_dispatch(page, Span::new(first_job, self.jobs.len()), first_group, groups),
            variant,
        ))
    }

    /// Makes jobs of the next emitter's runs in one page, for up to `room` workgroups. Returns the shards
    /// that those fill.
    fn add_jobs(&mut self, mut room: u32, first_word: u32) -> u32 {
        let (first_job, first_group) = (self.jobs.len(), self.next_group());
        let next = self.runs.last().map(|it| (it.emitter, it.part.page));
        while let Some(run) =
            self.runs.pop_if(|it| room > 0 && Some((it.emitter, it.part.page)) == next)
        {
            let Part { first_id, first_slot, .. } = run.part;
            let slots = run.part.slots.min(room.saturating_mul(GROUP_SLOTS));
            self.runs.extend(
                run.part.narrowed(&(first_id + slots..u32::MAX)).map(|part| Run { part, ..run }),
            );
            self.jobs.push(Job {
                emitter: run.emitter,
                first_id,
                first_slot,
                slots,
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
        let first = self.gathers.len();
        for job in
            self.jobs[jobs.range()].iter().filter(|job| job.first_group == job.records.first_group)
        {
            for (index, tally) in (0..).zip(tables.tallies[job.emitter as usize].range()) {
                let first_word = job.records.first_word + index * job.records.shards * RECORD_WORDS;
                self.gathers.push(Gather {
                    records: Records { first_word, ..job.records },
                    tally: tally as u32,
                });
            }
        }
        for first in (first..self.gathers.len()).step_by(capacity.groups as usize) {
            let groups = capacity.groups.min((self.gathers.len() - first) as u32);
            let dispatch = self.add_dispatch(page, jobs, first as u32, groups);
            self.gather_dispatches.push(dispatch);
        }
    }

    fn add_dispatch(&mut self, page: usize, jobs: Span, first: u32, groups: u32) -> Dispatch {
        self.batches.push(Batch { jobs, first, ..Default::default() });
        Dispatch { page, batch: self.batches.len() - 1, groups }
    }

    fn next_group(&self) -> u32 {
        self.jobs.last().map_or(0, |job| job.first_group + job.slots.div_ceil(GROUP_SLOTS))
    }
}

/// The counters start with two for each shard.
pub fn population_words(tables: &Tables) -> u32 {
    2 * tables.is_active.len() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::{ColliderId, Emitter, Response};
    use crate::math::{Circle, Vec2};
    use crate::particles::commands::Particles;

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
        particles.emitters[0].plan(0, &mut tables).unwrap();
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
        let dispatches = it.births.len() + 2 * it.steps.len() + it.gather_dispatches.len() + 3;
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
