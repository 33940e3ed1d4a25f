//! Ties the commands to an executor, and keeps the reports on schedule.

use std::fmt;
use std::future::poll_fn;
use std::num::NonZeroUsize;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::commands::{EmitterId, Particles};
use super::cpu::CpuExecutor;
use super::crowd::Roles;
use super::executor::Executor;
use super::gpu::GpuExecutor;
use super::gpu::kernel::Kernels;
use super::hashes::PendingHashes;
use super::in_flight::InFlight;
use super::live_emitter::Step;
use super::matter::Spaces;
use super::memory;
use super::prefetch::prefetch;
use super::report::{Particle, REPORT_DELAY};
use super::tables::Tables;
use super::tracks::Tracks;
use super::view::ParticleView;
use crate::error::{Error, Result};
use crate::gpu::{Adapter, Gpu};
use crate::kernels::{State, hit_of, is_alive};
use crate::platform;

/// Where the particle step runs. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sim {
    /// On a real GPU that passes a self-test, and otherwise on the CPU.
    #[default]
    #[serde(alias = "Auto", alias = "AUTO")]
    Auto,
    /// In compute shaders, or not at all.
    #[serde(alias = "Gpu", alias = "GPU")]
    Gpu,
    /// In SIMD on all cores.
    #[serde(alias = "Cpu", alias = "CPU")]
    Cpu,
}

impl Sim {
    /// Whether this choice would try to run the step on `adapter`.
    pub(crate) fn tries(self, adapter: &Adapter) -> bool {
        self == Self::Gpu || (self == Self::Auto && adapter.has_compute && !adapter.is_software())
    }
}

impl fmt::Display for Sim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Particles and the executor that runs them. The app owns one; tests and tools can too.
///
/// Each tick: wait until it [`is_ready`](Self::is_ready), give commands to its
/// [`particles`](Self::particles_mut), and [`step`](Self::step).
pub struct Simulation {
    particles: Particles,
    executor: Executor,
    /// The work of the last step.
    tables: Tables,
    spaces: Spaces,
    roles: Roles,
    tracks: Tracks,
    /// Whether the last tick was held, so that there is nothing to interpolate.
    pub(crate) is_still: bool,
    in_flight: [InFlight; REPORT_DELAY as usize],
    hashes: PendingHashes,
    delivered: u64,
    capacity: u64,
}

impl Simulation {
    /// A simulation on the CPU, with `threads` threads of its own, or on rayon's shared pool.
    pub fn on_cpu(threads: Option<NonZeroUsize>) -> Self {
        Self::on(Executor::Cpu(CpuExecutor::new(threads)))
    }

    /// A simulation in compute shaders.
    pub fn on_gpu(gpu: &Gpu) -> Result<Self> {
        Ok(Self::with_kernels(gpu, Kernels::compile(gpu).wait()?))
    }

    pub(super) fn with_kernels(gpu: &Gpu, kernels: Kernels) -> Self {
        Self::on(Executor::Gpu(Box::new(GpuExecutor::new(gpu, kernels))))
    }

    /// An empty simulation that shares this one's threads or pipelines. Each `number` gives its
    /// emitters ids of their own.
    pub(crate) fn sibling(&self, number: u32, seed: u64) -> Self {
        let mut sibling = Self::on(match &self.executor {
            Executor::Cpu(cpu) => Executor::Cpu(cpu.sibling()),
            Executor::Gpu(gpu) => Executor::Gpu(Box::new(gpu.sibling())),
        });
        sibling.particles.next_serial = u64::from(number) << 32;
        sibling.restart(seed);
        sibling
    }

    fn on(executor: Executor) -> Self {
        Self {
            particles: Particles::new(0),
            executor,
            tables: Tables::default(),
            spaces: Spaces::default(),
            roles: Roles::default(),
            tracks: Tracks::default(),
            is_still: true,
            in_flight: Default::default(),
            hashes: PendingHashes::default(),
            delivered: 0,
            capacity: 0,
        }
    }

    /// [`Sim::Cpu`] or [`Sim::Gpu`].
    pub fn runs_on(&self) -> Sim {
        match self.executor {
            Executor::Cpu(_) => Sim::Cpu,
            Executor::Gpu(_) => Sim::Gpu,
        }
    }

    /// The latest reports.
    pub fn particles(&self) -> &Particles {
        &self.particles
    }

    /// What drawing needs of it.
    pub(crate) fn view(&self) -> ParticleView<'_> {
        let Self { particles, tables, executor, tracks, .. } = self;
        ParticleView { particles, tables, executor, tracks }
    }

    /// Where this tick's commands go.
    pub fn particles_mut(&mut self) -> &mut Particles {
        &mut self.particles
    }

    /// Drops every emitter and every report on its way, and starts again from tick 0.
    pub fn restart(&mut self, seed: u64) {
        self.particles.restart(seed);
        self.tracks = Tracks::default();
        self.tables.clear();
        (self.delivered, self.capacity, self.in_flight, self.hashes) = Default::default();
        match &mut self.executor {
            Executor::Cpu(cpu) => cpu.clear(),
            Executor::Gpu(gpu) => gpu.clear(),
        }
    }

    /// Whether the report that the next tick reads has arrived. Never blocks.
    pub fn is_ready(&mut self) -> Result<bool> {
        Ok(self.deliver_report()? && self.hashes.deliver(&mut self.particles.hashes)?)
    }

    fn deliver_report(&mut self) -> Result<bool> {
        if self.delivered + REPORT_DELAY > self.particles.tick {
            return Ok(true);
        }
        let slot = (self.delivered % REPORT_DELAY) as usize;
        if !self.collect(slot)? {
            return Ok(false);
        }
        self.in_flight[slot].deliver(self.delivered, &mut self.particles);
        self.delivered += 1;
        Ok(true)
    }

    fn collect(&mut self, slot: usize) -> Result<bool> {
        let flight = &mut self.in_flight[slot];
        if let (Executor::Gpu(gpu), true) = (&mut self.executor, flight.is_pending) {
            flight.is_pending = !gpu.collect(slot, &mut flight.counts)?;
        }
        Ok(!flight.is_pending)
    }

    /// Blocks until it [`is_ready`](Self::is_ready): for loops that have nothing else to do.
    /// A browser cannot do this on the GPU.
    pub fn wait(&mut self) -> Result<()> {
        platform::wait(self.arrival())?
    }

    /// The same, but in a browser it gives way.
    pub(crate) async fn arrival(&mut self) -> Result<()> {
        poll_fn(|cx| {
            if self.is_ready()? {
                return Poll::Ready(Ok(()));
            }
            match (self.deliver_report()?, &self.executor) {
                (false, Executor::Gpu(gpu)) => {
                    gpu.wait_for((self.delivered % REPORT_DELAY) as usize)?
                }
                _ => self.hashes.wait()?,
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        })
        .await
    }

    /// Carries out this tick's commands and moves every particle on. The simulation must be ready.
    pub fn step(&mut self) -> Result<()> {
        if self.delivered + REPORT_DELAY <= self.particles.tick {
            return Err(Error::Other("`step` was called before `is_ready` or `wait`".to_owned()));
        }
        if let Some(misuse) = &self.particles.misuse {
            return Err(misuse.clone());
        }
        self.is_still = std::mem::take(&mut self.particles.held);
        let stepped = match self.is_still {
            true => {
                self.particles.end_held_tick();
                Ok(())
            }
            false => self.run_step(),
        };
        self.particles.has_commands = false;
        // Even if the GPU has just been lost, because a copy will then make up for it.
        if std::mem::take(&mut self.particles.wants_hash) {
            self.hashes.request(self.particles.tick);
        }
        self.hashes.end_tick();
        stepped.map(|()| self.hashes.start(self.particles.tick, &self.executor, &self.tables))
    }

    fn run_step(&mut self) -> Result<()> {
        let tick = self.particles.tick;
        self.particles.sweep_up();
        let (mut slots, mut prewarm_steps) = (0, 0);
        for live in &mut self.particles.emitters {
            live.begin_tick();
            live.behaviour.refresh(&live.definition, &mut self.particles.versions);
            slots +=
                u64::from(live.definition.capacity) * u64::from(1 + live.behaviour.extra_slots);
            prewarm_steps = prewarm_steps.max(live.prewarm_steps);
        }
        self.admit(slots)?;
        self.spaces.arrange(&mut self.particles.emitters, &mut self.particles.warnings);
        self.roles.arrange(&mut self.particles);
        // All of it is planned even if the GPU has just been lost, because the scene has had the tick.
        let (kept_rows, mut outcome) = (self.tables.parent_rows, Ok(()));
        for prewarming in (0..=prewarm_steps).rev() {
            let Self { particles, tables, executor, spaces, roles, .. } = self;
            tables.clear();
            if prewarming > 0 {
                // The other emitters' lists of parents must last until the tick's own step.
                (tables.is_prewarming, tables.parent_rows) = (true, kept_rows);
            }
            roles.plan(particles, tables, Step { tick, prewarming });
            for index in 0..particles.emitters.len() {
                particles.emitters.get(index + 2).into_iter().for_each(|next| prefetch(&**next));
                let live = &mut particles.emitters[index];
                live.plan(Step { tick, prewarming }, tables, &mut particles.warnings);
            }
            roles.plan_rooms(particles, tables);
            spaces.plan(particles, tables, Step { tick, prewarming });
            let slot = (tick % REPORT_DELAY) as usize;
            let flight = &mut self.in_flight[slot];
            flight.expect(tables, particles.origin);
            flight.is_pending = matches!(executor, Executor::Gpu(_));
            outcome = outcome.and_then(|()| match executor {
                Executor::Cpu(cpu) => cpu.step(tables, &mut flight.counts),
                Executor::Gpu(gpu) => gpu.step(tables, slot),
            });
            outcome = outcome.and_then(|()| self.tracks.note(particles, tables, executor));
        }
        (self.particles.tick, self.particles.spawn_count) = (tick + 1, 0);
        outcome
    }

    /// Lets go of a lost GPU. It must then be refilled, or take over from a copy.
    pub(crate) fn abandon(&mut self) {
        self.executor = Executor::Cpu(CpuExecutor::new(None));
        self.hashes.abandon();
        self.tracks.forget();
    }

    /// Has a `copy` that is catching up compute the lost hashes of the state that it has reached.
    pub(crate) fn take_hashes_from(&mut self, copy: &Self) {
        self.hashes.start(copy.particles.tick, &copy.executor, &copy.tables);
    }

    /// Goes on with the executor of `empty`, and no particles but each emitter's burst.
    pub(crate) fn refill(&mut self, empty: Self) {
        (self.executor, self.in_flight) = (empty.executor, empty.in_flight);
        self.tracks.forget();
        self.tables.clear();
        self.particles.emitters.iter_mut().for_each(|live| live.refill());
    }

    /// Takes the particles and the reports of a `copy` that was given the same commands. Returns
    /// false, and takes nothing, until those reports have arrived.
    pub(crate) fn take_over(&mut self, copy: &mut Self) -> Result<bool> {
        if copy.particles.tick != self.particles.tick
            || copy.tables.is_active != self.tables.is_active
        {
            return Err(Error::Replay("it played out differently the second time".to_owned()));
        }
        for slot in 0..REPORT_DELAY as usize {
            if !copy.collect(slot)? {
                return Ok(false);
            }
        }
        for (own, theirs) in self.in_flight.iter_mut().zip(&mut copy.in_flight) {
            (own.counts, own.is_pending) = (std::mem::take(&mut theirs.counts), false);
        }
        std::mem::swap(&mut self.executor, &mut copy.executor);
        std::mem::swap(&mut self.tracks, &mut copy.tracks);
        Ok(true)
    }

    fn admit(&mut self, wanted: u64) -> Result<()> {
        let in_main_memory = match &self.executor {
            Executor::Cpu(_) => true,
            Executor::Gpu(gpu) => gpu.shares_main_memory(),
        };
        memory::admit(self.capacity, wanted, in_main_memory)?;
        self.capacity = wanted;
        Ok(())
    }

    /// A hash of every live particle, summed where they live.
    pub async fn state_hash(&self) -> Result<u64> {
        match &self.executor {
            Executor::Cpu(cpu) => Ok(cpu.digest(&self.tables)),
            Executor::Gpu(gpu) => gpu.digest().await,
        }
    }

    /// [`read_back`](Self::read_back) for each emitter, in the order that they were added.
    pub(crate) async fn read_back_all(&self) -> Result<Vec<Vec<Particle>>> {
        let mut all = Vec::new();
        for live in &self.particles.emitters {
            all.push(self.read_back(EmitterId(live.serial)).await?);
        }
        Ok(all)
    }

    /// Every live particle of an emitter, by id. A tick cannot do this; tests and tools can.
    pub async fn read_back(&self, emitter: EmitterId) -> Result<Vec<Particle>> {
        let Some(index) = self.tables.index_of(emitter.0) else { return Ok(Vec::new()) };
        let particle = |(state, id): (State, u32)| Particle::from(hit_of(&state, id));
        Ok(match &self.executor {
            Executor::Cpu(cpu) => {
                cpu.live(&self.tables, index).map(|(state, id, _)| particle((state, id))).collect()
            }
            Executor::Gpu(gpu) => {
                let slots = gpu.states(emitter.0).await?.into_iter().zip(0..);
                slots.filter(|(state, _)| is_alive(state)).map(particle).collect()
            }
        })
    }
}
