//! Images as files.

use std::io::Cursor;
use std::path::Path;

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::Image;
use crate::error::{Error, Result};
use crate::limits::{IMAGE_PIXELS, MEDIA_BYTES, SIDE};
use crate::store;

impl Image {
    /// Decodes a PNG, a JPEG or a TIFF, such as one embedded with [`include_bytes!`]. It may have as many
    /// pixels as 16,384 squared.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let decoded = decode(bytes).map_err(|error| Error::Image(error.to_string()))?;
        Ok(Self::new(decoded.dimensions().into(), decoded.into_raw()))
    }

    /// Reads an image file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&store::read(path, MEDIA_BYTES)?).map_err(|error| Error::file(path, error))
    }

    /// Writes the image as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        store::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of that file. An image with no pixels has none.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Cursor::new(Vec::new());
        let written = image::write_buffer_with_format(
            &mut file,
            &self.rgba,
            self.size().x,
            self.size().y,
            ColorType::Rgba8,
            ImageFormat::Png,
        );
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
