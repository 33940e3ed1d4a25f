//! The GPU executor: it feeds the tables to the shaders in `shaders/sim/`.

pub mod arena;
mod download;
mod inspect;
pub mod kernel;
mod splat;
mod step;

use wgpu::BufferUsages;

use self::arena::Arena;
pub use self::download::Download;
use self::download::PassCounter;
use self::kernel::Kernels;
use self::splat::SplatBuffers;
use self::step::FIRST_FORCES;
use super::REPORT_DELAY;
use super::tables::{
    BYTES_PER_PARTICLE, Census, Counts, EmitterRow, ForceRow, LANES, SHARD, SlabRow, Tables, Tally,
};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup};
use crate::time::Work;

/// Scratch words for one collider and one shard: five sums, then a mark bit for each slot.
const SHARD_WORDS: u32 = 5 + SHARD as u32 / 32;

pub struct GpuExecutor {
    gpu: Gpu,
    pub arena: Arena,
    pub emitters: GrowingBuffer,
    spawns: GrowingBuffer,
    forces: GrowingBuffer,
    first_forces: wgpu::Buffer,
    colliders: GrowingBuffer,
    slabs: GrowingBuffer,
    /// Each emitter's census, then each collider's sums and marks for the page being stepped.
    scratch: GrowingBuffer,
    tallies: GrowingBuffer,
    hash: GrowingBuffer,
    splat: SplatBuffers,
    kernels: Kernels,
    passes: PassCounter,
    for_step: KeptGroup,
    for_gather: KeptGroup,
    reports: [Report; REPORT_DELAY as usize],
}

/// One tick's counts on their way back: the tallies, then the censuses.
struct Report {
    download: Download,
    tally_bytes: u64,
}

impl Report {
    fn new(gpu: &Gpu) -> Self {
        Self { download: Download::new(gpu), tally_bytes: 0 }
    }
}

impl GpuExecutor {
    pub fn sibling(&self) -> Self {
        Self::new(&self.gpu, self.kernels.clone())
    }

    pub fn new(gpu: &Gpu, kernels: Kernels) -> Self {
        let storage = |label| GrowingBuffer::storage(gpu, label);
        Self {
            gpu: gpu.clone(),
            emitters: storage("emitters"),
            spawns: storage("spawns"),
            forces: storage("forces"),
            first_forces: gpu.buffer(
                "first forces",
                size_of::<[ForceRow; FIRST_FORCES]>() as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            ),
            colliders: storage("colliders"),
            slabs: storage("slabs"),
            scratch: storage("scratch"),
            tallies: storage("tallies"),
            hash: storage("state hash"),
            splat: SplatBuffers::new(gpu),
            reports: std::array::from_fn(|_| Report::new(gpu)),
            for_step: KeptGroup::default(),
            for_gather: KeptGroup::default(),
            passes: PassCounter::new(gpu, kernels.count_pass.clone()),
            kernels,
            arena: Arena::new(gpu),
        }
    }

    pub fn shares_main_memory(&self) -> bool {
        self.gpu.adapter().kind != wgpu::DeviceType::DiscreteGpu
    }

    pub fn clear(&mut self) {
        self.arena.clear();
        self.reports = std::array::from_fn(|_| Report::new(&self.gpu));
    }

    /// Submits one tick. Its counts will arrive in `slot`.
    pub fn step(&mut self, tables: &mut Tables, slot: usize) -> Result<()> {
        self.gpu.check()?;
        let gpu = &self.gpu.clone();
        let mut encoder = gpu.encoder();
        self.arena.arrange(gpu, &mut encoder, tables).map_err(|error| match error {
            Error::OutOfGpuMemory => Error::TooManyParticles {
                wanted: tables.emitters.iter().map(|emitter| u64::from(emitter.capacity)).sum(),
                fits: self.arena.slots(),
                place: "the GPU's memory",
            },
            other => other,
        })?;
        let census_bytes = (tables.emitters.len() * size_of::<Census>()) as u64;
        let tally_bytes = (tables.colliders.len() * size_of::<Tally>()) as u64;
        let scratch_bytes = self.lay_out_scratch(tables, census_bytes);
        self.copy_parents(&mut encoder, tables);
        self.upload(tables);
        self.scratch.reserve(gpu, scratch_bytes);
        self.tallies.reserve(gpu, tally_bytes);
        encoder.clear_buffer(&self.scratch, 0, Some(census_bytes));
        encoder.clear_buffer(&self.tallies, 0, Some(tally_bytes));

        let (emitters, colliders, scratch) = (&*self.emitters, &*self.colliders, &*self.scratch);
        let for_step = [
            emitters,
            &self.spawns,
            &self.forces,
            colliders,
            &self.slabs,
            scratch,
            &self.first_forces,
        ];
        let for_step = self.for_step.of(gpu, &self.kernels.step.layout, for_step);
        let for_gather = self.for_gather.of(
            gpu,
            &self.kernels.gather.layout,
            [emitters, colliders, scratch, &self.tallies],
        );
        for page in &self.arena.pages {
            let most_colliders = page
                .emitters(tables)
                .map(|e| e.colliders.end - e.colliders.first)
                .max()
                .unwrap_or(0);
            if most_colliders > 0 {
                encoder.clear_buffer(scratch, census_bytes, Some(scratch_bytes - census_bytes));
            }
            let pass = &mut gpu.compute_pass(&mut encoder, Work::GpuStep);
            let step = self.kernels.step.for_page(gpu, page, tables)?;
            step.dispatch(pass, &[page.for_writing(), for_step], page.workgroups(), 1);
            if most_colliders > 0 {
                let (x, y) = (most_colliders.div_ceil(LANES as u32), page.parts.len() as u32);
                self.kernels.gather.dispatch(pass, &[page.for_reading(), for_gather], x, y);
            }
            self.passes.count(pass);
        }

        let report = &mut self.reports[slot];
        report.tally_bytes = tally_bytes;
        let parts = [(&*self.tallies, tally_bytes), (scratch, census_bytes)];
        report.download.submit(encoder, &parts, &self.passes);
        gpu.check()
    }

    /// Gives each collider room for its emitter's share of one page, and returns the bytes used.
    fn lay_out_scratch(&self, tables: &mut Tables, census_bytes: u64) -> u64 {
        let mut words = (census_bytes / 4) as u32;
        for emitter in &tables.emitters {
            let shards = emitter.capacity.min(self.arena.page_slots).div_ceil(SHARD as u32);
            for collider in &mut tables.colliders[emitter.colliders.range()] {
                collider.scratch = words;
                words += shards * SHARD_WORDS;
            }
        }
        u64::from(words) * 4
    }

    /// Puts the particles of each parent, as the last tick left them, after the rows of `slabs`. Its
    /// children then need not share its page, nor wait for it.
    fn copy_parents(&mut self, encoder: &mut wgpu::CommandEncoder, tables: &mut Tables) {
        const ROW: u64 = size_of::<SlabRow>() as u64;
        let parents = tables.emitters.iter().filter(|it| it.watched != 0);
        let slots: u64 =
            parents.map(|it| u64::from(it.capacity.next_multiple_of(LANES as u32))).sum();
        let mut end = tables.slabs.len() as u64 * ROW;
        self.slabs.reserve(&self.gpu, end + slots * BYTES_PER_PARTICLE);
        for row in 0..tables.emitters.len() {
            // A parent comes before its children.
            let EmitterRow { parent, watched, .. } = tables.emitters[row];
            tables.emitters[row].parent_copy = tables.emitters[parent as usize].own_copy;
            tables.emitters[row].own_copy = (end / ROW) as u32;
            if watched != 0 {
                for (page, part) in self.arena.parts_of(tables.serials[row]) {
                    let (offset, size) = part.bytes();
                    encoder.copy_buffer_to_buffer(&page.blocks, offset, &self.slabs, end, size);
                    end += size;
                }
            }
        }
    }

    fn upload(&mut self, tables: &Tables) {
        self.emitters.write(&self.gpu, &tables.emitters);
        self.spawns.write(&self.gpu, &tables.spawns);
        self.forces.write(&self.gpu, &tables.forces);
        let first_forces = &tables.forces[..tables.forces.len().min(FIRST_FORCES)];
        self.gpu.queue.write_buffer(&self.first_forces, 0, bytemuck::cast_slice(first_forces));
        self.colliders.write(&self.gpu, &tables.colliders);
        self.slabs.write(&self.gpu, &tables.slabs);
    }

    /// Fills `counts` if those in `slot` have arrived. Never blocks.
    pub fn collect(&mut self, slot: usize, counts: &mut Counts) -> Result<bool> {
        let Report { download, tally_bytes } = &mut self.reports[slot];
        let arrived = download.try_read(|bytes| {
            let (tallies, censuses) = bytes.split_at(*tally_bytes as usize);
            counts.colliders.clear();
            counts.colliders.extend(rows_in::<Tally>(tallies));
            counts.emitters.clear();
            counts.emitters.extend(rows_in::<Census>(censuses));
        })?;
        Ok(arrived.is_some())
    }

    /// Blocks until the counts in `slot` have arrived, but not for later work.
    pub fn wait_for(&self, slot: usize) -> Result<()> {
        self.reports[slot].download.wait()
    }
}

fn rows_in<T: bytemuck::Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}
