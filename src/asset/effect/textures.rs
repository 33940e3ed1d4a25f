//! The pictures that an effect file names or holds.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{UVec2, Vec2};

use crate::asset::document;
use crate::asset::{Atlas, Grid};
use crate::effect::Texture;
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::picture::{Image, Sprite};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// There is one, so that emitters which use it can share a draw call.
static DISC: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(UVec2::splat(64), |at| {
        let near = (1.0 - ((at.as_vec2() + 0.5) / 32.0).distance_squared(Vec2::ONE)).max(0.0);
        [255, 255, 255, (near * near * near * 255.0).round() as u8]
    })
});

impl Texture {
    /// Its sprites, for an effect that is in `folder`.
    pub fn load(&self, folder: &Path) -> Result<Vec<Sprite>> {
        let find = |name: &str| {
            document::find(folder, name)
                .ok_or_else(|| Error::file(&folder.join(name), "it is missing"))
        };
        Ok(match self {
            Self::Disc => vec![DISC.clone().into()],
            Self::Image(file) => vec![Image::load(find(file)?)?.into()],
            Self::Embedded(text) => vec![Image::decode(&unpack(text)?)?.into()],
            Self::Grid { file, cell } => {
                let atlas = Atlas::from_grid(&Image::load(find(file)?)?, Grid::new(*cell))?;
                atlas.frames().iter().map(|frame| frame.sprite.clone()).collect()
            }
            Self::Atlas { file, frames } => {
                let atlas = Atlas::load(find(file)?)?;
                let named = |name: &String| {
                    let one = atlas.sprite(name).map(|sprite| vec![sprite]);
                    one.or_else(|error| {
                        atlas
                            .clip(name)
                            .map(|clip| clip.sprites().cloned().collect())
                            .or(Err(error))
                    })
                };
                frames.iter().map(named).collect::<Result<Vec<_>>>()?.concat()
            }
        })
    }
}

/// Base64, and inside that perhaps gzip or zlib.
fn unpack(text: &str) -> Result<Vec<u8>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::Image(format!("its embedded data is damaged ({cause})"))
    };
    let bytes =
        BASE64.decode(text.split_whitespace().collect::<String>()).map_err(|e| damaged(&e))?;
    let reader: Box<dyn Read> = match bytes[..] {
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(&*bytes)),
        [0x78, ..] => Box::new(ZlibDecoder::new(&*bytes)),
        _ => Box::new(&*bytes),
    };
    let mut unpacked = Vec::new();
    reader.take(FILE_BYTES + 1).read_to_end(&mut unpacked).map_err(|e| damaged(&e))?;
    if unpacked.len() as u64 > FILE_BYTES {
        return Err(Error::Image(format!(
            "it unpacks to more than the limit of {FILE_BYTES} bytes"
        )));
    }
    Ok(unpacked)
}
