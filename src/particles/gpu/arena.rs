//! The buffers that hold a [`Layout`]'s pages.

use wgpu::BufferUsages;

use super::layout::{Changes, Layout, Part, bytes_for};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, READ, WRITE};
use crate::particles::tables::Tables;

/// The layout of [`Page::for_writing`].
pub fn write_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[WRITE])
}

/// The layout of [`Page::for_reading`].
pub fn read_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::COMPUTE | wgpu::ShaderStages::VERTEX, &[READ])
}

pub struct Page {
    pub buffer: wgpu::Buffer,
    pub for_writing: wgpu::BindGroup,
    pub for_reading: wgpu::BindGroup,
}

impl Page {
    fn new(gpu: &Gpu, slots: u32) -> Result<Self> {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let buffer = gpu.buffer("particles", bytes_for(slots), usage);
        gpu.check()?;
        let [for_writing, for_reading] =
            [write_layout, read_layout].map(|it| gpu.bind_buffers(&it(gpu), [&buffer]));
        Ok(Self { buffer, for_writing, for_reading })
    }
}

pub struct Arena {
    pub layout: Layout,
    pages: Vec<Option<Page>>,
}

impl Arena {
    pub fn new(gpu: &Gpu) -> Self {
        Self { layout: Layout::new(gpu.largest_binding()), pages: Vec::new() }
    }

    pub fn page(&self, index: usize) -> &Page {
        self.pages[index].as_ref().expect("a page that has a part has a buffer")
    }

    /// Gives each emitter of `tables` its slots. Those of a new one are dead, and new extra ones are zero.
    pub fn arrange(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        tables: &Tables,
    ) -> Result<()> {
        let Changes { added, moved } = self.layout.arrange(tables);
        let sources: Vec<_> =
            moved.iter().map(|(from, _)| self.page(from.page).buffer.clone()).collect();
        self.pages.resize_with(self.layout.page_sizes().len(), || None);
        for (page, slots) in self.pages.iter_mut().zip(self.layout.page_sizes()) {
            page.take_if(|page| page.buffer.size() != bytes_for(slots));
        }
        for part in added {
            if self.pages[part.page].is_none() {
                let slots = self.layout.page_sizes().nth(part.page).unwrap_or(0);
                let page = Page::new(gpu, slots)
                    .map_err(|error| self.explain(gpu, error, slots, tables))?;
                self.pages[part.page] = Some(page);
            }
            let (offset, size) = part.with_extras().bytes();
            encoder.clear_buffer(&self.page(part.page).buffer, offset, Some(size));
        }
        for (source, parts) in sources.iter().zip(moved) {
            self.copy(gpu, encoder, source, parts);
        }
        Ok(())
    }

    /// By way of a third buffer, as the two may be one.
    fn copy(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        (from, to): (Part, Part),
    ) {
        let size = from.bytes().1;
        let spare =
            gpu.buffer("moving particles", size, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        for column in 0..=from.extra_slots {
            let [from_byte, to_byte] = [from, to].map(|it| it.column(column).bytes().0);
            encoder.copy_buffer_to_buffer(source, from_byte, &spare, 0, size);
            encoder.copy_buffer_to_buffer(&spare, 0, &self.page(to.page).buffer, to_byte, size);
        }
    }

    /// Says about how many particles would fit, when a page of `refused` slots did not.
    fn explain(&self, gpu: &Gpu, error: Error, refused: u32, tables: &Tables) -> Error {
        let Error::OutOfGpuMemory = error else { return error };
        let held: u64 = self.pages.iter().flatten().map(|page| page.buffer.size()).sum();
        let more = (1..8)
            .rev()
            .map(|eighths| bytes_for(refused / 8 * eighths))
            .find(|&it| gpu.has_room_for(it));
        Error::TooManyParticles {
            wanted: tables.emitters.iter().map(|emitter| u64::from(emitter.capacity)).sum(),
            fits: (held + more.unwrap_or(0)) / bytes_for(1),
            place: "the GPU's memory",
        }
    }
}
