use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{self, Database, FaceInfo};
use glam::Vec2;

use super::layout::{EM, Layout};
use super::shaper::{Request, Shaper};
use crate::error::{Error, Result};
use crate::limits::MEDIA_BYTES;
use crate::store;

/// A typeface for [`TextStyle::font`](super::TextStyle::font), with any that stand in for the
/// characters that it lacks. After those come the built-in font, and then the system's fonts.
/// Clones share it, and the default is the built-in font alone.
///
/// ```no_run
/// use motefield::prelude::*;
///
/// let font = Font::load("title.ttf")?.with_fallback(&Font::load("emoji.ttf")?);
/// let width = font.measure("Game over", 48.0).x;
/// # Ok::<(), motefield::Error>(())
/// ```
#[derive(Clone)]
pub struct Font(Arc<Shared>);

impl Default for Font {
    fn default() -> Self {
        // One for all, so that measuring does not read the font afresh each time.
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::of(Vec::new()));
        BUILT_IN.clone()
    }
}

struct Shared {
    sources: Vec<Source>,
    /// For measuring without the system's fonts, and with them.
    shapers: Mutex<[Option<Shaper>; 2]>,
}

/// One face of a font.
#[derive(Clone)]
pub struct Source {
    pub info: FaceInfo,
    /// The size at which each of its squares is one pixel, if it is a pixel font.
    pub pixel_size: Option<f32>,
    pub is_built_in: bool,
}

impl Source {
    pub fn built_in() -> Self {
        let source = Self::read(damascene_fonts_inter::INTER_VARIABLE.into());
        Self { is_built_in: true, ..source.expect("the built-in font is sound") }
    }

    fn read(data: Cow<'static, [u8]>) -> Result<Self> {
        if data.starts_with(b"wOF") {
            return Err(Error::Font(
                "it is a WOFF file; use the TTF or OTF that it was made from".into(),
            ));
        }
        let mut database = Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(data)));
        let info = database
            .faces()
            .next()
            .ok_or_else(|| Error::Font("it is not a whole TTF or OTF file".into()))?;
        let is_usable = |font: cosmic_text::Font| {
            let font = font.as_swash();
            let has_table = |name: &[u8; 4]| font.table(swash::tag_from_bytes(name)).is_some();
            font.metrics(&[]).units_per_em > 0
                && has_table(b"cmap")
                && [b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has_table)
        };
        if !cosmic_text::Font::new(&database, info.id, info.weight).is_some_and(is_usable) {
            return Err(Error::Font(
                "it is damaged, or has no outlines and no colour pictures".into(),
            ));
        }
        Ok(Self { info: info.clone(), pixel_size: None, is_built_in: false })
    }
}

impl Font {
    /// Reads a TTF or OTF file, or the first font of a collection.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let source = Source::read(store::read(path, MEDIA_BYTES)?.into());
        Ok(Self::of(vec![source.map_err(|error| Error::file(path, error))?]))
    }

    /// The same from memory, such as from [`include_bytes!`].
    pub fn parse(data: &[u8]) -> Result<Self> {
        Ok(Self::of(vec![Source::read(data.to_vec().into())?]))
    }

    /// This font, with `other` for the characters that it lacks.
    pub fn with_fallback(&self, other: &Self) -> Self {
        let sources_of = |font: &Self| {
            if font.sources().is_empty() {
                vec![Source::built_in()]
            } else {
                font.sources().to_vec()
            }
        };
        Self::of([self, other].map(sources_of).concat())
    }

    /// This font as pixel art, where `size` is the font size at which each of its squares is one
    /// pixel. Its text is then enlarged only by whole numbers, without smoothing: it is drawn at the
    /// largest such size that is within the one asked for.
    pub fn pixelated(&self, size: u32) -> Self {
        let pixel_size = Some(size.clamp(1, 256) as f32);
        Self::of(self.sources().iter().map(|it| Source { pixel_size, ..it.clone() }).collect())
    }

    /// The width and the height of `text` at the font `size`.
    ///
    /// It never asks the system's fonts, so it is the same on every machine and a tick can use it.
    /// [`TextStyle::bounds`](super::TextStyle::bounds) measures a text just as it is drawn.
    pub fn measure(&self, text: &str, size: f32) -> Vec2 {
        self.inspect(Request { text, is_bold: false, width: None }, false, |it| it.size)
            * self.drawn_size(size)
            / EM
    }

    pub(super) fn pixel_size(&self) -> Option<f32> {
        self.sources().first()?.pixel_size
    }

    /// The size that it takes when it is asked for `size`.
    pub(super) fn drawn_size(&self, size: f32) -> f32 {
        self.pixel_size()
            .filter(|&unit| size >= unit)
            .map_or(size, |unit| (size / unit + 0.01).floor() * unit)
    }

    fn of(sources: Vec<Source>) -> Self {
        Self(Arc::new(Shared { sources, shapers: Mutex::default() }))
    }

    /// Without the built-in one.
    pub(super) fn sources(&self) -> &[Source] {
        &self.0.sources
    }

    pub(super) fn has_no_clone(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub(super) fn inspect<T>(
        &self,
        request: Request,
        uses_system: bool,
        read: impl FnOnce(&Layout) -> T,
    ) -> T {
        let mut shapers = self.0.shapers.lock().unwrap_or_else(PoisonError::into_inner);
        let shaper = shapers[usize::from(uses_system)]
            .get_or_insert_with(|| Shaper::new(self.sources(), uses_system));
        shaper.forget_beyond(4_096);
        read(&shaper.lay_out(request))
    }
}

impl PartialEq for Font {
    /// Whether the two are clones of one font, or are both the built-in one.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.sources().is_empty() && other.sources().is_empty()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Font")?;
        f.debug_list().entries(self.sources().iter().map(|it| &it.info.post_script_name)).finish()
    }
}
