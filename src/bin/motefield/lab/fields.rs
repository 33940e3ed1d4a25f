//! Editors for single values. None changes its value unless the user does.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use motefield::egui::emath::Numeric;
use motefield::egui::{self, DragValue, Ui, color_picker};
use motefield::limits;
use motefield::prelude::*;

const LABEL_WIDTH: f32 = 86.0;

/// What a number measures: its unit, its change for each pixel dragged, and its range.
#[derive(Clone, Copy)]
pub struct Unit(pub &'static str, pub f32, pub f32, pub f32);

pub const PLACE: Unit = Unit("", 1.0, -limits::WORLD, limits::WORLD);
pub const LENGTH: Unit = Unit(" px", 0.5, 0.0, limits::WORLD);
pub const SPEED: Unit = Unit(" px/s", 1.0, -limits::SPEED, limits::SPEED);
pub const PULL: Unit = Unit(" px/s²", 2.0, -limits::ACCELERATION, limits::ACCELERATION);
pub const SECONDS: Unit = Unit(" s", 0.01, 0.0, limits::LIFETIME);
pub const OFTEN: Unit = Unit(" /s", 0.02, 0.0, 60.0);
pub const SHARE: Unit = Unit("", 0.005, 0.0, 1.0);
pub const COUNT: Unit = Unit("", 1.0, 0.0, limits::PARTICLES as f32);
pub const TAG: Unit = Unit("", 0.05, 0.0, 255.0);
/// Whatever a behaviour takes it for.
pub const NUMBER: Unit = Unit("", 0.01, -1e12, 1e12);
/// These two are kept in radians.
pub const ANGLE: Unit = Unit("°", 1.0, -36_000.0, 36_000.0);
pub const TURNING: Unit = Unit("°/s", 1.0, -3_400.0, 3_400.0);

impl Unit {
    /// What a kept value is multiplied by to be shown.
    pub fn scale(self) -> f64 {
        if self.0.starts_with('°') { 1f64.to_degrees() } else { 1.0 }
    }
}

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(LABEL_WIDTH, 18.0), *ui.layout(), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(label);
        });
        ui.push_id(label, contents).inner
    });
    line.inner
}

pub fn drag<N: Numeric>(ui: &mut Ui, value: &mut N, unit: Unit) -> bool {
    let Unit(suffix, pace, least, most) = unit;
    let mut shown = (value.to_f64() * unit.scale() * 1e4).round() / 1e4;
    let pace = f64::from(pace).max(shown.abs() / 200.0);
    let field = DragValue::new(&mut shown).suffix(suffix).speed(pace).range(least..=most);
    let field = field.clamp_existing_to_range(false).update_while_editing(false);
    let has_changed =
        ui.add(if N::INTEGRAL { field.max_decimals(0) } else { field.max_decimals(4) }).changed();
    if has_changed {
        *value = N::from_f64(shown / unit.scale());
    }
    has_changed
}

pub fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, unit: Unit) {
    row(ui, label, |ui| drag(ui, value, unit));
}

pub fn both(ui: &mut Ui, values: &mut [f32; 2], unit: Unit) {
    values.iter_mut().for_each(|value| _ = drag(ui, value, unit));
}

pub fn pair(ui: &mut Ui, label: &str, values: &mut [f32; 2], unit: Unit) {
    row(ui, label, |ui| both(ui, values, unit));
}

pub fn vector(ui: &mut Ui, label: &str, value: &mut Vec2, unit: Unit) {
    pair(ui, label, value.as_mut(), unit);
}

/// Four numbers that are a behaviour's to interpret. One row has no room for them.
pub fn four(ui: &mut Ui, label: &str, values: &mut [f32; 4]) {
    for (half, parts) in values.as_chunks_mut().0.iter_mut().zip(["xy", "zw"]) {
        pair(ui, &format!("{label}.{parts}"), half, NUMBER);
    }
}

pub fn corners(ui: &mut Ui, rect: &mut Rect) {
    vector(ui, "Top left", &mut rect.min, PLACE);
    vector(ui, "Bottom right", &mut rect.max, PLACE);
}

/// Either end pushes the other along.
pub fn ends(ui: &mut Ui, range: &mut RangeInclusive<f32>, unit: Unit) {
    let (mut least, mut most) = range.clone().into_inner();
    if drag(ui, &mut least, unit) {
        most = most.max(least);
    }
    if drag(ui, &mut most, unit) {
        least = least.min(most);
    }
    *range = least..=most;
}

pub fn span(ui: &mut Ui, label: &str, range: &mut RangeInclusive<f32>, unit: Unit) {
    row(ui, label, |ui| ends(ui, range, unit));
}

pub fn flag(ui: &mut Ui, label: &str, value: &mut bool) {
    row(ui, label, |ui| ui.checkbox(value, ""));
}

/// A value that can be turned off, and is `usual` when it is turned on.
pub fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    row(ui, label, |ui| {
        let mut is_on = value.is_some();
        if ui.checkbox(&mut is_on, "").changed() {
            *value = is_on.then_some(usual);
        }
        if let Some(value) = value {
            edit(ui, value);
        }
    });
}

/// Picks a variant of an enum, of which `options` has one of each.
pub fn choice<T: Clone>(ui: &mut Ui, label: &str, value: &mut T, options: &[(&str, T)]) {
    let current =
        options.iter().position(|(_, option)| discriminant(option) == discriminant(value));
    let mut chosen = current.unwrap_or(0);
    let list = egui::ComboBox::from_id_salt("choice");
    row(ui, label, |ui| list.show_index(ui, &mut chosen, options.len(), |index| options[index].0));
    if Some(chosen) != current {
        *value = options[chosen].1.clone();
    }
}

/// Entries that can each be removed. The caller offers a way to add one.
pub fn list<T>(ui: &mut Ui, entries: &mut Vec<T>, mut edit: impl FnMut(&mut Ui, usize, &mut T)) {
    let mut index = 0;
    entries.retain_mut(|entry| {
        let group = ui.push_id(index, |ui| {
            edit(ui, index, entry);
            let is_removed = row(ui, "", |ui| ui.small_button("Remove").clicked());
            ui.separator();
            is_removed
        });
        index += 1;
        !group.inner
    });
}

/// A colour's brightness is kept apart from its hue, because it can be far from 1.
pub fn brightness(color: Color) -> f32 {
    color.r.max(color.g).max(color.b)
}

pub fn swatch(ui: &mut Ui, color: &mut Color) {
    let gain = brightness(*color).max(1.0);
    let mut bytes =
        [color.r, color.g, color.b].map(|channel| (channel / gain * 255.0).round() as u8);
    if color_picker::color_edit_button_srgb(ui, &mut bytes).changed() {
        *color = Color::rgb8(bytes[0], bytes[1], bytes[2]).brightened(gain).faded(color.a);
    }
}

pub fn color(ui: &mut Ui, color: &mut Color) {
    swatch(ui, color);
    let (before, mut after) = (brightness(*color), brightness(*color));
    if drag(ui, &mut after, Unit(" light", 0.003, 0.001, 4.0)) {
        *color = if before > 0.0 {
            color.brightened(after / before)
        } else {
            Color::WHITE.brightened(after).faded(color.a)
        };
    }
    drag(ui, &mut color.a, Unit(" alpha", 0.005, 0.0, 1.0));
}
