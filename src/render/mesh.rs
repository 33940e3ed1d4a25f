//! Triangles with a colour and a place in a texture at each corner.

use std::ops::Range;

use glam::Vec2;

use super::item::{Kind, placing_styles, shared_styles};
use super::{Filter, Layer};
use crate::hold::warn_once;
use crate::kernels::Quad;
use crate::math::{Color, Rect};
use crate::picture::{Cut, Image, SpriteRef};

/// A corner of a [mesh](Layer::mesh).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its place in the mesh's texture, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// Its colour, which multiplies the texture's.
    pub color: Color,
}

impl Vertex {
    /// One for a mesh with no texture.
    pub const fn colored(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }

    /// One that shows its texture as it is.
    pub const fn textured(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }
}

/// A layer's meshes.
#[derive(Debug, Default)]
pub struct Meshes {
    triangles: Vec<[Vertex; 3]>,
    items: Vec<Mesh>,
}

#[derive(Debug)]
struct Mesh {
    triangles: Range<usize>,
    texture: Option<Texture>,
}

#[derive(Clone, Copy, Debug)]
pub struct Texture {
    /// Among the layer's.
    pub sheet: u32,
    pub cut: Cut,
    pub repeats: bool,
}

impl Layer {
    /// Triangles whose colours blend from corner to corner. Each three `indices` name the `vertices`
    /// of one. Their edges are not smoothed.
    pub fn mesh(&mut self, vertices: &[Vertex], indices: &[u32]) -> MeshStyle<'_> {
        let (Meshes { triangles, items }, (whole, rest)) =
            (&mut self.meshes, indices.as_chunks::<3>());
        let first = triangles.len();
        let is_sound = |it: &&[u32; 3]| it.iter().all(|&index| (index as usize) < vertices.len());
        triangles.extend(
            whole.iter().filter(is_sound).map(|it| it.map(|index| vertices[index as usize])),
        );
        if triangles.len() - first < whole.len() || !rest.is_empty() {
            warn_once!("Layer::mesh: a triangle lacks an index or a vertex, and is left out");
        }
        let kind = Kind::Mesh(items.len() as u32);
        items.push(Mesh { triangles: first..triangles.len(), texture: None });
        self.push(kind, Quad::placing(Vec2::ZERO, Color::WHITE));
        MeshStyle { list: self }
    }
}

/// Changes the mesh just drawn.
#[derive(Debug)]
pub struct MeshStyle<'a> {
    list: &'a mut Layer,
}

shared_styles!(MeshStyle);
placing_styles!(MeshStyle);

impl MeshStyle<'_> {
    /// Covers it with a [`Sprite`](crate::Sprite) or an [`Image`]. A `uv` beyond that shows its edge.
    pub fn texture<'a>(self, sprite: impl Into<SpriteRef<'a>>) -> Self {
        self.with_texture(sprite.into(), false)
    }

    /// Covers it with an image that repeats once for each unit of `uv`. This takes a draw call of its own.
    pub fn tiled(self, image: &Image) -> Self {
        self.with_texture(image.into(), true)
    }

    /// Sets how its texture is sampled, in place of the canvas's [`filter`](super::Canvas::filter).
    pub fn filter(self, filter: Filter) -> Self {
        self.list.last().pen.filter = Some(filter);
        self
    }

    fn with_texture(self, SpriteRef { image, cut }: SpriteRef, repeats: bool) -> Self {
        let texture = Texture { sheet: self.list.sheet_index(image, repeats), cut, repeats };
        self.list.meshes.items.last_mut().expect("a style follows its item").texture =
            Some(texture);
        self
    }
}

impl Meshes {
    pub fn triangles_of(&self, index: u32) -> &[[Vertex; 3]] {
        &self.triangles[self.items[index as usize].triangles.clone()]
    }

    pub fn texture(&self, index: u32) -> Option<Texture> {
        self.items[index as usize].texture
    }

    pub fn bounds(&self, index: u32) -> Rect {
        let points = self
            .triangles_of(index)
            .as_flattened()
            .iter()
            .map(|it| Rect::new(it.position, Vec2::ZERO));
        points.reduce(Rect::union).unwrap_or(Rect::new(Vec2::ZERO, Vec2::ZERO))
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.triangles.as_flattened().iter().map(|it| it.color)
    }

    pub fn clear(&mut self) {
        self.triangles.clear();
        self.items.clear();
    }
}
