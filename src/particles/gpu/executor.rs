//! Uploads one tick's tables, records its dispatches, and sends for its counts.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::arena::Arena;
use super::download::{Download, PassCounter};
use super::kernel::{Kernel, Kernels, batch_layout};
use super::layout::bytes_for;
use super::matter::{GpuMatter, StepBuffers};
use super::roles::{GpuRoles, RoleRecorder};
use super::schedule::{Capacity, Dispatch, Schedule, population_words, reported_words};
use crate::error::{Error, Result};
use crate::gpu::{Backend, Gpu, GrowingBuffer, KeptGroup, first_row};
use crate::kernels::{Batch, ForceRow, HitRow, Sums, UNIFORM_FORCES};
use crate::particles::grid_cells::Stored;
use crate::particles::report::REPORT_DELAY;
use crate::particles::tables::{Counts, Tables};
use crate::time::Work;

/// Every device can start a uniform binding at a multiple of this.
pub const UNIFORM_STRIDE: usize = 256;

pub struct GpuExecutor {
    pub(super) gpu: Gpu,
    pub(super) arena: Arena,
    pub(super) schedule: Schedule,
    pub(super) kernels: Kernels,
    pub(super) passes: PassCounter,
    pub(super) matter: GpuMatter,
    pub(super) roles: GpuRoles,
    buffers: Buffers,
    /// Group 1 of the kernels that work on a page, with the buffers that it binds.
    batch_group: Option<([wgpu::Buffer; 3], wgpu::BindGroup)>,
    ledger_group: KeptGroup,
    birth_group: KeptGroup,
    step_group: KeptGroup,
    gather_group: KeptGroup,
    /// The bytes of `counters` that the last tick left other than zero. The gather clears the rest.
    dirty_counters: u64,
    /// The grids that `tile_cells` holds.
    grids: Vec<Stored>,
    reports: [Report; REPORT_DELAY as usize],
    packed_forces: Vec<[u32; 8]>,
    spaced_batches: Vec<[Batch; UNIFORM_STRIDE / size_of::<Batch>()]>,
}

/// Named as the kernels name them.
struct Buffers {
    batches: GrowingBuffer,
    jobs: GrowingBuffer,
    gathers: GrowingBuffer,
    scans: GrowingBuffer,
    emitters: GrowingBuffer,
    spawns: GrowingBuffer,
    forces: GrowingBuffer,
    first_forces: wgpu::Buffer,
    colliders: GrowingBuffer,
    strips: GrowingBuffer,
    tile_cells: GrowingBuffer,
    parents: GrowingBuffer,
    counters: GrowingBuffer,
    ledgers: GrowingBuffer,
    tallies: GrowingBuffer,
    hits: GrowingBuffer,
}

/// One tick's counts on their way back.
struct Report {
    download: Download,
    /// The bytes of the sums, the hits, the words of matter and of roles, and the populations, which come in that order. Counts by tag follow.
    sizes: [u64; 5],
}

impl GpuExecutor {
    pub fn new(gpu: &Gpu, kernels: Kernels) -> Self {
        // A window would otherwise freeze when its first matter or crowd appears. OpenGL would freeze it now.
        if gpu.has_window() && gpu.adapter().backend != Backend::Gl {
            kernels.matter.start(gpu);
            kernels.roles.start(gpu);
            kernels.sort.start(gpu);
            kernels.trail.start(gpu);
            kernels.ribbon.start(gpu);
        }
        let storage = |label| GrowingBuffer::storage(gpu, label);
        let uniform_forces = u64::from(UNIFORM_FORCES) * size_of::<[u32; 8]>() as u64;
        Self {
            gpu: gpu.clone(),
            arena: Arena::new(gpu),
            schedule: Schedule::default(),
            passes: PassCounter::new(gpu, kernels.count_pass.clone()),
            kernels,
            matter: GpuMatter::new(gpu),
            roles: GpuRoles::new(gpu),
            buffers: Buffers {
                batches: GrowingBuffer::new(gpu, "batches", BufferUsages::UNIFORM),
                jobs: storage("jobs"),
                gathers: storage("gathers"),
                scans: storage("scans"),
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
                ledgers: storage("ledgers"),
                tallies: storage("tallies"),
                hits: storage("hits"),
            },
            batch_group: None,
            ledger_group: KeptGroup::default(),
            birth_group: KeptGroup::default(),
            step_group: KeptGroup::default(),
            gather_group: KeptGroup::default(),
            dirty_counters: 0,
            grids: Vec::new(),
            reports: std::array::from_fn(|_| Report {
                download: Download::new(gpu),
                sizes: [0; 5],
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
        let sizes = [
            (tables.tallies.len() * size_of::<Sums>()) as u64,
            u64::from(tables.hit_rows) * size_of::<HitRow>() as u64,
            4 * u64::from(tables.matter.expected.words),
            4 * u64::from(tables.roles.expected.words),
            4 * u64::from(population_words(tables)),
        ];
        self.prepare_counts(&mut encoder, tables, sizes)?;
        let Buffers { forces, colliders, strips, tile_cells, .. } = &self.buffers;
        let shared = StepBuffers { forces, colliders, strips, tile_cells };
        self.matter.prepare(gpu, &mut encoder, tables, &self.kernels.matter, shared)?;
        let for_roles =
            (!tables.roles.roles.is_empty()).then(|| self.kernels.roles.get(gpu)).transpose()?;
        if let Some(kernels) = &for_roles {
            self.roles.prepare(gpu, &mut encoder, &tables.roles, kernels, shared)?;
        }
        self.bind();
        let roles =
            for_roles.as_deref().map(|kernels| RoleRecorder { executor: self, tables, kernels });
        self.record(&mut gpu.compute_pass(&mut encoder, Work::GpuStep), tables, roles)?;

        let (report, Buffers { counters, tallies, hits, .. }) =
            (&mut self.reports[slot], &self.buffers);
        if tables.is_prewarming {
            gpu.queue.submit([encoder.finish()]);
        } else {
            (report.sizes, self.dirty_counters) = (sizes, 4 * u64::from(reported_words(tables)));
            let parts = [
                (&**tallies, sizes[0]),
                (hits, sizes[1]),
                (&self.matter.words, sizes[2]),
                (&self.roles.scratch, sizes[3]),
                (counters, self.dirty_counters),
            ];
            report.download.submit(encoder, &parts, &self.passes);
        }
        gpu.check()
    }

    /// Makes room for what the kernels count, and clears what must start from zero.
    fn prepare_counts(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        tables: &Tables,
        sizes: [u64; 5],
    ) -> Result<()> {
        let (gpu, Buffers { counters, ledgers, tallies, hits, parents, .. }) =
            (&self.gpu, &mut self.buffers);
        let (wanted, fits) =
            (tables.parent_rows.into(), gpu.largest_binding() / size_of::<HitRow>() as u64);
        if wanted > fits {
            return Err(Error::TooManyParticles {
                wanted,
                fits,
                place: "the GPU's list of parents",
            });
        }
        parents.grow(gpu, encoder, wanted * size_of::<HitRow>() as u64);
        // A step that prewarms leaves its populations for the next to add to.
        counters.grow(gpu, encoder, 4 * u64::from(self.schedule.counter_words));
        gpu.clear(encoder, counters, std::mem::take(&mut self.dirty_counters));
        hits.reserve(gpu, sizes[1]);
        for (buffer, bytes) in
            [(tallies, sizes[0]), (ledgers, 4 * u64::from(self.schedule.ledger_words))]
        {
            buffer.reserve(gpu, bytes);
            gpu.clear(encoder, buffer, bytes);
        }
        Ok(())
    }

    fn upload(&mut self, tables: &Tables) {
        let Self { gpu, buffers, schedule, packed_forces, spaced_batches, .. } = self;
        packed_forces.clear();
        packed_forces.extend(tables.forces.iter().map(ForceRow::packed));
        let first_forces = &packed_forces[..packed_forces.len().min(UNIFORM_FORCES as usize)];
        gpu.write(&buffers.first_forces, bytemuck::cast_slice(first_forces));
        packed_forces.extend(tables.shared_words.as_chunks().0);
        spaced_batches.clear();
        spaced_batches.extend(schedule.batches.iter().map(|&batch| [batch; _]));
        buffers.batches.write(gpu, spaced_batches);
        buffers.jobs.write(gpu, &schedule.jobs);
        buffers.gathers.write(gpu, &schedule.gathers);
        buffers.scans.write(gpu, &schedule.scans);
        buffers.emitters.write(gpu, &tables.emitters);
        buffers.spawns.write(gpu, &tables.spawns);
        buffers.forces.write(gpu, packed_forces);
        buffers.colliders.write(gpu, &tables.colliders);
        buffers.strips.write(gpu, &tables.strips);
        self.upload_grids(tables);
    }

    /// Only those that have changed.
    fn upload_grids(&mut self, tables: &Tables) {
        let (gpu, buffer, wanted) =
            (&self.gpu, &mut self.buffers.tile_cells, tables.grids.in_use());
        let bytes = wanted.last().map_or(0, |it| 4 * it.end as u64);
        if bytes > buffer.size() {
            buffer.reserve(gpu, bytes);
            self.grids.clear();
        }
        for (index, grid) in wanted.iter().enumerate() {
            if self.grids.get(index) != Some(grid) {
                let words = &tables.grids.words[grid.first..grid.end];
                gpu.write_at(buffer, 4 * grid.first as u64, bytemuck::cast_slice(words));
            }
        }
        if !self.grids.starts_with(wanted) {
            wanted.clone_into(&mut self.grids);
        }
    }

    fn bind(&mut self) {
        let Self { gpu, buffers: it, kernels, .. } = self;
        let shared = [&*it.batches, &it.jobs, &it.emitters];
        if !self.batch_group.as_ref().is_some_and(|(bound, _)| bound.iter().eq(shared)) {
            let batch = first_row::<Batch>(&it.batches);
            let group = gpu.bind(
                &batch_layout(gpu),
                [batch, it.jobs.as_entire_binding(), it.emitters.as_entire_binding()],
            );
            self.batch_group = Some((shared.map(Clone::clone), group));
        }
        self.ledger_group.of(
            gpu,
            &kernels.count.layout,
            [&it.ledgers, &it.parents, &it.scans, &it.counters],
        );
        self.birth_group.of(
            gpu,
            &kernels.births[0].layout,
            [&it.counters, &it.spawns, &it.parents, &it.ledgers, &it.tile_cells],
        );
        let for_step = [
            &*it.counters,
            &it.forces,
            &it.colliders,
            &it.strips,
            &it.tile_cells,
            &it.first_forces,
        ];
        self.step_group.of(gpu, &kernels.step.general.layout, for_step);
        self.gather_group.of(
            gpu,
            &kernels.gather.layout,
            [&it.counters, &it.gathers, &it.tallies, &it.hits, &it.parents],
        );
    }

    fn record(
        &self,
        pass: &mut wgpu::ComputePass,
        tables: &Tables,
        roles: Option<RoleRecorder>,
    ) -> Result<()> {
        roles.iter().for_each(|it| it.count_and_steer(pass));
        self.record_matter(pass, tables)?;
        let Self { kernels, schedule, .. } = self;
        let surveys = schedule
            .births
            .iter()
            .filter(|it| it.needs_survey)
            .map(|it| (&kernels.survey, &it.dispatch));
        let counts = schedule.births.iter().map(|it| (&kernels.count, &it.dispatch));
        let scans = schedule.scan_dispatches.iter().map(|it| (&kernels.scan, it));
        for (kernel, dispatch) in surveys.chain(counts).chain(scans) {
            // They read only each slot's status, which shares a cache line with its bend.
            self.gpu.traffic.add_bytes(self.bytes_of(dispatch) / 3);
            let page = &self.arena.page(dispatch.page).for_reading;
            self.run(pass, kernel, [Some(page), self.ledger_group.latest()], dispatch);
        }
        for birth in &schedule.births {
            let kernel = &kernels.births[birth.kind as usize];
            self.change_page(pass, kernel, self.birth_group.latest(), &birth.dispatch);
        }
        roles.iter().for_each(|it| it.strike(pass));
        for step in &schedule.steps {
            let kernel =
                kernels.step.for_features(&self.gpu, step.features, step.program.as_ref())?;
            self.change_page(pass, &kernel, self.step_group.latest(), &step.dispatch);
            for gather in &schedule.gather_dispatches[step.gathers.clone()] {
                let page = &self.arena.page(gather.page).for_reading;
                self.run(pass, &kernels.gather, [Some(page), self.gather_group.latest()], gather);
            }
        }
        roles.iter().for_each(|it| it.answer(pass));
        self.passes.count(pass);
        Ok(())
    }

    pub(super) fn change_page(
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
            &[(dispatch.batch * UNIFORM_STRIDE) as u32],
        );
        pass.set_bind_group(2, own, &[]);
        kernel.run(pass, dispatch.groups, 1);
    }

    /// Fills `counts` if those in `slot` have arrived. Never blocks.
    pub fn collect(&mut self, slot: usize, counts: &mut Counts) -> Result<bool> {
        fn refill<T: Pod>(rows: &mut Vec<T>, bytes: &[u8]) {
            rows.clear();
            rows.extend(rows_in::<T>(bytes));
        }
        let Report { download, sizes } = &mut self.reports[slot];
        let arrived = download.try_read(|mut bytes| {
            let [sums, hits, matter, roles, populations] =
                sizes.map(|size| bytes.split_off(..size as usize).unwrap_or_default());
            refill(&mut counts.sums, sums);
            refill(&mut counts.hits, hits);
            refill(&mut counts.matter, matter);
            refill(&mut counts.roles, roles);
            refill(&mut counts.populations, populations);
            refill(&mut counts.tags, bytes);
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
