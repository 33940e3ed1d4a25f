//! Textures and samplers.

use glam::UVec2;
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use crate::gpu::Gpu;

/// A 2D texture of four bytes a pixel.
#[derive(Clone, Debug)]
pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Texture {
    /// A texture that can be drawn into, sampled and copied.
    pub fn for_target(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        Self::new(gpu, size, format, 1, TextureUsages::RENDER_ATTACHMENT)
    }

    pub fn for_images(gpu: &Gpu, size: UVec2, levels: u32) -> Self {
        Self::new(gpu, size, TextureFormat::Rgba8Unorm, levels, TextureUsages::empty())
    }

    fn new(
        gpu: &Gpu,
        size: UVec2,
        format: TextureFormat,
        levels: u32,
        usage: TextureUsages,
    ) -> Self {
        let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { view: raw.create_view(&Default::default()), raw }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.raw.width(), self.raw.height())
    }

    /// A place in one of its mipmap levels, for a copy.
    pub fn at(&self, mip_level: u32, corner: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, mip_level, ..self.raw.as_image_copy() }
    }

    /// Fills a rectangle from rows that are `stride` pixels apart.
    pub fn write(
        &self,
        gpu: &Gpu,
        (level, corner): (u32, UVec2),
        size: UVec2,
        stride: u32,
        pixels: &[[u8; 4]],
    ) {
        let place = self.at(level, corner);
        gpu.traffic.add_bytes(size_of_val(pixels) as u64);
        gpu.queue.write_texture(place, pixels.as_flattened(), rows(stride), extent(size));
    }
}

pub fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// The pixels from one row to the next that a copy between a buffer and a texture needs.
pub fn copy_stride(width: u32) -> u32 {
    width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4)
}

/// The layout of rows that are `stride` pixels apart.
pub fn rows(stride: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride * 4), rows_per_image: None }
}

/// How a picture is sampled when its pixels are not the screen's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The nearest pixel: sharp and blocky.
    Nearest,
    /// A blend of the four nearest: smooth.
    Linear,
}

pub const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// The layout of a texture and its sampler.
pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[TEXTURE, SAMPLER])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    Nearest,
    Linear,
    /// Linear, within whichever level the shader names.
    Mipmapped,
}

impl Sampler {
    const ALL: [Self; 3] = [Self::Nearest, Self::Linear, Self::Mipmapped];
}

/// Binds textures for sampling.
#[derive(Clone)]
pub struct Textures {
    layout: wgpu::BindGroupLayout,
    /// Clamped to the edge, and repeating.
    samplers: [[wgpu::Sampler; 3]; 2],
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|beyond| {
            Sampler::ALL.map(|kind| {
                let filter = if kind == Sampler::Nearest {
                    wgpu::FilterMode::Nearest
                } else {
                    wgpu::FilterMode::Linear
                };
                gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: beyond,
                    address_mode_v: beyond,
                    mag_filter: filter,
                    min_filter: filter,
                    lod_max_clamp: if kind == Sampler::Mipmapped { 32.0 } else { 0.0 },
                    ..Default::default()
                })
            })
        });
        Self { layout: layout(gpu), samplers }
    }

    pub fn sampler(&self, kind: Sampler, repeats: bool) -> &wgpu::Sampler {
        &self.samplers[usize::from(repeats)][kind as usize]
    }

    /// A binding for each kind of [`Sampler`].
    pub fn bind(&self, gpu: &Gpu, texture: &Texture, repeats: bool) -> [wgpu::BindGroup; 3] {
        Sampler::ALL.map(|kind| {
            let sampler = BindingResource::Sampler(self.sampler(kind, repeats));
            gpu.bind(&self.layout, [BindingResource::TextureView(&texture.view), sampler])
        })
    }
}

pub fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(|level| ((u32::from(level) * u32::from(a) + 127) / 255) as u8);
    [r, g, b, a]
}

/// A texture, usually in the field's format, that follows the size asked of it.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub texture: Texture,
    pub bindings: [wgpu::BindGroup; 3],
}

impl Sheet {
    pub fn new(gpu: &Gpu, textures: &Textures, size: UVec2) -> Self {
        Self::with_format(gpu, textures, size, super::FIELD_FORMAT)
    }

    pub fn with_format(gpu: &Gpu, textures: &Textures, size: UVec2, format: TextureFormat) -> Self {
        let texture = Texture::for_target(gpu, size, format);
        Self { bindings: textures.bind(gpu, &texture, false), texture }
    }

    pub fn resize(&mut self, gpu: &Gpu, textures: &Textures, size: UVec2) {
        if self.texture.size() != size {
            *self = Self::with_format(gpu, textures, size, self.texture.raw.format());
        }
    }

    pub fn binding(&self, filter: Filter) -> &wgpu::BindGroup {
        &self.bindings[filter as usize]
    }
}
