//! Changing the keys.

use crate::input::{Action, Event, Key, Nav};
use crate::render::Canvas;
use crate::scene::{Flow, Host, Tick};
use crate::shell::menu::{Item, Style, row};
use crate::shell::page::Page;
use crate::shell::{Arcade, theme};

#[derive(Default)]
pub struct Keys {
    /// The action that the next key is for.
    listening: Option<Action>,
    /// That key may also come as a move in the menu, which must not happen.
    skips_nav: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Change(Action),
    Reset,
    Back,
}

/// Gives `key` to `action` alone. An action that loses its last key gets this one's old keys.
fn bind(action: Action, key: Key, arcade: &Arcade, cx: &mut Tick) {
    let bindings = cx.host.preferences.bindings.clone();
    arcade.change(cx, |settings, _| {
        for other in bindings.actions().filter(|&other| bindings.keys(other).any(|it| it == key)) {
            let without =
                |action| bindings.keys(action).filter(|&it| it != key).collect::<Vec<_>>();
            let left = Some(without(other)).filter(|left| !left.is_empty());
            settings.keys.insert(other.name().to_owned(), left.unwrap_or_else(|| without(action)));
        }
        settings.keys.insert(action.name().to_owned(), vec![key]);
    });
}

impl Page for Keys {
    type Choice = Choice;

    fn items(&self, arcade: &Arcade, host: &Host) -> Vec<Item<Choice>> {
        let bindings = &host.preferences.bindings;
        let is_read = |action: &Action| {
            *action == Action::PAUSE
                || arcade.games().iter().any(|game| game.info().actions.contains(action))
        };
        let offered = || bindings.actions().filter(is_read);
        let pitch = (384.0 / offered().count() as f32).min(76.0);
        let actions = offered().enumerate().map(|(index, action)| {
            let area = theme::centered(165.0 + pitch * index as f32, 620.0, pitch * 0.82);
            let keys: Vec<_> = bindings.keys(action).map(|key| host.key_label(key)).collect();
            let value = if self.listening == Some(action) {
                "Press a key, or click to cancel".to_owned()
            } else {
                keys.join(" or ")
            };
            // Menus have keys of their own, so only games read this one.
            let name = if action == Action::CONFIRM { "action button" } else { action.name() };
            let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
            let label: String =
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            Item::new(Choice::Change(action), area, label).styled(Style::Value(value))
        });
        let buttons = vec![(Choice::Reset, "Reset all"), (Choice::Back, "Back")];
        actions.chain(row(theme::centered(560.0, 620.0, 46.0), buttons)).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        match choice {
            Choice::Change(action) => self.listening = Some(action),
            Choice::Reset => arcade.change(cx, |settings, _| settings.keys.clear()),
            Choice::Back => return Flow::pop(),
        }
        Flow::Continue
    }

    fn intercept(&mut self, event: &Event, arcade: &Arcade, cx: &mut Tick) -> Option<Flow> {
        if std::mem::take(&mut self.skips_nav) && matches!(event, Event::Nav(_)) {
            return Some(Flow::Continue);
        }
        let action = self.listening?;
        match *event {
            Event::Key(key) => {
                (self.listening, self.skips_nav) = (None, true);
                if key != Key::Escape || action == Action::PAUSE {
                    bind(action, key, arcade, cx);
                }
            }
            Event::Click(_) | Event::Nav(Nav::Back) => self.listening = None,
            _ => {}
        }
        Some(Flow::Continue)
    }

    fn tick(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        self.skips_nav = false;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        theme::panel(canvas.hud(), theme::centered(80.0, 680.0, 556.0), "Keys");
    }
}
