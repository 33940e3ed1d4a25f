use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::executors::Executors;
use super::frame_loop::FrameLoop;
use super::screen::Screen;
use super::{Display, Options, Summary};
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::input::{Button, Signal};
use crate::particles::Sim;
use crate::picture::Image;
use crate::platform;
use crate::scene::{Host, Scene, Start, Tick, boxed};
use crate::time::TICK_RATE;

/// The app's own loop with no window, on a clock that the caller moves: for testing a game.
///
/// ```
/// use motefield::prelude::*;
/// use motefield::{Display, Harness};
///
/// let options = Options { display: Display::Nothing, ..Default::default() };
/// let mut app = Harness::new(options, |_| |_: &mut Canvas| ())?;
/// (0..144).try_for_each(|_| app.frame(std::time::Duration::from_secs(1) / 144))?;
/// assert_eq!(app.summary()?.ticks, 60);
/// # Ok::<(), motefield::Error>(())
/// ```
pub struct Harness {
    frames: FrameLoop,
    now: Rc<Cell<Duration>>,
}

impl Harness {
    /// Starts the scene. Frames are drawn off-screen, unless the display is [`Display::Nothing`].
    pub fn new<S: Scene>(
        options: Options,
        start: impl FnOnce(&mut Tick) -> S + 'static,
    ) -> Result<Self> {
        options.check()?;
        let screen = open_if_needed(&options)?.map(|gpu| Screen::offscreen(gpu, &options));
        Self::on((screen.transpose()?, None), options, boxed(start))
    }

    /// Starts another scene on the same device, which is quicker because its shaders are compiled.
    /// Of [`Options::gpu`], only the target's encoding can change.
    pub fn restart<S: Scene>(
        mut self,
        options: Options,
        start: impl FnOnce(&mut Tick) -> S + 'static,
    ) -> Result<Self> {
        options.check()?;
        let Some(screen) = self.frames.screen.take() else { return Self::new(options, start) };
        let executors = std::mem::take(&mut self.frames.stack.executors);
        Self::on((Some(screen.refitted(&options)?), Some(executors)), options, boxed(start))
    }

    fn on(
        device: (Option<Screen>, Option<Executors>),
        options: Options,
        start: Start,
    ) -> Result<Self> {
        let now = Rc::new(Cell::new(Duration::ZERO));
        let clock = Rc::clone(&now);
        let mut frames = FrameLoop::new(options, device, move || clock.get(), start)?;
        frames.never_slips = true;
        Ok(Self { frames, now })
    }

    /// Does what a device or the window would.
    pub fn signal(&mut self, signal: Signal) {
        self.frames.latch.signal(signal);
    }

    /// Moves the clock on to the display's next frame, and runs the ticks that are then due. As in a
    /// window, a stall of more than five ticks is dropped.
    pub fn frame(&mut self, after: Duration) -> Result<()> {
        self.now.set(self.now.get() + after);
        self.frames.frame()?;
        if self.frames.needs_device {
            let options = &self.frames.options;
            let gpu = platform::wait(Gpu::open(&options.gpu_options()))??;
            let avoids_gpu = self.frames.losses.precautions.avoids_gpu_step;
            let screen = Screen::offscreen(gpu.clone(), options)?;
            self.frames.adopt(screen, Executors::new(Some(gpu), avoids_gpu));
        }
        // On this clock a recovery takes no time, so that a script's timing holds.
        while self.frames.stack.is_recovering() && !self.is_over() {
            self.frames.recover()?;
        }
        Ok(())
    }

    /// A frame that is one tick after the last.
    pub fn tick(&mut self) -> Result<()> {
        // Rounded up, or the shortfall would add up to a missed tick.
        self.frame(Duration::from_nanos(1_000_000_000u64.div_ceil(TICK_RATE.into())))
    }

    /// So many of those.
    pub fn ticks(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.tick())
    }

    /// Holds a button down for so many ticks, and lets it go.
    pub fn hold(&mut self, button: Button, ticks: u32) -> Result<()> {
        self.signal(Signal::Press(button));
        self.ticks(ticks).map(|()| self.signal(Signal::Release(button)))
    }

    /// What the scenes see of the machine, with the preferences as they have left them.
    pub fn host(&mut self) -> &mut Host {
        &mut self.frames.host
    }

    /// Whether the scenes have quit, or the options end the run.
    pub fn is_over(&self) -> bool {
        self.frames.is_over()
    }

    /// A picture of the latest frame, if an adapter is open.
    pub fn screenshot(&mut self) -> Result<Option<Image>> {
        self.frames.screenshot()
    }

    /// Ticks until it [`is_over`](Self::is_over), or the scene's run is won or lost.
    pub fn run_out(&mut self) -> Result<Summary> {
        while !self.is_over() && !self.frames.has_outcome() {
            self.tick()?;
        }
        self.summary()
    }

    /// How the run stands.
    pub fn summary(&mut self) -> Result<Summary> {
        self.frames.summary()
    }
}

/// With nothing to draw, the CPU executor needs no adapter, and `auto` makes do without one.
fn open_if_needed(options: &Options) -> Result<Option<Gpu>> {
    let draws = options.display != Display::Nothing || options.screenshot;
    let is_named = options.gpu.backend.is_some() || options.gpu.adapter.is_some();
    let is_required = draws || is_named || options.preferences.sim == Sim::Gpu;
    if !is_required && options.preferences.sim == Sim::Cpu {
        return Ok(None);
    }
    match platform::wait(Gpu::open(&options.gpu_options()))? {
        Err(Error::NoAdapter { .. }) if !is_required => Ok(None),
        opened => opened.map(Some),
    }
}
