//! One emitter as the CPU keeps track of it, whichever executor holds its particles.

use glam::{IVec2, Vec2};

use super::occupancy::Occupancy;
use super::plan::colliders::Outline;
use super::plan::{self, Clock, colliders, forces, phases, sources};
use super::report::{Contacts, ReadOnce, TallyOf};
use super::tables::{Tables, birth_ids};
use crate::effect::{
    ColliderId, Emitter, Force, Response, Shot, Source, Trigger, WhenFull, ranges,
};
use crate::error::{Error, Result, within};
use crate::kernels::{
    self, Births, EmitterRow, IMMORTAL, ONE, ParentLink, Pose, Span, SpawnRow, WORLD, hold_within,
    random,
};
use crate::limits;
use crate::math::fixed::to_fixed;
use crate::time::TICK_RATE;

#[derive(Debug)]
pub struct LiveEmitter {
    pub serial: u64,
    pub definition: Emitter,
    pub clock: Clock,
    /// What its phases aim at.
    pub target: Vec2,
    /// Its parent's serial.
    pub parent: Option<u64>,
    /// The fates that give birth to its children.
    pub child_triggers: u32,
    has_delays: bool,
    /// Where its origin is, from where the scene's first was, wrapping round.
    origin: IVec2,
    /// How far its particles have yet to be moved to match.
    shift: IVec2,
    seed: u32,
    /// The slot of the next birth.
    cursor: u32,
    /// The fraction of a particle that the rate still owes.
    owed: f64,

    spawns: Vec<SpawnRow>,
    births: u32,
    /// Births asked for this tick beyond the whole capacity.
    surplus: u32,
    /// Forces given for this tick, with when they were given.
    passing: Vec<(Force, u64)>,
    colliders: Vec<(ColliderId, Outline, Response)>,
    /// Last tick's colliders, by id. A grid has no pose.
    poses: Vec<(ColliderId, Option<Pose>)>,

    pub occupancy: Occupancy,
    pub live: u32,
    pub(super) refused: ReadOnce<u32>,
    pub(super) deaths: ReadOnce<Contacts>,
    /// The latest report, by id.
    pub(super) contacts: Vec<(ColliderId, ReadOnce<Contacts>)>,
}

impl LiveEmitter {
    pub fn new(serial: u64, seed: u32, origin: IVec2, definition: Emitter) -> Self {
        Self {
            serial,
            definition: in_order(definition),
            parent: None,
            child_triggers: 0,
            deaths: ReadOnce::default(),
            clock: Clock::START,
            target: Vec2::ZERO,
            has_delays: false,
            origin,
            shift: IVec2::ZERO,
            seed,
            cursor: 0,
            owed: 0.0,
            spawns: Vec::new(),
            births: 0,
            surplus: 0,
            passing: Vec::new(),
            colliders: Vec::new(),
            poses: Vec::new(),
            occupancy: Occupancy::default(),
            live: 0,
            refused: ReadOnce::default(),
            contacts: Vec::new(),
        }
    }

    pub fn redefine(&mut self, definition: Emitter) {
        self.definition = in_order(definition);
    }

    /// Whether it has particles, or will give birth to some by itself.
    pub fn is_busy(&self) -> bool {
        self.live + self.births > 0 || (self.definition.rate > 0.0 && self.ticks_left() > 0.0)
    }

    pub fn emit(&mut self, source: &Source, count: u32) -> Result<()> {
        self.check_birth().map(|()| self.spawn(sources::spawn_row(source), count))
    }

    /// Gives birth to the burst that it starts with.
    pub fn burst(&mut self) {
        self.spawn(sources::spawn_row(&self.definition.source), self.definition.burst);
    }

    /// Starts again with only its burst, after its particles were lost.
    pub fn refill(&mut self) {
        (self.live, self.occupancy) = Default::default();
        // A stream that is turned off has not been checked.
        if ranges::source(&self.definition.source).is_ok() {
            self.burst();
        }
    }

    pub fn fire(&mut self, shot: &Shot) -> Result<()> {
        within("the number of shots in a tick", self.spawns.len() as u32 + 1, 0, limits::SPAWNS)?;
        self.has_delays |= shot.delay > 0.0;
        self.check_birth().map(|()| self.spawn(sources::shot_row(shot), 1))
    }

    /// Turns a flaw into an error that names `call` and this emitter.
    pub fn check(&self, call: &str, checked: ranges::Checked) -> Result<()> {
        checked.map_err(|flaw| {
            Error::Effect(match self.definition.name.as_str() {
                "" => format!("in `{call}`, {flaw}"),
                name => format!("in `{call}` for {name:?}, {flaw}"),
            })
        })
    }

    pub fn check_birth(&self) -> Result<()> {
        let fault =
            || Error::Effect("an emitter with a parent has no births of its own".to_owned());
        self.parent.map_or(Ok(()), |_| Err(fault()))
    }

    fn spawn(&mut self, row: SpawnRow, count: u32) {
        let born = count.min(self.definition.capacity - self.births);
        self.surplus = self.surplus.saturating_add(count - born);
        if born > 0 {
            self.spawns.push(SpawnRow { earlier: self.births, ..row });
            self.births += born;
        }
    }

    pub fn set_stream(&mut self, source: Source, rate: f32) -> Result<()> {
        (self.definition.source, self.definition.rate) = (source, rate);
        if rate > 0.0 { self.check_birth() } else { Ok(()) }
    }

    pub fn apply(&mut self, force: Force) {
        self.passing.push((force, self.clock.now));
    }

    pub fn collide(&mut self, id: ColliderId, outline: Outline, response: Response) {
        self.colliders.push((id, outline, response));
    }

    /// Makes `to` the origin of all that it has been told so far.
    pub fn shift_origin(&mut self, to: IVec2) {
        let by = -to.as_vec2();
        let moved = |at: IVec2| hold_within(at - to * ONE, WORLD);
        (self.origin, self.shift) = (self.origin.wrapping_add(to), moved(self.shift));
        // It may never have been set, and must not be left outside the world.
        self.target =
            (self.target + by).clamp(Vec2::splat(-limits::WORLD), Vec2::splat(limits::WORLD));
        self.definition.move_by(by);
        self.spawns.iter_mut().for_each(|row| row.center = moved(row.center));
        self.passing.iter_mut().for_each(|(force, _)| force.move_by(by));
        self.colliders.iter_mut().for_each(|(_, outline, _)| outline.move_by(by));
        self.deaths.value = self.deaths.value.moved(by);
        self.poses
            .iter_mut()
            .filter_map(|(_, pose)| pose.as_mut())
            .for_each(|pose| pose.center = moved(pose.center));
        self.contacts.iter_mut().for_each(|(_, it)| it.value = it.value.moved(by));
    }

    /// Forgets what was given for this tick only.
    pub fn end_tick(&mut self) {
        self.colliders.clear();
        self.passing.retain(|(force, since)| forces::lingers(force, self.clock, *since));
    }

    /// Empties the parts of the latest report that a tick has read.
    pub fn forget_read_reports(&mut self) {
        self.contacts.retain(|(_, contacts)| !contacts.was_read());
        if self.deaths.was_read() {
            self.deaths.value = Contacts::none(self.deaths.value.tick);
        }
        if self.refused.was_read() {
            self.refused.value = 0;
        }
    }

    /// What each of its tallies in the last plan counts.
    pub fn tallies(&self) -> impl Iterator<Item = TallyOf> {
        let deaths = self.definition.reports_deaths.then_some(TallyOf::Deaths);
        self.poses.iter().map(|&(id, _)| TallyOf::Collider(id)).chain(deaths)
    }

    /// Appends this tick's rows and moves on. Returns the births that had no slot at all.
    pub fn plan(&mut self, tick: u64, tables: &mut Tables) -> Result<u32> {
        self.check_placements()?;
        self.emit_at_rate()?;
        let mut row = self.emitter_row();
        self.plan_births(&mut row, tick, tables);
        self.plan_forces(&mut row, tables)?;
        self.plan_colliders(&mut row, tables)?;
        row.features |= plan::features(&row, tables);
        tables
            .tallies
            .push(Span::new(tables.tally_count(), tables.tally_count() + self.tallies().count()));
        tables.serials.push(self.serial);
        tables.emitters.push(row);

        self.cursor = (self.cursor + self.births) % self.definition.capacity.max(1);
        (self.births, self.shift) = (0, IVec2::ZERO);
        self.clock.now += self.clock.scale as u64;
        self.end_tick();
        Ok(std::mem::take(&mut self.surplus))
    }

    /// Whatever has a place is checked only now, because a shift of the origin or a move of its effect
    /// may have brought it into the world, or carried it out.
    fn check_placements(&self) -> Result<()> {
        self.check("step", ranges::placements(&self.definition))?;
        if self.parent.is_some() {
            self.check_stream()?;
        }
        for (force, _) in &self.passing {
            self.check("apply", ranges::force(force))?;
        }
        for (_, outline, response) in &self.colliders {
            let (call, checked) = match outline {
                Outline::Shape(shape) => ("collide", ranges::shape(shape)),
                Outline::Tiles(grid) => ("collide_tiles", ranges::rect("grid", grid.bounds())),
            };
            self.check(call, checked.and(ranges::response(*response)))?;
        }
        Ok(())
    }

    /// Only before a birth, because a stream that is turned off may have been left far behind.
    fn check_stream(&self) -> Result<()> {
        self.check("set_stream", ranges::source(&self.definition.source))
    }

    /// The ticks of its own time that are left of its duration.
    fn ticks_left(&self) -> f64 {
        let end = self.definition.duration.map_or(f64::INFINITY, f64::from);
        ((end - self.clock.seconds_since(0)) * f64::from(TICK_RATE)).max(0.0)
    }

    fn emit_at_rate(&mut self) -> Result<()> {
        self.owed +=
            f64::from(self.definition.rate) * f64::from(self.clock.rate()).min(self.ticks_left());
        let due = (self.owed / f64::from(TICK_RATE)) as u32;
        self.owed -= f64::from(due) * f64::from(TICK_RATE);
        if due > 0 && self.parent.is_none() {
            self.check_stream()?;
            self.spawn(sources::spawn_row(&self.definition.source), due);
        }
        Ok(())
    }

    fn emitter_row(&self) -> EmitterRow {
        let definition = &self.definition;
        let lifetime = definition.lifetime.as_ref();
        let [shortest_life, longest_life] =
            lifetime.map_or([IMMORTAL; 2], |it| [*it.start(), *it.end()].map(plan::age));
        // The step holds positions to the world, so those on its very edge have left it.
        let world = [IVec2::splat(1 - WORLD), IVec2::splat(WORLD - 1)];
        let [bounds_min, bounds_max] =
            definition.bounds.map_or(world, |it| [it.min, it.max].map(plan::point));
        let wraps = definition.wraps && definition.bounds.is_some();
        let flag = |is_on, feature| if is_on { feature } else { 0 };
        EmitterRow {
            features: flag(self.has_delays, kernels::HAS_DELAYS)
                | flag(definition.reports_deaths, kernels::HAS_DEATH_REPORTS),
            wrap: if wraps { (bounds_max - bounds_min).max(IVec2::ONE) } else { IVec2::ZERO },
            shift: self.shift,
            bounds_min,
            bounds_max,
            seed: self.seed,
            capacity: definition.capacity,
            shortest_life,
            life_spread: longest_life - shortest_life,
            time_scale: self.clock.scale,
            bend_keep: forces::bend_keep(self.clock.rate()),
            keep: ONE,
            child_triggers: self.child_triggers,
            ..Default::default()
        }
    }

    fn plan_births(&mut self, row: &mut EmitterRow, tick: u64, tables: &mut Tables) {
        self.occupancy.resize(row.capacity);
        let parent_row = self.parent.and_then(|serial| tables.index_of(serial));
        if let Some((parent, parent_row)) = self.definition.parent.as_ref().zip(parent_row) {
            row.parent = ParentLink {
                children_each: parent.count,
                emitter: parent_row as u32,
                trigger: fate_for(parent.on),
                inherit: to_fixed(parent.inherit),
            };
            self.spawns.push(sources::spawn_row(&self.definition.source));
            for parents in tables.active_ids(&tables.emitters[parent_row]) {
                self.occupancy
                    .expect_births(parents.start * parent.count..parents.end * parent.count, tick);
            }
        }
        let (seed, first) = (random(self.seed, tick as u32, 0), tables.spawns.len());
        tables.spawns.extend(self.spawns.drain(..).map(|spawn| SpawnRow { seed, ..spawn }));
        row.births = Births {
            spawns: Span::new(first, tables.spawns.len()),
            cursor: self.cursor,
            count: self.births,
            refuses: (self.definition.when_full == WhenFull::Refuse).into(),
        };
        birth_ids(row).into_iter().for_each(|ids| self.occupancy.expect_births(ids, tick));
        row.first_shard = tables.is_active.len() as u32;
        tables.is_active.extend(self.occupancy.activity(tick));
    }

    fn plan_forces(&self, row: &mut EmitterRow, tables: &mut Tables) -> Result<()> {
        let count = self.definition.forces.len() + self.passing.len();
        within("the number of forces on an emitter", count as u32, 0, limits::FORCES)?;
        let first = tables.forces.len();
        let lasting = self.definition.forces.iter().map(|&force| (force, 0));
        for (force, since) in lasting.chain(self.passing.iter().copied()) {
            forces::add(row, &mut tables.forces, &force, self.clock, since);
        }
        forces::move_waves(&mut tables.forces[first..], self.origin);
        phases::add(&mut tables.forces, &self.definition.phases, self.target, self.clock);
        row.forces = Span::new(first, tables.forces.len());
        Ok(())
    }

    fn plan_colliders(&mut self, row: &mut EmitterRow, tables: &mut Tables) -> Result<()> {
        let first = tables.colliders.len();
        let lasting = self.definition.colliders.iter();
        self.colliders.extend(lasting.map(|it| (it.id, Outline::Shape(it.shape), it.response)));
        within(
            "the number of colliders in a tick",
            (first + self.colliders.len()) as u32,
            0,
            limits::COLLIDERS,
        )?;
        self.colliders.sort_unstable_by_key(|&(id, ..)| id);
        if let Some(pair) = self.colliders.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::DuplicateCollider(pair[0].0.0));
        }
        for (id, outline, response) in &self.colliders {
            let collider = match outline {
                Outline::Tiles(grid) => colliders::grid_row(grid, *response, tables),
                Outline::Shape(shape) => {
                    let pose = colliders::pose(*shape, self.definition.hit_radius);
                    colliders::shape_row(
                        pose,
                        find(&self.poses, *id).copied().flatten(),
                        *response,
                        self.clock,
                    )
                }
            };
            tables.colliders.push(collider);
        }
        let own = &tables.colliders[first..];
        self.poses.clear();
        self.poses.extend(
            self.colliders
                .iter()
                .zip(own)
                .map(|(&(id, ..), it)| (id, (it.is_grid == 0).then_some(it.pose))),
        );
        row.colliders = Span::new(first, tables.colliders.len());
        row.broad_phase = colliders::broad_phase(&mut tables.strips, own);
        Ok(())
    }
}

fn in_order(mut definition: Emitter) -> Emitter {
    definition.phases.sort_by(|a, b| a.tag.cmp(&b.tag).then(a.start.total_cmp(&b.start)));
    definition
}

pub fn fate_for(trigger: Trigger) -> u32 {
    match trigger {
        Trigger::Death => kernels::DIED,
        Trigger::Hit => kernels::HIT,
    }
}

/// Looks up `id` in a list that is sorted by it.
pub fn find<T>(by_id: &[(ColliderId, T)], id: ColliderId) -> Option<&T> {
    by_id.binary_search_by_key(&id, |entry| entry.0).ok().map(|index| &by_id[index].1)
}
