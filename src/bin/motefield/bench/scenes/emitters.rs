//! The same particles from any number of effects, to show what an emitter costs.

use motefield::prelude::*;

use super::SCREEN;

const PARTICLES: u32 = 100_000;
const LIFE: f32 = 2.0;

/// Each is full from the start, and replaces its particles over a life.
pub fn emitters(cx: &mut Tick, count: u32) -> impl Scene + use<> {
    let each = PARTICLES / count.max(1);
    let area = Rect::centered(Vec2::ZERO, SCREEN.size() / (count.max(1) as f32).sqrt());
    let effect = Effect::from(Emitter {
        capacity: each,
        burst: each,
        rate: each as f32 / LIFE,
        lifetime: Some(LIFE..=LIFE),
        source: Source { speed: 0.0..=60.0, ..Source::new(area) },
        forces: vec![Force::Gravity(Vec2::Y * 30.0), Force::Drag(0.5)],
        look: Look::glow(Color::rgb8(120, 60, 20), 2.0),
        ..Default::default()
    });
    let (mut rng, room) = (Rng::new(cx.seed), Rect { min: area.max, max: SCREEN.max - area.max });
    for _ in 0..count {
        cx.particles.play(&effect, rng.point_in(room));
    }
    |canvas: &mut Canvas| canvas.effects()
}
