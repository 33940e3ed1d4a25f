//! Runs `shaders/draw/splat.wgsl`, `settle.wgsl` and `resolve.wgsl`.

use wgpu::BufferUsages;

use super::{GpuExecutor, Kernel};
use crate::gpu::{Gpu, GrowingBuffer, READ, UNIFORM, WRITE, shader};
use crate::particles::splat::Splat;
use crate::particles::tables::LANES;

/// Pixels that one thread of the resolve takes, down a column.
const COLUMN: u32 = 16;

pub struct Splatter {
    splat: Kernel,
    settle: Kernel,
    resolve: Kernel,
    grid: GrowingBuffer,
    palettes: GrowingBuffer,
    inks: GrowingBuffer,
    cells: GrowingBuffer,
    carries: GrowingBuffer,
    picture: GrowingBuffer,
}

impl Splatter {
    fn new(gpu: &Gpu, page: &wgpu::BindGroupLayout) -> Self {
        let splat = shader!(
            gpu,
            "sim/fixed",
            "sim/hash",
            "sim/tables",
            "sim/arena",
            "sim/particle",
            "draw/shown",
            "draw/grid",
            "draw/splat"
        );
        let settle = shader!(gpu, "draw/grid", "draw/settle");
        let resolve = shader!(gpu, "draw/grid", "draw/resolve");
        Self {
            splat: Kernel::new(
                gpu,
                &splat,
                "splat",
                Some(page),
                &[UNIFORM, READ, READ, READ, WRITE, WRITE],
            ),
            settle: Kernel::new(gpu, &settle, "settle", None, &[UNIFORM, WRITE, WRITE]),
            resolve: Kernel::new(gpu, &resolve, "resolve", None, &[UNIFORM, READ, WRITE]),
            grid: GrowingBuffer::new(gpu, "grid", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            inks: GrowingBuffer::storage(gpu, "inks"),
            cells: GrowingBuffer::storage(gpu, "cells"),
            carries: GrowingBuffer::storage(gpu, "carries"),
            picture: GrowingBuffer::storage(gpu, "splat picture"),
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
        let it = self.splatter.get_or_insert_with(|| Splatter::new(gpu, &self.arena.read_layout));
        let cells = u64::from(job.grid.cell_count());
        it.grid.write(gpu, &[job.grid]);
        it.palettes.write(gpu, &job.palettes);
        it.inks.write(gpu, &job.inks);
        it.picture.reserve(gpu, u64::from(job.grid.stride * job.grid.pixels.y) * 4);
        it.carries.reserve(gpu, cells * Self::CELL_BYTES);
        it.cells.reserve(gpu, cells * 4);
        encoder.clear_buffer(&it.cells, 0, Some(cells * 4));

        let buffers = [&*it.grid, &self.emitters, &it.palettes, &it.inks, &it.cells, &it.carries];
        let for_splat = gpu.bind_buffers(&it.splat.layout, buffers);
        let for_settle = gpu.bind_buffers(&it.settle.layout, [&it.grid, &it.cells, &it.carries]);
        let for_resolve = gpu.bind_buffers(&it.resolve.layout, [&it.grid, &it.cells, &it.picture]);
        let pass = &mut encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            if page.parts.iter().any(|(_, part)| job.palettes[part.emitter as usize].tags > 0) {
                it.splat.dispatch(pass, &[page.for_reading(), &for_splat], page.workgroups(), 1);
            }
        }
        let across = job.grid.cell_stride.div_ceil(4 * LANES as u32);
        it.settle.dispatch(pass, &[&for_settle], across, job.grid.cells.y);
        it.resolve.dispatch(pass, &[&for_resolve], across, job.grid.pixels.y.div_ceil(COLUMN));
        &it.picture
    }
}
