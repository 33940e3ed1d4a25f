use std::sync::Arc;

use super::Shader;
use super::shader::WeakShader;
use crate::gpu::{Compiling, Gpu};

/// The pipelines of a game's shaders, each for some `Use`.
pub struct ShaderCache<Use> {
    entries: Vec<Entry<Use>>,
}

struct Entry<Use> {
    shader: WeakShader,
    usage: Use,
    /// The latest text, which `next` or else `ready` is of.
    wgsl: Option<Arc<str>>,
    next: Option<Compiling<wgpu::RenderPipeline>>,
    ready: Option<wgpu::RenderPipeline>,
    /// Whether its file has been looked at in this frame.
    is_fresh: bool,
}

impl<Use: PartialEq> ShaderCache<Use> {
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// While a window compiles the shader's latest text, this is the pipeline of the one before, if
    /// there was one.
    pub fn pipeline(
        &mut self,
        gpu: &Gpu,
        shader: &Shader,
        usage: Use,
        build: impl FnOnce(&Gpu, &str) -> wgpu::RenderPipeline + Send + 'static,
    ) -> Option<wgpu::RenderPipeline> {
        let known = self.entries.iter().position(|it| it.shader.is(shader) && it.usage == usage);
        let entry = match known {
            Some(index) => &mut self.entries[index],
            None => self.entries.push_mut(Entry {
                shader: shader.downgrade(),
                usage,
                wgsl: None,
                next: None,
                ready: None,
                is_fresh: false,
            }),
        };
        if !std::mem::replace(&mut entry.is_fresh, true) {
            let wgsl = shader.latest();
            if !entry.wgsl.as_ref().is_some_and(|known| Arc::ptr_eq(known, &wgsl)) {
                entry.wgsl = Some(Arc::clone(&wgsl));
                entry.next = Some(gpu.compile_in_background(move |gpu| build(gpu, &wgsl)));
            }
            match entry.next.take_if(|it| it.is_usable()).map(|it| it.wait()) {
                Some(Ok(pipeline)) => entry.ready = Some(pipeline),
                Some(Err(error)) => log::warn!("{}: {error}", shader.path().display()),
                None => {}
            }
        }
        entry.ready.clone()
    }

    pub fn begin_frame(&mut self) {
        self.entries.retain(|entry| entry.shader.exists());
        self.entries.iter_mut().for_each(|entry| entry.is_fresh = false);
    }
}
