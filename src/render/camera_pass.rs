//! Runs `shaders/draw/camera.wgsl`.

use glam::{Vec2, Vec4, vec2};

use super::framing::Framing;
use super::pipeline::{Recipe, encodes, uniform_layout};
use super::programs::{Program, Programs};
use super::shader::Shading;
use super::shader_cache::ShaderCache;
use super::textures::{self, Filter, Sheet};
use crate::gpu::{Gpu, GrowingBuffer, Module};
use crate::kernels::CameraUniform;
use crate::math::Rect;

/// What is done to the field's light on its way to the screen.
pub struct Grade<'a> {
    /// The glow, and how much of it to add.
    pub bloom: Option<(&'a wgpu::BindGroup, f32)>,
    pub tone_map: bool,
    pub post: Option<&'a Shading>,
}

/// A software adapter pays for code that a branch skips, so each leaves out what it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub format: wgpu::TextureFormat,
    pub has_bloom: bool,
    pub tone_map: bool,
}

impl Variant {
    pub fn all(format: wgpu::TextureFormat) -> [Self; 4] {
        [0, 1, 2, 3].map(|bits| Self { format, has_bloom: bits & 1 != 0, tone_map: bits & 2 != 0 })
    }

    pub fn pipeline(
        self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        fragment: &str,
    ) -> wgpu::RenderPipeline {
        let (Self { format, has_bloom, tone_map }, texture) = (self, &textures::layout(gpu));
        let recipe = Recipe {
            module,
            vertex: "vertex",
            fragment,
            groups: &[&uniform_layout(gpu), texture, texture],
            instance: &[],
            format,
            blends: false,
            flags: &[encodes(format), ("BLOOM", has_bloom.into()), ("TONE_MAP", tone_map.into())],
        };
        recipe.build(gpu)
    }
}

pub struct CameraPass {
    format: wgpu::TextureFormat,
    uniform: GrowingBuffer,
    binding: wgpu::BindGroup,
    programs: Programs,
    shaders: ShaderCache<Variant>,
}

impl CameraPass {
    pub fn new(gpu: &Gpu, programs: &Programs, format: wgpu::TextureFormat) -> Self {
        let uniform = GrowingBuffer::new(gpu, "uniform", wgpu::BufferUsages::UNIFORM);
        let binding = gpu.bind_buffers(&uniform_layout(gpu), [&uniform]);
        Self { format, uniform, binding, programs: programs.clone(), shaders: ShaderCache::new() }
    }

    /// Draws what the camera sees of `field`, filling the pass's viewport.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (field, framing): (&Sheet, &Framing),
        grade: Grade,
    ) {
        let seen = [framing.visible.min, framing.visible.max].map(|at| framing.field.clamp(at));
        let share_of = |area: Rect| seen.map(|corner| (corner - area.min) / area.size());
        let corners = |[min, max]: [Vec2; 2]| Vec4::from((min, max));
        let uniform = CameraUniform {
            on_screen: corners(
                share_of(framing.visible).map(|share| (share - 0.5) * vec2(2.0, -2.0)),
            ),
            in_field: corners(share_of(framing.field)),
            params: grade.post.map_or(Vec4::ZERO, |&(_, params)| params.into()),
            bloom: grade.bloom.map_or(0.0, |(_, strength)| strength),
            ..Default::default()
        };
        self.uniform.write(gpu, &[uniform]);

        let variant = Variant {
            format: self.format,
            has_bloom: grade.bloom.is_some(),
            tone_map: grade.tone_map,
        };
        self.shaders.begin_frame();
        let post = grade.post.and_then(|(shader, _)| {
            self.shaders.pipeline(gpu, shader, variant, move |gpu, wgsl| {
                let module = gpu.compile_text(None, Module::SHADED_SCREEN.after(wgsl));
                variant.pipeline(gpu, &module, "shaded_fragment")
            })
        });
        pass.set_pipeline(&post.unwrap_or_else(|| self.programs.get(Program::Camera(variant))));
        let is_sharp = framing.is_aligned() && (grade.post.is_none() || framing.is_pixel_art);
        let field = field.binding(if is_sharp { Filter::Nearest } else { Filter::Linear });
        pass.set_bind_group(0, &self.binding, &[]);
        pass.set_bind_group(1, field, &[]);
        pass.set_bind_group(2, grade.bloom.map_or(field, |(glow, _)| glow), &[]);
        pass.draw(0..4, 0..1);
    }
}
