//! Starfall's pictures and colours. What is warm hurts, and what is cool does not.

use motefield::prelude::*;

use crate::games::asset;
pub use crate::games::place;

pub const SPACE: Color = Color::hex(0x03040e);
pub const FRIEND: Color = Color::hex(0x58e8ff);
pub const GAIN: Color = Color::hex(0x7dffc0);
pub const ROSE: Color = Color::hex(0xff3c8c);

pub struct Art {
    /// From hard left to hard right.
    pub ship: Vec<Sprite>,
    pub dart: Sprite,
    pub wasp: Clip,
    pub spinner: Clip,
    pub warden: Sprite,
    pub boss_hull: Sprite,
    pub boss_wing: Sprite,
    pub boss_core: Sprite,
    /// In the order of `Gift`.
    pub gifts: [Sprite; 3],
    pub blast: Clip,
    /// In the order of `Orb`.
    pub orbs: [Sprite; 3],
    pub bolt: Sprite,
}

impl Art {
    pub fn new() -> Self {
        Self::read().expect("the embedded atlas has every frame")
    }

    fn read() -> motefield::Result<Self> {
        let sheet = Image::decode(asset!("art/starfall.png"))?;
        let atlas = Atlas::parse(asset!("art/starfall.json"), &sheet)?;
        let sprite = |name| atlas.sprite(name);
        Ok(Self {
            ship: atlas.clip("ship")?.sprites().cloned().collect(),
            dart: sprite("dart")?,
            wasp: atlas.clip("wasp")?,
            spinner: atlas.clip("spinner")?,
            warden: sprite("warden")?,
            boss_hull: sprite("boss_hull")?,
            boss_wing: sprite("boss_wing")?,
            boss_core: sprite("boss_core")?,
            gifts: [sprite("power")?, sprite("repair")?, sprite("bomb")?],
            blast: atlas.clip("blast")?.once(),
            orbs: [sprite("orb")?, sprite("seed")?, sprite("needle")?],
            bolt: sprite("bolt")?,
        })
    }
}

/// The tint of something that was shot `ticks` ago.
pub fn flash(ticks: u32, is_calm: bool) -> Color {
    Color::WHITE.brightened(if ticks < 2 && !is_calm { 1.6 } else { 1.0 })
}
