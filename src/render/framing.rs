//! How the world, the field, the view and the window map onto each other.

use glam::{UVec2, Vec2};

use super::Canvas;
use crate::math::Rect;

/// Keeps a number that is whole but for rounding from gaining or losing one.
const SLACK: f32 = 1e-4;

/// The largest part of a window that has the view's shape. Drawing and the pointer both use it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub corner: UVec2,
    pub size: UVec2,
    /// Window pixels per view pixel.
    pub scale: f32,
}

impl Viewport {
    /// With `pixel_art`, the largest in which an art pixel is a whole number of the window's.
    pub fn fit(view: Vec2, window: UVec2, pixel_art: Option<u32>) -> Self {
        let window = window.max(UVec2::ONE);
        let fitted = (window.as_vec2() / view).min_element();
        let whole = pixel_art.map(|pixel| (fitted * pixel as f32 + SLACK).floor() / pixel as f32);
        let scale = whole.filter(|&scale| scale > 0.0).unwrap_or(fitted);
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
    /// Whether each of the field's pixels covers a whole number of the window's.
    pub is_pixel_art: bool,
}

impl Framing {
    /// The canvas must be finished, which holds its camera and its field to their limits.
    pub fn new(
        canvas: &Canvas,
        viewport: Viewport,
        render_scale: f32,
        largest_texture: u32,
    ) -> Self {
        let (art_pixel, zoom) = (canvas.pixel_art.unwrap_or(1), canvas.camera.zoom);
        let at_rest = viewport.scale * art_pixel as f32;
        if canvas.pixel_art.is_some() && at_rest * zoom >= 1.0 - SLACK {
            // Up, so that it never sees more than the scene was told.
            let steps = (at_rest * zoom - SLACK).ceil();
            return Self::of_pixel_art(viewport, canvas.camera.center, steps, render_scale);
        }
        let visible =
            Rect::centered(canvas.camera.center, viewport.size.as_vec2() / at_rest / zoom);
        let (area, detail) = canvas.field.map_or((visible, zoom), |field| (field, 1.0));
        let density = (at_rest * render_scale * detail)
            .min(largest_texture as f32 / area.size().max_element());
        // The slack keeps a size that is whole but for rounding from gaining a pixel.
        let field_pixels = (area.size() * density - 0.01).ceil().as_uvec2().max(UVec2::ONE);
        let field = Rect::new(area.min, field_pixels.as_vec2() / density);
        Self { viewport, visible, field, field_pixels, density, is_pixel_art: false }
    }

    /// An art pixel is `steps` of the window's. The field stays on the world's grid, and the camera
    /// pass moves over it by what is left, in whole window pixels.
    fn of_pixel_art(viewport: Viewport, center: Vec2, steps: f32, render_scale: f32) -> Self {
        let is_fine_enough = |&size: &u32| size as f32 * render_scale >= 1.0 - SLACK;
        let mut divisors = (1..=steps as u32).filter(|&size| (steps as u32).is_multiple_of(size));
        // Window pixels to one of the field's.
        let grain = divisors.find(is_fine_enough).unwrap_or(steps as u32);
        let corner = (center * steps - viewport.size.as_vec2() / 2.0).round();
        let density = steps / grain as f32;
        let field_pixels = (viewport.size + 2 * (grain - 1)) / grain;
        Self {
            viewport,
            visible: Rect::new(corner / steps, viewport.size.as_vec2() / steps),
            field: Rect::new(
                (corner / grain as f32).floor() / density,
                field_pixels.as_vec2() / density,
            ),
            field_pixels,
            density,
            is_pixel_art: true,
        }
    }

    /// Whether no pixel on screen is shared by two of the field's, so that filtering is skipped.
    pub fn is_aligned(&self) -> bool {
        let seen = self.visible.size() * self.density;
        let offset = (self.visible.min - self.field.min) * self.density;
        self.is_pixel_art
            || seen.abs_diff_eq(self.viewport.size.as_vec2(), 0.01)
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
        let tall = Viewport::fit(VIEW, uvec2(2560, 2000), None);
        assert_eq!((tall.corner, tall.size), (uvec2(0, 280), uvec2(2560, 1440)));
        assert_eq!(tall.to_view(vec2(2560.0, 1720.0)), VIEW);
    }

    #[test]
    fn a_window_of_no_size_still_has_a_viewport() {
        assert_eq!(Viewport::fit(VIEW, UVec2::ZERO, Some(2)).size, UVec2::ONE);
    }

    #[test]
    fn a_travelling_field_has_the_windows_pixels_at_any_zoom() {
        for (window, zoom) in
            [(uvec2(1280, 720), 1.0), (uvec2(1366, 768), 2.7), (uvec2(3840, 2160), 0.3)]
        {
            let mut canvas = Canvas::new(VIEW);
            (canvas.camera.center, canvas.camera.zoom) = (vec2(123.4, -56.7), zoom);
            let framing = Framing::new(&canvas, Viewport::fit(VIEW, window, None), 1.0, 8192);
            assert_eq!(framing.field_pixels, framing.viewport.size);
            assert!(framing.is_aligned());
        }
    }

    #[test]
    fn a_huge_field_is_held_to_the_largest_texture() {
        let mut canvas = Canvas::new(VIEW);
        canvas.field = Some(Rect::new(Vec2::ZERO, vec2(10_000.0, 5_000.0)));
        let framing = Framing::new(&canvas, Viewport::fit(VIEW, uvec2(1280, 720), None), 1.0, 2048);
        assert_eq!(framing.field_pixels, uvec2(2048, 1024));
    }
}
