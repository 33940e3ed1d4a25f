//! Adds particles to their boards, and makes nodes of the sums.

use glam::{IVec2, UVec4, ivec2};
use multiversion::multiversion;

use super::marks::Notes;
use super::workers::{Work, Worker};
use crate::kernels::{
    HAS_SHIFT, HEADS, MEAN_VELOCITY, RoleRow, SLOPE, SummaryRow, as_shifted, cell_number,
    census_node, census_shares, census_velocity, elbow_word, place_in_press, place_within,
    plane_start, press_node, press_shares, with_gain,
};
use crate::particles::cpu::block::{Block, lanes_in};
use crate::particles::crowd::RoleTables;
use crate::particles::prefetch::prefetch;
use crate::particles::tables::LANES;

pub fn count(worker: &mut Worker, Work { emitter, role, first_id, blocks, .. }: Work) {
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        let (mut block, mut shifted) = (&blocks[index], None);
        if block.is_empty() {
            continue;
        }
        blocks.get(index + 2).into_iter().for_each(prefetch);
        if emitter.features & HAS_SHIFT != 0 {
            let copy = shifted.insert(*block);
            (0..LANES).for_each(|lane| copy.store(lane, as_shifted(emitter, &block.load(lane))));
            block = copy;
        }
        if role.press.columns != 0 {
            add_to_press(role, first_id, block, &mut worker.sums);
        }
        if role.elbows.columns != 0 {
            add_elbows(role, first_id, block, &mut worker.notes);
        }
        if role.census.columns != 0 {
            add_to_census(role, block, &mut worker.sums);
        }
    }
}

#[inline(always)]
fn add_words<const N: usize>(sums: &mut [u32], first: u32, more: [u32; N]) {
    let words: &mut [u32; N] =
        (&mut sums[first as usize..][..N]).try_into().expect("it has that length");
    *words = std::array::from_fn(|it| words[it].wrapping_add(more[it]));
}

#[multiversion(targets = "simd")]
fn add_to_press(role: &RoleRow, first_id: u32, block: &Block, sums: &mut [u32]) {
    let (mut nodes, mut shares) = ([0; LANES], [[[0; 2]; LANES]; 2]);
    for lane in 0..LANES {
        let state = block.load(lane);
        let place = place_in_press(role, first_id + lane as u32, &state);
        nodes[lane] = role.press.first + cell_number(&role.press, place);
        let UVec4 { x, y, z, w } = press_shares(role, place, &state);
        (shares[0][lane], shares[1][lane]) = ([x, y], [z, w]);
    }
    for lane in 0..LANES {
        add_words(sums, nodes[lane], shares[0][lane]);
        add_words(sums, nodes[lane] + role.press.columns, shares[1][lane]);
    }
}

#[multiversion(targets = "simd")]
fn add_elbows(role: &RoleRow, first_id: u32, block: &Block, notes: &mut Notes) {
    let (mut words, mut values) = ([0; LANES], [0; LANES]);
    for lane in 0..LANES {
        let place = place_within(&role.elbows, block.position.get(lane));
        words[lane] = role.elbows.first + 2 * cell_number(&role.elbows, place);
        values[lane] = elbow_word(place, first_id + lane as u32);
    }
    for lane in lanes_in(block.moving()) {
        notes.add(words[lane], values[lane]);
        notes.add(words[lane] + 1, !values[lane]);
    }
}

#[multiversion(targets = "simd")]
fn add_to_census(role: &RoleRow, block: &Block, sums: &mut [u32]) {
    let (mut nodes, mut shares) = ([0; LANES], [[[0; 6]; LANES]; 2]);
    for lane in 0..LANES {
        let state = block.load(lane);
        let (place, IVec2 { x, y }) =
            (place_within(&role.census, state.position), census_velocity(&state));
        nodes[lane] = role.census.first + 3 * cell_number(&role.census, place);
        let [a, b, c, d] = census_shares(place, &state).to_array();
        (shares[0][lane], shares[1][lane]) =
            ([a, a * x, a * y, b, b * x, b * y], [c, c * x, c * y, d, d * x, d * y]);
    }
    for lane in lanes_in(block.moving()) {
        add_words::<6>(sums, nodes[lane], bytemuck::cast(shares[0][lane]));
        add_words::<6>(
            sums,
            nodes[lane] + 3 * role.census.columns,
            bytemuck::cast(shares[1][lane]),
        );
    }
}

/// Writes the nodes into `cells`.
pub fn summarise(workers: &mut [Worker], tables: &RoleTables, cells: &mut [u32]) {
    let Some((first, others)) = workers.split_first_mut() else { return };
    others.iter().for_each(|other| add_all(&mut first.sums, &other.sums));
    for summary in &tables.summaries {
        let sums = &mut first.sums[summary.board.first as usize..];
        if summary.has_gains != 0 {
            apply_gains(sums, &cells[summary.gains as usize..][..summary.board.cells() as usize]);
        }
        if summary.volume != 0 {
            press_nodes(summary, sums, cells)
        } else {
            census_nodes(summary, sums, cells)
        }
    }
}

#[multiversion(targets = "simd")]
fn add_all(sums: &mut [u32], more: &[u32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
}

#[multiversion(targets = "simd")]
fn apply_gains(sums: &mut [u32], gains: &[u32]) {
    sums.iter_mut().zip(gains).for_each(|(sum, &gain)| *sum = with_gain(*sum, gain));
}

/// No particle is near enough to the first or the last row to read it.
#[multiversion(targets = "simd")]
fn press_nodes(&SummaryRow { board, volume, .. }: &SummaryRow, sums: &[u32], cells: &mut [u32]) {
    let (columns, count) = (board.columns as usize, (board.cells() - 2 * board.columns) as usize);
    let [left, top, own, right, bottom] =
        [columns - 1, 0, columns, columns + 1, 2 * columns].map(|it| &sums[it..][..count]);
    let nodes = &mut cells[board.nodes as usize + columns..][..count];
    for at in 0..count {
        nodes[at] =
            press_node(volume, own[at], UVec4::new(left[at], top[at], right[at], bottom[at]));
    }
}

fn census_nodes(SummaryRow { board, .. }: &SummaryRow, sums: &[u32], cells: &mut [u32]) {
    let (columns, sums) = (board.columns as usize, sums.as_chunks::<3>().0);
    for node in columns..board.cells() as usize - columns {
        let ([heads, x, y], around) = (
            sums[node],
            [node - 1, node - columns, node + 1, node + columns].map(|it| sums[it][0]),
        );
        let is_empty = (sums[node], around) == Default::default();
        let planes = if is_empty {
            [0; 3]
        } else {
            census_node(heads, ivec2(x as i32, y as i32), around.into()).into()
        };
        for (plane, word) in [HEADS, MEAN_VELOCITY, SLOPE].into_iter().zip(planes) {
            cells[plane_start(board, plane) as usize + node] = word;
        }
    }
}
