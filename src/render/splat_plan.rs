//! Lays out the grid of one splat, as `shaders/draw/grid.wgsl` describes, and fills in its tables.

use glam::{IVec2, UVec2, Vec2, Vec4, uvec2};

use super::grain::{Fabric, Grain};
use super::liquid::Dye;
use super::shown::Shown;
use super::target::Target;
use super::textures::{Texture, copy_stride, extent, rows};
use crate::gpu::Gpu;
use crate::kernels::{
    BY_DATA, Covering, FRACTION_BITS, Grid, LIFE_STEPS, OF_LIGHT, OF_LIQUID, OF_SOLIDS, PATCH_SIDE,
    Palette, SPLAT_TILE_SHIFT, SplatColor, WIDEST_FOOTPRINT, patch_corner, rounded,
};
use crate::math::fixed::{to_fixed, to_fixed2};
use crate::math::{Color, Rect};
use crate::particles::{Splat, SplatPicture, splat_color};

/// Each has a bit in a word, and the stage after the last needs one too.
pub const MOST_COVERS: usize = 31;
/// The heights that the solid particles of one emitter have among them, if there are few emitters.
const HEIGHTS: u32 = 32;

#[derive(Default)]
pub struct SplatPlan {
    pub job: Splat,
    /// The world position of the first cell's corner, and the cells to a unit.
    origin: Vec2,
    density: f32,
    tiles: UVec2,
    patches: u32,
    /// Those that the latest cover has added.
    marks: u32,
    covers: u32,
}

impl SplatPlan {
    /// Starts afresh, for a `grain` whose footprint is the widest of `footprints`.
    pub fn begin(&mut self, grain: Grain, footprints: u32, target: &Target, rewind: f32) {
        let pixels = grain.pixels(target);
        let cells = pixels + (grain.footprint - 1);
        self.origin = grain.area(target).min - (grain.footprint - 1) as f32 / 2.0 / grain.density;
        (self.density, self.tiles) = (grain.density, ((cells - 1) >> SPLAT_TILE_SHIFT) + 1);
        (self.patches, self.marks, self.covers) = (0, 0, 0);
        self.job.grid = Grid {
            origin: to_fixed2(self.origin),
            extent: to_fixed2(cells.as_vec2() / grain.density).as_uvec2(),
            cells,
            pixels,
            cell_stride: pixels.x.next_multiple_of(4) + 4,
            density: to_fixed(grain.density),
            rewind: to_fixed(rewind),
            footprints,
            stride: copy_stride(pixels.x),
            mode: match grain.fabric {
                Fabric::Light | Fabric::Glow(_) | Fabric::Shadow(_) => OF_LIGHT,
                Fabric::Squares | Fabric::Grains => OF_SOLIDS,
                Fabric::Liquid(..) => OF_LIQUID,
            },
            ..Default::default()
        };
        self.job.coverings.clear();
        self.job.is_thinned = false;
    }

    /// Marks `area` as under the next cover. Returns false once another splat would be cheaper than its patches.
    pub fn cover(&mut self, area: Rect) -> bool {
        let (columns, tiles) = (self.tiles.x, self.tiles.element_product());
        self.job.coverings.resize(tiles as usize, Covering::default());
        // A particle's light reaches this far from its cell, and one more when the picture is filtered.
        let reach = WIDEST_FOOTPRINT as f32 + 1.0;
        let [min, max] = [(area.min, -reach), (area.max, reach)].map(|(at, more)| {
            ((at - self.origin) * self.density + more).floor().as_ivec2() >> SPLAT_TILE_SHIFT
        });
        let (min, max) = (min.max(IVec2::ZERO), max.min(self.tiles.as_ivec2() - 1));
        for tile in (min.y..=max.y)
            .flat_map(|y| (min.x..=max.x).map(move |x| y as u32 * columns + x as u32))
        {
            let covers = &mut self.job.coverings[tile as usize].covers;
            let is_new = u32::from(*covers >> self.covers == 0);
            (self.marks, self.patches) =
                (self.marks + is_new, self.patches + is_new + u32::from(*covers == 0));
            *covers |= 1 << self.covers;
        }
        self.marks <= tiles / 2 && self.patches <= 2 * tiles && self.job.grid.pixels.x >= PATCH_SIDE
    }

    pub fn end_cover(&mut self) {
        (self.covers, self.marks) = (self.covers + 1, 0);
    }

    /// Gives each patch its place. Returns the size of the picture that holds them.
    pub fn place_patches(&mut self) -> UVec2 {
        let Splat { grid, coverings, .. } = &mut self.job;
        let (mut size, margin) = (UVec2::ZERO, grid.cells.y - grid.pixels.y);
        if self.patches > 0 {
            let mut next = 0;
            for covering in coverings.iter_mut().filter(|it| it.covers != 0) {
                (covering.first_patch, next) = (next, next + covering.covers.count_ones() + 1);
            }
            (grid.tile_stride, grid.patch_shift) =
                (self.tiles.x, (grid.pixels.x / PATCH_SIDE).ilog2());
            size = uvec2(1 << grid.patch_shift, self.patches.div_ceil(1 << grid.patch_shift))
                * PATCH_SIDE;
            grid.pixels.y = grid.cells.y + size.y;
        }
        grid.plane_stride = grid.cell_stride * (grid.pixels.y + margin);
        size
    }

    /// The patches to draw just before the cover of that number, or after the last: each one's corners in
    /// their picture, and its place in the main one.
    pub fn patches_before(&self, cover: u32) -> impl Iterator<Item = (Vec4, Vec2)> {
        let is_due = move |it: &(u32, &Covering)| {
            it.1.covers != 0 && (cover == self.covers || it.1.covers >> cover & 1 != 0)
        };
        (0..).zip(&self.job.coverings).filter(is_due).map(move |(tile, covering)| {
            let index = covering.first_patch + (covering.covers & ((1 << cover) - 1)).count_ones();
            let corner = patch_corner(&self.job.grid, index).as_vec2();
            let place = (uvec2(tile % self.tiles.x, tile / self.tiles.x) << SPLAT_TILE_SHIFT)
                .as_vec2()
                - WIDEST_FOOTPRINT as f32;
            (Vec4::from((corner, corner + PATCH_SIDE as f32)), place)
        })
    }

    /// Fills in the tables for `members`: each emitter, its grain, and how many covers come before it.
    pub fn fill<'a>(
        &mut self,
        emitters: usize,
        base: Color,
        members: impl Iterator<Item = (Shown<'a>, Grain, u32)> + Clone,
    ) {
        let Splat { grid, palettes, colors, .. } = &mut self.job;
        grid.base = levels_of(base);
        palettes.clear();
        palettes.resize(emitters, Palette::default());
        colors.clear();
        // Later emitters lie higher, so many of them have fewer heights each.
        let flatness = (members.clone().count() as u32 + 1)
            .div_ceil(256 / HEIGHTS)
            .next_power_of_two()
            .ilog2()
            .min(HEIGHTS.ilog2());
        let mut before: Option<(Shown, Palette, Grain)> = None;
        for ((shown, grain, covers), number) in members.zip(1u32..) {
            let look = shown.emitter.look;
            let same = before
                .filter(|it| it.0.emitter.look == look && it.2 == grain)
                .map(|it| it.1.first as usize);
            let mut palette = shown.palette(same.unwrap_or(colors.len()));
            (palette.height, palette.flatness) =
                ((number * (HEIGHTS >> flatness)).min(255), flatness);
            palette.speckles = (grain.fabric == Fabric::Grains).into();
            palette.covers_before = (1 << covers) - 1;
            palette.first_cell =
                grid.plane_stride * (grid.footprints & ((1 << grain.footprint) - 1)).count_ones();
            // The grid's origin suits the widest footprint.
            palette.shift -=
                to_fixed((grid.footprints.ilog2() - grain.footprint) as f32 / 2.0 / grain.density);
            if matches!(grain.fabric, Fabric::Liquid(..) | Fabric::Shadow(_))
                && palette.driver < BY_DATA
            {
                // Its channels are not colours, and so cannot be tinted.
                palette.extra_slots = 0;
            }
            (palettes[shown.emitter.index], before) = (palette, Some((shown, palette, grain)));
            for tag in (0..look.tags()).filter(|_| same.is_none()) {
                colors.extend(
                    (0..LIFE_STEPS).map(|step| {
                        shade(grain, shown, tag, step as f32 / (LIFE_STEPS - 1) as f32)
                    }),
                );
            }
        }
    }

    /// Puts the main picture in `main`, and any patches in `patches`.
    pub fn deliver(
        &self,
        gpu: &Gpu,
        picture: SplatPicture,
        main: &Texture,
        patches: Option<&Texture>,
    ) {
        let Grid { pixels, cells, stride, .. } = self.job.grid;
        let patches = patches.map(|it| (it, cells.y, it.size().with_y(pixels.y - cells.y)));
        deliver(gpu, picture, stride, [(main, 0, main.size())].into_iter().chain(patches));
    }
}

/// Copies `parts` of a picture, each from its first row on and of some size, into their textures.
pub fn deliver<'a>(
    gpu: &Gpu,
    mut picture: SplatPicture,
    stride: u32,
    parts: impl IntoIterator<Item = (&'a Texture, u32, UVec2)>,
) {
    for (texture, first_row, size) in parts {
        let (first, count) = ((first_row * stride) as usize, (size.y * stride) as usize);
        match &mut picture {
            SplatPicture::Pixels(all) => texture.write(
                gpu,
                (0, UVec2::ZERO),
                size,
                stride,
                bytemuck::cast_slice(&all[first..][..count]),
            ),
            SplatPicture::Buffer(buffer, encoder) => {
                gpu.traffic.add_bytes(8 * count as u64);
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 4 * first as u64, ..rows(stride) };
                encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    texture.raw.as_image_copy(),
                    extent(size),
                );
            }
        }
    }
    if let SplatPicture::Buffer(_, encoder) = picture {
        gpu.queue.submit([encoder.finish()]);
    }
}

/// The nearest whole levels.
pub fn levels_of(color: Color) -> u32 {
    rounded(&light(color, 1.0), 1 << (FRACTION_BITS - 1))
}

fn light(color: Color, gain: f32) -> SplatColor {
    let [r, g, b, _] = color.premultiplied();
    splat_color([r * gain, g * gain, b * gain])
}

/// What one particle adds. One of light gives as much as a quad of its size would.
fn shade(grain: Grain, shown: Shown, tag: usize, lived: f32) -> SplatColor {
    let (look, color) = (shown.emitter.look, shown.colors(tag).at(lived));
    let width = look.size.at(lived).max(0.0) * grain.density / grain.footprint as f32;
    let area = width * width * (1.0 + look.size_spread * look.size_spread / 3.0);
    // A soft disc covers about a third of its square. A mass is as dense as it is, however clear it is drawn.
    let inked = if look.sprites.is_empty() { area } else { area / 3.0 };
    let opacity = if look.finish.is_some() { 1.0 } else { color.a.clamp(0.0, 1.0) };
    match grain.fabric {
        Fabric::Light => light(color, area),
        Fabric::Glow(gain) => light(color, gain * inked),
        Fabric::Shadow(depth) => splat_color((depth * inked * opacity).into()),
        Fabric::Squares | Fabric::Grains => light(Color { a: 1.0, ..color }, 1.0),
        Fabric::Liquid(..) => splat_color([area, 0.0, area * Dye::place(look, tag, lived)]),
    }
}
