//! The effects that the lab comes with.

use motefield::prelude::*;

use crate::games::asset;

/// What a new file starts as.
pub const BLANK: &str = "sparks";

macro_rules! presets {
    ($($name:literal),*) => { [$(($name, asset!(concat!("effects/presets/", $name, ".toml")))),*] };
}

const PRESETS: [(&str, &[u8]); 9] = presets![
    "galaxy",
    "fire",
    "fireworks",
    "waterfall",
    "snow",
    "smoke",
    "vortex",
    "rain",
    "sparks"
];

pub fn names() -> [&'static str; PRESETS.len()] {
    PRESETS.map(|(name, _)| name)
}

pub fn named(name: &str) -> Option<Effect> {
    let (_, data) = PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Effect::parse(data).expect("the presets are sound"))
}
