//! What the vertex shaders read for each thing drawn, and the styles that edit it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use crate::kernels;
use crate::math::{Circle, Color, direction};
use crate::picture::Patch;

/// The most colour stops in one radial gradient.
pub const GRADIENT_STOPS: usize = 8;

/// [`kernels::Quad`] without its gaps, which a vertex buffer does not need.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Quad {
    pub center: Vec2,
    /// Half its size.
    pub extent: Vec2,
    /// The unit vector along its width.
    pub axis: Vec2,
    /// Premultiplied. An alpha of 0 makes it additive.
    pub color: [f32; 4],
    /// A sprite's texture corners, or a shape's corner radius and stroke.
    pub detail: [f32; 4],
}

impl From<kernels::Quad> for Quad {
    #[inline]
    fn from(kernels::Quad { center, extent, axis, color, detail, .. }: kernels::Quad) -> Self {
        Self { center, extent, axis, color: color.into(), detail: detail.into() }
    }
}

impl Quad {
    pub const WHOLE_IMAGE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4
    ];

    pub fn new(center: Vec2, extent: Vec2, color: Color) -> Self {
        let extent = extent.max(Vec2::ZERO);
        Self { center, extent, axis: Vec2::X, color: color.premultiplied(), detail: [0.0; 4] }
    }

    /// The quad for `patch`, given one whose centre is the pivot and whose extent is the scale.
    #[inline]
    pub fn showing(self, patch: &Patch) -> Self {
        let center = self.center + self.axis.rotate(patch.center * self.extent);
        let extent = patch.extent * self.extent;
        let upright = Self { center, extent, detail: patch.corners, ..self };
        match patch.is_rotated {
            0 => upright,
            _ => Self { extent: vec2(extent.y, extent.x), axis: -self.axis.perp(), ..upright },
        }
    }
}

/// The inputs of `shaded_vertex` in `shaders/draw/shaded_sprite.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ShadedQuad(pub Quad, pub [f32; 4]);

impl ShadedQuad {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4
    ];
}

/// It matches `Gradient` in `shaders/draw/gradient.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Gradient {
    pub center: Vec2,
    inner_radius: f32,
    outer_radius: f32,
    stops: [f32; GRADIENT_STOPS],
    pub colors: [[f32; 4]; GRADIENT_STOPS],
}

impl Gradient {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 11] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        10 => Float32x4
    ];

    pub fn new<const N: usize>(disc: Circle, mut stops: [(f32, Color); N]) -> Self {
        const { assert!(N >= 1 && N <= GRADIENT_STOPS, "a gradient has from 1 to 8 stops") };
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let padded: [_; GRADIENT_STOPS] = std::array::from_fn(|index| stops[index.min(N - 1)]);
        Self {
            center: disc.center,
            inner_radius: 0.0,
            outer_radius: disc.radius.max(0.0),
            stops: padded.map(|(position, _)| position),
            colors: padded.map(|(_, color)| color.premultiplied()),
        }
    }
}

/// Changes the circle, rectangle or line just drawn.
#[derive(Debug)]
pub struct ShapeStyle<'a>(pub(super) &'a mut Quad);

impl ShapeStyle<'_> {
    /// Draws only a stroke of this width, centred on the edge.
    pub fn outline(self, width: f32) -> Self {
        self.0.detail[1] = width.max(f32::EPSILON);
        self
    }

    /// Rounds the corners.
    pub fn rounded(self, radius: f32) -> Self {
        self.0.detail[0] = radius.max(0.0);
        self
    }

    /// Turns it to `angle` about its middle.
    pub fn rotated(self, angle: f32) -> Self {
        self.0.axis = direction(angle);
        self
    }

    /// Adds its light to what is under it.
    pub fn additive(self) -> Self {
        self.0.color[3] = 0.0;
        self
    }
}

/// Changes the radial gradient just drawn.
#[derive(Debug)]
pub struct GradientStyle<'a>(pub(super) &'a mut Gradient);

impl GradientStyle<'_> {
    /// Starts the stops at this radius. Inside it, the colour is the first stop's.
    pub fn inner_radius(self, radius: f32) -> Self {
        self.0.inner_radius = radius.min(self.0.outer_radius);
        self
    }

    /// Adds its light to what is under it.
    pub fn additive(self) -> Self {
        self.0.colors.iter_mut().for_each(|color| color[3] = 0.0);
        self
    }
}
