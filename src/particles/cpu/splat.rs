//! Adds each particle's ink to its cell.

use glam::{IVec2, UVec2};
use multiversion::multiversion;

use super::particle::{first_shade, life_step, shown_position};
use crate::particles::splat::{Grid, Ink, Palette, Splat};
use crate::particles::tables::{Block, EmitterRow, LANES};

/// Cells past the end of a grid that take the ink of dead and unseen particles, which spares a
/// branch. There is one per lane, so that no add waits for the last.
pub const SPARE_CELLS: usize = LANES;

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
    if (x < grid.extent.x) & (y < grid.extent.y) { row * grid.cells.x + column } else { outside }
}

#[multiversion(targets = "simd")]
pub fn splat(
    job: &Splat,
    emitter: &EmitterRow,
    palette: &Palette,
    first_id: u32,
    blocks: &[Block],
    cells: &mut [Ink],
) {
    let (grid, emitter, palette, inks) = (job.grid, *emitter, *palette, job.inks.as_slice());
    let first_spare = grid.cells.element_product();
    for (block, first_id) in blocks.iter().zip((first_id..).step_by(LANES)) {
        if block.is_empty() {
            continue;
        }
        let (mut cell, mut shade) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let (state, spare) = (block.load(lane), first_spare + lane as u32);
            let under = cell_at(&grid, shown_position(&emitter, &state, grid.rewind), spare);
            cell[lane] = if state.is_alive() { under } else { spare };
            shade[lane] =
                first_shade(&palette, &state) + life_step(&emitter, &state, first_id + lane as u32);
        }
        for lane in 0..LANES {
            let (sum, ink) = (&mut cells[cell[lane] as usize], inks[shade[lane] as usize]);
            *sum = std::array::from_fn(|channel| sum[channel].saturating_add(ink[channel]));
        }
    }
}
