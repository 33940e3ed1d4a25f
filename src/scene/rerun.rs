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
