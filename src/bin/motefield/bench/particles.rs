//! The particle workload that other engines are compared on: see `docs/performance.md`.

use motefield::prelude::*;

use super::SCREEN;

pub fn particles(cx: &mut Tick, count: u32) -> impl Scene + use<> {
    let emitter = cx.particles.add(Emitter {
        capacity: count,
        burst: count,
        source: Source { jitter: Vec2::splat(120.0), ..Source::new(SCREEN) },
        forces: vec![
            Force::Attractor { center: SCREEN.center(), strength: 60.0, reach: None },
            Force::Drag(0.1),
        ],
        look: Look::glow(Color::rgb8(24, 12, 4), 2.0),
        ..Default::default()
    });
    move |canvas: &mut Canvas| canvas.particles(emitter)
}
