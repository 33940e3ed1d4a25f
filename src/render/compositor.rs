//! Turns one canvas into passes.

use glam::{UVec2, Vec2};

use super::bloom::Bloom;
use super::camera_pass::{CameraPass, Grade};
use super::easel::Easel;
use super::framing::{Framing, Viewport};
use super::light::{LightQuality, Lighter};
use super::lister::{Context, Ground, Lister};
use super::own_pass::{Field, ReadyPasses};
use super::pipeline::begin_pass;
use super::studio::Studio;
use super::target::Target;
use super::textures::{Filter, Sheet};
use super::{Canvas, FIELD_FORMAT, FIELD_RANGE};
use crate::error::Result;
use crate::math::{Color, Rect};
use crate::particles::ParticleView;
use crate::time::Work;

/// How a frame is drawn, beyond what its scenes say.
#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub render_scale: f32,
    pub bloom: bool,
    pub light: LightQuality,
    /// Whether it is a picture by itself, and not one of a sequence.
    pub is_still: bool,
}

pub struct Compositor {
    format: wgpu::TextureFormat,
    world: Easel,
    hud: Easel,
    field: Sheet,
    lighter: Option<Lighter>,
    bloom: Option<Bloom>,
    own_passes: ReadyPasses,
    camera: CameraPass,
    /// One of each for each of the canvas's viewports.
    inner: Vec<Compositor>,
    viewports: Vec<Sheet>,
}

/// A frame whose particles are splatted and whose instances are sent.
#[derive(Clone, Copy)]
pub struct Prepared {
    framing: Framing,
    has_bloom: bool,
    /// Whether the world goes straight onto the target.
    is_direct: bool,
    /// What to clear the field to, unless a splat has already filled it.
    background: Option<Color>,
}

impl Compositor {
    /// One for targets of `format`.
    pub fn new(Studio { gpu, textures, .. }: &Studio, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            world: Easel::new(gpu),
            hud: Easel::new(gpu),
            field: Sheet::new(gpu, textures, UVec2::ONE),
            lighter: None,
            bloom: None,
            own_passes: ReadyPasses::default(),
            camera: CameraPass::default(),
            inner: Vec::new(),
            viewports: Vec::new(),
        }
    }

    /// Lists a frame for a `viewport` of a target that has so many `pixels`.
    pub fn prepare(
        &mut self,
        studio: &mut Studio,
        canvas: &Canvas,
        views: &[ParticleView],
        (viewport, pixels): (Viewport, UVec2),
        quality: Quality,
    ) -> Result<Prepared> {
        let framing =
            Framing::new(canvas, viewport, quality.render_scale, studio.gpu.largest_texture());
        let (has_bloom, has_particles) =
            (quality.bloom && canvas.bloom > 0.0, !canvas.world.particles.is_empty());
        let has_liquid = has_particles && views.iter().any(|it| it.has_liquid());
        let is_direct = !has_bloom && !has_liquid && self.needs_no_field(canvas, &framing, pixels);
        if !is_direct || has_particles {
            self.field.resize(&studio.gpu, &studio.textures, framing.field_pixels);
        }
        let hud = Target {
            format: self.format,
            area: Rect::new(Vec2::ZERO, viewport.view()),
            corner: viewport.corner,
            pixels: viewport.size,
            density: viewport.scale,
            zoom: 1.0,
            view: viewport.view(),
            filter: canvas.filter.unwrap_or(if framing.is_pixel_art {
                Filter::Nearest
            } else {
                Filter::Linear
            }),
            snaps: framing.is_pixel_art,
            is_still: quality.is_still,
        };
        let world = Target {
            format: if is_direct { self.format } else { FIELD_FORMAT },
            area: framing.field,
            corner: UVec2::ZERO,
            pixels: framing.field_pixels,
            density: framing.density,
            zoom: viewport.view().x / framing.visible.size().x,
            ..hud
        };
        self.paint_viewports(studio, canvas, views, &hud, quality)?;

        self.lighter.take_if(|_| canvas.lighting.is_none());
        if let Some(lighting) = canvas.lighting {
            let lighter = self.lighter.get_or_insert_with(|| Lighter::new(studio));
            lighter.solve(
                studio,
                (canvas, lighting),
                views,
                (&world, framing.visible),
                quality.light,
            )?;
        }
        let light = self.lighter.as_ref().map(|it| &it.map);
        let context = Context {
            views,
            progress: &canvas.progress,
            scene: None,
            viewports: &self.viewports,
            light,
        };
        let mut background = Some(canvas.background);
        let ground = Some(Ground { field: &self.field.texture, color: &mut background });
        Lister {
            studio,
            easel: &mut self.world,
            layer: &canvas.world,
            target: world,
            context,
            ground,
        }
        .run()?;
        let context = Context { light: None, ..context };
        Lister {
            studio,
            easel: &mut self.hud,
            layer: &canvas.hud,
            target: hud,
            context,
            ground: None,
        }
        .run()?;
        Ok(Prepared { framing, has_bloom, is_direct, background })
    }

    /// Whether the camera pass would only copy the field. Skipping both saves a pass over the
    /// screen, and a software adapter blends 8-bit pixels faster than the field's.
    fn needs_no_field(&self, canvas: &Canvas, framing: &Framing, pixels: UVec2) -> bool {
        let Color { r, g, b, .. } = canvas.background;
        (canvas.field, canvas.tone_map, self.format.is_srgb()) == (None, false, false)
            && canvas.posts.is_empty()
            && canvas.own_passes.is_empty()
            && framing.is_aligned()
            && [framing.field_pixels, framing.viewport.size] == [pixels; 2]
            && (!canvas.headroom
                || r.max(g).max(b) <= 1.0
                    && canvas.lighting.is_none()
                    && canvas.world.stays_within_white())
    }

    /// Draws each viewport whole, into a picture for the `hud`.
    fn paint_viewports(
        &mut self,
        studio: &mut Studio,
        canvas: &Canvas,
        views: &[ParticleView],
        hud: &Target,
        quality: Quality,
    ) -> Result<()> {
        let (count, format) = (canvas.viewports().len(), studio.pictures.format);
        self.inner.resize_with(count, || Self::new(studio, format));
        self.viewports.resize_with(count, || {
            Sheet::with_format(&studio.gpu, &studio.textures, UVec2::ONE, format)
        });
        for (((area, canvas), inner), picture) in
            canvas.viewports().iter().zip(&mut self.inner).zip(&mut self.viewports)
        {
            // Each edge is rounded by itself, so that neighbours meet.
            let size =
                ((area.max * hud.density).round() - (area.min * hud.density).round()).as_uvec2();
            let size = size.clamp(UVec2::ONE, UVec2::splat(studio.gpu.largest_texture()));
            picture.resize(&studio.gpu, &studio.textures, size);
            let viewport = Viewport { corner: UVec2::ZERO, size, scale: hud.density };
            let frame = inner.prepare(studio, canvas, views, (viewport, size), quality)?;
            inner.paint(studio, canvas, &frame, &picture.texture.view)?;
        }
        Ok(())
    }

    /// The field pass, the bloom, then the camera pass with the HUD.
    pub fn paint(
        &mut self,
        studio: &mut Studio,
        canvas: &Canvas,
        frame: &Prepared,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let (gpu, field) = (&studio.gpu.clone(), (&self.field, &frame.framing));
        let mut encoder = gpu.encoder();
        let clear = |range: f32| {
            let [r, g, b, _] = frame.background?.premultiplied().map(|c| f64::from(c / range));
            Some(wgpu::Color { r, g, b, a: 1.0 })
        };
        if !frame.is_direct && (frame.background.is_some() || !self.world.painter.is_empty()) {
            self.world.paint_into(studio, &mut encoder, &self.field.texture, clear(FIELD_RANGE));
        }
        let (view, Framing { field: area, field_pixels: size, .. }) =
            (&self.field.texture.view, frame.framing);
        for &(ref pass, params) in &canvas.own_passes {
            self.own_passes
                .record(pass, Field { gpu, encoder: &mut encoder, view, size, area, params });
        }
        self.own_passes.end_frame();
        let bloom = frame.has_bloom.then(|| {
            let bloom = self
                .bloom
                .get_or_insert_with(|| Bloom::new(gpu, &studio.textures, &studio.programs));
            (bloom.record(gpu, &studio.textures, &mut encoder, field), canvas.bloom)
        });
        let grade = Grade { bloom, tone_map: canvas.tone_map, posts: &canvas.posts };
        let shows_field = !frame.is_direct || frame.background.is_none();
        let camera = shows_field
            .then(|| self.camera.record(studio, &mut encoder, field, grade, self.format))
            .transpose()?;
        self.hud.liquids.shape(studio, &mut encoder);

        let ground = Some(clear(1.0).filter(|_| frame.is_direct).unwrap_or(wgpu::Color::BLACK));
        let mut pass = begin_pass(gpu, Work::GpuScreen, &mut encoder, target, ground);
        let Viewport { corner, size, .. } = frame.framing.viewport;
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        camera.iter().for_each(|it| it.draw(&mut pass));
        if frame.is_direct {
            self.world.paint(studio, &mut pass);
        }
        self.hud.paint(studio, &mut pass);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
