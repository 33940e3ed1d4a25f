//! The work of splatting small particles into a picture, as both executors get it.
//!
//! Each particle adds its colour to one cell of a grid. The resolve then sums each square of cells into
//! a pixel, which costs the same however many particles there are. `shaders/draw/grid.wgsl` has the layout.

use crate::kernels::{Covering, FRACTION_BITS, Grid, Palette, SplatColor};

#[derive(Debug, Default)]
pub struct Splat {
    pub grid: Grid,
    /// One for each emitter of the last step.
    pub palettes: Vec<Palette>,
    pub colors: Vec<SplatColor>,
    /// One for each tile, if there are covers.
    pub coverings: Vec<Covering>,
    /// Whether each emitter's particles may be [thinned](super::ParticleView::thinning).
    pub is_thinned: bool,
}

impl Splat {
    pub fn cell_count(&self) -> u32 {
        self.grid.plane_stride * self.grid.footprints.count_ones()
    }
}

/// From red, green and blue, where 1 is white.
pub fn splat_color(light: [f32; 3]) -> SplatColor {
    let fine = light.map(|light| (light * (255 << FRACTION_BITS) as f32).round() as u32);
    let fine = fine.map(|fine| fine.min(1023 << FRACTION_BITS));
    let pack = |[r, g, b]: [u32; 3]| r | g << 10 | b << 20;
    SplatColor {
        whole: pack(fine.map(|fine| fine >> FRACTION_BITS)),
        fraction: pack(fine.map(|fine| fine % (1 << FRACTION_BITS))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::rounded;

    #[test]
    fn rounding_is_fair() {
        let color = splat_color([0.25 / 255.0, 1.5 / 255.0, 0.0]);
        let total: u32 = (0..1 << FRACTION_BITS).map(|threshold| rounded(&color, threshold)).sum();
        assert_eq!(total, 128 | 768 << 10);
    }
}
