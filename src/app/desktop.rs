//! Keeps the window as the scenes and the preferences want it.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::Pilot;
use super::frame_loop::FrameLoop;
use super::screen::Screen;
use crate::limits;
use crate::math::Rect;
use crate::render::Viewport;

/// The window, and what it was last told.
pub struct Desktop {
    pub window: Arc<Window>,
    pub viewport: Viewport,
    /// The time from one of the display's frames to the next.
    pub refresh: Duration,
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

    pub fn follow(&mut self, frames: &mut FrameLoop) {
        let pixel_art = frames.screen.as_ref().and_then(Screen::pixel_art);
        if pixel_art != std::mem::replace(&mut self.pixel_art, pixel_art) {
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
        let staging = frames.stack.staging();
        let (cursor, text_box) =
            (staging.cursor.filter(|_| frames.options.pilot == Pilot::Player), staging.text_box);
        if text_box != std::mem::replace(&mut self.text_box, text_box) {
            self.window.set_ime_allowed(text_box.is_some());
            if let Some(area) = text_box {
                let size = area.size() * self.viewport.scale;
                self.window.set_ime_cursor_area(
                    self.in_window(area.min),
                    PhysicalSize::new(size.x, size.y),
                );
            }
        }
        let captor = cursor.map(|_| frames.stack.changes);
        if captor != std::mem::replace(&mut self.captor, captor) {
            self.window.set_cursor_visible(cursor.is_none());
            let mode =
                if cursor.is_some() { CursorGrabMode::Confined } else { CursorGrabMode::None };
            if let Err(error) = self.window.set_cursor_grab(mode) {
                // macOS cannot confine it. Games keep the player in bounds themselves.
                log::debug!("cannot confine the cursor: {error}");
            }
            match cursor {
                // Wayland does not let a program move the cursor.
                Some(at) => frames.latch.anchor(
                    at,
                    self.view,
                    self.window.set_cursor_position(self.in_window(at)).is_ok(),
                ),
                None => frames.latch.release_anchor(),
            }
        }
    }

    fn in_window(&self, position: Vec2) -> PhysicalPosition<f32> {
        (self.viewport.corner.as_vec2() + position * self.viewport.scale).round().to_array().into()
    }
}

fn measure(window: &Window, view: Vec2, pixel_art: Option<u32>) -> (Viewport, Duration) {
    let PhysicalSize { width, height } = window.inner_size();
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let refresh =
        Duration::from_secs(1_000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    (Viewport::fit(view, uvec2(width, height), pixel_art), refresh)
}
