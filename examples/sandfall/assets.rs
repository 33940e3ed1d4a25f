//! Everything is embedded, so the game is one file and also runs in a browser.

use motefield::prelude::*;

#[derive(Clone)]
pub struct Assets {
    pub ball: Sprite,
    pub brick: Sprite,
    pub dunes: Sprite,
    pub paddle: Sprite,
    pub crumble: Shader,
    pub burst: Sound,
    pub knock: Sound,
    pub miss: Sound,
}

impl Assets {
    pub fn new() -> motefield::Result<Self> {
        let sheet = Image::decode(include_bytes!("assets/atlas.png"))?;
        let atlas = Atlas::parse(include_bytes!("assets/atlas.json"), &sheet)?;
        Ok(Self {
            ball: atlas.sprite("ball")?,
            brick: atlas.sprite("brick")?,
            dunes: atlas.sprite("dunes")?,
            paddle: atlas.sprite("paddle")?,
            crumble: motefield::include_shader!("assets/crumble.wgsl")?,
            burst: Sound::new(include_bytes!("assets/burst.wav")),
            knock: Sound::new(include_bytes!("assets/knock.wav")),
            miss: Sound::new(include_bytes!("assets/miss.wav")),
        })
    }
}
