//! Runs `shaders/draw/liquid.wgsl`.

use glam::{UVec2, Vec4};

use super::FIELD_FORMAT;
use super::brush::Brush;
use super::instance_buffer::InstanceBuffer;
use super::light::LightMap;
use super::pipeline::{Recipe, begin_pass, encodes, view_layout};
use super::programs::Program;
use super::studio::Studio;
use super::target::Target;
use super::textures::{self, Filter, Sheet, Texture, Textures};
use super::view_binding::ViewBinding;
use crate::effect::{Liquid, Look};
use crate::gpu::{Gpu, Module};
use crate::kernels::{Grid, LiquidUniform};
use crate::math::{Color, Rect};
use crate::time::Work;

const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The coarse pictures are this many times smaller than the splat.
const COARSENESS: u32 = 4;

/// One kind of pass. A software adapter pays for code that a branch skips, so each leaves out what it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Shrink,
    Shade { glows: bool },
    Surface,
    Paint { brush: Brush, glows: bool, refracts: bool },
}

impl Stage {
    pub const ALL: [Self; 8] = [
        Self::Shrink,
        Self::Shade { glows: false },
        Self::Shade { glows: true },
        Self::Surface,
        Self::Paint { brush: Brush::over(FIELD_FORMAT), glows: false, refracts: false },
        Self::Paint { brush: Brush::over(FIELD_FORMAT), glows: false, refracts: true },
        Self::Paint { brush: Brush::over(FIELD_FORMAT), glows: true, refracts: false },
        Self::Paint { brush: Brush::over(FIELD_FORMAT), glows: true, refracts: true },
    ];

    pub fn pipeline(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let (fragment, format, textures, glows, refracts) = match self {
            Self::Shrink => ("shrink", FIELD_FORMAT, 1, false, false),
            Self::Shade { glows } => ("shade", FIELD_FORMAT, 1, glows, false),
            Self::Surface => ("surface", SURFACE_FORMAT, 2, false, false),
            Self::Paint { brush, glows, refracts } => ("paint", brush.format, 3, glows, refracts),
        };
        let (texture, blends) = (&textures::layout(gpu), matches!(self, Self::Paint { .. }));
        let groups = [&view_layout(gpu), texture, texture, texture];
        let recipe = Recipe {
            module: &gpu.compile(Module::LIQUID),
            vertex: if blends { "on_field" } else { "on_picture" },
            fragment,
            groups: &groups[..=textures],
            instance: &wgpu::vertex_attr_array![0 => Float32x4],
            format,
            blend: blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            flags: &[
                encodes(format),
                ("IS_SCENE_LIT", matches!(self, Self::Paint { brush, .. } if brush.is_lit).into()),
                ("GLOWS", glows.into()),
                ("REFRACTS", refracts.into()),
            ],
        };
        recipe.build(gpu)
    }
}

/// The four colours that a liquid blends between: along its ramp, or with several ramps across its tags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dye([Color; 4]);

impl Dye {
    pub fn of(look: &Look) -> Self {
        let last = look.colors.len() - 1;
        Self([0.0, 1.0, 2.0, 3.0].map(|third| {
            let (place, at) = (third / 3.0, third / 3.0 * last as f32);
            let [before, after] = [at.floor(), at.ceil()].map(|tag| &look.colors[tag as usize]);
            if last == 0 {
                before.at(place)
            } else {
                before.at(0.0).lerp(after.at(0.0), at.fract())
            }
        }))
    }

    /// Where a particle is among them, from 0 to 1.
    pub fn place(look: &Look, tag: usize, lived: f32) -> f32 {
        match look.colors.len() - 1 {
            0 => lived,
            last => tag.min(last) as f32 / last as f32,
        }
    }
}

/// The pictures of one liquid.
struct Body {
    splat: Sheet,
    shrunk: Sheet,
    shaded: Sheet,
    surface: Sheet,
    uniform: ViewBinding,
    areas: InstanceBuffer,
    area_count: usize,
    liquid: Liquid,
}

impl Body {
    fn new(gpu: &Gpu, textures: &Textures) -> Self {
        let [splat, shrunk, shaded] = [(); 3].map(|()| Sheet::new(gpu, textures, UVec2::ONE));
        Self {
            splat,
            shrunk,
            shaded,
            surface: Sheet::with_format(gpu, textures, UVec2::ONE, SURFACE_FORMAT),
            uniform: ViewBinding::new(gpu),
            areas: InstanceBuffer::default(),
            area_count: 0,
            liquid: Liquid::default(),
        }
    }

    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        sources: &[&Sheet],
    ) {
        pass.set_pipeline(pipeline);
        self.uniform.bind(pass);
        (1..)
            .zip(sources)
            .for_each(|(index, it)| pass.set_bind_group(index, it.binding(Filter::Linear), &[]));
        self.areas.draw(pass, &(0..self.area_count));
    }
}

/// The liquids of one target.
#[derive(Default)]
pub struct Liquids {
    bodies: Vec<Body>,
    count: usize,
    /// A copy of the field, if anything refracts it.
    behind: Option<Sheet>,
}

impl Liquids {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds one whose splat covers `area`, and is empty outside some `areas` of itself. Returns its index, and the texture that the splat must be put in.
    pub fn add(
        &mut self,
        (gpu, textures, blank): (&Gpu, &Textures, &Sheet),
        areas: &[Vec4],
        (grid, area): (&Grid, Rect),
        (liquid, Dye(colors)): (Liquid, Dye),
        (target, light): (&Target, Option<&LightMap>),
    ) -> (usize, &Texture) {
        if self.count == self.bodies.len() {
            self.bodies.push(Body::new(gpu, textures));
        }
        let (body, field) = (&mut self.bodies[self.count], target.area);
        let coarse = (grid.pixels + COARSENESS - 1) / COARSENESS;
        [&mut body.splat, &mut body.surface]
            .into_iter()
            .for_each(|it| it.resize(gpu, textures, grid.pixels));
        [&mut body.shrunk, &mut body.shaded]
            .into_iter()
            .for_each(|it| it.resize(gpu, textures, coarse));
        let [first, second, third, last] = colors.map(|Color { r, g, b, a }| Vec4::new(r, g, b, a));
        let uniform = LiquidUniform {
            to_field: Vec4::from((
                area.size() / field.size(),
                (area.min - field.min) / field.size(),
            )),
            to_light: light.map_or(Vec4::ZERO, |it| it.mapping(target)),
            first,
            second,
            third,
            last,
            refraction: liquid.refraction / field.size(),
            cell: area.size().x / grid.pixels.x as f32 * target.density,
            gain: Target::gain_of(target.format),
            edge: liquid.edge,
            foam: liquid.foam,
            glow: liquid.glow,
            ..Default::default()
        };
        body.uniform.write((gpu, textures, blank), uniform, light);
        body.areas.write(gpu, areas);
        (body.area_count, body.liquid) = (areas.len(), liquid);
        self.count += 1;
        (self.count - 1, &body.splat.texture)
    }

    /// Frees what this frame does not use.
    pub fn end_listing(&mut self, Studio { gpu, textures, .. }: &Studio, target: &Target) {
        self.bodies.truncate(self.count);
        if target.format == FIELD_FORMAT && self.bodies.iter().any(|it| it.liquid.refraction > 0.0)
        {
            self.behind.get_or_insert_with(|| Sheet::new(gpu, textures, target.pixels)).resize(
                gpu,
                textures,
                target.pixels,
            );
        } else {
            self.behind = None;
        }
    }

    /// Records the passes that come before the target's.
    pub fn shape(&self, Studio { gpu, programs, .. }: &Studio, encoder: &mut wgpu::CommandEncoder) {
        for body in &self.bodies {
            let mut run = |stage, target: &Sheet, sources: &[&Sheet]| {
                let (view, empty) = (&target.texture.view, Some(wgpu::Color::TRANSPARENT));
                let pass = &mut begin_pass(gpu, Work::GpuField, encoder, view, empty);
                body.draw(pass, &programs.get(Program::Liquid(stage)), sources);
            };
            run(Stage::Shrink, &body.shrunk, &[&body.splat]);
            run(Stage::Shade { glows: body.liquid.glow > 0.0 }, &body.shaded, &[&body.shrunk]);
            run(Stage::Surface, &body.surface, &[&body.splat, &body.shrunk]);
        }
    }

    /// Copies the field, if anything refracts it. Returns whether it did.
    pub fn copy_behind(&self, encoder: &mut wgpu::CommandEncoder, field: &Texture) -> bool {
        let Some(Sheet { texture: Texture { raw: copy, .. }, .. }) = &self.behind else {
            return false;
        };
        encoder.copy_texture_to_texture(
            field.raw.as_image_copy(),
            copy.as_image_copy(),
            copy.size(),
        );
        true
    }

    pub fn draw(
        &self,
        studio: &Studio,
        pass: &mut wgpu::RenderPass,
        index: usize,
        brush: Brush,
        has_copy: bool,
    ) {
        let body @ Body { liquid, .. } = &self.bodies[index];
        let stage = Stage::Paint {
            brush,
            glows: liquid.glow > 0.0,
            refracts: has_copy && liquid.refraction > 0.0,
        };
        let behind = self.behind.as_ref().unwrap_or(&studio.blank);
        body.draw(
            pass,
            &studio.programs.get(Program::Liquid(stage)),
            &[&body.surface, &body.shaded, behind],
        );
    }
}
