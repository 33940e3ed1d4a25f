//! Runs effects, with the same bits on the CPU and on any GPU.
//!
//! A scene gives commands to [`Particles`] and reads [`Contacts`] from it. Once a tick, the
//! [`Simulation`] turns the commands into tables of integers (`plan`) and hands them to one of two
//! executors, `cpu` or `gpu`. What the executor counts comes back [`REPORT_DELAY`] ticks later.

mod commands;
mod cpu;
mod deflection;
mod executor;
mod gpu;
mod hashes;
mod live_effect;
mod live_emitter;
mod memory;
mod occupancy;
mod plan;
mod report;
pub mod self_test;
mod simulation;
mod splat;
mod tables;
mod view;

pub use commands::{EmitterId, Particles};
pub use deflection::Deflection;
pub(crate) use gpu::{arena::read_layout as page_layout, kernel::Kernels};
pub use live_effect::EffectId;
pub use report::{Contacts, Deaths, Particle, REPORT_DELAY};
pub use simulation::{Sim, Simulation};
pub(crate) use splat::{Splat, splat_color};
pub(crate) use view::{EmitterView, ParticleView, Slots, SplatPicture, Splatter};
