//! Named actions, and the buttons that cause them.

pub use winit::event::MouseButton;
/// A key by its position, named as on a US keyboard, so that WASD is a cluster in any layout.
pub use winit::keyboard::KeyCode as Key;

/// Something that the player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    index: u8,
    name: &'static str,
}

impl Action {
    /// By default the left arrow, A, and left on a pad.
    pub const LEFT: Self = Self { index: 0, name: "left" };
    /// By default the right arrow, D, and right on a pad.
    pub const RIGHT: Self = Self { index: 1, name: "right" };
    /// By default the up arrow, W, and up on a pad.
    pub const UP: Self = Self { index: 2, name: "up" };
    /// By default the down arrow, S, and down on a pad.
    pub const DOWN: Self = Self { index: 3, name: "down" };
    /// By default Space, Enter, the left mouse button, a touch, and a pad's bottom face button.
    pub const CONFIRM: Self = Self { index: 4, name: "confirm" };
    /// By default Escape, P, and Start on a pad.
    pub const PAUSE: Self = Self { index: 5, name: "pause" };

    /// An action of your own. Replays store its `number`, and settings its `name`.
    ///
    /// # Panics
    /// If `number` is 24 or more, which in a constant is a compile error.
    pub const fn new(number: u8, name: &'static str) -> Self {
        assert!(number < 24, "a game has up to 24 actions of its own");
        Self { index: 8 + number, name }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(super) const fn bit(self) -> u32 {
        1 << self.index
    }
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button on any gamepad.
    Pad(PadButton),
    /// Any finger on the screen.
    Touch,
}

/// A gamepad's button, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say where they are")]
pub enum PadButton {
    South,
    East,
    North,
    West,
    Left,
    Right,
    Up,
    Down,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
}

/// Which buttons cause which actions.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    actions: Vec<(Action, Vec<Button>)>,
}

impl Default for Bindings {
    fn default() -> Self {
        let common =
            |first, second, pad| [Button::Key(first), Button::Key(second), Button::Pad(pad)];
        Self { actions: Vec::new() }
            .with(Action::UP, common(Key::ArrowUp, Key::KeyW, PadButton::Up))
            .with(Action::DOWN, common(Key::ArrowDown, Key::KeyS, PadButton::Down))
            .with(Action::LEFT, common(Key::ArrowLeft, Key::KeyA, PadButton::Left))
            .with(Action::RIGHT, common(Key::ArrowRight, Key::KeyD, PadButton::Right))
            .with(Action::CONFIRM, common(Key::Space, Key::Enter, PadButton::South))
            .with(Action::CONFIRM, [Button::Mouse(MouseButton::Left), Button::Touch])
            .with(Action::PAUSE, common(Key::Escape, Key::KeyP, PadButton::Start))
    }
}

impl Bindings {
    /// These bindings, with `buttons` also causing `action`.
    pub fn with(mut self, action: Action, buttons: impl IntoIterator<Item = Button>) -> Self {
        match self.actions.iter_mut().find(|(known, _)| *known == action) {
            Some((_, bound)) => bound.extend(buttons),
            None => self.actions.push((action, buttons.into_iter().collect())),
        }
        self
    }

    /// Every action, in the order that it was added.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.actions.iter().map(|&(action, _)| action)
    }

    /// The keys that cause `action`.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let buttons =
            self.actions.iter().filter(move |(known, _)| *known == action).flat_map(|it| &it.1);
        buttons.filter_map(|button| if let Button::Key(key) = button { Some(*key) } else { None })
    }

    /// Replaces the keys of `action`, and leaves its other buttons.
    pub fn set_keys(&mut self, action: Action, keys: &[Key]) {
        for (_, buttons) in self.actions.iter_mut().filter(|(known, _)| *known == action) {
            buttons.retain(|button| !matches!(button, Button::Key(_)));
            buttons.extend(keys.iter().copied().map(Button::Key));
        }
    }

    pub(super) fn caused_by(&self, button: Button) -> impl Iterator<Item = Action> {
        self.actions.iter().filter(move |(_, buttons)| buttons.contains(&button)).map(|it| it.0)
    }
}
