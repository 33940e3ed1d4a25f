//! Grids of solid tiles, for characters and particles to run into.

mod character;
pub(crate) mod distances;
mod sight;
mod text;

use std::hash::Hasher;
use std::sync::Arc;

pub use character::{Block, Bumps, Character, Surface};
use glam::{IVec2, UVec2, Vec2, ivec2};
pub use sight::RayHit;

use crate::error::{Result, within};
use crate::math::{Rect, StateHasher};

/// What a cell stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Solidity {
    /// Nothing.
    #[default]
    Empty,
    /// Everything.
    Solid,
    /// Only what comes down onto its top.
    OneWay,
}

/// Rectangular cells, each with a [`Solidity`]. Outside it, all is empty. Clones share the cells
/// until one is changed.
#[derive(Clone, Debug, PartialEq)]
pub struct TileGrid {
    origin: Vec2,
    cell: UVec2,
    size: UVec2,
    /// Two bits for each cell, row by row.
    pub(crate) words: Arc<Vec<u32>>,
    /// A hash of `words`, which tells the particle step when it needs them afresh.
    pub(crate) digest: u64,
}

impl TileGrid {
    /// An empty grid of `size` cells, up to 4,096 a side, whose top left corner is at `origin`. A
    /// cell is from 2 to 1,024 pixels a side.
    pub fn new(origin: Vec2, cell: UVec2, size: UVec2) -> Result<Self> {
        for axis in 0..2 {
            within("the side of a tile", cell[axis], 2, 1_024)?;
            within("the number of tiles along a grid", size[axis], 1, 4_096)?;
        }
        let words = vec![0; (size.element_product() as usize).next_multiple_of(64) / 16].into();
        Ok(Self { origin, cell, size, words, digest: 0 })
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> UVec2 {
        self.cell
    }

    /// What it covers.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.origin, (self.size * self.cell).as_vec2())
    }

    /// What a cell covers.
    pub fn area(&self, cell: IVec2) -> Rect {
        Rect::new(self.origin + cell.as_vec2() * self.cell.as_vec2(), self.cell.as_vec2())
    }

    /// The cell that a position is in, which may be outside the grid.
    pub fn cell_at(&self, position: Vec2) -> IVec2 {
        ((position - self.origin) / self.cell.as_vec2()).floor().as_ivec2()
    }

    /// The cells of the grid that `area` reaches, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let min = self.cell_at(area.min).max(IVec2::ZERO);
        let max = self.cell_at(area.max).min(self.size.as_ivec2() - 1);
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
    }

    /// What a cell stops.
    pub fn get(&self, cell: IVec2) -> Solidity {
        match self.locate(cell).map(|(word, shift)| self.words[word] >> shift & 3) {
            Some(1) => Solidity::Solid,
            Some(2) => Solidity::OneWay,
            _ => Solidity::Empty,
        }
    }

    /// Changes a cell, if it is in the grid.
    pub fn set(&mut self, cell: IVec2, solidity: Solidity) {
        if let Some((word, shift)) = self.locate(cell) {
            let old = self.words[word];
            let new = old & !(3 << shift) | (solidity as u32) << shift;
            if new != old {
                let hash = |bits| StateHasher::default().add((word as u32, bits)).finish();
                self.digest ^= hash(old) ^ hash(new);
                Arc::make_mut(&mut self.words)[word] = new;
            }
        }
    }

    /// Moves it, as a lift or a ship moves.
    pub fn move_by(&mut self, by: Vec2) {
        self.origin += by;
    }

    /// Keeps it in place when `origin` becomes the world's (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2) {
        self.origin -= origin;
    }

    fn locate(&self, cell: IVec2) -> Option<(usize, u32)> {
        let cell = Some(cell.as_uvec2()).filter(|cell| cell.cmplt(self.size).all())?;
        let index = cell.y * self.size.x + cell.x;
        Some((index as usize / 16, index % 16 * 2))
    }
}
