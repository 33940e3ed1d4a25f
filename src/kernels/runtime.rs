//! What the generated code needs besides glam.

pub use bytemuck::{Pod, Zeroable};
pub use glam::*;

use super::{Body, EmitterRow};

/// One kind of force.
pub trait Force: Copy {
    /// Whether it acts on this particle at all.
    fn reaches(&self, body: &Body) -> bool;
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body;
}

/// Particles that a force of any kind can be applied to, each kind by a loop of its own.
pub trait Bodies {
    fn apply(&mut self, force: impl Force);
}

/// Unlike `if`, it has both values already, as in WGSL, which leaves a loop with no branch.
#[inline(always)]
pub fn select<T>(condition: bool, accept: T, reject: T) -> T {
    if condition { accept } else { reject }
}

/// `u32(round(value))`, for a value from 0 to 2^22. An `as` cast would saturate, and that keeps loops
/// from being vectorised.
#[inline(always)]
pub fn round_to_u32(value: f32) -> u32 {
    (value + (1 << 23) as f32).to_bits() & 0x7f_ffff
}

/// Lets a scalar stand for a vector, as WGSL's operators do.
pub trait Splat<T> {
    fn spread(self) -> T;
}

impl<T> Splat<T> for T {
    #[inline(always)]
    fn spread(self) -> T {
        self
    }
}

impl Splat<UVec2> for u32 {
    #[inline(always)]
    fn spread(self) -> UVec2 {
        UVec2::splat(self)
    }
}

pub trait UnsignedAbs {
    fn unsigned_abs(self) -> UVec2;
}

impl UnsignedAbs for IVec2 {
    #[inline(always)]
    fn unsigned_abs(self) -> UVec2 {
        uvec2(self.x.unsigned_abs(), self.y.unsigned_abs())
    }
}

/// What the generator works out for each file, so that a change to one cannot go unnoticed.
pub const fn checksum(mut text: &[u8]) -> u32 {
    let mut sum = 0u32;
    while let [byte, rest @ ..] = text {
        if *byte != b'\r' {
            sum = sum.rotate_left(5).wrapping_mul(31) ^ *byte as u32;
        }
        text = rest;
    }
    sum
}
