use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::mixer::{Samples, decode};
use crate::error::{Error, Result};
use crate::{limits, store};

/// An Ogg Vorbis or WAV sound. Clones share it. It is decoded when it is first needed, so a run with
/// no sound never pays for that.
#[derive(Clone)]
pub struct Sound(Arc<Source>);

struct Source {
    encoded: Cow<'static, [u8]>,
    decoded: OnceLock<Result<Samples>>,
}

impl Sound {
    /// A sound from a file's bytes, such as those of [`include_bytes!`].
    pub fn new(encoded: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Arc::new(Source { encoded: encoded.into(), decoded: OnceLock::new() }))
    }

    /// Reads and decodes a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let sound = Self::new(store::read(path, limits::MEDIA_BYTES)?);
        sound.preload().map(|()| sound).map_err(|error| Error::file(path, error))
    }

    /// Decodes it now, so that playing it later neither holds up a frame nor finds it damaged.
    pub fn preload(&self) -> Result<()> {
        self.samples().map(drop)
    }

    pub(super) fn samples(&self) -> Result<Samples> {
        self.0.decoded.get_or_init(|| decode(self.0.encoded.clone())).clone()
    }
}

impl PartialEq for Sound {
    /// Whether the two are clones of one sound.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Sound({} bytes)", self.0.encoded.len())
    }
}
