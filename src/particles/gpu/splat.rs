//! Runs `shaders/draw/splat.wgsl`, `settle.wgsl` and `resolve.wgsl`.

use wgpu::BufferUsages;

use super::GpuExecutor;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup};
use crate::particles::splat::Splat;
use crate::particles::tables::LANES;
use crate::time::Work;

/// Pixels that one thread of the resolve takes, down a column.
const COLUMN: u32 = 16;

pub struct SplatBuffers {
    grid: GrowingBuffer,
    palettes: GrowingBuffer,
    inks: GrowingBuffer,
    cells: GrowingBuffer,
    carries: GrowingBuffer,
    picture: GrowingBuffer,
    groups: [KeptGroup; 3],
}

impl SplatBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            grid: GrowingBuffer::new(gpu, "grid", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            inks: GrowingBuffer::storage(gpu, "inks"),
            cells: GrowingBuffer::storage(gpu, "cells"),
            carries: GrowingBuffer::storage(gpu, "carries"),
            picture: GrowingBuffer::storage(gpu, "splat picture"),
            groups: Default::default(),
        }
    }
}

impl GpuExecutor {
    /// The most bytes that one cell takes in any buffer: a count of carries for each colour.
    pub const CELL_BYTES: u64 = 16;

    /// Records the work for `job`, and returns the buffer that gets its `Rgb10a2` pixels. Submit
    /// `encoder` before the next call, which reuses the buffers.
    pub fn splat(&mut self, job: &Splat, encoder: &mut wgpu::CommandEncoder) -> &wgpu::Buffer {
        let gpu = &self.gpu;
        let (it, kernels) = (&mut self.splat, &self.kernels);
        let cells = u64::from(job.grid.cell_count());
        it.grid.write(gpu, &[job.grid]);
        it.palettes.write(gpu, &job.palettes);
        it.inks.write(gpu, &job.inks);
        it.picture.reserve(gpu, u64::from(job.grid.stride * job.grid.pixels.y) * 4);
        it.carries.reserve(gpu, cells * Self::CELL_BYTES);
        it.cells.reserve(gpu, cells * 4);
        encoder.clear_buffer(&it.cells, 0, Some(cells * 4));

        let buffers = [&*it.grid, &self.emitters, &it.palettes, &it.inks, &it.cells, &it.carries];
        let [for_splat, for_settle, for_resolve] = &mut it.groups;
        let for_splat = for_splat.of(gpu, &kernels.splat.layout, buffers);
        let for_settle =
            for_settle.of(gpu, &kernels.settle.layout, [&it.grid, &it.cells, &it.carries]);
        let for_resolve =
            for_resolve.of(gpu, &kernels.resolve.layout, [&it.grid, &it.cells, &it.picture]);
        let pass = &mut gpu.compute_pass(encoder, Work::GpuSplat);
        for page in &self.arena.pages {
            if page.parts.iter().any(|(_, part)| job.palettes[part.emitter as usize].tags > 0) {
                kernels.splat.dispatch(
                    pass,
                    &[page.for_reading(), for_splat],
                    page.workgroups(),
                    1,
                );
            }
        }
        let across = job.grid.cell_stride.div_ceil(4 * LANES as u32);
        kernels.settle.dispatch(pass, &[for_settle], across, job.grid.cells.y);
        kernels.resolve.dispatch(pass, &[for_resolve], across, job.grid.pixels.y.div_ceil(COLUMN));
        &it.picture
    }
}
