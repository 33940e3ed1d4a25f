use glam::Vec2;

use crate::audio::Sound;
use crate::math::Rect;

/// What a scene wants of the app. It is asked again each frame, so nothing needs undoing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Staging<'a> {
    /// What becomes of the scene beneath it.
    pub beneath: Beneath,
    /// Music to loop. With `None`, that of the scene that it is shown over, if any.
    pub music: Option<&'a Sound>,
    /// Hides the cursor and keeps it in the window. Each time that this starts, the pointer is put
    /// at the position given, so that what follows the pointer does not jump.
    pub cursor: Option<Vec2>,
    /// A text box that has the focus, which turns input methods on.
    pub text_box: Option<Rect>,
    /// How fast it ticks.
    pub pace: Pace,
    /// Whether it has `panels`, which need the Cargo feature of that name.
    pub has_panels: bool,
    /// Whether closing the window only gives it an [`Event::Close`](crate::input::Event::Close), so that
    /// it can ask about unsaved work.
    pub guards_close: bool,
}

/// What becomes of the scene beneath another.
///
/// A scene that is not `Hidden` is an overlay. The top overlay is drawn over the nearest scene that
/// is not one, and overlays between them wait unseen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Beneath {
    /// It is neither ticked nor drawn.
    #[default]
    Hidden,
    /// It is drawn, and stands still: a pause.
    Frozen,
    /// It is drawn, and ticks with the pointer as its only input. Its [`Flow`](super::Flow) is
    /// ignored.
    Running,
}

/// How fast a scene ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// This many times 60 a second, if the machine can.
    Times(f32),
    /// As many as there is time for, while still drawing often enough to show progress.
    Flat,
    /// One a frame with no vsync, waiting for the GPU to finish each: for measuring.
    Lockstep,
}

impl Default for Pace {
    fn default() -> Self {
        Self::Times(1.0)
    }
}
