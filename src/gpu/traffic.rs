//! Counts what the engine asks of a device.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The work given to the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Compute dispatches.
    pub dispatches: u64,
    /// Compute and render passes.
    pub passes: u64,
    /// Bytes uploaded, read back, copied or cleared, and of particles that kernels read or write.
    pub bytes: u64,
}

impl Traffic {
    pub(crate) fn plus(self, more: Self) -> Self {
        Self {
            dispatches: self.dispatches + more.dispatches,
            passes: self.passes + more.passes,
            bytes: self.bytes + more.bytes,
        }
    }

    /// Rounded up, so that rare work does not show as none.
    pub(crate) fn shared_among(self, frames: u64) -> Self {
        Self {
            dispatches: self.dispatches.div_ceil(frames),
            passes: self.passes.div_ceil(frames),
            bytes: self.bytes.div_ceil(frames),
        }
    }
}

/// Clones share their counts.
#[derive(Clone, Debug, Default)]
pub struct TrafficMeter(Arc<[AtomicU64; 3]>);

impl TrafficMeter {
    pub fn add_dispatch(&self) {
        self.0[0].fetch_add(1, Relaxed);
    }

    pub fn add_pass(&self) {
        self.0[1].fetch_add(1, Relaxed);
    }

    pub fn add_bytes(&self, bytes: u64) {
        self.0[2].fetch_add(bytes, Relaxed);
    }

    /// All since the last call.
    pub fn take(&self) -> Traffic {
        let [dispatches, passes, bytes] = self.0.each_ref().map(|count| count.swap(0, Relaxed));
        Traffic { dispatches, passes, bytes }
    }
}
