//! What a scene can ask of its particles.

use super::commands::{EmitterId, Particles};
use super::latest_report::{LatestReport, Tallied};
use super::matter::{ProbeId, Sounding};
use super::report::{Contacts, Deaths, Particle, REPORT_DELAY, TaggedContacts, TallyOf};
use crate::effect::ColliderId;

impl Particles {
    /// What touched a collider [`REPORT_DELAY`] ticks ago: nothing, if it was not placed then.
    pub fn contacts(&self, emitter: EmitterId, id: ColliderId) -> Contacts {
        self.counted(emitter, TallyOf::Collider(id))
    }

    /// The particles that entered it then, by lowest id: up to the emitter's
    /// [`most_hits`](crate::effect::Emitter::most_hits).
    pub fn hits(&self, emitter: EmitterId, id: ColliderId) -> &[Particle] {
        self.listed(emitter, TallyOf::Collider(id))
    }

    /// How many of those contacts had `tag`, if the emitter
    /// [reports its tags](crate::effect::Emitter::reports_tags).
    pub fn tagged_contacts(&self, emitter: EmitterId, id: ColliderId, tag: u8) -> TaggedContacts {
        self.tagged(emitter, TallyOf::Collider(id), tag)
    }

    /// The emitter's particles that died [`REPORT_DELAY`] ticks ago, if it
    /// [reports its deaths](crate::effect::Emitter::reports_deaths).
    pub fn deaths(&self, emitter: EmitterId) -> Deaths {
        Deaths::new(self.counted(emitter, TallyOf::Deaths))
    }

    /// Those particles, by lowest id: up to the emitter's [`most_hits`](crate::effect::Emitter::most_hits).
    pub fn dead(&self, emitter: EmitterId) -> &[Particle] {
        self.listed(emitter, TallyOf::Deaths)
    }

    /// How many of them had `tag`, if the emitter also
    /// [reports its tags](crate::effect::Emitter::reports_tags).
    pub fn tagged_deaths(&self, emitter: EmitterId, tag: u8) -> u32 {
        self.tagged(emitter, TallyOf::Deaths, tag).entered
    }

    /// The emitter's particles whose behaviour set their `event` [`REPORT_DELAY`] ticks ago. They count
    /// as `entered`.
    pub fn events(&self, emitter: EmitterId) -> Contacts {
        self.counted(emitter, TallyOf::Events)
    }

    /// Those particles, by lowest id: up to the emitter's [`most_hits`](crate::effect::Emitter::most_hits).
    pub fn raised(&self, emitter: EmitterId) -> &[Particle] {
        self.listed(emitter, TallyOf::Events)
    }

    /// How many of them had `tag`, if the emitter
    /// [reports its tags](crate::effect::Emitter::reports_tags).
    pub fn tagged_events(&self, emitter: EmitterId, tag: u8) -> u32 {
        self.tagged(emitter, TallyOf::Events, tag).entered
    }

    /// What a [`probe`](Self::probe) found [`REPORT_DELAY`] ticks ago: nothing, if it was not placed then.
    pub fn sounding(&self, emitter: EmitterId, id: ProbeId) -> Sounding {
        self.report(emitter).and_then(|it| it.sounding(id)).unwrap_or_default()
    }

    /// How many of the emitter's particles were alive [`REPORT_DELAY`] ticks ago.
    pub fn live(&self, emitter: EmitterId) -> u32 {
        self.get(emitter).map_or(0, |live| live.occupancy.live())
    }

    /// How many particles of all emitters were alive [`REPORT_DELAY`] ticks ago.
    pub fn total_live(&self) -> u32 {
        self.emitters.iter().filter(|it| !it.is_removed).map(|it| it.occupancy.live()).sum()
    }

    /// How many of the emitter's births found no slot [`REPORT_DELAY`] ticks ago.
    pub fn refused(&self, emitter: EmitterId) -> u32 {
        self.report(emitter).map_or(0, |it| *it.refused.read())
    }

    /// How many of its particles were replaced by births [`REPORT_DELAY`] ticks ago, as it was full.
    pub fn recycled(&self, emitter: EmitterId) -> u32 {
        self.report(emitter).map_or(0, |it| *it.recycled.read())
    }

    /// What has been held to a limit or left out so far. Each cause is listed, and logged, once.
    pub fn warnings(&self) -> &[String] {
        self.warnings.all()
    }

    fn report(&self, emitter: EmitterId) -> Option<&LatestReport> {
        self.get(emitter).map(|live| &live.report)
    }

    fn tallied(&self, emitter: EmitterId, of: TallyOf) -> Option<(&LatestReport, &Tallied)> {
        self.report(emitter).and_then(|report| Some((report, report.tallied(of)?)))
    }

    fn counted(&self, emitter: EmitterId, of: TallyOf) -> Contacts {
        let none = || Contacts::none(self.tick.saturating_sub(REPORT_DELAY));
        self.tallied(emitter, of).map_or_else(none, |(_, tallied)| tallied.contacts)
    }

    fn listed(&self, emitter: EmitterId, of: TallyOf) -> &[Particle] {
        self.tallied(emitter, of).map_or(&[], |(report, tallied)| report.hits(tallied))
    }

    fn tagged(&self, emitter: EmitterId, of: TallyOf, tag: u8) -> TaggedContacts {
        self.tallied(emitter, of).map(|(report, it)| report.tagged(it, tag)).unwrap_or_default()
    }
}
