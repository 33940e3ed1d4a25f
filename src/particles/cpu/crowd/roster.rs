//! Lists a block of particles that can be hit.

use multiversion::multiversion;

use super::workers::Marks;
use crate::kernels::{
    EmitterRow, RoleRow, entries_for, expected_move, longest_side, roster_word, way_to_entry,
};
use crate::particles::cpu::block::{Block, lanes_in};
use crate::particles::tables::LANES;

#[multiversion(targets = "simd")]
pub fn list(emitter: &EmitterRow, role: &RoleRow, first_id: u32, block: &Block, marks: &mut Marks) {
    let (mut words, mut names, mut lengths, mut slow) = ([0; LANES], [0; LANES], [0; LANES], 0);
    for lane in 0..LANES {
        let stride = expected_move(emitter, &block.load(lane));
        words[lane] = roster_word(role, &stride, way_to_entry(&stride, 0, 1));
        (names[lane], lengths[lane]) = (first_id + lane as u32 + 1, longest_side(stride.motion));
    }
    for (lane, &length) in lengths.iter().enumerate() {
        slow |= u64::from(length < role.stride) << lane;
    }
    let moving = block.moving();
    marks.add_lanes(moving & slow, &words, &names, role.depth == 2);
    for lane in lanes_in(moving & !slow) {
        let stride = expected_move(emitter, &block.load(lane));
        let entries = entries_for(role, &stride);
        for entry in 0..entries {
            marks.add(
                roster_word(role, &stride, way_to_entry(&stride, entry, entries)),
                names[lane],
                role.depth == 2,
            );
        }
    }
}
