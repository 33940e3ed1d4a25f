//! The effects that the lab comes with.

use motefield::prelude::*;

use crate::games::asset;

/// What a new file starts as.
pub const BLANK: &str = "sparks";

macro_rules! presets {
    ($($name:literal),*) => { [$(($name, asset!(concat!("effects/presets/", $name, ".toml")))),*] };
}

const PRESETS: [(&str, &[u8]); 22] = presets![
    "galaxy",
    "fire",
    "fireworks",
    "waterfall",
    "snow",
    "smoke",
    "vortex",
    "rain",
    "sparks",
    "currents",
    "comets",
    "missiles",
    "attractor",
    "letters",
    "flood",
    "hourglass",
    "volcano",
    "layers",
    "murmuration",
    "siege",
    "embers",
    "vent"
];

pub fn names() -> [&'static str; PRESETS.len()] {
    PRESETS.map(|(name, _)| name)
}

pub fn named(name: &str) -> Option<Effect> {
    let (_, data) = PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Effect::parse(data).expect("the presets are sound"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preset_has_the_behaviour_of_its_example() {
        for name in ["missiles", "attractor", "letters"] {
            let example = Behaviour::load(format!("examples/{name}.wgsl")).unwrap();
            let preset = named(name).unwrap().emitters.remove(0).behaviour.unwrap();
            assert_eq!(preset.fingerprint(), example.fingerprint(), "{name}");
        }
    }
}
