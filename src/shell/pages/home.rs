//! The menu of games.

use std::rc::Rc;

use super::Title;
use super::options::Options;
use crate::math::vec2;
use crate::platform::IS_BROWSER;
use crate::render::Canvas;
use crate::scene::{Flow, Host, Tick};
use crate::shell::lobby::Lobby;
use crate::shell::menu::{Item, Style, row};
use crate::shell::page::{Page, open};
use crate::shell::{Arcade, theme};

pub struct Home;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Game(usize),
    Settings,
    Quit,
}

/// From one card to the next.
fn pitch(arcade: &Arcade) -> f32 {
    (440.0 / arcade.games().len() as f32).min(100.0)
}

fn top(arcade: &Arcade) -> f32 {
    400.0 - pitch(arcade) / 2.0 * arcade.games().len() as f32
}

impl Page for Home {
    type Choice = Choice;

    fn items(&self, arcade: &Arcade, _: &Host) -> Vec<Item<Choice>> {
        let slot = |index: usize, height| {
            theme::centered(top(arcade) + pitch(arcade) * index as f32, 520.0, height)
        };
        let cards =
            arcade.games().iter().map(|game| game.info()).enumerate().map(|(index, info)| {
                Item::new(Choice::Game(index), slot(index, pitch(arcade) - 10.0), info.title)
                    .styled(Style::Card(info.blurb.to_owned()))
            });
        let mut buttons = vec![(Choice::Settings, "Settings")];
        buttons.extend((!IS_BROWSER).then_some((Choice::Quit, "Quit")));
        cards.chain(row(slot(arcade.games().len(), 50.0), buttons)).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, _: &mut Tick) -> Flow {
        match choice {
            Choice::Game(index) => {
                let (arcade, game) = (arcade.clone(), Rc::clone(&arcade.games()[index]));
                let title = Title::new(Rc::clone(&game), "Back");
                Flow::push(move |cx| Lobby::new(cx, arcade, &*game, title)).faded()
            }
            Choice::Settings => open(arcade, Options),
            Choice::Quit => Flow::Quit,
        }
    }

    /// One Escape too many should not close the program.
    fn back(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, arcade: &Arcade) {
        crate::shell::hud::banner(
            canvas.hud(),
            &arcade.name().to_uppercase(),
            vec2(theme::MIDDLE, (top(arcade) - 110.0).max(90.0)),
            116.0,
        );
    }
}
