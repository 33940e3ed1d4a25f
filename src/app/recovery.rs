//! Brings back the particles that went with a lost GPU.

use super::executors::Executors;
use super::stage::Stage;
use crate::audio::Audio;
use crate::error::Result;
use crate::input::{Event, Input};
use crate::scene::{Host, Rerun};

/// A second copy of a scene, which plays the first's inputs and then hands its particles over. The
/// first keeps its place in the stack, and all else that it holds.
pub struct Understudy {
    stage: Stage,
    inputs: Vec<Input>,
    played: usize,
}

impl Understudy {
    /// Returns `None` for a scene that cannot be run again, whose particles start afresh instead.
    pub fn of(
        bereft: &mut Stage,
        executors: &mut Executors,
        post: impl FnOnce(Event),
    ) -> Result<Option<Self>> {
        let Some(Rerun { start, inputs }) = bereft.scene.rerun() else {
            bereft.simulation.refill(bereft.origin.simulation(executors)?);
            bereft.is_bereft = false;
            post(Event::ParticlesLost);
            return Ok(None);
        };
        let (host, audio) = (&mut Host::default(), &mut Audio::default());
        let stage = Stage::new((bereft.origin, executors), start, host, audio)?;
        Ok(Some(Self { stage, inputs, played: 0 }))
    }

    /// Plays one tick, or after the last gives `bereft` its particles. Returns false if a report is
    /// late.
    pub fn advance(&mut self, bereft: &mut Stage) -> Result<bool> {
        bereft.simulation.take_hashes_from(&self.stage.simulation);
        let Some(&input) = self.inputs.get(self.played) else {
            bereft.is_bereft = !bereft.simulation.take_over(&mut self.stage.simulation)?;
            return Ok(!bereft.is_bereft);
        };
        if !self.stage.simulation.is_ready()? {
            return Ok(false);
        }
        let flow = self.stage.tick(input, &mut Host::default(), &mut Audio::default());
        self.played += 1;
        self.stage.step(&flow).map(|()| true)
    }

    pub fn wait(&mut self) -> Result<()> {
        self.stage.simulation.wait()
    }

    #[cfg(feature = "shell")]
    pub fn draw(&self, canvas: &mut crate::render::Canvas) {
        let done = self.played as f32 / self.inputs.len().max(1) as f32;
        crate::shell::theme::waiting(
            canvas,
            done,
            "The graphics device was reset. Bringing the run back.",
        );
    }
}
