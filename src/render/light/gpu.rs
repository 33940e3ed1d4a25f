//! Runs `shaders/light/pass.wgsl`.

use glam::Vec4;
use wgpu::BufferUsages;

use super::layout::{Layout, storage_of};
use crate::gpu::{DYNAMIC_UNIFORM, Gpu, GrowingBuffer, Module, READ, WRITE, first_row};
use crate::kernels::{Cascade, Interval, LightGrid, LightProbe, MOST_CASCADES, Medium};
use crate::particles::Kernel;
use crate::time::Work;

/// The bytes from one level's uniform to the next.
const UNIFORM_STRIDE: usize = 256;
const LANES: u32 = 64;

#[derive(Clone, Copy)]
enum Stage {
    Gather,
    Cross,
    Bounce,
    Collect,
    Show,
    Extend,
    Merge,
}

/// One for each stage.
pub struct LightKernels([Kernel; 7]);

impl LightKernels {
    pub fn new(gpu: &Gpu) -> Self {
        let own = [DYNAMIC_UNIFORM, READ, READ, WRITE, WRITE, WRITE, WRITE, WRITE, WRITE];
        Self(std::array::from_fn(|stage| {
            Kernel::new(gpu, Module::LIGHT, &[("STAGE", stage as f64)], &[], &own)
        }))
    }
}

pub struct GpuSolver {
    grids: GrowingBuffer,
    cascades: GrowingBuffer,
    /// Particles from the CPU.
    pub splat: GrowingBuffer,
    /// The media, the crossings, the rays, the cones, the probes and the pixels.
    buffers: [GrowingBuffer; 6],
}

impl GpuSolver {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            grids: GrowingBuffer::new(gpu, "light grid", BufferUsages::UNIFORM),
            cascades: GrowingBuffer::storage(gpu, "cascades"),
            splat: GrowingBuffer::storage(gpu, "light splat"),
            buffers: [(); 6].map(|()| GrowingBuffer::storage(gpu, "light")),
        }
    }

    /// The bytes of its largest buffer, that of the rays.
    pub fn most_bytes(layout: &Layout) -> u64 {
        layout.quadrants.iter().map(|it| (storage_of(it)[0] * size_of::<Interval>()) as u64).sum()
    }

    pub fn begin(&mut self, gpu: &Gpu, layout: &Layout, media: &[Medium]) {
        let (mut table, mut rays, mut cones) = (layout.quadrants, 0, 0);
        for quadrant in &mut table {
            let [more_rays, more_cones] = storage_of(quadrant);
            quadrant.iter_mut().for_each(|it| {
                (it.first_ray, it.first_cone) =
                    (it.first_ray + rays as i32, it.first_cone + cones as i32)
            });
            (rays, cones) = (rays + more_rays, cones + more_cones);
        }
        self.cascades.write(gpu, table.as_flattened());
        let ([own, others @ ..], LightGrid { stride, size, .. }) = (&mut self.buffers, layout.grid);
        own.write(gpu, media);
        let sizes = [
            media.len() * size_of::<Interval>(),
            rays * size_of::<Interval>(),
            cones * size_of::<Vec4>(),
            media.len() * size_of::<LightProbe>(),
            4 * stride as usize * size.y as usize * size_of::<u32>(),
        ];
        others.iter_mut().zip(sizes).for_each(|(buffer, bytes)| buffer.reserve(gpu, bytes as u64));
    }

    /// Adds a `splat` to the media, as `grid` says, and submits `encoder`.
    pub fn gather(
        &mut self,
        gpu: &Gpu,
        kernels: &LightKernels,
        grid: LightGrid,
        splat: &wgpu::Buffer,
        mut encoder: wgpu::CommandEncoder,
    ) {
        let group = self.bind(gpu, kernels, grid, splat);
        let mut pass = gpu.compute_pass(&mut encoder, Work::GpuLight);
        pass.set_bind_group(0, &group, &[0]);
        kernels.0[Stage::Gather as usize].run(
            &mut pass,
            (grid.size.x as u32).div_ceil(LANES),
            grid.size.y as u32,
        );
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Returns the buffer that gets the rows of the light map, and then those of its directions.
    pub fn solve(
        &mut self,
        gpu: &Gpu,
        kernels: &LightKernels,
        layout: &Layout,
        bounces: bool,
        encoder: &mut wgpu::CommandEncoder,
    ) -> &wgpu::Buffer {
        let (group, size) = (
            self.bind(gpu, kernels, layout.grid, &self.splat.clone()),
            layout.grid.size.as_uvec2(),
        );
        let pass = &mut gpu.compute_pass(encoder, Work::GpuLight);
        let mut run = |stage: Stage, level: usize| {
            let strands = |it: &Cascade| (it.columns * (it.span + 1)) as u32;
            let (across, down) = match stage {
                Stage::Extend | Stage::Merge => (
                    size.max_element(),
                    4 * layout.quadrants.iter().map(|it| strands(&it[level])).max().unwrap_or(0),
                ),
                _ => size.into(),
            };
            if down > 0 {
                pass.set_bind_group(0, &group, &[(level * UNIFORM_STRIDE) as u32]);
                kernels.0[stage as usize].run(pass, across.div_ceil(LANES), down);
            }
        };
        for first in [Stage::Cross].into_iter().chain(bounces.then_some(Stage::Bounce)) {
            run(first, 0);
            (0..MOST_CASCADES as usize).for_each(|level| run(Stage::Extend, level));
            (0..MOST_CASCADES as usize).rev().for_each(|level| run(Stage::Merge, level));
            run(Stage::Collect, 0);
        }
        run(Stage::Show, 0);
        &self.buffers[5]
    }

    fn bind(
        &mut self,
        gpu: &Gpu,
        kernels: &LightKernels,
        grid: LightGrid,
        splat: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let mut rows = [[0u8; UNIFORM_STRIDE]; MOST_CASCADES as usize];
        for (level, row) in (0..).zip(&mut rows) {
            row[..size_of::<LightGrid>()]
                .copy_from_slice(bytemuck::bytes_of(&LightGrid { level, ..grid }));
        }
        self.grids.write(gpu, &rows);
        let resources: [_; 9] = std::array::from_fn(|binding| match binding {
            0 => first_row::<LightGrid>(&self.grids),
            1 => self.cascades.as_entire_binding(),
            2 => splat.as_entire_binding(),
            _ => self.buffers[binding - 3].as_entire_binding(),
        });
        gpu.bind(&kernels.0[0].layout, resources)
    }
}
