//! Decides which emitters share a grid, how fine that is, and gives them each other's walls.

use glam::UVec2;

use super::report::ProbeId;
use crate::effect::Matter;
use crate::kernels::{BORDER, LANES, TILE_HEIGHT, TILE_WIDTH};
use crate::limits;
use crate::math::Rect;
use crate::particles::live_emitter::LiveEmitter;
use crate::particles::placed_colliders::PlacedColliders;
use crate::warnings::Warnings;

const USUAL_CELL: f32 = 4.0;
pub const TILE: UVec2 = UVec2::new(TILE_WIDTH, TILE_HEIGHT);

/// What an emitter keeps for its matter.
#[derive(Debug, Default)]
pub struct LiveMatter {
    /// Its grid, as of the last step.
    pub space: Option<Extent>,
    /// Those that were placed for this tick.
    pub probes: Vec<(ProbeId, Rect)>,
}

/// The place and the fineness of one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The serial of its oldest emitter.
    pub key: u64,
    layer: u8,
    pub area: Rect,
    pub cell_bits: u32,
}

impl Extent {
    pub fn cell(self) -> f32 {
        (1 << self.cell_bits) as f32
    }

    /// They depend only on its size, so a grid that moves keeps its memory.
    pub fn tiles(self) -> UVec2 {
        // Rounding makes the size of a moving area waver.
        let pixels = self.area.size().round().max(glam::Vec2::ZERO) + 1.0;
        (pixels / (TILE.as_vec2() * self.cell())).ceil().as_uvec2() + 1 + 2 * BORDER
    }

    fn meets(self, other: Self) -> bool {
        self.layer == other.layer && self.area.overlaps(other.area)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            key: self.key.min(other.key),
            area: self.area.union(other.area),
            cell_bits: self.cell_bits.max(other.cell_bits),
            ..self
        }
    }
}

fn cell_bits(matter: &Matter, scale: f32) -> u32 {
    let wanted = matter.cell.map_or(USUAL_CELL, |it| it as f32).max(2.0 * matter.spacing * scale);
    (wanted.ceil() as u32).next_power_of_two().min(128).ilog2()
}

/// A simulation's grids.
#[derive(Default)]
pub struct Spaces {
    pub all: Vec<Extent>,
    /// Room for the walls of one.
    walls: PlacedColliders,
}

impl Spaces {
    /// Puts each emitter of matter in a grid.
    pub fn arrange(&mut self, emitters: &mut [Box<LiveEmitter>], warnings: &mut Warnings) {
        self.all.clear();
        for live in &mut *emitters {
            live.matter.space = extent_of(live).filter(|&extent| {
                let is_added = self.add(extent);
                if !is_added {
                    live.reviewer(warnings).too_many("matter", "grids", limits::MATTER_GRIDS);
                }
                is_added
            });
        }
        for space in &mut self.all {
            while space.tiles().element_product() > limits::MATTER_CELLS / LANES {
                space.cell_bits += 1;
            }
        }
        for &space in &self.all {
            self.walls.end_tick();
            for live in &mut *emitters {
                if live.matter.space.is_some_and(|own| own.key == space.key || own.meets(space)) {
                    live.matter.space = Some(space);
                    let (lasting, transform) =
                        (&live.definition.colliders, live.placement.transform());
                    self.walls.adopt_lasting_walls(lasting, transform);
                    self.walls.adopt_walls(&live.colliders, &[]);
                }
            }
            for live in emitters.iter_mut().filter(|it| it.matter.space == Some(space)) {
                live.colliders.adopt_walls(&self.walls, &live.definition.colliders);
            }
        }
    }

    /// Returns false if it would be one too many.
    fn add(&mut self, mut extent: Extent) -> bool {
        while let Some(index) = self.all.iter().position(|it| it.meets(extent)) {
            extent = extent.joined(self.all.remove(index));
        }
        let has_room = self.all.len() < limits::MATTER_GRIDS as usize;
        self.all.extend(has_room.then_some(extent));
        has_room
    }
}

/// The grid that an emitter would have by itself.
fn extent_of(live: &LiveEmitter) -> Option<Extent> {
    let (matter, area) = (live.definition.matter.as_ref()?, live.area()?);
    Some(Extent {
        key: live.serial,
        layer: matter.layer,
        area,
        cell_bits: cell_bits(matter, live.placement.scale),
    })
}
