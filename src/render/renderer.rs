//! Draws frames.

use glam::UVec2;

use super::Canvas;
use super::compositor::{Compositor, Prepared, Quality};
use super::framing::Viewport;
use super::programs::Programs;
use super::studio::Studio;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::particles::ParticleView;

pub struct Renderer {
    studio: Studio,
    compositor: Compositor,
}

impl Renderer {
    /// A renderer for targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let studio = Studio::new(gpu, format);
        Self { compositor: Compositor::new(&studio, format), studio }
    }

    /// The first half of a frame: everything that does not need the target itself. There is a
    /// view for each scene that drew.
    pub fn prepare(
        &mut self,
        canvas: &Canvas,
        views: &[ParticleView],
        target_size: UVec2,
        quality: Quality,
    ) -> Result<Prepared> {
        self.studio.draw_calls = 0;
        let viewport = Viewport::fit(canvas.view(), target_size, canvas.pixel_art);
        self.compositor.prepare(&mut self.studio, canvas, views, (viewport, target_size), quality)
    }

    /// The second half.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        frame: &Prepared,
        target: &wgpu::Texture,
    ) -> Result<()> {
        self.compositor.paint(
            &mut self.studio,
            canvas,
            frame,
            &target.create_view(&Default::default()),
        )?;
        self.studio.end_frame();
        self.studio.gpu.check()
    }

    pub fn programs(&self) -> &Programs {
        &self.studio.programs
    }

    /// The draw calls of the last frame's layers.
    pub fn draw_calls(&self) -> usize {
        self.studio.draw_calls
    }
}
