//! The library, through its public API. A test that needs an adapter fails without one.

mod contacts;
mod deflector;
mod determinism;
mod emitters;
mod forces;
mod frames;
mod particle_pictures;
mod pictures;
mod scenes;
mod shell;
mod support;
