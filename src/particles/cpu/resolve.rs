//! Sums cells into pixels.

use multiversion::multiversion;

use crate::kernels::{Grid, OF_SOLIDS, WIDEST_FOOTPRINT, add_levels, solid_pixel};

/// Resolves row `y` of the picture from every thread's grid.
#[multiversion(targets = "simd")]
pub fn resolve(grid: &Grid, grids: &[Vec<u32>], y: usize, row: &mut [u32]) {
    let columns = grid.cell_stride as usize;
    let footprints = (1..=WIDEST_FOOTPRINT as usize).filter(|it| grid.footprints >> it & 1 != 0);
    let planes =
        grids.iter().flat_map(|it| it.chunks(grid.plane_stride as usize).zip(footprints.clone()));
    let pixels = &mut row[..grid.pixels.x as usize];
    pixels.fill(if y < grid.cells.y as usize { grid.base } else { 0 });
    for (cells, footprint) in planes {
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
