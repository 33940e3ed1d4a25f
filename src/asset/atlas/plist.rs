//! The property lists of Cocos2d, Zwoptex and TexturePacker: formats 0 to 3, as XML or binary.

use std::io::Cursor;

use glam::{DVec2, dvec2, vec2};
use plist::{Dictionary, Value};

use super::layout::{Entry, Layout, in_frame, offset, pixels};
use super::polygons::{Mesh, Triangle};
use crate::asset::document::Fault;
use crate::picture::Cut;

pub fn read(data: &[u8]) -> Result<Layout, Fault> {
    let root = Value::from_reader(Cursor::new(data)).map_err(|e| format!("bad plist: {e}"))?;
    let part = |name| root.as_dictionary()?.get(name)?.as_dictionary();
    let frames = part("frames").ok_or("it is a plist, but has no \"frames\" dictionary")?;
    let blank = Dictionary::new();
    let metadata = Keys(part("metadata").unwrap_or(&blank));
    if let Some(format) = metadata.number("format")?.filter(|it| !(0.0..=3.0).contains(it)) {
        return Err(format!("plist format {format} is not supported; 0 to 3 are"));
    }
    let entries = frames.iter().map(|(name, frame)| {
        let frame = Keys(frame.as_dictionary().unwrap_or(&blank));
        let aliases = frame.0.get("aliases").and_then(Value::as_array).into_iter().flatten();
        let aliases = aliases.filter_map(Value::as_string).map(str::to_owned).collect();
        let cut = frame.cut().map_err(in_frame(name))?;
        let triangles = frame.triangles(&cut).map_err(in_frame(name))?;
        Ok(Entry { aliases, triangles, ..Entry::new(name, cut) })
    });
    let entries = entries.collect::<Result<_, Fault>>()?;
    let is_premultiplied = metadata.flag("premultiplyAlpha")?;
    Ok(Layout { is_premultiplied, ..Layout::new("plist", metadata.sheet_name(), entries) })
}

#[derive(Clone, Copy)]
struct Keys<'a>(&'a Dictionary);

/// A frame as any of the formats gives it.
struct Trim {
    corner: DVec2,
    /// Upright.
    kept: DVec2,
    /// From the middle of the whole picture to the middle of what was kept, with y up.
    shift: DVec2,
    whole: Option<DVec2>,
    is_rotated: bool,
}

impl Keys<'_> {
    fn sheet_name(self) -> Option<String> {
        let text = |key| self.0.get(key).and_then(Value::as_string);
        // Zwoptex keeps it one level down, with the ending apart.
        let target = self.0.get("target").and_then(Value::as_dictionary);
        if let Some(name) = target.and_then(|target| Keys(target).sheet_name()) {
            return Some(name);
        }
        let name = text("realTextureFileName").or(text("textureFileName"))?;
        Some(format!("{name}{}", text("textureFileExtension").unwrap_or_default()))
    }

    fn cut(self) -> Result<Cut, Fault> {
        let Trim { corner, kept, shift, whole, is_rotated } = self.trim()?;
        let whole = whole.filter(|&size| size != DVec2::ZERO).unwrap_or(kept);
        let mut left_top = (whole - kept) / 2.0 + shift * dvec2(1.0, -1.0);
        // Rounding can leave that on half a pixel, and then the rectangle says which was meant.
        if let Ok(Some([x, y, ..])) = self.numbers::<4>("sourceColorRect") {
            let is_near = (dvec2(x, y) - left_top).abs().cmplt(DVec2::ONE);
            left_top = DVec2::select(is_near, dvec2(x, y), left_top);
        }
        let plain = Cut::plain(pixels("position", corner)?, pixels("size", kept)?);
        let anchor = self.pair("anchor")?.map(|at| vec2(at.x as f32, 1.0 - at.y as f32));
        Ok(Cut {
            is_rotated,
            offset: offset(left_top)?,
            size: pixels("source size", whole)?,
            pivot: anchor.unwrap_or(plain.pivot),
            ..plain
        })
    }

    fn triangles(self, cut: &Cut) -> Result<Vec<Triangle>, Fault> {
        let Some(triangles) = self.list("triangles")? else { return Ok(Vec::new()) };
        let (vertices, vertices_uv) = (self.list("vertices")?, self.list("verticesUV")?);
        Mesh { vertices, vertices_uv, triangles }.checked(cut)
    }

    /// The keys tell the formats apart, because the number is often missing.
    fn trim(self) -> Result<Trim, Fault> {
        if let Some([x, y, width, height]) = self.numbers("textureRect")? {
            // Zwoptex swaps the rectangle's sides when it turns a frame, and TexturePacker does not.
            return Ok(Trim {
                corner: dvec2(x, y),
                kept: self.pair("spriteSize")?.unwrap_or(dvec2(width, height)),
                shift: self.pair("spriteOffset")?.unwrap_or_default(),
                whole: self.pair("spriteSourceSize")?,
                is_rotated: self.flag("textureRotated")?,
            });
        }
        if let Some([x, y, width, height]) = self.numbers("frame")? {
            return Ok(Trim {
                corner: dvec2(x, y),
                kept: dvec2(width, height),
                shift: self.pair("offset")?.unwrap_or_default(),
                whole: self.pair("sourceSize")?,
                is_rotated: self.flag("rotated")?,
            });
        }
        let both = |x, y| Ok::<_, Fault>(self.number(x)?.zip(self.number(y)?).map(DVec2::from));
        Ok(Trim {
            corner: both("x", "y")?.ok_or("it has no textureRect, frame, or x and y")?,
            kept: both("width", "height")?.ok_or("it has no width and height")?,
            shift: both("offsetX", "offsetY")?.unwrap_or_default(),
            whole: both("originalWidth", "originalHeight")?.map(DVec2::abs),
            is_rotated: false,
        })
    }

    fn flag(self, key: &str) -> Result<bool, Fault> {
        let Some(value) = self.0.get(key) else { return Ok(false) };
        let written = value.as_string().and_then(|text| text.trim().to_lowercase().parse().ok());
        value.as_boolean().or(written).map_or_else(|| Ok(self.number(key)? != Some(0.0)), Ok)
    }

    fn number(self, key: &str) -> Result<Option<f64>, Fault> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        let number = value.as_real().or(value.as_signed_integer().map(|whole| whole as f64));
        let number = number.or_else(|| value.as_string()?.trim().parse().ok());
        number.map(Some).ok_or_else(|| format!("its {key} is not a number"))
    }

    fn pair(self, key: &str) -> Result<Option<DVec2>, Fault> {
        Ok(self.numbers(key)?.map(DVec2::from_array))
    }

    /// The numbers in a string such as `1 2 3 4`.
    fn list(self, key: &str) -> Result<Option<Vec<f64>>, Fault> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        let text = value.as_string().ok_or_else(|| format!("its {key} is not a string"))?;
        let number = |word: &str| {
            let number = word.parse().ok().filter(|it: &f64| it.is_finite());
            number.ok_or_else(|| format!("its {key} has \"{word:.20}\", which is not a number"))
        };
        text.split_whitespace().map(number).collect::<Result<_, _>>().map(Some)
    }

    /// The numbers in a string such as `{{1, 2}, {3, 4}}`.
    fn numbers<const N: usize>(self, key: &str) -> Result<Option<[f64; N]>, Fault> {
        let Some(value) = self.0.get(key).filter(|it| it.as_string() != Some("")) else {
            return Ok(None);
        };
        let text = value.as_string().unwrap_or_default();
        let parts = text.split(',').map(|part| part.replace(['{', '}'], "").trim().parse().ok());
        let numbers = parts.collect::<Option<Vec<f64>>>().and_then(|all| all.try_into().ok());
        numbers.map(Some).ok_or_else(|| format!("its {key}, {text:?}, is not {N} numbers"))
    }
}
