//! Maps from the Tiled editor.

mod convert;
mod lattice;
mod layer;
mod normalise;
mod object;
mod sources;
mod tilesets;

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
pub use lattice::{Lattice, Orientation};
pub use layer::{Cell, Content, ImageLayer, MapLayer, TileLayer};
pub use object::{Figure, Object, Text};

use self::sources::Sources;
use super::Clip;
use super::document::find;
use crate::error::{Error, Result};
use crate::math::{Color, Rect};
use crate::picture::Sprite;

/// A `.tmx` file, with all that it refers to. Positions are in pixels, as Tiled shows them.
///
/// ```no_run
/// let map = motefield::asset::Map::load("level.tmx")?;
/// let start = map.objects().find(|object| object.class == "start").map(|it| it.position);
/// # Ok::<(), motefield::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Where its cells are.
    pub lattice: Lattice,
    /// Its columns and rows, unless it is infinite.
    pub size: Option<UVec2>,
    /// The colour behind it, if it has one.
    pub background: Option<Color>,
    /// Where the camera is when layers of any parallax line up.
    pub parallax_origin: Vec2,
    /// Back to front, with each group before what is in it.
    pub layers: Vec<MapLayer>,
    /// Its own properties.
    pub properties: Properties,
    /// Every file that it was read from, itself first.
    pub files: Vec<PathBuf>,
    /// A hash of the map, its tilesets and its templates, but not of their images.
    pub fingerprint: u32,
    /// Those that it uses.
    tiles: Vec<Tile>,
}

/// One tile of a tileset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Its class, which older versions of Tiled call its type.
    pub class: String,
    /// Its own properties.
    pub properties: Properties,
    /// Its picture, or those of its animation.
    pub clip: Clip,
    /// The size that it is drawn at in a tile layer.
    pub size: Vec2,
    /// How far from its place it is drawn.
    pub offset: Vec2,
}

impl Tile {
    /// What it shows `seconds` into the game.
    pub fn sprite(&self, seconds: f32) -> &Sprite {
        self.clip.at(seconds)
    }
}

/// Custom properties.
#[derive(Clone, Debug, Default)]
pub struct Properties(tiled::Properties);

impl Properties {
    /// The property with this name, in any letter case, as the `tiled` crate has it.
    pub fn get(&self, name: &str) -> Option<&tiled::PropertyValue> {
        let alike = self.0.iter().filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
        self.0.get(name).or_else(|| alike.min_by_key(|(key, _)| *key).map(|(_, value)| value))
    }

    /// The same, if it is a number or a string that holds one.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            tiled::PropertyValue::FloatValue(number) => Some(*number),
            tiled::PropertyValue::IntValue(number) => Some(*number as f32),
            _ => self.text(name)?.trim().parse().ok(),
        }
    }

    /// The same, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let tiled::PropertyValue::StringValue(text) = self.get(name)? {
            Some(text)
        } else {
            None
        }
    }
}

impl Map {
    /// Reads a map from disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path, from_disk)
    }

    /// The same, when the map's own file has been read already.
    pub(super) fn beside(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::read(path, |file| if file == path { Ok(bytes.to_vec()) } else { from_disk(file) })
    }

    /// Reads a map whose files come from `open`, such as embedded ones.
    pub fn read(path: impl AsRef<Path>, open: impl Fn(&Path) -> Result<Vec<u8>>) -> Result<Self> {
        let path = path.as_ref();
        convert::map(path, Sources::new(&open)).map_err(|error| match error {
            Error::File { path: ref faulty, .. } if faulty == path => error,
            _ => Error::file(path, error),
        })
    }

    /// The tile in a cell of this map.
    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.tile as usize]
    }

    /// The objects of all its layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Objects(objects) => &objects[..],
            _ => &[],
        })
    }

    /// What its cells cover: all of them, or in an infinite map those that are in use.
    pub fn bounds(&self) -> Rect {
        let used = self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles(tiles) => tiles.extent(),
            _ => None,
        });
        let union = used.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).unwrap_or_default();
        let whole = self.size.map(|size| [0, 1].map(|far| (size.as_ivec2() - 1) * far));
        self.lattice.cover(whole.unwrap_or(union))
    }
}

fn from_disk(path: &Path) -> Result<Vec<u8>> {
    let found = find(Path::new(""), &path.to_string_lossy()).filter(|_| !path.exists());
    super::read_any(found.as_deref().unwrap_or(path))
}
