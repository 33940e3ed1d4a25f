//! The GPU executor: it feeds the tables to the kernels in `shaders/sim/`.

pub mod arena;
mod download;
mod executor;
mod inspect;
pub mod kernel;
mod layout;
mod matter;
mod pipeline;
mod schedule;
mod splat;
mod variants;

pub use download::Download;
pub use executor::GpuExecutor;
pub use splat::GpuSplatter;
