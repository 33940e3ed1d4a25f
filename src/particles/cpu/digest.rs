//! The state hash: a sum over live particles, so that order does not matter.

use multiversion::multiversion;

use super::particle::State;
use crate::math::hash::{random, scramble};
use crate::particles::tables::{Block, EmitterRow, LANES};

#[inline(always)]
fn fingerprint(seed: u32, id: u32, state: &State, which: u32) -> u32 {
    let mut hash = random(seed, id, 100 + which);
    hash = scramble(hash ^ state.position.x as u32);
    hash = scramble(hash ^ state.position.y as u32);
    hash = scramble(hash ^ state.velocity.x as u32);
    hash = scramble(hash ^ state.velocity.y as u32);
    hash = scramble(hash ^ state.bend);
    scramble(hash ^ state.status)
}

#[multiversion(targets = "simd")]
pub fn digest(emitter: &EmitterRow, first_id: u32, blocks: &[Block]) -> [u32; 2] {
    let (mut low, mut high) = (0u32, 0u32);
    for (block, first_id) in blocks.iter().zip((first_id..).step_by(LANES)) {
        for lane in 0..LANES {
            let (id, state) = (first_id + lane as u32, block.load(lane));
            let keep = if state.is_alive() { u32::MAX } else { 0 };
            low = low.wrapping_add(fingerprint(emitter.seed, id, &state, 0) & keep);
            high = high.wrapping_add(fingerprint(emitter.seed, id, &state, 1) & keep);
        }
    }
    [low, high]
}

pub fn sum(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}
