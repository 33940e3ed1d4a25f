//! The values of a Particle Designer file, under one set of names for both of its formats.

use std::collections::HashMap;
use std::io::Cursor;

use plist::Value;

use crate::asset::document::{self, Fault};

pub struct Keys {
    /// By name in lower case. `<gravity x="1">` in a `.pex` is `gravityx`, as in a plist.
    values: HashMap<String, String>,
    pub is_plist: bool,
}

impl Keys {
    pub fn from_plist(data: &[u8]) -> Result<Self, Fault> {
        let root = Value::from_reader(Cursor::new(data)).map_err(|e| format!("bad plist: {e}"))?;
        let text = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Real(number) => number.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Boolean(flag) => u8::from(*flag).to_string(),
            _ => "a list, a date or data".to_owned(),
        };
        let entries = root.as_dictionary().into_iter().flatten();
        Ok(Self {
            values: entries.map(|(key, value)| (key.to_lowercase(), text(value))).collect(),
            is_plist: true,
        })
    }

    pub fn from_xml(text: &str) -> Result<Self, Fault> {
        let tree = document::xml(text)?;
        let root = tree.root_element();
        match &*root.tag_name().name().to_lowercase() {
            "plist" => return Self::from_plist(text.as_bytes()),
            "particleemitterconfig" => {}
            other => return Err(format!("it is XML, but <{other}> is not a particle effect")),
        }
        let attributes = root
            .children()
            .flat_map(|node| node.attributes().map(move |it| (node.tag_name().name(), it)));
        let values = attributes.map(|(element, attribute)| {
            let name = format!("{element}{}", attribute.name()).to_lowercase();
            let name = match name.trim_end_matches("value") {
                "texturename" => "texturefilename",
                "texturedata" => "textureimagedata",
                name => name,
            };
            (name.to_owned(), attribute.value().to_owned())
        });
        Ok(Self { values: values.collect(), is_plist: false })
    }

    /// `None` if it is missing or blank.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(&key.to_lowercase()).map(|it| it.trim()).filter(|it| !it.is_empty())
    }

    /// Old files lack keys, which are then 0.
    pub fn number(&self, key: &str) -> Result<f32, Fault> {
        self.text(key).map_or(Ok(0.0), |text| {
            let number = text.parse().ok().filter(|it: &f32| it.is_finite());
            number.ok_or_else(|| format!("{key} is {text:?}, which is not a number"))
        })
    }

    /// The least and the most of a value that has a variance.
    pub fn range(&self, key: &str, variance: &str) -> Result<[f32; 2], Fault> {
        let (middle, spread) = (self.number(key)?, self.number(variance)?.abs());
        Ok([middle - spread, middle + spread])
    }
}
