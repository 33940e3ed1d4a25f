//! Runs `shaders/draw/splat.wgsl` and `resolve.wgsl`.

use wgpu::{BufferUsages, ShaderStages};

use super::{GpuExecutor, Kernel};
use crate::gpu::{Gpu, GrowingBuffer, UNIFORM_BINDING, shader, storage_binding};
use crate::particles::splat::Splat;
use crate::particles::tables::LANES;

pub struct Splatter {
    splat: Kernel,
    resolve: Kernel,
    grid: GrowingBuffer,
    palettes: GrowingBuffer,
    inks: GrowingBuffer,
    cells: GrowingBuffer,
    picture: GrowingBuffer,
}

impl Splatter {
    fn new(gpu: &Gpu, page: &wgpu::BindGroupLayout) -> Self {
        let (read, write) = (storage_binding(true), storage_binding(false));
        let kernel = |module, entry, types: &[_], page: Option<_>| {
            let layout = gpu.bind_layout(ShaderStages::COMPUTE, types);
            let groups: Vec<_> = page.into_iter().chain([&layout]).collect();
            Kernel { pipeline: gpu.compute_pipeline(&module, entry, &groups), layout }
        };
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
        let resolve = shader!(gpu, "draw/grid", "draw/resolve");
        Self {
            splat: kernel(splat, "splat", &[UNIFORM_BINDING, read, read, read, write], Some(page)),
            resolve: kernel(resolve, "resolve", &[UNIFORM_BINDING, read, write], None),
            grid: GrowingBuffer::new(gpu, "grid", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            inks: GrowingBuffer::storage(gpu, "inks"),
            cells: GrowingBuffer::storage(gpu, "cells"),
            picture: GrowingBuffer::storage(gpu, "splat picture"),
        }
    }
}

impl GpuExecutor {
    /// Bytes in one cell: a word for each colour.
    pub const CELL_BYTES: u64 = 12;

    /// Records the work for `job`, and returns the buffer that gets its `Rgb10a2` pixels. Submit
    /// `encoder` before the next call, which reuses the buffers.
    pub fn splat(&mut self, job: &Splat, encoder: &mut wgpu::CommandEncoder) -> &wgpu::Buffer {
        let gpu = &self.gpu;
        let it = self.splatter.get_or_insert_with(|| Splatter::new(gpu, &self.arena.read_layout));
        let cell_bytes = u64::from(job.grid.cells.element_product()) * Self::CELL_BYTES;
        it.grid.write(gpu, &[job.grid]);
        it.palettes.write(gpu, &job.palettes);
        it.inks.write(gpu, &job.inks);
        it.cells.reserve(gpu, cell_bytes);
        it.picture.reserve(gpu, u64::from(job.grid.stride * job.grid.pixels.y) * 4);
        encoder.clear_buffer(&it.cells, 0, Some(cell_bytes));

        let buffers = [&*it.grid, &self.emitters, &it.palettes, &it.inks, &it.cells];
        let for_splat = gpu.bind_buffers(&it.splat.layout, buffers);
        let for_resolve = gpu.bind_buffers(&it.resolve.layout, [&it.grid, &it.cells, &it.picture]);
        let pass = &mut encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            if page.parts.iter().any(|(_, part)| job.palettes[part.emitter as usize].tags > 0) {
                it.splat.dispatch(pass, [page.for_reading(), &for_splat], page.workgroups(), 1);
            }
        }
        pass.set_pipeline(&it.resolve.pipeline);
        pass.set_bind_group(0, &for_resolve, &[]);
        pass.dispatch_workgroups(job.grid.pixels.x.div_ceil(LANES as u32), job.grid.pixels.y, 1);
        &it.picture
    }
}
