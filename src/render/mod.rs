//! Drawing.
//!
//! A scene records a frame on a [`Canvas`]. The renderer draws its world into a texture, the field;
//! a camera pass shows part of the field on the target; and the HUD goes on top.
//!
//! Inside, a `Layer` records items, a `Lister` turns them into a `Painter`'s draw calls for one target, an
//! `Easel` holds that target's buffers, and a `Compositor` runs the passes of one canvas. The `Studio` has
//! what they all share.

mod backdrop;
mod bloom;
mod brush;
mod camera;
mod camera_pass;
mod canvas;
mod compositor;
mod drawing;
mod easel;
mod framing;
mod grain;
mod images;
mod instance_buffer;
mod instances;
mod item;
mod layer;
mod light;
mod liquid;
mod lister;
#[cfg(feature = "maps")]
mod map;
mod mesh;
mod occupied;
mod offscreen;
mod own_pass;
mod pages;
mod painter;
mod particle_lister;
mod particle_quads;
#[cfg(feature = "paths")]
mod path;
mod pictures;
mod pipeline;
mod programs;
mod renderer;
mod ribbon;
mod ribbon_lister;
mod scopes;
mod shader;
mod shader_cache;
mod shader_input;
mod shader_source;
mod shape_style;
mod shown;
mod sorted_quads;
mod splat_lister;
mod splat_plan;
mod sprite_style;
mod studio;
mod swatches;
mod target;
#[cfg(feature = "text")]
mod text;
mod textures;
mod trail_lister;
mod trails;
mod triangles;
mod view_binding;

pub use backdrop::Backdrop;
pub use camera::{Camera, Follow, Shake};
pub(crate) use canvas::Moment;
pub use canvas::{Canvas, DrawMethod};
pub(crate) use compositor::Quality;
pub use drawing::{Drawing, DrawingStyle};
pub(crate) use framing::Viewport;
pub use instances::GRADIENT_STOPS;
pub use layer::Layer;
pub use light::{LightQuality, Lighting, Optics};
pub use mesh::{MeshStyle, Vertex};
pub(crate) use offscreen::Offscreen;
pub use own_pass::{Field, OwnPass};
#[cfg(feature = "paths")]
pub use path::{Cap, Join, Path, PathStyle};
#[cfg(feature = "panels")]
pub(crate) use pipeline::begin_pass;
pub(crate) use programs::{Program, Programs};
pub(crate) use renderer::Renderer;
pub use ribbon::{RibbonStyle, Track};
pub use scopes::MaskStyle;
pub use shader::Shader;
pub use shader_input::ShaderInput;
pub use shape_style::{GradientStyle, ShapeStyle};
pub use sprite_style::SpriteStyle;
#[cfg(feature = "text")]
pub use text::{Font, TextStyle};
pub use textures::Filter;

/// Ten bits a channel, holding the 8-bit levels 0 to 1023: room above white at the bandwidth of an
/// ordinary target, and blendable on every adapter.
const FIELD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;
/// The brightest channel that the field holds.
const FIELD_RANGE: f32 = 1023.0 / 255.0;
