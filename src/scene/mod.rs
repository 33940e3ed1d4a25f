//! What a game implements, and how scenes follow each other.

mod flow;
mod host;
mod rerun;
mod staging;

use std::fmt;

pub use flow::{Change, Flow};
pub(crate) use flow::{Start, boxed};
pub use host::{Host, Preferences, WindowInfo};
pub use rerun::{Peril, Rerun};
use serde::{Deserialize, Serialize};
pub use staging::{Beneath, Pace, Staging};

use crate::audio::Audio;
use crate::input::Input;
use crate::math::StateHasher;
use crate::particles::Particles;
use crate::render::Canvas;
use crate::time::TICK;

/// One screen of a game: its state, how that changes, and how it looks.
///
/// A closure that takes a [`Canvas`] is a scene that never changes.
pub trait Scene: 'static {
    /// Advances the game by 1/60 second. To replay, it must depend only on `self` and `cx`: no wall
    /// clock, no hash-map order, and trigonometry only from [`direction`](crate::math::direction)
    /// or `libm`.
    fn tick(&mut self, cx: &mut Tick) -> Flow;

    /// Describes one frame. It may be called any number of times between ticks.
    fn draw(&self, canvas: &mut Canvas);

    /// Lays out tool panels over the frame, if its [`Staging`] has them. What they change is not
    /// recorded, so they are for tools and not for games.
    #[cfg(feature = "panels")]
    fn panels(&mut self, _ui: &mut egui::Ui, _host: &mut Host) {}

    /// What it wants of the app just now: music, the cursor, and its place in the stack.
    fn staging(&self) -> Staging<'_> {
        Staging::default()
    }

    /// The score, and whether the run is over.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Names and values to show under the score in the result.
    fn details(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Adds the scene's state to the run's hash. The particles are already in it.
    fn hash(&self, _hasher: &mut StateHasher) {}

    /// What a good player would do next. It drives [`Pilot::Bot`](crate::Pilot::Bot).
    fn bot(&self) -> Input {
        Input::default()
    }

    /// Saves what must not be lost.
    fn rescue(&self, _peril: Peril) {}

    /// How to bring its particles back exactly, if they are lost with the GPU. A recorded game has
    /// this already. With `None`, each emitter starts again from its burst, and the top scene gets
    /// [`Event::ParticlesLost`](crate::input::Event::ParticlesLost).
    fn rerun(&self) -> Option<Rerun> {
        None
    }
}

impl Scene for Box<dyn Scene> {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        (**self).tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        (**self).draw(canvas);
    }

    #[cfg(feature = "panels")]
    fn panels(&mut self, ui: &mut egui::Ui, host: &mut Host) {
        (**self).panels(ui, host);
    }

    fn staging(&self) -> Staging<'_> {
        (**self).staging()
    }

    fn status(&self) -> Status {
        (**self).status()
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        (**self).details()
    }

    fn hash(&self, hasher: &mut StateHasher) {
        (**self).hash(hasher);
    }

    fn bot(&self) -> Input {
        (**self).bot()
    }

    fn rescue(&self, peril: Peril) {
        (**self).rescue(peril);
    }

    fn rerun(&self) -> Option<Rerun> {
        (**self).rerun()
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
    /// The seconds that a tick lasts: always 1/60.
    pub dt: f32,
    /// The seed that this scene was started with.
    pub seed: u64,
    /// The scene's particles.
    pub particles: &'a mut Particles,
    /// Where to ask for sound effects.
    pub audio: &'a mut Audio,
    /// The machine and the player's preferences, for menus. A recorded game gets a blank one.
    pub host: &'a mut Host,
}

impl<'a> Tick<'a> {
    /// A context for ticking a scene by hand.
    pub fn new(
        input: Input,
        seed: u64,
        particles: &'a mut Particles,
        audio: &'a mut Audio,
        host: &'a mut Host,
    ) -> Self {
        Self { input, dt: TICK, seed, particles, audio, host }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
