//! Applies an emitter's forces to a block, one force at a time.

use bytemuck::Zeroable;

use super::block::{Block, Vectors};
use crate::kernels::{
    Bodies, Body, EmitterRow, Force, ForceRow, dragged, faded_bend, held, pack_bend,
};
use crate::particles::tables::LANES;

#[inline(always)]
pub fn accelerate(forces: &[ForceRow], emitter: &EmitterRow, first_id: u32, block: &mut Block) {
    let mut bend = Vectors::zeroed();
    let was_bent = block.bend.iter().fold(0, |any, bend| any | bend) != 0;
    if was_bent {
        for lane in 0..LANES {
            bend.set(lane, faded_bend(emitter, block.bend[lane]));
        }
    }
    for lane in 0..LANES {
        block.velocity.set(lane, dragged(emitter, block.velocity.get(lane)));
    }
    for force in forces {
        force.apply_to(&mut BlockBodies { emitter, first_id, block, bend: &mut bend });
    }
    if was_bent || !bend.is_zero() {
        for lane in 0..LANES {
            block.bend[lane] = pack_bend(bend.get(lane));
        }
    }
}

struct BlockBodies<'a> {
    emitter: &'a EmitterRow,
    first_id: u32,
    block: &'a mut Block,
    bend: &'a mut Vectors,
}

impl Bodies for BlockBodies<'_> {
    #[inline(always)]
    fn apply(&mut self, force: impl Force) {
        apply(force, self.emitter, self.first_id, self.block, self.bend);
    }
}

#[inline(always)]
fn body(block: &Block, bend: &Vectors, first_id: u32, lane: usize) -> Body {
    let (position, velocity) = (block.position.get(lane), block.velocity.get(lane));
    Body {
        position,
        velocity,
        bend: bend.get(lane),
        status: block.status[lane],
        id: first_id + lane as u32,
    }
}

/// With its references as arguments, the compiler knows that they do not overlap.
#[inline(always)]
fn apply(
    force: impl Force,
    emitter: &EmitterRow,
    first_id: u32,
    block: &mut Block,
    bend: &mut Vectors,
) {
    // Particles born together stay together, so this skips most blocks.
    let mut reaches_any = false;
    for lane in 0..LANES {
        reaches_any |= force.reaches(&body(block, bend, first_id, lane));
    }
    if !reaches_any {
        return;
    }
    for lane in 0..LANES {
        let before = body(block, bend, first_id, lane);
        let (after, acts) = (held(&force.apply(emitter, &before)), force.reaches(&before));
        block.velocity.set(lane, if acts { after.velocity } else { before.velocity });
        bend.set(lane, if acts { after.bend } else { before.bend });
    }
}
