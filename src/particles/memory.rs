//! Refuses a particle count before allocating it, because running out of main memory kills a
//! process without a word.

use sysinfo::{MemoryRefreshKind, System};

use super::tables::BYTES_PER_PARTICLE;
use crate::error::{Error, Result};
use crate::limits;

/// Growth below this is not worth asking the system about.
const TRIFLING: u64 = 4_000_000;

/// Checks that the total capacity may grow from `held` to `wanted`.
pub fn admit(held: u64, wanted: u64, in_main_memory: bool) -> Result<()> {
    let room = (in_main_memory && wanted > held + TRIFLING).then(free_bytes).flatten();
    // A tenth is left for everything else.
    let in_memory = room.map_or(u64::MAX, |bytes| held + bytes / 10 * 9 / BYTES_PER_PARTICLE);
    let (fits, place) = match u64::from(limits::PARTICLES) {
        limit if limit < in_memory => (limit, "the engine's limit"),
        _ => (in_memory, "this machine's free memory"),
    };
    if wanted > fits { Err(Error::TooManyParticles { wanted, fits, place }) } else { Ok(()) }
}

fn free_bytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let container =
        system.cgroup_limits().map_or(u64::MAX, |c| c.total_memory.saturating_sub(c.rss));
    let (total, used) = (system.total_memory(), system.used_memory());
    usable(total, used, system.available_memory()).map(|bytes| bytes.min(container))
}

/// `None` if the system does not say.
///
/// On macOS, sysinfo takes compressed pages off `available`, which can leave none. That system also
/// keeps nearly all memory in use, and compresses or swaps to make room, so a quarter is always allowed.
fn usable(total: u64, used: u64, available: u64) -> Option<u64> {
    let reclaimable = if cfg!(target_os = "macos") { total / 4 } else { 0 };
    (total > 0).then(|| total.saturating_sub(used).max(available).max(reclaimable))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_with_much_compressed_memory_still_has_room() {
        const GB: u64 = 1 << 30;
        // 5 GB active, 2 wired, 5 compressed and 4 inactive.
        assert_eq!(usable(16 * GB, 12 * GB, 0), Some(4 * GB));
        assert_eq!(usable(0, 0, 0), None);
    }
}
