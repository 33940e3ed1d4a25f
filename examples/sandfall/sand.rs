//! The sand: one emitter, in which a grain's tag picks its colour.

use motefield::prelude::*;

use crate::{COURT, wall};

pub const GRAINS_PER_BRICK: u32 = 6_000;
pub const COLORS: [u32; 5] = [0xff5c7a, 0xff8c42, 0xffd05a, 0x52e0b0, 0x58a8ff];

pub fn emitter() -> Emitter {
    let colors = COLORS.map(|rgb| Ramp::constant(Color::hex(rgb).brightened(0.5)));
    // The air slows the sand, so there is time to return the ball and then go back for it.
    let breeze = FlowField { wind: Vec2::ZERO, swirl: 60.0, grip: 1.5, ..Default::default() };
    Emitter {
        capacity: wall::BRICKS * GRAINS_PER_BRICK,
        lifetime: None,
        bounds: Some(COURT.grown(40.0)),
        forces: vec![Force::Gravity(vec2(0.0, 340.0)), Force::Flow(breeze)],
        look: Look { colors: colors.into(), ..Look::glow(Color::WHITE, 1.5) },
        ..Default::default()
    }
}
