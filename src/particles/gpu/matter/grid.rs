//! The buffers of one grid of matter, and the order of its stages.

use wgpu::BufferUsages;

use super::{MatterKernels, StepBuffers};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup};
use crate::kernels::{Deposit, Flow, LANES, PLANES, SWEEPS_AT_ONCE, TILE_HEIGHT, TILE_WIDTH};
use crate::particles::gpu::executor::UNIFORM_STRIDE;
use crate::particles::gpu::kernel::Kernel;
use crate::particles::matter::Space;

/// The cells along each side of what one workgroup of a sweep delivers.
const SWEEP_SIDE: u32 = 8;

pub struct Grid {
    /// As of its last step.
    pub space: Space,
    row: GrowingBuffer,
    materials: GrowingBuffer,
    planes: wgpu::Buffer,
    marks: wgpu::Buffer,
    wakefulness: wgpu::Buffer,
    deposits: GrowingBuffer,
    flows: GrowingBuffer,
    for_deposit: KeptGroup,
    for_wake: KeptGroup,
    for_stages: KeptGroup,
    for_walls: KeptGroup,
    for_sweeps: Option<wgpu::BindGroup>,
    for_carry: KeptGroup,
}

/// The buffers that all grids bind.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub step: StepBuffers<'a>,
    pub members: &'a wgpu::Buffer,
    pub walls: &'a wgpu::Buffer,
    pub probes: &'a wgpu::Buffer,
    pub words: &'a wgpu::Buffer,
}

impl Grid {
    pub fn new(gpu: &Gpu, space: &Space) -> Result<Self> {
        let plane_bytes = 4 * u64::from(space.row.plane_words) * u64::from(PLANES);
        gpu.check_binding("a grid of matter", plane_bytes)?;
        let storage =
            |label, bytes| gpu.buffer(label, bytes, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        // Kernels look a row and a tile past the last.
        let tile_bytes = 4 * u64::from(space.tile_count() + space.row.tiles.x + 1);
        Ok(Self {
            space: space.clone(),
            row: GrowingBuffer::new(gpu, "space", BufferUsages::UNIFORM),
            materials: GrowingBuffer::new(gpu, "materials", BufferUsages::UNIFORM),
            planes: storage("planes", plane_bytes),
            marks: storage("marks", tile_bytes),
            wakefulness: storage("wakefulness", tile_bytes),
            deposits: GrowingBuffer::storage(gpu, "deposits"),
            flows: GrowingBuffer::storage(gpu, "flows"),
            for_deposit: KeptGroup::default(),
            for_wake: KeptGroup::default(),
            for_stages: KeptGroup::default(),
            for_walls: KeptGroup::default(),
            for_sweeps: None,
            for_carry: KeptGroup::default(),
        })
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        kernels: &MatterKernels,
        shared: Shared,
    ) -> Result<()> {
        const _: () = assert!(size_of::<Deposit>() == size_of::<Flow>());
        let Self { space, row, materials, planes, marks, wakefulness, deposits, flows, .. } = self;
        let bytes =
            u64::from(space.row.materials * space.tile_count() * LANES) * size_of::<Flow>() as u64;
        gpu.check_binding("a grid of matter", bytes)?;
        row.write(gpu, &[space.row]);
        materials.write(gpu, &space.materials.rows);
        deposits.reserve(gpu, bytes);
        flows.reserve(gpu, bytes);
        gpu.clear(encoder, marks, marks.size());

        let Shared {
            step: StepBuffers { forces, colliders, tile_cells, .. },
            members,
            walls,
            probes,
            words,
        } = shared;
        self.for_deposit.of(gpu, &kernels.deposit.layout, [row, members, forces, deposits, marks]);
        self.for_wake.of(gpu, &kernels.wake.layout, [row, marks, wakefulness]);
        self.for_stages.of(
            gpu,
            &kernels.stages[0].layout,
            [row, wakefulness, planes, materials, marks, deposits, flows],
        );
        self.for_walls.of(
            gpu,
            &kernels.wall_stages[0].layout,
            [row, wakefulness, planes, walls, colliders, tile_cells, probes, words],
        );
        self.for_carry.of(gpu, &kernels.carry.layout, [row, members, flows]);
        self.for_sweeps.get_or_insert_with(|| {
            let [row, wakefulness, planes] =
                [&**row, wakefulness, planes].map(|it| it.as_entire_binding());
            gpu.bind(
                &kernels.sweeps[0].layout,
                [
                    row,
                    wakefulness,
                    planes,
                    crate::gpu::first_row::<[u32; 4]>(&kernels.first_sweeps),
                ],
            )
        });
        gpu.check()
    }

    pub fn for_deposit(&self) -> Option<&wgpu::BindGroup> {
        self.for_deposit.latest()
    }

    pub fn for_carry(&self) -> Option<&wgpu::BindGroup> {
        self.for_carry.latest()
    }

    /// Turns the deposits into flows, and adds to the report.
    pub fn solve(&self, pass: &mut wgpu::ComputePass, kernels: &MatterKernels) {
        let Space { row, sweeps, probes, .. } = &self.space;
        let ([find_walls, loads, samples], (before, after)) =
            (&kernels.wall_stages, kernels.stages.split_at(5));
        pass.set_bind_group(0, self.for_wake.latest(), &[]);
        kernels.wake.run(pass, self.space.tile_count().div_ceil(LANES), 1);
        self.on_tiles(pass, &self.for_walls, [find_walls]);
        self.on_tiles(pass, &self.for_stages, before);
        self.sweep(pass, &kernels.sweeps[row.has_shear as usize], sweeps[0]);
        self.sweep(pass, &kernels.sweeps[2], sweeps[1]);
        self.on_tiles(pass, &self.for_stages, after);
        self.on_tiles(pass, &self.for_walls, [loads]);
        if !probes.is_empty() {
            samples.run(pass, probes.len() as u32, 1);
        }
    }

    fn on_tiles<'a>(
        &self,
        pass: &mut wgpu::ComputePass,
        group: &KeptGroup,
        kernels: impl IntoIterator<Item = &'a Kernel>,
    ) {
        pass.set_bind_group(0, group.latest(), &[]);
        kernels
            .into_iter()
            .for_each(|it| it.run(pass, self.space.row.tiles.x, self.space.row.tiles.y));
    }

    fn sweep(&self, pass: &mut wgpu::ComputePass, kernel: &Kernel, sweeps: u32) {
        let tiles = self.space.row.tiles;
        for dispatch in 0..sweeps / SWEEPS_AT_ONCE {
            pass.set_bind_group(0, self.for_sweeps.as_ref(), &[dispatch * UNIFORM_STRIDE as u32]);
            kernel.run(
                pass,
                tiles.x * TILE_WIDTH / SWEEP_SIDE,
                (tiles.y * TILE_HEIGHT).div_ceil(SWEEP_SIDE),
            );
        }
    }
}
