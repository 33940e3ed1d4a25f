//! Polygons, arcs and curves.

mod figures;
mod tessellator;

use std::f32::consts::TAU;
use std::ops::Range;

pub use figures::{Cap, Join, PathStyle, Paths};
use glam::Vec2;
use kurbo::{PathEl, Point};
pub use tessellator::Tessellator;

/// An outline of lines and curves, which [`Layer::path`](super::Layer::path) fills or strokes.
///
/// It can have several parts. One that runs the other way round inside another is a hole.
///
/// ```
/// use motefield::prelude::*;
/// use motefield::render::Path;
///
/// let leaf = Path::new(vec2(0.0, 0.0))
///     .quad_to(vec2(40.0, -30.0), vec2(80.0, 0.0))
///     .quad_to(vec2(40.0, 30.0), vec2(0.0, 0.0))
///     .close();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path(Vec<PathEl>);

impl Path {
    /// One that starts at `start`.
    pub fn new(start: Vec2) -> Self {
        Self(vec![PathEl::MoveTo(point(start))])
    }

    /// Starts another part.
    pub fn move_to(self, start: Vec2) -> Self {
        self.with(PathEl::MoveTo(point(start)))
    }

    /// Goes straight to `end`.
    pub fn line_to(self, end: Vec2) -> Self {
        self.with(PathEl::LineTo(point(end)))
    }

    /// Goes to `end` along a quadratic Bézier curve, which bends towards `control`.
    pub fn quad_to(self, control: Vec2, end: Vec2) -> Self {
        self.with(PathEl::QuadTo(point(control), point(end)))
    }

    /// Goes to `end` along a cubic Bézier curve, which leaves towards `first` and arrives from `second`.
    pub fn cubic_to(self, first: Vec2, second: Vec2, end: Vec2) -> Self {
        self.with(PathEl::CurveTo(point(first), point(second), point(end)))
    }

    /// Goes straight to a circle, and then along it between two `angles`, for a turn at most.
    pub fn arc_to(mut self, center: Vec2, radius: f32, angles: Range<f32>) -> Self {
        let (start, curves) = arc(center, radius, angles);
        self = self.with(PathEl::LineTo(start));
        self.0.extend(curves);
        self
    }

    /// Joins the end of this part to its start.
    pub fn close(self) -> Self {
        self.with(PathEl::ClosePath)
    }

    fn with(mut self, element: PathEl) -> Self {
        // A curve would otherwise not know where it starts.
        if self.0.last() == Some(&PathEl::ClosePath) && !matches!(element, PathEl::MoveTo(_)) {
            self.0.extend(self.0.iter().rfind(|it| matches!(it, PathEl::MoveTo(_))).copied());
        }
        self.0.push(element);
        self
    }
}

fn point(at: Vec2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

/// Where an arc starts, and its curves from there.
fn arc(center: Vec2, radius: f32, angles: Range<f32>) -> (Point, impl Iterator<Item = PathEl>) {
    let (radius, start) = (f64::from(radius.max(0.0)), f64::from(angles.start));
    let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
    let arc = kurbo::Arc::new(point(center), (radius, radius), start, sweep.into(), 0.0);
    // A tolerance in proportion to the radius keeps the number of curves small.
    let curves = arc.append_iter(radius * 1e-5 + 1e-9).take(16);
    (arc.center + kurbo::Vec2::from_angle(start) * radius, curves)
}
