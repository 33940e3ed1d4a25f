//! The broad phase for a whole block at once, so that few lanes need the narrow one. It only saves
//! time, and so has no twin.

use super::collide::{Colliders, overlapping, slab_of};
use super::step::Lanes;
use super::tiles::cell_of;
use crate::particles::tables::{Block, LANES, Pose, SlabRow};

/// A bit for each lane whose move may touch a collider.
#[inline(always)]
pub fn sift(colliders: &Colliders, has_tiles: bool, start: &Lanes, block: &Block) -> u64 {
    let (emitter, mut corners, mut any) = (&{ *colliders.emitter }, [0u32; LANES], [0u32; LANES]);
    for (lane, corners) in corners.iter_mut().enumerate() {
        let (start, end) = (start.get(lane), block.load(lane).position);
        let (low, high) = (slab_of(emitter, start.min(end)), slab_of(emitter, start.max(end)));
        *corners = low.x | low.y << 8 | high.x << 16 | high.y << 24;
    }
    for (group, rows) in colliders.rows.chunks(32).enumerate() {
        let (slabs, mut near) = (colliders.slabs_of(group), [0u32; LANES]);
        for lane in 0..LANES {
            near[lane] = overlapping(slabs, corners[lane].to_le_bytes());
        }
        for (bit, row) in rows.iter().enumerate().take_while(|_| has_tiles) {
            if row.pose.tiles != 0 {
                let in_the_way = tiles_in_the_way(colliders.slabs, &{ row.pose }, start, block);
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

/// 0 for each move that stays within one empty cell, or two that are side by side.
#[inline(always)]
fn tiles_in_the_way(slabs: &[SlabRow], pose: &Pose, start: &Lanes, block: &Block) -> [u32; LANES] {
    let words: &[u32] = bytemuck::cast_slice(&slabs[pose.tiles as usize - 1..]);
    let (mut from, mut to, mut in_the_way) = ([0; LANES], [0; LANES], [0; LANES]);
    // A cell outside the grid is empty, so taking the nearest inside only errs on the safe side.
    let last = pose.axis - 1;
    for lane in 0..LANES {
        let (first, second) =
            (cell_of(pose, start.get(lane)), cell_of(pose, block.load(lane).position));
        in_the_way[lane] = u32::from((first.x - second.x).abs() + (first.y - second.y).abs() > 1);
        from[lane] = (first.y.min(last.y).max(0) * pose.axis.x + first.x.min(last.x).max(0)) as u32;
        to[lane] = (second.y.min(last.y).max(0) * pose.axis.x + second.x.min(last.x).max(0)) as u32;
    }
    let solidity = |index: u32| words[index as usize >> 4] >> ((index & 15) * 2) & 3;
    for lane in 0..LANES {
        in_the_way[lane] |= solidity(from[lane]) | solidity(to[lane]);
    }
    in_the_way
}
