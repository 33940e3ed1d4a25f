use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::error::{Error, Result};
use crate::limits::{IMAGE_PIXELS, MEDIA_BYTES, SIDE};
use crate::math::Color;
use crate::store;

/// RGBA8 pixels with straight alpha. Clones share them, and the GPU gets them on first use.
#[derive(Clone)]
pub struct Image {
    pub(crate) rgba: Arc<RgbaImage>,
    /// An atlas may say that its sheet was saved with the alpha already multiplied in.
    pub(crate) is_premultiplied: bool,
}

impl Image {
    /// Decodes a PNG, a JPEG or a TIFF, such as one embedded with [`include_bytes!`]. It may have as many
    /// pixels as 16,384 squared.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode(bytes).map(Self::new).map_err(|error| Error::Image(error.to_string()))
    }

    /// Reads an image file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&store::read(path, MEDIA_BYTES)?).map_err(|error| Error::file(path, error))
    }

    /// Builds an image by asking `pixel` for the red, green, blue and alpha at each position.
    pub fn from_fn(size: UVec2, mut pixel: impl FnMut(UVec2) -> [u8; 4]) -> Self {
        Self::new(RgbaImage::from_fn(size.x, size.y, |x, y| pixel(uvec2(x, y)).into()))
    }

    fn new(rgba: RgbaImage) -> Self {
        Self { rgba: Arc::new(rgba), is_premultiplied: false }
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
        self.rgba.dimensions().into()
    }

    /// The pixel at column `x` and row `y`, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.rgba.get_pixel_checked(x, y).map(|pixel| pixel.0)
    }

    /// All pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_raw().as_chunks().0
    }

    /// Writes the image as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        store::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of that file. An image with no pixels has none.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Cursor::new(Vec::new());
        let written = self.rgba.write_to(&mut file, ImageFormat::Png);
        written.map(|()| file.into_inner()).map_err(|error| Error::Image(error.to_string()))
    }
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, Box<dyn std::error::Error>> {
    let format = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => return Err("it is cut short".into()),
        Ok(format) if format.reading_enabled() => format,
        _ => return Err("it is not a PNG, a JPEG or a TIFF".into()),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > IMAGE_PIXELS {
        return Err(
            format!("{width}x{height} is more pixels than the limit of {SIDE}x{SIDE}").into()
        );
    }
    // A camera stores a photograph as it was held. In a PNG, viewers ignore the same note.
    let orientation = (format == ImageFormat::Jpeg).then(|| decoder.orientation()).transpose()?;
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    orientation.into_iter().for_each(|it| decoded.apply_orientation(it));
    Ok(decoded.into_rgba8())
}

/// The decoder fills a missing end with grey, and says nothing.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    // Segments are skipped up to the first scan, because a thumbnail has an end of its own.
    let mut at = 2;
    while let Some(&[0xff, kind @ 0xc0..=0xfe, high, low]) = bytes.get(at..at + 4)
        && kind != 0xda
    {
        at += 2 + usize::from(u16::from_be_bytes([high, low]));
    }
    bytes.get(at..).is_some_and(|scans| scans.windows(2).any(|marker| marker == [0xff, 0xd9]))
}

impl PartialEq for Image {
    /// Whether the two are clones of one image.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rgba, &other.rgba) && self.is_premultiplied == other.is_premultiplied
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.rgba.width(), self.rgba.height())
    }
}
