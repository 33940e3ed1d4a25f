//! Rays and paths among solid tiles, for a game's own objects.

use glam::{IVec2, Vec2};

use super::distances::Distances;
use super::{Solidity, TileGrid};
use crate::math::Rect;

/// Where a ray meets a solid tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The point on the tile's edge, or the ray's start if that is inside it.
    pub position: Vec2,
    /// The unit vector out of that edge, or zero for a ray that starts inside.
    pub normal: Vec2,
    /// The tile.
    pub cell: IVec2,
}

/// The shares of a move at which it enters and leaves a rectangle, and the way out of the side that it enters by.
fn crossing(area: Rect, start: Vec2, motion: Vec2) -> Option<(f32, f32, Vec2)> {
    let (mut enters, mut leaves, mut normal) = (0.0f32, 1.0f32, Vec2::ZERO);
    for axis in 0..2 {
        if motion[axis] == 0.0 {
            (area.min[axis]..area.max[axis]).contains(&start[axis]).then_some(())?;
            continue;
        }
        let [low, high] = [area.min, area.max].map(|it| (it[axis] - start[axis]) / motion[axis]);
        if low.min(high) >= enters {
            (enters, normal) = (low.min(high), Vec2::AXES[axis] * -motion[axis].signum());
        }
        leaves = leaves.min(low.max(high));
    }
    (enters <= leaves && leaves > 0.0).then_some((enters, leaves, normal))
}

impl TileGrid {
    /// The first solid tile on the way from `start` to `end`. One-way tiles do not count.
    pub fn cast_ray(&self, start: Vec2, end: Vec2) -> Option<RayHit> {
        self.cast_box(start, end, 0.0)
    }

    /// The same for a square that reaches `radius` from its middle.
    fn cast_box(&self, start: Vec2, end: Vec2, radius: f32) -> Option<RayHit> {
        let motion = Some(end - start).filter(|it| it.is_finite())?;
        let (first, last, _) = crossing(self.bounds().grown(radius), start, motion)?;
        // A stretch at a time, so that only the tiles along the ray are tried.
        let stretches =
            ((motion / self.cell.as_vec2()).abs().max_element() * (last - first)).ceil();
        let stretches = stretches.clamp(1.0, 8_192.0);
        (0..stretches as u32).find_map(|done| {
            let shares = [done, done + 1].map(|it| first + (last - first) * it as f32 / stretches);
            let [from, to] = shares.map(|it| start + motion * it);
            let near =
                self.cells_in(Rect { min: from.min(to), max: from.max(to) }.grown(radius + 0.01));
            let hits = near.filter(|&it| self.get(it) == Solidity::Solid).filter_map(|cell| {
                let (share, _, normal) = crossing(self.area(cell).grown(radius), start, motion)?;
                Some((share, RayHit { position: start + motion * share, normal, cell }))
            });
            let soonest = hits.min_by(|a, b| a.0.total_cmp(&b.0));
            soonest.filter(|it| it.0 <= shares[1] || done + 1 == stretches as u32).map(|it| it.1)
        })
    }

    /// The corners of a short way from `start` to `end` that keeps `radius` from solid tiles, with `end` as the
    /// last. `None` if there is none within the grid. The way goes through the middles of tiles.
    pub fn find_path(&self, start: Vec2, end: Vec2, radius: f32) -> Option<Vec<Vec2>> {
        let radius = Some(radius.max(0.0)).filter(|_| start.is_finite() && end.is_finite())?;
        let is_clear = |from, to| self.cast_box(from, to, radius).is_none();
        if is_clear(start, end) {
            return Some(vec![end]);
        }
        let (first, last, mut distances) =
            (self.cell_at(start), self.cell_at(end), Distances::default());
        distances.restart(self.size.as_ivec2(), self.cell.as_dvec2());
        (self.get(last) != Solidity::Solid && distances.offer(last, 0.0)).then_some(())?;
        let fits = |cell| self.has_room(cell, if cell == first { 0.0 } else { radius });
        while distances.settle_next(|it| if fits(it) { 1.0 } else { f64::INFINITY })? != first {}

        let (mut path, mut from, mut cell) = (Vec::new(), start, first);
        while cell != last {
            let [across, down] = distances.nearer_neighbours(cell);
            let next = cell + if down.1 < across.1 { down.0 } else { across.0 };
            if !is_clear(from, self.area(next).center()) {
                from = *path.push_mut(self.area(cell).center());
            }
            cell = next;
        }
        path.extend((!is_clear(from, end)).then(|| self.area(last).center()));
        path.push(end);
        Some(path)
    }

    /// Whether a square that reaches `radius` from the middle of a cell is clear of solid tiles.
    pub(crate) fn has_room(&self, cell: IVec2, radius: f32) -> bool {
        if 2.0 * radius <= self.cell.min_element() as f32 {
            return self.get(cell) != Solidity::Solid;
        }
        let square = Rect::centered(self.area(cell).center(), Vec2::splat(2.0 * radius - 0.01));
        self.cells_in(square).all(|it| self.get(it) != Solidity::Solid)
    }
}
