//! Roughly how far each cell of a level is from its goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use motefield::math::{IVec2, ivec2};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

use crate::games::ledge::level::Level;
use crate::games::ledge::stream::Element;
use crate::games::ledge::things::Kind;
use crate::games::ledge::world::World;

/// How high the hero gets above whatever holds it up, in pixels.
const JUMP: f32 = 60.0;
/// What a step costs, in steps, where nothing holds the hero up.
const UPWARDS: u32 = 40;
const ACROSS: u32 = 2;
const BRICK: u32 = 2;

pub struct Terrain {
    grid: TileGrid,
    /// In pixels, by cell.
    distances: Vec<u32>,
}

fn index(grid: &TileGrid, cell: IVec2) -> Option<usize> {
    let (cell, size) = (cell.as_uvec2(), grid.size());
    cell.cmplt(size).all().then(|| (cell.y * size.x + cell.x) as usize)
}

impl Terrain {
    pub fn new(level: &Level) -> Self {
        let grid = level.grid.clone();
        let is_held = held_cells(level);
        let mut distances = vec![u32::MAX; is_held.len()];
        let goals = level.things.iter().filter(|thing| thing.kind == Kind::Goal);
        let feet =
            goals.map(|goal| grid.cell_at(vec2(goal.area.center().x, goal.area.max.y - 1.0)));
        let mut open: BinaryHeap<_> = feet.map(|cell| Reverse((0, cell.to_array()))).collect();
        while let Some(Reverse((distance, cell))) = open.pop() {
            let cell = IVec2::from(cell);
            let is_brick = level.bricks.contains_key(&cell);
            let is_wall = (grid.get(cell) == Solidity::Solid && !is_brick)
                || level.has_spikes_in(grid.area(cell));
            let Some(here) =
                index(&grid, cell).filter(|&here| distance < distances[here] && !is_wall)
            else {
                continue;
            };
            distances[here] = distance;
            // Each of these is a step that ends in this cell.
            for (step, unheld) in
                [(IVec2::X, ACROSS), (IVec2::NEG_X, ACROSS), (IVec2::NEG_Y, UPWARDS), (IVec2::Y, 1)]
            {
                let steps = match (is_brick, step.x) {
                    (true, 0) => BRICK,
                    (true, _) => UPWARDS,
                    _ => {
                        if is_held[here] {
                            1
                        } else {
                            unheld
                        }
                    }
                };
                let length = (step.abs().as_uvec2() * grid.cell_size()).max_element();
                open.push(Reverse((
                    distance.saturating_add(steps * length),
                    (cell - step).to_array(),
                )));
            }
        }
        Self { grid, distances }
    }

    /// From the hero, by way of whichever cell near it is best.
    pub fn distance(&self, world: &World) -> f32 {
        let center = self.grid.bounds().grown(-1.0).clamp(world.hero.body.area.center());
        let by_way_of = |cell: IVec2| {
            let onward = *self.distances.get(index(&self.grid, cell)?)?;
            Some(
                onward.min(1 << 22) as f32
                    + (self.grid.area(cell).center() - center).abs().element_sum(),
            )
        };
        let here = self.grid.cell_at(center);
        [(0, 0), (1, 0), (-1, 0), (0, 1)]
            .into_iter()
            .filter_map(|(x, y)| by_way_of(here + ivec2(x, y)))
            .fold(1e7, f32::min)
    }
}

/// Those that are within a jump of the ground, a block's path or a vent.
fn held_cells(level: &Level) -> Vec<bool> {
    let grid = &level.grid;
    let floors = grid.cells_in(grid.bounds()).filter(|&cell| grid.get(cell) != Solidity::Empty);
    let floors = floors
        .filter(|&cell| grid.get(cell - IVec2::Y) != Solidity::Solid)
        .map(|cell| grid.area(cell));
    let blocks = level.things.iter().filter_map(|thing| match thing.kind {
        Kind::Crumble { .. } => Some(thing.area),
        Kind::Mover { journey, .. } => Some(thing.area.union(thing.area.moved(journey))),
        _ => None,
    });
    let vents = level.streams.iter().filter(|it| it.element == Element::Spores).map(|it| it.area);
    let mut is_held = vec![false; grid.size().element_product() as usize];
    for support in floors.chain(blocks).chain(vents) {
        let above =
            Rect { min: support.min - vec2(20.0, JUMP), max: support.max + vec2(20.0, -1.0) };
        grid.cells_in(above)
            .filter_map(|cell| index(grid, cell))
            .for_each(|cell| is_held[cell] = true);
    }
    is_held
}
