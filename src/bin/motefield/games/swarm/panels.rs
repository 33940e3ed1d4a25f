//! The pause and the result.

use motefield::prelude::*;

use super::style::{self, grouped};
use super::{ARENA, Swarm};

pub fn draw_pause(hud: &mut Layer) {
    let top = panel(hud, vec2(440.0, 150.0), 1.0);
    hud.text("Paused", top + Vec2::Y * 55.0).size(44.0).bold().centered().color(style::TEXT);
    hint(hud, top + Vec2::Y * 110.0, "Click or Esc to go on  ·  Q to quit", 1.0);
}

/// `shown` passes 1 when the result starts to take input.
pub fn draw_result(hud: &mut Layer, game: &Swarm, shown: f32) {
    let opacity = (shown * 3.0 - 2.0).clamp(0.0, 1.0);
    let seconds = (game.age as f32 * TICK) as u32;
    let mut rows = vec![
        ("Survived", format!("{}:{:02}", seconds / 60, seconds % 60)),
        ("Level", grouped(game.level() + 1)),
        ("Enemies destroyed", grouped(game.kills)),
    ];
    if let Some(counts) = game.storm.as_ref().map(|storm| storm.counts) {
        rows.push(("Motes harvested", grouped(counts.harvested)));
        rows.push(("Burned by the shield", grouped(counts.burned)));
        rows.push(("Parted by the field", grouped(counts.parted)));
        rows.push(("Blown away", grouped(counts.blasted)));
    }
    let height = 225.0 + 28.0 * rows.len() as f32;
    let top = panel(hud, vec2(500.0, height), opacity);
    let (bright, quiet) = (style::TEXT.faded(opacity), style::QUIET_TEXT.faded(opacity));
    hud.text("GAME OVER", top + Vec2::Y * 42.0).size(16.0).bold().centered().color(quiet);
    hud.text(grouped(game.score()), top + Vec2::Y * 96.0)
        .size(72.0)
        .bold()
        .centered()
        .color(bright);
    for (index, (name, value)) in rows.iter().enumerate() {
        let middle = top + Vec2::Y * (152.0 + 28.0 * index as f32);
        hud.text(name, middle - Vec2::X * 170.0).size(17.0).color(quiet);
        hud.text(value, middle + Vec2::X * 170.0).size(17.0).anchor(1.0, 0.0).color(bright);
    }
    let keys = "Click or Enter to play again  ·  Esc for the title  ·  Q to quit";
    hint(hud, top + Vec2::Y * (height - 36.0), keys, opacity);
}

/// Returns the middle of its top edge.
pub fn panel(hud: &mut Layer, size: Vec2, opacity: f32) -> Vec2 {
    let area = Rect::centered(ARENA.center(), size);
    hud.rect(area, style::PANEL.faded(opacity)).rounded(20.0);
    vec2(area.center().x, area.min.y)
}

fn hint(hud: &mut Layer, center: Vec2, text: &str, opacity: f32) {
    hud.text(text, center).size(15.0).centered().color(style::PLAYER.faded(opacity));
}
