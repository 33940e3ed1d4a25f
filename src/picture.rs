//! Images as plain pixels.

use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use image::RgbaImage;

use crate::error::{Error, Result};
use crate::math::Color;

/// RGBA8 pixels with straight alpha. Clones share them, and the GPU gets them on first use.
#[derive(Clone)]
pub struct Image(pub(crate) Arc<RgbaImage>);

impl Image {
    /// Decodes a PNG, such as one embedded with [`include_bytes!`].
    pub fn decode(png: &[u8]) -> Result<Self> {
        let decoded = image::load_from_memory(png).map_err(|e| Error::Image(e.to_string()))?;
        Ok(Self(Arc::new(decoded.into_rgba8())))
    }

    /// Reads a PNG file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| Error::file(path, error))?;
        Self::decode(&bytes).map_err(|error| Error::file(path, error))
    }

    /// Builds an image by asking `pixel` for the red, green, blue and alpha at each position.
    pub fn from_fn(size: UVec2, mut pixel: impl FnMut(UVec2) -> [u8; 4]) -> Self {
        Self(Arc::new(RgbaImage::from_fn(size.x, size.y, |x, y| pixel(uvec2(x, y)).into())))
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
        self.0.dimensions().into()
    }

    /// The pixel at column `x` and row `y`, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.0.get_pixel_checked(x, y).map(|pixel| pixel.0)
    }

    /// All pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.as_raw().as_chunks().0
    }

    /// Writes the image as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.0.save_with_format(path, image::ImageFormat::Png).map_err(|e| Error::file(path, e))
    }
}

impl PartialEq for Image {
    /// Whether the two are clones of one image.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.0.width(), self.0.height())
    }
}
