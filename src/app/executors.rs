//! Gives each new scene a simulation, on threads or pipelines that all scenes share.

use crate::error::Result;
use crate::gpu::{Compiling, Gpu};
use crate::particles::{Kernels, Sim, Simulation};
use crate::platform;

#[derive(Default)]
pub struct Executors {
    gpu: Option<Gpu>,
    /// Whether [`Sim::Auto`] means the CPU, because the GPU has failed at the step.
    avoids_gpu: bool,
    kernels: Option<Compiling<Kernels>>,
    /// An empty simulation for each choice so far.
    idle: Vec<(Sim, Simulation)>,
}

impl Executors {
    pub fn new(gpu: Option<Gpu>, avoids_gpu: bool) -> Self {
        Self { gpu, avoids_gpu, ..Self::default() }
    }

    fn resolve(&self, sim: Sim) -> Sim {
        if sim == Sim::Auto && self.avoids_gpu { Sim::Cpu } else { sim }
    }

    /// Whether a simulation can be had without waiting for a compiler. If not, this starts one.
    pub fn is_ready(&mut self, sim: Sim) -> bool {
        let sim = self.resolve(sim);
        let gpu = self.gpu.as_ref().filter(|gpu| sim.tries(gpu.adapter()));
        gpu.is_none_or(|gpu| self.kernels.get_or_insert_with(|| Kernels::compile(gpu)).is_usable())
    }

    /// Makes the choice, with its self-test, unless that has been done.
    pub async fn prepare(&mut self, sim: Sim) -> Result<&Simulation> {
        let sim = self.resolve(sim);
        if let Some(known) = self.idle.iter().position(|(known, _)| *known == sim) {
            return Ok(&self.idle[known].1);
        }
        let chosen = match &self.gpu {
            Some(gpu) => {
                let kernels = || self.kernels.get_or_insert_with(|| Kernels::compile(gpu)).clone();
                Simulation::choose_with(sim, gpu, kernels).await?
            }
            None => Simulation::on_cpu(None),
        };
        Ok(&self.idle.push_mut((sim, chosen)).1)
    }

    /// An empty simulation. Each `number` gives its emitters ids of their own.
    pub fn simulation(&mut self, sim: Sim, number: u32, seed: u64) -> Result<Simulation> {
        Ok(platform::wait(self.prepare(sim))??.sibling(number, seed))
    }
}
