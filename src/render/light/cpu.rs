//! Solves the light on the CPU, with a thread for each quadrant. `shaders/light/pass.wgsl` has the same loops.

use glam::{Vec4, ivec2};
use multiversion::multiversion;
use rayon::prelude::*;

use super::layout::{Layout, storage_of};
use crate::kernels::{
    Cascade, Interval, LightGrid, LightProbe, Medium, bounced, crossing, extended, extension_of,
    half_cone_of, light_pixels, merged, shortest_ray, with_quadrant,
};

#[derive(Default)]
pub struct CpuSolver {
    crossings: Vec<Interval>,
    quadrants: [Quadrant; 4],
    probes: Vec<LightProbe>,
    pixels: Vec<u32>,
}

#[derive(Default)]
struct Quadrant {
    rays: Vec<Interval>,
    cones: Vec<Vec4>,
}

impl CpuSolver {
    /// The rows of the light map, and then those of its directions.
    pub fn solve(&mut self, layout: &Layout, media: &[Medium], bounces: bool) -> &[u32] {
        let grid = &layout.grid;
        self.crossings.clear();
        self.crossings
            .extend(layout.places().zip(media).map(|(at, medium)| crossing(grid, at, medium)));
        self.spread(layout, media);
        if bounces {
            layout
                .places()
                .zip(&mut self.crossings)
                .for_each(|(at, it)| *it = bounced(grid, at, it, &self.probes, media));
            self.spread(layout, media);
        }
        let area = grid.stride as usize * grid.size.y as usize;
        self.pixels.resize(4 * area, 0);
        for at in layout.places() {
            let index = at.y as usize * grid.stride as usize + at.x as usize;
            let four = light_pixels(grid, at, &self.crossings, &self.probes, media).to_array();
            four.into_iter()
                .enumerate()
                .for_each(|(picture, pixel)| self.pixels[picture * area + index] = pixel);
        }
        &self.pixels
    }

    fn spread(&mut self, layout: &Layout, media: &[Medium]) {
        let Self { crossings, quadrants, probes, .. } = self;
        quadrants.par_iter_mut().zip(&layout.quadrants).for_each(|(quadrant, cascades)| {
            let [rays, cones] = storage_of(cascades);
            quadrant.rays.resize(rays.max(quadrant.rays.len()), Interval::default());
            quadrant.cones.resize(cones.max(quadrant.cones.len()), Vec4::ZERO);
            extend(&layout.grid, cascades, crossings, &mut quadrant.rays);
            merge(cascades, &quadrant.rays, &mut quadrant.cones);
        });
        probes.resize(media.len(), LightProbe::default());
        let (grid, width) = (&layout.grid, layout.grid.size.x as usize);
        probes
            .par_chunks_mut(width)
            .zip(media.par_chunks(width))
            .enumerate()
            .with_min_len(16)
            .for_each(|(y, (probes, media))| {
                for ((probe, medium), x) in probes.iter_mut().zip(media).zip(0..) {
                    *probe = quadrants.iter().zip(&layout.quadrants).fold(
                        medium.direct,
                        |probe, (quadrant, [lowest, ..])| {
                            with_quadrant(
                                grid,
                                &probe,
                                lowest,
                                ivec2(x, y as i32),
                                crossings,
                                &quadrant.cones,
                            )
                        },
                    );
                }
            });
    }
}

/// Each strand's column, counted from the first, and its direction.
fn strands(cascade: &Cascade, directions: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..cascade.columns)
        .flat_map(move |index| (0..directions).map(move |direction| (index, direction)))
}

#[multiversion(targets = "simd")]
fn extend(grid: &LightGrid, cascades: &[Cascade], crossings: &[Interval], rays: &mut [Interval]) {
    for (level, cascade) in cascades.iter().enumerate() {
        let (lower, own) = rays.split_at_mut(cascade.first_ray as usize);
        for ((index, direction), strand) in
            strands(cascade, cascade.span + 1).zip(own.chunks_mut(cascade.rows as usize))
        {
            if level == 0 {
                for (row, ray) in (0..).zip(strand) {
                    *ray = shortest_ray(grid, cascade, index, direction, row, crossings);
                }
                continue;
            }
            let extension =
                extension_of(&cascades[level - 1], cascade.first_column + index, direction);
            for (row, ray) in (0..).zip(strand) {
                *ray = extended(&extension, row, lower);
            }
        }
    }
}

#[multiversion(targets = "simd")]
fn merge(cascades: &[Cascade], rays: &[Interval], cones: &mut [Vec4]) {
    for [cascade, upper] in cascades.array_windows().rev() {
        let (own, above) = cones.split_at_mut(upper.first_cone as usize);
        let (own, upper) =
            (&mut own[cascade.first_cone as usize..], &Cascade { first_cone: 0, ..*upper });
        for ((index, direction), strand) in
            strands(cascade, cascade.span).zip(own.chunks_mut(cascade.rows as usize))
        {
            let first = half_cone_of(cascade, upper, cascade.first_column + index, direction, 0);
            let second = half_cone_of(cascade, upper, cascade.first_column + index, direction, 1);
            for (row, cone) in (0..).zip(strand) {
                *cone = merged(&first, row, above, rays) + merged(&second, row, above, rays);
            }
        }
    }
}
