use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::{Camera, Layer};
use crate::math::{Color, Rect};
use crate::particles::EmitterId;
use crate::time::{Frame, TICK};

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
    moment: Moment,
    /// For each scene that has drawn so far, how far it is between its ticks.
    pub(super) progress: Vec<f32>,
}

/// What is true of a whole frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    pub frame: Frame,
    pub fps: Option<f32>,
    pub is_calm: bool,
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
            moment: Moment::default(),
            progress: Vec::new(),
        }
    }

    /// Empties it for a new frame, keeping its memory.
    pub(crate) fn begin(&mut self, moment: Moment) {
        let (world, hud) = (self.world.take_cleared(), self.hud.take_cleared());
        self.progress.clear();
        let progress = std::mem::take(&mut self.progress);
        *self = Self { world, hud, moment, progress, ..Self::new(self.view) };
    }

    /// What is drawn from now on is the next scene's.
    pub(crate) fn begin_scene(&mut self, progress: f32) {
        self.progress.push(progress);
    }

    /// The layer over the world, in view coordinates. The camera, bloom and tone map leave it alone.
    pub fn hud(&mut self) -> &mut Layer {
        &mut self.hud
    }

    /// Draws an emitter's particles, in whichever way is fastest.
    pub fn particles(&mut self, emitter: EmitterId) {
        self.world.push_particles(self.progress.len() - 1, emitter, None);
    }

    /// Draws an emitter's particles in one particular way, to compare the two.
    pub fn particles_by(&mut self, emitter: EmitterId, method: DrawMethod) {
        self.world.push_particles(self.progress.len() - 1, emitter, Some(method));
    }

    /// The view's logical size, which is the same in any window.
    pub fn view(&self) -> Vec2 {
        self.view
    }

    /// How far this frame is from the previous tick (0) to the latest (1). Draw moving things that
    /// far between their two positions; particles already are.
    pub fn progress(&self) -> f32 {
        self.progress.last().copied().unwrap_or(1.0)
    }

    /// The same as seconds: how long before the latest tick this frame is.
    pub fn lag(&self) -> f32 {
        (1.0 - self.progress()) * TICK
    }

    /// This frame's times, for motion that is only for show. They are no part of the game's state.
    pub fn frame(&self) -> Frame {
        self.moment.frame
    }

    /// Frames drawn per second lately, if the player wants to see that and it is known.
    pub fn fps(&self) -> Option<f32> {
        self.moment.fps
    }

    /// Whether the player has asked for less flashing and no shaking.
    pub fn is_calm(&self) -> bool {
        self.moment.is_calm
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
