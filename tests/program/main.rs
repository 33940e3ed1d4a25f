//! The `motefield` program, as its users run it.

mod commands;
mod support;
#[cfg(target_os = "linux")]
mod window;
