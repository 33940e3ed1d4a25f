//! How slow a body must be to fall asleep. By rapier's own 5 px/s, a slow drift or spin stops dead.

use glam::Vec2;
use rapier2d::prelude::{ContactPair, PhysicsWorld, RigidBody};

use super::PIXELS_PER_METRE;

/// For a body that nothing would stop.
pub const FREE: f32 = threshold(0.02);
/// For one that lies on something rough. A heap creeps by less than this for ever.
const LYING: f32 = threshold(0.5);

/// Rapier compares it with half the speed of a body's fastest point, in metres.
const fn threshold(pixels_a_second: f32) -> f32 {
    pixels_a_second / 2.0 / PIXELS_PER_METRE
}

/// Gives each body that is awake the threshold that suits it, unless the game has set its own.
pub fn choose_thresholds(world: &mut PhysicsWorld) {
    let is_rough = |pair: &ContactPair| {
        pair.has_any_active_contact()
            && [pair.collider1, pair.collider2]
                .iter()
                .any(|&it| world.colliders[it].friction() > 0.0)
    };
    let is_lying = |body: &RigidBody| {
        world.gravity * body.gravity_scale() != Vec2::ZERO
            && body.colliders().iter().any(|&it| world.contact_pairs_with(it).any(is_rough))
    };
    let changes: Vec<_> = world
        .active_bodies()
        .filter(|(_, body)| body.is_dynamic())
        .filter_map(|(handle, body)| {
            let (wanted, other) = if is_lying(body) { (LYING, FREE) } else { (FREE, LYING) };
            (body.activation().normalized_linear_threshold == other).then_some((handle, wanted))
        })
        .collect();
    for (body, threshold) in changes {
        world.bodies[body].activation_mut().normalized_linear_threshold = threshold;
    }
}
