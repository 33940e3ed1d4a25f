use std::f32::consts::TAU;

use glam::{IVec2, ivec2};

use super::{age, length, point, speed, velocity};
use crate::effect::{Area, Shot, Source};
use crate::error::{Result, within};
use crate::limits;
use crate::math::fixed::to_turns;
use crate::particles::tables::{ALIVE, BOX, DISC, LINE, RING, SpawnRow, TAG_SHIFT, WAITING};

/// The row for `source`, apart from its seed and its place among the tick's births.
pub fn spawn_row(source: &Source) -> Result<SpawnRow> {
    let between = |start, end| -> Result<(IVec2, IVec2)> {
        let (start, end) = (point("a source's corner", start)?, point("a source's corner", end)?);
        Ok(((start + end) / 2, (end - start) / 2))
    };
    let (area, (center, extent)) = match source.area {
        Area::Point(at) => (LINE, (point("a source's position", at)?, IVec2::ZERO)),
        Area::Line(start, end) => (LINE, between(start, end)?),
        Area::Box(rect) => (BOX, between(rect.min, rect.max)?),
        Area::Ring { center, inner, outer } => {
            within("a ring's outer radius", outer, inner, limits::WORLD)?;
            let [inner, outer] =
                [inner, outer].map(|it| length("a ring's radius", it, limits::WORLD));
            let inner = inner?;
            (RING, (point("a source's position", center)?, ivec2(inner, outer? - inner)))
        }
        Area::Circle(circle) => {
            let radius = length("a source's radius", circle.radius, limits::WORLD)?;
            (DISC, (point("a source's position", circle.center)?, ivec2(radius, 0)))
        }
    };
    let (first, last) = source.directions.clone().into_inner();
    let fan = within("the width of a source's directions", last - first, 0.0, f32::MAX)?.min(TAU);
    let slowest = speed("a source's speed", *source.speed.start())?;
    Ok(SpawnRow {
        center,
        extent,
        velocity: velocity("a source's velocity", source.velocity)?,
        jitter: velocity("a source's jitter", source.jitter)?,
        area,
        status: ALIVE
            | u32::from(source.tag) << TAG_SHIFT
            | age("a source's age", source.age, 0.0)? as u32,
        angle: to_turns(first.midpoint(last)),
        fan: to_turns(fan / 2.0).min(i32::MAX as u32) as i32,
        slowest,
        tag_spread: source.tag_spread.into(),
        speed_spread: speed("a source's speed", *source.speed.end())? - slowest,
        ..Default::default()
    })
}

/// The same for one shot.
pub fn shot_row(shot: &Shot) -> Result<SpawnRow> {
    let delay = age("a shot's delay", shot.delay, 0.0)? as u32;
    Ok(SpawnRow {
        center: point("a shot's position", shot.position)?,
        velocity: velocity("a shot's velocity", shot.velocity)?,
        area: LINE,
        status: ALIVE
            | u32::from(shot.tag) << TAG_SHIFT
            | if delay > 0 { WAITING | delay } else { 0 },
        ..Default::default()
    })
}
