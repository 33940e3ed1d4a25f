//! The work of summing small additive particles into a picture, as both executors get it.
//!
//! Each particle adds its ink to one cell of a grid. The resolve then sums each square of
//! `footprint` by `footprint` cells into a pixel, which costs the same however many particles
//! there are.
//!
//! Cells and pixels are `Levels`: red, green and blue in ten bits each, as `Rgb10a2` has them. One
//! word a cell means one atomic for each particle, and a grid that mostly stays in the cache.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};

/// Steps that a life is cut into for its colour and size.
pub const LIFE_STEPS: u32 = 64;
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
    /// Cells per world pixel.
    pub density: i32,
    /// How far back along the last tick's motion to draw.
    pub rewind: i32,
    /// 1 or 2.
    pub footprint: u32,
    /// Pixels from one row of the picture to the next.
    pub stride: u32,
    /// What every pixel starts from.
    pub base: Levels,
    /// Cells from one row to the next. The GPU reads them in fours, and one more.
    pub cell_stride: u32,
}

impl Grid {
    pub fn cell_count(&self) -> u32 {
        self.cell_stride * self.cells.y
    }
}

/// Where an emitter's inks or swatches are: [`LIFE_STEPS`] for each tag.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Palette {
    pub first: u32,
    /// 0 if the emitter is not drawn.
    pub tags: u32,
    /// Added to every position.
    pub shift: IVec2,
    /// 1 if the shades go round by `phase`, and not by age.
    pub cycles: u32,
    /// Where a whole round is 2^32.
    pub phase: u32,
    pub size_spread: f32,
    pub facing: u32,
    /// How far the fastest have turned.
    pub spin: f32,
    /// In ticks.
    pub stretch: f32,
    /// 1 for alpha blending, and 0 for additive.
    pub covers: f32,
    /// 1 if the two swatches before its first are the variety at birth and at death.
    pub varies: u32,
}

// Kinds of `Palette::facing`.
pub const UPRIGHT: u32 = 0;
pub const TRAVEL: u32 = 1;
pub const SPIN: u32 = 2;

/// Red, green and blue, from the low bits up. Each counts 8-bit steps, up to 1023.
pub type Levels = u32;
/// The lowest bit of each channel.
pub const EACH_CHANNEL: Levels = 1 | 1 << 10 | 1 << 20;
pub const FRACTION_BITS: u32 = 9;

/// What one particle adds. Particles round the fractions up or down by their ids, so that any
/// number of faint ones add up truly.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Ink {
    pub whole: Levels,
    pub fraction: Levels,
}

impl Ink {
    /// The ink for red, green and blue, where 1 is white.
    pub fn new(light: [f32; 3]) -> Self {
        let fine = light.map(|light| (light * (255 << FRACTION_BITS) as f32).round() as u32);
        let fine = fine.map(|fine| fine.min(1023 << FRACTION_BITS));
        let pack = |[r, g, b]: [u32; 3]| r | g << 10 | b << 20;
        Self {
            whole: pack(fine.map(|fine| fine >> FRACTION_BITS)),
            fraction: pack(fine.map(|fine| fine % (1 << FRACTION_BITS))),
        }
    }

    /// Rounded up where the fraction and `luck`, which is below 2^9, together make a whole.
    #[inline(always)]
    pub fn rounded(self, luck: u32) -> Levels {
        self.whole + (((self.fraction + luck * EACH_CHANNEL) >> FRACTION_BITS) & EACH_CHANNEL)
    }
}

/// Adds channel by channel. One that overflows stays at 1023, and leaves the others alone.
#[inline(always)]
pub fn add_levels(a: Levels, b: Levels) -> Levels {
    const TOP: Levels = EACH_CHANNEL << 9;
    let low = (a & !TOP) + (b & !TOP);
    let overflows = ((a & b) | ((a | b) & low)) & TOP;
    low | ((a | b) & TOP) | (overflows - (overflows >> 9))
}

#[derive(Debug, Default)]
pub struct Splat {
    pub grid: Grid,
    /// One for each emitter of the last step.
    pub palettes: Vec<Palette>,
    pub inks: Vec<Ink>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_channel_saturates_alone() {
        for (a, b) in (0..1024).flat_map(|a| (0..1024).map(move |b| (a, b))) {
            let sum = add_levels(a | 7 << 10 | b << 20, b | 1 << 10 | a << 20);
            assert_eq!(sum, (a + b).min(1023) * (1 | 1 << 20) + (8 << 10), "{a} + {b}");
        }
    }

    #[test]
    fn rounding_is_fair() {
        let ink = Ink::new([0.25 / 255.0, 1.5 / 255.0, 0.0]);
        let total: Levels = (0..1 << FRACTION_BITS).map(|luck| ink.rounded(luck)).sum();
        assert_eq!(total, 128 | 768 << 10);
    }
}
