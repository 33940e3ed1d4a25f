//! The rows of each grid of matter, which are planned after those of its emitters.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::materials::{self, Materials};
use super::report::{Expected, Load};
use super::spaces::{Extent, Spaces, TILE};
use crate::effect::ColliderId;
use crate::error::Result;
use crate::kernels::{
    self, BORDER, BOUNCE, ColliderRow, GRID, LANES, LOAD_WORDS, MemberRow, NO_SPACE, ONE,
    PROBE_WORDS, ProbeRow, SpaceRow, TIME_BITS, WallRow, random,
};
use crate::limits;
use crate::math::fixed::{to_fixed2, to_float2};
use crate::particles::commands::Particles;
use crate::particles::live_emitter::{LiveEmitter, Step};
use crate::particles::plan::point;
use crate::particles::report::TallyOf;
use crate::particles::tables::Tables;

/// The features that stand for kinds of force.
const FORCE_FEATURES: u32 = (kernels::HAS_HEALTH - 1) | kernels::HAS_LATE_FORCES;

/// For the stresses, and for crowding. With 64, a push crosses about 18 cells in a tick.
const SWEEPS: [u32; 2] = [64, 8];

#[derive(Debug, Default)]
pub struct MatterTables {
    pub spaces: Vec<Space>,
    /// One for each emitter, unless there are no spaces.
    pub members: Vec<MemberRow>,
    pub walls: Vec<WallRow>,
    pub probes: Vec<ProbeRow>,
    pub expected: Expected,
    /// Room for the walls of one space, each with its row.
    found: Vec<(ColliderId, [IVec2; 3], u32)>,
}

/// One grid's work for one step.
#[derive(Clone, Debug)]
pub struct Space {
    /// The same from tick to tick.
    pub key: u64,
    /// Its corner, in tiles from the scene's first origin.
    first_tile: IVec2,
    pub row: SpaceRow,
    pub materials: Materials,
    pub probes: Range<usize>,
    /// For the stresses, and for crowding.
    pub sweeps: [u32; 2],
}

impl Space {
    pub fn tile_count(&self) -> u32 {
        self.row.tiles.element_product()
    }

    /// Its row, if it can go on in the memory that `earlier` had.
    fn continuing(&self, earlier: &Self) -> Option<SpaceRow> {
        let shape = |it: &Self| (it.key, it.row.tiles, it.row.cell_bits);
        let tiles = self.row.tiles.as_ivec2();
        let by =
            self.first_tile.wrapping_sub(earlier.first_tile).clamp(-tiles, tiles) * TILE.as_ivec2();
        let moved = by.y * kernels::cells_across(&self.row) as i32 + by.x;
        (shape(self) == shape(earlier)).then_some(SpaceRow { moved, ..self.row })
    }

    /// While its time stands still, it is only surveyed.
    pub fn is_frozen(&self) -> bool {
        self.row.time_scale == 0
    }
}

impl MatterTables {
    pub fn clear(&mut self) {
        self.spaces.clear();
        self.members.clear();
        self.walls.clear();
        self.probes.clear();
        self.expected.clear();
    }

    /// Puts an executor's `grids` in the order of the spaces, with a `new` one for each that it has no memory
    /// of. The rest are dropped, unless they are only sitting out a step of prewarming.
    pub fn match_grids<G>(
        &self,
        grids: &mut Vec<G>,
        space_of: impl Fn(&mut G) -> &mut Space,
        is_prewarming: bool,
        mut new: impl FnMut(&Space) -> Result<G>,
    ) -> Result<()> {
        for (index, space) in self.spaces.iter().enumerate() {
            let found = (index..grids.len())
                .find_map(|at| Some((at, space.continuing(space_of(&mut grids[at]))?)));
            if let Some((at, row)) = found {
                *space_of(&mut grids[at]) = Space { row, ..space.clone() };
                grids.swap(index, at);
            } else {
                grids.insert(index, new(space)?);
            }
        }
        grids.truncate(if is_prewarming { usize::MAX } else { self.spaces.len() });
        Ok(())
    }

    pub fn member(&self, emitter: usize) -> Option<&MemberRow> {
        self.members.get(emitter).filter(|it| it.space != NO_SPACE)
    }
}

impl Spaces {
    /// Adds each grid that has an emitter in `step`.
    pub fn plan(&self, particles: &mut Particles, tables: &mut Tables, step: Step) {
        for &extent in &self.all {
            let is_member = |live: &LiveEmitter| {
                live.matter.space == Some(extent) && step.prewarming <= live.prewarm_steps
            };
            let scales =
                particles.emitters.iter().filter(|it| is_member(it)).map(|it| it.clock.scale);
            let Some(time_scale) = scales.max() else { continue };
            let mut space = place(extent, particles.origin, time_scale, &tables.matter);
            space.row.seed = random(0, step.tick as u32, step.prewarming);
            let outsider = MemberRow { space: NO_SPACE, ..Default::default() };
            tables.matter.members.resize(tables.emitters.len(), outsider);
            tables.matter.found.clear();
            for (index, live) in particles.emitters.iter().enumerate().filter(|it| is_member(it.1))
            {
                let material = add_material(&mut space, extent, live).unwrap_or_else(|| {
                    let mut reviewer = live.reviewer(&mut particles.warnings);
                    reviewer.too_many("matter", "materials in a grid", limits::MATERIALS);
                    0
                });
                add_member(&mut space, tables, index, material);
                add_probes(&space, &mut tables.matter, live);
                find_walls(tables, index);
            }
            add_walls(&space, tables);
            space.materials.weigh();
            space.probes.end = tables.matter.probes.len();
            space.row.end_wall = tables.matter.walls.len() as u32;
            space.row.materials = space.materials.count;
            space.row.has_shear = space.materials.has_shear().into();
            if !space.is_frozen() {
                space.sweeps = SWEEPS;
            }
            tables.matter.spaces.push(space);
        }
        if step.prewarming == 0 {
            particles.emitters.iter_mut().for_each(|live| live.matter.probes.clear());
        }
    }
}

/// Cells stay where they are in the world, however the grid or the `origin` moves.
fn place(extent: Extent, origin: IVec2, time_scale: i32, tables: &MatterTables) -> Space {
    let (tile, tiles) = (TILE.as_ivec2() << extent.cell_bits, extent.tiles());
    let first_pixel = extent.area.min.floor().as_ivec2().wrapping_add(origin);
    let first_tile = first_pixel.div_euclid(tile) - BORDER.as_ivec2();
    let row = SpaceRow {
        corner: first_tile.wrapping_mul(tile).wrapping_sub(origin),
        tiles,
        up: IVec2::NEG_Y * ONE,
        cell_bits: extent.cell_bits,
        // An odd number of cache lines, so that the planes do not all compete for the same ones.
        plane_words: tiles.element_product() * LANES + TILE.x,
        number: tables.spaces.len() as u32,
        first_wall: tables.walls.len() as u32,
        first_probe: tables.probes.len() as u32,
        time_scale,
        inverse_time_scale: (ONE + time_scale / 2).checked_div(time_scale).unwrap_or(0),
        ..Default::default()
    };
    let probes = tables.probes.len()..tables.probes.len();
    Space {
        key: extent.key,
        first_tile,
        row,
        materials: Materials::default(),
        probes,
        sweeps: [0; 2],
    }
}

fn rate_of(space: &Space) -> f32 {
    space.row.time_scale as f32 / (1 << TIME_BITS) as f32
}

fn add_material(space: &mut Space, extent: Extent, live: &LiveEmitter) -> Option<u32> {
    let matter = live.definition.matter.as_ref()?;
    let row = materials::row(matter, live.placement.scale, extent.cell(), rate_of(space));
    space.materials.find_or_add(row)
}

/// Takes the emitter's forces out of its step.
fn add_member(space: &mut Space, tables: &mut Tables, index: usize, material: u32) {
    let row = &mut tables.emitters[index];
    tables.matter.members[index] = MemberRow {
        push: std::mem::take(&mut row.push),
        forces: std::mem::take(&mut row.forces),
        keep: std::mem::replace(&mut row.keep, ONE),
        space: space.row.number,
        material,
        ..Default::default()
    };
    (row.bend_keep, row.features) = (ONE, row.features & !FORCE_FEATURES);
    if let Some(down) = tables.matter.members[index].push.as_vec2().try_normalize() {
        space.row.up = to_fixed2(-down);
    }
}

fn add_probes(space: &Space, tables: &mut MatterTables, live: &LiveEmitter) {
    for &(id, area) in &live.matter.probes {
        let first_word = tables.expected.take_words(PROBE_WORDS);
        let (center, spacing) = (point(area.center()), point(area.size() / 8.0));
        tables.probes.push(ProbeRow { center, spacing, first_word, ..Default::default() });
        tables.expected.add_probe(live.serial, id, first_word, &space.row);
    }
}

fn find_walls(tables: &mut Tables, index: usize) {
    let tallies = &tables.tallies[tables.plans[index].tallies.clone()];
    for row in tables.emitters[index].blockers.rows.range() {
        let ColliderRow { response, tally, frame, extent, .. } = tables.colliders[row];
        if let (BOUNCE, TallyOf::Collider(id)) = (response, tallies[tally as usize].of) {
            tables.matter.found.push((id, [frame.center, frame.axis, extent], row as u32));
        }
    }
}

/// Each once, though all of the space's emitters have it.
fn add_walls(space: &Space, tables: &mut Tables) {
    let (MatterTables { found, walls, expected, .. }, rows) =
        (&mut tables.matter, &tables.colliders);
    found.sort_unstable_by_key(|&(id, pose, row)| (id, pose.map(|it| it.to_array()), row));
    found.dedup_by_key(|&mut (id, pose, _)| (id, pose));
    for pieces in found.chunk_by(|a, b| a.0 == b.0) {
        let reaches =
            pieces.iter().map(|it| &rows[it.2 as usize]).map(|it| [it.reach_min, it.reach_max]);
        let [low, high] = reaches
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .map_or([Vec2::ZERO; 2], |it| it.map(to_float2));
        let pivot = match pieces {
            [(_, [center, ..], row)] if rows[*row as usize].outline != GRID => to_float2(*center),
            _ => low.midpoint(high),
        };
        let longest =
            (high - pivot).max(pivot - low).max_element() + (2 << space.row.cell_bits) as f32;
        let arm_bits = (longest as u32).next_power_of_two().ilog2();
        let first_word = expected.take_words(LOAD_WORDS);
        let wall = WallRow { pivot: point(pivot), arm_bits, first_word, ..Default::default() };
        walls.extend(pieces.iter().map(|it| WallRow { collider: it.2, ..wall }));
        expected.add_load(Load::new(pieces[0].0, &wall, &space.row));
    }
}
