//! Runs scenes, in a window or off-screen. Only this module blocks or reads the clock.

mod frame_loop;
mod meter;
mod options;
mod stage;
mod summary;
mod target;
mod window;

pub use options::{Display, Options, Pilot};
pub use summary::{Stages, Summary};

use self::frame_loop::{FrameLoop, Screen};
use self::target::Target;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::input::Latch;
use crate::particles::{Sim, Simulation};
use crate::scene::{Scene, Start, Tick, boxed};

/// Runs the scene that `start` builds until it quits, its window closes, or `options` end the run.
///
/// A program can open a window once, from its main thread. It can run off-screen at will.
pub fn run<S: Scene>(
    options: Options,
    start: impl FnOnce(&mut Tick) -> S + 'static,
) -> Result<Summary> {
    options.check()?;
    match options.display {
        Display::Window => window::run(options, boxed(start)),
        Display::Offscreen | Display::Nothing => run_headless(options, boxed(start)),
    }
}

fn run_headless(options: Options, start: Start) -> Result<Summary> {
    let draws = options.display == Display::Offscreen;
    let gpu = open_if_needed(&options, draws || options.screenshot)?;
    let simulation = match &gpu {
        Some(gpu) => pollster::block_on(Simulation::choose(options.sim, gpu))?,
        None => Simulation::on_cpu(None),
    };
    let size = options.size.unwrap_or(options.view.as_uvec2());
    let screen = gpu.map(|gpu| Screen::new(Target::offscreen(&gpu, size)?, gpu, &options));
    let mut frames = FrameLoop::new(options, simulation, screen.transpose()?, start);
    let mut no_player = Latch::default();
    while !frames.is_over() {
        frames.frame(&mut no_player)?;
    }
    frames.finish()
}

/// With nothing to draw, the CPU executor needs no adapter, and `auto` makes do without one.
fn open_if_needed(options: &Options, draws: bool) -> Result<Option<Gpu>> {
    let is_named = options.gpu.backend.is_some() || options.gpu.adapter.is_some();
    let is_required = draws || is_named || options.sim == Sim::Gpu;
    if !is_required && options.sim == Sim::Cpu {
        return Ok(None);
    }
    match pollster::block_on(Gpu::open(&options.gpu_options())) {
        Err(Error::NoAdapter { .. }) if !is_required => Ok(None),
        opened => opened.map(Some),
    }
}
