//! A fading trail, as both executors get it. `shaders/draw/trail.wgsl` has the method.

use super::cpu::CpuTrail;
use super::executor::Executor;
use super::gpu::GpuTrail;
use super::splat::Splat;
use super::view::{ParticleView, SplatPicture, Splatter};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::kernels::{LANES, TrailUniform};
use crate::limits;

/// What one emitter's trail on one target keeps, where the particles live.
#[derive(Default)]
pub struct TrailPixels {
    cpu: CpuTrail,
    gpu: Option<GpuTrail>,
}

/// For [`TrailUniform::thinning`]. The more particles there are, the more they fill each other's gaps, so
/// twice as many get half as many strokes.
pub fn thinning(capacity: u32) -> u32 {
    let excess = u64::from(capacity).pow(2).div_ceil(u64::from(limits::STROKES).pow(2));
    excess.next_power_of_two().ilog2()
}

/// The slots that leave strokes, in whole blocks.
pub fn marked_slots(capacity: u32, thinning: u32) -> u32 {
    capacity.div_ceil(LANES).div_ceil(1 << thinning) * LANES
}

impl TrailPixels {
    /// Splats `job`, which is of one emitter on black, and returns its picture with the trail.
    pub fn splat<'a>(
        &mut self,
        (gpu, splatter): (&Gpu, &'a mut Splatter),
        view: ParticleView,
        job: &Splat,
        trail: &TrailUniform,
    ) -> Result<SplatPicture<'a>> {
        if let Executor::Cpu(cpu) = view.executor {
            splatter.cpu.run(cpu, view.tables, job);
            self.cpu.run((cpu, view.tables), job, trail, &mut splatter.cpu.picture);
            return Ok(SplatPicture::Pixels(&splatter.cpu.picture));
        }
        let mut picture = splatter.run(gpu, view, job);
        if let (Executor::Gpu(executor), SplatPicture::Buffer(pixels, encoder)) =
            (view.executor, &mut picture)
        {
            let slots =
                marked_slots(view.tables.emitters[trail.emitter as usize].capacity, trail.thinning);
            let own = self.gpu.get_or_insert_with(|| GpuTrail::new(gpu));
            own.run(executor, encoder, (job, trail, slots), pixels)?;
        }
        Ok(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_a_small_emitter_leave_strokes_and_few_of_a_vast_one() {
        let stroked = |capacity| marked_slots(capacity, thinning(capacity));
        assert_eq!([0, 100, limits::STROKES].map(stroked), [0, 128, limits::STROKES]);
        assert_eq!([1_000_000, limits::PARTICLES].map(stroked), [3_968, 64]);
    }
}
