//! Finds the colliders whose paths came near each other in a step.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, ColliderHandle, PhysicsWorld, RigidBodyHandle};

use super::path::{Path, Starts};

/// A collider that moves no more than this many pixels, nor half its thickness, sweeps nothing.
const SLOW: f32 = 1.0;

/// It is kept from step to step only for its memory.
#[derive(Default)]
pub struct Neighbours {
    fast: Vec<(ColliderHandle, Aabb)>,
    /// In an order that only their handles decide.
    pub pairs: Vec<[ColliderHandle; 2]>,
}

impl Neighbours {
    /// `stopped` are the bodies that have been moved since rapier's step.
    pub fn find(&mut self, world: &PhysicsWorld, starts: &Starts, stopped: &[RigidBodyHandle]) {
        let Self { fast, pairs } = self;
        let awake = world.islands.active_bodies().chain(stopped.iter().copied());
        let colliders = awake.flat_map(|body| world.bodies[body].colliders().iter().copied());
        fast.clear();
        fast.extend(colliders.filter_map(|handle| {
            let path = Path::of(handle, world, starts)?;
            // Rapier's tree has a stopped body where it would have got to.
            let is_fast = path.length() > SLOW.min(path.thickness() / 2.0)
                || stopped.contains(&path.collider.parent()?);
            is_fast.then(|| (handle, path.bounds(SLOW)))
        }));
        fast.sort_unstable_by(|a, b| a.1.mins.x.total_cmp(&b.1.mins.x));
        pairs.clear();
        for (index, &(one, area)) in fast.iter().enumerate() {
            let standing = world.intersect_aabb_conservative(area, Default::default());
            let abreast = fast[index + 1..].iter().take_while(|it| it.1.mins.x <= area.maxs.x);
            let passing = abreast.filter(|it| it.1.intersects(&area)).map(|it| it.0);
            let others = standing.map(|(other, _)| other).chain(passing);
            pairs.extend(others.filter(|&other| can_meet(world, one, other)).map(|other| {
                let mut pair = [one, other];
                pair.sort_unstable_by_key(|it| it.into_raw_parts());
                pair
            }));
        }
        pairs.sort_unstable_by_key(|pair| pair.map(ColliderHandle::into_raw_parts));
        pairs.dedup();
    }
}

/// By the filters that a game can set through rapier.
fn can_meet(world: &PhysicsWorld, first: ColliderHandle, second: ColliderHandle) -> bool {
    let PhysicsWorld { bodies, colliders, impulse_joints, .. } = world;
    let (first, second) = (&colliders[first], &colliders[second]);
    let Some((a, b)) = first.parent().zip(second.parent()) else { return false };
    let kinds = first.active_collision_types() | second.active_collision_types();
    a != b
        && kinds.test(bodies[a].body_type(), bodies[b].body_type())
        && first.collision_groups().test(second.collision_groups())
        && (first.is_sensor()
            || second.is_sensor()
            || impulse_joints.joints_between(a, b).all(|(_, it)| it.data.contacts_enabled))
}
