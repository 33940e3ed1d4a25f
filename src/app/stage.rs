use std::hash::Hasher;

use super::executors::Executors;
use crate::audio::Audio;
use crate::error::Result;
use crate::input::Input;
use crate::math::StateHasher;
use crate::particles::{Sim, Simulation};
use crate::scene::{Flow, Host, Scene, Start, Tick};

/// A scene and its particles.
pub struct Stage {
    pub scene: Box<dyn Scene>,
    pub simulation: Simulation,
    pub origin: Origin,
    /// Whether its particles went with a lost GPU, and are not yet back.
    pub is_bereft: bool,
    /// As its last tick saw them, whatever has arrived since.
    pub live_particles: u32,
}

/// What a scene's particles start from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub sim: Sim,
    pub number: u32,
    pub seed: u64,
}

impl Origin {
    pub fn simulation(self, executors: &mut Executors) -> Result<Simulation> {
        executors.simulation(self.sim, self.number, self.seed)
    }
}

impl Stage {
    /// A scene starts with no input, so that its state follows from its seed alone.
    pub fn new(
        (origin, executors): (Origin, &mut Executors),
        start: Start,
        host: &mut Host,
        audio: &mut Audio,
    ) -> Result<Self> {
        let mut simulation = origin.simulation(executors)?;
        let particles = simulation.particles_mut();
        let scene = start(&mut Tick::new(Input::default(), origin.seed, particles, audio, host));
        simulation.particles_mut().finish_starting();
        Ok(Self { scene, simulation, origin, is_bereft: false, live_particles: 0 })
    }

    pub fn tick(&mut self, input: Input, host: &mut Host, audio: &mut Audio) -> Flow {
        let particles = self.simulation.particles_mut();
        self.live_particles = particles.total_live();
        self.scene.tick(&mut Tick::new(input, self.origin.seed, particles, audio, host))
    }

    /// Ends a tick that gave `flow`. Any but [`Flow::Continue`] holds the particles.
    pub fn step(&mut self, flow: &Flow) -> Result<()> {
        if !matches!(flow, Flow::Continue) {
            self.simulation.particles_mut().hold();
        }
        self.simulation.step()
    }

    /// Its ticks so far, not counting pauses.
    pub fn ticks(&self) -> u64 {
        self.simulation.particles().tick()
    }

    pub async fn state_hash(&self) -> Result<u64> {
        let mut hasher = StateHasher::default();
        self.scene.hash(&mut hasher);
        Ok(hasher.add(self.simulation.state_hash().await?).finish())
    }
}
