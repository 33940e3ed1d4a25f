//! Keeps the mouse in the game while a scene steers by it. Each desktop allows a different way.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CustomCursor, Window};

/// How the cursor looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Appearance {
    Usual,
    Hidden,
    /// Shown, as far as the system knows, but with a clear picture.
    Blank,
}

/// What a window can do with the cursor. Positions are in its pixels; false means that it cannot.
pub trait CursorControl {
    fn grab(&self, mode: CursorGrabMode) -> bool;
    fn warp(&self, to: Vec2) -> bool;
    fn show(&self, appearance: Appearance);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    /// winit pins a cursor that is both hidden and confined to the middle of the window.
    Windows,
    /// It cannot confine the cursor, and reports no motion outside the window. So the cursor is
    /// locked, and its place is worked out from the mouse's movements.
    MacOs,
    /// X11, Wayland, and a page, which the canvas fills.
    Other,
}

impl System {
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Other,
    };
}

pub struct Capture {
    system: System,
    lock: Option<Lock>,
}

struct Lock {
    /// Where the cursor would be.
    position: Vec2,
    /// The first movement after a warp includes the warp.
    has_settled: bool,
}

impl Capture {
    pub fn new(system: System) -> Self {
        Self { system, lock: None }
    }

    /// Hides and holds the cursor. Returns whether it could be put at `position`: Wayland and pages
    /// do not allow that.
    pub fn take(&mut self, control: &impl CursorControl, position: Vec2) -> bool {
        control.show(if self.system == System::Windows {
            Appearance::Blank
        } else {
            Appearance::Hidden
        });
        // Before the grab, because on macOS a warp undoes a lock.
        let was_warped = control.warp(position);
        let locks = self.system == System::MacOs;
        let is_held =
            control.grab(if locks { CursorGrabMode::Locked } else { CursorGrabMode::Confined });
        self.lock = (locks && is_held).then_some(Lock { position, has_settled: false });
        was_warped || self.lock.is_some()
    }

    pub fn release(&mut self, control: &impl CursorControl) {
        control.grab(CursorGrabMode::None);
        if let Some(lock) = self.lock.take() {
            control.warp(lock.position);
        }
        control.show(Appearance::Usual);
    }

    /// Whether the window's own reports of the cursor's position are meaningless.
    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// Where a locked cursor would be after the mouse has moved `by`, in a window of `size`.
    pub fn moved(&mut self, by: Vec2, size: Vec2) -> Option<Vec2> {
        let lock = self.lock.as_mut()?;
        std::mem::replace(&mut lock.has_settled, true).then(|| {
            lock.position = (lock.position + by).clamp(Vec2::ZERO, size);
            lock.position
        })
    }
}

/// The cursor of a real window.
pub struct WindowCursor<'a>(pub &'a Window, pub &'a ActiveEventLoop);

impl CursorControl for WindowCursor<'_> {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        let grabbed = self.0.set_cursor_grab(mode);
        grabbed.inspect_err(|error| log::debug!("cannot hold the cursor: {error}")).is_ok()
    }

    fn warp(&self, to: Vec2) -> bool {
        self.0.set_cursor_position(PhysicalPosition::new(to.x, to.y)).is_ok()
    }

    fn show(&self, appearance: Appearance) {
        self.0.set_cursor_visible(appearance != Appearance::Hidden);
        if appearance == Appearance::Blank {
            let clear = CustomCursor::from_rgba(vec![0; 32 * 32 * 4], 32, 32, 0, 0);
            self.0.set_cursor(self.1.create_custom_cursor(clear.expect("the sizes agree")));
        } else {
            self.0.set_cursor(winit::window::CursorIcon::Default);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::vec2;

    use super::*;

    const SIZE: Vec2 = vec2(800.0, 600.0);

    /// A cursor that does what winit 0.30's source says of one system.
    struct Model {
        system: System,
        position: Cell<Vec2>,
        grab: Cell<CursorGrabMode>,
        appearance: Cell<Appearance>,
        unreported_warp: Cell<Vec2>,
    }

    impl CursorControl for Model {
        fn grab(&self, mode: CursorGrabMode) -> bool {
            let can = (self.system, mode) != (System::MacOs, CursorGrabMode::Confined);
            can.then(|| self.grab.set(mode)).is_some()
        }

        fn warp(&self, to: Vec2) -> bool {
            let from = self.position.replace(to);
            if self.system == System::MacOs {
                self.grab.set(CursorGrabMode::None);
                self.unreported_warp.set(to - from);
            }
            true
        }

        fn show(&self, appearance: Appearance) {
            self.appearance.set(appearance);
        }
    }

    impl Model {
        /// Returns where the game is then told that the pointer is.
        fn move_mouse(&self, by: Vec2, capture: &mut Capture) -> Option<Vec2> {
            let (from, is_hidden) =
                (self.position.get(), self.appearance.get() == Appearance::Hidden);
            self.position.set(match self.grab.get() {
                CursorGrabMode::None => from + by,
                CursorGrabMode::Locked => from,
                CursorGrabMode::Confined if self.system == System::Windows && is_hidden => {
                    SIZE / 2.0
                }
                CursorGrabMode::Confined => (from + by).clamp(Vec2::ZERO, SIZE),
            });
            let at = self.position.get();
            let reported = (at == at.clamp(Vec2::ZERO, SIZE) && !capture.is_locked()).then_some(at);
            capture.moved(by + self.unreported_warp.take(), SIZE).or(reported)
        }
    }

    #[test]
    fn an_unseen_cursor_steers_to_every_edge_and_comes_back_where_it_steered_to() {
        for system in [System::Windows, System::MacOs, System::Other] {
            let model = Model {
                system,
                position: vec2(700.0, 30.0).into(),
                grab: CursorGrabMode::None.into(),
                appearance: Appearance::Usual.into(),
                unreported_warp: Cell::default(),
            };
            let capture = &mut Capture::new(system);
            assert!(
                capture.take(&model, vec2(100.0, 200.0))
                    && model.appearance.get() != Appearance::Usual
            );
            let moves = [Vec2::ZERO, vec2(5.0, -5.0), vec2(9_000.0, -9_000.0), vec2(-50.0, 40.0)];
            let path = moves.map(|by| model.move_mouse(by, capture));
            let expected = [vec2(105.0, 195.0), vec2(800.0, 0.0), vec2(750.0, 40.0)];
            assert_eq!(path[1..], expected.map(Some), "{system:?}");
            capture.release(&model);
            assert_eq!(
                (model.position.get(), model.grab.get(), model.appearance.get()),
                (expected[2], CursorGrabMode::None, Appearance::Usual)
            );
        }
    }
}
