//! What a particle does, and the layout of every table, as Rust.
//!
//! All of it is generated from `shaders/cpu.wgsl` and the files that that uses, which are where it is
//! explained and edited.

#[rustfmt::skip]
#[allow(unused, clippy::all, reason = "it is generated, and some of it is only for the GPU")]
mod generated;
mod runtime;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use generated::*;
pub use runtime::{Bodies, Force};

impl ForceRow {
    /// Its bit of an emitter's features.
    pub fn kind(&self) -> u32 {
        self.packed()[7]
    }
}

impl Span {
    pub fn new(first: usize, end: usize) -> Self {
        Self { first: first as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}
