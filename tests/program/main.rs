//! The `motefield` program, as its users run it.

mod commands;
mod files;
mod games;
#[path = "../golden/mod.rs"]
mod golden;
mod replays;
mod support;
#[cfg(target_os = "linux")]
mod window;
