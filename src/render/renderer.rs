//! Turns a canvas into passes.

use glam::{UVec2, Vec2};

use super::bloom::Bloom;
use super::camera_pass::{CameraPass, Grade};
use super::framing::{Framing, Viewport};
use super::layer::{Drawn, Kind};
use super::lister::Lister;
use super::painter::Painter;
use super::particle_quads::ParticleQuads;
use super::particle_splat::{self as splat, Grain};
use super::pipeline::begin_pass;
use super::shown::Shown;
use super::textures::{Filter, Sheet};
use super::{Canvas, DrawMethod, FIELD_FORMAT, FIELD_RANGE};
use crate::error::{Result, within};
use crate::gpu::Gpu;
use crate::math::fixed::to_fixed;
use crate::math::{Color, Rect};
use crate::particles::splat::Splat;
use crate::particles::{Executor, Simulation};

/// The player's side of how a frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub render_scale: f32,
    pub bloom: bool,
}

pub struct Renderer {
    gpu: Gpu,
    lister: Lister,
    world: Painter,
    hud: Painter,
    particle_quads: [ParticleQuads; 2],
    splat: Splat,
    /// One for each splat of the frame that did not go straight into the field.
    pictures: Vec<Sheet>,
    field: Sheet,
    bloom: Option<Bloom>,
    camera: CameraPass,
}

/// A frame whose particles are splatted and whose instances are sent.
#[derive(Clone, Copy)]
pub struct Prepared {
    framing: Framing,
    has_bloom: bool,
    /// What to clear the field to, unless a splat has already filled it.
    background: Option<Color>,
    pictures: usize,
}

impl Renderer {
    /// A renderer for targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let lister = Lister::new(gpu);
        let textures = &lister.textures;
        Self {
            gpu: gpu.clone(),
            world: Painter::new(gpu, textures, FIELD_FORMAT),
            hud: Painter::new(gpu, textures, format),
            particle_quads: [0, 1].map(ParticleQuads::new),
            splat: Splat::default(),
            pictures: Vec::new(),
            field: Sheet::new(gpu, textures, UVec2::ONE),
            bloom: None,
            camera: CameraPass::new(gpu, format),
            lister,
        }
    }

    /// The first half of a frame: everything that does not need the target itself. There is a
    /// simulation for each scene that drew.
    pub fn prepare(
        &mut self,
        canvas: &Canvas,
        simulations: &mut [&mut Simulation],
        target_size: UVec2,
        quality: Quality,
    ) -> Result<Prepared> {
        let scale = within("the render scale", quality.render_scale, 0.25, 2.0)?;
        let framing = Framing::new(canvas, target_size, scale, self.gpu.largest_texture())?;
        let viewport = framing.viewport;
        [self.world.snaps, self.hud.snaps] = [framing.is_pixel_art; 2];
        self.lister.textures.default_filter =
            if framing.is_pixel_art { Filter::Nearest } else { Filter::Linear };
        self.field.resize(&self.gpu, &self.lister.textures, framing.field_pixels);

        let has_bloom = quality.bloom && canvas.bloom > 0.0;
        let unlisted =
            Prepared { framing, has_bloom, background: Some(canvas.background), pictures: 0 };
        let mut frame = self.list_draws(canvas, simulations, unlisted)?;
        if self.lister.make_room() {
            frame = self.list_draws(canvas, simulations, unlisted)?;
        }
        self.world.upload(&canvas.world, framing.field, framing.density);
        self.hud.upload(&canvas.hud, Rect::new(Vec2::ZERO, viewport.view()), viewport.scale);
        for (quads, simulation) in self.particle_quads.iter_mut().zip(simulations) {
            if let Executor::Gpu(executor) = &simulation.executor {
                quads.upload(&self.gpu, &self.lister.textures, &self.world, executor);
            }
        }
        self.pictures.truncate(frame.pictures);
        self.lister.end_frame();
        Ok(frame)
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
        if frame.background.is_some() || !self.world.draws.is_empty() {
            let clear = frame.background.map(|color| {
                let [r, g, b, _] = color.premultiplied().map(|c| f64::from(c / FIELD_RANGE));
                wgpu::Color { r, g, b, a: 1.0 }
            });
            let mut pass = begin_pass(&mut encoder, &self.field.texture.view, clear);
            self.world
                .paint(&mut pass, |pass, scene| self.particle_quads[scene].set_pipeline(pass));
        }
        let bloom = frame.has_bloom.then(|| {
            let bloom = self.bloom.get_or_insert_with(|| Bloom::new(gpu, textures));
            (bloom.record(gpu, textures, &mut encoder, field), canvas.bloom)
        });

        let view = target.create_view(&Default::default());
        let mut pass = begin_pass(&mut encoder, &view, Some(wgpu::Color::BLACK));
        let Viewport { corner, size, .. } = frame.framing.viewport;
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        self.camera.draw(
            gpu,
            textures,
            &mut pass,
            field,
            Grade { bloom, tone_map: canvas.tone_map },
        );
        self.hud.paint(&mut pass, |_, _| unreachable!("only the world has particles"));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    /// The draw calls of the last frame's world and HUD.
    pub fn draw_calls(&self) -> usize {
        self.world.draws.len() + self.hud.draws.len()
    }

    fn list_draws(
        &mut self,
        canvas: &Canvas,
        simulations: &mut [&mut Simulation],
        mut frame: Prepared,
    ) -> Result<Prepared> {
        let framing = frame.framing;
        for ((quads, simulation), progress) in
            self.particle_quads.iter_mut().zip(&*simulations).zip(&canvas.progress)
        {
            quads.begin(
                simulation.tables.emitters.len(),
                to_fixed(1.0 - progress),
                1.0 / framing.density,
            );
        }
        self.world.clear();
        for batch in &canvas.world.batches {
            if let Kind::Particles(scene) = batch.kind {
                let emitters = &canvas.world.particles[batch.items.clone()];
                let rewind = 1.0 - canvas.progress[scene];
                self.list_particles(emitters, (scene, simulations[scene], rewind), &mut frame)?;
            } else {
                let grid = (framing.field.min, framing.density);
                self.lister.list_batch(&mut self.world, &canvas.world, batch, grid)?;
            }
        }
        self.lister.list(&mut self.hud, &canvas.hud, framing.viewport.scale)?;
        Ok(frame)
    }

    /// Splats each run of emitters that can share a grid and are worth one; the rest are quads.
    fn list_particles(
        &mut self,
        mut emitters: &[Drawn],
        (scene, simulation, rewind): (usize, &mut Simulation, f32),
        frame: &mut Prepared,
    ) -> Result<()> {
        let most_cells = splat::most_cells(&self.gpu, simulation);
        while let Some(first) = emitters.first() {
            let shown = |drawn: &Drawn| Shown::new(simulation, drawn, rewind);
            let grain_of = |drawn: &Drawn| {
                let shown = shown(drawn).filter(|_| drawn.method != Some(DrawMethod::Quads))?;
                Grain::of(shown.look, &frame.framing, most_cells)
            };
            let grain = grain_of(first);
            let run;
            (run, emitters) =
                emitters.split_at(emitters.iter().take_while(|e| grain_of(e) == grain).count());
            let rows = || run.iter().filter_map(shown);
            let capacity = rows().map(|it| u64::from(simulation.tables.emitters[it.row].capacity));
            let is_asked_for = run.iter().any(|drawn| drawn.method == Some(DrawMethod::Splat));
            match grain.filter(|_| is_asked_for || splat::pays_off(capacity.sum(), &frame.framing))
            {
                Some(grain) => self.list_splat(run, grain, (simulation, rewind), frame),
                None => rows().try_for_each(|row| {
                    let (gpu, painter) = (&self.gpu, &mut self.world);
                    self.particle_quads[scene].add(
                        gpu,
                        &mut self.lister.textures,
                        simulation,
                        row,
                        painter,
                    )
                })?,
            }
        }
        Ok(())
    }

    fn list_splat(
        &mut self,
        run: &[Drawn],
        grain: Grain,
        (simulation, rewind): (&mut Simulation, f32),
        frame: &mut Prepared,
    ) {
        let (gpu, framing) = (&self.gpu, &frame.framing);
        // With only the background under it, the picture can be the field, which saves a pass.
        let under =
            frame.background.take_if(|_| self.world.draws.is_empty() && grain.matches(framing));
        self.splat.palettes.resize(simulation.tables.emitters.len(), Default::default());
        splat::begin(
            &mut self.splat,
            grain,
            framing,
            to_fixed(rewind),
            under.unwrap_or(Color::BLACK),
        );
        for shown in run.iter().filter_map(|drawn| Shown::new(simulation, drawn, rewind)) {
            splat::add(&mut self.splat, grain, shown);
        }
        if under.is_some() {
            return splat::run(gpu, simulation, &self.splat, &self.field.texture);
        }
        if frame.pictures == self.pictures.len() {
            self.pictures.push(Sheet::new(gpu, &self.lister.textures, grain.pixels(framing)));
        }
        let picture = &mut self.pictures[frame.pictures];
        frame.pictures += 1;
        picture.resize(gpu, &self.lister.textures, grain.pixels(framing));
        splat::run(gpu, simulation, &self.splat, &picture.texture);
        let filter = if grain.matches(framing) { Filter::Nearest } else { Filter::Linear };
        self.world.make(picture.binding(filter), |quads| quads.push(grain.quad(framing)));
    }
}
