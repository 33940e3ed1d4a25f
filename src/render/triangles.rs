//! Packs each triangle of a mesh into a quad, so that it can share a draw call with sprites.
//!
//! The corners are in `center`, `extent` and `axis`. `color.xyz` has their colours in bytes, which
//! `style.y` multiplies. `color.w` and `detail.w` have the frame's corners, and `detail.xyz` the
//! places in it, as pairs of 16 bits. The top of `style.x` is how many frames those places reach.

use glam::{UVec2, Vec2, Vec4, uvec2, uvec4, vec2};

use super::instances::sampling;
use super::mesh::Texture;
use super::{Filter, Vertex};
use crate::kernels::{QUAD_PLAIN, QUAD_TRIANGLE, Quad};
use crate::math::Rect;

/// A triangle over more pixels of a repeating texture than this is cut up, which keeps its places exact to a sixteenth.
const WIDEST: f32 = 4_096.0;
/// The most pieces along each axis.
const MOST_CUTS: f32 = 256.0;

/// How a texture is sampled in one frame.
#[derive(Clone, Copy)]
pub struct Sampled {
    pub texture: Texture,
    /// That of its image in a page.
    pub corner: UVec2,
    pub filter: Filter,
    /// The target's pixels to a unit.
    pub density: f32,
}

/// Gives `emit` the quads of one triangle, where `placing` puts it.
pub fn quads(
    triangle: [Vertex; 3],
    placing: &Quad,
    sampled: Option<Sampled>,
    emit: &mut impl FnMut(Quad),
) {
    let Some(Texture { cut, repeats, .. }) = sampled.map(|it| it.texture) else {
        return emit(pack(triangle, placing, None));
    };
    let [a, b, c] = triangle.map(|it| it.uv);
    let (min, span) = (a.min(b).min(c), a.max(b).max(c) - a.min(b).min(c));
    let pieces =
        (span * cut.size.as_vec2() / WIDEST).ceil().max(Vec2::ONE).min(Vec2::splat(MOST_CUTS));
    let mut emit_within =
        |window| within(triangle, window).for_each(|it| emit(pack(it, placing, sampled)));
    if cut.kept != cut.size {
        // What was trimmed from a frame is clear, where sampling would smear its edge.
        emit_within(Rect::new(
            cut.offset.as_vec2() / cut.size.as_vec2(),
            cut.kept.as_vec2() / cut.size.as_vec2(),
        ));
    } else if repeats && pieces != Vec2::ONE {
        let corner = |at: UVec2| min + span * at.as_vec2() / pieces;
        for at in (0..pieces.y as u32).flat_map(|y| (0..pieces.x as u32).map(move |x| uvec2(x, y)))
        {
            emit_within(Rect { min: corner(at), max: corner(at + 1) });
        }
    } else {
        emit(pack(triangle, placing, sampled));
    }
}

/// The part of a triangle whose `uv` is in `window`, as triangles.
fn within(triangle: [Vertex; 3], window: Rect) -> impl Iterator<Item = [Vertex; 3]> {
    let mut corners = triangle.to_vec();
    for (normal, edge) in [
        (Vec2::X, window.min),
        (Vec2::Y, window.min),
        (-Vec2::X, window.max),
        (-Vec2::Y, window.max),
    ] {
        let depth = |it: &Vertex| (it.uv - edge).dot(normal);
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        corners = Vec::from_iter(sides.flat_map(|(from, to)| {
            let share = depth(from) / (depth(from) - depth(to));
            let crossing = ((depth(from) >= 0.0) != (depth(to) >= 0.0)).then(|| Vertex {
                position: from.position.lerp(to.position, share),
                uv: from.uv.lerp(to.uv, share),
                color: from.color.lerp(to.color, share),
            });
            (depth(from) >= 0.0).then_some(*from).into_iter().chain(crossing)
        }));
    }
    (2..corners.len()).map(move |last| [corners[0], corners[last - 1], corners[last]])
}

fn pack(vertices: [Vertex; 3], placing: &Quad, sampled: Option<Sampled>) -> Quad {
    let corners @ [center, extent, axis] = vertices.map(|it| placing.place(it.position));
    let colors = vertices.map(|it| Vec4::from(it.color.premultiplied()) * placing.color);
    let gain = colors.iter().fold(1.0f32, |most, it| most.max(it.max_element()));
    let [first, second, third] = colors.map(|it| {
        let levels = (it.truncate() / gain).extend(it.w) * 255.0 + 0.5;
        u32::from_le_bytes(levels.to_array().map(|level| level as u8))
    });
    let (flags, [near, far], [a, b, c]) = match sampled {
        Some(sampled) => sampled.pack(vertices.map(|it| it.uv), corners),
        None => (QUAD_PLAIN, [0; 2], [0; 3]),
    };
    let [color, detail] =
        [uvec4(first, second, third, near), uvec4(a, b, c, far)].map(bytemuck::cast);
    Quad {
        center,
        extent,
        axis,
        style: uvec2(QUAD_TRIANGLE | flags, gain.to_bits()),
        color,
        detail,
    }
}

impl Sampled {
    /// A triangle's flags, the corners of its frame, and its places in that.
    fn pack(self, uvs: [Vec2; 3], corners: [Vec2; 3]) -> (u32, [u32; 2], [u32; 3]) {
        const HALF: f32 = 32_767.0;
        let Texture { cut, repeats, .. } = self.texture;
        let (mut pixels, mut frame) =
            (uvs.map(|uv| uv * cut.size.as_vec2() - cut.offset.as_vec2()), cut.stored());
        if cut.is_rotated {
            pixels = pixels.map(|it| vec2(cut.kept.y as f32 - it.y, it.x));
        }
        if repeats {
            // The frame becomes as many tiles as leave a margin all round the triangle.
            let first = (uvs[0].min(uvs[1]).min(uvs[2]).floor() - 1.0) * frame.as_vec2();
            pixels = pixels.map(|it| it - first);
            frame = (pixels[0].max(pixels[1]).max(pixels[2]) + 64.0)
                .min(Vec2::splat(65_535.0))
                .as_uvec2();
        }
        let shares = pixels.map(|it| it / frame.max(UVec2::ONE).as_vec2());
        let reach = shares
            .iter()
            .fold(1.0f32, |most, it| most.max(it.abs().max_element()))
            .ceil()
            .min(65_535.0);
        let pair = |it: UVec2| it.x.min(0xffff) | it.y.min(0xffff) << 16;
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a).abs();
        let flags = sampling(self.filter, (area(pixels) / area(corners)).sqrt() / self.density);
        let near = self.corner + cut.corner;
        let places = shares.map(|it| pair((it / reach * HALF + HALF + 0.5).as_uvec2()));
        (flags | (reach as u32) << 16, [near, near + frame].map(pair), places)
    }
}
