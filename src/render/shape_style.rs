use super::Layer;
use super::item::shared_styles;
use crate::math::direction;

/// Changes the circle, rectangle or line just drawn.
#[derive(Debug)]
pub struct ShapeStyle<'a> {
    pub(super) list: &'a mut Layer,
}

shared_styles!(ShapeStyle);

impl ShapeStyle<'_> {
    /// Draws only a stroke of this width, centred on the edge.
    pub fn outline(self, width: f32) -> Self {
        self.list.last().quad.detail.y = width.max(f32::EPSILON);
        self
    }

    /// Rounds the corners.
    pub fn rounded(self, radius: f32) -> Self {
        self.list.last().quad.detail.x = radius.max(0.0);
        self
    }

    /// Turns it to `angle` about its middle.
    pub fn rotated(self, angle: f32) -> Self {
        self.list.last().quad.axis = direction(angle);
        self
    }
}

/// Changes the radial gradient just drawn.
#[derive(Debug)]
pub struct GradientStyle<'a> {
    pub(super) list: &'a mut Layer,
}

shared_styles!(GradientStyle);

impl GradientStyle<'_> {
    /// Starts the stops at this radius. Inside it, the colour is the first stop's.
    pub fn inner_radius(self, radius: f32) -> Self {
        let gradient = self.list.gradients.last_mut().expect("a style follows its item");
        gradient.inner_radius = radius.min(gradient.outer_radius);
        self
    }
}
