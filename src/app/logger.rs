use log::{Log, Metadata, Record};

use crate::platform::{self, LOG_LEVEL};

/// Prints the engine's warnings, such as where a run was rescued to, unless a logger is set.
pub fn set_unless_set() {
    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(LOG_LEVEL.to_level_filter());
    }
}

struct Warnings;

impl Log for Warnings {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= LOG_LEVEL && metadata.target().starts_with("motefield")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            platform::print(record);
        }
    }

    fn flush(&self) {}
}
