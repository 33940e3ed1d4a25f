use crate::error::Result;
use crate::gpu::Gpu;
use crate::particles::{Sim, Simulation};
use crate::platform;

/// An idle simulation for each choice so far, for new scenes to share threads or pipelines with.
#[derive(Default)]
pub struct Executors {
    gpu: Option<Gpu>,
    idle: Vec<(Sim, Simulation)>,
}

impl Executors {
    pub fn new(gpu: Option<Gpu>) -> Self {
        Self { gpu, idle: Vec::new() }
    }

    /// A browser cannot wait for the self-test when a scene starts, so it has that first.
    pub async fn prepared(gpu: Gpu) -> Result<Self> {
        let mut idle = Vec::new();
        if platform::IS_BROWSER {
            idle.push((Sim::Auto, Simulation::choose(Sim::Auto, &gpu).await?));
        }
        Ok(Self { gpu: Some(gpu), idle })
    }

    /// An empty simulation. Each `number` gives its emitters ids of their own.
    pub fn simulation(&mut self, sim: Sim, number: u32, seed: u64) -> Result<Simulation> {
        let idle = match (self.idle.iter().find(|(known, _)| *known == sim), &self.gpu) {
            (Some((_, idle)), _) => idle,
            (None, Some(gpu)) => {
                &self.idle.push_mut((sim, platform::wait(Simulation::choose(sim, gpu))??)).1
            }
            (None, None) => &self.idle.push_mut((sim, Simulation::on_cpu(None))).1,
        };
        Ok(idle.sibling(number, seed))
    }
}
