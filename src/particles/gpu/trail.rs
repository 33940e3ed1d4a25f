//! Runs `shaders/draw/stroke_pass.wgsl` and `trail_pass.wgsl`.

use wgpu::BufferUsages;

use super::arena::read_layout;
use super::executor::GpuExecutor;
use super::kernel::{Kernel, batch_layout};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM, WRITE};
use crate::kernels::{Ember, LANES, Mark, TrailUniform};
use crate::particles::splat::Splat;
use crate::time::Work;

pub fn kernels(gpu: &Gpu) -> [Kernel; 2] {
    let shared = [&read_layout(gpu), &batch_layout(gpu)];
    [
        Kernel::new(
            gpu,
            Module::STROKE,
            &[],
            &shared,
            &[UNIFORM, UNIFORM, UNIFORM, READ, WRITE, WRITE],
        ),
        Kernel::new(gpu, Module::TRAIL, &[], &[], &[UNIFORM, UNIFORM, READ, WRITE, WRITE, WRITE]),
    ]
}

pub struct GpuTrail {
    grid: GrowingBuffer,
    trail: GrowingBuffer,
    palette: GrowingBuffer,
    colors: GrowingBuffer,
    marks: GrowingBuffer,
    strokes: GrowingBuffer,
    /// They take turns: each has the group that writes it.
    embers: [(GrowingBuffer, KeptGroup); 2],
    for_strokes: KeptGroup,
}

impl GpuTrail {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = |label| GrowingBuffer::new(gpu, label, BufferUsages::UNIFORM);
        Self {
            grid: uniform("trail's grid"),
            trail: uniform("trail"),
            palette: uniform("trail's palette"),
            colors: GrowingBuffer::storage(gpu, "trail's colours"),
            marks: GrowingBuffer::storage(gpu, "marks"),
            strokes: GrowingBuffer::storage(gpu, "strokes"),
            embers: [(); 2].map(|()| (GrowingBuffer::storage(gpu, "embers"), KeptGroup::default())),
            for_strokes: KeptGroup::default(),
        }
    }

    /// Adds the trail to the `picture` of `job`, and that to the trail. So many `slots` leave strokes.
    pub fn run(
        &mut self,
        executor: &GpuExecutor,
        encoder: &mut wgpu::CommandEncoder,
        (job, trail, slots): (&Splat, &TrailUniform, u32),
        picture: &wgpu::Buffer,
    ) -> Result<()> {
        let (gpu, pixels) = (&executor.gpu, u64::from(job.grid.stride * job.grid.pixels.y));
        let kernels = executor.kernels.trail.get(gpu)?;
        let [stroke, kindle] = &*kernels;
        self.embers.reverse();
        let Self { grid, palette, colors, marks, strokes, .. } = self;
        let [(embers, for_embers), (last, _)] = &mut self.embers;
        grid.write(gpu, &[job.grid]);
        self.trail.write(gpu, &[*trail]);
        palette.write(gpu, &[job.palettes[trail.emitter as usize]]);
        colors.write(gpu, &job.colors);
        marks.reserve(gpu, u64::from(slots) * size_of::<Mark>() as u64);
        strokes.reserve(gpu, 4 * pixels);
        embers.reserve(gpu, pixels * size_of::<Ember>() as u64);
        gpu.traffic.add_bytes(pixels * (12 + 2 * size_of::<Ember>() as u64));

        let buffers = [&**grid, &self.trail, palette, colors, marks, strokes];
        let own = self.for_strokes.of(gpu, &stroke.layout, buffers);
        let pass = &mut gpu.compute_pass(encoder, Work::GpuSplat);
        for dispatch in executor.schedule.steps_with(|it| it == trail.emitter) {
            executor.read_page(pass, stroke, own, dispatch);
        }
        let buffers = [&**grid, &self.trail, last, embers, strokes, picture];
        let own = for_embers.of(gpu, &kindle.layout, buffers);
        kindle.dispatch(pass, &[own], job.grid.pixels.x.div_ceil(LANES), job.grid.pixels.y);
        Ok(())
    }
}
