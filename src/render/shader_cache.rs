//! The pipelines of a game's shaders, and the bindings of what they are given.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferUsages, TextureView};

use super::brush::Brush;
use super::instances::ShadedQuad;
use super::pipeline::view_layout;
use super::shader::{Inputs, WeakShader};
use super::shader_input::{ShaderInput, Value};
use super::shader_source::ShaderSource;
use super::studio::Studio;
use super::textures::{self, SAMPLER, Sampler, TEXTURE};
use super::{Shader, camera_pass};
use crate::error::Result;
use crate::gpu::{Compiling, Gpu, GrowingBuffer, Module, UNIFORM};
use crate::limits::SHADER_TEXTURES;

/// What a shader is compiled for.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Sprite(Brush),
    Screen(camera_pass::Variant),
}

#[derive(Default)]
pub struct ShaderCache {
    entries: Vec<Entry>,
    /// The first few are in use in this frame.
    slots: Vec<Slot>,
    /// Each one's index, by the addresses of its source and its inputs.
    filled: FxHashMap<(usize, usize), (usize, Inputs)>,
    words: Vec<u32>,
}

struct Entry {
    shader: WeakShader,
    usage: Usage,
    /// The latest text, which `next` or else `ready` is of.
    source: Option<Arc<ShaderSource>>,
    next: Option<Compiling<wgpu::RenderPipeline>>,
    ready: Option<(wgpu::RenderPipeline, Arc<ShaderSource>)>,
    /// Whether its file has been looked at in this frame.
    is_fresh: bool,
}

/// One set of inputs.
struct Slot {
    uniform: GrowingBuffer,
    /// The binding, and what it is of.
    bound: Option<(wgpu::BindGroup, wgpu::Buffer, [TextureView; SHADER_TEXTURES])>,
}

pub fn inputs_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(
        wgpu::ShaderStages::FRAGMENT,
        &[&[SAMPLER, UNIFORM][..], &[TEXTURE; SHADER_TEXTURES]].concat(),
    )
}

impl Usage {
    fn pipeline(self, gpu: &Gpu, wgsl: &str) -> wgpu::RenderPipeline {
        let compile = |module: Module| gpu.compile_text(None, module.after(wgsl));
        match self {
            Self::Sprite(brush) => {
                // The third group is unused, and only puts the inputs where a post pass has them.
                let groups = [view_layout, textures::layout, textures::layout, inputs_layout]
                    .map(|it| it(gpu));
                let module =
                    (&compile(Module::SHADED_SPRITE), ["shaded_vertex", "shaded_fragment"]);
                brush.pipeline(gpu, module, &groups.each_ref(), &ShadedQuad::ATTRIBUTES, &[])
            }
            Self::Screen(variant) => {
                variant.pipeline(gpu, &compile(Module::SHADED_SCREEN), Some(&inputs_layout(gpu)))
            }
        }
    }
}

impl ShaderCache {
    /// While a window compiles the shader's latest text, this is the pipeline of the one before, if
    /// there was one.
    fn pipeline(
        &mut self,
        gpu: &Gpu,
        shader: &Shader,
        usage: Usage,
    ) -> Option<(wgpu::RenderPipeline, Arc<ShaderSource>)> {
        let known = self.entries.iter().position(|it| it.shader.is(shader) && it.usage == usage);
        let entry = match known {
            Some(index) => &mut self.entries[index],
            None => self.entries.push_mut(Entry {
                shader: shader.downgrade(),
                usage,
                source: None,
                next: None,
                ready: None,
                is_fresh: false,
            }),
        };
        if !std::mem::replace(&mut entry.is_fresh, true) {
            let source = shader.latest();
            if !entry.source.as_ref().is_some_and(|known| Arc::ptr_eq(known, &source)) {
                let compiled = Arc::clone(entry.source.insert(Arc::clone(&source)));
                entry.next =
                    Some(gpu.compile_in_background(move |gpu| usage.pipeline(gpu, &compiled.wgsl)));
            }
            match entry.next.take_if(|it| it.is_usable()).map(|it| it.wait()) {
                Some(Ok(pipeline)) => entry.ready = Some((pipeline, source)),
                Some(Err(error)) => log::warn!("{}: {error}", shader.path().display()),
                None => {}
            }
        }
        entry.ready.clone()
    }

    pub fn end_frame(&mut self) {
        self.entries.retain(|entry| entry.shader.exists());
        self.entries.iter_mut().for_each(|entry| entry.is_fresh = false);
        self.slots.truncate(self.filled.len());
        self.filled.clear();
    }
}

impl Studio {
    /// The pipeline of a shader and the binding of its inputs, unless it is still being compiled.
    pub fn prepare_shader(
        &mut self,
        shader: &Shader,
        usage: Usage,
    ) -> Result<Option<(wgpu::RenderPipeline, wgpu::BindGroup)>> {
        let Some((pipeline, source)) = self.shaders.pipeline(&self.gpu, shader, usage) else {
            return Ok(None);
        };
        let key = (
            Arc::as_ptr(&source).addr(),
            shader.inputs.as_ref().map_or(0, |it| Arc::as_ptr(it).addr()),
        );
        let index = match self.shaders.filled.get(&key) {
            Some(&(index, _)) => index,
            None => {
                let index = self.shaders.filled.len();
                self.fill_slot(
                    index,
                    &source,
                    shader.inputs.as_deref().map_or(&[], Vec::as_slice),
                )?;
                self.shaders.filled.insert(key, (index, shader.inputs.clone()));
                index
            }
        };
        Ok(self.shaders.slots[index].bound.as_ref().map(|it| (pipeline, it.0.clone())))
    }

    fn fill_slot(
        &mut self,
        index: usize,
        source: &ShaderSource,
        inputs: &[(String, ShaderInput)],
    ) -> Result<()> {
        let Self {
            gpu,
            textures,
            pages,
            images,
            blank,
            shaders: ShaderCache { slots, words, .. },
            ..
        } = self;
        let mut views: [_; SHADER_TEXTURES] = std::array::from_fn(|_| blank.texture.view.clone());
        for (view, name) in views.iter_mut().zip(&source.textures) {
            if let Some((_, ShaderInput(Value::Image(image)))) =
                inputs.iter().find(|it| it.0 == *name)
            {
                let block = images.place(pages, image, true, true)?;
                *view = pages.texture(block.page).view.clone();
            }
        }
        if index == slots.len() {
            slots.push(Slot {
                uniform: GrowingBuffer::new(gpu, "a shader's uniform", BufferUsages::UNIFORM),
                bound: None,
            });
        }
        let Slot { uniform, bound } = &mut slots[index];
        source.fill_uniform(inputs, words);
        uniform.write(gpu, words);
        if bound.as_ref().is_none_or(|(_, buffer, known)| (buffer, known) != (uniform, &views)) {
            let resources: [_; 2 + SHADER_TEXTURES] =
                std::array::from_fn(|binding| match binding {
                    0 => BindingResource::Sampler(textures.sampler(Sampler::Linear, true)),
                    1 => uniform.as_entire_binding(),
                    _ => BindingResource::TextureView(&views[binding - 2]),
                });
            *bound = Some((
                gpu.bind(&inputs_layout(gpu), resources),
                wgpu::Buffer::clone(uniform),
                views,
            ));
        }
        Ok(())
    }
}
