//! The score, the powers beside it, and the tutorial's prompts.

use motefield::prelude::*;
use motefield::shell::hud::{INSET, beads, counters, headline, plate, reading};
use motefield::shell::theme::{self, bar, grouped};

use super::hamster::{MUSHROOM_TICKS, STAR_TICKS};
use super::lessons::Lessons;
use super::things::Kind;
use super::{SCREEN, Swing, art};
use crate::games::place;

pub fn draw(canvas: &mut Canvas, game: &Swing) {
    counters(canvas);
    let hud = canvas.hud();
    let corner = plate(hud, vec2(INSET, INSET), 250.0);
    reading(hud, corner, "SCORE", grouped(game.score));
    reading(hud, corner + vec2(128.0, 0.0), "METRES", grouped(game.metres()));

    let powers = [
        (Kind::Star, "Double score", game.hamster.doubled, STAR_TICKS),
        (Kind::Mushroom, "Invincible", game.hamster.invincible, MUSHROOM_TICKS),
    ];
    for (index, (kind, name, left, whole)) in powers.into_iter().filter(|it| it.2 > 0).enumerate() {
        let corner = plate(hud, vec2(INSET + 258.0 + 188.0 * index as f32, INSET), 180.0);
        place(hud, game.art.things[kind as usize].at(0.0), corner + vec2(14.0, 19.0)).scale(0.7);
        hud.text(name, corner + vec2(42.0, 2.0)).size(15.0).bold().color(theme::TEXT);
        bar(
            hud,
            Rect::new(corner + vec2(42.0, 27.0), vec2(110.0, 6.0)),
            left as f32 / whole as f32,
            kind.color(),
        );
    }

    match &game.lessons {
        Some(lessons) => draw_lesson(hud, lessons),
        None if game.hook.is_opening => {
            headline(
                hud,
                "Hold to swing, let go to fly",
                vec2(SCREEN.x * 0.6, 300.0),
                40.0,
                theme::TEXT,
            );
        }
        None => {}
    }
}

fn draw_lesson(hud: &mut Layer, lessons: &Lessons) {
    let Some(lesson) = lessons.current() else { return };
    let corner = plate(hud, vec2(SCREEN.x - INSET - 150.0, INSET), 150.0);
    beads(hud, corner, &lesson.title.to_uppercase(), (lessons.done, lesson.times), art::GOLD);
    let middle = SCREEN.x * 0.6;
    headline(hud, lesson.title, vec2(middle, 150.0), 40.0, art::GOLD);
    headline(hud, lesson.hint, vec2(middle, 196.0), 22.0, theme::TEXT);
    if let Some((advice, _)) = lessons.advice {
        headline(hud, advice, vec2(middle, 232.0), 22.0, theme::WARNING);
    }
}
