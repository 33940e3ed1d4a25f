use glam::{UVec2, Vec2, uvec2, vec2};

use crate::error::{Result, within};
use crate::gpu::GpuOptions;
use crate::particles::Sim;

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
    /// which a window multiplies by the desktop's scale factor.
    pub size: Option<UVec2>,
    /// The field's resolution as a share of the window's, from 0.25 to 2.
    pub render_scale: f32,
    /// Whether scenes get the bloom that they ask for. With `None`, only on a real GPU.
    pub bloom: Option<bool>,
    /// Which adapter to use.
    pub gpu: GpuOptions,
    /// Where particles are stepped.
    pub sim: Sim,
    /// The first scene's seed.
    pub seed: u64,
    /// Who plays.
    pub pilot: Pilot,
    /// End after this many ticks, or sooner if the scene's run is over.
    pub ticks: Option<u64>,
    /// Run one tick a frame, as fast as possible, and wait for the GPU to finish each. Without a
    /// window it always does.
    pub lockstep: bool,
    /// Frames to leave out of the timings at the start.
    pub warm_up: u64,
    /// Put a picture of the final state in the [`Summary`](super::Summary).
    pub screenshot: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "Motefield".to_owned(),
            view: vec2(1280.0, 720.0),
            display: Display::Window,
            size: None,
            render_scale: 1.0,
            bloom: None,
            gpu: GpuOptions::default(),
            sim: Sim::Auto,
            seed: 0,
            pilot: Pilot::Player,
            ticks: None,
            lockstep: false,
            warm_up: 0,
            screenshot: false,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        let UVec2 { x: width, y: height } = self.size.unwrap_or(uvec2(1, 1));
        within("the width of --size", width, 1, 16_384)?;
        within("the height of --size", height, 1, 16_384)?;
        within("the view's width", self.view.x, 1.0, 8_000.0)?;
        within("the view's height", self.view.y, 1.0, 8_000.0)?;
        within("the render scale", self.render_scale, 0.25, 2.0).map(drop)
    }

    pub(super) fn gpu_options(&self) -> GpuOptions {
        let needs_compute = self.gpu.needs_compute || self.sim == Sim::Gpu;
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
    /// Nowhere: as `Offscreen`, but nothing is drawn. With [`Sim::Cpu`] it needs no adapter.
    Nothing,
}

/// Where each tick's input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// The keyboard and the mouse.
    Player,
    /// Nobody.
    Idle,
    /// The scene's [`bot`](crate::Scene::bot).
    Bot,
}
