//! The particle workload that other engines are compared on, and its variants.

use motefield::prelude::*;

use super::SCREEN;

pub fn spread_out(count: u32) -> Emitter {
    Emitter {
        capacity: count,
        burst: count,
        source: Source { jitter: Vec2::splat(120.0), ..Source::new(SCREEN) },
        forces: vec![
            Force::Attractor { center: SCREEN.center(), strength: 60.0, reach: None },
            Force::Drag(0.1),
        ],
        look: Look::glow(Color::rgb8(24, 12, 4), 2.0),
        ..Default::default()
    }
}

pub fn programmed(count: u32) -> motefield::Result<Emitter> {
    Ok(Emitter {
        forces: Vec::new(),
        behaviour: Some(motefield::include_behaviour!("pull.wgsl")?),
        params: vec![SCREEN.center().extend(60.0).extend(0.1).into()],
        ..spread_out(count)
    })
}

pub fn colorful(count: u32) -> Emitter {
    let color = |tag: u8| Color::rgb8(tag % 4 * 10, tag / 4 % 4 * 10, tag / 16 * 10 + 1);
    let mut emitter = spread_out(count);
    emitter.look.colors = (0..64).map(|tag| Ramp::constant(color(tag))).collect();
    emitter.source.tag_spread = 63;
    emitter
}

pub fn sparse(slots: u32) -> Emitter {
    Emitter { burst: slots / 100, ..spread_out(slots) }
}

pub fn trailed(count: u32) -> Emitter {
    let mut emitter = spread_out(count);
    emitter.look.trail = 0.5;
    emitter
}

pub fn in_one_spot(count: u32) -> Emitter {
    Emitter { source: Source::new(SCREEN.center()), ..spread_out(count) }
}

pub fn textured(count: u32) -> Emitter {
    let sprites = vec![Image::soft_disc(24, Color::WHITE).into()];
    let look = Look { blend: Blend::Alpha, sprites, ..Look::glow(Color::rgb8(255, 150, 60), 24.0) };
    Emitter { look, ..spread_out(count) }
}

/// One of some discs that circle their places, in rows of eight.
pub fn disc(id: u32, seconds: f32) -> Circle {
    let home = SCREEN.size() * (vec2((id % 8) as f32, (id / 8) as f32) + 0.5) / 8.0;
    Circle::new(home + direction(seconds + id as f32) * 20.0, 16.0)
}

/// One emitter, and such discs as colliders.
pub struct Cloud {
    emitter: EmitterId,
    discs: u32,
}

impl Cloud {
    pub fn new(cx: &mut Tick, emitter: Emitter, discs: u32) -> Self {
        Self { emitter: cx.particles.add(emitter), discs }
    }
}

impl Scene for Cloud {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let seconds = cx.particles.tick() as f32 * cx.dt;
        for id in 0..self.discs {
            let disc = disc(id, seconds);
            let response = if id % 2 == 0 { Response::Bounce(0.8) } else { Response::Sense };
            cx.particles.collide(self.emitter, ColliderId(id), disc, response);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.emitter);
    }
}
