//! The colours and pictures that all of Swarm shares.

use motefield::prelude::*;
pub use motefield::shell::theme::{NIGHT, QUIET, TEXT};

pub const PLAYER: Color = Color::hex(0x4fd8ff);
pub const ENEMY: Color = Color::hex(0xff2e55);
pub const CALM: Color = Color::hex(0x6fb4ff);
pub const HEAT: Color = Color::hex(0xff9a2e);

pub struct Art {
    shade: Image,
}

impl Art {
    pub fn new() -> Self {
        const SIDE: u32 = 64;
        let radius = SIDE as f32 / 2.0;
        let shade = Image::from_fn([SIDE; 2].into(), |at| {
            let depth = 1.0 - (at.as_vec2() + 0.5 - radius).length() / radius;
            let t = (depth * 1.7).clamp(0.0, 1.0);
            [255, 255, 255, (t * t * (3.0 - 2.0 * t) * 255.0) as u8]
        });
        Self { shade }
    }

    /// Dims the storm round something, which keeps it readable on any background.
    pub fn shade(&self, layer: &mut Layer, center: Vec2, radius: f32) {
        layer.sprite(&self.shade, center).size(Vec2::splat(2.0 * radius)).tint(NIGHT.faded(0.88));
    }
}

pub fn set_stage(canvas: &mut Canvas) {
    canvas.background = NIGHT;
    canvas.tone_map = true;
    canvas.bloom = 1.0;
}
