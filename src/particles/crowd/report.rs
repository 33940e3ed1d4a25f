//! What the game hears of strikes and queries, and how that is read from the scratch words.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};

use super::queries::Query;
use crate::kernels::HitRow;
use crate::math::Rect;
use crate::particles::latest_report::ReadOnce;
use crate::particles::{Particle, ProbeId};

/// What one emitter's strikes dealt in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    /// The number of hits.
    pub hits: u32,
    /// The sum of their damage.
    pub total: u64,
}

/// How many particles were in each cell of an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountMap<'a> {
    /// What it covers.
    pub area: Rect,
    /// Its columns and rows.
    pub size: UVec2,
    /// Row by row.
    pub counts: &'a [u32],
}

impl CountMap<'_> {
    /// The count of the cell that a position is in, or 0 outside the area.
    pub fn at(&self, position: Vec2) -> u32 {
        let cell = ((position - self.area.min) / self.area.size() * self.size.as_vec2())
            .floor()
            .as_ivec2();
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.as_uvec2().cmplt(self.size).all();
        if is_inside {
            self.counts[cell.y as usize * self.size.x as usize + cell.x as usize]
        } else {
            0
        }
    }

    /// Each cell's area and count, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Rect, u32)> {
        let (Self { area, size, counts }, cell) = (*self, self.area.size() / self.size.as_vec2());
        (0..).zip(counts).map(move |(index, &count)| {
            (
                Rect::new(
                    area.min + UVec2::new(index % size.x, index / size.x).as_vec2() * cell,
                    cell,
                ),
                count,
            )
        })
    }
}

/// What some words of a step's report mean.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// With the damage of each.
    Hits(u32),
    Taken,
    Answer(ProbeId, Query),
}

/// How one step's words are laid out.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub words: u32,
    /// Each with its emitter's serial and its first word. They are in the order of those serials.
    entries: Vec<(u64, usize, Meaning)>,
}

impl Expected {
    pub fn clear(&mut self) {
        self.words = 0;
        self.entries.clear();
    }

    /// Like `clone_from`, but it keeps its memory.
    pub fn copy(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
    }

    /// Returns its first word.
    pub fn add(&mut self, serial: u64, meaning: Meaning) -> u32 {
        let first = self.words;
        self.entries.insert(
            self.entries.partition_point(|it| it.0 <= serial),
            (serial, first as usize, meaning),
        );
        self.words += match meaning {
            Meaning::Hits(_) => 1,
            Meaning::Taken => 2,
            Meaning::Answer(_, query) => query.words(),
        };
        first
    }
}

#[derive(Debug, Default)]
pub struct RoleReport {
    pub dealt: ReadOnce<Damage>,
    pub taken: ReadOnce<u64>,
    /// These tell how things are, not what happened, so a pause does not empty them.
    found: Vec<(ProbeId, Particle)>,
    maps: Vec<(ProbeId, Rect, UVec2, Range<usize>)>,
    counts: Vec<u32>,
}

impl RoleReport {
    pub fn replace(&mut self, serial: u64, expected: &Expected, words: &[u32]) {
        let (mut dealt, mut taken) = (Damage::default(), 0);
        self.found.clear();
        self.maps.clear();
        self.counts.clear();
        let later = &expected.entries[expected.entries.partition_point(|it| it.0 < serial)..];
        for &(_, first, meaning) in later.iter().take_while(|it| it.0 == serial) {
            let words = &words[first..];
            match meaning {
                Meaning::Hits(damage) => {
                    dealt.hits = dealt.hits.saturating_add(words[0]);
                    dealt.total += u64::from(words[0]) * u64::from(damage);
                }
                Meaning::Taken => taken = u64::from(words[0]) + (u64::from(words[1]) << 8),
                Meaning::Answer(id, query @ Query::Counts(area, size)) => {
                    let first = self.counts.len();
                    self.counts.extend(&words[..query.words() as usize]);
                    self.maps.push((id, area, size, first..self.counts.len()));
                }
                Meaning::Answer(_, _) if words[0] == 0 => {}
                Meaning::Answer(id, _) => {
                    let hit: HitRow =
                        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[2..8]));
                    self.found.push((id, hit.into()));
                }
            }
        }
        (self.dealt, self.taken) = (ReadOnce::new(dealt), ReadOnce::new(taken));
    }

    pub fn move_by(&mut self, by: Vec2) {
        self.found.iter_mut().for_each(|it| it.1.position += by);
        self.maps.iter_mut().for_each(|it| it.1 = it.1.moved(by));
    }

    /// Empties the parts that a tick has read.
    pub fn forget_read_parts(&mut self) {
        self.dealt.forget_if_read(|_| Damage::default());
        self.taken.forget_if_read(|_| 0);
    }

    pub fn found(&self, id: ProbeId) -> Option<Particle> {
        self.found.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    pub fn count_map(&self, id: ProbeId) -> Option<CountMap<'_>> {
        let (_, area, size, cells) = self.maps.iter().find(|it| it.0 == id)?.clone();
        Some(CountMap { area, size, counts: &self.counts[cells] })
    }
}
