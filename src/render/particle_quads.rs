//! Draws particles as instanced quads.

use glam::UVec2;
use wgpu::BufferUsages;

use super::framing::Framing;
use super::painter::Painter;
use super::pipeline::{Recipe, uniform_layout};
use super::shown::Shown;
use super::sorted_quads::SortedQuads;
use super::swatches::push_swatches;
use super::textures::{self, Textures};
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM};
use crate::kernels::{Palette, QuadsUniform, Swatch};
use crate::particles::{ParticleView, Slots, page_layout};
use crate::picture::{Image, Sprite};

/// Those of one scene.
pub struct ParticleQuads {
    scene: usize,
    /// One for each emitter of the last step.
    palettes: Vec<Palette>,
    swatches: Vec<Swatch>,
    rewind: i32,
    /// The width of one of the field's pixels.
    pixel: f32,
    square: Sprite,
    from_state: Option<FromState>,
    sorted: SortedQuads,
}

/// What it takes to draw straight from the GPU executor's pages.
struct FromState {
    layout: wgpu::BindGroupLayout,
    frame: GrowingBuffer,
    palettes: GrowingBuffer,
    swatches: GrowingBuffer,
    binding: KeptGroup,
}

impl ParticleQuads {
    pub fn new(scene: usize) -> Self {
        Self {
            scene,
            palettes: Vec::new(),
            swatches: Vec::new(),
            rewind: 0,
            pixel: 1.0,
            square: Image::from_fn(UVec2::ONE, |_| [255; 4]).into(),
            from_state: None,
            sorted: SortedQuads::default(),
        }
    }

    pub fn begin(&mut self, emitters: usize, rewind: i32, pixel: f32) {
        self.palettes.clear();
        self.palettes.resize(emitters, Palette::default());
        self.swatches.clear();
        self.sorted.begin_frame();
        (self.rewind, self.pixel) = (rewind, pixel);
    }

    /// Adds the draws for one emitter, with the swatches of the one `before` it if they look alike.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        view: ParticleView,
        (shown, before): (Shown, Option<Shown>),
        painter: &mut Painter,
    ) -> Result<()> {
        let (index, look) = (shown.emitter.index, shown.emitter.look);
        let image = self.bind_sheet(gpu, textures, shown)?;
        self.palettes[index] =
            shown.palette(match before.filter(|before| before.emitter.look == look) {
                Some(same) => self.palettes[same.emitter.index].first as usize,
                None => push_swatches(&mut self.swatches, shown, &self.square),
            });
        match view.slots(index) {
            Slots::InMemory(particles) => painter.make(&image, |quads| {
                let Self { palettes, swatches, rewind, pixel, .. } = &*self;
                quads.extend(
                    particles.map(|it| shown.quad(&palettes[index], it, *rewind, *pixel, swatches)),
                );
            }),
            Slots::OnGpu(pages) => pages
                .for_each(|(page, slots)| painter.draw_slots(self.scene, [&image, page], slots)),
        }
        Ok(())
    }

    /// Adds one draw for emitters that are sorted together.
    pub fn add_sorted<'a>(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        (view, framing): (ParticleView, &Framing),
        rows: impl Iterator<Item = Shown<'a>> + Clone,
        painter: &mut Painter,
    ) -> Result<()> {
        let Some(first) = rows.clone().next() else { return Ok(()) };
        let image = self.bind_sheet(gpu, textures, first)?;
        self.sorted.plan(view, rows.clone(), &self.square, framing, self.rewind);
        self.sorted.draw(gpu, view, rows, &image, painter)
    }

    fn bind_sheet(
        &self,
        gpu: &Gpu,
        textures: &mut Textures,
        shown: Shown,
    ) -> Result<wgpu::BindGroup> {
        let sheet = &shown.emitter.look.sprites.first().unwrap_or(&self.square).image;
        textures.bind_image(gpu, sheet, Default::default())
    }

    /// Sends the tables that `Draw::Particles` reads.
    pub fn upload(&mut self, gpu: &Gpu, view: ParticleView) {
        let Some(tables) = view.gpu_tables().filter(|_| !self.swatches.is_empty()) else { return };
        let it = self.from_state.get_or_insert_with(|| FromState::new(gpu));
        it.frame.write(
            gpu,
            &[QuadsUniform {
                job_count: tables.job_count,
                rewind: self.rewind,
                ..Default::default()
            }],
        );
        it.palettes.write(gpu, &self.palettes);
        it.swatches.write(gpu, &self.swatches);
        let buffers = [&*it.frame, tables.jobs, tables.emitters, &it.palettes, &it.swatches];
        it.binding.of(gpu, &it.layout, buffers);
    }

    pub fn bind_tables(&self, pass: &mut wgpu::RenderPass) {
        let it = self.from_state.as_ref().expect("`upload` comes before drawing");
        pass.set_bind_group(3, it.binding.latest(), &[]);
    }
}

impl FromState {
    fn new(gpu: &Gpu) -> Self {
        Self {
            layout: tables_layout(gpu),
            frame: GrowingBuffer::new(gpu, "quads' frame", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            swatches: GrowingBuffer::storage(gpu, "swatches"),
            binding: KeptGroup::default(),
        }
    }
}

fn tables_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::VERTEX, &[UNIFORM, READ, READ, READ, READ])
}

pub fn pipeline(gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let layouts =
        [uniform_layout, textures::layout, page_layout, tables_layout].map(|layout| layout(gpu));
    let recipe = Recipe {
        module: &gpu.compile(Module::PARTICLE_QUADS),
        vertex: "particle",
        fragment: "fragment",
        groups: &layouts.each_ref(),
        instance: &[],
        format,
        blends: true,
        flags: &[],
    };
    recipe.build(gpu)
}
