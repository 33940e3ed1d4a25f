use super::sealed::Sealed;
use super::{Header, Replay, SIMULATION};
use crate::input::Input;
use crate::limits::REPLAY_TICKS;
use crate::scene::{Outcome, Rerun, Scene, Tick};

/// Ticks from one state hash to the next.
const CHECKPOINT_TICKS: u64 = 120;

/// Plays a game, and writes it down.
pub struct Recorder {
    sealed: Sealed,
}

impl Recorder {
    /// Starts the game with the tick's seed, and returns the replay that it will fill. The caller
    /// keeps that, so it outlives the scene.
    pub fn new(
        cx: &mut Tick,
        header: Header,
        start: impl Fn(&mut Tick) -> Box<dyn Scene> + 'static,
    ) -> (Self, Replay) {
        let release = env!("CARGO_PKG_VERSION").to_owned();
        let header = Header {
            simulation: SIMULATION,
            release,
            seed: cx.seed,
            ticks: 0,
            score: 0,
            outcome: Outcome::Running,
            ..header
        };
        (
            Self { sealed: Sealed::new(cx, start) },
            Replay { header, inputs: Vec::new(), checkpoints: Vec::new() },
        )
    }

    /// The game.
    pub fn game(&self) -> &dyn Scene {
        &*self.sealed.game
    }

    /// The ticks that the game has finished.
    pub fn ticks(&self) -> u64 {
        self.sealed.ticks
    }

    /// What the scene that owns this gives for [`Scene::rerun`].
    pub fn rerun(&self, replay: &Replay) -> Rerun {
        self.sealed.rerun(&replay.inputs)
    }

    /// Runs one tick and adds it to `replay`. Once the run is over the game goes on with no input,
    /// unrecorded.
    pub fn tick(&mut self, cx: &mut Tick, replay: &mut Replay) {
        let input = self.write_input(cx, replay);
        self.play(input, cx);
        self.write_outcome(cx, replay);
    }

    /// The first third of a tick, so that the replay of a game that panics has the tick that did it.
    /// Returns the input to [`play`](Self::play).
    pub(crate) fn write_input(&mut self, cx: &mut Tick, replay: &mut Replay) -> Input {
        replay.checkpoints.extend(self.sealed.take_checkpoint(cx.particles));
        if has_ended(replay) {
            return Input::default();
        }
        replay.inputs.push(cx.input);
        replay.header.ticks += 1;
        cx.input
    }

    pub(crate) fn play(&mut self, input: Input, cx: &mut Tick) {
        self.sealed.tick(input, cx.seed, cx.particles, cx.audio);
    }

    pub(crate) fn write_outcome(&mut self, cx: &mut Tick, replay: &mut Replay) {
        if self.sealed.ticks > replay.header.ticks {
            return;
        }
        replay
            .header
            .behaviours
            .extend(cx.particles.versions.used().iter().map(|it| it.1.fingerprint));
        let status = self.sealed.game.status();
        (replay.header.score, replay.header.outcome) = (status.score, status.outcome);
        if self.sealed.ticks.is_multiple_of(CHECKPOINT_TICKS) || has_ended(replay) {
            self.sealed.request_checkpoint(cx.particles);
        }
    }
}

fn has_ended(replay: &Replay) -> bool {
    replay.header.outcome != Outcome::Running || replay.header.ticks == REPLAY_TICKS
}
