//! The sprite workload that other engines are compared on: see `docs/performance.md`.

use motefield::prelude::*;

/// A sprite that bounces off the edges of the screen.
pub struct Body {
    pub position: Vec2,
    velocity: Vec2,
}

impl Body {
    pub const SIDE: u32 = 16;
    /// Where their middles stay.
    const ROOM: Rect = Rect::new(Vec2::splat(8.0), vec2(1264.0, 704.0));

    pub fn new(rng: &mut Rng) -> Self {
        let speeds = Rect::centered(Vec2::ZERO, Vec2::splat(240.0));
        Self { position: rng.point_in(Self::ROOM), velocity: rng.point_in(speeds) }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.position += self.velocity * seconds;
        let is_out = self.position.cmplt(Self::ROOM.min) | self.position.cmpgt(Self::ROOM.max);
        self.velocity = Vec2::select(is_out, -self.velocity, self.velocity);
    }
}

pub struct Sprites {
    disc: Image,
    bodies: Vec<Body>,
}

impl Sprites {
    pub fn new(cx: &mut Tick, count: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        let bodies = (0..count).map(|_| Body::new(&mut rng)).collect();
        Self { disc: Image::soft_disc(Body::SIDE, Color::rgb8(90, 170, 255)), bodies }
    }
}

impl Scene for Sprites {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.bodies.iter_mut().for_each(|body| body.advance(cx.dt));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        for body in &self.bodies {
            canvas.sprite(&self.disc, body.position);
        }
    }
}
