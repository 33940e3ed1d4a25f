//! Everything in a level but its tiles, its weather and the hero: one list, of mixed kinds.

use motefield::prelude::*;
use motefield::tiles::{Block, Character, Solidity, TileGrid};

use super::art::{self, Art};

const BEETLE_SPEED: f32 = 28.0;
/// A block that is stood on trembles, falls, and at last comes back.
const TREMBLING: u32 = ticks(0.5);
const RETURN: u32 = ticks(3.5);
/// The share of a mover's journey that it waits at each end.
const LAYOVER: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Coin,
    Gem,
    Heart,
    Checkpoint {
        is_lit: bool,
    },
    Goal,
    Beetle {
        velocity: Vec2,
    },
    /// With the ticks since it was stood on, or 0.
    Crumble {
        time: u32,
    },
    Mover {
        journey: Vec2,
        ticks: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub id: u32,
    pub kind: Kind,
    pub area: Rect,
    home: Vec2,
    /// Its move in the last tick.
    motion: Vec2,
}

impl Kind {
    pub const BEETLE: Self = Self::Beetle { velocity: vec2(-BEETLE_SPEED, 0.0) };
}

impl Thing {
    pub fn new(id: u32, kind: Kind, area: Rect) -> Self {
        Self { id, kind, area, home: area.min, motion: Vec2::ZERO }
    }

    pub fn block(&self) -> Option<Block> {
        let is_block = matches!(self.kind, Kind::Crumble { .. } | Kind::Mover { .. });
        is_block.then_some(Block {
            id: self.id,
            area: self.area,
            motion: self.motion,
            solidity: Solidity::Solid,
        })
    }

    pub fn matters_to_moving(&self) -> bool {
        !matches!(self.kind, Kind::Coin | Kind::Gem | Kind::Heart | Kind::Checkpoint { .. })
    }

    pub fn tread_on(&mut self) {
        if let Kind::Crumble { time: time @ 0 } = &mut self.kind {
            *time = 1;
        }
    }

    pub fn tick(&mut self, clock: u32, grid: &TileGrid, hero: Rect) {
        let corner = match &mut self.kind {
            Kind::Beetle { velocity } => patrol(self.area, velocity, grid),
            Kind::Crumble { time: time @ RETURN }
                if !Rect::new(self.home, self.area.size()).overlaps(hero) =>
            {
                (*time, self.area) = (0, Rect::new(self.home, self.area.size()));
                self.home
            }
            Kind::Crumble { time: time @ 1..RETURN } => {
                *time += 1;
                let seconds = time.saturating_sub(TREMBLING) as f32 * TICK;
                self.home + Vec2::Y * 260.0 * seconds * seconds
            }
            &mut Kind::Mover { journey, ticks } => {
                let along = 1.0 - ((clock % (2 * ticks)) as f32 / ticks as f32 - 1.0).abs();
                self.home + journey * ((along - LAYOVER / 2.0) / (1.0 - LAYOVER)).clamp(0.0, 1.0)
            }
            _ => self.area.min,
        };
        self.motion = corner - self.area.min;
        self.area = self.area.moved(self.motion);
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art, seconds: f32) {
        let area = self.area.moved(self.motion * (canvas.progress() - 1.0));
        if !area.grown(48.0).overlaps(canvas.visible()) {
            return;
        }
        let (clip, faces_left) = match self.kind {
            Kind::Coin => (&art.coin, false),
            Kind::Gem => (&art.gem, false),
            Kind::Heart => (&art.heart, false),
            Kind::Checkpoint { is_lit } => (if is_lit { &art.lit } else { &art.lamp }, false),
            Kind::Goal => (&art.goal, false),
            Kind::Beetle { velocity } => (&art.beetle, velocity.x < 0.0),
            Kind::Crumble { time } => {
                let tremble =
                    if (1..TREMBLING).contains(&time) { (time / 3 % 2) as f32 - 0.5 } else { 0.0 };
                return draw_slab(canvas, art.crumble.at(0.0), area.moved(Vec2::X * tremble));
            }
            Kind::Mover { .. } => return draw_slab(canvas, art.mover.at(0.0), area),
        };
        art::stand(canvas, clip.at(seconds), vec2(area.center().x, area.max.y)).flip_x(faces_left);
    }
}

fn draw_slab(canvas: &mut Canvas, sprite: &Sprite, area: Rect) {
    canvas.sprite(sprite, area.center()).size(area.size()).keep_ends(5, 4, 5, 5);
}

/// Walks on, and turns at a wall or an edge. Returns the new corner.
fn patrol(area: Rect, velocity: &mut Vec2, grid: &TileGrid) -> Vec2 {
    let way = velocity.x.signum();
    let falling = vec2(way * BEETLE_SPEED, (velocity.y + 15.0).min(300.0));
    let mut body = Character { velocity: falling, ..Character::new(area) };
    let has_hit_wall = body.step(grid, &[]).wall.is_some();
    let ahead = body.feet() + vec2(way * area.size().x / 2.0, 1.0);
    let is_at_edge = body.ground.is_some() && grid.get(grid.cell_at(ahead)) == Solidity::Empty;
    *velocity = vec2(if has_hit_wall || is_at_edge { -way } else { way }, body.velocity.y);
    body.area.min
}
