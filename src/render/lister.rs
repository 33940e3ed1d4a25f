//! Turns a layer's batches, other than particles, into draw calls.

use glam::Vec2;

use super::Layer;
use super::drawing_cache::Drawings;
#[cfg(feature = "text")]
use super::glyphs::Glyphs;
use super::instances::Quad;
use super::layer::{Batch, Kind};
use super::painter::{Draw, Painter};
use super::programs::Programs;
use super::textures::Textures;
use crate::error::Result;
use crate::gpu::Gpu;

pub struct Lister {
    pub gpu: Gpu,
    pub textures: Textures,
    pub programs: Programs,
    pub drawings: Drawings,
    #[cfg(feature = "text")]
    /// Made when the first text is drawn.
    glyphs: Option<Glyphs>,
}

impl Lister {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            textures: Textures::new(gpu),
            programs: Programs::new(gpu),
            drawings: Drawings::default(),
            #[cfg(feature = "text")]
            glyphs: None,
        }
    }

    /// Starts `painter` afresh with all of `layer`, for a target with `density` pixels to a unit.
    pub fn list(&mut self, painter: &mut Painter, layer: &Layer, density: f32) -> Result<()> {
        painter.clear();
        layer
            .batches
            .iter()
            .try_for_each(|batch| self.list_batch(painter, layer, batch, (Vec2::ZERO, density)))
    }

    /// `grid` is the corner of the target's first pixel, and its pixels to a unit.
    pub fn list_batch(
        &mut self,
        painter: &mut Painter,
        layer: &Layer,
        batch: &Batch,
        grid: (Vec2, f32),
    ) -> Result<()> {
        let (gpu, items) = (&self.gpu, batch.items.clone());
        match &batch.kind {
            Kind::Shapes => painter.draws.push(Draw::Shapes(items)),
            Kind::Gradients => painter.draws.push(Draw::Gradients(items)),
            Kind::Sprites(image, sampling) => {
                let texture = self.textures.bind_image(gpu, image, *sampling)?;
                match &batch.shading {
                    None => painter.draws.push(Draw::Sprites(texture, items)),
                    Some(shading) => {
                        painter.shade(shading, &texture, layer.quads[items].iter().copied())
                    }
                }
            }
            #[cfg(feature = "text")]
            Kind::Texts => {
                let glyphs = self.glyphs.get_or_insert_with(|| Glyphs::new(gpu, &self.textures));
                painter.make(&glyphs.binding.clone(), |quads| {
                    layer.texts.get(items).for_each(|text| glyphs.lay_out(gpu, text, grid, quads));
                });
            }
            Kind::Drawing(drawing) => {
                let (origin, density) = grid;
                let (texture, size) = self.texture_of(drawing, density)?;
                let on_whole_pixels = |placed: &Quad| {
                    let (corner, extent) = (
                        origin + ((placed.center - origin) * density).round() / density,
                        placed.extent * size / 2.0,
                    );
                    Quad {
                        center: corner + placed.axis.rotate(extent),
                        extent,
                        detail: Quad::WHOLE_IMAGE,
                        ..*placed
                    }
                };
                let shown = layer.quads[items].iter().map(on_whole_pixels);
                match &batch.shading {
                    None => painter.make(&texture, |quads| quads.extend(shown)),
                    Some(shading) => painter.shade(shading, &texture, shown),
                }
            }
            Kind::Particles(_) => unreachable!("the renderer lists these itself"),
        }
        Ok(())
    }

    /// Empties the glyph atlas if it ran out of room. The frame must then be listed again.
    pub fn make_room(&mut self) -> bool {
        #[cfg(feature = "text")]
        if self.glyphs.as_mut().is_some_and(Glyphs::make_room) {
            self.drawings = Drawings::default();
            return true;
        }
        false
    }

    pub fn end_frame(&mut self) {
        #[cfg(feature = "text")]
        self.glyphs.iter_mut().for_each(Glyphs::end_frame);
        self.textures.end_frame();
        self.drawings.end_frame();
    }
}
