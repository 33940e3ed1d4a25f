//! Paths as a scene asks for them.

use std::f32::consts::TAU;
use std::iter::once;
use std::ops::Range;

use glam::{Vec2, dvec2};
use kurbo::{PathEl, Point};

use super::{Path, arc, point};
use crate::hold::{FAR, warn_once};
use crate::kernels::Quad;
use crate::math::{Color, Rect};
use crate::render::Layer;
use crate::render::item::{Kind, placing_styles, shared_styles};

/// How long the tip of a corner can be, in widths of its stroke.
pub const MITER_LIMIT: f32 = 4.0;

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Join {
    /// To a point, unless that would be more than four widths long.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cap {
    /// Flat, at its last point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Flat, half a width beyond its last point.
    Square,
}

/// A layer's paths, with all their elements in one list.
#[derive(Debug, Default)]
pub struct Paths {
    elements: Vec<PathEl>,
    items: Vec<Figure>,
}

#[derive(Debug)]
pub struct Figure {
    elements: Range<usize>,
    /// Round its points.
    bounds: Rect,
    /// That of its stroke, unless it is filled.
    pub width: Option<f32>,
    pub join: Join,
    pub cap: Cap,
}

impl Paths {
    pub fn get(&self, index: u32) -> (&[PathEl], &Figure) {
        let figure = &self.items[index as usize];
        (&self.elements[figure.elements.clone()], figure)
    }

    pub fn bounds(&self, index: u32) -> Rect {
        let Figure { bounds, width, join, .. } = self.items[index as usize];
        bounds.grown(
            width.unwrap_or(0.0) * if join == Join::Miter { MITER_LIMIT / 2.0 } else { 0.75 },
        )
    }

    pub fn clear(&mut self) {
        self.elements.clear();
        self.items.clear();
    }
}

/// An element's points, with repeats to make up three.
pub fn points_of(element: &PathEl) -> Option<[Point; 3]> {
    match *element {
        PathEl::MoveTo(end) | PathEl::LineTo(end) => Some([end; 3]),
        PathEl::QuadTo(control, end) => Some([control, control, end]),
        PathEl::CurveTo(first, second, end) => Some([first, second, end]),
        PathEl::ClosePath => None,
    }
}

fn lines(points: &[Vec2]) -> impl Iterator<Item = PathEl> {
    let start = points.first().map(|&it| PathEl::MoveTo(point(it)));
    start.into_iter().chain(points.iter().skip(1).map(|&it| PathEl::LineTo(point(it))))
}

impl Layer {
    /// A polygon of any shape. Its edges may cross.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) -> PathStyle<'_> {
        self.figure(lines(corners), color).closed()
    }

    /// A line through `points`, which is as even at its corners as along its sides.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) -> PathStyle<'_> {
        self.figure(lines(points), color).outline(width)
    }

    /// A line along a circle, from one angle clockwise to another, or back if that is less.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        width: f32,
        color: Color,
    ) -> PathStyle<'_> {
        let is_whole = (angles.end - angles.start).abs() >= TAU;
        let (start, curves) = arc(Vec2::ZERO, radius, angles);
        let elements =
            once(PathEl::MoveTo(start)).chain(curves).chain(is_whole.then_some(PathEl::ClosePath));
        self.figure(elements, color).outline(width).at(center)
    }

    /// The slice of a disc between two angles.
    #[doc(alias = "pie")]
    pub fn sector(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        color: Color,
    ) -> PathStyle<'_> {
        let is_whole = (angles.end - angles.start).abs() >= TAU;
        let (start, curves) = arc(Vec2::ZERO, radius, angles);
        let middle = (!is_whole).then_some(PathEl::LineTo(Point::ZERO));
        self.figure(once(PathEl::MoveTo(start)).chain(curves).chain(middle), color)
            .closed()
            .at(center)
    }

    /// The inside of a [`Path`]. Outline it to draw the path itself.
    pub fn path(&mut self, path: &Path, color: Color) -> PathStyle<'_> {
        self.figure(path.0.iter().copied(), color)
    }

    fn figure(&mut self, new: impl Iterator<Item = PathEl>, color: Color) -> PathStyle<'_> {
        let Paths { elements, items } = &mut self.paths;
        let first = elements.len();
        elements.extend(new);
        let points = || {
            elements[first..]
                .iter()
                .filter_map(points_of)
                .flatten()
                .map(|it| dvec2(it.x, it.y).as_vec2())
        };
        let mut bounds = points().map(|it| Rect::new(it, Vec2::ZERO)).reduce(Rect::union);
        if !points().all(|it| it.abs().cmple(Vec2::splat(FAR)).all()) {
            warn_once!(
                "Layer::path: a point is not a number or is too far out, and its figure is left out"
            );
            elements.truncate(first);
            bounds = None;
        }
        let (kind, bounds) =
            (Kind::Path(items.len() as u32), bounds.unwrap_or(Rect::new(Vec2::ZERO, Vec2::ZERO)));
        items.push(Figure {
            elements: first..elements.len(),
            bounds,
            width: None,
            join: Join::Miter,
            cap: Cap::Butt,
        });
        self.push(kind, Quad::placing(Vec2::ZERO, color));
        PathStyle { list: self }
    }
}

/// Changes the polygon, polyline, arc, sector or path just drawn.
#[derive(Debug)]
pub struct PathStyle<'a> {
    list: &'a mut Layer,
}

shared_styles!(PathStyle);
placing_styles!(PathStyle);

impl PathStyle<'_> {
    /// Draws only a stroke of this width, centred on the edge.
    pub fn outline(mut self, width: f32) -> Self {
        self.figure().width = Some(if width > 0.0 { width.min(FAR) } else { 0.0 });
        self
    }

    /// Sets how its stroke turns corners.
    pub fn join(mut self, join: Join) -> Self {
        self.figure().join = join;
        self
    }

    /// Sets how its stroke ends.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.figure().cap = cap;
        self
    }

    /// Joins its end to its start.
    pub fn closed(mut self) -> Self {
        if !self.figure().elements.is_empty()
            && self.list.paths.elements.last() != Some(&PathEl::ClosePath)
        {
            self.list.paths.elements.push(PathEl::ClosePath);
            self.figure().elements.end += 1;
        }
        self
    }

    fn figure(&mut self) -> &mut Figure {
        self.list.paths.items.last_mut().expect("a style follows its item")
    }
}
