//! Where cells are, and the order that they are drawn in.

use std::fmt;

use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use tiled::{RenderOrder, StaggerAxis, StaggerIndex};

use crate::asset::document::Fault;
use crate::limits::SIDE;
use crate::math::Rect;

/// The shape of a map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles.
    Orthogonal,
    /// Diamonds, in a diamond.
    Isometric,
    /// Diamonds, in a rectangle.
    Staggered,
    /// Hexagons.
    Hexagonal,
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The grid that a map's cells lie on.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// The shape of a cell.
    pub orientation: Orientation,
    /// The size of the box round one.
    pub cell: UVec2,
    /// From one column and row to the next, if it is not isometric.
    pitch: Vec2,
    /// The axis along which every other line is shifted, and 1 if those are the odd ones.
    stagger: Option<(usize, i32)>,
    /// Where the top corner of an isometric map is.
    apex: f32,
    /// For each axis, whether it is drawn from its far end.
    backwards: [bool; 2],
}

impl Lattice {
    pub(super) fn of(map: &tiled::Map) -> Result<Self, Fault> {
        let cell = UVec2::new(map.tile_width, map.tile_height);
        if !(1..=SIDE).contains(&cell.min_element()) || cell.max_element() > SIDE {
            return Err(format!(
                "its tiles are {}x{}, but must be from 1 to {SIDE} a side",
                cell.x, cell.y
            ));
        }
        let orientation = match map.orientation {
            tiled::Orientation::Orthogonal => Orientation::Orthogonal,
            tiled::Orientation::Isometric => Orientation::Isometric,
            tiled::Orientation::Staggered => Orientation::Staggered,
            tiled::Orientation::Hexagonal => Orientation::Hexagonal,
            tiled::Orientation::Oblique => return Err("oblique maps are not supported".to_owned()),
        };
        let order = Some(map.render_order).filter(|_| orientation == Orientation::Orthogonal);
        let mut lattice = Self {
            orientation,
            cell,
            pitch: cell.as_vec2(),
            stagger: None,
            apex: (u64::from(map.height) * u64::from(cell.x) / 2) as f32,
            backwards: [
                matches!(order, Some(RenderOrder::LeftDown | RenderOrder::LeftUp)),
                matches!(order, Some(RenderOrder::RightUp | RenderOrder::LeftUp)),
            ],
        };
        if matches!(orientation, Orientation::Staggered | Orientation::Hexagonal) {
            let axis = usize::from(map.stagger_axis == StaggerAxis::Y);
            let side = map.hex_side_length.filter(|_| orientation == Orientation::Hexagonal);
            let side = side.unwrap_or(0).clamp(0, SIDE as _) as f32;
            // Tiled rounds these down to whole pixels.
            lattice.pitch = (cell & !1).max(UVec2::splat(2)).as_vec2();
            lattice.pitch[axis] = ((lattice.pitch[axis] - side) / 2.0).trunc() + side;
            lattice.stagger = Some((axis, (map.stagger_index == StaggerIndex::Odd).into()));
        }
        Ok(lattice)
    }

    /// The box round a cell.
    pub fn area(&self, cell: IVec2) -> Rect {
        let size = self.cell.as_vec2();
        if self.orientation == Orientation::Isometric {
            return Rect::new(self.project(cell.as_vec2() * size.y) - Vec2::X * size.x / 2.0, size);
        }
        let mut corner = cell.as_vec2() * self.pitch;
        if let Some((axis, _)) = self.stagger.filter(|&(axis, odd)| cell[axis] & 1 == odd) {
            corner[1 - axis] += self.pitch[1 - axis] / 2.0;
        }
        Rect::new(corner, size)
    }

    /// Where a position in the file is on screen. Only an isometric map's differ.
    pub(super) fn project(&self, at: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return at;
        }
        let (tiles, half) = (at / self.cell.y as f32, self.cell.as_vec2() / 2.0);
        vec2(tiles.x - tiles.y, tiles.x + tiles.y) * half + Vec2::X * self.apex
    }

    /// The box round the cells from the first to the second.
    pub(super) fn cover(&self, [min, max]: [IVec2; 2]) -> Rect {
        // With the lines next to the edges, in case those are the shifted ones.
        let lines = |axis: usize| {
            [min[axis], (min[axis] + 1).min(max[axis]), (max[axis] - 1).max(min[axis]), max[axis]]
        };
        let corners = lines(0).into_iter().flat_map(|x| lines(1).map(|y| self.area(ivec2(x, y))));
        corners.fold(self.area(min), Rect::union)
    }

    /// Visits, in drawing order, the cells from `min` to `max` whose boxes may overlap `area`.
    pub(crate) fn visit(&self, area: Rect, [min, max]: [IVec2; 2], mut visit: impl FnMut(IVec2)) {
        if self.orientation == Orientation::Isometric {
            // Across is `x - y`, and down is `x + y`.
            let [near, far] = [area.min, area.max].map(|at| {
                ((at - Vec2::X * self.apex) * 2.0 / self.cell.as_vec2())
                    .floor()
                    .clamp_length_max(5e8)
                    .as_ivec2()
            });
            for down in (near.y - 2).max(min.x + min.y)..=far.y.min(max.x + max.y) {
                let first = ((down + near.x - 1) >> 1).max(min.x).max(down - max.y);
                let last = ((down + far.x + 2) >> 1).min(max.x).min(down - min.y);
                (first..=last).for_each(|x| visit(ivec2(x, down - x)));
            }
            return;
        }
        let reach = if self.stagger.is_some() { 2.0 } else { 0.0 };
        let first = (area.min / self.pitch - reach).floor().as_ivec2().max(min);
        let last = (area.max / self.pitch).floor().as_ivec2().min(max);
        let line = |axis: usize| {
            let (first, last, backwards) = (first[axis], last[axis], self.backwards[axis]);
            (first..=last).map(move |step| if backwards { first + last - step } else { step })
        };
        for y in line(1) {
            match self.stagger {
                // A row's shifted columns are lower on screen than the rest.
                Some((0, odd)) => [1 - odd, odd].into_iter().for_each(|parity| {
                    line(0).filter(|x| x & 1 == parity).for_each(|x| visit(ivec2(x, y)))
                }),
                _ => line(0).for_each(|x| visit(ivec2(x, y))),
            }
        }
    }
}
