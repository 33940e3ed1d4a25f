//! Sums cells into pixels.

use multiversion::multiversion;

use crate::particles::splat::{Grid, INK_BITS, Ink};

/// Pixels resolved at a time, so that their sums stay in the nearest cache.
const RUN: usize = 256;

/// Rounds a sum to `Rgb10a2`.
#[inline(always)]
fn pack(sum: Ink) -> u32 {
    let level = bytemuck::cast::<Ink, u64>(sum) >> INK_BITS;
    ((level & 0x3ff) | ((level >> 6) & (0x3ff << 10)) | ((level >> 12) & (0x3ff << 20))) as u32
}

/// Resolves row `y` of the picture from every thread's grid.
#[multiversion(targets = "simd")]
pub fn resolve(grid: &Grid, grids: &[Vec<Ink>], y: usize, row: &mut [u32]) {
    let (columns, footprint) = (grid.cells.x as usize, grid.footprint as usize);
    let runs = row[..grid.pixels.x as usize].chunks_mut(RUN);
    for (pixels, x) in runs.zip((0..).step_by(RUN)) {
        let mut sums = [grid.base.map(|level| level.saturating_add(1 << (INK_BITS - 1))); RUN];
        for cells in grids {
            for down in 0..footprint {
                for across in 0..footprint {
                    let cells = &cells[(y + down) * columns + x + across..][..pixels.len()];
                    for (sum, ink) in sums.as_flattened_mut().iter_mut().zip(cells.as_flattened()) {
                        *sum = sum.saturating_add(*ink);
                    }
                }
            }
        }
        for (pixel, &sum) in pixels.iter_mut().zip(&sums) {
            *pixel = pack(sum);
        }
    }
}
