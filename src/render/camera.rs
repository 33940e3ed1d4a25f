//! How the world, the field, the view and the window map onto each other.

use glam::{UVec2, Vec2};

use crate::error::{Result, within};
use crate::math::Rect;

/// Which part of the world is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world position in the middle of the view. Add an offset to it to shake the picture.
    pub center: Vec2,
    /// View pixels per world pixel.
    pub zoom: f32,
}

impl Camera {
    /// A camera on `center`, at a zoom of 1.
    pub const fn at(center: Vec2) -> Self {
        Self { center, zoom: 1.0 }
    }
}

/// The largest part of a window that has the view's shape. Drawing and the pointer both use it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub corner: UVec2,
    pub size: UVec2,
    /// Window pixels per view pixel.
    pub scale: f32,
}

impl Viewport {
    pub fn fit(view: Vec2, window: UVec2) -> Self {
        let window = window.max(UVec2::ONE);
        let scale = (window.as_vec2() / view).min_element();
        let size = (view * scale).round().as_uvec2().clamp(UVec2::ONE, window);
        Self { corner: (window - size) / 2, size, scale }
    }

    pub fn to_view(self, window_position: Vec2) -> Vec2 {
        (window_position - self.corner.as_vec2()) / self.scale
    }

    /// The view's size, give or take the rounding to whole window pixels.
    pub fn view(self) -> Vec2 {
        self.size.as_vec2() / self.scale
    }
}

/// One frame's geometry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    pub viewport: Viewport,
    /// The part of the world that the camera sees.
    pub visible: Rect,
    /// The part of the world that the field holds.
    pub field: Rect,
    pub field_pixels: UVec2,
    /// Field pixels per world pixel.
    pub density: f32,
}

impl Framing {
    /// With no `fixed_field`, the field travels with the camera.
    pub fn new(
        viewport: Viewport,
        camera: Camera,
        fixed_field: Option<Rect>,
        render_scale: f32,
        largest_texture: u32,
    ) -> Result<Self> {
        let zoom = within("the camera's zoom", camera.zoom, 1.0 / 16.0, 64.0)?;
        let visible = Rect::centered(camera.center, viewport.view() / zoom);
        let (area, detail) = fixed_field.map_or((visible, zoom), |field| (field, 1.0));
        within("the field's shorter side", area.size().min_element(), 1.0 / 64.0, f32::MAX)?;
        let density = (viewport.scale * render_scale * detail)
            .min(largest_texture as f32 / area.size().max_element());
        // The slack keeps a size that is whole but for rounding from gaining a pixel.
        let field_pixels = (area.size() * density - 0.01).ceil().as_uvec2().max(UVec2::ONE);
        let field = Rect::new(area.min, field_pixels.as_vec2() / density);
        Ok(Self { viewport, visible, field, field_pixels, density })
    }

    /// Whether each pixel on screen is exactly one of the field's, so that filtering can be skipped.
    pub fn is_one_to_one(&self) -> bool {
        let seen = self.visible.size() * self.density;
        let offset = (self.visible.min - self.field.min) * self.density;
        seen.abs_diff_eq(self.viewport.size.as_vec2(), 0.01)
            && offset.abs_diff_eq(offset.round(), 0.01)
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    const VIEW: Vec2 = vec2(1280.0, 720.0);

    #[test]
    fn the_pointer_follows_the_letterbox() {
        let tall = Viewport::fit(VIEW, uvec2(2560, 2000));
        assert_eq!((tall.corner, tall.size), (uvec2(0, 280), uvec2(2560, 1440)));
        assert_eq!(tall.to_view(vec2(2560.0, 1720.0)), VIEW);
    }

    #[test]
    fn a_window_of_no_size_still_has_a_viewport() {
        assert_eq!(Viewport::fit(VIEW, UVec2::ZERO).size, UVec2::ONE);
    }

    #[test]
    fn a_travelling_field_has_the_windows_pixels_at_any_zoom() {
        for (window, zoom) in
            [(uvec2(1280, 720), 1.0), (uvec2(1366, 768), 2.7), (uvec2(3840, 2160), 0.3)]
        {
            let viewport = Viewport::fit(VIEW, window);
            let camera = Camera { center: vec2(123.4, -56.7), zoom };
            let framing = Framing::new(viewport, camera, None, 1.0, 8192).unwrap();
            assert_eq!(framing.field_pixels, viewport.size);
            assert!(framing.is_one_to_one());
        }
    }

    #[test]
    fn a_huge_field_is_held_to_the_largest_texture() {
        let field = Rect::new(Vec2::ZERO, vec2(10_000.0, 5_000.0));
        let viewport = Viewport::fit(VIEW, uvec2(1280, 720));
        let framing = Framing::new(viewport, Camera::at(VIEW), Some(field), 1.0, 2048).unwrap();
        assert_eq!(framing.field_pixels, uvec2(2048, 1024));
    }
}
