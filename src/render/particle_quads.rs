//! Draws particles as instanced quads.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use wgpu::BufferUsages;

use super::FIELD_FORMAT;
use super::instances::Quad;
use super::painter::{Draw, Painter};
use super::pipeline::Recipe;
use super::textures::{Filter, Texture, Textures};
use crate::effect::Look;
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, READ, UNIFORM, shader};
use crate::math::FloatExt;
use crate::math::fixed::{ONE, to_float2};
use crate::math::hash::random_signed;
use crate::particles::cpu::particle::{State, first_shade, life, shown_position};
use crate::particles::gpu::GpuExecutor;
use crate::particles::splat::{LIFE_STEPS, Palette};
use crate::particles::tables::{AGE_MASK, EmitterRow, FOR_SIZE};
use crate::particles::{Executor, Simulation};

/// The twin of `Swatch` in `shaders/draw/particle_quads.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Swatch {
    color: [f32; 4],
    size: f32,
    padding: [f32; 3],
}

/// Those of one scene.
pub struct ParticleQuads {
    scene: usize,
    /// One for each emitter of the last step.
    palettes: Vec<Palette>,
    swatches: Vec<Swatch>,
    pub rewind: i32,
    /// The width of one of the field's pixels.
    pixel: f32,
    white: wgpu::BindGroup,
    from_state: Option<FromState>,
}

/// What it takes to draw straight from the GPU executor's pages.
struct FromState {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    rewind: GrowingBuffer,
    palettes: GrowingBuffer,
    swatches: GrowingBuffer,
    binding: Option<wgpu::BindGroup>,
}

impl ParticleQuads {
    pub fn new(gpu: &Gpu, textures: &Textures, scene: usize) -> Self {
        let white = Texture::for_image(gpu, UVec2::ONE);
        white.write(gpu, UVec2::ZERO, UVec2::ONE, 1, &[[255; 4]]);
        Self {
            scene,
            palettes: Vec::new(),
            swatches: Vec::new(),
            rewind: 0,
            pixel: 1.0,
            white: textures.bind(gpu, &white, Filter::Nearest),
            from_state: None,
        }
    }

    pub fn begin(&mut self, emitters: usize, rewind: i32, pixel: f32) {
        self.palettes.clear();
        self.palettes.resize(emitters, Palette::default());
        self.swatches.clear();
        (self.rewind, self.pixel) = (rewind, pixel);
    }

    /// Adds the draws for the emitter in row `index`.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        simulation: &Simulation,
        (index, look): (usize, &Look),
        painter: &mut Painter,
    ) -> Result<()> {
        let image = match &look.image {
            Some(image) => textures.bind_image(gpu, image)?,
            None => self.white.clone(),
        };
        let (first, tags) = (self.swatches.len() as u32, look.colors.len() as u32);
        self.palettes[index] = Palette { first, tags, size_spread: look.size_spread };
        for colors in &look.colors {
            self.swatches.extend((0..LIFE_STEPS).map(|step| {
                let lived = step as f32 / (LIFE_STEPS - 1) as f32;
                let color = look.blend.apply(colors.at(lived));
                Swatch { color, size: look.size.at(lived), padding: [0.0; 3] }
            }));
        }
        match &simulation.executor {
            Executor::Cpu(executor) => painter.make(&image, |quads| {
                let (emitter, palette) =
                    (&simulation.tables.emitters[index], &self.palettes[index]);
                let live = executor.live(index);
                quads.extend(live.map(|(state, id)| self.quad_for(emitter, palette, &state, id)));
            }),
            Executor::Gpu(executor) => {
                for (page, part) in executor.arena.parts_of(simulation.tables.serials[index]) {
                    let (image, page) = (image.clone(), page.for_reading().clone());
                    let slots = part.first_slot..part.end();
                    painter.draws.push(Draw::Particles { scene: self.scene, image, page, slots });
                }
            }
        }
        Ok(())
    }

    /// The twin of `quad_for` in `shaders/draw/particle_quads.wgsl`.
    fn quad_for(&self, emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> Quad {
        let lived = ((state.status & AGE_MASK) as f32 / life(emitter, id).max(1) as f32).min(1.0);
        let steps = lived * (LIFE_STEPS - 1) as f32;
        let passed = (steps as u32).min(LIFE_STEPS - 2);
        let shade = (first_shade(palette, state) + passed) as usize;
        let (before, after) = (self.swatches[shade], self.swatches[shade + 1]);
        let t = steps - passed as f32;

        let luck = random_signed(emitter.seed, id, FOR_SIZE) as f32 / ONE as f32;
        let size = (before.size.lerp(after.size, t) * (1.0 + palette.size_spread * luck)).max(0.0);
        // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
        let shown = size.max(self.pixel);
        let color = Vec4::from(before.color).lerp(after.color.into(), t);
        Quad {
            center: to_float2(shown_position(emitter, state, self.rewind)),
            extent: Vec2::splat(shown / 2.0),
            axis: Vec2::X,
            color: (color * (size * size / (shown * shown))).into(),
            detail: Quad::WHOLE_IMAGE,
        }
    }

    /// Sends the tables that [`Draw::Particles`] reads.
    pub fn upload(&mut self, gpu: &Gpu, textures: &Textures, painter: &Painter, on: &GpuExecutor) {
        if self.swatches.is_empty() {
            return;
        }
        let groups = [&painter.view_layout, &textures.layout, &on.arena.read_layout];
        let it = self.from_state.get_or_insert_with(|| FromState::new(gpu, groups));
        it.rewind.write(gpu, &[self.rewind]);
        it.palettes.write(gpu, &self.palettes);
        it.swatches.write(gpu, &self.swatches);
        let buffers = [&*it.rewind, &on.emitters, &it.palettes, &it.swatches];
        it.binding = Some(gpu.bind_buffers(&it.layout, buffers));
    }

    pub fn set_pipeline(&self, pass: &mut wgpu::RenderPass) {
        let it = self.from_state.as_ref().expect("`upload` comes before drawing");
        pass.set_pipeline(&it.pipeline);
        pass.set_bind_group(3, it.binding.as_ref(), &[]);
    }
}

impl FromState {
    fn new(gpu: &Gpu, [view, texture, page]: [&wgpu::BindGroupLayout; 3]) -> Self {
        let layout = gpu.bind_layout(wgpu::ShaderStages::VERTEX, &[UNIFORM, READ, READ, READ]);
        let module = shader!(
            gpu,
            particles + "draw/shown",
            "draw/view",
            "draw/output",
            "draw/sprite",
            "draw/particle_quads"
        );
        let recipe = Recipe {
            module: &module,
            vertex: "particle",
            fragment: "fragment",
            groups: &[view, texture, page, &layout],
            instance: &[],
            format: FIELD_FORMAT,
            blends: true,
            flags: &[],
        };
        Self {
            pipeline: recipe.build(gpu),
            layout,
            rewind: GrowingBuffer::new(gpu, "rewind", BufferUsages::UNIFORM),
            palettes: GrowingBuffer::storage(gpu, "palettes"),
            swatches: GrowingBuffer::storage(gpu, "swatches"),
            binding: None,
        }
    }
}
