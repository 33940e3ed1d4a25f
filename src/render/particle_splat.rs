//! Decides which particles are splatted, on what grid, and gets the picture onto a texture.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use super::framing::Framing;
use super::instances::Quad;
use super::liquid::Dye;
use super::shown::Shown;
use super::textures::{Texture, copy_stride, rows};
use super::{FIELD_FORMAT, FIELD_RANGE};
use crate::effect::{Blend, Finish, Liquid};
use crate::gpu::Gpu;
use crate::kernels::{
    BY_DATA, FRACTION_BITS, Grid, LIFE_STEPS, OF_LIGHT, OF_LIQUID, OF_SOLIDS, Palette, SplatColor,
    rounded,
};
use crate::math::fixed::{to_fixed, to_fixed2};
use crate::math::{Color, Rect};
use crate::particles::{Splat, SplatPicture, splat_color};

/// A splat costs a pass over the field however few particles it has. That is about what one quad
/// for every this many pixels of the view costs.
const PIXELS_PER_QUAD: f32 = 100.0;

/// The least width of a liquid's cells, in view pixels.
const LIQUID_CELL: f32 = 2.0;
/// The heights that the solid particles of one emitter have among them. Later emitters lie higher.
const HEIGHTS: u32 = 32;

/// The grid that suits one look. Neighbours with equal grains share one splat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// Cells per world pixel.
    density: f32,
    /// Cells that a particle is wide.
    footprint: u32,
    pub fabric: Fabric,
}

/// What a splat's particles make up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fabric {
    Light,
    Squares,
    Grains,
    Liquid(Liquid, Dye),
}

impl Fabric {
    /// A mass has no other way to be drawn.
    pub fn is_mass(self) -> bool {
        matches!(self, Self::Grains | Self::Liquid(..))
    }
}

impl Grain {
    /// `None` if the look needs quads.
    pub fn of(Shown { emitter, .. }: Shown, framing: &Framing, most_cells: u64) -> Option<Self> {
        let (look, zoom) = (emitter.look, framing.viewport.view().x / framing.visible.size().x);
        // A mass's cells are whole pixels of the field, and at least as wide as its particles are far apart.
        let of_mass = |least: f32| {
            framing.density / (look.widest().max(least) * framing.density).round().max(1.0)
        };
        let (fabric, density) = match look.finish {
            Some(Finish::Liquid(liquid)) => {
                (Fabric::Liquid(liquid, Dye::of(look)), of_mass(LIQUID_CELL / zoom))
            }
            Some(Finish::Grains) => (Fabric::Grains, of_mass(1.0 / zoom)),
            _ if look.blend == Blend::Alpha && emitter.has_styles => return None,
            _ => {
                // Past two pixels the cells grow instead of the footprint, so 4K costs no more than 720p.
                let widest = look.splat_width(zoom)?;
                let density =
                    if widest * framing.density < 2.5 { framing.density } else { 2.0 / widest };
                (if look.blend == Blend::Alpha { Fabric::Squares } else { Fabric::Light }, density)
            }
        };
        let area = (framing.field.size() + 8.0 / density).element_product();
        let density = density.min((most_cells as f32 / area).sqrt() * 0.99);
        let fits = (if fabric.is_mass() { 1.0 / 256.0 } else { 1.0 / 16.0 }..=16.0)
            .contains(&density)
            && framing.field.size().max_element() < 30_000.0
            && framing.field.min.abs().max_element() < 30_000.0;
        let is_narrow = !fabric.is_mass() && look.widest() * density < 1.5;
        fits.then_some(Self { density, footprint: if is_narrow { 1 } else { 2 }, fabric })
    }

    /// Whether its pixels are the field's own.
    pub fn matches(self, framing: &Framing) -> bool {
        self.density == framing.density
    }

    pub fn pixels(self, framing: &Framing) -> UVec2 {
        let spare = u32::from(self.fabric.is_mass());
        (framing.field.size() * self.density - 0.01).ceil().as_uvec2().max(UVec2::ONE) + spare
    }

    /// What its picture covers. The cells of a mass keep their places in the world, so that it does not crawl
    /// under a moving camera.
    pub fn area(self, framing: &Framing) -> Rect {
        let mut corner = framing.field.min;
        if self.fabric.is_mass() {
            let cell = Vec2::splat(framing.density / self.density).round().max(Vec2::ONE);
            corner -= (corner * framing.density).round().rem_euclid(cell) / framing.density;
        }
        Rect::new(corner, self.pixels(framing).as_vec2() / self.density)
    }

    /// The quad that puts a `part` of a picture of this grain on the field. That has its corners as shares.
    pub fn quad(self, framing: &Framing, part: Vec4) -> Quad {
        let (area, covers) = (self.area(framing), f32::from(self.fabric != Fabric::Light));
        let [min, max] = [part.xy(), part.zw()].map(|it| area.min + it * area.size());
        let color = [FIELD_RANGE, FIELD_RANGE, FIELD_RANGE, covers];
        Quad {
            center: min.midpoint(max),
            extent: (max - min) / 2.0,
            axis: Vec2::X,
            color,
            detail: part.into(),
        }
    }

    /// The same quad as a shadow, if grains that are `spacing` apart would leave pinholes with none.
    pub fn shadow(self, quad: Quad, spacing: f32) -> Option<Quad> {
        let color = [0.6 * FIELD_RANGE, 0.55 * FIELD_RANGE, 0.5 * FIELD_RANGE, 1.0];
        (self.fabric == Fabric::Grains && spacing * self.density > 0.7).then(|| Quad {
            center: quad.center + Vec2::Y / self.density,
            color,
            ..quad
        })
    }
}

/// Whether so many particles are worth a splat.
pub fn pays_off(capacity: u64, framing: &Framing) -> bool {
    capacity as f32 * PIXELS_PER_QUAD >= framing.viewport.view().element_product()
}

fn light(color: Color, gain: f32) -> SplatColor {
    let [r, g, b, _] = color.premultiplied();
    splat_color([r * gain, g * gain, b * gain])
}

/// Starts `job` afresh, with every pixel at `base`.
pub fn begin(job: &mut Splat, grain: Grain, framing: &Framing, rewind: i32, base: Color) {
    let pixels = grain.pixels(framing);
    let cells = pixels + (grain.footprint - 1);
    let margin = (grain.footprint - 1) as f32 / 2.0 / grain.density;
    job.grid = Grid {
        origin: to_fixed2(grain.area(framing).min - margin),
        extent: to_fixed2(cells.as_vec2() / grain.density).as_uvec2(),
        cells,
        pixels,
        base: rounded(&light(base, 1.0), 1 << (FRACTION_BITS - 1)),
        cell_stride: pixels.x.next_multiple_of(4) + 4,
        density: to_fixed(grain.density),
        rewind,
        footprint: grain.footprint,
        stride: copy_stride(pixels.x),
        mode: match grain.fabric {
            Fabric::Light => OF_LIGHT,
            Fabric::Squares | Fabric::Grains => OF_SOLIDS,
            Fabric::Liquid(..) => OF_LIQUID,
        },
        ..Default::default()
    };
    job.palettes.fill(Palette::default());
    job.colors.clear();
}

/// Adds one emitter, with the colours of the one `before` it if they look alike.
pub fn add(job: &mut Splat, grain: Grain, shown: Shown, before: Option<Shown>) {
    let (look, earlier) = (shown.emitter.look, before.map(|it| job.palettes[it.emitter.index]));
    let same = earlier.filter(|_| before.is_some_and(|it| it.emitter.look == look));
    let mut palette = shown.palette(same.map_or(job.colors.len(), |it| it.first as usize));
    palette.height = earlier.map_or(HEIGHTS, |it| (it.height + HEIGHTS).min(256 - HEIGHTS));
    palette.speckles = (grain.fabric == Fabric::Grains).into();
    if matches!(grain.fabric, Fabric::Liquid(..)) && palette.driver < BY_DATA {
        // Its channels are not colours, and so cannot be tinted.
        palette.extra_slots = 0;
    }
    job.palettes[shown.emitter.index] = palette;
    if same.is_none() {
        let steps = || (0..LIFE_STEPS).map(|step| step as f32 / (LIFE_STEPS - 1) as f32);
        for tag in 0..look.tags() {
            job.colors.extend(steps().map(|lived| shade(grain, shown, tag, lived)));
        }
    }
}

/// What one particle adds. One of light gives as much as a quad of its size would.
fn shade(grain: Grain, shown: Shown, tag: usize, lived: f32) -> SplatColor {
    let (look, color) = (shown.emitter.look, shown.colors(tag).at(lived));
    let width = look.size.at(lived).max(0.0) * grain.density / grain.footprint as f32;
    let area = width * width * (1.0 + look.size_spread * look.size_spread / 3.0);
    match grain.fabric {
        Fabric::Light => light(color, area),
        Fabric::Squares | Fabric::Grains => light(Color { a: 1.0, ..color }, 1.0),
        Fabric::Liquid(..) => splat_color([area, 0.0, area * Dye::place(look, tag, lived)]),
    }
}

/// Puts the picture of `job` in `texture`.
pub fn deliver(gpu: &Gpu, picture: SplatPicture, job: &Splat, texture: &Texture) {
    debug_assert_eq!(texture.raw.format(), FIELD_FORMAT);
    let Grid { pixels, stride, .. } = job.grid;
    match picture {
        SplatPicture::Pixels(picture) => {
            texture.write(gpu, UVec2::ZERO, pixels, stride, bytemuck::cast_slice(picture));
        }
        SplatPicture::Buffer(buffer, mut encoder) => {
            gpu.traffic.add_bytes(8 * u64::from(stride * pixels.y));
            let source = wgpu::TexelCopyBufferInfo { buffer, layout: rows(stride) };
            encoder.copy_buffer_to_texture(source, texture.raw.as_image_copy(), texture.raw.size());
            gpu.queue.submit([encoder.finish()]);
        }
    }
}
