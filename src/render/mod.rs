//! Drawing.
//!
//! A scene records a frame on a [`Canvas`]. The renderer draws its world into a texture, the field;
//! a camera pass shows part of the field on the target; and the HUD goes on top.

mod backdrop;
mod bloom;
mod camera;
mod camera_pass;
mod canvas;
mod drawing;
mod drawing_cache;
mod drawings;
mod framing;
#[cfg(feature = "text")]
mod glyphs;
mod instance_buffer;
mod instances;
mod layer;
mod liquid;
mod lister;
#[cfg(feature = "maps")]
mod map;
mod occupied;
mod offscreen;
mod own_pass;
mod painter;
mod particle_lister;
mod particle_quads;
mod particle_splat;
mod pipeline;
mod programs;
mod renderer;
mod shader;
mod shader_cache;
mod shown;
mod sorted_quads;
mod sprite_style;
mod swatches;
#[cfg_attr(not(feature = "text"), allow(dead_code))]
mod text;
mod textures;

pub use backdrop::Backdrop;
pub use camera::{Camera, Follow, Shake};
pub(crate) use canvas::Moment;
pub use canvas::{Canvas, DrawMethod};
pub use drawing::{Drawing, DrawingStyle};
pub(crate) use framing::Viewport;
pub use instances::{GRADIENT_STOPS, GradientStyle, ShapeStyle};
pub use layer::Layer;
pub(crate) use offscreen::Offscreen;
pub use own_pass::{Field, OwnPass};
#[cfg(feature = "panels")]
pub(crate) use pipeline::begin_pass;
pub(crate) use programs::{Program, Programs};
pub(crate) use renderer::{Quality, Renderer};
pub use shader::Shader;
pub use sprite_style::SpriteStyle;
#[cfg(feature = "text")]
pub use text::TextStyle;
pub use textures::Filter;

/// Ten bits a channel, holding the 8-bit levels 0 to 1023: room above white at the bandwidth of an
/// ordinary target, and blendable on every adapter.
const FIELD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;
/// The brightest channel that the field holds.
const FIELD_RANGE: f32 = 1023.0 / 255.0;
