//! Finds what is out of range in an effect before it runs, by the keys of its file.

use std::fmt;

use super::{Area, Collider, Effect, Emitter, Facing, Force, Look, Phase, Response, Shape, Source};
use crate::limits::{self, ACCELERATION, COLLIDER_SIZE, LIFETIME, ORBIT_RATE, SPEED, WORLD};
use crate::math::{Color, Rect, Vec2};

/// The most that can be added to a rotation, or turned in a second.
const TURNING: f32 = 10_000.0;
const STOPS: u32 = 256;

/// What is wrong with an [`Effect`].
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

type Checked = Result<(), Flaw>;

impl Effect {
    /// Finds the first value that is past its [limit](limits), or that breaks a rule.
    pub fn check(&self) -> Result<(), Flaw> {
        rule("emitter", !self.emitters.is_empty(), "an effect needs at least one")?;
        count("emitter", self.emitters.len() as u64, limits::EFFECT)?;
        let capacities = self.capacities();
        each("emitter", &self.emitters, emitter)?;
        (0..self.emitters.len()).try_for_each(|index| {
            inside(format_args!("emitter.{index}"), self.kinship(index, &capacities))
        })?;
        let sum = |of: &dyn Fn(usize) -> u64| (0..self.emitters.len()).map(of).sum();
        let is_parent =
            |index| (0..self.emitters.len()).any(|child| self.parent_of(child) == Some(index));
        let colliders = |it: &Emitter| it.colliders.len() as u64 + u64::from(it.reports_deaths);
        total("slots", sum(&|index| capacities[index]), limits::PARTICLES)?;
        total(
            "slots of parents",
            sum(&|index| if is_parent(index) { capacities[index] } else { 0 }),
            limits::PARENTS,
        )?;
        total("colliders", sum(&|index| colliders(&self.emitters[index])), limits::COLLIDERS)
    }

    fn kinship(&self, index: usize, capacities: &[u64]) -> Checked {
        let (it, earlier) = (&self.emitters[index], &self.emitters[..index]);
        let is_unique = it.name.is_empty() || earlier.iter().all(|other| other.name != it.name);
        rule("name", is_unique, "an earlier emitter has this name")?;
        let Some(parent) = &it.parent else { return Ok(()) };
        let Some(row) = self.parent_of(index) else {
            return rule(
                "parent.emitter",
                false,
                format_args!("no earlier emitter is named {:?}", parent.emitter),
            );
        };
        rule("rate", it.rate == 0.0, "an emitter with a parent has no births of its own")?;
        rule("burst", it.burst == 0, "an emitter with a parent has no births of its own")?;
        number("parent.count", [parent.count as f32], 1.0, limits::BROOD as f32)?;
        either_way("parent.inherit", [parent.inherit], 1.0)?;
        let most = limits::PARENT;
        rule(
            "parent.emitter",
            capacities[row] <= u64::from(most),
            format_args!("a parent can have at most {most} slots"),
        )?;
        count("parent.count", capacities[index], limits::PARTICLES)
    }
}

fn emitter(it: &Emitter) -> Checked {
    count("capacity", it.capacity.into(), limits::PARTICLES)?;
    number("rate", [it.rate], 0.0, limits::PARTICLES as f32)?;
    number("duration", it.duration, 0.0, f32::MAX)?;
    let lifetime = it.lifetime.clone().map_or([0.0; 2], |range| range.into_inner().into());
    number("lifetime", lifetime, 0.0, LIFETIME)?;
    in_order("lifetime", lifetime)?;
    it.bounds.map_or(Ok(()), |bounds| rect("bounds", bounds))?;
    rule("wraps", !it.wraps || it.bounds.is_some(), "it needs bounds to wrap at")?;
    number("hit_radius", [it.hit_radius], 0.0, COLLIDER_SIZE)?;
    count("forces", it.forces.len() as u64, limits::FORCES)?;
    count("phases", it.phases.len() as u64, limits::PHASES)?;
    count("colliders", it.colliders.len() as u64, limits::COLLIDERS)?;
    inside("source", source(&it.source))?;
    each("forces", &it.forces, force)?;
    each("phases", &it.phases, phase)?;
    each("colliders", &it.colliders, |one| {
        let namesakes = it.colliders.iter().filter(|other| other.id == one.id).count();
        rule("id", namesakes == 1, "another collider has this id")?;
        collider(one, it.hit_radius)
    })?;
    inside("look", look(&it.look))
}

fn source(it: &Source) -> Checked {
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
    angles("directions", directions, TURNING)?;
    number("age", [it.age], 0.0, LIFETIME)
}

fn force(it: &Force) -> Checked {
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
            .and(either_way("deflector.velocity", field.velocity.to_array(), SPEED))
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
        .and(number("speed", speed, 0.0, SPEED))
}

fn collider(it: &Collider, hit_radius: f32) -> Checked {
    let radius = |key, radius| number(key, [radius], 0.0, COLLIDER_SIZE - hit_radius);
    match it.shape {
        Shape::Circle(disc) => point("shape.circle.center", disc.center)
            .and(radius("shape.circle.radius", disc.radius)),
        Shape::Capsule(line) => point("shape.capsule.start", line.start)
            .and(point("shape.capsule.end", line.end))
            .and(rule(
                "shape.capsule",
                line.start.distance(line.end) <= 2.0 * COLLIDER_SIZE,
                "it can be at most 4096 long",
            ))
            .and(radius("shape.capsule.radius", line.radius)),
        Shape::Box { center, size, angle } => point("shape.box.center", center)
            .and(number("shape.box.size", size.to_array(), 0.0, 2.0 * COLLIDER_SIZE))
            .and(angles("shape.box.angle", [angle], TURNING)),
    }?;
    let kept = if let Response::Bounce(kept) = it.response { Some(kept) } else { None };
    number("response.bounce", kept, 0.0, 1.0)
}

fn look(it: &Look) -> Checked {
    let channels = |Color { r, g, b, a }| [r, g, b, a];
    let colors = it.colors.iter().flat_map(|ramp| ramp.stops());
    count("color", it.colors.len() as u64, 256)?;
    let stops = it.colors.iter().map(|ramp| ramp.stops().len());
    count("color", stops.max().unwrap_or(0) as u64, STOPS)?;
    count("size", it.size.stops().len() as u64, STOPS)?;
    count("rotation", it.rotation.stops().len() as u64, STOPS)?;
    count("texture", it.sprites.len() as u64, if it.flipbook { 64 } else { 256 })?;
    rule(
        "color",
        colors.flat_map(|stop| channels(stop.1)).all(|it| (0.0..=4.0).contains(&it)),
        "its brightness must be from 0 to 4",
    )?;
    number("size", it.size.stops().iter().map(|stop| stop.1), 0.0, WORLD)?;
    number("size_spread", [it.size_spread], 0.0, 1.0)?;
    angles("rotation", it.rotation.stops().iter().map(|stop| stop.1), TURNING)?;
    angles(
        "facing.spin",
        if let Facing::Spin(rate) = it.facing { Some(rate) } else { None },
        TURNING,
    )?;
    number("stretch", [it.stretch], 0.0, 10.0)?;
    number("cycle", it.cycle, 0.01, LIFETIME)?;
    number("variety.color", it.variety.color.into_iter().flat_map(channels), 0.0, 4.0)?;
    number("variety.size", it.variety.size, 0.0, WORLD)?;
    angles("variety.rotation", it.variety.rotation, TURNING)
}

fn rule(key: &str, holds: bool, cause: impl fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(Flaw { key: key.to_owned(), cause: cause.to_string() }) }
}

fn inside(key: impl fmt::Display, checked: Checked) -> Checked {
    checked.map_err(|flaw| Flaw { key: format!("{key}.{}", flaw.key), ..flaw })
}

fn each<T>(key: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, it)| inside(format_args!("{key}.{index}"), check(it)))
}

fn number(key: &str, values: impl IntoIterator<Item = f32>, least: f32, most: f32) -> Checked {
    values.into_iter().try_for_each(|value| {
        rule(
            key,
            (least..=most).contains(&value),
            format_args!("it is {value}, but must be from {least} to {most}"),
        )
    })
}

fn either_way(key: &str, values: impl IntoIterator<Item = f32>, most: f32) -> Checked {
    number(key, values, -most, most)
}

/// A file has them in degrees.
fn angles(key: &str, values: impl IntoIterator<Item = f32>, most: f32) -> Checked {
    values.into_iter().try_for_each(|value| {
        let [shown, limit] = [value.to_degrees(), most.to_degrees().floor()];
        rule(
            key,
            value.abs() <= most,
            format_args!("it is {shown}, but must be from -{limit} to {limit}"),
        )
    })
}

fn in_order(key: &str, [first, second]: [f32; 2]) -> Checked {
    rule(key, first <= second, "it must be two numbers, the smaller first")
}

fn point(key: &str, at: Vec2) -> Checked {
    either_way(key, at.to_array(), WORLD)
}

fn rect(key: &str, Rect { min, max }: Rect) -> Checked {
    point(key, min).and(point(key, max)).and(rule(
        key,
        min.cmple(max).all(),
        "its min must not be past its max",
    ))
}

fn count(key: &str, count: u64, most: u32) -> Checked {
    rule(key, count <= u64::from(most), format_args!("that makes {count}, and the limit is {most}"))
}

fn total(what: &str, count: u64, most: u32) -> Checked {
    rule(
        "emitter",
        count <= u64::from(most),
        format_args!("there are {count} {what} in all, and the limit is {most}"),
    )
}
