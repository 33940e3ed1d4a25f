//! 64-bit hashes.

use std::hash::Hasher;

use glam::Vec2;

/// Scrambles 64 bits, one to one.
pub(crate) fn scramble64(value: u64) -> u64 {
    let a = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let b = (a ^ (a >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    b ^ (b >> 31)
}

/// Hashes game state to the same 64 bits on every little-endian platform, 32-bit ones included.
#[derive(Clone, Debug, Default)]
pub struct StateHasher {
    state: u64,
}

impl StateHasher {
    /// Adds a whole number, a flag, or anything else that implements [`Hash`](std::hash::Hash).
    pub fn add(&mut self, value: impl std::hash::Hash) -> &mut Self {
        value.hash(self);
        self
    }

    /// Adds a float, by its bits. Every NaN counts as the same, because machines differ in theirs.
    pub fn add_f32(&mut self, value: f32) -> &mut Self {
        self.add(if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() })
    }

    /// Adds a vector, by its bits.
    pub fn add_vec2(&mut self, value: Vec2) -> &mut Self {
        self.add_f32(value.x).add_f32(value.y)
    }
}

impl Hasher for StateHasher {
    fn finish(&self) -> u64 {
        self.state
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.state = scramble64(self.state.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word);
        }
    }

    // Lengths and enum tags are pointer-sized; widen them so that 32-bit targets agree.
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}
