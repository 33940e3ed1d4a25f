//! Coarse maps of where shots go and where targets are. They only save time: a target is listed only if a shot may
//! look in its cell, and a shot looks only if a target has been listed near it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use glam::IVec2;
use multiversion::multiversion;

use crate::kernels::{
    Board, CELL, CELL_BITS, EmitterRow, StrikeRow, expected_move, is_moving, place_on, set_off,
    wrapping_is_due,
};
use crate::particles::cpu::block::{Block, Vectors, lanes_in};
use crate::particles::cpu::pool::Pool;
use crate::particles::crowd::RoleTables;
use crate::particles::tables::LANES;

/// A zone is four cells of a roster wide.
const ZONE_BITS: u32 = CELL_BITS + 2;

/// With fewer targets than this for each shot, it is quicker to list them all than to find which are wanted.
const TARGETS_FOR_A_SHOT: u32 = 3;

/// Those of one roster.
#[derive(Default)]
pub struct Zones {
    board: Board,
    size: IVec2,
    /// Empty if all are, as they are taken to be when the shots are many.
    wanted: Vec<AtomicBool>,
    filled: Vec<AtomicBool>,
}

/// For some lanes of a block, the first and the last zone that each one's search could reach.
struct Reaches {
    lanes: u64,
    first: Vectors,
    last: Vectors,
}

impl Zones {
    /// Starts a step, for the roster of the role `target`.
    pub fn begin(&mut self, target: usize, tables: &RoleTables, pools: &[Pool]) {
        let live =
            |role: usize| pools[tables.emitters[role]].shards.iter().map(|it| it.live).sum::<u32>();
        let strikes = |it: &usize| {
            tables.strikes[tables.roles[*it].strikes.range()]
                .iter()
                .any(|it| it.role == target as u32)
        };
        let shots: u32 = (1..tables.roles.len()).filter(strikes).map(live).sum();
        let (board, has_few_shots) =
            (tables.roles[target].roster, shots < live(target) / TARGETS_FOR_A_SHOT);
        (self.board, self.size) =
            (board, (IVec2::new(board.columns as i32, board.rows as i32) + 3) / 4);
        let count = self.size.element_product() as usize;
        for (flags, count) in
            [(&mut self.wanted, if has_few_shots { count } else { 0 }), (&mut self.filled, count)]
        {
            flags.clear();
            flags.resize_with(count, AtomicBool::default);
        }
    }

    #[inline(always)]
    pub fn zone_of(&self, place: IVec2) -> u32 {
        ((place.y >> ZONE_BITS) * self.size.x + (place.x >> ZONE_BITS)) as u32
    }

    #[inline(always)]
    pub fn is_wanted(&self, zone: u32) -> bool {
        self.wanted.get(zone as usize).is_none_or(|it| it.load(Relaxed))
    }

    #[inline(always)]
    pub fn fill(&self, zone: u32) {
        raise(&self.filled[zone as usize]);
    }

    /// Notes where a block's shots will look.
    pub fn want(&self, emitter: &EmitterRow, strike: &StrikeRow, first_id: u32, block: &Block) {
        if !self.wanted.is_empty() {
            let reaches = reaches(self, emitter, strike, first_id, block);
            lanes_in(reaches.lanes).for_each(|lane| {
                self.rows(&self.wanted, &reaches, lane).for_each(|row| row.iter().for_each(raise))
            });
        }
    }

    /// A bit for each of a block's shots that may find a target.
    pub fn hopeful(
        &self,
        emitter: &EmitterRow,
        strike: &StrikeRow,
        first_id: u32,
        block: &Block,
    ) -> u64 {
        let reaches = reaches(self, emitter, strike, first_id, block);
        let has_hope = |&lane: &usize| {
            self.rows(&self.filled, &reaches, lane).any(|row| row.iter().any(|it| it.load(Relaxed)))
        };
        lanes_in(reaches.lanes).filter(has_hope).map(|lane| 1 << lane).sum()
    }

    #[inline(always)]
    fn rows<'a>(
        &self,
        flags: &'a [AtomicBool],
        reaches: &Reaches,
        lane: usize,
    ) -> impl Iterator<Item = &'a [AtomicBool]> {
        let (first, last, columns) = (reaches.first.get(lane), reaches.last.get(lane), self.size.x);
        (first.y..last.y + 1).map(move |y| {
            &flags[(y * columns + first.x) as usize..(y * columns + last.x + 1) as usize]
        })
    }
}

/// Reading first leaves a cache line that threads share in all their caches.
#[inline(always)]
fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

#[multiversion(targets = "simd")]
fn reaches(
    zones: &Zones,
    emitter: &EmitterRow,
    strike: &StrikeRow,
    first_id: u32,
    block: &Block,
) -> Reaches {
    let (mut first, mut last, mut lanes) = (Vectors::zeroed(), Vectors::zeroed(), 0);
    // The search's slope can be a little off.
    let (board, reach) = (&zones.board, strike.reach + CELL / 8);
    for lane in 0..LANES {
        let stride = expected_move(emitter, first_id + lane as u32, &set_off(&block.load(lane)));
        let (start, end) =
            (place_on(board, stride.start), place_on(board, stride.start + stride.motion));
        first.set(lane, ((start.min(end) - reach) >> ZONE_BITS as i32).max(IVec2::ZERO));
        last.set(lane, ((start.max(end) + reach) >> ZONE_BITS as i32).min(zones.size - 1));
    }
    for lane in 0..LANES {
        let (state, is_on_board) =
            (set_off(&block.load(lane)), first.get(lane).cmple(last.get(lane)).all());
        lanes |= u64::from(
            is_on_board
                & is_moving(&state)
                & wrapping_is_due(emitter, strike, first_id + lane as u32, &state),
        ) << lane;
    }
    Reaches { lanes, first, last }
}
