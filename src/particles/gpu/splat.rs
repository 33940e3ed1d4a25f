//! Runs `shaders/draw/splat.wgsl`, `settle.wgsl` and `resolve.wgsl`.

use wgpu::BufferUsages;

use super::executor::GpuExecutor;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup};
use crate::kernels::{COLUMN, LANES, OF_SOLIDS, is_styled};
use crate::particles::splat::Splat;
use crate::time::Work;

pub struct GpuSplatter {
    grid: GrowingBuffer,
    palettes: GrowingBuffer,
    colors: GrowingBuffer,
    coverings: GrowingBuffer,
    cells: GrowingBuffer,
    carries: GrowingBuffer,
    picture: GrowingBuffer,
    groups: [KeptGroup; 3],
}

impl GpuSplatter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            grid: GrowingBuffer::new(gpu, "grid", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            colors: GrowingBuffer::storage(gpu, "splat colours"),
            coverings: GrowingBuffer::storage(gpu, "coverings"),
            cells: GrowingBuffer::storage(gpu, "cells"),
            carries: GrowingBuffer::storage(gpu, "carries"),
            picture: GrowingBuffer::storage(gpu, "splat picture"),
            groups: Default::default(),
        }
    }

    /// The most bytes that one cell takes in any buffer: a count of carries for each colour.
    pub const CELL_BYTES: u64 = 16;

    /// Records the work for `job`, and returns the buffer that gets its `Rgb10a2` pixels. Submit
    /// `encoder` before the next call, which reuses the buffers.
    pub fn run(
        &mut self,
        executor: &GpuExecutor,
        job: &Splat,
        encoder: &mut wgpu::CommandEncoder,
    ) -> &wgpu::Buffer {
        let (GpuExecutor { gpu, kernels, schedule, .. }, it) = (executor, self);
        let cells = u64::from(job.cell_count());
        it.grid.write(gpu, &[job.grid]);
        it.palettes.write(gpu, &job.palettes);
        it.colors.write(gpu, &job.colors);
        it.coverings.write(gpu, &job.coverings);
        it.picture.reserve(gpu, u64::from(job.grid.stride * job.grid.pixels.y) * 4);
        it.carries.reserve(gpu, cells * Self::CELL_BYTES);
        it.cells.reserve(gpu, cells * 4);
        gpu.clear(encoder, &it.cells, cells * 4);

        let buffers = [&*it.grid, &it.palettes, &it.colors, &it.cells, &it.carries, &it.coverings];
        let [for_splat, for_settle, for_resolve] = &mut it.groups;
        let for_splat = for_splat.of(gpu, &kernels.splat[0].layout, buffers);
        let for_settle =
            for_settle.of(gpu, &kernels.settle.layout, [&it.grid, &it.cells, &it.carries]);
        let for_resolve =
            for_resolve.of(gpu, &kernels.resolve.layout, [&it.grid, &it.cells, &it.picture]);
        let pass = &mut gpu.compute_pass(encoder, Work::GpuSplat);
        for dispatch in schedule.steps.iter().map(|step| &step.dispatch) {
            let palettes =
                || schedule.jobs_of(dispatch).iter().map(|it| &job.palettes[it.emitter as usize]);
            for (kernel, styles) in kernels.splat.iter().zip([false, true]) {
                if palettes().any(|it| it.tags > 0 && is_styled(it) == styles) {
                    executor.read_page(pass, kernel, for_splat, dispatch);
                }
            }
        }
        let across = job.grid.cell_stride.div_ceil(4 * LANES);
        if job.grid.mode != OF_SOLIDS {
            kernels.settle.dispatch(
                pass,
                &[for_settle],
                across,
                job.cell_count() / job.grid.cell_stride,
            );
        }
        kernels.resolve.dispatch(pass, &[for_resolve], across, job.grid.pixels.y.div_ceil(COLUMN));
        &it.picture
    }
}
