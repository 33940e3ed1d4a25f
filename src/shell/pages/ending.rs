//! A run's result.

use std::rc::Rc;

use super::Viewer;
use super::board::Scoreboard;
use super::name::NameEntry;
use crate::math::vec2;
use crate::render::Canvas;
use crate::scene::{Beneath, Flow, Host, Outcome, Staging, Status, Tick};
use crate::shell::catalogue::is_ranked_count;
use crate::shell::menu::{Item, Style, row};
use crate::shell::page::{Page, open};
use crate::shell::run::{Controls, Order};
use crate::shell::{Arcade, theme};

const WIDTH: f32 = 560.0;
const DETAIL_PITCH: f32 = 26.0;

pub struct Ending {
    controls: Rc<Controls>,
    status: Status,
    details: Vec<(&'static str, String)>,
    /// Where the score stands on its board.
    standing: String,
    is_best: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Again,
    Name,
    Watch,
    Save,
    Scores,
    Leave,
    Lighter,
}

impl Ending {
    pub fn new(
        controls: Rc<Controls>,
        status: Status,
        details: Vec<(&'static str, String)>,
    ) -> Self {
        Self { controls, status, details, standing: String::new(), is_best: false }
    }

    /// The top and the height of its panel, and where its buttons start.
    fn layout(&self) -> (f32, f32, f32) {
        let above = 185.0 + DETAIL_PITCH * self.details.len() as f32;
        let height = above + 56.0 * if self.controls.is_slow.get() { 4.0 } else { 3.0 } + 18.0;
        let top = (700.0 - height) / 2.0;
        (top, height, top + above)
    }
}

impl Page for Ending {
    type Choice = Choice;

    fn refresh(&mut self, arcade: &Arcade) {
        let (game, run) =
            (&*self.controls.game, arcade.recording().with_replay(|replay| replay.header.clone()));
        let mode = game.info().mode(run.particles);
        let mut entries = arcade.board(game, mode).entries;
        entries.retain(|entry| entry.verified);
        let own = entries.iter().position(|entry| entry.is_by(&run.name));
        self.is_best = own.is_some_and(|place| entries[place].header.score == run.score);
        self.standing = match own
            .filter(|_| run.ranked)
            .map(|place| (place + 1, entries[place].header.score))
        {
            Some((place, best)) if best == run.score => {
                let board =
                    if game.info().has_classic_mode { format!("{mode} ") } else { String::new() };
                format!("Your best, and number {place} on the {board}board")
            }
            Some((_, best)) => format!("Your best is {}", theme::grouped(best)),
            None if !is_ranked_count(game, run.particles) => {
                format!(
                    "Not ranked with under {} particles",
                    theme::short(game.fewest_ranked_particles())
                )
            }
            None => "Not ranked".to_owned(),
        };
    }

    fn items(&self, arcade: &Arcade, host: &Host) -> Vec<Item<Choice>> {
        let slot = |index: f32| theme::centered(self.layout().2 + 56.0 * index, WIDTH, 46.0);
        if !self.controls.game.is_ranked() {
            let buttons = vec![(Choice::Again, "Once more"), (Choice::Watch, "Watch replay")];
            let done = Item::new(Choice::Leave, slot(1.0), "Done");
            return std::iter::once(done).chain(row(slot(2.0), buttons)).collect();
        }
        let mut items = vec![Item::new(Choice::Again, slot(1.0), "Play again")];
        if arcade.recording().with_replay(|replay| replay.header.ranked) {
            let name = Item::new(Choice::Name, slot(0.0), "Name");
            let is_nameless = arcade.settings().name.is_empty();
            let value = if is_nameless { "Enter yours".to_owned() } else { arcade.player_name() };
            // The first has the focus, and only a best score is worth stopping a player for.
            items.insert(
                usize::from(!(is_nameless && self.is_best)),
                name.styled(Style::Value(value)),
            );
        }
        items.extend(row(
            slot(2.0),
            vec![
                (Choice::Watch, "Watch replay"),
                (Choice::Save, "Save replay"),
                (Choice::Scores, "Scores"),
                (Choice::Leave, "Leave"),
            ],
        ));
        items.extend(
            self.controls.offer(host).map(|label| Item::new(Choice::Lighter, slot(3.0), label)),
        );
        items
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        let Controls { game, particles, .. } = &*self.controls;
        match choice {
            Choice::Again => self.controls.restart(arcade),
            Choice::Name => open(arcade, NameEntry::for_latest_run(arcade)),
            Choice::Watch => {
                Viewer::begin(arcade, Ok(arcade.recording().with_replay(|replay| replay.clone())))
            }
            Choice::Save => arcade.recording().with_replay(|replay| arcade.download(replay)),
            Choice::Scores => open(arcade, Scoreboard::new(Rc::clone(game), *particles)),
            Choice::Leave => self.back(arcade, cx),
            Choice::Lighter => self.controls.lighten(arcade, cx),
        }
    }

    fn tick(&mut self, arcade: &Arcade, _: &mut Tick) -> Flow {
        self.controls.reload(arcade).map_or(Flow::Continue, |order| self.controls.give(order))
    }

    fn back(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        self.controls.give(Order::Leave)
    }

    /// A game that was not over must not play on behind it.
    fn staging(&self) -> Staging<'_> {
        let is_over = self.status.outcome != Outcome::Running;
        Staging {
            beneath: if is_over { Beneath::Running } else { Beneath::Frozen },
            ..Staging::default()
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        let (hud, (top, height, _)) = (canvas.hud(), self.layout());
        let verdict = match self.status.outcome {
            Outcome::Running => "RUN ENDED",
            Outcome::Lost => "GAME OVER",
            Outcome::Won => "YOU WON",
        };
        hud.rect(theme::centered(top, WIDTH + 60.0, height), theme::PANEL).rounded(20.0);
        hud.text(verdict, vec2(theme::MIDDLE, top + 34.0))
            .size(16.0)
            .bold()
            .centered()
            .color(theme::QUIET);
        crate::shell::hud::banner(
            hud,
            &theme::grouped(self.status.score).to_string(),
            vec2(theme::MIDDLE, top + 86.0),
            72.0,
        );
        hud.text(&self.standing, vec2(theme::MIDDLE, top + 138.0))
            .size(17.0)
            .centered()
            .color(theme::ACCENT);
        for (index, (name, value)) in self.details.iter().enumerate() {
            let line = theme::centered(top + 168.0 + DETAIL_PITCH * index as f32, 360.0, 0.0);
            hud.text(name, line.min).size(16.0).color(theme::QUIET);
            hud.text(value, line.max).size(16.0).anchor(1.0, 0.0).color(theme::TEXT);
        }
    }
}
