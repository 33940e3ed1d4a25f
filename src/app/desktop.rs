//! Keeps the window as the scenes and the preferences want it.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, UVec2, Vec2, uvec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::Pilot;
use super::cursor::{Capture, System, WindowCursor};
use super::frame_loop::FrameLoop;
use super::screen::Screen;
use crate::limits;
use crate::math::Rect;
use crate::render::Viewport;

/// Wayland does not say when a window moves to another display, and no system says when a display
/// changes its rate.
const REMEASURE: Duration = Duration::from_secs(1);

/// The window, and what it was last told.
pub struct Desktop {
    pub window: Arc<Window>,
    pub viewport: Viewport,
    /// The time from one of the display's frames to the next.
    pub refresh: Duration,
    pub capture: Capture,
    measured_at: Duration,
    view: Vec2,
    pixel_art: Option<u32>,
    /// The scene that has captured the cursor, as a count of changes to the stack.
    captor: Option<u32>,
    text_box: Option<Rect>,
    is_fullscreen: bool,
}

impl Desktop {
    pub fn new(window: Arc<Window>, view: Vec2) -> Self {
        let (viewport, refresh) = measure(&window, view, None);
        Self {
            window,
            viewport,
            refresh,
            capture: Capture::new(System::THIS),
            measured_at: Duration::ZERO,
            view,
            pixel_art: None,
            captor: None,
            text_box: None,
            is_fullscreen: false,
        }
    }

    /// Call this when the window has been resized or moved.
    pub fn remeasure(&mut self) {
        (self.viewport, self.refresh) = measure(&self.window, self.view, self.pixel_art);
    }

    /// Where in the view a locked cursor is, after the mouse has moved by so many points.
    pub fn steer(&mut self, points: DVec2) -> Option<Vec2> {
        if !self.capture.is_locked() {
            return None;
        }
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size())).as_vec2();
        let at = self.capture.moved((points * self.window.scale_factor()).as_vec2(), size)?;
        Some(self.viewport.to_view(at))
    }

    pub fn follow(&mut self, frames: &mut FrameLoop, event_loop: &ActiveEventLoop) {
        let pixel_art = frames.screen.as_ref().and_then(Screen::pixel_art);
        let now = frames.ticker.time();
        if pixel_art != std::mem::replace(&mut self.pixel_art, pixel_art)
            || now > self.measured_at + REMEASURE
        {
            self.measured_at = now;
            self.remeasure();
        }
        frames.host.window = frames.screen.as_ref().and_then(|screen| screen.target.window_info());
        if let Some(size) = frames.host.wants_size.take() {
            let size = size.clamp(UVec2::ONE, UVec2::splat(limits::SIDE));
            _ = self.window.request_inner_size(PhysicalSize::new(size.x, size.y));
            self.remeasure();
        }
        let fullscreen = frames.host.preferences.fullscreen;
        if fullscreen != std::mem::replace(&mut self.is_fullscreen, fullscreen) {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let text_box = frames.stack.staging().text_box;
        if text_box != std::mem::replace(&mut self.text_box, text_box) {
            self.window.set_ime_allowed(text_box.is_some());
            if let Some(area) = text_box {
                let size = area.size() * self.viewport.scale;
                self.window.set_ime_cursor_area(
                    PhysicalPosition::<f32>::from(self.in_window(area.min).to_array()),
                    PhysicalSize::new(size.x, size.y),
                );
            }
        }
        self.follow_cursor(frames, event_loop);
    }

    /// The cursor is let go with the focus, since a lock would hold it in other programs too.
    pub fn follow_cursor(&mut self, frames: &mut FrameLoop, event_loop: &ActiveEventLoop) {
        let is_played = frames.options.pilot == Pilot::Player && !frames.latch.is_unfocused();
        let cursor = frames.stack.staging().cursor.filter(|_| is_played);
        let captor = cursor.map(|_| frames.stack.changes);
        if captor == std::mem::replace(&mut self.captor, captor) {
            return;
        }
        let control = &WindowCursor(&self.window, event_loop);
        match cursor {
            Some(at) => {
                let was_warped = self.capture.take(control, self.in_window(at));
                frames.latch.anchor(at, self.view, was_warped);
            }
            None => {
                self.capture.release(control);
                frames.latch.release_anchor();
            }
        }
    }

    fn in_window(&self, position: Vec2) -> Vec2 {
        (self.viewport.corner.as_vec2() + position * self.viewport.scale).round()
    }
}

fn measure(window: &Window, view: Vec2, pixel_art: Option<u32>) -> (Viewport, Duration) {
    let PhysicalSize { width, height } = window.inner_size();
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let refresh =
        Duration::from_secs(1_000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    (Viewport::fit(view, uvec2(width, height), pixel_art), refresh)
}
