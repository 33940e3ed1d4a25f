//! The GPU executor: it feeds the tables to the shaders in `shaders/sim/`.

pub mod arena;
mod inspect;
mod splat;

use std::sync::OnceLock;

use wgpu::ShaderStages;

use self::arena::{Arena, Page};
use super::REPORT_DELAY;
use super::tables::{Census, Counts, LANES, SHARD, Tables, Tally};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, GrowingBuffer, Readback, shader, storage_binding};

/// Scratch words for one collider and one shard: five sums, then a mark bit for each slot.
pub const SHARD_WORDS: u32 = 5 + SHARD as u32 / 32;

pub struct GpuExecutor {
    gpu: Gpu,
    pub arena: Arena,
    pub emitters: GrowingBuffer,
    spawns: GrowingBuffer,
    forces: GrowingBuffer,
    colliders: GrowingBuffer,
    slabs: GrowingBuffer,
    /// Each emitter's census, then each collider's sums and marks for the page being stepped.
    scratch: GrowingBuffer,
    tallies: GrowingBuffer,
    step: Kernel,
    gather: Kernel,
    reports: [Report; REPORT_DELAY as usize],
    /// These two are built on first use.
    digest: OnceLock<Kernel>,
    splatter: Option<splat::Splatter>,
}

/// A compute pipeline, with the layout of its own bindings.
struct Kernel {
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
}

impl Kernel {
    /// A kernel over one page, with `tables` buffers to read and one more to write.
    fn over_page(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        entry: &str,
        page: &wgpu::BindGroupLayout,
        tables: usize,
    ) -> Self {
        let mut types = vec![storage_binding(true); tables];
        types.push(storage_binding(false));
        let layout = gpu.bind_layout(ShaderStages::COMPUTE, &types);
        Self { pipeline: gpu.compute_pipeline(module, entry, &[page, &layout]), layout }
    }

    fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass,
        groups: [&wgpu::BindGroup; 2],
        x: u32,
        y: u32,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, groups[0], &[]);
        pass.set_bind_group(1, groups[1], &[]);
        pass.dispatch_workgroups(x, y, 1);
    }
}

/// One tick's counts on their way back: the tallies, then the censuses.
struct Report {
    readback: Readback,
    submission: Option<wgpu::SubmissionIndex>,
    tally_bytes: u64,
    census_bytes: u64,
}

impl Report {
    fn new(gpu: &Gpu) -> Self {
        Self { readback: Readback::new(gpu), submission: None, tally_bytes: 0, census_bytes: 0 }
    }
}

impl GpuExecutor {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let arena = Arena::new(gpu);
        let step = shader!(
            gpu,
            "sim/fixed",
            "sim/hash",
            "sim/tables",
            "sim/arena",
            "sim/particle",
            "sim/spawn",
            "sim/forces",
            "sim/geometry",
            "sim/collide",
            "sim/step"
        );
        let gather = shader!(gpu, "sim/tables", "sim/arena", "sim/gather");
        let storage = |label| GrowingBuffer::storage(gpu, label);
        let executor = Self {
            gpu: gpu.clone(),
            emitters: storage("emitters"),
            spawns: storage("spawns"),
            forces: storage("forces"),
            colliders: storage("colliders"),
            slabs: storage("slabs"),
            scratch: storage("scratch"),
            tallies: storage("tallies"),
            step: Kernel::over_page(gpu, &step, "step_particles", &arena.write_layout, 5),
            gather: Kernel::over_page(gpu, &gather, "gather", &arena.read_layout, 3),
            reports: std::array::from_fn(|_| Report::new(gpu)),
            digest: OnceLock::new(),
            splatter: None,
            arena,
        };
        gpu.check().map(|()| executor)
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
        self.arena.arrange(gpu, &mut encoder, tables).map_err(|fits| Error::TooManyParticles {
            wanted: tables.emitters.iter().map(|emitter| u64::from(emitter.capacity)).sum(),
            fits,
            place: "the GPU's memory (--sim cpu uses main memory)",
        })?;
        let census_bytes = (tables.emitters.len() * size_of::<Census>()) as u64;
        let tally_bytes = (tables.colliders.len() * size_of::<Tally>()) as u64;
        let scratch_bytes = self.lay_out_scratch(tables, census_bytes);
        self.upload(tables);
        self.scratch.reserve(gpu, scratch_bytes);
        self.tallies.reserve(gpu, tally_bytes);
        encoder.clear_buffer(&self.scratch, 0, Some(census_bytes));
        encoder.clear_buffer(&self.tallies, 0, Some(tally_bytes));

        let Self { emitters, spawns, forces, colliders, slabs, scratch, tallies, .. } = &*self;
        let for_step =
            [emitters, spawns, forces, colliders, slabs, scratch].map(|buffer| &**buffer);
        let for_step = gpu.bind_buffers(&self.step.layout, for_step);
        let for_gather =
            gpu.bind_buffers(&self.gather.layout, [emitters, colliders, scratch, tallies]);
        for page in &self.arena.pages {
            let most_colliders = most_colliders(page, tables);
            if most_colliders > 0 {
                encoder.clear_buffer(scratch, census_bytes, Some(scratch_bytes - census_bytes));
            }
            let pass = &mut encoder.begin_compute_pass(&Default::default());
            self.step.dispatch(pass, [page.for_writing(), &for_step], page.workgroups(), 1);
            if most_colliders > 0 {
                let (x, y) = (most_colliders.div_ceil(LANES as u32), page.parts.len() as u32);
                self.gather.dispatch(pass, [page.for_reading(), &for_gather], x, y);
            }
        }

        let report = &mut self.reports[slot];
        let arrival = report.readback.begin(gpu, &encoder, tally_bytes + census_bytes);
        encoder.copy_buffer_to_buffer(&self.tallies, 0, arrival, 0, tally_bytes);
        encoder.copy_buffer_to_buffer(&self.scratch, 0, arrival, tally_bytes, census_bytes);
        (report.tally_bytes, report.census_bytes) = (tally_bytes, census_bytes);
        report.submission = Some(gpu.queue.submit([encoder.finish()]));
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

    fn upload(&mut self, tables: &Tables) {
        self.emitters.write(&self.gpu, &tables.emitters);
        self.spawns.write(&self.gpu, &tables.spawns);
        self.forces.write(&self.gpu, &tables.forces);
        self.colliders.write(&self.gpu, &tables.colliders);
        self.slabs.write(&self.gpu, &tables.slabs);
    }

    /// Fills `counts` if those in `slot` have arrived. Never blocks.
    pub fn collect(&mut self, slot: usize, counts: &mut Counts) -> Result<bool> {
        let Report { readback, tally_bytes, census_bytes, .. } = &mut self.reports[slot];
        let arrived = readback.try_read(&self.gpu, |bytes| {
            let (tallies, rest) = bytes.split_at(*tally_bytes as usize);
            copy_rows(tallies, &mut counts.colliders);
            copy_rows(&rest[..*census_bytes as usize], &mut counts.emitters);
        })?;
        Ok(arrived.is_some())
    }

    /// Blocks until the counts in `slot` have arrived, but not for later work.
    pub fn wait_for(&self, slot: usize) -> Result<()> {
        self.gpu.wait_for(self.reports[slot].submission.clone())
    }
}

fn most_colliders(page: &Page, tables: &Tables) -> u32 {
    let spans = page.parts.iter().map(|(_, part)| tables.emitters[part.emitter as usize].colliders);
    spans.map(|span| span.end - span.first).max().unwrap_or(0)
}

fn copy_rows<T: bytemuck::Pod>(bytes: &[u8], rows: &mut Vec<T>) {
    rows.clear();
    rows.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>));
}
