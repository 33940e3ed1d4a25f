//! Grains that slide down a chute, ride a belt, are flung by a paddle wheel, and land in a moving cart.

use motefield::prelude::*;

const CHUTE: [Vec2; 4] =
    [vec2(60.0, 60.0), vec2(140.0, 190.0), vec2(240.0, 250.0), vec2(360.0, 280.0)];
const BELT: Capsule = Capsule::new(vec2(340.0, 330.0), vec2(700.0, 300.0), 14.0);
const CART: [Vec2; 4] =
    [vec2(-150.0, -110.0), vec2(-120.0, 0.0), vec2(120.0, 0.0), vec2(150.0, -110.0)];
const HUB: Vec2 = vec2(790.0, 420.0);

struct Works {
    grains: EmitterId,
    seconds: f32,
}

impl Works {
    fn cart(&self) -> [Vec2; 4] {
        CART.map(|corner| corner + vec2(860.0, 680.0) + Vec2::X * direction(self.seconds).y * 200.0)
    }

    fn paddle(&self) -> Capsule {
        let arm = direction(self.seconds * 4.0) * 80.0;
        Capsule::new(HUB - arm, HUB + arm, 5.0)
    }
}

impl Scene for Works {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.seconds += cx.dt;
        let (particles, grains) = (&mut *cx.particles, self.grains);
        let belt = Response::Surface { bounce: 0.1, friction: 1.0, belt: 160.0 };
        particles.collide_chain(grains, ColliderId(0), &CHUTE, 3.0, Response::rough(0.3, 0.1));
        particles.collide(grains, ColliderId(1), BELT, belt);
        particles.collide(grains, ColliderId(2), self.paddle(), Response::Bounce(0.6));
        particles.collide_chain(
            grains,
            ColliderId(3),
            &self.cart(),
            3.0,
            Response::rough(0.5, 0.2),
        );
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let steel = Color::hex(0x607890);
        for &[start, end] in CHUTE.array_windows().chain(self.cart().array_windows()) {
            canvas.line(start, end, 6.0, steel);
        }
        for Capsule { start, end, radius } in [BELT, self.paddle()] {
            canvas.line(start, end, 2.0 * radius, steel);
        }
        canvas.particles(self.grains);
    }
}

fn main() -> motefield::Result<()> {
    let grains = Emitter {
        capacity: 60_000,
        rate: 6_000.0,
        prewarm: 4.0,
        hit_radius: 1.0,
        source: Source { speed: 0.0..=70.0, ..Source::new(Circle::new(vec2(150.0, 20.0), 20.0)) },
        forces: vec![Force::Gravity(vec2(0.0, 600.0))],
        look: Look::glow(Color::hex(0xa07028), 2.0),
        ..Default::default()
    };
    let start = |cx: &mut Tick| Works { grains: cx.particles.add(grains), seconds: 0.0 };
    motefield::run(Options::default(), start).map(drop)
}
