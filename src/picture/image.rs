use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};

use crate::math::Color;

/// RGBA8 pixels with straight alpha. Clones share them, and the GPU gets them on first use.
#[derive(Clone)]
pub struct Image {
    pub(crate) rgba: Arc<Vec<u8>>,
    pub(crate) size: UVec2,
    /// An atlas may say that its sheet was saved with the alpha already multiplied in.
    pub(crate) is_premultiplied: bool,
}

impl Image {
    /// Builds an image by asking `pixel` for the red, green, blue and alpha at each position.
    pub fn from_fn(size: UVec2, mut pixel: impl FnMut(UVec2) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in 0..size.y {
            rgba.extend((0..size.x).map(|x| pixel(uvec2(x, y))));
        }
        Self::new(size, rgba.into_flattened())
    }

    pub(crate) fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        Self { rgba: Arc::new(rgba), size, is_premultiplied: false }
    }

    /// Equal for two that are equal, for as long as either's pixels are kept.
    #[inline]
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.rgba).addr() | usize::from(self.is_premultiplied)
    }

    /// A disc of `color` that fades evenly from its middle to its rim.
    pub fn soft_disc(diameter: u32, color: Color) -> Self {
        let radius = diameter as f32 / 2.0;
        Self::from_fn(UVec2::splat(diameter), |at| {
            let distance = (at.as_vec2() + 0.5).distance(Vec2::splat(radius));
            let Color { r, g, b, a } = color.faded(1.0 - distance / radius);
            [r, g, b, a].map(|channel| (channel * 255.0).round() as u8)
        })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixel at column `x` and row `y`, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y)
            .then(|| self.pixels()[y as usize * self.size.x as usize + x as usize])
    }

    /// The worst and the mean difference of any channel, or `None` if their sizes differ.
    pub fn difference(&self, other: &Self) -> Option<(u8, f64)> {
        let gaps = self.rgba.iter().zip(other.rgba.iter()).map(|(a, b)| a.abs_diff(*b));
        let mean = gaps.clone().map(f64::from).sum::<f64>() / self.rgba.len().max(1) as f64;
        (self.size == other.size).then(|| (gaps.max().unwrap_or(0), mean))
    }

    /// All pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }
}

impl PartialEq for Image {
    /// Whether the two are clones of one image.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rgba, &other.rgba) && self.is_premultiplied == other.is_premultiplied
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}
