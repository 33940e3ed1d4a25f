//! Runs scenes, in a window or off-screen. Only this module waits or reads the clock.

mod desktop;
mod frame_loop;
mod harness;
mod meter;
mod options;
mod pacer;
#[cfg(feature = "panels")]
mod panels;
mod screen;
mod signals;
mod stack;
mod summary;
mod target;
mod window;

pub use harness::Harness;
pub use options::{Display, Options, Pilot};
pub use summary::{Stages, Summary};

use crate::error::Result;
use crate::scene::{Scene, Tick, boxed};

/// Runs the scene that `start` builds until it quits, its window closes, or `options` end the run.
///
/// A program can open a window once, from its main thread. It can run off-screen at will.
pub fn run<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> Result<Summary> {
    if options.display == Display::Window {
        return window::run(options, boxed(start));
    }
    let mut harness = Harness::new(Options { lockstep: true, ..options }, start)?;
    while !harness.is_over() {
        harness.tick()?;
    }
    harness.finish()
}
