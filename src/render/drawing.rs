use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::instances::Quad;
use super::shader::Shading;
use super::{Layer, Shader};
use crate::math::{Color, direction};

/// Things that are drawn once into a texture, which is then shown for as long as this is kept. It is
/// drawn again only if the window's scale or the camera's zoom changes, so it stays sharp. For a
/// picture that changes, make a new one whenever it does: the last one's texture is used again.
#[derive(Clone, Debug)]
pub struct Drawing(pub(super) Arc<(Vec2, Layer)>);

impl Drawing {
    /// Records what `draw` does between (0, 0) and `size`.
    pub fn new(size: Vec2, draw: impl FnOnce(&mut Layer)) -> Self {
        let mut layer = Layer::default();
        draw(&mut layer);
        layer.arrange();
        Self(Arc::new((size, layer)))
    }
}

impl PartialEq for Drawing {
    /// Whether the two are clones of one drawing.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Changes the drawing just shown. It scales and turns about its top left corner.
#[derive(Debug)]
pub struct DrawingStyle<'a>(pub(super) &'a mut Quad, pub(super) &'a mut Option<Shading>);

impl DrawingStyle<'_> {
    /// Multiplies its size by `factor`.
    pub fn scale(self, factor: f32) -> Self {
        self.0.extent *= factor;
        self
    }

    /// Turns it clockwise by `angle`.
    pub fn rotated(self, angle: f32) -> Self {
        self.0.axis = direction(angle);
        self
    }

    /// Multiplies its colours and its opacity by `color`'s.
    pub fn tint(self, color: Color) -> Self {
        self.0.color = (Vec4::from(self.0.color) * Vec4::from(color.premultiplied())).into();
        self
    }

    /// Has `shader` colour it.
    pub fn shader(self, shader: &Shader, params: [f32; 4]) -> Self {
        *self.1 = Some((shader.clone(), params));
        self
    }
}
