//! Rewrites Tiled's XML into the part of the format that the `tiled` crate reads safely.
//!
//! The crate lacks the XML encoding of cells, insists on attributes that old files leave out, and
//! checks the number of cells only in chunks. So every map is made infinite, with a chunk a layer.
//! It would also unpack compressed cells without limit, so they are unpacked here.

use std::io::Read;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;

use crate::asset::document::{self, Fault};
use crate::limits::MAP_CELLS;

const FURTHEST_CELL: u64 = 1 << 20;
const DEEPEST: usize = 64;

/// What is true of a map as it was written.
#[derive(Clone, Default)]
pub struct Facts {
    pub is_infinite: bool,
    /// The crate keeps these to itself.
    pub first_gids: Vec<u32>,
}

struct Editor<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
    cells: u64,
}

pub fn normalise(text: &str) -> Result<(String, Facts), Fault> {
    if text.trim_start().starts_with('{') {
        return Err("Tiled's JSON is not supported; save it as .tmx, .tsx or .tx".to_owned());
    }
    let text = text.trim_start();
    let tree = document::xml(text)?;
    let (root, mut editor) = (tree.root_element(), Editor { text, edits: Vec::new(), cells: 0 });
    let tilesets = root.children().filter(|node| node.has_tag_name("tileset"));
    let facts = Facts {
        is_infinite: root.attribute("infinite").is_some_and(|it| it.trim() == "1"),
        first_gids: tilesets.map(|it| number(it, "firstgid").unwrap_or(0) as u32).collect(),
    };
    for node in root.descendants().filter(Node::is_element) {
        editor.edit(node).map_err(|fault| {
            format!("line {}: {fault}", tree.text_pos_at(node.range().start).row)
        })?;
    }
    Ok((editor.finish(), facts))
}

fn number(node: Node, name: &str) -> Result<i64, Fault> {
    let text = node
        .attribute(name)
        .ok_or_else(|| format!("<{}> has no {name}", node.tag_name().name()))?;
    text.trim().parse().map_err(|_| format!("the {name}, {text:?}, is not a whole number"))
}

/// Base64 of compressed cells, as Base64 of plain ones. A cell too many is enough to be refused.
fn unpack(cells: &str, how: &str, bytes: u64) -> Result<String, Box<dyn std::error::Error>> {
    let (packed, mut plain) = (BASE64_STANDARD.decode(cells)?, Vec::new());
    let reader: Box<dyn Read> = match how {
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        _ => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
    };
    reader.take(bytes + 4).read_to_end(&mut plain)?;
    Ok(BASE64_STANDARD.encode(plain))
}

impl Editor<'_> {
    fn edit(&mut self, node: Node) -> Result<(), Fault> {
        if node.ancestors().nth(DEEPEST).is_some() {
            return Err(format!("it is nested deeper than the limit of {DEEPEST}"));
        }
        let parent = node.parent_element().map_or("", |parent| parent.tag_name().name());
        match node.tag_name().name() {
            "map" => {
                self.set(node, "infinite", "1");
                self.set(node, "version", "1.0");
            }
            // As in Tiled, the sheet itself decides these.
            "tileset" if !node.has_attribute("source") => {
                self.set(node, "tilecount", "0");
                self.set(node, "columns", "0");
            }
            "image" if node.has_children() && !node.has_attribute("source") => {
                return Err("images that are embedded in the file are not supported".to_owned());
            }
            "image" if node.attribute("source").is_none_or(str::is_empty) => {
                self.edits.push((node.range(), String::new()));
            }
            "image" => ["width", "height"].into_iter().for_each(|side| self.set(node, side, "0")),
            "data" if parent == "layer" => self.rewrite_cells(node)?,
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, node: Node, name: &str, value: &str) {
        let after_name = node.range().start + 1 + node.tag_name().name().len();
        let existing = node.attributes().find(|attribute| attribute.name() == name);
        self.edits.push((
            existing.map_or(after_name..after_name, |it| it.range()),
            format!(" {name}=\"{value}\""),
        ));
    }

    fn rewrite_cells(&mut self, data: Node) -> Result<(), Fault> {
        let word = |name| {
            data.attribute(name).map(|it| it.trim().to_lowercase()).filter(|it| !it.is_empty())
        };
        let (encoding, compression) = (word("encoding"), word("compression"));
        let opening = match (encoding.as_deref(), compression.as_deref()) {
            (None | Some("csv"), None) => "csv",
            (Some("base64"), None | Some("zlib" | "gzip" | "zstd")) => "base64",
            (encoding, how) => {
                let [encoding, how] = [encoding, how].map(Option::unwrap_or_default);
                return Err(format!(
                    "the encoding {encoding:?} with the compression {how:?} is not supported"
                ));
            }
        };
        let (mut rewritten, how) =
            (format!(r#"<data encoding="{opening}">"#), compression.as_deref());
        for chunk in data.children().filter(|node| node.has_tag_name("chunk")) {
            rewritten +=
                &self.chunk(chunk, [number(chunk, "x")?, number(chunk, "y")?], chunk, how)?;
        }
        if let Some(layer) =
            data.parent().filter(|_| !data.children().any(|it| it.has_tag_name("chunk")))
        {
            rewritten += &self.chunk(data, [0, 0], layer, how)?;
        }
        self.edits.push((data.range(), rewritten + "</data>"));
        Ok(())
    }

    /// The cells in `node`, as a chunk at `[x, y]` with the size of `sized`.
    fn chunk(
        &mut self,
        node: Node,
        [x, y]: [i64; 2],
        sized: Node,
        compression: Option<&str>,
    ) -> Result<String, Fault> {
        let gids = node
            .children()
            .filter(|it| it.has_tag_name("tile"))
            .map(|it| it.attribute("gid").unwrap_or("0"));
        let listed = gids.flat_map(|gid| [gid, ","]);
        let written = node.children().filter(Node::is_text).filter_map(|it| it.text());
        let cells: String = listed.chain(written).flat_map(str::split_whitespace).collect();
        let cells = cells.trim_end_matches(',');
        if cells.is_empty() {
            return Ok(String::new());
        }
        if let Some(stray) =
            cells.chars().find(|&it| !(it.is_ascii_alphanumeric() || ",+/=".contains(it)))
        {
            return Err(format!("its cells have a stray {stray:?}"));
        }
        let [width, height] = [number(sized, "width")?, number(sized, "height")?];
        self.cells =
            self.cells.saturating_add(width.unsigned_abs().saturating_mul(height.unsigned_abs()));
        if self.cells > MAP_CELLS
            || [x, y, width, height].iter().any(|it| it.unsigned_abs() > FURTHEST_CELL)
        {
            return Err(format!(
                "its layers pass the limit of {MAP_CELLS} cells, within {FURTHEST_CELL} of the origin"
            ));
        }
        let (count, wanted) = (cells.split(',').count() as i64, width * height);
        if cells.contains(',') && count != wanted {
            return Err(format!("it has {count} cells, and {width}x{height} is {wanted}"));
        }
        let unpacked = compression.map(|how| unpack(cells, how, 4 * wanted.unsigned_abs()));
        let unpacked = unpacked.transpose().map_err(|it| format!("its cells are damaged: {it}"))?;
        let cells = unpacked.as_deref().unwrap_or(cells);
        Ok(format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{cells}</chunk>"#))
    }

    fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut copied) = (String::new(), 0);
        for (range, replacement) in &self.edits {
            // One inside an element that has been replaced whole.
            let Some(between) = self.text.get(copied..range.start) else { continue };
            edited.extend([between, replacement]);
            copied = range.end;
        }
        edited + &self.text[copied..]
    }
}
