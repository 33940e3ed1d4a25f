//! A game's own WGSL.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::shader_input::ShaderInput;
use super::shader_source::ShaderSource;
use crate::error::Result;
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
///
/// It can also declare one uniform and up to eight textures, with no `@group` or `@binding`, and be
/// given them by [`with`](Self::with).
#[derive(Clone, Debug)]
pub struct Shader {
    file: Arc<File>,
    pub(super) inputs: Inputs,
}

/// Each value by its name.
pub(super) type Inputs = Option<Arc<Vec<(String, ShaderInput)>>>;

#[derive(Debug)]
struct File {
    path: PathBuf,
    version: Mutex<Version>,
}

#[derive(Debug)]
struct Version {
    source: Arc<ShaderSource>,
    stamp: Option<Stamp>,
    /// The names of the inputs that have been warned of.
    misfits: HashSet<String>,
}

impl Shader {
    /// A shader from text, as [`include_shader!`](crate::include_shader) makes one. Errors name
    /// `path`. Whenever a file there is saved, it takes the text's place, unless it has an error,
    /// which is logged.
    pub fn new(path: impl Into<PathBuf>, wgsl: &str) -> Result<Self> {
        let path = path.into();
        let source = Arc::new(ShaderSource::new(&path, wgsl)?);
        let version =
            Mutex::new(Version { stamp: Stamp::of(&path), source, misfits: HashSet::new() });
        Ok(Self { file: Arc::new(File { path, version }), inputs: None })
    }

    /// The same, from the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref(), &read_wgsl(path.as_ref())?)
    }

    /// This shader with a value for one of its textures, or for a member of its uniform. It shares its
    /// pipelines, so this can be done in every frame. What has no value is zero, or clear.
    ///
    /// ```
    /// use motefield::prelude::*;
    ///
    /// let dissolve = Shader::new("dissolve.wgsl", "
    ///     struct Burn { edge: vec4f, amount: f32 }
    ///     var<uniform> burn: Burn;
    ///     var noise: texture_2d<f32>;
    ///
    ///     fn shade(in: Fragment) -> vec4f {
    ///         let left = texture_tiled(noise, in.uv).r - burn.amount;
    ///         let color = sample(in.uv);
    ///         return select(color, burn.edge * color.a, left < 0.1) * step(0.0, left);
    ///     }
    /// ")?;
    /// let noise = Image::soft_disc(64, Color::WHITE);
    /// let half_gone = dissolve.with("noise", &noise).with("edge", Color::hex(0xff8000)).with("amount", 0.5);
    /// # Ok::<(), motefield::Error>(())
    /// ```
    ///
    /// `texture_tiled(texture, uv)` and `texture_clamped(texture, uv)` sample a texture smoothly, and
    /// `textureLoad` reads one pixel. A value that does not fit its name is logged, once.
    pub fn with(&self, name: &str, value: impl Into<ShaderInput>) -> Self {
        let value = value.into();
        let Version { source, misfits, .. } = &mut *self.version();
        if let Some(problem) =
            source.misfit(name, &value).filter(|_| misfits.insert(name.to_owned()))
        {
            log::warn!("{}: {problem}", self.path().display());
        }
        let others =
            self.inputs.iter().flat_map(|all| all.iter()).filter(|it| it.0 != name).cloned();
        let inputs = others.chain([(name.to_owned(), value)]).collect();
        Self { file: Arc::clone(&self.file), inputs: Some(Arc::new(inputs)) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.file.path
    }

    pub(super) fn downgrade(&self) -> WeakShader {
        WeakShader(Arc::downgrade(&self.file))
    }

    /// Its text, after a look at its file.
    pub(super) fn latest(&self) -> Arc<ShaderSource> {
        let (path, mut version) = (self.path(), self.version());
        let stamp = Stamp::of(path);
        if stamp.is_some() && stamp != std::mem::replace(&mut version.stamp, stamp) {
            match read_wgsl(path).and_then(|wgsl| ShaderSource::new(path, &wgsl)) {
                Ok(source) => version.source = Arc::new(source),
                Err(error) => log::warn!("{error}"),
            }
        }
        Arc::clone(&version.source)
    }

    fn version(&self) -> MutexGuard<'_, Version> {
        self.file.version.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Names a shader without keeping it.
pub(super) struct WeakShader(Weak<File>);

impl WeakShader {
    pub fn is(&self, shader: &Shader) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&shader.file)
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
        let identity = |it: &Self| (Arc::as_ptr(&it.file), it.inputs.as_ref().map(Arc::as_ptr));
        identity(self) == identity(other)
    }
}

/// A shader, and the numbers for it.
pub(super) type Shading = (Shader, [f32; 4]);
