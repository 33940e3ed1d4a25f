use glam::UVec2;

use super::textures::{Texture, copy_stride, rows};
use crate::error::{Result, within};
use crate::gpu::{Gpu, Readback};
use crate::picture::Image;

/// A target that is not a window.
pub struct Offscreen(Texture);

impl Offscreen {
    /// `format` is 8-bit RGBA or BGRA.
    pub fn new(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Result<Self> {
        within("the target's width", size.x, 1, gpu.largest_texture())?;
        within("the target's height", size.y, 1, gpu.largest_texture())?;
        Ok(Self(Texture::for_target(gpu, size, format)))
    }

    pub fn texture(&self) -> &wgpu::Texture {
        &self.0.raw
    }

    pub async fn read(&self, gpu: &Gpu) -> Result<Image> {
        let (texture, size) = (&self.0.raw, self.0.size());
        let stride = copy_stride(size.x);
        let mut encoder = gpu.encoder();
        let mut readback = Readback::new(gpu);
        let buffer = readback.begin(gpu, &encoder, u64::from(stride * size.y) * 4);
        let arrival = wgpu::TexelCopyBufferInfo { buffer, layout: rows(stride) };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), arrival, texture.size());
        gpu.queue.submit([encoder.finish()]);

        let is_bgra = texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let to_image = |bytes: &[u8]| {
            Image::from_fn(size, |at| {
                let [x, g, z, _] = bytes.as_chunks().0[(at.y * stride + at.x) as usize];
                if is_bgra { [z, g, x, 255] } else { [x, g, z, 255] }
            })
        };
        readback.read(gpu, to_image).await
    }
}
