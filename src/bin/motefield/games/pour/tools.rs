//! The tools, the bar that offers them, and the hand that holds one.

use motefield::effect::MatterKind;
use motefield::prelude::*;
use motefield::shell::hud::INSET;
use motefield::shell::theme;

use super::things::Kind;
use super::walls::draw_rock;
use super::{ERASER, SCREEN};

pub const PREVIOUS_TOOL: Action = Action::new(8, "previous_tool");
pub const NEXT_TOOL: Action = Action::new(9, "next_tool");

const BUTTON: Vec2 = vec2(72.0, 62.0);
const BAR_WIDTH: f32 = BUTTON.x * Tool::ALL.len() as f32;
const BAR: Rect =
    Rect::new(vec2((SCREEN.max.x - BAR_WIDTH) / 2.0, INSET), vec2(BAR_WIDTH, BUTTON.y));
/// Of a hand that keys or a stick move.
const STEERING: f32 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Pour(MatterKind),
    Wall,
    Erase,
    Drop(Kind),
    Stir,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Pour(MatterKind::Water),
        Self::Pour(MatterKind::Oil),
        Self::Pour(MatterKind::Lava),
        Self::Pour(MatterKind::Sand),
        Self::Wall,
        Self::Erase,
        Self::Drop(Kind::Crate),
        Self::Drop(Kind::Boat),
        Self::Stir,
    ];

    fn index(self) -> usize {
        Self::ALL.iter().position(|it| *it == self).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        ["Water", "Oil", "Lava", "Sand", "Wall", "Erase", "Crate", "Boat", "Stir"][self.index()]
    }

    pub fn button(self) -> Rect {
        Rect::new(BAR.min + Vec2::X * BUTTON.x * self.index() as f32, BUTTON)
    }

    /// Its icon.
    pub fn draw(self, layer: &mut Layer, center: Vec2) {
        match self {
            Self::Pour(MatterKind::Sand) => {
                for (row, column) in
                    (0..4).flat_map(|row| (0..=row).map(move |column| (row, column)))
                {
                    let at = vec2(column as f32 - row as f32 / 2.0, row as f32 - 1.5) * 7.0;
                    layer.circle(center + at, 3.2, MatterKind::Sand.color());
                }
            }
            Self::Pour(kind) => {
                let color = Color { a: 1.0, ..kind.color() };
                layer.circle(center + Vec2::Y * 3.0, 10.0, color);
                layer
                    .rect(Rect::centered(center - Vec2::Y * 4.0, Vec2::splat(10.0)), color)
                    .rotated(45f32.to_radians());
            }
            Self::Wall => draw_rock(
                layer,
                [[center + vec2(-13.0, 6.0), center + vec2(13.0, -6.0)]].into_iter(),
            ),
            Self::Erase => {
                for arm in [vec2(9.0, 9.0), vec2(9.0, -9.0)] {
                    layer.line(center - arm, center + arm, 5.0, Color::hex(0xff6878));
                }
            }
            Self::Drop(Kind::Boat) => Kind::Boat.draw(layer, center + Vec2::Y * 8.0, 0.0, 0.3),
            Self::Drop(kind) => kind.draw(layer, center, 0.0, 0.62),
            Self::Stir => Kind::Paddle.draw(layer, center, 0.0, 0.5),
        }
    }
}

pub struct Hand {
    pub tool: Tool,
    pub position: Vec2,
    /// How far it has moved in this tick, while it works.
    pub travel: Vec2,
    /// Whether it started to work in this tick.
    pub has_begun: bool,
    is_working: bool,
    is_finger: bool,
}

impl Default for Hand {
    fn default() -> Self {
        let (tool, position) = (Tool::ALL[0], vec2(560.0, 220.0));
        Self {
            tool,
            position,
            travel: Vec2::ZERO,
            has_begun: false,
            is_working: false,
            is_finger: false,
        }
    }
}

impl Hand {
    pub fn is_working(&self) -> bool {
        self.is_working
    }

    pub fn tick(&mut self, input: Input) {
        let (before, is_pressed) = (self.position, input.pressed(Action::CONFIRM));
        let is_pointed = input.pointer_moved() || (input.is_touch() && input.held(Action::CONFIRM));
        let pointed = if is_pointed { input.pointer() } else { before };
        self.position = SCREEN.clamp(pointed + input.direction() * STEERING * TICK);
        self.is_finger = input.is_touch() && input.direction() == Vec2::ZERO;

        let steps = usize::from(input.pressed(NEXT_TOOL))
            + usize::from(input.pressed(PREVIOUS_TOOL)) * (Tool::ALL.len() - 1);
        let picked =
            Tool::ALL.into_iter().find(|it| is_pressed && it.button().contains(self.position));
        self.tool = picked.unwrap_or(Tool::ALL[(self.tool.index() + steps) % Tool::ALL.len()]);
        // A press that picks a tool does not also use it.
        self.has_begun = is_pressed && picked.is_none();
        let goes_on = self.is_working && steps == 0 && !is_pressed && input.held(Action::CONFIRM);
        self.is_working = self.has_begun || goes_on;
        self.travel = if goes_on { self.position - before } else { Vec2::ZERO };
    }

    pub fn draw(&self, hud: &mut Layer) {
        hud.rect(BAR, theme::PANEL).rounded(14.0);
        hud.rect(self.tool.button().grown(-3.0), theme::ACCENT.faded(0.2)).rounded(11.0);
        hud.rect(self.tool.button().grown(-3.0), theme::ACCENT).outline(1.5).rounded(11.0);
        Tool::ALL.into_iter().for_each(|it| it.draw(hud, it.button().center() - Vec2::Y * 7.0));
        if !self.is_finger || self.is_working {
            let radius = if self.tool == Tool::Erase { ERASER } else { 15.0 };
            hud.circle(self.position, radius, theme::TEXT.faded(0.7)).outline(1.5);
        }
        for tool in Tool::ALL {
            let color = if tool == self.tool { theme::TEXT } else { theme::QUIET };
            hud.text(tool.name(), tool.button().center() + Vec2::Y * 18.0)
                .size(12.0)
                .bold()
                .centered()
                .color(color);
        }
    }
}

/// Picks each tool in turn, and sweeps it over the lake.
pub fn demonstration(tick: u32) -> Input {
    const TURN: u32 = 90;
    let (tool, moment) = (Tool::ALL[(tick / TURN) as usize % Tool::ALL.len()], tick % TURN);
    let height = if tool == Tool::Stir { 560.0 } else { 300.0 };
    let over_lake = Input::default().pointing_at(vec2(470.0 + 2.0 * moment as f32, height));
    match moment {
        0 => Input::default().pointing_at(tool.button().center()).pressing(Action::CONFIRM),
        1..20 => over_lake,
        20 => over_lake.pressing(Action::CONFIRM),
        _ => over_lake.holding(Action::CONFIRM),
    }
}
