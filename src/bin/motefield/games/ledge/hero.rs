//! The hero's running and jumping.

use motefield::prelude::*;
use motefield::tiles::{Block, Bumps, Character, TileGrid};

use super::art::{self, Art};
use super::controls::Controls;
use super::stream::Exposure;

pub const SIZE: Vec2 = vec2(10.0, 15.0);
pub const RUN_SPEED: f32 = 130.0;
const GROUND_GRIP: f32 = 1_200.0;
const AIR_GRIP: f32 = 800.0;
const JUMP_SPEED: f32 = 330.0;
/// Gravity while rising with the button held, and otherwise.
const LIGHT: f32 = 900.0;
const HEAVY: f32 = 1_500.0;
/// Letting go holds the rise to this speed.
const HOP_SPEED: f32 = 170.0;
const FALL_SPEED: f32 = 330.0;
const POUND_SPEED: f32 = 480.0;
/// A jump still works this many ticks after leaving the ground, and waits this many for a landing.
pub const COYOTE: u8 = 6;
pub const BUFFER: u8 = 7;

const HEAT_PER_DROP: f32 = 0.02;
const COOLING: f32 = 0.0065;
const LIFT_SPEED: f32 = 175.0;
const LIFT: f32 = 1_500.0;
const GALE_SPEED: f32 = 165.0;
/// Wind goes on acting this many ticks after the last mote, which smooths over the gaps between them.
const AFTERMATH: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Hero {
    pub body: Character,
    /// It burns up at 1.
    pub heat: f32,
    pub is_pounding: bool,
    pub faces_left: bool,
    /// What was asked on the last tick.
    pub controls: Controls,
    previous: Vec2,
    /// The ticks that each has left.
    coyote: u8,
    buffer: u8,
    lift: u8,
    gale: (u8, f32),
    /// Whether letting go of the button would cut its rise.
    is_jumping: bool,
}

impl Hero {
    pub fn new(feet: Vec2) -> Self {
        let area = Rect::new(feet - SIZE * vec2(0.5, 1.0), SIZE);
        Self {
            body: Character { head_room: 4.0, ..Character::new(area) },
            heat: 0.0,
            is_pounding: false,
            faces_left: false,
            controls: Controls::default(),
            previous: feet,
            coyote: 0,
            buffer: 0,
            lift: 0,
            gale: (0, 0.0),
            is_jumping: false,
        }
    }

    pub fn is_in_wind(&self) -> bool {
        self.lift > 0 || self.gale.0 > 0
    }

    /// Returns whether it jumped, and what it then ran into.
    pub fn tick(
        &mut self,
        controls: Controls,
        exposure: Exposure,
        grid: &TileGrid,
        blocks: &[Block],
    ) -> (bool, Bumps) {
        let before = std::mem::replace(&mut self.controls, controls);
        let is_grounded = self.body.ground.is_some();
        let renewed = |left: u8, is_renewed: bool, full: u8| {
            if is_renewed { full } else { left.saturating_sub(1) }
        };
        self.coyote = renewed(self.coyote, is_grounded, COYOTE + 1);
        self.buffer = renewed(self.buffer, controls.jump && !before.jump, BUFFER + 1);
        self.lift = renewed(self.lift, exposure.lifts, AFTERMATH);
        let way = if exposure.gale == 0.0 { self.gale.1 } else { exposure.gale };
        self.gale = (renewed(self.gale.0, exposure.gale != 0.0, AFTERMATH), way);
        self.heat = (self.heat + exposure.burns * HEAT_PER_DROP - COOLING).max(0.0);

        let jumps = self.coyote > 0 && self.buffer > 0;
        if jumps {
            (self.body.velocity.y, self.coyote, self.buffer) = (-JUMP_SPEED, 0, 0);
        }
        self.is_jumping =
            (self.is_jumping || jumps) && self.body.velocity.y < 0.0 && self.lift == 0;
        let starts_pound = controls.down && !before.down && self.coyote == 0;
        self.is_pounding = (self.is_pounding || starts_pound) && !is_grounded && self.lift == 0;
        self.faces_left = controls.run < 0.0 || (self.faces_left && controls.run == 0.0);
        self.body.velocity = self.steered(controls, is_grounded);
        self.body.drops = controls.down && !self.is_pounding;
        self.previous = self.body.feet();
        (jumps, self.body.step(grid, blocks))
    }

    fn steered(&self, controls: Controls, is_grounded: bool) -> Vec2 {
        if self.is_pounding {
            return Vec2::Y * POUND_SPEED;
        }
        let towards =
            |from: f32, to: f32, rate: f32| from + (to - from).clamp(-rate * TICK, rate * TICK);
        let Vec2 { x, y } = self.body.velocity;
        let wish =
            controls.run * RUN_SPEED + if self.gale.0 > 0 { self.gale.1 * GALE_SPEED } else { 0.0 };
        let fall = match (self.lift > 0, self.is_jumping, controls.jump) {
            (true, ..) => towards(y, -LIFT_SPEED, if y > 0.0 { 2.0 * LIFT } else { LIFT }),
            (_, true, false) => towards(y.max(-HOP_SPEED), FALL_SPEED, HEAVY),
            _ => towards(y, FALL_SPEED, if y < 0.0 { LIGHT } else { HEAVY }),
        };
        vec2(towards(x, wish, if is_grounded { GROUND_GRIP } else { AIR_GRIP }), fall)
    }

    /// Off a beetle: as high as a jump if the button is held.
    pub fn spring(&mut self) {
        (self.body.velocity.y, self.body.ground) = (-JUMP_SPEED, None);
        (self.is_jumping, self.is_pounding) = (true, false);
    }

    pub fn rest(&mut self) {
        (self.previous, self.body.velocity) = (self.body.feet(), Vec2::ZERO);
    }

    /// `dying` is the seconds since it died, if it has.
    pub fn draw(&self, canvas: &mut Canvas, art: &Art, seconds: f32, dying: Option<f32>) {
        let feet = self.previous.lerp(self.body.feet(), canvas.progress());
        let clip = match (self.body.ground, self.body.velocity) {
            _ if dying.is_some() => &art.hurt,
            _ if self.is_pounding => &art.pound,
            (None, velocity) => {
                if velocity.y < 0.0 {
                    &art.rise
                } else {
                    &art.fall
                }
            }
            (Some(_), velocity) if velocity.x != 0.0 && self.controls.run != 0.0 => &art.run,
            _ => &art.idle,
        };
        let tumble = dying.map_or(0.0, |time| 520.0 * time * time - 210.0 * time);
        let tint = Color::WHITE.lerp(art::HEAT.brightened(1.6), self.heat.min(1.0));
        art::stand(canvas, clip.at(seconds), feet + Vec2::Y * tumble)
            .flip_x(self.faces_left)
            .tint(tint);
        // The gauge is where the eyes are.
        if self.heat > 0.05 && dying.is_none() {
            let gauge = Rect::new(feet - vec2(10.0, 28.0), vec2(20.0, 3.0));
            canvas.rect(gauge.grown(1.0), Color::BLACK);
            let color = art::GOLD.lerp(Color::hex(0xff3030), self.heat.min(1.0));
            canvas.rect(Rect::new(gauge.min, gauge.size() * vec2(self.heat.min(1.0), 1.0)), color);
        }
    }
}
