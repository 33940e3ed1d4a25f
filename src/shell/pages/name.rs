//! Typing a name, on a keyboard, through an input method, or on keys drawn on the screen.

use crate::input::{Event, Key, Nav};
use crate::math::Rect;
use crate::render::Canvas;
use crate::scene::{Beneath, Flow, Host, Staging, Tick};
use crate::shell::menu::{Item, row};
use crate::shell::page::Page;
use crate::shell::{Arcade, names, theme};

const KEYS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-_.!", "1234567890"];

pub struct NameEntry {
    text: String,
    /// What an input method has not finished yet.
    composing: String,
    /// The first thing typed replaces the name that was there.
    is_untouched: bool,
    /// Enter and Space also come as a menu's Accept, which must not press a key on the screen.
    skips_accept: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Type(char),
    Erase,
    Done,
    Cancel,
}

impl NameEntry {
    pub fn for_latest_run(arcade: &Arcade) -> Self {
        let text =
            if arcade.settings().name.is_empty() { String::new() } else { arcade.player_name() };
        Self { text, composing: String::new(), is_untouched: true, skips_accept: false }
    }

    fn type_in(&mut self, typed: &str) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        self.text = names::fitted(&format!("{}{typed}", self.text));
    }

    fn text_box() -> Rect {
        theme::centered(200.0, 620.0, 64.0)
    }
}

impl Page for NameEntry {
    type Choice = Choice;

    fn items(&self, _: &Arcade, _: &Host) -> Vec<Item<Choice>> {
        let line = |index: usize| theme::centered(284.0 + 56.0 * index as f32, 620.0, 46.0);
        let keys =
            |keys: &str| keys.chars().map(|key| (Choice::Type(key), key.to_string())).collect();
        let last = vec![
            (Choice::Done, "Done"),
            (Choice::Type(' '), "Space"),
            (Choice::Erase, "Erase"),
            (Choice::Cancel, "Cancel"),
        ];
        let letters = KEYS
            .into_iter()
            .enumerate()
            .flat_map(|(index, line_keys)| row(line(index), keys(line_keys)));
        row(line(KEYS.len()), last).chain(letters).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        match choice {
            Choice::Type(key) => self.type_in(&key.to_string()),
            Choice::Erase => {
                self.is_untouched = false;
                self.text.pop();
            }
            Choice::Done => {
                arcade.change(cx, |settings, _| settings.name = self.text.trim().to_owned());
                arcade.recording().rename();
                return Flow::pop();
            }
            Choice::Cancel => return Flow::pop(),
        }
        Flow::Continue
    }

    fn intercept(&mut self, event: &Event, arcade: &Arcade, cx: &mut Tick) -> Option<Flow> {
        let skips_accept =
            std::mem::replace(&mut self.skips_accept, *event == Event::Key(Key::Space));
        match event {
            Event::Text(typed) => self.type_in(typed),
            Event::Composing(text) => self.composing.clone_from(text),
            // While it composes, the keys are the input method's.
            Event::Key(_) | Event::Nav(_) if !self.composing.is_empty() => {}
            Event::Nav(Nav::Accept) if skips_accept => {}
            Event::Key(Key::Backspace) => return Some(self.choose(Choice::Erase, 1, arcade, cx)),
            Event::Key(Key::Enter | Key::NumpadEnter) => {
                return Some(self.choose(Choice::Done, 1, arcade, cx));
            }
            _ => return None,
        }
        Some(Flow::Continue)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        let (hud, area) = (canvas.hud(), Self::text_box());
        theme::panel(hud, theme::centered(115.0, 680.0, 470.0), "Your name");
        hud.rect(area, theme::NIGHT).rounded(10.0);
        hud.rect(area, theme::QUIET.faded(0.5)).rounded(10.0).outline(1.0);
        let is_selected = self.is_untouched && !self.text.is_empty();
        let (color, caret) = if is_selected { (theme::ACCENT, "") } else { (theme::TEXT, "|") };
        let shown = format_args!("{}{}{caret}", self.text, self.composing);
        hud.text(shown, area.center()).size(30.0).centered().color(color);
    }

    fn staging(&self) -> Staging<'_> {
        Staging {
            beneath: Beneath::Running,
            text_box: Some(Self::text_box()),
            ..Staging::default()
        }
    }
}
