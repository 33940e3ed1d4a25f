use std::rc::Rc;

use super::sealed::Sealed;
use super::{Checkpoint, Replay, SIMULATION};
use crate::audio::Audio;
use crate::error::{Error, Result};
use crate::scene::{Rerun, Scene, Status, Tick};
use crate::time::TICK_RATE;

/// Plays a replay's inputs into its game, and checks what comes of them.
pub struct Playback {
    sealed: Sealed,
    replay: Rc<Replay>,
    /// The game's status on the replay's last tick.
    ending: Status,
    verdict: Option<Result<u64>>,
}

impl Playback {
    /// Starts the game. The scene that owns this must have the replay's seed.
    ///
    /// A replay of another [`SIMULATION`] is not played: it is at its end at once, and the verdict
    /// says which release made it.
    pub fn new(
        cx: &mut Tick,
        replay: Rc<Replay>,
        start: impl Fn(&mut Tick) -> Box<dyn Scene> + 'static,
    ) -> Self {
        let verdict = replay.header.check_simulation().err().map(Err);
        Self { sealed: Sealed::new(cx, start), replay, ending: Status::default(), verdict }
    }

    /// The game.
    pub fn game(&self) -> &dyn Scene {
        &*self.sealed.game
    }

    /// What the scene that owns this gives for [`Scene::rerun`].
    pub fn rerun(&self) -> Rerun {
        self.sealed.rerun(&self.replay.inputs)
    }

    /// The replay.
    pub fn replay(&self) -> &Rc<Replay> {
        &self.replay
    }

    /// How many of its ticks have been played.
    pub fn ticks(&self) -> u64 {
        let all = self.replay.header.ticks;
        if self.is_playable() { self.sealed.ticks.min(all) } else { all }
    }

    /// The share of it that has been played.
    pub fn progress(&self) -> f32 {
        self.ticks() as f32 / self.replay.header.ticks.max(1) as f32
    }

    /// The final state hash, or the first thing that differed. It comes two ticks after the last.
    pub fn verdict(&self) -> Option<&Result<u64>> {
        self.verdict.as_ref()
    }

    /// Runs one tick. Past the end, the game goes on with no input.
    pub fn tick(&mut self, cx: &mut Tick, is_audible: bool) {
        if !self.is_playable() {
            return;
        }
        let header = &self.replay.header;
        let (wanted, given) = (header.seed, cx.seed);
        if wanted != given {
            let misuse =
                || format!("a replay of seed {wanted} was played in a scene of seed {given}");
            self.verdict.get_or_insert_with(|| Err(Error::Other(misuse())));
        }
        if let Some(actual) = self.sealed.take_checkpoint(cx.particles) {
            self.verdict = self.verdict.take().or_else(|| self.judge(actual));
        }
        let input = self.replay.inputs.get(self.sealed.ticks as usize).copied().unwrap_or_default();
        let unheard = &mut Audio::default();
        self.sealed.tick(input, cx.seed, cx.particles, if is_audible { cx.audio } else { unheard });
        let mut used =
            cx.particles.versions.used().iter().filter(|_| self.sealed.ticks <= header.ticks);
        if let Some((behaviour, _)) = used.find(|it| !header.behaviours.contains(&it.1.fingerprint))
        {
            let cause = || format!("it was made with another version of {behaviour}");
            self.verdict.get_or_insert_with(|| Err(Error::Replay(cause())));
        }
        if self.sealed.ticks == header.ticks {
            self.ending = self.sealed.game.status();
        }
        if self.sealed.ticks == header.ticks || self.recorded_at(self.sealed.ticks).is_some() {
            self.sealed.request_checkpoint(cx.particles);
        } else if self.sealed.ticks > header.ticks && !self.sealed.awaits_checkpoint() {
            self.verdict.get_or_insert_with(|| Err(Error::Replay("it has no ticks".to_owned())));
        }
    }

    fn is_playable(&self) -> bool {
        self.replay.header.simulation == SIMULATION
    }

    fn recorded_at(&self, ticks: u64) -> Option<u64> {
        let checkpoints = &self.replay.checkpoints;
        checkpoints
            .binary_search_by_key(&ticks, |it| it.ticks)
            .ok()
            .map(|index| checkpoints[index].hash)
    }

    fn judge(&self, Checkpoint { ticks, hash }: Checkpoint) -> Option<Result<u64>> {
        let header = &self.replay.header;
        let problem = match self.recorded_at(ticks) {
            Some(recorded) if recorded != hash => format!(
                "it first differs at the checkpoint of tick {ticks} ({} s in): the state hash is \
                 {hash:016x}, and {recorded:016x} was recorded",
                ticks / u64::from(TICK_RATE)
            ),
            _ if ticks < header.ticks => return None,
            _ if self.ending == (Status { score: header.score, outcome: header.outcome }) => {
                return Some(Ok(hash));
            }
            _ => format!(
                "it claims a score of {} ({}), but its inputs give {} ({})",
                header.score, header.outcome, self.ending.score, self.ending.outcome
            ),
        };
        Some(Err(Error::Replay(problem)))
    }
}
