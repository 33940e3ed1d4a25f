//! The CPU executor: SIMD on all cores.
//!
//! What a particle does is in [`kernels`](crate::kernels), written for one particle. The files here
//! inline that into loops over a block's lanes, which the compiler vectorises for each instruction set.

mod births;
mod block;
mod broad_phase;
mod digest;
mod executor;
mod forces;
mod interpreter;
mod matter;
mod resolve;
mod shard;
mod splat;
mod step;
mod vicinity;

pub use executor::{CpuExecutor, Live};
pub use splat::CpuSplatter;
