//! Builds the tiles that a map uses, each once.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use tiled::{FillMode, ObjectAlignment as Alignment, TileRenderSize, Tileset};

use super::sources::Sources;
use super::{Cell, Lattice, Orientation, Properties, Tile};
use crate::asset::Clip;
use crate::error::Result;
use crate::picture::{Image, Sprite};

/// The fourth flag of a gid, which the crate takes for a part of the number.
const THIRD_TURN: u32 = 1 << 28;

pub struct Tilesets<'a> {
    pub sources: Sources<'a>,
    pub tiles: Vec<Tile>,
    /// The map's own, each with its first gid.
    pub listed: Vec<(&'a Tileset, u32)>,
    pub lattice: Lattice,
    /// By the tileset's address, and the id in it.
    known: HashMap<(usize, u32), u32>,
}

impl<'a> Tilesets<'a> {
    pub fn new(sources: Sources<'a>, listed: Vec<(&'a Tileset, u32)>, lattice: Lattice) -> Self {
        Self { sources, tiles: Vec::new(), listed, lattice, known: HashMap::new() }
    }

    /// The tileset and the id that the crate should have found, and whether that flag is set.
    pub fn untangle(&self, tileset: usize, id: u32) -> (&'a Tileset, u32, bool) {
        let gid = self.listed[tileset].1.wrapping_add(id);
        let plain = gid & !THIRD_TURN;
        let owner =
            self.listed.iter().filter(|(_, first)| *first <= plain).max_by_key(|(_, first)| *first);
        let (owner, first) = owner.copied().unwrap_or(self.listed[tileset]);
        (owner, plain.wrapping_sub(first), gid != plain)
    }

    /// `flags` are the gid's: horizontal, vertical, diagonal, and a third of a turn.
    pub fn cell(&mut self, tileset: &Tileset, id: u32, flags: [bool; 4]) -> Result<Cell> {
        let key = (std::ptr::from_ref(tileset).addr(), id);
        let tile = match self.known.get(&key) {
            Some(&known) => known,
            None => {
                let tile = self.build(tileset, id)?;
                self.tiles.push(tile);
                *self.known.entry(key).or_insert(self.tiles.len() as u32 - 1)
            }
        };
        let (flips_x, flips_y, twelfths) = match (self.lattice.orientation, flags) {
            (Orientation::Hexagonal, [x, y, sixth, third]) => {
                (x, y, 2 * u8::from(sixth) + 4 * u8::from(third))
            }
            // A flip about the diagonal is a flip and a quarter turn.
            (_, [x, y, true, _]) => (y, !x, 3),
            (_, [x, y, false, _]) => (x, y, 0),
        };
        Ok(Cell { tile, flips_x, flips_y, twelfths })
    }

    fn build(&mut self, tileset: &Tileset, id: u32) -> Result<Tile> {
        let data = tileset.get_tile(id);
        let own = self.sprite(tileset, id)?;
        let frames = data.as_ref().and_then(|it| it.animation.as_ref()).into_iter().flatten();
        let frames =
            frames.map(|it| Ok((self.sprite(tileset, it.tile_id)?, it.duration as f32 / 1_000.0)));
        let frames = frames.collect::<Result<Vec<_>>>()?;

        let (natural, cell) = (own.size().as_vec2(), self.lattice.cell.as_vec2());
        let offset = IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2();
        let (size, inset) = match (tileset.tile_render_size, tileset.fill_mode) {
            (TileRenderSize::Tile, _) => (natural, Vec2::ZERO),
            (TileRenderSize::Grid, FillMode::Stretch) => (cell, Vec2::ZERO),
            (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
                let fitted = natural * (cell / natural).min_element();
                (fitted, (cell - fitted) * vec2(0.5, -0.5))
            }
        };
        Ok(Tile {
            class: data.as_ref().map(|it| it.user_type.clone()).unwrap_or_default(),
            properties: Properties(data.map(|it| it.properties.clone()).unwrap_or_default()),
            clip: Clip::new(frames).unwrap_or_else(|| own.into()),
            size,
            offset: offset * size / natural + inset,
        })
    }

    fn sprite(&mut self, tileset: &Tileset, id: u32) -> Result<Sprite> {
        let found = match (&tileset.image, tileset.get_tile(id)) {
            (Some(sheet), _) => cut(tileset, self.sources.image(sheet)?, id),
            (None, Some(tile)) => match (&tile.image, &tile.image_rect) {
                (Some(image), Some(part)) => {
                    let whole = Sprite::from(self.sources.image(image)?);
                    let corner = IVec2::new(part.x, part.y).max(IVec2::ZERO).as_uvec2();
                    let size = IVec2::new(part.width, part.height);
                    Some(if size.min_element() > 0 {
                        whole.part(corner, size.as_uvec2())
                    } else {
                        whole
                    })
                }
                _ => None,
            },
            (None, None) => None,
        };
        // Maps keep tiles that were later taken out of their tileset, and Tiled opens them.
        Ok(found.unwrap_or_else(|| {
            log::warn!("the tileset {:?} has no tile {id}, so it is left blank", tileset.name);
            Image::from_fn(UVec2::ONE, |_| [0; 4]).into()
        }))
    }
}

fn cut(tileset: &Tileset, sheet: Image, id: u32) -> Option<Sprite> {
    let (size, spacing) =
        (uvec2(tileset.tile_width, tileset.tile_height), UVec2::splat(tileset.spacing));
    let pitch = size.saturating_add(spacing);
    let counts =
        sheet.size().saturating_sub(UVec2::splat(tileset.margin)).saturating_add(spacing) / pitch;
    let place = uvec2(id.checked_rem(counts.x)?, id / counts.x);
    (place.y < counts.y).then(|| Sprite::from(sheet).part(tileset.margin + place * pitch, size))
}

/// The point of a tile object that is at its position.
pub fn anchor(tileset: &Tileset, orientation: Orientation) -> Vec2 {
    match tileset.object_alignment {
        Alignment::TopLeft => vec2(0.0, 0.0),
        Alignment::Top => vec2(0.5, 0.0),
        Alignment::TopRight => vec2(1.0, 0.0),
        Alignment::Left => vec2(0.0, 0.5),
        Alignment::Center => vec2(0.5, 0.5),
        Alignment::Right => vec2(1.0, 0.5),
        Alignment::Bottom => vec2(0.5, 1.0),
        Alignment::Unspecified if orientation == Orientation::Isometric => vec2(0.5, 1.0),
        Alignment::Unspecified | Alignment::BottomLeft => vec2(0.0, 1.0),
        Alignment::BottomRight => vec2(1.0, 1.0),
    }
}
