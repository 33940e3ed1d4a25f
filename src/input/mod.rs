//! Input as one small value per tick, whether it comes from a player, a bot or a replay.

mod actions;
mod event;
#[cfg(feature = "gamepad")]
mod gamepads;
mod latch;

pub use actions::{Action, Bindings, Button, Key, MouseButton, PadButton};
pub use event::{Event, Nav, Signal, TouchPhase};
#[cfg(feature = "gamepad")]
pub(crate) use gamepads::Gamepads;
use glam::{I8Vec2, I16Vec2, Vec2, vec2};
pub(crate) use latch::Latch;

/// Everything that the player did for one tick. The default is nothing at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// In steps of the view, so that the window's size cannot reach the game.
    pub(crate) pointer: I16Vec2,
    pub(crate) drag: I16Vec2,
    pub(crate) stick: I8Vec2,
    pub(crate) pointer_moved: bool,
    pub(crate) is_touch: bool,
    pub(crate) held: u32,
    pub(crate) pressed: u32,
}

impl Input {
    const POINTER_STEPS: f32 = 4.0;
    const STICK_STEPS: f32 = 127.0;

    /// Where the mouse, or the latest finger, is in the view, to a quarter of a pixel.
    pub fn pointer(&self) -> Vec2 {
        self.pointer.as_vec2() / Self::POINTER_STEPS
    }

    /// Whether the pointer has moved since the last tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// Whether the pointer is a finger.
    pub fn is_touch(&self) -> bool {
        self.is_touch
    }

    /// How far a finger has slid since the last tick. Putting it down elsewhere does not count.
    pub fn drag(&self) -> Vec2 {
        self.drag.as_vec2() / Self::POINTER_STEPS
    }

    /// Whether an action is down, or was tapped since the last tick.
    pub fn held(&self, action: Action) -> bool {
        self.held & action.bit() != 0
    }

    /// Whether an action went down since the last tick. Exactly one tick sees each press.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed & action.bit() != 0
    }

    /// Where the direction actions and a pad's left stick point, with a length of at most 1.
    pub fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.held(more)) - f32::from(self.held(less));
        let buttons = vec2(axis(Action::LEFT, Action::RIGHT), axis(Action::UP, Action::DOWN));
        (buttons + self.stick.as_vec2() / Self::STICK_STEPS).clamp_length_max(1.0)
    }

    /// This input with the pointer moved to `position`.
    pub fn pointing_at(self, position: Vec2) -> Self {
        Self { pointer: Self::quantised(position), pointer_moved: true, ..self }
    }

    /// This input with a finger slid by `distance`.
    pub fn dragging(self, distance: Vec2) -> Self {
        Self { drag: Self::quantised(distance), is_touch: true, ..self }
    }

    /// This input with the stick pushed to `tilt`.
    pub fn tilting(self, tilt: Vec2) -> Self {
        Self { stick: (tilt.clamp_length_max(1.0) * Self::STICK_STEPS).round().as_i8vec2(), ..self }
    }

    /// This input with `action` kept down.
    pub fn holding(self, action: Action) -> Self {
        Self { held: self.held | action.bit(), ..self }
    }

    /// This input with `action` just pressed.
    pub fn pressing(self, action: Action) -> Self {
        Self { pressed: self.pressed | action.bit(), ..self.holding(action) }
    }

    /// The same pointer, with nothing pressed or pushed.
    pub(crate) fn pointer_only(self) -> Self {
        Self {
            pointer: self.pointer,
            pointer_moved: self.pointer_moved,
            is_touch: self.is_touch,
            ..Self::default()
        }
    }

    fn quantised(position: Vec2) -> I16Vec2 {
        (position * Self::POINTER_STEPS).round().as_i16vec2()
    }
}
