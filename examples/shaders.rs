//! Shaders on a sprite and over the whole world. Save `ripple.wgsl` or `dissolve.wgsl` while it runs.

use motefield::prelude::*;

const VIGNETTE: &str = "fn shade(in: Fragment) -> vec4f {
    return sample(in.uv) * (1.0 - smoothstep(0.35, 0.75, distance(in.uv, vec2(0.5))));
}";

fn main() -> motefield::Result<()> {
    let mut rng = Rng::new(1);
    let noise = Image::from_fn([12, 12].into(), |_| [rng.range(0.0..255.0) as u8, 0, 0, 255]);
    let dissolve = motefield::include_shader!("dissolve.wgsl")?
        .with("noise", &noise)
        .with("edge", Color::hex(0xff6010));
    let (ripple, vignette) =
        (motefield::include_shader!("ripple.wgsl")?, Shader::new("vignette", VIGNETTE)?);
    let forest = Image::decode(include_bytes!("../assets/art/forest-far.png"))?;
    let moon = Image::soft_disc(300, Color::hex(0xfff0c0).brightened(2.0));
    let scene = move |canvas: &mut Canvas| {
        let seconds = canvas.frame().time.as_secs_f32();
        canvas.sprite(&forest, vec2(640.0, 360.0));
        canvas.sprite(&moon, vec2(440.0, 260.0)).shader(&ripple, [seconds, 0.08, 0.0, 0.0]);
        let burning = dissolve.with("amount", 0.35 + 0.45 * (seconds * 1.5).sin());
        canvas
            .sprite(&forest, vec2(860.0, 260.0))
            .size(vec2(400.0, 225.0))
            .shader(&burning, [0.0; 4]);
        canvas.post(&ripple, [-seconds, 0.006, 0.0, 0.0]);
        canvas.add_post(&vignette, [0.0; 4]);
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
