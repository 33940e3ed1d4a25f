//! The smallest game: one sprite.

use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let spark = Image::soft_disc(128, Color::hex(0x5aaaff));
    let scene = move |canvas: &mut Canvas| {
        canvas.sprite(&spark, vec2(640.0, 360.0));
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
