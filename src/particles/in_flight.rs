//! A tick whose report is on its way.

use std::ops::Range;

use glam::IVec2;

use super::commands::Particles;
use super::crowd;
use super::latest_report::Arrival;
use super::matter::Expected;
use super::tables::{Counts, Tables, Tally, shards_of};
use crate::kernels::HAS_TAG_COUNTS;

#[derive(Default)]
pub struct InFlight {
    emitters: Vec<Planned>,
    tallies: Vec<Tally>,
    matter: Expected,
    roles: crowd::Expected,
    origin: IVec2,
    pub counts: Counts,
    /// Whether `counts` are still on the GPU.
    pub is_pending: bool,
}

/// What is needed to read one emitter's part of a report.
struct Planned {
    serial: u64,
    shards: Range<usize>,
    tallies: Range<usize>,
    first_tag_word: Option<usize>,
    space: Option<u32>,
    births: u64,
    surplus: u32,
}

impl InFlight {
    /// Notes how the counts of a step with these `tables` will be laid out.
    pub fn expect(&mut self, tables: &Tables, origin: IVec2) {
        self.origin = origin;
        self.tallies.clone_from(&tables.tallies);
        self.matter.copy(&tables.matter.expected);
        self.roles.copy(&tables.roles.expected);
        self.emitters.clear();
        for ((&serial, row), plan) in tables.serials.iter().zip(&tables.emitters).zip(&tables.plans)
        {
            self.emitters.push(Planned {
                serial,
                shards: shards_of(row),
                tallies: plan.tallies.clone(),
                first_tag_word: (row.features & HAS_TAG_COUNTS != 0)
                    .then_some(row.first_tag_word as usize),
                space: tables.matter.member(self.emitters.len()).map(|it| it.space),
                births: plan.births,
                surplus: plan.surplus,
            });
        }
    }

    pub fn deliver(&self, tick: u64, particles: &mut Particles) {
        let by = self.origin.wrapping_sub(particles.origin);
        // Both are in the order of their serials.
        let mut emitters = particles.emitters.iter_mut().peekable();
        for planned in &self.emitters {
            while emitters.next_if(|it| it.serial < planned.serial).is_some() {}
            let Some(live) = emitters.next_if(|it| it.serial == planned.serial) else { continue };
            let populations = &self.counts.populations[planned.shards.clone()];
            live.occupancy.report(populations, planned.births);
            live.report.replace(Arrival {
                tick,
                populations,
                surplus: planned.surplus,
                tallies: &self.tallies[planned.tallies.clone()],
                first_tally: planned.tallies.start,
                first_tag_word: planned.first_tag_word,
                counts: &self.counts,
                serial: planned.serial,
                space: planned.space,
                matter: &self.matter,
            });
            if let Some(role) = &mut live.role {
                role.report.replace(planned.serial, &self.roles, &self.counts.roles);
                role.report.move_by(by.as_vec2());
            }
            if by != IVec2::ZERO {
                live.report.move_by(by.as_vec2());
            }
        }
    }
}
