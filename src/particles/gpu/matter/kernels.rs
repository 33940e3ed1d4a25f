//! The pipelines of matter.

use wgpu::util::DeviceExt;

use crate::gpu::{Gpu, Module, READ, UNIFORM, WRITE};
use crate::kernels::{CROWDING, PRESSURE, SWEEPS_AT_ONCE};
use crate::particles::gpu::arena::write_layout;
use crate::particles::gpu::executor::UNIFORM_STRIDE;
use crate::particles::gpu::kernel::{Kernel, batch_layout};

/// No solve has more dispatches.
const MOST_SWEEP_DISPATCHES: u32 = 64;

pub struct MatterKernels {
    pub deposit: Kernel,
    pub wake: Kernel,
    /// By `STAGE`.
    pub stages: [Kernel; 8],
    pub wall_stages: [Kernel; 3],
    /// For pressure alone, for all three stresses, and for crowding.
    pub sweeps: [Kernel; 3],
    pub carry: Kernel,
    /// The number of each dispatch's first sweep.
    pub first_sweeps: wgpu::Buffer,
}

impl MatterKernels {
    pub fn new(gpu: &Gpu) -> Self {
        let on_page = |module, own: &[_]| {
            Kernel::new(gpu, module, &[], &[&write_layout(gpu), &batch_layout(gpu)], own)
        };
        let on_grid = |module, overrides: &[_], own: &[_]| {
            Kernel::new(gpu, module, overrides, &[], &[&[UNIFORM, READ, WRITE], own].concat())
        };
        let stage =
            |module, own: &[_], index: usize| on_grid(module, &[("STAGE", index as f64)], own);
        let sweep = |(first, has_shear): (u32, bool)| {
            let overrides = [("FIRST", first.into()), ("HAS_SHEAR", has_shear.into())];
            on_grid(Module::SWEEP, &overrides, &[crate::gpu::DYNAMIC_UNIFORM])
        };
        let numbers =
            (0..MOST_SWEEP_DISPATCHES).map(|it| [it * SWEEPS_AT_ONCE; UNIFORM_STRIDE / 4]);
        Self {
            deposit: on_page(Module::DEPOSIT, &[UNIFORM, READ, READ, WRITE, WRITE]),
            wake: on_grid(Module::WAKE, &[], &[]),
            stages: std::array::from_fn(|it| {
                stage(Module::STAGE, &[UNIFORM, READ, WRITE, WRITE], it)
            }),
            wall_stages: std::array::from_fn(|it| {
                stage(Module::WALL_STAGE, &[READ, READ, READ, READ, WRITE], it)
            }),
            sweeps: [(PRESSURE, false), (PRESSURE, true), (CROWDING, false)].map(sweep),
            carry: on_page(Module::CARRY, &[UNIFORM, READ, READ]),
            first_sweeps: gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("first sweeps"),
                contents: bytemuck::cast_slice(numbers.collect::<Vec<_>>().as_flattened()),
                usage: wgpu::BufferUsages::UNIFORM,
            }),
        }
    }
}
