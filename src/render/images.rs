//! The GPU's copies of images, and their mipmaps.

use std::borrow::Cow;
use std::sync::{Arc, Weak};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::pages::{Block, Pages};
use super::textures::premultiply;
use crate::error::Result;
use crate::picture::Image;

#[derive(Default)]
pub struct Images {
    /// By each one's identity, and whether it repeats.
    all: FxHashMap<(usize, bool), Uploaded>,
    /// It stands in for an image with no pixels.
    clear: Option<Image>,
}

struct Uploaded {
    /// It keeps the identity from being used again.
    pixels: Weak<Vec<u8>>,
    block: Block,
    has_mipmaps: bool,
}

impl Images {
    /// Where `image` is. It is uploaded on first use, and its mipmaps when they are first needed.
    pub fn place(
        &mut self,
        pages: &mut Pages,
        image: &Image,
        repeats: bool,
        needs_mipmaps: bool,
    ) -> Result<Block> {
        if image.pixels().is_empty() {
            let clear =
                self.clear.get_or_insert_with(|| Image::from_fn(UVec2::ONE, |_| [0; 4])).clone();
            return self.place(pages, &clear, repeats, needs_mipmaps);
        }
        let key = (image.identity(), repeats);
        let uploaded = match self.all.get_mut(&key) {
            Some(known) => known,
            None => {
                let block = if repeats {
                    pages.allocate_repeating(image.size())
                } else {
                    pages.allocate(image.size())
                }?;
                pages.write(block.page, 0, block.corner, image.size(), &premultiplied(image));
                self.all.entry(key).or_insert(Uploaded {
                    pixels: Arc::downgrade(&image.rgba),
                    block,
                    has_mipmaps: false,
                })
            }
        };
        let Block { page, corner, .. } = uploaded.block;
        if needs_mipmaps && !std::mem::replace(&mut uploaded.has_mipmaps, true) {
            let (mut size, mut pixels) = (image.size(), premultiplied(image));
            for level in 1..pages.texture(page).raw.mip_level_count() {
                (size, pixels) = ((size / 2).max(UVec2::ONE), halved(size, &pixels).into());
                pages.write(page, level, corner >> level, size, &pixels);
            }
        }
        Ok(uploaded.block)
    }

    /// Frees the copies of images that no longer exist.
    pub fn end_frame(&mut self, pages: &mut Pages) {
        self.all
            .extract_if(|_, it| it.pixels.strong_count() == 0)
            .for_each(|(_, it)| pages.free(it.block));
    }
}

/// Filtering straight alpha would drag the colour of clear pixels into the edges.
fn premultiplied(image: &Image) -> Cow<'_, [[u8; 4]]> {
    if image.is_premultiplied {
        image.pixels().into()
    } else {
        image.pixels().iter().copied().map(premultiply).collect()
    }
}

/// The mean of each square of four. An odd last row or column is dropped, unless it is the only one.
fn halved(size: UVec2, pixels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let ([width, height], [columns, rows]) =
        (size.to_array().map(|it| it as usize), (size / 2).max(UVec2::ONE).to_array());
    let mut smaller = Vec::with_capacity((columns * rows) as usize);
    for row in 0..rows as usize {
        let [upper, lower] =
            [0, 1].map(|down| &pixels[(2 * row + down).min(height - 1) * width..][..width]);
        smaller.extend((0..columns as usize).map(|column| {
            let (left, right) = (2 * column, (2 * column + 1).min(width - 1));
            let four = [upper[left], upper[right], lower[left], lower[right]];
            std::array::from_fn(|channel| {
                ((four.iter().map(|it| u16::from(it[channel])).sum::<u16>() + 2) / 4) as u8
            })
        }));
    }
    smaller
}
