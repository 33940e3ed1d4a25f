//! The readouts and the announcements.

use motefield::prelude::*;
use motefield::shell::hud::{INSET, beads, caption, counters, headline, plate, reading};
use motefield::shell::theme::{self, bar, grouped};

use super::boss::{self, Boss};
use super::{SCREEN, Starfall, art, gun, ship, waves};

pub const BOMB_BUTTON: Rect = Rect::new(vec2(1156.0, 560.0), vec2(110.0, 110.0));
const ANNOUNCEMENT: f32 = 2.6;

pub fn stage_name(game: &Starfall) -> impl std::fmt::Display {
    std::fmt::from_fn(|f| match (&game.boss, waves::at(game.age.max(60))) {
        (Some(boss), _) if boss.is_beaten() => f.write_str("The end"),
        (None, Some((index, _))) => write!(f, "Wave {} of {}", index + 1, waves::WAVES.len()),
        _ => f.write_str(boss::NAME),
    })
}

pub fn draw(canvas: &mut Canvas, game: &Starfall) {
    counters(canvas);
    let hud = canvas.hud();
    let left = plate(hud, vec2(INSET, INSET), 270.0);
    reading(hud, left, "SCORE", grouped(game.score));
    reading(hud, left + vec2(148.0, 0.0), "BULLETS", grouped(game.bullets.live));

    let right = plate(hud, vec2(SCREEN.x - INSET - 306.0, INSET), 306.0);
    beads(hud, right, "HULL", (game.ship.hull, ship::MOST_HULL), art::GAIN);
    beads(hud, right + vec2(112.0, 0.0), "BOMBS", (game.ship.bombs, ship::MOST_BOMBS), art::FRIEND);
    beads(
        hud,
        right + vec2(208.0, 0.0),
        "POWER",
        (game.gun.level, gun::TOP_LEVEL),
        Color::hex(0x5a96ff),
    );

    if game.outcome != Outcome::Running {
        return;
    }
    if game.is_touched {
        hud.circle(BOMB_BUTTON.center(), 46.0, theme::PANEL.faded(0.7));
        hud.circle(BOMB_BUTTON.center(), 46.0, art::FRIEND).outline(2.0);
        hud.text("BOMB", BOMB_BUTTON.center()).bold().centered().color(art::FRIEND);
    }
    match (&game.boss, waves::at(game.age)) {
        (Some(boss), _) => draw_boss(hud, game, boss),
        (None, Some((_, wave))) => {
            let seconds = waves::elapsed(game.age) as f32 * TICK;
            let opacity = (3.0 * seconds.min(ANNOUNCEMENT - seconds)).clamp(0.0, 1.0);
            announce(hud, stage_name(game), wave.name, theme::TEXT.faded(opacity));
        }
        (None, None) => {}
    }
}

fn draw_boss(hud: &mut Layer, game: &Starfall, boss: &Boss) {
    let Some(phase) = boss::PHASES.get(boss.phase) else {
        if boss.is_gone() {
            let bonus =
                format!("{} for the hull and bombs that are left", grouped(game.thrift_points()));
            announce(hud, &bonus, "The sky is yours", art::GAIN);
        }
        return;
    };
    let corner = plate(hud, vec2(SCREEN.x / 2.0 - 290.0, INSET), 560.0);
    let (number, count) = (boss.phase + 1, boss::PHASES.len());
    caption(hud, corner, format_args!("{}, {number} OF {count}", phase.to_uppercase()));
    bar(hud, Rect::new(corner + vec2(0.0, 22.0), vec2(470.0, 11.0)), boss.health_left(), art::ROSE);
    reading(hud, corner + vec2(494.0, 0.0), "TIME", boss.seconds_left().ceil());
    if boss.attacking_for().is_none() {
        let (over, name) =
            if boss.phase == 0 { ("Warning", boss::NAME) } else { (boss::NAME, *phase) };
        announce(hud, over, name, art::ROSE);
    }
}

fn announce(hud: &mut Layer, over: impl std::fmt::Display, name: &str, color: Color) {
    if color.a > 0.0 {
        headline(hud, over, vec2(SCREEN.x / 2.0, 396.0), 20.0, theme::QUIET.faded(color.a));
        headline(hud, name, vec2(SCREEN.x / 2.0, 440.0), 54.0, color);
    }
}
