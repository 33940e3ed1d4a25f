//! The files that one map is read from.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::normalise::{Facts, normalise};
use crate::asset::document;
use crate::error::{Error, Result};
use crate::picture::Image;

/// Templates and tilesets can refer to each other, and the crate would follow them for ever.
const MOST_READS: usize = 8;

pub struct Sources<'a> {
    open: &'a dyn Fn(&Path) -> Result<Vec<u8>>,
    pub paths: Vec<PathBuf>,
    pub checksum: crc32fast::Hasher,
    /// Those of the first file.
    pub facts: Option<Facts>,
    images: HashMap<(PathBuf, Option<[u8; 3]>), Image>,
}

impl<'a> Sources<'a> {
    pub fn new(open: &'a dyn Fn(&Path) -> Result<Vec<u8>>) -> Self {
        Self {
            open,
            paths: Vec::new(),
            checksum: Default::default(),
            facts: None,
            images: HashMap::new(),
        }
    }

    pub fn image(&mut self, image: &tiled::Image) -> Result<Image> {
        let clear = image.transparent_colour.map(|it| [it.red, it.green, it.blue]);
        let key = (image.source.clone(), clear);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        self.paths.push(image.source.clone());
        let decoded = Image::decode(&(self.open)(&image.source)?)
            .map_err(|e| Error::file(&image.source, e))?;
        let keyed = clear.map(|clear| {
            let pixel =
                |at: glam::UVec2| decoded.pixel(at.x, at.y).filter(|pixel| pixel[..3] != clear);
            Image::from_fn(decoded.size(), |at| pixel(at).unwrap_or_default())
        });
        Ok(self.images.entry(key).or_insert(keyed.unwrap_or(decoded)).clone())
    }
}

impl tiled::ResourceReader for Sources<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        if self.paths.iter().filter(|known| *known == path).count() >= MOST_READS {
            return Err(Error::file(path, "it refers to itself"));
        }
        self.paths.push(path.to_owned());
        let bytes = (self.open)(path)?;
        let text = document::text(&bytes).map_err(|fault| Error::file(path, fault))?;
        // By lines, so that a checkout with other line endings has the same hash.
        text.lines().for_each(|line| self.checksum.update(line.as_bytes()));
        let (normal, facts) = normalise(&text).map_err(|fault| Error::file(path, fault))?;
        self.facts.get_or_insert(facts);
        Ok(Cursor::new(normal))
    }
}
