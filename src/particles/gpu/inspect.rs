//! Reads the state back, or its hash.

use super::{GpuExecutor, Kernel, copy_rows};
use crate::error::Result;
use crate::gpu::{GrowingBuffer, Readback, shader};
use crate::particles::tables::{Block, LANES};

impl GpuExecutor {
    pub async fn digest(&self) -> Result<[u32; 2]> {
        let gpu = &self.gpu;
        let kernel = self.digest.get_or_init(|| {
            let module = shader!(gpu, "sim/hash", "sim/tables", "sim/arena", "sim/digest");
            Kernel::over_page(gpu, &module, "digest", &self.arena.read_layout, 1)
        });
        let total = GrowingBuffer::storage(gpu, "digest");
        let bindings = gpu.bind_buffers(&kernel.layout, [&self.emitters, &total]);
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            let workgroups = page.workgroups().div_ceil(LANES as u32);
            kernel.dispatch(&mut pass, [page.for_reading(), &bindings], workgroups, 1);
        }
        drop(pass);
        self.fetch(encoder, &total, (0, 8), bytemuck::pod_read_unaligned).await
    }

    /// All of an emitter's blocks, in the order of their ids.
    pub async fn blocks(&self, serial: u64) -> Result<Vec<Block>> {
        let (mut all, mut some) = (Vec::new(), Vec::new());
        for (page, part) in self.arena.parts_of(serial) {
            let read = |bytes: &[u8]| copy_rows(bytes, &mut some);
            self.fetch(self.gpu.encoder(), &page.blocks, part.bytes(), read).await?;
            all.append(&mut some);
        }
        Ok(all)
    }

    async fn fetch<T>(
        &self,
        mut encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        (offset, size): (u64, u64),
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        let mut readback = Readback::new(&self.gpu);
        let arrival = readback.begin(&self.gpu, &encoder, size);
        encoder.copy_buffer_to_buffer(buffer, offset, arrival, 0, size);
        self.gpu.queue.submit([encoder.finish()]);
        readback.read(&self.gpu, |bytes| read(&bytes[..size as usize])).await
    }
}
