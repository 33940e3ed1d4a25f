//! Gathers instances into as few draw calls as their order allows.

use std::ops::Range;

use glam::{UVec2, Vec4};

use super::brush::{Contents, Mixing};
use super::instances::{Gradient, ShadedQuad};
use super::pages::PageId;
use super::ribbon_lister::Pieces;
use super::target::Target;
use super::textures::Sheet;
use crate::kernels::Quad;

/// The texture that quads sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Page(PageId),
    /// One of [`Painter::pictures`].
    Picture(usize),
}

/// What holds for a whole draw call, whatever it draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub mixing: Mixing,
    /// The target's first pixel that can be drawn, and the one past the last.
    pub scissor: [UVec2; 2],
}

/// One draw call.
pub struct Draw {
    pub state: State,
    pub source: Option<Source>,
    pub contents: Contents,
    pub instances: Instances,
}

pub enum Instances {
    Quads(Range<usize>),
    Gradients(Range<usize>),
    /// Sprites under a game's own shader, with its uniform and its textures.
    Shaded(wgpu::RenderPipeline, wgpu::BindGroup, Range<usize>),
    /// So many quads from a buffer that the GPU has filled.
    Sorted(wgpu::Buffer, u32),
    Ribbons(Pieces),
    /// One of the easel's liquids.
    Liquid(usize),
    /// Slots of a page of the GPU's particles.
    Particles {
        scene: usize,
        page: wgpu::BindGroup,
        slots: Range<u32>,
    },
}

#[derive(Default)]
pub struct Painter {
    pub draws: Vec<Draw>,
    pub quads: Vec<Quad>,
    pub gradients: Vec<Gradient>,
    pub shaded: Vec<ShadedQuad>,
    pub pictures: Vec<Sheet>,
    /// The quads that are not yet in a draw.
    run: Option<Run>,
    /// A quarter of the area from which a quad is large. It is endless for a real GPU.
    large: f32,
}

/// A software adapter pays, at every pixel, for each kind of quad that a draw call can hold. So there a large
/// quad shares a call only with its own kind.
struct Run {
    state: State,
    source: Option<Source>,
    contents: Contents,
    has_large: bool,
    first: usize,
}

impl Painter {
    pub fn begin(&mut self, target: &Target, is_software: bool) {
        self.draws.clear();
        self.quads.clear();
        self.gradients.clear();
        self.shaded.clear();
        self.pictures.clear();
        self.run = None;
        self.large =
            if is_software { target.area.size().element_product() / 32.0 } else { f32::INFINITY };
    }

    pub fn is_empty(&self) -> bool {
        self.draws.is_empty() && self.run.is_none()
    }

    pub fn source_of(&mut self, picture: &Sheet) -> Source {
        if self.pictures.last().is_none_or(|last| last.texture.raw != picture.texture.raw) {
            self.pictures.push(picture.clone());
        }
        Source::Picture(self.pictures.len() - 1)
    }

    /// Adds a sprite or a shape.
    #[inline]
    pub fn push(&mut self, state: State, source: Option<Source>, quad: Quad) {
        let is_large = (quad.extent.x * quad.extent.y).abs() > self.large;
        self.admit(state, source, Contents::of(quad.style.x), is_large);
        self.quads.push(quad);
    }

    /// Adds a facet or a triangle.
    #[inline]
    pub fn push_piece(&mut self, state: State, source: Option<Source>, quad: Quad) {
        self.admit(state, source, Contents::of(quad.style.x), false);
        self.quads.push(quad);
    }

    /// Adds many quads that between them have these `contents`.
    pub fn extend(
        &mut self,
        state: State,
        source: Source,
        contents: Contents,
        quads: impl Iterator<Item = Quad>,
    ) {
        self.admit(state, Some(source), contents, self.large.is_finite());
        self.quads.extend(quads);
    }

    pub fn push_gradient(&mut self, state: State, gradient: Gradient, contents: Contents) {
        let instances = Instances::Gradients(self.gradients.len()..self.gradients.len() + 1);
        self.gradients.push(gradient);
        self.add(Draw { state, source: None, contents, instances });
    }

    pub fn push_shaded(
        &mut self,
        state: State,
        source: Source,
        (pipeline, inputs): (wgpu::RenderPipeline, wgpu::BindGroup),
        quad: Quad,
        params: Vec4,
    ) {
        let instances =
            Instances::Shaded(pipeline, inputs, self.shaded.len()..self.shaded.len() + 1);
        self.shaded.push(ShadedQuad(quad, params));
        self.add(Draw {
            state,
            source: Some(source),
            contents: Contents::of(quad.style.x),
            instances,
        });
    }

    /// Adds a draw that is not of `quads`, or lengthens the last one.
    pub fn add(&mut self, draw: Draw) {
        self.finish();
        let is_alike = |last: &&mut Draw| {
            let contents = last.contents.and(draw.contents);
            (last.state, last.source, last.contents.is_lit())
                == (draw.state, draw.source, draw.contents.is_lit())
                && (contents == last.contents || contents == draw.contents)
        };
        if let Some(last) = self.draws.last_mut().filter(is_alike)
            && last.instances.absorb(&draw.instances)
        {
            last.contents = last.contents.and(draw.contents);
        } else {
            self.draws.push(draw);
        }
    }

    /// Puts the last quads in a draw.
    pub fn finish(&mut self) {
        if let Some(Run { state, source, contents, first, .. }) =
            self.run.take().filter(|it| it.first < self.quads.len())
        {
            self.draws.push(Draw {
                state,
                source,
                contents,
                instances: Instances::Quads(first..self.quads.len()),
            });
        }
    }

    /// Has the run take in the next quad, or starts another.
    #[inline]
    fn admit(&mut self, state: State, source: Option<Source>, contents: Contents, is_large: bool) {
        match &mut self.run {
            Some(run)
                if run.state == state
                    && (source.is_none() || run.source.is_none() || run.source == source)
                    && (run.contents == contents || !(run.has_large || is_large)) =>
            {
                (run.source, run.contents) = (run.source.or(source), run.contents.and(contents));
                run.has_large |= is_large;
            }
            _ => {
                self.finish();
                self.run = Some(Run {
                    state,
                    source,
                    contents,
                    has_large: is_large,
                    first: self.quads.len(),
                });
            }
        }
    }
}

impl Instances {
    /// Lengthens these by `next`, if those carry straight on from them.
    fn absorb(&mut self, next: &Self) -> bool {
        match (self, next) {
            (Self::Gradients(items), Self::Gradients(more)) => items.end = more.end,
            (Self::Ribbons(Pieces::Uploaded(items)), Self::Ribbons(Pieces::Uploaded(more))) => {
                items.end = more.end;
            }
            (Self::Shaded(pipeline, inputs, items), Self::Shaded(other, others, more))
                if (&*pipeline, &*inputs) == (other, others) =>
            {
                items.end = more.end;
            }
            (
                Self::Particles { page, slots, .. },
                Self::Particles { page: other, slots: more, .. },
            ) if (&*page, slots.end) == (other, more.start) => {
                slots.end = more.end;
            }
            _ => return false,
        }
        true
    }
}
