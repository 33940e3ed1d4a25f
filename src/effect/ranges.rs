//! The ranges within which the step is exact. Every value is reviewed here, from a file or from code,
//! before it is planned.

use super::review::Review;
use super::{
    Area, Crowd, Emitter, Field, Force, Look, Matter, Phase, Response, Shape, Shot, Source, Strike,
};
use crate::limits::{self, ACCELERATION, COLLIDER_SIZE, LIFETIME, ORBIT_RATE, SPEED, WORLD};
use crate::math::{Rect, Vec2};

/// The most that can be added to a rotation, or turned in a second.
pub(super) const TURNING: f32 = 10_000.0;

pub(crate) fn emitter(review: &mut Review, it: &Emitter) {
    rate(review, &mut { it.rate });
    let mut lifetime = it.lifetime.clone().map_or([0.0; 2], |range| range.into_inner().into());
    review.numbers("lifetime", lifetime, 0.0, LIFETIME);
    review.in_order("lifetime", &mut lifetime);
    review.numbers("duration", it.duration, 0.0, f32::INFINITY);
    review.numbers("prewarm", [it.prewarm], 0.0, limits::PREWARM);
    review.numbers("inherit_velocity", [it.inherit_velocity], -1.0, 1.0);
    review.numbers("hit_radius", [it.hit_radius], 0.0, COLLIDER_SIZE);
    review.count("most_hits", it.most_hits as usize, limits::MOST_HITS);
    review.count("forces", it.forces.len(), limits::FORCES);
    review.count("phases", it.phases.len(), limits::PHASES);
    review.count("colliders", it.colliders.len(), limits::COLLIDERS);
    review.count("params", it.params.len(), limits::PARAMS);
    review.count("fields", it.fields.len(), limits::FIELDS);
    review.count("strikes", it.strikes.len(), limits::TARGETS);
    review.count("watches", it.watches.len(), limits::WATCHES);
    review.numbers("health", it.health.map(|it| it as f32), 1.0, limits::HEALTH as f32);
    if review.is_beyond_mending {
        return;
    }
    review.inside("source", |review| source(review, &mut it.source.clone()));
    review.each("phases", &it.phases, phase);
    it.bounds.into_iter().for_each(|mut it| bounds(review, &mut it));
    if let Some(own) = &it.matter {
        review.rule("matter", it.bounds.is_some(), "it needs `bounds`, which its grid covers");
        review.inside("matter", |review| matter(review, own));
    }
    if let Some(own) = &it.crowd {
        review.rule("crowd", it.bounds.is_some(), "it needs `bounds`, which its grids cover");
        review.rule("crowd", it.matter.is_none(), "an emitter cannot be both a crowd and matter");
        review.inside("crowd", |review| crowd(review, own));
    }
    review.each("strikes", &it.strikes, |review, it| strike(review, it));
    review.each("watches", &it.watches, |review, it| {
        review.rule("emitter", !it.emitter.is_empty(), "it must be an emitter's name");
        review.numbers("reach", [it.reach], 1.0, limits::SIGHT);
    });
    if let Some(tiles) = &it.tiles {
        review.inside("tiles", |review| {
            review.place("corner", tiles.grid.bounds().min);
            response(review, &mut { tiles.response });
            let is_taken = it.colliders.iter().any(|other| other.id == tiles.id);
            review.rule("id", !is_taken, "another collider has this id");
        });
    }
    review.finite("params", it.params.iter().flatten().copied());
    review.each("fields", &it.fields, |review, it| field(review, it));
    review.each("forces", &it.forces, force);
    review.each("colliders", &it.colliders, |review, one| {
        shape(review, &mut one.shape);
        response(review, &mut one.response);
        let namesakes = it.colliders.iter().filter(|other| other.id == one.id).count();
        review.rule("id", namesakes == 1, "another collider has this id");
    });
    review.inside("look", |review| sheet(review, &it.look));
}

fn matter(review: &mut Review, it: &Matter) {
    review.numbers("spacing", [it.spacing], limits::SPACING.start, limits::SPACING.end);
    review.numbers("weight", [it.weight], 0.25, 8.0);
    review.numbers("viscosity", [it.viscosity], 0.0, 100_000.0);
    review.numbers("friction", [it.friction], 0.0, 1.0);
    if let Some(cell) = it.cell {
        let cause = format_args!("it is {cell}, but must be 1, 2, 4, 8, 16, 32 or 64");
        review.rule("cell", cell.is_power_of_two() && cell <= 64, cause);
        review.rule(
            "cell",
            cell as f32 >= 2.0 * it.spacing,
            "it must be at least twice the spacing",
        );
    }
}

fn crowd(review: &mut Review, it: &Crowd) {
    if it.spacing != 0.0 {
        review.numbers("spacing", [it.spacing], limits::SPACING.start, limits::CROWD_SPACING);
    }
    review.numbers("speed", [it.speed], 0.0, SPEED);
    review.numbers("speed_spread", [it.speed_spread], 0.0, 1.0);
    review.numbers("agility", [it.agility], 0.0, 600.0);
    review.numbers("wariness", [it.wariness], 0.0, WORLD);
    points(review, "goals", &it.goals);
    points(review, "threats", &it.threats);
    if let Some(flock) = it.flock {
        review.numbers("flock.sight", [flock.sight], 1.0, limits::SIGHT);
        review.numbers("flock.separation", [flock.separation], 0.0, 8.0);
        review.numbers("flock.alignment", [flock.alignment], 0.0, 8.0);
        review.numbers("flock.cohesion", [flock.cohesion], 0.0, 8.0);
        review.numbers("flock.homing", [flock.homing], 0.0, 8.0);
    }
}

fn points(review: &mut Review, key: &str, all: &[Vec2]) {
    review.count(key, all.len(), limits::GOALS);
    all.iter().take(limits::GOALS as usize).for_each(|&it| review.place(key, it));
}

fn strike(review: &mut Review, it: &Strike) {
    review.rule("target", !it.target.is_empty(), "it must be an emitter's name");
    review.numbers("damage", [it.damage as f32], 0.0, limits::HEALTH as f32);
    review.numbers("knock_back", [it.knock_back], -SPEED, SPEED);
    review.numbers("reach", [it.reach], 0.0, COLLIDER_SIZE);
    review.numbers("pierce", [it.pierce as f32], 0.0, limits::HEALTH as f32);
    review.numbers("rate", it.rate, 0.01, 60.0);
    review.rule(
        "pierce",
        it.pierce == 0 || it.rate.is_none(),
        "a touch, which has a `rate`, cannot pierce",
    );
}

pub(crate) fn field(review: &mut Review, it: &Field) {
    review.finite("area", [it.area.min, it.area.max].iter().flat_map(Vec2::to_array));
    review.rule("area", it.area.min.cmplt(it.area.max).all(), "its max must be past its min");
}

pub(crate) fn sheet(review: &mut Review, it: &Look) {
    let is_one = it.sprites.array_windows().all(|[a, b]| a.image == b.image);
    review.rule("sprites", is_one, "they must all be from one sheet");
}

pub(crate) fn rate(review: &mut Review, rate: &mut f32) {
    review.number("rate", rate, 0.0, u32::MAX as f32);
}

pub(crate) fn time_scale(review: &mut Review, scale: &mut f32) {
    review.number("time scale", scale, 0.0, limits::TIME_SCALE);
}

pub(crate) fn bounds(review: &mut Review, Rect { min, max }: &mut Rect) {
    review.point("bounds", min);
    review.point("bounds", max);
}

pub(crate) fn source(review: &mut Review, it: &mut Source) {
    let mut ends = |key, start: &mut Vec2, end: &mut Vec2| {
        // Unless the point of its box that is nearest the origin is in the world, none is.
        review.place(key, Vec2::ZERO.max(start.min(*end)).min(start.max(*end)));
        review.point(key, start);
        review.point(key, end);
    };
    match &mut it.area {
        Area::Line(start, end) => ends("area.line", start, end),
        Area::Box(Rect { min, max }) => ends("area.box", min, max),
        Area::Point(at) => review.place("area.point", *at),
        Area::Circle(disc) => {
            review.place("area.circle.center", disc.center);
            review.number("area.circle.radius", &mut disc.radius, 0.0, WORLD);
        }
        Area::Ring { center, inner, outer } => {
            review.place("area.ring.center", *center);
            review.number("area.ring.inner", inner, 0.0, WORLD);
            review.number("area.ring.outer", outer, *inner, WORLD);
        }
    }
    review.vector("velocity", &mut it.velocity, SPEED);
    review.vector("jitter", &mut it.jitter, SPEED);
    let [mut speed, mut directions]: [[f32; 2]; 2] =
        [&it.speed, &it.directions].map(|range| range.clone().into_inner().into());
    speed.iter_mut().for_each(|it| review.either_way("speed", it, SPEED));
    review.in_order("directions", &mut directions);
    review.finite("directions", directions);
    (it.speed, it.directions) = (speed[0]..=speed[1], directions[0]..=directions[1]);
    review.number("age", &mut it.age, 0.0, LIFETIME);
    review.finite("data", it.data);
}

/// A stream may be outside the world for now. Its numbers are held to their ranges as it is planned.
pub(crate) fn stream(review: &mut Review, it: &Source) {
    let (points, radii) = match it.area {
        Area::Point(at) => ([at; 2], [0.0; 2]),
        Area::Line(min, max) | Area::Box(Rect { min, max }) => ([min, max], [0.0; 2]),
        Area::Circle(disc) => ([disc.center; 2], [disc.radius; 2]),
        Area::Ring { center, inner, outer } => ([center; 2], [inner, outer]),
    };
    review.finite("area", points.iter().flat_map(Vec2::to_array).chain(radii));
    source(review, &mut Source { area: Area::Point(Vec2::ZERO), ..it.clone() });
}

pub(crate) fn shot(review: &mut Review, it: &mut Shot) {
    review.place("position", it.position);
    review.vector("velocity", &mut it.velocity, SPEED);
    review.number("delay", &mut it.delay, 0.0, LIFETIME);
    review.finite("data", it.data);
}

pub(crate) fn force(review: &mut Review, it: &mut Force) {
    let pulls = |review: &mut Review, key, pair: &mut [f32; 2]| {
        pair.iter_mut().for_each(|it| review.either_way(key, it, ACCELERATION));
    };
    match it {
        Force::Gravity(pull) => review.vector("gravity", pull, ACCELERATION),
        Force::Field { index, strength } => {
            let cause = format_args!("it is {index}, but must be below {}", limits::FIELDS);
            review.rule("field.index", u32::from(*index) < limits::FIELDS, cause);
            review.either_way("field.strength", strength, ACCELERATION);
        }
        Force::Drag(drag) => review.number("drag", drag, 0.0, 60.0),
        Force::Attractor { center, strength, reach } => {
            review.inside("attractor", |review| radial(review, center, strength, reach.as_mut()));
        }
        Force::Vortex { center, strength, reach } => {
            review.inside("vortex", |review| radial(review, center, strength, reach.as_mut()));
        }
        Force::Spiral { center, outward, clockwise } => {
            review.vector("spiral.center", center, WORLD);
            pulls(review, "spiral.outward", outward);
            pulls(review, "spiral.clockwise", clockwise);
        }
        Force::Orbit { center, turn_rate, last_radius } => {
            review.vector("orbit.center", center, WORLD);
            turn_rate.iter_mut().for_each(|it| review.angle("orbit.turn_rate", it, ORBIT_RATE));
            for radius in last_radius.iter_mut().flatten() {
                review.number("orbit.last_radius", radius, 0.0, WORLD);
            }
        }
        Force::Flow(flow) => {
            review.vector("flow.wind", &mut flow.wind, SPEED);
            review.either_way("flow.swirl", &mut flow.swirl, SPEED);
            review.number("flow.size", &mut flow.size, 16.0, WORLD);
            review.number("flow.churn", &mut flow.churn, 0.0, 60.0);
            review.number("flow.grip", &mut flow.grip, 0.0, 60.0);
        }
        Force::Shockwave(wave) => review.inside("shockwave", |review| {
            radial(review, &mut wave.center, &mut wave.strength, Some(&mut wave.reach));
            review.number("speed", &mut wave.speed, 1.0, ACCELERATION);
            review.number("width", &mut wave.width, 0.0, WORLD);
        }),
        Force::Deflector(field) => {
            review.place("deflector.center", field.center);
            // A pointer can outrun any particle, so no speed is a flaw.
            review.rule("deflector.velocity", !field.velocity.is_nan(), "it must be two numbers");
            review.number("deflector.core", &mut field.core, 1.0, WORLD - 1.0);
            review.number("deflector.reach", &mut field.reach, field.core + 1.0, WORLD);
        }
    }
}

/// One that does not fade still pulls its way from outside the world.
fn radial(review: &mut Review, center: &mut Vec2, strength: &mut f32, reach: Option<&mut f32>) {
    match reach {
        Some(reach) => {
            review.place("center", *center);
            review.number("reach", reach, 0.0, WORLD);
        }
        None => review.vector("center", center, WORLD),
    }
    review.either_way("strength", strength, ACCELERATION);
}

pub(crate) fn phase(review: &mut Review, it: &mut Phase) {
    review.number("start", &mut it.start, 0.0, LIFETIME);
    review.angle("turn", &mut it.turn, TURNING);
    review.angle("turn_rate", &mut it.turn_rate, 20.0);
    review.either_way("acceleration", &mut it.acceleration, ACCELERATION);
    review.in_order("speed", &mut it.speed.clone().into_inner().into());
    review.numbers("speed", [*it.speed.end()], -SPEED, SPEED);
}

pub(crate) fn shape(review: &mut Review, it: &mut Shape) {
    const LONGEST: f32 = 2.0 * COLLIDER_SIZE;
    match it {
        Shape::Circle(disc) => {
            review.place("shape.circle.center", disc.center);
            review.number("shape.circle.radius", &mut disc.radius, 0.0, COLLIDER_SIZE);
        }
        Shape::Capsule(line) => {
            let (middle, half) = (line.start.midpoint(line.end), (line.end - line.start) / 2.0);
            review.place("shape.capsule", middle);
            review.finite("shape.capsule", [half.length()]);
            if half.length() > COLLIDER_SIZE {
                review.mended("shape.capsule", format_args!("it can be at most {LONGEST} long"));
                let half = half.clamp_length_max(COLLIDER_SIZE);
                (line.start, line.end) = (middle - half, middle + half);
            }
            review.number("shape.capsule.radius", &mut line.radius, 0.0, COLLIDER_SIZE);
        }
        Shape::Box { center, size, angle } => {
            review.place("shape.box.center", *center);
            size.as_mut()
                .iter_mut()
                .for_each(|it| review.number("shape.box.size", it, 0.0, LONGEST));
            review.finite("shape.box.angle", [*angle]);
        }
        Shape::Polygon(corners) => {
            let center = corners.center();
            review.place("shape.polygon", center);
            let is_small = corners.iter().all(|it| it.distance(center) <= 1.5 * COLLIDER_SIZE);
            let cause =
                format_args!("its corners must be within {} of their mean", 1.5 * COLLIDER_SIZE);
            review.rule("shape.polygon", is_small, cause);
            let convex = corners.convex();
            review.rule("shape.polygon", convex.is_some(), "it must be convex, and have some area");
            *corners = convex.unwrap_or(*corners);
        }
        Shape::Chain { points, radius } => chain(review, points, radius),
    }
}

/// Its segments that are outside the world are passed over, so a level can be longer than the world.
pub(crate) fn chain(review: &mut Review, points: &[Vec2], radius: &mut f32) {
    review.rule("shape.chain.points", points.len() >= 2, "it needs at least two");
    review.finite("shape.chain.points", points.iter().flat_map(Vec2::to_array));
    review.number("shape.chain.radius", radius, 0.0, COLLIDER_SIZE);
}

pub(crate) fn response(review: &mut Review, it: &mut Response) {
    match it {
        Response::Sense | Response::Once | Response::Kill => {}
        Response::Hurt { once, each_tick } => {
            for (key, damage) in
                [("response.hurt.once", once), ("response.hurt.each_tick", each_tick)]
            {
                let mut number = *damage as f32;
                review.number(key, &mut number, 0.0, limits::HEALTH as f32);
                *damage = number as u32;
            }
        }
        Response::Bounce(kept) => review.number("response.bounce", kept, 0.0, 1.0),
        Response::Surface { bounce, friction, belt } => {
            review.number("response.surface.bounce", bounce, 0.0, 1.0);
            review.number("response.surface.friction", friction, 0.0, limits::FRICTION);
            review.either_way("response.surface.belt", belt, SPEED);
        }
    }
}
