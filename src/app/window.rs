//! An open window: it turns winit's events into input, and decides when frames happen.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::Window;

use super::cursor::System;
use super::desktop::Desktop;
use super::executors::Executors;
use super::frame_loop::FrameLoop;
use super::opening::Opening;
use super::screen::Screen;
use super::signals::Shortcut;
use super::{Options, pacer, signals};
use crate::audio::Mixer;
use crate::error::Result;
use crate::input::{Event, Signal};
use crate::platform::{self, IS_BROWSER};
use crate::scene::{Peril, Start};

/// A paused or hidden window draws no more often than this, to spare the machine.
const IDLE_FRAME: Duration = Duration::from_millis(40);
/// A redraw that is this late is not coming: Wayland sends none to a hidden window, nor Windows to a
/// minimised one. A timer then drives the frames.
const REDRAW_PATIENCE: Duration = Duration::from_millis(250);
/// A driver can take seconds to reset, so after a loss the device is tried this often, a second apart.
const REOPENINGS: u32 = 15;

pub struct GameWindow {
    pub frames: FrameLoop,
    desktop: Desktop,
    modifiers: ModifiersState,
    is_occluded: bool,
    is_closed: bool,
    /// Whether the timer that is set is for a redraw's lateness, and not for the end of a sleep.
    awaits_redraw: bool,
    /// Whether the audio device has yet to be tried.
    wants_sound: bool,
    /// After a loss.
    reopening: Option<Opening>,
    failed_reopenings: u32,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::input::Gamepads>,
}

/// Arranges another turn for an [`Opening`].
pub fn poll_soon(event_loop: &ActiveEventLoop, window: &Window) {
    match IS_BROWSER {
        true => window.request_redraw(),
        false => event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_millis(2))),
    }
}

impl GameWindow {
    pub fn new(
        window: Arc<Window>,
        options: Options,
        (screen, executors): (Screen, Executors),
        start: Start,
    ) -> Result<Self> {
        let epoch = Instant::now();
        Ok(Self {
            desktop: Desktop::new(window, options.view),
            // A benchmark is silent, and says nothing about it.
            wants_sound: !options.lockstep,
            frames: FrameLoop::new(
                options,
                (Some(screen), Some(executors)),
                move || epoch.elapsed(),
                start,
            )?,
            modifiers: ModifiersState::empty(),
            is_occluded: false,
            is_closed: false,
            awaits_redraw: false,
            reopening: None,
            failed_reopenings: 0,
            #[cfg(feature = "gamepad")]
            gamepads: crate::input::Gamepads::open(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.is_closed || self.frames.is_over()
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        // Here, because some browsers allow it only while they are handing over a gesture.
        if self.wants_sound && !self.is_occluded && platform::may_play_sound() {
            let volumes = self.frames.host.preferences.volumes;
            (self.frames.mixer, self.wants_sound) = (Mixer::open(volumes), false);
        }
        match signals::shortcut(event, self.modifiers, System::THIS) {
            Some(Shortcut::Close) => self.close(),
            Some(Shortcut::Hide) => platform::hide_app(event_loop),
            None => self.take_input(event),
        }
        match event {
            WindowEvent::CloseRequested => self.close(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => self.desktop.remeasure(),
            WindowEvent::Focused(false) => self.desktop.follow_cursor(&mut self.frames, event_loop),
            WindowEvent::Occluded(is_occluded) => self.occlude(*is_occluded),
            WindowEvent::RedrawRequested => {
                self.frames.is_hidden = false;
                self.frame(event_loop)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The mouse has moved, whether or not the cursor has.
    pub fn move_mouse(&mut self, points: DVec2) {
        if let Some(position) = self.desktop.steer(points) {
            self.frames.latch.signal(Signal::Pointer(position));
        }
    }

    /// The timer has run out.
    pub fn wake(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.frames.is_hidden |= self.awaits_redraw;
        if self.frames.needs_device {
            event_loop.set_control_flow(ControlFlow::Wait);
            return self.frame(event_loop);
        }
        if self.frames.is_hidden {
            // Its answer will show that the window is back.
            self.desktop.window.request_redraw();
            return self.frame(event_loop);
        }
        self.ask_for_frame(event_loop);
        Ok(())
    }

    pub fn ask_for_frame(&mut self, event_loop: &ActiveEventLoop) {
        self.desktop.window.request_redraw();
        // A hidden page should stand still.
        self.awaits_redraw = !IS_BROWSER;
        event_loop.set_control_flow(match (IS_BROWSER, self.frames.is_hidden) {
            (true, _) => ControlFlow::Wait,
            (_, true) => ControlFlow::wait_duration(Duration::ZERO),
            _ => ControlFlow::wait_duration(REDRAW_PATIENCE),
        });
    }

    fn take_input(&mut self, event: &WindowEvent) {
        if self.desktop.capture.is_locked() && matches!(event, WindowEvent::CursorMoved { .. }) {
            return;
        }
        let frames = &mut self.frames;
        signals::signals(event, self.desktop.viewport)
            .for_each(|signal| frames.latch.signal(signal));
        frames.host.key_labels.extend(signals::key_label(event));
        #[cfg(feature = "panels")]
        if let Some(panels) = frames.screen.as_mut().and_then(|screen| screen.panels.as_mut()) {
            panels.hear(event);
        }
    }

    fn close(&mut self) {
        match self.frames.stack.staging().guards_close {
            true => self.frames.latch.post(Event::Close),
            false => self.is_closed = true,
        }
    }

    fn occlude(&mut self, is_occluded: bool) {
        self.is_occluded = is_occluded;
        if is_occluded && IS_BROWSER {
            // A hidden tab gets no frames to stop its music in, and a phone may end it without a word.
            self.frames.latch.post(Event::Interrupted);
            self.wants_sound |= self.frames.mixer.take().is_some();
            self.frames.stack.rescue(Peril::Closing);
        }
    }

    fn reopen(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Self { frames, desktop: Desktop { window, .. }, .. } = self;
        let opening = self.reopening.get_or_insert_with(|| {
            let (sim, precautions) = (frames.host.preferences.sim, frames.losses.precautions);
            Opening::new(event_loop, window, &frames.options, sim, precautions)
        });
        match opening.try_finish() {
            Ok(None) => poll_soon(event_loop, window),
            Ok(Some((screen, executors))) => {
                frames.adopt(screen, executors);
                (self.reopening, self.failed_reopenings) = (None, 0);
                self.ask_for_frame(event_loop);
            }
            Err(error) if self.failed_reopenings == REOPENINGS => return Err(error),
            Err(error) => {
                // The self-test runs the step too.
                frames.losses.precautions.avoids_gpu_step |=
                    matches!(error, crate::Error::DeviceLost(_));
                (self.reopening, self.failed_reopenings) = (None, self.failed_reopenings + 1);
                event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_secs(1)));
            }
        }
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.awaits_redraw = false;
        if self.is_over() {
            return Ok(());
        }
        // wgpu does not notice this itself, and panics if it is asked for a device meanwhile.
        if platform::is_webgl_lost(&self.desktop.window) {
            self.reopening = None;
            poll_soon(event_loop, &self.desktop.window);
            return self.frames.lose_device("the browser took the WebGL context away");
        }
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
        desktop.follow(frames, event_loop);

        let ticker = &frames.ticker;
        let schedule = pacer::Schedule {
            timing: ticker.timing,
            deadline: ticker.deadline(),
            refresh: desktop.refresh,
            has_vsync: frames.has_vsync(),
        };
        let next = pacer::next_frame(began, was_shown, schedule);
        let is_unseen = (self.is_occluded || frames.is_hidden) && frames.has_vsync();
        let is_idle = frames.stack.is_paused() || is_unseen;
        let next = if is_idle { next.max(began + IDLE_FRAME) } else { next };
        // A browser holds each redraw back until its display wants one.
        match next.checked_sub(ticker.time()).filter(|_| is_idle || !IS_BROWSER) {
            Some(sleep) => event_loop.set_control_flow(ControlFlow::wait_duration(sleep)),
            None => self.ask_for_frame(event_loop),
        }
        Ok(())
    }
}
