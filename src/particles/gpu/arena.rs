//! Where particles live on the GPU: pages, each shared by any number of emitters.
//!
//! A page is one buffer and one dispatch, so counts past either limit simply take more pages. An
//! emitter is cut into parts of one full page each, and a last, smaller part.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use crate::error::Result;
use crate::gpu::{Gpu, READ, WRITE};
use crate::particles::tables::{BYTES_PER_PARTICLE, EmitterRow, LANES, Tables};

/// Large enough to fill any GPU, and small enough to keep the contact marks of a page small.
const LARGEST_PAGE: u32 = 1 << 20;
/// Blocks that one workgroup takes.
const WORKGROUP_BLOCKS: u32 = 8;
/// Small emitters share a page of this many slots.
const SHARED_PAGE: u32 = 1 << 17;

/// A run of one emitter's slots: the twin of `Part` in `shaders/sim/arena.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Part {
    pub first_slot: u32,
    /// A whole number of blocks.
    pub slots: u32,
    pub first_id: u32,
    /// Its emitter's row in the tables.
    pub emitter: u32,
}

impl Part {
    pub fn end(&self) -> u32 {
        self.first_slot + self.slots
    }

    /// Its offset and size in the page's buffer.
    pub fn bytes(&self) -> (u64, u64) {
        (bytes_for(self.first_slot), bytes_for(self.slots))
    }
}

fn bytes_for(slots: u32) -> u64 {
    u64::from(slots) * BYTES_PER_PARTICLE
}

/// The layout of [`Page::for_writing`].
pub fn write_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[WRITE, READ])
}

/// The layout of [`Page::for_reading`].
pub fn read_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::COMPUTE | wgpu::ShaderStages::VERTEX, &[READ, READ])
}

pub struct Page {
    pub blocks: wgpu::Buffer,
    /// By slot, each with its emitter's serial.
    pub parts: Vec<(u64, Part)>,
    slots: u32,
    /// The blocks and the parts, for shaders that change the blocks and for those that do not.
    bindings: Option<[wgpu::BindGroup; 2]>,
}

impl Page {
    pub fn for_writing(&self) -> &wgpu::BindGroup {
        &self.bindings.as_ref().expect("a page is bound when it is arranged")[0]
    }

    pub fn for_reading(&self) -> &wgpu::BindGroup {
        &self.bindings.as_ref().expect("a page is bound when it is arranged")[1]
    }

    pub fn emitters<'a>(&self, tables: &'a Tables) -> impl Iterator<Item = &'a EmitterRow> {
        self.parts.iter().map(|(_, part)| &tables.emitters[part.emitter as usize])
    }

    /// Workgroups that cover all of its parts.
    pub fn workgroups(&self) -> u32 {
        self.parts
            .last()
            .map_or(0, |(_, part)| part.end().div_ceil(WORKGROUP_BLOCKS * LANES as u32))
    }

    /// The index in `parts`, and the first slot, of the first gap that holds `slots`.
    fn gap_for(&self, slots: u32) -> Option<(usize, u32)> {
        let starts = std::iter::once(0).chain(self.parts.iter().map(|(_, part)| part.end()));
        let ends = self.parts.iter().map(|(_, part)| part.first_slot).chain([self.slots]);
        let mut gaps = starts.zip(ends).enumerate();
        gaps.find(|(_, (start, end))| end - start >= slots).map(|(index, gap)| (index, gap.0))
    }
}

pub struct Arena {
    /// An emitter's parts are in the order of their ids, which is what keeps hits in that order.
    pub pages: Vec<Page>,
    pub page_slots: u32,
    write_layout: wgpu::BindGroupLayout,
    read_layout: wgpu::BindGroupLayout,
    /// The emitters that have been given room.
    serials: Vec<u64>,
}

impl Arena {
    pub fn new(gpu: &Gpu) -> Self {
        let dispatchable = gpu.device.limits().max_compute_workgroups_per_dimension;
        let blocks = (gpu.largest_binding() / bytes_for(LANES as u32)).min(dispatchable.into());
        Self {
            pages: Vec::new(),
            page_slots: (blocks.max(1) * LANES as u64).min(LARGEST_PAGE.into()) as u32,
            write_layout: write_layout(gpu),
            read_layout: read_layout(gpu),
            serials: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.pages.clear();
        self.serials.clear();
    }

    pub fn slots(&self) -> u64 {
        self.pages.iter().map(|page| u64::from(page.slots)).sum()
    }

    pub fn parts_of(&self, serial: u64) -> impl Iterator<Item = (&Page, &Part)> {
        self.pages.iter().flat_map(move |page| {
            page.parts.iter().filter(move |(owner, _)| *owner == serial).map(move |p| (page, &p.1))
        })
    }

    /// Frees the room of emitters that have gone and finds room for new ones.
    pub fn arrange(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        tables: &Tables,
    ) -> Result<()> {
        if self.serials == tables.serials {
            return Ok(());
        }
        for page in &mut self.pages {
            page.parts.retain(|&(serial, _)| tables.index_of(serial).is_some());
        }
        self.pages.retain(|page| !page.parts.is_empty());
        let newest = self.serials.last().copied();
        for (&serial, emitter) in tables.serials.iter().zip(&tables.emitters) {
            if Some(serial) > newest {
                self.place(gpu, encoder, serial, emitter.capacity)?;
            }
        }
        self.serials.clone_from(&tables.serials);
        self.bind(gpu, tables);
        Ok(())
    }

    fn place(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        serial: u64,
        capacity: u32,
    ) -> Result<()> {
        let mut first_page = 0;
        for first_id in (0..capacity).step_by(self.page_slots as usize) {
            let slots = (capacity - first_id).min(self.page_slots).next_multiple_of(LANES as u32);
            let mut pages = self.pages.iter().enumerate().skip(first_page);
            let (page, (index, first_slot)) =
                match pages.find_map(|(number, page)| Some((number, page.gap_for(slots)?))) {
                    Some(found) => found,
                    None => (self.add_page(gpu, slots)?, (0, 0)),
                };
            let part = Part { first_slot, slots, first_id, emitter: 0 };
            let (offset, size) = part.bytes();
            encoder.clear_buffer(&self.pages[page].blocks, offset, Some(size));
            self.pages[page].parts.insert(index, (serial, part));
            first_page = page + 1;
        }
        Ok(())
    }

    fn add_page(&mut self, gpu: &Gpu, least_slots: u32) -> Result<usize> {
        let slots = least_slots.max(SHARED_PAGE.min(self.page_slots));
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let blocks = gpu.buffer("particles", bytes_for(slots), usage);
        gpu.check()?;
        self.pages.push(Page { blocks, parts: Vec::new(), slots, bindings: None });
        Ok(self.pages.len() - 1)
    }

    fn bind(&mut self, gpu: &Gpu, tables: &Tables) {
        for page in &mut self.pages {
            for (serial, part) in &mut page.parts {
                part.emitter = tables.index_of(*serial).expect("other parts were freed") as u32;
            }
            let rows: Vec<Part> = page.parts.iter().map(|&(_, part)| part).collect();
            // Exactly sized, because the shaders search all of it.
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
            let parts = gpu.buffer("parts", size_of_val(rows.as_slice()) as u64, usage);
            gpu.queue.write_buffer(&parts, 0, bytemuck::cast_slice(&rows));
            let layouts = [&self.write_layout, &self.read_layout];
            page.bindings = Some(layouts.map(|l| gpu.bind_buffers(l, [&page.blocks, &parts])));
        }
    }
}
