//! The things in an object layer.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use tiled::{HorizontalAlignment as Across, ObjectShape, VerticalAlignment as Down};

use super::{Cell, Lattice, Properties};
use crate::math::{Color, Rect, direction};

/// One object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its number in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else its tile's.
    pub class: String,
    /// The point that it turns about.
    pub position: Vec2,
    /// How far it is turned clockwise, in radians.
    pub angle: f32,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// Its opacity.
    pub opacity: f32,
    /// The corners of its outline, turned and placed. An ellipse has many, and a point has one.
    pub corners: Vec<Vec2>,
    /// What kind of thing it is.
    pub figure: Figure,
    /// Its properties, with its template's.
    pub properties: Properties,
}

/// What kind of thing an object is.
#[derive(Clone, Debug)]
pub enum Figure {
    /// A point, or a line through its corners.
    Line,
    /// A rectangle, an ellipse or a polygon.
    Area,
    /// A tile, stretched to a size.
    Tile(Cell, Vec2),
    /// Words.
    Text(Text),
}

/// The words of an object, and how they are set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// The words.
    pub words: String,
    /// The font size.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Whether they are bold.
    pub is_bold: bool,
    /// Whether they slant.
    pub is_italic: bool,
    /// Whether they have a line under them.
    pub is_underlined: bool,
    /// Whether they have a line through them.
    pub is_struck_out: bool,
    /// Whether lines are broken to fit the box.
    pub wraps: bool,
    /// Where in the box they are, from (0, 0) to (1, 1).
    pub anchor: Vec2,
}

impl Object {
    /// The box round its outline.
    pub fn bounds(&self) -> Rect {
        let dots = self.corners.iter().map(|&corner| Rect::new(corner, Vec2::ZERO));
        dots.reduce(Rect::union).unwrap_or(Rect::new(self.position, Vec2::ZERO))
    }
}

pub fn color(color: tiled::Color) -> Color {
    Color::rgb8(color.red, color.green, color.blue).faded(f32::from(color.alpha) / 255.0)
}

pub fn box_corners(corner: Vec2, size: Vec2) -> Vec<Vec2> {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| corner + share * size).into()
}

/// What a shape is, and its corners on screen from its position.
pub fn outline(shape: &ObjectShape, lattice: &Lattice) -> (Figure, Vec<Vec2>) {
    let round = |size: Vec2, radii: Vec2| {
        let rim = (0..32u8).map(|step| direction((f32::from(step) + 0.5) * TAU / 32.0));
        rim.map(|way| size / 2.0 + way.signum() * (size / 2.0 - radii) + way * radii).collect()
    };
    let listed = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect();
    let (figure, corners): (_, Vec<Vec2>) = match *shape {
        ObjectShape::Rect { width, height } => {
            (Figure::Area, box_corners(Vec2::ZERO, vec2(width, height)))
        }
        ObjectShape::Ellipse { width, height } => {
            (Figure::Area, round(vec2(width, height), vec2(width, height) / 2.0))
        }
        ObjectShape::Capsule { width, height } => {
            (Figure::Area, round(vec2(width, height), Vec2::splat(width.min(height) / 2.0)))
        }
        ObjectShape::Polygon { ref points } => (Figure::Area, listed(points)),
        ObjectShape::Polyline { ref points } => (Figure::Line, listed(points)),
        ObjectShape::Point(..) => (Figure::Line, vec![Vec2::ZERO]),
        ObjectShape::Text {
            ref text,
            pixel_size,
            wrap,
            color: ink,
            bold,
            italic,
            underline,
            strikeout,
            halign,
            valign,
            width,
            height,
            ..
        } => {
            let across =
                [Across::Left, Across::Center, Across::Right].iter().position(|it| *it == halign);
            let down = [Down::Top, Down::Center, Down::Bottom].iter().position(|it| *it == valign);
            let text = Text {
                words: text.clone(),
                size: pixel_size as f32,
                color: color(ink),
                is_bold: bold,
                is_italic: italic,
                is_underlined: underline,
                is_struck_out: strikeout,
                wraps: wrap,
                anchor: [across, down].map(|halves| halves.unwrap_or(0) as f32 / 2.0).into(),
            };
            return (Figure::Text(text), box_corners(Vec2::ZERO, vec2(width, height)));
        }
    };
    let origin = lattice.project(Vec2::ZERO);
    (figure, corners.into_iter().map(|corner| lattice.project(corner) - origin).collect())
}
