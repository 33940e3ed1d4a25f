//! Every render pipeline that the engine can need, so that a window can compile them beforehand.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use wgpu::{RenderPipeline, TextureFormat};

use super::brush::{Brush, Variant};
use super::instances::Gradient;
use super::pipeline::view_layout;
use super::{
    FIELD_FORMAT, bloom, camera_pass, liquid, particle_quads, pictures, ribbon_lister, textures,
};
use crate::gpu::{Gpu, Module};
use crate::kernels::Quad;

/// A built-in pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Batch(Brush, Variant),
    Gradients(Brush),
    /// Quads straight from the GPU executor's pages.
    Particles(Brush, Variant),
    Ribbons(Brush),
    Camera(camera_pass::Variant),
    Bloom(bloom::Stage),
    Liquid(liquid::Stage),
}

impl Program {
    /// Those that frames on a `target` of this format are likely to use. Light, masks, blends other than
    /// alpha and additive, and liquids outside the field are compiled when they are first drawn.
    pub fn all(gpu: &Gpu, target: TextureFormat) -> Vec<Self> {
        let mut formats = vec![FIELD_FORMAT, target, pictures::format_for(target)];
        formats.dedup();
        let mut all = Vec::from_iter(camera_pass::Variant::all(target).map(Self::Camera));
        for brush in formats.into_iter().map(Brush::over) {
            all.extend(Variant::USUAL.map(|it| Self::Batch(brush, it)));
            all.push(Self::Gradients(brush));
            all.push(Self::Ribbons(brush));
            if gpu.adapter().has_compute {
                all.extend(
                    [Variant::Sprites, Variant::Shrunk].map(|it| Self::Particles(brush, it)),
                );
            }
        }
        all.extend(bloom::Stage::ALL.map(Self::Bloom));
        all.extend(liquid::Stage::ALL.map(Self::Liquid));
        all
    }

    /// Those that a frame with nothing but shapes on its HUD can use.
    pub fn for_shapes(target: TextureFormat) -> [Self; 2] {
        let plain = camera_pass::Variant { format: target, has_bloom: false, tone_map: false };
        [Self::Batch(Brush::over(target), Variant::Shapes), Self::Camera(plain)]
    }

    pub fn build(self, gpu: &Gpu) -> RenderPipeline {
        let entries = ["vertex", "fragment"];
        match self {
            Self::Batch(brush, variant) => {
                let groups = [&view_layout(gpu), &textures::layout(gpu)];
                let (module, entries) = if variant == Variant::Bumpy {
                    (Module::BUMPS, ["bumped_vertex", "bumped_fragment"])
                } else {
                    (Module::BATCH, entries)
                };
                brush.pipeline(
                    gpu,
                    (&gpu.compile(module), entries),
                    &groups,
                    &Quad::ATTRIBUTES,
                    &variant.flags(),
                )
            }
            Self::Gradients(brush) => brush.pipeline(
                gpu,
                (&gpu.compile(Module::GRADIENT), entries),
                &[&view_layout(gpu)],
                &Gradient::ATTRIBUTES,
                &[],
            ),
            Self::Particles(brush, variant) => particle_quads::pipeline(gpu, brush, variant),
            Self::Ribbons(brush) => ribbon_lister::pipeline(gpu, brush),
            Self::Camera(variant) => variant.pipeline(gpu, &gpu.compile(Module::CAMERA), None),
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
