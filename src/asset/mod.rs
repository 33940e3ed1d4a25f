//! Files that artists' tools export, as plain data.

mod atlas;
mod clip;
mod document;

use std::path::Path;

pub use atlas::{Atlas, Direction, Frame, Grid, Tag};
pub use clip::Clip;

use crate::error::{Error, Result};
use crate::picture::{Image, MOST_BYTES};
use crate::store;

/// Any file that the engine can open.
#[derive(Clone, Debug)]
pub enum Asset {
    /// A PNG or a JPEG.
    Image(Image),
    /// A list of frames, with its sheets.
    Atlas(Atlas),
}

impl Asset {
    /// Opens a file as whatever its contents are. Its name does not matter.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = store::read(path, MOST_BYTES)?;
        // Some formats are known by as little as two letters, which a text may start with.
        if image::guess_format(&bytes).is_ok() && str::from_utf8(&bytes).is_err() {
            return Image::decode(&bytes).map(Self::Image).map_err(|e| Error::file(path, e));
        }
        Atlas::beside(path, &bytes).map(Self::Atlas)
    }
}
