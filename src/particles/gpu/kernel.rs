//! The compute pipelines.

use super::arena;
use super::step::StepKernel;
use crate::error::Error;
use crate::gpu::{Compiling, Gpu, Module, READ, UNIFORM, WRITE};

#[derive(Clone)]
pub struct Kernels {
    pub step: StepKernel,
    pub gather: Kernel,
    pub digest: Kernel,
    pub splat: Kernel,
    pub settle: Kernel,
    pub resolve: Kernel,
    pub count_pass: Kernel,
    /// For the self-test.
    pub arithmetic: Kernel,
}

impl Kernels {
    /// Starts compiling them all.
    pub fn compile(gpu: &Gpu) -> Compiling<Self> {
        if !gpu.adapter().has_compute {
            let name = &gpu.adapter().name;
            return Compiling::failed(Error::NoAdapter {
                problem: format!("{name} lacks the compute shaders that step particles"),
                advice: "The CPU can step them.".to_owned(),
            });
        }
        gpu.compile_in_background(|gpu| {
            let page = Some(&arena::read_layout(gpu));
            let kernel = |module, entry, page, own: &[_]| {
                Kernel::new(gpu, &gpu.compile(module), entry, page, own)
            };
            Self {
                step: StepKernel::new(gpu),
                gather: kernel(Module::GATHER, "gather", page, &[READ, READ, READ, WRITE]),
                digest: kernel(Module::DIGEST, "digest", page, &[READ, WRITE]),
                splat: kernel(
                    Module::SPLAT,
                    "splat",
                    page,
                    &[UNIFORM, READ, READ, READ, WRITE, WRITE],
                ),
                settle: kernel(Module::SETTLE, "settle", None, &[UNIFORM, WRITE, WRITE]),
                resolve: kernel(Module::RESOLVE, "resolve", None, &[UNIFORM, READ, WRITE]),
                count_pass: kernel(Module::COUNT_PASS, "count_pass", None, &[WRITE]),
                arithmetic: Kernel::arithmetic(gpu),
            }
        })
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

    pub fn arithmetic(gpu: &Gpu) -> Self {
        Self::new(gpu, &gpu.compile(Module::ARITHMETIC), "arithmetic", None, &[READ, WRITE])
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
            cache: gpu.pipeline_cache(),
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
