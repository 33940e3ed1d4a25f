//! A map of where an emitter's colliders are, which rules out most slow particles with one look-up each.

use glam::{IVec2, UVec2};

use crate::kernels::{ColliderRow, Colliders, EmitterRow, GRID, NO_STRIPS, ONE, STRIPS, strip_of};
use crate::particles::tables::LANES;

const SIDE: usize = STRIPS as usize;
/// The map holds for moves that reach no further than this from their middles.
const MARGIN: i32 = 4 * ONE;

/// A bit for each crossing of two strips. They go round, as the strips do.
pub struct Vicinity {
    strips: Colliders,
    bits: [u32; SIDE * SIDE / 32],
}

impl Vicinity {
    /// `None` if the colliders are too few for strips. Tile grids are left out.
    pub fn new(emitter: &EmitterRow, all: &[ColliderRow]) -> Option<Self> {
        let sets = || {
            [emitter.blockers, emitter.sensors].into_iter().filter(|it| it.first_strip != NO_STRIPS)
        };
        let strip_bits = sets().map(|it| it.strip_bits).reduce(UVec2::max)?;
        let mut map = Self { strips: Colliders { strip_bits, ..Default::default() }, bits: [0; _] };
        for row in sets().flat_map(|it| &all[it.rows.range()]).filter(|it| it.outline != GRID) {
            let [first, last] = [row.reach_min - MARGIN - 1, row.reach_max + MARGIN]
                .map(|it| strip_of(&map.strips, it));
            let mut line = [0; SIDE / 32];
            for x in (first.x as usize..=last.x as usize).take(SIDE) {
                line[x % SIDE / 32] |= 1 << (x % 32);
            }
            for y in (first.y as usize..=last.y as usize).take(SIDE) {
                let words = &mut map.bits[y % SIDE * line.len()..];
                words.iter_mut().zip(line).for_each(|(word, more)| *word |= more);
            }
        }
        Some(map)
    }

    /// A bit for each lane that may be near a collider, given the corners of the box round its move.
    #[inline(always)]
    pub fn lanes(&self, corners: impl Fn(usize) -> [IVec2; 2]) -> u64 {
        let (mut cells, mut words, mut lanes) = ([0; LANES], [0; LANES], 0);
        for (lane, cell) in cells.iter_mut().enumerate() {
            let [low, high] = corners(lane);
            let strip = strip_of(&self.strips, (low + high) >> 1) % STRIPS;
            *cell = strip.y * STRIPS + strip.x;
        }
        // Apart, because a table look-up would keep the other loops from being vectorised.
        for lane in 0..LANES {
            words[lane] = self.bits[cells[lane] as usize / 32 % self.bits.len()];
        }
        for lane in 0..LANES {
            let [low, high] = corners(lane);
            let is_fast = (high - low).max_element() > 2 * MARGIN;
            lanes |= u64::from(is_fast | (words[lane] >> (cells[lane] % 32) & 1 != 0)) << lane;
        }
        lanes
    }
}
