//! Shares a grid's sweeps among threads.
//!
//! A sweep takes a few microseconds, which is too short for threads to meet after each. So each takes a band of
//! rows for several sweeps, and leaves out one more row at its edges each time. The seams are filled in after.

use std::ops::Range;

use rayon::prelude::*;

use super::lattice::{Lattice, Run, WIDTH};
use super::stages::{Unknowns, relax};
use crate::kernels::{NODE_STEP_SIZE, STEP_SIZE, TILE_HEIGHT, TILE_WIDTH};

const SWEEPS_BETWEEN_MEETINGS: u32 = 8;
/// With fewer, a band would be done before its thread had started.
const TILES_IN_A_BAND: usize = 48;
const MOST_BANDS: usize = 64;

/// Lists the tiles that have something to solve. A sweep would leave any other as it is.
pub fn find_wet(lattice: Lattice, awake: &[Run], wet: &mut Vec<Run>) {
    wet.clear();
    for corner in awake.iter().flat_map(Run::tiles) {
        let mut sizes =
            lattice.strips(corner).flat_map(|it| [it.get(STEP_SIZE), it.get(NODE_STEP_SIZE)]);
        if sizes.any(|it| it.0 != [0; WIDTH]) {
            Run::add_tile(wet, corner.x / TILE_WIDTH, corner.y / TILE_HEIGHT);
        }
    }
}

pub fn sweep(lattice: &Lattice, wet: &[Run], unknowns: Unknowns, sweeps: u32) {
    let mut room = [0; MOST_BANDS + 1];
    let edges = find_edges(wet, &mut room);
    for first in (0..sweeps).step_by(SWEEPS_BETWEEN_MEETINGS as usize) {
        let run = |rows: &dyn Fn(u32) -> Range<u32>| {
            for done in 0..SWEEPS_BETWEEN_MEETINGS.min(sweeps - first) {
                relax(*lattice, wet, rows(done), unknowns, first + done);
            }
        };
        let inset = |edge: u32, done: u32| if edge == 0 { 0 } else { done };
        edges.par_windows(2).for_each(|it| run(&|done| it[0] + inset(it[0], done)..it[1] - done));
        edges[1..edges.len() - 1].par_iter().for_each(|edge| run(&|done| edge - done..edge + done));
    }
}

/// The rows of cells at which bands with even shares of the tiles start, and then one that is past them all.
fn find_edges<'a>(wet: &[Run], edges: &'a mut [u32; MOST_BANDS + 1]) -> &'a [u32] {
    let tiles: usize = wet.iter().map(|it| it.columns.len()).sum();
    let bands = (tiles / TILES_IN_A_BAND).clamp(1, rayon::current_num_threads().min(MOST_BANDS));
    let (mut count, mut passed) = (1, 0);
    for run in wet {
        let row = run.row * TILE_HEIGHT;
        if passed * bands >= count * tiles && row >= edges[count - 1] + 2 * SWEEPS_BETWEEN_MEETINGS
        {
            (edges[count], count) = (row, count + 1);
        }
        passed += run.columns.len();
    }
    edges[count] = u32::MAX;
    &edges[..=count]
}
