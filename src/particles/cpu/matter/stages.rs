//! Each stage of a grid's tick, for one run of tiles.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{IVec2, UVec2, ivec3};
use multiversion::multiversion;

use super::lattice::{Lattice, Line, Run, WIDTH};
use super::transfer::Depositor;
use crate::kernels::{
    self, CLEARANCE, CROWDING, DEMANDS, Deposit, EARLIER, FILL, Flow, INFLOW, MOBILITY,
    MaterialRow, NODE_VOLUME, OUTFLOW, PLANES, PRESSURE, SHEAR, SOLVED, STRETCH, Sweep,
    TILE_HEIGHT, TILE_WIDTH, VOLUMES, node_position, tile_index,
};
use crate::particles::tables::{LANES, Tables};

/// Defines a function that runs one kernel, which sets some planes, on each cell.
macro_rules! stage {
    ($name:ident, $first:expr => $end:expr, |$space:pat_param, $cell:ident| $kernel:expr) => {
        #[multiversion(targets = "simd")]
        pub fn $name(lattice: Lattice<'_>, run: &Run) {
            let $space = &{ *lattice.space };
            lattice.along(
                run,
                run.rows(),
                #[inline(always)]
                |strip| {
                    strip.run::<{ ($end - $first) as usize }>(
                        $first,
                        #[inline(always)]
                        |$cell| $kernel,
                    );
                },
            );
        }
    };
}

stage!(survey_nodes, NODE_VOLUME => FILL, |_, cell| kernels::survey_nodes(cell));
stage!(survey_cells, FILL => MOBILITY, |_, cell| kernels::survey_cells(cell));
stage!(link_faces, MOBILITY => DEMANDS, |space, cell| kernels::link_faces(space, cell));
stage!(pose_equations, DEMANDS => SOLVED, |space, cell| kernels::pose_equations(space, cell));
stage!(stress_faces, SOLVED => OUTFLOW, |_, cell| kernels::stress_faces(cell));
stage!(extend_to_surface, OUTFLOW => PLANES, |_, cell| kernels::extend_to_surface(cell));

/// Sums what the threads have deposited, and fetches the last tick's stresses.
#[multiversion(targets = "simd")]
pub fn absorb(
    lattice: Lattice<'_>,
    run: &Run,
    materials: &[MaterialRow],
    depositors: &[Depositor],
) {
    const PLANES: usize = (CLEARANCE - VOLUMES) as usize;
    for corner in run.tiles() {
        let (tile, mut is_first) = (tile_index(lattice.space, corner) as usize, true);
        for (index, &material) in materials.iter().enumerate() {
            let mut parts = depositors.iter().filter_map(|it| it.tile(index, tile));
            let Some(mut sums) = parts.next().copied() else { continue };
            for part in parts {
                sums.iter_mut()
                    .zip(part)
                    .for_each(|(sum, it)| *sum = kernels::wrapping_deposits(sum, it));
            }
            for (down, sums) in sums.as_chunks::<WIDTH>().0.iter().enumerate() {
                let strip = lattice.strip(corner + UVec2::Y * down as u32);
                strip.run::<PLANES>(
                    VOLUMES,
                    #[inline(always)]
                    |cell| {
                        let sum: &Deposit = &sums[cell.lane];
                        kernels::absorb(&material, sum, is_first, cell);
                    },
                );
            }
            is_first = false;
        }
        for strip in lattice.strips(corner) {
            if is_first {
                (VOLUMES..CLEARANCE).for_each(|plane| strip.set(plane, Line::zeroed()));
            }
            for plane in PRESSURE..=CROWDING {
                strip.set(plane + EARLIER, strip.get_moved(plane, lattice.space.moved));
            }
        }
    }
}

#[multiversion(targets = "simd")]
pub fn find_walls(lattice: Lattice<'_>, run: &Run, tables: &Tables) {
    const PLANES: usize = (NODE_VOLUME - CLEARANCE) as usize;
    let (space, walls, colliders) =
        (lattice.space, &tables.matter.walls[..], &tables.colliders[..]);
    for corner in run.tiles() {
        let position = |lane: u32| {
            node_position(space, corner + UVec2::new(lane % TILE_WIDTH, lane / TILE_WIDTH))
        };
        let (low, high) = (position(0), position(TILE_WIDTH * TILE_HEIGHT - 1));
        let (mut nearest, mut is_near) = ([kernels::no_wall(space); LANES], false);
        for wall in space.first_wall..space.end_wall {
            if kernels::is_wall_near(space, wall, low, high, colliders, walls) {
                is_near = true;
                for (best, at) in nearest.iter_mut().zip((0..).map(position)) {
                    if kernels::is_wall_near(space, wall, at, at, colliders, walls) {
                        *best = kernels::nearer_wall(
                            space,
                            best,
                            wall,
                            at,
                            colliders,
                            &tables.grids.words,
                            walls,
                        );
                    }
                }
            }
        }
        for (strip, nearest) in lattice.strips(corner).zip(nearest.as_chunks::<WIDTH>().0) {
            if !is_near {
                strip.run::<PLANES>(
                    CLEARANCE,
                    #[inline(always)]
                    |cell| {
                        kernels::note_wall(space, &kernels::no_wall(space), IVec2::ZERO, cell);
                    },
                );
                continue;
            }
            strip.run::<PLANES>(
                CLEARANCE,
                #[inline(always)]
                |cell| {
                    let (best, at) =
                        (&nearest[cell.lane], strip.cell + UVec2::X * cell.lane as u32);
                    let velocity = kernels::velocity_of_wall(
                        space,
                        best,
                        node_position(space, at),
                        colliders,
                        walls,
                    );
                    kernels::note_wall(space, best, velocity, cell);
                },
            );
        }
    }
}

/// What a sweep solves for.
#[derive(Clone, Copy)]
pub enum Unknowns {
    Pressure,
    Stresses,
    Crowding,
}

#[multiversion(targets = "simd")]
pub fn relax(lattice: Lattice<'_>, runs: &[Run], rows: Range<u32>, unknowns: Unknowns, sweep: u32) {
    let (lattice, sweep) = (lattice.for_sweep(sweep), kernels::sweep_number(sweep));
    let first = runs.partition_point(|it| it.rows().end <= rows.start);
    for run in runs[first..].iter().take_while(|it| it.rows().start < rows.end) {
        let rows = rows.start.max(run.rows().start)..rows.end.min(run.rows().end);
        match unknowns {
            Unknowns::Pressure => relax_potential::<PRESSURE>(lattice, run, rows, sweep),
            Unknowns::Crowding => relax_potential::<CROWDING>(lattice, run, rows, sweep),
            Unknowns::Stresses => relax_stresses(lattice, run, rows, sweep),
        }
    }
}

#[inline(always)]
fn relax_potential<const UNKNOWN: u32>(
    lattice: Lattice<'_>,
    run: &Run,
    rows: Range<u32>,
    sweep: Sweep,
) {
    lattice.along(
        run,
        rows,
        #[inline(always)]
        |strip| {
            strip.run::<1>(
                UNKNOWN + lattice.earlier(),
                #[inline(always)]
                |cell| {
                    let next =
                        kernels::relax_potential(UNKNOWN, cell.before(UNKNOWN), &sweep, cell);
                    cell.set_result(0, next);
                },
            );
        },
    );
}

#[inline(always)]
fn relax_stresses(lattice: Lattice<'_>, run: &Run, rows: Range<u32>, sweep: Sweep) {
    lattice.along(
        run,
        rows,
        #[inline(always)]
        |strip| {
            strip.run::<3>(
                PRESSURE + lattice.earlier(),
                #[inline(always)]
                |cell| {
                    let before =
                        ivec3(cell.before(PRESSURE), cell.before(STRETCH), cell.before(SHEAR));
                    let next = kernels::relax_stresses(before, &sweep, cell);
                    cell.set_result(0, next.x);
                    cell.set_result(1, next.y);
                    cell.set_result(2, next.z);
                },
            );
        },
    );
}

/// Writes the `flows` of one material in one tile.
#[multiversion(targets = "simd")]
pub fn publish(
    lattice: Lattice<'_>,
    corner: UVec2,
    material: MaterialRow,
    flows: &mut [Flow; LANES],
) {
    let space = &{ *lattice.space };
    for (down, flows) in flows.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let strip = lattice.strip(corner + UVec2::Y * down as u32);
        let mut results = [Flow::default(); WIDTH];
        strip.run::<0>(
            INFLOW,
            #[inline(always)]
            |cell| results[cell.lane] = kernels::flow_of(space, &material, cell),
        );
        *flows = results;
    }
}
