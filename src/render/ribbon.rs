//! Ribbons behind a game's own things.

use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2;

use super::Layer;
use super::item::{Kind, placing_styles, shared_styles};
use crate::effect::Ribbon;
use crate::hold::{FAR, warn_once};
use crate::kernels::{Cloth, Knot, Quad, RibbonPiece, piece_between, share_within};
use crate::limits;
use crate::math::{Color, Rect};
use crate::time::{TICK, TICK_RATE};

/// Enough for the longest ribbon, at any moment between two ticks.
const MOST_POINTS: usize = limits::TRAIL as usize * TICK_RATE as usize + 2;

/// Where something has been on each of its latest ticks, for a [ribbon](Layer::ribbon).
///
/// ```
/// # use motefield::prelude::*;
/// # fn frame(canvas: &mut Canvas, ship: Vec2) {
/// let mut track = Track::default();
/// track.push(ship); // In each tick.
/// canvas.ribbon(&track, &Ribbon::tapered(0.5, 12.0, Color::WHITE)).additive();
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// From the latest back.
    points: VecDeque<Point>,
    /// Whether the next point is joined to the latest.
    goes_on: bool,
}

#[derive(Clone, Copy, Debug)]
struct Point {
    position: Vec2,
    /// To the one before it in time.
    is_joined: bool,
}

impl Track {
    /// Adds this tick's position. Call it once in each tick, even while the thing stands still, so that
    /// its ribbon runs out.
    pub fn push(&mut self, position: Vec2) {
        let is_sound = position.abs().cmple(Vec2::splat(FAR)).all();
        if !is_sound {
            warn_once!("Track::push: the position is {position}, and is left out");
        }
        let is_joined = std::mem::replace(&mut self.goes_on, is_sound) && is_sound;
        let latest = self.points.front().map(|it| it.position);
        self.points.truncate(MOST_POINTS - 1);
        if let Some(position) = is_sound.then_some(position).or(latest) {
            self.points.push_front(Point { position, is_joined });
        }
    }

    /// Leaves a gap before the next position: for a teleport or a wrap.
    pub fn cut(&mut self) {
        self.goes_on = false;
    }

    /// Forgets the whole path.
    pub fn clear(&mut self) {
        self.points.clear();
        self.cut();
    }

    /// Keeps it in its place when `origin` becomes the world's (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2) {
        if !origin.abs().cmple(Vec2::splat(FAR)).all() {
            return warn_once!("Track::shift_origin: the origin is {origin}, and is left out");
        }
        self.points.iter_mut().for_each(|it| it.position -= origin);
    }
}

/// A layer's ribbons.
#[derive(Debug, Default)]
pub struct Ribbons {
    points: Vec<Point>,
    items: Vec<(Ribbon, Range<usize>)>,
}

impl Layer {
    /// A ribbon along a `track`. Its head is between the last two positions, as far as the frame is
    /// [between their ticks](super::Canvas::progress).
    pub fn ribbon(&mut self, track: &Track, ribbon: &Ribbon) -> RibbonStyle<'_> {
        let Ribbons { points, items } = &mut self.ribbons;
        let (first, kind) = (points.len(), Kind::Ribbon(items.len() as u32));
        let count = ribbon.span().map_or(0, |seconds| (seconds / TICK).ceil() as usize + 2);
        points.extend(track.points.iter().take(count));
        items.push((ribbon.clone(), first..points.len()));
        self.push(kind, Quad::placing(Vec2::ZERO, Color::WHITE));
        RibbonStyle { list: self }
    }
}

/// Changes the ribbon just drawn.
#[derive(Debug)]
pub struct RibbonStyle<'a> {
    list: &'a mut Layer,
}

shared_styles!(RibbonStyle);
placing_styles!(RibbonStyle);

impl Ribbons {
    pub fn get(&self, index: u32) -> &Ribbon {
        &self.items[index as usize].0
    }

    /// The pieces of one, `rewind` of a tick ago, where `placing` puts them.
    pub fn pieces(
        &self,
        index: u32,
        rewind: f32,
        placing: Quad,
        cloth: Cloth,
    ) -> impl Iterator<Item = RibbonPiece> {
        let (ribbon, range) = &self.items[index as usize];
        let (points, seconds) = (&self.points[range.clone()], ribbon.span().unwrap_or(TICK));
        let along = move |back: usize| (back as f32 - rewind).max(0.0) * TICK / seconds;
        let exists = move |back: usize| {
            back + 1 < points.len() && points[back].is_joined && along(back) < 1.0
        };
        let point = move |back: usize| {
            placing.place(match back {
                0 => points[0].position.lerp(points[1].position, rewind),
                _ => points[back].position,
            })
        };
        let knot = move |position: Vec2, along: f32| Knot {
            color: glam::Vec4::from(ribbon.color.at(along).premultiplied()) * placing.color,
            position,
            along,
            width: (ribbon.width.at(along) * placing.extent.x.abs()).max(0.0),
        };
        (0..points.len()).filter(move |&back| exists(back)).map(move |back| {
            let (start, [first, last]) = (point(back), [back, back + 1].map(along));
            let end = start.lerp(point(back + 1), share_within(first, last));
            let before = if back > 0 && exists(back - 1) { point(back - 1) } else { start };
            let after = if exists(back + 1) { point(back + 2) } else { end };
            piece_between(before, &knot(start, first), &knot(end, last.min(1.0)), after, &cloth)
        })
    }

    pub fn bounds(&self, index: u32) -> Rect {
        let (ribbon, range) = &self.items[index as usize];
        let points = self.points[range.clone()].iter().map(|it| Rect::new(it.position, Vec2::ZERO));
        // A join reaches up to the whole width from the path.
        let widest = ribbon.width.stops().iter().map(|it| it.1).fold(0.0, f32::max);
        points.reduce(Rect::union).unwrap_or(Rect::new(Vec2::ZERO, Vec2::ZERO)).grown(widest)
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.items.iter().flat_map(|it| it.0.color.stops()).map(|it| it.1)
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.items.clear();
    }
}
