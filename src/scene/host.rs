use std::collections::HashMap;
use std::time::Duration;

use crate::audio::Volumes;
use crate::gpu::{Adapter, Gpu};
use crate::input::{Bindings, Event, Key};
use crate::math::UVec2;
use crate::particles::Sim;
use crate::render::LightQuality;
use crate::time::Timings;

/// What differs from one machine or player to the next, and so must not decide a game's state.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Host {
    /// What has happened since the last tick, for menus and text boxes.
    pub events: Vec<Event>,
    /// Changes take effect on the next frame.
    pub preferences: Preferences,
    /// The graphics device, if one is open. After a loss it is another.
    pub gpu: Option<Gpu>,
    /// The window, if there is one.
    pub window: Option<WindowInfo>,
    /// Set this to ask for a window of so many pixels. The desktop may refuse.
    pub wants_size: Option<UVec2>,
    /// How long the last frame took.
    pub frame_time: Duration,
    /// Where that time went.
    pub timings: Timings,
    /// Game time as a share of real time over the last few seconds, once that is known.
    pub speed: Option<f32>,
    /// Set this to get a `screenshot` of the next frame, without its panels. A browser gives none.
    pub wants_screenshot: bool,
    /// The last that was asked for, until it is taken.
    pub screenshot: Option<crate::picture::Image>,
    /// What keys are labelled in the player's layout, as far as they have been pressed.
    pub(crate) key_labels: HashMap<Key, String>,
}

/// A window as its last frame found it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowInfo {
    /// In pixels.
    pub size: UVec2,
    /// The desktop's scaling: 2 on a typical dense display.
    pub scale_factor: f64,
    /// How its pixels are stored.
    pub format: wgpu::TextureFormat,
    /// How frames reach the display.
    pub present_mode: wgpu::PresentMode,
}

impl Host {
    /// The adapter, if one is open.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.gpu.as_ref().map(Gpu::adapter)
    }

    /// Whether it has compute shaders that do not run on the CPU.
    pub(crate) fn has_real_gpu(&self) -> bool {
        self.adapter().is_some_and(|it| it.has_compute && !it.is_software())
    }

    /// How finely light is worked out.
    pub fn light_quality(&self) -> LightQuality {
        self.preferences.light.unwrap_or(if self.has_real_gpu() {
            LightQuality::Medium
        } else {
            LightQuality::Low
        })
    }

    /// Whether scenes get the bloom that they ask for.
    pub fn has_bloom(&self) -> bool {
        self.preferences.bloom.unwrap_or(self.adapter().is_some_and(|it| !it.is_software()))
    }

    /// A name for `key` that the player will know.
    pub fn key_label(&self, key: Key) -> String {
        self.key_labels.get(&key).cloned().unwrap_or_else(|| {
            let name = format!("{key:?}");
            let short =
                ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix));
            let name = short.unwrap_or(&name);
            let sided =
                ["Left", "Right"].iter().find_map(|side| Some((side, name.strip_suffix(side)?)));
            sided.map_or(name.to_owned(), |(side, key)| format!("{side} {key}").trim().to_owned())
        })
    }
}

/// How the player likes things. None of it changes a game's state.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    /// Where the particles of scenes that start from now on are stepped.
    pub sim: Sim,
    /// The field's resolution as a share of the window's, from 0.25 to 2.
    pub render_scale: f32,
    /// Whether scenes get the bloom that they ask for. With `None`, only on a real GPU.
    pub bloom: Option<bool>,
    /// How finely light is worked out. With `None`, it is medium on a real GPU and otherwise low.
    pub light: Option<LightQuality>,
    /// Whether the window fills its screen.
    pub fullscreen: bool,
    /// How loud things are.
    pub volumes: Volumes,
    /// Which buttons do what.
    pub bindings: Bindings,
    /// Asks scenes not to flash or shake: see [`Canvas::is_calm`](crate::render::Canvas::is_calm).
    pub calm: bool,
    /// Whether scenes are given a frame rate to show.
    pub show_fps: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            sim: Sim::Auto,
            render_scale: 1.0,
            bloom: None,
            light: None,
            fullscreen: false,
            volumes: Volumes::default(),
            bindings: Bindings::default(),
            calm: false,
            show_fps: true,
        }
    }
}
