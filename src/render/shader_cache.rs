use std::sync::{Arc, Weak};

use super::Shader;

/// The pipelines of a game's shaders, each for some `Use`. One goes when its text does.
pub struct ShaderCache<Use> {
    built: Vec<(Weak<str>, Use, wgpu::RenderPipeline)>,
    /// Those whose files have been looked at in this frame.
    fresh: Vec<(Shader, Arc<str>)>,
}

impl<Use: PartialEq> ShaderCache<Use> {
    pub fn new() -> Self {
        Self { built: Vec::new(), fresh: Vec::new() }
    }

    pub fn pipeline(
        &mut self,
        shader: &Shader,
        usage: Use,
        build: impl FnOnce(&str) -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        let wgsl = match self.fresh.iter().find(|(known, _)| known == shader) {
            Some((_, wgsl)) => wgsl,
            None => &self.fresh.push_mut((shader.clone(), shader.latest())).1,
        };
        let text = Arc::downgrade(wgsl);
        match self.built.iter().find(|it| it.0.ptr_eq(&text) && it.1 == usage) {
            Some((.., pipeline)) => pipeline.clone(),
            None => self.built.push_mut((text, usage, build(wgsl))).2.clone(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.fresh.clear();
        self.built.retain(|(text, ..)| text.strong_count() > 0);
    }
}
