//! The rules for a whole effect, on top of each value's [range](super::ranges).

use super::ranges::{self, TURNING};
use super::review::{Flaw, Review};
use super::{Area, Driver, Effect, Emitter, Facing, Finish, Look, Ribbon};
use crate::limits::{self, LIFETIME, WORLD};
use crate::math::{Color, Rect};

const STOPS: u32 = 256;

impl Effect {
    /// Finds a value that is past its [limit](limits), or that breaks a rule.
    pub fn check(&self) -> Result<(), Flaw> {
        Review::strictly(|review| {
            review.rule("emitter", !self.emitters.is_empty(), "an effect needs at least one");
            review.count("emitter", self.emitters.len(), limits::EFFECT);
        })?;
        let capacities = self.capacities();
        for (index, it) in self.emitters.iter().enumerate() {
            Review::strictly(|review| {
                review.inside(format_args!("emitter.{index}"), |review| {
                    emitter(review, it);
                    self.kinship(review, index, &capacities);
                    let (most, has_ribbons) = (limits::RIBBONS, it.look.ribbon.is_some());
                    let cause = format_args!("its emitter can have at most {most} slots");
                    review.rule(
                        "look.ribbon",
                        !has_ribbons || capacities[index] <= u64::from(most),
                        cause,
                    );
                });
            })?;
        }
        let colliders = self.emitters.iter().map(|it| it.colliders.len() as u64);
        Review::strictly(|review| {
            total(review, "slots", capacities.iter().sum(), limits::PARTICLES);
            total(review, "slots of parents", self.parent_slots(&capacities), limits::PARENTS);
            total(review, "colliders", colliders.sum(), limits::PIECES);
        })
    }

    /// The capacity of its emitters that have children.
    pub(crate) fn parent_slots(&self, capacities: &[u64]) -> u64 {
        let mut is_parent = [false; limits::EFFECT as usize];
        (0..self.emitters.len())
            .filter_map(|it| self.parent_of(it))
            .for_each(|it| is_parent[it] = true);
        capacities.iter().zip(is_parent).filter_map(|(slots, counts)| counts.then_some(slots)).sum()
    }

    fn kinship(&self, review: &mut Review, index: usize, capacities: &[u64]) {
        const BARREN: &str = "an emitter with a parent has no births of its own";
        let (it, earlier) = (&self.emitters[index], &self.emitters[..index]);
        let is_unique = it.name.is_empty() || earlier.iter().all(|other| other.name != it.name);
        review.rule("name", is_unique, "an earlier emitter has this name");
        let strikes = it.strikes.iter().map(|it| ("strikes", &it.target));
        for (key, name) in strikes.chain(it.watches.iter().map(|it| ("watches", &it.emitter))) {
            let is_open = self.emitters.iter().any(|it| it.name == *name && it.bounds.is_none());
            review.rule(
                key,
                !is_open,
                format_args!("{name:?} needs `bounds`, which its grid covers"),
            );
        }
        let Some(parent) = &it.parent else { return };
        let Some(row) = self.parent_of(index) else {
            let cause = format_args!("no earlier emitter is named {:?}", parent.emitter);
            return review.rule("parent.emitter", false, cause);
        };
        review.rule("rate", it.rate == 0.0, BARREN);
        review.rule("burst", it.burst == 0, BARREN);
        review.numbers("parent.count", [parent.count as f32], 1.0, limits::BROOD as f32);
        review.numbers("parent.inherit", [parent.inherit], -1.0, 1.0);
        let most = limits::PARENT;
        let cause = format_args!("a parent can have at most {most} slots");
        review.rule("parent.emitter", capacities[row] <= u64::from(most), cause);
        if review.flaw.is_none() {
            let slots = capacities[index].try_into().unwrap_or(usize::MAX);
            review.count("parent.count", slots, limits::PARTICLES);
        }
    }
}

fn emitter(review: &mut Review, it: &Emitter) {
    let mut is_upright = |key, area: Option<Rect>| {
        let holds = area.is_none_or(|it| !it.min.cmpgt(it.max).any());
        review.rule(key, holds, "its min must not be past its max");
    };
    is_upright("bounds", it.bounds);
    is_upright(
        "source.area.box",
        if let Area::Box(area) = it.source.area { Some(area) } else { None },
    );
    review.count("capacity", it.capacity as usize, limits::PARTICLES);
    ranges::emitter(review, it);
    review.rule("wraps", !it.wraps || it.bounds.is_some(), "it needs bounds to wrap at");
    review.inside("look", |review| look(review, &it.look));
}

fn look(review: &mut Review, it: &Look) {
    let channels = |Color { r, g, b, a }| [r, g, b, a];
    let colors = it.colors.iter().flat_map(|ramp| ramp.stops());
    review.count("color", it.colors.len(), 256);
    it.colors.iter().for_each(|ramp| review.count("color", ramp.stops().len(), STOPS));
    review.count("size", it.size.stops().len(), STOPS);
    review.count("rotation", it.rotation.stops().len(), STOPS);
    review.count("texture", it.sprites.len(), if it.flipbook { 64 } else { 256 });
    review.rule(
        "color",
        colors.flat_map(|stop| channels(stop.1)).all(|it| (0.0..=4.0).contains(&it)),
        "its brightness must be from 0 to 4",
    );
    review.numbers("size", it.size.stops().iter().map(|stop| stop.1), 0.0, WORLD);
    review.numbers("size_spread", [it.size_spread], 0.0, 1.0);
    it.rotation.stops().iter().for_each(|stop| review.angle("rotation", &mut { stop.1 }, TURNING));
    if let Facing::Spin(mut rate) = it.facing {
        review.angle("facing.spin", &mut rate, TURNING);
    }
    if let Facing::Ways(ways) = it.facing {
        review.numbers("facing.ways", [ways.into()], 1.0, 32.0);
        let is_even = it.sprites.len().is_multiple_of(ways.into());
        review.rule("facing.ways", is_even, "each must have as many of the sprites");
    }
    review.numbers("light", [it.light], 0.0, crate::limits::LIGHT);
    review.numbers("shadow", it.shadow.into_iter().flat_map(channels), 0.0, 1.0);
    review.numbers("flash", channels(it.flash), 0.0, 4.0);
    if let Some(Finish::Liquid(liquid)) = it.finish {
        review.numbers("finish.liquid.edge", [liquid.edge], 0.0, 1.0);
        review.numbers("finish.liquid.foam", [liquid.foam], 0.0, 1.0);
        review.numbers("finish.liquid.refraction", [liquid.refraction], 0.0, 100.0);
        review.numbers("finish.liquid.glow", [liquid.glow], 0.0, 1.0);
    }
    match it.driver {
        Driver::Age => {}
        Driver::Speed(range) => review.finite("driver.speed", range),
        Driver::Data { index, range } => {
            review.numbers("driver.data.index", [index.into()], 0.0, 3.0);
            review.finite("driver.data.range", range);
        }
    }
    review.numbers("trail", [it.trail], 0.0, limits::TRAIL);
    it.ribbon.iter().for_each(|it| review.inside("ribbon", |review| ribbon(review, it)));
    review.numbers("stretch", [it.stretch], 0.0, 10.0);
    review.numbers("cycle", it.cycle, 0.01, LIFETIME);
    review.numbers("variety.color", it.variety.color.into_iter().flat_map(channels), 0.0, 4.0);
    review.numbers("variety.size", it.variety.size, 0.0, WORLD);
    for mut turn in it.variety.rotation {
        review.angle("variety.rotation", &mut turn, TURNING);
    }
}

fn ribbon(review: &mut Review, it: &Ribbon) {
    review.numbers("seconds", [it.seconds], 0.0, limits::TRAIL);
    review.count("width", it.width.stops().len(), STOPS);
    review.count("color", it.color.stops().len(), STOPS);
    review.numbers("width", it.width.stops().iter().map(|stop| stop.1), 0.0, WORLD);
    let mut channels = it.color.stops().iter().flat_map(|(_, it)| [it.r, it.g, it.b, it.a]);
    let is_sound = channels.all(|it| (0.0..=4.0).contains(&it));
    review.rule("color", is_sound, "its brightness must be from 0 to 4");
}

fn total(review: &mut Review, what: &str, count: u64, most: u32) {
    let cause = format_args!("there are {count} {what} in all, and the limit is {most}");
    review.rule("emitter", count <= u64::from(most), cause);
}
