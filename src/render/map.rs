//! Draws the part of a map that is in view.

use glam::{Vec2, vec2};

use super::{Backdrop, Canvas, TextStyle};
use crate::asset::{Cell, Content, Figure, Map, MapLayer, Object, TileLayer};
use crate::math::{Color, Rect};

impl Canvas {
    /// Draws a map's background and all of its layers, with its animations `seconds` in. Set the
    /// camera first. Of its objects, only tiles and texts are drawn.
    pub fn map(&mut self, map: &Map, seconds: f32) {
        self.background = map.background.unwrap_or(self.background);
        map.layers.iter().for_each(|layer| self.map_layer(map, layer, seconds));
    }

    /// Draws one of a map's layers, so that other things can go between them.
    pub fn map_layer(&mut self, map: &Map, layer: &MapLayer, seconds: f32) {
        if !layer.is_visible {
            return;
        }
        let shift = map.parallax_origin * (layer.parallax - 1.0);
        let brush = Brush { map, layer, shift, seconds };
        self.parallax(layer.parallax, |canvas| match &layer.content {
            Content::Tiles(tiles) => brush.tiles(canvas, tiles),
            Content::Objects(objects) => objects.iter().for_each(|it| brush.object(canvas, it)),
            Content::Image(it) => it.image.iter().for_each(|image| {
                canvas.backdrop(&Backdrop {
                    image: image.clone(),
                    tile: Rect::new(layer.offset + shift, image.size().as_vec2()),
                    parallax: Vec2::ONE,
                    repeats: it.repeats,
                    tint: layer.tint,
                    blend: layer.blend,
                    filter: None,
                })
            }),
            Content::Group => {}
        });
    }
}

impl Canvas {
    /// Where things must be drawn: beyond the view too, if they give or stop light.
    fn wanted(&self) -> Rect {
        if self.pen.role.changes_light() { self.lit_area() } else { self.visible() }
    }
}

struct Brush<'a> {
    map: &'a Map,
    layer: &'a MapLayer,
    /// What lines the layer up when the camera is on the map's parallax origin, and not on (0, 0).
    shift: Vec2,
    seconds: f32,
}

impl Brush<'_> {
    fn tiles(&self, canvas: &mut Canvas, tiles: &TileLayer) {
        let Some((extent, reach)) = tiles.extent().zip(tiles.reach) else { return };
        let (lattice, offset) = (&self.map.lattice, self.layer.offset + self.shift);
        let seen = canvas.wanted().grown(1.0).moved(-offset);
        let area =
            Rect { min: seen.min - reach.max + lattice.cell.as_vec2(), max: seen.max - reach.min };
        lattice.visit(area, extent, |at| {
            let Some(cell) = tiles.get(at) else { return };
            let (tile, place) = (self.map.tile(cell), lattice.area(at));
            // A tile stands on its cell's bottom left corner.
            let foot = vec2(place.min.x, place.max.y) + tile.offset + offset;
            let center = foot + cell.stance(tile.size) * vec2(0.5, -0.5);
            self.stamp(
                canvas,
                cell,
                Rect::centered(center, tile.size),
                (0.0, foot.y),
                self.layer.tint,
            );
        });
    }

    fn object(&self, canvas: &mut Canvas, object: &Object) {
        let (bounds, tint) =
            (object.bounds().moved(self.shift), self.layer.tint.faded(object.opacity));
        if !object.is_visible || !bounds.grown(1.0).overlaps(canvas.wanted()) {
            return;
        }
        match &object.figure {
            Figure::Tile(cell, size) => self.stamp(
                canvas,
                *cell,
                Rect::centered(bounds.center(), *size),
                (object.angle, bounds.max.y),
                tint,
            ),
            Figure::Text(text) => {
                let [corner, across, _, down] = object.corners[..] else { return };
                let (across, down) = (across - corner, down - corner);
                let position = corner + self.shift + across * text.anchor.x + down * text.anchor.y;
                let mut style = canvas
                    .text(&text.words, position)
                    .size(text.size)
                    .color(text.color.faded(tint.a));
                style = style
                    .anchor(text.anchor.x, text.anchor.y)
                    .rotated(object.angle)
                    .blend(self.layer.blend);
                if text.wraps {
                    style = style.wrap(across.length());
                }
                let switches: [(bool, fn(_) -> _); 4] = [
                    (text.is_bold, TextStyle::bold),
                    (text.is_italic, TextStyle::italic),
                    (text.is_underlined, TextStyle::underline),
                    (text.is_struck_out, TextStyle::strikethrough),
                ];
                switches
                    .into_iter()
                    .filter(|it| it.0)
                    .fold(style, |style, (_, apply)| apply(style));
            }
            Figure::Line | Figure::Area => {}
        }
    }

    /// In a sorted layer a tile stands at `foot`, unless it has been given a y.
    fn stamp(
        &self,
        canvas: &mut Canvas,
        cell: Cell,
        area: Rect,
        (angle, foot): (f32, f32),
        tint: Color,
    ) {
        let y = if canvas.pen.y.is_nan() { foot } else { canvas.pen.y };
        let style = canvas.sprite(self.map.tile(cell).sprite(self.seconds), area.center());
        let style = style.size(area.size()).flip_x(cell.flips_x).flip_y(cell.flips_y).tint(tint);
        let angle = angle + cell.angle();
        let style = if angle == 0.0 { style } else { style.rotated(angle) };
        style.blend(self.layer.blend).sort_y(y);
    }
}
