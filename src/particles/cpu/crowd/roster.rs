//! Lists a block of particles that can be hit.

use multiversion::multiversion;

use super::marks::Notes;
use super::zones::Zones;
use crate::kernels::{
    EmitterRow, RoleRow, entries_for, expected_move, longest_side, roster_place, roster_word,
    way_to_entry,
};
use crate::particles::cpu::block::{Block, lanes_in};
use crate::particles::tables::LANES;

#[inline(always)]
fn add(role: &RoleRow, zones: &Zones, [word, zone, id]: [u32; 3], notes: &mut Notes) {
    zones.fill(zone);
    notes.add(word, !id);
    if role.depth == 2 {
        notes.add(word + 1, id + 1);
    }
}

#[multiversion(targets = "simd")]
pub fn list(
    zones: &Zones,
    emitter: &EmitterRow,
    role: &RoleRow,
    first_id: u32,
    block: &Block,
    notes: &mut Notes,
) {
    let (mut words, mut zone_of, mut lengths) = ([0; LANES], [0; LANES], [0; LANES]);
    let (mut slow, mut wanted) = (0, 0);
    for lane in 0..LANES {
        let stride = expected_move(emitter, first_id + lane as u32, &block.load(lane));
        let place = roster_place(role, &stride, way_to_entry(&stride, 0, 1));
        (words[lane], zone_of[lane], lengths[lane]) =
            (roster_word(role, place), zones.zone_of(place), longest_side(stride.motion));
    }
    for (lane, &length) in lengths.iter().enumerate() {
        slow |= u64::from(length < role.stride) << lane;
    }
    for (lane, &zone) in zone_of.iter().enumerate() {
        wanted |= u64::from(zones.is_wanted(zone)) << lane;
    }
    let moving = block.moving();
    for lane in lanes_in(moving & slow & wanted) {
        add(role, zones, [words[lane], zone_of[lane], first_id + lane as u32], notes);
    }
    for lane in lanes_in(moving & !slow) {
        let stride = expected_move(emitter, first_id + lane as u32, &block.load(lane));
        let entries = entries_for(role, &stride);
        for place in (0..entries)
            .map(|entry| roster_place(role, &stride, way_to_entry(&stride, entry, entries)))
        {
            if zones.is_wanted(zones.zone_of(place)) {
                add(
                    role,
                    zones,
                    [roster_word(role, place), zones.zone_of(place), first_id + lane as u32],
                    notes,
                );
            }
        }
    }
}
