use std::num::NonZeroU32;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::instances::Gradient;
use super::item::{Clip, Item, Kind, Pen, Subject};
use super::mesh::Meshes;
use super::ribbon::Ribbons;
use super::scopes::Masked;
use super::shader::Shading;
use super::{DrawMethod, Drawing, DrawingStyle, GradientStyle, Shader, ShapeStyle, SpriteStyle};
use crate::effect::Blend;
use crate::kernels::Quad;
use crate::math::{Circle, Color, Rect};
use crate::particles::{EffectId, EmitterId};
use crate::picture::{Image, SpriteRef};

/// A list of things to draw. Each method returns a style that can change the thing just added.
#[derive(Debug, Default)]
pub struct Layer {
    pub(super) items: Vec<Item>,
    /// What the next item gets.
    pub(super) pen: Pen,
    /// Each image, and whether it repeats.
    pub(super) sheets: Vec<(Image, bool)>,
    sheet_indices: FxHashMap<(usize, bool), u32>,
    pub(super) gradients: Vec<Gradient>,
    #[cfg(feature = "text")]
    pub(super) texts: super::text::Texts,
    #[cfg(feature = "paths")]
    pub(super) paths: super::path::Paths,
    pub(super) meshes: Meshes,
    pub(super) ribbons: Ribbons,
    pub(super) particles: Vec<(Subject, Option<DrawMethod>)>,
    pub(super) drawings: Vec<Drawing>,
    pub(super) masked: Vec<Masked>,
    pub(super) shadings: Vec<Shading>,
    pub(super) clips: Vec<Clip>,
    /// The scenes and the layers that are sorted by y.
    sorted: Vec<(u8, i32)>,
    /// Those that are not lit.
    pub(super) unlit: Vec<(u8, i32)>,
    /// Whether the order of drawing may differ from that of the calls.
    pub(super) is_layered: bool,
    /// Sort keys, whose low bits are indices of items. It is empty if they are already in order.
    order: Vec<u128>,
}

impl Layer {
    /// A disc. Outline it for a ring.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeStyle<'_> {
        self.shape(Quad::shape(center, Vec2::splat(radius), color)).rounded(radius)
    }

    /// A rectangle.
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) -> ShapeStyle<'_> {
        self.shape(Quad::shape(rect.center(), rect.size() / 2.0, color))
    }

    /// A line with round ends.
    pub fn line(&mut self, start: Vec2, end: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        let extent = vec2(start.distance(end) + width, width) / 2.0;
        let axis = (end - start).normalize_or(Vec2::X);
        self.shape(Quad { axis, ..Quad::shape(start.midpoint(end), extent, color) }).rounded(width)
    }

    /// A disc whose colour runs through `stops` from its middle (0) to its rim (1), without bands.
    /// There can be up to [`GRADIENT_STOPS`](super::GRADIENT_STOPS).
    pub fn radial_gradient<const N: usize>(
        &mut self,
        center: Vec2,
        radius: f32,
        stops: [(f32, Color); N],
    ) -> GradientStyle<'_> {
        let kind = Kind::Gradient(self.gradients.len() as u32);
        self.gradients.push(Gradient::new(Circle::new(center, radius), stops));
        self.push(kind, Quad::shape(center, Vec2::splat(radius), Color::WHITE));
        GradientStyle { list: self }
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
        self.push(Kind::Drawing(self.drawings.len() as u32), Quad::placing(corner, Color::WHITE));
        self.drawings.push(drawing.clone());
        DrawingStyle { list: self }.blend(drawing.blend())
    }

    /// Draws an emitter's particles, in whichever way is fastest.
    pub fn particles(&mut self, emitter: EmitterId) {
        self.push_particles(Subject::Emitter(emitter), None);
    }

    /// Draws every effect that is [playing](crate::particles::Particles::play), oldest first.
    pub fn effects(&mut self) {
        self.push_particles(Subject::Effects(None), None);
    }

    /// Draws one of them, so that other things can go between.
    pub fn effect(&mut self, effect: EffectId) {
        self.push_particles(Subject::Effects(Some(effect)), None);
    }

    /// Draws an emitter's particles in one particular way, to compare the two.
    pub fn particles_by(&mut self, emitter: EmitterId, method: DrawMethod) {
        self.push_particles(Subject::Emitter(emitter), Some(method));
    }

    /// Draws what is on `layer` in this frame from the top down, so that nearer things hide those
    /// behind them. Things at one y keep the order of their calls.
    ///
    /// The y of a sprite or a text is its position, and that of anything else is its lowest point.
    /// Particles and masked things come last. [`with_sort_y`](Self::with_sort_y) gives another.
    pub fn sort_by_y(&mut self, layer: i32) {
        if !self.sorted.contains(&(self.pen.scene, layer)) {
            self.sorted.push((self.pen.scene, layer));
        }
        self.is_layered = true;
    }
}

impl Layer {
    #[inline]
    pub(super) fn push(&mut self, kind: Kind, quad: Quad) {
        self.items.push(Item { quad, pen: self.pen, kind, shading: None });
    }

    /// The item that a style changes.
    #[inline]
    pub(super) fn last(&mut self) -> &mut Item {
        self.items.last_mut().expect("a style follows its item")
    }

    #[inline]
    fn shape(&mut self, quad: Quad) -> ShapeStyle<'_> {
        self.push(Kind::Shape, quad);
        ShapeStyle { list: self }
    }

    fn push_particles(&mut self, subject: Subject, method: Option<DrawMethod>) {
        let kind = Kind::Particles(self.particles.len() as u32);
        self.particles.push((subject, method));
        self.push(kind, Quad::placing(Vec2::ZERO, Color::WHITE));
    }

    /// Has `shader` colour the items from `first` on.
    pub(super) fn shade_since(&mut self, first: usize, shader: &Shader, params: [f32; 4]) {
        self.shadings.push((shader.clone(), params));
        let shading = NonZeroU32::new(self.shadings.len() as u32);
        self.items[first..].iter_mut().for_each(|it| it.shading = shading);
    }

    /// Where `image` is in `sheets`.
    #[inline]
    pub(super) fn sheet_index(&mut self, image: &Image, repeats: bool) -> u32 {
        match self.sheets.last() {
            Some(last) if (&last.0, last.1) == (image, repeats) => self.sheets.len() as u32 - 1,
            _ => self.find_sheet(image, repeats),
        }
    }

    fn find_sheet(&mut self, image: &Image, repeats: bool) -> u32 {
        *self.sheet_indices.entry((image.identity(), repeats)).or_insert_with(|| {
            self.sheets.push((image.clone(), repeats));
            self.sheets.len() as u32 - 1
        })
    }

    /// An empty list whose layers are sorted as this scene's are so far.
    pub(super) fn sorted_alike(&self) -> Self {
        let mut inner = Self::default();
        self.sorted.iter().filter(|it| it.0 == self.pen.scene).for_each(|it| inner.sort_by_y(it.1));
        inner
    }

    /// How many items and clips there are, for `shift_since`.
    pub(super) fn mark(&self) -> [usize; 2] {
        [self.items.len(), self.clips.len()]
    }

    pub(super) fn shift_since(&mut self, [item, clip]: [usize; 2], by: Vec2) {
        for item in &mut self.items[item..] {
            item.quad.center += by;
            item.pen.y += by.y;
        }
        self.clips[clip..].iter_mut().for_each(|it| it.area = it.area.moved(by));
    }

    /// The lists within it that are drawn into pictures of their own.
    fn nested(&self) -> impl Iterator<Item = &Self> {
        let masked = self.masked.iter().flat_map(|it| [&it.content, &it.mask]);
        self.drawings.iter().map(Drawing::layer).chain(masked)
    }

    pub(super) fn has_particles(&self) -> bool {
        !self.particles.is_empty() || self.nested().any(Self::has_particles)
    }

    /// Whether nothing in it can take a pixel beyond white.
    pub(super) fn stays_within_white(&self) -> bool {
        let covers = |[r, g, b, a]: [f32; 4]| r.max(g).max(b) <= a;
        #[cfg(feature = "text")]
        if !self.texts.colors().map(Color::premultiplied).all(covers) {
            return false;
        }
        self.particles.is_empty()
            && self.shadings.is_empty()
            && self
                .items
                .iter()
                .all(|it| it.pen.blend != Blend::Additive && covers(it.quad.color.into()))
            && self.gradients.iter().flat_map(|it| it.colors).all(covers)
            && self.meshes.colors().map(Color::premultiplied).all(covers)
            && self.ribbons.colors().map(Color::premultiplied).all(covers)
            && self.nested().all(Self::stays_within_white)
    }

    /// Works out the order of drawing. What is added later goes over all of it.
    pub(super) fn arrange(&mut self) {
        if !self.is_layered {
            return;
        }
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend((0u32..).zip(&self.items).map(|(index, item)| {
            let Pen { scene, layer, .. } = item.pen;
            let y = if self.sorted.contains(&(scene, layer)) { self.sort_y_of(item) } else { 0.0 };
            // Each part becomes an unsigned number that is in the same order.
            let y = (y + 0.0).to_bits();
            let y = y ^ (y.cast_signed() >> 31).cast_unsigned() >> 1 ^ 1 << 31;
            let parts = [scene.into(), layer.cast_unsigned() ^ 1 << 31, y, index];
            parts.into_iter().fold(0, |key, part| key << 32 | u128::from(part))
        }));
        order.sort_unstable();
        self.order = order;
    }

    fn sort_y_of(&self, item: &Item) -> f32 {
        match item.kind {
            _ if !item.pen.y.is_nan() => item.pen.y,
            #[cfg(feature = "text")]
            Kind::Text(_) => item.quad.center.y,
            Kind::Masked(_) => f32::MAX,
            _ => self.bounds_of(item).map_or(f32::MAX, |it| it.max.y),
        }
    }

    /// The item that is drawn at a `place` in the order.
    #[inline]
    pub(super) fn nth(&self, place: usize) -> &Item {
        &self.items[self.order.get(place).map_or(place, |&key| key as u32 as usize)]
    }

    /// Empties it, keeping its memory.
    pub(super) fn take_cleared(&mut self) -> Self {
        self.items.clear();
        self.sheets.clear();
        self.sheet_indices.clear();
        self.gradients.clear();
        #[cfg(feature = "text")]
        self.texts.clear();
        #[cfg(feature = "paths")]
        self.paths.clear();
        self.meshes.clear();
        self.ribbons.clear();
        self.particles.clear();
        self.drawings.clear();
        self.masked.clear();
        self.shadings.clear();
        self.clips.clear();
        self.sorted.clear();
        self.unlit.clear();
        self.order.clear();
        (self.pen, self.is_layered) = Default::default();
        std::mem::take(self)
    }
}
