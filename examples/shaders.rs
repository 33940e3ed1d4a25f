//! One shader on a sprite and over the whole world. Save `ripple.wgsl` while it runs.

use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let ripple = motefield::include_shader!("ripple.wgsl")?;
    let forest = Image::decode(include_bytes!("../assets/art/forest-far.png"))?;
    let moon = Image::soft_disc(300, Color::hex(0xfff0c0).brightened(2.0));
    let scene = move |canvas: &mut Canvas| {
        let seconds = canvas.frame().time.as_secs_f32();
        canvas.sprite(&forest, vec2(640.0, 360.0));
        canvas.sprite(&moon, vec2(640.0, 260.0)).shader(&ripple, [seconds, 0.08, 0.0, 0.0]);
        canvas.post(&ripple, [-seconds, 0.006, 0.0, 0.0]);
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
