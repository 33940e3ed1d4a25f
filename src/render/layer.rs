use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::instances::{Gradient, Quad};
use super::text::Texts;
use super::{DrawMethod, GradientStyle, ShapeStyle, SpriteStyle, TextStyle};
use crate::math::{Circle, Color, Rect};
use crate::particles::EmitterId;
use crate::picture::Image;

/// A list of things to draw. Each method returns a style that can change the thing just added.
#[derive(Debug, Default)]
pub struct Layer {
    pub(super) quads: Vec<Quad>,
    pub(super) gradients: Vec<Gradient>,
    pub(super) texts: Texts,
    pub(super) particles: Vec<(EmitterId, Option<DrawMethod>)>,
    pub(super) batches: Vec<Batch>,
}

/// Things that are drawn once into a texture, which is then shown for as long as this is kept. It is
/// drawn again only if the window's scale changes, so it stays sharp.
#[derive(Clone, Debug)]
pub struct Drawing(pub(super) Arc<(Vec2, Layer)>);

impl Drawing {
    /// Records what `draw` does between (0, 0) and `size`.
    pub fn new(size: Vec2, draw: impl FnOnce(&mut Layer)) -> Self {
        let mut layer = Layer::default();
        draw(&mut layer);
        Self(Arc::new((size, layer)))
    }
}

impl PartialEq for Drawing {
    /// Whether the two are clones of one drawing.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Neighbours of one kind, which are drawn together.
#[derive(Debug)]
pub(super) struct Batch {
    pub kind: Kind,
    /// Into the list for its kind.
    pub items: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Kind {
    Shapes,
    Sprites(Image),
    Gradients,
    Texts,
    /// Those of the first or the second scene in the frame.
    Particles(usize),
    Drawing(Drawing),
}

impl Layer {
    /// A disc. Outline it for a ring.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeStyle<'_> {
        self.shape(Quad::new(center, Vec2::splat(radius), color)).rounded(radius)
    }

    /// A rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> ShapeStyle<'_> {
        self.shape(Quad::new(rect.center(), rect.size() / 2.0, color))
    }

    /// A line with round ends.
    pub fn line(&mut self, start: Vec2, end: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        let extent = vec2(start.distance(end) + width, width) / 2.0;
        let axis = (end - start).normalize_or(Vec2::X);
        self.shape(Quad { axis, ..Quad::new(start.midpoint(end), extent, color) }).rounded(width)
    }

    /// A disc whose colour runs through `stops` from its middle (0) to its rim (1), without bands.
    /// There can be up to [`GRADIENT_STOPS`](super::GRADIENT_STOPS).
    pub fn radial_gradient<const N: usize>(
        &mut self,
        disc: Circle,
        stops: [(f32, Color); N],
    ) -> GradientStyle<'_> {
        self.extend_batch(Kind::Gradients, self.gradients.len());
        GradientStyle(self.gradients.push_mut(Gradient::new(disc, stops)))
    }

    /// An image at its own size, with its middle at `center`.
    pub fn sprite(&mut self, image: &Image, center: Vec2) -> SpriteStyle<'_> {
        // Looked at here, so that a run of sprites clones the image once.
        match self.batches.last_mut() {
            Some(Batch { kind: Kind::Sprites(last), items }) if last == image => items.end += 1,
            _ => self.extend_batch(Kind::Sprites(image.clone()), self.quads.len()),
        }
        let quad = Quad::new(center, image.size().as_vec2() / 2.0, Color::WHITE);
        SpriteStyle(self.quads.push_mut(Quad { detail: Quad::WHOLE_IMAGE, ..quad }))
    }

    /// A [`Drawing`], with its top left corner at `corner`.
    pub fn drawing(&mut self, drawing: &Drawing, corner: Vec2) {
        self.extend_batch(Kind::Drawing(drawing.clone()), self.quads.len());
        self.quads.push(Quad::new(corner, Vec2::ZERO, Color::WHITE));
    }

    /// White text, 20 pixels high, with its top left corner at `position`.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextStyle<'_> {
        self.extend_batch(Kind::Texts, self.texts.len());
        self.texts.push(text, position)
    }

    pub(super) fn push_particles(
        &mut self,
        scene: usize,
        emitter: EmitterId,
        method: Option<DrawMethod>,
    ) {
        self.extend_batch(Kind::Particles(scene), self.particles.len());
        self.particles.push((emitter, method));
    }

    pub(super) fn take_cleared(&mut self) -> Self {
        self.quads.clear();
        self.gradients.clear();
        self.texts.clear();
        self.particles.clear();
        self.batches.clear();
        std::mem::take(self)
    }

    fn shape(&mut self, quad: Quad) -> ShapeStyle<'_> {
        self.extend_batch(Kind::Shapes, self.quads.len());
        ShapeStyle(self.quads.push_mut(quad))
    }

    fn extend_batch(&mut self, kind: Kind, item: usize) {
        match self.batches.last_mut() {
            Some(last) if last.kind == kind => last.items.end += 1,
            _ => self.batches.push(Batch { kind, items: item..item + 1 }),
        }
    }
}
