//! Finds the few lanes of a block that may touch a collider. It only saves time: the kernel has a broad
//! phase of its own, one particle at a time.

use super::block::{Block, Vectors};
use crate::kernels::{
    EmitterRow, GridRow, HAS_TILES, STRIPS, StripRow, cell_of, is_near_colliders, strip_of,
};
use crate::particles::tables::{LANES, Tables};

/// A bit for each of those lanes.
#[inline(always)]
pub fn near_colliders(
    tables: &Tables,
    emitter: &EmitterRow,
    start: &Vectors,
    block: &Block,
) -> u64 {
    let mut near = 0u64;
    for lane in 0..LANES {
        near |= u64::from(is_near_colliders(emitter, start.get(lane), &block.load(lane))) << lane;
    }
    near &= block.moving();
    let has_choices = emitter.features & HAS_TILES != 0 || emitter.colliders.range().len() > 1;
    if near.count_ones() > 4 && has_choices {
        near & in_strips(tables, emitter, start, block)
    } else {
        near
    }
}

#[inline(always)]
fn in_strips(tables: &Tables, emitter: &EmitterRow, start: &Vectors, block: &Block) -> u64 {
    let (phase, mut corners, mut any) = (&{ emitter.broad_phase }, [0u32; LANES], [0u32; LANES]);
    for (lane, corners) in corners.iter_mut().enumerate() {
        let (start, end) = (start.get(lane), block.position.get(lane));
        let (low, high) = (strip_of(phase, start.min(end)), strip_of(phase, start.max(end)));
        *corners = low.x | low.y << 8 | high.x << 16 | high.y << 24;
    }
    let all_strips = tables.strips[phase.first_strip as usize..].as_chunks().0;
    for (rows, strips) in tables.colliders[emitter.colliders.range()].chunks(32).zip(all_strips) {
        let mut near = [0u32; LANES];
        for lane in 0..LANES {
            near[lane] = overlapping(strips, corners[lane].to_le_bytes());
        }
        for (bit, row) in rows.iter().enumerate().take_while(|_| emitter.features & HAS_TILES != 0)
        {
            if row.is_grid != 0 {
                let in_the_way = tiles_in_the_way(&tables.tile_cells, &{ row.grid }, start, block);
                for lane in 0..LANES {
                    near[lane] &= !(u32::from(in_the_way[lane] == 0) << bit);
                }
            }
        }
        for lane in 0..LANES {
            any[lane] |= near[lane];
        }
    }
    let mut lanes = 0;
    for (lane, &any) in any.iter().enumerate() {
        lanes |= u64::from(any != 0) << lane;
    }
    lanes
}

#[inline(always)]
fn overlapping(rows: &[StripRow; STRIPS as usize], [left, top, right, bottom]: [u8; 4]) -> u32 {
    let row = |strip: u8| &rows[usize::from(strip)];
    row(right).started.x & row(bottom).started.y & row(left).unfinished.x & row(top).unfinished.y
}

/// 0 for each move that stays within one empty cell, or two that are side by side.
#[inline(always)]
fn tiles_in_the_way(cells: &[u32], grid: &GridRow, start: &Vectors, block: &Block) -> [u32; LANES] {
    let words = &cells[grid.first_word as usize..];
    let (mut from, mut to, mut in_the_way) = ([0; LANES], [0; LANES], [0; LANES]);
    // A cell outside the grid is empty, so taking the nearest inside only errs on the safe side.
    let last = grid.size - 1;
    for lane in 0..LANES {
        let (first, second) =
            (cell_of(grid, start.get(lane)), cell_of(grid, block.position.get(lane)));
        in_the_way[lane] = u32::from((first.x - second.x).abs() + (first.y - second.y).abs() > 1);
        from[lane] = (first.y.min(last.y).max(0) * grid.size.x + first.x.min(last.x).max(0)) as u32;
        to[lane] = (second.y.min(last.y).max(0) * grid.size.x + second.x.min(last.x).max(0)) as u32;
    }
    let solidity = |index: u32| words[index as usize >> 4] >> ((index & 15) * 2) & 3;
    for lane in 0..LANES {
        in_the_way[lane] |= solidity(from[lane]) | solidity(to[lane]);
    }
    in_the_way
}
