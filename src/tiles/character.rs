//! A box that walks on tiles and blocks.

use glam::{IVec2, Vec2};

use super::{Solidity, TileGrid};
use crate::hold::{FAR, warn_once};
use crate::math::Rect;
use crate::time::TICK;

/// Less overlap than this is rounding, and not a touch. It is why seams catch nothing.
const SKIN: f32 = 1.0 / 64.0;

/// The most `head_room` that counts, as each pixel of it is tried.
const MOST_HEAD_ROOM: f32 = 1_024.0;

/// A box apart from the grid, which may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// Your name for it.
    pub id: u32,
    /// Where it is now.
    pub area: Rect,
    /// How far it moved to get there in this tick.
    pub motion: Vec2,
    /// What it stops.
    pub solidity: Solidity,
}

impl Block {
    fn is_sound(&self) -> bool {
        self.motion.is_finite() && !(self.area.min.is_nan() || self.area.max.is_nan())
    }
}

/// What a character ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// A cell of the grid. Of several, the one nearest to the character's middle.
    Tile(IVec2),
    /// The block with this id.
    Block(u32),
}

/// What stopped a character in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bumps {
    /// What is to its left or right.
    pub wall: Option<Surface>,
    /// What is over it.
    pub ceiling: Option<Surface>,
    /// Whether a block has pushed it against something solid.
    pub is_crushed: bool,
}

/// An upright box that slides along what it meets. Set its velocity, and [`step`](Self::step) it once
/// a tick. Its moves are swept, so it passes through nothing at any speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// Where it is.
    pub area: Rect,
    /// In pixels a second. A bump takes away the part that went into the surface.
    pub velocity: Vec2,
    /// What it came down on in the last step. A block carries it.
    pub ground: Option<Surface>,
    /// Whether it falls through one-way surfaces.
    pub drops: bool,
    /// How far it may be moved aside when its head clips a corner, up to 1,024.
    pub head_room: f32,
}

#[derive(Clone, Copy)]
struct Obstacles<'a> {
    grid: &'a TileGrid,
    blocks: &'a [Block],
    /// The block that is doing the moving.
    except: Option<u32>,
}

impl Character {
    /// A character at rest.
    pub fn new(area: Rect) -> Self {
        Self { area, velocity: Vec2::ZERO, ground: None, drops: false, head_room: 0.0 }
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        Vec2::new(self.area.center().x, self.area.max.y)
    }

    /// Lets `blocks` carry and push it, and then moves it by its velocity for a tick.
    ///
    /// A part of the velocity that is NaN becomes 0, and a block with a NaN in it is left out.
    pub fn step(&mut self, grid: &TileGrid, blocks: &[Block]) -> Bumps {
        self.hold_velocity();
        if !self.area.size().is_finite() {
            warn_once!("Character::step: the area is not finite, so it is not moved");
            return Bumps::default();
        }
        if !blocks.iter().all(Block::is_sound) {
            warn_once!("Character::step: a block is not a number, and is left out");
            let sound: Vec<_> = blocks.iter().copied().filter(Block::is_sound).collect();
            return self.step(grid, &sound);
        }
        let (all, mut bumps) = (Obstacles { grid, blocks, except: None }, Bumps::default());
        for block in blocks.iter().filter(|block| block.motion != Vec2::ZERO) {
            bumps.is_crushed |= self.yield_to(block, Obstacles { except: Some(block.id), ..all });
        }
        self.ground = None;
        // In pieces, so that going across and then down stays near the straight line.
        let pieces = (self.velocity.abs() * TICK * 2.0 / grid.cell_size().as_vec2())
            .max_element()
            .ceil()
            .clamp(1.0, 256.0);
        for _ in 0..pieces as u32 {
            let motion = self.velocity * TICK / pieces;
            if let Some(wall) = self.slide(0, motion.x, all) {
                (bumps.wall, self.velocity.x) = (Some(wall), 0.0);
            }
            match self.slide(1, motion.y, all) {
                Some(ground) if motion.y > 0.0 => {
                    (self.ground, self.velocity.y) = (Some(ground), 0.0)
                }
                Some(ceiling) if !self.duck_round(all) => {
                    (bumps.ceiling, self.velocity.y) = (Some(ceiling), 0.0)
                }
                _ => {}
            }
        }
        bumps
    }

    fn hold_velocity(&mut self) {
        let held = self.velocity.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-FAR, FAR) });
        if held != self.velocity {
            warn_once!("Character::step: the velocity is {}, and is held to {held}", self.velocity);
            self.velocity = held;
        }
    }

    /// Returns whether it was crushed.
    fn yield_to(&mut self, block: &Block, others: Obstacles) -> bool {
        let before = block.area.moved(-block.motion);
        let is_rider = self.ground == Some(Surface::Block(block.id))
            && (self.area.max.y - before.min.y).abs() < SKIN;
        if is_rider {
            self.slide(0, block.motion.x, others);
            let is_stopped = self.slide(1, block.area.min.y - self.area.max.y, others).is_some();
            return is_stopped && block.motion.y < 0.0 && block.solidity == Solidity::Solid;
        }
        for axis in [1, 0] {
            let way = block.motion[axis].signum();
            let depth = -gap(block.area, self.area, axis, way);
            let pushes = match block.solidity {
                Solidity::Solid => true,
                Solidity::OneWay => axis == 1 && way < 0.0 && !self.drops,
                Solidity::Empty => false,
            };
            let was_clear = gap(before, self.area, axis, way) > -SKIN;
            if pushes && was_clear && depth > 0.0 && is_abreast(block.area, self.area, 1 - axis) {
                return self.slide(axis, depth * way, others).is_some()
                    && block.solidity == Solidity::Solid;
            }
        }
        false
    }

    /// Moves it aside, if that lets it go on rising.
    fn duck_round(&mut self, obstacles: Obstacles) -> bool {
        let room = self.head_room.clamp(0.0, MOST_HEAD_ROOM);
        let reaches = (1..=room as u32).flat_map(|pixels| [pixels as f32, -(pixels as f32)]);
        let with_its_run = reaches.filter(|reach| reach * self.velocity.x >= 0.0);
        let aside = with_its_run.map(|reach| (*self, reach)).find_map(|(mut trial, reach)| {
            let is_free = trial.slide(0, reach, obstacles).is_none() && { trial }
                .slide(1, -1.0, obstacles)
                .is_none();
            is_free.then_some(trial)
        });
        aside.inspect(|&aside| *self = aside).is_some()
    }

    /// Moves along one axis as far as it can, and returns what stopped it.
    fn slide(
        &mut self,
        axis: usize,
        distance: f32,
        Obstacles { grid, blocks, except }: Obstacles,
    ) -> Option<Surface> {
        let (way, mut motion) = (distance.signum(), Vec2::ZERO);
        motion[axis] = distance;
        let tiles = grid.cells_in(self.area.union(self.area.moved(motion)).grown(SKIN));
        let tiles = tiles.map(|cell| (Surface::Tile(cell), grid.area(cell), grid.get(cell)));
        let blocks = blocks.iter().filter(|block| Some(block.id) != except);
        let all =
            tiles.chain(blocks.map(|block| (Surface::Block(block.id), block.area, block.solidity)));
        let in_its_way = all.filter_map(|(surface, area, solidity)| {
            let lands = axis == 1 && way > 0.0 && !self.drops;
            let stops = solidity == Solidity::Solid || (solidity == Solidity::OneWay && lands);
            let room = gap(self.area, area, axis, way);
            let is_met = stops
                && room > -SKIN
                && room < distance.abs()
                && is_abreast(self.area, area, 1 - axis);
            is_met.then(|| {
                (room, (area.center() - self.area.center())[1 - axis].abs(), surface, area)
            })
        });
        let nearest = in_its_way
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .filter(|_| distance != 0.0);
        // From its size, so that rounding cannot make it grow or shrink.
        let (size, mut corner) = ((self.area.size() / SKIN).round() * SKIN, self.area.min + motion);
        if let Some((.., area)) = nearest {
            corner[axis] = if way > 0.0 { area.min[axis] - size[axis] } else { area.max[axis] };
        }
        self.area = Rect::new(corner, size);
        nearest.map(|(_, _, surface, _)| surface)
    }
}

/// How far `mover` can go along `axis`, forwards if `way` is 1, before it reaches `other`.
fn gap(mover: Rect, other: Rect, axis: usize, way: f32) -> f32 {
    if way > 0.0 { other.min[axis] - mover.max[axis] } else { mover.min[axis] - other.max[axis] }
}

/// Whether two boxes share some of `axis`.
fn is_abreast(a: Rect, b: Rect, axis: usize) -> bool {
    a.min[axis] < b.max[axis] - SKIN && b.min[axis] < a.max[axis] - SKIN
}
