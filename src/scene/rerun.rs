use super::{Scene, Start, Tick, boxed};
use crate::input::Input;

/// A way to give new particles all the commands that a scene has given its own: see
/// [`Scene::rerun`].
pub struct Rerun {
    pub(crate) start: Start,
    pub(crate) inputs: Vec<Input>,
}

impl Rerun {
    /// `start` builds the scene as it first was, and `inputs` are those of all its ticks since.
    pub fn new<S: Scene>(start: impl FnOnce(&mut Tick) -> S + 'static, inputs: Vec<Input>) -> Self {
        Self { start: boxed(start), inputs }
    }
}

/// Why a scene is asked to [`rescue`](Scene::rescue) itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peril {
    /// The GPU has been lost. The scene will probably go on.
    DeviceLost,
    /// The program is ending in a panic.
    Panic,
    /// The system may be ending the program, so that [`run`](crate::run) never returns: a page is
    /// closing or hidden, or macOS is quitting it. A hidden page can come back, and the scene goes on.
    Closing,
}
