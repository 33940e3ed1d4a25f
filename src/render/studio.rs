//! What every target of a frame shares.

use glam::UVec2;

use super::images::Images;
use super::light::LightKernels;
use super::occupied::Occupied;
use super::pages::Pages;
use super::pictures::Pictures;
use super::programs::Programs;
use super::shader_cache::ShaderCache;
use super::splat_plan::SplatPlan;
use super::textures::{Sheet, Textures};
use crate::gpu::Gpu;
use crate::particles::{Lazy, Splatter};
use crate::picture::{Image, Sprite};

pub struct Studio {
    pub gpu: Gpu,
    pub programs: Programs,
    pub textures: Textures,
    pub pages: Pages,
    pub images: Images,
    pub pictures: Pictures,
    pub shaders: ShaderCache,
    #[cfg(feature = "text")]
    pub typesetter: super::text::Typesetter,
    #[cfg(feature = "paths")]
    pub tessellator: super::path::Tessellator,
    pub light_kernels: Lazy<LightKernels>,
    pub splat: SplatPlan,
    pub splatter: Splatter,
    pub occupied: Occupied,
    /// One clear pixel, for a binding that nothing samples.
    pub blank: Sheet,
    /// The sprite of particles that have none.
    pub square: Sprite,
    /// Those of this frame, so far.
    pub draw_calls: usize,
    /// Counts the quads that have been drawn plainly, because their shaders were still being compiled.
    pub stand_ins: u64,
}

impl Studio {
    /// For frames that end in a target of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let textures = Textures::new(gpu);
        Self {
            gpu: gpu.clone(),
            programs: Programs::new(gpu),
            pages: Pages::new(gpu, &textures),
            images: Images::default(),
            pictures: Pictures::new(format),
            shaders: ShaderCache::default(),
            #[cfg(feature = "text")]
            typesetter: Default::default(),
            #[cfg(feature = "paths")]
            tessellator: Default::default(),
            light_kernels: Lazy::new(LightKernels::new),
            splat: SplatPlan::default(),
            splatter: Splatter::default(),
            occupied: Occupied::default(),
            blank: Sheet::new(gpu, &textures, UVec2::ONE),
            square: Image::from_fn(UVec2::ONE, |_| [255; 4]).into(),
            textures,
            draw_calls: 0,
            stand_ins: 0,
        }
    }

    /// Frees what is no longer used.
    pub fn end_frame(&mut self) {
        self.pictures.end_frame();
        self.shaders.end_frame();
        #[cfg(feature = "paths")]
        self.tessellator.end_frame();
        #[cfg(feature = "text")]
        self.typesetter.end_frame(&mut self.pages);
        self.images.end_frame(&mut self.pages);
        if self.pages.is_wasteful() {
            #[cfg(feature = "text")]
            self.typesetter.glyphs.clear(&mut self.pages);
            self.images = Images::default();
            self.pages.clear();
        }
    }
}
