use std::ops::Range;

use glam::{Vec2, vec2};

use super::instances::{Gradient, Quad};
use super::shader::Shading;
use super::text::Texts;
use super::{DrawMethod, Drawing, DrawingStyle, Filter, GradientStyle, ShapeStyle, SpriteStyle};
use crate::math::{Circle, Color, Rect};
use crate::particles::{EffectId, EmitterId};
use crate::picture::{Image, SpriteRef};

/// A list of things to draw. Each method returns a style that can change the thing just added.
#[derive(Debug, Default)]
pub struct Layer {
    pub(super) quads: Vec<Quad>,
    pub(super) gradients: Vec<Gradient>,
    pub(super) texts: Texts,
    pub(super) particles: Vec<Drawn<Subject>>,
    pub(super) batches: Vec<Batch>,
    /// Counts the scenes that have drawn, because each goes over all layers of the last.
    scene: u32,
    /// Where `arrange` puts the quads.
    spare: Vec<Quad>,
}

/// An emitter in a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drawn<S = EmitterId> {
    pub subject: S,
    pub method: Option<DrawMethod>,
    pub shift: Vec2,
}

/// What a scene can ask to have drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Emitter(EmitterId),
    /// One, or all.
    Effects(Option<EffectId>),
}

/// How many quads, gradients, texts and emitters there were at some point.
pub(super) struct Mark([usize; 4]);

/// Neighbours of one kind, which are drawn together.
#[derive(Debug)]
pub(super) struct Batch {
    pub kind: Kind,
    /// Into the list for its kind.
    pub items: Range<usize>,
    pub shading: Option<Shading>,
    /// Its scene and its layer.
    height: (u32, i32),
    /// Its place among the batches as they were made.
    number: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sampling {
    pub filter: Option<Filter>,
    pub repeats: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Kind {
    Shapes,
    Sprites(Image, Sampling),
    Gradients,
    #[cfg(feature = "text")]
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
        center: Vec2,
        radius: f32,
        stops: [(f32, Color); N],
    ) -> GradientStyle<'_> {
        self.extend_batch(Kind::Gradients, self.gradients.len());
        GradientStyle(self.gradients.push_mut(Gradient::new(Circle::new(center, radius), stops)))
    }

    /// A [`Sprite`](crate::Sprite) or an [`Image`] at its own size, with its pivot at `position`.
    #[inline]
    pub fn sprite<'a>(
        &'a mut self,
        sprite: impl Into<SpriteRef<'a>>,
        position: Vec2,
    ) -> SpriteStyle<'a> {
        SpriteStyle::new(self, sprite.into(), position)
    }

    /// A [`Drawing`], with its top left corner at `corner`.
    pub fn drawing(&mut self, drawing: &Drawing, corner: Vec2) -> DrawingStyle<'_> {
        self.begin_batch(Kind::Drawing(drawing.clone()), self.quads.len(), 0);
        let batch = self.batches.last_mut().expect("it has just begun");
        DrawingStyle(
            self.quads.push_mut(Quad::new(corner, Vec2::ONE, Color::WHITE)),
            &mut batch.shading,
        )
    }

    #[cfg(feature = "text")]
    /// White text, 20 pixels high, with its top left corner at `position`.
    pub fn text(&mut self, text: impl std::fmt::Display, position: Vec2) -> super::TextStyle<'_> {
        self.extend_batch(Kind::Texts, self.texts.len());
        self.texts.push(text, position)
    }

    #[inline]
    pub(super) fn push_sprite(
        &mut self,
        image: &Image,
        sampling: Sampling,
        layer: i32,
        quad: Quad,
    ) {
        // Looked at here, so that a run of sprites clones the image once.
        match self.batches.last_mut() {
            Some(Batch {
                kind: Kind::Sprites(sheet, sampled),
                items,
                height,
                shading: None,
                ..
            }) if (&*sheet, *sampled, *height) == (image, sampling, (self.scene, layer)) => {
                items.end += 1
            }
            _ => self.begin_sprites(image, sampling, layer),
        }
        self.quads.push(quad);
    }

    #[cold]
    fn begin_sprites(&mut self, image: &Image, sampling: Sampling, layer: i32) {
        self.begin_batch(Kind::Sprites(image.clone(), sampling), self.quads.len(), layer);
    }

    pub(super) fn push_shaded(&mut self, kind: Kind, layer: i32, quad: Quad, shading: Shading) {
        self.begin_batch(kind, self.quads.len(), layer);
        self.batches.last_mut().expect("it has just begun").shading = Some(shading);
        self.quads.push(quad);
    }

    pub(super) fn push_particles(&mut self, scene: usize, drawn: Drawn<Subject>) {
        self.extend_batch(Kind::Particles(scene), self.particles.len());
        self.particles.push(drawn);
    }

    pub(super) fn begin_scene(&mut self) {
        self.scene += 1;
    }

    pub(super) fn mark(&self) -> Mark {
        Mark([self.quads.len(), self.gradients.len(), self.texts.len(), self.particles.len()])
    }

    pub(super) fn shift_since(&mut self, Mark([quad, gradient, text, emitter]): Mark, by: Vec2) {
        self.quads[quad..].iter_mut().for_each(|it| it.center += by);
        self.gradients[gradient..].iter_mut().for_each(|it| it.center += by);
        self.texts.since(text).iter_mut().for_each(|it| it.position += by);
        self.particles[emitter..].iter_mut().for_each(|it| it.shift += by);
    }

    /// Whether nothing in it can take a pixel beyond white.
    pub(super) fn stays_within_white(&self) -> bool {
        let covers = |&[r, g, b, a]: &[f32; 4]| r.max(g).max(b) <= a;
        let mut texts = self.texts.get(0..self.texts.len());
        self.particles.is_empty()
            && self.quads.iter().all(|quad| covers(&quad.color))
            && self.gradients.iter().all(|gradient| gradient.colors.iter().all(covers))
            && texts.all(|(_, text)| covers(&text.color.premultiplied()))
            && self.batches.iter().all(|batch| match &batch.kind {
                _ if batch.shading.is_some() => false,
                Kind::Drawing(drawing) => drawing.0.1.stays_within_white(),
                _ => true,
            })
    }

    /// Sorts the batches by height, and joins those that then can be.
    pub(super) fn arrange(&mut self) {
        if self.batches.is_sorted_by_key(|batch| batch.height) {
            return;
        }
        // A stable sort would allocate.
        self.batches.sort_unstable_by_key(|batch| (batch.height, batch.number));
        self.spare.clear();
        for Batch { kind, items, .. } in &mut self.batches {
            if matches!(kind, Kind::Shapes | Kind::Sprites(..) | Kind::Drawing(_)) {
                let first = self.spare.len();
                self.spare.extend_from_slice(&self.quads[items.clone()]);
                *items = first..self.spare.len();
            }
        }
        std::mem::swap(&mut self.quads, &mut self.spare);
        self.batches.dedup_by(|next, last| {
            let joins = (&next.kind, &next.shading) == (&last.kind, &last.shading)
                && next.items.start == last.items.end;
            last.items.end = if joins { next.items.end } else { last.items.end };
            joins
        });
    }

    pub(super) fn take_cleared(&mut self) -> Self {
        self.quads.clear();
        self.gradients.clear();
        self.texts.clear();
        self.particles.clear();
        self.batches.clear();
        self.scene = 0;
        std::mem::take(self)
    }

    fn shape(&mut self, quad: Quad) -> ShapeStyle<'_> {
        self.extend_batch(Kind::Shapes, self.quads.len());
        ShapeStyle(self.quads.push_mut(quad))
    }

    fn extend_batch(&mut self, kind: Kind, item: usize) {
        match self.batches.last_mut() {
            Some(last) if last.kind == kind && last.height == (self.scene, 0) => {
                last.items.end += 1
            }
            _ => self.begin_batch(kind, item, 0),
        }
    }

    fn begin_batch(&mut self, kind: Kind, item: usize, layer: i32) {
        let (height, number) = ((self.scene, layer), self.batches.len());
        self.batches.push(Batch { kind, items: item..item + 1, shading: None, height, number });
    }
}
