//! Files that artists' tools export, as plain data.

mod atlas;
mod clip;
mod document;
mod effect;
mod fingerprint;
#[cfg(feature = "maps")]
mod map;

use std::path::Path;

pub use atlas::{Atlas, Direction, Frame, Grid, Tag};
pub use clip::Clip;
#[cfg(feature = "maps")]
pub use map::{
    Cell, Content, Figure, ImageLayer, Lattice, Map, MapLayer, Object, Orientation, Properties,
    Text, Tile, TileLayer,
};

use crate::effect::Effect;
use crate::error::{Error, Result};
use crate::limits::{FILE_BYTES, MEDIA_BYTES};
use crate::picture::Image;
use crate::store;

/// Any file that the engine can open.
#[derive(Clone, Debug)]
pub enum Asset {
    /// A PNG, a JPEG or a TIFF.
    Image(Image),
    /// A list of frames, with its sheets.
    Atlas(Atlas),
    /// An effect file, or an imported one.
    Effect(Effect),
    /// A Tiled map.
    #[cfg(feature = "maps")]
    Map(Box<Map>),
}

impl Asset {
    /// Opens a file as whatever its contents are. Its name does not matter.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_any(path)?;
        // Some formats are known by as little as two letters, which a text may start with.
        if image::guess_format(&bytes).is_ok() && str::from_utf8(&bytes).is_err() {
            return Image::decode(&bytes).map(Self::Image).map_err(|e| Error::file(path, e));
        }
        #[cfg(feature = "maps")]
        if is_map(&bytes) {
            return Map::beside(path, &bytes).map(|map| Self::Map(map.into()));
        }
        if effect::is_effect(&bytes) {
            return Effect::beside(path, &bytes).map(Self::Effect);
        }
        Atlas::beside(path, &bytes).map(Self::Atlas)
    }
}

/// An image may be larger than any other file.
fn read_any(path: &Path) -> Result<Vec<u8>> {
    store::read_up_to(path, |start| image::guess_format(start).map_or(FILE_BYTES, |_| MEDIA_BYTES))
}

/// One that is damaged, or is Tiled's JSON, counts too, so that it gets a map's error.
#[cfg(feature = "maps")]
fn is_map(bytes: &[u8]) -> bool {
    document::text(bytes)
        .is_ok_and(|text| text.contains("<map") || text.contains("\"tiledversion\""))
}
