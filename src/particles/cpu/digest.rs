//! One shard's part of the state hash.

use glam::UVec2;
use multiversion::multiversion;

use super::executor::Stretch;
use crate::kernels::{fingerprint, own_fingerprint};
use crate::particles::tables::LANES;

#[multiversion(targets = "simd")]
pub fn digest(seed: u32, stretch: Stretch<'_>) -> UVec2 {
    let mut sum = UVec2::ZERO;
    for (index, block) in stretch.blocks.iter().enumerate() {
        let (first_id, [own, _]) =
            (stretch.first_id + (index * LANES) as u32, stretch.extras_of(index));
        for lane in 0..LANES {
            sum = sum.wrapping_add(fingerprint(seed, first_id + lane as u32, &block.load(lane)));
        }
        for lane in (0..LANES).filter(|_| !stretch.extras.is_empty()) {
            let (id, state) = (first_id + lane as u32, block.load(lane));
            sum = sum.wrapping_add(own_fingerprint(seed, id, &state, &own.load(lane)));
        }
    }
    sum
}
