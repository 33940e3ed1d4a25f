//! A game's score boards.

use std::rc::Rc;

use super::Viewer;
use crate::math::{Rect, Vec2, vec2};
use crate::platform;
use crate::render::{Canvas, Drawing, Layer};
use crate::scene::{Flow, Host, Tick};
use crate::shell::menu::{Item, Style, row};
use crate::shell::page::Page;
use crate::shell::{Arcade, Entry, Game, Mode, theme};

const PANEL: Rect = Rect::new(vec2(240.0, 50.0), vec2(800.0, 610.0));
const ROWS: usize = 8;

pub struct Scoreboard {
    game: Rc<dyn Game>,
    mode: Mode,
    entries: Vec<Entry>,
    page: usize,
    /// All that does not follow the focus. It is made again only when that changes.
    sheet: Drawing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Watch(usize),
    Mode,
    Page,
    Load,
    Back,
}

/// In the panel's own coordinates.
fn line(index: usize) -> Rect {
    Rect::new(vec2(30.0, 118.0 + 46.0 * index as f32), vec2(740.0, 42.0))
}

impl Scoreboard {
    /// It opens on the board for runs with `particles`.
    pub fn new(game: Rc<dyn Game>, particles: u32) -> Self {
        let (mode, sheet) = (game.info().mode(particles), Drawing::new(Vec2::ZERO, |_| ()));
        Self { game, mode, entries: Vec::new(), page: 0, sheet }
    }

    fn pages(&self) -> usize {
        self.entries.len().div_ceil(ROWS).max(1)
    }

    fn shown(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.iter().enumerate().skip(self.page * ROWS).take(ROWS)
    }

    fn turn_to(&mut self, page: usize, arcade: &Arcade) {
        self.page = page.min(self.pages() - 1);
        self.sheet =
            Drawing::new(PANEL.size(), |layer| self.draw_sheet(layer, &arcade.player_name()));
    }

    fn draw_sheet(&self, layer: &mut Layer, player: &str) {
        const COLUMNS: [(f32, f32); 6] =
            [(40.0, 1.0), (64.0, 0.0), (460.0, 1.0), (545.0, 1.0), (650.0, 1.0), (724.0, 1.0)];
        let size = PANEL.size();
        theme::panel(
            layer,
            Rect::new(Vec2::ZERO, size),
            &format!("{} scores", self.game.info().title),
        );
        for ((x, anchor), heading) in
            COLUMNS.into_iter().zip(["", "NAME", "SCORE", "TIME", "PARTICLES", "RULES"])
        {
            layer
                .text(heading, line(0).min + vec2(x, -24.0))
                .size(12.0)
                .bold()
                .anchor(anchor, 0.0)
                .color(theme::QUIET);
        }
        for (place, entry) in self.shown() {
            let (area, run) = (line(place % ROWS), &entry.header);
            let color = if entry.is_by(player) { theme::ACCENT } else { theme::TEXT };
            let cells = [
                (place + 1).to_string(),
                run.name.clone(),
                theme::grouped(run.score).to_string(),
                theme::clock(run.ticks).to_string(),
                theme::short(run.particles),
                entry.rules_label(),
            ];
            layer.rect(area, theme::TEXT.faded(0.045)).rounded(10.0);
            for (column, ((x, anchor), cell)) in COLUMNS.into_iter().zip(cells).enumerate() {
                let text =
                    layer.text(cell, vec2(area.min.x + x, area.center().y)).anchor(anchor, 0.5);
                _ = if matches!(column, 1 | 2) {
                    text.size(19.0).color(color)
                } else {
                    text.size(16.0).color(theme::QUIET)
                };
            }
        }
        let hint = match self.entries.is_empty() {
            true => "No scores yet. Play a run, or drop a friend's replay on this window.",
            false => {
                "Choose a line to watch it. Drop a friend's replay on this window to add theirs."
            }
        };
        layer.text(hint, vec2(size.x / 2.0, 508.0)).size(15.0).centered().color(theme::QUIET);
    }
}

impl Page for Scoreboard {
    type Choice = Choice;

    fn refresh(&mut self, arcade: &Arcade) {
        let board = arcade.board(&*self.game, self.mode);
        if let Some(problem) = board.problems.first() {
            arcade.notice().warn(format_args!(
                "{problem}. It is left alone. Unreadable files: {}.",
                board.problems.len()
            ));
        }
        self.entries = board.entries;
        self.turn_to(self.page, arcade);
    }

    fn items(&self, _: &Arcade, _: &Host) -> Vec<Item<Choice>> {
        let lines = self.shown().map(|(place, _)| {
            let area = line(place % ROWS);
            Item::new(Choice::Watch(place), Rect::new(PANEL.min + area.min, area.size()), "")
                .styled(Style::Bare)
        });
        let mut buttons = vec![
            (Choice::Page, format!("Page {} of {}", self.page + 1, self.pages())),
            (Choice::Back, "Back".to_owned()),
        ];
        if platform::IS_BROWSER {
            buttons.insert(1, (Choice::Load, "Load a replay".to_owned()));
        }
        if self.game.info().has_classic_mode {
            buttons.insert(0, (Choice::Mode, format!("Mode: {}", self.mode)));
        }
        lines.chain(row(theme::centered(PANEL.max.y - 72.0, 740.0, 46.0), buttons)).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, _: &mut Tick) -> Flow {
        match choice {
            Choice::Watch(place) => {
                return Viewer::begin(arcade, arcade.replay_of(&self.entries[place]));
            }
            Choice::Load => platform::ask_for_file(),
            Choice::Back => return Flow::pop(),
            Choice::Page => self.turn_to((self.page + 1) % self.pages(), arcade),
            Choice::Mode => {
                self.mode =
                    if self.mode == Mode::Standard { Mode::Classic } else { Mode::Standard };
                self.page = 0;
                self.refresh(arcade);
            }
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        canvas.hud().drawing(&self.sheet, PANEL.min);
    }
}
