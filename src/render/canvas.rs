use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::{Camera, Layer};
use crate::math::{Color, Rect};
use crate::particles::EmitterId;

/// One frame, as a scene describes it. Things are drawn in the order that they are given.
///
/// The canvas is itself the world's [`Layer`]: `canvas.circle(..)` draws in the world, and
/// `canvas.hud().circle(..)` over it.
#[derive(Debug)]
pub struct Canvas {
    pub(super) world: Layer,
    pub(super) hud: Layer,
    /// Which part of the world is shown. By default, the part with the view's own coordinates.
    pub camera: Camera,
    /// The part of the world that is drawn, for the camera to pan over and zoom into. With `None`,
    /// the default, it is whatever the camera sees.
    pub field: Option<Rect>,
    /// The colour under the world. Black by default.
    pub background: Color,
    /// Whether light beyond white rolls off softly instead of clipping. Off by default.
    pub tone_map: bool,
    /// How strongly bright things glow, if the player has bloom on. 0 by default; 1 is strong.
    pub bloom: f32,
    view: Vec2,
    progress: f32,
    fps: f32,
}

/// How particles get onto the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawMethod {
    /// Summed into an integer grid: many times faster, for small additive squares only. Other
    /// looks are drawn as quads all the same.
    Splat,
    /// As instanced quads.
    Quads,
}

impl Canvas {
    pub(crate) fn new(view: Vec2) -> Self {
        Self {
            world: Layer::default(),
            hud: Layer::default(),
            camera: Camera::at(view / 2.0),
            field: None,
            background: Color::BLACK,
            tone_map: false,
            bloom: 0.0,
            view,
            progress: 1.0,
            fps: 0.0,
        }
    }

    /// Empties it for a new frame, keeping its memory.
    pub(crate) fn begin(&mut self, progress: f32, fps: f32) {
        let (world, hud) = (self.world.take_cleared(), self.hud.take_cleared());
        *self = Self { world, hud, progress, fps, ..Self::new(self.view) };
    }

    /// The layer over the world, in view coordinates. The camera, bloom and tone map leave it alone.
    pub fn hud(&mut self) -> &mut Layer {
        &mut self.hud
    }

    /// Draws an emitter's particles, in whichever way is fastest.
    pub fn particles(&mut self, emitter: EmitterId) {
        self.world.push_particles(emitter, None);
    }

    /// Draws an emitter's particles in one particular way, to compare the two.
    pub fn particles_by(&mut self, emitter: EmitterId, method: DrawMethod) {
        self.world.push_particles(emitter, Some(method));
    }

    /// The view's logical size, which is the same in any window.
    pub fn view(&self) -> Vec2 {
        self.view
    }

    /// How far this frame is from the previous tick (0) to the latest (1). Draw moving things that
    /// far between their two positions; particles already are.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Frames drawn per second lately, or 0 at first.
    pub fn fps(&self) -> f32 {
        self.fps
    }
}

impl Deref for Canvas {
    type Target = Layer;

    fn deref(&self) -> &Layer {
        &self.world
    }
}

impl DerefMut for Canvas {
    fn deref_mut(&mut self) -> &mut Layer {
        &mut self.world
    }
}
