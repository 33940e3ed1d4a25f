//! The compute pipelines.

use super::arena::Arena;
use super::step::StepKernel;
use crate::gpu::{Gpu, Module, READ, UNIFORM, WRITE};

#[derive(Clone)]
pub struct Kernels {
    pub step: StepKernel,
    pub gather: Kernel,
    pub digest: Kernel,
    pub splat: Kernel,
    pub settle: Kernel,
    pub resolve: Kernel,
}

impl Kernels {
    pub fn new(gpu: &Gpu, arena: &Arena) -> Self {
        let gather = gpu.compile(Module::GATHER);
        let digest = gpu.compile(Module::DIGEST);
        let splat = gpu.compile(Module::SPLAT);
        let settle = gpu.compile(Module::SETTLE);
        let resolve = gpu.compile(Module::RESOLVE);
        let page = Some(&arena.read_layout);
        Self {
            step: StepKernel::new(gpu, arena),
            gather: Kernel::new(gpu, &gather, "gather", page, &[READ, READ, READ, WRITE]),
            digest: Kernel::new(gpu, &digest, "digest", page, &[READ, WRITE]),
            splat: Kernel::new(
                gpu,
                &splat,
                "splat",
                page,
                &[UNIFORM, READ, READ, READ, WRITE, WRITE],
            ),
            settle: Kernel::new(gpu, &settle, "settle", None, &[UNIFORM, WRITE, WRITE]),
            resolve: Kernel::new(gpu, &resolve, "resolve", None, &[UNIFORM, READ, WRITE]),
        }
    }
}

/// A compute pipeline, with the layout of its own bindings.
#[derive(Clone)]
pub struct Kernel {
    pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
}

impl Kernel {
    /// Its own bindings come after the page's, if it works on one.
    pub fn new(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        entry: &str,
        page: Option<&wgpu::BindGroupLayout>,
        own: &[wgpu::BindingType],
    ) -> Self {
        Self::with_flags(gpu, module, (entry, &[]), page, own)
    }

    /// As `new`, with values for the shader's `override` flags.
    pub fn with_flags(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        (entry, constants): (&str, &[(&str, f64)]),
        page: Option<&wgpu::BindGroupLayout>,
        own: &[wgpu::BindingType],
    ) -> Self {
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, own);
        let groups: Vec<_> = page.into_iter().chain([&layout]).collect();
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&gpu.pipeline_layout(&groups)),
            module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            cache: None,
        });
        Self { pipeline, layout }
    }

    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass,
        groups: &[&wgpu::BindGroup],
        x: u32,
        y: u32,
    ) {
        pass.set_pipeline(&self.pipeline);
        (0..).zip(groups).for_each(|(index, &group)| pass.set_bind_group(index, group, &[]));
        pass.dispatch_workgroups(x, y, 1);
    }
}
