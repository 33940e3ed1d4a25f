//! Input as one small value per tick, whether it comes from a player or a bot.

mod latch;

use glam::{I16Vec2, Vec2, vec2};
pub(crate) use latch::Latch;

/// Something that the player can ask for. Keys are bound by position, whatever the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The left arrow, or A.
    Left,
    /// The right arrow, or D.
    Right,
    /// The up arrow, or W.
    Up,
    /// The down arrow, or S.
    Down,
    /// Enter, Space, or the left mouse button.
    Confirm,
    /// Escape, or P.
    Pause,
    /// Q.
    Quit,
}

impl Action {
    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Everything that the player did for one tick. The default is nothing at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// In steps of the view, so that the window's size cannot reach the game.
    pointer: I16Vec2,
    pointer_moved: bool,
    held: u16,
    pressed: u16,
    lost_focus: bool,
}

impl Input {
    const POINTER_STEPS: f32 = 4.0;

    /// Where the pointer is in the view, to a quarter of a pixel.
    pub fn pointer(&self) -> Vec2 {
        self.pointer.as_vec2() / Self::POINTER_STEPS
    }

    /// Whether the pointer has moved since the last tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// Whether an action is down, or was tapped since the last tick.
    pub fn held(&self, action: Action) -> bool {
        self.held & action.bit() != 0
    }

    /// Whether an action went down since the last tick. Exactly one tick sees each press.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed & action.bit() != 0
    }

    /// Whether the window lost the keyboard since the last tick: a good time to pause.
    pub fn lost_focus(&self) -> bool {
        self.lost_focus
    }

    /// The unit vector of the held direction keys, or zero.
    pub fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.held(more)) - f32::from(self.held(less));
        vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down)).normalize_or_zero()
    }

    /// This input with the pointer moved to `position`.
    pub fn pointing_at(self, position: Vec2) -> Self {
        let pointer = (position * Self::POINTER_STEPS).round().as_i16vec2();
        Self { pointer, pointer_moved: true, ..self }
    }

    /// This input with `action` kept down.
    pub fn holding(self, action: Action) -> Self {
        Self { held: self.held | action.bit(), ..self }
    }

    /// This input with `action` just pressed.
    pub fn pressing(self, action: Action) -> Self {
        Self { pressed: self.pressed | action.bit(), ..self.holding(action) }
    }
}
