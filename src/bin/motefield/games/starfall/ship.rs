//! The player's ship.

use motefield::math::IVec2;
use motefield::prelude::*;

use super::art::{self, Art};
use super::{FIELD, FOCUS, SCREEN};

pub const HIT_RADIUS: f32 = 3.0;
pub const GRAZE_RADIUS: f32 = 26.0;
pub const SPEED: f32 = 360.0;
const FOCUS_SPEED: f32 = 150.0;
pub const MOST_HULL: u32 = 5;
pub const MOST_BOMBS: u32 = 4;
/// Where it can go: with all of its sprite in the field, and below the readouts.
pub const ROOM: Rect =
    Rect { min: vec2(28.0, 112.0), max: vec2(FIELD.max.x - 28.0, FIELD.max.y - 28.0) };

/// Positions count 256ths of a pixel.
const SUBPIXELS: f32 = 256.0;
const LEVEL_FRAME: usize = 2;
const TICKS_PER_BANK: u32 = 4;
const RECOVERY: u32 = ticks(2.5);

pub struct Ship {
    pub hull: u32,
    pub bombs: u32,
    /// Its frame.
    pub bank: usize,
    place: IVec2,
    previous: IVec2,
    /// Where the pointer is, unless something else has steered since it moved.
    goal: Option<Vec2>,
    /// Ticks for which nothing can hurt it.
    pub shield: u32,
    is_focused: bool,
    opacity: f32,
    age: u32,
}

/// Under the proportional camera, the ship is as far across the screen as across the field.
pub fn to_screen(position: Vec2) -> Vec2 {
    position / FIELD.size() * SCREEN
}

fn to_field(on_screen: Vec2) -> Vec2 {
    on_screen / SCREEN * FIELD.size()
}

fn to_place(position: Vec2) -> IVec2 {
    (position * SUBPIXELS).round().as_ivec2()
}

impl Ship {
    pub fn new() -> Self {
        let place = to_place(FIELD.size() * vec2(0.5, 0.8));
        Self {
            hull: MOST_HULL,
            bombs: 2,
            bank: LEVEL_FRAME,
            place,
            previous: place,
            goal: None,
            shield: 0,
            is_focused: false,
            opacity: 1.0,
            age: 0,
        }
    }

    pub fn position(&self) -> Vec2 {
        self.place.as_vec2() / SUBPIXELS
    }

    /// Its move in the last tick.
    pub fn motion(&self) -> Vec2 {
        (self.place - self.previous).as_vec2() / SUBPIXELS
    }

    pub fn body(&self) -> Circle {
        Circle::new(self.position(), HIT_RADIUS)
    }

    pub fn tick(&mut self, input: &Input) {
        if input.direction() != Vec2::ZERO {
            self.goal = None;
        } else if input.is_touch() {
            self.goal =
                Some(ROOM.clamp(self.goal.unwrap_or(self.position()) + to_field(input.drag())));
        } else if input.pointer_moved() {
            self.goal = Some(ROOM.clamp(to_field(input.pointer())));
        }
        self.is_focused = input.held(FOCUS);
        let reach = TICK * if self.is_focused { FOCUS_SPEED } else { SPEED };
        let wish = self.goal.map_or(input.direction() * reach, |goal| goal - self.position());
        self.previous = self.place;
        self.place += to_place(wish.clamp_length_max(reach));
        self.place = self.place.clamp(to_place(ROOM.min), to_place(ROOM.max));

        self.age += 1;
        self.shield = self.shield.saturating_sub(1);
        if self.age.is_multiple_of(TICKS_PER_BANK) {
            let lean = (wish.x / reach * 2.5).clamp(-2.0, 2.0) as isize;
            let way = LEVEL_FRAME.saturating_add_signed(lean).cmp(&self.bank);
            self.bank = self.bank.saturating_add_signed(way as isize);
        }
    }

    /// Threads are drawn under it, so it turns to glass while any are near.
    pub fn fade(&mut self, is_among_threads: bool) {
        self.opacity =
            (self.opacity + if is_among_threads { -0.12 } else { 0.02 }).clamp(0.45, 1.0);
    }

    pub fn rest(&mut self) {
        self.previous = self.place;
    }

    /// Speeds up and out of the top of the field.
    pub fn leave(&mut self) {
        let speed = (self.previous.y - self.place.y).max(0) + 64;
        (self.previous, self.bank, self.shield) = (self.place, LEVEL_FRAME, 0);
        self.place.y = (self.place.y - speed).max(-600 * SUBPIXELS as i32);
    }

    pub fn is_vulnerable(&self) -> bool {
        self.hull > 0 && self.shield == 0
    }

    pub fn hurt(&mut self) {
        self.hull -= 1;
        self.shield = RECOVERY;
    }

    /// These three say whether they could.
    pub fn take_bomb(&mut self) -> bool {
        let has_one = self.bombs > 0;
        if has_one {
            (self.bombs, self.shield) = (self.bombs - 1, RECOVERY);
        }
        has_one
    }

    pub fn stow_bomb(&mut self) -> bool {
        raise(&mut self.bombs, MOST_BOMBS)
    }

    pub fn repair(&mut self) -> bool {
        raise(&mut self.hull, MOST_HULL)
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((self.place.x, self.place.y, self.hull, self.bombs, self.shield));
    }

    pub fn shown_at(&self, progress: f32) -> Vec2 {
        self.position() - self.motion() * (1.0 - progress)
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let at = self.shown_at(canvas.progress());
        art::place(canvas, &art.ship[self.bank], at)
            .tint(Color::WHITE.brightened(2.0 - self.opacity).faded(self.opacity));
        if self.shield > 0 {
            let left = self.shield as f32 / RECOVERY as f32;
            let bubble = [
                (0.6, art::FRIEND.faded(0.0)),
                (0.95, art::FRIEND.faded(0.3 + 0.5 * left)),
                (1.0, art::FRIEND.faded(0.0)),
            ];
            canvas.radial_gradient(at, 30.0 + 22.0 * left, bubble).additive();
        } else if self.is_focused {
            canvas.circle(at, GRAZE_RADIUS, art::FRIEND.faded(0.5)).outline(1.0);
        }
        canvas.circle(at, HIT_RADIUS + 3.0, art::SPACE);
        canvas.circle(at, HIT_RADIUS + 0.7, art::GAIN.brightened(1.5));
    }
}

/// Adds one unless it is already at `most`, and says whether it did.
pub fn raise(count: &mut u32, most: u32) -> bool {
    std::mem::replace(count, most.min(*count + 1)) < most
}
