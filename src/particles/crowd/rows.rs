//! Decides which emitters have a role in a step.

use super::planner::Planner;
use super::report::Expected;
use crate::kernels::{QueryRow, RoleRow, StrikeRow, SummaryRow, WATCHES};
use crate::limits;
use crate::particles::commands::Particles;
use crate::particles::live_emitter::{LiveEmitter, Step};
use crate::particles::tables::Tables;

#[derive(Debug, Default)]
pub struct RoleTables {
    /// Empty if no emitter has one. Otherwise the first is that of all which have none.
    pub roles: Vec<RoleRow>,
    /// The row among the emitters of each.
    pub emitters: Vec<usize>,
    pub summaries: Vec<SummaryRow>,
    pub strikes: Vec<StrikeRow>,
    pub queries: Vec<QueryRow>,
    pub expected: Expected,
    /// The scratch words start with the report. These are the ends of the parts that follow it.
    pub sums_end: u32,
    pub marks_end: u64,
    pub blows_end: u64,
    pub strides_end: u64,
}

impl RoleTables {
    pub fn clear(&mut self) {
        self.roles.clear();
        self.emitters.clear();
        self.summaries.clear();
        self.strikes.clear();
        self.queries.clear();
        self.expected.clear();
    }

    /// Whether any emitter has any of these.
    pub fn has(&self, duties: u32) -> bool {
        self.roles.iter().any(|it| it.duties & duties != 0)
    }
}

/// The emitters of a simulation that have roles in a tick.
#[derive(Default)]
pub struct Roles {
    /// By their place among all emitters.
    members: Vec<usize>,
    /// For each, the census of each emitter that it watches, by role.
    watched: Vec<[usize; WATCHES as usize]>,
    /// Room for the names that are asked for, each as a member and the place of a strike or a watch in its lists.
    wanted: Vec<(usize, usize)>,
}

fn wanted_names(live: &LiveEmitter) -> impl Iterator<Item = &String> {
    let it = &live.definition;
    it.strikes.iter().map(|it| &it.target).chain(it.watches.iter().map(|it| &it.emitter))
}

impl Roles {
    /// Finds this tick's members, and their ways.
    pub fn arrange(&mut self, Particles { emitters, warnings, .. }: &mut Particles) {
        self.members.clear();
        self.members.extend((0..emitters.len()).filter(|&it| emitters[it].takes_part()));
        let name = |&(member, place): &(usize, usize)| wanted_names(&emitters[member]).nth(place);
        self.wanted.clear();
        for &member in &self.members {
            self.wanted
                .extend((0..wanted_names(&emitters[member]).count()).map(|place| (member, place)));
        }
        if !self.wanted.is_empty() {
            self.wanted.sort_unstable_by_key(name);
            let is_wanted = |live: &LiveEmitter| {
                self.wanted
                    .binary_search_by(|it| name(it).cmp(&Some(&live.definition.name)))
                    .is_ok()
            };
            self.members.clear();
            self.members.extend(
                (0..emitters.len())
                    .filter(|&it| emitters[it].takes_part() || is_wanted(&emitters[it])),
            );
        }
        if let Some(&extra) = self.members.get(limits::ROLES as usize) {
            let what = "emitters that are crowds, strike, are struck or are asked about";
            emitters[extra].reviewer(warnings).too_many("add", what, limits::ROLES);
            self.members
                .drain(limits::ROLES as usize..)
                .for_each(|it| emitters[it].role_mut().queries.clear());
        }
        self.members.iter().for_each(|&it| emitters[it].find_routes(warnings));
    }

    /// Adds their rows for `step`. The emitters' own must be planned afterwards.
    pub fn plan(&mut self, particles: &mut Particles, tables: &mut Tables, step: Step) {
        if self.members.is_empty() {
            return;
        }
        let Tables { roles: tables, grids, .. } = tables;
        tables.emitters.push(usize::MAX);
        tables.emitters.extend(
            self.members
                .iter()
                .filter(|&&it| step.prewarming <= particles.emitters[it].prewarm_steps),
        );
        tables.roles.extend(
            (0..tables.emitters.len() as u32)
                .map(|it| RoleRow { next_in_layer: it, ..Default::default() }),
        );
        Planner::new(particles, grids, tables).plan(step, &mut self.watched);
        for (role, watched) in (1..).zip(&self.watched) {
            let live = particles.emitters[tables.emitters[role]].role_mut();
            (live.row, live.watched) = (role as u32, watched.map(|it| tables.roles[it].census));
            live.queries.retain(|_| step.prewarming > 0);
        }
    }

    /// Fits each press of small agents to the walls of its first crowd, once the emitters have been planned.
    pub fn plan_rooms(&self, particles: &mut Particles, tables: &mut Tables) {
        for summary in 0..tables.roles.summaries.len() {
            let press = tables.roles.summaries[summary].board;
            let mut layer = tables
                .roles
                .roles
                .iter()
                .zip(&tables.roles.emitters)
                .filter(|it| it.0.press == press);
            if let Some((_, &emitter)) = layer.find(|it| it.0.scatter != 0) {
                let live = &mut particles.emitters[emitter];
                let tiles = live.colliders.digest_of_tiles();
                live.role_mut().room.plan(tables, summary, emitter, tiles);
            }
        }
    }
}
