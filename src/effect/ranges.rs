//! The ranges within which the step is exact. Every value is checked here, from a file or from code,
//! before it is planned.

use std::fmt;

use super::{Area, Emitter, Force, Phase, Response, Shape, Shot, Source};
use crate::limits::{self, ACCELERATION, COLLIDER_SIZE, LIFETIME, ORBIT_RATE, SPEED, WORLD};
use crate::math::{Rect, Vec2};

/// The most that can be added to a rotation, or turned in a second.
pub(super) const TURNING: f32 = 10_000.0;

/// What is wrong with an [`Effect`](super::Effect).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The keys and indices that lead to it, with dots between them.
    pub key: String,
    /// What it should be.
    pub cause: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.key, self.cause)
    }
}

pub(crate) type Checked = Result<(), Flaw>;

pub(crate) fn emitter(it: &Emitter) -> Checked {
    rate(it.rate)?;
    let lifetime = it.lifetime.clone().map_or([0.0; 2], |range| range.into_inner().into());
    number("lifetime", lifetime, 0.0, LIFETIME)?;
    in_order("lifetime", lifetime)?;
    number("hit_radius", [it.hit_radius], 0.0, COLLIDER_SIZE)?;
    count("forces", it.forces.len() as u64, limits::FORCES)?;
    count("phases", it.phases.len() as u64, limits::PHASES)?;
    inside("source", source(&it.source))?;
    each("phases", &it.phases, phase)?;
    placements(it)
}

/// The parts of an emitter that can be carried out of the world while it runs.
pub(crate) fn placements(it: &Emitter) -> Checked {
    it.bounds.map_or(Ok(()), |bounds| rect("bounds", bounds))?;
    each("forces", &it.forces, force)?;
    each("colliders", &it.colliders, |one| shape(&one.shape).and(response(one.response)))
}

pub(crate) fn rate(rate: f32) -> Checked {
    number("rate", [rate], 0.0, u32::MAX as f32)
}

pub(crate) fn source(it: &Source) -> Checked {
    match it.area {
        Area::Point(at) => point("area.point", at),
        Area::Line(start, end) => point("area.line", start).and(point("area.line", end)),
        Area::Box(area) => rect("area.box", area),
        Area::Circle(disc) => point("area.circle.center", disc.center).and(number(
            "area.circle.radius",
            [disc.radius],
            0.0,
            WORLD,
        )),
        Area::Ring { center, inner, outer } => point("area.ring.center", center)
            .and(number("area.ring.inner", [inner], 0.0, WORLD))
            .and(number("area.ring.outer", [outer], inner, WORLD)),
    }?;
    either_way("velocity", it.velocity.to_array(), SPEED)?;
    either_way("jitter", it.jitter.to_array(), SPEED)?;
    either_way("speed", [*it.speed.start(), *it.speed.end()], SPEED)?;
    let directions = it.directions.clone().into_inner().into();
    in_order("directions", directions)?;
    finite("directions", directions)?;
    number("age", [it.age], 0.0, LIFETIME)
}

pub(crate) fn shot(it: &Shot) -> Checked {
    point("position", it.position)?;
    either_way("velocity", it.velocity.to_array(), SPEED)?;
    number("delay", [it.delay], 0.0, LIFETIME)
}

pub(crate) fn force(it: &Force) -> Checked {
    let radial = |center, strength, reach| {
        point("center", center)
            .and(either_way("strength", [strength], ACCELERATION))
            .and(number("reach", reach, 0.0, WORLD))
    };
    match *it {
        Force::Gravity(pull) => either_way("gravity", pull.to_array(), ACCELERATION),
        Force::Drag(drag) => number("drag", [drag], 0.0, 60.0),
        Force::Attractor { center, strength, reach } => {
            inside("attractor", radial(center, strength, reach))
        }
        Force::Vortex { center, strength, reach } => {
            inside("vortex", radial(center, strength, reach))
        }
        Force::Spiral { center, outward, clockwise } => point("spiral.center", center)
            .and(either_way("spiral.outward", outward, ACCELERATION))
            .and(either_way("spiral.clockwise", clockwise, ACCELERATION)),
        Force::Orbit { center, turn_rate, last_radius } => point("orbit.center", center)
            .and(angles("orbit.turn_rate", turn_rate, ORBIT_RATE))
            .and(number("orbit.last_radius", last_radius.into_iter().flatten(), 0.0, WORLD)),
        Force::Flow(flow) => either_way("flow.wind", flow.wind.to_array(), SPEED)
            .and(either_way("flow.swirl", [flow.swirl], SPEED))
            .and(number("flow.size", [flow.size], 16.0, WORLD))
            .and(number("flow.churn", [flow.churn], 0.0, 60.0))
            .and(number("flow.grip", [flow.grip], 0.0, 60.0)),
        Force::Shockwave(wave) => {
            inside("shockwave", radial(wave.center, wave.strength, Some(wave.reach)))
                .and(number("shockwave.speed", [wave.speed], 1.0, ACCELERATION))
                .and(number("shockwave.width", [wave.width], 0.0, WORLD))
        }
        Force::Deflector(field) => point("deflector.center", field.center)
            // A pointer can outrun any particle, so a high speed is held to the limit instead.
            .and(rule("deflector.velocity", !field.velocity.is_nan(), "it must be two numbers"))
            .and(number("deflector.core", [field.core], 1.0, WORLD))
            .and(number("deflector.reach", [field.reach], field.core + 1.0, WORLD)),
    }
}

fn phase(it: &Phase) -> Checked {
    let speed = it.speed.clone().into_inner().into();
    number("start", [it.start], 0.0, LIFETIME)
        .and(angles("turn", [it.turn], TURNING))
        .and(angles("turn_rate", [it.turn_rate], 20.0))
        .and(either_way("acceleration", [it.acceleration], ACCELERATION))
        .and(in_order("speed", speed))
        .and(either_way("speed", [speed[1]], SPEED))
}

pub(crate) fn shape(it: &Shape) -> Checked {
    let radius = |key, radius| number(key, [radius], 0.0, COLLIDER_SIZE);
    match *it {
        Shape::Circle(disc) => point("shape.circle.center", disc.center)
            .and(radius("shape.circle.radius", disc.radius)),
        Shape::Capsule(line) => point("shape.capsule", line.start.midpoint(line.end))
            .and(rule(
                "shape.capsule",
                line.start.distance(line.end) <= 2.0 * COLLIDER_SIZE,
                "it can be at most 4096 long",
            ))
            .and(radius("shape.capsule.radius", line.radius)),
        Shape::Box { center, size, angle } => point("shape.box.center", center)
            .and(number("shape.box.size", size.to_array(), 0.0, 2.0 * COLLIDER_SIZE))
            .and(finite("shape.box.angle", [angle])),
    }
}

pub(crate) fn response(it: Response) -> Checked {
    let kept = if let Response::Bounce(kept) = it { Some(kept) } else { None };
    number("response.bounce", kept, 0.0, 1.0)
}

pub(crate) fn rule(key: &str, holds: bool, cause: impl fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(Flaw { key: key.to_owned(), cause: cause.to_string() }) }
}

pub(crate) fn inside(key: impl fmt::Display, checked: Checked) -> Checked {
    checked.map_err(|flaw| Flaw { key: format!("{key}.{}", flaw.key), ..flaw })
}

pub(crate) fn each<T>(key: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, it)| inside(format_args!("{key}.{index}"), check(it)))
}

pub(crate) fn number(
    key: &str,
    values: impl IntoIterator<Item = f32>,
    least: f32,
    most: f32,
) -> Checked {
    values.into_iter().try_for_each(|value| {
        rule(
            key,
            (least..=most).contains(&value),
            format_args!("it is {value}, but must be from {least} to {most}"),
        )
    })
}

pub(crate) fn either_way(key: &str, values: impl IntoIterator<Item = f32>, most: f32) -> Checked {
    number(key, values, -most, most)
}

/// A file has them in degrees.
pub(crate) fn angles(key: &str, values: impl IntoIterator<Item = f32>, most: f32) -> Checked {
    values.into_iter().try_for_each(|value| {
        let [shown, limit] = [value.to_degrees(), most.to_degrees().floor()];
        rule(
            key,
            value.abs() <= most,
            format_args!("it is {shown}, but must be from -{limit} to {limit}"),
        )
    })
}

pub(crate) fn in_order(key: &str, [first, second]: [f32; 2]) -> Checked {
    rule(key, first <= second, "it must be two numbers, the smaller first")
}

pub(crate) fn point(key: &str, at: Vec2) -> Checked {
    either_way(key, at.to_array(), WORLD)
}

pub(crate) fn finite(key: &str, values: impl IntoIterator<Item = f32>) -> Checked {
    values.into_iter().try_for_each(|it| {
        rule(key, it.is_finite(), format_args!("it is {it}, but must be a number"))
    })
}

pub(crate) fn rect(key: &str, Rect { min, max }: Rect) -> Checked {
    point(key, min).and(point(key, max))
}

pub(crate) fn count(key: &str, count: u64, most: u32) -> Checked {
    rule(key, count <= u64::from(most), format_args!("that makes {count}, and the limit is {most}"))
}
