//! Swing's pictures and colours.

use motefield::prelude::*;

use crate::games::asset;

pub const GOLD: Color = Color::hex(0xffe468);
pub const SHIELD: Color = Color::hex(0x6cffb4);

pub struct Art {
    pub hamster: Clip,
    pub ouch: Sprite,
    pub rope: Sprite,
    /// In the order of `Kind`.
    pub things: [Clip; 4],
    pub leaves: Vec<Sprite>,
    pub clouds: Vec<Sprite>,
    pub glow: Sprite,
    /// The sky and the far hills, the trees, the grass and the ceiling.
    pub bands: [Image; 4],
}

impl Art {
    pub fn new() -> Self {
        Self::read().expect("the embedded atlas has every frame")
    }

    fn read() -> motefield::Result<Self> {
        let atlas =
            Atlas::parse(asset!("art/swing.plist"), &Image::decode(asset!("art/swing.png"))?)?;
        let clip = |name| atlas.clip(name);
        Ok(Self {
            hamster: clip("hamster")?,
            ouch: atlas.sprite("ouch")?,
            rope: atlas.sprite("rope")?,
            things: [clip("star")?, clip("mushroom")?, clip("imp")?, clip("ghost")?],
            leaves: clip("leaf")?.sprites().cloned().collect(),
            clouds: clip("cloud")?.sprites().cloned().collect(),
            glow: atlas.sprite("glow")?,
            bands: [
                Image::decode(asset!("art/forest-far.png"))?,
                Image::decode(asset!("art/forest-trees.png"))?,
                Image::decode(asset!("art/forest-grass.png"))?,
                Image::decode(asset!("art/forest-ceiling.png"))?,
            ],
        })
    }
}
