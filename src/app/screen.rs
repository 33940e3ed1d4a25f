//! Draws the stack on a target.

use glam::{Vec2, uvec2, vec2};

use super::Options;
use super::stack::Stack;
use super::stopwatch::Stopwatch;
use super::target::Target;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::math::{Color, Rect};
use crate::picture::Image;
use crate::platform;
use crate::render::{
    Canvas, LightQuality, Moment, Offscreen, Program, Programs, Quality, Renderer,
};
use crate::time::Work;

pub struct Screen {
    /// First, so that it is dropped before the surface.
    _compilers: JoinCompilers,
    pub gpu: Gpu,
    pub target: Target,
    /// While the top scene has them.
    #[cfg(feature = "panels")]
    pub panels: Option<super::panels::Panels>,
    #[cfg(feature = "panels")]
    panel_renderer: Option<crate::gpu::Compiling<super::panels::PanelRenderer>>,
    renderer: Renderer,
    canvas: Canvas,
}

struct JoinCompilers(Gpu);

impl Drop for JoinCompilers {
    fn drop(&mut self) {
        self.0.finish_compiling();
        if self.0.check().is_ok() {
            self.0.save_pipeline_cache();
        }
    }
}

/// All that a frame depends on besides its scenes.
#[derive(Clone, Copy)]
pub struct FrameSetup {
    pub moment: Moment,
    pub progress: f32,
    pub quality: Quality,
}

impl Screen {
    pub fn new(target: Target, gpu: Gpu, view: Vec2) -> Result<Self> {
        let renderer = Renderer::new(&gpu, target.format());
        gpu.check().map(|()| Self {
            _compilers: JoinCompilers(gpu.clone()),
            gpu,
            target,
            #[cfg(feature = "panels")]
            panels: None,
            #[cfg(feature = "panels")]
            panel_renderer: None,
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
    pub fn lay_out_panels(
        &mut self,
        stack: &mut Stack,
        host: &mut crate::scene::Host,
    ) -> Result<()> {
        use super::panels::{Panels, compile};
        let Self { gpu, target, panels, panel_renderer, .. } = self;
        if !stack.staging().has_panels {
            (*panels, *panel_renderer) = (None, None);
            return Ok(());
        }
        let renderer = panel_renderer.get_or_insert_with(|| compile(gpu, target.format()));
        if panels.is_none() && renderer.is_usable() {
            *panels = Some(Panels::new(gpu, renderer.wait()?, target.own_window()));
        }
        if let Some(panels) = panels {
            panels.run(target.size(), |ui| stack.top_mut().scene.panels(ui, host));
        }
        Ok(())
    }

    /// Draws and presents. Returns false, without drawing, if nobody could see it.
    pub fn show(
        &mut self,
        stack: &mut Stack,
        setup: FrameSetup,
        watch: &mut Stopwatch,
    ) -> Result<bool> {
        let Self { gpu, target, renderer, canvas, .. } = self;
        let Some(frame) = watch.time(Work::Present, || target.acquire(gpu))? else {
            return Ok(false);
        };
        draw(renderer, canvas, stack, setup, frame.texture(), watch)?;
        #[cfg(feature = "panels")]
        watch.time(Work::Paint, || self.panels.iter_mut().for_each(|it| it.paint(frame.texture())));
        watch.time(Work::Present, || target.present(gpu, frame));
        Ok(true)
    }

    /// Draws a frame that nobody sees if it has fading trails, which a later screenshot would otherwise lack.
    pub fn keep_trails(&mut self, stack: &mut Stack, setup: FrameSetup) -> Result<()> {
        let (base, overlay) = stack.base_and_overlay();
        if [Some(base), overlay].iter().flatten().any(|it| it.simulation.view().has_trails()) {
            self.show(stack, setup, &mut Stopwatch::new(false))?;
        }
        Ok(())
    }

    pub fn programs(&self) -> &Programs {
        self.renderer.programs()
    }

    /// Shows a progress bar and no scene, if the pipelines for that have been compiled.
    pub fn show_progress(&mut self, done: f32) -> Result<()> {
        let Self { gpu, target, renderer, canvas, .. } = self;
        if !Program::for_shapes(target.format()).into_iter().all(|it| renderer.programs().has(it)) {
            return Ok(());
        }
        // With vsync, a hidden Wayland window would block.
        target.set_vsync(false);
        let Some(frame) = target.acquire(gpu)? else { return Ok(()) };
        canvas.begin(Moment::default());
        canvas.begin_scene(1.0, 0);
        let track = Rect::centered(canvas.view() / 2.0, canvas.view() * vec2(0.25, 0.008));
        canvas.hud().rect(track, Color::WHITE.faded(0.12));
        canvas
            .hud()
            .rect(Rect::new(track.min, track.size() * vec2(done, 1.0)), Color::hex(0x4fd8ff));
        canvas.finish();
        let (texture, quality) = (
            frame.texture(),
            Quality { render_scale: 1.0, bloom: false, light: LightQuality::Low, is_still: false },
        );
        let size = uvec2(texture.width(), texture.height());
        let prepared = renderer.prepare(canvas, &[], size, quality)?;
        renderer.paint(canvas, &prepared, texture).map(|()| target.present(gpu, frame))
    }

    /// Whether the last frame was pixel art, which changes where the view is in the window.
    pub fn pixel_art(&self) -> Option<u32> {
        self.canvas.pixel_art
    }

    pub fn draw_calls(&self) -> usize {
        self.renderer.draw_calls()
    }

    /// A picture of the scenes, without their panels.
    pub fn capture(&mut self, stack: &mut Stack, setup: FrameSetup) -> Result<Image> {
        let setup = FrameSetup { quality: Quality { is_still: true, ..setup.quality }, ..setup };
        let copy = Offscreen::new(&self.gpu, self.target.size(), self.target.format())?;
        draw(
            &mut self.renderer,
            &mut self.canvas,
            stack,
            setup,
            copy.texture(),
            &mut Stopwatch::new(false),
        )?;
        platform::wait(copy.read(&self.gpu))?
    }
}

fn draw(
    renderer: &mut Renderer,
    canvas: &mut Canvas,
    stack: &mut Stack,
    setup: FrameSetup,
    texture: &wgpu::Texture,
    watch: &mut Stopwatch,
) -> Result<()> {
    canvas.begin(setup.moment);
    watch.time(Work::Draw, || stack.draw(canvas, setup.progress));
    let size = uvec2(texture.width(), texture.height());
    let (base, overlay) = stack.base_and_overlay();
    let views: &[_] = match overlay {
        Some(overlay) => &[base.simulation.view(), overlay.simulation.view()],
        None => &[base.simulation.view()],
    };
    let frame =
        watch.time(Work::Prepare, || renderer.prepare(canvas, views, size, setup.quality))?;
    watch.time(Work::Paint, || renderer.paint(canvas, &frame, texture))
}
