//! An effect file from the lab, carried by the pointer.

use motefield::prelude::*;

struct Torch(EffectId);

impl Scene for Torch {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pointer_moved() {
            cx.particles.move_effect(self.0, cx.input.pointer());
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        (canvas.tone_map, canvas.bloom) = (true, 0.5);
        canvas.effects();
    }
}

fn main() -> motefield::Result<()> {
    let fire = Effect::parse(include_bytes!("../assets/effects/presets/fire.toml"))?;
    let start = move |cx: &mut Tick| Torch(cx.particles.play(&fire, vec2(640.0, 400.0)));
    motefield::run(Options::default(), start).map(drop)
}
