//! The hook and its rope.

use motefield::physics::{Body, BodyId, Motion, Physics, RopeId};
use motefield::prelude::*;

use super::art::Art;
use super::{CEILING, FLOOR};
use crate::games::place;

/// Pixels a tick, out and back.
pub const SPEED: f32 = 42.0;
/// A shorter rope would pin the hamster to the ceiling.
pub const SHORTEST: f32 = 150.0;
const BOOST: f32 = 130.0;
/// How far round a taut rope must go for any boost, and for all of it, in radians.
const EARNING: (f32, f32) = (0.15, 0.7);
/// The first swing lets go by itself this far past the bottom, unless the player has taken over.
const OPENING_RELEASE: f32 = 0.5;

pub enum Twang {
    Thrown,
    Latched,
    /// With the share of the full boost that the swing earned.
    Released {
        boost: f32,
    },
}

#[derive(Clone, Copy)]
pub enum Grip {
    /// It is in, or on its way in.
    Idle,
    Flying,
    /// With how far round the hamster has swung forward on a taut rope.
    Latched {
        swept: f32,
    },
}

pub struct Hook {
    pub grip: Grip,
    pub anchor: Vec2,
    /// How much rope is out.
    pub length: f32,
    pub is_opening: bool,
    tie: Option<(BodyId, RopeId)>,
}

/// Where a hook thrown from `position` catches: up and forward at 45 degrees.
pub fn anchor_for(position: Vec2) -> Vec2 {
    vec2(position.x + position.y - CEILING, CEILING)
}

/// The angle that a tick at `velocity` adds to a swing, if the rope is taut.
pub fn sweep(arm: Vec2, length: f32, velocity: Vec2) -> f32 {
    if arm.length() < length * 0.99 {
        0.0
    } else {
        velocity.perp_dot(arm) / arm.length_squared() * TICK
    }
}

/// What letting go adds to the velocity: along the tangent, and nothing for a mere tap.
pub fn boost(arm: Vec2, swept: f32) -> Vec2 {
    let earned = ((swept - EARNING.0) / (EARNING.1 - EARNING.0)).clamp(0.0, 1.0);
    -arm.normalize_or_zero().perp() * BOOST * earned
}

impl Hook {
    /// Already caught, so that a run starts with a swing.
    pub fn hung(physics: &mut Physics, hamster: BodyId) -> Self {
        let position = physics.body(hamster).position;
        let anchor = anchor_for(position);
        let mut hook =
            Self { grip: Grip::Flying, anchor, length: 0.0, is_opening: true, tie: None };
        hook.latch(physics, hamster, anchor.distance(position));
        hook
    }

    pub fn tick(&mut self, physics: &mut Physics, hamster: BodyId, input: &Input) -> Option<Twang> {
        let Body { position, velocity, .. } = physics.body(hamster);
        let arm = position - self.anchor;
        self.is_opening &= !input.held(Action::CONFIRM) && arm.x < self.length * OPENING_RELEASE;
        match (&mut self.grip, input.held(Action::CONFIRM) || self.is_opening) {
            (Grip::Idle, true) if input.pressed(Action::CONFIRM) => {
                (self.grip, self.anchor, self.length) = (Grip::Flying, anchor_for(position), SPEED);
                return Some(Twang::Thrown);
            }
            (Grip::Idle, _) => self.length = (self.length - 1.5 * SPEED).max(0.0),
            (Grip::Flying, false) => self.grip = Grip::Idle,
            (Grip::Flying, true) if self.length + SPEED >= arm.length() => {
                self.latch(physics, hamster, arm.length());
                return Some(Twang::Latched);
            }
            (Grip::Flying, true) => self.length += SPEED,
            (Grip::Latched { swept }, true) => {
                *swept = (*swept + sweep(arm, self.length, velocity)).max(0.0)
            }
            (&mut Grip::Latched { swept }, false) => {
                self.drop(physics);
                physics.set_velocity(hamster, velocity + boost(arm, swept));
                return Some(Twang::Released { boost: boost(arm, swept).length() / BOOST });
            }
        }
        None
    }

    /// Lets go with no boost.
    pub fn drop(&mut self, physics: &mut Physics) {
        if let Some((peg, rope)) = self.tie.take() {
            physics.untie(rope);
            physics.remove(peg);
        }
        (self.grip, self.is_opening) = (Grip::Idle, false);
    }

    fn latch(&mut self, physics: &mut Physics, hamster: BodyId, distance: f32) {
        (self.grip, self.length) = (Grip::Latched { swept: 0.0 }, distance.max(SHORTEST));
        let peg = physics.add(Body::new(Motion::Fixed, self.anchor), []);
        self.tie =
            Some((peg, physics.tie([(peg, Vec2::ZERO), (hamster, Vec2::ZERO)], self.length)));
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.anchor -= origin;
    }

    pub fn draw(&self, canvas: &mut Canvas, hamster: Vec2, art: &Art) {
        let (reach, back) = (self.anchor - hamster, 1.0 - canvas.progress());
        let length = match self.grip {
            Grip::Idle => {
                draw_aim(canvas, hamster);
                self.length
            }
            Grip::Flying => self.length - SPEED * back,
            Grip::Latched { .. } => reach.length(),
        };
        if length > 0.0 {
            let size = vec2(2.0 * (length.min(reach.length()) + 10.0), art.rope.size().y as f32);
            place(canvas, &art.rope, hamster)
                .size(size)
                .keep_ends(12, 0, 68, 0)
                .pivot(0.0, 0.5)
                .rotated(angle_of(reach));
        }
    }
}

/// Dots along the next throw. They turn red when a swing from here would reach the ground.
fn draw_aim(canvas: &mut Canvas, hamster: Vec2) {
    let anchor = anchor_for(hamster);
    let distance = anchor.distance(hamster);
    let danger = ((CEILING + distance - FLOOR + 110.0) / 70.0).clamp(0.0, 1.0);
    let color = Color::WHITE.faded(0.45).lerp(Color::hex(0xff5050), danger);
    for step in 2..(distance / 28.0) as u32 {
        canvas.circle(hamster.move_towards(anchor, 28.0 * step as f32), 2.2, color);
    }
}
