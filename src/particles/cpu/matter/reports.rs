//! Sums the loads on a grid's walls, and what its probes find.

use glam::UVec2;

use super::lattice::{Lattice, Run};
use crate::kernels::{
    LANES, NEAREST_WALL, NO_WALL, ProbeRow, Reporter, SpaceRow, TILE_WIDTH, WallRow, load_walls,
    node_position, take_sample,
};

struct Words<'a>(&'a mut [i32]);

impl Reporter for Words<'_> {
    fn report(&mut self, word: u32, value: i32) {
        let sum = &mut self.0[word as usize];
        *sum = sum.wrapping_add(value);
    }
}

pub fn add_loads(lattice: Lattice<'_>, runs: &[Run], walls: &[WallRow], words: &mut [i32]) {
    let words = &mut Words(words);
    for strip in runs.iter().flat_map(Run::tiles).flat_map(|tile| lattice.strips(tile)) {
        // A wall that reaches into a cell is within a cell of its node, or of the next one's.
        let nodes = [strip, lattice.strip(strip.cell + UVec2::Y)];
        let has_wall = |by| {
            nodes
                .iter()
                .any(|it| it.get_moved(NEAREST_WALL, by).0 != [NO_WALL; TILE_WIDTH as usize])
        };
        if has_wall(0) || has_wall(1) {
            strip.run::<0>(0, |cell| {
                let node = node_position(lattice.space, strip.cell + UVec2::X * cell.lane as u32);
                load_walls(lattice.space, node, walls, words, cell);
            });
        }
    }
}

pub fn add_samples(
    space: &SpaceRow,
    probes: &[ProbeRow],
    planes: &[i32],
    wakefulness: &[u32],
    words: &mut [i32],
) {
    for probe in probes {
        (0..LANES)
            .for_each(|it| take_sample(space, probe, it, planes, wakefulness, &mut Words(words)));
    }
}
