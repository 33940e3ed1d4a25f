//! The editors for forces, colliders and phases.

use motefield::effect::{Collider, Points};
use motefield::egui::{Button, Ui};
use motefield::limits;
use motefield::prelude::*;
use motefield::shell::theme::grouped;

use super::crowd::DAMAGE;
use super::fields::{
    ANGLE, COUNT, LENGTH, OFTEN, PLACE, PULL, SECONDS, SHARE, SPEED, TAG, TURNING, Unit, both,
    choice, drag, flag, list, number, optional, pair, row, span, vector,
};

pub fn kinds_of_force() -> [(&'static str, Force); 10] {
    let (center, strength, reach) = (Vec2::ZERO, 300.0, Some(300.0));
    [
        ("Gravity", Force::Gravity(Vec2::Y * 300.0)),
        ("Drag", Force::Drag(1.0)),
        ("Attractor", Force::Attractor { center, strength, reach }),
        ("Vortex", Force::Vortex { center, strength, reach }),
        ("Spiral", Force::Spiral { center, outward: [-80.0, -40.0], clockwise: [20.0, 60.0] }),
        ("Orbit", Force::Orbit { center, turn_rate: [1.0, 2.0], last_radius: None }),
        ("Flow", Force::Flow(FlowField::default())),
        (
            "Shock wave",
            Force::Shockwave(Shockwave {
                center,
                speed: 400.0,
                reach: 600.0,
                width: 120.0,
                strength: 3_000.0,
            }),
        ),
        (
            "Deflector",
            Force::Deflector(Deflector { center, velocity: Vec2::ZERO, core: 40.0, reach: 120.0 }),
        ),
        ("Field", Force::Field { index: 0, strength }),
    ]
}

pub fn forces(ui: &mut Ui, forces: &mut Vec<Force>) {
    let kinds = kinds_of_force();
    list(ui, forces, |ui, _, it| {
        choice(ui, "Force", it, &kinds);
        it.center_mut().into_iter().for_each(|center| vector(ui, "Centre", center, PLACE));
        force(ui, it);
    });
    ui.menu_button("Add a force", |ui| {
        forces.extend(
            kinds.into_iter().filter(|(name, _)| ui.button(*name).clicked()).map(|it| it.1),
        );
    });
}

fn force(ui: &mut Ui, force: &mut Force) {
    match force {
        Force::Gravity(pull) => vector(ui, "Pull", pull, PULL),
        Force::Drag(loss) => number(ui, "Loss", loss, OFTEN),
        Force::Attractor { strength, reach, .. } | Force::Vortex { strength, reach, .. } => {
            number(ui, "Strength", strength, PULL);
            optional(ui, "Reach", reach, 300.0, |ui, it| _ = drag(ui, it, LENGTH));
        }
        Force::Spiral { outward, clockwise, .. } => {
            pair(ui, "Outward", outward, PULL);
            pair(ui, "Clockwise", clockwise, PULL);
        }
        Force::Orbit { turn_rate, last_radius, .. } => {
            pair(ui, "Turn rate", turn_rate, TURNING);
            optional(ui, "Last radius", last_radius, [0.0; 2], |ui, it| both(ui, it, LENGTH));
        }
        Force::Flow(flow) => {
            vector(ui, "Wind", &mut flow.wind, SPEED);
            number(ui, "Swirl", &mut flow.swirl, SPEED);
            number(ui, "Size", &mut flow.size, LENGTH);
            number(ui, "Churn", &mut flow.churn, OFTEN);
            number(ui, "Grip", &mut flow.grip, OFTEN);
            number(ui, "Pattern", &mut flow.pattern, COUNT);
        }
        Force::Shockwave(wave) => {
            number(ui, "Speed", &mut wave.speed, SPEED);
            number(ui, "Reach", &mut wave.reach, LENGTH);
            number(ui, "Width", &mut wave.width, LENGTH);
            number(ui, "Strength", &mut wave.strength, PULL);
        }
        Force::Field { index, strength } => {
            number(ui, "Field", index, Unit("", 0.05, 0.0, (limits::FIELDS - 1) as f32));
            number(ui, "Strength", strength, PULL);
        }
        Force::Deflector(field) => {
            vector(ui, "Velocity", &mut field.velocity, SPEED);
            number(ui, "Core", &mut field.core, LENGTH);
            number(ui, "Reach", &mut field.reach, LENGTH);
        }
    }
}

pub fn colliders(ui: &mut Ui, emitter: &mut Emitter, contacts: &[Contacts]) {
    let (center, side) = (vec2(0.0, 150.0), Vec2::X * 100.0);
    let shapes = [
        ("Circle", Circle::new(center, 50.0).into()),
        ("Capsule", Capsule::new(center - side, center + side, 10.0).into()),
        ("Box", Shape::from(Rect::centered(center, vec2(200.0, 40.0)))),
        (
            "Polygon",
            Shape::Polygon([center - side, center + side, center - side.perp() / 2.0].into()),
        ),
        (
            "Chain",
            Shape::Chain {
                points: [center - side, center + side.perp() / 2.0, center + side].into(),
                radius: 2.0,
            },
        ),
    ];
    number(ui, "Hit radius", &mut emitter.hit_radius, LENGTH);
    list(ui, &mut emitter.colliders, |ui, index, it| {
        choice(ui, "Collider", &mut it.shape, &shapes);
        shape(ui, &mut it.shape);
        response(ui, &mut it.response);
        number(ui, "Id", &mut it.id.0, COUNT);
        row(ui, "Each tick", |ui| ui.label(contacts.get(index).map(counts).unwrap_or_default()));
    });
    if ui.button("Add a collider").clicked() {
        let id = emitter.colliders.iter().map(|it| it.id.0.saturating_add(1)).max().unwrap_or(0);
        emitter.colliders.push(Collider {
            id: ColliderId(id),
            shape: shapes[0].1,
            response: Response::Bounce(0.5),
        });
    }
}

pub fn response(ui: &mut Ui, response: &mut Response) {
    let responses = [
        ("Sense", Response::Sense),
        ("Once", Response::Once),
        ("Kill", Response::Kill),
        ("Hurt", Response::Hurt { once: 1, each_tick: 0 }),
        ("Bounce", Response::Bounce(0.5)),
        ("Surface", Response::rough(0.2, 0.6)),
    ];
    choice(ui, "Response", response, &responses);
    match response {
        Response::Sense | Response::Once | Response::Kill => {}
        Response::Hurt { once, each_tick } => {
            number(ui, "On entering", once, DAMAGE);
            number(ui, "By the tick", each_tick, DAMAGE);
        }
        Response::Bounce(kept) => number(ui, "Keeps", kept, SHARE),
        Response::Surface { bounce, friction, belt } => {
            number(ui, "Keeps", bounce, SHARE);
            number(ui, "Friction", friction, Unit("", 0.005, 0.0, limits::FRICTION));
            number(ui, "Belt", belt, SPEED);
        }
    }
}

pub fn counts(contacts: &Contacts) -> String {
    format!("{} entered, {} inside", grouped(contacts.entered), grouped(contacts.inside))
}

fn shape(ui: &mut Ui, shape: &mut Shape) {
    match shape {
        Shape::Circle(circle) => {
            vector(ui, "Centre", &mut circle.center, PLACE);
            number(ui, "Radius", &mut circle.radius, LENGTH);
        }
        Shape::Capsule(capsule) => {
            vector(ui, "From", &mut capsule.start, PLACE);
            vector(ui, "To", &mut capsule.end, PLACE);
            number(ui, "Radius", &mut capsule.radius, LENGTH);
        }
        Shape::Box { center, size, angle } => {
            vector(ui, "Centre", center, PLACE);
            vector(ui, "Size", size, LENGTH);
            number(ui, "Angle", angle, ANGLE);
        }
        Shape::Polygon(corners) => point_list(ui, corners, 3),
        Shape::Chain { points, radius } => {
            point_list(ui, points, 2);
            number(ui, "Radius", radius, LENGTH);
        }
    }
}

/// A new point goes in the middle of the last side.
fn point_list(ui: &mut Ui, points: &mut Points, fewest: usize) {
    let mut edited = points.to_vec();
    for (point, number) in edited.iter_mut().zip(1..) {
        vector(ui, &format!("Point {number}"), point, PLACE);
    }
    row(ui, "Points", |ui| {
        if let [.., before, last] = edited[..]
            && ui.add_enabled(edited.len() < limits::POINTS, Button::new("Add")).clicked()
        {
            edited.insert(edited.len() - 1, before.midpoint(last));
        }
        if ui.add_enabled(edited.len() > fewest, Button::new("Take away")).clicked() {
            edited.pop();
        }
    });
    *points = edited.try_into().unwrap_or(*points);
}

pub fn phases(ui: &mut Ui, phases: &mut Vec<Phase>) {
    list(ui, phases, |ui, _, phase| {
        number(ui, "For tag", &mut phase.tag, TAG);
        number(ui, "From age", &mut phase.start, SECONDS);
        flag(ui, "Aims", &mut phase.aims);
        number(ui, "Turn", &mut phase.turn, ANGLE);
        number(ui, "Turn rate", &mut phase.turn_rate, TURNING);
        number(ui, "Acceleration", &mut phase.acceleration, PULL);
        span(ui, "Speed", &mut phase.speed, SPEED);
    });
    if ui.button("Add a phase").clicked() {
        phases.push(Phase::default());
    }
}
