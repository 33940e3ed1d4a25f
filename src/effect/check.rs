//! The rules for a whole effect, on top of each value's [range](super::ranges).

use super::ranges::{
    self, Checked, Flaw, TURNING, angles, count, each, either_way, inside, number, rule,
};
use super::{Area, Effect, Emitter, Facing, Look};
use crate::limits::{self, LIFETIME, WORLD};
use crate::math::{Color, Rect};

const STOPS: u32 = 256;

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
        let colliders = |it: &Emitter| it.colliders.len() as u64;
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
    let is_upright = |key, area: Option<Rect>| {
        rule(
            key,
            area.is_none_or(|it| it.min.cmple(it.max).all()),
            "its min must not be past its max",
        )
    };
    count("capacity", it.capacity.into(), limits::PARTICLES)?;
    count("colliders", it.colliders.len() as u64, limits::COLLIDERS)?;
    ranges::emitter(it)?;
    number("duration", it.duration, 0.0, f32::MAX)?;
    rule("wraps", !it.wraps || it.bounds.is_some(), "it needs bounds to wrap at")?;
    is_upright("bounds", it.bounds)?;
    is_upright(
        "source.area.box",
        if let Area::Box(area) = it.source.area { Some(area) } else { None },
    )?;
    each("colliders", &it.colliders, |one| {
        let namesakes = it.colliders.iter().filter(|other| other.id == one.id).count();
        rule("id", namesakes == 1, "another collider has this id")
    })?;
    inside("look", look(&it.look))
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

fn total(what: &str, count: u64, most: u32) -> Checked {
    rule(
        "emitter",
        count <= u64::from(most),
        format_args!("there are {count} {what} in all, and the limit is {most}"),
    )
}
