//! Keeps a document and its files in step, and loses the work in neither.

use std::path::{Path, PathBuf};

use motefield::prelude::*;
use motefield::store::Stamp;
use motefield::{Error, Result};

use super::{Disk, Document, folder_of, unused};
use crate::lab::script::{self, Files, path_of};

impl Document {
    /// The file of each behaviour that has one, with the last text that had no mistake.
    pub(super) fn behaviour_files(&self) -> Vec<(PathBuf, String)> {
        let folder = self.folder();
        let file =
            |it: &Emitter| path_of(it, &folder).zip(it.behaviour.as_ref().map(Behaviour::wgsl));
        self.effect.emitters.iter().filter_map(file).collect()
    }

    /// Those that a save writes. One whose editor shows just what was read from it is left alone.
    fn files_to_write(&self) -> Vec<(PathBuf, String)> {
        let (folder, mut files) = (self.folder(), self.behaviour_files());
        let is_edited = |path: &PathBuf| {
            let mut all = self.effect.emitters.iter().zip(&self.scripts);
            all.any(|(emitter, script)| {
                path_of(emitter, &folder).as_ref() == Some(path)
                    && self.files.needs_writing(path, &script.text)
            })
        };
        files.retain(|(path, _)| is_edited(path));
        files
    }

    /// Reads its files again if they have changed, unless that would lose edits.
    pub fn watch(&mut self) {
        let now = self.file.as_deref().and_then(Stamp::of);
        let has_changed = std::mem::replace(&mut self.stamp, now) != now;
        // The effect may have been broken only by a behaviour.
        let may_be_mended = self.read_scripts(false) && matches!(self.disk, Disk::Broken(_));
        if has_changed || may_be_mended {
            if self.is_dirty() { self.disk = Disk::Changed } else { self.reload() }
        }
    }

    /// Takes the text of each behaviour's file that has changed, and returns whether there was any.
    fn read_scripts(&mut self, drops_edits: bool) -> bool {
        let (folder, mut has_read) = (self.folder(), false);
        if self.disk == Disk::ScriptChanged {
            self.disk = Disk::AsSaved;
        }
        for (path, _) in self.behaviour_files() {
            let Some((seen, now)) = self.files.seen.get(&path).zip(script::read(&path).ok()) else {
                continue;
            };
            if *seen == now {
                continue;
            }
            let uses = |emitter: &Emitter| path_of(emitter, &folder).as_ref() == Some(&path);
            let mut all = self.effect.emitters.iter().zip(&self.scripts);
            if !drops_edits
                && all.any(|(it, script)| uses(it) && ![seen, &now].contains(&&script.text))
            {
                if self.disk == Disk::AsSaved {
                    self.disk = Disk::ScriptChanged;
                }
                continue;
            }
            self.remember(false);
            let saved = self.saved.effect.emitters.iter_mut().zip(&mut self.saved.scripts);
            let all = self.effect.emitters.iter_mut().zip(&mut self.scripts).chain(saved);
            for (emitter, script) in all.filter(|it| uses(it.0)) {
                script.text.clone_from(&now);
                script.compile(emitter);
            }
            self.files.seen.insert(path, now);
            has_read = true;
        }
        has_read
    }

    pub fn reload(&mut self) {
        self.remember(false);
        // Those edits were all that was in the way, so the others stay.
        let is_only_scripts = self.disk == Disk::ScriptChanged;
        if self.read_scripts(true) && is_only_scripts {
            return;
        }
        match self.file.as_ref().map(Effect::load) {
            Some(Ok(effect)) => self.adopt(effect),
            Some(Err(error)) => self.disk = Disk::Broken(error.to_string()),
            None => {}
        }
    }

    /// The files in which saving would write over something that the user has not seen here.
    pub fn would_replace(&self) -> Vec<PathBuf> {
        let target = Path::new(self.target.trim());
        let is_seen = self
            .file
            .as_deref()
            .is_some_and(|file| file == target && Stamp::of(file) == self.stamp);
        let is_risky = Effect::can_replace(target) && !(is_seen && self.disk != Disk::Changed);
        let others = self.files_to_write().into_iter();
        let others = others.filter(|(path, text)| self.files.would_replace(path, text));
        is_risky.then(|| target.to_owned()).into_iter().chain(others.map(|it| it.0)).collect()
    }

    /// Returns the files in which it has kept text that would otherwise be lost: a script with a mistake,
    /// which would keep the effect from loading, or what somebody else wrote in a behaviour's file.
    pub fn save(&mut self) -> Result<Vec<PathBuf>> {
        self.remember(false);
        let mut path = PathBuf::from(self.target.trim());
        if path.extension().is_none() {
            path = unused(&path.with_extension("toml"));
        }
        let files = self.files_to_write();
        for (file, text) in &files {
            let is_wgsl = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("wgsl"));
            if !is_wgsl && !self.files.seen.contains_key(file) {
                return Err(Error::file(file, "a behaviour's file must end in .wgsl"));
            } else if files.iter().any(|other| other.0 == *file && other.1 != *text) {
                return Err(Error::file(file, "two emitters have different texts for it"));
            }
        }
        let mut effect = self.effect.clone();
        let (from, to) = (self.folder(), folder_of(&path));
        rebase(&mut effect, &from, &to);
        effect.save(&path)?;
        self.history.iter_mut().for_each(|version| rebase(&mut version.effect, &from, &to));
        (self.effect, self.folder) = (effect, folder_of(&path));
        (self.stamp, self.target, self.file) =
            (Stamp::of(&path), path.display().to_string(), Some(path.clone()));

        let mut kept = Vec::new();
        for (file, text) in &files {
            kept.extend(self.files.write(file, text)?);
        }
        let faulty = self.scripts.iter().filter(|it| it.mistake.is_some());
        let drafts: Vec<_> = faulty.map(|it| it.text.as_str()).collect();
        let name = path.file_name().unwrap_or_default();
        kept.extend(self.files.write_drafts(&self.folder.join(name), &drafts)?);
        (self.saved, self.disk) = (self.version(), Disk::AsSaved);
        Ok(kept)
    }

    /// Saves the latest version that has no flaw as a new file in `folder`, and changes no other.
    pub fn rescue(&mut self, folder: &Path) -> Result<PathBuf> {
        self.remember(false);
        let latest = self.scripts.clone();
        while self.effect.check().is_err() && self.can_undo() {
            self.undo();
        }
        let (from, edited) = (self.folder(), self.files_to_write());
        for emitter in &mut self.effect.emitters {
            if path_of(emitter, &from).is_some_and(|path| edited.iter().any(|it| it.0 == path)) {
                emitter.behaviour.iter_mut().for_each(|it| it.file = None);
            }
        }
        let name = Path::new(self.target.trim()).file_name().unwrap_or("effect".as_ref());
        let path = unused(&folder.join(name).with_extension("toml"));
        self.target = path.display().to_string();
        self.save()?;
        let undone = latest.iter().filter(|it| !it.text.is_empty() && !self.scripts.contains(it));
        let undone: Vec<_> = undone.map(|it| it.text.as_str()).collect();
        Files::default().write_drafts(&path, &undone).map(|_| path)
    }
}

/// Renames the files of an effect that moves from one folder to another.
fn rebase(effect: &mut Effect, from: &Path, to: &Path) {
    for name in effect.emitters.iter_mut().flat_map(file_names).filter(|_| from != to) {
        let whole = from.join(&*name);
        *name =
            pathdiff::diff_paths(&whole, to).unwrap_or(whole).to_string_lossy().replace('\\', "/");
    }
}

fn file_names(emitter: &mut Emitter) -> impl Iterator<Item = &mut String> {
    let single = [
        emitter.look.texture.as_mut().and_then(|it| it.file_mut()),
        emitter.look.ribbon.as_mut().and_then(|it| it.texture.as_mut()?.file_mut()),
        emitter.behaviour.as_mut().and_then(|it| it.file.as_mut()),
        emitter.source.pixels.as_mut().and_then(|it| it.image.as_mut()),
    ];
    single.into_iter().chain(emitter.fields.iter_mut().map(|it| it.image.as_mut())).flatten()
}
