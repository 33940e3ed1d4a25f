//! Crowds, strikes and queries on the GPU: the buffers and the dispatches of the kernels in `shaders/crowd/`.

use wgpu::BufferUsages;

use super::arena::write_layout;
use super::executor::GpuExecutor;
use super::kernel::{Kernel, batch_layout};
use super::matter::StepBuffers;
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM, WRITE};
use crate::kernels::{
    IS_COUNTED, IS_QUERIED, IS_STEERED, IS_STRIKER, IS_TARGET, LANES, MOST_STRIKES, StrikeRow,
};
use crate::particles::crowd::RoleTables;
use crate::particles::tables::Tables;

pub struct RoleKernels {
    count: Kernel,
    summarise: Kernel,
    steer: Kernel,
    list: Kernel,
    strike: Kernel,
    suffer: Kernel,
    /// By `ROUND`.
    query: [Kernel; 3],
}

impl RoleKernels {
    pub fn new(gpu: &Gpu) -> Self {
        let on_page = |module, overrides: &[_], own: &[_]| {
            Kernel::new(
                gpu,
                module,
                overrides,
                &[&write_layout(gpu), &batch_layout(gpu)],
                &[&[READ, WRITE], own].concat(),
            )
        };
        Self {
            count: on_page(Module::CROWD_COUNT, &[], &[]),
            summarise: Kernel::new(gpu, Module::SUMMARY, &[], &[], &[READ, READ, WRITE]),
            steer: on_page(Module::STEER, &[], &[READ]),
            list: on_page(Module::ROSTER, &[], &[]),
            strike: on_page(Module::STRIKE, &[], &[READ, READ, READ, UNIFORM]),
            suffer: on_page(Module::SUFFER, &[], &[]),
            query: [0.0, 1.0, 2.0]
                .map(|round| on_page(Module::QUERY, &[("ROUND", round)], &[READ])),
        }
    }
}

pub struct GpuRoles {
    roles: GrowingBuffer,
    summaries: GrowingBuffer,
    strikes: GrowingBuffer,
    queries: GrowingBuffer,
    /// It starts with the report.
    pub scratch: GrowingBuffer,
    plain: KeptGroup,
    for_summaries: KeptGroup,
    for_steering: KeptGroup,
    for_strikes: KeptGroup,
    for_queries: KeptGroup,
}

impl GpuRoles {
    pub fn new(gpu: &Gpu) -> Self {
        let [roles, summaries, queries, scratch] =
            ["roles", "summaries", "queries", "scratch"].map(|it| GrowingBuffer::storage(gpu, it));
        let [plain, for_summaries, for_steering, for_strikes, for_queries] = Default::default();
        let strikes = GrowingBuffer::new(gpu, "strikes", BufferUsages::UNIFORM);
        Self {
            roles,
            summaries,
            strikes,
            queries,
            scratch,
            plain,
            for_summaries,
            for_steering,
            for_strikes,
            for_queries,
        }
    }

    /// Sends one step's rows, and clears what must start from zero.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        tables: &RoleTables,
        kernels: &RoleKernels,
        step: StepBuffers,
    ) -> Result<()> {
        let Self { roles, summaries, strikes, queries, scratch, .. } = self;
        gpu.check_binding("what crowds and strikes meet on", 4 * tables.strides_end)?;
        roles.write(gpu, &tables.roles);
        summaries.write(gpu, &tables.summaries);
        strikes.reserve(gpu, u64::from(MOST_STRIKES) * size_of::<StrikeRow>() as u64);
        strikes.write(gpu, &tables.strikes);
        queries.write(gpu, &tables.queries);
        scratch.reserve(gpu, 4 * tables.strides_end);
        gpu.clear(encoder, scratch, 4 * tables.blows_end);

        let StepBuffers { colliders, strips, tile_cells, .. } = step;
        self.plain.of(gpu, &kernels.count.layout, [roles, scratch]);
        self.for_summaries.of(gpu, &kernels.summarise.layout, [summaries, scratch, tile_cells]);
        self.for_steering.of(gpu, &kernels.steer.layout, [roles, scratch, tile_cells]);
        self.for_strikes.of(
            gpu,
            &kernels.strike.layout,
            [roles, scratch, colliders, strips, tile_cells, strikes],
        );
        self.for_queries.of(gpu, &kernels.query[0].layout, [roles, scratch, queries]);
        gpu.check()
    }
}

/// Records the dispatches for roles, at each of the places in a step where they have some.
pub struct RoleRecorder<'a> {
    pub executor: &'a GpuExecutor,
    pub tables: &'a Tables,
    pub kernels: &'a RoleKernels,
}

impl RoleRecorder<'_> {
    /// Before matter changes any velocity.
    pub fn count_and_steer(&self, pass: &mut wgpu::ComputePass) {
        let (it, summaries) = (&self.executor.roles, &self.tables.roles.summaries);
        self.on_pages(pass, IS_COUNTED, &self.kernels.count, &it.plain);
        if let Some(nodes) = summaries.iter().map(|it| it.board.cells()).max() {
            pass.set_bind_group(0, it.for_summaries.latest(), &[]);
            self.kernels.summarise.run(pass, nodes.div_ceil(LANES), summaries.len() as u32);
        }
        self.on_pages(pass, IS_STEERED, &self.kernels.steer, &it.for_steering);
    }

    /// After the births, so that a shot hits on its first move.
    pub fn strike(&self, pass: &mut wgpu::ComputePass) {
        let it = &self.executor.roles;
        self.on_pages(pass, IS_TARGET, &self.kernels.list, &it.plain);
        self.on_pages(pass, IS_STRIKER, &self.kernels.strike, &it.for_strikes);
        self.on_pages(pass, IS_TARGET, &self.kernels.suffer, &it.plain);
    }

    /// After the step.
    pub fn answer(&self, pass: &mut wgpu::ComputePass) {
        self.kernels
            .query
            .iter()
            .for_each(|it| self.on_pages(pass, IS_QUERIED, it, &self.executor.roles.for_queries));
    }

    fn on_pages(&self, pass: &mut wgpu::ComputePass, duty: u32, kernel: &Kernel, own: &KeptGroup) {
        let Self { executor, tables, .. } = self;
        let has_duty = |emitter: u32| {
            tables.roles.roles[tables.emitters[emitter as usize].role as usize].duties & duty != 0
        };
        for dispatch in executor.schedule.steps_with(has_duty) {
            executor.change_page(pass, kernel, own.latest(), dispatch);
        }
    }
}
