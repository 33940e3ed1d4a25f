//! Uploads one tick's tables, records its dispatches, and sends for its counts.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::arena::Arena;
use super::download::{Download, PassCounter};
use super::kernel::{Kernel, Kernels, batch_layout};
use super::layout::bytes_for;
use super::schedule::{Capacity, Dispatch, Schedule, population_words};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup};
use crate::kernels::{Batch, ForceRow, Tally, UNIFORM_FORCES};
use crate::particles::report::REPORT_DELAY;
use crate::particles::tables::{Counts, Tables};
use crate::time::Work;

/// Every device can start a uniform binding at a multiple of this.
const BATCH_STRIDE: usize = 256;

pub struct GpuExecutor {
    pub(super) gpu: Gpu,
    pub(super) arena: Arena,
    pub(super) schedule: Schedule,
    pub(super) kernels: Kernels,
    pub(super) passes: PassCounter,
    buffers: Buffers,
    /// Group 1 of the kernels that work on a page, with the buffers that it binds.
    batch_group: Option<([wgpu::Buffer; 3], wgpu::BindGroup)>,
    birth_group: KeptGroup,
    step_group: KeptGroup,
    gather_group: KeptGroup,
    /// The bytes of `counters` that the last tick left other than zero. The gather clears the rest.
    dirty_counters: u64,
    reports: [Report; REPORT_DELAY as usize],
    packed_forces: Vec<[u32; 8]>,
    spaced_batches: Vec<[Batch; BATCH_STRIDE / size_of::<Batch>()]>,
}

/// Named as the kernels name them.
struct Buffers {
    batches: GrowingBuffer,
    jobs: GrowingBuffer,
    gathers: GrowingBuffer,
    emitters: GrowingBuffer,
    spawns: GrowingBuffer,
    forces: GrowingBuffer,
    first_forces: wgpu::Buffer,
    colliders: GrowingBuffer,
    strips: GrowingBuffer,
    tile_cells: GrowingBuffer,
    parents: GrowingBuffer,
    counters: GrowingBuffer,
    tallies: GrowingBuffer,
}

/// One tick's counts on their way back: the tallies, then the populations.
struct Report {
    download: Download,
    tally_bytes: u64,
}

impl GpuExecutor {
    pub fn new(gpu: &Gpu, kernels: Kernels) -> Self {
        let storage = |label| GrowingBuffer::storage(gpu, label);
        let uniform_forces = u64::from(UNIFORM_FORCES) * size_of::<[u32; 8]>() as u64;
        Self {
            gpu: gpu.clone(),
            arena: Arena::new(gpu),
            schedule: Schedule::default(),
            passes: PassCounter::new(gpu, kernels.count_pass.clone()),
            kernels,
            buffers: Buffers {
                batches: GrowingBuffer::new(gpu, "batches", BufferUsages::UNIFORM),
                jobs: storage("jobs"),
                gathers: storage("gathers"),
                emitters: storage("emitters"),
                spawns: storage("spawns"),
                forces: storage("forces"),
                first_forces: gpu.buffer(
                    "first forces",
                    uniform_forces,
                    BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                ),
                colliders: storage("colliders"),
                strips: storage("strips"),
                tile_cells: storage("tile cells"),
                parents: storage("parents"),
                counters: storage("counters"),
                tallies: storage("tallies"),
            },
            batch_group: None,
            birth_group: KeptGroup::default(),
            step_group: KeptGroup::default(),
            gather_group: KeptGroup::default(),
            dirty_counters: 0,
            reports: std::array::from_fn(|_| Report {
                download: Download::new(gpu),
                tally_bytes: 0,
            }),
            packed_forces: Vec::new(),
            spaced_batches: Vec::new(),
        }
    }

    /// An empty executor with the same pipelines.
    pub fn sibling(&self) -> Self {
        Self::new(&self.gpu, self.kernels.clone())
    }

    pub fn clear(&mut self) {
        *self = self.sibling();
    }

    pub fn shares_main_memory(&self) -> bool {
        self.gpu.adapter().kind != wgpu::DeviceType::DiscreteGpu
    }

    /// Submits one tick. Its counts will arrive in `slot`.
    pub fn step(&mut self, tables: &Tables, slot: usize) -> Result<()> {
        self.gpu.check()?;
        let gpu = &self.gpu.clone();
        let mut encoder = gpu.encoder();
        self.arena.arrange(gpu, &mut encoder, tables)?;
        let capacity = Capacity {
            groups: gpu.device.limits().max_compute_workgroups_per_dimension,
            counters: (gpu.largest_binding() / 4).min(Capacity::MOST_COUNTERS.into()) as u32,
        };
        self.schedule.plan(tables, &self.arena.layout, capacity);
        self.upload(tables);
        self.copy_parents(&mut encoder, tables);

        let population_bytes = 4 * u64::from(population_words(tables));
        let tally_bytes = (tables.tally_count() * size_of::<Tally>()) as u64;
        let Buffers { counters, tallies, .. } = &mut self.buffers;
        counters.reserve(gpu, 4 * u64::from(self.schedule.counter_words));
        tallies.reserve(gpu, tally_bytes);
        gpu.clear(
            &mut encoder,
            counters,
            std::mem::replace(&mut self.dirty_counters, population_bytes),
        );
        gpu.clear(&mut encoder, tallies, tally_bytes);
        self.bind();
        self.record(&mut gpu.compute_pass(&mut encoder, Work::GpuStep))?;

        let (report, Buffers { counters, tallies, .. }) = (&mut self.reports[slot], &self.buffers);
        report.tally_bytes = tally_bytes;
        report.download.submit(
            encoder,
            &[(tallies, tally_bytes), (counters, population_bytes)],
            &self.passes,
        );
        gpu.check()
    }

    fn upload(&mut self, tables: &Tables) {
        let Self { gpu, buffers, schedule, packed_forces, spaced_batches, .. } = self;
        packed_forces.clear();
        packed_forces.extend(tables.forces.iter().map(ForceRow::packed));
        let first_forces = &packed_forces[..packed_forces.len().min(UNIFORM_FORCES as usize)];
        gpu.write(&buffers.first_forces, bytemuck::cast_slice(first_forces));
        spaced_batches.clear();
        spaced_batches.extend(schedule.batches.iter().map(|&batch| [batch; _]));
        buffers.batches.write(gpu, spaced_batches);
        buffers.jobs.write(gpu, &schedule.jobs);
        buffers.gathers.write(gpu, &schedule.gathers);
        buffers.emitters.write(gpu, &tables.emitters);
        buffers.spawns.write(gpu, &tables.spawns);
        buffers.forces.write(gpu, packed_forces);
        buffers.colliders.write(gpu, &tables.colliders);
        buffers.strips.write(gpu, &tables.strips);
        buffers.tile_cells.write(gpu, &tables.tile_cells);
    }

    /// With a copy, children need not share their parent's page, nor be born before its own births.
    fn copy_parents(&mut self, encoder: &mut wgpu::CommandEncoder, tables: &Tables) {
        let copies = &mut self.buffers.parents;
        copies.reserve(&self.gpu, bytes_for(self.schedule.parent_slots));
        for &(row, first_slot) in &self.schedule.parents {
            for part in self.arena.layout.parts_of(tables.serials[row]) {
                let ((offset, size), page) = (part.bytes(), &self.arena.page(part.page).buffer);
                encoder.copy_buffer_to_buffer(
                    page,
                    offset,
                    copies,
                    bytes_for(first_slot + part.first_id),
                    size,
                );
                self.gpu.traffic.add_bytes(2 * size);
            }
        }
    }

    fn bind(&mut self) {
        let Self { gpu, buffers: it, kernels, .. } = self;
        let shared = [&*it.batches, &it.jobs, &it.emitters];
        if !self.batch_group.as_ref().is_some_and(|(bound, _)| bound.iter().eq(shared)) {
            let size = wgpu::BufferSize::new(size_of::<Batch>() as u64);
            let batch = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &it.batches,
                offset: 0,
                size,
            });
            let group = gpu.bind(
                &batch_layout(gpu),
                [batch, it.jobs.as_entire_binding(), it.emitters.as_entire_binding()],
            );
            self.batch_group = Some((shared.map(Clone::clone), group));
        }
        self.birth_group.of(gpu, &kernels.birth.layout, [&it.counters, &it.spawns, &it.parents]);
        let for_step = [
            &*it.counters,
            &it.forces,
            &it.colliders,
            &it.strips,
            &it.tile_cells,
            &it.first_forces,
        ];
        self.step_group.of(gpu, &kernels.step.general.layout, for_step);
        self.gather_group.of(gpu, &kernels.gather.layout, [&it.counters, &it.gathers, &it.tallies]);
    }

    fn record(&self, pass: &mut wgpu::ComputePass) -> Result<()> {
        let Self { kernels, schedule, .. } = self;
        for birth in &schedule.births {
            let kernel = if birth.of_children { &kernels.child_birth } else { &kernels.birth };
            self.change_page(pass, kernel, self.birth_group.latest(), &birth.dispatch);
        }
        for step in &schedule.steps {
            let kernel = kernels.step.for_features(&self.gpu, step.features)?;
            self.change_page(pass, &kernel, self.step_group.latest(), &step.dispatch);
            for gather in &schedule.gather_dispatches[step.gathers.clone()] {
                let page = &self.arena.page(gather.page).for_reading;
                self.run(pass, &kernels.gather, [Some(page), self.gather_group.latest()], gather);
            }
        }
        self.passes.count(pass);
        Ok(())
    }

    fn change_page(
        &self,
        pass: &mut wgpu::ComputePass,
        kernel: &Kernel,
        own: Option<&wgpu::BindGroup>,
        dispatch: &Dispatch,
    ) {
        self.gpu.traffic.add_bytes(2 * self.bytes_of(dispatch));
        self.run(pass, kernel, [Some(&self.arena.page(dispatch.page).for_writing), own], dispatch);
    }

    /// Runs a kernel that reads each slot of one of the step's dispatches.
    pub(super) fn read_page(
        &self,
        pass: &mut wgpu::ComputePass,
        kernel: &Kernel,
        own: &wgpu::BindGroup,
        dispatch: &Dispatch,
    ) {
        self.gpu.traffic.add_bytes(self.bytes_of(dispatch));
        self.run(
            pass,
            kernel,
            [Some(&self.arena.page(dispatch.page).for_reading), Some(own)],
            dispatch,
        );
    }

    fn bytes_of(&self, dispatch: &Dispatch) -> u64 {
        self.schedule.jobs_of(dispatch).iter().map(|job| bytes_for(job.slots)).sum()
    }

    fn run(
        &self,
        pass: &mut wgpu::ComputePass,
        kernel: &Kernel,
        [page, own]: [Option<&wgpu::BindGroup>; 2],
        dispatch: &Dispatch,
    ) {
        pass.set_bind_group(0, page, &[]);
        pass.set_bind_group(
            1,
            self.batch_group.as_ref().map(|(_, group)| group),
            &[(dispatch.batch * BATCH_STRIDE) as u32],
        );
        pass.set_bind_group(2, own, &[]);
        kernel.run(pass, dispatch.groups, 1);
    }

    /// Fills `counts` if those in `slot` have arrived. Never blocks.
    pub fn collect(&mut self, slot: usize, counts: &mut Counts) -> Result<bool> {
        let Report { download, tally_bytes } = &mut self.reports[slot];
        let arrived = download.try_read(|bytes| {
            let (tallies, populations) = bytes.split_at(*tally_bytes as usize);
            counts.tallies.clear();
            counts.tallies.extend(rows_in::<Tally>(tallies));
            counts.populations.clear();
            counts.populations.extend(rows_in::<crate::kernels::Population>(populations));
        })?;
        Ok(arrived.is_some())
    }

    /// Blocks until the counts in `slot` have arrived, but not for later work.
    pub fn wait_for(&self, slot: usize) -> Result<()> {
        self.reports[slot].download.wait()
    }

    /// The pages and the instances that draw the emitter in row `emitter`.
    pub fn instances(
        &self,
        emitter: usize,
    ) -> impl Iterator<Item = (&wgpu::BindGroup, Range<u32>)> {
        let all = self.schedule.instances_of(emitter).iter();
        all.map(|it| (&self.arena.page(it.page).for_reading, it.range.clone()))
    }

    /// The jobs, how many of them are the step's, and the emitters.
    pub fn tables_for_drawing(&self) -> (&wgpu::Buffer, u32, &wgpu::Buffer) {
        (&self.buffers.jobs, self.schedule.step_jobs, &self.buffers.emitters)
    }
}

pub fn rows_in<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}
