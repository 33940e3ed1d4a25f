//! Turns a layer's batches, other than particles, into draw calls.

use glam::Vec2;

use super::Layer;
use super::drawings::Drawings;
use super::glyphs::Glyphs;
use super::instances::Quad;
use super::layer::{Batch, Kind};
use super::painter::{Draw, Painter};
use super::textures::Textures;
use crate::error::Result;
use crate::gpu::Gpu;

pub struct Lister {
    pub gpu: Gpu,
    pub textures: Textures,
    pub drawings: Drawings,
    /// Made when the first text is drawn.
    glyphs: Option<Glyphs>,
}

impl Lister {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            textures: Textures::new(gpu),
            drawings: Drawings::default(),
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
                painter.draws.push(Draw::Sprites(texture, items))
            }
            Kind::Texts => {
                let glyphs = self.glyphs.get_or_insert_with(|| Glyphs::new(gpu, &self.textures));
                painter.make(&glyphs.binding.clone(), |quads| {
                    layer.texts.get(items).for_each(|text| glyphs.lay_out(gpu, text, grid, quads));
                });
            }
            Kind::Drawing(drawing) => {
                let (origin, density) = grid;
                let (texture, size) = self.texture_of(drawing, density)?;
                let on_whole_pixels = |placed: &Quad| Quad {
                    center: origin
                        + ((placed.center - origin) * density).round() / density
                        + size / 2.0,
                    extent: size / 2.0,
                    detail: Quad::WHOLE_IMAGE,
                    ..*placed
                };
                painter.make(&texture, |quads| {
                    quads.extend(layer.quads[items].iter().map(on_whole_pixels))
                });
            }
            Kind::Particles(_) => unreachable!("the renderer lists these itself"),
        }
        Ok(())
    }

    /// Empties the glyph atlas if it ran out of room. The frame must then be listed again.
    pub fn make_room(&mut self) -> bool {
        let was_full = self.glyphs.as_mut().is_some_and(Glyphs::make_room);
        if was_full {
            self.drawings.clear();
        }
        was_full
    }

    pub fn end_frame(&mut self) {
        self.glyphs.iter_mut().for_each(Glyphs::end_frame);
        self.textures.end_frame();
        self.drawings.end_frame();
    }
}
