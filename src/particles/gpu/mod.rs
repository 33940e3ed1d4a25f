//! The GPU executor: it feeds the tables to the kernels in `shaders/sim/`.

pub mod arena;
mod download;
mod executor;
mod inspect;
pub mod kernel;
mod layout;
mod lazy;
mod matter;
mod pipeline;
mod roles;
mod schedule;
mod sort;
mod splat;
mod track;
mod trail;
mod variants;

pub use download::Download;
pub use executor::GpuExecutor;
pub use lazy::Lazy;
pub use pipeline::Kernel;
pub use sort::Sorter;
pub use splat::GpuSplatter;
pub use track::{GpuCutter, GpuTrack};
pub use trail::GpuTrail;
