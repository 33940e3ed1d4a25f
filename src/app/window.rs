//! Connects winit's events to the frame loop.

use std::sync::Arc;
use std::time::Duration;

use glam::{dvec2, uvec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{CursorGrabMode, Window, WindowId};

use super::frame_loop::{FrameLoop, Screen};
use super::target::Target;
use super::{Options, Pilot, Summary};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, WindowHandles};
use crate::input::Latch;
use crate::particles::Simulation;
use crate::render::Viewport;
use crate::scene::Start;

/// How long a hidden window rests between frames, since no vsync paces it.
const REST: Duration = Duration::from_millis(15);

pub fn run(options: Options, start: Start) -> Result<Summary> {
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
    window: Arc<Window>,
    player: Latch,
    has_captured: bool,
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
            open.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Self::Open(open) = self else { return };
        let is_closed = event == WindowEvent::CloseRequested;
        let handled = open.handle(event_loop, event);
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
            Self::Open(open) => Self::Ended(Box::new(so_far.and_then(|()| open.frames.finish()))),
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
        let display = event_loop.owned_display_handle();
        let handles = WindowHandles { display, window: Arc::clone(&window) };
        let (gpu, surface) = pollster::block_on(Gpu::open_for(&options.gpu_options(), handles))?;
        let simulation = pollster::block_on(Simulation::choose(options.sim, &gpu))?;
        let target = Target::window(&gpu, Arc::clone(&window), surface, !options.lockstep)?;
        let screen = Screen::new(target, gpu, &options)?;
        window.request_redraw();
        let frames = FrameLoop::new(options, simulation, Some(screen), start);
        Ok(Self { frames, window, player: Latch::default(), has_captured: false })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            // Synthetic presses are keys that were already down when the focus came.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.player.key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.player.mouse(button, state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => {
                let (width, height) = self.window.inner_size().into();
                let viewport = Viewport::fit(self.frames.options.view, uvec2(width, height));
                self.player.pointer(viewport.to_view(dvec2(position.x, position.y).as_vec2()));
            }
            WindowEvent::Focused(has_focus) => self.player.focus(has_focus),
            WindowEvent::RedrawRequested if !self.frames.is_over() => {
                if self.frames.frame(&mut self.player)? {
                    self.window.request_redraw();
                } else {
                    event_loop.set_control_flow(ControlFlow::wait_duration(REST));
                }
                self.update_cursor();
            }
            _ => {}
        }
        Ok(())
    }

    fn update_cursor(&mut self) {
        let is_played = self.frames.options.pilot == Pilot::Player;
        let captures = is_played && self.frames.stage.scene.captures_cursor();
        if captures != std::mem::replace(&mut self.has_captured, captures) {
            self.window.set_cursor_visible(!captures);
            let mode = if captures { CursorGrabMode::Confined } else { CursorGrabMode::None };
            if let Err(error) = self.window.set_cursor_grab(mode) {
                // macOS cannot confine it. Games keep the player in bounds themselves.
                log::debug!("cannot confine the cursor: {error}");
            }
        }
    }
}
