use std::collections::VecDeque;
use std::hash::Hasher;
use std::rc::Rc;

use super::Checkpoint;
use crate::audio::Audio;
use crate::input::Input;
use crate::math::StateHasher;
use crate::particles::Particles;
use crate::render::Canvas;
use crate::scene::{Flow, Host, Rerun, Scene, Tick};

type Start = Rc<dyn Fn(&mut Tick) -> Box<dyn Scene>>;

/// A game that can see nothing but its seed and its input, and whose state can be hashed without
/// waiting for the particles.
pub struct Sealed {
    pub game: Box<dyn Scene>,
    pub ticks: u64,
    start: Start,
    blank: Host,
    /// The game's half of each hash whose other half is on its way.
    awaited: VecDeque<(u64, StateHasher)>,
}

impl Sealed {
    pub fn new(cx: &mut Tick, start: impl Fn(&mut Tick) -> Box<dyn Scene> + 'static) -> Self {
        cx.particles.versions.pin();
        let mut blank = Host::default();
        let game =
            start(&mut Tick::new(Input::default(), cx.seed, cx.particles, cx.audio, &mut blank));
        Self { game, ticks: 0, start: Rc::new(start), blank, awaited: VecDeque::new() }
    }

    /// Past the end of `inputs`, it was given none.
    pub fn rerun(&self, inputs: &[Input]) -> Rerun {
        let (start, mut inputs) = (Rc::clone(&self.start), inputs.to_vec());
        inputs.resize(self.ticks as usize, Input::default());
        Rerun::new(move |cx| Flowless(start(cx)), inputs)
    }

    /// A run ends by its status, so the game's flow is ignored.
    pub fn tick(&mut self, input: Input, seed: u64, particles: &mut Particles, audio: &mut Audio) {
        _ = self.game.tick(&mut Tick::new(input, seed, particles, audio, &mut self.blank));
        self.ticks += 1;
    }

    /// Asks for the hash of the state that this tick ends in.
    pub fn request_checkpoint(&mut self, particles: &mut Particles) {
        let mut hasher = StateHasher::default();
        self.game.hash(&mut hasher);
        self.awaited.push_back((self.ticks, hasher));
        particles.request_hash();
    }

    pub fn take_checkpoint(&mut self, particles: &mut Particles) -> Option<Checkpoint> {
        let digest = particles.take_hash()?;
        let (ticks, mut hasher) = self.awaited.pop_front()?;
        Some(Checkpoint { ticks, hash: hasher.add(digest).finish() })
    }

    pub fn awaits_checkpoint(&self) -> bool {
        !self.awaited.is_empty()
    }
}

/// A game that is run again, with its flow ignored as it was the first time.
struct Flowless(Box<dyn Scene>);

impl Scene for Flowless {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        _ = self.0.tick(cx);
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}
}
