//! Turns a canvas into passes.

use glam::{UVec2, Vec2};

use super::bloom::Bloom;
use super::camera_pass::{CameraPass, Grade};
use super::framing::{Framing, Viewport};
use super::layer::{Drawn, Kind};
use super::liquid::Liquids;
use super::lister::Lister;
use super::occupied::Occupied;
use super::own_pass::{Field, ReadyPasses};
use super::painter::{Draw, Painter};
use super::particle_quads::ParticleQuads;
use super::pipeline::begin_pass;
use super::programs::Programs;
use super::textures::{Filter, Sheet};
use super::{Canvas, FIELD_FORMAT, FIELD_RANGE};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::math::fixed::to_fixed;
use crate::math::{Color, Rect};
use crate::particles::{ParticleView, Splat, Splatter};
use crate::time::Work;

/// The player's side of how a frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub render_scale: f32,
    pub bloom: bool,
}

pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) lister: Lister,
    /// For the field, or in a frame that needs none for the target.
    pub(super) world: Painter,
    /// For the other of those two.
    spare: Painter,
    hud: Painter,
    format: wgpu::TextureFormat,
    pub(super) particle_quads: [ParticleQuads; 2],
    pub(super) splat: Splat,
    pub(super) splatter: Splatter,
    /// Room for the emitters of one batch.
    pub(super) emitters: Vec<Drawn>,
    /// One for each splat of the frame that did not go straight into the field.
    pub(super) pictures: Vec<Sheet>,
    pub(super) field: Sheet,
    pub(super) occupied: Occupied,
    pub(super) liquids: Liquids,
    bloom: Option<Bloom>,
    own_passes: ReadyPasses,
    camera: CameraPass,
}

/// A frame whose particles are splatted and whose instances are sent.
#[derive(Clone, Copy)]
pub struct Prepared {
    pub(super) framing: Framing,
    has_bloom: bool,
    /// Whether the world goes straight onto the target.
    is_direct: bool,
    /// What to clear the field to, unless a splat has already filled it.
    pub(super) background: Option<Color>,
    pub(super) pictures: usize,
}

/// One scene's particles in one frame.
#[derive(Clone, Copy)]
pub(super) struct SceneParticles<'a> {
    /// 0 for the base scene, and 1 for an overlay.
    pub index: usize,
    pub view: ParticleView<'a>,
    /// How much of the last tick has yet to be shown.
    pub rewind: f32,
}

impl Renderer {
    /// A renderer for targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let lister = Lister::new(gpu);
        let Lister { textures, programs, .. } = &lister;
        Self {
            gpu: gpu.clone(),
            world: Painter::new(gpu, programs, FIELD_FORMAT),
            spare: Painter::new(gpu, programs, format),
            format,
            hud: Painter::new(gpu, programs, format),
            particle_quads: [0, 1].map(ParticleQuads::new),
            splat: Splat::default(),
            splatter: Splatter::default(),
            emitters: Vec::new(),
            pictures: Vec::new(),
            field: Sheet::new(gpu, textures, UVec2::ONE),
            occupied: Occupied::default(),
            liquids: Liquids::new(gpu, textures, programs),
            bloom: None,
            own_passes: ReadyPasses::default(),
            camera: CameraPass::new(gpu, programs, format),
            lister,
        }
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
        let framing =
            Framing::new(canvas, target_size, quality.render_scale, self.gpu.largest_texture());
        let viewport = framing.viewport;
        let usual = if framing.is_pixel_art { Filter::Nearest } else { Filter::Linear };
        self.lister.textures.default_filter = canvas.filter.unwrap_or(usual);

        let has_bloom = quality.bloom && canvas.bloom > 0.0;
        let is_direct = !has_bloom
            && !self.has_liquid(canvas, views)
            && self.needs_no_field(canvas, &framing, target_size);
        if is_direct == (self.world.format == FIELD_FORMAT) {
            self.world.clear();
            std::mem::swap(&mut self.world, &mut self.spare);
        }
        [self.world.snaps, self.hud.snaps] = [framing.is_pixel_art; 2];
        if !is_direct || !canvas.world.particles.is_empty() {
            self.field.resize(&self.gpu, &self.lister.textures, framing.field_pixels);
        }
        let background = Some(canvas.background);
        let unlisted = Prepared { framing, has_bloom, is_direct, background, pictures: 0 };
        let mut frame = self.list_draws(canvas, views, unlisted)?;
        if self.lister.make_room() {
            frame = self.list_draws(canvas, views, unlisted)?;
        }
        self.world.upload(&canvas.world, framing.field, framing.density);
        self.hud.upload(&canvas.hud, Rect::new(Vec2::ZERO, viewport.view()), viewport.scale);
        for (quads, view) in self.particle_quads.iter_mut().zip(views) {
            quads.upload(&self.gpu, *view);
        }
        self.pictures.truncate(frame.pictures);
        self.liquids.end_listing(&self.gpu, &self.lister.textures, framing.field_pixels);
        self.lister.end_frame();
        Ok(frame)
    }

    /// Whether the camera pass would only copy the field. Skipping both saves a pass over the
    /// screen, and a software adapter blends 8-bit pixels faster than the field's.
    fn needs_no_field(&self, canvas: &Canvas, framing: &Framing, target_size: UVec2) -> bool {
        let Color { r, g, b, .. } = canvas.background;
        (canvas.field, canvas.tone_map, self.format.is_srgb()) == (None, false, false)
            && canvas.post.is_none()
            && canvas.own_passes.is_empty()
            && framing.is_aligned()
            && [framing.field_pixels, framing.viewport.size] == [target_size; 2]
            && (!canvas.headroom || r.max(g).max(b) <= 1.0 && canvas.world.stays_within_white())
    }

    fn has_liquid(&self, canvas: &Canvas, views: &[ParticleView]) -> bool {
        !canvas.world.particles.is_empty() && views.iter().any(|it| it.has_liquid())
    }

    /// The second half: the field pass, the bloom, then the camera pass with the HUD.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        frame: &Prepared,
        target: &wgpu::Texture,
    ) -> Result<()> {
        let (gpu, textures) = (&self.gpu, &self.lister.textures);
        let field = (&self.field, &frame.framing);
        let mut encoder = gpu.encoder();
        let clear = |range: f32| {
            let [r, g, b, _] = frame.background?.premultiplied().map(|c| f64::from(c / range));
            Some(wgpu::Color { r, g, b, a: 1.0 })
        };
        let particles = |pass: &mut wgpu::RenderPass, scene: usize| {
            self.particle_quads[scene].bind_tables(pass)
        };
        if !frame.is_direct && (frame.background.is_some() || !self.world.draws.is_empty()) {
            self.paint_field(&mut encoder, clear(FIELD_RANGE));
        }
        let (view, Framing { field: area, field_pixels: size, .. }) =
            (&self.field.texture.view, frame.framing);
        for &(ref pass, params) in &canvas.own_passes {
            self.own_passes
                .record(pass, Field { gpu, encoder: &mut encoder, view, size, area, params });
        }
        self.own_passes.end_frame();
        let bloom = frame.has_bloom.then(|| {
            let bloom =
                self.bloom.get_or_insert_with(|| Bloom::new(gpu, textures, &self.lister.programs));
            (bloom.record(gpu, textures, &mut encoder, field), canvas.bloom)
        });

        let view = target.create_view(&Default::default());
        let ground = Some(clear(1.0).filter(|_| frame.is_direct).unwrap_or(wgpu::Color::BLACK));
        let mut pass = begin_pass(gpu, Work::GpuScreen, &mut encoder, &view, ground);
        let Viewport { corner, size, .. } = frame.framing.viewport;
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        if !frame.is_direct || frame.background.is_none() {
            let grade = Grade { bloom, tone_map: canvas.tone_map, post: canvas.post.as_ref() };
            self.camera.draw(gpu, &mut pass, field, grade);
        }
        if frame.is_direct {
            self.world.paint(&mut pass, particles);
        }
        self.hud.paint(&mut pass, |_, _| unreachable!("only the world has particles"));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    /// A liquid shows what is behind it, so the pass stops for a copy of the field before each run of them.
    fn paint_field(&self, encoder: &mut wgpu::CommandEncoder, mut ground: Option<wgpu::Color>) {
        let (gpu, view) = (&self.gpu, &self.field.texture.view);
        let is_liquid = |draw: &Draw| matches!(draw, Draw::Liquid(_));
        let mut rest = self.world.draws.as_slice();
        self.liquids.shape(gpu, encoder);
        loop {
            let liquids = rest.split_off(..rest.iter().take_while(|it| is_liquid(it)).count());
            let others = rest.split_off(..rest.iter().take_while(|it| !is_liquid(it)).count());
            let behind = self.liquids.copy_behind(
                encoder,
                &self.field,
                ground.is_some() || liquids.is_none_or(<[_]>::is_empty),
            );
            let pass = &mut begin_pass(gpu, Work::GpuField, encoder, view, ground.take());
            for draw in liquids.unwrap_or_default() {
                if let Draw::Liquid(index) = draw {
                    self.liquids.draw(pass, *index, behind);
                }
            }
            self.world.paint_some(pass, others.unwrap_or_default(), |pass, scene| {
                self.particle_quads[scene].bind_tables(pass)
            });
            if rest.is_empty() {
                return;
            }
        }
    }

    pub fn programs(&self) -> &Programs {
        &self.lister.programs
    }

    /// The draw calls of the last frame's world and HUD.
    pub fn draw_calls(&self) -> usize {
        self.world.draws.len() + self.hud.draws.len()
    }

    fn list_draws(
        &mut self,
        canvas: &Canvas,
        views: &[ParticleView],
        mut frame: Prepared,
    ) -> Result<Prepared> {
        let framing = frame.framing;
        for ((quads, view), progress) in
            self.particle_quads.iter_mut().zip(views).zip(&canvas.progress)
        {
            quads.begin(view.emitter_count(), to_fixed(1.0 - progress), 1.0 / framing.density);
        }
        self.world.clear();
        self.liquids.clear();
        for batch in &canvas.world.batches {
            if let Kind::Particles(scene) = batch.kind {
                let emitters = &canvas.world.particles[batch.items.clone()];
                let rewind = 1.0 - canvas.progress[scene];
                self.list_particles(
                    emitters,
                    SceneParticles { index: scene, view: views[scene], rewind },
                    &mut frame,
                )?;
            } else {
                let grid = (framing.field.min, framing.density);
                self.lister.list_batch(&mut self.world, &canvas.world, batch, grid)?;
            }
        }
        self.lister.list(&mut self.hud, &canvas.hud, framing.viewport.scale)?;
        Ok(frame)
    }
}
