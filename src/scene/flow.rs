use super::{Scene, Tick};

/// Builds a scene.
pub(crate) type Start = Box<dyn FnOnce(&mut Tick) -> Box<dyn Scene>>;

pub(crate) fn boxed<S: Scene>(start: impl FnOnce(&mut Tick) -> S + 'static) -> Start {
    Box::new(|cx| Box::new(start(cx)))
}

/// What happens after a tick. Scenes form a stack, and each has particles of its own.
///
/// Unless it is `Continue`, the scene's particles are [held](crate::particles::Particles::hold) for
/// that tick.
#[must_use]
pub enum Flow {
    /// The scene goes on.
    Continue,
    /// The stack changes: see [`push`](Self::push), [`pop`](Self::pop) and
    /// [`replace`](Self::replace).
    Change(Change),
    /// The app ends.
    Quit,
}

/// A change to the stack of scenes.
pub struct Change {
    pub(crate) pops: bool,
    pub(crate) start: Option<Start>,
    pub(crate) seed: Option<u64>,
    pub(crate) fades: bool,
}

impl Flow {
    /// Starts a scene on top of this one.
    pub fn push<S: Scene>(start: impl FnOnce(&mut Tick) -> S + 'static) -> Self {
        Self::change(false, Some(boxed(start)))
    }

    /// Ends this scene, and goes back to the one beneath. With none there, the app ends.
    pub fn pop() -> Self {
        Self::change(true, None)
    }

    /// Ends this scene, with all its particles and reports, and starts another in its place.
    pub fn replace<S: Scene>(start: impl FnOnce(&mut Tick) -> S + 'static) -> Self {
        Self::change(true, Some(boxed(start)))
    }

    /// Gives the new scene this seed, and not the current scene's.
    pub fn seeded(self, seed: u64) -> Self {
        self.edited(|change| change.seed = Some(seed))
    }

    /// Makes the change through a short fade to black.
    pub fn faded(self) -> Self {
        self.edited(|change| change.fades = true)
    }

    fn change(pops: bool, start: Option<Start>) -> Self {
        Self::Change(Change { pops, start, seed: None, fades: false })
    }

    fn edited(mut self, edit: impl FnOnce(&mut Change)) -> Self {
        if let Self::Change(change) = &mut self {
            edit(change);
        }
        self
    }
}
