//! A window's life, from winit's first event to its last.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glam::dvec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use super::new_window::{new_window, no_window};
use super::opening::Opening;
use super::window::{GameWindow, poll_soon};
use super::{Options, Summary};
use crate::error::Result;
use crate::platform::{self, IS_BROWSER};
use crate::scene::{Peril, Start};

pub fn run(options: Options, start: Start) -> Result<Summary> {
    options.check()?;
    let event_loop = platform::event_loop().map_err(no_window)?;
    let mut app = App::Waiting(Box::new(options), start);
    event_loop.run_app(&mut app).map_err(no_window)?;
    match app {
        App::Ended(result) => *result,
        _ => Err(no_window("the event loop ended before the game did")),
    }
}

enum App {
    Waiting(Box<Options>, Start),
    Starting(Box<Starting>),
    Open(Box<GameWindow>),
    Ended(Box<Result<Summary>>),
    /// While it goes from one of the others to the next, and for good once a page has ended.
    Changing,
}

/// A window whose device is not ready yet.
struct Starting {
    options: Options,
    start: Start,
    window: Arc<Window>,
    opening: Opening,
    /// What the game will have to be told of the time until then.
    missed: Vec<WindowEvent>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.start(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        match (&mut *self, cause) {
            (Self::Starting(_), StartCause::ResumeTimeReached { .. }) => self.start(event_loop),
            (Self::Open(open), StartCause::ResumeTimeReached { .. }) => {
                let handled = open.wake(event_loop);
                self.end_if_over(event_loop, handled);
            }
            _ => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut *self, event) {
            (Self::Open(open), event) => {
                let handled = open.handle(event_loop, &event);
                self.end_if_over(event_loop, handled);
            }
            (Self::Starting(_), WindowEvent::RedrawRequested) => self.start(event_loop),
            (Self::Starting(starting), WindowEvent::CloseRequested) => {
                // A compiler cannot be interrupted, but the player need not watch it finish.
                starting.window.set_visible(false);
                starting.options.stop.store(true, Ordering::Relaxed);
            }
            (
                Self::Starting(starting),
                event @ (WindowEvent::Focused(_)
                | WindowEvent::Occluded(_)
                | WindowEvent::DroppedFile(_)
                | WindowEvent::CursorMoved { .. }),
            ) => starting.missed.push(event),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Self::Open(open), DeviceEvent::MouseMotion { delta: (x, y) }) = (self, event) {
            open.move_mouse(dvec2(x, y));
        }
    }

    /// If the game is still open, the system is ending it: a page is closing, or macOS is quitting it
    /// from the Dock or for a logout. `run` may then never return.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Self::Open(open) = self {
            open.frames.stack.rescue(Peril::Closing);
        }
        // The surface has to go while the connection to the display is still open.
        self.end(Ok(()));
    }
}

impl App {
    /// Gets as far towards being open as it can now.
    fn start(&mut self, event_loop: &ActiveEventLoop) {
        let next = match std::mem::replace(self, Self::Changing) {
            Self::Waiting(options, start) => new_window(event_loop, &options).and_then(|window| {
                let sim = options.preferences.sim;
                let opening = Opening::new(event_loop, &window, &options, sim, Default::default());
                let starting =
                    Starting { options: *options, start, window, opening, missed: Vec::new() };
                Box::new(starting).advance(event_loop)
            }),
            Self::Starting(starting) => starting.advance(event_loop),
            other => Ok(other),
        };
        *self = next.unwrap_or_else(|error| {
            event_loop.exit();
            Self::Ended(Box::new(Err(error)))
        });
        self.announce_failure();
    }

    fn end_if_over(&mut self, event_loop: &ActiveEventLoop, so_far: Result<()>) {
        if so_far.is_err() || matches!(self, Self::Open(open) if open.is_over()) {
            event_loop.exit();
            self.end(so_far);
            self.announce_failure();
        }
    }

    fn end(&mut self, so_far: Result<()>) {
        *self = match std::mem::replace(self, Self::Changing) {
            Self::Open(open) if IS_BROWSER => {
                open.frames.stack.rescue(Peril::Closing);
                platform::announce("ended", "");
                so_far.map_or_else(|error| Self::Ended(Box::new(Err(error))), |()| Self::Changing)
            }
            Self::Open(mut open) => {
                Self::Ended(Box::new(so_far.and_then(|()| open.frames.summary())))
            }
            Self::Starting(_) => Self::Changing,
            other => other,
        };
    }

    /// In a page `run` never returns, so nobody else could.
    fn announce_failure(&self) {
        if let Self::Ended(result) = self
            && let (Err(error), true) = (&**result, IS_BROWSER)
        {
            platform::announce("failed", &error.to_string());
        }
    }
}

impl Starting {
    fn advance(mut self: Box<Self>, event_loop: &ActiveEventLoop) -> Result<App> {
        let Some(device) = self.opening.try_finish()? else {
            poll_soon(event_loop, &self.window);
            return Ok(App::Starting(self));
        };
        let Self { options, start, window, missed, .. } = *self;
        platform::announce("running", &options.title);
        let mut open = GameWindow::new(window, options, device, start)?;
        missed.iter().try_for_each(|event| open.handle(event_loop, event))?;
        open.ask_for_frame(event_loop);
        Ok(App::Open(Box::new(open)))
    }
}
