//! Adds each particle's ink to its cell.

use glam::{IVec2, UVec2};
use multiversion::multiversion;

use super::particle::{first_shade, life_step, shown_position};
use super::prefetch::prefetch;
use crate::particles::splat::{
    EACH_CHANNEL, FRACTION_BITS, Grid, Ink, Levels, Palette, Splat, add_levels,
};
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
    // Most cells miss the cache, so a block's are asked for now and added to after the next block.
    let mut drops = [Drops { cells: [first_spare; LANES], levels: [0; LANES] }; 2];
    let [mut fresh, mut due] = drops.each_mut();
    for ((index, block), first_id) in blocks.iter().enumerate().zip((first_id..).step_by(LANES)) {
        if block.is_empty() {
            continue;
        }
        blocks.iter().skip(index + 2).take(1).for_each(prefetch);
        for (lane, shade) in shades.iter_mut().enumerate() {
            let (state, id) = (block.load(lane), first_id + lane as u32);
            let spare = first_spare + lane as u32;
            let under = cell_at(&grid, shown_position(&emitter, &state, grid.rewind), spare);
            fresh.cells[lane] = if state.is_alive() { under } else { spare };
            *shade = first_shade(&palette, &state) + life_step(&emitter, &palette, &state, id);
        }
        // Apart, because a table look-up would keep either loop from being vectorised.
        for lane in 0..LANES {
            block_inks[lane] = inks[shades[lane] as usize];
            prefetch(&cells[fresh.cells[lane] as usize]);
        }
        for (lane, ink) in block_inks.iter().enumerate() {
            fresh.levels[lane] = ink.rounded(luck(first_id + lane as u32));
        }
        due.add_to(cells);
        std::mem::swap(&mut fresh, &mut due);
    }
    due.add_to(cells);
}

/// One block's ink, and where it goes.
#[derive(Clone, Copy)]
struct Drops {
    cells: [u32; LANES],
    levels: [Levels; LANES],
}

impl Drops {
    #[inline(always)]
    fn add_to(&self, cells: &mut [Levels]) {
        for (&cell, &levels) in self.cells.iter().zip(&self.levels) {
            let cell = &mut cells[cell as usize];
            // Two channels that are each under half full cannot overflow, and most are.
            if (*cell | levels) & (EACH_CHANNEL << 9) == 0 {
                *cell += levels;
            } else {
                std::hint::cold_path();
                *cell = add_levels(*cell, levels);
            }
        }
    }
}
