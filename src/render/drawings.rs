//! Paints [`Drawing`]s into textures.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::Drawing;
use super::drawing_cache::Kept;
use super::lister::Lister;
use super::painter::Painter;
use super::pipeline::begin_pass;
use super::textures::{Filter, Texture};
use crate::error::Result;
use crate::hold::FAR;
use crate::math::Rect;
use crate::time::Work;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// As many as an 8K screen has. A close zoom would otherwise take gigabytes.
const MOST_PIXELS: f32 = 7_680.0 * 4_320.0;

impl Lister {
    /// The texture of `drawing` at `density`, and the size that it covers.
    pub fn texture_of(
        &mut self,
        drawing: &Drawing,
        density: f32,
    ) -> Result<(wgpu::BindGroup, Vec2)> {
        let (gpu, (size, layer)) = (self.gpu.clone(), &*drawing.0);
        let size = &size.map(|side| if side.is_nan() { 0.0 } else { side.clamp(0.0, FAR) });
        let fits_side = gpu.largest_texture() as f32 / (size.max_element() + 1.0);
        let density = density.min(fits_side).min((MOST_PIXELS / size.element_product()).sqrt());
        let mut all_kept = self.drawings.kept.iter_mut();
        if let Some(kept) =
            all_kept.find(|kept| kept.drawing == *drawing && kept.density == density)
        {
            kept.was_used = true;
            return Ok((kept.texture.clone(), kept.size));
        }

        let pixels = (*size * density).ceil().as_uvec2().max(UVec2::ONE);
        let is_spare =
            |it: &Kept| Arc::strong_count(&it.drawing.0) == 1 && it.target.size() == pixels;
        let spare = self
            .drawings
            .kept
            .iter()
            .position(is_spare)
            .map(|index| self.drawings.kept.swap_remove(index).target);
        let target = spare.unwrap_or_else(|| Texture::for_target(&gpu, pixels, FORMAT));
        let size = pixels.as_vec2() / density;
        let mut painter = self
            .drawings
            .painter
            .take()
            .unwrap_or_else(|| Painter::new(&gpu, &self.programs, FORMAT));
        self.list(&mut painter, layer, density)?;
        painter.upload(layer, Rect::new(Vec2::ZERO, size), density);
        let mut encoder = gpu.encoder();
        let clear = Some(wgpu::Color::TRANSPARENT);
        painter.paint(
            &mut begin_pass(&gpu, Work::GpuField, &mut encoder, &target.view, clear),
            |_, _| (),
        );
        gpu.queue.submit([encoder.finish()]);

        let texture = self.textures.bind(&gpu, &target, Filter::Linear);
        self.drawings.painter = Some(painter);
        self.drawings.kept.push(Kept {
            drawing: drawing.clone(),
            density,
            target,
            texture: texture.clone(),
            size,
            was_used: true,
        });
        Ok((texture, size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Gpu;

    #[test]
    fn a_drawing_is_drawn_again_only_when_it_or_the_scale_changes() {
        let lister = &mut Lister::new(&pollster::block_on(Gpu::open(&Default::default())).unwrap());
        let [old, new] = ["old", "new"]
            .map(|text| Drawing::new(Vec2::splat(50.0), |it| _ = it.text(text, Vec2::ZERO)));
        let frames =
            [(&old, 1.0), (&old, 1.0), (&old, 2.0), (&new, 2.0)].map(|(drawing, density)| {
                let (texture, _) = lister.texture_of(drawing, density).unwrap();
                lister.end_frame();
                texture
            });
        assert_eq!(
            frames.array_windows().map(|[a, b]| a == b).collect::<Vec<_>>(),
            [true, false, false]
        );
        assert_eq!(lister.drawings.kept.len(), 1);
    }
}
