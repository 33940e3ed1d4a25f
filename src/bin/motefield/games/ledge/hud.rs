//! The readouts, and the cards between levels.

use motefield::prelude::*;
use motefield::shell::hud::{INSET, counters, headline, plate, reading};
use motefield::shell::theme::{self, clock, grouped};

use super::{Act, CLEARING, DYING, Ledge, art};

const TITLE_SECONDS: f32 = 2.5;

pub fn draw(canvas: &mut Canvas, game: &Ledge) {
    counters(canvas);
    let view = canvas.view();
    let hud = canvas.hud();
    let left = plate(hud, vec2(INSET, INSET), 200.0);
    reading(hud, left, "SCORE", grouped(game.score));
    reading(hud, left + vec2(120.0, 0.0), "COINS", game.coins);
    let right = plate(hud, vec2(view.x - INSET - 170.0, INSET), 170.0);
    reading(hud, right, "LIVES", game.lives);
    reading(hud, right + vec2(76.0, 0.0), "TIME", clock((game.world.ticks_left() + 59).into()));
    if game.outcome != Outcome::Running {
        return;
    }

    let seconds = game.world.clock as f32 * TICK;
    let is_last = game.number + 1 == game.levels.len();
    let (card, darkness) = match game.act {
        Act::Playing => {
            let opacity = (3.0 * (TITLE_SECONDS - seconds)).clamp(0.0, 1.0);
            (
                Some((game.world.level.title.as_str(), theme::TEXT.faded(opacity))),
                1.0 - 4.0 * seconds,
            )
        }
        Act::Dying(time) => {
            (None, if game.lives > 0 { 1.0 - (DYING - time) as f32 / 12.0 } else { 0.0 })
        }
        Act::Clearing(time) => (
            Some(("Level clear", art::GOLD)),
            if is_last { 0.0 } else { 1.0 - (CLEARING - time) as f32 / 15.0 },
        ),
    };
    if let Some((text, color)) = card.filter(|(_, color)| color.a > 0.0) {
        headline(hud, text, vec2(view.x / 2.0, 170.0), 54.0, color);
    }
    if darkness > 0.0 {
        hud.rect(Rect::new(Vec2::ZERO, view).grown(2.0), Color::BLACK.faded(darkness));
    }
}
