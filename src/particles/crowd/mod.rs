//! Crowds, strikes and queries as the CPU plans them: each emitter's role in those, and their reports.
//!
//! What happens to the particles is in `shaders/crowd/`.

mod board;
mod commands;
mod gait;
mod live;
mod planner;
mod queries;
mod report;
mod room;
mod route;
mod rows;
mod strikes;

pub use live::LiveRole;
pub use report::{CountMap, Damage, Expected};
pub use rows::{RoleTables, Roles};
