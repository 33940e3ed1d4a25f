//! Matter on the CPU: the loops that feed the kernels of `shaders/matter/`.

mod grid;
mod lattice;
mod reports;
mod stages;
mod sweeps;
mod transfer;

pub use grid::Grid;
pub use transfer::Carrier;
