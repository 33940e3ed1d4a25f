//! A behaviour's text as it is typed, and the `.wgsl` files that such texts are kept in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use motefield::effect::Mistake;
use motefield::prelude::*;
use motefield::{Error, Result, limits, store};

use super::document::{numbered, unused};

/// What the editor holds for one emitter, whose own behaviour is the last version that had no mistake.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub text: String,
    pub mistake: Option<Mistake>,
}

impl Script {
    /// Also cuts the behaviour loose from its file, so that only the document decides when that is read.
    pub fn of(emitter: &mut Emitter) -> Self {
        let text = emitter.behaviour.as_ref().map(Behaviour::wgsl).unwrap_or_default();
        let mut script = Self { text, mistake: None };
        script.compile(emitter);
        script
    }

    /// Makes its text the emitter's behaviour, or notes the mistake.
    pub fn compile(&mut self, emitter: &mut Emitter) {
        let Some(behaviour) = &mut emitter.behaviour else { return };
        let compiled = Behaviour::parse(&self.text).map(|mut compiled| {
            compiled.file = behaviour.file.take();
            *behaviour = compiled;
        });
        self.mistake = compiled.err();
    }
}

/// Where an emitter's behaviour is kept, unless that is in the effect. Every name for a file gives one path.
pub fn path_of(emitter: &Emitter, folder: &Path) -> Option<PathBuf> {
    let path = folder.join(emitter.behaviour.as_ref()?.file.as_ref()?);
    Some(path.canonicalize().unwrap_or(path))
}

pub fn read(path: &Path) -> Result<String> {
    let text = String::from_utf8(store::read(path, limits::FILE_BYTES)?);
    let text = text.map_err(|_| Error::file(path, "it is not text in UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// The text that each file had when it was last read or written here.
#[derive(Default)]
pub struct Files {
    pub seen: HashMap<PathBuf, String>,
}

impl Files {
    /// Whether `text` is other than what was read from `path`, or that has gone.
    pub fn needs_writing(&self, path: &Path, text: &str) -> bool {
        !path.exists() || self.seen.get(path).is_none_or(|seen| seen != text)
    }

    /// Whether writing `text` would replace something that has not been shown here.
    pub fn would_replace(&self, path: &Path, text: &str) -> bool {
        let is_safe = |now: String| now == text || self.seen.get(path) == Some(&now);
        path.exists() && !read(path).is_ok_and(is_safe)
    }

    /// Returns where a copy was kept of anything that had not been shown here.
    pub fn write(&mut self, path: &Path, text: &str) -> Result<Option<PathBuf>> {
        let copy = self.would_replace(path, text).then(|| unused(&path.with_extension("old.wgsl")));
        if let Some(copy) = &copy {
            std::fs::copy(path, copy).map_err(|error| Error::file(copy, error))?;
        }
        store::write(path, text.as_bytes())?;
        self.seen.insert(path.canonicalize().unwrap_or(path.to_owned()), text.to_owned());
        Ok(copy)
    }

    /// Keeps texts that cannot run beside `effect`, in place of the drafts of an earlier save.
    pub fn write_drafts(&mut self, effect: &Path, texts: &[&str]) -> Result<Vec<PathBuf>> {
        let first = effect.with_extension("draft.wgsl");
        let free = numbered(&first).filter(|path| !self.would_replace(path, ""));
        let paths: Vec<_> = free.take(texts.len()).collect();
        paths.iter().zip(texts).try_for_each(|(path, text)| self.write(path, text).map(drop))?;
        Ok(paths)
    }
}
