//! Makes the window, at a size that fits the screen.

use std::sync::Arc;

use glam::{Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Options;
use crate::error::{Error, Result};
use crate::platform;

/// Room for borders, a title bar, and a taskbar or a dock, in points. winit cannot say what is free.
const FURNITURE: Vec2 = vec2(16.0, 120.0);

pub fn new_window(event_loop: &ActiveEventLoop, options: &Options) -> Result<Arc<Window>> {
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let attributes = match (options.size, monitor) {
        (Some(size), _) => platform::window_of_size(PhysicalSize::new(size.x, size.y).into()),
        (None, None) => {
            platform::window_of_size(LogicalSize::new(options.view.x, options.view.y).into())
        }
        (None, Some(monitor)) => {
            let (pixels, scale) =
                (Vec2::from_array(monitor.size().into()), monitor.scale_factor() as f32);
            let size = fitted(options.view, pixels / scale);
            let attributes = platform::window_of_size(LogicalSize::new(size.x, size.y).into());
            // Windows alone cascades new windows, even off the edge of the screen.
            let corner = Vec2::from_array(monitor.position().into())
                + (pixels - (size + FURNITURE) * scale).max(Vec2::ZERO) / 2.0;
            match cfg!(windows) {
                true => attributes.with_position(PhysicalPosition::new(corner.x, corner.y)),
                false => attributes,
            }
        }
    };
    event_loop.create_window(attributes.with_title(&options.title)).map(Arc::new).map_err(no_window)
}

/// The largest window with the view's shape that fits on `screen` and is no larger than `view`.
fn fitted(view: Vec2, screen: Vec2) -> Vec2 {
    let share = ((screen - FURNITURE) / view).min_element();
    // Some monitors give no size.
    if (0.1..1.0).contains(&share) { (view * share).floor().max(Vec2::ONE) } else { view }
}

/// winit starts its messages with a path in its own source, which tells a player nothing.
pub fn no_window(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    let plain = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    Error::NoWindow(plain.map_or(&*cause, |(_, plain)| plain).trim_end_matches('.').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_shrinks_only_where_it_would_not_fit() {
        let (view, full_hd) = (vec2(1280.0, 720.0), vec2(1920.0, 1080.0));
        assert_eq!(fitted(view, full_hd / 1.5), vec2(1066.0, 600.0));
        assert_eq!(
            [full_hd, full_hd / 1.25, Vec2::ZERO].map(|screen| fitted(view, screen)),
            [view; 3]
        );
    }
}
