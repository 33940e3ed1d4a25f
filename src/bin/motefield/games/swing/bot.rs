//! A player who has a habit, and imagines breaking it at different moments to see which goes best.

use motefield::prelude::*;

use super::hook::{self, Grip};
use super::things::Thing;
use super::{CEILING, FLOOR, GRAVITY, Swing, hamster};

const HORIZON: u32 = 130;
/// The ticks after which it imagines pressing or letting go.
const MOMENTS: [u32; 14] = [0, 1, 3, 6, 9, 13, 17, 22, 28, 35, 43, 52, 64, 80];
const MONSTER_RADIUS: f32 = 34.0;

/// The hamster and its hook, near enough.
#[derive(Clone, Copy)]
struct Flight {
    position: Vec2,
    velocity: Vec2,
    grip: Grip,
    anchor: Vec2,
    length: f32,
}

impl Flight {
    fn of(game: &Swing) -> Self {
        let (body, hook) = (game.body(), &game.hook);
        Self {
            position: body.position,
            velocity: body.velocity,
            grip: hook.grip,
            anchor: hook.anchor,
            length: hook.length,
        }
    }

    fn is_holding(&self) -> bool {
        !matches!(self.grip, Grip::Idle)
    }

    /// Throw once it is falling through the middle of the sky, and let go on the way up.
    fn habit(&self) -> bool {
        match self.grip {
            Grip::Idle => self.velocity.y > 0.0 && self.position.y + 0.3 * self.velocity.y > 330.0,
            _ => {
                self.position.x - self.anchor.x < 0.45 * self.length
                    && !(self.velocity.x < 30.0 && self.position.x > self.anchor.x)
            }
        }
    }

    fn tick(&mut self, holds: bool) {
        let arm = self.position - self.anchor;
        match (&mut self.grip, holds) {
            (Grip::Idle, true) => {
                (self.grip, self.anchor, self.length) =
                    (Grip::Flying, hook::anchor_for(self.position), hook::SPEED)
            }
            (Grip::Flying, true) if self.length + hook::SPEED >= arm.length() => {
                (self.grip, self.length) =
                    (Grip::Latched { swept: 0.0 }, arm.length().max(hook::SHORTEST));
            }
            (Grip::Flying, true) => self.length += hook::SPEED,
            (Grip::Latched { swept }, true) => {
                *swept += hook::sweep(arm, self.length, self.velocity)
            }
            (&mut Grip::Latched { swept }, false) => {
                (self.grip, self.velocity) = (Grip::Idle, self.velocity + hook::boost(arm, swept))
            }
            (_, false) => self.grip = Grip::Idle,
        }
        self.velocity = hamster::dragged(self.velocity) + Vec2::Y * GRAVITY * TICK;
        if let Grip::Latched { .. } = self.grip {
            let held = (arm + self.velocity * TICK).clamp_length_max(self.length);
            self.velocity = (held - arm) / TICK;
        }
        self.position += self.velocity * TICK;
        if self.position.y < CEILING + hamster::RADIUS && self.velocity.y < 0.0 {
            self.velocity.y *= -hamster::REBOUND;
        }
    }

    /// How good it is to change the button after `moment` ticks, and then follow the habit.
    fn worth(mut self, moment: u32, things: &[Thing], invincible: u32) -> f32 {
        let (was_holding, mut worth) = (self.is_holding(), 0.0);
        for tick in 0..HORIZON {
            // A few ticks of the change, before the habit can undo it.
            self.tick(if tick < moment {
                was_holding
            } else if tick < moment + 8 {
                !was_holding
            } else {
                self.habit()
            });
            let soon = (2 * HORIZON - tick) as f32;
            if self.position.y > FLOOR - 15.0 {
                return worth - 100.0 * soon;
            }
            for thing in things {
                let (at, scale) = thing.pose_in(tick as f32 * TICK);
                let gap = at.distance(self.position) - hamster::RADIUS - MONSTER_RADIUS * scale;
                let is_threat = thing.kind.is_monster() && invincible < tick + 10;
                worth += if is_threat {
                    -soon * (1.0 - gap / 22.0).max(0.0)
                } else {
                    25.0 * f32::from(gap < -8.0)
                };
            }
        }
        let energy = self.velocity.length_squared() / (2.0 * GRAVITY) - self.position.y;
        worth + 0.4 * self.position.x + energy.min(-60.0)
    }
}

fn button(game: &Swing, holds: bool) -> Input {
    match (holds, game.hook.grip) {
        (true, Grip::Idle) => Input::default().pressing(Action::CONFIRM),
        (true, _) => Input::default().holding(Action::CONFIRM),
        (false, _) => Input::default(),
    }
}

pub fn press(game: &Swing) -> Input {
    let flight = Flight::of(game);
    let worths =
        MOMENTS.map(|moment| flight.worth(moment, &game.things.all, game.hamster.invincible));
    let changes_now = worths[1..].iter().all(|&later| later < worths[0]);
    button(game, flight.is_holding() != changes_now)
}

#[cfg(test)]
pub fn by_habit(game: &Swing) -> Input {
    button(game, Flight::of(game).habit())
}
