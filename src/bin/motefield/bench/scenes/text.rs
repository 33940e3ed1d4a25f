//! Labels that move, so that each is laid out on every frame, and some shaped again.

use motefield::prelude::*;

use super::SCREEN;

pub struct Labels {
    homes: Vec<Vec2>,
    age: u32,
}

impl Labels {
    pub fn new(cx: &mut Tick, count: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        Self { homes: (0..count).map(|_| rng.point_in(SCREEN)).collect(), age: 0 }
    }
}

impl Scene for Labels {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        self.age += 1;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let sway = direction(self.age as f32 * TICK) * 30.0;
        for (index, &home) in (0..).zip(&self.homes) {
            let score = (self.age + index) / 10;
            canvas.text(format_args!("Mote {index}: {score}"), home + sway).size(14.0).centered();
        }
    }
}
