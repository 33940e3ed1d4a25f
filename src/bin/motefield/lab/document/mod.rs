//! The effect that is being edited: its files, and its history.

mod disk;

use std::path::{Path, PathBuf, absolute};
use std::time::{Duration, Instant};

use motefield::prelude::*;
use motefield::store::Stamp;
use motefield::{Error, Result};

use super::presets;
use super::script::{self, Files, Script, path_of};

const MOST_UNDOS: usize = 500;
/// Typing is compiled, and becomes a step, once it has stopped for this long.
const LULL: Duration = Duration::from_millis(400);

pub struct Document {
    pub effect: Effect,
    /// One for each emitter.
    pub scripts: Vec<Script>,
    /// Where Save writes, as it is typed.
    pub target: String,
    /// The file that it was read from or last saved to.
    pub file: Option<PathBuf>,
    pub disk: Disk,
    /// What its other files are named from.
    folder: PathBuf,
    stamp: Option<Stamp>,
    files: Files,
    /// When a script was last typed in, if it has not been compiled since.
    typed_at: Option<Instant>,
    saved: Version,
    /// Every version, of which `effect` follows on from the one at `place`.
    history: Vec<Version>,
    place: usize,
}

#[derive(Clone, Default)]
struct Version {
    effect: Effect,
    scripts: Vec<Script>,
}

/// How the files stand.
#[derive(Clone, Debug, PartialEq)]
pub enum Disk {
    AsSaved,
    /// The effect was changed while there were edits here, so it has not been read.
    Changed,
    /// The same for a behaviour's file.
    ScriptChanged,
    Broken(String),
}

impl Document {
    /// Opens a file, or a preset by its name. A `.toml` that does not exist is a new effect.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            let is_new = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            let name = if is_new { presets::BLANK.into() } else { path.to_string_lossy() };
            let effect = presets::named(&name).ok_or_else(|| {
                Error::file(
                    path,
                    format_args!(
                        "it is neither a file nor a preset ({})",
                        presets::names().join(", ")
                    ),
                )
            })?;
            return Ok(Self::new(effect, None, &unused(&path.with_extension("toml"))));
        }
        // Taken first, so that a save during the reading is seen next time.
        let stamp = Stamp::of(path);
        let effect = Effect::load(path)?;
        let target = if effect.import.is_some() {
            unused(&path.with_extension("toml"))
        } else {
            path.to_owned()
        };
        Ok(Self { stamp, ..Self::new(effect, Some(path.to_owned()), &target) })
    }

    fn new(effect: Effect, file: Option<PathBuf>, target: &Path) -> Self {
        let mut document = Self {
            effect: Effect::default(),
            scripts: Vec::new(),
            target: target.display().to_string(),
            folder: folder_of(file.as_deref().unwrap_or(target)),
            file,
            disk: Disk::AsSaved,
            stamp: None,
            files: Files::default(),
            typed_at: None,
            saved: Version::default(),
            history: Vec::new(),
            place: 0,
        };
        document.adopt(effect);
        document.history.push(document.version());
        document
    }

    /// Takes an effect that has just been read.
    fn adopt(&mut self, mut effect: Effect) {
        self.scripts = effect.emitters.iter_mut().map(Script::of).collect();
        self.effect = effect;
        self.files.seen = self.behaviour_files().into_iter().collect();
        (self.saved, self.disk) = (self.version(), Disk::AsSaved);
    }

    fn version(&self) -> Version {
        Version { effect: self.effect.clone(), scripts: self.scripts.clone() }
    }

    fn is(&self, version: &Version) -> bool {
        self.effect.emitters == version.effect.emitters && self.scripts == version.scripts
    }

    pub fn is_dirty(&self) -> bool {
        !self.is(&self.saved)
    }

    pub fn folder(&self) -> PathBuf {
        self.folder.clone()
    }

    /// Changes an emitter's script, and that of any other which shares its file.
    pub fn type_script(&mut self, index: usize, text: &str) {
        let (folder, emitters) = (self.folder(), &self.effect.emitters);
        let (path, before) = (path_of(&emitters[index], &folder), self.scripts[index].text.clone());
        for (other, (script, emitter)) in self.scripts.iter_mut().zip(emitters).enumerate() {
            let shares =
                path.is_some() && path_of(emitter, &folder) == path && script.text == before;
            if other == index || shares {
                text.clone_into(&mut script.text);
            }
        }
        self.typed_at = Some(Instant::now());
    }

    /// Reads an emitter's script from the file that its behaviour names.
    pub fn load_script(&mut self, index: usize) -> Result<()> {
        let Some(path) = path_of(&self.effect.emitters[index], &self.folder()) else {
            return Ok(());
        };
        let text = script::read(&path)?;
        self.type_script(index, &text);
        self.files.seen.insert(path, text);
        Ok(())
    }

    pub fn is_typing(&self) -> bool {
        self.typed_at.is_some_and(|at| at.elapsed() < LULL)
    }

    fn compile(&mut self) {
        for (script, emitter) in self.scripts.iter_mut().zip(&mut self.effect.emitters) {
            if emitter.behaviour.as_ref().is_some_and(|it| it.wgsl() != script.text) {
                script.compile(emitter);
            } else {
                script.mistake = None;
            }
        }
    }

    /// Makes a step of the edits so far, unless a drag or typing is still going on.
    pub fn remember(&mut self, is_adjusting: bool) {
        if is_adjusting {
            return;
        }
        if self.typed_at.take().is_some() {
            self.compile();
        }
        if !self.is(&self.history[self.place]) {
            self.history.truncate(self.place + 1);
            self.history.drain(..self.history.len().saturating_sub(MOST_UNDOS));
            self.place = self.history.len();
            self.history.push(self.version());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.place > 0
    }

    pub fn can_redo(&self) -> bool {
        self.place + 1 < self.history.len()
    }

    pub fn undo(&mut self) {
        self.remember(false);
        self.go_to(self.place.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.remember(false);
        self.go_to(self.place + usize::from(self.can_redo()));
    }

    fn go_to(&mut self, place: usize) {
        let Version { effect, scripts } = self.history[place].clone();
        (self.effect, self.scripts, self.place) = (effect, scripts, place);
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let folder =
        absolute(file).unwrap_or_default().parent().map(Path::to_owned).unwrap_or_default();
    folder.canonicalize().unwrap_or(folder)
}

/// `path`, and then `path` with each number.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let [stem, ending] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    let numbered =
        (2..).map(move |number| path.with_file_name(format!("{stem}-{number}.{ending}")));
    std::iter::once(path.to_owned()).chain(numbered)
}

/// `path`, or if there is such a file, `path` with a number.
pub fn unused(path: &Path) -> PathBuf {
    numbered(path).find(|it| !it.exists()).expect("numbers never run out")
}

#[cfg(test)]
mod tests;
