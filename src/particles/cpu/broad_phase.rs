//! Finds the few lanes of a block that may touch a collider. It only saves time: the kernel has a broad
//! phase of its own, one particle at a time.

use bytemuck::Zeroable;

use super::block::{Block, Vectors, lanes_in};
use super::vicinity::Vicinity;
use crate::kernels::{
    ColliderRow, Colliders, EmitterRow, GRID, NO_STRIPS, SKIN, cells_round, in_strips,
    is_near_colliders, is_near_group, may_touch, members, solidity, strip_of, strips_for,
};
use crate::particles::tables::{LANES, Tables};

/// The box round each lane's move.
struct Moves {
    low: Vectors,
    high: Vectors,
}

impl Moves {
    #[inline(always)]
    fn lanes_where(&self, test: impl Fn(glam::IVec2, glam::IVec2) -> bool) -> u64 {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u64::from(test(self.low.get(lane), self.high.get(lane))) << lane;
        }
        lanes
    }
}

/// A bit for each of those lanes, out of the `moving` ones.
#[inline(always)]
pub fn near_colliders(
    tables: &Tables,
    emitter: &EmitterRow,
    vicinity: Option<&Vicinity>,
    start: &Vectors,
    block: &Block,
    moving: u64,
) -> u64 {
    let mut moves = Moves { low: Vectors::zeroed(), high: Vectors::zeroed() };
    for lane in 0..LANES {
        moves.low.set(lane, start.get(lane).min(block.position.get(lane)));
        moves.high.set(lane, start.get(lane).max(block.position.get(lane)));
    }
    let lanes = moving & moves.lanes_where(|low, high| is_near_colliders(emitter, low, high));
    if lanes.count_ones() <= 2 {
        return lanes;
    }
    let likely = match vicinity {
        Some(map) => map.lanes(
            #[inline(always)]
            |lane| [moves.low.get(lane), moves.high.get(lane)],
        ),
        None => u64::MAX,
    };
    let likely = [likely, if vicinity.is_some_and(|it| it.has_tiles) { likely } else { u64::MAX }];
    let blocked = near(tables, &emitter.blockers, &moves, lanes, likely);
    blocked | near(tables, &emitter.sensors, &moves, lanes & !blocked, likely)
}

/// Those of `lanes` that are near any of some colliders. Only the `likely` ones can be near one in the strips, and
/// only those `by_tiles` near a tile.
#[inline(always)]
fn near(
    tables: &Tables,
    among: &Colliders,
    moves: &Moves,
    lanes: u64,
    [likely, by_tiles]: [u64; 2],
) -> u64 {
    let mut found = 0;
    for (rows, group) in
        tables.colliders[among.rows.range()].chunks(32).zip((among.rows.first..).step_by(32))
    {
        let mut in_the_strips = 0;
        for (bit, row) in rows.iter().enumerate() {
            if row.outline == GRID {
                found |= near_tiles(
                    &tables.grids.words,
                    row,
                    moves,
                    lanes & by_tiles & !found & in_reach(row, moves),
                );
            } else if among.first_strip == NO_STRIPS {
                found |= lanes & in_reach(row, moves);
            } else {
                in_the_strips |= 1 << bit;
            }
        }
        if in_the_strips != 0 {
            let (first, strips) = (strips_for(among, group), tables.strips.as_slice());
            let close = lanes
                & likely
                & moves.lanes_where(|low, high| is_near_group(first, low, high, strips));
            for lane in lanes_in(close) {
                let [least, most] =
                    [&moves.low, &moves.high].map(|it| strip_of(among, it.get(lane)));
                let overlapping = in_strips(first, least, most, strips) & members(among, group);
                found |= u64::from(overlapping & in_the_strips != 0) << lane;
            }
        }
    }
    found
}

#[inline(always)]
fn in_reach(&ColliderRow { reach_min, reach_max, .. }: &ColliderRow, moves: &Moves) -> u64 {
    moves.lanes_where(|low, high| may_touch(low, high, reach_min, reach_max))
}

/// All of `lanes` but those whose moves are among at most two by two cells, all of them empty.
#[inline(always)]
fn near_tiles(cells: &[u32], row: &ColliderRow, moves: &Moves, lanes: u64) -> u64 {
    let ColliderRow { grid, frame, previous, radius, radius_gain, .. } = *row;
    if lanes == 0 {
        return 0;
    }
    let (least, most) = (frame.center.min(previous.center), frame.center.max(previous.center));
    let (mut first, mut last) = (Vectors::zeroed(), Vectors::zeroed());
    for lane in 0..LANES {
        let (low, high) = (moves.low.get(lane) - most, moves.high.get(lane) - least);
        let round = cells_round(&grid, low, high, radius + radius_gain.abs() + 2 * SKIN);
        first.set(lane, round.first.min(grid.size - 1));
        last.set(lane, round.last.max(glam::IVec2::ZERO));
    }
    let mut found = 0;
    for lane in lanes_in(lanes) {
        let (a, b) = (first.get(lane), last.get(lane));
        let corners = [a, a.with_x(b.x), a.with_y(b.y), b];
        let solid = corners.iter().fold(0, |any, &cell| any | solidity(&grid, cell, cells));
        found |= u64::from((solid != 0) | ((b - a).max_element() > 1)) << lane;
    }
    found
}
