//! Matter as the CPU plans it: which emitters share a grid, that grid's rows, and its reports.
//!
//! What happens on a grid is in `shaders/matter/`.

mod materials;
mod report;
mod rows;
mod spaces;

pub use report::{Expected, ProbeId, Sounding};
pub use rows::{MatterTables, Space};
pub use spaces::{LiveMatter, Spaces};
