//! A scene together with its particles.

use std::hash::Hasher;

use super::executors::Executors;
use super::stopwatch::Stopwatch;
use crate::audio::Audio;
use crate::error::Result;
use crate::input::{Event, Input, Latch};
use crate::math::StateHasher;
use crate::particles::{Sim, Simulation};
use crate::platform::IS_BROWSER;
use crate::scene::{Flow, Host, Peril, Rerun, Scene, Start, Tick};
use crate::time::Work;

/// Owns a scene, which has the log of its inputs, and its simulation. It advances and hashes the two,
/// and rebuilds the particles from that log if they go with a lost GPU.
pub struct Stage {
    pub scene: Box<dyn Scene>,
    pub simulation: Simulation,
    pub origin: Origin,
    /// As its last tick saw them, whatever has arrived since.
    pub live_particles: u32,
    health: Health,
}

/// What a scene's particles start from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub sim: Sim,
    pub number: u32,
    pub seed: u64,
}

/// What a tick reaches outside its stage.
pub struct Surroundings<'a> {
    pub host: &'a mut Host,
    pub audio: &'a mut Audio,
    pub watch: &'a mut Stopwatch,
}

/// Where a scene is in the stack.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Any flow but [`Flow::Continue`] holds its particles.
    Top,
    /// Its flow counts for nothing.
    UnderOverlay,
}

enum Health {
    Whole,
    Lost,
    Rebuilding(Box<Rebuild>),
}

/// A second copy of a scene, which plays the first's inputs and then hands its particles over. The
/// first keeps its place in the stack, and all else that it holds.
struct Rebuild {
    copy: Stage,
    inputs: Vec<Input>,
    played: usize,
}

impl Origin {
    fn simulation(self, executors: &mut Executors) -> Result<Simulation> {
        executors.simulation(self.sim, self.number, self.seed)
    }
}

impl Stage {
    /// A scene starts with no input, so that its state follows from its seed alone.
    pub fn new(
        origin: Origin,
        start: Start,
        executors: &mut Executors,
        host: &mut Host,
        audio: &mut Audio,
    ) -> Result<Self> {
        let mut simulation = origin.simulation(executors)?;
        let particles = simulation.particles_mut();
        let scene = start(&mut Tick::new(Input::default(), origin.seed, particles, audio, host));
        simulation.particles_mut().finish_starting();
        Ok(Self { scene, simulation, origin, live_particles: 0, health: Health::Whole })
    }

    /// Ticks the scene, then steps its particles. The simulation must be ready. The scene has ticked
    /// even if the step fails, so its flow is returned either way.
    pub fn advance(
        &mut self,
        input: Input,
        place: Place,
        Surroundings { host, audio, watch }: Surroundings,
    ) -> (Flow, Result<()>) {
        let particles = self.simulation.particles_mut();
        self.live_particles = particles.total_live();
        let cx = &mut Tick::new(input, self.origin.seed, particles, audio, host);
        let flow = watch.time(Work::Tick, || self.scene.tick(cx));
        if place == Place::Top && !matches!(flow, Flow::Continue) {
            self.simulation.particles_mut().hold();
        }
        (flow, watch.time(Work::Step, || self.simulation.step()))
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

/// After the loss of the GPU.
impl Stage {
    /// Has the scene save itself, and drops all that is held of the device.
    pub fn abandon_gpu(&mut self) {
        self.scene.rescue(Peril::DeviceLost);
        if self.simulation.runs_on() == Sim::Gpu || self.needs_rebuild() {
            self.simulation.abandon();
            self.health = Health::Lost;
        }
    }

    /// While it does, it can neither advance nor draw.
    pub fn needs_rebuild(&self) -> bool {
        !matches!(self.health, Health::Whole)
    }

    /// From 0 to 1, while its inputs are being played again.
    #[cfg(feature = "shell")]
    pub fn rebuild_progress(&self) -> Option<f32> {
        let Health::Rebuilding(it) = &self.health else { return None };
        Some(it.played as f32 / it.inputs.len().max(1) as f32)
    }

    /// Does about a tick's worth of the rebuild. Returns false if that has to wait for the GPU.
    pub fn rebuild(
        &mut self,
        executors: &mut Executors,
        latch: &mut Latch,
        watch: &mut Stopwatch,
    ) -> Result<bool> {
        let Health::Rebuilding(rebuild) = &mut self.health else {
            let is_ready = executors.is_ready(self.origin.sim);
            if is_ready {
                self.health = self.begin_rebuild(executors, latch)?;
            }
            return Ok(is_ready);
        };
        let Rebuild { copy, inputs, played } = &mut **rebuild;
        if !IS_BROWSER {
            copy.simulation.wait()?;
        }
        self.simulation.take_hashes_from(&copy.simulation);
        match inputs.get(*played) {
            Some(&input) if copy.simulation.is_ready()? => {
                *played += 1;
                let (host, audio) = (&mut Host::default(), &mut Audio::default());
                copy.advance(input, Place::Top, Surroundings { host, audio, watch }).1?;
            }
            None if self.simulation.take_over(&mut copy.simulation)? => self.health = Health::Whole,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The particles of a scene that keeps no log start afresh.
    fn begin_rebuild(&mut self, executors: &mut Executors, latch: &mut Latch) -> Result<Health> {
        let Some(Rerun { start, inputs }) = self.scene.rerun() else {
            self.simulation.refill(self.origin.simulation(executors)?);
            latch.post(Event::ParticlesLost);
            return Ok(Health::Whole);
        };
        let (host, audio) = (&mut Host::default(), &mut Audio::default());
        let copy = Self::new(self.origin, start, executors, host, audio)?;
        Ok(Health::Rebuilding(Box::new(Rebuild { copy, inputs, played: 0 })))
    }
}
