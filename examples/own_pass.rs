//! A wgpu pipeline of the game's own, which draws a triangle over the world.

use motefield::gpu::Gpu;
use motefield::prelude::*;
use motefield::render::{Field, OwnPass};
use motefield::wgpu;

const WGSL: &str = "
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4(f32(index) * 0.4 - 0.4, f32(index & 1u) - 0.5, 0.0, 1.0);
    }
    // The field stores about a quarter for white.
    @fragment fn fragment() -> @location(0) vec4f { return vec4(0.25, 0.12, 0.03, 1.0); }
";

fn triangle(gpu: &Gpu) -> impl FnMut(Field) + use<> {
    let source = wgpu::ShaderSource::Wgsl(WGSL.into());
    let module =
        &gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(Field::FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    move |mut field| {
        let mut pass = field.begin_pass();
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
    }
}

fn main() -> motefield::Result<()> {
    let triangle = OwnPass::new(triangle);
    let scene = move |canvas: &mut Canvas| {
        canvas.circle(vec2(640.0, 360.0), 240.0, Color::hex(0x2850a0));
        canvas.own_pass(&triangle, [0.0; 4]);
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
