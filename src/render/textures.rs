//! Textures, and the GPU's copies of images.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::UVec2;
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::layer::Sampling;
use crate::error::{Result, within};
use crate::gpu::Gpu;
use crate::picture::Image;

/// A 2D texture of four bytes a pixel.
#[derive(Clone, Debug)]
pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Texture {
    /// A texture that can be drawn into, sampled and copied.
    pub fn for_target(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        Self::new(gpu, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
    }

    pub fn for_image(gpu: &Gpu, size: UVec2) -> Self {
        Self::new(gpu, size, TextureFormat::Rgba8Unorm, TextureUsages::empty())
    }

    fn new(gpu: &Gpu, size: UVec2, format: TextureFormat, usage: TextureUsages) -> Self {
        let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { view: raw.create_view(&Default::default()), raw }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.raw.width(), self.raw.height())
    }

    /// Fills a rectangle from rows that are `stride` pixels apart.
    pub fn write(&self, gpu: &Gpu, corner: UVec2, size: UVec2, stride: u32, pixels: &[[u8; 4]]) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let place = wgpu::TexelCopyTextureInfo { origin, ..self.raw.as_image_copy() };
        gpu.traffic.add_bytes(size_of_val(pixels) as u64);
        gpu.queue.write_texture(place, pixels.as_flattened(), rows(stride), extent(size));
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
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

/// The layout of a texture and its sampler.
pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    gpu.bind_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[texture, sampler])
}

/// An image's pixels, and its texture with each sampler.
type Uploaded = (Weak<Vec<u8>>, [wgpu::BindGroup; 4]);

/// Binds textures for sampling, and uploads each image once.
pub struct Textures {
    layout: wgpu::BindGroupLayout,
    /// By filter, and then again repeating.
    samplers: [wgpu::Sampler; 4],
    /// By the address of the pixels, which the weak pointer keeps from being used again.
    images: HashMap<(usize, bool), Uploaded>,
    /// For sprites that name none.
    pub default_filter: Filter,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let samplers = std::array::from_fn(|index| {
            let filter = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear][index % 2];
            let beyond = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat][index / 2];
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: beyond,
                address_mode_v: beyond,
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        let layout = layout(gpu);
        Self { layout, samplers, images: HashMap::new(), default_filter: Filter::Linear }
    }

    pub fn bind(&self, gpu: &Gpu, texture: &Texture, filter: Filter) -> wgpu::BindGroup {
        self.bind_with(gpu, texture, &self.samplers[filter as usize])
    }

    fn bind_with(&self, gpu: &Gpu, texture: &Texture, sampler: &wgpu::Sampler) -> wgpu::BindGroup {
        let sampler = BindingResource::Sampler(sampler);
        gpu.bind(&self.layout, [BindingResource::TextureView(&texture.view), sampler])
    }

    pub fn bind_image(
        &mut self,
        gpu: &Gpu,
        image: &Image,
        Sampling { filter, repeats }: Sampling,
    ) -> Result<wgpu::BindGroup> {
        let key = (Arc::as_ptr(&image.rgba).addr(), image.is_premultiplied);
        let which = filter.unwrap_or(self.default_filter) as usize + 2 * usize::from(repeats);
        if let Some((_, bindings)) = self.images.get(&key) {
            return Ok(bindings[which].clone());
        }
        let (size, largest) = (image.size(), gpu.largest_texture());
        within("an image's width", size.x, 1, largest)?;
        within("an image's height", size.y, 1, largest)?;
        let texture = Texture::for_image(gpu, size);
        // Filtering straight alpha would drag the colour of clear pixels into the edges.
        let convert = |&pixel| if image.is_premultiplied { pixel } else { premultiply(pixel) };
        let premultiplied: Vec<_> = image.pixels().iter().map(convert).collect();
        texture.write(gpu, UVec2::ZERO, size, size.x, &premultiplied);
        let bindings = self.samplers.each_ref().map(|it| self.bind_with(gpu, &texture, it));
        let binding = bindings[which].clone();
        self.images.insert(key, (Arc::downgrade(&image.rgba), bindings));
        Ok(binding)
    }

    /// Frees the copies of images that no longer exist.
    pub fn end_frame(&mut self) {
        self.images.retain(|_, (image, _)| image.strong_count() > 0);
    }
}

fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(|level| ((u32::from(level) * u32::from(a) + 127) / 255) as u8);
    [r, g, b, a]
}

/// A texture, usually in the field's format, that follows the size asked of it.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub texture: Texture,
    bindings: [wgpu::BindGroup; 2],
}

impl Sheet {
    pub fn new(gpu: &Gpu, textures: &Textures, size: UVec2) -> Self {
        Self::with_format(gpu, textures, size, super::FIELD_FORMAT)
    }

    pub fn with_format(gpu: &Gpu, textures: &Textures, size: UVec2, format: TextureFormat) -> Self {
        let texture = Texture::for_target(gpu, size, format);
        let bindings = [Filter::Nearest, Filter::Linear].map(|f| textures.bind(gpu, &texture, f));
        Self { texture, bindings }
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
