//! Works out one canvas's light in each frame.

use glam::{UVec2, Vec2, Vec4, uvec2};

use super::cones::Cones;
use super::cpu::CpuSolver;
use super::gpu::GpuSolver;
use super::layout::Layout;
use super::media::Raster;
use super::{LightQuality, Lighting, particles};
use crate::error::Result;
use crate::kernels::{LightGrid, Medium, with_splat};
use crate::math::Rect;
use crate::particles::{ParticleView, SplatPicture};
use crate::render::Canvas;
use crate::render::shown::Drawn;
use crate::render::splat_plan::deliver;
use crate::render::studio::Studio;
use crate::render::target::Target;
use crate::render::textures::Sheet;

/// The light at each probe, ambient light included, and where it comes from. The upper half of each picture is
/// for open floor, and the lower for what blocks light.
pub struct LightMap {
    pub light: Sheet,
    pub directions: Sheet,
    /// What their pixels cover.
    pub area: Rect,
    pub ambient: Vec4,
}

impl LightMap {
    /// What turns a pixel of `target` into a place in it: a scale, and then an offset.
    pub fn mapping(&self, target: &Target) -> Vec4 {
        Vec4::from((
            1.0 / (self.area.size() * target.density),
            (target.area.min - self.area.min) / self.area.size(),
        ))
    }
}

pub struct Lighter {
    pub map: LightMap,
    media: Vec<Medium>,
    emitters: Vec<Drawn>,
    cones: Cones,
    cpu: CpuSolver,
    gpu: Option<GpuSolver>,
}

impl Lighter {
    pub fn new(Studio { gpu, textures, .. }: &Studio) -> Self {
        let [light, directions] = [(); 2].map(|()| Sheet::new(gpu, textures, UVec2::ONE));
        let map = LightMap {
            light,
            directions,
            area: Rect::new(Vec2::ZERO, Vec2::ONE),
            ambient: Vec4::ZERO,
        };
        Self {
            map,
            media: Vec::new(),
            emitters: Vec::new(),
            cones: Cones::default(),
            cpu: CpuSolver::default(),
            gpu: None,
        }
    }

    /// Fills in the map, for the `visible` part of a `world`.
    pub fn solve(
        &mut self,
        studio: &mut Studio,
        (canvas, lighting): (&Canvas, Lighting),
        views: &[ParticleView],
        (world, visible): (&Target, Rect),
        quality: LightQuality,
    ) -> Result<()> {
        let gpu = &studio.gpu.clone();
        // Particles that are on the GPU cannot be read back in time, so then even a software adapter solves there.
        let is_on_gpu = gpu.adapter().has_compute && !gpu.adapter().is_software()
            || views.iter().any(|it| it.gpu_tables().is_some());
        let fitting = [LightQuality::High, LightQuality::Medium]
            .into_iter()
            .filter(|&it| it as u8 <= quality as u8);
        let layout = fitting
            .map(|it| Layout::new(visible, lighting, it))
            .find(|it| !is_on_gpu || GpuSolver::most_bytes(it) <= gpu.largest_binding());
        let layout = &layout.unwrap_or_else(|| Layout::new(visible, lighting, LightQuality::Low));
        self.media.clear();
        self.media.resize(layout.cell_count(), Medium::default());
        let raster = &mut Raster { layout, media: &mut self.media };
        canvas
            .world
            .items
            .iter()
            .filter(|it| it.pen.role.changes_light())
            .for_each(|it| raster.add_item(studio, &canvas.world, it));
        canvas.lamps.iter().filter(|it| it.cone.is_none()).for_each(|it| raster.add_point(it));
        self.cones.add(layout, &mut self.media, &canvas.lamps);
        let bounces = lighting.bounce > 0.0 && self.media.iter().any(|it| it.depth.w > 0.0);

        let kernels = is_on_gpu.then(|| studio.light_kernels.get(gpu)).transpose()?;
        let mut solver =
            kernels.as_deref().map(|it| (self.gpu.get_or_insert_with(|| GpuSolver::new(gpu)), it));
        solver.iter_mut().for_each(|(solver, _)| solver.begin(gpu, layout, &self.media));
        for (scene, (&view, progress)) in views.iter().zip(&canvas.progress).enumerate() {
            particles::find(&canvas.world, scene, view, &mut self.emitters);
            for of_light in [true, false] {
                let Studio { splat, splatter, .. } = studio;
                let Some(splat_gains) = particles::plan(
                    splat,
                    (layout, world),
                    (view, 1.0 - progress),
                    &self.emitters,
                    of_light,
                ) else {
                    continue;
                };
                let grid =
                    LightGrid { splat_gains, splat_stride: splat.job.grid.stride, ..layout.grid };
                match (splatter.run(gpu, view, &splat.job), &mut solver) {
                    (SplatPicture::Pixels(pixels), None) => {
                        layout
                            .places()
                            .zip(&mut self.media)
                            .for_each(|(at, it)| *it = with_splat(&grid, at, it, pixels));
                    }
                    (SplatPicture::Pixels(pixels), Some((solver, kernels))) => {
                        solver.splat.write(gpu, pixels);
                        solver.gather(gpu, kernels, grid, &solver.splat.clone(), gpu.encoder());
                    }
                    (SplatPicture::Buffer(buffer, encoder), Some((solver, kernels))) => {
                        solver.gather(gpu, kernels, grid, buffer, encoder)
                    }
                    (SplatPicture::Buffer(..), None) => {
                        unreachable!("the light is solved where the particles are")
                    }
                }
            }
        }

        let (size, LightMap { light, directions, area, ambient }) =
            (layout.grid.size.as_uvec2() * uvec2(1, 2), &mut self.map);
        // A probe is at the middle of its pixel.
        (*area, *ambient) = (
            Rect::new(layout.corner - layout.cell / 2.0, size.as_vec2() * layout.cell),
            layout.grid.ambient,
        );
        [&mut *light, &mut *directions]
            .into_iter()
            .for_each(|it| it.resize(gpu, &studio.textures, size));
        let picture = match solver {
            Some((solver, kernels)) => {
                let mut encoder = gpu.encoder();
                SplatPicture::Buffer(
                    solver.solve(gpu, kernels, layout, bounces, &mut encoder),
                    encoder,
                )
            }
            None => SplatPicture::Pixels(self.cpu.solve(layout, &self.media, bounces)),
        };
        deliver(
            gpu,
            picture,
            layout.grid.stride,
            [(&light.texture, 0, size), (&directions.texture, size.y, size)],
        );
        Ok(())
    }
}
