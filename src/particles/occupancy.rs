//! Knows which of an emitter's shards are empty, so that no executor or draw has to look at them.

use std::ops::Range;

use super::report::REPORT_DELAY;
use super::tables::SHARD;
use crate::kernels::Population;

#[derive(Debug, Default)]
pub struct Occupancy {
    shards: Vec<Shard>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shard {
    /// As of the latest report.
    live: u32,
    /// The first tick by which its latest birth will have been reported.
    settled_at: u64,
}

impl Occupancy {
    pub fn resize(&mut self, capacity: u32) {
        self.shards.resize(capacity.div_ceil(SHARD) as usize, Shard::default());
    }

    /// Any of `ids` may be born in `tick`.
    pub fn expect_births(&mut self, ids: Range<u32>, tick: u64) {
        if !ids.is_empty() {
            let shards = (ids.start / SHARD) as usize..ids.end.div_ceil(SHARD) as usize;
            self.shards[shards].iter_mut().for_each(|shard| shard.settled_at = tick + REPORT_DELAY);
        }
    }

    /// Whether each shard may have a live particle in `tick`. Reports are late, so a shard is also
    /// stepped on the tick after its last death, which is when the GPU forgets that death.
    pub fn activity(&self, tick: u64) -> impl Iterator<Item = bool> {
        self.shards.iter().map(move |shard| shard.live > 0 || tick < shard.settled_at)
    }

    pub fn report(&mut self, changes: &[Population]) {
        for (shard, change) in self.shards.iter_mut().zip(changes) {
            shard.live = shard.live.wrapping_add_signed(change.gained);
        }
    }

    pub fn live(&self) -> u32 {
        self.shards.iter().map(|shard| shard.live).sum()
    }
}
