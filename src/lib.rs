//! A 2D game engine in which a million particles are part of the game.
//!
//! Particles hit things, the game hears about it, and the same seed and input give the same bits
//! on any GPU or on none. A game is a [`Scene`](scene::Scene), given to [`run`]:
//!
//! ```no_run
#![doc = include_str!("../examples/rain.rs")]
//! ```

// Each module uses only those above it.
mod error;
mod kernels;
pub mod limits;
pub mod math;
mod platform;
mod warnings;

mod hold;

pub mod store;
pub mod time;

pub mod input;
mod picture;
pub mod tiles;

mod behaviour;
pub mod effect;

#[cfg(feature = "assets")]
pub mod asset;
pub mod gpu;

pub mod particles;

pub mod audio;
pub mod render;

#[cfg(feature = "physics")]
pub mod physics;
pub mod scene;

#[cfg(feature = "shell")]
pub mod replay;

#[cfg(feature = "shell")]
pub mod shell;

mod app;

#[cfg(feature = "assets")]
pub use app::assert_golden;
pub use app::{Display, Harness, Options, Pilot, Summary, fresh_seed, run};
#[cfg(feature = "shell")]
pub use app::{assert_replays, flags, play, play_with};
/// The crate that [panels](scene::Scene::panels) are made with.
#[cfg(feature = "panels")]
pub use egui;
pub use error::{Error, Result};
pub use picture::{Image, Sprite, SpriteRef};
/// The crate that maps are read with, for the values of their [properties](asset::Properties::get).
#[cfg(feature = "maps")]
pub use tiled;
/// The crate that the engine draws with, for a [pass of your own](render::OwnPass).
pub use wgpu;

/// The names that most games need.
pub mod prelude {
    #[cfg(feature = "assets")]
    pub use crate::asset::{Atlas, Clip};
    pub use crate::audio::Sound;
    pub use crate::effect::{
        Area, Behaviour, Blend, ColliderId, Crowd, Deflector, Effect, Emitter, Facing, FlowField,
        Force, Look, Matter, Phase, Response, Ribbon, Shape, Shockwave, Shot, Source, Strike,
        Volley, WhenFull,
    };
    pub use crate::input::{Action, Input};
    pub use crate::math::{
        Capsule, Circle, Color, FloatExt, Ramp, Rect, Rng, StateHasher, Vec2, angle_of, direction,
        vec2,
    };
    pub use crate::particles::{Contacts, EffectId, EmitterId, Particles, ProbeId};
    #[cfg(feature = "text")]
    pub use crate::render::Font;
    pub use crate::render::{
        Backdrop, Camera, Canvas, Filter, Follow, Layer, Lighting, Optics, Shader, Shake, Track,
    };
    pub use crate::scene::{Beneath, Flow, Outcome, Scene, Staging, Status, Tick};
    pub use crate::time::{Animation, Curve, Ease, Pool, TICK, Timer, Tween, ticks};
    pub use crate::{Image, Options, Sprite};
}
