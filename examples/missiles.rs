//! Missiles that chase the pointer, and whose events have children. Save `missiles.wgsl` while it runs.

use motefield::effect::{Parent, Trigger};
use motefield::prelude::*;

const LAUNCHER: Vec2 = vec2(640.0, 700.0);

struct Chase {
    effect: EffectId,
    target: Vec2,
}

impl Scene for Chase {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pointer_moved() {
            self.target = cx.input.pointer();
        }
        for emitter in cx.particles.emitters_of(self.effect) {
            cx.particles.set_target(emitter, self.target);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.bloom = 0.6;
        canvas.effects();
    }
}

/// Sparks that each missile has `count` of, when `on` befalls it.
fn children(on: Trigger, count: u32, speed: f32, color: Color) -> Emitter {
    let fading = Ramp::from([(0.0, color), (1.0, color.faded(0.0))]);
    Emitter {
        name: format!("{on:?}"),
        parent: Some(Parent { emitter: "missiles".to_owned(), on, count, inherit: 0.1 }),
        source: Source { speed: 0.0..=speed, ..Source::new(Circle::new(Vec2::ZERO, 3.0)) },
        lifetime: Some(0.3..=1.2),
        forces: vec![Force::Drag(3.0)],
        look: Look { colors: vec![fading], ..Look::default() },
        ..Default::default()
    }
}

fn main() -> motefield::Result<()> {
    let missiles = Emitter {
        name: "missiles".to_owned(),
        // Far more than fly at once, because the children's slots follow from it.
        capacity: 1_500,
        rate: 12.0,
        lifetime: Some(5.0..=5.0),
        source: Source { speed: 250.0..=450.0, directions: -2.9..=-0.24, ..Source::default() },
        behaviour: Some(motefield::include_behaviour!("missiles.wgsl")?),
        params: vec![[2.5, 480.0, 2.5, 0.0]],
        look: Look { stretch: 0.03, ..Look::glow(Color::WHITE, 3.0) },
        ..Default::default()
    };
    let exhaust = children(Trigger::Event, 30, 20.0, Color::hex(0x144080));
    let blast = children(Trigger::Death, 500, 400.0, Color::hex(0xff9030));
    let effect = Effect { emitters: vec![missiles, exhaust, blast], import: None };
    let start = move |cx: &mut Tick| Chase {
        effect: cx.particles.play(&effect, LAUNCHER),
        target: vec2(640.0, 220.0),
    };
    motefield::run(Options::default(), start).map(drop)
}
