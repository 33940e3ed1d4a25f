//! Cuts figures into facets with smooth edges. kurbo outlines a stroke, and lyon fills the outline,
//! so a stroke that crosses itself covers each pixel once.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Vec2, Vec4, uvec2, vec2};
use kurbo::{Affine, PathEl, Point, Stroke, StrokeCtx, StrokeOpts};
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions};
use lyon_tessellation::path::PathEvent;
use lyon_tessellation::{FillOptions, FillTessellator, VertexBuffers, math};
use rustc_hash::{FxHashMap, FxHashSet};

use super::figures::{Cap, Figure, Join, MITER_LIMIT, points_of};
use crate::kernels::{QUAD_FACET, Quad};

/// How far a curve may be from the lines that stand for it, in pixels.
const TOLERANCE: f64 = 0.1;
/// A stroke of fewer pixels than this is drawn this wide, and fainter.
const THINNEST: f32 = 1.25;
/// How far a sharp corner of the fringe may reach, in pixels.
const LONGEST_TIP: f32 = 1.5;

#[derive(Default)]
pub struct Tessellator {
    /// By a hash of each figure, with whether this frame used it.
    kept: FxHashMap<u64, (Vec<Facet>, bool)>,
    stroker: StrokeCtx,
    filler: FillTessellator,
    events: Vec<PathEvent>,
    mesh: VertexBuffers<math::Point, u32>,
    /// Those that only one triangle has, in that triangle's direction.
    edges: FxHashSet<[u32; 2]>,
    /// For each vertex, the sum of its edges' outward normals.
    normals: Vec<Vec2>,
}

/// Four corners in the order of a strip, in pixels from the figure's first point.
struct Facet {
    corners: [Vec2; 4],
    /// Whether it fades out towards the last two.
    is_fringe: bool,
    opacity: f32,
}

impl Tessellator {
    /// The quads of a figure where `placing` puts it, on a target with `density` pixels to a unit.
    pub fn quads(
        &mut self,
        (elements, figure): (&[PathEl], &Figure),
        placing: Quad,
        density: f32,
    ) -> impl Iterator<Item = Quad> {
        let scale = placing.extent.x.abs() * density;
        let start = elements.first().and_then(points_of).map_or(Point::ZERO, |it| it[0]);
        let to_pixels = Affine::translate(-start.to_vec2()).then_scale(scale.into());
        let elements = elements.iter().map(|&it| to_pixels * it);
        let width = figure.width.map(|it| it * scale);
        let (color, width) = (
            placing.color * width.map_or(1.0, |it| (it / THINNEST).min(1.0)),
            width.map(|it| it.max(THINNEST)),
        );

        let hasher = &mut DefaultHasher::new();
        (width.map(f32::to_bits), figure.join, figure.cap).hash(hasher);
        for element in elements.clone() {
            std::mem::discriminant(&element).hash(hasher);
            // In 64ths of a pixel, so that a figure that has only moved is usually found again.
            points_of(&element)
                .map(|all| all.map(|it| [it.x, it.y].map(|it| (it * 64.0).round() as i64)))
                .hash(hasher);
        }
        let key = hasher.finish();
        if !self.kept.contains_key(&key) {
            self.outline(elements, width, figure);
            let facets = self.facets(width.is_some());
            self.kept.insert(key, (facets, true));
        }
        let (facets, is_used) = self.kept.get_mut(&key).expect("it has been made");
        *is_used = true;
        let center = placing.place(vec2(start.x as f32, start.y as f32));
        let placing = Quad { center, extent: placing.extent / scale, ..placing };
        facets.iter().map(move |facet| {
            let [center, extent, axis, last] = facet.corners.map(|it| placing.place(it));
            let detail = Vec4::from((last, f32::from(!facet.is_fringe), 0.0));
            Quad {
                center,
                extent,
                axis,
                style: uvec2(QUAD_FACET, 0),
                color: color * facet.opacity,
                detail,
            }
        })
    }

    /// Forgets the figures that the frame did not use.
    pub fn end_frame(&mut self) {
        self.kept.retain(|_, (_, is_used)| std::mem::take(is_used));
    }

    /// Makes `events` the edge of the figure, as straight lines.
    fn outline(
        &mut self,
        elements: impl Iterator<Item = PathEl>,
        width: Option<f32>,
        figure: &Figure,
    ) {
        let events = &mut self.events;
        events.clear();
        let (mut first, mut last, mut is_open) = (math::Point::zero(), math::Point::zero(), false);
        let mut add = |element| {
            let at =
                points_of(&element).map_or(first, |[.., it]| math::point(it.x as f32, it.y as f32));
            if let PathEl::LineTo(_) = element {
                events.extend((!is_open).then_some(PathEvent::Begin { at: first }));
                events.push(PathEvent::Line { from: last, to: at });
                (last, is_open) = (at, true);
            } else {
                events.extend(is_open.then_some(PathEvent::End { last, first, close: true }));
                (first, last, is_open) = (at, at, false);
            }
        };
        match width {
            None => kurbo::flatten(elements, TOLERANCE, &mut add),
            Some(width) => {
                let join = match figure.join {
                    Join::Miter => kurbo::Join::Miter,
                    Join::Round => kurbo::Join::Round,
                    Join::Bevel => kurbo::Join::Bevel,
                };
                let cap = match figure.cap {
                    Cap::Butt => kurbo::Cap::Butt,
                    Cap::Round => kurbo::Cap::Round,
                    Cap::Square => kurbo::Cap::Square,
                };
                let stroke = Stroke::new(width.into())
                    .with_join(join)
                    .with_caps(cap)
                    .with_miter_limit(MITER_LIMIT.into());
                kurbo::stroke_with(
                    elements,
                    &stroke,
                    &StrokeOpts::default(),
                    TOLERANCE,
                    &mut self.stroker,
                );
                kurbo::flatten(self.stroker.output(), TOLERANCE, &mut add);
            }
        }
        add(PathEl::ClosePath);
    }

    /// The inside of `events`, drawn in by half a pixel, and a fringe a pixel wide round that.
    fn facets(&mut self, is_stroke: bool) -> Vec<Facet> {
        self.fill();
        let Self { mesh, edges, normals, .. } = self;
        let at = |index: u32| Vec2::from(mesh.vertices[index as usize].to_array());
        let triangles = mesh.indices.as_chunks::<3>().0;
        let sides = || triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        edges.clear();
        for [from, to] in sides() {
            if !edges.remove(&[to, from]) {
                edges.insert([from, to]);
            }
        }
        let mut rim = Vec::from_iter(sides().filter(|it| edges.contains(it)));
        // All of lyon's triangles run the same way round.
        let twice_area = rim.iter().map(|&[from, to]| at(from).perp_dot(at(to))).sum::<f32>();
        let (winding, perimeter) = (
            twice_area.signum(),
            rim.iter().map(|&[from, to]| at(from).distance(at(to))).sum::<f32>(),
        );
        // A sliver has no room to be drawn in, and fades instead.
        let opacity = if is_stroke { 1.0 } else { (twice_area.abs() / perimeter).min(1.0) };
        normals.clear();
        normals.resize(mesh.vertices.len(), Vec2::ZERO);
        for &edge @ [from, to] in &rim {
            let outward = (at(from) - at(to)).perp().normalize_or_zero() * winding;
            edge.into_iter().for_each(|end| normals[end as usize] += outward);
        }
        // Two unit normals' sum over its square is half a pixel from both of their edges.
        let tip = |index: u32| {
            let sum = normals[index as usize];
            (sum / sum.length_squared().max(1e-3)).clamp_length_max(LONGEST_TIP)
        };
        let (inner, outer) =
            (|it| at(it) - tip(it) * opacity, |it| at(it) + tip(it) * (2.0 - opacity));
        let fringe = rim.iter().map(|&[a, b]| Facet {
            corners: [inner(a), inner(b), outer(a), outer(b)],
            is_fringe: true,
            opacity,
        });
        let mut facets = Vec::from_iter(fringe);

        let is_flipped = |it: &[u32; 3]| {
            (inner(it[1]) - inner(it[0])).perp_dot(inner(it[2]) - inner(it[0])) * winding < 0.0
        };
        let solid =
            |[a, b, c]: [Vec2; 3]| Facet { corners: [a, b, c, c], is_fringe: false, opacity };
        if !triangles.iter().any(is_flipped) {
            facets.extend(triangles.iter().map(|it| solid(it.map(inner))));
            return facets;
        }
        // A thin triangle that has turned over would cover its neighbours twice, so the smaller figure is filled afresh.
        trace(&mut rim, |it| inner(it).to_array().into(), &mut self.events);
        self.fill();
        let at = |index: u32| Vec2::from(self.mesh.vertices[index as usize].to_array());
        facets.extend(self.mesh.indices.as_chunks::<3>().0.iter().map(|it| solid(it.map(at))));
        facets
    }

    /// Makes `mesh` the inside of `events`.
    fn fill(&mut self) {
        self.mesh.clear();
        let builder = &mut BuffersBuilder::new(&mut self.mesh, Positions);
        if let Err(error) =
            self.filler.tessellate(self.events.iter().copied(), &FillOptions::non_zero(), builder)
        {
            log::debug!("a path is left out: {error}");
            self.mesh.clear();
        }
    }
}

/// Makes `events` the loops that some `edges` form.
fn trace(edges: &mut [[u32; 2]], at: impl Fn(u32) -> math::Point, events: &mut Vec<PathEvent>) {
    edges.sort_unstable();
    let mut is_used = vec![false; edges.len()];
    let mut take_from = |from: u32| {
        let leaving =
            edges.partition_point(|it| it[0] < from)..edges.partition_point(|it| it[0] <= from);
        leaving
            .into_iter()
            .find(|&index| !std::mem::replace(&mut is_used[index], true))
            .map(|index| edges[index][1])
    };
    events.clear();
    for &[first, _] in edges.iter() {
        let mut last = None;
        while let Some(to) = take_from(last.unwrap_or(first)) {
            events.extend(last.is_none().then(|| PathEvent::Begin { at: at(first) }));
            events
                .push(PathEvent::Line { from: at(last.replace(to).unwrap_or(first)), to: at(to) });
        }
        events.extend(last.map(|last| PathEvent::End {
            last: at(last),
            first: at(first),
            close: true,
        }));
    }
}
