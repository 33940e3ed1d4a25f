//! Decides which particles are splatted, on what grid, and gets the picture onto a texture.

use glam::{UVec2, Vec2};

use super::framing::Framing;
use super::instances::Quad;
use super::shown::Shown;
use super::textures::{Texture, copy_stride, rows};
use super::{FIELD_FORMAT, FIELD_RANGE};
use crate::effect::Look;
use crate::gpu::Gpu;
use crate::math::Color;
use crate::math::fixed::{to_fixed, to_fixed2};
use crate::particles::gpu::GpuExecutor;
use crate::particles::splat::{FRACTION_BITS, Grid, Ink, LIFE_STEPS, Palette, Splat};
use crate::particles::{Executor, Simulation};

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
        let fits =
            (1.0 / 16.0..=16.0).contains(&density) && framing.field.size().max_element() < 30_000.0;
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

pub fn most_cells(gpu: &Gpu, simulation: &Simulation) -> u64 {
    match simulation.executor {
        Executor::Cpu(_) => u64::MAX,
        Executor::Gpu(_) => gpu.largest_binding() / GpuExecutor::CELL_BYTES,
    }
}

fn ink(color: Color, gain: f32) -> Ink {
    let [r, g, b, _] = color.premultiplied();
    Ink::new([r * gain, g * gain, b * gain])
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
        base: ink(base, 1.0).rounded(1 << (FRACTION_BITS - 1)),
        cell_stride: pixels.x.next_multiple_of(4) + 4,
        density: to_fixed(grain.density),
        rewind,
        footprint: grain.footprint,
        stride: copy_stride(pixels.x),
    };
    job.palettes.fill(Palette::default());
    job.inks.clear();
}

/// Adds one emitter, with the inks of the one `before` it if they look alike. Each particle gives the
/// light that a quad of its size would.
pub fn add(job: &mut Splat, grain: Grain, shown: Shown, before: Option<Shown>) {
    let look = shown.look;
    if let Some(twin) = before.filter(|before| before.look == look) {
        job.palettes[shown.row] = shown.palette(job.palettes[twin.row].first as usize);
        return;
    }
    job.palettes[shown.row] = shown.palette(job.inks.len());
    let mean_area = 1.0 + look.size_spread * look.size_spread / 3.0;
    for colors in &look.colors {
        job.inks.extend((0..LIFE_STEPS).map(|step| {
            let lived = step as f32 / (LIFE_STEPS - 1) as f32;
            let width = look.size.at(lived).max(0.0) * grain.density / grain.footprint as f32;
            ink(colors.at(lived), width * width * mean_area)
        }));
    }
}

/// Runs `job` where the particles live, and puts its picture in `texture`.
pub fn run(gpu: &Gpu, simulation: &mut Simulation, job: &Splat, texture: &Texture) {
    debug_assert_eq!(texture.raw.format(), FIELD_FORMAT);
    let Grid { pixels, stride, .. } = job.grid;
    match &mut simulation.executor {
        Executor::Cpu(executor) => {
            let picture = executor.splat(&simulation.tables, job);
            texture.write(gpu, UVec2::ZERO, pixels, stride, bytemuck::cast_slice(picture));
        }
        Executor::Gpu(executor) => {
            let mut encoder = gpu.encoder();
            let buffer = executor.splat(job, &mut encoder);
            let source = wgpu::TexelCopyBufferInfo { buffer, layout: rows(stride) };
            encoder.copy_buffer_to_texture(source, texture.raw.as_image_copy(), texture.raw.size());
            gpu.queue.submit([encoder.finish()]);
        }
    }
}
