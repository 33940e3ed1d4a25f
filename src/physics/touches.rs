//! Turns rapier's events into touches.

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use rapier2d::parry::query;
use rapier2d::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};

use super::BodyId;

/// Two bodies' colliders met or parted in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// One of them.
    pub body: BodyId,
    /// The other.
    pub other: BodyId,
    /// Whether they met, and did not part.
    pub began: bool,
    /// The unit vector out of `body`, towards `other`.
    pub normal: Vec2,
    /// Where they are deepest in each other, or nearest.
    pub point: Vec2,
}

impl Touch {
    /// The same touch with `body` first, if it is one of the two.
    pub(super) fn seen_from(self, body: BodyId) -> Option<Self> {
        let reversed = Self { body: self.other, other: self.body, normal: -self.normal, ..self };
        [self, reversed].into_iter().find(|touch| touch.body == body)
    }
}

#[derive(Default)]
pub struct Listener(Mutex<Vec<(CollisionEvent, Touch)>>);

impl Listener {
    /// Replaces the contents of `touches` with those heard since the last call.
    pub fn hand_over(&mut self, touches: &mut Vec<Touch>) {
        touches.clear();
        let heard = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        touches.extend(heard.drain(..).map(|(_, touch)| touch));
    }
}

/// Rapier has no normals for sensors, so all are worked out afresh.
fn describe(colliders: &ColliderSet, event: CollisionEvent) -> Option<Touch> {
    let (first, second) = (colliders.get(event.collider1())?, colliders.get(event.collider2())?);
    let meeting =
        query::contact(first.position(), first.shape(), second.position(), second.shape(), 1e4);
    let apart = second.translation() - first.translation();
    let rough = (apart.normalize_or_zero(), first.translation() + apart / 2.0);
    let (normal, point) =
        meeting.ok().flatten().map_or(rough, |it| (it.normal1, it.point1.midpoint(it.point2)));
    let (body, other) = (BodyId(first.parent()?), BodyId(second.parent()?));
    Some(Touch { body, other, began: event.started(), normal, point })
}

impl EventHandler for Listener {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        let mut heard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Rapier reports some crossings of a sensor, as a start and at once a stop. The sweep finds
        // all of them, and knows what stood in the way.
        let pair = |event: CollisionEvent| (event.collider1(), event.collider2());
        let is_crossing = |(last, _): &mut (CollisionEvent, Touch)| {
            event.sensor() && event.stopped() && last.started() && pair(*last) == pair(event)
        };
        if heard.pop_if(is_crossing).is_none() {
            heard.extend(describe(colliders, event).map(|touch| (event, touch)));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
