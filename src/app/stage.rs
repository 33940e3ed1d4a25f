use std::hash::Hasher;
use std::time::Duration;

use super::Stages;
use super::summary::timed;
use crate::error::Result;
use crate::input::Input;
use crate::math::StateHasher;
use crate::particles::Simulation;
use crate::scene::{Flow, NextScene, Scene, Tick};

/// The current scene and its particles: all of a game's state.
pub struct Stage {
    pub scene: Box<dyn Scene>,
    pub simulation: Simulation,
    pub seed: u64,
    pub has_quit: bool,
}

impl Stage {
    pub fn new(mut simulation: Simulation, first: NextScene) -> Self {
        let seed = first.seed;
        Self { scene: start(&mut simulation, first), simulation, seed, has_quit: false }
    }

    /// The scene's ticks so far, not counting pauses.
    pub fn ticks(&self) -> u64 {
        self.simulation.particles().tick()
    }

    /// Runs one tick. The simulation must be ready.
    pub fn tick(&mut self, input: Input, times: &mut Stages<Duration>) -> Result<()> {
        let cx = &mut Tick::new(input, self.simulation.particles_mut(), self.seed);
        match timed(&mut times.tick, || self.scene.tick(cx)) {
            Flow::Continue => timed(&mut times.step, || self.simulation.step())?,
            Flow::Replace(next) => {
                self.seed = next.seed;
                self.scene = start(&mut self.simulation, next);
            }
            Flow::Quit => self.has_quit = true,
        }
        Ok(())
    }

    pub async fn state_hash(&self) -> Result<u64> {
        let mut hasher = StateHasher::default();
        self.scene.hash(&mut hasher);
        Ok(hasher.add(self.simulation.state_hash().await?).finish())
    }
}

/// A scene starts with no input, so that its state follows from its seed alone.
fn start(simulation: &mut Simulation, next: NextScene) -> Box<dyn Scene> {
    simulation.restart(next.seed);
    (next.start)(&mut Tick::new(Input::default(), simulation.particles_mut(), next.seed))
}
