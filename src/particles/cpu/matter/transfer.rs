//! Takes a block of particles to their cells, and back.

use bytemuck::Zeroable;
use multiversion::multiversion;

use crate::error::Result;
use crate::kernels::{
    Deposit, EmitterRow, Flow, ForceRow, HAS_SHIFT, MATERIALS, SpaceRow, carried, cell_row,
    deposit_of, is_moving, shifted, straightened, wrapping_deposits,
};
use crate::particles::cpu::block::Block;
use crate::particles::cpu::forces::accelerate;
use crate::particles::cpu::zeroed;
use crate::particles::prefetch::prefetch;
use crate::particles::tables::LANES;

/// What one thread's particles add up to, so that it needs no atomics.
#[derive(Default)]
pub struct Depositor {
    /// For each material, the cells of each tile. One more tile takes the particles that do not count.
    deposits: [Vec<[Deposit; LANES]>; MATERIALS as usize],
    /// For each material, whether each tile has any of it.
    marks: [Vec<bool>; MATERIALS as usize],
}

impl Depositor {
    /// Makes it empty, with room for so many materials and tiles.
    pub fn begin(&mut self, materials: u32, tiles: usize) -> Result<()> {
        for (deposits, marks) in
            self.deposits.iter_mut().zip(&mut self.marks).take(materials as usize)
        {
            if deposits.len() != tiles + 1 {
                (*deposits, *marks) = (zeroed(tiles + 1)?, vec![false; tiles + 1]);
            }
            for (tile, mark) in deposits.iter_mut().zip(marks) {
                if std::mem::take(mark) {
                    *tile = Zeroable::zeroed();
                }
            }
        }
        Ok(())
    }

    pub fn marks(&self, material: usize) -> &[bool] {
        &self.marks[material]
    }

    #[inline(always)]
    pub fn tile(&self, material: usize, tile: usize) -> Option<&[Deposit; LANES]> {
        self.marks[material][tile].then(|| &self.deposits[material][tile])
    }

    /// Applies an emitter's forces to the `blocks` of one shard, and adds them to their cells.
    pub fn add(
        &mut self,
        space: &SpaceRow,
        material: u32,
        emitter: &EmitterRow,
        forces: &[ForceRow],
        first_id: u32,
        blocks: &mut [Block],
    ) {
        let (deposits, marks) =
            (&mut self.deposits[material as usize], &mut self.marks[material as usize]);
        deposit(*space, *emitter, forces, first_id, blocks, deposits.as_flattened_mut(), marks);
    }
}

#[multiversion(targets = "simd")]
fn deposit(
    space: SpaceRow,
    emitter: EmitterRow,
    forces: &[ForceRow],
    first_id: u32,
    blocks: &mut [Block],
    sums: &mut [Deposit],
    marks: &mut [bool],
) {
    let first_spare = (sums.len() - LANES) as u32;
    let (mut rows, mut deposits) = ([0; LANES], [Deposit::default(); LANES]);
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        let (block, later) = blocks[index..].split_first_mut().expect("the index is in range");
        if block.is_empty() {
            continue;
        }
        later.iter().skip(1).take(1).for_each(prefetch);
        if emitter.features & HAS_SHIFT != 0 {
            for lane in 0..LANES {
                block.position.set(lane, shifted(&emitter, block.position.get(lane)));
            }
        }
        let before = block.velocity;
        block.bend = [0; LANES];
        accelerate(forces, &emitter, first_id, block);
        for lane in 0..LANES {
            let state = straightened(&block.load(lane));
            block
                .velocity
                .set(lane, if is_moving(&state) { state.velocity } else { before.get(lane) });
            block.bend[lane] = 0;
            rows[lane] = cell_row(&space, &state, first_spare + lane as u32);
            deposits[lane] = deposit_of(&space, &state);
        }
        for (&row, deposit) in rows.iter().zip(&deposits) {
            let sum = &mut sums[row as usize];
            *sum = wrapping_deposits(sum, deposit);
            marks[row as usize / LANES] = true;
        }
    }
}

/// What one emitter's particles read back.
#[derive(Clone, Copy)]
pub struct Carrier<'a> {
    pub space: &'a SpaceRow,
    /// Empty while its time stands still.
    pub flows: &'a [Flow],
}

impl Carrier<'_> {
    pub fn carry(self, first_id: u32, block: &mut Block) {
        if !self.flows.is_empty() {
            carry(*self.space, self.flows, first_id, block);
        }
    }
}

#[multiversion(targets = "simd")]
fn carry(space: SpaceRow, flows: &[Flow], first_id: u32, block: &mut Block) {
    // Two words at a time, field by field. The compiler would read whole flows with slow gathers.
    let (mut rows, mut pairs) = ([0; LANES], [[0u64; LANES]; 4]);
    // No particle is counted in the first cell.
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = cell_row(&space, &block.load(lane), 0);
    }
    for lane in 0..LANES {
        [pairs[0][lane], pairs[1][lane], pairs[2][lane], pairs[3][lane]] =
            bytemuck::cast(flows[rows[lane] as usize]);
    }
    let mut words = [[0u32; LANES]; 8];
    for (pairs, [low, high]) in pairs.iter().zip(words.as_chunks_mut().0) {
        for lane in 0..LANES {
            [low[lane], high[lane]] = bytemuck::cast(pairs[lane]);
        }
    }
    for lane in 0..LANES {
        let before = block.load(lane);
        let flow: Flow = bytemuck::cast(std::array::from_fn::<_, 8, _>(
            #[inline(always)]
            |it| words[it][lane],
        ));
        let (after, counts) =
            (carried(&space, &flow, first_id + lane as u32, &before), rows[lane] != 0);
        block.velocity.set(lane, if counts { after.velocity } else { before.velocity });
        block.bend[lane] = if counts { after.bend } else { before.bend };
    }
}
