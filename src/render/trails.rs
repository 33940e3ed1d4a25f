//! What a target keeps of its fading trails from frame to frame.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2};

use super::grain::Grain;
use super::target::Target;
use super::textures::copy_stride;
use crate::kernels::{EmitterRow, Marking, TrailUniform};
use crate::math::Rect;
use crate::particles::{CLOCK_RATE, EmitterId, ParticleView, TrailPixels, marked_origin, thinning};

/// A zoom keeps a trail's pixels until they are this many times too large or too small. To sample them
/// afresh in every frame would smear it.
const ZOOM_SLACK: f32 = 1.4;
/// Once the camera has rested for so many frames, a trail's pixels move onto the target's own.
const REST: u32 = 20;
/// Pixels that are this close count as the same.
const SLACK: f64 = 0.02;
/// After more steps than this, a straight stroke would be far from the path.
const LONGEST_STROKE: u32 = 16;

#[derive(Default)]
pub struct Trails {
    /// This frame's, and those of the last that it has yet to draw.
    drawn: Vec<Trail>,
    waiting: Vec<Trail>,
}

/// That of one emitter.
pub struct Trail {
    owner: (Arc<()>, EmitterId),
    pub pixels: TrailPixels,
    last: Option<Moment>,
    stamp: u32,
    /// The frames for which the camera has been still while time went on.
    rest: u32,
}

/// One frame of a trail.
#[derive(Clone, Copy)]
struct Moment {
    time: u64,
    lattice: Lattice,
    /// The one that suited the camera.
    ideal: Lattice,
    pixels: UVec2,
}

/// Pixels that keep their places among the particles, wherever the camera and the world's origin go.
#[derive(Clone, Copy, PartialEq)]
struct Lattice {
    corner: DVec2,
    grain: Grain,
}

/// What a frame asks of a trail.
pub struct Exposure<'a> {
    pub target: &'a Target,
    pub grain: Grain,
    /// Whether the adapter has room for so many pixels.
    pub fits: &'a dyn Fn(UVec2) -> bool,
    pub view: ParticleView<'a>,
    pub row: &'a EmitterRow,
    /// How far the particles are moved when they are drawn.
    pub shift: Vec2,
    /// The emitter's clock, and the time that its trail takes to fade.
    pub now: f64,
    pub seconds: f32,
}

/// How a trail is splatted in one frame.
pub struct Plate {
    pub grain: Grain,
    /// It has the area of the trail's picture.
    pub target: Target,
    /// Whether that picture starts with the very pixels of the frame's target.
    pub is_aligned: bool,
    pub uniform: TrailUniform,
}

impl Trails {
    /// Drops those that the last frame did not draw.
    pub fn begin_frame(&mut self) {
        self.waiting.clear();
        std::mem::swap(&mut self.drawn, &mut self.waiting);
    }

    /// An emitter that is drawn twice in a frame has two.
    pub fn of(&mut self, view: ParticleView, emitter: EmitterId) -> &mut Trail {
        let is_its = |it: &Trail| Arc::ptr_eq(&it.owner.0, view.token()) && it.owner.1 == emitter;
        self.drawn.push_mut(match self.waiting.iter().position(is_its) {
            Some(index) => self.waiting.remove(index),
            None => Trail {
                owner: (Arc::clone(view.token()), emitter),
                pixels: TrailPixels::default(),
                last: None,
                stamp: 0,
                rest: 0,
            },
        })
    }
}

impl Trail {
    /// Moves on to the next frame.
    pub fn advance(&mut self, it: &Exposure) -> Plate {
        let to_target = it.shift.as_dvec2() - it.view.origin().as_dvec2();
        let ideal = Lattice { corner: it.target.area.min.as_dvec2() - to_target, grain: it.grain };
        let time = (it.now * f64::from(CLOCK_RATE)).round() as u64;
        let last = self.last.unwrap_or(Moment { time, lattice: ideal, ideal, pixels: UVec2::ZERO });
        let time = time.max(last.time);
        self.rest = if ideal == last.ideal {
            (self.rest + u32::from(time > last.time)).min(REST)
        } else {
            0
        };

        // One more pixel makes up for a corner that is not the target's.
        let pixels_of = |grain: Grain| grain.pixels(it.target) + 1;
        let (kept, ratio) = (last.lattice, last.lattice.grain.density / it.grain.density);
        let keeps = self.rest < REST
            && ratio.max(1.0 / ratio) <= ZOOM_SLACK
            && (it.fits)(pixels_of(kept.grain));
        let lattice = if keeps { kept.moved_to(ideal.corner) } else { ideal };
        let density = f64::from(lattice.grain.density);
        let pixels = Some(pixels_of(lattice.grain)).filter(|&size| (it.fits)(size));
        let size = pixels.unwrap_or(lattice.grain.pixels(it.target)).as_vec2() / density as f32;
        let area = Rect::new((lattice.corner + to_target).as_vec2(), size);
        let target = Target { area, ..*it.target };
        self.last = Some(Moment { time, lattice, ideal, pixels: lattice.grain.pixels(&target) });

        let elapsed = u32::try_from(time - last.time).unwrap_or(u32::MAX);
        let steps = elapsed.div_ceil(it.row.time_scale.max(1) as u32).max(1);
        let strokes = last.pixels != UVec2::ZERO && steps <= LONGEST_STROKE;
        self.stamp = self.stamp.wrapping_add(if strokes { 1 } else { 2 });
        let (last_density, span) =
            (f64::from(kept.grain.density), ((it.seconds * CLOCK_RATE) as u32).max(1));
        let (scale, shift) =
            (last_density / density, (lattice.corner - kept.corner) * last_density);
        let offset = if scale == 1.0 { shift.round() } else { shift } + scale / 2.0;
        let origin = marked_origin(it.view.origin());
        Plate {
            grain: lattice.grain,
            target,
            is_aligned: lattice.grain.matches(it.target)
                && lattice.corner.abs_diff_eq(ideal.corner, SLACK / density),
            uniform: TrailUniform {
                marking: Marking { origin, stamp: self.stamp, steps: steps.min(LONGEST_STROKE) },
                offset: offset.as_vec2(),
                last_pixels: last.pixels,
                scale: scale as f32,
                last_stride: copy_stride(last.pixels.x),
                thinning: thinning(it.row.capacity),
                now: time as u32,
                elapsed: if strokes { elapsed } else { 0 },
                span,
                inverse_span: (1u32 << 30).div_ceil(span),
                ..Default::default()
            },
        }
    }
}

impl Lattice {
    /// The same pixels, from the one that `corner` is in.
    fn moved_to(self, corner: DVec2) -> Self {
        let density = f64::from(self.grain.density);
        let pixels = ((corner - self.corner) * density + SLACK).floor();
        Self { corner: self.corner + pixels / density, ..self }
    }
}
