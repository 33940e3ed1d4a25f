//! Large textures that images and glyphs are packed into as they are first drawn, so that any of them can
//! share a draw call. There is one page, which grows, until that is as large as the adapter allows.

use glam::{UVec2, ivec2};
use guillotiere::{AllocId, AtlasAllocator, Size, size2};
use slotmap::SlotMap;

use super::textures::{Sampler, Texture, Textures, extent};
use crate::error::{Result, within};
use crate::gpu::Gpu;
use crate::kernels::MIPMAP_LEVELS;
use crate::limits::SIDE;

/// Room is given out in squares of this many pixels, so that no pixel of a mipmap is shared.
const CELL: u32 = 1 << (MIPMAP_LEVELS - 1);
/// A shared page's sides are multiples of this.
const STEP: u32 = 512;
/// An image with a longer side has a page to itself.
const LONGEST_SHARED: u32 = 4_096;
/// Pages of up to this many pixels are kept however empty they become.
const SMALL: u64 = 2_048 * 2_048;

slotmap::new_key_type! {
    pub struct PageId;
}

/// A part of a page.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub page: PageId,
    pub corner: UVec2,
    /// Its allocation and its pixels, unless it is the whole page.
    room: Option<(AllocId, u64)>,
}

struct Page {
    texture: Texture,
    bindings: [wgpu::BindGroup; 3],
    /// In cells, if it is shared.
    space: Option<AtlasAllocator>,
}

pub struct Pages {
    gpu: Gpu,
    textures: Textures,
    all: SlotMap<PageId, Page>,
    /// The pixels that are given out of shared pages, and the most that have been.
    used: u64,
    peak: u64,
}

fn cells_of(pixels: UVec2) -> Size {
    size2(pixels.x.div_ceil(CELL) as i32, pixels.y.div_ceil(CELL) as i32)
}

impl Pages {
    pub fn new(gpu: &Gpu, textures: &Textures) -> Self {
        Self {
            gpu: gpu.clone(),
            textures: textures.clone(),
            all: SlotMap::default(),
            used: 0,
            peak: 0,
        }
    }

    /// A page may have grown since a block was given out, so this is asked for only when drawing.
    pub fn binding(&self, page: PageId, sampler: Sampler) -> &wgpu::BindGroup {
        &self.all[page].bindings[sampler as usize]
    }

    pub fn texture(&self, page: PageId) -> &Texture {
        &self.all[page].texture
    }

    pub fn write(&self, page: PageId, level: u32, corner: UVec2, size: UVec2, pixels: &[[u8; 4]]) {
        self.texture(page).write(&self.gpu, (level, corner), size, size.x, pixels);
    }

    pub fn allocate(&mut self, size: UVec2) -> Result<Block> {
        self.check(size)?;
        let largest = self.gpu.largest_texture().min(SIDE);
        let padded = size.map(|side| side.next_multiple_of(CELL));
        if padded.max_element() > LONGEST_SHARED.min(largest) {
            return Ok(self.add_whole(padded.min(UVec2::splat(self.gpu.largest_texture())), false));
        }
        let pixels = u64::from(padded.element_product());
        self.used += pixels;
        self.peak = self.peak.max(self.used);
        loop {
            let mut spaces =
                self.all.iter_mut().filter_map(|(id, it)| Some((id, it.space.as_mut()?)));
            if let Some((page, room)) =
                spaces.find_map(|(id, space)| Some((id, space.allocate(cells_of(size))?)))
            {
                let corner = ivec2(room.rectangle.min.x, room.rectangle.min.y).as_uvec2() * CELL;
                return Ok(Block { page, corner, room: Some((room.id, pixels)) });
            }
            let least = size.map(|side| side.next_multiple_of(STEP).min(largest));
            let can_grow =
                |page: &Page| page.space.is_some() && page.texture.size().min_element() < largest;
            if let Some((page, now)) =
                self.all.iter().find(|it| can_grow(it.1)).map(|(id, it)| (id, it.texture.size()))
            {
                // Its shorter side gains room for the block, or half as much again, so that it is not copied often.
                let more = least.max((now / 2).map(|side| side.next_multiple_of(STEP)));
                let grown = now + more * if now.y < now.x { UVec2::Y } else { UVec2::X };
                self.grow(page, grown.clamp(least, UVec2::splat(largest)));
            } else {
                let page = self.page(least, false, Some(AtlasAllocator::new(cells_of(least))));
                self.all.insert(page);
            }
        }
    }

    /// A page of just this size, which repeats when it is sampled.
    pub fn allocate_repeating(&mut self, size: UVec2) -> Result<Block> {
        self.check(size).map(|()| self.add_whole(size, true))
    }

    pub fn free(&mut self, Block { page, room, .. }: Block) {
        match room.zip(self.all[page].space.as_mut()) {
            Some(((id, pixels), space)) => {
                space.deallocate(id);
                self.used -= pixels;
            }
            None => _ = self.all.remove(page),
        }
    }

    /// Whether the shared pages are large and mostly empty, as after a level has been left.
    pub fn is_wasteful(&self) -> bool {
        self.peak > SMALL && self.used < self.peak / 4
    }

    /// Drops every page. Each block must have been freed or forgotten.
    pub fn clear(&mut self) {
        self.all.clear();
        (self.used, self.peak) = (0, 0);
    }

    fn check(&self, size: UVec2) -> Result<()> {
        within("an image's width", size.x, 1, self.gpu.largest_texture())?;
        within("an image's height", size.y, 1, self.gpu.largest_texture()).map(drop)
    }

    fn page(&self, size: UVec2, repeats: bool, space: Option<AtlasAllocator>) -> Page {
        let texture =
            Texture::for_images(&self.gpu, size, MIPMAP_LEVELS.min(size.max_element().ilog2() + 1));
        Page { bindings: self.textures.bind(&self.gpu, &texture, repeats), texture, space }
    }

    fn add_whole(&mut self, size: UVec2, repeats: bool) -> Block {
        let page = self.page(size, repeats, None);
        Block { page: self.all.insert(page), corner: UVec2::ZERO, room: None }
    }

    /// Everything in it keeps its place.
    fn grow(&mut self, id: PageId, size: UVec2) {
        let mut space = self.all[id].space.take();
        space.iter_mut().for_each(|it| it.grow(cells_of(size)));
        let (grown, mut encoder) = (self.page(size, false, space), self.gpu.encoder());
        let (from, to) = (self.texture(id), &grown.texture);
        for level in 0..MIPMAP_LEVELS {
            encoder.copy_texture_to_texture(
                from.at(level, UVec2::ZERO),
                to.at(level, UVec2::ZERO),
                extent(from.size() >> level),
            );
        }
        self.gpu.queue.submit([encoder.finish()]);
        self.all[id] = grown;
    }
}
