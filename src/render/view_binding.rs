use bytemuck::Pod;
use wgpu::{BindingResource, BufferUsages};

use super::light::LightMap;
use super::pipeline::view_layout;
use super::textures::{Sampler, Sheet, Textures};
use crate::gpu::{Gpu, GrowingBuffer};

/// A uniform, bound together with a light map.
pub struct ViewBinding {
    uniform: GrowingBuffer,
    /// The binding, and the light that it has.
    bound: Option<(wgpu::BindGroup, wgpu::TextureView)>,
}

impl ViewBinding {
    pub fn new(gpu: &Gpu) -> Self {
        Self { uniform: GrowingBuffer::new(gpu, "view", BufferUsages::UNIFORM), bound: None }
    }

    /// `blank` stands in for a light map where there is none.
    pub fn write<T: Pod>(
        &mut self,
        (gpu, textures, blank): (&Gpu, &Textures, &Sheet),
        row: T,
        light: Option<&LightMap>,
    ) {
        self.uniform.write(gpu, &[row]);
        let [light, directions] =
            light.map_or([blank; 2], |it| [&it.light, &it.directions]).map(|it| &it.texture.view);
        if self.bound.as_ref().is_none_or(|it| it.1 != *light) {
            let resources = [
                self.uniform.as_entire_binding(),
                BindingResource::TextureView(light),
                BindingResource::Sampler(textures.sampler(Sampler::Linear, false)),
                BindingResource::TextureView(directions),
            ];
            self.bound = Some((gpu.bind(&view_layout(gpu), resources), light.clone()));
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, self.bound.as_ref().map(|it| &it.0), &[]);
    }
}
