//! Draws what gives and what stops light into the light's grid.
//!
//! Each thing is sampled at points of its own, and each sample is shared among the four nearest cells. So its
//! light moves smoothly with it, and adds up to the same wherever it is.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles, ivec2, vec2};

use super::layout::Layout;
use super::{DILUTION, Lamp, Role};
use crate::kernels::{Medium, Quad};
use crate::math::{Color, Rect};
use crate::render::Layer;
use crate::render::item::{Item, Kind};
use crate::render::studio::Studio;
use crate::render::textures::premultiply;

/// A tint is what is left of light after this many pixels.
const TINT_LENGTH: f32 = 16.0;

/// The optical depth of a `cell` that is full of something with this tint.
pub fn depth_of(Color { r, g, b, .. }: Color, cell: f32) -> Vec4 {
    Vec4::new(r, g, b, 1.0).map(|it| -it.clamp(0.02, 1.0).ln()) * (cell / TINT_LENGTH)
}

/// What a ray gains across a `cell` that is full of white with a strength of 1.
pub fn emission_of(cell: f32) -> f32 {
    cell * TAU / DILUTION
}

pub struct Raster<'a> {
    pub layout: &'a Layout,
    pub media: &'a mut [Medium],
}

/// A rectangle at any angle, in which a thing has its own coordinates.
#[derive(Clone, Copy)]
struct Frame {
    center: Vec2,
    axis: Vec2,
    extent: Vec2,
}

impl Raster<'_> {
    pub fn add_point(&mut self, lamp: &Lamp) {
        let light = Vec4::from(lamp.color.premultiplied()) * (TAU * lamp.size / self.layout.cell);
        self.scatter(lamp.position, |medium, share| medium.emission += light * share);
    }

    #[cfg_attr(not(feature = "paths"), expect(unused_variables))]
    pub fn add_item(&mut self, studio: &mut Studio, layer: &Layer, item: &Item) {
        let (Item { quad, .. }, role, cell) = (item, item.pen.role, self.layout.cell);
        if !layer.bounds_of(item).is_some_and(|it| it.overlaps(self.layout.area()))
            || !quad.color.is_finite()
            || quad.extent.abs().min_element() == 0.0
                && (item.kind != Kind::Shape || quad.detail.y == 0.0)
        {
            return;
        }
        // A wall that is thinner than a cell would let light through, and a slanting one must be thicker still.
        let (unit, slant) =
            (if role == Role::Blocks { cell } else { 0.0 }, quad.axis.abs().element_sum());
        let thinnest = unit * (1.0 + 1.3 * (slant - 1.0));
        let frame = Frame {
            center: quad.center,
            axis: quad.axis,
            extent: quad.extent.abs().max(Vec2::splat(thinnest / 2.0)),
        };
        match item.kind {
            Kind::Shape => {
                let (radius, stroke) =
                    (quad.detail.x.min(quad.extent.min_element()), quad.detail.y);
                let width = if stroke > 0.0 { stroke.max(cell).max(1.6 * unit) } else { 0.0 };
                let color =
                    quad.color * if stroke > 0.0 { stroke.max(1.6 * unit) / width } else { 1.0 };
                self.add(
                    Frame { extent: frame.extent + width / 2.0, ..frame },
                    role,
                    |local, step| {
                        let beyond = local.abs() - frame.extent + radius;
                        let outside = beyond.max(Vec2::ZERO).length()
                            + beyond.max_element().min(0.0)
                            - radius;
                        color
                            * (0.5
                                - if stroke > 0.0 { outside.abs() - width / 2.0 } else { outside }
                                    / step)
                                .clamp(0.0, 1.0)
                    },
                );
            }
            Kind::Sprite(sheet) => {
                let (image, repeats) = &layer.sheets[sheet as usize];
                let (near, size) = (quad.detail.xy(), quad.detail.zw() - quad.detail.xy());
                self.add(frame, role, |local, _| {
                    let at = (near
                        + (local / frame.extent * quad.extent.signum() + 1.0) / 2.0 * size)
                        .as_uvec2();
                    let at = if *repeats { at % image.size().max(UVec2::ONE) } else { at };
                    let pixel = image.pixel(at.x, at.y).unwrap_or_default();
                    let pixel = if image.is_premultiplied { pixel } else { premultiply(pixel) };
                    Vec4::from(pixel.map(f32::from)) / 255.0 * quad.color
                });
            }
            Kind::Gradient(index) => self.add(frame, role, |local, _| {
                layer.gradients[index as usize].color_at(local.length())
            }),
            #[cfg(feature = "paths")]
            Kind::Path(index) => {
                let width =
                    layer.paths.get(index).1.width.map_or(f32::MAX, |it| it * quad.extent.x.abs());
                let facets = studio.tessellator.quads(layer.paths.get(index), *quad, 8.0 / cell);
                for Quad { center, extent, axis, color, .. } in
                    facets.filter(|it| it.detail.z > 0.0)
                {
                    // A facet stops a sixteenth of a cell short of each edge.
                    let kept = (width - cell / 8.0).max(cell / 32.0);
                    self.add_triangle(
                        [center, extent, axis],
                        role,
                        if width < 1.6 * cell {
                            color * width.max(2.4 * unit) / kept
                        } else {
                            color
                        },
                    );
                }
            }
            Kind::Mesh(index) => layer.meshes.triangles_of(index).iter().for_each(|corners| {
                let color =
                    corners.iter().map(|it| Vec4::from(it.color.premultiplied())).sum::<Vec4>()
                        / 3.0;
                self.add_triangle(corners.map(|it| quad.place(it.position)), role, color);
            }),
            _ => {}
        }
    }

    fn add_triangle(&mut self, mut corners: [Vec2; 3], role: Role, color: Vec4) {
        // With its longest side first, the third corner is over that side.
        let longest = (0..3).max_by(|&a, &b| {
            let [a, b] =
                [a, b].map(|it: usize| corners[it].distance_squared(corners[(it + 1) % 3]));
            a.total_cmp(&b)
        });
        corners.rotate_left(longest.unwrap_or(0));
        let [start, end, apex] = corners;
        let axis = (end - start).normalize_or(Vec2::X);
        let (peak, height, half) = (
            axis.dot(apex - start.midpoint(end)),
            axis.perp_dot(apex - start),
            start.distance(end) / 2.0,
        );
        let frame = Frame {
            center: start.midpoint(end) + axis.perp() * height / 2.0,
            axis,
            extent: vec2(half, height.abs() / 2.0),
        };
        let rows = self.samples_in(frame).y;
        self.add(frame, role, |local, _| {
            let top = ((local.x + half) / (peak + half)).min((half - local.x) / (half - peak));
            color * ((top - (local.y / height + 0.5)) * rows + 0.5).clamp(0.0, 1.0)
        });
    }

    fn samples_in(&self, frame: Frame) -> Vec2 {
        (frame.extent * 4.0 / self.layout.cell - 0.01).ceil().max(Vec2::splat(2.0))
    }

    /// `color_at` gives the premultiplied colour at a place in the frame, given the distance between samples.
    fn add(&mut self, frame: Frame, role: Role, color_at: impl Fn(Vec2, f32) -> Vec4) {
        let (cell, counts) = (self.layout.cell, self.samples_in(frame));
        let step = 2.0 * frame.extent / counts;
        let weight = step.element_product() / (cell * cell);
        // Only the samples that can be on the grid are taken, however large the thing is.
        let to_frame = Quad {
            axis: vec2(frame.axis.x, -frame.axis.y),
            ..Quad::placing(Vec2::ZERO, Color::WHITE)
        };
        let Rect { min, max } =
            to_frame.place_rect(self.layout.area().grown(cell).moved(-frame.center));
        let [first, end] = [min, max + step]
            .map(|it| ((it + frame.extent) / step).floor().max(Vec2::ZERO).min(counts).as_ivec2());
        if !(weight > 0.0 && (end - first).as_vec2().element_product() < 4e6) {
            return;
        }
        let gain = match role {
            Role::Glows(strength) => Vec4::splat(f32::from(strength) / 64.0 * emission_of(cell)),
            Role::Tints([r, g, b]) => depth_of(Color::rgb8(r, g, b), cell),
            _ => Vec4::ZERO,
        };
        for index in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
            let local = (index.as_vec2() + 0.5) * step - frame.extent;
            let (color, at) = (
                color_at(local, step.min_element()).max(Vec4::ZERO) * weight,
                frame.center + frame.axis.rotate(local),
            );
            match role {
                _ if color == Vec4::ZERO || !color.is_finite() => {}
                Role::Glows(_) => self.scatter(at, |medium, share| {
                    medium.emission += (color * gain * share).min(Vec4::splat(1e6))
                }),
                Role::Tints(_) => {
                    self.scatter(at, |medium, share| medium.depth += gain * (color.w * share))
                }
                _ => self.scatter(at, |medium, share| {
                    medium.albedo += color.min(Vec4::splat(color.w)) * share;
                    medium.depth.w += color.w * share;
                }),
            }
        }
    }

    /// Gives `add` the four cells round a place, each with its share.
    #[inline]
    fn scatter(&mut self, at: Vec2, mut add: impl FnMut(&mut Medium, f32)) {
        let (place, size) =
            ((at - self.layout.corner) / self.layout.cell - 0.5, self.layout.grid.size);
        let (first, share) = (place.floor().as_ivec2(), place - place.floor());
        for offset in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
            let cell = first.wrapping_add(offset);
            if cell.as_uvec2().cmplt(size.as_uvec2()).all() {
                add(
                    &mut self.media[(cell.y * size.x + cell.x) as usize],
                    (1.0 - (offset.as_vec2() - share).abs()).element_product(),
                );
            }
        }
    }
}
