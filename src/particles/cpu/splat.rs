//! Adds each particle's ink to its cell.

use std::hint::black_box;

use glam::{IVec2, UVec2};
use multiversion::multiversion;

use super::particle::{first_shade, life_step, shown_position};
use crate::particles::splat::{FRACTION_BITS, Grid, Ink, Levels, Palette, Splat, add_levels};
use crate::particles::tables::{Block, EmitterRow, LANES};

/// Cells past the end of a grid that take the ink of dead and unseen particles, which spares a
/// branch. There is one per lane, so that no add waits for the last.
pub const SPARE_CELLS: usize = LANES;

/// Blocks whose cells are read before any is added to. Most miss the cache, and the misses overlap
/// only in a loop with no stores, since many systems keep a load from passing a store.
const BATCH: usize = 4;

/// The column or row for a distance from the grid's origin.
#[inline(always)]
fn cell_along(distance: u32, density: u32) -> u32 {
    let (whole, part) = (distance >> 16, distance & 0xffff);
    whole.wrapping_mul(density).wrapping_add((part >> 4).wrapping_mul(density) >> 12) >> 16
}

/// The index of the cell under `position`, or `outside`.
#[inline(always)]
fn cell_at(grid: &Grid, position: IVec2, outside: u32) -> u32 {
    let UVec2 { x, y } = position.wrapping_sub(grid.origin).as_uvec2();
    let column = cell_along(x, grid.density as u32).min(grid.cells.x - 1);
    let row = cell_along(y, grid.density as u32).min(grid.cells.y - 1);
    if (x < grid.extent.x) & (y < grid.extent.y) {
        row * grid.cell_stride + column
    } else {
        outside
    }
}

/// Spread evenly over any run of ids.
#[inline(always)]
fn luck(id: u32) -> u32 {
    id.wrapping_mul(0x9e37_79b1) >> (32 - FRACTION_BITS)
}

#[multiversion(targets = "simd")]
pub fn splat(
    job: &Splat,
    emitter: &EmitterRow,
    palette: &Palette,
    first_id: u32,
    blocks: &[Block],
    cells: &mut [Levels],
) {
    let grid = Grid { origin: job.grid.origin.wrapping_sub(palette.shift), ..job.grid };
    let (emitter, palette, inks) = (*emitter, *palette, job.inks.as_slice());
    let (mut shades, mut block_inks) = ([0; LANES], [Ink::default(); LANES]);
    let first_spare = grid.cell_count();
    let (mut cell, mut levels) = ([[0; LANES]; BATCH], [[0; LANES]; BATCH]);
    for (batch, first_id) in blocks.chunks(BATCH).zip((first_id..).step_by(BATCH * LANES)) {
        let mut filled = 0;
        for (block, first_id) in batch.iter().zip((first_id..).step_by(LANES)) {
            if block.is_empty() {
                continue;
            }
            let (cell, levels) = (&mut cell[filled], &mut levels[filled]);
            for lane in 0..LANES {
                let (state, id) = (block.load(lane), first_id + lane as u32);
                let spare = first_spare + lane as u32;
                let under = cell_at(&grid, shown_position(&emitter, &state, grid.rewind), spare);
                cell[lane] = if state.is_alive() { under } else { spare };
                shades[lane] =
                    first_shade(&palette, &state) + life_step(&emitter, &palette, &state, id);
            }
            // Apart, because a table look-up would keep either loop from being vectorised.
            for lane in 0..LANES {
                block_inks[lane] = inks[shades[lane] as usize];
            }
            for lane in 0..LANES {
                levels[lane] = block_inks[lane].rounded(luck(first_id + lane as u32));
            }
            filled += 1;
        }
        let cell = cell[..filled].as_flattened();
        black_box(cell.iter().fold(0, |any, &cell| any | cells[cell as usize]));
        for (&cell, &levels) in cell.iter().zip(levels.as_flattened()) {
            cells[cell as usize] = add_levels(cells[cell as usize], levels);
        }
    }
}
