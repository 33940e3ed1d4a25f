//! Turns ribbons into draw calls, and has their pipeline.

use std::ops::Range;

use glam::{Vec4, vec2};

use super::brush::{Brush, Contents};
use super::instance_buffer::InstanceBuffer;
use super::instances::sampling;
use super::item::Item;
use super::lister::Lister;
use super::painter::{Draw, Instances, Source, State};
use super::particle_lister::Stretch;
use super::pipeline::view_layout;
use super::shown::{Drawn, Shown};
use super::textures;
use crate::effect::Ribbon;
use crate::error::Result;
use crate::gpu::{Gpu, Module};
use crate::hold::warn_once;
use crate::kernels::{Cloth, LIFE_STEPS, Quad, RibbonPiece, RibbonUniform, Swatch};
use crate::limits;
use crate::math::Color;
use crate::math::fixed::to_fixed;
use crate::particles::{Cutter, RibbonJob};

/// The pieces of one target's ribbons.
#[derive(Default)]
pub struct RibbonPieces {
    in_memory: Vec<RibbonPiece>,
    uploaded: InstanceBuffer,
    swatches: Vec<Swatch>,
    /// One for each emitter of a frame, and how many this one has used.
    cutters: Vec<Cutter>,
    used: usize,
}

/// Those of one draw call.
pub enum Pieces {
    Uploaded(Range<usize>),
    /// So many from a buffer that the GPU has filled.
    OnGpu(wgpu::Buffer, u32),
}

impl RibbonPieces {
    pub fn begin_frame(&mut self) {
        self.in_memory.clear();
        self.cutters.truncate(std::mem::take(&mut self.used));
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        self.uploaded.write(gpu, &self.in_memory);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pieces: &Pieces) {
        match pieces {
            Pieces::Uploaded(items) => self.uploaded.draw(pass, items),
            Pieces::OnGpu(buffer, count) => {
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..4, 0..*count);
            }
        }
    }
}

impl Lister<'_> {
    /// One of the layer's own.
    pub(super) fn list_ribbon(
        &mut self,
        index: u32,
        item: &Item,
        state: State,
        placing: Quad,
    ) -> Result<()> {
        let ribbons = &self.layer.ribbons;
        let progress = self.context.progress.get(self.scene_of(item)).unwrap_or(&1.0);
        let (rewind, (source, cloth)) = (1.0 - progress, self.cloth_of(ribbons.get(index))?);
        let all = &mut self.easel.ribbons.in_memory;
        let first = all.len();
        all.extend(ribbons.pieces(index, rewind, placing, cloth));
        let pieces = Pieces::Uploaded(first..all.len());
        self.add_pieces(state, source, pieces, placing.style.x);
        Ok(())
    }

    /// Those of an emitter's particles.
    pub(super) fn list_ribbons(&mut self, drawn: &Drawn, stretch: &Stretch) -> Result<()> {
        let view = stretch.view;
        let Some(shown) = Shown::new(view, drawn, stretch.rewind) else { return Ok(()) };
        let look = shown.emitter.look;
        let Some((ribbon, track)) = look.ribbon.as_ref().zip(view.track(drawn.emitter)) else {
            return Ok(());
        };
        let Some(seconds) = ribbon.span() else { return Ok(()) };
        if shown.emitter.row.capacity > limits::RIBBONS {
            warn_once!("Look::ribbon: only an emitter's first {} slots have one", limits::RIBBONS);
        }
        let (source, cloth) = self.cloth_of(ribbon)?;
        let RibbonPieces { in_memory, swatches, cutters, used, .. } = &mut self.easel.ribbons;
        let steps = || (0..LIFE_STEPS).map(|step| step as f32 / (LIFE_STEPS - 1) as f32);
        swatches.clear();
        swatches.extend(steps().map(|it| swatch(ribbon.color.at(it), ribbon.width.at(it))));
        for colors in (0..look.tags()).map(|tag| shown.colors(tag)) {
            swatches.extend(steps().map(|lived| swatch(colors.at(lived), 0.0)));
        }
        let alongs = &track.alongs(shown.emitter.seconds, seconds);
        let mut uniform = RibbonUniform {
            track: track.uniform,
            palette: shown.palette(LIFE_STEPS as usize),
            cloth,
            rewind: to_fixed(stretch.rewind),
            pieces: alongs[..alongs.len() - 1].partition_point(|&it| it < 1.0) as u32,
            ..Default::default()
        };
        uniform.track.emitter = shown.emitter.index as u32;

        *used += 1;
        cutters.resize_with(cutters.len().max(*used), Cutter::default);
        let (first, job) = (in_memory.len(), RibbonJob { uniform, swatches, alongs });
        let pieces = match cutters[*used - 1].run(view, track, job, in_memory)? {
            Some((buffer, count)) => Pieces::OnGpu(buffer, count),
            None => Pieces::Uploaded(first..in_memory.len()),
        };
        self.add_pieces(
            State { mixing: look.blend.into(), ..stretch.state },
            source,
            pieces,
            stretch.lighting_of(shown),
        );
        Ok(())
    }

    /// Puts a ribbon's picture in a page.
    fn cloth_of(&mut self, ribbon: &Ribbon) -> Result<(Source, Cloth)> {
        let studio = &mut *self.studio;
        let sprite = ribbon.sprite.as_ref().unwrap_or(&studio.square);
        let block = studio.images.place(&mut studio.pages, &sprite.image, false, false)?;
        let (patch, corner) = (sprite.cut.patch(), block.corner.as_vec2());
        let cloth = Cloth {
            corners: patch.corners + Vec4::from((corner, corner)),
            is_rotated: patch.is_rotated.into(),
            ..Default::default()
        };
        Ok((Source::Page(block.page), cloth))
    }

    fn add_pieces(&mut self, state: State, source: Source, pieces: Pieces, lighting: u32) {
        let (contents, instances) = (
            Contents::of(sampling(self.target.filter, 1.0) | lighting),
            Instances::Ribbons(pieces),
        );
        self.easel.painter.add(Draw { state, source: Some(source), contents, instances });
    }
}

fn swatch(Color { r, g, b, a }: Color, width: f32) -> Swatch {
    Swatch { color: Vec4::new(r, g, b, a), form: vec2(width.max(0.0), 0.0), ..Default::default() }
}

pub fn pipeline(gpu: &Gpu, brush: Brush) -> wgpu::RenderPipeline {
    let attributes = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x4
    ];
    let module = (&gpu.compile(Module::RIBBON), ["vertex", "fragment"]);
    brush.pipeline(gpu, module, &[&view_layout(gpu), &textures::layout(gpu)], &attributes, &[])
}
