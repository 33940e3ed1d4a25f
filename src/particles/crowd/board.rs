//! Lays a board over an area.

use glam::{IVec2, UVec2, Vec2};

use crate::kernels::{Board, CELL, ONE};
use crate::limits::WORLD;
use crate::math::Rect;
use crate::math::fixed::to_float;

/// Boards that have sums are swept whole on each tick. Those with marks are not, and can be finer.
pub const MOST_NODES: u32 = 1 << 20;
pub const MOST_CELLS: u32 = 1 << 22;

/// The cells before the bounds, and those on both sides: room for a scattered place, its corners and their slopes.
const LEAD: i32 = 2;
const MARGINS: u32 = 8;

/// Its cells are at least `cell` wide, and there are at most `most`. They stay where they are in the world, however
/// the area or the `origin` moves.
pub fn board(area: Rect, cell: f32, most: u32, origin: IVec2) -> Board {
    let held = |it: Vec2| it.clamp(Vec2::splat(-WORLD), Vec2::splat(WORLD)).as_ivec2();
    let low = held(area.min.floor());
    let high = held(area.max.ceil()).max(low);
    // Each pixel has a whole number of places, which keeps a shift of the origin exact.
    let size_for = |places: u32| (high - low).as_uvec2() * places / CELL as u32 + MARGINS;
    let mut places = ((CELL as f32 / cell.max(1.0)) as u32).max(1);
    while size_for(places).element_product() > most {
        places = places * 7 / 8;
    }
    let (UVec2 { x: columns, y: rows }, places) = (size_for(places), places as i32);
    Board {
        low: low * ONE,
        high: high * ONE,
        start: (low.wrapping_add(origin).wrapping_mul(IVec2::splat(places)) & (CELL - 1))
            + LEAD * CELL,
        fineness: places * (ONE / CELL),
        columns,
        rows,
        cell: CELL * ONE / places,
        ..Default::default()
    }
}

impl Board {
    pub fn cells(&self) -> u32 {
        self.columns * self.rows
    }

    /// The width of a cell, in pixels.
    pub fn width(&self) -> f32 {
        to_float(self.cell)
    }
}
