//! `motefield inspect`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use motefield::asset::{Asset, Content, Frame, Lattice, Map, MapLayer};
use motefield::prelude::*;
use motefield::{Error, Result};
use serde_json::{Value, json};

use crate::cli::{Common, Inspect};
use crate::output;

/// The note in an extracted file, by which a later extraction knows that it may replace it.
const MARK: (&str, &str) = ("Software", "motefield inspect");

pub fn inspect(args: &Inspect, common: &Common) -> Result<()> {
    let (fields, mut text, sprites) = match args.subject.open()? {
        Asset::Image(image) => {
            let [width, height] = image.size().to_array();
            let fields = json!({ "kind": "image", "size": [width, height] });
            (fields, format!("an image of {width}x{height}"), vec![image.into()])
        }
        Asset::Atlas(atlas) => {
            let sprites = atlas.frames().iter().map(|frame| frame.sprite.clone()).collect();
            (atlas_fields(&atlas), atlas_text(&atlas), sprites)
        }
        Asset::Effect(effect) => {
            let sprites = effect.emitters.iter().flat_map(|it| it.look.sprites.clone()).collect();
            let (fields, text) = describe_effect(&effect);
            (fields, text, sprites)
        }
        Asset::Map(_) if args.extract.is_some() => {
            return Err(Error::file(
                &args.subject.file,
                "--extract is for an image, an atlas or an effect, and this is a map",
            ));
        }
        Asset::Map(map) => {
            let (fields, text) = describe_map(&map);
            (fields, text, Vec::new())
        }
    };
    if let Some(folder) = &args.extract {
        extract(&sprites, folder, &args.subject.file)?;
        text += &format!("\nextracted {} to {}", sprites.len(), folder.display());
    }
    output::print(common, &fields, &format!("{}: {text}", args.subject.file.display()))
}

fn atlas_fields(atlas: &Atlas) -> Value {
    let frame = |Frame { name, aliases, sprite, seconds, .. }: &Frame| {
        json!({
            "name": name,
            "aliases": aliases,
            "size": sprite.size().to_array(),
            "pivot": sprite.pivot().to_array(),
            "ms": seconds.map(|seconds| (seconds * 1_000.0).round() as u64),
        })
    };
    json!({
        "kind": "atlas",
        "format": atlas.format(),
        "frames": Value::from_iter(atlas.frames().iter().map(frame)),
        "tags": atlas.tags(),
        "animations": Value::from_iter(atlas.animations()),
    })
}

/// Names are quoted, which keeps any control characters in them from the terminal.
fn atlas_text(atlas: &Atlas) -> String {
    let mut text = format!("an atlas ({}) of {} frames", atlas.format(), atlas.frames().len());
    for (index, Frame { name, aliases, sprite, seconds, .. }) in atlas.frames().iter().enumerate() {
        let (size, pivot) = (sprite.size(), sprite.pivot());
        text += &format!("\n{index:5}  {name:?}  {}x{}", size.x, size.y);
        text.extend((pivot != Vec2::splat(0.5)).then(|| format!("  pivot {pivot:.2}")));
        text.extend(seconds.map(|seconds| format!("  {:.0} ms", seconds * 1_000.0)));
        text.extend(aliases.iter().map(|alias| format!("  or {alias:?}")));
    }
    for tag in atlas.tags() {
        let (name, direction) = (&tag.name, tag.direction);
        text += &format!("\ntag {name:?}: frames {} to {}, {direction}", tag.from, tag.to);
    }
    for name in atlas.animations().filter(|_| atlas.tags().is_empty()) {
        let frames = atlas.clip(name).map_or(0, |clip| clip.sprites().len());
        text += &format!("\nanimation {name:?}: {frames} frames");
    }
    text
}

fn describe_effect(effect: &Effect) -> (Value, String) {
    let (capacities, format) = (effect.capacities(), effect.import.map_or("TOML", |it| it.format));
    let most = effect.import.map_or(capacities.iter().sum(), |it| u64::from(it.max_particles));
    let mut text = format!("an effect ({format}) of up to {most} particles");
    let mut describe = |(emitter, capacity): (&Emitter, u64)| {
        let Emitter { name, rate, burst, .. } = emitter;
        let parent = emitter.parent.as_ref().map(|parent| &parent.emitter);
        text += &match parent {
            Some(parent) => format!("\n  {name:?}: {capacity} slots, children of {parent:?}"),
            None => format!("\n  {name:?}: {capacity} slots, {burst} at once and {rate} a second"),
        };
        json!({ "name": name, "capacity": capacity, "rate": rate, "burst": burst, "parent": parent })
    };
    let texture = effect.emitters.iter().find_map(|emitter| emitter.look.sprites.first());
    let fields = json!({
        "kind": "effect",
        "format": format,
        "max_particles": most,
        "texture_size": texture.map(|sprite| sprite.size().to_array()),
        "emitters": Value::from_iter(effect.emitters.iter().zip(capacities).map(&mut describe)),
    });
    (fields, text)
}

fn describe_map(map: &Map) -> (Value, String) {
    let Lattice { orientation, cell, .. } = map.lattice;
    let extent = map.size.map_or("infinitely many".to_owned(), |it| format!("{}x{}", it.x, it.y));
    let mut text = format!("a map ({orientation}) of {extent} tiles of {}x{}", cell.x, cell.y);
    let mut describe = |layer: &MapLayer| {
        let (kind, count) = match &layer.content {
            Content::Tiles(tiles) => ("tile", Some(("non_empty", tiles.cells().count()))),
            Content::Objects(objects) => ("object", Some(("objects", objects.len()))),
            Content::Image(_) => ("image", None),
            Content::Group => ("group", None),
        };
        let mut fields = json!({ "name": layer.name, "kind": kind, "depth": layer.depth });
        text +=
            &format!("\n{}{:?}: {kind} layer", "  ".repeat(layer.depth as usize + 1), layer.name);
        if let Some((key, count)) = count {
            fields[key] = count.into();
            text += &format!(" of {count}");
        }
        fields
    };
    let fields = json!({
        "kind": "map",
        "orientation": orientation.to_string(),
        "size": map.size.map(|size| size.to_array()),
        "tile_size": cell.to_array(),
        "layers": Value::from_iter(map.layers.iter().map(&mut describe)),
    });
    (fields, text)
}

fn extract(sprites: &[Sprite], folder: &Path, source: &Path) -> Result<()> {
    let paths = (0..sprites.len()).map(|index| folder.join(format!("{index}.png")));
    let source = source.canonicalize().ok();
    let is_precious = |path: &_| !was_extracted(path) || Path::canonicalize(path).ok() == source;
    if let Some(path) = paths.clone().find(|path| path.exists() && is_precious(path)) {
        let cause = "it exists and is not a spare copy from --extract, so nothing was written";
        return Err(Error::file(&path, cause));
    }
    std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    sprites.iter().zip(paths).try_for_each(|(sprite, path)| {
        let png = encode(&sprite.to_image()).map_err(|error| Error::file(&path, error))?;
        std::fs::write(&path, png).map_err(|error| Error::file(&path, error))
    })
}

fn was_extracted(path: &Path) -> bool {
    let file = File::open(path).ok().map(BufReader::new);
    file.and_then(|file| png::Decoder::new(file).read_info().ok()).is_some_and(|reader| {
        reader.info().uncompressed_latin1_text.iter().any(|it| (&*it.keyword, &*it.text) == MARK)
    })
}

fn encode(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(MARK.0.to_owned(), MARK.1.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels().as_flattened())?;
    writer.finish().map(|()| bytes)
}
