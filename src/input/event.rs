use std::path::PathBuf;

use glam::Vec2;

use super::{Button, Key};

/// One thing that a device or the window reports. Positions are in view coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// A button went down. Again without a release, it is a key repeating.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The mouse moved.
    Pointer(Vec2),
    /// The finger with this id did something.
    Touch(u64, TouchPhase, Vec2),
    /// A pad's left stick moved. Down is positive.
    Stick(Vec2),
    /// A pad was unplugged.
    PadLost,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// Something that only menus care about.
    Event(Event),
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It came down.
    Start,
    /// It slid.
    Move,
    /// It lifted, or the system took it over.
    End,
}

/// What menus and text boxes work from. Events are not recorded, so a replayed game never sees any.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A move in a menu. Its keys are fixed, so that no binding can lock the player out.
    Nav(Nav),
    /// The mouse moved here.
    Hover(Vec2),
    /// A click or a tap here.
    Click(Vec2),
    /// The wheel turned this many notches away from the player.
    Scroll(f32),
    /// A key went down or repeated.
    Key(Key),
    /// Text was typed, or an input method finished composing it.
    Text(String),
    /// An input method is composing this. It is empty when that ends.
    Composing(String),
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The window lost the keyboard, a pad in use was unplugged, or the GPU was reset: a good time to pause.
    Interrupted,
    /// The GPU was lost with the particles of a scene that has no [`rerun`](crate::scene::Scene::rerun).
    ParticlesLost,
    /// The user tried to close the window, and the scene [guards](crate::scene::Staging::guards_close) that.
    Close,
}

/// A move in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    /// An arrow key, a pad's cross or its stick, as a step along one axis. Down is positive.
    Step(i8, i8),
    /// Enter, Space, or a pad's bottom face button.
    Accept,
    /// Escape, or a pad's right face button.
    Back,
}
