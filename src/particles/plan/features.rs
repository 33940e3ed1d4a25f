use glam::IVec2;

use crate::kernels::{self, BOUNCE, EmitterRow, UNIFORM_FORCES};
use crate::particles::tables::Tables;

/// The parts of the step that an emitter's rows call for.
pub fn features(row: &EmitterRow, tables: &Tables) -> u32 {
    let colliders = &tables.colliders[row.colliders.range()];
    let forces = tables.forces[row.forces.range()].iter().map(|force| force.kind());
    let others = [
        (kernels::HAS_COLLIDERS, !colliders.is_empty()),
        (kernels::HAS_BOUNCES, colliders.iter().any(|it| it.response == BOUNCE)),
        (kernels::HAS_TILES, colliders.iter().any(|it| it.is_grid != 0)),
        (kernels::HAS_CHILDREN, row.child_triggers != 0),
        (kernels::HAS_WRAPS, row.wrap != IVec2::ZERO),
        (kernels::HAS_SHIFT, row.shift != IVec2::ZERO),
        (kernels::HAS_LATE_FORCES, row.forces.end > UNIFORM_FORCES.max(row.forces.first)),
    ];
    let others = others.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature));
    forces.chain(others).fold(0, |all, feature| all | feature)
}
