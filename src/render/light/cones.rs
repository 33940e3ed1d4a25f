//! Cone lights. The cascades know only light that goes every way, so each cone is traced by itself.

use glam::{IVec2, Vec2, Vec4, ivec2};

use super::Lamp;
use super::layout::Layout;
use crate::kernels::{Medium, brightness_of, clearness};
use crate::math::{Rect, direction};

/// The share of a cone's half width over which its edge fades.
const SOFTNESS: f32 = 0.35;

#[derive(Default)]
pub struct Cones {
    /// What half of each cell lets through.
    clear: Vec<Vec4>,
    /// What is left of the light along each of a fan of rays, at every half cell.
    left: Vec<Vec4>,
}

impl Cones {
    /// Adds the light of any of `lamps` that are cones.
    pub fn add(&mut self, layout: &Layout, media: &mut [Medium], lamps: &[Lamp]) {
        self.clear.clear();
        for lamp in lamps {
            let Some(cone) = lamp
                .cone
                .filter(|it| it.1 > 0.0 && layout.area().grown(lamp.size).contains(lamp.position))
            else {
                continue;
            };
            if self.clear.is_empty() {
                self.clear
                    .extend(media.iter().map(|it| clearness(&layout.grid, it).map(f32::sqrt)));
            }
            self.add_one(layout, media, lamp, cone);
        }
    }

    /// Lengths here are in cells.
    fn add_one(
        &mut self,
        layout: &Layout,
        media: &mut [Medium],
        lamp: &Lamp,
        (way, spread): (Vec2, f32),
    ) {
        let (size, start, range) = (
            layout.grid.size,
            (lamp.position - layout.corner) / layout.cell,
            lamp.size / layout.cell,
        );
        let grid = Rect::new(Vec2::ZERO, (size - 1).as_vec2());
        let nearest = grid.clamp(start).distance(start);
        let length = (range - nearest).min(grid.size().length());
        let (rays, steps) = (
            (spread * (nearest + length)).clamp(2.0, 2_048.0) as usize + 1,
            (2.0 * length) as usize + 1,
        );
        self.left.clear();
        for ray in 0..=rays {
            let step = way.rotate(direction(spread * (ray as f32 / rays as f32 - 0.5)));
            self.left.extend((0..steps).scan(Vec4::ONE, |left, index| {
                let (before, at) = (
                    *left,
                    (start + step * (nearest + index as f32 / 2.0 + 0.25)).floor().as_ivec2(),
                );
                if at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() {
                    *left *= self.clear[(at.y * size.x + at.x) as usize];
                }
                Some(before)
            }));
        }

        let [min, max] = [start - range, start + range].map(|it| grid.clamp(it).as_ivec2());
        for at in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))) {
            let offset = at.as_vec2() - start;
            let (distance, angle) = (offset.length(), way.perp_dot(offset).atan2(way.dot(offset)));
            // The edge is at least a cell wide, so that it does not flicker.
            let edge = ((spread / 2.0 - angle.abs()) * distance
                / (SOFTNESS * spread / 2.0 * distance).max(1.0))
            .min(1.0);
            if distance >= range || edge <= 0.0 {
                continue;
            }
            let (ray, step) = (
                (angle / spread + 0.5) * rays as f32,
                (2.0 * (distance - nearest) - 0.5).max(0.0) as usize,
            );
            let [before, after] = [0, 1].map(|next| {
                self.left[(ray as usize + next).min(rays) * steps + step.min(steps - 1)]
            });
            let light = before.lerp(after, ray.fract())
                * Vec4::from(lamp.color.premultiplied())
                * edge
                * (1.0 - distance / range);
            let probe = &mut media[(at.y * size.x + at.x) as usize].direct;
            probe.fluence += light;
            probe.toward -= offset.normalize_or_zero() * brightness_of(light);
        }
    }
}
