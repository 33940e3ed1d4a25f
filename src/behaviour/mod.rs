//! A game's own particle programs. `docs/behaviours.md` is their manual.
//!
//! `source` parses the WGSL, `lower` turns it into a `graph` of exact operations, and `program` lists those
//! in order. The CPU interprets that list, and the GPU gets it as `wgsl` again.

mod advice;
mod compiled;
mod graph;
mod lower;
pub(crate) mod op;
pub(crate) mod program;
mod source;
mod text;
mod wgsl;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use web_time::Instant;

pub(crate) use self::compiled::{Compiled, Variant};
use crate::error::{Error, Result};
use crate::store::{self, Stamp};

/// How often a behaviour's file is looked at.
const GLANCES: Duration = Duration::from_millis(200);

/// WGSL that runs for each of an [emitter](crate::effect::Emitter::behaviour)'s particles on every tick,
/// with the same bits on the CPU and on any GPU. Clones share it.
///
/// ```
/// let homing = motefield::effect::Behaviour::new("homing.wgsl", "
///     fn update(before: Particle) -> Particle {
///         var p = before;
///         let to = params[0].xy - p.position;
///         p.velocity += normalize(to) * 900.0 * DT;
///         if length(to) < 12.0 { p.alive = false; }
///         return p;
///     }
/// ")?;
/// # Ok::<(), motefield::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Behaviour {
    /// What an effect file calls its file, from the effect's folder. With `None`, saving the effect writes
    /// the text into the effect file.
    pub file: Option<String>,
    shared: Arc<(PathBuf, Mutex<Version>)>,
}

#[derive(Debug)]
struct Version {
    compiled: Arc<Compiled>,
    stamp: Option<Stamp>,
    last_glance: Instant,
}

/// What is wrong with a [`Behaviour`]'s text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1, unless it is the whole text that is wrong.
    pub line: Option<usize>,
    /// What is wrong, and what to write instead.
    pub cause: String,
}

impl Mistake {
    /// It as a message that quotes its line of `wgsl`.
    pub fn quoting(&self, wgsl: &str) -> String {
        let Some(line) = self.line else { return self.cause.clone() };
        let text = wgsl.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        format!("line {line}, `{}`: {}", text.chars().take(120).collect::<String>(), self.cause)
    }
}

impl Behaviour {
    /// A behaviour from text. Errors name `path`. Whenever a file there is saved, it takes the text's
    /// place, unless it has a mistake, which is logged.
    pub fn new(path: impl Into<PathBuf>, wgsl: &str) -> Result<Self> {
        let path = path.into();
        Ok(Self::of(compile(&path, wgsl)?, path))
    }

    /// The same, but a file that is there already takes its place too. It is what
    /// [`include_behaviour!`](crate::include_behaviour) calls, so that a restart does not undo an edit.
    pub fn included(path: impl Into<PathBuf>, wgsl: &str) -> Result<Self> {
        let it = Self::new(path, wgsl)?;
        let (path, version) = &*it.shared;
        if Stamp::of(path).is_some() {
            version.lock().unwrap_or_else(PoisonError::into_inner).read(path);
        }
        Ok(it)
    }

    /// The same, from the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref(), &store::read_wgsl(path.as_ref())?)
    }

    /// A behaviour that has no file: for an editor, which can show the mistake in its place.
    pub fn parse(wgsl: &str) -> Result<Self, Mistake> {
        Ok(Self::of(Compiled::new(wgsl)?, PathBuf::new()))
    }

    fn of(compiled: Arc<Compiled>, path: PathBuf) -> Self {
        let version = Version { compiled, stamp: Stamp::of(&path), last_glance: Instant::now() };
        Self { file: None, shared: Arc::new((path, Mutex::new(version))) }
    }

    /// Its text.
    pub fn wgsl(&self) -> String {
        self.latest().wgsl.clone()
    }

    /// A hash of its text, which comments and layout do not change.
    pub fn fingerprint(&self) -> u32 {
        self.latest().fingerprint
    }

    /// Its file, which is empty if it has none.
    pub fn path(&self) -> &Path {
        &self.shared.0
    }

    /// Whether the two are clones of one behaviour.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    pub(crate) fn is_watched(&self) -> bool {
        !self.shared.0.as_os_str().is_empty()
    }

    /// What it is now, after a look at its file.
    pub(crate) fn latest(&self) -> Arc<Compiled> {
        let (path, version) = &*self.shared;
        let mut version = version.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_watched() && version.last_glance.elapsed() > GLANCES {
            version.last_glance = Instant::now();
            let stamp = Stamp::of(path);
            if stamp.is_some() && stamp != std::mem::replace(&mut version.stamp, stamp) {
                version.read(path);
            }
        }
        Arc::clone(&version.compiled)
    }
}

impl Version {
    fn read(&mut self, path: &Path) {
        let saved = store::read_wgsl(path).and_then(|wgsl| match wgsl == self.compiled.wgsl {
            true => Ok(Arc::clone(&self.compiled)),
            false => compile(path, &wgsl),
        });
        match saved {
            Ok(compiled) => self.compiled = compiled,
            Err(error) => log::warn!("{error}"),
        }
    }
}

fn compile(path: &Path, wgsl: &str) -> Result<Arc<Compiled>> {
    Compiled::new(wgsl).map_err(|mistake| Error::file(path, mistake.quoting(wgsl)))
}

impl PartialEq for Behaviour {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && (self.is(other) || self.latest().wgsl == other.latest().wgsl)
    }
}

/// A [`Behaviour`] from a file that is named as [`include_str!`] names it. It is embedded, and also
/// reloaded while the game runs from its package's folder.
#[macro_export]
macro_rules! include_behaviour {
    ($path:literal) => {
        $crate::effect::Behaviour::included(
            ::std::path::Path::new(file!()).with_file_name($path),
            include_str!($path),
        )
    };
}

/// How an effect file has it.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = r#"expected "name.wgsl", or { wgsl = "..." }"#)]
enum Written {
    File(String),
    Text { wgsl: String },
}

impl Serialize for Behaviour {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.file
            .clone()
            .map_or_else(|| Written::Text { wgsl: self.wgsl() }, Written::File)
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Behaviour {
    /// One that names a file does nothing until its effect's loader has read that.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Written::deserialize(from)? {
            Written::File(file) => Ok(Self {
                file: Some(file),
                ..Self::of(Arc::clone(Compiled::idle()), PathBuf::new())
            }),
            Written::Text { wgsl } => Self::parse(&wgsl).map_err(|it| {
                serde::de::Error::custom(format_args!("in its text, {}", it.quoting(&wgsl)))
            }),
        }
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.path().file_name().map(|it| it.to_string_lossy());
        f.pad(name.as_deref().unwrap_or("a behaviour"))
    }
}
