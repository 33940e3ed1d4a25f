//! Grids of vectors that particles can read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::Words;
use crate::behaviour::op::tidy;
use crate::error::{Error, Result};
use crate::limits::FIELD_CELLS;
use crate::math::{Rect, UVec2, Vec2, uvec2, vec2};
use crate::picture::Image;

/// A grid of vectors or numbers, for [`Force::Field`](super::Force::Field) and for a behaviour's `field`.
/// Clones share its cells.
///
/// Each value is at the middle of its cell, and they are blended between those. Outside it, it is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// What it is stretched over.
    pub area: Rect,
    /// The file that an effect file makes it from, named from the effect's folder.
    pub image: Option<String>,
    /// Whether that gives [numbers](Self::numbers_from_image), and not [vectors](Self::from_image).
    #[serde(default)]
    pub numbers: bool,
    #[serde(skip)]
    pub(crate) size: UVec2,
    #[serde(skip)]
    pub(crate) cells: Arc<Words>,
}

impl Field {
    /// Asks `value` for the vector at the middle of each cell. `size` is its columns and rows.
    pub fn from_fn(area: Rect, size: UVec2, mut value: impl FnMut(Vec2) -> Vec2) -> Result<Self> {
        let cell = area.size() / size.as_vec2();
        Self::of(area, size, |at| value(area.min + (at.as_vec2() + 0.5) * cell))
    }

    /// The same for numbers, which a behaviour finds in `x`.
    pub fn numbers_from_fn(
        area: Rect,
        size: UVec2,
        mut value: impl FnMut(Vec2) -> f32,
    ) -> Result<Self> {
        Self::from_fn(area, size, |at| vec2(value(at), 0.0))
    }

    /// A flow map: red is x and green is y, from -1 to 1 with 128 as 0. What is clear is 0.
    pub fn from_image(area: Rect, image: &Image) -> Result<Self> {
        Self::of_pixels(area, image, |[r, g, _, a]| {
            ((vec2(r, g) - 128.0) / 127.0).max(-Vec2::ONE) * (a / 255.0)
        })
    }

    /// Numbers from 0 for black or clear, to 1 for white.
    pub fn numbers_from_image(area: Rect, image: &Image) -> Result<Self> {
        Self::of_pixels(area, image, |[r, g, b, a]| vec2((r + g + b) / 765.0 * (a / 255.0), 0.0))
    }

    fn of_pixels(area: Rect, image: &Image, value: impl Fn([f32; 4]) -> Vec2) -> Result<Self> {
        Self::of(area, image.size(), |at| {
            value(image.pixel(at.x, at.y).unwrap_or_default().map(f32::from))
        })
    }

    fn of(area: Rect, size: UVec2, value: impl FnMut(UVec2) -> Vec2) -> Result<Self> {
        let count = u64::from(size.x) * u64::from(size.y);
        if !(1..=FIELD_CELLS.into()).contains(&count) {
            let cause = format!("a field has {count} cells, but must have from 1 to {FIELD_CELLS}");
            return Err(Error::Effect(cause));
        }
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
        let real = |it: f32| if it.is_nan() { 0 } else { tidy(it) };
        let cells = Arc::new(places.map(value).flat_map(|it| it.to_array().map(real)).collect());
        Ok(Self { area, image: None, numbers: false, size, cells })
    }
}
