//! The games. They sit in the program, so the compiler holds them to the library's public API.

pub mod swarm;
