//! Sprite sheets. Each format is read into a [`Layout`], which is then checked against its sheets.

mod animations;
mod grid;
mod json;
mod layout;
mod plist;
mod polygons;
mod xml;

use std::collections::HashMap;
use std::path::Path;

pub use animations::{Direction, Tag};
use glam::UVec2;
pub use grid::Grid;

use self::animations::Reel;
use self::layout::{Entry, Layout};
use super::Clip;
use super::document::{Fault, find};
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::picture::{Cut, Image, Sprite};
use crate::store;

/// Named sprites that share a sheet, and the animations made of them.
///
/// ```no_run
/// use motefield::prelude::*;
///
/// let atlas = Atlas::load("hero.json")?;
/// let (portrait, walk) = (atlas.sprite("portrait")?, atlas.clip("walk")?);
/// # Ok::<(), motefield::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    format: &'static str,
    frames: Vec<Frame>,
    tags: Vec<Tag>,
    reels: Vec<Reel>,
    by_name: HashMap<String, usize>,
}

/// One entry of an [`Atlas`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Its name in the file.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its picture.
    pub sprite: Sprite,
    /// How long an animation shows it, if the file says.
    pub seconds: Option<f32>,
}

impl Atlas {
    /// Reads a plist, JSON or XML atlas, and the sheet that goes with it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::beside(path, &store::read(path, FILE_BYTES)?)
    }

    /// Reads an atlas of one sheet from memory, such as from [`include_bytes!`].
    pub fn parse(data: &[u8], sheet: &Image) -> Result<Self> {
        let layout = Layout::read(data).map_err(Error::Atlas)?;
        if layout.sheets.len() > 1 {
            let sheets = layout.sheets.len();
            return Err(Error::Atlas(format!("it has {sheets} sheets, and was given one")));
        }
        Self::assemble(layout, std::slice::from_ref(sheet)).map_err(Error::Atlas)
    }

    /// An atlas of hand-written rectangles: each a name, and its x, y, width and height.
    pub fn from_rects<N: Into<String>>(
        sheet: &Image,
        rects: impl IntoIterator<Item = (N, [u32; 4])>,
    ) -> Result<Self> {
        let entries = rects.into_iter().map(|(name, [x, y, width, height])| {
            Entry::new(name, Cut::plain(UVec2::new(x, y), UVec2::new(width, height)))
        });
        let layout = Layout::new("rectangles", None, entries.collect());
        Self::assemble(layout, std::slice::from_ref(sheet)).map_err(Error::Atlas)
    }

    /// An atlas of equal cells, named `0`, `1` and so on, row by row.
    pub fn from_grid(sheet: &Image, grid: Grid) -> Result<Self> {
        let layout = grid.layout(sheet.size()).map_err(Error::Atlas)?;
        Self::assemble(layout, std::slice::from_ref(sheet)).map_err(Error::Atlas)
    }

    /// The kind of file that it came from, for people.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Aseprite's tags, in the file's order.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The frame with this name or alias. An ending such as `.png` may be left off.
    pub fn sprite(&self, name: &str) -> Result<Sprite> {
        match self.by_name.get(name) {
            Some(&index) => Ok(self.frames[index].sprite.clone()),
            None => Err(missing("frame", name, self.frames.iter().map(|frame| &*frame.name))),
        }
    }

    /// The names of its animations: the file's own, or else one for each series of numbered frames.
    /// `walk_1.png` and `walk_2.png` make `walk`.
    pub fn animations(&self) -> impl Iterator<Item = &str> {
        self.reels.iter().map(|reel| &*reel.name)
    }

    /// The animation with this name. A frame with no time of its own lasts a tenth of a second.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        let reel = self.reels.iter().find(|reel| reel.name == name);
        if let Some(fault) = reel.and_then(Reel::fault) {
            return Err(Error::Atlas(fault.clone()));
        }
        reel.and_then(|reel| reel.clip(&self.frames))
            .ok_or_else(|| missing("animation", name, self.animations()))
    }

    pub(super) fn beside(path: &Path, data: &[u8]) -> Result<Self> {
        let layout = Layout::read(data).and_then(Layout::checked);
        let layout = layout.map_err(|fault| Error::file(path, fault))?;
        let sheets = layout.sheets.iter().map(|name| load_sheet(path, name.as_deref()));
        let sheets = sheets.collect::<Result<Vec<_>>>()?;
        let atlas = Self::assemble(layout, &sheets).map_err(|fault| Error::file(path, fault))?;
        for fault in atlas.reels.iter().filter_map(Reel::fault) {
            log::warn!("{}: {fault}", path.display());
        }
        Ok(atlas)
    }

    fn assemble(layout: Layout, sheets: &[Image]) -> Result<Self, Fault> {
        let Layout { format, mut entries, tags, lists, is_premultiplied, .. } = layout.checked()?;
        let has_polygons = entries.iter().any(|entry| !entry.triangles.is_empty());
        let repacked = has_polygons.then(|| polygons::repack(&mut entries, sheets)).transpose()?;
        let sheets = repacked.as_ref().map_or(sheets, std::slice::from_ref);
        let frame = |entry: Entry| {
            let sheet = Image { is_premultiplied, ..sheets[entry.sheet].clone() };
            entry.into_frame(sheet)
        };
        let frames = entries.into_iter().map(frame).collect::<Result<Vec<_>, _>>()?;
        let by_name = index(&frames);
        let reels = animations::reels(&frames, &tags, lists, &by_name);
        Ok(Self { format, frames, tags, reels, by_name })
    }
}

/// A name wins over an alias, and that over a name with its ending left off.
fn index(frames: &[Frame]) -> HashMap<String, usize> {
    let numbered = || frames.iter().enumerate();
    let names = numbered().map(|(index, frame)| (&*frame.name, index));
    let aliases = numbered().flat_map(|(index, it)| it.aliases.iter().map(move |a| (&**a, index)));
    let stems = names.clone().map(|(name, index)| (without_ending(name), index));
    let mut by_name = HashMap::new();
    for (name, index) in names.chain(aliases).chain(stems) {
        by_name.entry(name.to_owned()).or_insert(index);
    }
    by_name
}

fn without_ending(name: &str) -> &str {
    let is_ending =
        |part: &str| part.starts_with(char::is_alphabetic) && !part.contains(['/', ' ']);
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem)
}

fn missing<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let some: Vec<_> = known.take(8).collect();
    Error::Atlas(format!("it has no {what} {name:?}; its first are {some:?}"))
}

/// Exporters leave the name out, get it wrong, or give a path on the artist's own disk.
fn load_sheet(atlas: &Path, name: Option<&str>) -> Result<Image> {
    let folder = atlas.parent().unwrap_or(Path::new(""));
    let stem = atlas.file_stem().unwrap_or_default().to_string_lossy();
    let bare = name.and_then(|name| name.rsplit(['/', '\\']).next());
    let mut names: Vec<_> = name.into_iter().chain(bare).map(str::to_owned).collect();
    // A copy beside the atlas is the one that was shipped with it.
    names.sort_by_key(|name| Path::new(name).has_root());
    names.extend(["png", "jpg", "jpeg"].map(|ending| format!("{stem}.{ending}")));
    let path = names.iter().find_map(|name| find(folder, name)).ok_or_else(|| match name {
        Some(name) => Error::file(atlas, format_args!("its image {name:?} is missing")),
        None => Error::file(atlas, format_args!("it names no image, and {stem}.png is missing")),
    })?;
    Image::load(path).map_err(|error| Error::file(atlas, format_args!("its image {error}")))
}
