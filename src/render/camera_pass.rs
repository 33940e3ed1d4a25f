//! Runs `shaders/draw/camera.wgsl`.

use glam::{UVec2, Vec2, Vec4, vec2};

use super::FIELD_FORMAT;
use super::framing::Framing;
use super::pipeline::{Recipe, begin_pass, encodes, uniform_layout};
use super::programs::Program;
use super::shader::Shading;
use super::shader_cache::Usage;
use super::studio::Studio;
use super::target::Target;
use super::textures::{self, Filter, Sheet};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer};
use crate::kernels::CameraUniform;
use crate::math::Rect;
use crate::time::Work;

/// What is done to the field's light on its way to the screen.
pub struct Grade<'a> {
    /// The glow, and how much of it to add.
    pub bloom: Option<(&'a wgpu::BindGroup, f32)>,
    pub tone_map: bool,
    pub posts: &'a [Shading],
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

    /// With the layout of its `inputs`, `module` is a game's own shader.
    pub fn pipeline(
        self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        inputs: Option<&wgpu::BindGroupLayout>,
    ) -> wgpu::RenderPipeline {
        let (Self { format, has_bloom, tone_map }, texture) = (self, &textures::layout(gpu));
        let uniform = &uniform_layout(gpu);
        let recipe = Recipe {
            module,
            vertex: "vertex",
            fragment: if inputs.is_some() { "shaded_fragment" } else { "fragment" },
            groups: &Vec::from_iter([uniform, texture, texture].into_iter().chain(inputs)),
            instance: &[],
            format,
            blend: None,
            flags: &[encodes(format), ("BLOOM", has_bloom.into()), ("TONE_MAP", tone_map.into())],
        };
        recipe.build(gpu)
    }
}

/// The camera pass, which is also the first post pass, and any more of those.
#[derive(Default)]
pub struct CameraPass {
    /// One for each pass.
    uniforms: Vec<(GrowingBuffer, wgpu::BindGroup)>,
    /// What they take turns to draw into, but for the last.
    between: Vec<Sheet>,
}

/// One pass, ready to fill a viewport.
pub struct Step {
    pipeline: wgpu::RenderPipeline,
    groups: [Option<wgpu::BindGroup>; 4],
}

impl Step {
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        (0..)
            .zip(self.groups.iter().flatten())
            .for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.draw(0..4, 0..1);
    }
}

impl CameraPass {
    /// Records every pass but the last, and returns that, for a target of `format`.
    pub fn record(
        &mut self,
        studio: &mut Studio,
        encoder: &mut wgpu::CommandEncoder,
        (field, framing): (&Sheet, &Framing),
        Grade { mut bloom, mut tone_map, posts }: Grade,
        format: wgpu::TextureFormat,
    ) -> Result<Step> {
        let last = posts.len().saturating_sub(1);
        self.make_room(studio, last, framing.viewport.size);
        let seen = [framing.visible.min, framing.visible.max].map(|at| framing.field.clamp(at));
        let share_of = |area: Rect| seen.map(|corner| (corner - area.min) / area.size());
        let (mut on_screen, mut in_field) = (share_of(framing.visible), share_of(framing.field));
        let is_sharp = framing.is_aligned() && (posts.is_empty() || framing.is_pixel_art);
        let filter = if is_sharp { Filter::Nearest } else { Filter::Linear };
        let (mut source, mut index) = (field, 0);
        loop {
            let (post, format) =
                (posts.get(index), if index == last { format } else { FIELD_FORMAT });
            let ((uniform, binding), corners) =
                (&mut self.uniforms[index], |[min, max]: [Vec2; 2]| Vec4::from((min, max)));
            let row = CameraUniform {
                on_screen: corners(on_screen.map(|share| (share - 0.5) * vec2(2.0, -2.0))),
                in_field: corners(in_field),
                params: post.map_or(Vec4::ZERO, |&(_, params)| params.into()),
                bloom: bloom.map_or(0.0, |(_, strength)| strength),
                gain: Target::gain_of(format),
                ..Default::default()
            };
            uniform.write(&studio.gpu, &[row]);
            let variant = Variant { format, has_bloom: bloom.is_some(), tone_map };
            let shaded =
                post.map(|(shader, _)| studio.prepare_shader(shader, Usage::Screen(variant)));
            let (pipeline, inputs) = shaded.transpose()?.flatten().unzip();
            let (image, glow) = (source.binding(filter), bloom.map(|(glow, _)| glow));
            let step = Step {
                pipeline: pipeline.unwrap_or_else(|| studio.programs.get(Program::Camera(variant))),
                groups: [
                    Some(binding.clone()),
                    Some(image.clone()),
                    Some(glow.unwrap_or(image).clone()),
                    inputs,
                ],
            };
            if index == last {
                return Ok(step);
            }
            source = &self.between[index % 2];
            step.draw(&mut begin_pass(
                &studio.gpu,
                Work::GpuScreen,
                encoder,
                &source.texture.view,
                Some(wgpu::Color::BLACK),
            ));
            [on_screen, in_field] = [[Vec2::ZERO, Vec2::ONE]; 2];
            (bloom, tone_map, index) = (None, false, index + 1);
        }
    }

    fn make_room(&mut self, Studio { gpu, textures, .. }: &Studio, last: usize, size: UVec2) {
        self.uniforms.resize_with(self.uniforms.len().max(last + 1), || {
            let uniform = GrowingBuffer::new(gpu, "uniform", wgpu::BufferUsages::UNIFORM);
            let binding = gpu.bind_buffers(&uniform_layout(gpu), [&uniform]);
            (uniform, binding)
        });
        self.between.resize_with(last.min(2), || Sheet::new(gpu, textures, size));
        self.between.iter_mut().for_each(|it| it.resize(gpu, textures, size));
    }
}
