//! The side panel: the list of emitters, and how the chosen one gives birth.

use motefield::effect::{Parent, Trigger};
use motefield::egui::{self, Button, CollapsingHeader, Panel, ScrollArea, Slider, Ui};
use motefield::limits;
use motefield::prelude::*;
use motefield::shell::theme::grouped;

use super::desk::{Desk, Reading, weight};
use super::fields::{
    ANGLE, COUNT, LENGTH, PLACE, SECONDS, SPEED, TAG, Unit, choice, corners, drag, ends, flag,
    four, number, optional, row, span, vector,
};
use super::{behaviour, crowd, look, matter, motion, pictures};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    Panel::left("inspector").exact_size(316.0).resizable(false).show(ui, |ui| {
        ui.add_space(4.0);
        emitters(ui, desk);
        ui.separator();
        let (folder, reading) =
            (desk.document.folder(), desk.readings.get(desk.selected).cloned().unwrap_or_default());
        let mut loaded = None;
        ScrollArea::vertical().auto_shrink(false).id_salt(desk.selected).show(ui, |ui| {
            let (earlier, rest) = desk.document.effect.emitters.split_at_mut(desk.selected);
            let (emitter, mut was_named) = (&mut rest[0], None);
            section(ui, "Births", true, |ui| {
                let before = emitter.name.clone();
                was_named = row(ui, "Name", |ui| ui.text_edit_singleline(&mut emitter.name))
                    .changed()
                    .then_some(before);
                births(ui, emitter, earlier, desk.room);
                life(ui, emitter, &reading);
            });
            let all = &mut desk.document.effect.emitters;
            was_named.into_iter().for_each(|before| follow_name(all, &before, desk.selected));
            let names =
                Vec::from_iter(all.iter().map(|it| it.name.clone()).filter(|it| !it.is_empty()));
            section(ui, "Behaviour", true, |ui| {
                loaded =
                    behaviour::show(ui, &mut desk.document, desk.selected, &mut desk.shows_code);
            });
            let emitter = &mut desk.document.effect.emitters[desk.selected];
            let mut note = |outcome: Option<_>| loaded = outcome.or(loaded.take());
            section(ui, "Matter", true, |ui| matter::show(ui, emitter));
            section(ui, "Crowd", true, |ui| crowd::show(ui, emitter));
            section(ui, "Hits", false, |ui| crowd::hits(ui, emitter, &names, &reading));
            section(ui, "Look", true, |ui| {
                let usual = emitter.usual_finish();
                matter::finish(ui, &mut emitter.look.finish, usual);
                note(look::show(ui, &mut emitter.look, &folder));
            });
            section(ui, "Source", false, |ui| {
                source(ui, &mut emitter.source);
                let made = pictures::pixels(ui, &mut emitter.source.pixels, &folder);
                // A burst has been born already, and would not show them.
                desk.restarts |= emitter.burst > 0 && matches!(made, Some(Ok(())));
                note(made);
            });
            section(ui, "Forces", false, |ui| motion::forces(ui, &mut emitter.forces));
            section(ui, "Fields", false, |ui| {
                note(pictures::fields(ui, &mut emitter.fields, &folder))
            });
            section(ui, "Colliders", false, |ui| motion::colliders(ui, emitter, &reading.contacts));
            section(ui, "Tiles", false, |ui| crowd::tiles(ui, emitter));
            section(ui, "Watches", false, |ui| crowd::watches(ui, emitter, &names));
            section(ui, "Phases", false, |ui| motion::phases(ui, &mut emitter.phases));
        });
        if let Some(loaded) = loaded {
            desk.notice = loaded.map(|()| "Loaded".to_owned()).map_err(|error| error.to_string());
        }
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(egui::RichText::new(title).strong())
        .default_open(is_open)
        .show_unindented(ui, contents);
}

fn emitters(ui: &mut Ui, desk: &mut Desk) {
    let (all, selected) = (&mut desk.document.effect.emitters, &mut desk.selected);
    let scripts = &mut desk.document.scripts;
    *selected = (*selected).min(all.len() - 1);
    ui.horizontal_wrapped(|ui| {
        for (index, emitter) in all.iter().enumerate() {
            let name = if emitter.name.is_empty() {
                format!("#{}", index + 1)
            } else {
                emitter.name.clone()
            };
            ui.selectable_value(selected, index, name);
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Duplicate").clicked() {
            let mut names = (1..).map(|number| format!("emitter {number}"));
            let name = names.find(|name| all.iter().all(|it| it.name != *name)).unwrap_or_default();
            all.push(Emitter { name, ..all[*selected].clone() });
            scripts.push(scripts[*selected].clone());
            *selected = all.len() - 1;
        }
        if ui.add_enabled(*selected > 0, Button::new("Draw earlier")).clicked() {
            all.swap(*selected, *selected - 1);
            scripts.swap(*selected, *selected - 1);
            *selected -= 1;
        }
        if ui.add_enabled(all.len() > 1, Button::new("Remove")).clicked() {
            all.remove(*selected);
            scripts.remove(*selected);
            *selected = selected.saturating_sub(1);
        }
    });
}

/// Has all that named an emitter as it was `before` follow its change of name.
fn follow_name(all: &mut [Emitter], before: &str, renamed: usize) {
    let name = all[renamed].name.clone();
    for Emitter { parent, strikes, watches, .. } in all {
        let names = parent
            .iter_mut()
            .map(|it| &mut it.emitter)
            .chain(strikes.iter_mut().map(|it| &mut it.target));
        let names = names.chain(watches.iter_mut().map(|it| &mut it.emitter));
        names.filter(|it| *it == before).for_each(|it| it.clone_from(&name));
    }
}

fn births(ui: &mut Ui, emitter: &mut Emitter, earlier: &[Emitter], room: u32) {
    if let Some(last) = earlier.last().or(emitter.parent.as_ref().map(|_| &*emitter)) {
        let usual =
            Parent { emitter: last.name.clone(), on: Trigger::Death, count: 4, inherit: 0.0 };
        let was_child = emitter.parent.is_some();
        optional(ui, "Parent", &mut emitter.parent, usual, |ui, parent| {
            egui::ComboBox::from_id_salt("parent").selected_text(&parent.emitter).show_ui(
                ui,
                |ui| {
                    earlier.iter().for_each(|it| {
                        _ = ui.selectable_value(&mut parent.emitter, it.name.clone(), &it.name)
                    });
                },
            );
        });
        if emitter.parent.is_some() && !was_child {
            emitter.source.area = Area::Point(Vec2::ZERO);
        }
    }
    if let Some(parent) = &mut emitter.parent {
        (emitter.rate, emitter.burst) = (0.0, 0);
        let triggers = [
            ("Death", Trigger::Death),
            ("Hit", Trigger::Hit),
            ("Event", Trigger::Event),
            ("Slain", Trigger::Slain),
        ];
        choice(ui, "Born on", &mut parent.on, &triggers);
        number(ui, "Each has", &mut parent.count, Unit("", 0.2, 1.0, limits::BROOD as f32));
        number(ui, "Inherit", &mut parent.inherit, Unit("", 0.005, -1.0, 1.0));
    } else {
        number(ui, "Rate", &mut emitter.rate, Unit(" /s", 0.2, 0.0, limits::PARTICLES as f32));
        number(ui, "Burst", &mut emitter.burst, COUNT);
        number(ui, "Capacity", &mut emitter.capacity, COUNT);
        row(ui, "Count", |ui| count(ui, emitter, room / weight(emitter) as u32));
        optional(ui, "Duration", &mut emitter.duration, 1.0, |ui, it| _ = drag(ui, it, SECONDS));
        number(ui, "Prewarm", &mut emitter.prewarm, Unit(" s", 0.01, 0.0, limits::PREWARM));
        number(ui, "Inherit", &mut emitter.inherit_velocity, Unit("", 0.005, -1.0, 1.0));
    }
    choice(
        ui,
        "When full",
        &mut emitter.when_full,
        &[("Recycle", WhenFull::Recycle), ("Refuse", WhenFull::Refuse)],
    );
}

/// Scales the capacity, the rate and the burst together, when it is let go. Matter and crowds keep their area.
fn count(ui: &mut Ui, emitter: &mut Emitter, most: u32) {
    let id = ui.scope_id().with("count");
    let mut wanted = ui.data(|data| data.get_temp(id)).unwrap_or(emitter.capacity);
    let slider = Slider::new(&mut wanted, 1..=most.max(1))
        .logarithmic(true)
        .clamping(egui::SliderClamping::Edits);
    let is_held = ui.add(slider.show_value(false)).is_pointer_button_down_on();
    ui.label(grouped(wanted).to_string());
    ui.data_mut(
        |data| if is_held { _ = data.insert_temp(id, wanted) } else { data.remove::<u32>(id) },
    );
    if !is_held && wanted != emitter.capacity {
        let gain = f64::from(wanted) / f64::from(emitter.capacity.max(1));
        (emitter.capacity, emitter.rate) = (wanted, (f64::from(emitter.rate) * gain) as f32);
        emitter.burst = (f64::from(emitter.burst) * gain).round() as u32;
        let of_matter = emitter.matter.as_mut().map(|it| (&mut it.spacing, limits::SPACING.end));
        let of_crowd = emitter.crowd.as_mut().map(|it| (&mut it.spacing, limits::CROWD_SPACING));
        if let Some((spacing, most)) = of_matter.or(of_crowd).filter(|it| *it.0 > 0.0) {
            *spacing = (*spacing / gain.sqrt() as f32).clamp(limits::SPACING.start, most);
        }
    }
}

fn life(ui: &mut Ui, emitter: &mut Emitter, reading: &Reading) {
    optional(ui, "Lifetime", &mut emitter.lifetime, 1.0..=2.0, |ui, it| ends(ui, it, SECONDS));
    optional(
        ui,
        "Bounds",
        &mut emitter.bounds,
        Rect::centered(Vec2::ZERO, vec2(800.0, 600.0)),
        |_, _| {},
    );
    match &mut emitter.bounds {
        Some(bounds) => {
            corners(ui, bounds);
            flag(ui, "Wraps", &mut emitter.wraps);
        }
        None => emitter.wraps = false,
    }
    row(ui, "Alive", |ui| {
        ui.label(grouped(reading.live).to_string());
        let label = if emitter.reports_deaths {
            format!("{} died", grouped(reading.deaths))
        } else {
            "Report deaths".to_owned()
        };
        ui.checkbox(&mut emitter.reports_deaths, label);
    });
    row(ui, "Each tick", |ui| {
        ui.label(format!(
            "{} recycled, {} refused",
            grouped(reading.recycled),
            grouped(reading.refused)
        ))
    });
}

fn source(ui: &mut Ui, source: &mut Source) {
    let (center, side) = (Vec2::ZERO, Vec2::X * 100.0);
    let areas = [
        ("Point", Area::Point(center)),
        ("Line", Area::Line(-side, side)),
        ("Circle", Circle::new(center, 60.0).into()),
        ("Box", Rect::centered(center, Vec2::splat(120.0)).into()),
        ("Ring", Area::Ring { center, inner: 100.0, outer: 120.0 }),
    ];
    choice(ui, "Area", &mut source.area, &areas);
    match &mut source.area {
        Area::Point(at) => vector(ui, "At", at, PLACE),
        Area::Line(start, end) => {
            vector(ui, "From", start, PLACE);
            vector(ui, "To", end, PLACE);
        }
        Area::Circle(circle) => {
            vector(ui, "Centre", &mut circle.center, PLACE);
            number(ui, "Radius", &mut circle.radius, LENGTH);
        }
        Area::Box(rect) => corners(ui, rect),
        Area::Ring { center, inner, outer } => {
            vector(ui, "Centre", center, PLACE);
            number(ui, "Inner", inner, LENGTH);
            number(ui, "Outer", outer, LENGTH);
        }
    }
    span(ui, "Speed", &mut source.speed, SPEED);
    span(ui, "Directions", &mut source.directions, ANGLE);
    vector(ui, "Velocity", &mut source.velocity, SPEED);
    vector(ui, "Jitter", &mut source.jitter, SPEED);
    number(ui, "Tag", &mut source.tag, TAG);
    number(ui, "Tag spread", &mut source.tag_spread, TAG);
    number(ui, "Age", &mut source.age, SECONDS);
    four(ui, "data", &mut source.data);
}
