//! What the renderer sees of a simulation. Nothing here can change one.

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::commands::{EmitterId, Particles};
use super::cpu::{CpuSplatter, Live};
use super::executor::Executor;
use super::gpu::GpuSplatter;
pub use super::gpu::Sorter;
use super::live_effect::EffectId;
use super::splat::Splat;
use super::tables::Tables;
use super::tracks::{Track, Tracks};
use crate::effect::{Finish, Look};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::kernels::{EmitterRow, OrderUniform, Palette, Swatch};

/// The particles as the last step left them.
#[derive(Clone, Copy)]
pub struct ParticleView<'a> {
    pub(super) particles: &'a Particles,
    pub(super) tables: &'a Tables,
    pub(super) executor: &'a Executor,
    pub(super) tracks: &'a Tracks,
}

#[derive(Clone, Copy)]
pub struct EmitterView<'a> {
    /// Its place among the emitters, which is also that of its palette.
    pub index: usize,
    pub row: &'a EmitterRow,
    pub look: &'a Look,
    /// The time on its clock.
    pub seconds: f64,
    /// Whether its particles may have colours or styles of their own.
    pub has_styles: bool,
}

/// How to reach one emitter's particles, in the order of their ids.
pub enum Slots<States, Instances> {
    /// Each live particle.
    InMemory(States),
    /// The pages and the instances to draw with `shaders/draw/particle_quads.wgsl`.
    OnGpu(Instances),
}

/// What that shader reads of a simulation, besides a page.
pub struct GpuTables<'a> {
    pub jobs: &'a wgpu::Buffer,
    pub job_count: u32,
    pub emitters: &'a wgpu::Buffer,
}

impl<'a> ParticleView<'a> {
    pub fn emitter_count(self) -> usize {
        self.tables.emitters.len()
    }

    /// An emitter `rewind` of a tick ago, unless it has gone or has not been stepped.
    pub fn emitter(self, id: EmitterId, rewind: f32) -> Option<EmitterView<'a>> {
        let ((look, seconds), index) =
            self.particles.look(id, rewind).zip(self.tables.index_of(id.0))?;
        let has_styles = self.tables.plans[index].has_styles;
        Some(EmitterView { index, row: &self.tables.emitters[index], look, seconds, has_styles })
    }

    pub fn has_liquid(self) -> bool {
        self.particles.emitters.iter().any(|it| matches!(it.look().finish, Some(Finish::Liquid(_))))
    }

    pub fn has_trails(self) -> bool {
        self.particles.emitters.iter().any(|it| it.look().trail_span().is_some())
    }

    /// The paths of an emitter's particles, if they have ribbons.
    pub fn track(self, id: EmitterId) -> Option<&'a Track> {
        self.tracks.of(id.0)
    }

    /// Where the world's origin was at the last step, from where the first was.
    pub fn origin(self) -> IVec2 {
        self.tracks.origin
    }

    /// It is another one after a restart, and for every other simulation.
    pub fn token(self) -> &'a Arc<()> {
        &self.tracks.token
    }

    /// The emitters of one effect, or of all.
    pub fn emitters_playing(self, effect: Option<EffectId>) -> impl Iterator<Item = EmitterId> {
        self.particles.emitters_playing(effect)
    }

    pub fn slots(
        self,
        emitter: usize,
    ) -> Slots<impl Iterator<Item = Live>, impl Iterator<Item = (&'a wgpu::BindGroup, Range<u32>)>>
    {
        match self.executor {
            Executor::Cpu(cpu) => Slots::InMemory(cpu.live(self.tables, emitter)),
            Executor::Gpu(gpu) => Slots::OnGpu(gpu.instances(emitter)),
        }
    }

    pub fn gpu_tables(self) -> Option<GpuTables<'a>> {
        let Executor::Gpu(gpu) = self.executor else { return None };
        let (jobs, job_count, emitters) = gpu.tables_for_drawing();
        Some(GpuTables { jobs, job_count, emitters })
    }

    /// The quads of the emitters that have `palettes`, in their `order`, if they are on the GPU.
    pub fn sort<'b>(
        self,
        sorter: impl FnOnce() -> &'b mut Sorter,
        order: OrderUniform,
        palettes: &[Palette],
        swatches: &[Swatch],
    ) -> Option<Result<&'b wgpu::Buffer>> {
        let Executor::Gpu(gpu) = self.executor else { return None };
        Some(sorter().run(gpu, order, palettes, swatches))
    }

    /// A splat that is thinned takes one in this many of an emitter's particles.
    pub fn thinning(self, emitter: usize) -> usize {
        match self.executor {
            Executor::Cpu(cpu) => cpu.thinning(self.tables, emitter),
            Executor::Gpu(_) => 1,
        }
    }

    /// The most slots that can be sorted together.
    pub fn most_sorted(self, gpu: &Gpu) -> u64 {
        match self.executor {
            Executor::Cpu(_) => u32::MAX.into(),
            Executor::Gpu(_) => gpu.largest_binding() / Sorter::QUAD_BYTES,
        }
    }

    /// The largest grid that it can be splatted on.
    pub fn most_splat_cells(self, gpu: &Gpu) -> u64 {
        match self.executor {
            Executor::Cpu(_) => u64::MAX,
            Executor::Gpu(_) => gpu.largest_binding() / GpuSplatter::CELL_BYTES,
        }
    }
}

/// Splats particles where they live. It keeps the memory for that from frame to frame.
#[derive(Default)]
pub struct Splatter {
    pub(super) cpu: CpuSplatter,
    gpu: Option<GpuSplatter>,
}

/// Rows of `Rgb10a2` pixels.
pub enum SplatPicture<'a> {
    Pixels(&'a [u32]),
    /// It is filled when the encoder is submitted, which must be before the next splat.
    Buffer(&'a wgpu::Buffer, wgpu::CommandEncoder),
}

impl Splatter {
    pub fn run(&mut self, gpu: &Gpu, view: ParticleView, job: &Splat) -> SplatPicture<'_> {
        match view.executor {
            Executor::Cpu(executor) => {
                SplatPicture::Pixels(self.cpu.run(executor, view.tables, job))
            }
            Executor::Gpu(executor) => {
                let (splatter, mut encoder) =
                    (self.gpu.get_or_insert_with(|| GpuSplatter::new(gpu)), gpu.encoder());
                SplatPicture::Buffer(splatter.run(executor, job, &mut encoder), encoder)
            }
        }
    }
}
