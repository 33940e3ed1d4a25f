//! The one kind of render pipeline and pass that the engine uses.

use super::textures::{SAMPLER, TEXTURE};
use crate::gpu::{Gpu, UNIFORM};
use crate::time::Work;

/// A pipeline that draws strips of four vertices.
pub struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The attributes of an instance, packed in order, if there is an instance buffer.
    pub instance: &'a [wgpu::VertexAttribute],
    pub format: wgpu::TextureFormat,
    /// With `None`, it replaces the target's colour.
    pub blend: Option<wgpu::BlendState>,
    /// Values for the module's `override` flags.
    pub flags: &'a [(&'a str, f64)],
}

impl Recipe<'_> {
    pub fn build(&self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let instances = [Some(wgpu::VertexBufferLayout {
            array_stride: self.instance.iter().map(|attribute| attribute.format.size()).sum(),
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.instance,
        })];
        let options =
            wgpu::PipelineCompilationOptions { constants: self.flags, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: Some(&gpu.pipeline_layout(self.groups)),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: if self.instance.is_empty() { &[] } else { &instances },
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(self.fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: gpu.pipeline_cache(),
        })
    }
}

/// The flag that `shaders/draw/output.wgsl` needs for a target of `format`.
pub fn encodes(format: wgpu::TextureFormat) -> (&'static str, f64) {
    ("ENCODES", format.is_srgb().into())
}

/// Starts drawing into `target`, after clearing it if there is a colour for that.
pub fn begin_pass<'a>(
    gpu: &Gpu,
    work: Work,
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let stamps = gpu.stamps_for(work);
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(work.name()),
        timestamp_writes: stamps.as_ref().map(|(query_set, first)| {
            wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(*first),
                end_of_pass_write_index: Some(first + 1),
            }
        }),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

/// That of a uniform and the light, as `shaders/draw/lighting.wgsl` has it.
pub fn view_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM, TEXTURE, SAMPLER, TEXTURE])
}

/// The layout of one uniform buffer for both stages.
pub fn uniform_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM])
}
