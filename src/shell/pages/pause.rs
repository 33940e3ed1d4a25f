//! The pause.

use std::rc::Rc;

use super::options::Options;
use crate::input::Action;
use crate::render::Canvas;
use crate::scene::{Beneath, Flow, Host, Staging, Tick};
use crate::shell::menu::Item;
use crate::shell::page::{Page, open};
use crate::shell::run::{Controls, Order};
use crate::shell::{Arcade, theme};

const PITCH: f32 = 58.0;
const TOP: f32 = 165.0;

pub struct Pause(Rc<Controls>);

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Lighter,
    Restart,
    Settings,
    End,
}

impl Pause {
    pub fn new(controls: Rc<Controls>) -> Self {
        Self(controls)
    }
}

impl Page for Pause {
    type Choice = Choice;

    fn items(&self, _: &Arcade, host: &Host) -> Vec<Item<Choice>> {
        let labels = [
            (Choice::Resume, Some("Resume".to_owned())),
            (Choice::Restart, Some("Restart".to_owned())),
            (Choice::Settings, Some("Settings".to_owned())),
            (Choice::End, Some("End the run".to_owned())),
            (Choice::Lighter, self.0.offer(host)),
        ];
        let offered = labels.into_iter().filter_map(|(choice, label)| Some((choice, label?)));
        let place = |index: usize| theme::centered(TOP + 88.0 + PITCH * index as f32, 420.0, 48.0);
        offered
            .enumerate()
            .map(|(index, (choice, label))| Item::new(choice, place(index), label))
            .collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        match choice {
            Choice::Resume => Flow::pop(),
            Choice::Lighter => self.0.lighten(arcade, cx),
            Choice::Restart => self.0.restart(arcade),
            Choice::Settings => open(arcade, Options),
            Choice::End => self.0.give(Order::End),
        }
    }

    fn tick(&mut self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        if let Some(order) = self.0.reload(arcade) {
            return self.0.give(order);
        }
        if cx.input.pressed(Action::PAUSE) { Flow::pop() } else { Flow::Continue }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        let rows = if self.0.is_slow.get() { 5.0 } else { 4.0 };
        theme::panel(canvas.hud(), theme::centered(TOP, 480.0, 108.0 + PITCH * rows), "Paused");
    }

    fn staging(&self) -> Staging<'_> {
        Staging { beneath: Beneath::Frozen, ..Staging::default() }
    }
}
