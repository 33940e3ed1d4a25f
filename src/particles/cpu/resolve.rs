//! Sums cells into pixels.

use multiversion::multiversion;

use crate::kernels::{Grid, OF_SOLIDS, add_levels, solid_pixel};

/// Resolves row `y` of the picture from every thread's grid.
#[multiversion(targets = "simd")]
pub fn resolve(grid: &Grid, grids: &[Vec<u32>], y: usize, row: &mut [u32]) {
    let (columns, footprint) = (grid.cell_stride as usize, grid.footprint as usize);
    let pixels = &mut row[..grid.pixels.x as usize];
    pixels.fill(grid.base);
    for cells in grids {
        for down in 0..footprint {
            for across in 0..footprint {
                let both = pixels.iter_mut().zip(&cells[(y + down) * columns + across..]);
                if grid.mode == OF_SOLIDS {
                    both.for_each(|(pixel, &cell)| *pixel = cell.max(*pixel));
                } else {
                    both.for_each(|(pixel, &cell)| *pixel = add_levels(*pixel, cell));
                }
            }
        }
    }
    if grid.mode == OF_SOLIDS {
        pixels.iter_mut().for_each(|pixel| *pixel = solid_pixel(*pixel));
    }
}
