use glam::Vec2;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Action, Input};

/// Collects a window's events until a tick takes them.
#[derive(Debug, Default)]
pub struct Latch {
    down: Vec<Button>,
    next: Input,
    has_focus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl Button {
    fn action(self) -> Option<Action> {
        use KeyCode::*;
        Some(match self {
            Self::Key(ArrowLeft | KeyA) => Action::Left,
            Self::Key(ArrowRight | KeyD) => Action::Right,
            Self::Key(ArrowUp | KeyW) => Action::Up,
            Self::Key(ArrowDown | KeyS) => Action::Down,
            Self::Key(Enter | NumpadEnter | Space) | Self::Mouse(MouseButton::Left) => {
                Action::Confirm
            }
            Self::Key(Escape | KeyP) => Action::Pause,
            Self::Key(KeyQ) => Action::Quit,
            _ => return None,
        })
    }
}

impl Latch {
    pub fn key(&mut self, key: KeyCode, is_down: bool) {
        self.button(Button::Key(key), is_down);
    }

    pub fn mouse(&mut self, button: MouseButton, is_down: bool) {
        self.button(Button::Mouse(button), is_down);
    }

    pub fn pointer(&mut self, in_view: Vec2) {
        self.next = self.next.pointing_at(in_view);
    }

    /// Without the focus no release would arrive, so everything is released when it goes.
    pub fn focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.down.clear();
            self.next.lost_focus |= self.has_focus;
        }
        self.has_focus = has_focus;
    }

    /// The input for one tick.
    pub fn take(&mut self) -> Input {
        let rest = Input { pointer: self.next.pointer, ..Input::default() };
        let events = std::mem::replace(&mut self.next, rest);
        self.down.iter().filter_map(|button| button.action()).fold(events, Input::holding)
    }

    fn button(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.down.retain(|&held| held != button);
        } else if let Some(action) = button.action().filter(|_| !self.down.contains(&button)) {
            self.down.push(button);
            self.next = self.next.pressing(action);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_is_seen_once() {
        let mut latch = Latch::default();
        latch.key(KeyCode::Space, true);
        latch.key(KeyCode::Space, false);
        assert_eq!(latch.take(), Input::default().pressing(Action::Confirm));
        assert_eq!(latch.take(), Input::default());
    }

    #[test]
    fn key_repeat_is_not_a_press_and_either_key_keeps_an_action_down() {
        let mut latch = Latch::default();
        latch.key(KeyCode::KeyA, true);
        latch.key(KeyCode::ArrowLeft, true);
        latch.take();
        latch.key(KeyCode::KeyA, true);
        latch.key(KeyCode::ArrowLeft, false);
        assert_eq!(latch.take(), Input::default().holding(Action::Left));
    }

    #[test]
    fn losing_the_focus_releases_everything() {
        let mut latch = Latch::default();
        latch.focus(true);
        latch.key(KeyCode::KeyW, true);
        latch.take();
        latch.focus(false);
        let input = latch.take();
        assert!(input.lost_focus() && !input.held(Action::Up));
    }
}
