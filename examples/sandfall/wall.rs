//! The bricks, and how they turn into sand.

use motefield::prelude::*;

use crate::assets::Assets;
use crate::sand::{COLORS, GRAINS_PER_BRICK};

pub const BRICKS: u32 = COLUMNS * COLORS.len() as u32;
const COLUMNS: u32 = 10;
const SIZE: Vec2 = vec2(108.0, 34.0);
const CRUMBLE_TICKS: u32 = 24;

pub struct Brick {
    pub area: Rect,
    pub row: u8,
    /// Ticks since the ball hit it.
    pub crumbled: Option<u32>,
}

pub fn build() -> Vec<Brick> {
    let brick = |index| {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let corner = vec2(82.0, 140.0) + vec2(column as f32, row as f32) * (SIZE + 4.0);
        Brick { area: Rect::new(corner, SIZE), row: row as u8, crumbled: None }
    };
    (0..BRICKS).map(brick).collect()
}

impl Brick {
    /// Pours a tick's sand if it has been hit, and says whether any of it is left.
    pub fn tick(&mut self, particles: &mut Particles, sand: EmitterId) -> bool {
        let Some(age) = &mut self.crumbled else { return true };
        let source = Source { speed: 0.0..=110.0, tag: self.row, ..Source::new(self.area) };
        particles.emit(sand, &source, GRAINS_PER_BRICK / CRUMBLE_TICKS);
        *age += 1;
        *age < CRUMBLE_TICKS
    }

    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets) {
        let color = Color::hex(COLORS[usize::from(self.row)]);
        let sprite = canvas.sprite(&assets.brick, self.area.center()).tint(color);
        if let Some(age) = self.crumbled {
            let gone = age as f32 / CRUMBLE_TICKS as f32;
            sprite.shader(&assets.crumble, [gone, 0.0, 0.0, 0.0]);
        }
    }
}
