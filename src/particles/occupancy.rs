//! Knows which of an emitter's shards are empty, so that no executor or draw has to look at them.

use std::ops::Range;

use super::report::REPORT_DELAY;
use super::tables::SHARD;
use crate::kernels::Population;

#[derive(Debug, Default)]
pub struct Occupancy {
    capacity: u32,
    shards: Vec<Shard>,
    /// As of the latest report.
    live: u32,
    /// The most births that there can have been since.
    unreported: u64,
    /// Where the next births start to look for free slots.
    cursor: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shard {
    /// As of the latest report.
    live: u32,
    /// The first tick by which its latest birth will have been reported.
    settled_at: u64,
}

/// The slots that a step's births are certain to be among.
#[derive(Clone, Debug, Default)]
pub struct Room {
    /// Whole shards, lowest first. There are two runs if they wrap round the end.
    pub ids: [Range<u32>; 2],
    pub cursor: u32,
    pub may_be_full: bool,
}

impl Occupancy {
    pub fn resize(&mut self, capacity: u32) {
        self.capacity = capacity;
        self.shards.resize(capacity.div_ceil(SHARD) as usize, Shard::default());
    }

    /// Expects up to `count` births in `tick`. Reports are late, so it cannot know the very slots.
    pub fn make_room(&mut self, count: u32, tick: u64) -> Room {
        if count == 0 {
            return Room::default();
        }
        let (first, all) = ((self.cursor / SHARD) as usize, self.shards.len());
        let mut needed = self.unreported + u64::from(count);
        let may_be_full = u64::from(self.live) + needed > u64::from(self.capacity);
        let mut end = first;
        while needed > 0 && end < first + all {
            let (shard, start) = (&mut self.shards[end % all], (end % all) as u32 * SHARD);
            let slots =
                (start + SHARD).min(self.capacity) - if end == first { self.cursor } else { start };
            needed = needed.saturating_sub(slots.saturating_sub(shard.live).into());
            (shard.settled_at, end) = (tick + REPORT_DELAY, end + 1);
        }
        self.unreported += u64::from(count);
        let id = |shard: usize| (shard as u32 * SHARD).min(self.capacity);
        let ids = [0..id(end.saturating_sub(all)), id(first)..id(end)];
        Room { ids, cursor: self.cursor, may_be_full }
    }

    /// Moves on past `count` births, so that particles which are born together lie together.
    pub fn advance_cursor(&mut self, count: u32) {
        self.cursor = (self.cursor + count) % self.capacity.max(1);
    }

    /// Whether each shard may have a live particle in `tick`.
    pub fn activity(&self, tick: u64) -> impl Iterator<Item = bool> {
        self.shards.iter().map(move |shard| shard.live > 0 || tick < shard.settled_at)
    }

    /// Takes in the report on a tick for which room was made for `births`.
    pub fn report(&mut self, changes: &[Population], births: u64) {
        for (shard, change) in self.shards.iter_mut().zip(changes) {
            shard.live = shard.live.wrapping_add_signed(change.gained);
        }
        self.live = self.shards.iter().map(|shard| shard.live).sum();
        self.unreported = self.unreported.saturating_sub(births);
    }

    pub fn live(&self) -> u32 {
        self.live
    }

    /// The most particles that there can be now.
    pub fn most_live(&self) -> u32 {
        (u64::from(self.live) + self.unreported).min(self.capacity.into()) as u32
    }
}
