//! The sprite workload that other engines are compared on: see `docs/performance.md`.

use motefield::prelude::*;

pub struct Sprites {
    disc: Image,
    /// Each one's position and velocity.
    bodies: Vec<(Vec2, Vec2)>,
}

impl Sprites {
    const SIDE: u32 = 16;
    /// Where their middles stay.
    const ROOM: Rect = Rect::new(Vec2::splat(8.0), vec2(1264.0, 704.0));

    pub fn new(cx: &mut Tick, count: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        let speeds = Rect::centered(Vec2::ZERO, Vec2::splat(240.0));
        let bodies = (0..count).map(|_| (rng.point_in(Self::ROOM), rng.point_in(speeds))).collect();
        Self { disc: Image::soft_disc(Self::SIDE, Color::rgb8(90, 170, 255)), bodies }
    }
}

impl Scene for Sprites {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        for (position, velocity) in &mut self.bodies {
            *position += *velocity * cx.dt;
            let is_out = position.cmplt(Self::ROOM.min) | position.cmpgt(Self::ROOM.max);
            *velocity = Vec2::select(is_out, -*velocity, *velocity);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &(position, _) in &self.bodies {
            canvas.sprite(&self.disc, position);
        }
    }
}
