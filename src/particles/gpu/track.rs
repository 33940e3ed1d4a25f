//! Runs `shaders/draw/track_pass.wgsl` and `ribbon_pass.wgsl`.

use glam::IVec2;
use wgpu::BufferUsages;

use super::arena::read_layout;
use super::executor::GpuExecutor;
use super::kernel::{Kernel, batch_layout};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM, WRITE};
use crate::kernels::{Mark, RibbonPiece, TRACK_POINTS, TrackUniform};
use crate::particles::ribbons::RibbonJob;
use crate::time::Work;

pub fn kernels(gpu: &Gpu) -> [Kernel; 2] {
    let shared = [&read_layout(gpu), &batch_layout(gpu)];
    [
        Kernel::new(gpu, Module::TRACK, &[], &shared, &[UNIFORM, WRITE, WRITE]),
        Kernel::new(
            gpu,
            Module::RIBBON_PIECES,
            &[],
            &shared,
            &[UNIFORM, READ, READ, READ, READ, WRITE],
        ),
    ]
}

impl GpuExecutor {
    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu.encoder()
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) {
        self.gpu.queue.submit([encoder.finish()]);
    }
}

/// The paths of one emitter's particles.
pub struct GpuTrack {
    uniform: GrowingBuffer,
    marks: GrowingBuffer,
    points: GrowingBuffer,
    group: KeptGroup,
}

impl GpuTrack {
    pub fn new(GpuExecutor { gpu, .. }: &GpuExecutor, slots: u32) -> Self {
        let [mut marks, mut points] = ["marks", "tracks"].map(|it| GrowingBuffer::storage(gpu, it));
        marks.reserve(gpu, u64::from(slots) * size_of::<Mark>() as u64);
        points.reserve(gpu, u64::from(slots * TRACK_POINTS) * size_of::<IVec2>() as u64);
        let uniform = GrowingBuffer::new(gpu, "track", BufferUsages::UNIFORM);
        Self { uniform, marks, points, group: KeptGroup::default() }
    }

    pub fn note(
        &mut self,
        executor: &GpuExecutor,
        encoder: &mut wgpu::CommandEncoder,
        track: TrackUniform,
    ) -> Result<()> {
        let gpu = &executor.gpu;
        let kernel = &executor.kernels.ribbon.get(gpu)?[0];
        self.uniform.write(gpu, &[track]);
        let own = self.group.of(gpu, &kernel.layout, [&self.uniform, &self.marks, &self.points]);
        let pass = &mut gpu.compute_pass(encoder, Work::GpuStep);
        for dispatch in executor.schedule.steps_with(|it| it == track.emitter) {
            executor.read_page(pass, kernel, own, dispatch);
        }
        Ok(())
    }
}

/// Makes one list of pieces in each frame.
pub struct GpuCutter {
    uniform: GrowingBuffer,
    swatches: GrowingBuffer,
    alongs: GrowingBuffer,
    pieces: GrowingBuffer,
    group: KeptGroup,
}

impl GpuCutter {
    pub fn new(GpuExecutor { gpu, .. }: &GpuExecutor) -> Self {
        Self {
            uniform: GrowingBuffer::new(gpu, "ribbon", BufferUsages::UNIFORM),
            swatches: GrowingBuffer::storage(gpu, "swatches"),
            alongs: GrowingBuffer::storage(gpu, "alongs"),
            pieces: GrowingBuffer::new(gpu, "pieces", BufferUsages::STORAGE | BufferUsages::VERTEX),
            group: KeptGroup::default(),
        }
    }

    /// Returns as many pieces for each slot as any ribbon has, and their count.
    pub fn run(
        &mut self,
        executor: &GpuExecutor,
        track: &GpuTrack,
        RibbonJob { uniform, swatches, alongs }: RibbonJob,
    ) -> Result<(wgpu::Buffer, u32)> {
        let (gpu, count) = (&executor.gpu, uniform.track.slots * uniform.pieces);
        let bytes = u64::from(count) * size_of::<RibbonPiece>() as u64;
        gpu.check_binding("an emitter with ribbons", bytes)?;
        let (kernel, mut encoder) = (&executor.kernels.ribbon.get(gpu)?[1], gpu.encoder());
        self.uniform.write(gpu, &[uniform]);
        self.swatches.write(gpu, swatches);
        self.alongs.write(gpu, alongs);
        self.pieces.reserve(gpu, bytes);
        gpu.clear(&mut encoder, &self.pieces, bytes);
        let own = self.group.of(
            gpu,
            &kernel.layout,
            [
                &*self.uniform,
                &self.swatches,
                &self.alongs,
                &track.marks,
                &track.points,
                &self.pieces,
            ],
        );
        let mut pass = gpu.compute_pass(&mut encoder, Work::GpuSplat);
        for dispatch in executor.schedule.steps_with(|it| it == uniform.track.emitter) {
            executor.read_page(&mut pass, kernel, own, dispatch);
        }
        drop(pass);
        executor.submit(encoder);
        Ok((self.pieces.clone(), count))
    }
}
