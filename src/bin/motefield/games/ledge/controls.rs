//! What the player asks of the hero, from any device.

use motefield::prelude::*;

/// How far a finger goes for a full run, a jump or a pound, in view pixels.
const THROW: f32 = 26.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub jump: bool,
    pub down: bool,
}

/// A stick that is wherever the finger came down.
#[derive(Default)]
pub struct Thumb(Vec2);

impl Controls {
    pub fn read(input: &Input, Thumb(tilt): &mut Thumb) -> Self {
        let is_pressing = input.held(Action::CONFIRM);
        let is_touching = is_pressing && input.is_touch();
        *tilt = if is_touching {
            (*tilt + input.drag() / THROW).clamp(Vec2::splat(-1.4), Vec2::splat(1.4))
        } else {
            Vec2::ZERO
        };
        let way = input.direction();
        Self {
            // So that a diagonal of keys is a full run.
            run: (way.x * 1.5 + tilt.x).clamp(-1.0, 1.0),
            jump: (is_pressing && !is_touching) || input.held(Action::UP) || tilt.y < -1.0,
            down: way.y > 0.65 || tilt.y > 1.0,
        }
    }

    pub fn into_input(self) -> Input {
        let buttons = [
            (self.run < 0.0, Action::LEFT),
            (self.run > 0.0, Action::RIGHT),
            (self.jump, Action::CONFIRM),
            (self.down, Action::DOWN),
        ];
        buttons.into_iter().filter(|it| it.0).map(|it| it.1).fold(Input::default(), Input::holding)
    }
}
