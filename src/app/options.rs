use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::error::{Result, within};
use crate::gpu::GpuOptions;
use crate::limits;
use crate::particles::Sim;
use crate::scene::Preferences;
use crate::time::Timing;

/// How to run a game. The default is a 1280x720 window, played by a person.
#[derive(Clone, Debug)]
pub struct Options {
    /// The window's title.
    pub title: String,
    /// The logical size that scenes draw in and point at. It is fitted into the window.
    pub view: Vec2,
    /// Where frames go.
    pub display: Display,
    /// The size of the window or the off-screen target, in pixels. With `None`, the view's size,
    /// which a window multiplies by the desktop's scale factor, and shrinks to fit the screen.
    pub size: Option<UVec2>,
    /// The preferences to start with.
    pub preferences: Preferences,
    /// When a window draws.
    pub timing: Timing,
    /// The frames a second that [`Timing::Timer`] and [`Timing::Synced`] aim for, from 1 to 1,000.
    pub fps: f32,
    /// Whether a window waits for its display.
    pub vsync: bool,
    /// Which adapter to use.
    pub gpu: GpuOptions,
    /// The first scene's seed.
    pub seed: u64,
    /// Who plays.
    pub pilot: Pilot,
    /// End after this many ticks, or sooner if the scene's run is over.
    pub ticks: Option<u64>,
    /// Set this, from any thread, to end the app as closing its window would. With the `shell`
    /// feature, Ctrl-C and a request to terminate set it while a window is open.
    pub stop: Arc<AtomicBool>,
    /// Run one tick a frame, as fast as possible, and wait for the GPU to finish each. Without a
    /// window it always does.
    pub lockstep: bool,
    /// Frames to leave out of the timings at the start.
    pub warm_up: u64,
    /// Time the GPU's passes too, if the adapter has timestamp queries.
    pub times_gpu: bool,
    /// Keep a trace for the [`Summary`](super::Summary).
    pub traces: bool,
    /// Put a picture of the final state in the [`Summary`](super::Summary).
    pub screenshot: bool,
    /// Put the particles that are alive at the end in the [`Summary`](super::Summary).
    pub reads_back: bool,
    /// For tests: the first warning of an odd value, in the particles, drawing or sound, ends the run
    /// with [`Error::Warning`](crate::Error::Warning).
    pub strict: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "Motefield".to_owned(),
            view: vec2(1280.0, 720.0),
            display: Display::Window,
            size: None,
            preferences: Preferences::default(),
            timing: Timing::Display,
            fps: 60.0,
            vsync: true,
            gpu: GpuOptions::default(),
            seed: 0,
            pilot: Pilot::Player,
            ticks: None,
            stop: Arc::default(),
            lockstep: false,
            warm_up: 0,
            times_gpu: false,
            traces: false,
            screenshot: false,
            reads_back: false,
            strict: false,
        }
    }
}

impl Options {
    /// Makes Ctrl-C, or a request to terminate, set [`stop`](Self::stop). A second one ends the process
    /// at once. [`run`](crate::run) does this for a window; only a program's first call counts.
    #[cfg(feature = "shell")]
    pub fn stop_on_signals(&self) {
        crate::platform::stop_on_signals(&self.stop);
    }

    pub(super) fn check(&self) -> Result<()> {
        let UVec2 { x: width, y: height } = self.size.unwrap_or(uvec2(1, 1));
        within("the target's width", width, 1, limits::SIDE)?;
        within("the target's height", height, 1, limits::SIDE)?;
        within("the view's width", self.view.x, 1.0, limits::VIEW)?;
        within("the view's height", self.view.y, 1.0, limits::VIEW)?;
        within("the render scale", self.preferences.render_scale, 0.25, 2.0)?;
        within("the frame rate", self.fps, 1.0, 1_000.0).map(drop)
    }

    pub(super) fn gpu_options(&self) -> GpuOptions {
        let needs_compute = self.gpu.needs_compute || self.preferences.sim == Sim::Gpu;
        GpuOptions { needs_compute, ..self.gpu.clone() }
    }
}

/// Where frames go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// To a window, at the game's own speed.
    Window,
    /// To a texture, one for each tick. The app ends when the scene's run is over.
    Offscreen,
    /// Nowhere: as `Offscreen`, but only screenshots are drawn. With [`Sim::Cpu`] and no
    /// [`Options::screenshot`], it needs no adapter.
    Nothing,
}

/// Where each tick's input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// The keyboard, mouse, touch screen and gamepads.
    Player,
    /// Nobody.
    Idle,
    /// The scene's [`bot`](crate::scene::Scene::bot).
    Bot,
}
