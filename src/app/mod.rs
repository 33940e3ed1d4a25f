//! Runs scenes, in a window or off-screen. Only this module waits or reads the clock.

mod cursor;
mod desktop;
mod event_loop;
mod executors;
#[cfg(feature = "shell")]
pub mod flags;
mod frame_loop;
#[cfg(feature = "assets")]
mod golden;
mod harness;
mod logger;
mod losses;
mod meter;
mod new_window;
mod opening;
mod options;
mod pacer;
#[cfg(feature = "panels")]
mod panels;
#[cfg(feature = "shell")]
mod play;
#[cfg(feature = "shell")]
mod profiler;
mod screen;
mod signals;
mod stack;
mod stage;
mod stopwatch;
mod summary;
mod target;
mod window;

use std::hash::{BuildHasher, RandomState};

#[cfg(feature = "assets")]
pub use golden::assert_golden;
pub use harness::Harness;
pub use options::{Display, Options, Pilot};
#[cfg(feature = "shell")]
pub use play::{assert_replays, play, play_with};
pub use summary::Summary;

use crate::error::Result;
use crate::platform;
use crate::scene::{Scene, Tick, boxed};

/// Runs the scene that `start` builds until it quits, its window closes, or `options` end the run.
///
/// A program can open a window once, from its main thread. It can run off-screen at will.
/// Unless it has set a [`log`] logger by then, the engine's warnings go to standard error.
///
/// With `MOTEFIELD_SNAPSHOT=FILE.png` in the environment, it opens no window: the scene's bot plays
/// for two seconds, and a picture is saved. That needs the `assets` feature.
///
/// In a browser it never returns, and the page shows any error.
pub fn run<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> Result<Summary> {
    logger::set_unless_set();
    platform::report_panics();
    #[cfg(feature = "assets")]
    if let Some(path) = snapshot_path().filter(|_| options.display == Display::Window) {
        let (display, pilot, ticks) = (Display::Nothing, Pilot::Bot, Some(SNAPSHOT_TICKS));
        let summary =
            run_unseen(Options { display, pilot, ticks, screenshot: true, ..options }, start)?;
        summary.screenshot.iter().try_for_each(|picture| picture.save(&path))?;
        return Ok(summary);
    }
    if options.display == Display::Window {
        // An interrupted benchmark has no result to save.
        #[cfg(feature = "shell")]
        if !options.lockstep {
            options.stop_on_signals();
        }
        return event_loop::run(options, boxed(start))
            .inspect_err(|error| platform::announce("failed", &error.to_string()));
    }
    run_unseen(options, start)
}

fn run_unseen<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> Result<Summary> {
    Harness::new(Options { lockstep: true, ..options }, start)?.run_out()
}

#[cfg(feature = "assets")]
const SNAPSHOT_TICKS: u64 = 120;

#[cfg(any(feature = "assets", feature = "shell"))]
fn snapshot_path() -> Option<std::ffi::OsString> {
    std::env::var_os("MOTEFIELD_SNAPSHOT")
        .filter(|path| cfg!(feature = "assets") && !path.is_empty())
}

/// A seed that differs from one launch to the next. It is short enough to type back in, and for any
/// JSON reader to hold exactly.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) >> 32
}
