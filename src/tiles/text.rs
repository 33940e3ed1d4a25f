//! A grid as rows of letters.

use glam::{UVec2, Vec2, ivec2, uvec2};

use super::{Solidity, TileGrid};
use crate::error::{Error, Result};

impl TileGrid {
    /// A grid with a row for each line of `text`: `#` is solid, `-` is one-way and `.` is empty. Spaces round a
    /// line and blank lines are passed over, and short rows end in empty cells.
    pub fn from_text(origin: Vec2, cell: UVec2, text: &str) -> Result<Self> {
        let rows = || text.lines().map(str::trim).filter(|it| !it.is_empty());
        let columns = rows().map(|it| it.chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(origin, cell, uvec2(columns as u32, rows().count() as u32))?;
        for (y, row) in (0..).zip(rows()) {
            for (x, letter) in (0..).zip(row.chars()) {
                let solidity = match letter {
                    '#' => Solidity::Solid,
                    '-' => Solidity::OneWay,
                    '.' => Solidity::Empty,
                    _ => {
                        let place = format!("row {} has {letter:?}", y + 1);
                        return Err(Error::Other(format!(
                            "{place}, but a tile is `#`, `-` or `.`"
                        )));
                    }
                };
                grid.set(ivec2(x, y), solidity);
            }
        }
        Ok(grid)
    }

    /// What [`from_text`](Self::from_text) reads.
    pub fn to_text(&self) -> String {
        let letter = |x, y| ['.', '#', '-'][self.get(uvec2(x, y).as_ivec2()) as usize];
        let row = |y| (0..self.size.x).map(move |x| letter(x, y)).chain(['\n']);
        (0..self.size.y).flat_map(row).collect()
    }
}
