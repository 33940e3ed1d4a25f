//! What a game implements.

use std::fmt;

use crate::input::Input;
use crate::math::StateHasher;
use crate::particles::Particles;
use crate::render::Canvas;

/// One screen of a game: its state, how that changes, and how it looks.
///
/// A closure that takes a [`Canvas`] is a scene that never changes.
pub trait Scene: 'static {
    /// Advances the game by 1/60 second. It must depend only on `self` and `cx`: no wall clock, no
    /// hash-map order, and trigonometry only from [`direction`](crate::math::direction) or `libm`.
    fn tick(&mut self, cx: &mut Tick) -> Flow;

    /// Describes one frame. It may be called any number of times between ticks.
    fn draw(&self, canvas: &mut Canvas);

    /// The score, and whether the run is over.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Adds the scene's state to the run's hash. The particles are already in it.
    fn hash(&self, _hasher: &mut StateHasher) {}

    /// What a good player would do next. It drives [`Pilot::Bot`](crate::Pilot::Bot).
    fn bot(&self) -> Input {
        Input::default()
    }

    /// Whether the cursor should be hidden and kept inside the window.
    fn captures_cursor(&self) -> bool {
        false
    }
}

impl<F: Fn(&mut Canvas) + 'static> Scene for F {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        self(canvas);
    }
}

/// All that a scene may use while it starts or ticks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// What the player did.
    pub input: Input,
    /// The scene's particles.
    pub particles: &'a mut Particles,
    /// The seed that this scene was started with.
    pub seed: u64,
}

impl<'a> Tick<'a> {
    /// A context for ticking a scene by hand, as a test would.
    pub fn new(input: Input, particles: &'a mut Particles, seed: u64) -> Self {
        Self { input, particles, seed }
    }
}

/// Builds a scene.
pub(crate) type Start = Box<dyn FnOnce(&mut Tick) -> Box<dyn Scene>>;

pub(crate) fn boxed<S: Scene>(start: impl FnOnce(&mut Tick) -> S + 'static) -> Start {
    Box::new(|cx| Box::new(start(cx)))
}

/// What happens after a tick.
#[must_use]
pub enum Flow {
    /// The scene goes on.
    Continue,
    /// Another scene takes over: see [`Flow::replace`].
    Replace(NextScene),
    /// The app ends.
    Quit,
}

/// A scene that has yet to start.
pub struct NextScene {
    pub(crate) seed: u64,
    pub(crate) start: Start,
}

impl Flow {
    /// Ends this scene, with all its particles and reports, and starts another with `seed`.
    pub fn replace<S: Scene>(seed: u64, start: impl FnOnce(&mut Tick) -> S + 'static) -> Self {
        Self::Replace(NextScene { seed, start: boxed(start) })
    }
}

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The points so far.
    pub score: u64,
    /// Whether it is over.
    pub outcome: Outcome,
}

/// Whether a run is over, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// It goes on.
    #[default]
    Running,
    /// The player lost.
    Lost,
    /// The player won.
    Won,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
