//! What matter can push: crates, boats and the wheel. And the paddle that pushes it.

use std::f32::consts::PI;

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;
use motefield::shell::theme;

use super::SCREEN;

/// Past this many, the oldest crate or boat goes.
const MOST: usize = 40;
const CRATE: f32 = 38.0;
const HULL: [Vec2; 4] =
    [vec2(-54.0, -16.0), vec2(-34.0, 16.0), vec2(34.0, 16.0), vec2(54.0, -16.0)];
const PLANK: f32 = 4.0;
const SPOKE: f32 = 72.0;
const PADDLE: f32 = 24.0;
/// In pixels a tick. Any faster, and it would throw all the water out of the lake.
const STIRRING: f32 = 14.0;
const WOOD: Color = Color::hex(0xc08a4a);
const DARK_WOOD: Color = Color::hex(0x5c3618);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Crate,
    Boat,
    Wheel,
    Paddle,
}

#[derive(Default)]
pub struct Things {
    all: Vec<(Kind, BodyId)>,
}

fn spokes() -> [Vec2; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|it| direction(it * PI / 4.0) * SPOKE)
}

impl Kind {
    fn colliders(self) -> Vec<Collider> {
        let (mut all, density) = match self {
            Self::Crate => (vec![Collider::rect(Vec2::splat(CRATE))], 0.24),
            Self::Boat => {
                (HULL.array_windows().map(|&[a, b]| Collider::capsule(a, b, PLANK)).collect(), 1.1)
            }
            Self::Wheel => (spokes().map(|it| Collider::capsule(-it, it, PLANK)).into(), 1.0),
            Self::Paddle => (vec![Collider::circle(PADDLE)], 1.0),
        };
        all.iter_mut().for_each(|it| it.density = density);
        all
    }

    pub fn draw(self, layer: &mut Layer, center: Vec2, angle: f32, scale: f32) {
        let at = |local: Vec2| center + direction(angle).rotate(local) * scale;
        let mut line = |start, end, width: f32, color| {
            _ = layer.line(at(start), at(end), width * scale, color)
        };
        match self {
            Self::Crate => {
                let square = Rect::centered(center, Vec2::splat(CRATE + 2.0) * scale);
                layer.rect(square, WOOD).rounded(3.0 * scale).rotated(angle);
                layer
                    .rect(square.grown(-2.0 * scale), DARK_WOOD)
                    .outline(4.0 * scale)
                    .rounded(2.0 * scale)
                    .rotated(angle);
                for corner in [vec2(14.0, 14.0), vec2(14.0, -14.0)] {
                    layer.line(at(corner), at(-corner), 3.5 * scale, DARK_WOOD);
                }
            }
            Self::Boat => {
                for row in 0..12 {
                    let (y, width) = (row as f32 * 4.0 - 72.0, row as f32 * 3.4);
                    line(vec2(1.0, y), vec2(2.0 + width, y), 5.5, Color::hex(0xf4ecd8));
                }
                line(vec2(-2.0, 0.0), vec2(-2.0, -78.0), 4.0, DARK_WOOD);
                for (row, color) in [0xd8503c, 0xf4ecd8, 0xb03c2c, 0x8c2e22].into_iter().enumerate()
                {
                    let side = HULL[0].lerp(HULL[1], row as f32 / 3.0);
                    line(side, side * vec2(-1.0, 1.0), 12.0, Color::hex(color));
                }
            }
            Self::Wheel => {
                spokes().into_iter().for_each(|it| line(-it, it, 2.0 * PLANK + 4.0, DARK_WOOD));
                spokes().into_iter().for_each(|it| line(-it, it, 2.0 * PLANK - 1.0, WOOD));
                layer.circle(center, 0.6 * SPOKE * scale, DARK_WOOD).outline(4.0 * scale);
                layer.circle(center, 11.0 * scale, DARK_WOOD);
            }
            Self::Paddle => {
                layer.circle(center, (PADDLE + 1.0) * scale, theme::TEXT);
                layer.circle(center, 0.6 * PADDLE * scale, theme::ACCENT).outline(4.0 * scale);
            }
        }
    }
}

impl Things {
    pub fn add(&mut self, physics: &mut Physics, kind: Kind, at: Vec2) {
        let oldest = self.all.iter().position(|it| matches!(it.0, Kind::Crate | Kind::Boat));
        if let Some(index) = oldest.filter(|_| self.all.len() >= MOST) {
            physics.remove(self.all.remove(index).1);
        }
        let motion = if kind == Kind::Paddle { Motion::Kinematic } else { Motion::Dynamic };
        let body = physics.add(Body::new(motion, at), kind.colliders());
        if kind == Kind::Wheel {
            let axle = physics.add(Body::new(Motion::Fixed, at), []);
            physics.tie([(axle, Vec2::ZERO), (body, Vec2::ZERO)], 0.0);
        }
        self.all.push((kind, body));
    }

    /// Moves the paddle towards a place, or with none takes it out.
    pub fn stir(&mut self, physics: &mut Physics, towards: Option<Vec2>) {
        match (self.all.iter().find(|it| it.0 == Kind::Paddle), towards) {
            (Some(&(_, paddle)), Some(to)) => {
                physics.move_to(paddle, physics.body(paddle).position.move_towards(to, STIRRING));
            }
            (None, Some(at)) => self.add(physics, Kind::Paddle, at),
            (_, None) => self.remove_if(physics, |kind, _| kind == Kind::Paddle),
        }
    }

    pub fn erase(&mut self, physics: &mut Physics, eraser: Circle) {
        self.remove_if(physics, |_, at| eraser.overlaps(Circle::new(at, CRATE / 2.0)));
    }

    pub fn drop_the_lost(&mut self, physics: &mut Physics) {
        self.remove_if(physics, |_, at| !SCREEN.grown(400.0).contains(at));
    }

    fn remove_if(&mut self, physics: &mut Physics, goes: impl Fn(Kind, Vec2) -> bool) {
        self.all.retain(|&(kind, body)| {
            let stays = !goes(kind, physics.body(body).position);
            if !stays {
                physics.remove(body);
            }
            stays
        });
    }

    pub fn couple(&self, physics: &mut Physics, particles: &mut Particles, emitter: EmitterId) {
        self.all.iter().for_each(|&(_, body)| physics.couple(body, particles, emitter));
    }

    pub fn draw(&self, canvas: &mut Canvas, physics: &Physics, is_shown: impl Fn(Kind) -> bool) {
        let (progress, lag) = (canvas.progress(), canvas.lag());
        for &(kind, body) in self.all.iter().filter(|it| is_shown(it.0)) {
            let Body { angle, spin, .. } = physics.body(body);
            kind.draw(canvas, physics.shown_at(body, progress), angle - spin * lag, 1.0);
        }
    }

    #[cfg(test)]
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = BodyId> {
        self.all.iter().filter(move |it| it.0 == kind).map(|it| it.1)
    }
}
