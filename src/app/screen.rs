//! Draws the stack on a target.

use glam::{Vec2, uvec2};

use super::Options;
use super::stack::Stack;
use super::stopwatch::Stopwatch;
use super::target::Target;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::picture::Image;
use crate::platform;
use crate::render::{Canvas, Moment, Offscreen, Quality, Renderer};
use crate::time::Work;

pub struct Screen {
    pub gpu: Gpu,
    pub target: Target,
    /// While the top scene has them.
    #[cfg(feature = "panels")]
    pub panels: Option<super::panels::Panels>,
    renderer: Renderer,
    canvas: Canvas,
}

/// All that a frame depends on besides its scenes.
#[derive(Clone, Copy)]
pub struct Shot {
    pub moment: Moment,
    pub progress: f32,
    pub quality: Quality,
}

impl Screen {
    pub fn new(target: Target, gpu: Gpu, view: Vec2) -> Result<Self> {
        let renderer = Renderer::new(&gpu, target.format());
        gpu.check().map(|()| Self {
            gpu,
            target,
            #[cfg(feature = "panels")]
            panels: None,
            renderer,
            canvas: Canvas::new(view),
        })
    }

    pub fn offscreen(gpu: Gpu, options: &Options) -> Result<Self> {
        Self::new(Target::offscreen(&gpu, options)?, gpu, options.view)
    }

    /// The same as `offscreen`, but it keeps its pipelines if it can.
    pub fn refitted(self, options: &Options) -> Result<Self> {
        let target = Target::offscreen(&self.gpu, options)?;
        if target.format() != self.target.format() {
            return Self::new(target, self.gpu, options.view);
        }
        Ok(Self { target, canvas: Canvas::new(options.view), ..self })
    }

    #[cfg(feature = "panels")]
    pub fn lay_out_panels(&mut self, stack: &mut Stack, host: &mut crate::scene::Host) {
        if !stack.staging().has_panels {
            return self.panels = None;
        }
        let Self { gpu, target, panels, .. } = self;
        let panels = panels.get_or_insert_with(|| {
            super::panels::Panels::new(gpu, target.format(), target.own_window())
        });
        panels.run(target.size(), |ui| stack.top_mut().scene.panels(ui, host));
    }

    /// Draws and presents. Returns false, without drawing, if nobody could see it.
    pub fn show(&mut self, stack: &mut Stack, shot: Shot, watch: &mut Stopwatch) -> Result<bool> {
        let Self { gpu, target, renderer, canvas, .. } = self;
        let Some(frame) = watch.time(Work::Present, || target.acquire(gpu))? else {
            return Ok(false);
        };
        draw((renderer, canvas), stack, shot, frame.texture(), watch)?;
        #[cfg(feature = "panels")]
        watch.time(Work::Paint, || self.panels.iter_mut().for_each(|it| it.paint(frame.texture())));
        watch.time(Work::Present, || target.present(gpu, frame));
        Ok(true)
    }

    /// Whether the last frame was pixel art, which changes where the view is in the window.
    pub fn pixel_art(&self) -> Option<u32> {
        self.canvas.pixel_art
    }

    pub fn draw_calls(&self) -> usize {
        self.renderer.draw_calls()
    }

    /// A picture of the scenes, without their panels.
    pub fn capture(&mut self, stack: &mut Stack, shot: Shot) -> Result<Image> {
        let copy = Offscreen::new(&self.gpu, self.target.size(), self.target.format())?;
        draw(
            (&mut self.renderer, &mut self.canvas),
            stack,
            shot,
            copy.texture(),
            &mut Stopwatch::new(false),
        )?;
        platform::wait(copy.read(&self.gpu))?
    }
}

fn draw(
    (renderer, canvas): (&mut Renderer, &mut Canvas),
    stack: &mut Stack,
    shot: Shot,
    texture: &wgpu::Texture,
    watch: &mut Stopwatch,
) -> Result<()> {
    canvas.begin(shot.moment);
    watch.time(Work::Draw, || stack.draw(canvas, shot.progress));
    let size = uvec2(texture.width(), texture.height());
    let simulations: &mut [_] = match stack.base_and_overlay() {
        (base, Some(overlay)) => &mut [&mut base.simulation, &mut overlay.simulation],
        (base, None) => &mut [&mut base.simulation],
    };
    let frame =
        watch.time(Work::Prepare, || renderer.prepare(canvas, simulations, size, shot.quality))?;
    watch.time(Work::Paint, || renderer.paint(canvas, &frame, texture))
}
