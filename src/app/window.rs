//! Connects winit's events to the frame loop.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::desktop::Desktop;
use super::frame_loop::FrameLoop;
use super::opening::Opening;
use super::{Options, Summary, pacer, signals};
use crate::audio::Mixer;
use crate::error::{Error, Result};
use crate::input::Event;
use crate::platform::{self, IS_BROWSER};
use crate::scene::{Peril, Start};

/// A paused or hidden window draws no more often than this, to spare the machine.
const IDLE_FRAME: Duration = Duration::from_millis(40);
/// A driver can take seconds to reset, so after a loss the device is tried this often, a second apart.
const REOPENINGS: u32 = 15;

pub fn run(options: Options, start: Start) -> Result<Summary> {
    options.check()?;
    let event_loop = EventLoop::new().map_err(no_window)?;
    let mut app = App::Waiting(Box::new(options), start);
    event_loop.run_app(&mut app).map_err(no_window)?;
    match app {
        App::Ended(result) => *result,
        _ => Err(no_window("the event loop ended before the game did")),
    }
}

/// winit starts its messages with a path in its own source, which tells a player nothing.
fn no_window(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    let plain = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    Error::NoWindow(plain.map_or(&*cause, |(_, plain)| plain).trim_end_matches('.').to_owned())
}

enum App {
    Waiting(Box<Options>, Start),
    Starting(Box<Options>, Start, Arc<Window>, Opening),
    Open(Box<Open>),
    Ended(Box<Result<Summary>>),
    /// While it goes from one of the others to the next, and for good once a page has ended.
    Changing,
}

struct Open {
    frames: FrameLoop,
    desktop: Desktop,
    is_occluded: bool,
    /// Whether the audio device has yet to be tried.
    wants_sound: bool,
    /// After a loss.
    reopening: Option<Opening>,
    failed_reopenings: u32,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::input::Gamepads>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.start(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (Self::Open(open), StartCause::ResumeTimeReached { .. }) = (self, cause) {
            event_loop.set_control_flow(ControlFlow::Wait);
            open.desktop.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Self::Open(open) = self else { return self.start(event_loop) };
        let mut is_closed = event == WindowEvent::CloseRequested;
        if is_closed && open.frames.stack.staging().guards_close {
            open.frames.latch.post(Event::Close);
            is_closed = false;
        }
        let handled = open.handle(event_loop, &event);
        if handled.is_err() || is_closed || open.frames.is_over() {
            event_loop.exit();
            self.end(handled);
        }
    }

    // The surface has to go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.end(Ok(()));
    }
}

impl App {
    /// Gets as far towards being open as it can now.
    fn start(&mut self, event_loop: &ActiveEventLoop) {
        let next = match std::mem::replace(self, Self::Changing) {
            Self::Waiting(options, start) => new_window(event_loop, &options).and_then(|window| {
                let opening = Opening::new(event_loop, &window, &options);
                Self::try_opening(options, start, window, opening)
            }),
            Self::Starting(options, start, window, opening) => {
                Self::try_opening(options, start, window, opening)
            }
            other => Ok(other),
        };
        *self = next.unwrap_or_else(|error| {
            event_loop.exit();
            Self::ended(Err(error))
        });
    }

    fn try_opening(
        options: Box<Options>,
        start: Start,
        window: Arc<Window>,
        mut opening: Opening,
    ) -> Result<Self> {
        window.request_redraw();
        let Some((screen, executors)) = opening.try_finish()? else {
            return Ok(Self::Starting(options, start, window, opening));
        };
        platform::announce("running", &options.title);
        let (desktop, epoch) = (Desktop::new(window, options.view), Instant::now());
        Ok(Self::Open(Box::new(Open {
            // A benchmark is silent, and says nothing about it.
            wants_sound: !options.lockstep,
            frames: FrameLoop::new(
                *options,
                (Some(screen), Some(executors)),
                move || epoch.elapsed(),
                start,
            )?,
            desktop,
            is_occluded: false,
            reopening: None,
            failed_reopenings: 0,
            #[cfg(feature = "gamepad")]
            gamepads: crate::input::Gamepads::open(),
        })))
    }

    fn end(&mut self, so_far: Result<()>) {
        *self = match std::mem::replace(self, Self::Changing) {
            Self::Open(open) if IS_BROWSER => {
                open.frames.stack.rescue(Peril::Closing);
                platform::announce("ended", "");
                so_far.map_or_else(|error| Self::ended(Err(error)), |()| Self::Changing)
            }
            Self::Open(mut open) => Self::ended(so_far.and_then(|()| open.frames.summary())),
            other => other,
        };
    }

    fn ended(result: Result<Summary>) -> Self {
        if let Err(error) = &result {
            platform::announce("failed", &error.to_string());
        }
        Self::Ended(Box::new(result))
    }
}

fn new_window(event_loop: &ActiveEventLoop, options: &Options) -> Result<Arc<Window>> {
    let size: Size = match options.size {
        Some(size) => PhysicalSize::new(size.x, size.y).into(),
        None => LogicalSize::new(options.view.x, options.view.y).into(),
    };
    let attributes = platform::window_of_size(size).with_title(&options.title);
    event_loop.create_window(attributes).map(Arc::new).map_err(no_window)
}

impl Open {
    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        let frames = &mut self.frames;
        // Here, because some browsers allow it only while they are handing over a gesture.
        if self.wants_sound && !self.is_occluded && platform::may_play_sound() {
            (frames.mixer, self.wants_sound) =
                (Mixer::open(frames.host.preferences.volumes), false);
        }
        signals::signals(event, self.desktop.viewport)
            .for_each(|signal| frames.latch.signal(signal));
        frames.host.key_labels.extend(signals::key_label(event));
        #[cfg(feature = "panels")]
        if let Some(panels) = frames.screen.as_mut().and_then(|screen| screen.panels.as_mut()) {
            panels.hear(event);
        }
        match event {
            WindowEvent::Resized(_) | WindowEvent::Moved(_) | WindowEvent::Focused(true) => {
                self.desktop.remeasure()
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = *is_occluded;
                // A hidden tab gets no frames, so nothing else would stop its music.
                if *is_occluded && IS_BROWSER {
                    frames.latch.post(Event::Interrupted);
                    self.wants_sound |= frames.mixer.take().is_some();
                }
            }
            WindowEvent::RedrawRequested if !frames.is_over() => self.frame(event_loop)?,
            _ => {}
        }
        Ok(())
    }

    fn reopen(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let (window, options) = (&self.desktop.window, &self.frames.options);
        let mut opening =
            self.reopening.take().unwrap_or_else(|| Opening::new(event_loop, window, options));
        match opening.try_finish() {
            Ok(None) => self.reopening = Some(opening),
            Ok(Some((screen, executors))) => {
                self.frames.adopt(screen, executors);
                self.failed_reopenings = 0;
            }
            Err(error) if self.failed_reopenings == REOPENINGS => return Err(error),
            Err(_) => {
                self.failed_reopenings += 1;
                event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_secs(1)));
                return Ok(());
            }
        }
        window.request_redraw();
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.frames.needs_device {
            return self.reopen(event_loop);
        }
        let Self { frames, desktop, .. } = self;
        platform::next_dropped().into_iter().for_each(|it| frames.latch.post(Event::Dropped(it)));
        #[cfg(feature = "gamepad")]
        for signal in self.gamepads.iter_mut().flat_map(|gamepads| gamepads.signals()) {
            frames.latch.signal(signal);
        }
        frames.refresh = frames.has_vsync().then_some(desktop.refresh);
        let began = frames.ticker.time();
        let was_shown = frames.frame()?;
        desktop.follow(frames);

        let ticker = &frames.ticker;
        let display = (desktop.refresh, frames.has_vsync());
        let next = pacer::next_frame(began, was_shown, (ticker.timing, ticker.deadline()), display);
        let is_idle = frames.stack.is_paused() || (self.is_occluded && frames.has_vsync());
        let next = if is_idle { next.max(began + IDLE_FRAME) } else { next };
        // A browser holds each redraw back until its display wants one.
        match next.checked_sub(ticker.time()).filter(|_| is_idle || !IS_BROWSER) {
            Some(sleep) => event_loop.set_control_flow(ControlFlow::wait_duration(sleep)),
            None => desktop.window.request_redraw(),
        }
        Ok(())
    }
}
