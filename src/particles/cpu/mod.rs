//! The CPU executor: SIMD on all cores.
//!
//! What a particle does is in [`kernels`](crate::kernels), written for one particle. The files here
//! inline that into loops over a block's lanes, which the compiler vectorises for each instruction set.

mod births;
mod block;
mod broad_phase;
mod crowd;
mod digest;
mod executor;
mod forces;
mod interpreter;
mod matter;
mod pool;
mod resolve;
mod shard;
mod splat;
mod step;
mod track;
mod trail;
mod vicinity;

pub use executor::{CpuExecutor, Live};
pub use splat::CpuSplatter;
pub use track::CpuTrack;
pub use trail::CpuTrail;

use crate::error::{Error, Result};

/// The system lends pages only as they are touched, so the parts of a grid that stay empty take no memory.
fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>> {
    let refusal =
        |()| Error::Other("there is not enough memory for the particles' grids".to_owned());
    bytemuck::try_zeroed_vec(count).map_err(refusal)
}
