//! A game's title and help.

use std::rc::Rc;

use super::board::Scoreboard;
use super::options::Options;
use crate::math::vec2;
use crate::render::Canvas;
use crate::scene::{Flow, Host, Tick};
use crate::shell::menu::{Item, Style, row};
use crate::shell::page::{Page, open};
use crate::shell::run::Run;
use crate::shell::{Arcade, Game, Mode, theme};

pub struct Title {
    game: Rc<dyn Game>,
    /// What closing it amounts to.
    way_out: &'static str,
    controls: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play,
    Classic,
    Tutorial,
    Scores,
    Settings,
    Back,
}

impl Title {
    pub fn new(game: Rc<dyn Game>, way_out: &'static str) -> Self {
        Self { game, way_out, controls: String::new() }
    }
}

impl Page for Title {
    type Choice = Choice;

    fn items(&self, arcade: &Arcade, _: &Host) -> Vec<Item<Choice>> {
        let particles = arcade.particles(&*self.game);
        let line = Style::Card(match self.game.info().mode(particles) {
            Mode::Classic => "The classic game, with no particles".to_owned(),
            Mode::Standard => format!("{} particles", theme::grouped(particles)),
        });
        let play =
            Item::new(Choice::Play, theme::centered(270.0, 620.0, 90.0), "Play").styled(line);
        let mut buttons = vec![(Choice::Settings, "Settings"), (Choice::Back, self.way_out)];
        if self.game.is_ranked() {
            buttons.insert(0, (Choice::Scores, "Scores"));
        }
        if self.game.info().has_classic_mode && particles > 0 {
            buttons.insert(0, (Choice::Classic, "Play classic"));
        }
        if self.game.tutorial().is_some() {
            buttons.insert(0, (Choice::Tutorial, "Tutorial"));
        }
        std::iter::once(play).chain(row(theme::centered(370.0, 620.0, 50.0), buttons)).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        let particles = arcade.particles(&*self.game);
        match choice {
            Choice::Play => Run::begin(cx, arcade, &self.game, particles),
            Choice::Classic => Run::begin(cx, arcade, &self.game, 0),
            Choice::Tutorial => self
                .game
                .tutorial()
                .map_or(Flow::Continue, |it| Run::begin(cx, arcade, &it, particles)),
            Choice::Scores => open(arcade, Scoreboard::new(Rc::clone(&self.game), particles)),
            Choice::Settings => open(arcade, Options),
            Choice::Back => Flow::pop(),
        }
    }

    fn tick(&mut self, _: &Arcade, cx: &mut Tick) -> Flow {
        let bindings = &cx.host.preferences.bindings;
        self.controls = bindings.actions().fold(self.game.controls().to_owned(), |text, action| {
            let key = bindings.keys(action).next().map(|key| cx.host.key_label(key));
            text.replace(&format!("{{{}}}", action.name()), key.as_deref().unwrap_or("no key"))
        });
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        let (hud, help) = (canvas.hud(), theme::centered(455.0, 900.0, 190.0));
        crate::shell::hud::banner(
            hud,
            &self.game.info().title.to_uppercase(),
            vec2(theme::MIDDLE, 160.0),
            150.0,
        );
        hud.rect(help, theme::PANEL).rounded(20.0);
        self.game.draw_help(hud, help);
        theme::note(hud, &self.controls, help.max.y - 26.0);
    }
}
