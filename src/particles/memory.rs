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
    sysinfo::IS_SUPPORTED_SYSTEM.then(|| system.available_memory().min(container))
}
