//! Reads the state back, or its hash.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::{Download, GpuExecutor, rows_in};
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
        self.start_digest().read(bytemuck::pod_read_unaligned).await
    }

    /// Sends for the state hash, which arrives as a `u64`.
    pub fn start_digest(&self) -> Download {
        let (kernel, mut encoder) = (&self.kernels.digest, self.gpu.encoder());
        let bindings = self.gpu.bind_buffers(&kernel.layout, [&self.emitters, &self.hash]);
        encoder.clear_buffer(&self.hash, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for page in &self.arena.pages {
            kernel.dispatch(&mut pass, &[page.for_reading(), &bindings], page.workgroups(), 1);
        }
        self.passes.count(&mut pass);
        drop(pass);
        let mut download = Download::new(&self.gpu);
        download.submit(encoder, &[(&self.hash, size_of::<u64>() as u64)], &self.passes);
        download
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
