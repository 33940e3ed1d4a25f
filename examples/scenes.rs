//! A scene with a tween, and a pause over it.

use motefield::prelude::*;

struct Bouncing(Tween<f32>);

impl Scene for Bouncing {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if self.0.advance(cx.dt).ended {
            return Flow::replace(bouncing).faded();
        }
        if cx.input.pressed(Action::PAUSE) { Flow::push(|_| Paused) } else { Flow::Continue }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let height = self.0.value_before(canvas.lag());
        canvas.circle(vec2(640.0, height), 40.0, Color::hex(0xffc45c));
        canvas.hud().text("Escape pauses", vec2(16.0, 16.0));
    }
}

fn bouncing(_: &mut Tick) -> Bouncing {
    Bouncing(Tween::new(100.0).to(660.0, 2.5, Ease::Out(Curve::Bounce)))
}

struct Paused;

impl Scene for Paused {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pressed(Action::PAUSE) { Flow::pop() } else { Flow::Continue }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.hud().text("Paused", vec2(640.0, 360.0)).size(64.0).centered();
    }

    fn staging(&self) -> Staging<'_> {
        Staging { beneath: Beneath::Frozen, ..Default::default() }
    }
}

fn main() -> motefield::Result<()> {
    motefield::run(Options::default(), bouncing).map(drop)
}
