//! The editors for what is made from a picture: fields, and a source's pixels.

use std::path::Path;

use motefield::effect::{Field, Pixels};
use motefield::egui::{Button, TextEdit, Ui};
use motefield::prelude::*;
use motefield::shell::theme::grouped;
use motefield::{Result, limits};

use super::fields::{Unit, corners, drag, list, row};

/// A box whose text is a draft until `button` is pressed, and is then returned.
fn file(ui: &mut Ui, label: &str, name: &str, button: &str) -> Option<String> {
    row(ui, label, |ui| {
        let id = ui.scope_id().with(name);
        let mut draft: String =
            ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
        ui.add(TextEdit::singleline(&mut draft).desired_width(140.0).hint_text("name.png"));
        let is_pressed = ui.add_enabled(!draft.is_empty(), Button::new(button)).clicked();
        ui.data_mut(|data| match is_pressed {
            true => data.remove::<String>(id),
            false => _ = data.insert_temp(id, draft.clone()),
        });
        is_pressed.then_some(draft)
    })
}

/// Returns how loading an image went, if one was asked for.
pub fn fields(ui: &mut Ui, fields: &mut Vec<Field>, folder: &Path) -> Option<Result<()>> {
    let mut outcome = None;
    list(ui, fields, |ui, index, field| {
        let (mut edited, name) = (field.clone(), field.image.clone().unwrap_or_default());
        let named = file(ui, &format!("Field {index}"), &name, "Load");
        let is_switched = row(ui, "Holds", |ui| {
            ui.radio_value(&mut edited.numbers, false, "Vectors").changed()
                | ui.radio_value(&mut edited.numbers, true, "Numbers").changed()
        });
        if named.is_some() || is_switched {
            edited.image = named.or(edited.image);
            outcome = Some(edited.loaded(folder).map(|loaded| *field = loaded));
        }
        corners(ui, &mut field.area);
    });
    if fields.len() < limits::FIELDS as usize
        && let Some(name) = file(ui, "New field", "", "Add")
    {
        let area = Rect::centered(Vec2::ZERO, vec2(600.0, 400.0));
        let field = Image::load(folder.join(&name)).and_then(|it| Field::from_image(area, &it));
        outcome = Some(field.map(|it| fields.push_mut(it).image = Some(name)));
    }
    outcome
}

/// Returns how making them went, if they were changed.
pub fn pixels(ui: &mut Ui, pixels: &mut Option<Pixels>, folder: &Path) -> Option<Result<()>> {
    let current = pixels.clone().unwrap_or_default();
    let (mut text, mut size) =
        (current.text.clone().unwrap_or_default(), current.font_size.unwrap_or(120.0));
    let is_typed = row(ui, "From text", |ui| {
        // A text that cannot be made yet, such as a lone space, stays while it is being typed.
        let id = ui.scope_id().with("draft");
        text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(std::mem::take(&mut text));
        let typing = ui.add(TextEdit::multiline(&mut text).desired_rows(1).desired_width(120.0));
        if typing.has_focus() {
            ui.data_mut(|data| _ = data.insert_temp(id, text.clone()));
        }
        typing.changed()
            | (current.text.is_some()
                && drag(ui, &mut size, Unit(" px", 0.5, 4.0, limits::TEXT_SIZE)))
    });
    let named = file(ui, "From image", current.image.as_deref().unwrap_or_default(), "Load");
    let removes = pixels.is_some()
        && row(ui, "Pixels", |ui| {
            ui.label(grouped(current.count()).to_string());
            ui.small_button("Remove").clicked()
        });
    let made = if removes || (is_typed && text.is_empty()) {
        Ok(None)
    } else if is_typed {
        Pixels::from_text(&text, size).map(Some)
    } else {
        let mut wanted = Pixels::default();
        wanted.image = Some(named?);
        wanted.loaded(folder).map(Some)
    };
    Some(made.map(|made| *pixels = made))
}
