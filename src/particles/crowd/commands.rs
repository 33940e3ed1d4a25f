//! What a scene can tell its crowds, and ask of any emitter's particles.

use super::queries::Query;
use super::report::{CountMap, Damage, RoleReport};
use crate::effect::Review;
use crate::limits;
use crate::math::{Capsule, Circle, Rect, UVec2, Vec2};
use crate::particles::{EmitterId, Particle, Particles, ProbeId};

impl Particles {
    /// Sets the points that a [crowd](crate::effect::Crowd) goes to from now on.
    pub fn set_goals(&mut self, emitter: EmitterId, goals: impl IntoIterator<Item = Vec2>) {
        self.set_points("set_goals", emitter, 0, goals);
    }

    /// Sets the points that it flees from now on.
    pub fn set_threats(&mut self, emitter: EmitterId, threats: impl IntoIterator<Item = Vec2>) {
        self.set_points("set_threats", emitter, 1, threats);
    }

    fn set_points(
        &mut self,
        call: &str,
        emitter: EmitterId,
        kind: usize,
        points: impl IntoIterator<Item = Vec2>,
    ) {
        let Some(index) = self.index_for(call, emitter) else { return };
        let live = &mut self.emitters[index];
        let mut kept = live.role_mut().given[kind].take().unwrap_or_default();
        kept.clear();
        let mut reviewer = live.reviewer(&mut self.warnings);
        if live.definition.crowd.is_none() {
            return reviewer.warn(call, "crowd", "it has no `crowd`; nothing was done");
        }
        for point in points {
            if kept.len() == limits::GOALS as usize {
                reviewer.too_many(call, "points", limits::GOALS);
                break;
            }
            kept.extend(
                reviewer.admit(call, point, |review, it| review.finite("point", it.to_array())),
            );
        }
        live.role_mut().given[kind] = Some(kept);
    }

    /// Asks for the particle that is nearest to the middle of a circle, and within it, when this tick ends. It
    /// is [`found`](Self::found) with this tick's report.
    pub fn find_nearest(&mut self, emitter: EmitterId, id: ProbeId, within: Circle) {
        self.ask("find_nearest", emitter, id, Query::Nearest(within));
    }

    /// The same for the first particle along a beam, whose radius is added to the emitter's `hit_radius`. Walls do
    /// not stop it, so end it where [`TileGrid::cast_ray`](crate::tiles::TileGrid::cast_ray) says.
    pub fn cast_ray(&mut self, emitter: EmitterId, id: ProbeId, beam: Capsule) {
        self.ask("cast_ray", emitter, id, Query::Ray(beam));
    }

    /// Asks how many particles are in each of `size` cells of an `area`, when this tick ends. The
    /// [`count_map`](Self::count_map) comes with this tick's report.
    pub fn count_in(&mut self, emitter: EmitterId, id: ProbeId, area: Rect, size: UVec2) {
        self.ask("count_in", emitter, id, Query::Counts(area, size));
    }

    fn ask(&mut self, call: &str, emitter: EmitterId, id: ProbeId, query: Query) {
        let asked =
            self.get(emitter).and_then(|it| it.role.as_ref()).map_or(&[][..], |it| &it.queries);
        let (count, is_repeat) = (asked.len() + 1, asked.iter().any(|it| it.0 == id));
        let review = |review: &mut Review, query: &mut Query| {
            review.count("queries", count, limits::QUERIES);
            review.rule("id", !is_repeat, "it has been used in this tick already");
            query.review(review);
        };
        self.set(call, emitter, query, review, |live, query| {
            live.role_mut().queries.push((id, query))
        });
    }

    /// What [`find_nearest`](Self::find_nearest) or [`cast_ray`](Self::cast_ray) found
    /// [`REPORT_DELAY`](crate::particles::REPORT_DELAY) ticks ago.
    pub fn found(&self, emitter: EmitterId, id: ProbeId) -> Option<Particle> {
        self.role_report(emitter)?.found(id)
    }

    /// What [`count_in`](Self::count_in) counted then.
    pub fn count_map(&self, emitter: EmitterId, id: ProbeId) -> Option<CountMap<'_>> {
        self.role_report(emitter)?.count_map(id)
    }

    /// What the emitter's [strikes](crate::effect::Strike) dealt then.
    pub fn dealt(&self, emitter: EmitterId) -> Damage {
        self.role_report(emitter).map(|it| *it.dealt.read()).unwrap_or_default()
    }

    /// The damage that its particles took from strikes then, counting what was more than they had left.
    pub fn taken(&self, emitter: EmitterId) -> u64 {
        self.role_report(emitter).map_or(0, |it| *it.taken.read())
    }

    fn role_report(&self, emitter: EmitterId) -> Option<&RoleReport> {
        Some(&self.get(emitter)?.role.as_ref()?.report)
    }
}
