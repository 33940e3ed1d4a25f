//! All that one target keeps from frame to frame, and the pass that draws into it.

use glam::{Vec4, vec2};

use super::brush::{Brush, Mixing};
use super::instance_buffer::InstanceBuffer;
use super::light::LightMap;
use super::liquid::Liquids;
use super::lister::Scratch;
use super::painter::{Draw, Instances, Painter, Source};
use super::particle_quads::ParticleQuads;
use super::pipeline::begin_pass;
use super::programs::Program;
use super::ribbon_lister::RibbonPieces;
use super::studio::Studio;
use super::target::Target;
use super::textures::{Sheet, Texture};
use super::trails::Trails;
use super::view_binding::ViewBinding;
use crate::gpu::Gpu;
use crate::kernels::View;
use crate::time::Work;

pub struct Easel {
    pub painter: Painter,
    /// For the base scene and for an overlay.
    pub particle_quads: [ParticleQuads; 2],
    /// The pictures of its splats, and how many of them this frame has used.
    pub splats: Vec<Sheet>,
    pub splat_count: usize,
    pub liquids: Liquids,
    pub trails: Trails,
    pub ribbons: RibbonPieces,
    pub scratch: Scratch,
    /// Known once it has been uploaded.
    target: Option<Target>,
    view: ViewBinding,
    quads: InstanceBuffer,
    gradients: InstanceBuffer,
    shaded: InstanceBuffer,
}

impl Easel {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            painter: Painter::default(),
            particle_quads: [0, 1].map(ParticleQuads::new),
            splats: Vec::new(),
            splat_count: 0,
            liquids: Liquids::default(),
            trails: Trails::default(),
            ribbons: RibbonPieces::default(),
            scratch: Scratch::default(),
            target: None,
            view: ViewBinding::new(gpu),
            quads: InstanceBuffer::default(),
            gradients: InstanceBuffer::default(),
            shaded: InstanceBuffer::default(),
        }
    }

    /// Sends what the painter has gathered for `target`.
    pub fn upload(
        &mut self,
        Studio { gpu, textures, blank, .. }: &Studio,
        target: &Target,
        light: Option<&LightMap>,
    ) {
        let scale = vec2(2.0, -2.0) / target.area.size();
        let (offset, gain) = (-target.area.center() * scale, Target::gain_of(target.format));
        let (to_light, ambient) =
            light.map_or((Vec4::ZERO, Vec4::ZERO), |it| (it.mapping(target), it.ambient));
        let (pixel, snap) = (1.0 / target.density, target.snaps.into());
        self.view.write(
            (gpu, textures, blank),
            View { scale, offset, pixel, gain, snap, padding: 0.0, to_light, ambient },
            light,
        );
        self.quads.write(gpu, &self.painter.quads);
        self.gradients.write(gpu, &self.painter.gradients);
        self.shaded.write(gpu, &self.painter.shaded);
        self.ribbons.upload(gpu);
        self.target = Some(*target);
    }

    /// Draws everything into `texture`, after clearing it to any `ground`.
    ///
    /// A liquid shows what is behind it, so the pass stops for a copy of the texture before each run of them.
    pub fn paint_into(
        &self,
        studio: &Studio,
        encoder: &mut wgpu::CommandEncoder,
        texture: &Texture,
        mut ground: Option<wgpu::Color>,
    ) {
        let is_liquid = |draw: &Draw| matches!(draw.instances, Instances::Liquid(_));
        self.liquids.shape(studio, encoder);
        let mut rest = self.painter.draws.as_slice();
        loop {
            let liquids = rest.iter().take_while(|it| is_liquid(it)).count();
            let draws;
            (draws, rest) = rest
                .split_at(liquids + rest[liquids..].iter().take_while(|it| !is_liquid(it)).count());
            let has_copy =
                ground.is_none() && liquids > 0 && self.liquids.copy_behind(encoder, texture);
            let pass =
                &mut begin_pass(&studio.gpu, Work::GpuField, encoder, &texture.view, ground.take());
            self.paint_some(studio, pass, draws, has_copy);
            if rest.is_empty() {
                return;
            }
        }
    }

    /// Draws everything within a pass that has begun. Its liquids must have been shaped.
    pub fn paint(&self, studio: &Studio, pass: &mut wgpu::RenderPass) {
        self.paint_some(studio, pass, &self.painter.draws, false);
    }

    fn paint_some(
        &self,
        studio: &Studio,
        pass: &mut wgpu::RenderPass,
        draws: &[Draw],
        has_copy: bool,
    ) {
        let Some(Target { format, corner, .. }) = self.target else { return };
        for Draw { state, source, contents, instances } in draws {
            let (brush, [min, max]) =
                (Brush { format, mixing: state.mixing, is_lit: contents.is_lit() }, state.scissor);
            pass.set_scissor_rect(corner.x + min.x, corner.y + min.y, max.x - min.x, max.y - min.y);
            if state.mixing == Mixing::Screen {
                let gain = Target::gain_of(format).into();
                pass.set_blend_constant(wgpu::Color { r: gain, g: gain, b: gain, a: 1.0 });
            }
            let (variant, sampler) = contents.variant();
            let texture = match *source {
                Some(Source::Page(page)) => studio.pages.binding(page, sampler),
                Some(Source::Picture(index)) => {
                    &self.painter.pictures[index].bindings[sampler as usize]
                }
                None => &studio.blank.bindings[sampler as usize],
            };
            self.view.bind(pass);
            pass.set_bind_group(1, texture, &[]);
            match instances {
                Instances::Quads(items) => {
                    pass.set_pipeline(&studio.programs.get(Program::Batch(brush, variant)));
                    self.quads.draw(pass, items);
                }
                Instances::Gradients(items) => {
                    pass.set_pipeline(&studio.programs.get(Program::Gradients(brush)));
                    self.gradients.draw(pass, items);
                }
                Instances::Shaded(pipeline, inputs, items) => {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(2, texture, &[]);
                    pass.set_bind_group(3, inputs, &[]);
                    self.shaded.draw(pass, items);
                }
                Instances::Sorted(quads, count) => {
                    pass.set_pipeline(&studio.programs.get(Program::Batch(brush, variant)));
                    pass.set_vertex_buffer(0, quads.slice(..));
                    pass.draw(0..4, 0..*count);
                }
                Instances::Ribbons(pieces) => {
                    pass.set_pipeline(&studio.programs.get(Program::Ribbons(brush)));
                    self.ribbons.draw(pass, pieces);
                }
                Instances::Liquid(index) => {
                    self.liquids.draw(studio, pass, *index, brush, has_copy)
                }
                Instances::Particles { scene, page, slots } => {
                    pass.set_pipeline(&studio.programs.get(Program::Particles(brush, variant)));
                    pass.set_bind_group(2, page, &[]);
                    self.particle_quads[*scene].bind_tables(pass);
                    pass.draw(0..4, slots.clone());
                }
            }
        }
    }
}
