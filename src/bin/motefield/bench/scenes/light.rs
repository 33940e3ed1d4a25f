//! Light among 64 moving blockers.

use motefield::prelude::*;

use super::SCREEN;
use super::particles::{disc, spread_out};

fn blockers(canvas: &mut Canvas) {
    canvas.lighting = Some(Lighting::ambient(Color::hex(0x101018)));
    let seconds = canvas.frame().time.as_secs_f32();
    for Circle { center, radius } in (0..64).map(|id| disc(id, seconds)) {
        canvas.circle(center, radius, Color::hex(0xb0b8c8)).blocks_light();
    }
}

/// The `particles` scene, with each one a light.
pub fn lit(cx: &mut Tick, count: u32) -> impl Scene + use<> {
    let mut emitter = spread_out(count);
    emitter.look.light = 0.3;
    let emitter = cx.particles.add(emitter);
    move |canvas: &mut Canvas| {
        canvas.particles(emitter);
        blockers(canvas);
    }
}

/// Together they are as bright at any count.
pub fn lights(cx: &mut Tick, count: u32) -> impl Scene + use<> {
    let mut rng = Rng::new(cx.seed);
    let lights = Vec::from_iter((0..count).map(|_| {
        let [r, g, b] = [(); 3].map(|()| rng.range(0.3..1.0));
        (rng.point_in(SCREEN), Color { r, g, b, a: 1.0 })
    }));
    move |canvas: &mut Canvas| {
        canvas.background = Color::hex(0x807870);
        let sway = direction(canvas.frame().time.as_secs_f32()) * 30.0;
        lights.iter().for_each(|&(home, color)| {
            canvas.point_light(home + sway, 500.0 / count as f32, color)
        });
        blockers(canvas);
    }
}
