//! Bullets that are particles, and an action of your own: B clears those near the pointer.

use motefield::input::{Bindings, Button, Key};
use motefield::prelude::*;

const BOMB: Action = Action::new(0, "bomb");
const BLAST: ColliderId = ColliderId(0);

struct Barrage(EmitterId);

impl Scene for Barrage {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let tick = cx.particles.tick();
        if tick.is_multiple_of(10) {
            let ring = Volley::ring(vec2(640.0, 360.0), 60, 160.0).turned(tick as f32 / 300.0);
            cx.particles.fire(self.0, ring.shots().skip(6));
        }
        if cx.input.pressed(BOMB) {
            let blast = Circle::new(cx.input.pointer(), 200.0);
            cx.particles.collide(self.0, BLAST, blast, Response::Kill);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.0);
    }
}

fn main() -> motefield::Result<()> {
    let mut options = Options::default();
    options.preferences.bindings = Bindings::default().with(BOMB, [Button::Key(Key::KeyB)]);
    let sprites = vec![Image::soft_disc(16, Color::WHITE).into()];
    let look = Look { sprites, ..Look::glow(Color::hex(0xff7040), 14.0) };
    let bullets = Emitter { capacity: 5_000, look, ..Default::default() };
    motefield::run(options, |cx| Barrage(cx.particles.add(bullets))).map(drop)
}
