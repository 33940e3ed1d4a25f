//! Adds each particle's colour to its cell.

use multiversion::multiversion;
use rayon::prelude::*;

use super::block::{Block, lanes_in};
use super::executor::{CpuExecutor, Stretch};
use super::resolve::resolve;
use crate::kernels::{
    BY_AGE, Covering, EACH_CHANNEL, EmitterRow, FLASH, OF_LIQUID, OF_SOLIDS, Palette, STYLED,
    SplatColor, add_levels, cell_at, dither, is_styled, rounded, solid_word, splat_shade,
    splat_tile, spot_under, style_of, styled_color, styled_shade, with_foam,
};
use crate::particles::prefetch::prefetch;
use crate::particles::splat::Splat;
use crate::particles::tables::{LANES, Tables};

/// Cells past the end of a grid that take the colour of dead and unseen particles, which spares a
/// branch. There is one per lane, so that no add waits for the last.
const SPARE_CELLS: usize = LANES;

#[derive(Default)]
pub struct CpuSplatter {
    /// One for each thread that splats, so that none needs atomics.
    grids: Vec<Vec<u32>>,
    pub picture: Vec<u32>,
}

impl CpuSplatter {
    pub fn run(&mut self, executor: &CpuExecutor, tables: &Tables, job: &Splat) -> &[u32] {
        let shards = || {
            let drawn = (0..tables.emitters.len()).filter(|&row| job.palettes[row].tags > 0);
            drawn.flat_map(|row| {
                let thinning = if job.is_thinned { executor.thinning(tables, row) } else { 1 };
                executor.shards(tables, row).map(move |shard| (row, shard, thinning))
            })
        };
        let slots: usize =
            shards().map(|(_, it, thinning)| it.blocks.len() * LANES / thinning).sum();
        let cells = job.cell_count() as usize;
        // Clearing and resolving a grid costs about as much as splatting a sixth as many particles.
        let workers = (6 * slots / cells).clamp(1, executor.install(rayon::current_num_threads));
        if self.grids.len() < workers {
            self.grids.resize_with(workers, Vec::new);
        }
        let grids = &mut self.grids[..workers];
        self.picture.resize((job.grid.stride * job.grid.pixels.y) as usize, 0);

        executor.install(|| {
            grids.par_iter_mut().enumerate().for_each(|(worker, grid)| {
                grid.clear();
                grid.resize(cells + SPARE_CELLS, 0);
                for (row, stretch, thinning) in shards().skip(worker).step_by(workers) {
                    splat(job, &tables.emitters[row], &job.palettes[row], stretch, thinning, grid);
                }
            });
            let rows = self.picture.par_chunks_mut(job.grid.stride as usize).enumerate();
            rows.with_min_len(32).for_each(|(y, row)| resolve(&job.grid, grids, y, row));
        });
        &self.picture
    }
}

#[multiversion(targets = "simd")]
fn splat(
    job: &Splat,
    emitter: &EmitterRow,
    palette: &Palette,
    stretch: Stretch<'_>,
    thinning: usize,
    cells: &mut [u32],
) {
    let (grid, emitter, palette, colors) = (job.grid, *emitter, *palette, job.colors.as_slice());
    let Stretch { first_id, blocks, .. } = stretch;
    let (mut shades, mut block_colors) = ([0; LANES], [SplatColor::default(); LANES]);
    let first_spare = job.cell_count();
    // Most cells miss the cache, so a block's are asked for now and added to after the next block.
    let mut drops = [Drops { cells: [first_spare; LANES], levels: [0; LANES] }; 2];
    let [mut fresh, mut due] = drops.each_mut();
    for ((index, block), first_id) in
        blocks.iter().enumerate().zip((first_id..).step_by(LANES)).step_by(thinning)
    {
        if block.is_empty() {
            continue;
        }
        blocks.iter().skip(index + 2 * thinning).take(1).for_each(prefetch);
        for (lane, shade) in shades.iter_mut().enumerate() {
            let (state, id) = (block.load(lane), first_id + lane as u32);
            let (spot, spare) =
                (spot_under(&grid, &emitter, &palette, &state), first_spare + lane as u32);
            fresh.cells[lane] = cell_at(&grid, &palette, spot, &Covering::default(), spare);
            *shade = splat_shade(&emitter, &palette, &state, id);
        }
        if grid.tile_stride != 0 {
            move_to_patches(job, &emitter, &palette, block, &mut fresh.cells);
        }
        // Apart, because a table look-up would keep either loop from being vectorised.
        for lane in 0..LANES {
            block_colors[lane] = colors[shades[lane] as usize];
            prefetch(&cells[fresh.cells[lane] as usize]);
        }
        if is_styled(&palette) {
            let [later, _] = stretch.extras_of((index + 2).min(blocks.len() - 1));
            [&later.bend, &later.status].into_iter().for_each(prefetch);
            restyle(
                &emitter,
                &palette,
                colors,
                first_id,
                block,
                stretch.extras_of(index),
                &mut block_colors,
            );
        }
        for (lane, color) in block_colors.iter().enumerate() {
            fresh.levels[lane] = rounded(color, dither(first_id + lane as u32));
        }
        if grid.mode == OF_LIQUID {
            for (lane, levels) in fresh.levels.iter_mut().enumerate() {
                *levels = with_foam(*levels, &block.load(lane), first_id + lane as u32);
            }
        } else if grid.mode == OF_SOLIDS {
            for (lane, levels) in fresh.levels.iter_mut().enumerate() {
                *levels = solid_word(&palette, *levels, first_id + lane as u32);
            }
        }
        due.add_to(cells, grid.mode);
        std::mem::swap(&mut fresh, &mut due);
    }
    due.add_to(cells, grid.mode);
}

/// Replaces the cells of those particles of a block that are in covered tiles.
#[multiversion(targets = "simd")]
fn move_to_patches(
    job: &Splat,
    emitter: &EmitterRow,
    palette: &Palette,
    block: &Block,
    cells: &mut [u32; LANES],
) {
    let (grid, emitter, palette) = (job.grid, *emitter, *palette);
    let spot = |lane| spot_under(&grid, &emitter, &palette, &block.load(lane));
    let mut tiles = [0; LANES];
    for (lane, tile) in tiles.iter_mut().enumerate() {
        *tile = splat_tile(&grid, spot(lane));
    }
    let coverings = tiles.map(|tile| job.coverings[tile as usize]);
    for (lane, cell) in cells.iter_mut().enumerate() {
        *cell = cell_at(&grid, &palette, spot(lane), &coverings[lane], *cell);
    }
}

/// Replaces the colours of a block whose particles each have a style.
#[multiversion(targets = "simd")]
fn restyle(
    emitter: &EmitterRow,
    palette: &Palette,
    colors: &[SplatColor],
    first_id: u32,
    block: &Block,
    extras: [&Block; 2],
    block_colors: &mut [SplatColor; LANES],
) {
    let ([own, slot], mut shades) = (extras, [0; LANES]);
    // Where health is all that they have, only the few that flash differ.
    let styled = own.lanes_where(|it| it.bend | it.status & FLASH != 0)
        | slot.lanes_where(|it| it.status & STYLED != 0);
    if palette.driver == BY_AGE && styled.count_ones() <= 8 {
        for lane in lanes_in(styled) {
            let style = style_of(palette, &block.load(lane), &own.load(lane), &slot.load(lane));
            block_colors[lane] = styled_color(&block_colors[lane], &style);
        }
        return;
    }
    for (lane, shade) in shades.iter_mut().enumerate() {
        let style = style_of(palette, &block.load(lane), &own.load(lane), &slot.load(lane));
        *shade = styled_shade(emitter, palette, &block.load(lane), first_id + lane as u32, &style);
    }
    for lane in 0..LANES {
        block_colors[lane] = colors[shades[lane] as usize];
    }
    for (lane, color) in block_colors.iter_mut().enumerate() {
        *color = styled_color(
            color,
            &style_of(palette, &block.load(lane), &own.load(lane), &slot.load(lane)),
        );
    }
}

/// One block's levels, and where it goes.
#[derive(Clone, Copy)]
struct Drops {
    cells: [u32; LANES],
    levels: [u32; LANES],
}

impl Drops {
    #[inline(always)]
    fn add_to(&self, cells: &mut [u32], mode: u32) {
        if mode == OF_SOLIDS {
            for (&cell, &word) in self.cells.iter().zip(&self.levels) {
                cells[cell as usize] = word.max(cells[cell as usize]);
            }
            return;
        }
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
