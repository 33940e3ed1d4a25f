//! The `motefield` program, as its users run it.

mod bench;
mod commands;
mod dumps;
mod examples;
mod files;
mod games;
#[cfg(target_os = "linux")]
mod limits;
mod replays;
mod support;
mod verify;
#[cfg(target_os = "linux")]
mod window;
