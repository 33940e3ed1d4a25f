//! Pictures that particles are born from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::Words;
use crate::error::{Error, Result};
use crate::limits::SOURCE_PIXELS;
use crate::math::{Rng, UVec2, uvec2};
use crate::picture::Image;

/// Fainter pixels give no births.
const LEAST_ALPHA: u8 = 32;

/// The pixels of a picture that are not clear, for a [`Source`](super::Source). Clones share them.
///
/// Each birth starts at one, with its colour. As many births as there are pixels take each of them once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pixels {
    /// The file that an effect file takes them from, named from the effect's folder.
    pub image: Option<String>,
    /// The text that it makes them from instead.
    pub text: Option<String>,
    /// That text's font size, which a file calls `size`.
    #[serde(rename = "size")]
    pub font_size: Option<f32>,
    #[serde(skip)]
    size: UVec2,
    /// For each, its place as two signed shares of half the size, and then its colour. They are shuffled.
    #[serde(skip)]
    pub(crate) list: Arc<Words>,
}

impl Pixels {
    /// Those of `image`. For a sprite, give its [`to_image`](crate::Sprite::to_image).
    pub fn new(image: &Image) -> Result<Self> {
        let size = image.size();
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
        let shown = places.zip(image.pixels()).filter(|(_, pixel)| pixel[3] >= LEAST_ALPHA);
        let count = shown.clone().count();
        if !(1..=SOURCE_PIXELS as usize).contains(&count) {
            return Err(Error::Effect(format!(
                "a picture has {count} pixels that are not clear, but a source needs from 1 to {SOURCE_PIXELS}"
            )));
        }
        let entry = |(at, &pixel): (UVec2, &[u8; 4])| {
            let share = ((2 * at + 1) * 0x8000 / size) ^ 0x8000;
            [share.x | share.y << 16, u32::from_le_bytes(pixel)]
        };
        let (mut list, mut rng) = (Vec::from_iter(shown.map(entry)), Rng::new(0));
        (1..count).for_each(|last| list.swap(last, rng.below(last + 1)));
        Ok(Self { size, list: Arc::new(list.into_iter().flatten().collect()), ..Self::default() })
    }

    /// Those of [`Image::from_text`], which are white, and the same on every machine.
    #[cfg(feature = "text")]
    pub fn from_text(text: &str, size: f32) -> Result<Self> {
        let pixels = Self::new(&Image::from_text(text, size)?)?;
        Ok(Self { text: Some(text.to_owned()), font_size: Some(size), ..pixels })
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.list.all.len() as u32 / 2
    }

    /// The whole picture's width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}
