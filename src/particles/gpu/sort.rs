//! Runs `shaders/draw/sort.wgsl`.

use wgpu::BufferUsages;

use super::arena::read_layout;
use super::executor::GpuExecutor;
use super::kernel::{Kernel, batch_layout};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM, WRITE};
use crate::kernels::{BANDS, OrderUniform, Palette, Swatch};
use crate::time::Work;

pub fn kernels(gpu: &Gpu) -> [Kernel; 4] {
    let (shared, own) =
        ([&read_layout(gpu), &batch_layout(gpu)], [UNIFORM, READ, READ, WRITE, WRITE]);
    [0.0, 1.0, 2.0, 3.0]
        .map(|round| Kernel::new(gpu, Module::SORT, &[("ROUND", round)], &shared, &own))
}

/// Makes one list of quads in each frame, from particles that are on the GPU.
pub struct Sorter {
    order: GrowingBuffer,
    palettes: GrowingBuffer,
    swatches: GrowingBuffer,
    words: GrowingBuffer,
    quads: GrowingBuffer,
    group: KeptGroup,
}

impl Sorter {
    /// Those of a quad in a vertex buffer.
    pub const QUAD_BYTES: u64 = size_of::<crate::kernels::Quad>() as u64;

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            order: GrowingBuffer::new(gpu, "order", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            swatches: GrowingBuffer::storage(gpu, "swatches"),
            words: GrowingBuffer::storage(gpu, "bands"),
            quads: GrowingBuffer::new(
                gpu,
                "sorted quads",
                BufferUsages::STORAGE | BufferUsages::VERTEX,
            ),
            group: KeptGroup::default(),
        }
    }

    /// Returns a quad for each of the order's slots. Those that are left over have no size.
    pub fn run(
        &mut self,
        executor: &GpuExecutor,
        order: OrderUniform,
        palettes: &[Palette],
        swatches: &[Swatch],
    ) -> Result<&wgpu::Buffer> {
        let (gpu, slots) = (&executor.gpu, u64::from(order.slots));
        let (kernels, mut encoder) = (executor.kernels.sort.get(gpu)?, gpu.encoder());
        self.order.write(gpu, &[order]);
        self.palettes.write(gpu, palettes);
        self.swatches.write(gpu, swatches);
        self.words.reserve(gpu, 4 * (u64::from(BANDS) + 1 + 2 * slots));
        self.quads.reserve(gpu, slots * Self::QUAD_BYTES);
        gpu.clear(&mut encoder, &self.words, 4 * u64::from(BANDS));
        gpu.clear(&mut encoder, &self.quads, slots * Self::QUAD_BYTES);
        let own = self.group.of(
            gpu,
            &kernels[0].layout,
            [&*self.order, &self.palettes, &self.swatches, &self.words, &self.quads],
        );

        let dispatches =
            executor.schedule.steps_with(|emitter| palettes[emitter as usize].tags != 0);
        let ([count, sum, place, write], mut pass) =
            (&*kernels, gpu.compute_pass(&mut encoder, Work::GpuSplat));
        dispatches.clone().for_each(|it| executor.read_page(&mut pass, count, own, it));
        if dispatches.clone().next().is_some() {
            sum.run(&mut pass, 1, 1);
        }
        for kernel in [place, write] {
            dispatches.clone().for_each(|it| executor.read_page(&mut pass, kernel, own, it));
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(&self.quads)
    }
}
