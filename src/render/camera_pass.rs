//! Runs `shaders/draw/camera.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use super::framing::Framing;
use super::pipeline::{Recipe, encodes};
use super::shader::Shading;
use super::shader_cache::ShaderCache;
use super::textures::{Filter, Sheet, Textures};
use crate::gpu::{Gpu, GrowingBuffer, Module, UNIFORM};
use crate::math::Rect;

/// The twin of `Shot` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Shot {
    on_screen: [Vec2; 2],
    in_field: [Vec2; 2],
    params: [f32; 4],
    bloom: f32,
}

/// What is done to the field's light on its way to the screen.
pub struct Grade<'a> {
    /// The glow, and how much of it to add.
    pub bloom: Option<(&'a wgpu::BindGroup, f32)>,
    pub tone_map: bool,
    pub post: Option<&'a Shading>,
}

pub struct CameraPass {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    shot: GrowingBuffer,
    binding: wgpu::BindGroup,
    /// By bloom and by tone map, built on first use. A software adapter pays for code that a
    /// branch skips, so each leaves out what it does not need.
    pipelines: [[Option<wgpu::RenderPipeline>; 2]; 2],
    shaders: ShaderCache<(bool, bool)>,
}

impl CameraPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let layout = gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM]);
        let shot = GrowingBuffer::new(gpu, "shot", wgpu::BufferUsages::UNIFORM);
        let binding = gpu.bind_buffers(&layout, [&shot]);
        Self {
            format,
            layout,
            shot,
            binding,
            pipelines: Default::default(),
            shaders: ShaderCache::new(),
        }
    }

    /// Draws what the camera sees of `field`, filling the pass's viewport.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        textures: &Textures,
        pass: &mut wgpu::RenderPass,
        (field, framing): (&Sheet, &Framing),
        grade: Grade,
    ) {
        let seen = [framing.visible.min, framing.visible.max].map(|at| framing.field.clamp(at));
        let share_of = |area: Rect| seen.map(|corner| (corner - area.min) / area.size());
        let shot = Shot {
            on_screen: share_of(framing.visible).map(|share| (share - 0.5) * vec2(2.0, -2.0)),
            in_field: share_of(framing.field),
            params: grade.post.map_or([0.0; 4], |(_, params)| *params),
            bloom: grade.bloom.map_or(0.0, |(_, strength)| strength),
        };
        self.shot.write(gpu, &[shot]);

        let (has_bloom, tone_map) = (grade.bloom.is_some(), grade.tone_map);
        let build = |module: wgpu::ShaderModule, fragment| {
            let recipe = Recipe {
                module: &module,
                vertex: "vertex",
                fragment,
                groups: &[&self.layout, &textures.layout, &textures.layout],
                instance: &[],
                format: self.format,
                blends: false,
                flags: &[
                    encodes(self.format),
                    ("BLOOM", has_bloom.into()),
                    ("TONE_MAP", tone_map.into()),
                ],
            };
            recipe.build(gpu)
        };
        self.shaders.begin_frame();
        pass.set_pipeline(&match grade.post {
            Some((shader, _)) => self.shaders.pipeline(shader, (has_bloom, tone_map), |wgsl| {
                build(gpu.compile_text(None, Module::SHADED_SCREEN.after(wgsl)), "shaded_fragment")
            }),
            None => self.pipelines[usize::from(has_bloom)][usize::from(tone_map)]
                .get_or_insert_with(|| build(gpu.compile(Module::CAMERA), "fragment"))
                .clone(),
        });
        let is_sharp = framing.is_aligned() && (grade.post.is_none() || framing.is_pixel_art);
        let field = field.binding(if is_sharp { Filter::Nearest } else { Filter::Linear });
        pass.set_bind_group(0, &self.binding, &[]);
        pass.set_bind_group(1, field, &[]);
        pass.set_bind_group(2, grade.bloom.map_or(field, |(glow, _)| glow), &[]);
        pass.draw(0..4, 0..1);
    }
}
