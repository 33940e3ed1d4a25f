//! Every render pipeline that the engine can need, so that a window can compile them all beforehand.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use wgpu::{RenderPipeline, TextureFormat};

use super::instances::{Gradient, Quad};
use super::{FIELD_FORMAT, bloom, camera_pass, drawings, liquid, painter, particle_quads};
use crate::gpu::{Gpu, Module};

/// A built-in pipeline. Most are for a target of some format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Shapes(TextureFormat),
    Sprites(TextureFormat),
    Gradients(TextureFormat),
    /// Quads straight from the GPU executor's pages.
    Particles(TextureFormat),
    Camera(camera_pass::Variant),
    Bloom(bloom::Stage),
    Liquid(liquid::Stage),
}

impl Program {
    /// All that frames on a `target` of this format can use.
    pub fn all(gpu: &Gpu, target: TextureFormat) -> Vec<Self> {
        let mut formats = vec![target, FIELD_FORMAT];
        let mut all = Vec::from_iter(camera_pass::Variant::all(target).map(Self::Camera));
        if gpu.adapter().has_compute {
            all.extend(formats.iter().copied().map(Self::Particles));
        }
        formats.extend((target != drawings::FORMAT).then_some(drawings::FORMAT));
        for format in formats {
            all.extend([Self::Shapes(format), Self::Sprites(format), Self::Gradients(format)]);
        }
        all.extend(bloom::Stage::ALL.map(Self::Bloom));
        all.extend(liquid::Stage::ALL.map(Self::Liquid));
        all
    }

    /// Those that a frame with nothing but shapes on its HUD can use.
    pub fn for_shapes(target: TextureFormat) -> [Self; 2] {
        let plain = camera_pass::Variant { format: target, has_bloom: false, tone_map: false };
        [Self::Shapes(target), Self::Camera(plain)]
    }

    pub fn build(self, gpu: &Gpu) -> RenderPipeline {
        let instanced = |module, instance: &[_], is_textured, format| {
            let entries = ["vertex", "fragment"];
            painter::pipeline(gpu, &gpu.compile(module), entries, instance, is_textured, format)
        };
        match self {
            Self::Shapes(format) => instanced(Module::SHAPE, &Quad::ATTRIBUTES, false, format),
            Self::Sprites(format) => instanced(Module::SPRITE, &Quad::ATTRIBUTES, true, format),
            Self::Gradients(format) => {
                instanced(Module::GRADIENT, &Gradient::ATTRIBUTES, false, format)
            }
            Self::Particles(format) => particle_quads::pipeline(gpu, format),
            Self::Camera(variant) => {
                variant.pipeline(gpu, &gpu.compile(Module::CAMERA), "fragment")
            }
            Self::Bloom(stage) => stage.pipeline(gpu),
            Self::Liquid(stage) => stage.pipeline(gpu),
        }
    }
}

/// The pipelines of one device. Clones share them.
#[derive(Clone)]
pub struct Programs {
    gpu: Gpu,
    built: Rc<RefCell<HashMap<Program, RenderPipeline>>>,
}

impl Programs {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), built: Rc::default() }
    }

    /// Builds it on first use, unless it has been [inserted](Self::insert).
    pub fn get(&self, program: Program) -> RenderPipeline {
        self.built.borrow_mut().entry(program).or_insert_with(|| program.build(&self.gpu)).clone()
    }

    pub fn insert(&self, program: Program, pipeline: RenderPipeline) {
        self.built.borrow_mut().insert(program, pipeline);
    }

    pub fn has(&self, program: Program) -> bool {
        self.built.borrow().contains_key(&program)
    }
}
