//! A word that assembles from motes, and that gusts and the pointer scatter. Save `letters.wgsl` while it runs.

use motefield::effect::{Driver, Pixels};
use motefield::prelude::*;

struct Word(EmitterId);

impl Scene for Word {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        cx.particles.set_target(self.0, cx.input.pointer());
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.bloom = 0.6;
        canvas.particles(self.0);
    }
}

fn main() -> motefield::Result<()> {
    let pixels = Pixels::from_text("HELLO", 300.0)?;
    let count = 2 * pixels.count();
    let by_speed = [(0.0, 0x48321c), (0.25, 0x501428), (1.0, 0x144070)];
    let motes = Emitter {
        capacity: count,
        burst: count,
        source: Source { pixels: Some(pixels), ..Source::new(vec2(640.0, 360.0)) },
        behaviour: Some(motefield::include_behaviour!("letters.wgsl")?),
        params: vec![[24.0, 1_300.0, 90.0, 0.0]],
        look: Look {
            colors: vec![Ramp::from(by_speed.map(|(at, color)| (at, Color::hex(color))))],
            size: Ramp::constant(1.5),
            driver: Driver::Speed([0.0, 260.0]),
            ..Look::default()
        },
        ..Default::default()
    };
    motefield::run(Options::default(), |cx| Word(cx.particles.add(motes))).map(drop)
}
