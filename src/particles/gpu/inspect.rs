//! Reads the state back, or its hash.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::{GpuExecutor, HASH_BYTES, rows_in};
use crate::error::Result;
use crate::gpu::Readback;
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
    pub async fn digest(&self) -> Result<u64> {
        let mut encoder = self.gpu.encoder();
        self.record_digest(&mut encoder);
        Readback::fetch(
            &self.gpu,
            encoder,
            &self.hash,
            (0, HASH_BYTES),
            bytemuck::pod_read_unaligned,
        )
        .await
    }

    /// Sums the state hash into `self.hash`.
    pub(super) fn record_digest(&self, encoder: &mut wgpu::CommandEncoder) {
        let kernel = &self.kernels.digest;
        let bindings = self.gpu.bind_buffers(&kernel.layout, [&self.emitters, &self.hash]);
        encoder.clear_buffer(&self.hash, 0, None);
        let pass = &mut encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            kernel.dispatch(pass, &[page.for_reading(), &bindings], page.workgroups(), 1);
        }
    }

    /// All of an emitter's slots, in the order of their ids.
    pub async fn states(&self, serial: u64) -> Result<Vec<State>> {
        let mut states = Vec::new();
        for (page, part) in self.arena.parts_of(serial) {
            let read = |bytes: &[u8]| states.extend(rows_in(bytes).flat_map(Tile::states));
            Readback::fetch(&self.gpu, self.gpu.encoder(), &page.blocks, part.bytes(), read)
                .await?;
        }
        Ok(states)
    }
}
