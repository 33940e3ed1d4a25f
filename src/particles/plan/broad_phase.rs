//! Builds the masks that tell which colliders any upright box can overlap.

use glam::{IVec2, UVec2};

use crate::kernels::{
    ColliderRow, Colliders, NO_STRIPS, ONE, STRIPS, Span, StripRow, WORLD, strip_of,
};
use crate::particles::tables::Tables;

/// It is as quick to try this many one by one.
const FEW: usize = 4;
/// An empty stretch between colliders counts as no longer than this, or than the collider before it.
const WIDEST_GAP: i32 = 256 * ONE;

/// The box round `rows`. With none it is inside out, so that nothing is near it.
pub fn reach(rows: &[ColliderRow]) -> [IVec2; 2] {
    let beyond = IVec2::splat(WORLD + 1);
    let all = rows.iter().filter(|it| it.reach_min.x <= it.reach_max.x);
    all.fold([beyond, -beyond], |[low, high], it| [low.min(it.reach_min), high.max(it.reach_max)])
}

/// Adds the strips for the colliders from row `first` on.
pub fn add(tables: &mut Tables, first: usize) -> Colliders {
    let Tables { colliders, strips, spans, .. } = tables;
    let (own, rows) = (&colliders[first..], Span::new(first, colliders.len()));
    if own.len() <= FEW {
        return Colliders { rows, first_strip: NO_STRIPS, ..Default::default() };
    }
    let strip_bits = UVec2::from([0, 1].map(|axis| strip_bits(own, axis, spans)));
    let among =
        Colliders { rows, strip_bits, first_strip: strips.len() as u32, ..Default::default() };
    for group in own.chunks(32) {
        let [across, down] = [0, 1].map(|axis| masks(&among, group, axis));
        strips.extend(across.into_iter().zip(down).map(|(across, down)| StripRow { across, down }));
        let [across, down] = reach(group).map(|corner| corner.as_uvec2());
        strips.push(StripRow { across, down });
    }
    among
}

/// The strips go round and round, so they need to span only the stretches that have colliders. One that is
/// far from the rest then costs no more than one among them.
fn strip_bits(rows: &[ColliderRow], axis: usize, spans: &mut Vec<[i32; 2]>) -> u32 {
    spans.clear();
    spans.extend(rows.iter().map(|it| [it.reach_min[axis], it.reach_max[axis]]));
    spans.sort_unstable();
    let gaps = spans.array_windows().map(|[[start, end], [next, _]]| {
        (next - start).min(WIDEST_GAP.max(end - start)).unsigned_abs()
    });
    let length = gaps.sum::<u32>().max(WIDEST_GAP.unsigned_abs());
    u32::BITS - (length / STRIPS).leading_zeros()
}

fn masks(among: &Colliders, group: &[ColliderRow], axis: usize) -> [UVec2; STRIPS as usize] {
    const COUNT: usize = STRIPS as usize;
    // First, only where each bit changes.
    let (mut masks, mut running) = ([UVec2::ZERO; COUNT], UVec2::ZERO);
    for (index, row) in group.iter().enumerate() {
        let [first, last] =
            [row.reach_min, row.reach_max].map(|it| strip_of(among, it)[axis] as usize);
        let (bit, length) = (1 << index, (last + 1).saturating_sub(first).min(COUNT));
        let (start, end) = (first % COUNT, first % COUNT + length);
        masks[start] ^= UVec2::splat(bit);
        masks[end % COUNT].x ^= bit;
        running.x ^= if end >= COUNT { bit } else { 0 };
    }
    masks.map(|change| {
        running ^= change;
        running
    })
}
