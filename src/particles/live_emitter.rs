//! One emitter as the CPU keeps track of it, whichever executor holds its particles.

use glam::{DVec2, IVec2, Vec2};

use super::birth_queue::{self, BirthQueue};
use super::crowd::LiveRole;
use super::latest_report::LatestReport;
use super::live_behaviour::LiveBehaviour;
use super::matter::LiveMatter;
use super::occupancy::Occupancy;
use super::placed_colliders::{self, Outline, PlacedColliders};
use super::placement::Placement;
use super::plan::{self, Clock, flag, forces, phases};
use super::report::TallyOf;
use super::reviewer::{Label, Reviewer};
use super::tables::{Plan, SHARD, Tables};
use crate::effect::{Emitter, Force, Look, Tiles, Trigger, WhenFull, ranges};
use crate::kernels::{
    self, Births, EmitterRow, ForceRow, IMMORTAL, List, ONE, Span, TAG_WORDS, WORLD, random,
};
use crate::limits;
use crate::math::fixed::to_fixed;
use crate::math::{Color, Rect};
use crate::warnings::Warnings;

#[derive(Debug)]
pub struct LiveEmitter {
    pub serial: u64,
    /// The serial of its effect's first emitter, or else its own.
    pub family: u64,
    pub definition: Emitter,
    pub placement: Placement,
    /// Where its origin was when it was given its bounds.
    pub bounds_anchor: DVec2,
    /// Its look, if it is matter or its effect has been scaled.
    scaled_look: Option<Look>,
    pub clock: Clock,
    /// What its phases aim at.
    pub target: Vec2,
    /// Its parent's serial.
    pub parent: Option<u64>,
    /// Whether each trigger gives it children, by `list_for`.
    pub has_children: [bool; 4],
    pub behaviour: LiveBehaviour,
    /// The steps that it is to have before its first tick.
    pub prewarm_steps: u32,
    /// It is dropped at the next step, together with any others.
    pub is_removed: bool,
    pub identity: Identity,
    /// Where its origin is, from where the scene's first was, wrapping round.
    origin: IVec2,
    /// The pixels that its particles have yet to be moved by to match.
    shift: IVec2,

    pub births: BirthQueue,
    /// Forces given for this tick, with when they were given.
    pub passing: Vec<(Force, u64)>,
    pub colliders: PlacedColliders,
    pub matter: LiveMatter,
    pub role: Option<Box<LiveRole>>,
    pub occupancy: Occupancy,
    /// What its steps have planned so far this tick.
    plan: Plan,
    /// Where its last step listed the parents of its children.
    parents: [List; 4],
    pub report: LatestReport,
}

/// What tells an emitter from others with the same definition.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub seed: u32,
    /// How many emitters the scene had added before it.
    pub number: u64,
    pub is_in_effect: bool,
}

impl Identity {
    pub fn label(self, definition: &Emitter) -> Label<'_> {
        Label { name: &definition.name, number: self.number, is_in_effect: self.is_in_effect }
    }
}

/// One step of a simulation.
#[derive(Clone, Copy)]
pub struct Step {
    pub tick: u64,
    /// How many steps of prewarming are left, counting this one. With 0 it is the tick's own.
    pub prewarming: u32,
}

impl LiveEmitter {
    pub fn new(serial: u64, identity: Identity, origin: IVec2, definition: Emitter) -> Self {
        let mut births = BirthQueue::default();
        births.burst(&definition);
        Self {
            serial,
            family: serial,
            prewarm_steps: crate::time::ticks(definition.prewarm),
            scaled_look: definition.look_of_mass(),
            definition: in_order(definition),
            placement: Placement::at(Vec2::ZERO),
            bounds_anchor: DVec2::ZERO,
            clock: Clock::START,
            target: Vec2::ZERO,
            parent: None,
            has_children: [false; 4],
            behaviour: LiveBehaviour::default(),
            is_removed: false,
            identity,
            origin,
            shift: IVec2::ZERO,
            births,
            passing: Vec::new(),
            colliders: PlacedColliders::default(),
            matter: LiveMatter::default(),
            role: None,
            occupancy: Occupancy::default(),
            plan: Plan::default(),
            parents: Default::default(),
            report: LatestReport::default(),
        }
    }

    pub fn redefine(&mut self, definition: Emitter) {
        self.definition = in_order(definition);
        (self.bounds_anchor, self.births.anchor) = Default::default();
        self.rescale_look();
    }

    pub fn look(&self) -> &Look {
        self.scaled_look.as_ref().unwrap_or(&self.definition.look)
    }

    /// Call this after a change of its look or its scale.
    pub fn rescale_look(&mut self) {
        let transform = self.placement.transform();
        self.scaled_look = self.definition.look_of_mass();
        if transform.scale != 1.0 {
            self.scaled_look = Some(transform.look(self.look()));
        }
    }

    pub fn reviewer<'a>(&'a self, warnings: &'a mut Warnings) -> Reviewer<'a> {
        Reviewer { warnings, label: Some(self.identity.label(&self.definition)) }
    }

    /// Where its bounds are in the world.
    pub fn bounds(&self) -> Option<Rect> {
        self.definition.bounds.map(|it| self.placement.since(self.bounds_anchor).bounds(it))
    }

    /// Whether it has particles, or will give birth to some by itself.
    pub fn is_busy(&self) -> bool {
        self.occupancy.live() > 0 || self.births.is_busy(&self.definition, self.clock)
    }

    /// Starts again with only its burst, after its particles were lost.
    pub fn refill(&mut self) {
        (self.occupancy, self.parents) = Default::default();
        self.births.burst(&self.definition);
    }

    /// Has its stream and its colliders touch nothing on the way to where they are next.
    pub fn teleport(&mut self) {
        self.births.teleport();
        self.colliders.teleport(None);
    }

    /// Makes `to` the origin of all that it has been told so far.
    pub fn shift_origin(&mut self, to: IVec2) {
        let by = IVec2::ZERO.saturating_sub(to);
        (self.origin, self.shift) = (self.origin.wrapping_add(to), self.shift.saturating_add(by));
        self.placement.position += by.as_dvec2();
        self.target += by.as_vec2();
        self.births.move_by(by);
        self.passing.iter_mut().for_each(|(force, _)| force.move_by(by.as_vec2()));
        self.colliders.move_by(by.as_vec2());
        self.matter.probes.iter_mut().for_each(|(_, area)| *area = area.moved(by.as_vec2()));
        self.report.move_by(by.as_vec2());
        self.role.iter_mut().for_each(|it| it.move_by(by.as_vec2()));
    }

    /// Places the tiles of its definition, as a game would.
    pub fn begin_tick(&mut self) {
        if let Some(Tiles { id, mut grid, response }) = self.definition.tiles.clone() {
            grid.move_by(self.placement.position.as_vec2());
            self.colliders.place(id, Outline::Tiles(grid), response);
        }
    }

    /// Forgets what was given for this tick only.
    pub fn end_tick(&mut self) {
        self.colliders.end_tick();
        self.passing.retain(|(force, since)| forces::lingers(force, self.clock, *since));
    }

    /// Appends its rows for `step`, and moves on.
    pub fn plan(&mut self, step: Step, tables: &mut Tables, warnings: &mut Warnings) {
        self.occupancy.resize(self.definition.capacity);
        let first_shard = tables.is_active.len() as u32;
        tables.serials.push(self.serial);
        if step.prewarming > self.prewarm_steps {
            let capacity = self.definition.capacity;
            tables.is_active.extend((0..capacity.div_ceil(SHARD)).map(|_| false));
            tables.plans.push(Plan::default());
            return tables.emitters.push(EmitterRow {
                capacity,
                first_shard,
                extra_slots: self.behaviour.extra_slots,
                ..Default::default()
            });
        }
        let mut row = EmitterRow { first_shard, ..self.emitter_row(warnings) };
        self.plan_births(&mut row, step, tables, warnings);
        tables.is_active.extend(self.occupancy.activity(step.tick));
        self.plan_forces(&mut row, step, tables, warnings);
        self.plan.program = self.plan_behaviour(&mut row, tables, warnings);
        let flashes = self.definition.health.is_some() && self.look().flash != Color::WHITE;
        self.plan.has_styles = self.behaviour.has_styles || flashes;
        self.plan_colliders(&mut row, tables, warnings);
        self.plan_tallies(&mut row, step, tables, warnings);
        row.features |= self.births.features | plan::features(&row, tables);
        row.role = self.role.as_mut().map_or(0, |it| std::mem::take(&mut it.row));
        row.newborn_age = flag(self.clock.scale as u32, row.features & kernels::HAS_STREAM != 0);
        tables.emitters.push(row);
        tables.plans.push(self.plan.clone());

        self.shift = IVec2::ZERO;
        self.clock.advance();
        if step.prewarming == 0 {
            (self.prewarm_steps, self.plan) = Default::default();
            self.end_tick();
        } else {
            // What was given for the tick has yet to begin.
            self.passing.iter_mut().for_each(|(_, since)| *since = self.clock.now);
        }
    }

    fn emitter_row(&self, warnings: &mut Warnings) -> EmitterRow {
        let (definition, scale) = (&self.definition, self.clock.scale);
        let lifetime = definition.lifetime.as_ref();
        let [shortest_life, longest_life] =
            lifetime.map_or([IMMORTAL; 2], |it| [*it.start(), *it.end()].map(plan::age));
        let bounds = self
            .bounds()
            .and_then(|it| self.reviewer(warnings).admit("bounds", it, ranges::bounds));
        // The step holds positions to the world, so those on its very edge have left it.
        let edge = IVec2::splat(WORLD - 1);
        let [bounds_min, bounds_max] = bounds.map_or([-edge, edge], |it| {
            [plan::point(it.min).max(-edge), plan::point(it.max).min(edge)]
        });
        let wraps = definition.wraps && bounds.is_some();
        // Further than across the world is as good as any further.
        let furthest = IVec2::splat(3 * limits::WORLD as i32);
        EmitterRow {
            wrap: if wraps { (bounds_max - bounds_min).max(IVec2::ONE) } else { IVec2::ZERO },
            shift: self.shift.clamp(-furthest, furthest),
            bounds_min,
            bounds_max,
            seed: self.identity.seed,
            capacity: definition.capacity,
            shortest_life,
            life_spread: longest_life - shortest_life,
            time_scale: scale,
            inverse_time_scale: (ONE + scale / 2).checked_div(scale).unwrap_or(0),
            now: (self.clock.now + scale as u64) as u32,
            bend_keep: forces::bend_keep(self.clock.rate()),
            health: definition.health.unwrap_or(kernels::INVULNERABLE),
            features: flag(
                kernels::HAS_HEALTH,
                definition.health.is_some() || !definition.strikes.is_empty(),
            ),
            ..Default::default()
        }
    }

    fn plan_births(
        &mut self,
        row: &mut EmitterRow,
        step: Step,
        tables: &mut Tables,
        warnings: &mut Warnings,
    ) {
        let Self { definition, births: queue, occupancy, plan, .. } = self;
        let reviewer = &mut Reviewer { warnings, label: Some(self.identity.label(definition)) };
        let setting = birth_queue::Setting {
            definition,
            placement: self.placement,
            clock: self.clock,
            is_prewarming: step.prewarming > 0,
        };
        let (first, mut births) = (tables.spawns.len(), Births::default());
        if let Some(parent) = &definition.parent {
            let listed = |index: usize| tables.plans[index].parents[list_for(parent.on)];
            let list = self.parent.and_then(|serial| tables.index_of(serial)).map(listed);
            if let Some((list, spawn)) = list.zip(queue.child_row(tables, setting, reviewer)) {
                tables.spawns.push(spawn);
                births = Births {
                    count: list.most * parent.count,
                    children_each: parent.count,
                    parents: list.first,
                    inherit: to_fixed(parent.inherit),
                    ..births
                };
            }
            plan.room = occupancy.make_room(births.count, step.tick);
        } else {
            let planned = queue.plan(tables, setting, reviewer);
            (births.count, plan.surplus) =
                (planned.count, plan.surplus.saturating_add(planned.surplus));
            plan.room = occupancy.make_room(births.count, step.tick);
            occupancy.advance_cursor(births.count);
        }
        self.behaviour.expect(&tables.spawns[first..]);
        row.extra_slots = self.behaviour.extra_slots;
        plan.births += u64::from(births.count);
        row.births = Births {
            spawns: Span::new(first, tables.spawns.len()),
            seed: random(self.identity.seed, step.tick as u32, step.prewarming),
            cursor: plan.room.cursor,
            recycles: (plan.room.may_be_full && definition.when_full == WhenFull::Recycle).into(),
            ..births
        };
    }

    /// Only now are they reviewed, because a shift of the origin may have brought one into the world.
    fn plan_forces(
        &mut self,
        row: &mut EmitterRow,
        step: Step,
        tables: &mut Tables,
        warnings: &mut Warnings,
    ) {
        let Self { definition, passing, .. } = self;
        let reviewer = &mut Reviewer { warnings, label: Some(self.identity.label(definition)) };
        // The oldest shock waves are the weakest, so they make room.
        let mut excess =
            (definition.forces.len() + passing.len()).saturating_sub(limits::FORCES as usize);
        if excess > 0 {
            reviewer.too_many("apply", "forces on an emitter", limits::FORCES);
            passing.retain(|(force, _)| {
                let goes = excess > 0 && matches!(force, Force::Shockwave(_));
                excess -= usize::from(goes);
                !goes
            });
            passing.truncate(passing.len() - excess);
        }
        let (transform, all) = (self.placement.transform(), &mut tables.reviewed_forces);
        all.clear();
        for &force in &definition.forces {
            all.extend(
                reviewer.admit("forces", transform.force(force), ranges::force).map(|it| (it, 0)),
            );
        }
        passing.retain_mut(|(force, _)| {
            reviewer.admit("apply", *force, ranges::force).map(|it| *force = it).is_some()
        });
        all.extend(
            passing
                .iter()
                .filter(|it| step.prewarming == 0 || !matches!(it.0, Force::Shockwave(_))),
        );

        let first = tables.forces.len();
        forces::add(row, &mut tables.forces, all, self.clock);
        forces::move_waves(&mut tables.forces[first..], self.origin);
        let orbits = tables.forces[first..].iter().any(|it| matches!(it, ForceRow::Orbit(_)));
        phases::add(&mut tables.forces, &definition.phases, transform, self.target, self.clock);
        row.forces = Span::new(first, tables.forces.len());
        row.steers = (orbits || !definition.phases.is_empty()).into();
    }

    fn plan_colliders(
        &mut self,
        row: &mut EmitterRow,
        tables: &mut Tables,
        warnings: &mut Warnings,
    ) {
        let setting = placed_colliders::Setting {
            lasting: &self.definition.colliders,
            transform: self.placement.transform(),
            hit_radius: self.hit_radius(),
            thinnest_wall: self.matter.space.map_or(0.0, |it| it.cell()),
            shift: self.shift,
            clock: self.clock,
        };
        let reviewer =
            &mut Reviewer { warnings, label: Some(self.identity.label(&self.definition)) };
        self.colliders.plan(row, tables, setting, reviewer);
    }

    fn plan_tallies(
        &mut self,
        row: &mut EmitterRow,
        step: Step,
        tables: &mut Tables,
        warnings: &mut Warnings,
    ) {
        let Emitter { reports_deaths, reports_tags, most_hits, capacity, .. } = self.definition;
        let (first, is_heard) = (tables.tallies.len(), step.prewarming == 0);
        row.first_fate_tally = self.colliders.ids().len() as u32;
        let has_events = self.plan.program.as_ref().is_some_and(|it| it.raises_events());
        let reports = row.first_fate_tally + u32::from(reports_deaths) + u32::from(has_events);
        let mut most = if is_heard { most_hits.min(capacity) } else { 0 };
        if most > limits::HITS as u32 && tables.hit_rows + reports * most > limits::LISTED_HITS {
            self.reviewer(warnings).too_many(
                "most_hits",
                "listed hits in a tick",
                limits::LISTED_HITS,
            );
            most = (limits::LISTED_HITS.saturating_sub(tables.hit_rows) / reports.max(1))
                .max(limits::HITS as u32);
        }
        for of in self
            .colliders
            .ids()
            .map(TallyOf::Collider)
            .chain(reports_deaths.then_some(TallyOf::Deaths))
            .chain(has_events.then_some(TallyOf::Events))
        {
            tables.add_tally(of, most);
        }
        let most_live = self.occupancy.most_live();
        let lists =
            self.has_children.map(|has| has.then(|| tables.add_tally(TallyOf::Parents, most_live)));
        self.plan.parents =
            std::mem::replace(&mut self.parents, lists.map(Option::unwrap_or_default));
        self.plan.tallies = first..tables.tallies.len();
        row.features |= flag(kernels::HAS_DEATH_REPORTS, reports_deaths)
            | flag(kernels::HAS_CHILDREN_ON_DEATH, self.has_children[0])
            | flag(kernels::HAS_CHILDREN_ON_HIT, self.has_children[1])
            | flag(kernels::HAS_EVENT_REPORTS, has_events)
            | flag(kernels::HAS_CHILDREN_ON_EVENT, self.has_children[2])
            | flag(kernels::HAS_CHILDREN_ON_SLAIN, self.has_children[3]);

        if reports_tags && is_heard && reports > 0 {
            let words = self.plan.tallies.len() as u32 * TAG_WORDS;
            if tables.tag_words + words > limits::TAGGED_REPORTS * TAG_WORDS {
                return self.reviewer(warnings).too_many(
                    "reports_tags",
                    "reports by tag",
                    limits::TAGGED_REPORTS,
                );
            }
            (row.first_tag_word, row.features) =
                (tables.tag_words, row.features | kernels::HAS_TAG_COUNTS);
            tables.tag_words += words;
        }
    }
}

fn in_order(mut definition: Emitter) -> Emitter {
    definition.phases.sort_by(|a, b| a.tag.cmp(&b.tag).then(a.start.total_cmp(&b.start)));
    definition
}

/// Which of a parent's lists the particles that meet `trigger` are in.
pub fn list_for(trigger: Trigger) -> usize {
    match trigger {
        Trigger::Death => 0,
        Trigger::Hit => 1,
        Trigger::Event => 2,
        Trigger::Slain => 3,
    }
}
