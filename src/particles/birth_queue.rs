//! One emitter's births: those that it has been asked for, and those of its own.

use glam::{DVec2, IVec2, Vec2};

use super::placement::Placement;
use super::plan::sources::{self, Spread};
use super::plan::{self, Clock};
use super::reviewer::Reviewer;
use super::tables::Tables;
use crate::effect::{Emitter, Pixels, Shot, Source, Transform, ranges};
use crate::kernels::{HAS_DELAYS, HAS_STREAM, NEWBORN, ONE, Span, SpawnRow, WORLD};
use crate::limits::{COLLIDER_SWEEP, GRID_CELLS};
use crate::math::fixed::to_fixed;
use crate::time::TICK_RATE;

/// What an emitter's own births depend on.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub definition: &'a Emitter,
    pub placement: Placement,
    pub clock: Clock,
    /// Births that were asked for wait until the emitter has been prewarmed.
    pub is_prewarming: bool,
}

#[derive(Debug, Default)]
pub struct BirthQueue {
    /// Where the emitter's origin was when it was given its source.
    pub anchor: DVec2,
    /// The source of a burst that is still to come, with its anchor.
    burst: Option<(Source, DVec2)>,
    /// Each with its count.
    asked: Vec<(SpawnRow, u32, Option<Pixels>)>,
    /// The fraction of a particle that the rate still owes, times the ticks in a second.
    owed: f64,
    /// The stream's centre and direction on the last step, if it ran.
    last_stream: Option<(IVec2, u32)>,
    /// The parts of the step that its births have called for so far.
    pub features: u32,
}

/// Takes the births of one step into the tables, as far as the pool could hold them.
pub struct Planned<'a> {
    tables: &'a mut Tables,
    room: u32,
    pub count: u32,
    /// Those beyond the whole capacity.
    pub surplus: u32,
}

impl Planned<'_> {
    fn add(&mut self, row: SpawnRow, count: u32, pixels: Option<&Pixels>, reviewer: &mut Reviewer) {
        let Some(row) = with_pixels(row, pixels, self.tables, reviewer) else { return };
        let born = count.min(self.room - self.count);
        self.surplus = self.surplus.saturating_add(count - born);
        if born > 0 {
            self.tables.spawns.push(SpawnRow { earlier: self.count, ..row });
            self.count += born;
        }
    }
}

impl BirthQueue {
    /// Gives birth to the emitter's burst on its next step.
    pub fn burst(&mut self, definition: &Emitter) {
        self.burst = (definition.burst > 0).then(|| (definition.source.clone(), self.anchor));
    }

    pub fn emit(&mut self, source: &Source, count: u32) {
        self.asked.push((sources::spawn_row(source, Vec2::X), count, source.pixels.clone()));
    }

    /// Spreads them evenly over the tick, in which `source` has moved by `travel`.
    pub fn emit_along(
        &mut self,
        source: &Source,
        count: u32,
        travel: Vec2,
        inherit: f32,
        clock: Clock,
    ) {
        let spacing = 1.0 / f64::from(count.max(1));
        let travel = plan::point(travel);
        let spread = Spread { first_share: 1.0 - spacing, spacing, travel, swing: 0, inherit };
        self.asked.push((
            sources::spread(sources::spawn_row(source, Vec2::X), count, spread, clock),
            count,
            source.pixels.clone(),
        ));
        self.features |= HAS_STREAM;
    }

    pub fn fire(&mut self, shot: &Shot, clock: Clock) {
        self.features |= plan::flag(HAS_DELAYS, shot.delay > 0.0);
        self.asked.push((sources::shot_row(shot, clock), 1, None));
    }

    /// Has the stream leave no trail on the way to where it is next.
    pub fn teleport(&mut self) {
        self.last_stream = None;
    }

    /// Moves what it holds by whole pixels. What leaves the world is dropped.
    pub fn move_by(&mut self, by: IVec2) {
        let moved = |at: IVec2| {
            let to = at.as_dvec2() + by.as_dvec2() * f64::from(ONE);
            (to.abs().max_element() <= WORLD.into()).then(|| to.as_ivec2())
        };
        self.asked.retain_mut(|(row, ..)| moved(row.center).map(|to| row.center = to).is_some());
        self.last_stream =
            self.last_stream.and_then(|(center, angle)| Some((moved(center)?, angle)));
    }

    /// Whether it has births to come.
    pub fn is_busy(&self, definition: &Emitter, clock: Clock) -> bool {
        self.burst.is_some() || !self.asked.is_empty() || is_streaming(definition, clock)
    }

    pub fn plan<'a>(
        &mut self,
        tables: &'a mut Tables,
        setting: Setting,
        reviewer: &mut Reviewer,
    ) -> Planned<'a> {
        let Setting { definition, placement, .. } = setting;
        let mut planned = Planned { tables, room: definition.capacity, count: 0, surplus: 0 };
        if let Some((source, anchor)) = self.burst.take()
            && let Some(row) = placed_row(&source, placement.since(anchor), "burst", reviewer)
        {
            planned.add(row, definition.burst, source.pixels.as_ref(), reviewer);
        }
        if !setting.is_prewarming {
            self.asked.drain(..).for_each(|(row, count, pixels)| {
                planned.add(row, count, pixels.as_ref(), reviewer)
            });
        }
        if let Some((row, count)) = self.stream(setting, reviewer) {
            planned.add(row, count, definition.source.pixels.as_ref(), reviewer);
        }
        planned
    }

    /// The one row that all of a step's children are born from.
    pub fn child_row(
        &self,
        tables: &mut Tables,
        setting: Setting,
        reviewer: &mut Reviewer,
    ) -> Option<SpawnRow> {
        let transform = setting.placement.transform().in_place();
        let row = placed_row(&setting.definition.source, transform, "set_stream", reviewer)?;
        with_pixels(
            SpawnRow { marker: NEWBORN, ..row },
            setting.definition.source.pixels.as_ref(),
            tables,
            reviewer,
        )
    }

    fn stream(&mut self, setting: Setting, reviewer: &mut Reviewer) -> Option<(SpawnRow, u32)> {
        let (Setting { definition, placement, clock, .. }, last) =
            (setting, self.last_stream.take());
        if !is_streaming(definition, clock) {
            return None;
        }
        let row =
            placed_row(&definition.source, placement.since(self.anchor), "set_stream", reviewer)?;
        self.last_stream = Some((row.center, row.angle));
        self.features |= HAS_STREAM;

        let (rate, whole) = (f64::from(definition.rate), f64::from(TICK_RATE));
        let (in_a_tick, until_first) = (rate * f64::from(clock.rate()), whole - self.owed);
        self.owed += rate * f64::from(clock.rate()).min(ticks_left(definition, clock));
        let due = (self.owed / whole) as u32;
        self.owed -= f64::from(due) * whole;
        let is_near = |(center, _): &(IVec2, u32)| {
            (row.center - center).abs().max_element() <= to_fixed(COLLIDER_SWEEP)
        };
        let (center, angle) = last.filter(is_near).unwrap_or((row.center, row.angle));
        let spread = Spread {
            first_share: 1.0 - until_first / in_a_tick,
            spacing: whole / in_a_tick,
            travel: row.center - center,
            swing: (row.angle.wrapping_sub(angle) as i32).max(-i32::MAX),
            inherit: definition.inherit_velocity,
        };
        (due > 0).then(|| (sources::spread(row, due, spread, clock), due))
    }
}

fn with_pixels(
    row: SpawnRow,
    pixels: Option<&Pixels>,
    tables: &mut Tables,
    reviewer: &mut Reviewer,
) -> Option<SpawnRow> {
    let Some(Pixels { list, .. }) = pixels else { return Some(row) };
    let Some(first) = tables.grids.find_or_add(list.digest, &list.all) else {
        reviewer.too_many("emit", "words of grids in a tick", GRID_CELLS / 16);
        return None;
    };
    Some(SpawnRow { pixels: Span { first, end: first + list.all.len() as u32 }, ..row })
}

fn placed_row(
    source: &Source,
    transform: Transform,
    call: &str,
    reviewer: &mut Reviewer,
) -> Option<SpawnRow> {
    let source = reviewer.admit(call, transform.source(source), ranges::source)?;
    Some(sources::spawn_row(&source, transform.axis))
}

fn is_streaming(definition: &Emitter, clock: Clock) -> bool {
    definition.rate > 0.0 && ticks_left(definition, clock) > 0.0
}

/// The ticks of its own time that are left of an emitter's duration.
fn ticks_left(definition: &Emitter, clock: Clock) -> f64 {
    let end = definition.duration.map_or(f64::INFINITY, f64::from);
    ((end - clock.seconds_since(0)) * f64::from(TICK_RATE)).max(0.0)
}
