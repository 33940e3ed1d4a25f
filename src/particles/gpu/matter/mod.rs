//! Matter on the GPU: the buffers and the dispatches of the kernels in `shaders/matter/`.

mod grid;
mod kernels;

use grid::Grid;
pub use kernels::MatterKernels;

use super::executor::GpuExecutor;
use super::lazy::Lazy;
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer};
use crate::particles::tables::Tables;

/// An executor's matter.
pub struct GpuMatter {
    /// Those of the last step come first, in its order.
    grids: Vec<Grid>,
    members: GrowingBuffer,
    walls: GrowingBuffer,
    probes: GrowingBuffer,
    /// The report.
    pub words: GrowingBuffer,
}

/// The step's tables that matter and roles read too.
#[derive(Clone, Copy)]
pub struct StepBuffers<'a> {
    pub forces: &'a wgpu::Buffer,
    pub colliders: &'a wgpu::Buffer,
    pub strips: &'a wgpu::Buffer,
    pub tile_cells: &'a wgpu::Buffer,
}

impl GpuMatter {
    pub fn new(gpu: &Gpu) -> Self {
        let [members, walls, probes, words] = ["members", "walls", "probes", "matter's report"]
            .map(|it| GrowingBuffer::storage(gpu, it));
        Self { grids: Vec::new(), members, walls, probes, words }
    }

    /// Sends one step's rows, and clears what must start from zero.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        tables: &Tables,
        kernels: &Lazy<MatterKernels>,
        step: StepBuffers,
    ) -> Result<()> {
        let matter = &tables.matter;
        matter.match_grids(
            &mut self.grids,
            |it| &mut it.space,
            tables.is_prewarming,
            |it| Grid::new(gpu, it),
        )?;
        if matter.spaces.is_empty() {
            return Ok(());
        }
        self.members.write(gpu, &matter.members);
        self.walls.write(gpu, &matter.walls);
        self.probes.write(gpu, &matter.probes);
        let bytes = 4 * u64::from(matter.expected.words);
        self.words.reserve(gpu, bytes);
        gpu.clear(encoder, &self.words, bytes);
        let (kernels, Self { grids, members, walls, probes, words }) = (kernels.get(gpu)?, self);
        let shared = grid::Shared { step, members, walls, probes, words };
        grids[..matter.spaces.len()]
            .iter_mut()
            .try_for_each(|it| it.prepare(gpu, encoder, &kernels, shared))
    }
}

impl GpuExecutor {
    /// It comes before the births, which so take no part in their first tick.
    pub(super) fn record_matter(
        &self,
        pass: &mut wgpu::ComputePass,
        tables: &Tables,
    ) -> Result<()> {
        for grid in &self.matter.grids[..tables.matter.spaces.len()] {
            let kernels = self.kernels.matter.get(&self.gpu)?;
            let is_member = |emitter: u32| {
                tables
                    .matter
                    .member(emitter as usize)
                    .is_some_and(|it| it.space == grid.space.row.number)
            };
            let own = self.schedule.steps_with(is_member);
            own.clone()
                .for_each(|it| self.change_page(pass, &kernels.deposit, grid.for_deposit(), it));
            grid.solve(pass, &kernels);
            if !grid.space.is_frozen() {
                own.for_each(|it| self.change_page(pass, &kernels.carry, grid.for_carry(), it));
            }
        }
        Ok(())
    }
}
