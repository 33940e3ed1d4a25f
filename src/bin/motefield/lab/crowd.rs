//! The editors for crowds, health, strikes, watches and tiles.

use motefield::effect::{Flock, Tiles, Watch};
use motefield::egui::{ComboBox, Ui};
use motefield::limits;
use motefield::math::{UVec2, uvec2};
use motefield::prelude::*;
use motefield::shell::theme::grouped;
use motefield::tiles::TileGrid;

use super::desk::Reading;
use super::fields::{
    COUNT, LENGTH, OFTEN, PLACE, SHARE, SPEED, TAG, Unit, drag, flag, list, number, optional, row,
    vector,
};
use super::motion;

pub const DAMAGE: Unit = Unit("", 0.1, 0.0, limits::HEALTH as f32);
const WEIGHT: Unit = Unit("", 0.01, 0.0, 8.0);
const SIGHT: Unit = Unit(" px", 0.2, 1.0, limits::SIGHT);
/// What an emitter gets when it needs bounds and has none.
pub const STAGE: Rect = Rect::new(vec2(-600.0, -360.0), vec2(1_200.0, 720.0));

pub fn show(ui: &mut Ui, emitter: &mut Emitter) {
    let was_crowd = emitter.crowd.is_some();
    let usual = Crowd { goals: vec![vec2(200.0, 0.0)], ..Crowd::default() };
    optional(ui, "Is a crowd", &mut emitter.crowd, usual, |_, _| {});
    let Some(crowd) = &mut emitter.crowd else { return };
    if !was_crowd {
        (emitter.bounds, emitter.matter) = (emitter.bounds.or(Some(STAGE)), None);
    }
    number(ui, "Spacing", &mut crowd.spacing, Unit(" px", 0.02, 0.0, limits::CROWD_SPACING));
    number(ui, "Speed", &mut crowd.speed, Unit(" px/s", 1.0, 0.0, limits::SPEED));
    number(ui, "Speed spread", &mut crowd.speed_spread, SHARE);
    number(ui, "Agility", &mut crowd.agility, OFTEN);
    number(ui, "Layer", &mut crowd.layer, TAG);
    points(ui, "Goal", &mut crowd.goals);
    points(ui, "Threat", &mut crowd.threats);
    number(ui, "Wariness", &mut crowd.wariness, LENGTH);
    optional(ui, "Flocks", &mut crowd.flock, Flock::default(), |_, _| {});
    if let Some(flock) = &mut crowd.flock {
        number(ui, "Sight", &mut flock.sight, SIGHT);
        number(ui, "Separation", &mut flock.separation, WEIGHT);
        number(ui, "Alignment", &mut flock.alignment, WEIGHT);
        number(ui, "Cohesion", &mut flock.cohesion, WEIGHT);
        number(ui, "Homing", &mut flock.homing, WEIGHT);
    }
}

fn points(ui: &mut Ui, label: &str, points: &mut Vec<Vec2>) {
    ui.push_id(label, |ui| list(ui, points, |ui, _, point| vector(ui, label, point, PLACE)));
    if ui.button(format!("Add a {}", label.to_lowercase())).clicked() {
        points.push(Vec2::X * 40.0 * points.len() as f32);
    }
}

/// `names` are those of the effect's emitters.
fn pick_emitter(ui: &mut Ui, label: &str, name: &mut String, names: &[String]) {
    row(ui, label, |ui| {
        ComboBox::from_id_salt("emitter").selected_text(&*name).show_ui(ui, |ui| {
            names.iter().for_each(|it| _ = ui.selectable_value(name, it.clone(), it));
        })
    });
}

pub fn hits(ui: &mut Ui, emitter: &mut Emitter, names: &[String], reading: &Reading) {
    number(ui, "Hit radius", &mut emitter.hit_radius, LENGTH);
    optional(ui, "Health", &mut emitter.health, 3, |ui, it| {
        _ = drag(ui, it, Unit("", 0.1, 1.0, DAMAGE.3))
    });
    row(ui, "Each tick", |ui| {
        ui.label(format!("{} dealt, {} taken", grouped(reading.dealt), grouped(reading.taken)))
    });
    list(ui, &mut emitter.strikes, |ui, _, it| {
        pick_emitter(ui, "Strikes", &mut it.target, names);
        number(ui, "Damage", &mut it.damage, DAMAGE);
        number(ui, "Reach", &mut it.reach, LENGTH);
        number(ui, "Knock-back", &mut it.knock_back, SPEED);
        optional(ui, "By touch", &mut it.rate, 2.0, |ui, it| {
            _ = drag(ui, it, Unit(" /s", 0.02, 0.01, 60.0))
        });
        match it.rate {
            Some(_) => it.pierce = 0,
            None => number(ui, "Pierces", &mut it.pierce, DAMAGE),
        }
        flag(ui, "Never spent", &mut it.lasts);
        for (label, tag) in [
            ("Only tag", &mut it.tag),
            ("Takes tag", &mut it.takes_tag),
            ("Gives tag", &mut it.gives_tag),
        ] {
            optional(ui, label, tag, 1, |ui, it| _ = drag(ui, it, TAG));
        }
    });
    if ui.button("Add a strike").clicked() {
        emitter.strikes.push(Strike::new(another(names, &emitter.name), 1));
    }
}

fn another(names: &[String], own: &str) -> String {
    names.iter().find(|it| *it != own).or(names.first()).cloned().unwrap_or_default()
}

pub fn watches(ui: &mut Ui, emitter: &mut Emitter, names: &[String]) {
    list(ui, &mut emitter.watches, |ui, index, it| {
        pick_emitter(ui, &format!("Watch {index}"), &mut it.emitter, names);
        number(ui, "Reach", &mut it.reach, SIGHT);
    });
    if ui.button("Watch an emitter").clicked() {
        emitter.watches.push(Watch { emitter: another(names, &emitter.name), reach: 32.0 });
    }
}

/// The tiles themselves are painted on the stage.
pub fn tiles(ui: &mut Ui, emitter: &mut Emitter) {
    let id =
        emitter.colliders.iter().map(|it| it.id.0.saturating_add(1)).max().unwrap_or(0).max(100);
    let grid = TileGrid::new(STAGE.min, UVec2::splat(24), uvec2(50, 30)).expect("it is small");
    let usual = Tiles { id: ColliderId(id), grid, response: Response::Bounce(0.0) };
    optional(ui, "Has tiles", &mut emitter.tiles, usual, |ui, _| {
        _ = ui.label("Shift-drag paints, Alt-drag erases")
    });
    let Some(Tiles { id, grid, response }) = &mut emitter.tiles else { return };
    motion::response(ui, response);
    number(ui, "Id", &mut id.0, COUNT);
    let before = (grid.bounds().min, grid.cell_size(), grid.size());
    let (mut corner, mut cell, mut size) = before;
    vector(ui, "Corner", &mut corner, PLACE);
    for (label, pair, unit) in [
        ("Cell", &mut cell, Unit(" px", 0.1, 2.0, 1_024.0)),
        ("Cells", &mut size, Unit("", 0.1, 1.0, 512.0)),
    ] {
        row(ui, label, |ui| pair.as_mut().iter_mut().for_each(|it| _ = drag(ui, it, unit)));
    }
    if let Some(Ok(mut resized)) =
        ((corner, cell, size) != before).then(|| TileGrid::new(corner, cell, size))
    {
        grid.cells_in(grid.bounds()).for_each(|it| resized.set(it, grid.get(it)));
        *grid = resized;
    }
}
