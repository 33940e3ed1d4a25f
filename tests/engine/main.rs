//! The library, through its public API. A test that needs an adapter fails without one.

mod atlases;
mod bullets;
mod cameras;
mod contacts;
mod deflector;
mod determinism;
mod effect_files;
mod effects;
mod emitters;
mod endless;
mod faults;
mod forces;
mod frames;
mod imports;
mod maps;
mod particle_pictures;
mod physics;
mod pictures;
mod profiling;
mod scenes;
mod shaders;
mod shell;
mod sprites;
mod support;
mod tiles;
