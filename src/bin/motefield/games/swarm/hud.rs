//! The readouts round the edge of the arena.

use std::fmt::Display;

use motefield::prelude::*;
use motefield::shell::theme::{bar, grouped};

use super::pickups::Kind;
use super::powers::Power;
use super::{ARENA, LEVEL_TICKS, Swarm, style};

const INSET: f32 = 14.0;
const HEIGHT: f32 = 54.0;
/// See-through, because enemies pass under it.
const PLATE: Color = style::PANEL.faded(0.85);
const MOST_BEADS: u32 = 5;

pub fn draw(canvas: &mut Canvas, game: &Swarm) {
    draw_counters(canvas, game.live_particles);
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

/// The live particles and the frame rate.
fn draw_counters(canvas: &mut Canvas, live_particles: u32) {
    let fps = canvas.fps().map(|fps| format!("    {fps:.0} fps")).unwrap_or_default();
    let text = format!("{} particles{fps}", grouped(live_particles));
    let area = Rect {
        min: ARENA.max - INSET - vec2(28.0 + 6.6 * text.len() as f32, 26.0),
        max: ARENA.max - INSET,
    };
    canvas.hud().rect(area, PLATE).rounded(13.0);
    canvas.hud().text(text, area.center()).size(13.0).centered().color(style::QUIET);
}

fn draw_lives(hud: &mut Layer, corner: Vec2, lives: u32) {
    if lives > MOST_BEADS {
        return reading(hud, corner, "LIVES", lives);
    }
    caption(hud, corner, "LIVES");
    for index in 0..lives.max(3) {
        let center = corner + vec2(6.0 + 18.0 * index as f32, 27.5);
        if index < lives {
            hud.circle(center, 6.0, style::PLAYER);
        } else {
            hud.circle(center, 5.0, style::QUIET.faded(0.5)).outline(1.2);
        }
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

/// Returns where its contents start.
fn plate(hud: &mut Layer, corner: Vec2, width: f32) -> Vec2 {
    hud.rect(Rect::new(corner, vec2(width, HEIGHT)), PLATE).rounded(12.0);
    corner + vec2(14.0, 8.0)
}

fn caption(hud: &mut Layer, corner: Vec2, text: &str) {
    hud.text(text, corner).size(11.0).bold().color(style::QUIET);
}

fn reading(hud: &mut Layer, corner: Vec2, name: &str, value: impl Display) {
    caption(hud, corner, name);
    hud.text(value, corner + vec2(0.0, 11.0)).size(25.0).bold().color(style::TEXT);
}
