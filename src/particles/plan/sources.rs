use std::f32::consts::TAU;

use super::units::{age, point, speed, velocity};
use crate::effect::{Area, Shot, Source};
use crate::kernels::{ALIVE, BOX, DISC, LINE, RING, SpawnRow, TAG_SHIFT, WAITING};
use crate::math::fixed::{to_fixed, to_turns};

/// The row for `source`, apart from its seed and its place among the tick's births.
pub fn spawn_row(source: &Source) -> SpawnRow {
    let (first, last) = source.directions.clone().into_inner();
    let slowest = speed(*source.speed.start());
    SpawnRow {
        velocity: velocity(source.velocity),
        jitter: velocity(source.jitter),
        status: ALIVE | u32::from(source.tag) << TAG_SHIFT | age(source.age) as u32,
        angle: to_turns(first.midpoint(last)),
        fan: to_turns((last - first).min(TAU) / 2.0).min(i32::MAX as u32) as i32,
        slowest,
        speed_spread: speed(*source.speed.end()) - slowest,
        tag_spread: source.tag_spread.into(),
        ..area_row(source.area)
    }
}

fn area_row(area: Area) -> SpawnRow {
    let between = |area, start, end| {
        let (start, end) = (point(start), point(end));
        SpawnRow {
            area,
            center: (start + end) / 2,
            half_size: (end - start) / 2,
            ..Default::default()
        }
    };
    let round = |area, center, inner, outer| SpawnRow {
        area,
        center: point(center),
        inner_radius: to_fixed(inner),
        radius_spread: to_fixed(outer) - to_fixed(inner),
        ..Default::default()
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
pub fn shot_row(shot: &Shot) -> SpawnRow {
    let delay = age(shot.delay) as u32;
    SpawnRow {
        center: point(shot.position),
        velocity: velocity(shot.velocity),
        area: LINE,
        status: ALIVE
            | u32::from(shot.tag) << TAG_SHIFT
            | if delay > 0 { WAITING | delay } else { 0 },
        ..Default::default()
    }
}
