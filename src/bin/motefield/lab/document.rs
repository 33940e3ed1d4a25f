//! The effect that is being edited: its file, and its history.

use std::path::{Path, PathBuf, absolute};

use motefield::prelude::*;
use motefield::store::Stamp;
use motefield::{Error, Result};

use super::presets;

const MOST_UNDOS: usize = 500;

pub struct Document {
    pub effect: Effect,
    /// Where Save writes, as it is typed.
    pub target: String,
    /// The file that it was read from or last saved to.
    pub file: Option<PathBuf>,
    pub disk: Disk,
    stamp: Option<Stamp>,
    saved: Effect,
    /// Every version, of which `effect` follows on from the one at `place`.
    history: Vec<Effect>,
    place: usize,
}

/// How the file stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Disk {
    AsSaved,
    /// It was changed while there were edits here, so it has not been read.
    Changed,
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
        let (saved, history) = (effect.clone(), vec![effect.clone()]);
        let target = target.display().to_string();
        Self { effect, target, file, disk: Disk::AsSaved, stamp: None, saved, history, place: 0 }
    }

    pub fn is_dirty(&self) -> bool {
        self.effect.emitters != self.saved.emitters
    }

    /// What its textures are named from.
    pub fn folder(&self) -> PathBuf {
        folder_of(self.file.as_deref().unwrap_or(Path::new("effect")))
    }

    /// Reads the file again if it has changed, unless that would lose edits.
    pub fn watch(&mut self) {
        let now = self.file.as_deref().and_then(Stamp::of);
        if std::mem::replace(&mut self.stamp, now) != now {
            if self.is_dirty() { self.disk = Disk::Changed } else { self.reload() }
        }
    }

    pub fn reload(&mut self) {
        self.remember(false);
        match self.file.as_ref().map(Effect::load) {
            Some(Ok(effect)) => {
                (self.saved, self.effect, self.disk) = (effect.clone(), effect, Disk::AsSaved)
            }
            Some(Err(error)) => self.disk = Disk::Broken(error.to_string()),
            None => {}
        }
    }

    /// Whether saving would write over something that the user has not seen here.
    pub fn would_replace(&self) -> bool {
        let target = Path::new(self.target.trim());
        let is_seen = self
            .file
            .as_deref()
            .is_some_and(|file| file == target && Stamp::of(file) == self.stamp);
        Effect::can_replace(target) && !(is_seen && self.disk != Disk::Changed)
    }

    pub fn save(&mut self) -> Result<()> {
        let mut path = PathBuf::from(self.target.trim());
        if path.extension().is_none() {
            path = unused(&path.with_extension("toml"));
        }
        let mut effect = self.effect.clone();
        let (from, to) = (self.folder(), folder_of(&path));
        rebase(&mut effect, &from, &to);
        effect.save(&path)?;
        self.history.iter_mut().for_each(|version| rebase(version, &from, &to));
        (self.saved, self.effect, self.disk) = (effect.clone(), effect, Disk::AsSaved);
        (self.stamp, self.target, self.file) =
            (Stamp::of(&path), path.display().to_string(), Some(path));
        Ok(())
    }

    /// Saves the latest version that has no flaw as a new file in `folder`.
    pub fn rescue(&mut self, folder: &Path) -> Result<PathBuf> {
        while self.effect.check().is_err() && self.can_undo() {
            self.undo();
        }
        let name = Path::new(self.target.trim()).file_name().unwrap_or("effect".as_ref());
        let path = unused(&folder.join(name).with_extension("toml"));
        self.target = path.display().to_string();
        self.save().map(|()| path)
    }

    /// Makes a step of the edits so far, unless a drag is still going on.
    pub fn remember(&mut self, is_adjusting: bool) {
        if !is_adjusting && self.effect != self.history[self.place] {
            self.history.truncate(self.place + 1);
            self.history.drain(..self.history.len().saturating_sub(MOST_UNDOS));
            self.place = self.history.len();
            self.history.push(self.effect.clone());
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
        (self.effect, self.place) = (self.history[place].clone(), place);
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let folder =
        absolute(file).unwrap_or_default().parent().map(Path::to_owned).unwrap_or_default();
    folder.canonicalize().unwrap_or(folder)
}

/// Renames the textures of an effect that moves from one folder to another.
fn rebase(effect: &mut Effect, from: &Path, to: &Path) {
    let textures = effect.emitters.iter_mut().filter_map(|it| it.look.texture.as_mut()?.file_mut());
    for name in textures.filter(|_| from != to) {
        let whole = from.join(&*name);
        *name =
            pathdiff::diff_paths(&whole, to).unwrap_or(whole).to_string_lossy().replace('\\', "/");
    }
}

/// `path`, or if there is such a file, `path` with a number.
pub fn unused(path: &Path) -> PathBuf {
    let [stem, ending] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.{ending}")));
    std::iter::once(path.to_owned())
        .chain(numbered)
        .find(|it| !it.exists())
        .expect("numbers never run out")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const TEXT: &str = "version = 1\n[[emitter]]\nrate = 10\n";

    fn opened(text: &str) -> (tempfile::TempDir, PathBuf, Document) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        fs::write(&path, text).unwrap();
        let document = Document::open(&path).unwrap();
        (folder, path, document)
    }

    #[test]
    fn a_changed_file_reloads_and_a_broken_one_keeps_the_last_good_effect() {
        let (_folder, path, mut document) = opened(TEXT);
        fs::write(&path, TEXT.replace("10", "200")).unwrap();
        document.watch();
        assert_eq!(document.effect.emitters[0].rate, 200.0);
        fs::write(&path, TEXT.replace("rate", "rat")).unwrap();
        document.watch();
        assert!(matches!(&document.disk, Disk::Broken(error) if error.contains("line 3")));
        assert_eq!(document.effect.emitters[0].rate, 200.0);
        assert!(document.save().is_err(), "the broken file is somebody's work too");
    }

    #[test]
    fn edits_are_not_lost_to_a_change_on_disk_nor_that_to_them() {
        let (_folder, path, mut document) = opened(TEXT);
        document.effect.emitters[0].rate = 5.0;
        assert!(!document.would_replace());
        fs::write(&path, TEXT.replace("10", "200")).unwrap();
        document.watch();
        assert_eq!((document.effect.emitters[0].rate, &document.disk), (5.0, &Disk::Changed));
        assert!(document.would_replace());
        document.reload();
        document.undo();
        assert_eq!(document.effect.emitters[0].rate, 5.0);
    }

    #[test]
    fn a_drag_is_one_step() {
        let (_folder, _, mut document) = opened(TEXT);
        for rate in [11.0, 12.0, 13.0] {
            document.effect.emitters[0].rate = rate;
            document.remember(true);
        }
        document.undo();
        assert!(!document.is_dirty());
        document.redo();
        assert_eq!(document.effect.emitters[0].rate, 13.0);
    }

    #[test]
    fn an_import_is_saved_beside_its_file_and_never_over_it() {
        let pex = r#"<particleEmitterConfig><maxParticles value="9"/></particleEmitterConfig>"#;
        let (folder, path, mut document) = opened(pex);
        assert_eq!(Path::new(&document.target), folder.path().join("a-2.toml"));
        document.target = path.display().to_string();
        assert!(document.save().is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), pex);
    }

    #[test]
    fn a_texture_is_still_found_from_another_folder() {
        let (folder, path, _) = opened(TEXT);
        Image::soft_disc(4, Color::WHITE).save(folder.path().join("dot.png")).unwrap();
        fs::write(&path, format!("{TEXT}look.texture.image = 'dot.png'")).unwrap();
        let moved =
            Document::open(&path).unwrap().rescue(&folder.path().join("elsewhere")).unwrap();
        assert_eq!(Effect::load(moved).unwrap().emitters[0].look.sprites.len(), 1);
    }
}
