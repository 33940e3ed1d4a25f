//! A map of where an emitter's colliders are, which rules out most slow particles with one look-up each.

use glam::{IVec2, UVec2, ivec2};

use crate::kernels::{
    ColliderRow, Colliders, EmitterRow, GRID, NO_STRIPS, ONE, SKIN, STRIPS, cells_round, middle_of,
    solidity, strip_of,
};
use crate::particles::tables::{LANES, Tables};

const SIDE: usize = 2 * STRIPS as usize;
/// Mapping a tile takes about as long as looking up this many particles' tiles.
const SLOTS_FOR_A_TILE: usize = 4;

/// A bit for each crossing of two strips. They go round, as the strips do.
pub struct Vicinity {
    strips: Colliders,
    bits: [u32; SIDE * SIDE / 32],
    /// It holds for moves that reach no further than this from their middles.
    margin: i32,
    /// Whether it has the grids of tiles. It always has the other colliders that have strips.
    pub has_tiles: bool,
}

impl Vicinity {
    /// `None` if it would save nothing for so many `slots`.
    pub fn new(emitter: &EmitterRow, tables: &Tables, slots: usize) -> Option<Self> {
        let sets = [emitter.blockers, emitter.sensors];
        let grids = sets
            .iter()
            .flat_map(|it| &tables.colliders[it.rows.range()])
            .filter(|it| it.outline == GRID);
        let in_bounds = |row: &ColliderRow| {
            [row.reach_min.max(emitter.bounds_min), row.reach_max.min(emitter.bounds_max)]
        };
        let tiles: usize = grids.clone().map(|it| it.grid.size.element_product() as usize).sum();
        let has_tiles = (1..slots / SLOTS_FOR_A_TILE).contains(&tiles)
            && grids.clone().all(|it| it.frame == it.previous);
        let grids = grids.filter(|_| has_tiles);
        let bits_for = |[low, high]: [IVec2; 2]| {
            let widths =
                (high / SIDE as i32 - low / SIDE as i32).max(IVec2::splat(2 * ONE)).as_uvec2();
            widths.map(|it| it.next_power_of_two().ilog2())
        };
        let stripped = sets.iter().filter(|it| it.first_strip != NO_STRIPS);
        let strip_bits = stripped
            .clone()
            .map(|it| it.strip_bits)
            .chain(grids.clone().map(in_bounds).map(bits_for))
            .reduce(UVec2::max)?;
        let pace = tables.roles.roles.get(emitter.role as usize).map_or(0, |it| it.gait.speed);
        let margin = if pace > 0 { pace.clamp(ONE, 4 * ONE) } else { 4 * ONE };
        let mut map = Self {
            strips: Colliders { strip_bits, ..Default::default() },
            bits: [0; _],
            margin,
            has_tiles,
        };
        for row in stripped
            .flat_map(|it| &tables.colliders[it.rows.range()])
            .filter(|it| it.outline != GRID)
        {
            map.add(row.reach_min, row.reach_max);
        }
        grids.for_each(|row| map.add_tiles(row, &tables.grids.words));
        Some(map)
    }

    fn add_tiles(&mut self, row: &ColliderRow, cells: &[u32]) {
        let reach = row.extent + row.radius + row.radius_gain.abs() + 2 * SKIN;
        let near = cells_round(
            &row.grid,
            row.reach_min - row.frame.center,
            row.reach_max - row.frame.center,
            0,
        );
        for cell in (near.first.y..=near.last.y)
            .flat_map(|y| (near.first.x..=near.last.x).map(move |x| ivec2(x, y)))
        {
            if solidity(&row.grid, cell, cells) != 0 {
                let middle = row.frame.center + middle_of(&row.grid, cell);
                self.add(middle - reach, middle + reach);
            }
        }
    }

    fn add(&mut self, low: IVec2, high: IVec2) {
        let [first, last] =
            [low - self.margin - 1, high + self.margin].map(|it| strip_of(&self.strips, it));
        let mut line = [0; SIDE / 32];
        for x in (first.x as usize..=last.x as usize).take(SIDE) {
            line[x % SIDE / 32] |= 1 << (x % 32);
        }
        for y in (first.y as usize..=last.y as usize).take(SIDE) {
            let words = &mut self.bits[y % SIDE * line.len()..];
            words.iter_mut().zip(line).for_each(|(word, more)| *word |= more);
        }
    }

    /// A bit for each lane that may be near a collider, given the corners of the box round its move.
    #[inline(always)]
    pub fn lanes(&self, corners: impl Fn(usize) -> [IVec2; 2]) -> u64 {
        let (mut cells, mut words, mut lanes) = ([0; LANES], [0; LANES], 0);
        for (lane, cell) in cells.iter_mut().enumerate() {
            let [low, high] = corners(lane);
            let strip = strip_of(&self.strips, (low + high) >> 1) % SIDE as u32;
            *cell = strip.y * SIDE as u32 + strip.x;
        }
        // Apart, because a table look-up would keep the other loops from being vectorised.
        for lane in 0..LANES {
            words[lane] = self.bits[cells[lane] as usize / 32 % self.bits.len()];
        }
        for lane in 0..LANES {
            let [low, high] = corners(lane);
            let is_fast = (high - low).max_element() > 2 * self.margin;
            lanes |= u64::from(is_fast | (words[lane] >> (cells[lane] % 32) & 1 != 0)) << lane;
        }
        lanes
    }
}
