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
use super::screen::Screen;
use super::target::Target;
use super::{Options, Summary, pacer, signals};
use crate::audio::Mixer;
use crate::error::{Error, Result};
use crate::gpu::{Gpu, WindowHandles};
use crate::input::Event;
use crate::scene::Start;

/// A paused or hidden window draws no more often than this, to spare the machine.
const IDLE_FRAME: Duration = Duration::from_millis(40);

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
    Open(Box<Open>),
    Ended(Box<Result<Summary>>),
    /// Only while it goes from one of the others to the next.
    Changing,
}

struct Open {
    frames: FrameLoop,
    desktop: Desktop,
    is_occluded: bool,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::input::Gamepads>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        *self = match std::mem::replace(self, Self::Changing) {
            Self::Waiting(options, start) => match Open::new(event_loop, *options, start) {
                Ok(open) => Self::Open(Box::new(open)),
                Err(error) => {
                    event_loop.exit();
                    Self::Ended(Box::new(Err(error)))
                }
            },
            other => other,
        };
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (Self::Open(open), StartCause::ResumeTimeReached { .. }) = (self, cause) {
            event_loop.set_control_flow(ControlFlow::Wait);
            open.desktop.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Self::Open(open) = self else { return };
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
    fn end(&mut self, so_far: Result<()>) {
        *self = match std::mem::replace(self, Self::Changing) {
            Self::Open(mut open) => {
                Self::Ended(Box::new(so_far.and_then(|()| open.frames.summary())))
            }
            other => other,
        };
    }
}

impl Open {
    fn new(event_loop: &ActiveEventLoop, options: Options, start: Start) -> Result<Self> {
        let size: Size = match options.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(options.view.x, options.view.y).into(),
        };
        let attributes =
            Window::default_attributes().with_title(&options.title).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        let screen = open_screen(event_loop, &window, &options)?;
        // A benchmark is silent, and says nothing about it.
        let mixer = if options.lockstep { None } else { Mixer::open(options.preferences.volumes) };
        window.request_redraw();
        let (desktop, epoch) = (Desktop::new(window, options.view), Instant::now());
        let mut frames =
            FrameLoop::new(options, (Some(screen), None), move || epoch.elapsed(), start)?;
        frames.mixer = mixer;
        Ok(Self {
            frames,
            desktop,
            is_occluded: false,
            #[cfg(feature = "gamepad")]
            gamepads: crate::input::Gamepads::open(),
        })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        let frames = &mut self.frames;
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
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::RedrawRequested if !frames.is_over() => self.frame(event_loop)?,
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Self { frames, desktop, .. } = self;
        #[cfg(feature = "gamepad")]
        for signal in self.gamepads.iter_mut().flat_map(|gamepads| gamepads.signals()) {
            frames.latch.signal(signal);
        }
        frames.refresh = frames.has_vsync().then_some(desktop.refresh);
        let began = frames.ticker.time();
        let was_shown =
            frames.frame(|options| open_screen(event_loop, &desktop.window, options))?;
        desktop.follow(frames);

        let ticker = &frames.ticker;
        let display = (desktop.refresh, frames.has_vsync());
        let next = pacer::next_frame(began, was_shown, (ticker.timing, ticker.deadline()), display);
        let is_idle = frames.stack.is_paused() || (self.is_occluded && frames.has_vsync());
        let next = if is_idle { next.max(began + IDLE_FRAME) } else { next };
        match next.checked_sub(ticker.time()) {
            Some(sleep) => event_loop.set_control_flow(ControlFlow::wait_duration(sleep)),
            None => desktop.window.request_redraw(),
        }
        Ok(())
    }
}

fn open_screen(
    event_loop: &ActiveEventLoop,
    window: &Arc<Window>,
    options: &Options,
) -> Result<Screen> {
    let handles =
        WindowHandles { display: event_loop.owned_display_handle(), window: Arc::clone(window) };
    let (gpu, surface) = pollster::block_on(Gpu::open_for(&options.gpu_options(), handles))?;
    let target = Target::window(&gpu, (Arc::clone(window), surface), options.gpu.srgb_target)?;
    Screen::new(target, gpu, options.view)
}
