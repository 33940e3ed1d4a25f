//! The questions that a tick can ask about where particles are, and their rows.

use glam::{IVec2, UVec2, Vec2};

use crate::effect::{Review, ranges};
use crate::kernels::{COUNTS, FOUND_WORDS, NEAREST, QueryRow, RAY};
use crate::limits::{self, COLLIDER_SIZE, WORLD};
use crate::math::fixed::to_fixed2;
use crate::math::{Capsule, Circle, Rect};
use crate::particles::plan::point;

#[derive(Clone, Copy, Debug)]
pub enum Query {
    Nearest(Circle),
    Ray(Capsule),
    Counts(Rect, UVec2),
}

impl Query {
    pub fn review(&mut self, review: &mut Review) {
        match self {
            Self::Nearest(disc) => {
                review.place("center", disc.center);
                review.number("radius", &mut disc.radius, 0.0, f32::INFINITY);
            }
            Self::Ray(beam) => {
                review.place("start", beam.start);
                review.finite("end", (beam.end - beam.start).to_array());
                review.number("radius", &mut beam.radius, 0.0, COLLIDER_SIZE);
            }
            Self::Counts(area, size) => {
                ranges::bounds(review, area);
                review.rule("area", area.min.cmplt(area.max).all(), "its max must be past its min");
                review.rule("size", size.min_element() > 0, "it needs at least one cell");
                review.count("size", size.x.saturating_mul(size.y) as usize, limits::COUNT_CELLS);
            }
        }
    }

    pub fn move_by(&mut self, by: Vec2) {
        match self {
            Self::Nearest(disc) => disc.center += by,
            Self::Ray(beam) => (beam.start, beam.end) = (beam.start + by, beam.end + by),
            Self::Counts(area, _) => *area = area.moved(by),
        }
    }

    /// The words of its answer.
    pub fn words(self) -> u32 {
        if let Self::Counts(_, size) = self { size.element_product() } else { FOUND_WORDS }
    }

    pub fn row(self, hit_radius: f32, first_word: u32) -> QueryRow {
        let distance = |pixels: f32| (pixels.min(3.0 * WORLD) * 16_384.0) as i32;
        let row = QueryRow { first_word, ..Default::default() };
        match self {
            Self::Nearest(Circle { center, radius }) => {
                QueryRow { kind: NEAREST, origin: point(center), radius: distance(radius), ..row }
            }
            Self::Ray(Capsule { start, end, radius }) => QueryRow {
                kind: RAY,
                origin: point(start),
                axis: to_fixed2((end - start).normalize_or(Vec2::X)),
                length: distance(start.distance(end)),
                radius: distance(radius + hit_radius),
                ..row
            },
            Self::Counts(area, size) => {
                let cell = area.size().min(Vec2::splat(2.0 * WORLD)) / size.as_vec2();
                let axis = (cell * 4_096.0).ceil().as_ivec2().max(IVec2::ONE);
                QueryRow { kind: COUNTS, origin: point(area.min), axis, size, ..row }
            }
        }
    }
}
