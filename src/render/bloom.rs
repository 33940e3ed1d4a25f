//! Runs `shaders/draw/bloom.wgsl`.

use glam::UVec2;

use super::FIELD_FORMAT;
use super::framing::Framing;
use super::pipeline::{Recipe, begin_pass};
use super::programs::{Program, Programs};
use super::textures::{self, Filter, Sheet, Textures};
use crate::gpu::{Gpu, Module};
use crate::time::Work;

const LEVELS: usize = 5;

/// One kind of pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Extract,
    Halve,
    Widen,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Extract, Self::Halve, Self::Widen];

    pub fn pipeline(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let (fragment, blends) = match self {
            Self::Extract => ("extract", false),
            Self::Halve => ("halve", false),
            Self::Widen => ("widen", true),
        };
        let (module, groups) = (&gpu.compile(Module::BLOOM), &[&textures::layout(gpu)]);
        let (vertex, format) = ("vertex", FIELD_FORMAT);
        let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Recipe { module, vertex, fragment, groups, instance: &[], format, blend, flags: &[] }
            .build(gpu)
    }
}

pub struct Bloom {
    programs: Programs,
    levels: [Sheet; LEVELS],
}

impl Bloom {
    pub fn new(gpu: &Gpu, textures: &Textures, programs: &Programs) -> Self {
        let levels = std::array::from_fn(|_| Sheet::new(gpu, textures, UVec2::ONE));
        Self { programs: programs.clone(), levels }
    }

    /// Records the passes, and returns the glow of `field`.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        textures: &Textures,
        encoder: &mut wgpu::CommandEncoder,
        (field, framing): (&Sheet, &Framing),
    ) -> &wgpu::BindGroup {
        // Sized as for a view 720 pixels high, so that the glow is as wide in any window.
        let views = framing.field.size() / framing.visible.size().y;
        let size = (views * 720.0).as_uvec2().min(framing.field_pixels * 2);
        for (level, halvings) in self.levels.iter_mut().zip(1u32..) {
            level.resize(gpu, textures, (size >> halvings).max(UVec2::ONE));
        }
        let mut run = |stage, source: &Sheet, target: &Sheet, clear| {
            let mut pass = begin_pass(gpu, Work::GpuBloom, encoder, &target.texture.view, clear);
            pass.set_pipeline(&self.programs.get(Program::Bloom(stage)));
            pass.set_bind_group(0, source.binding(Filter::Linear), &[]);
            pass.draw(0..4, 0..1);
        };
        let black = Some(wgpu::Color::BLACK);
        run(Stage::Extract, field, &self.levels[0], black);
        for [larger, smaller] in self.levels.array_windows() {
            run(Stage::Halve, larger, smaller, black);
        }
        for [larger, smaller] in self.levels.array_windows().rev() {
            run(Stage::Widen, smaller, larger, None);
        }
        self.levels[0].binding(Filter::Linear)
    }
}
