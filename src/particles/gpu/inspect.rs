//! Reads the state back, or its hash.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::{GpuExecutor, Kernel, rows_in};
use crate::error::Result;
use crate::gpu::{GrowingBuffer, READ, Readback, WRITE, shader};
use crate::particles::cpu::particle::State;

/// The twin of `Tile` in `shaders/sim/arena.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Tile {
    position_and_velocity: [[IVec2; 2]; 8],
    bend_and_status: [[u32; 2]; 8],
}

impl Tile {
    fn states(self) -> impl Iterator<Item = State> {
        let lanes = self.position_and_velocity.into_iter().zip(self.bend_and_status);
        lanes.map(|([position, velocity], [bend, status])| State {
            position,
            velocity,
            bend,
            status,
        })
    }
}

impl GpuExecutor {
    pub async fn digest(&self) -> Result<[u32; 2]> {
        let gpu = &self.gpu;
        let kernel = self.digest.get_or_init(|| {
            let module = shader!(gpu, "sim/hash", "sim/tables", "sim/arena", "sim/digest");
            Kernel::new(gpu, &module, "digest", Some(&self.arena.read_layout), &[READ, WRITE])
        });
        let total = GrowingBuffer::storage(gpu, "digest");
        let bindings = gpu.bind_buffers(&kernel.layout, [&self.emitters, &total]);
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            kernel.dispatch(&mut pass, &[page.for_reading(), &bindings], page.workgroups(), 1);
        }
        drop(pass);
        self.fetch(encoder, &total, (0, 8), bytemuck::pod_read_unaligned).await
    }

    /// All of an emitter's slots, in the order of their ids.
    pub async fn states(&self, serial: u64) -> Result<Vec<State>> {
        let mut states = Vec::new();
        for (page, part) in self.arena.parts_of(serial) {
            let read = |bytes: &[u8]| states.extend(rows_in(bytes).flat_map(Tile::states));
            self.fetch(self.gpu.encoder(), &page.blocks, part.bytes(), read).await?;
        }
        Ok(states)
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
