use std::collections::VecDeque;

use super::theme;
use crate::audio::Sound;
use crate::error::Result;
use crate::render::Canvas;
use crate::scene::{Flow, Pace, Scene, Staging, Tick};

/// One piece of work for a [`Preload`].
pub struct Task(Box<dyn FnOnce() -> Result<()>>);

impl Task {
    /// A task that runs `work`.
    pub fn new(work: impl FnOnce() -> Result<()> + 'static) -> Self {
        Self(Box::new(work))
    }
}

impl From<&Sound> for Task {
    /// A task that decodes the sound.
    fn from(sound: &Sound) -> Self {
        let sound = sound.clone();
        Self::new(move || sound.preload())
    }
}

type Next = Box<dyn FnOnce(&mut Tick) -> Flow>;

/// A scene that works through tasks under a progress bar. If one fails, it shows why and goes no
/// further.
pub struct Preload {
    tasks: VecDeque<Task>,
    total: usize,
    failure: Option<String>,
    next: Option<Next>,
}

impl Preload {
    /// When the tasks are done, it does what `next` says: usually a [`Flow::replace`].
    pub fn new(
        tasks: impl IntoIterator<Item = Task>,
        next: impl FnOnce(&mut Tick) -> Flow + 'static,
    ) -> Self {
        let tasks: VecDeque<_> = tasks.into_iter().collect();
        Self { total: tasks.len(), tasks, failure: None, next: Some(Box::new(next)) }
    }
}

impl Scene for Preload {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if self.failure.is_some() {
            return Flow::Continue;
        }
        let Some(Task(work)) = self.tasks.pop_front() else {
            return self.next.take().map_or(Flow::pop(), |next| next(cx));
        };
        self.failure =
            work().inspect_err(|error| log::error!("{error}")).err().map(|error| error.to_string());
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let done = 1.0 - self.tasks.len() as f32 / self.total.max(1) as f32;
        theme::waiting(canvas, done, self.failure.as_deref().unwrap_or("Loading"));
    }

    fn staging(&self) -> Staging<'_> {
        let is_working = !self.tasks.is_empty() && self.failure.is_none();
        Staging {
            pace: if is_working { Pace::Flat } else { Pace::default() },
            ..Staging::default()
        }
    }
}
