//! Draws one layer's instances into one kind of target.

use std::ops::Range;

use glam::vec2;
use wgpu::BufferUsages;

use super::instance_buffer::InstanceBuffer;
use super::instances::{Quad, ShadedQuad};
use super::pipeline::{Recipe, encodes, uniform_layout};
use super::programs::{Program, Programs};
use super::shader::Shading;
use super::shader_cache::ShaderCache;
use super::{FIELD_FORMAT, FIELD_RANGE, Layer, textures};
use crate::gpu::{Gpu, GrowingBuffer, Module};
use crate::kernels::View;
use crate::math::Rect;

/// One draw call.
pub enum Draw {
    Shapes(Range<usize>),
    Gradients(Range<usize>),
    Sprites(wgpu::BindGroup, Range<usize>),
    /// Sprites from [`Painter::made`].
    Made(wgpu::BindGroup, Range<usize>),
    /// Sprites under a game's own shader.
    Shaded(wgpu::RenderPipeline, wgpu::BindGroup, Range<usize>),
    /// So many sprites from a buffer that the GPU has filled.
    Sorted(wgpu::BindGroup, wgpu::Buffer, u32),
    /// One of the frame's liquids, which its renderer draws.
    Liquid(usize),
    /// Slots of a page of the GPU's particles.
    Particles {
        scene: usize,
        image: wgpu::BindGroup,
        page: wgpu::BindGroup,
        slots: Range<u32>,
    },
}

pub struct Painter {
    pub draws: Vec<Draw>,
    /// Quads that the renderer makes itself: glyphs, splat pictures and the CPU's particles.
    pub made: Vec<Quad>,
    /// Whether sprites are put on whole pixels of the target.
    pub snaps: bool,
    gpu: Gpu,
    pub format: wgpu::TextureFormat,
    programs: Programs,
    view: GrowingBuffer,
    view_binding: wgpu::BindGroup,
    quad_buffer: InstanceBuffer,
    made_buffer: InstanceBuffer,
    gradient_buffer: InstanceBuffer,
    shaded: Vec<ShadedQuad>,
    shaded_buffer: InstanceBuffer,
    shaders: ShaderCache<()>,
}

impl Painter {
    pub fn new(gpu: &Gpu, programs: &Programs, format: wgpu::TextureFormat) -> Self {
        let view = GrowingBuffer::new(gpu, "view", BufferUsages::UNIFORM);
        Self {
            draws: Vec::new(),
            made: Vec::new(),
            snaps: false,
            view_binding: gpu.bind_buffers(&uniform_layout(gpu), [&view]),
            view,
            gpu: gpu.clone(),
            format,
            programs: programs.clone(),
            quad_buffer: InstanceBuffer::default(),
            made_buffer: InstanceBuffer::default(),
            gradient_buffer: InstanceBuffer::default(),
            shaded: Vec::new(),
            shaded_buffer: InstanceBuffer::default(),
            shaders: ShaderCache::new(),
        }
    }

    pub fn clear(&mut self) {
        self.draws.clear();
        self.made.clear();
        self.shaded.clear();
        self.shaders.begin_frame();
    }

    /// Draws the quads that `make` appends, with `texture`.
    pub fn make(&mut self, texture: &wgpu::BindGroup, make: impl FnOnce(&mut Vec<Quad>)) {
        let first = self.made.len();
        make(&mut self.made);
        match self.draws.last_mut() {
            Some(Draw::Made(last, items)) if last == texture => items.end = self.made.len(),
            _ => self.draws.push(Draw::Made(texture.clone(), first..self.made.len())),
        }
    }

    pub fn shade(
        &mut self,
        (shader, params): &Shading,
        texture: &wgpu::BindGroup,
        quads: impl Iterator<Item = Quad>,
    ) {
        let format = self.format;
        let pipeline = self.shaders.pipeline(&self.gpu, shader, (), move |gpu, wgsl| {
            let module = gpu.compile_text(None, Module::SHADED_SPRITE.after(wgsl));
            let entries = ["shaded_vertex", "shaded_fragment"];
            pipeline(gpu, &module, entries, &ShadedQuad::ATTRIBUTES, true, format)
        });
        let Some(pipeline) = pipeline else { return self.make(texture, |made| made.extend(quads)) };
        let first = self.shaded.len();
        self.shaded.extend(quads.map(|quad| ShadedQuad(quad, *params)));
        match self.draws.last_mut() {
            Some(Draw::Shaded(last, sheet, items)) if (&*last, &*sheet) == (&pipeline, texture) => {
                items.end = self.shaded.len()
            }
            _ => self.draws.push(Draw::Shaded(pipeline, texture.clone(), first..self.shaded.len())),
        }
    }

    /// Adds a draw straight from a page's slots, or lengthens the last one.
    pub fn draw_slots(
        &mut self,
        scene: usize,
        [image, page]: [&wgpu::BindGroup; 2],
        slots: Range<u32>,
    ) {
        if let Some(Draw::Particles { image: last_image, page: last_page, slots: last, .. }) =
            self.draws.last_mut()
            && (&*last_image, &*last_page, last.end) == (image, page, slots.start)
        {
            last.end = slots.end;
        } else {
            self.draws.push(Draw::Particles {
                scene,
                image: image.clone(),
                page: page.clone(),
                slots,
            });
        }
    }

    /// Sends the instances, to be drawn into a target that shows `area` at `density`.
    pub fn upload(&mut self, layer: &Layer, area: Rect, density: f32) {
        let scale = vec2(2.0, -2.0) / area.size();
        let gain = if self.format == FIELD_FORMAT { 1.0 / FIELD_RANGE } else { 1.0 };
        let offset = -area.center() * scale;
        let view = View {
            scale,
            offset,
            pixel: 1.0 / density,
            gain,
            snap: self.snaps.into(),
            padding: 0.0,
        };
        self.view.write(&self.gpu, &[view]);
        self.quad_buffer.write(&self.gpu, &layer.quads);
        self.made_buffer.write(&self.gpu, &self.made);
        self.shaded_buffer.write(&self.gpu, &self.shaded);
        self.gradient_buffer.write(&self.gpu, &layer.gradients);
    }

    /// `use_particles` binds the tables for [`Draw::Particles`].
    pub fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        use_particles: impl Fn(&mut wgpu::RenderPass, usize),
    ) {
        self.paint_some(pass, &self.draws, use_particles);
    }

    /// The same for some of its `draws`.
    pub fn paint_some(
        &self,
        pass: &mut wgpu::RenderPass,
        draws: &[Draw],
        use_particles: impl Fn(&mut wgpu::RenderPass, usize),
    ) {
        pass.set_bind_group(0, &self.view_binding, &[]);
        for draw in draws {
            match draw {
                Draw::Liquid(_) => {}
                Draw::Shapes(items) => {
                    pass.set_pipeline(&self.programs.get(Program::Shapes(self.format)));
                    self.quad_buffer.draw(pass, items);
                }
                Draw::Gradients(items) => {
                    pass.set_pipeline(&self.programs.get(Program::Gradients(self.format)));
                    self.gradient_buffer.draw(pass, items);
                }
                Draw::Sprites(texture, items) | Draw::Made(texture, items) => {
                    pass.set_pipeline(&self.programs.get(Program::Sprites(self.format)));
                    pass.set_bind_group(1, texture, &[]);
                    let is_made = matches!(draw, Draw::Made(..));
                    if is_made { &self.made_buffer } else { &self.quad_buffer }.draw(pass, items);
                }
                Draw::Sorted(texture, quads, count) => {
                    pass.set_pipeline(&self.programs.get(Program::Sprites(self.format)));
                    pass.set_bind_group(1, texture, &[]);
                    pass.set_vertex_buffer(0, quads.slice(..));
                    pass.draw(0..4, 0..*count);
                }
                Draw::Shaded(pipeline, texture, items) => {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(1, texture, &[]);
                    self.shaded_buffer.draw(pass, items);
                }
                Draw::Particles { scene, image, page, slots } => {
                    pass.set_pipeline(&self.programs.get(Program::Particles(self.format)));
                    use_particles(pass, *scene);
                    pass.set_bind_group(1, image, &[]);
                    pass.set_bind_group(2, page, &[]);
                    pass.draw(0..4, slots.clone());
                }
            }
        }
    }
}

/// A pipeline that blends instances into a painter's target.
pub fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    instance: &[wgpu::VertexAttribute],
    is_textured: bool,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let layouts = [&uniform_layout(gpu), &textures::layout(gpu)];
    let (groups, flags) = (&layouts[..1 + usize::from(is_textured)], &[encodes(format)]);
    Recipe { module, vertex, fragment, groups, instance, format, blends: true, flags }.build(gpu)
}
