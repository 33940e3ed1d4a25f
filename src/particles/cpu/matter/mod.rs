//! Matter on the CPU: the loops that feed the kernels of `shaders/matter/`.

mod grid;
mod lattice;
mod reports;
mod stages;
mod sweeps;
mod transfer;

pub use grid::Grid;
pub use transfer::Carrier;

use crate::error::{Error, Result};

/// The system lends pages only as they are touched, so the parts of a grid that stay dry take no memory.
fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>> {
    let refusal = |()| Error::Other("there is not enough memory for a grid of matter".to_owned());
    bytemuck::try_zeroed_vec(count).map_err(refusal)
}
