//! Runs scenes, in a window or off-screen. Only this module waits or reads the clock.

mod desktop;
mod executors;
mod frame_loop;
mod harness;
mod logger;
mod meter;
mod opening;
mod options;
mod pacer;
#[cfg(feature = "panels")]
mod panels;
mod profiler;
mod recovery;
mod screen;
mod signals;
mod stack;
mod stage;
mod stopwatch;
mod summary;
mod target;
mod window;

use std::hash::{BuildHasher, RandomState};

pub use harness::Harness;
pub use options::{Display, Options, Pilot};
pub use summary::Summary;

use crate::error::Result;
use crate::platform;
use crate::scene::{Scene, Tick, boxed};

/// Runs the scene that `start` builds until it quits, its window closes, or `options` end the run.
///
/// A program can open a window once, from its main thread. It can run off-screen at will.
/// Unless it has set a [`log`] logger by then, the engine's warnings go to standard error.
///
/// In a browser it never returns, and the page shows any error.
pub fn run<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> Result<Summary> {
    logger::set_unless_set();
    platform::report_panics();
    if options.display == Display::Window {
        return window::run(options, boxed(start));
    }
    Harness::new(Options { lockstep: true, ..options }, start)?.run_out()
}

/// A seed that differs from one launch to the next. It is short enough to type back in, and for any
/// JSON reader to hold exactly.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) >> 32
}
