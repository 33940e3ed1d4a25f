//! What an atlas file says, in the same terms for every format.

use glam::{DVec2, IVec2, UVec2, ivec2};

use super::polygons::Triangle;
use super::{Frame, Tag, json, plist, xml};
use crate::asset::document::{self, Fault};
use crate::limits::{ATLAS_FRAMES, SIDE};
use crate::picture::{Cut, Image, Sprite};

pub struct Layout {
    pub format: &'static str,
    /// Their file names, where given.
    pub sheets: Vec<Option<String>>,
    pub is_premultiplied: bool,
    pub entries: Vec<Entry>,
    pub tags: Vec<Tag>,
    /// Animations that are lists of frame names.
    pub lists: Vec<(String, Vec<String>)>,
}

pub struct Entry {
    pub name: String,
    pub aliases: Vec<String>,
    pub sheet: usize,
    pub cut: Cut,
    /// Which of the pixels in its rectangle are its own. With none, they all are.
    pub triangles: Vec<Triangle>,
    pub seconds: Option<f32>,
}

impl Layout {
    pub fn new(format: &'static str, sheet: Option<String>, entries: Vec<Entry>) -> Self {
        let sheets = vec![sheet.filter(|name| !name.trim().is_empty())];
        Self { format, sheets, is_premultiplied: false, entries, tags: vec![], lists: vec![] }
    }

    pub fn read(data: &[u8]) -> Result<Self, Fault> {
        if data.starts_with(b"bplist") {
            return plist::read(data);
        }
        let text = document::text(data)?;
        let text = text.trim();
        if text.starts_with('{') {
            return json::read(text);
        }
        if !text.starts_with('<') {
            let what = if text.is_empty() { "empty" } else { "not a plist, JSON or XML atlas" };
            return Err(format!("it is {what}"));
        }
        let tree = document::xml(text)?;
        match tree.root_element().tag_name().name() {
            "plist" => plist::read(text.as_bytes()),
            root if root.eq_ignore_ascii_case("TextureAtlas") => xml::read(tree.root_element()),
            root => Err(format!("it is XML, but <{root}> is neither <TextureAtlas> nor <plist>")),
        }
    }

    pub fn checked(self) -> Result<Self, Fault> {
        match self.entries.len() {
            0 => Err("it has no frames".to_owned()),
            1..=ATLAS_FRAMES => Ok(self),
            count => Err(format!("it has {count} frames, and the limit is {ATLAS_FRAMES}")),
        }
    }
}

impl Entry {
    pub fn new(name: impl Into<String>, cut: Cut) -> Self {
        let (aliases, triangles) = (Vec::new(), Vec::new());
        Self { name: name.into(), aliases, sheet: 0, cut, triangles, seconds: None }
    }

    /// Refuses a frame that is too large, or outside a sheet of this size.
    pub fn check(&self, sheet: UVec2) -> Result<(), Fault> {
        let Self { name, cut, .. } = self;
        let [at, stored, size] = [cut.corner, cut.stored(), cut.size];
        if at.saturating_add(stored).cmpgt(sheet).any() {
            return Err(format!(
                "frame {name:?}, {}x{} at ({}, {}), is outside its {}x{} sheet",
                stored.x, stored.y, at.x, at.y, sheet.x, sheet.y
            ));
        }
        if size.max_element() > SIDE {
            let UVec2 { x, y } = size;
            return Err(format!("frame {name:?} is {x}x{y}; the limit is {SIDE} a side"));
        }
        Ok(())
    }

    pub fn into_frame(self, image: Image) -> Result<Frame, Fault> {
        self.check(image.size())?;
        let Self { name, aliases, cut, seconds, .. } = self;
        let size = cut.size;
        let cut = Cut { size: size.max(UVec2::ONE), ..cut }.clipped(IVec2::ZERO, size.as_ivec2());
        let sprite = Sprite { cut: with_clear_rim(cut, &image), image };
        Ok(Frame { name, aliases, sprite, seconds })
    }
}

/// Gives a trimmed frame back one clear pixel all round, if its packer left that as padding. Its
/// edges are then filtered as they were before it was trimmed.
fn with_clear_rim(cut: Cut, sheet: &Image) -> Cut {
    let (min, max) = (cut.offset, cut.offset + cut.kept.as_ivec2());
    let (outer_min, outer_max) = ((min - 1).max(IVec2::ZERO), (max + 1).min(cut.size.as_ivec2()));
    let [columns, rows] = [0, 1].map(|axis| {
        let both = [min[axis] - 1, max[axis]].into_iter();
        both.filter(move |line| (outer_min[axis]..outer_max[axis]).contains(line))
    });
    let sides = columns.flat_map(|x| (outer_min.y..outer_max.y).map(move |y| ivec2(x, y)));
    let ends = rows.flat_map(|y| (outer_min.x..outer_max.x).map(move |x| ivec2(x, y)));
    let is_clear = sides.chain(ends).all(|pixel| {
        let UVec2 { x, y } = cut.locate(pixel).as_uvec2();
        sheet.pixel(x, y).is_some_and(|[.., alpha]| alpha == 0)
    });
    if is_clear && cut.kept != UVec2::ZERO { cut.keeping(outer_min, outer_max) } else { cut }
}

/// Two numbers from a file as a position or a size. Some exporters write fractions.
pub fn pixels(what: &str, value: DVec2) -> Result<UVec2, Fault> {
    let is_sound = value.cmpge(DVec2::ZERO).all() && value.max_element() < 1e9;
    let fault = || format!("its {what} is ({}, {}), which is out of range", value.x, value.y);
    is_sound.then(|| value.round().as_uvec2()).ok_or_else(fault)
}

/// The same for a trim offset, which may be negative or land on half a pixel.
pub fn offset(value: DVec2) -> Result<IVec2, Fault> {
    pixels("offset", value.abs()).map(|_| (value + 0.25).floor().as_ivec2())
}

/// Says which frame a fault is in.
pub fn in_frame(name: &str) -> impl FnOnce(Fault) -> Fault {
    move |fault| format!("frame {name:?}: {fault}")
}
