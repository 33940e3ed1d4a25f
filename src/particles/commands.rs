//! What a scene can tell its particles, and ask of them.

use std::collections::VecDeque;

use super::live_emitter::{LiveEmitter, find};
use super::memory;
use super::plan::colliders::Outline;
use super::report::{Contacts, Deaths, REPORT_DELAY};
use crate::effect::ranges;
use crate::effect::{ColliderId, Emitter, Force, Look, Response, Shape, Shot, Source};
use crate::error::{Error, Result, within};
use crate::kernels::TIME_BITS;
use crate::limits;
use crate::math::{IVec2, Rect, Rng, Vec2};
use crate::tiles::TileGrid;
use crate::time::TICK;
use crate::warnings::Warnings;

/// An emitter that was added to [`Particles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmitterId(pub(crate) u64);

/// An effect that is being played.
#[derive(Debug)]
pub(super) struct LiveEffect {
    pub position: Vec2,
    pub serials: std::ops::Range<u64>,
    /// Ticks for which none of its emitters has been busy.
    pub quiet: u64,
}

/// A scene's particles, as its tick sees them: commands go in and reports come out.
///
/// Commands take effect when the tick ends. They return no error; a bad one ends the run with an
/// [`Error`] that names it. Reports of an emitter that has gone are empty.
#[derive(Debug)]
pub struct Particles {
    /// In the order that they were added.
    pub(super) emitters: Vec<LiveEmitter>,
    pub(super) effects: Vec<LiveEffect>,
    pub(super) tick: u64,
    pub(super) held: bool,
    /// Whether an emitter has had a command since this tick began.
    pub(super) has_commands: bool,
    pub(super) misuse: Option<Error>,
    pub(crate) warnings: Warnings,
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
            warnings: Warnings::default(),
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
        let checked = ranges::emitter(&emitter);
        let id = self.start(emitter);
        self.command(id, |live| live.check("add", checked).map(|()| live.burst()));
        id
    }

    pub(super) fn start(&mut self, emitter: Emitter) -> EmitterId {
        let id = EmitterId(self.next_serial);
        self.next_serial += 1;
        self.emitters.push(LiveEmitter::new(id.0, self.seeds.bits() as u32, self.origin, emitter));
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
        self.command(emitter, |live| {
            live.check("emit", ranges::source(source))?;
            live.emit(source, count)
        });
    }

    /// Gives birth to a particle for each of `shots`, such as a [`Volley`](crate::effect::Volley)'s.
    pub fn fire(&mut self, emitter: EmitterId, shots: impl IntoIterator<Item = Shot>) {
        self.command(emitter, |live| {
            shots.into_iter().try_for_each(|shot| {
                live.check("fire", ranges::shot(&shot))?;
                live.fire(&shot)
            })
        });
    }

    /// Sets the point that the emitter's phases [aim](crate::effect::Phase::aims) at from now on.
    pub fn set_target(&mut self, emitter: EmitterId, target: Vec2) {
        let checked = ranges::finite("target", target.to_array());
        self.command(emitter, |live| {
            live.check("set_target", checked).map(|()| live.target = target)
        });
    }

    /// Moves the rectangle that particles die or wrap at.
    pub fn set_bounds(&mut self, emitter: EmitterId, bounds: Rect) {
        self.change(emitter, |live| live.definition.bounds = Some(bounds));
    }

    /// Applies a force for this tick, after the emitter's own. A shock wave runs on until spent.
    pub fn apply(&mut self, emitter: EmitterId, force: Force) {
        self.change(emitter, |live| live.apply(force));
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
        let shape = shape.into();
        self.change(emitter, |live| live.collide(id, Outline::Shape(shape), response));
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
        self.change(emitter, |live| live.collide(id, Outline::Tiles(grid.clone()), response));
    }

    /// Changes where, and how many times a second, the emitter gives birth by itself.
    pub fn set_stream(&mut self, emitter: EmitterId, source: Source, rate: f32) {
        self.command(emitter, |live| {
            live.check("set_stream", ranges::rate(rate))?;
            live.set_stream(source, rate)
        });
    }

    /// Changes how fast the emitter's time runs: its motion, forces, ageing and rate.
    pub fn set_time_scale(&mut self, emitter: EmitterId, scale: f32) {
        let checked = ranges::number("time scale", [scale], 0.0, limits::TIME_SCALE);
        self.command(emitter, |live| {
            live.check("set_time_scale", checked)?;
            live.clock.scale = (scale * (1 << TIME_BITS) as f32).round() as i32;
            Ok(())
        });
    }

    /// Changes how the emitter's particles are drawn.
    pub fn set_look(&mut self, emitter: EmitterId, look: Look) {
        self.change(emitter, |live| live.definition.look = look);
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
        self.emitters.iter_mut().for_each(|live| live.shift_origin(origin));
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
        for live in &mut self.emitters {
            live.forget_read_reports();
            if self.has_commands {
                live.end_tick();
            }
        }
    }

    /// The number of this tick, from 0, not counting held ones.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What touched a collider [`REPORT_DELAY`] ticks ago: nothing, if it was not placed then.
    pub fn contacts(&self, emitter: EmitterId, id: ColliderId) -> Contacts {
        let report = self.get(emitter).and_then(|live| find(&live.contacts, id));
        report.map_or(Contacts::none(self.tick.saturating_sub(REPORT_DELAY)), |it| it.read())
    }

    /// The emitter's particles that died [`REPORT_DELAY`] ticks ago, if it
    /// [reports its deaths](Emitter::reports_deaths).
    pub fn deaths(&self, emitter: EmitterId) -> Deaths {
        Deaths::new(self.get(emitter).map(|live| live.deaths.read()).unwrap_or_default())
    }

    /// How many of the emitter's particles were alive [`REPORT_DELAY`] ticks ago.
    pub fn live(&self, emitter: EmitterId) -> u32 {
        self.get(emitter).map_or(0, |live| live.live)
    }

    /// How many particles of all emitters were alive [`REPORT_DELAY`] ticks ago.
    pub fn total_live(&self) -> u32 {
        self.emitters.iter().map(|live| live.live).sum()
    }

    /// How many of the emitter's births found no slot [`REPORT_DELAY`] ticks ago.
    pub fn refused(&self, emitter: EmitterId) -> u32 {
        self.get(emitter).map_or(0, |live| live.refused.read())
    }

    /// What has been held to a limit or left out so far. Each cause is listed, and logged, once.
    pub fn warnings(&self) -> &[String] {
        self.warnings.all()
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
        let LiveEmitter { definition, clock, .. } = self.get(emitter)?;
        Some((&definition.look, clock.seconds_since(0) - f64::from(rewind * clock.rate() * TICK)))
    }

    fn index_of(&self, emitter: EmitterId) -> Option<usize> {
        self.emitters.binary_search_by_key(&emitter.0, |live| live.serial).ok()
    }

    fn get(&self, emitter: EmitterId) -> Option<&LiveEmitter> {
        self.index_of(emitter).map(|index| &self.emitters[index])
    }

    pub(super) fn get_mut(&mut self, emitter: EmitterId) -> Option<&mut LiveEmitter> {
        self.index_of(emitter).map(|index| &mut self.emitters[index])
    }

    fn change(&mut self, emitter: EmitterId, change: impl FnOnce(&mut LiveEmitter)) {
        self.command(emitter, |live| {
            change(live);
            Ok(())
        });
    }

    fn command(
        &mut self,
        emitter: EmitterId,
        command: impl FnOnce(&mut LiveEmitter) -> Result<()>,
    ) {
        self.has_commands = true;
        let done = self.get_mut(emitter).ok_or(Error::StaleEmitter).and_then(command);
        if let Err(error) = done {
            self.fail(error);
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.misuse.get_or_insert(error);
    }
}
