use crate::gpu::{Gpu, Module, TrafficMeter};

/// A compute pipeline, with the layout of its last group of bindings.
#[derive(Clone)]
pub struct Kernel {
    traffic: TrafficMeter,
    pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
    /// Its module and its overrides, and after a tab its behaviour on one line, for `benches/gpu-stats`.
    name: crate::platform::Shared<str>,
}

impl Kernel {
    /// `shared` are the layouts of the groups before its `own` bindings.
    pub fn new(
        gpu: &Gpu,
        module: Module,
        overrides: &[(&str, f64)],
        shared: &[&wgpu::BindGroupLayout],
        own: &[wgpu::BindingType],
    ) -> Self {
        Self::with_behaviour(gpu, (module, None), overrides, shared, own)
    }

    /// The same for a module with a behaviour's WGSL.
    pub fn with_behaviour(
        gpu: &Gpu,
        (module, behaviour): (Module, Option<&str>),
        overrides: &[(&str, f64)],
        shared: &[&wgpu::BindGroupLayout],
        own: &[wgpu::BindingType],
    ) -> Self {
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, own);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(module.name()),
            layout: Some(&gpu.pipeline_layout(&[shared, &[&layout]].concat())),
            module: &gpu.compile_with(module, behaviour),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: overrides,
                ..Default::default()
            },
            cache: gpu.pipeline_cache(),
        });
        let name = overrides
            .iter()
            .fold(module.name().to_owned(), |name, (key, value)| format!("{name} {key}={value}"));
        let name = format!("{name}\t{}", behaviour.unwrap_or_default().escape_default());
        Self { traffic: gpu.traffic.clone(), pipeline, layout, name: name.into() }
    }

    /// Binds `groups` from the first on.
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass,
        groups: &[&wgpu::BindGroup],
        x: u32,
        y: u32,
    ) {
        (0..).zip(groups).for_each(|(index, &group)| pass.set_bind_group(index, group, &[]));
        self.run(pass, x, y);
    }

    /// With the groups that are bound already.
    pub fn run(&self, pass: &mut wgpu::ComputePass, x: u32, y: u32) {
        log::trace!(target: "motefield::kernels", "{}", self.name);
        self.traffic.add_dispatch();
        pass.set_pipeline(&self.pipeline);
        pass.dispatch_workgroups(x, y, 1);
    }
}
