//! Reads the engine's own format. A fault names its line and its key.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml_edit::{Document, Item};

use super::VERSION;
use super::files::Files;
use crate::asset::document::Fault;
use crate::effect::{Effect, Emitter, Ribbon, Texture};
use crate::store;

/// Keys whose strings are the user's own, and keep their letter case.
const NAMES: [&str; 9] =
    ["behaviour", "wgsl", "text", "name", "emitter", "image", "file", "frames", "embedded"];
/// Keys whose lists are x and y. The deserialiser would overlook a third number.
const VECTORS: [&str; 12] = [
    "center", "velocity", "jitter", "gravity", "wind", "min", "max", "start", "end", "point",
    "line", "cell",
];

const WORDS: [(&str, &str); 7] = [
    ("unknown field", "unknown key"),
    ("missing field", "missing key"),
    ("unknown variant", "unknown word"),
    ("expected f32", "expected a number"),
    ("expected u32", "expected a whole number from 0 to 4294967295"),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected a boolean", "expected true or false"),
];
const EXAMPLES: [(&str, &str); 26] = [
    ("emitter", "[[emitter]] on a line, with its keys under it"),
    ("source look", "{ key = value }"),
    ("parent", r#"{ emitter = "rockets", on = "death", count = 100 }"#),
    ("area shape", "{ circle = { center = [0, 0], radius = 20 } }"),
    ("circle", "{ center = [0, 0], radius = 20 }"),
    ("line", "[[-50, 0], [50, 0]]"),
    ("ring", "{ center = [0, 0], inner = 20, outer = 30 }"),
    ("bounds", "{ min = [-50, -50], max = [50, 50] }"),
    (
        "box",
        "{ min = [0, 0], max = [9, 9] } for an area, or { center = [0, 0], size = [9, 9] } for a collider",
    ),
    ("capsule", "{ start = [0, 0], end = [50, 0], radius = 5 }"),
    ("polygon points", "[[0, 0], [50, 0], [0, 30]]"),
    ("chain", "{ points = [[0, 0], [50, 20], [90, 0]], radius = 1 }"),
    ("surface", "{ bounce = 0.2, friction = 0.6 }"),
    ("forces", "[{ gravity = [0, 100] }, { drag = 1 }]"),
    ("attractor vortex", "{ center = [0, 0], strength = 100 }"),
    ("spiral orbit shockwave deflector", "{ center = [0, 0], ... }"),
    ("flow", "{ wind = [20, 0], swirl = 80 }"),
    ("phases", "[{ start = 1, acceleration = 100 }]"),
    ("colliders", r#"[{ id = 0, shape = { ... }, response = "kill" }]"#),
    ("response", r#""kill" or { bounce = 0.5 }"#),
    ("params", "[[1, 0, 0, 0], [0.5, 2, 0, 0]]"),
    ("fields", r#"[{ image = "wind.png", area = { min = [0, 0], max = [9, 9] } }]"#),
    ("pixels", r#"{ image = "logo.png" } or { text = "HELLO", size = 120 }"#),
    ("driver", "{ speed = [0, 300] } or { data = { index = 0, range = [0, 1] } }"),
    ("facing", r#""travel" or { spin = 90 }"#),
    ("texture", r#""disc" or { image = "a.png" }"#),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    emitter: Vec<Emitter>,
}

/// The text of a file, and where everything is in it.
pub struct Page {
    /// With keys and keywords in lower case.
    pub text: String,
    /// Each key's path, such as `emitter.0.rate`, with where its key starts and its value ends.
    places: Vec<(String, Range<usize>)>,
}

impl Page {
    pub fn new(text: &str) -> Result<Self, Fault> {
        let mut page = Self { text: text.to_owned(), places: Vec::new() };
        let document = Document::parse(text).map_err(|error| {
            let at = error.span().unwrap_or_default().start;
            let line = text[text[..at].rfind('\n').map_or(0, |it| it + 1)..].lines().next();
            let quoted: String = line.unwrap_or_default().trim().chars().take(40).collect();
            format!("line {}, {quoted:?}: {}", page.line_of(at), error.message().trim())
        })?;
        let mut keys = document.iter();
        let version = keys.find(|(key, _)| key.eq_ignore_ascii_case("version")).map(|it| it.1);
        let version = version
            .ok_or_else(|| format!("it has no version; begin it with `version = {VERSION}`"))?;
        // Before anything else, because a newer format may have any keys.
        version.as_integer().map_or(Ok(()), |it| {
            store::check_version(it.try_into().unwrap_or(u32::MAX), VERSION)
        })?;
        page.survey(document.as_item(), "", "")?;
        Ok(page)
    }

    /// Notes the places in `item`, which is at `path` and under `key`.
    fn survey(&mut self, item: &Item, path: &str, key: &str) -> Result<(), Fault> {
        let below = |step: &dyn std::fmt::Display| {
            format!("{path}.{step}").trim_start_matches('.').to_owned()
        };
        if let Some(table) = item.as_table_like() {
            for (name, child) in table.iter() {
                let span = table.key(name).and_then(|it| it.span()).unwrap_or_default();
                // Only the first spelling of each key has a span, so those before it on its line go with it.
                let line = || self.text[..span.start].rfind('\n').map_or(0, |it| it + 1);
                let start = if item.is_table() { line() } else { span.start };
                self.text[start..span.end].make_ascii_lowercase();
                let name = name.to_ascii_lowercase();
                let end = child.span().map_or(span.end, |it| it.end);
                self.places.push((below(&name), span.start..end));
                self.survey(child, &below(&name), &name)?;
            }
        } else if item.is_str() && !NAMES.contains(&key) {
            self.text[item.span().unwrap_or_default()].make_ascii_lowercase();
        } else if is_vector(path, key) && item.get(2).is_some() {
            return Err(self.fault(path, "expected a list of two"));
        } else if ["params", "data"].contains(&key) && item.get(4).is_some_and(|it| !it.is_array())
        {
            return Err(self.fault(path, "expected a list of four"));
        } else {
            for (index, child) in (0..).map_while(|index| Some((index, item.get(index)?))) {
                if let Some(header) = child.span().filter(|_| child.is_table()) {
                    let length = self.text[header.clone()].find(']').unwrap_or(0);
                    self.text[header.start..][..length].make_ascii_lowercase();
                }
                if child.is_table_like() {
                    self.places.push((below(&index), child.span().unwrap_or_default()));
                }
                self.survey(child, &below(&index), key)?;
            }
        }
        Ok(())
    }

    pub fn effect(&self) -> Result<Effect, Fault> {
        let file: File = toml::from_str(&self.text).map_err(|error| {
            let at = error.span().unwrap_or_default().start;
            let around = self.places.iter().filter(|(_, span)| span.contains(&at));
            let path = around.max_by_key(|(path, _)| path.len()).map_or("", |(path, _)| path);
            let cause = in_plain_words(error.message(), &key_in(path));
            format!("line {}, {}: {cause}", self.line_of(at), key_in(path))
        })?;
        let effect = Effect { emitters: file.emitter, import: None };
        effect.check().map_err(|flaw| self.fault(&flaw.key, &flaw.cause))?;
        for (index, _) in effect.emitters.iter().enumerate().filter(|(_, it)| it.parent.is_some()) {
            let path = format!("emitter.{index}.capacity");
            if self.places.iter().any(|place| place.0 == path) {
                return Err(self.fault(&path, "a child's capacity follows from its parent's"));
            }
        }
        Ok(effect)
    }

    pub fn effect_with_files(&self, folder: &Path) -> Result<Effect, Fault> {
        let (mut effect, mut loaded) = (self.effect()?, HashMap::<Texture, _>::new());
        let mut files = Files::default();
        for (index, emitter) in effect.emitters.iter_mut().enumerate() {
            files.load(emitter, folder).map_err(|(key, error)| {
                self.fault(&format!("emitter.{index}.{key}"), &error.to_string())
            })?;
            let mut load = |key: &str, texture: &Texture| {
                let sprites = loaded.entry(texture.clone()).or_insert_with(|| texture.load(folder));
                sprites.clone().map_err(|error: crate::Error| {
                    self.fault(&format!("emitter.{index}.look.{key}"), &error.to_string())
                })
            };
            if let Some(texture) = &emitter.look.texture {
                emitter.look.sprites = load("texture", texture)?;
            }
            if let Some(Ribbon { texture: Some(texture), sprite, .. }) = &mut emitter.look.ribbon {
                *sprite = load("ribbon.texture", texture)?.into_iter().next();
            }
        }
        effect.check().map_err(|flaw| self.fault(&flaw.key, &flaw.cause))?;
        Ok(effect)
    }

    /// A key that is not written is at the nearest one round it that is.
    fn fault(&self, path: &str, cause: &str) -> Fault {
        let dotted = format!("{path}.");
        let around = self.places.iter().filter(|(it, _)| dotted.starts_with(&format!("{it}.")));
        let at = around.max_by_key(|(it, _)| it.len()).map_or(0, |(_, span)| span.start);
        format!("line {}, {}: {cause}", self.line_of(at), key_in(path))
    }

    fn line_of(&self, at: usize) -> usize {
        self.text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
    }
}

fn is_vector(path: &str, key: &str) -> bool {
    let is_in_list = ["polygon", "points"].contains(&key) && !path.ends_with(key);
    VECTORS.contains(&key) || path.ends_with("box.size") || is_in_list
}

/// A path without its indices, which the line makes needless.
fn key_in(path: &str) -> String {
    let steps: Vec<_> = path.split('.').filter(|step| step.parse::<usize>().is_err()).collect();
    steps[usize::from(steps.len() > 1)..].join(".")
}

/// serde speaks of Rust's types. Where a value has the wrong shape, an example says more.
fn in_plain_words(message: &str, key: &str) -> String {
    let last = key.rsplit('.').next().unwrap_or_default();
    let example = EXAMPLES.iter().find(|(keys, _)| keys.split(' ').any(|it| it == last));
    let example = example.map(|it| it.1).or(VECTORS.contains(&last).then_some("[0, 100]"));
    let is_misshapen =
        ["invalid type", "invalid length", "wanted"].iter().any(|it| message.starts_with(it));
    let is_scalar = ["f32", "u32", "u8", "a boolean", "a string"]
        .iter()
        .any(|it| message.ends_with(&format!("expected {it}")));
    match example.filter(|_| is_misshapen && !is_scalar) {
        Some(example) => format!("expected something like {example}"),
        None => {
            WORDS.iter().fold(message.to_owned(), |text, (rust, plain)| text.replace(rust, plain))
        }
    }
}
