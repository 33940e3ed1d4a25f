//! A map, with the outlines of the objects that a game would not draw.

use motefield::asset::{Content, Figure, Map, MapLayer, Object};
use motefield::prelude::*;
use motefield::shell::theme;

use super::roam::Roam;
use super::{Exhibit, shortened};

pub struct MapView {
    map: Map,
    roam: Roam,
    seconds: f32,
}

impl MapView {
    pub fn new(map: Map) -> Self {
        Self { roam: Roam::over(map.bounds()), map, seconds: 0.0 }
    }
}

fn draw_outline(canvas: &mut Canvas, object: &Object, shift: Vec2) {
    let (pixel, corners) = (1.0 / canvas.camera.zoom, &object.corners);
    let edges = match object.figure {
        Figure::Area => corners.len(),
        Figure::Line => corners.len().saturating_sub(1),
        Figure::Tile(..) | Figure::Text(_) => return,
    };
    let bounds = object.bounds().moved(shift);
    if !object.is_visible || !bounds.grown(1.0).overlaps(canvas.visible()) {
        return;
    }
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)).take(edges) {
        canvas.line(*start + shift, *end + shift, 1.5 * pixel, theme::ACCENT);
    }
    if bounds.size() == Vec2::ZERO {
        canvas.circle(bounds.min, 4.0 * pixel, theme::ACCENT).outline(1.5 * pixel);
    }
    if canvas.camera.zoom < 0.25 {
        return;
    }
    let label = shortened(if object.name.is_empty() { &object.class } else { &object.name }, 24);
    canvas.text(label, bounds.min - Vec2::Y * 3.0 * pixel).size(12.0 * pixel).anchor(0.0, 1.0);
}

impl Exhibit for MapView {
    fn tick(&mut self, cx: &mut Tick) {
        self.roam.tick(cx);
        self.seconds += cx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera = self.roam.camera;
        canvas.filter = Some(self.roam.filter());
        canvas.map(&self.map, self.seconds);
        for MapLayer { content, parallax, .. } in
            self.map.layers.iter().filter(|layer| layer.is_visible)
        {
            let Content::Objects(objects) = content else { continue };
            let shift = self.map.parallax_origin * (parallax - 1.0);
            canvas.parallax(*parallax, |canvas| {
                objects.iter().for_each(|it| draw_outline(canvas, it, shift))
            });
        }
    }

    fn captions(&self) -> (String, &'static str) {
        let (kind, layers, zoom) =
            (self.map.lattice.orientation, self.map.layers.len(), self.roam.camera.zoom);
        (format!("{kind} map, {layers} layers, at {:.0}%", zoom * 100.0), Roam::HINTS)
    }
}
