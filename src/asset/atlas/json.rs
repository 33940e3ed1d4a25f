//! TexturePacker's JSON (hash, array and Phaser's multipack), and Aseprite's, which extends it.

use std::fmt;
use std::marker::PhantomData;

use glam::{DVec2, UVec2, dvec2};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::layout::{Entry, Layout, in_frame, offset, pixels};
use super::polygons::{Mesh, Triangle};
use super::{Direction, Tag};
use crate::asset::document::Fault;
use crate::picture::Cut;

#[derive(Deserialize)]
struct File {
    frames: Option<InOrder<Frame>>,
    #[serde(default)]
    textures: Vec<Texture>,
    animations: Option<InOrder<Value>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    frames: InOrder<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Option<Vec<FrameTag>>,
    slices: Option<Vec<Slice>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    /// In milliseconds.
    duration: Option<f32>,
    // These three are checked later, so that a fault can name its frame.
    vertices: Option<Value>,
    #[serde(rename = "verticesUV")]
    vertices_uv: Option<Value>,
    triangles: Option<Value>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    #[serde(alias = "width")]
    w: f64,
    #[serde(alias = "height")]
    h: f64,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: f64,
    to: f64,
    direction: Option<String>,
    /// Aseprite writes the number as a string.
    repeat: Option<Value>,
}

#[derive(Deserialize)]
struct Slice {
    keys: Vec<SliceKey>,
}

/// It holds from its frame until the next key's.
#[derive(Deserialize)]
struct SliceKey {
    frame: f64,
    bounds: Area,
    /// From the corner of the bounds.
    pivot: Option<Point>,
}

/// An object or an array, in the file's order and with any repeated keys: tags count frames by it.
struct InOrder<T>(Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for InOrder<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InOrderVisitor(PhantomData))
    }
}

struct InOrderVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrderVisitor<T> {
    type Value = InOrder<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        let named = entries.map(|entry| entry.map(|(name, value)| (Some(name), value)));
        named.collect::<Result<_, _>>().map(InOrder)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let values = std::iter::from_fn(|| list.next_element().transpose());
        values.map(|value| Ok((None, value?))).collect::<Result<_, _>>().map(InOrder)
    }
}

pub fn read(text: &str) -> Result<Layout, Fault> {
    let File { frames, mut textures, animations, meta } = serde_json::from_str(text)
        .map_err(|error| format!("it is not TexturePacker's or Aseprite's JSON: {error}"))?;
    textures.extend(frames.map(|frames| Texture { image: meta.image, frames }));
    if textures.is_empty() {
        return Err("it is JSON, but has no \"frames\"".to_owned());
    }
    let mut layout = Layout { sheets: Vec::new(), ..Layout::new("JSON", None, Vec::new()) };
    for (sheet, Texture { image, frames }) in textures.into_iter().enumerate() {
        layout.sheets.push(image);
        for (key, frame) in frames.0 {
            let shape = frame.cut().and_then(|cut| Ok((cut, frame.triangles(&cut)?)));
            let name = key.or(frame.filename).unwrap_or_else(|| layout.entries.len().to_string());
            let (cut, triangles) = shape.map_err(in_frame(&name))?;
            let seconds = frame.duration.map(|millis| millis / 1_000.0);
            layout.entries.push(Entry { sheet, triangles, seconds, ..Entry::new(name, cut) });
        }
    }
    place_pivots(&mut layout.entries, meta.slices.unwrap_or_default());
    layout.tags =
        meta.frame_tags.into_iter().flatten().map(FrameTag::into_tag).collect::<Result<_, _>>()?;
    // Other tools keep other things under this key, which say nothing about the frames.
    let lists = animations.into_iter().flat_map(|it| it.0);
    let as_list = |(name, list): (Option<_>, _)| name.zip(serde_json::from_value(list).ok());
    layout.lists = lists.filter_map(as_list).collect();
    Ok(layout)
}

impl Frame {
    fn cut(&self) -> Result<Cut, Fault> {
        let stored = pixels("size", self.frame.size())?;
        let trim = self.sprite_source_size.unwrap_or(Area { x: 0.0, y: 0.0, ..self.frame });
        // Aseprite's inner padding is an even border that only `frame` counts.
        let surplus = stored.saturating_sub(pixels("spriteSourceSize", trim.size())?);
        let is_padded = surplus.x == surplus.y && surplus.x.is_multiple_of(2);
        let padding = if is_padded { surplus / 2 } else { UVec2::ZERO };
        let kept = stored - 2 * padding;
        let whole = self.source_size.map_or(trim.corner() + kept.as_dvec2(), Area::size);
        let plain = Cut::plain(pixels("position", self.frame.corner())? + padding, kept);
        Ok(Cut {
            is_rotated: self.rotated,
            offset: offset(trim.corner())?,
            size: pixels("sourceSize", whole)?,
            pivot: self.pivot.or(self.anchor).map_or(plain.pivot, |it| it.get().as_vec2()),
            ..plain
        })
    }

    fn triangles(&self, cut: &Cut) -> Result<Vec<Triangle>, Fault> {
        let Some(triangles) = flattened("triangles", self.triangles.as_ref(), 3)? else {
            return Ok(Vec::new());
        };
        let vertices = flattened("vertices", self.vertices.as_ref(), 2)?;
        let vertices_uv = flattened("verticesUV", self.vertices_uv.as_ref(), 2)?;
        Mesh { vertices, vertices_uv, triangles }.checked(cut)
    }
}

/// The numbers in an array such as `[[1, 2], [3, 4]]`, whose items each have `width` of them.
fn flattened(key: &str, value: Option<&Value>, width: usize) -> Result<Option<Vec<f64>>, Fault> {
    let Some(value) = value else { return Ok(None) };
    let items = value.as_array().ok_or_else(|| format!("its {key} is not an array"))?;
    let mut numbers = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let is_sound = |item: &&Vec<_>| item.len() == width && item.iter().all(Value::is_number);
        let fault = || format!("item {index} of its {key} is not {width} numbers");
        let item = item.as_array().filter(is_sound).ok_or_else(fault)?;
        numbers.extend(item.iter().filter_map(Value::as_f64));
    }
    Ok(Some(numbers))
}

/// Aseprite has pivots only on slices. The first slice with one gives the frames theirs.
fn place_pivots(entries: &mut [Entry], slices: Vec<Slice>) {
    let has_pivot = |slice: &Slice| slice.keys.iter().any(|key| key.pivot.is_some());
    let Some(Slice { keys }) = slices.into_iter().find(has_pivot) else { return };
    for (index, entry) in entries.iter_mut().enumerate() {
        let key = keys[..keys.partition_point(|key| key.frame <= index as f64)].last();
        if let Some(at) = key.and_then(|key| Some(key.bounds.corner() + key.pivot?.get())) {
            entry.cut.pivot = at.as_vec2() / entry.cut.size.max(UVec2::ONE).as_vec2();
        }
    }
}

impl FrameTag {
    fn into_tag(self) -> Result<Tag, Fault> {
        let Self { name, from, to, direction, repeat } = self;
        let in_tag = |fault: &dyn fmt::Display| format!("tag {name:?}: {fault}");
        let direction = direction.map(|text| Value::from(text.trim().to_lowercase()));
        let direction = direction.map_or(Ok(Direction::Forward), Direction::deserialize);
        let repeat = repeat.map(|it| it.to_string().trim_matches(['"', ' ']).parse::<f64>());
        let repeat = repeat.transpose().map_err(|_| in_tag(&"its repeat is not a number"))?;
        let range = pixels("range", dvec2(from, to)).map_err(|fault| in_tag(&fault))?;
        Ok(Tag {
            direction: direction.map_err(|error| in_tag(&error))?,
            from: range.x as usize,
            to: range.y as usize,
            repeat: repeat.map(|passes| passes as u32).filter(|&passes| passes > 0),
            name,
        })
    }
}

impl Area {
    fn corner(self) -> DVec2 {
        dvec2(self.x, self.y)
    }

    fn size(self) -> DVec2 {
        dvec2(self.w, self.h)
    }
}

impl Point {
    fn get(self) -> DVec2 {
        dvec2(self.x, self.y)
    }
}
