//! The gradient and curve editors.

use motefield::egui::{self, Color32, Mesh, Pos2, Sense, Ui, pos2};
use motefield::math::Lerp;
use motefield::prelude::*;

use super::fields::{self, Unit};

/// What keeps one stop from hiding another.
const GAP: f32 = 0.02;
const HINT: &str = "Drag a point. Double-click to add one, and right-click to remove one.";

pub fn gradient(ui: &mut Ui, ramp: &mut Ramp<Color>) {
    // Faint colours are shown as if the brightest were full.
    let gain =
        1.0 / ramp.stops().iter().map(|stop| fields::brightness(stop.1)).fold(1e-3, f32::max);
    let paint = |ui: &Ui, area: egui::Rect, ramp: &Ramp<Color>| {
        let mut mesh = Mesh::default();
        for step in 0..=64 {
            let along = step as f32 / 64.0;
            let Color { r, g, b, a } = ramp.at(along).brightened(gain);
            let [r, g, b, a] = [r, g, b, a].map(|channel| (channel * 255.0) as u8);
            for y in [area.top(), area.bottom()] {
                mesh.colored_vertex(
                    pos2(area.left() + along * area.width(), y),
                    Color32::from_rgba_unmultiplied(r, g, b, a),
                );
            }
        }
        (0..128).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
        ui.painter().add(mesh);
    };
    edit(ui, ramp, 26.0, paint, (|_| 0.5, |_, _| {}), fields::color);
}

pub fn curve(ui: &mut Ui, ramp: &mut Ramp<f32>, unit: Unit) {
    // The scale holds still during a drag.
    let values = ramp.stops().iter().map(|stop| stop.1);
    let fitted = (1.25 * values.clone().fold(0.0, f32::min), 1.25 * values.fold(2.0, f32::max));
    let (id, is_down) = (ui.scope_id().with("scale"), ui.input(|input| input.pointer.any_down()));
    let (low, high) = ui.data(|data| data.get_temp(id)).filter(|_| is_down).unwrap_or(fitted);
    ui.data_mut(|data| data.insert_temp(id, (low, high)));

    let height_of = |value: &f32| (value - low) / (high - low);
    let paint = |ui: &Ui, area: egui::Rect, ramp: &Ramp<f32>| {
        let places = [0.0].into_iter().chain(ramp.stops().iter().map(|stop| stop.0)).chain([1.0]);
        ui.painter().line(
            places.map(|at| spot(area, at, height_of(&ramp.at(at)))).collect(),
            (1.5, Color32::LIGHT_BLUE),
        );
    };
    let lift =
        |value: &mut f32, height: f32| *value = (low.lerp(high, height) * 100.0).round() / 100.0;
    edit(ui, ramp, 56.0, paint, (height_of, lift), |ui, value| _ = fields::drag(ui, value, unit));
}

fn spot(area: egui::Rect, along: f32, height: f32) -> Pos2 {
    area.lerp_inside(egui::vec2(along, 1.0 - height))
}

/// Stops that can be dragged over what `paint` shows, and under them the `field` for the chosen one.
fn edit<T: Lerp>(
    ui: &mut Ui,
    ramp: &mut Ramp<T>,
    height: f32,
    paint: impl Fn(&Ui, egui::Rect, &Ramp<T>),
    (height_of, lift): (impl Fn(&T) -> f32, impl Fn(&mut T, f32)),
    field: impl FnOnce(&mut Ui, &mut T),
) {
    let (frame, ground) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), height), Sense::click());
    let area = frame.shrink2(egui::vec2(6.0, 3.0));
    let along =
        |at: Pos2| (((at.x - area.left()) / area.width()).clamp(0.0, 1.0) * 100.0).round() / 100.0;
    ui.painter().rect_filled(frame, 3.0, Color32::from_gray(10));
    paint(ui, area, ramp);

    let mut stops = ramp.stops().to_vec();
    let mut chosen =
        ui.data(|data| data.get_temp(ground.id)).unwrap_or(0usize).min(stops.len() - 1);
    let mut removed = None;
    for index in 0..stops.len() {
        let center = spot(area, stops[index].0, height_of(&stops[index].1));
        let grip = egui::Rect::from_center_size(center, egui::vec2(14.0, 14.0));
        let handle = ui.interact(grip, ground.id.with(index), Sense::click_and_drag());
        if let Some(pointer) = handle.interact_pointer_pos() {
            chosen = index;
            if handle.dragged() {
                let (earlier, later) = (
                    stops[..index].last().map_or(0.0, |it| it.0 + GAP),
                    stops.get(index + 1).map_or(1.0, |it| it.0 - GAP),
                );
                stops[index].0 = along(pointer).max(earlier).min(later).clamp(0.0, 1.0);
                lift(
                    &mut stops[index].1,
                    ((area.bottom() - pointer.y) / area.height()).clamp(0.0, 1.0),
                );
            }
        }
        removed = removed.or(handle.secondary_clicked().then_some(index));
        let fill = if index == chosen { Color32::WHITE } else { Color32::GRAY };
        ui.painter().circle(center, 4.5, fill, (1.5, Color32::BLACK));
    }
    ui.horizontal(|ui| {
        ui.weak(format!("at {:.0}%", stops[chosen].0 * 100.0));
        field(ui, &mut stops[chosen].1);
    });
    if let Some(pointer) = ground.interact_pointer_pos().filter(|_| ground.double_clicked()) {
        chosen = stops.partition_point(|stop| stop.0 < along(pointer));
        stops.insert(chosen, (along(pointer), ramp.at(along(pointer))));
    } else if let Some(index) = removed {
        stops.remove(index);
    }
    ui.data_mut(|data| data.insert_temp(ground.id, chosen));
    ground.on_hover_text(HINT);
    if let Some(edited) = Ramp::from_stops(stops) {
        *ramp = edited;
    }
}
