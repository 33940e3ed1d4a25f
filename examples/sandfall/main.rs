//! Sandfall: a brick breaker whose bricks burst into sand, which the paddle catches for points.

mod assets;
mod ball;
mod desert;
mod round;
mod sand;
#[cfg(test)]
mod tests;
mod wall;

use motefield::prelude::*;
use motefield::shell::{Game, GameInfo};

use crate::{assets::Assets, desert::Desert, round::Round};

const COURT: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

struct Sandfall(Assets);

impl Game for Sandfall {
    fn info(&self) -> GameInfo {
        GameInfo {
            blurb: "Break the wall, and catch the sand: every grain is a point.",
            particles: wall::BRICKS * sand::GRAINS_PER_BRICK,
            actions: &[Action::LEFT, Action::RIGHT, Action::CONFIRM],
            ..GameInfo::new("sandfall", "Sandfall")
        }
    }

    fn controls(&self) -> &'static str {
        "Move with the mouse, a finger, or {left} and {right}. Click, tap or {confirm} to serve."
    }

    fn start(&self, cx: &mut Tick, _particles: u32) -> Box<dyn Scene> {
        Box::new(Round::new(cx, self.0.clone()))
    }

    fn backdrop(&self, cx: &mut Tick, _particles: u32) -> Box<dyn Scene> {
        Box::new(Desert::new(cx, self.0.clone()))
    }
}

fn main() -> motefield::Result<()> {
    motefield::play(Sandfall(Assets::new()?))
}
