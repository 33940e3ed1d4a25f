//! Turns the matter of a grid's emitters into its rows of materials.

use crate::effect::Matter;
use crate::kernels::{MATERIALS, MaterialRow, ONE, WHOLE};
use crate::math::fixed::to_fixed;
use crate::time::TICK;

/// The step with which a sweep adds to a shear, for each unit of strain.
const SHEAR_STEP: f32 = 0.25;

/// Scales the sine of the angle of repose, so that poured heaps come out at that angle.
const GRIP: f32 = 0.78;

/// The materials of one grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Materials {
    pub rows: [MaterialRow; MATERIALS as usize],
    pub count: u32,
}

impl Materials {
    /// The index of `row`, which is added if it is new. `None` if there is no room for it.
    pub fn find_or_add(&mut self, row: MaterialRow) -> Option<u32> {
        if let Some(index) = self.in_use().iter().position(|it| *it == row) {
            return Some(index as u32);
        }
        *self.rows.get_mut(self.count as usize)? = row;
        self.count += 1;
        Some(self.count - 1)
    }

    pub fn in_use(&self) -> &[MaterialRow] {
        &self.rows[..self.count as usize]
    }

    /// Call this once all have been added.
    pub fn weigh(&mut self) {
        let mass = |it: &MaterialRow| f64::from(it.volume) * f64::from(it.weight);
        let heaviest = self.in_use().iter().map(mass).fold(1.0, f64::max);
        for row in &mut self.rows {
            row.mass = (mass(row) / heaviest * f64::from(ONE / 8)).ceil() as i32;
        }
    }

    pub fn has_shear(&self) -> bool {
        self.in_use().iter().any(|it| it.friction > 0 || it.viscosity > 0)
    }
}

/// For an effect at `scale`, on cells that are `cell` wide, with `rate` of its ticks in one of the game's.
pub fn row(matter: &Matter, scale: f32, cell: f32, rate: f32) -> MaterialRow {
    let share = |it: f32| (it * WHOLE as f32).round() as i32;
    let (spacing, cell) = (matter.spacing * scale / cell, cell / scale.max(f32::EPSILON));
    let diffusion = matter.viscosity * TICK * rate / (cell * cell);
    let viscosity = diffusion / (diffusion + SHEAR_STEP);
    let roughness = (2.0 * matter.friction).max(viscosity).min(1.0);
    MaterialRow {
        volume: to_fixed((spacing * spacing).min(1.0)).max(1),
        weight: share(matter.weight),
        friction: share(matter.friction * GRIP / (1.0 + matter.friction * matter.friction).sqrt()),
        viscosity: share(viscosity).min(WHOLE - 1),
        liveliness: share(1.0 - ((0.1 + 0.4 * roughness) * rate).min(1.0)),
        ..Default::default()
    }
}
