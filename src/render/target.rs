use glam::{UVec2, Vec2};

use super::{FIELD_FORMAT, FIELD_RANGE, Filter};
use crate::math::Rect;

/// What a layer is drawn into: the field, the screen or a picture.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub format: wgpu::TextureFormat,
    /// The part of the layer that it shows.
    pub area: Rect,
    /// The pixels that show it, within their texture.
    pub corner: UVec2,
    pub pixels: UVec2,
    /// Its pixels to a unit of the layer, and the view's.
    pub density: f32,
    pub zoom: f32,
    /// About how much of the view it covers, in the view's pixels.
    pub view: Vec2,
    /// For sprites that name none.
    pub filter: Filter,
    /// Whether sprites are put on whole pixels.
    pub snaps: bool,
    /// Whether it is drawn only once, so that nothing is taken to be moving.
    #[cfg_attr(not(feature = "text"), allow(dead_code))]
    pub is_still: bool,
}

impl Target {
    /// What a texture of `format` stores for a channel of 1.
    pub fn gain_of(format: wgpu::TextureFormat) -> f32 {
        if format == FIELD_FORMAT { 1.0 / FIELD_RANGE } else { 1.0 }
    }

    /// The first and the one past the last of its pixels whose middles are in `area`.
    pub fn pixels_in(&self, area: Rect) -> [UVec2; 2] {
        [area.min, area.max]
            .map(|it| ((it - self.area.min) * self.density).round().as_uvec2().min(self.pixels))
    }

    /// The corner of the pixel that is nearest to `point`.
    pub fn on_pixels(&self, point: Vec2) -> Vec2 {
        self.area.min + ((point - self.area.min) * self.density).round() / self.density
    }
}
