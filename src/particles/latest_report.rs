//! One emitter's latest report, as its scene can read it.
//!
//! No new report arrives during a pause. What the pausing tick read must not be counted again afterwards,
//! and what it did not read must still be there. So each part knows whether a tick has looked at it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

use super::matter::{Expected, ProbeId, Sounding};
use super::report::{Contacts, Particle, TaggedContacts, TallyOf};
use super::tables::{Counts, Tally};
use crate::kernels::{Population, TAG_WORDS};

#[derive(Debug, Default)]
pub struct ReadOnce<T> {
    value: T,
    was_read: AtomicBool,
}

impl<T: Default> ReadOnce<T> {
    pub fn new(value: T) -> Self {
        Self { value, was_read: AtomicBool::new(false) }
    }

    pub fn read(&self) -> &T {
        self.was_read.store(true, Ordering::Relaxed);
        &self.value
    }

    pub fn forget_if_read(&mut self, empty: impl FnOnce(&T) -> T) {
        if *self.was_read.get_mut() {
            self.value = empty(&self.value);
        }
    }
}

/// What one tally counted.
#[derive(Debug, Default)]
pub struct Tallied {
    pub contacts: Contacts,
    hits: Range<usize>,
    /// Empty unless it was counted by tag.
    tags: Range<usize>,
}

#[derive(Debug, Default)]
pub struct LatestReport {
    pub refused: ReadOnce<u32>,
    pub recycled: ReadOnce<u32>,
    /// In order.
    tallies: Vec<(TallyOf, ReadOnce<Tallied>)>,
    hits: Vec<Particle>,
    tags: Vec<u32>,
    /// By id. They tell how things are, not what happened, so a pause does not empty them.
    soundings: Vec<(ProbeId, Sounding)>,
}

/// One emitter's part of what an executor counted in a tick.
pub struct Arrival<'a> {
    pub tick: u64,
    pub populations: &'a [Population],
    pub surplus: u32,
    pub tallies: &'a [Tally],
    pub first_tally: usize,
    pub first_tag_word: Option<usize>,
    pub counts: &'a Counts,
    pub serial: u64,
    /// The number of its grid, if it is matter.
    pub space: Option<u32>,
    pub matter: &'a Expected,
}

impl LatestReport {
    pub fn replace(&mut self, new: Arrival) {
        let Arrival { tick, populations, counts, .. } = new;
        let refused =
            populations.iter().map(|it| it.refused).fold(new.surplus, u32::saturating_add);
        let recycled = populations.iter().map(|it| it.recycled).fold(0, u32::saturating_add);
        (self.refused, self.recycled) = (ReadOnce::new(refused), ReadOnce::new(recycled));
        self.tallies.clear();
        self.hits.clear();
        self.tags.clear();
        self.soundings.clear();
        if new.space.is_some() {
            self.soundings.extend(new.matter.soundings(new.serial, &counts.matter));
            self.soundings.sort_unstable_by_key(|it| it.0);
        }
        for (index, Tally { of, list }) in new.tallies.iter().enumerate() {
            if matches!(of, TallyOf::Parents) {
                continue;
            }
            let (sums, first_hit, first_tag) =
                (&counts.sums[new.first_tally + index], self.hits.len(), self.tags.len());
            let listed =
                &counts.hits[list.first as usize..][..list.most.min(sums.entered) as usize];
            self.hits.extend(listed.iter().copied().map(Particle::from));
            if let Some(first) = new.first_tag_word.filter(|_| sums.touched > 0) {
                self.tags.extend(
                    &counts.tags[first + index * TAG_WORDS as usize..][..TAG_WORDS as usize],
                );
            }
            let mut contacts = Contacts::new(tick, sums, listed);
            if let (Some(space), &TallyOf::Collider(id)) = (new.space, of) {
                (contacts.impulse, contacts.torque) =
                    new.matter.load_on(space, id, &counts.matter).unwrap_or_default();
            }
            let tallied = ReadOnce::new(Tallied {
                contacts,
                hits: first_hit..self.hits.len(),
                tags: first_tag..self.tags.len(),
            });
            self.tallies.push((*of, tallied));
        }
    }

    pub fn move_by(&mut self, by: Vec2) {
        self.hits.iter_mut().for_each(|hit| hit.position += by);
        for (_, it) in &mut self.tallies {
            it.value.contacts = it.value.contacts.moved(by);
        }
    }

    /// Empties the parts that a tick has read.
    pub fn forget_read_parts(&mut self) {
        for (_, it) in &mut self.tallies {
            it.forget_if_read(|it| Tallied::none(it.contacts.tick));
        }
        self.refused.forget_if_read(|_| 0);
        self.recycled.forget_if_read(|_| 0);
    }

    pub fn tallied(&self, of: TallyOf) -> Option<&Tallied> {
        let index = self.tallies.binary_search_by_key(&of, |entry| entry.0).ok()?;
        Some(self.tallies[index].1.read())
    }

    pub fn sounding(&self, id: ProbeId) -> Option<Sounding> {
        let index = self.soundings.binary_search_by_key(&id, |it| it.0).ok()?;
        Some(self.soundings[index].1)
    }

    pub fn hits(&self, of: &Tallied) -> &[Particle] {
        &self.hits[of.hits.clone()]
    }

    pub fn tagged(&self, of: &Tallied, tag: u8) -> TaggedContacts {
        let counts = self.tags[of.tags.clone()].as_chunks().0.get(usize::from(tag));
        counts
            .map_or_else(Default::default, |&[inside, entered]| TaggedContacts { inside, entered })
    }
}

impl Tallied {
    fn none(tick: u64) -> Self {
        Self { contacts: Contacts::none(tick), ..Default::default() }
    }
}
