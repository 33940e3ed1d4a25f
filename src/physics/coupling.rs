//! Makes a body a wall for matter, and hands it the load on that wall.

use glam::{Vec2, Vec3};
use rapier2d::prelude::{Pose, SharedShape};

use super::immersion::Surroundings;
use super::{BodyId, Physics};
use crate::effect::{ColliderId, Points, Response, Shape};
use crate::limits::POINTS;
use crate::math::{Capsule, Circle, Rect, angle_of};
use crate::particles::{EmitterId, Particles, ProbeId};
use crate::time::TICK;

/// A body's ids have this bit, then its index, and then the number of the piece.
const FIRST_ID: u32 = 1 << 31;
const PIECE_BITS: u32 = 8;

impl Physics {
    /// Runs rapier's step with the pushes of matter as forces. As impulses, they would leave a body that
    /// floats at rest with a velocity.
    pub(super) fn step_with_pushes(&mut self) {
        self.pushes.retain(|(body, push)| {
            *push != Vec3::ZERO && push.is_finite() && self.world.bodies.contains(body.0)
        });
        for (body, push) in &mut self.pushes {
            let it = &mut self.world.bodies[body.0];
            let force = std::mem::replace(push, it.user_force().extend(it.user_torque())) / TICK;
            it.add_force(force.truncate(), true);
            it.add_torque(force.z, true);
        }
        self.world.step_with_events(&(), &self.listener);
        for (body, own) in self.pushes.drain(..).rev() {
            let it = &mut self.world.bodies[body.0];
            it.reset_forces(false);
            it.reset_torques(false);
            it.add_force(own.truncate(), false);
            it.add_torque(own.z, false);
        }
    }

    /// Makes a body a wall for the matter of `emitter`, and lets that matter push it, so that it floats,
    /// sinks or is swept away. Call it in each tick after the [`step`](Self::step), for one emitter of each grid.
    ///
    /// A body floats if its density is below the matter's [weight](crate::effect::Matter::weight). It uses
    /// collider and probe ids from 2³¹ up.
    pub fn couple(&mut self, body: BodyId, particles: &mut Particles, emitter: EmitterId) {
        let Some(it) = self.world.bodies.get(body.0) else { return };
        let first = FIRST_ID | body.0.into_raw_parts().0 << PIECE_BITS;
        let is_new = !self.couplings.contains_key(&(body, emitter));
        let (mut load, mut pieces, mut area) = (Vec3::ZERO, 0, None::<Rect>);
        for collider in
            it.colliders().iter().map(|&it| &self.world.colliders[it]).filter(|it| !it.is_sensor())
        {
            let pose = *it.position() * collider.position_wrt_parent().copied().unwrap_or_default();
            let reach = collider.shape().compute_aabb(&pose);
            let reach = Rect { min: reach.mins, max: reach.maxs };
            area = Some(area.map_or(reach, |area| area.union(reach)));
            for_each_piece(collider.shared_shape(), pose, &mut |shape, middle| {
                let id = ColliderId(first | pieces.min((1 << PIECE_BITS) - 1));
                particles.collide(
                    emitter,
                    id,
                    shape,
                    Response::rough(0.0, collider.friction().min(1.0)),
                );
                if is_new {
                    particles.teleport_collider(emitter, id);
                }
                let contacts = particles.contacts(emitter, id);
                let torque =
                    contacts.torque + (middle - it.center_of_mass()).perp_dot(contacts.impulse);
                load += contacts.impulse.extend(torque);
                pieces += 1;
            });
        }
        let coupling = self.couplings.entry((body, emitter)).or_default();
        let Some(area) = area.filter(|_| it.is_dynamic() && it.mass() > 0.0) else { return };
        // A probe's outermost samples then lie just outside the body.
        let around = Rect::centered(area.center(), (area.size() + 8.0) * 8.0 / 7.0);
        particles.probe(emitter, ProbeId(first), around);
        // Until then, the reports are of whatever last had these ids.
        if !is_new {
            let near = particles.sounding(emitter, ProbeId(first));
            let surroundings =
                Surroundings { load, near, size: area.size(), gravity: self.world.gravity };
            self.pushes.push((body, coupling.push(it, surroundings)));
        }
    }
}

/// Gives `take` each convex part of a shape, and the point that its torque is about.
fn for_each_piece(shape: &SharedShape, pose: Pose, take: &mut impl FnMut(Shape, Vec2)) {
    let (center, angle) = (pose.translation, angle_of(pose.rotation * Vec2::X));
    let mut polygon = |corners: &[Vec2]| {
        let (mut placed, every) = ([Vec2::ZERO; POINTS], corners.len().div_ceil(POINTS).max(1));
        placed
            .iter_mut()
            .zip(corners.iter().step_by(every))
            .for_each(|(to, &from)| *to = pose * from);
        if let Ok(points) = Points::try_from(&placed[..corners.len().div_ceil(every)]) {
            take(Shape::Polygon(points), points.center());
        }
    };
    if let Some(it) = shape.as_convex_polygon() {
        polygon(it.points());
    } else if let Some(it) = shape.as_triangle() {
        polygon(&[it.a, it.b, it.c]);
    } else if let Some(it) = shape.as_compound() {
        it.shapes()
            .iter()
            .for_each(|(part_pose, part)| for_each_piece(part, pose * *part_pose, take));
    } else if let Some(it) = shape.as_ball() {
        take(Circle::new(center, it.radius).into(), center);
    } else if let Some(it) = shape.as_capsule() {
        let [start, end] = [it.segment.a, it.segment.b].map(|it| pose * it);
        take(Capsule::new(start, end, it.radius).into(), start.midpoint(end));
    } else {
        let local = shape.compute_local_aabb();
        let center = pose * local.center();
        take(Shape::Box { center, size: local.extents(), angle }, center);
    }
}
