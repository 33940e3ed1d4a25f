use std::f32::consts::TAU;

use glam::{IVec2, IVec4, Vec2};

use super::forces::in_particle_time;
use super::units::{Clock, age, point, speed, velocity};
use crate::behaviour::op::tidy;
use crate::effect::{Area, Shot, Source};
use crate::kernels::{
    ALIVE, BOX, DISC, LINE, NEWBORN, ONE, PLACED, RING, SpawnRow, TAG_SHIFT, WAITING, WHOLE_TICK,
    scale2,
};
use crate::math::fixed::{to_fixed, to_fixed2, to_turns};

/// How some births are spread over a tick.
#[derive(Clone, Copy)]
pub struct Spread {
    /// The part of the tick that is left at the first birth.
    pub first_share: f64,
    /// The part of it from one birth to the next.
    pub spacing: f64,
    /// How far the source moved during the tick, and turned.
    pub travel: IVec2,
    pub swing: i32,
    /// The share of the source's velocity that the particles get.
    pub inherit: f32,
}

/// `row`, with its `count` births spread out.
pub fn spread(row: SpawnRow, count: u32, it: Spread, clock: Clock) -> SpawnRow {
    let fine = |share: f64| (share.clamp(0.0, 1.0) * f64::from(WHOLE_TICK)) as u32;
    let carried = scale2(in_particle_time(it.travel, clock.rate()), to_fixed(it.inherit));
    SpawnRow {
        first_share: fine(it.first_share),
        spacing: fine(it.spacing).min(fine(it.first_share) / (count.max(2) - 1)),
        travel: it.travel,
        swing: it.swing,
        velocity: row.velocity + carried,
        marker: NEWBORN,
        ..row
    }
}

/// Births that all come at the start of the tick.
fn at_once() -> SpawnRow {
    let axis = IVec2::X * ONE;
    SpawnRow { axis, first_share: WHOLE_TICK, marker: NEWBORN | PLACED, ..Default::default() }
}

/// The row for `source`, apart from its place among the tick's births. Its box and its jitter
/// are turned by `axis`.
pub fn spawn_row(source: &Source, axis: Vec2) -> SpawnRow {
    let (first, last) = source.directions.clone().into_inner();
    let slowest = speed(*source.speed.start());
    SpawnRow {
        velocity: velocity(source.velocity),
        jitter: velocity(source.jitter),
        axis: to_fixed2(axis),
        status: ALIVE | u32::from(source.tag) << TAG_SHIFT | age(source.age) as u32,
        angle: to_turns(first.midpoint(last)),
        fan: to_turns((last - first).min(TAU) / 2.0).min(i32::MAX as u32) as i32,
        slowest,
        speed_spread: speed(*source.speed.end()) - slowest,
        tag_spread: source.tag_spread.into(),
        data: data(source.data),
        ..area_row(source.area_of_births())
    }
}

fn data(numbers: [f32; 4]) -> IVec4 {
    numbers.map(|it| tidy(it) as i32).into()
}

fn area_row(area: Area) -> SpawnRow {
    let between = |area, start, end| {
        let (start, end) = (point(start), point(end));
        SpawnRow { area, center: (start + end) / 2, half_size: (end - start) / 2, ..at_once() }
    };
    let round = |area, center, inner, outer| SpawnRow {
        area,
        center: point(center),
        inner_radius: to_fixed(inner),
        radius_spread: to_fixed(outer) - to_fixed(inner),
        ..at_once()
    };
    match area {
        Area::Point(at) => between(LINE, at, at),
        Area::Line(start, end) => between(LINE, start, end),
        Area::Box(rect) => between(BOX, rect.min, rect.max),
        Area::Ring { center, inner, outer } => round(RING, center, inner, outer),
        Area::Circle(circle) => round(DISC, circle.center, 0.0, circle.radius),
    }
}

/// The same for one shot.
pub fn shot_row(shot: &Shot, clock: Clock) -> SpawnRow {
    // In whole ticks, so that the moment at which it sets off is known, and its look can follow from that.
    let delay = (age(shot.delay) as u32).next_multiple_of(clock.scale.max(1) as u32);
    SpawnRow {
        center: point(shot.position),
        velocity: velocity(shot.velocity),
        area: LINE,
        data: data(shot.data),
        status: ALIVE
            | u32::from(shot.tag) << TAG_SHIFT
            | if delay > 0 { WAITING | delay } else { 0 },
        ..at_once()
    }
}
