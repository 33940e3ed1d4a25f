//! The stage: outlines of the chosen emitter's parts, with handles to drag them by.

use std::mem::discriminant;

use motefield::effect::Points;
use motefield::egui::{self, Color32, CursorIcon, FontId, Pos2, Sense, Ui};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

use super::desk::Desk;
use super::motion::{counts, kinds_of_force};

const VIEW: Vec2 = vec2(1280.0, 720.0);
const SOURCE: Color32 = Color32::from_rgb(120, 220, 140);
const FORCE: Color32 = Color32::from_rgb(120, 180, 255);
const COLLIDER: Color32 = Color32::from_rgb(255, 190, 90);
const BOUNDS: Color32 = Color32::GRAY;

struct Stage<'a> {
    ui: &'a Ui,
    painter: egui::Painter,
    /// Where the world's origin is in the window, and how many of its points a world pixel takes.
    origin: Vec2,
    scale: f32,
    color: Color32,
    handles: u32,
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (window, area) = (ui.ctx().viewport_rect(), ui.available_rect_before_wrap());
    let ground = ui.interact(area, ui.scope_id().with("stage"), Sense::drag());
    let fit = (from_egui(window.size().to_pos2()) / VIEW).min_element();
    let from_middle = |at: Pos2| (from_egui(at) - from_egui(window.center())) / fit;
    let camera = &mut desk.camera;
    if !std::mem::replace(&mut desk.is_framed, true) {
        camera.center = -from_middle(area.center()) / camera.zoom;
    }
    let emitters = &mut desk.document.effect.emitters;
    let tiles = emitters[desk.selected].tiles.as_ref().map(|it| it.grid.clone());
    let paint =
        ui.input(|it| [(it.modifiers.shift, Solidity::Solid), (it.modifiers.alt, Solidity::Empty)]);
    let paint = paint.into_iter().find(|it| it.0 && tiles.is_some()).map(|it| it.1);
    let dragged = from_egui(ground.drag_delta().to_pos2()) / (fit * camera.zoom);
    camera.center -= if paint.is_none() { dragged } else { Vec2::ZERO };
    if let Some(offset) = ground.hover_pos().map(from_middle) {
        let gain =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        let zoom = (camera.zoom * gain).clamp(0.25, 8.0);
        (camera.center, camera.zoom) = (camera.center + offset / camera.zoom - offset / zoom, zoom);
    }
    camera.center = camera.center.clamp(Vec2::splat(-12_000.0), Vec2::splat(12_000.0));

    let scale = fit * camera.zoom;
    let origin = from_egui(window.center()) - camera.center * scale;
    if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|&it| area.contains(it)) {
        desk.pointer = (from_egui(pointer) - origin) / scale;
    }
    let mut stage =
        Stage { ui, painter: ui.painter_at(area), origin, scale, color: BOUNDS, handles: 0 };
    if let Some(solidity) = paint.filter(|_| ground.is_pointer_button_down_on()) {
        // Emitters that have the same tiles go on having them.
        let grids = emitters.iter_mut().filter_map(|it| Some(&mut it.tiles.as_mut()?.grid));
        for grid in grids.filter(|it| Some(&**it) == tiles.as_ref()) {
            let steps = dragged.length().ceil().max(1.0);
            let along = (0..=steps as u32).map(|it| desk.pointer - dragged * it as f32 / steps);
            along.for_each(|at| grid.set(grid.cell_at(at), solidity));
        }
    }
    tiles.iter().for_each(|it| stage.tiles(it));
    let emitter = &mut emitters[desk.selected];
    emitter.bounds.iter_mut().for_each(|bounds| stage.rect(bounds));
    stage.color = SOURCE;
    // A child's source is wherever its parent is.
    if emitter.parent.is_none() {
        stage.area(&mut emitter.source.area);
    }
    stage.color = FORCE;
    emitter.forces.iter_mut().for_each(|force| stage.force(force));
    if let Some(crowd) = &mut emitter.crowd {
        for (label, points) in [("Goal", &mut crowd.goals), ("Threat", &mut crowd.threats)] {
            for point in points {
                stage.handle(point);
                stage.label(*point, label);
            }
        }
    }
    for (index, field) in emitter.fields.iter_mut().enumerate() {
        stage.rect(&mut field.area);
        stage.label(field.area.min, &format!("Field {index}"));
    }
    stage.color = COLLIDER;
    let contacts = desk.readings.get(desk.selected).map_or(&[][..], |reading| &reading.contacts);
    for (index, collider) in emitter.colliders.iter_mut().enumerate() {
        stage.shape(&mut collider.shape, &contacts.get(index).map(counts).unwrap_or_default());
    }
}

fn from_egui(point: Pos2) -> Vec2 {
    vec2(point.x, point.y)
}

impl Stage<'_> {
    fn place(&self, world: Vec2) -> Pos2 {
        (self.origin + world * self.scale).to_array().into()
    }

    /// Returns whether it is being dragged.
    fn handle(&mut self, at: &mut Vec2) -> bool {
        self.handles += 1;
        let grip = egui::Rect::from_center_size(self.place(*at), egui::vec2(16.0, 16.0));
        let id = self.ui.scope_id().with(("handle", self.handles));
        let response = self
            .ui
            .interact(grip.intersect(self.painter.clip_rect()), id, Sense::drag())
            .on_hover_cursor(CursorIcon::Grab);
        let pointer =
            response.interact_pointer_pos().filter(|_| response.drag_delta() != egui::Vec2::ZERO);
        if let Some(pointer) = pointer {
            *at = ((from_egui(pointer) - self.origin) / self.scale).round();
        }
        let radius = if response.hovered() { 6.0 } else { 4.0 };
        self.painter.circle(self.place(*at), radius, self.color, (1.0, Color32::BLACK));
        pointer.is_some()
    }

    fn outline(&self, points: impl IntoIterator<Item = Vec2>) {
        let points = points.into_iter().map(|point| self.place(point)).collect();
        self.painter.add(egui::Shape::closed_line(points, (1.0, self.color.gamma_multiply(0.6))));
    }

    fn label(&self, at: Vec2, text: &str) {
        let corner = self.place(at) + egui::vec2(8.0, 6.0);
        let words =
            self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), self.color);
        let plate = egui::Rect::from_min_size(corner, words.size()).expand(2.0);
        self.painter.rect_filled(plate, 3.0, Color32::from_black_alpha(200));
        self.painter.galley(corner, words, self.color);
    }

    fn rim(&mut self, center: Vec2, radius: &mut f32) {
        self.painter.circle_stroke(
            self.place(center),
            *radius * self.scale,
            (1.0, self.color.gamma_multiply(0.6)),
        );
        let mut edge = center + Vec2::NEG_Y * *radius;
        if self.handle(&mut edge) {
            *radius = edge.distance(center).round();
        }
    }

    fn segment(&mut self, start: &mut Vec2, end: &mut Vec2) {
        let (before, mut middle) = (start.midpoint(*end), start.midpoint(*end));
        if self.handle(&mut middle) {
            (*start, *end) = (*start + middle - before, *end + middle - before);
        }
        self.handle(start);
        self.handle(end);
    }

    fn rect(&mut self, Rect { min, max }: &mut Rect) {
        self.outline([*min, vec2(max.x, min.y), *max, vec2(min.x, max.y)]);
        self.handle(min);
        self.handle(max);
        *max = max.max(*min);
    }

    fn tiles(&self, grid: &TileGrid) {
        let clip = self.painter.clip_rect();
        let [min, max] = [clip.min, clip.max].map(|it| (from_egui(it) - self.origin) / self.scale);
        for cell in grid.cells_in(Rect { min, max }).filter(|&it| grid.get(it) != Solidity::Empty) {
            let Rect { min, max } = grid.area(cell);
            self.painter.rect_filled(
                [self.place(min), self.place(max)].into(),
                0.0,
                COLLIDER.gamma_multiply(0.35),
            );
        }
    }

    fn area(&mut self, area: &mut Area) {
        match area {
            Area::Point(at) => _ = self.handle(at),
            Area::Line(start, end) => {
                self.outline([*start, *end]);
                self.segment(start, end);
            }
            Area::Box(rect) => {
                self.rect(rect);
                let mut center = rect.center();
                if self.handle(&mut center) {
                    *rect = Rect::centered(center, rect.size());
                }
            }
            Area::Circle(Circle { center, radius }) => {
                self.rim(*center, radius);
                self.handle(center);
            }
            Area::Ring { center, inner, outer } => {
                self.rim(*center, inner);
                self.rim(*center, outer);
                self.handle(center);
            }
        }
    }

    fn force(&mut self, force: &mut Force) {
        match force {
            Force::Attractor { center, reach: Some(reach), .. }
            | Force::Vortex { center, reach: Some(reach), .. }
            | Force::Shockwave(Shockwave { center, reach, .. }) => self.rim(*center, reach),
            Force::Deflector(Deflector { center, core, reach, .. }) => {
                self.rim(*center, core);
                self.rim(*center, reach);
            }
            _ => {}
        }
        let kind =
            kinds_of_force().into_iter().find(|(_, it)| discriminant(it) == discriminant(force));
        if let Some((center, (name, _))) = force.center_mut().zip(kind) {
            self.handle(center);
            self.label(*center, name);
        }
    }

    fn shape(&mut self, shape: &mut Shape, caption: &str) {
        match shape {
            Shape::Circle(Circle { center, radius }) => {
                self.rim(*center, radius);
                self.handle(center);
                self.label(*center, caption);
            }
            Shape::Capsule(Capsule { start, end, radius }) => {
                let side = (*end - *start).normalize_or(Vec2::X).perp() * *radius;
                let cap = |at: Vec2, side: Vec2| {
                    (0..=8).map(move |step| {
                        at + side.rotate(direction(step as f32 * std::f32::consts::FRAC_PI_8))
                    })
                };
                self.outline(cap(*start, side).chain(cap(*end, -side)));
                self.segment(start, end);
                self.label(start.midpoint(*end), caption);
            }
            Shape::Box { center, size, angle } => {
                let axis = direction(*angle);
                let corner = |x: f32, y: f32| *center + axis.rotate(*size * vec2(x, y) / 2.0);
                self.outline([
                    corner(-1.0, -1.0),
                    corner(1.0, -1.0),
                    corner(1.0, 1.0),
                    corner(-1.0, 1.0),
                ]);
                let mut grip = corner(1.0, 1.0);
                if self.handle(&mut grip) {
                    *size = (2.0 * vec2(axis.x, -axis.y).rotate(grip - *center)).abs().round();
                }
                self.handle(center);
                self.label(*center, caption);
            }
            Shape::Polygon(corners) => {
                self.outline(corners.iter().copied());
                self.points(corners, caption);
            }
            Shape::Chain { points, radius } => {
                let stroke =
                    ((2.0 * *radius * self.scale).max(1.0), self.color.gamma_multiply(0.6));
                self.painter.line(points.iter().map(|&it| self.place(it)).collect(), stroke);
                self.points(points, caption);
            }
        }
    }

    /// The handle in their middle moves them all.
    fn points(&mut self, points: &mut Points, caption: &str) {
        let (before, mut middle) = (points.center(), points.center());
        if self.handle(&mut middle) {
            points.iter_mut().for_each(|point| *point = (*point + middle - before).round());
        }
        points.iter_mut().for_each(|point| _ = self.handle(point));
        self.label(middle, caption);
    }
}
