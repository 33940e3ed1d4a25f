//! Cuts an emitter's ribbons into pieces, where its particles live.

use super::executor::Executor;
use super::gpu::GpuCutter;
use super::tracks::{Track, TrackPoints};
use super::view::ParticleView;
use crate::error::Result;
use crate::kernels::{RibbonPiece, RibbonUniform, Swatch};

/// The tables that `shaders/draw/particle_ribbon.wgsl` describes.
#[derive(Clone, Copy)]
pub struct RibbonJob<'a> {
    pub uniform: RibbonUniform,
    pub swatches: &'a [Swatch],
    pub alongs: &'a [f32],
}

/// It makes one list of pieces in each frame.
#[derive(Default)]
pub struct Cutter(Option<GpuCutter>);

impl Cutter {
    /// Adds the pieces to `in_memory`, or else returns a buffer of them and their count.
    pub fn run(
        &mut self,
        view: ParticleView,
        track: &Track,
        job: RibbonJob,
        in_memory: &mut Vec<RibbonPiece>,
    ) -> Result<Option<(wgpu::Buffer, u32)>> {
        match (&track.points, view.executor) {
            (TrackPoints::Cpu(points), Executor::Cpu(cpu)) => {
                points.cut(cpu, view.tables, job, in_memory);
                Ok(None)
            }
            (TrackPoints::Gpu(points), Executor::Gpu(gpu)) => {
                self.0.get_or_insert_with(|| GpuCutter::new(gpu)).run(gpu, points, job).map(Some)
            }
            _ => unreachable!("the tracks are dropped when the executor is replaced"),
        }
    }
}
