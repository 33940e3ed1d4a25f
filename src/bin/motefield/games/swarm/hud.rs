//! The readouts round the edge of the arena.

use motefield::prelude::*;
use motefield::shell::hud::{INSET, beads, caption, counters, plate, reading};
use motefield::shell::theme::{bar, grouped};

use super::pickups::Kind;
use super::powers::Power;
use super::{ARENA, LEVEL_TICKS, Swarm, style};

const MOST_BEADS: u32 = 5;

pub fn draw(canvas: &mut Canvas, game: &Swarm) {
    counters(canvas);
    let is_calm = canvas.is_calm();
    let hud = canvas.hud();

    let left = plate(hud, vec2(INSET, INSET), 250.0);
    reading(hud, left, "SCORE", grouped(game.score));
    reading(hud, left + vec2(140.0, 0.0), "LEVEL", game.level() + 1);
    let into_level = (game.age % LEVEL_TICKS) as f32 / LEVEL_TICKS as f32;
    bar(hud, Rect::new(left + vec2(178.0, 26.0), vec2(44.0, 4.0)), into_level, style::QUIET);

    let width = if game.storm.is_some() { 280.0 } else { 120.0 };
    let right = plate(hud, vec2(ARENA.max.x - INSET - width, INSET), width);
    draw_lives(hud, right, game.player.lives);
    if let Some(storm) = &game.storm {
        let corner = right + vec2(112.0, 0.0);
        let color = style::HEAT.lerp(style::ENEMY, storm.heat.min(1.0));
        caption(hud, corner, "HEAT");
        bar(hud, Rect::new(corner + vec2(0.0, 22.0), vec2(140.0, 11.0)), storm.heat, color);
    }
    draw_powers(hud, game, is_calm);
}

fn draw_lives(hud: &mut Layer, corner: Vec2, lives: u32) {
    if lives > MOST_BEADS {
        reading(hud, corner, "LIVES", lives);
    } else {
        beads(hud, corner, "LIVES", (lives, 3), style::PLAYER);
    }
}

fn draw_powers(hud: &mut Layer, game: &Swarm, is_calm: bool) {
    const WIDTH: f32 = 216.0;
    let active = || Power::ALL.into_iter().filter(|&power| game.powers.has(power));
    let first = ARENA.center().x - (active().count() as f32 * (WIDTH + 8.0) - 8.0) / 2.0;
    for (index, power) in active().enumerate() {
        let corner = plate(hud, vec2(first + index as f32 * (WIDTH + 8.0), INSET), WIDTH);
        let seconds = game.powers.ticks_left(power) as f32 * TICK;
        let color = power.color().faded(game.powers.strength(power, is_calm));
        Kind::Power(power).draw(hud, corner + vec2(13.0, 19.0), 15.0);
        let gauge = Rect::new(corner + vec2(40.0, 27.0), vec2(148.0, 6.0));
        bar(hud, gauge, game.powers.share_left(power), color);
        hud.text(power.name(), corner + vec2(40.0, 2.0)).size(15.0).bold().color(style::TEXT);
        let time_at = vec2(gauge.max.x, corner.y + 2.0);
        hud.text(format_args!("{seconds:.1} s"), time_at).size(15.0).anchor(1.0, 0.0).color(color);
    }
}
