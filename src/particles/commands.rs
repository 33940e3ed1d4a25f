//! What a scene can tell its particles, and ask of them.

use std::collections::VecDeque;

use super::plan::colliders::Outline;
use super::playing::Playing;
use super::running::{Running, find};
use super::tables::TIME_BITS;
use super::{Contacts, Deaths, REPORT_DELAY, memory};
use crate::effect::{ColliderId, Emitter, Force, Look, Response, Shape, Shot, Source};
use crate::error::{Error, Result, within};
use crate::limits;
use crate::math::{IVec2, Rect, Rng, Vec2};
use crate::tiles::TileGrid;
use crate::time::TICK;

/// An emitter that was added to [`Particles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmitterId(pub(crate) u64);

/// A scene's particles, as its tick sees them: commands go in and reports come out.
///
/// Commands take effect when the tick ends. They return no error; a bad one ends the run with an
/// [`Error`] that names it. Reports of an emitter that has gone are empty.
#[derive(Debug)]
pub struct Particles {
    /// In the order that they were added.
    pub(super) emitters: Vec<Running>,
    pub(super) effects: Vec<Playing>,
    pub(super) tick: u64,
    pub(super) held: bool,
    /// Whether an emitter has had a command since this tick began.
    pub(super) has_commands: bool,
    pub(super) misuse: Option<Error>,
    pub(super) wants_hash: bool,
    /// The state hashes that were asked for and have arrived, oldest first.
    pub(super) hashes: VecDeque<u64>,
    /// Where the origin is, from where the first was, wrapping round.
    pub(super) origin: IVec2,
    seeds: Rng,
    pub(super) next_serial: u64,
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
            wants_hash: false,
            hashes: VecDeque::new(),
            origin: IVec2::ZERO,
            seeds,
            next_serial: 0,
        }
    }

    /// Starts afresh, so that no earlier [`EmitterId`] means anything.
    pub(super) fn restart(&mut self, seed: u64) {
        *self = Self { next_serial: self.next_serial, ..Self::new(seed) };
    }

    /// Adds an emitter. It lasts until it is removed or the scene ends.
    pub fn add(&mut self, emitter: Emitter) -> EmitterId {
        if emitter.parent.is_some() {
            self.fail(Error::Effect(
                "an emitter with a parent is played with its effect".to_owned(),
            ));
        }
        self.start(emitter)
    }

    pub(super) fn start(&mut self, emitter: Emitter) -> EmitterId {
        let id = EmitterId(self.next_serial);
        self.next_serial += 1;
        let (source, burst) = (emitter.source.clone(), emitter.burst);
        self.emitters.push(Running::new(id.0, self.seeds.bits() as u32, self.origin, emitter));
        self.emit(id, &source, burst);
        id
    }

    /// Removes an emitter and all its particles.
    pub fn remove(&mut self, emitter: EmitterId) {
        match self.index_of(emitter) {
            Some(index) => drop(self.emitters.remove(index)),
            None => self.fail(Error::StaleEmitter),
        }
    }

    /// Gives birth to `count` particles from `source`.
    pub fn emit(&mut self, emitter: EmitterId, source: &Source, count: u32) {
        self.command(emitter, |running| running.emit(source, count));
    }

    /// Gives birth to a particle for each of `shots`, such as a [`Volley`](crate::effect::Volley)'s.
    pub fn fire(&mut self, emitter: EmitterId, shots: impl IntoIterator<Item = Shot>) {
        self.command(emitter, |running| shots.into_iter().try_for_each(|shot| running.fire(&shot)));
    }

    /// Sets the point that the emitter's phases [aim](crate::effect::Phase::aims) at from now on.
    pub fn set_target(&mut self, emitter: EmitterId, target: Vec2) {
        self.change(emitter, |running| running.target = target);
    }

    /// Moves the rectangle that particles die or wrap at.
    pub fn set_bounds(&mut self, emitter: EmitterId, bounds: Rect) {
        self.change(emitter, |running| running.definition.bounds = Some(bounds));
    }

    /// Applies a force for this tick, after the emitter's own. A shock wave runs on until spent.
    pub fn apply(&mut self, emitter: EmitterId, force: Force) {
        self.change(emitter, |running| running.apply(force));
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
        self.change(emitter, |running| running.collide(id, Outline::Shape(shape.into()), response));
    }

    /// Places a grid of tiles as one collider for this tick. It does not sweep, and it takes each
    /// particle as a point, whatever its hit radius.
    pub fn collide_tiles(
        &mut self,
        emitter: EmitterId,
        id: ColliderId,
        grid: &TileGrid,
        response: Response,
    ) {
        self.change(emitter, |running| running.collide(id, Outline::Tiles(grid.clone()), response));
    }

    /// Changes where, and how many times a second, the emitter gives birth by itself.
    pub fn set_stream(&mut self, emitter: EmitterId, source: Source, rate: f32) {
        self.change(emitter, |running| {
            running.definition.source = source;
            running.definition.rate = rate;
        });
    }

    /// Changes how fast the emitter's time runs: its motion, forces, ageing and rate.
    pub fn set_time_scale(&mut self, emitter: EmitterId, scale: f32) {
        self.command(emitter, |running| {
            let scale = within("a time scale", scale, 0.0, limits::TIME_SCALE)?;
            running.clock.scale = (scale * (1 << TIME_BITS) as f32).round() as i32;
            Ok(())
        });
    }

    /// Changes how the emitter's particles are drawn.
    pub fn set_look(&mut self, emitter: EmitterId, look: Look) {
        self.change(emitter, |running| running.definition.look = look);
    }

    /// Makes `origin` the new (0, 0), so that an endless world stays within [`limits::WORLD`].
    ///
    /// Nothing changes but the numbers: particles, emitters, flows, this tick's commands so far and
    /// reports on their way all move together.
    pub fn shift_origin(&mut self, origin: IVec2) {
        let distance = origin.as_vec2().abs().max_element();
        if let Err(error) = within("a shift of the origin", distance, 0.0, limits::WORLD) {
            return self.fail(error);
        }
        self.origin = self.origin.wrapping_add(origin);
        self.emitters.iter_mut().for_each(|running| running.shift_origin(origin));
        self.effects.iter_mut().for_each(|playing| playing.position -= origin.as_vec2());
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
        for running in &mut self.emitters {
            running.forget_read_reports();
            if self.has_commands {
                running.end_tick();
            }
        }
    }

    /// The number of this tick, from 0, not counting held ones.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What touched a collider [`REPORT_DELAY`] ticks ago: nothing, if it was not placed then.
    pub fn contacts(&self, emitter: EmitterId, id: ColliderId) -> Contacts {
        let report = self.get(emitter).and_then(|running| find(&running.contacts, id));
        report.map_or(Contacts::none(self.tick.saturating_sub(REPORT_DELAY)), |it| it.read())
    }

    /// The emitter's particles that died [`REPORT_DELAY`] ticks ago, if it
    /// [reports its deaths](Emitter::reports_deaths).
    pub fn deaths(&self, emitter: EmitterId) -> Deaths {
        Deaths::new(self.get(emitter).map(|running| running.deaths.read()).unwrap_or_default())
    }

    /// How many of the emitter's particles were alive [`REPORT_DELAY`] ticks ago.
    pub fn live(&self, emitter: EmitterId) -> u32 {
        self.get(emitter).map_or(0, |running| running.live)
    }

    /// How many particles of all emitters were alive [`REPORT_DELAY`] ticks ago.
    pub fn total_live(&self) -> u32 {
        self.emitters.iter().map(|running| running.live).sum()
    }

    /// How many of the emitter's births found no slot [`REPORT_DELAY`] ticks ago.
    pub fn refused(&self, emitter: EmitterId) -> u32 {
        self.get(emitter).map_or(0, |running| running.refused.read())
    }

    /// Fails as adding emitters with `capacity` slots in all would, if main memory could not hold
    /// them. The answer depends on the machine, so it is for menus and not for games.
    pub fn check_room(capacity: u32) -> Result<()> {
        memory::admit(0, capacity.into(), true)
    }

    /// Asks for the hash of all particles as this tick leaves them. It comes two ticks later, whether
    /// or not those are held.
    pub(crate) fn request_hash(&mut self) {
        self.wants_hash = true;
    }

    #[cfg(feature = "shell")]
    pub(crate) fn take_hash(&mut self) -> Option<u64> {
        self.hashes.pop_front()
    }

    /// An emitter's look, and the seconds on its clock `rewind` of a tick ago.
    pub(crate) fn look(&self, emitter: EmitterId, rewind: f32) -> Option<(&Look, f64)> {
        let Running { definition, clock, .. } = self.get(emitter)?;
        Some((&definition.look, clock.seconds_since(0) - f64::from(rewind * clock.rate() * TICK)))
    }

    fn index_of(&self, emitter: EmitterId) -> Option<usize> {
        self.emitters.binary_search_by_key(&emitter.0, |running| running.serial).ok()
    }

    fn get(&self, emitter: EmitterId) -> Option<&Running> {
        self.index_of(emitter).map(|index| &self.emitters[index])
    }

    pub(super) fn get_mut(&mut self, emitter: EmitterId) -> Option<&mut Running> {
        self.index_of(emitter).map(|index| &mut self.emitters[index])
    }

    fn change(&mut self, emitter: EmitterId, change: impl FnOnce(&mut Running)) {
        self.command(emitter, |running| {
            change(running);
            Ok(())
        });
    }

    fn command(&mut self, emitter: EmitterId, command: impl FnOnce(&mut Running) -> Result<()>) {
        self.has_commands = true;
        if let Err(error) = self.get_mut(emitter).ok_or(Error::StaleEmitter).and_then(command) {
            self.fail(error);
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.misuse.get_or_insert(error);
    }
}
