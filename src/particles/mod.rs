//! Runs effects, with the same bits on the CPU and on any GPU.
//!
//! A scene gives commands to [`Particles`] and reads [`Contacts`] from it. Once a tick, the
//! [`Simulation`] turns the commands into tables of integers (`plan`) and hands them to one of two
//! executors, `cpu` or `gpu`. What the executor counts comes back [`REPORT_DELAY`] ticks later.

mod birth_queue;
mod commands;
mod cpu;
mod crowd;
mod deflection;
mod executor;
mod gpu;
mod grid_cells;
mod hashes;
mod in_flight;
mod latest_report;
mod live_behaviour;
mod live_effect;
mod live_emitter;
mod matter;
mod memory;
mod occupancy;
mod placed_colliders;
mod placement;
mod plan;
mod prefetch;
mod queries;
mod report;
mod reviewer;
mod ribbons;
pub mod self_test;
mod simulation;
mod splat;
mod tables;
mod tracks;
mod trail;
mod view;

pub use commands::{EmitterId, Particles};
pub(crate) use cpu::Live;
pub use crowd::{CountMap, Damage};
pub use deflection::Deflection;
pub(crate) use gpu::{Kernel, Lazy};
pub(crate) use gpu::{arena::read_layout as page_layout, kernel::Kernels};
#[cfg(feature = "shell")]
pub(crate) use live_behaviour::Versions;
pub use live_effect::EffectId;
pub use matter::{ProbeId, Sounding};
pub use report::{Contacts, Deaths, Particle, REPORT_DELAY, TaggedContacts};
pub(crate) use ribbons::{Cutter, RibbonJob};
pub use simulation::{Sim, Simulation};
pub(crate) use splat::{Splat, splat_color};
pub(crate) use tracks::{CLOCK_RATE, marked_origin};
pub(crate) use trail::{TrailPixels, thinning};
pub(crate) use view::{EmitterView, ParticleView, Slots, Sorter, SplatPicture, Splatter};
