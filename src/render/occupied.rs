//! Finds the parts of a splat that have anything in them, so that a software adapter can skip the rest.

use glam::{UVec2, Vec4, uvec2};

use super::grain::Fabric;
use crate::kernels::Grid;
use crate::particles::SplatPicture;

/// In pixels of the splat. It is as far as a liquid's edge is blurred, and a third of its glow's reach.
const BLOCK: usize = 8;

#[derive(Default)]
pub struct Occupied {
    is_used: Vec<bool>,
    areas: Vec<Vec4>,
}

impl Occupied {
    /// The top left and bottom right corners of each, as shares of the picture. Only a mass in main memory is searched.
    pub fn find(&mut self, splat: &SplatPicture, grid: &Grid, fabric: Fabric) -> &[Vec4] {
        self.areas.clear();
        let (SplatPicture::Pixels(pixels), true) = (splat, fabric.is_mass()) else {
            return std::slice::from_ref(self.areas.push_mut(Vec4::new(0.0, 0.0, 1.0, 1.0)));
        };
        let [columns, rows] = grid.pixels.to_array().map(|it| (it as usize).div_ceil(BLOCK));
        let reach = match fabric {
            Fabric::Liquid(liquid, _) if liquid.glow > 0.0 => 3,
            Fabric::Liquid(..) => 1,
            _ => 0,
        };
        self.is_used.clear();
        self.is_used.resize(columns * rows, false);
        for (row, band) in pixels.chunks(BLOCK * grid.stride as usize).enumerate() {
            for column in 0..columns {
                let in_block = |line: &[u32]| {
                    line[column * BLOCK..][..BLOCK].iter().fold(0, |any, it| any | it)
                };
                if band.chunks(grid.stride as usize).fold(0, |any, line| any | in_block(line)) != 0
                {
                    let near = |at: usize, count: usize| {
                        at.saturating_sub(reach)..count.min(at + reach + 1)
                    };
                    near(row, rows).for_each(|row| {
                        self.is_used[row * columns..][near(column, columns)].fill(true)
                    });
                }
            }
        }
        let share = |blocks: UVec2| {
            (blocks * BLOCK as u32).min(grid.pixels).as_vec2() / grid.pixels.as_vec2()
        };
        for (row, blocks) in (0..).zip(self.is_used.chunks(columns)) {
            let mut end = 0;
            for run in blocks.chunk_by(|a, b| a == b) {
                let first = end;
                end = first + run.len() as u32;
                self.areas.extend(
                    run[0].then(|| {
                        Vec4::from((share(uvec2(first, row)), share(uvec2(end, row + 1))))
                    }),
                );
            }
        }
        &self.areas
    }
}
