//! Keeps glyphs in the pages that sprites are in, so that text can share their draw calls.

use glam::{UVec2, Vec2, Vec4, ivec2};
use guillotiere::{SimpleAtlasAllocator, size2};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;

use super::layout::Face;
use super::raster::{GlyphKey, rasterize};
use crate::render::pages::{Block, PageId, Pages};

/// Glyphs are packed tightly into squares of this size, which the pages give out.
const SLAB: u32 = 512;
/// Glyphs that are no longer drawn are dropped only when there are more slabs than this.
const FEW_SLABS: usize = 16;

#[derive(Default)]
pub struct Glyphs {
    context: ScaleContext,
    /// `None` for a glyph with no ink.
    placed: FxHashMap<GlyphKey, Option<Placed>>,
    slabs: Vec<(Block, SimpleAtlasAllocator)>,
    /// How many slabs the first frame took after they were last emptied.
    needed: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub page: PageId,
    pub has_color: bool,
    pub corners: Vec4,
    /// From the pen to its middle, and half its size.
    pub center: Vec2,
    pub extent: Vec2,
}

impl Glyphs {
    #[inline]
    pub fn place(&mut self, pages: &mut Pages, face: &Face, key: GlyphKey) -> Option<Placed> {
        match self.placed.get(&key) {
            Some(&placed) => placed,
            None => {
                let placed = self.add(pages, face, key);
                self.placed.insert(key, placed);
                placed
            }
        }
    }

    #[cold]
    fn add(&mut self, pages: &mut Pages, face: &Face, key: GlyphKey) -> Option<Placed> {
        let raster = rasterize(&mut self.context, face, key)?;
        let (page, corner) = self.find_room(pages, raster.size)?;
        pages.write(page, 0, corner, raster.size, &raster.pixels);
        let extent = raster.size.as_vec2() / 2.0;
        let corners = Vec4::from((corner.as_vec2(), (corner + raster.size).as_vec2()));
        Some(Placed {
            page,
            has_color: raster.has_color,
            corners,
            center: raster.bearing.as_vec2() + extent,
            extent,
        })
    }

    fn find_room(&mut self, pages: &mut Pages, size: UVec2) -> Option<(PageId, UVec2)> {
        let within = |(block, space): &mut (Block, SimpleAtlasAllocator)| {
            let room = space.allocate(size2(size.x as i32, size.y as i32))?;
            Some((block.page, block.corner + ivec2(room.min.x, room.min.y).as_uvec2()))
        };
        self.slabs.iter_mut().rev().take(4).find_map(within).or_else(|| {
            let slab = size.max(UVec2::splat(SLAB));
            let space = SimpleAtlasAllocator::new(size2(slab.x as i32, slab.y as i32));
            within(self.slabs.push_mut((pages.allocate(slab).ok()?, space)))
        })
    }

    /// Starts afresh if it has grown far beyond what a frame needs.
    pub fn end_frame(&mut self, pages: &mut Pages) {
        if self.slabs.len() > FEW_SLABS.max(2 * *self.needed.get_or_insert(self.slabs.len())) {
            self.clear(pages);
        }
    }

    pub fn clear(&mut self, pages: &mut Pages) {
        self.slabs.drain(..).for_each(|(block, _)| pages.free(block));
        self.placed.clear();
        self.needed = None;
    }
}
