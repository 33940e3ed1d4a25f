//! The scene behind the menus: curtains of sand, which part round the pointer.

use motefield::prelude::*;

use crate::{COURT, assets::Assets, sand};

pub struct Desert {
    assets: Assets,
    sand: EmitterId,
}

impl Desert {
    pub fn new(cx: &mut Tick, assets: Assets) -> Self {
        Self { assets, sand: cx.particles.add(sand::emitter()) }
    }
}

impl Scene for Desert {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        for tag in 0..sand::COLORS.len() as u8 {
            let spout = Circle::new(vec2(128.0 + 256.0 * f32::from(tag), -20.0), 18.0);
            let source = Source { speed: 0.0..=70.0, tag, ..Source::new(spout) };
            cx.particles.emit(self.sand, &source, 60);
        }
        let center = cx.input.pointer();
        let hand = Deflector { center, velocity: Vec2::ZERO, core: 40.0, reach: 130.0 };
        cx.particles.apply(self.sand, Force::Deflector(hand));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_scenery(canvas, &self.assets);
        canvas.particles(self.sand);
    }
}

pub fn draw_scenery(canvas: &mut Canvas, assets: &Assets) {
    let (night, dusk) = (Color::hex(0x090a1e), Color::hex(0x74364a));
    (canvas.background, canvas.bloom) = (night, 0.3);
    let sky = [(0.0, dusk), (0.45, Color::hex(0x261a3c)), (1.0, night)];
    canvas.radial_gradient(vec2(640.0, 760.0), 900.0, sky);
    canvas.sprite(&assets.dunes, COURT.max).pivot(1.0, 1.0);
}
