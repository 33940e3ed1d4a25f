use std::ops::Range;

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::gpu::{Gpu, GrowingBuffer};

/// Any number of instances, in as many buffers as that takes.
#[derive(Default)]
pub struct InstanceBuffer {
    chunks: Vec<GrowingBuffer>,
}

impl InstanceBuffer {
    /// Even as gradients, with room to grow, these fit in the 256 MiB that every adapter allows.
    const CHUNK: usize = 1 << 20;

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, instances: &[T]) {
        for (index, chunk) in instances.chunks(Self::CHUNK).enumerate() {
            if index == self.chunks.len() {
                self.chunks.push(GrowingBuffer::new(gpu, "instances", BufferUsages::VERTEX));
            }
            self.chunks[index].write(gpu, chunk);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, items: &Range<usize>) {
        for (chunk, first) in self.chunks.iter().zip((0..).step_by(Self::CHUNK)) {
            let within = |item: usize| item.saturating_sub(first).min(Self::CHUNK) as u32;
            let instances = within(items.start)..within(items.end);
            if !instances.is_empty() {
                pass.set_vertex_buffer(0, chunk.slice(..));
                pass.draw(0..4, instances);
            }
        }
    }
}
