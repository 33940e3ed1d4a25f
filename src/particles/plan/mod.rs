//! Turns effects, in floats and seconds, into table rows. Their [ranges](crate::effect::ranges) have
//! been checked already.
//!
//! Only `+ - * /`, `sqrt` and `libm` are used, so every platform makes the same rows.

pub mod broad_phase;
pub mod colliders;
mod features;
pub mod forces;
pub mod phases;
pub mod poses;
pub mod sources;
mod units;

pub use features::{features, flag};
pub use units::{Clock, age, point, speed, velocity};
