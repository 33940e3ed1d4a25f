//! Draws one layer's instances into one kind of target.

use std::cell::OnceCell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use wgpu::BufferUsages;

use super::instance_buffer::InstanceBuffer;
use super::instances::{Gradient, Quad, ShadedQuad};
use super::pipeline::{Recipe, encodes};
use super::shader::Shading;
use super::shader_cache::ShaderCache;
use super::textures::Textures;
use super::{FIELD_FORMAT, FIELD_RANGE, Layer};
use crate::gpu::{Gpu, GrowingBuffer, Module, UNIFORM};
use crate::math::Rect;

/// The twin of `View` in `shaders/draw/view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct View {
    scale: Vec2,
    offset: Vec2,
    pixel: f32,
    gain: f32,
    snap: f32,
    padding: f32,
}

/// One draw call.
pub enum Draw {
    Shapes(Range<usize>),
    Gradients(Range<usize>),
    Sprites(wgpu::BindGroup, Range<usize>),
    /// Sprites from [`Painter::made`].
    Made(wgpu::BindGroup, Range<usize>),
    /// Sprites under a game's own shader.
    Shaded(wgpu::RenderPipeline, wgpu::BindGroup, Range<usize>),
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
    pub view_layout: wgpu::BindGroupLayout,
    gpu: Gpu,
    pub format: wgpu::TextureFormat,
    texture_layout: wgpu::BindGroupLayout,
    view: GrowingBuffer,
    view_binding: wgpu::BindGroup,
    quad_buffer: InstanceBuffer,
    made_buffer: InstanceBuffer,
    gradient_buffer: InstanceBuffer,
    shaded: Vec<ShadedQuad>,
    shaded_buffer: InstanceBuffer,
    shaders: ShaderCache<()>,
    /// Built on first use, so that a game does not wait for what it never draws.
    sprites: OnceCell<wgpu::RenderPipeline>,
    shapes: OnceCell<wgpu::RenderPipeline>,
    gradients: OnceCell<wgpu::RenderPipeline>,
}

impl Painter {
    pub fn new(gpu: &Gpu, textures: &Textures, format: wgpu::TextureFormat) -> Self {
        let view_layout = gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM]);
        let view = GrowingBuffer::new(gpu, "view", BufferUsages::UNIFORM);
        Self {
            draws: Vec::new(),
            made: Vec::new(),
            snaps: false,
            view_binding: gpu.bind_buffers(&view_layout, [&view]),
            view_layout,
            view,
            gpu: gpu.clone(),
            format,
            texture_layout: textures.layout.clone(),
            quad_buffer: InstanceBuffer::default(),
            made_buffer: InstanceBuffer::default(),
            gradient_buffer: InstanceBuffer::default(),
            shaded: Vec::new(),
            shaded_buffer: InstanceBuffer::default(),
            shaders: ShaderCache::new(),
            sprites: OnceCell::new(),
            shapes: OnceCell::new(),
            gradients: OnceCell::new(),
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
        let pipeline = self.shaders.pipeline(shader, (), |wgsl| {
            let recipe = Recipe {
                module: &self.gpu.compile_text(None, Module::SHADED_SPRITE.after(wgsl)),
                vertex: "shaded_vertex",
                fragment: "shaded_fragment",
                groups: &[&self.view_layout, &self.texture_layout],
                instance: &ShadedQuad::ATTRIBUTES,
                format: self.format,
                blends: true,
                flags: &[encodes(self.format)],
            };
            recipe.build(&self.gpu)
        });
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

    /// `use_particles` sets the pipeline and the tables for [`Draw::Particles`].
    pub fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        use_particles: impl Fn(&mut wgpu::RenderPass, usize),
    ) {
        pass.set_bind_group(0, &self.view_binding, &[]);
        for draw in &self.draws {
            match draw {
                Draw::Shapes(items) => {
                    pass.set_pipeline(self.shapes());
                    self.quad_buffer.draw(pass, items);
                }
                Draw::Gradients(items) => {
                    pass.set_pipeline(self.gradients());
                    self.gradient_buffer.draw(pass, items);
                }
                Draw::Sprites(texture, items) | Draw::Made(texture, items) => {
                    pass.set_pipeline(self.sprites());
                    pass.set_bind_group(1, texture, &[]);
                    let is_made = matches!(draw, Draw::Made(..));
                    if is_made { &self.made_buffer } else { &self.quad_buffer }.draw(pass, items);
                }
                Draw::Shaded(pipeline, texture, items) => {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(1, texture, &[]);
                    self.shaded_buffer.draw(pass, items);
                }
                Draw::Particles { scene, image, page, slots } => {
                    use_particles(pass, *scene);
                    pass.set_bind_group(1, image, &[]);
                    pass.set_bind_group(2, page, &[]);
                    pass.draw(0..4, slots.clone());
                }
            }
        }
    }

    fn sprites(&self) -> &wgpu::RenderPipeline {
        self.sprites.get_or_init(|| {
            let module = self.gpu.compile(Module::SPRITE);
            self.build(&module, &[&self.view_layout, &self.texture_layout], &Quad::ATTRIBUTES)
        })
    }

    fn shapes(&self) -> &wgpu::RenderPipeline {
        self.shapes.get_or_init(|| {
            let module = self.gpu.compile(Module::SHAPE);
            self.build(&module, &[&self.view_layout], &Quad::ATTRIBUTES)
        })
    }

    fn gradients(&self) -> &wgpu::RenderPipeline {
        self.gradients.get_or_init(|| {
            let module = self.gpu.compile(Module::GRADIENT);
            self.build(&module, &[&self.view_layout], &Gradient::ATTRIBUTES)
        })
    }

    fn build(
        &self,
        module: &wgpu::ShaderModule,
        groups: &[&wgpu::BindGroupLayout],
        instance: &[wgpu::VertexAttribute],
    ) -> wgpu::RenderPipeline {
        let (format, flags) = (self.format, &[encodes(self.format)]);
        let (vertex, fragment) = ("vertex", "fragment");
        Recipe { module, vertex, fragment, groups, instance, format, blends: true, flags }
            .build(&self.gpu)
    }
}
