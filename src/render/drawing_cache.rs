//! The textures of the [`Drawing`]s that the last frame showed.

use glam::Vec2;

use super::Drawing;
use super::painter::Painter;
use super::textures::Texture;

#[derive(Default)]
pub struct Drawings {
    pub kept: Vec<Kept>,
    /// Kept for its buffers. A drawing inside a drawing finds it in use, and makes another.
    pub painter: Option<Painter>,
}

pub struct Kept {
    pub drawing: Drawing,
    pub density: f32,
    pub target: Texture,
    pub texture: wgpu::BindGroup,
    pub size: Vec2,
    pub was_used: bool,
}

impl Drawings {
    /// Frees those that the frame did not show.
    pub fn end_frame(&mut self) {
        self.kept.retain_mut(|kept| std::mem::take(&mut kept.was_used));
    }
}
