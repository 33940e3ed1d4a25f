//! Finds what met within a step, though it was apart at both ends.
//!
//! Rapier sweeps a fast dynamic body only against fixed ones. Its bullets also meet moving bodies, but
//! as if those stood still, and never meet each other; a kinematic body is not swept at all. So each
//! step's moves are gone over again here, with both of a pair moving.

use glam::Vec2;
use rapier2d::parry::query;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, Pose, RigidBodyHandle};

use super::neighbours::Neighbours;
use super::path::{Pair, Path, Starts};
use super::{BodyId, Touch};

/// Stopping one body can put it in the way of the next, so many times over.
const ROUNDS: usize = 10;
/// After this many, only fixed and kinematic bodies stop anything, so that walls have the last word.
const OPEN_ROUNDS: usize = 6;

/// A world that has just been stepped.
pub struct Moves<'a> {
    pub world: &'a mut PhysicsWorld,
    pub starts: &'a Starts,
}

/// Where to put the bodies of two colliders, so that they have only just met.
struct Impact {
    time: f32,
    bodies: [RigidBodyHandle; 2],
    poses: [Option<Pose>; 2],
    is_on_fixed: bool,
}

impl Moves<'_> {
    /// Stops each dynamic body at the first thing that it ran into, and adds the touches of what
    /// passed right through something. Velocities are left to the next step, which has the contacts.
    pub fn sweep(&mut self, neighbours: &mut Neighbours, touches: &mut Vec<Touch>) {
        let (mut stopped, mut pinned) = (Vec::new(), Vec::new());
        neighbours.find(self.world, self.starts, &stopped);
        let mut earlier = 0;
        for round in 0..ROUNDS {
            let has_new_path = |&collider: &ColliderHandle| {
                let body = self.world.colliders[collider].parent();
                round == 0 || body.is_some_and(|it| stopped[earlier..].contains(&it))
            };
            let open = neighbours.pairs.iter().filter(|pair| pair.iter().any(has_new_path));
            let mut impacts: Vec<_> = open.filter_map(|&it| self.impact(it)).collect();
            let is_wall = |&body: &RigidBodyHandle| !self.world.bodies[body].is_dynamic();
            impacts.retain(|it| round < OPEN_ROUNDS || it.bodies.iter().any(is_wall));
            impacts.sort_by(|a, b| a.time.total_cmp(&b.time));
            earlier = stopped.len();
            for Impact { bodies, poses, is_on_fixed, .. } in impacts {
                let moves = bodies.into_iter().zip(poses).filter_map(|(it, to)| Some((it, to?)));
                // One that has just been stopped has a new path, which the next round looks at.
                let is_stale = bodies.iter().any(|body| stopped[earlier..].contains(body));
                if is_stale || !is_on_fixed && moves.clone().any(|it| pinned.contains(&it.0)) {
                    continue;
                }
                for (body, pose) in moves {
                    self.world.bodies[body].set_position(pose, true);
                    // What is shoved against a wall stays on its side of the wall.
                    pinned.extend((is_on_fixed && stopped.contains(&body)).then_some(body));
                    stopped.push(body);
                }
            }
            if stopped.len() == earlier {
                break;
            }
            self.world
                .bodies
                .propagate_modified_body_positions_to_colliders(&mut self.world.colliders);
            neighbours.find(self.world, self.starts, &stopped);
        }
        let mut crossings: Vec<_> =
            neighbours.pairs.iter().filter_map(|&it| self.crossing(it)).flatten().collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        touches.extend(crossings.into_iter().map(|(_, touch)| touch));
    }

    fn path(&self, collider: ColliderHandle) -> Option<Path<'_>> {
        Path::of(collider, self.world, self.starts)
    }

    fn impact(&self, [first, second]: [ColliderHandle; 2]) -> Option<Impact> {
        let pair = Some(Pair(self.path(first)?, self.path(second)?)).filter(is_solid)?;
        let paths = [&pair.0, &pair.1];
        let dynamic = paths.into_iter().filter(|path| path.body.is_dynamic());
        let time = pair.impact(dynamic.map(Path::thickness).sum::<f32>() / 2.0, self.near())?;
        // One that the other could not hold back goes on, and takes the other with it.
        let goes_on = |one: &Path, other: &Path| {
            !one.body.is_dynamic()
                || other.body.is_dynamic()
                    && one.body.mass() > other.body.mass()
                    && one.length() < other.length()
        };
        // A turning wall gains on what it pushes in every step, faster than the solver lifts that out.
        let overlap = pair.contact(time, 0.0).map_or(Vec2::ZERO, |it| it.normal1 * it.dist);
        let pose_of =
            |one: &Path, other: &Path, way_out| match (goes_on(one, other), goes_on(other, one)) {
                (true, _) => None,
                (_, true) => Some(carried(one, other, time, way_out)),
                _ => Some(one.body_at(time)),
            };
        Some(Impact {
            time,
            bodies: [pair.0.collider.parent()?, pair.1.collider.parent()?],
            poses: [pose_of(&pair.0, &pair.1, overlap), pose_of(&pair.1, &pair.0, -overlap)],
            is_on_fixed: paths.iter().any(|path| path.body.is_fixed()),
        })
    }

    /// The meeting and the parting, with their times, of two that rapier sees together neither in
    /// this step nor in the next.
    fn crossing(&self, [first, second]: [ColliderHandle; 2]) -> Option<[(f32, Touch); 2]> {
        let pair = Some(Pair(self.path(first)?, self.path(second)?)).filter(|it| !is_solid(it))?;
        let (a, b) = (pair.0.collider, pair.1.collider);
        let is_seen = if a.is_sensor() || b.is_sensor() {
            self.world.intersection_pair(first, second) == Some(true)
                || query::intersection_test(a.position(), a.shape(), b.position(), b.shape())
                    .is_ok_and(|it| it.intersecting)
        } else {
            self.world.contact_pair(first, second).is_some_and(|it| it.has_any_active_contact())
                || pair.contact(1.0, self.near()).is_some()
        };
        let is_reported = !(a.active_events() | b.active_events()).is_empty();
        let [met, parted] = (is_reported && !is_seen).then(|| pair.crossing())??;
        let (body, other) = (BodyId(a.parent()?), BodyId(b.parent()?));
        let touch = |time, began| {
            let contact = pair.contact(time, self.near())?;
            let point = contact.point1.midpoint(contact.point2);
            Some((time, Touch { body, other, began, normal: contact.normal1, point }))
        };
        Some([touch(met, true)?, touch(parted, false)?])
    }

    /// The gap within which rapier has two solids as touching.
    fn near(&self) -> f32 {
        self.world.integration_parameters.prediction_distance()
    }
}

/// Whether the two push on each other.
fn is_solid(Pair(first, second): &Pair) -> bool {
    let (a, b) = (first.collider, second.collider);
    (first.body.is_dynamic() || second.body.is_dynamic())
        && !(a.is_sensor() || b.is_sensor())
        && a.solver_groups().test(b.solver_groups())
}

/// Where `rider`'s body ends if it is moved by `way_out` at `time`, and then goes with `carrier`.
fn carried(rider: &Path, carrier: &Path, time: f32, way_out: Vec2) -> Pose {
    let mut met = rider.body_at(time);
    met.translation += way_out;
    let mut pose = carrier.body_at(1.0) * carrier.body_at(time).inverse() * met;
    if rider.body.is_rotation_locked() {
        let place = rider.at(time).translation - rider.body_at(time).translation;
        let turned = pose.rotation * (rider.body.rotation().inverse() * place);
        pose = Pose::from_parts(pose.translation + turned - place, *rider.body.rotation());
    }
    pose
}
