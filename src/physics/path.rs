//! Where a collider went in a step, and when two of them met on the way.

use std::collections::HashMap;

use glam::Vec2;
use rapier2d::parry::query::sweep_toi::Sweep;
use rapier2d::parry::query::{self, Contact};
use rapier2d::prelude::{Aabb, Collider, ColliderHandle, PhysicsWorld, Pose, RigidBody, Shape};

use super::BodyId;

/// A search looks at no more places along a path than this.
const MOST_SAMPLES: f32 = 1_024.0;
/// A graze that is shorter than this many pixels can be missed.
const SHORTEST_GRAZE: f32 = 0.25;
const ASIDE: Vec2 = Vec2::new(0.011, 0.007);

/// Where each body that is not fixed was before the last step. Its order decides nothing.
pub type Starts = HashMap<BodyId, Pose>;

/// A collider's move through one step. Times run from 0 to 1.
pub struct Path<'a> {
    pub collider: &'a Collider,
    pub body: &'a RigidBody,
    sweep: Sweep,
    /// The furthest that turning takes any of its outline.
    swing: f32,
}

impl<'a> Path<'a> {
    /// `None` for a collider that is turned off, or has no body.
    pub fn of(collider: ColliderHandle, world: &'a PhysicsWorld, starts: &Starts) -> Option<Self> {
        let collider = world.colliders.get(collider).filter(|it| it.is_enabled())?;
        let handle = collider.parent()?;
        let body = world.bodies.get(handle)?;
        let start = starts.get(&BodyId(handle)).unwrap_or(body.position());
        let sweep = Sweep::from_poses(start, body.position(), body.local_center_of_mass());
        let mut path = Self { collider, body, sweep, swing: 0.0 };
        if sweep.q1 != sweep.q2 {
            let disc = collider.shape().compute_bounding_sphere(&path.place_on_body());
            let rim = if collider.shape().as_ball().is_some() { 0.0 } else { disc.radius };
            // Rapier turns a body by 45 degrees at most, where the arc is within a tenth of the chord.
            let turn = 1.1 * (sweep.q1 * Vec2::X).distance(sweep.q2 * Vec2::X);
            path.swing = turn * (disc.center.distance(sweep.local_center) + rim);
        }
        Some(path)
    }

    pub fn body_at(&self, time: f32) -> Pose {
        self.sweep.transform_at(time)
    }

    pub fn at(&self, time: f32) -> Pose {
        self.body_at(time) * self.place_on_body()
    }

    /// The furthest that any of its outline goes.
    pub fn length(&self) -> f32 {
        self.shift().length() + self.swing
    }

    /// A box round all of it, grown by `margin`.
    pub fn bounds(&self, margin: f32) -> Aabb {
        let [start, end] =
            [0.0, 1.0].map(|time| self.collider.shape().compute_aabb(&self.at(time)));
        // An arc strays from its chord by less than this.
        let margin = margin + self.swing / 4.0;
        Aabb::new(start.mins.min(end.mins) - margin, start.maxs.max(end.maxs) + margin)
    }

    /// Half the width of its thinnest part.
    pub fn thickness(&self) -> f32 {
        let shape = self.collider.shape();
        shape.as_compound().map_or_else(
            || half_width(shape),
            |parts| {
                parts.shapes().iter().map(|(_, part)| half_width(&**part)).fold(f32::MAX, f32::min)
            },
        )
    }

    fn shift(&self) -> Vec2 {
        self.sweep.c2 - self.sweep.c1
    }

    fn place_on_body(&self) -> Pose {
        self.collider.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY)
    }
}

/// Rapier measures a polygon by its upright box, which is too much for a slanting one.
fn half_width(shape: &dyn Shape) -> f32 {
    let across = |corners: &[Vec2]| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let widths = edges.filter_map(|(&start, &end)| {
            let along = (end - start).try_normalize()?;
            Some(corners.iter().map(|&it| along.perp_dot(it - start).abs()).fold(0.0, f32::max))
        });
        widths.fold(f32::MAX, f32::min) / 2.0
    };
    match (shape.as_convex_polygon(), shape.as_triangle()) {
        (Some(polygon), _) => across(polygon.points()),
        (_, Some(triangle)) => across(&[triangle.a, triangle.b, triangle.c]),
        _ => shape.ccd_thickness(),
    }
}

/// Two paths in the same step.
pub struct Pair<'a>(pub Path<'a>, pub Path<'a>);

impl Pair<'_> {
    /// Their nearest or deepest points at `time`, if they are within `reach`.
    pub fn contact(&self, time: f32, reach: f32) -> Option<Contact> {
        let (first, second) = (self.0.collider.shape(), self.1.collider.shape());
        let (here, there) = (self.0.at(time), self.1.at(time));
        let look = |there| query::contact(&here, first, &there, second, reach).ok().flatten();
        let found = look(there);
        // Between two polygons, parry's search now and then fails, and says that they are far apart.
        // With several parts, it then gives another part. So it is tried again from a little aside.
        let has_parts = [first, second].iter().any(|it| it.as_compound().is_some());
        let has_ball = [first, second].iter().any(|it| it.as_ball().is_some());
        if has_ball || found.is_some_and(|it| !has_parts || it.dist < 0.0) {
            return found;
        }
        let again = look(Pose::from_parts(there.translation + ASIDE, there.rotation));
        found.into_iter().chain(again).min_by(|a, b| a.dist.total_cmp(&b.dist))
    }

    /// When to stop them, if they would sink into each other by more than `depth`. Within `near`,
    /// the solver has them as touching.
    pub fn impact(&self, depth: f32, near: f32) -> Option<f32> {
        if self.travel() <= depth {
            return None;
        }
        let depth = depth.max(SHORTEST_GRAZE - self.gap(0.0, 0.0));
        let (apart, sunk) = self.march(depth, near)?;
        // Those that touched all along are stopped sunk, or they would never get any further.
        Some(apart.map_or(sunk, |apart| self.first_overlap(apart, sunk)))
    }

    /// The first and last times at which they overlap, given that they start and end apart.
    pub fn crossing(&self) -> Option<[f32; 2]> {
        if self.travel() <= SHORTEST_GRAZE {
            return None;
        }
        let (_, inside) = self.march(0.0, 0.0)?;
        Some([0.0, 1.0].map(|outside| self.first_overlap(outside, inside)))
    }

    /// The most that the gap between them can change.
    fn travel(&self) -> f32 {
        self.0.shift().distance(self.1.shift()) + self.0.swing + self.1.swing
    }

    /// Negative while they overlap, and infinite beyond `reach`.
    fn gap(&self, time: f32, reach: f32) -> f32 {
        self.contact(time, reach).map_or(f32::INFINITY, |contact| contact.dist)
    }

    /// Goes on in strides too short to skip an overlap of `depth`. Returns the last time at which
    /// they were more than `near` apart, and the first at which they were that deep.
    fn march(&self, depth: f32, near: f32) -> Option<(Option<f32>, f32)> {
        let travel = self.travel();
        let shortest = (SHORTEST_GRAZE.max(depth / 4.0) / travel).max(1.0 / MOST_SAMPLES);
        let (mut time, mut apart) = (0.0, None);
        loop {
            let gap = self.gap(time, (travel * (1.0 - time) - depth).max(0.0));
            if gap < -depth {
                return Some((apart, time));
            }
            let stride = (gap + depth) / travel;
            if time == 1.0 || time + stride > 1.0 {
                return None;
            }
            apart = if gap > near { Some(time) } else { apart };
            time = (time + stride.max(shortest)).min(1.0);
        }
    }

    /// Where the overlap at `inside` begins, coming from `outside`.
    fn first_overlap(&self, mut outside: f32, mut inside: f32) -> f32 {
        for _ in 0..14 {
            let middle = (outside + inside) / 2.0;
            *(if self.gap(middle, 0.0) < 0.0 { &mut inside } else { &mut outside }) = middle;
        }
        inside
    }
}
