//! The player's settings, and their file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::audio::Volumes;
use crate::error::{Error, Result, within};
use crate::input::Key;
use crate::limits;
use crate::particles::Sim;
use crate::render::LightQuality;
use crate::{platform, store};

const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub name: String,
    pub calibrated: bool,
    /// `None` is each game's own default.
    pub particles: Option<u32>,
    pub sim: Sim,
    pub render_scale: f32,
    pub bloom: Option<bool>,
    pub light: Option<LightQuality>,
    pub fullscreen: bool,
    pub reduced_flashing: bool,
    pub show_fps: bool,
    pub volume: Volumes,
    /// The actions whose keys the player has changed, by name.
    pub keys: BTreeMap<String, Vec<Key>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            calibrated: false,
            particles: None,
            sim: Sim::Auto,
            render_scale: 1.0,
            bloom: None,
            light: None,
            fullscreen: false,
            reduced_flashing: false,
            show_fps: true,
            volume: Volumes::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// `None` if there is no file yet.
    fn read(path: &Path) -> Result<Option<Self>> {
        if !platform::exists(path) {
            return Ok(None);
        }
        Self::parse(&store::read(path, limits::SETTINGS_BYTES)?)
            .map(Some)
            .map_err(|cause| Error::file(path, cause))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        /// Read first, because a newer file may have keys that this release does not know.
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let explain = |error: toml::de::Error| {
            let before = &bytes[..error.span().map_or(0, |span| span.start.min(bytes.len()))];
            let line = before.split(|&byte| byte == b'\n').count();
            // A list of everything that was expected, such as all the keys, can fill a screen.
            let cause: String = error.message().chars().take(200).collect();
            format!("line {line}: {cause}")
        };
        let versioned: Versioned = toml::from_slice(bytes).map_err(explain)?;
        store::check_version(versioned.version.unwrap_or(VERSION), VERSION)?;
        let settings: Self = toml::from_slice(bytes).map_err(explain)?;
        // Version 2 only adds a key.
        settings
            .check()
            .map(|()| Self { version: VERSION, ..settings })
            .map_err(|error| error.to_string())
    }

    fn check(&self) -> Result<()> {
        within("particles", self.particles.unwrap_or(0), 0, limits::CHOSEN_PARTICLES)?;
        within("render_scale", self.render_scale, 0.25, 2.0)?;
        within("volume.music", self.volume.music, 0.0, 1.0)?;
        within("volume.effects", self.volume.effects, 0.0, 1.0).map(drop)
    }
}

/// Settings that are saved as they change.
#[derive(Debug, Default)]
pub struct SettingsFile {
    path: Option<PathBuf>,
    pub current: Settings,
    /// Whether the file could not be read when it was opened.
    pub is_unreadable: bool,
    /// `current` without the changes that have yet to be saved.
    saved: Settings,
}

impl SettingsFile {
    /// A file that cannot be read gives the defaults, and the reason.
    pub fn open(path: PathBuf) -> (Self, Option<Error>) {
        let read = Settings::read(&path);
        let current = read.clone().ok().flatten().unwrap_or_default();
        let (saved, is_unreadable) = (current.clone(), read.is_err());
        (Self { path: Some(path), current, is_unreadable, saved }, read.err())
    }

    /// Makes a change, which holds for now even if it cannot be saved.
    ///
    /// The file is read again first, and only what was changed here is changed in it. That keeps what
    /// an editor or another instance has saved, and a file that cannot be read is not overwritten.
    pub fn update(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let stored = self.path.as_deref().map_or(Ok(None), Settings::read);
        if let Ok(Some(stored)) = &stored {
            let table = |it| Table::try_from(it).expect("settings are plain data");
            let mut merged = table(stored);
            apply_changes(&mut merged, &table(&self.saved), table(&self.current));
            self.current = merged.try_into().expect("each value is from valid settings");
            self.saved.clone_from(stored);
        }
        change(&mut self.current);
        let Some(path) = &self.path else { return Ok(()) };
        let text = toml::to_string(&self.current).expect("settings are plain data");
        stored.and_then(|_| store::write_through(path, text.as_bytes()))?;
        self.saved.clone_from(&self.current);
        Ok(())
    }
}

/// Does to `target` what turned `before` into `after`.
fn apply_changes(target: &mut Table, before: &Table, after: Table) {
    target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        match (target.get_mut(&key), before.get(&key), value) {
            (Some(Value::Table(target)), Some(Value::Table(before)), Value::Table(after)) => {
                apply_changes(target, before, after);
            }
            (_, before, value) if before != Some(&value) => _ = target.insert(key, value),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_2_file_opens_whole() {
        let [old, new] = [
            include_str!("../../tests/fixtures/settings-v1.toml"),
            include_str!("../../tests/fixtures/settings-v2.toml"),
        ]
        .map(|it| Settings::parse(it.as_bytes()).unwrap());
        assert_eq!(new, Settings { light: Some(LightQuality::High), ..old });
    }

    #[test]
    fn a_version_1_file_opens_whole_however_it_was_saved() {
        let text = include_str!("../../tests/fixtures/settings-v1.toml");
        let expected = Settings {
            version: VERSION,
            name: "さくら".to_owned(),
            calibrated: true,
            particles: Some(250_000),
            sim: Sim::Cpu,
            render_scale: 1.0,
            bloom: Some(false),
            light: None,
            fullscreen: true,
            reduced_flashing: true,
            show_fps: false,
            volume: Volumes { music: 0.5, effects: 0.25, muted: true },
            keys: [("left".to_owned(), vec![Key::KeyJ])].into(),
        };
        let retyped = format!(
            "\u{feff}{}",
            text.replace('\n', " \r\n").replace("1.0", "1").replace("cpu", "CPU")
        );
        for text in [text, &retyped, &toml::to_string(&expected).unwrap()] {
            assert_eq!(Settings::parse(text.as_bytes()).as_ref(), Ok(&expected));
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        for (text, cause) in [
            ("version = 3\nnovelty = true", "from a newer release"),
            ("version = 1\nblom = true", "line 2: unknown field `blom`"),
            ("render_scale = 9", "render_scale is 9"),
            ("name = \"cut sho", "line 1"),
        ] {
            std::fs::write(&path, text).unwrap();
            let (mut file, problem) = SettingsFile::open(path.clone());
            let problem = problem.unwrap().to_string();
            assert!(problem.contains("settings.toml") && problem.contains(cause), "{problem}");
            assert!(file.update(|it| it.fullscreen = true).is_err() && file.current.fullscreen);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_file_that_is_mended_meanwhile_keeps_its_values_and_gets_the_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let text = "reduced_flashing = true\nbloom = false\n[volume]\nmusic = 0.1\n[keys]\nleft = [\"KeyJ\"]";
        std::fs::write(&path, text.replace("bloom", "blom")).unwrap();
        let mut file = SettingsFile::open(path.clone()).0;
        let first = |it: &mut Settings| {
            it.volume.effects = 0.3;
            it.keys.insert("up".to_owned(), vec![Key::KeyI]);
        };
        assert!(file.update(first).is_err());
        std::fs::write(&path, text).unwrap();
        file.update(|it| it.fullscreen = true).unwrap();

        let mut expected =
            Settings { fullscreen: true, ..Settings::parse(text.as_bytes()).unwrap() };
        first(&mut expected);
        assert_eq!([&SettingsFile::open(path).0.current, &file.current], [&expected; 2]);
    }

    #[test]
    fn two_instances_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let open = || SettingsFile::open(folder.path().join("settings.toml")).0;
        let (mut first, mut second) = (open(), open());
        first.update(|it| it.fullscreen = true).unwrap();
        second.update(|it| it.show_fps = false).unwrap();
        assert_eq!(
            open().current,
            Settings { fullscreen: true, show_fps: false, ..Settings::default() }
        );
    }
}
