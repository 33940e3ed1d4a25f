//! Draws particles as instanced quads.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use wgpu::BufferUsages;

use super::FIELD_FORMAT;
use super::instances::Quad;
use super::painter::{Draw, Painter};
use super::pipeline::Recipe;
use super::shown::Shown;
use super::textures::Textures;
use crate::error::{Error, Result};
use crate::gpu::{Gpu, GrowingBuffer, READ, UNIFORM, shader};
use crate::math::FloatExt;
use crate::math::fixed::{ONE, heading, to_float2};
use crate::math::hash::random_signed;
use crate::particles::cpu::particle::{
    State, first_shade, life, phase_of, shown_age, shown_position, unpack_bend,
};
use crate::particles::gpu::GpuExecutor;
use crate::particles::splat::{LIFE_STEPS, Palette, SPIN, TRAVEL};
use crate::particles::tables::{EmitterRow, FOR_SIZE, FOR_SPIN};
use crate::particles::{Executor, Simulation};
use crate::picture::{Image, Patch, Sprite};

/// The twin of `Swatch` in `shaders/draw/particle_quads.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Swatch {
    color: [f32; 4],
    size: f32,
    padding: [f32; 3],
    picture: Patch,
    more_padding: [f32; 2],
}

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
    pub fn new(scene: usize) -> Self {
        Self {
            scene,
            palettes: Vec::new(),
            swatches: Vec::new(),
            rewind: 0,
            pixel: 1.0,
            square: Image::from_fn(UVec2::ONE, |_| [255; 4]).into(),
            from_state: None,
        }
    }

    pub fn begin(&mut self, emitters: usize, rewind: i32, pixel: f32) {
        self.palettes.clear();
        self.palettes.resize(emitters, Palette::default());
        self.swatches.clear();
        (self.rewind, self.pixel) = (rewind, pixel);
    }

    /// Adds the draws for one emitter.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        textures: &mut Textures,
        simulation: &Simulation,
        shown: Shown,
        painter: &mut Painter,
    ) -> Result<()> {
        let (index, look) = (shown.row, shown.look);
        let sheet = &look.sprites.first().unwrap_or(&self.square).image;
        if look.sprites.iter().any(|sprite| sprite.image != *sheet) {
            return Err(Error::Image("the sprites of one look must share a sheet".to_owned()));
        }
        let image = textures.bind_image(gpu, sheet, Default::default())?;
        self.palettes[index] = shown.palette(self.swatches.len());
        for tag in 0..look.tags() {
            let sprite = look.sprites.get(tag).or(look.sprites.last()).unwrap_or(&self.square);
            let (picture, colors) = (sprite.cut.patch(sheet), shown.colors(tag));
            self.swatches.extend((0..LIFE_STEPS).map(|step| {
                let lived = step as f32 / (LIFE_STEPS - 1) as f32;
                let color = look.blend.apply(colors.at(lived));
                Swatch { color, size: look.size.at(lived), picture, ..Swatch::zeroed() }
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
        let lived = match palette.cycles {
            0 => (shown_age(state) as f32 / life(emitter, id).max(1) as f32).min(1.0),
            _ => (phase_of(palette, id) >> 16) as f32 / 65_536.0,
        };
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
        let position = shown_position(emitter, state, self.rewind).wrapping_add(palette.shift);
        let placed = Quad {
            center: to_float2(position),
            extent: Vec2::splat(shown / before.picture.width),
            axis: axis_of(emitter, palette, state, id),
            color: (color * (size * size / (shown * shown))).into(),
            detail: Quad::WHOLE_IMAGE,
        };
        placed.showing(&before.picture)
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

fn axis_of(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> Vec2 {
    match palette.facing {
        TRAVEL => (state.velocity + unpack_bend(state.bend)).as_vec2().normalize_or(Vec2::X),
        SPIN => {
            let luck = random_signed(emitter.seed, id, FOR_SPIN) as f32 / ONE as f32;
            // The head start leaves them pointing every way from the first tick.
            let turns = (luck * (palette.spin + 100.0)).rem_euclid(1.0);
            to_float2(heading(((turns * 65_536.0) as u32) << 16))
        }
        _ => Vec2::X,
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
