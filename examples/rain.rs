//! Rain that bounces off an umbrella under the pointer, and a count of the drops that it stops.

use motefield::prelude::*;

const UMBRELLA: ColliderId = ColliderId(0);

struct Rain {
    drops: EmitterId,
    umbrella: Circle,
    blocked: u64,
}

impl Rain {
    fn new(cx: &mut Tick) -> Self {
        let sky = Area::Line(vec2(0.0, -10.0), vec2(1280.0, -10.0));
        let drops = cx.particles.add(Emitter {
            capacity: 1_000_000,
            rate: 400_000.0,
            source: Source { jitter: vec2(10.0, 60.0), ..Source::new(sky) },
            forces: vec![Force::Gravity(vec2(0.0, 300.0))],
            look: Look::glow(Color::hex(0x102840), 1.0),
            ..Default::default()
        });
        Self { drops, umbrella: Circle::new(vec2(640.0, 360.0), 40.0), blocked: 0 }
    }
}

impl Scene for Rain {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pointer_moved() {
            self.umbrella.center = cx.input.pointer();
        }
        cx.particles.collide(self.drops, UMBRELLA, self.umbrella, Response::Bounce(0.4));
        self.blocked += u64::from(cx.particles.contacts(self.drops, UMBRELLA).entered);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.drops);
        canvas.circle(self.umbrella.center, self.umbrella.radius, Color::hex(0xe05050));
        canvas.hud().text(format_args!("{} drops blocked", self.blocked), vec2(16.0, 16.0));
    }
}

fn main() -> motefield::Result<()> {
    motefield::run(Options::default(), Rain::new).map(drop)
}
