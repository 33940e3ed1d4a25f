//! One shard's part of the state hash.

use glam::UVec2;
use multiversion::multiversion;

use super::block::Block;
use crate::kernels::fingerprint;
use crate::particles::tables::LANES;

#[multiversion(targets = "simd")]
pub fn digest(seed: u32, first_id: u32, blocks: &[Block]) -> UVec2 {
    let mut sum = UVec2::ZERO;
    for (block, first_id) in blocks.iter().zip((first_id..).step_by(LANES)) {
        for lane in 0..LANES {
            sum = sum.wrapping_add(fingerprint(seed, first_id + lane as u32, &block.load(lane)));
        }
    }
    sum
}
