use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::camera::ZOOMS;
use super::layer::{Drawn, Subject};
use super::shader::Shading;
use super::{Camera, Filter, Layer, OwnPass, Shader, Shake};
use crate::hold::{Call, FAR};
use crate::math::{Color, Rect};
use crate::particles::{EffectId, EmitterId};
use crate::time::{Frame, TICK};
use crate::warnings::Warnings;

/// One frame, as a scene describes it. Things are drawn in the order that they are given, and
/// neighbours of one kind or from one sheet share a draw call.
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
    /// Makes the world pixel art, with each of its pixels this many view pixels wide at a zoom of 1:
    /// from 1 to 64.
    ///
    /// It is then enlarged only by whole numbers, with wider borders if need be, and the zoom is
    /// rounded up to the next. Sprites are sampled by [`Filter::Nearest`], and they
    /// and the camera are put on whole pixels of the window, so nothing shimmers. The
    /// [`field`](Self::field) is whatever the camera sees.
    pub pixel_art: Option<u32>,
    /// How sprites that do not say are sampled. With `None`, linearly unless it is pixel art.
    pub filter: Option<Filter>,
    /// The colour under the world. Black by default.
    pub background: Color,
    /// Whether light beyond white rolls off softly instead of clipping. Off by default.
    pub tone_map: bool,
    /// Whether light beyond white is kept, to show through whatever partly covers it. On by default.
    /// Without it, a frame with no tone map or bloom takes one pass fewer.
    pub headroom: bool,
    /// How strongly bright things glow, if the player has bloom on. 0 by default; 1 is strong.
    pub bloom: f32,
    pub(super) post: Option<Shading>,
    pub(super) own_passes: Vec<(OwnPass, [f32; 4])>,
    view: Vec2,
    moment: Moment,
    was_fps_read: Cell<bool>,
    live_particles: u32,
    /// For each scene that has drawn so far, how far it is between its ticks.
    pub(super) progress: Vec<f32>,
    /// The last camera that was drawn with, which stands in for one that is NaN.
    last_camera: Camera,
    /// The app's, lent while the scenes draw.
    pub(crate) warnings: Warnings,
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
    /// Summed into an integer grid: many times faster, for small squares that are additive or opaque.
    /// Other looks are drawn as quads all the same.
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
            pixel_art: None,
            filter: None,
            background: Color::BLACK,
            tone_map: false,
            headroom: true,
            bloom: 0.0,
            post: None,
            own_passes: Vec::new(),
            view,
            moment: Moment::default(),
            was_fps_read: Cell::new(false),
            live_particles: 0,
            progress: Vec::new(),
            last_camera: Camera::at(view / 2.0),
            warnings: Warnings::default(),
        }
    }

    /// Empties it for a new frame, keeping its memory.
    pub(crate) fn begin(&mut self, moment: Moment) {
        let (world, hud) = (self.world.take_cleared(), self.hud.take_cleared());
        self.progress.clear();
        let progress = std::mem::take(&mut self.progress);
        self.own_passes.clear();
        let own_passes = std::mem::take(&mut self.own_passes);
        let last_camera = self.last_camera;
        *self =
            Self { world, hud, moment, progress, own_passes, last_camera, ..Self::new(self.view) };
    }

    /// What is drawn from now on is the next scene's.
    pub(crate) fn begin_scene(&mut self, progress: f32, live_particles: u32) {
        self.progress.push(progress);
        self.live_particles = live_particles;
        self.world.begin_scene();
        self.hud.begin_scene();
    }

    /// Puts everything in the order of its layers. What the HUD gets after this goes over them all.
    pub(crate) fn finish(&mut self) {
        self.hold_camera();
        self.hold_field();
        self.last_camera = self.camera;
        let call = &mut Call::new("Canvas::bloom", &mut self.warnings);
        self.bloom = call.number("the strength", self.bloom, 0.0..=1_000.0).unwrap_or(0.0);
        self.world.arrange();
        self.hud.arrange();
        self.hud.begin_scene();
    }

    fn hold_camera(&mut self) {
        let call = &mut Call::new("Canvas::camera", &mut self.warnings);
        call.vector("the centre", self.camera.center, FAR);
        call.number("the zoom", self.camera.zoom, ZOOMS);
        self.camera = self.camera.held(self.last_camera);
        let call = &mut Call::new("Canvas::pixel_art", &mut self.warnings);
        let size = self.pixel_art.and_then(|it| call.number("the size", it as f32, 1.0..=64.0));
        self.pixel_art = size.map(|size| size as u32);
    }

    fn hold_field(&mut self) {
        let is_sound = |field: &mut Rect| {
            [field.min, field.max].iter().all(|it| it.abs().cmple(Vec2::splat(FAR)).all())
                && field.size().min_element() >= 1.0 / 64.0
        };
        if let Some(Rect { min, max }) = self.field.take_if(|field| !is_sound(field)) {
            let problem = format_args!("from {min} to {max} is empty or endless, and is left out");
            Call::new("Canvas::field", &mut self.warnings).warn("the area", problem);
        }
    }

    /// The layer over the world, in view coordinates. The camera, bloom and tone map leave it alone.
    pub fn hud(&mut self) -> &mut Layer {
        &mut self.hud
    }

    /// Draws an emitter's particles, in whichever way is fastest.
    pub fn particles(&mut self, emitter: EmitterId) {
        self.push_particles(Subject::Emitter(emitter), None);
    }

    /// Draws every effect that is [playing](crate::particles::Particles::play), oldest first.
    pub fn effects(&mut self) {
        self.push_particles(Subject::Effects(None), None);
    }

    /// Draws one of them, so that other things can go between.
    pub fn effect(&mut self, effect: EffectId) {
        self.push_particles(Subject::Effects(Some(effect)), None);
    }

    /// Draws an emitter's particles in one particular way, to compare the two.
    pub fn particles_by(&mut self, emitter: EmitterId, method: DrawMethod) {
        self.push_particles(Subject::Emitter(emitter), Some(method));
    }

    fn push_particles(&mut self, subject: Subject, method: Option<DrawMethod>) {
        let drawn = Drawn { subject, method, shift: Vec2::ZERO };
        self.world.push_particles(self.progress.len() - 1, drawn);
    }

    /// Draws things that move `factor` times as far as the world when the camera does: 0 is a fixed
    /// sky, and 0.5 is half way there. They line up with the world when the camera is on (0, 0).
    /// Set the camera first. Within `draw`, it and [`visible`](Self::visible) are in their terms.
    pub fn parallax(&mut self, factor: Vec2, draw: impl FnOnce(&mut Self)) {
        self.hold_camera();
        let call = &mut Call::new("Canvas::parallax", &mut self.warnings);
        let factor = call.vector("the factor", factor, 1_000.0).unwrap_or(Vec2::ONE);
        let (center, mark) = (self.camera.center, self.world.mark());
        // In 16ths, so that neighbours in pixel art all round the same way.
        let shift = (center * (Vec2::ONE - factor) * 16.0).round() / 16.0;
        self.camera.center -= shift;
        draw(self);
        self.camera.center = center;
        self.world.shift_since(mark, shift);
    }

    /// Shows the world through `shader`, after the bloom and the tone map, and under the HUD. Only
    /// the frame's last call counts.
    pub fn post(&mut self, shader: &Shader, params: [f32; 4]) {
        self.post = Some((shader.clone(), params));
    }

    /// Runs `pass` once the whole world has been drawn.
    pub fn own_pass(&mut self, pass: &OwnPass, params: [f32; 4]) {
        self.own_passes.push((pass.clone(), params));
    }

    /// Moves the camera by `shake`, unless the player has asked for calm.
    pub fn shake(&mut self, shake: Shake) {
        if let Some(pixels) = shake.odd_kick {
            let call = &mut Call::new("Shake::kick", &mut self.warnings);
            call.number("the reach", pixels, 0.0..=Shake::HARDEST);
        }
        if !self.is_calm() {
            self.camera.center += shake.offset();
        }
    }

    /// The part of the world that the camera sees.
    pub fn visible(&self) -> Rect {
        let Camera { center, zoom } = self.camera.held(self.last_camera);
        let enlargement = self.pixel_art.unwrap_or(1).clamp(1, 64) as f32 * zoom;
        Rect::centered(center, self.view / enlargement)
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

    /// Frames drawn per second lately, if the player wants to see that and it is known. The shell shows
    /// it for a game that does not ask.
    pub fn fps(&self) -> Option<f32> {
        self.was_fps_read.set(true);
        self.moment.fps
    }

    #[cfg(feature = "shell")]
    pub(crate) fn unread_fps(&self) -> Option<f32> {
        self.moment.fps.filter(|_| !self.was_fps_read.get())
    }

    /// The scene's [live particles](crate::particles::Particles::total_live), as of its last tick.
    pub fn live_particles(&self) -> u32 {
        self.live_particles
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
