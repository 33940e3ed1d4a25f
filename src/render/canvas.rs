use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::camera::ZOOMS;
use super::item::Kind;
use super::light::Lamp;
use super::shader::Shading;
use super::{Camera, DrawingStyle, Filter, Layer, Lighting, OwnPass, Shader, Shake};
use crate::hold::{Call, FAR};
use crate::kernels::Quad;
use crate::limits::VIEW;
use crate::math::{Color, Rect};
use crate::time::{Frame, TICK};
use crate::warnings::Warnings;

/// One frame, as a scene describes it. Things are drawn in the order that they are given, and
/// sprites, shapes and text share a draw call in any order.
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
    /// Lights the world. With `None`, the default, everything has its own colours.
    pub lighting: Option<Lighting>,
    pub(super) lamps: Vec<Lamp>,
    pub(super) posts: Vec<Shading>,
    pub(super) own_passes: Vec<(OwnPass, [f32; 4])>,
    /// Each one's place in the view, and its frame. Those after `viewport_count` are only kept for their memory.
    viewports: Vec<(Rect, Canvas)>,
    viewport_count: usize,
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
            lighting: None,
            lamps: Vec::new(),
            posts: Vec::new(),
            viewports: Vec::new(),
            viewport_count: 0,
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
        self.lamps.clear();
        let lamps = std::mem::take(&mut self.lamps);
        self.posts.clear();
        let posts = std::mem::take(&mut self.posts);
        self.viewports.truncate(self.viewport_count);
        let viewports = std::mem::take(&mut self.viewports);
        let last_camera = self.last_camera;
        *self = Self {
            world,
            hud,
            moment,
            progress,
            own_passes,
            posts,
            lamps,
            viewports,
            last_camera,
            ..Self::new(self.view)
        };
    }

    /// What is drawn from now on is the next scene's.
    pub(crate) fn begin_scene(&mut self, progress: f32, live_particles: u32) {
        self.progress.push(progress);
        self.live_particles = live_particles;
        [self.world.pen.scene, self.hud.pen.scene] = [self.progress.len() as u8 - 1; 2];
    }

    /// Puts everything in the order of its layers. What the HUD gets after this goes over them all.
    pub(crate) fn finish(&mut self) {
        self.hold_camera();
        self.hold_field();
        self.last_camera = self.camera;
        let call = &mut Call::new("Canvas::bloom", &mut self.warnings);
        self.bloom = call.number("the strength", self.bloom, 0.0..=1_000.0).unwrap_or(0.0);
        self.lighting =
            self.lighting.map(|it| it.held(&mut Call::new("Canvas::lighting", &mut self.warnings)));
        self.world.arrange();
        self.hud.arrange();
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

    /// Shows a world through another camera in `area` of the view, for a split screen or a minimap.
    ///
    /// `draw` gets a canvas of its own whose view is the size of `area`, with its own HUD, bloom and
    /// post passes. It starts empty, with this one's camera and settings. The picture goes on this
    /// canvas's HUD, in the order of the calls there.
    #[doc(alias = "split_screen", alias = "minimap")]
    pub fn viewport(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) -> DrawingStyle<'_> {
        let call = &mut Call::new("Canvas::viewport", &mut self.warnings);
        let size =
            area.size().to_array().map(|it| call.number("the size", it, 1.0..=VIEW).unwrap_or(1.0));
        let area =
            Rect::new(call.vector("the corner", area.min, VIEW).unwrap_or_default(), size.into());
        if self.viewport_count == self.viewports.len() {
            self.viewports.push((area, Self::new(area.size())));
        }
        let (place, inner) = &mut self.viewports[self.viewport_count];
        (*place, inner.view) = (area, area.size());
        inner.begin(self.moment);
        self.progress.iter().for_each(|&progress| inner.begin_scene(progress, self.live_particles));
        (inner.camera, inner.pixel_art, inner.filter) = (self.camera, self.pixel_art, self.filter);
        (inner.background, inner.bloom, inner.lighting) =
            (self.background, self.bloom, self.lighting);
        (inner.tone_map, inner.headroom) = (self.tone_map, self.headroom);
        inner.warnings = std::mem::take(&mut self.warnings);
        draw(inner);
        inner.finish();
        self.warnings = std::mem::take(&mut inner.warnings);
        self.was_fps_read.update(|it| it | inner.was_fps_read.get());

        self.hud.push(
            Kind::Viewport(self.viewport_count as u32),
            Quad::placing(area.min, Color::WHITE),
        );
        self.viewport_count += 1;
        DrawingStyle { list: &mut self.hud }
    }

    pub(super) fn viewports(&self) -> &[(Rect, Self)] {
        &self.viewports[..self.viewport_count]
    }

    /// Draws things that move `factor` times as far as the world when the camera does: 0 is a fixed
    /// sky, and 0.5 is half way there. They line up with the world when the camera is on (0, 0).
    /// Set the camera first. Within `draw`, it and [`visible`](Self::visible) are in their terms.
    pub fn parallax(&mut self, factor: Vec2, draw: impl FnOnce(&mut Self)) {
        self.hold_camera();
        let call = &mut Call::new("Canvas::parallax", &mut self.warnings);
        let factor = call.vector("the factor", factor, 1_000.0).unwrap_or(Vec2::ONE);
        let (center, mark, lamps) = (self.camera.center, self.world.mark(), self.lamps.len());
        // In 16ths, so that neighbours in pixel art all round the same way.
        let shift = (center * (Vec2::ONE - factor) * 16.0).round() / 16.0;
        self.camera.center -= shift;
        draw(self);
        self.camera.center = center;
        self.world.shift_since(mark, shift);
        self.lamps[lamps..].iter_mut().for_each(|it| it.position += shift);
    }

    /// Shows the world through `shader`, after the bloom and the tone map, and under the HUD. It
    /// replaces any that the frame has so far.
    pub fn post(&mut self, shader: &Shader, params: [f32; 4]) {
        self.posts.clear();
        self.add_post(shader, params);
    }

    /// Adds a [`post`](Self::post) pass, which samples what the ones before it have made.
    pub fn add_post(&mut self, shader: &Shader, params: [f32; 4]) {
        self.posts.push((shader.clone(), params));
    }

    /// Leaves all that is on `layer` out of the [`lighting`](Self::lighting) in this frame, as the HUD always is.
    pub fn keep_unlit(&mut self, layer: i32) {
        self.world.unlit.push((self.world.pen.scene, layer));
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
        let Camera { center, zoom } = self.shown_camera();
        Rect::centered(center, self.view / zoom)
    }

    /// The place in the world that is shown at a `point` of the view. A tick has [`Camera::to_world`].
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.shown_camera().to_world(point, self.view)
    }

    /// Where in the view a `place` in the world is shown, for a marker on the HUD.
    pub fn to_view(&self, place: Vec2) -> Vec2 {
        self.shown_camera().to_view(place, self.view)
    }

    /// With the enlargement of pixel art in its zoom.
    fn shown_camera(&self) -> Camera {
        let Camera { center, zoom } = self.camera.held(self.last_camera);
        Camera { center, zoom: self.pixel_art.unwrap_or(1).clamp(1, 64) as f32 * zoom }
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
