//! The behaviours, fields and pixels that an effect file names.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use crate::asset::document::Fault;
use crate::effect::{Behaviour, Emitter, Field, Pixels};
use crate::error::{Error, Result};
use crate::picture::Image;

/// What has been loaded so far, so that emitters which name the same thing share it.
#[derive(Default)]
pub struct Files {
    behaviours: HashMap<String, Behaviour>,
    fields: HashMap<(Option<String>, bool), Field>,
    pixels: HashMap<([Option<String>; 2], Option<u32>), Pixels>,
}

impl Files {
    /// An error comes with its key.
    pub fn load(&mut self, emitter: &mut Emitter, folder: &Path) -> Result<(), (String, Error)> {
        if let Some(file) = emitter.behaviour.as_ref().and_then(|it| it.file.clone()) {
            let loaded =
                once(&mut self.behaviours, file.clone(), || Behaviour::load(folder.join(&file)));
            let loaded = loaded.map_err(|it| ("behaviour".to_owned(), it))?;
            emitter.behaviour.insert(loaded).file = Some(file);
        }
        for (index, field) in emitter.fields.iter_mut().enumerate() {
            let loaded = once(&mut self.fields, (field.image.clone(), field.numbers), || {
                field.loaded(folder)
            });
            *field =
                Field { area: field.area, ..loaded.map_err(|it| (format!("fields.{index}"), it))? };
        }
        if let Some(pixels) = &mut emitter.source.pixels {
            let key =
                ([pixels.image.clone(), pixels.text.clone()], pixels.font_size.map(f32::to_bits));
            let loaded = once(&mut self.pixels, key, || pixels.loaded(folder));
            *pixels = loaded.map_err(|it| ("source.pixels".to_owned(), it))?;
        }
        Ok(())
    }
}

fn once<K: Eq + Hash, T: Clone>(
    known: &mut HashMap<K, T>,
    key: K,
    load: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let value = known.get(&key).cloned().map_or_else(load, Ok)?;
    Ok(known.entry(key).or_insert(value).clone())
}

impl Field {
    /// This field with the cells of its `image`, for an effect that is in `folder`.
    pub fn loaded(&self, folder: &Path) -> Result<Self> {
        let read = if self.numbers { Self::numbers_from_image } else { Self::from_image };
        let file = self.image.as_ref().ok_or_else(|| refusal("it needs an `image`"))?;
        let Self { size, cells, .. } = read(self.area, &Image::load(folder.join(file))?)?;
        Ok(Self { size, cells, ..self.clone() })
    }
}

impl Pixels {
    /// The pixels of this one's `image` or `text`, for an effect that is in `folder`.
    pub fn loaded(&self, folder: &Path) -> Result<Self> {
        match (&self.image, &self.text, self.font_size) {
            (Some(file), None, None) => {
                let mut pixels = Self::new(&Image::load(folder.join(file))?)?;
                pixels.image = Some(file.clone());
                Ok(pixels)
            }
            #[cfg(feature = "text")]
            (None, Some(text), Some(size)) => Self::from_text(text, size),
            #[cfg(not(feature = "text"))]
            (None, Some(_), Some(_)) => Err(refusal("a `text` needs the engine's `text` feature")),
            _ => Err(refusal("it needs either an `image`, or a `text` and its `size`")),
        }
    }
}

fn refusal(cause: &str) -> Error {
    Error::Effect(cause.to_owned())
}

/// Refuses what was made in code, which a file could not give back.
pub fn check_named(emitter: &Emitter) -> Result<(), Fault> {
    let is_named = emitter.fields.iter().all(|it| it.image.is_some())
        && emitter.source.pixels.iter().all(|it| it.image.is_some() || it.text.is_some());
    let cause = "each field must name an `image`, and a source's pixels an `image` or a `text`";
    is_named.then_some(()).ok_or_else(|| cause.to_owned())
}
