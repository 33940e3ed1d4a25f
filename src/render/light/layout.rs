//! Where the light's grid lies in the world, and where each cascade is stored.

use glam::{IVec2, Vec2, Vec4, ivec2};

use super::{LightQuality, Lighting, MARGIN};
use crate::kernels::{Cascade, LightGrid, MOST_CASCADES};
use crate::math::Rect;
use crate::render::textures::copy_stride;

/// The first column's number is kept within this many cells of the origin, which is a multiple of every cascade's span.
const PERIOD: f64 = (1 << MOST_CASCADES) as f64;

pub struct Layout {
    pub grid: LightGrid,
    /// The corner of the first cell, and the width of each, in the world.
    pub corner: Vec2,
    pub cell: f32,
    /// Each quadrant's cascades, from the lowest up. Each quadrant's storage starts at zero.
    pub quadrants: [[Cascade; MOST_CASCADES as usize]; 4],
}

impl Layout {
    /// The cells keep their places in the world, so that nothing crawls under a moving camera.
    pub fn new(visible: Rect, lighting: Lighting, quality: LightQuality) -> Self {
        let across = [80.0, 160.0, 240.0][quality as usize];
        let (cell, margin) =
            (visible.size().max_element().max(1e-3) / across, (across * MARGIN).round());
        // A view's size is only exact to a rounding, which must not move the cells.
        let cell = f32::from_bits((cell.to_bits() + 0x200) & !0x3ff);
        let first = (visible.min.as_dvec2() / f64::from(cell)).floor() - f64::from(margin);
        let size = ((visible.size() / cell - 0.05).ceil() + 2.0 * margin + 2.0).as_ivec2();
        let origin = first.map(|it| it.rem_euclid(PERIOD)).as_ivec2();
        let grid = LightGrid {
            ambient: Vec4::from(lighting.ambient.premultiplied()),
            size,
            haze: cell / lighting.reach,
            bounce: lighting.bounce,
            stride: copy_stride(size.x as u32),
            border: margin / 2.0,
            ..Default::default()
        };
        let quadrants = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y]
            .map(|forward| cascades(forward, origin, size));
        Self { grid, corner: (first * f64::from(cell)).as_vec2(), cell, quadrants }
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.corner, self.grid.size.as_vec2() * self.cell)
    }

    pub fn cell_count(&self) -> usize {
        self.grid.size.element_product() as usize
    }

    /// Each cell's place, in the order in which they are stored.
    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.grid.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }
}

/// Those above the top have no columns, and start where it ends.
fn cascades(forward: IVec2, origin: IVec2, size: IVec2) -> [Cascade; MOST_CASCADES as usize] {
    let corner = (size - 1) * (-forward).max(IVec2::ZERO);
    let (start, length, rows) =
        ((origin + corner).dot(forward), size.dot(forward.abs()), size.dot(forward.perp().abs()));
    let (mut first_ray, mut first_cone) = (0, 0);
    std::array::from_fn(|level| {
        let span = 1 << level;
        let first_column = (start + span - 1) >> level;
        let columns =
            if span < 2 * length { ((start + length - 1) >> level) - first_column + 1 } else { 0 };
        let is_top = u32::from(span >= length);
        let cascade = Cascade {
            forward,
            corner,
            first_ray,
            first_cone,
            first_column,
            columns,
            rows,
            span,
            is_top,
            ..Default::default()
        };
        (first_ray, first_cone) =
            (first_ray + columns * (span + 1) * rows, first_cone + columns * span * rows);
        cascade
    })
}

/// The rays and the cones of one quadrant.
pub fn storage_of(quadrant: &[Cascade; MOST_CASCADES as usize]) -> [usize; 2] {
    let [.., last] = quadrant;
    [last.first_ray, last.first_cone].map(|it| it as usize)
}
