//! A game's own WGSL.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::error::{Error, Result};
use crate::gpu::Module;
use crate::platform;
use crate::store::{Stamp, read_wgsl};

/// WGSL that colours a [sprite](super::SpriteStyle::shader), a [drawing](super::DrawingStyle::shader)
/// or the [whole world](super::Canvas::post). Clones share it. It has to define `shade`:
///
/// ```
/// let negative = motefield::render::Shader::new("negative.wgsl", "
///     fn shade(in: Fragment) -> vec4f {
///         let color = sample(in.uv);
///         return vec4(color.a - color.rgb, color.a) * in.tint;
///     }
/// ")?;
/// # Ok::<(), motefield::Error>(())
/// ```
///
/// | Given | Is |
/// | --- | --- |
/// | `in.uv` | from (0, 0) at the top left to (1, 1), across the view or the sprite as it is stored |
/// | `in.size` | that width and height, in the pixels of the sprite or the field |
/// | `in.pixel` | the position in the target's pixels |
/// | `in.tint` | the sprite's tint, or white |
/// | `in.params` | the four numbers that it was drawn with |
/// | `sample(uv)` | the sprite's or the world's colour there, held within its edges |
///
/// Colours are sRGB values with their alpha multiplied in.
#[derive(Clone, Debug)]
pub struct Shader(Arc<(PathBuf, Mutex<Version>)>);

#[derive(Debug)]
struct Version {
    wgsl: Arc<str>,
    stamp: Option<Stamp>,
}

impl Shader {
    /// A shader from text, as [`include_shader!`](crate::include_shader) makes one. Errors name
    /// `path`. Whenever a file there is saved, it takes the text's place, unless it has an error,
    /// which is logged.
    pub fn new(path: impl Into<PathBuf>, wgsl: &str) -> Result<Self> {
        let path = path.into();
        let version = Version { stamp: Stamp::of(&path), wgsl: checked(&path, wgsl)? };
        Ok(Self(Arc::new((path, Mutex::new(version)))))
    }

    /// The same, from the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref(), &read_wgsl(path.as_ref())?)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0.0
    }

    pub(super) fn downgrade(&self) -> WeakShader {
        WeakShader(Arc::downgrade(&self.0))
    }

    /// Its text, after a look at its file.
    pub(super) fn latest(&self) -> Arc<str> {
        let (path, version) = &*self.0;
        let mut version = version.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = Stamp::of(path);
        if stamp.is_some() && stamp != std::mem::replace(&mut version.stamp, stamp) {
            match read_wgsl(path).and_then(|wgsl| checked(path, &wgsl)) {
                Ok(wgsl) => version.wgsl = wgsl,
                Err(error) => log::warn!("{error}"),
            }
        }
        Arc::clone(&version.wgsl)
    }
}

/// Names a shader without keeping it.
pub(super) struct WeakShader(Weak<(PathBuf, Mutex<Version>)>);

impl WeakShader {
    pub fn is(&self, shader: &Shader) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&shader.0)
    }

    pub fn exists(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// [`Shader::new`] for a file that is named as [`include_str!`] names it. It is embedded, and also
/// reloaded while the game runs from its package's folder.
#[macro_export]
macro_rules! include_shader {
    ($path:literal) => {
        $crate::render::Shader::new(
            ::std::path::Path::new(file!()).with_file_name($path),
            include_str!($path),
        )
    };
}

impl PartialEq for Shader {
    /// Whether the two are clones of one shader.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn checked(path: &Path, wgsl: &str) -> Result<Arc<str>> {
    let own = wgsl.trim_start_matches('\u{feff}');
    for module in [Module::SHADED_SPRITE, Module::SHADED_SCREEN] {
        if let Some((offset, report)) = platform::wgsl_fault(&module.after(own), own.len(), path) {
            let is_ours = offset > own.len() && !report.contains("redefinition");
            let advice = "it must have a whole `fn shade(in: Fragment) -> vec4f`";
            return Err(Error::file(path, if is_ours { advice } else { report.trim_end() }));
        }
    }
    Ok(own.into())
}

/// A shader, and the numbers for it.
pub(super) type Shading = (Shader, [f32; 4]);
