//! What the vertex shaders read for each thing drawn.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles, uvec2, vec2};

use super::Filter;
use crate::kernels::{QUAD_NEAREST, QUAD_SHAPE, QUAD_SHRUNK, Quad};
use crate::math::{Circle, Color, Rect};
use crate::picture::Patch;

/// The most colour stops in one radial gradient.
pub const GRADIENT_STOPS: usize = 8;

impl Quad {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint32x2, 4 => Uint32x4, 5 => Uint32x4
    ];

    #[inline]
    pub(super) fn shape(center: Vec2, extent: Vec2, color: Color) -> Self {
        let (extent, style) = (extent.max(Vec2::ZERO), uvec2(QUAD_SHAPE, 0));
        Self { extent, style, ..Self::placing(center, color) }
    }

    /// A sprite that shows the pixels within `corners` of its sheet over `area`.
    pub(super) fn picture(area: Rect, corners: Vec4, color: Vec4) -> Self {
        let (center, extent) = (area.center(), area.size() / 2.0);
        Self { center, extent, axis: Vec2::X, style: UVec2::ZERO, color, detail: corners }
    }

    /// One that only says where something else goes: its extent is a scale.
    #[inline]
    pub(super) fn placing(origin: Vec2, color: Color) -> Self {
        let color = color.premultiplied().into();
        Self { center: origin, extent: Vec2::ONE, axis: Vec2::X, color, ..Self::default() }
    }

    /// Where such a quad puts a point.
    #[inline]
    pub(super) fn place(&self, point: Vec2) -> Vec2 {
        self.center + self.axis.rotate(point * self.extent)
    }

    /// A rectangle round where it puts `area`.
    pub(super) fn place_rect(&self, area: Rect) -> Rect {
        Self { center: self.place(area.center()), extent: self.extent * area.size() / 2.0, ..*self }
            .bounds()
    }

    /// The quad for `patch`, given one that places its pivot.
    #[inline]
    pub(super) fn showing(self, patch: &Patch) -> Self {
        let (center, extent) = (self.place(patch.center), patch.extent * self.extent);
        let upright = Self { center, extent, detail: patch.corners, ..self };
        match patch.is_rotated {
            false => upright,
            true => Self { extent: vec2(extent.y, extent.x), axis: -self.axis.perp(), ..upright },
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        let reach = (self.axis * self.extent.x).abs() + (self.axis.perp() * self.extent.y).abs();
        Rect { min: self.center - reach, max: self.center + reach }
    }

    /// How many of a sprite's pixels are across a unit of the world, on the axis that has fewer.
    #[inline]
    pub(super) fn resolution(&self) -> f32 {
        ((self.detail.zw() - self.detail.xy()) / (2.0 * self.extent.abs())).min_element()
    }
}

/// The flags of a quad that has `shrink` of its sheet's pixels across one of the target's.
#[inline]
pub(super) fn sampling(filter: Filter, shrink: f32) -> u32 {
    match filter {
        Filter::Nearest => QUAD_NEAREST,
        // Up to here, `sampling_of` in `sprite.wgsl` would use no mipmap.
        Filter::Linear if shrink > 2.01 => QUAD_SHRUNK,
        Filter::Linear => 0,
    }
}

/// The inputs of `shaded_vertex` in `shaders/draw/shaded_sprite.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ShadedQuad(pub Quad, pub Vec4);

impl ShadedQuad {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint32x2, 4 => Uint32x4, 5 => Uint32x4,
        6 => Float32x4
    ];
}

/// It matches `Gradient` in `shaders/draw/gradient.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Gradient {
    pub center: Vec2,
    pub inner_radius: f32,
    pub outer_radius: f32,
    stops: [f32; GRADIENT_STOPS],
    pub colors: [[f32; 4]; GRADIENT_STOPS],
}

impl Gradient {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 11] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        10 => Float32x4
    ];

    /// Its colour at a distance from its middle.
    pub fn color_at(&self, radius: f32) -> Vec4 {
        let place = (radius - self.inner_radius) / (self.outer_radius - self.inner_radius);
        let changes = self.stops.array_windows().zip(self.colors.array_windows());
        let share = |[from, to]: [f32; 2]| {
            if place >= to { 1.0 } else { ((place - from) / (to - from)).max(0.0) }
        };
        let change: Vec4 = changes
            .map(|(&stops, &[from, to])| (Vec4::from(to) - Vec4::from(from)) * share(stops))
            .sum();
        if radius < self.outer_radius { Vec4::from(self.colors[0]) + change } else { Vec4::ZERO }
    }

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
