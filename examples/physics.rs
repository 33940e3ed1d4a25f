//! A ball on a rope, which knocks a tower over.

use motefield::physics::{Body, Collider, Motion, Physics};
use motefield::prelude::*;

struct Wrecking(Physics);

impl Scene for Wrecking {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        self.0.step();
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}

fn main() -> motefield::Result<()> {
    let mut physics = Physics::new(vec2(0.0, 900.0));
    physics.add(Body::new(Motion::Fixed, vec2(640.0, 690.0)), [Collider::rect(vec2(1200.0, 20.0))]);
    for floor in 0..7u8 {
        let place = vec2(720.0, 655.0 - 50.0 * f32::from(floor));
        physics.add(Body::new(Motion::Dynamic, place), [Collider::rect(Vec2::splat(50.0))]);
    }
    let peg = physics.add(Body::new(Motion::Fixed, vec2(600.0, 100.0)), []);
    let ball =
        physics.add(Body::new(Motion::Dynamic, vec2(150.0, 100.0)), [Collider::circle(45.0)]);
    physics.tie([(peg, Vec2::ZERO), (ball, Vec2::ZERO)], 450.0);
    motefield::run(Options::default(), |_| Wrecking(physics)).map(drop)
}
