//! Starling's and Sparrow's XML, which ShoeBox, Kenney, TexturePacker and Adobe Animate also write.

use std::collections::HashMap;

use glam::{DVec2, UVec2, dvec2};
use roxmltree::Node;

use super::animations::series;
use super::layout::{Entry, Layout, in_frame, offset, pixels};
use crate::asset::document::Fault;
use crate::picture::Cut;

pub fn read(atlas: Node) -> Result<Layout, Fault> {
    let mut entries = Vec::new();
    // Animate writes a pivot on the first frame of each series only.
    let mut pivots = HashMap::new();
    for node in atlas.children().filter(Node::is_element) {
        let element = node.tag_name().name();
        if !element.eq_ignore_ascii_case("SubTexture") {
            return Err(format!("<{element}> is not supported; export it for Starling or Sparrow"));
        }
        let unnamed = || format!("frame {} has no name", entries.len());
        let name = attribute(node, "name").ok_or_else(unnamed)?;
        let (mut cut, pivot) = cut(node).map_err(in_frame(name))?;
        let family = series(name).map_or(name, |(family, _)| family);
        pivots.extend(pivot.map(|pivot| (family, pivot)));
        if let Some(pivot) = pivots.get(family) {
            cut.pivot = pivot.as_vec2() / cut.size.max(UVec2::ONE).as_vec2();
        }
        entries.push(Entry::new(name, cut));
    }
    Ok(Layout::new("XML", attribute(atlas, "imagePath").map(str::to_owned), entries))
}

/// The frame, and its pivot in pixels.
fn cut(node: Node) -> Result<(Cut, Option<DVec2>), Fault> {
    let number = |name| {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| format!("its {name}, {text:?}, is not a number"))
        };
        attribute(node, name).map(parse).transpose()
    };
    let both = |x, y| Ok::<_, Fault>(number(x)?.zip(number(y)?).map(DVec2::from));
    let corner = both("x", "y")?.ok_or("it has no x and y")?;
    let stored = both("width", "height")?.ok_or("it has no width and height")?;
    let is_rotated = match attribute(node, "rotated").map(|it| it.trim().to_lowercase()).as_deref()
    {
        Some("true" | "1") => true,
        Some("false" | "0") | None => false,
        Some(other) => return Err(format!("its rotated, {other:?}, is neither true nor false")),
    };
    let kept = if is_rotated { dvec2(stored.y, stored.x) } else { stored };
    let plain =
        Cut { is_rotated, ..Cut::plain(pixels("position", corner)?, pixels("size", kept)?) };
    let cut = match both("frameWidth", "frameHeight")?.filter(|size| size.min_element() != 0.0) {
        Some(whole) => {
            let shift = dvec2(number("frameX")?.unwrap_or(0.0), number("frameY")?.unwrap_or(0.0));
            Cut { offset: offset(-shift)?, size: pixels("frame size", whole)?, ..plain }
        }
        None => plain,
    };
    Ok((cut, both("pivotX", "pivotY")?.filter(|pivot| pivot.is_finite())))
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name().eq_ignore_ascii_case(name)).map(|it| it.value())
}
