//! What a scene can tell its particles.

use std::collections::VecDeque;

use super::live_behaviour::Versions;
use super::live_effect::LiveEffect;
use super::live_emitter::{Identity, LiveEmitter};
use super::matter::ProbeId;
use super::memory;
use super::placed_colliders::Outline;
use super::reviewer::Reviewer;
use crate::effect::{
    ColliderId, Emitter, Field, Force, Look, Response, Review, Shape, Shot, Source, ranges,
};
use crate::error::{Error, Result};
use crate::kernels::TIME_BITS;
use crate::limits;
use crate::math::{IVec2, Rect, Rng, Vec2};
use crate::tiles::TileGrid;
use crate::time::TICK;
use crate::warnings::Warnings;

const BARREN: &str = "an emitter with a parent has no births of its own";

/// An emitter that was added to [`Particles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EmitterId(pub(crate) u64);

/// A scene's particles, as its tick sees them: commands go in and reports come out.
///
/// Commands take effect when the tick ends. They return no error. A mistake in a definition ends the run
/// with an [`Error`] that names it. Any other odd value is held to its limit or left out, with a
/// [warning](Self::warnings). Reports of an emitter that has gone are empty.
#[derive(Debug)]
pub struct Particles {
    /// In the order that they were added.
    #[expect(clippy::vec_box, reason = "they are large, and all move up when an old one goes")]
    pub(super) emitters: Vec<Box<LiveEmitter>>,
    pub(super) effects: Vec<LiveEffect>,
    pub(super) tick: u64,
    pub(super) held: bool,
    /// Whether an emitter has had a command since this tick began.
    pub(super) has_commands: bool,
    pub(super) misuse: Option<Error>,
    pub(crate) warnings: Warnings,
    pub(crate) versions: Versions,
    pub(super) wants_hash: bool,
    /// The state hashes that were asked for and have arrived, oldest first.
    pub(super) hashes: VecDeque<u64>,
    /// Where the origin is, from where the first was, wrapping round.
    pub(super) origin: IVec2,
    seeds: Rng,
    pub(super) next_serial: u64,
    first_serial: u64,
    /// Emitters that have not been removed, and the slots of those that have children.
    pub(super) emitter_count: u32,
    pub(super) parent_slots: u64,
    /// Shots and emits since the last step.
    pub(super) spawn_count: u32,
}

impl Particles {
    pub(super) fn new(seed: u64) -> Self {
        let seeds = Rng::new(!seed);
        Self {
            emitters: Vec::new(),
            effects: Vec::new(),
            tick: 0,
            held: false,
            has_commands: false,
            misuse: None,
            warnings: Warnings::default(),
            versions: Versions::default(),
            wants_hash: false,
            hashes: VecDeque::new(),
            origin: IVec2::ZERO,
            seeds,
            next_serial: 0,
            first_serial: 0,
            emitter_count: 0,
            parent_slots: 0,
            spawn_count: 0,
        }
    }

    /// Starts afresh, so that no earlier [`EmitterId`] means anything.
    pub(super) fn restart(&mut self, seed: u64) {
        *self = Self {
            next_serial: self.next_serial,
            first_serial: self.next_serial,
            ..Self::new(seed)
        };
    }

    /// Adds an emitter. It lasts until it is removed or the scene ends.
    pub fn add(&mut self, emitter: Emitter) -> EmitterId {
        let checked = Review::strictly(|review| {
            review.rule("parent", emitter.parent.is_none(), "a child is played with its effect");
            ranges::emitter(review, &emitter);
        });
        let (id, identity) = (EmitterId(self.next_serial), self.next_identity(false));
        if let Err(flaw) = checked {
            self.fail(Error::Effect(format!("in `add` for {}, {flaw}", identity.label(&emitter))));
        } else if self.emitter_count == limits::EMITTERS {
            let label = Some(identity.label(&emitter));
            Reviewer { warnings: &mut self.warnings, label }.too_many(
                "add",
                "emitters",
                limits::EMITTERS,
            );
        } else {
            self.has_commands = true;
            self.start(identity, emitter);
            return id;
        }
        self.next_serial += 1;
        id
    }

    pub(super) fn next_identity(&mut self, is_in_effect: bool) -> Identity {
        Identity { seed: self.seeds.bits() as u32, number: self.next_number(), is_in_effect }
    }

    pub(super) fn next_number(&self) -> u64 {
        self.next_serial - self.first_serial
    }

    pub(super) fn start(&mut self, identity: Identity, emitter: Emitter) -> &mut LiveEmitter {
        (self.next_serial, self.emitter_count) = (self.next_serial + 1, self.emitter_count + 1);
        let live = LiveEmitter::new(self.next_serial - 1, identity, self.origin, emitter);
        self.emitters.push_mut(Box::new(live))
    }

    /// Removes an emitter and all its particles.
    pub fn remove(&mut self, emitter: EmitterId) {
        if let Some(index) = self.index_for("remove", emitter) {
            self.remove_row(index);
        }
    }

    pub(super) fn remove_row(&mut self, index: usize) {
        let live = &mut self.emitters[index];
        if !std::mem::replace(&mut live.is_removed, true) {
            self.emitter_count -= 1;
            if live.has_children.contains(&true) {
                self.parent_slots -= u64::from(live.definition.capacity);
            }
        }
    }

    /// Gives birth to `count` particles from `source`, all at once.
    pub fn emit(&mut self, emitter: EmitterId, source: &Source, count: u32) {
        self.give_birth("emit", emitter, [source.clone()], ranges::source, |live, source| {
            live.births.emit(&source, count);
        });
    }

    /// Gives birth to `count` particles one after another, from a `source` that has moved by `travel` during
    /// this tick. Many trails can so share an emitter, and have no gaps.
    pub fn emit_along(&mut self, emitter: EmitterId, source: &Source, count: u32, travel: Vec2) {
        let review = |review: &mut Review, (source, travel): &mut (Source, Vec2)| {
            ranges::source(review, source);
            review.vector("travel", travel, limits::COLLIDER_SWEEP);
        };
        self.give_birth(
            "emit_along",
            emitter,
            [(source.clone(), travel)],
            review,
            |live, (source, travel)| {
                live.births.emit_along(
                    &source,
                    count,
                    travel,
                    live.definition.inherit_velocity,
                    live.clock,
                );
            },
        );
    }

    /// Gives birth to a particle for each of `shots`, such as a [`Volley`](crate::effect::Volley)'s.
    pub fn fire(&mut self, emitter: EmitterId, shots: impl IntoIterator<Item = Shot>) {
        self.give_birth("fire", emitter, shots, ranges::shot, |live, shot| {
            live.births.fire(&shot, live.clock)
        });
    }

    /// Sets what the emitter's behaviour finds in `params[index]` from now on.
    pub fn set_param(&mut self, emitter: EmitterId, index: usize, value: impl Into<[f32; 4]>) {
        let review = |review: &mut Review, value: &mut [f32; 4]| {
            review.count("index", index.saturating_add(1), limits::PARAMS);
            review.finite("value", *value);
        };
        self.set("set_param", emitter, value.into(), review, |live, value| {
            let params = &mut live.definition.params;
            params.resize(params.len().max(index + 1), [0.0; 4]);
            params[index] = value;
        });
    }

    /// Replaces one of the emitter's fields, or adds the next. Its cells are sent only when they change.
    pub fn set_field(&mut self, emitter: EmitterId, index: usize, field: &Field) {
        let count = self.get(emitter).map_or(0, |live| live.definition.fields.len());
        let review = |review: &mut Review, field: &mut Field| {
            review.count("index", index.saturating_add(1), limits::FIELDS);
            review.rule("index", index <= count, format_args!("the next field is {count}"));
            ranges::field(review, field);
        };
        self.set("set_field", emitter, field.clone(), review, |live, mut field| {
            if !live.identity.is_in_effect {
                field.area = field.area.moved(-live.placement.position.as_vec2());
            }
            live.definition.fields.splice(index..count.min(index + 1), [field]);
        });
    }

    /// Sets the point that the emitter's phases [aim](crate::effect::Phase::aims) at from now on, which is
    /// also its behaviour's `TARGET`.
    pub fn set_target(&mut self, emitter: EmitterId, target: Vec2) {
        let review = |review: &mut Review, it: &mut Vec2| review.finite("target", it.to_array());
        self.set("set_target", emitter, target, review, |live, target| live.target = target);
    }

    /// Moves the rectangle that particles die or wrap at.
    pub fn set_bounds(&mut self, emitter: EmitterId, bounds: Rect) {
        let review = |review: &mut Review, Rect { min, max }: &mut Rect| {
            review.rule("bounds", !min.is_nan() && !max.is_nan(), "it must be four numbers");
        };
        self.set("set_bounds", emitter, bounds, review, |live, bounds| {
            (live.definition.bounds, live.bounds_anchor) = (Some(bounds), live.placement.position);
        });
    }

    /// Applies a force for this tick, after the emitter's own. A shock wave runs on until spent.
    pub fn apply(&mut self, emitter: EmitterId, force: Force) {
        self.change("apply", emitter, |live| live.passing.push((force, live.clock.now)));
    }

    /// Places a collider for this tick. If it had the same id on the last tick, it sweeps from
    /// there.
    pub fn collide(
        &mut self,
        emitter: EmitterId,
        id: ColliderId,
        shape: impl Into<Shape>,
        response: Response,
    ) {
        let outline = Outline::Shape(shape.into());
        self.change("collide", emitter, |live| live.colliders.place(id, outline, response));
    }

    /// The same for a line through any number of `points`, which is twice `radius` thick. Each segment
    /// sweeps from where it was, if there were as many on the last tick.
    pub fn collide_chain(
        &mut self,
        emitter: EmitterId,
        id: ColliderId,
        points: &[Vec2],
        radius: f32,
        response: Response,
    ) {
        self.change("collide_chain", emitter, |live| {
            let outline = live.colliders.chain(points, radius);
            live.colliders.place(id, outline, response);
        });
    }

    /// The same for a grid of tiles.
    pub fn collide_tiles(
        &mut self,
        emitter: EmitterId,
        id: ColliderId,
        grid: &TileGrid,
        response: Response,
    ) {
        let outline = Outline::Tiles(grid.clone());
        self.change("collide_tiles", emitter, |live| live.colliders.place(id, outline, response));
    }

    /// Has a collider appear where it is next placed, and touch nothing on the way: for a respawn, or
    /// when its id goes to something else.
    pub fn teleport_collider(&mut self, emitter: EmitterId, id: ColliderId) {
        self.change("teleport_collider", emitter, |live| live.colliders.teleport(Some(id)));
        if let Some(space) = self.get(emitter).and_then(|live| live.matter.space) {
            let sharing = self.emitters.iter_mut().filter(|it| it.matter.space == Some(space));
            sharing.for_each(|live| live.colliders.teleport(Some(id)));
        }
    }

    /// Asks how much matter is in `area` on this tick, how deep and how fast. The
    /// [`sounding`](Self::sounding) comes with this tick's report. The area may be a single point.
    pub fn probe(&mut self, emitter: EmitterId, id: ProbeId, area: Rect) {
        let live = self.get(emitter);
        let is_matter = live.is_none_or(|it| it.definition.matter.is_some());
        let count = live.map_or(0, |it| it.matter.probes.len());
        let review = |review: &mut Review, area: &mut Rect| {
            review.rule("emitter", is_matter, "it has no `matter`");
            review.count("probes", count + 1, limits::PROBES);
            review.place("area", area.center());
            ranges::bounds(review, area);
        };
        self.set("probe", emitter, area, review, |live, area| live.matter.probes.push((id, area)));
    }

    /// The same for all of an emitter's colliders, and for its stream, which then leaves no trail.
    pub fn teleport(&mut self, emitter: EmitterId) {
        self.change("teleport", emitter, LiveEmitter::teleport);
    }

    /// Changes where, and how many times a second, the emitter gives birth by itself. This tick's births
    /// are spread along the way from where it was.
    pub fn set_stream(&mut self, emitter: EmitterId, source: Source, rate: f32) {
        let is_child = self.get(emitter).is_some_and(|live| live.parent.is_some());
        let review = |review: &mut Review, (source, rate): &mut (Source, f32)| {
            ranges::stream(review, source);
            ranges::rate(review, rate);
            review.rule("rate", !is_child || *rate == 0.0, BARREN);
        };
        self.set("set_stream", emitter, (source, rate), review, |live, (source, rate)| {
            (live.definition.source, live.definition.rate) = (source, rate);
            live.births.anchor = live.placement.position;
        });
    }

    /// Changes how fast the emitter's time runs: its motion, forces, ageing and rate.
    pub fn set_time_scale(&mut self, emitter: EmitterId, scale: f32) {
        self.set("set_time_scale", emitter, scale, ranges::time_scale, |live, scale| {
            live.clock.scale = (scale * (1 << TIME_BITS) as f32).round() as i32;
        });
    }

    /// Changes how the emitter's particles are drawn.
    pub fn set_look(&mut self, emitter: EmitterId, look: Look) {
        self.set(
            "set_look",
            emitter,
            look,
            |review, look| ranges::sheet(review, look),
            |live, look| {
                live.definition.look = look;
                live.rescale_look();
            },
        );
    }

    /// Makes `origin` the new (0, 0), so that an endless world stays within [`limits::WORLD`].
    ///
    /// Nothing changes but the numbers: particles, emitters, flows, this tick's commands so far and
    /// reports on their way all move together.
    pub fn shift_origin(&mut self, origin: IVec2) {
        self.origin = self.origin.wrapping_add(origin);
        self.emitters.iter_mut().for_each(|live| live.shift_origin(origin));
    }

    /// Makes this tick a pause: nothing moves, [`tick`](Self::tick) stands still, and reports on
    /// their way wait.
    ///
    /// This tick's colliders and forces are dropped, and its births wait for the next step. A report
    /// that it has read is empty from the next tick on; one that it has not read stays.
    pub fn hold(&mut self) {
        self.held = true;
    }

    /// Keeps the commands that a scene gave as it started, even if it is paused before it ticks.
    pub(crate) fn finish_starting(&mut self) {
        self.has_commands = false;
    }

    pub(super) fn end_held_tick(&mut self) {
        for live in &mut self.emitters {
            live.report.forget_read_parts();
            live.role.iter_mut().for_each(|it| it.report.forget_read_parts());
            if self.has_commands {
                live.end_tick();
                live.matter.probes.clear();
                live.role.iter_mut().for_each(|it| it.queries.clear());
            }
        }
    }

    /// The number of this tick, from 0, not counting held ones.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Fails as adding emitters with `capacity` slots in all would, if main memory could not hold
    /// them. The answer depends on the machine, so it is for menus and not for games.
    pub fn check_room(capacity: u32) -> Result<()> {
        memory::admit(0, capacity.into(), true)
    }

    /// Asks for the hash of all particles as this tick leaves them. It comes two ticks later, whether
    /// or not those are held.
    #[cfg(feature = "shell")]
    pub(crate) fn request_hash(&mut self) {
        self.wants_hash = true;
    }

    #[cfg(feature = "shell")]
    pub(crate) fn take_hash(&mut self) -> Option<u64> {
        self.hashes.pop_front()
    }

    /// An emitter's look, and the seconds on its clock `rewind` of a tick ago.
    pub(crate) fn look(&self, emitter: EmitterId, rewind: f32) -> Option<(&Look, f64)> {
        let live @ LiveEmitter { clock, .. } = self.get(emitter)?;
        Some((live.look(), clock.seconds_since(0) - f64::from(rewind * clock.rate() * TICK)))
    }

    fn index_of(&self, emitter: EmitterId) -> Option<usize> {
        let index = self.emitters.binary_search_by_key(&emitter.0, |live| live.serial).ok()?;
        (!self.emitters[index].is_removed).then_some(index)
    }

    pub(super) fn get(&self, emitter: EmitterId) -> Option<&LiveEmitter> {
        self.index_of(emitter).map(|index| &*self.emitters[index])
    }

    /// The emitter that a `call` is for, or a warning if it has gone.
    pub(super) fn index_for(&mut self, call: &str, emitter: EmitterId) -> Option<usize> {
        self.has_commands = true;
        self.index_of(emitter).or_else(|| {
            let message = "the emitter has been removed, or its scene has ended; nothing was done";
            self.reviewer().warn(call, "stale", message);
            None
        })
    }

    /// For calls that are not to one emitter.
    pub(super) fn reviewer(&mut self) -> Reviewer<'_> {
        Reviewer { warnings: &mut self.warnings, label: None }
    }

    fn change(&mut self, call: &str, emitter: EmitterId, change: impl FnOnce(&mut LiveEmitter)) {
        if let Some(index) = self.index_for(call, emitter) {
            change(&mut self.emitters[index]);
        }
    }

    /// Has `keep` take `value`, unless `review` leaves that out.
    pub(super) fn set<T>(
        &mut self,
        call: &str,
        emitter: EmitterId,
        value: T,
        review: impl FnOnce(&mut Review, &mut T),
        keep: impl FnOnce(&mut LiveEmitter, T),
    ) {
        let Some(index) = self.index_for(call, emitter) else { return };
        let live = &mut self.emitters[index];
        if let Some(value) = live.reviewer(&mut self.warnings).admit(call, value, review) {
            keep(live, value);
        }
    }

    fn give_birth<T>(
        &mut self,
        call: &str,
        emitter: EmitterId,
        births: impl IntoIterator<Item = T>,
        review: impl Fn(&mut Review, &mut T),
        queue: impl Fn(&mut LiveEmitter, T),
    ) {
        let Some(index) = self.index_for(call, emitter) else { return };
        let live = &mut self.emitters[index];
        if live.parent.is_some() {
            return live.reviewer(&mut self.warnings).warn(call, "parent", BARREN);
        }
        for birth in births {
            let mut reviewer = live.reviewer(&mut self.warnings);
            if self.spawn_count == limits::SPAWNS {
                return reviewer.too_many(call, "shots and emits in a tick", limits::SPAWNS);
            }
            self.spawn_count += 1;
            if let Some(birth) = reviewer.admit(call, birth, &review) {
                queue(live, birth);
            }
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.misuse.get_or_insert(error);
    }
}
