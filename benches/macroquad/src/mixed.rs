//! The `mixed` workload, with the same random numbers and the same font as `motefield bench` has.

use macroquad::prelude::*;

use crate::{Body, SPRITE_ROOM, disc};

/// One for each texture.
const COLORS: [u32; 8] =
    [0x5aaaff, 0xff6e5a, 0xffd25a, 0xb478ff, 0x5ae6dc, 0xff82c8, 0xff9b3c, 0xc8d2e6];
const BAR_COLOR: Color = color_u8!(0x50, 0xdc, 0x64, 255);

struct Unit {
    index: usize,
    body: Body,
    health: f32,
}

pub struct Mixed {
    sheets: [Texture2D; 8],
    font: Font,
    units: Vec<Unit>,
}

impl Mixed {
    pub fn new(count: usize) -> Self {
        let mut rng = Rng(0);
        let unit = |index| {
            let position = vec2(rng.range(0.0, SPRITE_ROOM.x), rng.range(0.0, SPRITE_ROOM.y));
            let velocity = vec2(rng.range(-120.0, 120.0), rng.range(-120.0, 120.0));
            Unit { index, body: Body { position, velocity }, health: rng.range(0.1, 1.0) }
        };
        let font = load_ttf_font_from_bytes(damascene_fonts_inter::INTER_VARIABLE);
        Self {
            sheets: COLORS.map(disc),
            font: font.expect("the font is sound"),
            units: (0..count).map(unit).collect(),
        }
    }

    pub fn frame(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.body.bounce());
        self.units.sort_by(|a, b| a.body.position.y.total_cmp(&b.body.position.y));
        for Unit { index, body, health } in &self.units {
            let Vec2 { x, y } = body.position;
            draw_texture(&self.sheets[index % self.sheets.len()], x, y, WHITE);
            draw_rectangle(x, y - 3.0, 16.0 * health, 2.0, BAR_COLOR);
            if index % 10 == 0 {
                let style =
                    TextParams { font: Some(&self.font), font_size: 12, ..Default::default() };
                draw_text_ex(format!("Mote {index}"), x, y - 6.0, style);
            }
        }
    }
}

/// SplitMix64, as Motefield's `Rng` is.
struct Rng(u64);

impl Rng {
    fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let a = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let b = (a ^ (a >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (((b ^ (b >> 31)) >> 40) as f32 / (1 << 24) as f32)
    }
}
