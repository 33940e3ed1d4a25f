//! A camera that the user pans and zooms.

use motefield::input::{Event, Key};
use motefield::prelude::*;

use super::STAGE;

/// View pixels a second.
const KEY_SPEED: f32 = 900.0;
const VIEW_CENTER: Vec2 = vec2(640.0, 360.0);

pub struct Roam {
    pub camera: Camera,
    subject: Rect,
    /// The world position that the pointer is holding.
    grip: Option<Vec2>,
}

impl Roam {
    pub const HINTS: &str = "Drag or arrows: pan    Wheel, + or -: zoom    0: fit";

    /// It starts with all of `subject` in view.
    pub fn over(subject: Rect) -> Self {
        let fit = ((STAGE.size() - 32.0) / subject.size()).min_element();
        let zoom = held(if fit > 1.0 { fit.floor() } else { fit });
        let center = subject.center() - (STAGE.center() - VIEW_CENTER) / zoom;
        Self { camera: Camera { center, zoom }, subject, grip: None }
    }

    pub fn tick(&mut self, cx: &Tick) {
        let (input, pointer) = (cx.input, cx.input.pointer() - VIEW_CENTER);
        for event in &cx.host.events {
            match *event {
                Event::Scroll(notches) => self.zoom_about(pointer, notches),
                Event::Text(ref sign) if sign == "+" || sign == "=" => {
                    self.zoom_about(Vec2::ZERO, 1.0)
                }
                Event::Text(ref sign) if sign == "-" => self.zoom_about(Vec2::ZERO, -1.0),
                Event::Key(Key::Digit0 | Key::Numpad0) => *self = Self::over(self.subject),
                Event::Click(at) => {
                    self.grip = Some(self.camera.center + (at - VIEW_CENTER) / self.camera.zoom)
                }
                _ => {}
            }
        }
        self.grip = self.grip.filter(|_| input.held(Action::CONFIRM));
        let Camera { center, zoom } = self.camera;
        let panned = center + input.direction() * KEY_SPEED * cx.dt / zoom;
        self.camera.center = self.subject.clamp(self.grip.map_or(panned, |at| at - pointer / zoom));
    }

    /// Close up, each pixel should be seen.
    pub fn filter(&self) -> Filter {
        if self.camera.zoom < 1.0 { Filter::Linear } else { Filter::Nearest }
    }

    /// Keeps still what is `offset` from the middle of the view.
    fn zoom_about(&mut self, offset: Vec2, notches: f32) {
        let zoom = held(self.camera.zoom * (notches / 3.0).exp2());
        self.camera.center += offset / self.camera.zoom - offset / zoom;
        self.camera.zoom = zoom;
    }
}

fn held(zoom: f32) -> f32 {
    zoom.clamp(1.0 / 16.0, 64.0)
}
