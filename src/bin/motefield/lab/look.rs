//! The editors for how particles are drawn.

use std::path::Path;

use motefield::effect::{Driver, Texture};
use motefield::egui::{ComboBox, TextEdit, Ui};
use motefield::prelude::*;
use motefield::{Result, limits};

use super::fields::{
    self, ANGLE, LENGTH, NUMBER, SECONDS, SHARE, SPEED, TURNING, Unit, choice, drag, flag, number,
    optional, pair, row,
};
use super::ramps;

const TRAIL: Unit = Unit(" s", 0.005, 0.0, limits::TRAIL);

/// Returns how loading a texture went, if one was asked for.
pub fn show(ui: &mut Ui, look: &mut Look, folder: &Path) -> Option<Result<()>> {
    for (tag, ramp) in look.colors.iter_mut().enumerate() {
        ui.push_id(tag, |ui| ramps::gradient(ui, ramp));
    }
    row(ui, "Tag colours", |ui| {
        if ui.button("More").clicked() {
            look.colors.push(look.colors.last().cloned().unwrap_or(Ramp::constant(Color::WHITE)));
        }
        if look.colors.len() > 1 && ui.button("Fewer").clicked() {
            look.colors.pop();
        }
    });
    choice(
        ui,
        "Blend",
        &mut look.blend,
        &[
            ("Additive", Blend::Additive),
            ("Alpha", Blend::Alpha),
            ("Multiply", Blend::Multiply),
            ("Screen", Blend::Screen),
        ],
    );
    ui.label("Size");
    ui.push_id("size", |ui| ramps::curve(ui, &mut look.size, LENGTH));
    number(ui, "Size spread", &mut look.size_spread, SHARE);
    number(ui, "Stretch", &mut look.stretch, Unit(" s", 0.001, 0.0, 10.0));
    optional(ui, "Cycle", &mut look.cycle, 1.0, |ui, it| _ = drag(ui, it, SECONDS));
    driver(ui, &mut look.driver);
    flag(ui, "Sorts by y", &mut look.sorts_by_y);
    let loaded = texture(ui, &mut look.texture, folder).map(|it| it.map(|all| look.sprites = all));
    flag(ui, "Flip-book", &mut look.flipbook);
    number(ui, "Trail", &mut look.trail, TRAIL);
    let loaded = ui.push_id("ribbon", |ui| ribbon(ui, &mut look.ribbon, folder)).inner.or(loaded);
    row(ui, "Flash", |ui| fields::color(ui, &mut look.flash));
    number(ui, "Light", &mut look.light, Unit("", 0.05, 0.0, 1_000.0));
    optional(ui, "Shadow", &mut look.shadow, Color::BLACK, fields::swatch);
    ui.collapsing("Rotation", |ui| {
        let facings = [
            ("Upright", Facing::Upright),
            ("Travel", Facing::Travel),
            ("Mirror", Facing::Mirror),
            ("Ways", Facing::Ways(1)),
            ("Spin", Facing::Spin(2.0)),
        ];
        choice(ui, "Facing", &mut look.facing, &facings);
        match &mut look.facing {
            Facing::Spin(rate) => number(ui, "Up to", rate, TURNING),
            Facing::Ways(ways) => number(ui, "Ways", ways, Unit("", 0.05, 1.0, 32.0)),
            _ => {}
        }
        ramps::curve(ui, &mut look.rotation, ANGLE);
    });
    ui.collapsing("Variety, at birth and at death", |ui| {
        pair(ui, "Size", &mut look.variety.size, LENGTH);
        pair(ui, "Rotation", &mut look.variety.rotation, ANGLE);
        look.variety
            .color
            .iter_mut()
            .for_each(|color| _ = ui.horizontal(|ui| fields::color(ui, color)));
    });
    loaded
}

fn ribbon(ui: &mut Ui, ribbon: &mut Option<Ribbon>, folder: &Path) -> Option<Result<()>> {
    optional(ui, "Ribbon", ribbon, Ribbon::default(), |ui, it| {
        _ = drag(ui, &mut it.seconds, TRAIL)
    });
    let ribbon = ribbon.as_mut()?;
    ui.label("Its colour and width, from head to tail");
    ui.push_id("colour", |ui| ramps::gradient(ui, &mut ribbon.color));
    ui.push_id("width", |ui| ramps::curve(ui, &mut ribbon.width, LENGTH));
    let loaded = texture(ui, &mut ribbon.texture, folder)?;
    Some(loaded.map(|all| ribbon.sprite = all.into_iter().next()))
}

fn driver(ui: &mut Ui, driver: &mut Driver) {
    let drivers = [
        ("Age", Driver::Age),
        ("Speed", Driver::Speed([0.0, 300.0])),
        ("Data", Driver::Data { index: 0, range: [0.0, 1.0] }),
    ];
    choice(ui, "Ramps go by", driver, &drivers);
    match driver {
        Driver::Age => {}
        Driver::Speed(range) => pair(ui, "From, to", range, SPEED),
        Driver::Data { index, range } => {
            number(ui, "Which", index, Unit("", 0.05, 0.0, 3.0));
            pair(ui, "From, to", range, NUMBER);
        }
    }
}

/// A texture that names a file is a draft until it has been loaded.
fn texture(
    ui: &mut Ui,
    chosen: &mut Option<Texture>,
    folder: &Path,
) -> Option<Result<Vec<Sprite>>> {
    let kind = |texture: &Option<Texture>| match texture {
        None => "Square",
        Some(Texture::Disc) => "Disc",
        Some(Texture::Image(_)) => "Image",
        Some(Texture::Grid { .. }) => "Grid",
        Some(Texture::Atlas { .. }) => "Atlas",
        Some(Texture::Embedded(_)) => "Embedded",
    };
    let id = ui.scope_id().with("draft");
    let mut draft = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| chosen.clone());
    let file = draft.as_mut().and_then(Texture::file_mut).cloned().unwrap_or_default();
    let options = [
        None,
        Some(Texture::Disc),
        Some(Texture::Image(file.clone())),
        Some(Texture::Grid { file: file.clone(), cell: [32, 32].into() }),
        Some(Texture::Atlas { file, frames: vec![String::new()] }),
    ];
    row(ui, "Texture", |ui| {
        ComboBox::from_id_salt("kind").selected_text(kind(&draft)).show_ui(ui, |ui| {
            options.iter().for_each(|it| _ = ui.selectable_value(&mut draft, it.clone(), kind(it)));
        })
    });
    match &mut draft {
        Some(Texture::Grid { cell, .. }) => row(ui, "Cell", |ui| {
            [&mut cell.x, &mut cell.y].into_iter().for_each(|side| _ = drag(ui, side, LENGTH));
        }),
        Some(Texture::Atlas { frames, .. }) => {
            let mut text = frames.join("\n");
            row(ui, "Frames", |ui| ui.add(TextEdit::multiline(&mut text).desired_rows(2)));
            *frames = text.split('\n').map(str::to_owned).collect();
        }
        _ => {}
    }
    let loads = match draft.as_mut().and_then(Texture::file_mut) {
        Some(file) => row(ui, "File", |ui| {
            ui.add(TextEdit::singleline(file).desired_width(140.0));
            ui.button("Load").clicked()
        }),
        None => draft != *chosen,
    };
    let loaded = loads.then(|| {
        let sprites = draft.as_ref().map(|it| it.load(folder)).transpose()?.unwrap_or_default();
        chosen.clone_from(&draft);
        Ok(sprites)
    });
    ui.data_mut(|data| {
        if draft == *chosen {
            data.remove::<Option<Texture>>(id)
        } else {
            _ = data.insert_temp(id, draft)
        }
    });
    loaded
}
