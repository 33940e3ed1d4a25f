//! The behaviours, fields and pixels that an effect file names.

use std::path::Path;

use crate::asset::document::Fault;
use crate::effect::{Behaviour, Emitter, Field, Pixels};
use crate::error::{Error, Result};
use crate::picture::Image;

/// An error comes with its key.
pub fn load(emitter: &mut Emitter, folder: &Path) -> Result<(), (String, Error)> {
    if let Some(file) = emitter.behaviour.as_ref().and_then(|it| it.file.clone()) {
        let mut loaded =
            Behaviour::load(folder.join(&file)).map_err(|it| ("behaviour".to_owned(), it))?;
        loaded.file = Some(file);
        emitter.behaviour = Some(loaded);
    }
    for (index, field) in emitter.fields.iter_mut().enumerate() {
        load_field(field, folder).map_err(|it| (format!("fields.{index}"), it))?;
    }
    let pixels = emitter.source.pixels.as_mut();
    pixels
        .map_or(Ok(()), |it| load_pixels(it, folder))
        .map_err(|it| ("source.pixels".to_owned(), it))
}

fn load_field(field: &mut Field, folder: &Path) -> Result<()> {
    let read = if field.numbers { Field::numbers_from_image } else { Field::from_image };
    let Field { size, cells, .. } = read(field.area, &image(field.image.as_deref(), folder)?)?;
    (field.size, field.cells) = (size, cells);
    Ok(())
}

fn load_pixels(pixels: &mut Pixels, folder: &Path) -> Result<()> {
    let file = pixels.image.take();
    *pixels = Pixels::new(&image(file.as_deref(), folder)?)?;
    pixels.image = file;
    Ok(())
}

fn image(file: Option<&str>, folder: &Path) -> Result<Image> {
    Image::load(folder.join(file.ok_or_else(|| Error::Effect("it needs an `image`".to_owned()))?))
}

/// Refuses what was made in code, which a file could not give back.
pub fn check_named(emitter: &Emitter) -> Result<(), Fault> {
    let mut files = emitter
        .fields
        .iter()
        .map(|it| &it.image)
        .chain(emitter.source.pixels.iter().map(|it| &it.image));
    let cause = || "its fields and its source's pixels must each name an `image`".to_owned();
    files.all(Option::is_some).then_some(()).ok_or_else(cause)
}
