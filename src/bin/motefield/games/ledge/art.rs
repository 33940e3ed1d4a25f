//! Ledge's pictures and colours.

use motefield::prelude::*;
use motefield::render::SpriteStyle;

use crate::games::asset;

pub const GOLD: Color = Color::hex(0xffe060);
pub const HEAT: Color = Color::hex(0xff7040);

/// Declares `Art`, with a field for each tag of the atlas.
macro_rules! art {
    ($($tag:ident),+) => {
        pub struct Art {
            $(pub $tag: Clip),+
        }

        fn read() -> motefield::Result<Art> {
            let atlas = Atlas::parse(asset!("art/ledge.json"), &Image::decode(asset!("art/ledge.png"))?)?;
            Ok(Art { $($tag: atlas.clip(stringify!($tag))?),+ })
        }
    };
}

art!(idle, run, rise, fall, pound, hurt, coin, gem, heart, beetle, lamp, lit, goal, crumble, mover);

impl Art {
    pub fn new() -> Self {
        read().expect("the embedded atlas has every tag")
    }
}

/// Draws a sprite on `feet`, with the ink under it sunk into the ground.
pub fn stand<'a>(layer: &'a mut Layer, sprite: &'a Sprite, feet: Vec2) -> SpriteStyle<'a> {
    layer.sprite(sprite, feet + Vec2::Y).pivot(0.5, 1.0)
}
