//! Runs effects, with the same bits on the CPU and on any GPU.
//!
//! A scene gives commands to [`Particles`] and reads [`Contacts`] from it. Once a tick, the
//! [`Simulation`] turns the commands into tables of integers (`plan`) and hands them to one of two
//! executors, `cpu` or `gpu`. What the executor counts comes back [`REPORT_DELAY`] ticks later.

mod commands;
pub(crate) mod cpu;
mod deflection;
pub(crate) mod gpu;
mod hashes;
mod memory;
mod plan;
mod playing;
mod report;
mod running;
pub mod self_test;
mod simulation;
pub(crate) mod splat;
pub(crate) mod tables;

pub use commands::{EmitterId, Particles};
pub use deflection::Deflection;
pub use playing::EffectId;
pub use report::{Contacts, Deaths, Particle, REPORT_DELAY};
pub(crate) use simulation::Executor;
pub use simulation::{Sim, Simulation};
