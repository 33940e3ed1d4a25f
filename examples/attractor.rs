//! A strange attractor of 400,000 particles, coloured by a `look` function. Save `attractor.wgsl` while it runs.

use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let (light, dark) = (Color::WHITE.brightened(0.18), Color::WHITE.faded(0.0).brightened(0.18));
    let fading = Ramp::from([(0.0, dark), (0.1, light), (0.8, light), (1.0, dark)]);
    let motes = Effect::from(Emitter {
        capacity: 400_000,
        rate: 50_000.0,
        lifetime: Some(8.0..=8.0),
        prewarm: 2.0,
        behaviour: Some(motefield::include_behaviour!("attractor.wgsl")?),
        params: vec![[28.0, 0.35, 0.3, 0.0]],
        look: Look { colors: vec![fading], size: Ramp::constant(1.2), ..Look::default() },
        ..Default::default()
    });
    let start = move |cx: &mut Tick| {
        cx.particles.play(&motes, vec2(640.0, 360.0));
        |canvas: &mut Canvas| {
            canvas.bloom = 0.6;
            canvas.effects();
        }
    };
    motefield::run(Options::default(), start).map(drop)
}
