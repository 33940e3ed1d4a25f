//! Distances over a grid by the fast marching method, which unlike Dijkstra's does not favour eight directions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, dvec2};

/// Each cell's distance from the nearest start. Cells are settled one by one, nearest first.
#[derive(Debug, Default)]
pub struct Distances {
    size: IVec2,
    cell: DVec2,
    values: Vec<f64>,
    is_settled: Vec<bool>,
    /// The bits of positive floats are in the same order as they are.
    front: BinaryHeap<Reverse<(u64, [i32; 2])>>,
}

impl Distances {
    /// Starts again, on `size` cells that are each `cell` pixels.
    pub fn restart(&mut self, size: IVec2, cell: DVec2) {
        (self.size, self.cell) = (size, cell);
        self.values.clear();
        self.values.resize(size.element_product() as usize, f64::INFINITY);
        self.is_settled.clear();
        self.is_settled.resize(self.values.len(), false);
        self.front.clear();
    }

    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.as_uvec2().cmplt(self.size.as_uvec2()).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// Says that there is a way to `cell` that is so long. Returns whether none was shorter.
    pub fn offer(&mut self, cell: IVec2, distance: f64) -> bool {
        let Some(index) = self.index(cell).filter(|&it| distance < self.values[it]) else {
            return false;
        };
        self.values[index] = distance;
        self.front.push(Reverse((distance.to_bits(), cell.into())));
        true
    }

    /// It is infinite until the cell is settled.
    pub fn at(&self, cell: IVec2) -> f64 {
        self.index(cell)
            .filter(|&it| self.is_settled[it])
            .map_or(f64::INFINITY, |it| self.values[it])
    }

    /// Settles the nearest cell that is left. `cost` is how many times its width a cell counts for.
    pub fn settle_next(&mut self, cost: impl Fn(IVec2) -> f64) -> Option<IVec2> {
        let cell = loop {
            let cell = IVec2::from(self.front.pop()?.0.1);
            let index = self.index(cell)?;
            if !std::mem::replace(&mut self.is_settled[index], true) {
                break cell;
            }
        };
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|it| cell + it) {
            if self.index(next).is_some_and(|it| !self.is_settled[it]) {
                self.offer(next, self.arrival(next, cost(next)));
            }
        }
        Some(cell)
    }

    /// On each axis, the step to the nearer of a cell's neighbours, and that one's distance.
    pub fn nearer_neighbours(&self, cell: IVec2) -> [(IVec2, f64); 2] {
        [IVec2::X, IVec2::Y].map(|axis| {
            let [before, after] = [-axis, axis].map(|step| (step, self.at(cell + step)));
            if after.1 < before.1 { after } else { before }
        })
    }

    /// The direction in which the distance of a settled cell falls fastest, or zero.
    pub fn descent(&self, cell: IVec2) -> DVec2 {
        let falls = self.nearer_neighbours(cell).map(|(step, distance)| {
            step.as_dvec2() * (self.at(cell) - distance).max(0.0) / self.cell
        });
        (falls[0] + falls[1]).normalize_or_zero()
    }

    /// When a straight front that has passed a cell's settled neighbours gets to it.
    fn arrival(&self, cell: IVec2, cost: f64) -> f64 {
        let [(_, across), (_, down)] = self.nearer_neighbours(cell);
        let (width, lead) = (self.cell * cost, down - across);
        if !(-width.y..width.x).contains(&lead) {
            return (dvec2(across, down) + width).min_element();
        }
        let whole = width.length_squared();
        across
            + (lead * width.x * width.x + width.element_product() * (whole - lead * lead).sqrt())
                / whole
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn open_ground_gives_nearly_straight_distances_on_oblong_cells() {
        let (mut it, cell) = (Distances::default(), dvec2(8.0, 20.0));
        it.restart(ivec2(100, 40), cell);
        it.offer(IVec2::ZERO, 0.0);
        while it.settle_next(|_| 1.0).is_some() {}
        for far in [ivec2(99, 0), ivec2(99, 16), ivec2(99, 39), ivec2(40, 39)] {
            let straight = far.as_dvec2() * cell;
            assert!((it.at(far) / straight.length() - 1.0).abs() < 0.025, "{far}");
            assert!(it.descent(far).dot(-straight.normalize()) > 0.999, "{far}");
        }
    }
}
