//! What a shard does before any shot strikes: its blocks begin their step, are steered, and are listed.

use multiversion::multiversion;

use super::marks::Notes;
use super::workers::Work;
use super::zones::Zones;
use super::{roster, steer};
use crate::kernels::{HitRow, IS_STEERED, IS_STRIKER, IS_TARGET};
use crate::particles::cpu::births::Nursery;
use crate::particles::cpu::matter::Carrier;
use crate::particles::cpu::step::{Start, begin};
use crate::particles::prefetch::prefetch;
use crate::particles::tables::{LANES, Tables};

#[derive(Clone, Copy)]
pub struct Prelude<'a> {
    pub tables: &'a Tables,
    pub parents: &'a [HitRow],
    pub marks: &'a [u32],
    pub zones: &'a [Zones],
    /// Strikers have a round of their own first, in which they say where their targets are wanted.
    pub is_for_strikers: bool,
}

#[multiversion(targets = "simd")]
pub fn prelude(it: Prelude<'_>, matter: Option<Carrier<'_>>, work: Work<'_>, notes: &mut Notes) {
    let (
        Prelude { tables, parents, marks, zones, is_for_strikers },
        Work { emitter, role, found, first_id, blocks, shard, .. },
    ) = (it, work);
    let (nursery, has) =
        (Nursery { tables, emitter, parents, found }, |duty| role.duties & duty != 0);
    let start = Start::new(&nursery, matter, first_id, shard);
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        blocks.get(index + 2).into_iter().for_each(prefetch);
        let block = &mut blocks[index];
        if has(IS_STRIKER) == is_for_strikers {
            begin(&nursery, start, first_id, block, shard, |block| {
                if has(IS_STEERED) && !block.is_empty() {
                    steer::steer(tables, emitter, marks, first_id, block);
                }
            });
        }
        if block.is_empty() {
            continue;
        }
        if is_for_strikers {
            for strike in &tables.roles.strikes[role.strikes.range()] {
                zones[strike.role as usize].want(emitter, strike, first_id, block);
            }
        } else if has(IS_TARGET) {
            roster::list(&zones[emitter.role as usize], emitter, role, first_id, block, notes);
        }
    }
}
