//! Hashes. `scramble`, `random` and its variants are twins of `shaders/sim/hash.wgsl`.

use std::hash::Hasher;

use glam::Vec2;

/// Scrambles 32 bits, one to one.
#[inline(always)]
pub(crate) fn scramble(value: u32) -> u32 {
    let a = (value ^ (value >> 16)).wrapping_mul(0x85eb_ca6b);
    let b = (a ^ (a >> 13)).wrapping_mul(0xc2b2_ae35);
    b ^ (b >> 16)
}

/// 32 random bits that depend on the arguments alone, so no draw can shift another.
#[inline(always)]
pub(crate) fn random(seed: u32, id: u32, purpose: u32) -> u32 {
    scramble(id.wrapping_mul(0x9e37_79b1).wrapping_add(scramble(seed.wrapping_add(purpose))))
}

/// A fixed-point number from 0 to just under 1.
#[inline(always)]
pub(crate) fn random_unit(seed: u32, id: u32, purpose: u32) -> i32 {
    (random(seed, id, purpose) >> 16) as i32
}

/// A fixed-point number between -1 and 1, as likely to be `x` as `-x`.
#[inline(always)]
pub(crate) fn random_signed(seed: u32, id: u32, purpose: u32) -> i32 {
    2 * random_unit(seed, id, purpose) - 0xffff
}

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

    /// Adds a float, by its bits.
    pub fn add_f32(&mut self, value: f32) -> &mut Self {
        self.add(value.to_bits())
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
