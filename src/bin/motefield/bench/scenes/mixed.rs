//! Sprites, bars and labels that interleave once they are sorted. `benches/macroquad` draws the same
//! picture, so a change here needs one there.

use motefield::prelude::*;

use super::sprites::Body;

/// One for each sheet.
const COLORS: [u32; 8] =
    [0x5aaaff, 0xff6e5a, 0xffd25a, 0xb478ff, 0x5ae6dc, 0xff82c8, 0xff9b3c, 0xc8d2e6];
/// At full health, from the middle of a sprite.
const BAR: Rect = Rect::new(vec2(-8.0, -11.0), vec2(16.0, 2.0));
const BAR_COLOR: Color = Color::hex(0x50dc64);
/// The top left corner of a label, from the same point.
const LABEL: Vec2 = vec2(-8.0, -26.0);

pub struct Mixed {
    sheets: [Image; 8],
    /// Each one's body, and its health from 0 to 1.
    units: Vec<(Body, f32)>,
}

impl Mixed {
    pub fn new(cx: &mut Tick, count: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        Self {
            sheets: COLORS.map(|color| Image::soft_disc(Body::SIDE, Color::hex(color))),
            units: (0..count).map(|_| (Body::new(&mut rng), rng.range(0.1..1.0))).collect(),
        }
    }
}

impl Scene for Mixed {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.units.iter_mut().for_each(|(body, _)| body.advance(cx.dt));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sort_by_y(0);
        for (index, &(Body { position, .. }, health)) in self.units.iter().enumerate() {
            canvas.with_sort_y(position.y, |canvas| {
                canvas.sprite(&self.sheets[index % self.sheets.len()], position);
                let bar = Rect::new(position + BAR.min, BAR.size() * vec2(health, 1.0));
                canvas.rect(bar, BAR_COLOR);
                if index.is_multiple_of(10) {
                    canvas.text(format_args!("Mote {index}"), position + LABEL).size(12.0);
                }
            });
        }
    }
}
