//! Reads the state back, or its hash.

use glam::{UVec2, Vec4Swizzles};

use super::download::Download;
use super::executor::{GpuExecutor, rows_in};
use crate::error::Result;
use crate::gpu::Readback;
use crate::kernels::{PARTIAL_HASHES, Pack, State};
use crate::particles::tables::join_words;

impl GpuExecutor {
    pub async fn digest(&self) -> Result<u64> {
        self.start_digest().read(Self::read_digest).await
    }

    /// Sends for what [`read_digest`](Self::read_digest) makes the state hash of.
    pub fn start_digest(&self) -> Download {
        let (gpu, kernel, bytes) = (&self.gpu, &self.kernels.digest, u64::from(PARTIAL_HASHES) * 8);
        let sums = gpu.buffer(
            "partial hashes",
            bytes,
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
        );
        let (own, mut encoder) = (gpu.bind_buffers(&kernel.layout, [&sums]), gpu.encoder());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        self.schedule
            .steps
            .iter()
            .for_each(|step| self.read_page(&mut pass, kernel, &own, &step.dispatch));
        self.passes.count(&mut pass);
        drop(pass);
        let mut download = Download::new(gpu);
        download.submit(encoder, &[(&sums, bytes)], &self.passes);
        download
    }

    pub fn read_digest(bytes: &[u8]) -> u64 {
        let sum = rows_in(bytes).fold(UVec2::ZERO, UVec2::wrapping_add);
        join_words(sum)
    }

    /// All of an emitter's slots, in the order of their ids.
    pub async fn states(&self, serial: u64) -> Result<Vec<State>> {
        let mut states = Vec::new();
        for part in self.arena.layout.parts_of(serial) {
            let read = |bytes: &[u8]| states.extend(rows_in(bytes).flat_map(unpack));
            let page = &self.arena.page(part.page).buffer;
            Readback::fetch(&self.gpu, self.gpu.encoder(), page, part.bytes(), read).await?;
        }
        Ok(states)
    }
}

fn unpack(pack: Pack) -> impl Iterator<Item = State> {
    let lanes = pack.position_and_velocity.into_iter().zip(pack.bend_and_status);
    lanes.map(|(moving, rest)| State {
        position: moving.xy(),
        velocity: moving.zw(),
        bend: rest.x,
        status: rest.y,
    })
}
