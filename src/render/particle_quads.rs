//! Draws particles as instanced quads.

use wgpu::BufferUsages;

use super::brush::{Brush, Contents, Variant};
use super::painter::{Draw, Instances, Painter, Source, State};
use super::pipeline::view_layout;
use super::shown::Shown;
use super::sorted_quads::SortedQuads;
use super::swatches::{Sampled, push_swatches};
use super::textures;
use crate::gpu::{Gpu, GrowingBuffer, KeptGroup, Module, READ, UNIFORM};
use crate::kernels::{Palette, QuadsUniform, Swatch};
use crate::particles::{ParticleView, Slots, page_layout};
use crate::picture::Sprite;

/// Those of one scene on one target.
pub struct ParticleQuads {
    scene: usize,
    /// One for each emitter of the last step.
    palettes: Vec<Palette>,
    swatches: Vec<Swatch>,
    rewind: i32,
    /// The width of one of the target's pixels.
    pixel: f32,
    from_state: Option<FromState>,
    pub sorted: SortedQuads,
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
        view: ParticleView,
        (shown, before): (Shown, Option<Shown>),
        (sampled, square): (Sampled, &Sprite),
        state: State,
        painter: &mut Painter,
    ) {
        let (index, look) = (shown.emitter.index, shown.emitter.look);
        self.palettes[index] =
            shown.palette(match before.filter(|before| before.emitter.look == look) {
                Some(same) => self.palettes[same.emitter.index].first as usize,
                None => push_swatches(&mut self.swatches, shown, sampled, square),
            });
        let Self { scene, palettes, swatches, rewind, pixel, .. } = &*self;
        let (source, contents) = (Source::Page(sampled.page), Contents::of(sampled.style));
        match view.slots(index) {
            Slots::InMemory(particles) => {
                let quads =
                    particles.map(|it| shown.quad(&palettes[index], it, *rewind, *pixel, swatches));
                painter.extend(state, source, contents, quads);
            }
            Slots::OnGpu(pages) => pages.for_each(|(page, slots)| {
                let instances = Instances::Particles { scene: *scene, page: page.clone(), slots };
                painter.add(Draw { state, source: Some(source), contents, instances });
            }),
        }
    }

    /// Sends the tables that `Instances::Particles` reads.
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

pub fn pipeline(gpu: &Gpu, brush: Brush, variant: Variant) -> wgpu::RenderPipeline {
    let layouts =
        [view_layout, textures::layout, page_layout, tables_layout].map(|layout| layout(gpu));
    let module = (&gpu.compile(Module::PARTICLE_QUADS), ["particle", "fragment"]);
    brush.pipeline(gpu, module, &layouts.each_ref(), &[], &variant.flags())
}
