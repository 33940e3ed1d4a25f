//! How much room the walls leave round each node of a press. Without that, small agents would take the inside of a
//! wall for free space, and heap up along it.

use std::hash::Hasher;

use glam::{IVec2, UVec2, uvec2};

use crate::kernels::{
    BOUNCE, Board, CELL, CELL_BITS, ColliderRow, GRID, ONE, SOLID, WHOLE, cell_of, contains,
    place_on, solidity, to_local,
};
use crate::math::StateHasher;
use crate::particles::tables::Tables;

/// The chances that an agent in a cell is counted at each of the nearest nodes on an axis, given its offset.
const SPREAD: [u32; 4] = [1, 3, 3, 1];
const MOST_GAIN: u32 = 8;

#[derive(Debug, Default)]
pub struct Room {
    /// A hash of all that the gains depend on.
    premises: u64,
    /// For each node, what its sum is multiplied by, of `WHOLE`.
    gains: Vec<u32>,
    /// For each cell, a bit for each of its quarters that is in a wall. Then the sums along each row.
    closed: Vec<u8>,
    across: Vec<u32>,
}

/// One that moves would need this afresh on every tick.
fn is_still_wall(row: &ColliderRow) -> bool {
    row.response == BOUNCE
        && row.previous == row.frame
        && row.extent_gain == IVec2::ZERO
        && row.radius_gain == 0
}

impl Room {
    /// Adds the gains for the press in row `summary`, among the walls of the emitter in row `emitter`. `tiles` is a
    /// hash of its tiles.
    pub fn plan(&mut self, tables: &mut Tables, summary: usize, emitter: usize, tiles: u64) {
        let (board, volume) =
            (tables.roles.summaries[summary].board, tables.roles.summaries[summary].volume);
        let rows = tables.emitters[emitter].blockers.rows.range();
        let walls = rows.filter(|&it| is_still_wall(&tables.colliders[it]));
        if walls.clone().next().is_none() {
            return;
        }
        let mut hasher = StateHasher::default();
        hasher.add((tiles, volume, board.fineness, board.columns, board.rows));
        for ColliderRow { frame, extent, radius, grid, .. } in
            walls.clone().map(|it| &tables.colliders[it])
        {
            let place = place_on(&board, frame.center);
            hasher.add((
                [place, frame.axis, *extent, grid.center_cell].map(|it| it.to_array()),
                radius,
            ));
        }
        if std::mem::replace(&mut self.premises, hasher.finish()) != self.premises {
            self.closed.clear();
            self.closed.resize(board.cells() as usize, 0);
            walls.for_each(|it| self.close(&board, tables, it));
            // An agent must not take itself for a jam.
            self.spread(&board, (ONE / volume / 3).clamp(1, MOST_GAIN as i32) as u32);
        }
        if let Some(first) = tables.grids.find_or_add(self.premises, &self.gains) {
            (tables.roles.summaries[summary].gains, tables.roles.summaries[summary].has_gains) =
                (first, 1);
        }
    }

    fn close(&mut self, board: &Board, Tables { colliders, grids, .. }: &Tables, wall: usize) {
        let (row, last) = (&colliders[wall], uvec2(board.columns, board.rows).as_ivec2() - 1);
        let [first, last] = [row.reach_min, row.reach_max]
            .map(|it| (place_on(board, it) >> CELL_BITS).clamp(IVec2::ZERO, last).as_uvec2());
        let is_inside = |quarter: UVec2| {
            let place = (quarter.as_ivec2() * (CELL / 2) + CELL / 4 - board.start).as_i64vec2();
            let position = board.low.as_i64vec2() + ((place * i64::from(board.cell)) >> CELL_BITS);
            let position =
                position.clamp(row.reach_min.as_i64vec2(), row.reach_max.as_i64vec2()).as_ivec2();
            let local = to_local(&row.frame, position);
            if row.outline != GRID {
                return contains(wall as u32, local, 0, 0, colliders, &grids.words);
            }
            let tile = cell_of(&row.grid, local);
            tile.as_uvec2().cmplt(row.grid.size.as_uvec2()).all()
                && solidity(&row.grid, tile, &grids.words) == SOLID
        };
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
            let bits =
                (0..4).map(|it| u8::from(is_inside(2 * cell + uvec2(it & 1, it >> 1))) << it);
            self.closed[(cell.y * board.columns + cell.x) as usize] |= bits.sum::<u8>();
        }
    }

    fn spread(&mut self, board: &Board, most_gain: u32) {
        let Self { gains, closed, across, .. } = self;
        let (nodes, whole) = (0..closed.len(), 4 * SPREAD.iter().sum::<u32>().pow(2));
        let blur = |node: usize, step: usize, of: &dyn Fn(usize) -> Option<u32>| -> u32 {
            let cells = (0..).map(|it| (node + it * step).wrapping_sub(2 * step));
            SPREAD.iter().zip(cells).map(|(weight, cell)| weight * of(cell).unwrap_or(0)).sum()
        };
        across.clear();
        across.extend(
            nodes.clone().map(|node| blur(node, 1, &|it| Some(closed.get(it)?.count_ones()))),
        );
        gains.clear();
        gains.extend(nodes.map(|node| {
            let open = whole - blur(node, board.columns as usize, &|it| across.get(it).copied());
            WHOLE as u32 * whole / open.max(whole / most_gain)
        }));
    }
}
