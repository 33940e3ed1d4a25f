//! Effect files: the engine's own TOML, and those of Particle Designer.

mod designer;
mod files;
mod keys;
mod reading;
mod textures;
mod writing;

use std::path::Path;

use self::keys::Keys;
use super::document::{self, Fault};
use crate::effect::Effect;
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::{platform, store};

/// The newest format.
const VERSION: u32 = 2;

impl Effect {
    /// Reads an effect file, or imports a `.plist` or a `.pex`, with the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::beside(path.as_ref(), &store::read(path.as_ref(), FILE_BYTES)?)
    }

    pub(super) fn beside(path: &Path, data: &[u8]) -> Result<Self> {
        read(data, path.parent().unwrap_or(Path::new(""))).map_err(|fault| Error::file(path, fault))
    }

    /// The same from memory, such as from [`include_bytes!`]. Any files are named from the current folder.
    pub fn parse(data: &[u8]) -> Result<Self> {
        read(data, Path::new("")).map_err(Error::Effect)
    }

    /// Whether there is a file at `path` that [`save`](Self::save) would write over.
    pub fn can_replace(path: impl AsRef<Path>) -> bool {
        let old = store::read(path.as_ref(), FILE_BYTES);
        old.is_ok_and(|old| writing::write(&Self::default(), &old).is_ok())
    }

    /// Writes it as an effect file. In one that is already there, only what differs is changed, so
    /// comments stay. Any other file is refused, and left as it is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let refuse = |fault| Error::file(path, format_args!("it was not saved: {fault}"));
        self.check().map_err(|flaw| refuse(flaw.to_string()))?;
        self.emitters.iter().try_for_each(files::check_named).map_err(refuse)?;
        let old = if platform::exists(path) { store::read(path, FILE_BYTES)? } else { Vec::new() };
        let text = writing::write(self, &old).map_err(refuse)?;
        store::write_through(path, text.as_bytes())
    }
}

/// Whether `data` is meant as an effect, even if it is damaged.
pub fn is_effect(data: &[u8]) -> bool {
    let holds = |word: &[u8]| data.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
    if data.starts_with(b"bplist") {
        return holds(b"maxParticles");
    }
    document::text(data).map(|text| text.trim().to_ascii_lowercase()).is_ok_and(|text| {
        let has = |word| text.contains(word);
        match text.chars().next() {
            Some('<') => has("<particleemitterconfig") || has("<key>maxparticles</key>"),
            Some('{') | None => false,
            Some(_) => has("emitter") || (has("version") && has("=")),
        }
    })
}

fn read(data: &[u8], folder: &Path) -> Result<Effect, Fault> {
    if data.starts_with(b"bplist") {
        return designer::import(&Keys::from_plist(data)?, folder);
    }
    let text = document::text(data)?;
    if text.trim_start().starts_with('<') {
        designer::import(&Keys::from_xml(text.trim())?, folder)
    } else {
        reading::Page::new(&text)?.effect_with_files(folder)
    }
}
