//! Decides which particles are splatted, on what grid, and gets the picture onto a texture.

use glam::{UVec2, Vec2};

use super::framing::Framing;
use super::instances::Quad;
use super::shown::Shown;
use super::textures::{Texture, copy_stride, rows};
use super::{FIELD_FORMAT, FIELD_RANGE};
use crate::effect::Look;
use crate::gpu::Gpu;
use crate::kernels::{FRACTION_BITS, Grid, LIFE_STEPS, Palette, SplatColor, rounded};
use crate::math::Color;
use crate::math::fixed::{to_fixed, to_fixed2};
use crate::particles::{Splat, SplatPicture, splat_color};

/// A splat costs a pass over the field however few particles it has. That is about what one quad
/// for every this many pixels of the view costs.
const PIXELS_PER_QUAD: f32 = 100.0;

/// The grid that suits one look. Neighbours with equal grains share one splat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// Cells per world pixel.
    density: f32,
    /// Cells that a particle is wide.
    footprint: u32,
}

impl Grain {
    /// `None` if the look needs quads.
    pub fn of(look: &Look, framing: &Framing, most_cells: u64) -> Option<Self> {
        let widest = look.splat_width(framing.viewport.view().x / framing.visible.size().x)?;
        // Past two pixels the cells grow instead of the footprint, so 4K costs no more than 720p.
        let pixels = widest * framing.density;
        let density = if pixels < 2.5 { framing.density } else { 2.0 / widest };
        let area = (framing.field.size() + 8.0 / density).element_product();
        let density = density.min((most_cells as f32 / area).sqrt() * 0.99);
        let fits = (1.0 / 16.0..=16.0).contains(&density)
            && framing.field.size().max_element() < 30_000.0
            && framing.field.min.abs().max_element() < 30_000.0;
        fits.then_some(Self { density, footprint: if widest * density < 1.5 { 1 } else { 2 } })
    }

    /// Whether its pixels are the field's own.
    pub fn matches(self, framing: &Framing) -> bool {
        self.density == framing.density
    }

    pub fn pixels(self, framing: &Framing) -> UVec2 {
        (framing.field.size() * self.density - 0.01).ceil().as_uvec2().max(UVec2::ONE)
    }

    /// The quad that adds a picture of this grain to the field.
    pub fn quad(self, framing: &Framing) -> Quad {
        let extent = self.pixels(framing).as_vec2() / self.density / 2.0;
        let color = [FIELD_RANGE, FIELD_RANGE, FIELD_RANGE, 0.0];
        let center = framing.field.min + extent;
        Quad { center, extent, axis: Vec2::X, color, detail: Quad::WHOLE_IMAGE }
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
        origin: to_fixed2(framing.field.min - margin),
        extent: to_fixed2(cells.as_vec2() / grain.density).as_uvec2(),
        cells,
        pixels,
        base: rounded(&light(base, 1.0), 1 << (FRACTION_BITS - 1)),
        cell_stride: pixels.x.next_multiple_of(4) + 4,
        density: to_fixed(grain.density),
        rewind,
        footprint: grain.footprint,
        stride: copy_stride(pixels.x),
    };
    job.palettes.fill(Palette::default());
    job.colors.clear();
}

/// Adds one emitter, with the colours of the one `before` it if they look alike. Each particle gives the
/// light that a quad of its size would.
pub fn add(job: &mut Splat, grain: Grain, shown: Shown, before: Option<Shown>) {
    let look = shown.emitter.look;
    if let Some(same) = before.filter(|before| before.emitter.look == look) {
        job.palettes[shown.emitter.index] =
            shown.palette(job.palettes[same.emitter.index].first as usize);
        return;
    }
    job.palettes[shown.emitter.index] = shown.palette(job.colors.len());
    let mean_area = 1.0 + look.size_spread * look.size_spread / 3.0;
    for colors in &look.colors {
        job.colors.extend((0..LIFE_STEPS).map(|step| {
            let lived = step as f32 / (LIFE_STEPS - 1) as f32;
            let width = look.size.at(lived).max(0.0) * grain.density / grain.footprint as f32;
            light(colors.at(lived), width * width * mean_area)
        }));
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
