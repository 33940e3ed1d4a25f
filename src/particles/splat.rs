//! The work of summing small additive particles into a picture, as both executors get it.
//!
//! Each particle adds its ink to one cell of a grid. The resolve then sums each square of
//! `footprint` by `footprint` cells into a pixel, which costs the same however many particles
//! there are.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};

/// Steps that a life is cut into for its colour and size.
pub const LIFE_STEPS: u32 = 64;
/// Bits of ink below one step of an 8-bit colour, so that faint particles add up truly.
pub const INK_BITS: u32 = 6;

/// The twin of `Grid` in `shaders/draw/grid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Grid {
    /// The world position of the first cell's corner.
    pub origin: IVec2,
    /// The world size of all the cells.
    pub extent: UVec2,
    /// Columns and rows of cells: `footprint - 1` more than of pixels.
    pub cells: UVec2,
    pub pixels: UVec2,
    /// What every pixel starts from.
    pub base: Ink,
    /// Cells per world pixel.
    pub density: i32,
    /// How far back along the last tick's motion to draw.
    pub rewind: i32,
    /// 1 or 2.
    pub footprint: u32,
    /// Pixels from one row of the picture to the next.
    pub stride: u32,
}

/// Where an emitter's inks or swatches are: [`LIFE_STEPS`] for each tag.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Palette {
    pub first: u32,
    /// 0 if the emitter is not drawn.
    pub tags: u32,
    pub size_spread: f32,
}

/// Red, green, blue and a spare.
pub type Ink = [u16; 4];

#[derive(Debug, Default)]
pub struct Splat {
    pub grid: Grid,
    /// One for each emitter of the last step.
    pub palettes: Vec<Palette>,
    pub inks: Vec<Ink>,
}
