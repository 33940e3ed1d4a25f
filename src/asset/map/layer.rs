//! Layers, and the cells of tile layers.

use std::collections::HashMap;

use glam::{IVec2, Vec2, ivec2};

use super::{Object, Properties};
use crate::effect::Blend;
use crate::math::{Color, Rect};
use crate::picture::Image;

/// One layer of a map. What its groups do to it is already in its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// How many groups it is inside.
    pub depth: u32,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// How far it is moved. Its objects' positions include this.
    pub offset: Vec2,
    /// How far it moves when the world moves by 1.
    pub parallax: Vec2,
    /// Its tint, with its opacity.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// Its own properties.
    pub properties: Properties,
    /// What is in it.
    pub content: Content,
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub enum Content {
    /// Tiles in cells.
    Tiles(TileLayer),
    /// Objects, in the order that they are drawn.
    Objects(Vec<Object>),
    /// One picture.
    Image(ImageLayer),
    /// The layers after it that are deeper.
    Group,
}

/// A layer that is one picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The picture, if one has been chosen.
    pub image: Option<Image>,
    /// Whether it repeats across, and down.
    pub repeats: [bool; 2],
}

/// A tile as it is placed: see [`Map::tile`](super::Map::tile).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(super) tile: u32,
    /// Whether it is mirrored from left to right.
    pub flips_x: bool,
    /// Whether it is mirrored from top to bottom.
    pub flips_y: bool,
    /// How far it is then turned clockwise, in twelfths of a turn.
    pub twelfths: u8,
}

impl Cell {
    /// How far it is turned, in radians.
    pub fn angle(self) -> f32 {
        f32::from(self.twelfths) * std::f32::consts::TAU / 12.0
    }

    /// The box that a picture of `size` stands in: it may be lying on its side.
    pub(crate) fn stance(self, size: Vec2) -> Vec2 {
        if self.twelfths == 3 { Vec2::new(size.y, size.x) } else { size }
    }
}

const CHUNK_BITS: i32 = 4;
const CHUNK: i32 = 1 << CHUNK_BITS;

/// Cells, kept in chunks so that empty space costs nothing.
#[derive(Clone, Debug, Default)]
pub struct TileLayer {
    chunks: HashMap<IVec2, Box<[Option<Cell>; (CHUNK * CHUNK) as usize]>>,
    extent: Option<[IVec2; 2]>,
    /// The box round all of its pictures, from the top left corner of their cells' boxes.
    pub(crate) reach: Option<Rect>,
}

fn place(at: IVec2) -> (IVec2, usize) {
    let within = at & (CHUNK - 1);
    (at >> CHUNK_BITS, (within.y * CHUNK + within.x) as usize)
}

impl TileLayer {
    /// What is in a cell.
    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let (chunk, index) = place(at);
        self.chunks.get(&chunk)?[index]
    }

    /// Changes a cell. The tile should be no larger than those that the layer was read with.
    pub fn set(&mut self, at: IVec2, cell: Option<Cell>) {
        let (chunk, index) = place(at);
        self.chunks.entry(chunk).or_insert_with(|| Box::new([None; _]))[index] = cell;
        if cell.is_some() {
            self.extent =
                Some(self.extent.map_or([at; 2], |[min, max]| [min.min(at), max.max(at)]));
        }
    }

    /// The least and the greatest column and row that have held a tile.
    pub fn extent(&self) -> Option<[IVec2; 2]> {
        self.extent
    }

    /// Every cell that has a tile, in an order that is the same on every machine.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let mut chunks: Vec<_> = self.chunks.iter().collect();
        chunks.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        chunks.into_iter().flat_map(|(&chunk, cells)| {
            let at = move |index| chunk * CHUNK + ivec2(index % CHUNK, index / CHUNK);
            (0..).zip(cells.iter()).filter_map(move |(index, cell)| Some((at(index), (*cell)?)))
        })
    }
}
