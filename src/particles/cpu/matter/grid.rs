//! One grid of matter, and the order of its stages.

use std::sync::Mutex;

use glam::UVec2;
use rayon::prelude::*;

use super::lattice::{Lattice, Line, Run, WIDTH};
use super::reports::{add_loads, add_samples};
use super::stages::{self, Unknowns};
use super::sweeps::{find_wet, sweep};
use super::transfer::{Carrier, Depositor};
use crate::error::Result;
use crate::kernels::{
    Flow, MATERIALS, MaterialRow, NEAR_MATTER, PLANES, SpaceRow, TILE_HEIGHT, TILE_WIDTH,
    WAS_NEAR_MATTER, with_forces,
};
use crate::particles::cpu::block::SHARD_BLOCKS;
use crate::particles::cpu::pool::Pool;
use crate::particles::cpu::zeroed;
use crate::particles::matter::Space;
use crate::particles::tables::{LANES, SHARD, Tables};

/// With fewer, summing the threads' deposits would cost more than a thread saves.
const SHARDS_FOR_A_THREAD: usize = 4;

pub struct Grid {
    /// As of its last step.
    pub space: Space,
    /// The planes start at its first whole cache line.
    words: Vec<i32>,
    depositors: Vec<Depositor>,
    /// For each material, the cells of each tile.
    flows: [Vec<[Flow; LANES]>; MATERIALS as usize],
    /// For each tile.
    wakefulness: Vec<u32>,
    /// The tiles that are awake, and those of them that have something to solve.
    awake: Vec<Run>,
    wet: Vec<Run>,
}

impl Grid {
    pub fn new(space: &Space) -> Result<Self> {
        Ok(Self {
            space: space.clone(),
            words: zeroed((space.row.plane_words * PLANES) as usize + WIDTH)?,
            depositors: Vec::new(),
            flows: Default::default(),
            wakefulness: vec![0; space.tile_count() as usize],
            awake: Vec::new(),
            wet: Vec::new(),
        })
    }

    /// Applies the forces of its emitters, whose particles are in `pools`, and adds those to their cells.
    pub fn deposit(&mut self, tables: &Tables, pools: &mut [Pool]) -> Result<()> {
        let (space, tiles) = (self.space.row, self.space.tile_count() as usize);
        let member = |row: usize| tables.matter.member(row).filter(|it| it.space == space.number);
        let active =
            |row: usize| tables.activity(&tables.emitters[row]).iter().filter(|it| **it).count();
        let shards: usize = (0..pools.len()).filter(|&row| member(row).is_some()).map(active).sum();
        let threads = (shards / SHARDS_FOR_A_THREAD).clamp(1, rayon::current_num_threads());
        self.depositors.resize_with(threads, Depositor::default);
        for flows in self.flows.iter_mut().take(space.materials as usize).filter(|it| it.is_empty())
        {
            *flows = zeroed(tiles)?;
        }
        let members = (0..)
            .zip(pools)
            .filter_map(|(row, pool)| Some((&tables.emitters[row], member(row)?, pool)));
        let shards = Mutex::new(members.flat_map(|(emitter, member, pool)| {
            let shards = (0..).step_by(SHARD as usize).zip(pool.blocks.chunks_mut(SHARD_BLOCKS));
            shards
                .zip(tables.activity(emitter))
                .filter(|it| *it.1)
                .map(move |(shard, _)| (emitter, member, shard))
        }));
        self.depositors.par_iter_mut().try_for_each(|depositor| {
            depositor.begin(space.materials, tiles)?;
            while let Some((emitter, member, (first_id, blocks))) =
                shards.lock().ok().and_then(|mut it| it.next())
            {
                let forces = &tables.forces[member.forces.range()];
                depositor.add(
                    &space,
                    member.material,
                    &with_forces(emitter, member),
                    forces,
                    first_id,
                    blocks,
                );
            }
            Ok(())
        })
    }

    pub fn carrier(&self, material: u32) -> Carrier<'_> {
        let flows =
            if self.space.is_frozen() { &[] } else { self.flows[material as usize].as_flattened() };
        Carrier { space: &self.space.row, flows }
    }

    /// Turns the deposits into flows, and adds to the `report`.
    pub fn solve(&mut self, tables: &Tables, report: &mut [i32]) {
        self.wake();
        let Self { space, words, depositors, flows, wakefulness, awake, wet } = self;
        let first = words.as_ptr().align_offset(align_of::<Line>()).min(WIDTH);
        let planes = &mut words[first..];
        let (lattice, materials) = (Lattice::new(&space.row, planes), space.materials.in_use());
        let on_each = |stage: &(dyn Fn(Lattice, &Run) + Sync)| {
            let lattice = &lattice;
            awake.par_iter().for_each(|run| stage(*lattice, run));
        };
        on_each(&|lattice, run| {
            stages::absorb(lattice, run, materials, depositors);
            stages::find_walls(lattice, run, tables);
        });
        on_each(&stages::survey_nodes);
        on_each(&stages::survey_cells);
        on_each(&stages::link_faces);
        on_each(&stages::pose_equations);
        find_wet(lattice, awake, wet);
        let stresses =
            if space.row.has_shear != 0 { Unknowns::Stresses } else { Unknowns::Pressure };
        sweep(&lattice, wet, stresses, space.sweeps[0]);
        sweep(&lattice, wet, Unknowns::Crowding, space.sweeps[1]);
        on_each(&stages::stress_faces);
        on_each(&stages::extend_to_surface);
        for (index, (&material, flows)) in materials.iter().zip(flows).enumerate() {
            publish(
                &lattice,
                flows,
                |tile| depositors.iter().any(|it| it.marks(index)[tile]),
                material,
            );
        }
        add_loads(lattice, awake, &tables.matter.walls, report);
        let probes = &tables.matter.probes[space.probes.clone()];
        add_samples(&space.row, probes, planes, wakefulness, report);
    }

    /// Wakes each tile that has matter or is next to one that has.
    fn wake(&mut self) {
        let columns = self.space.row.tiles.x as usize;
        self.wakefulness.iter_mut().for_each(|it| *it = (*it & NEAR_MATTER) * WAS_NEAR_MATTER);
        for material in 0..self.space.row.materials as usize {
            for marks in self
                .depositors
                .iter()
                .map(|it| &it.marks(material)[..self.space.tile_count() as usize])
            {
                for tile in marks
                    .iter()
                    .enumerate()
                    .filter_map(|(tile, &is_marked)| is_marked.then_some(tile))
                {
                    for middle in [tile - columns, tile, tile + columns] {
                        self.wakefulness[middle - 1..=middle + 1]
                            .iter_mut()
                            .for_each(|it| *it |= NEAR_MATTER);
                    }
                }
            }
        }
        self.awake.clear();
        for (row, tiles) in (0..).zip(self.wakefulness.chunks(columns)) {
            (0..)
                .zip(tiles)
                .filter(|it| *it.1 != 0)
                .for_each(|(column, _)| Run::add_tile(&mut self.awake, column, row));
        }
    }
}

fn publish(
    lattice: &Lattice,
    flows: &mut [[Flow; LANES]],
    is_marked: impl Fn(usize) -> bool + Sync,
    material: MaterialRow,
) {
    let SpaceRow { tiles, .. } = *lattice.space;
    flows.par_chunks_mut(tiles.x as usize).enumerate().for_each(|(row, flows)| {
        for (column, flows) in flows.iter_mut().enumerate() {
            if is_marked(row * tiles.x as usize + column) {
                let corner = UVec2::new(column as u32 * TILE_WIDTH, row as u32 * TILE_HEIGHT);
                stages::publish(*lattice, corner, material, flows);
            }
        }
    });
}
