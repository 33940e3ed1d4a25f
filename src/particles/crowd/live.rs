//! What an emitter keeps for its role.

use glam::Vec2;

use super::queries::Query;
use super::report::RoleReport;
use super::room::Room;
use super::route::{LiveRoute, Survey};
use crate::kernels::{Board, WATCHES};
use crate::limits;
use crate::math::Rect;
use crate::particles::live_emitter::LiveEmitter;
use crate::particles::matter::ProbeId;
use crate::warnings::Warnings;

#[derive(Debug, Default)]
pub struct LiveRole {
    /// The goals and the threats that the game has set, in the world.
    pub given: [Option<Vec<Vec2>>; 2],
    pub routes: [LiveRoute; 2],
    /// That of its layer, if it is the first there.
    pub room: Room,
    /// Those of this tick.
    pub queries: Vec<(ProbeId, Query)>,
    /// Its row of the step that is being planned, or 0, and the census of each emitter that it watches.
    pub row: u32,
    pub watched: [Board; WATCHES as usize],
    pub report: RoleReport,
}

impl LiveRole {
    pub fn move_by(&mut self, by: Vec2) {
        self.given.iter_mut().flatten().flatten().for_each(|point| *point += by);
        self.queries.iter_mut().for_each(|(_, query)| query.move_by(by));
        self.report.move_by(by);
    }
}

impl LiveEmitter {
    /// Few emitters have one, so it is made when it is first needed.
    pub fn role_mut(&mut self) -> &mut LiveRole {
        self.role.get_or_insert_default()
    }

    /// Whether it has a role whatever other emitters do.
    pub fn takes_part(&self) -> bool {
        let it = &self.definition;
        let is_queried = self.role.as_ref().is_some_and(|it| !it.queries.is_empty());
        it.crowd.is_some() || !it.strikes.is_empty() || !it.watches.is_empty() || is_queried
    }

    /// The part of its bounds that is in the world.
    pub fn area(&self) -> Option<Rect> {
        let world = Rect::centered(Vec2::ZERO, Vec2::splat(2.0 * limits::WORLD));
        self.bounds().map(|it| Rect { min: world.clamp(it.min), max: world.clamp(it.max) })
    }

    pub fn hit_radius(&self) -> f32 {
        (self.definition.hit_radius * self.placement.scale).min(limits::COLLIDER_SIZE)
    }

    /// Brings its ways up to date, if it is a crowd.
    pub fn find_routes(&mut self, warnings: &mut Warnings) {
        let (Some(crowd), Some(bounds)) = (&self.definition.crowd, self.area()) else { return };
        let (transform, radius) = (self.placement.transform(), self.hit_radius());
        let LiveRole { given, routes, .. } = &mut **self.role.get_or_insert_default();
        let kinds =
            [(&crowd.goals, f32::INFINITY), (&crowd.threats, crowd.wariness * transform.scale)];
        let mut all_fit = true;
        for ((route, given), (own, reach)) in routes.iter_mut().zip(&*given).zip(kinds) {
            route.points.clear();
            match given {
                Some(given) => route.points.extend(given),
                None => route.points.extend(own.iter().map(|&it| transform.point(it))),
            }
            let furthest = Vec2::splat(limits::WORLD);
            route.points.iter_mut().for_each(|it| *it = it.clamp(-furthest, furthest));
            all_fit &=
                route.update(Survey { bounds, tiles: self.colliders.wall_tiles(), radius, reach });
        }
        if !all_fit {
            let message = format_args!(
                "its bounds cover more than the limit of {} tiles, so it does not go round them",
                limits::ROUTE_CELLS
            );
            self.reviewer(warnings).warn("collide_tiles", "route", message);
        }
    }
}
