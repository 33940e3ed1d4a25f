//! The `motefield` program, as its users run it.

mod commands;
mod replays;
mod support;
#[cfg(target_os = "linux")]
mod window;
