//! The games. They sit in the program, so the compiler holds them to the library's public API.

#[cfg(test)]
mod allocations;
mod ledge;
mod pour;
#[cfg(test)]
mod rig;
#[cfg(test)]
mod soak;
mod starfall;
mod swarm;
mod swing;

use std::path::Path;
use std::rc::Rc;

use motefield::Result;
use motefield::prelude::*;
use motefield::render::SpriteStyle;
use motefield::shell::{Game, theme};

pub const LEDGE_TILES: &[u8] = asset!("levels/tiles.png");

/// In the menu's order. With a `level`, Ledge plays that in place of its own.
pub fn all(level: Option<&Path>) -> Result<Vec<Rc<dyn Game>>> {
    Ok(vec![
        Rc::new(swarm::SwarmGame::default()),
        Rc::new(starfall::StarfallGame::default()),
        Rc::new(swing::SwingGame::default()),
        Rc::new(ledge::LedgeGame::new(level)?),
        Rc::new(pour::PourGame::default()),
    ])
}

/// The bytes of a file in `assets/`.
macro_rules! asset {
    ($($part:expr),+) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $($part),+)).as_slice()
    };
}
pub(crate) use asset;

/// Declares a game's `Sounds`, with a field for each file in its folder of `assets/sounds/`.
macro_rules! sounds {
    ($folder:literal: $($name:ident),+) => {
        #[derive(Clone)]
        pub struct Sounds {
            $(pub $name: motefield::audio::Sound),+
        }

        impl Default for Sounds {
            fn default() -> Self {
                use $crate::games::asset;
                Self { $($name: Sound::new(asset!("sounds/", $folder, "/", stringify!($name), ".ogg"))),+ }
            }
        }

        impl Sounds {
            pub fn tasks(&self) -> Vec<motefield::shell::Task> {
                vec![$((&self.$name).into()),+]
            }
        }

        #[test]
        fn every_sound_decodes() {
            $(Sounds::default().$name.preload().unwrap();)+
        }
    };
}
use sounds;

/// Declares a game's `emitter`, which gives those in its file of `assets/effects/` by name, and
/// its `effect_asset`, which is that file's entry in [`Game::assets`].
macro_rules! emitters {
    ($file:literal) => {
        fn effect_asset() -> (String, u32) {
            static HASH: std::sync::LazyLock<u32> = std::sync::LazyLock::new(|| {
                Effect::fingerprint($crate::games::asset!("effects/", $file, ".toml"))
            });
            (concat!($file, ".toml").to_owned(), *HASH)
        }

        fn emitter(name: &str) -> Emitter {
            static ALL: std::sync::LazyLock<Effect> = std::sync::LazyLock::new(|| {
                let data = $crate::games::asset!("effects/", $file, ".toml");
                Effect::parse(data).expect("the embedded effect is sound")
            });
            ALL.emitter(name).expect("the game asks only for emitters that it has")
        }
    };
}
use emitters;

/// The middle of one of `count` columns of a help panel, `y` down from its top.
fn help_cell(area: Rect, index: usize, count: usize, y: f32) -> Vec2 {
    area.min + vec2(area.size().x * (index as f32 + 0.5) / count as f32, y)
}

/// Draws from a sheet with twice the world's detail, which stays sharp in a large window.
pub fn place<'a>(layer: &'a mut Layer, sprite: &'a Sprite, position: Vec2) -> SpriteStyle<'a> {
    layer.sprite(sprite, position).scale(0.5)
}

/// A rule of the game, in a help panel.
fn help_rule(layer: &mut Layer, text: &str, center: Vec2, color: Color) {
    layer.text(text, center).size(18.0).bold().centered().color(color);
}

/// What a picture in a help panel is.
fn help_note(layer: &mut Layer, text: &str, center: Vec2) {
    layer.text(text, center).size(15.0).centered().color(theme::TEXT);
}
