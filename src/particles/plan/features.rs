use glam::IVec2;

use crate::kernels::{
    self, BOUNCE, ColliderRow, EmitterRow, ForceRow, GRID, ONE, POLYGON, UNIFORM_FORCES,
};
use crate::particles::tables::Tables;

/// `feature` if it `is_used`, and otherwise nothing.
pub fn flag(feature: u32, is_used: bool) -> u32 {
    if is_used { feature } else { 0 }
}

/// The parts of the step that an emitter's rows call for.
pub fn features(row: &EmitterRow, tables: &Tables) -> u32 {
    let colliders =
        &tables.colliders[row.blockers.rows.first as usize..row.sensors.rows.end as usize];
    let forces = tables.forces[row.forces.range()].iter().map(ForceRow::kind);
    let others = flag(kernels::HAS_BLOCKERS, !row.blockers.rows.range().is_empty())
        | flag(kernels::HAS_SENSORS, !row.sensors.rows.range().is_empty())
        | flag(kernels::HAS_WRAPS, row.wrap != IVec2::ZERO)
        | flag(kernels::HAS_SHIFT, row.shift != IVec2::ZERO)
        | flag(kernels::HAS_LATE_FORCES, row.forces.end > UNIFORM_FORCES.max(row.forces.first));
    forces.chain(colliders.iter().map(of_collider)).fold(others, |all, feature| all | feature)
}

fn of_collider(it: &ColliderRow) -> u32 {
    let is_round = [it.extent, it.extent_gain] == [IVec2::ZERO; 2]
        && [it.frame.axis, it.previous.axis] == [IVec2::X * ONE; 2];
    flag(kernels::HAS_BOUNCES, it.response == BOUNCE)
        | flag(kernels::HAS_FRICTION, it.friction != 0)
        | flag(kernels::HAS_BOXES, !is_round)
        | flag(kernels::HAS_POLYGONS, it.outline == POLYGON)
        | flag(kernels::HAS_TILES, it.outline == GRID)
}
