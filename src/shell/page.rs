//! What makes a scene of a menu and something to draw behind it.

use super::Arcade;
use super::menu::{Item, Menu, Outcome};
use super::pages::Import;
use crate::input::Event;
use crate::math::StateHasher;
use crate::render::Canvas;
use crate::scene::{Beneath, Flow, Host, Rerun, Scene, Staging, Status, Tick};

pub trait Page: 'static {
    type Choice: Copy + PartialEq;

    /// What can be chosen just now. The first has the focus to begin with.
    fn items(&self, arcade: &Arcade, host: &Host) -> Vec<Item<Self::Choice>>;

    /// `step` is -1 for a stepper's left arrow, and otherwise 1.
    fn choose(&mut self, choice: Self::Choice, step: i8, arcade: &Arcade, cx: &mut Tick) -> Flow;

    /// Draws all but the items.
    fn draw(&self, canvas: &mut Canvas, arcade: &Arcade);

    fn back(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        Flow::pop()
    }

    /// A chance to take an event before the menu does.
    fn intercept(&mut self, _: &Event, _: &Arcade, _: &mut Tick) -> Option<Flow> {
        None
    }

    /// Runs on each tick in which no event has changed the scene.
    fn tick(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        Flow::Continue
    }

    /// Runs when it is first shown, and each time that a page over it has closed.
    fn refresh(&mut self, _: &Arcade) {}

    fn staging(&self) -> Staging<'_> {
        Staging { beneath: Beneath::Running, ..Staging::default() }
    }

    /// Whether its items are drawn. They work all the same.
    fn shows_items(&self) -> bool {
        true
    }

    /// The game that it is showing, if it stands for one.
    fn game(&self) -> Option<&dyn Scene> {
        None
    }

    fn rerun(&self) -> Option<Rerun> {
        None
    }
}

/// Opens `page` over the current scene.
pub fn open(arcade: &Arcade, page: impl Page) -> Flow {
    let arcade = arcade.clone();
    Flow::push(move |cx| PageScene::new(cx, arcade, page))
}

pub struct PageScene<P: Page> {
    page: P,
    arcade: Arcade,
    menu: Menu<P::Choice>,
    was_covered: bool,
}

impl<P: Page> PageScene<P> {
    pub fn new(cx: &mut Tick, arcade: Arcade, mut page: P) -> Self {
        log::debug!("opening {}", std::any::type_name::<P>());
        page.refresh(&arcade);
        let mut menu = Menu::new();
        menu.set_items(page.items(&arcade, cx.host));
        Self { page, arcade, menu, was_covered: false }
    }

    fn handle(&mut self, event: &Event, cx: &mut Tick) -> Flow {
        let Self { page, arcade, menu, .. } = self;
        if let Some(flow) = page.intercept(event, arcade, cx) {
            return flow;
        }
        if let Event::Dropped(path) = event {
            return Import::begin(arcade, path);
        }
        let Some(outcome) = menu.handle(event) else { return Flow::Continue };
        let sounds = arcade.sounds();
        cx.audio.play(if outcome == Outcome::Moved { &sounds.step } else { &sounds.accept });
        match outcome {
            Outcome::Moved => Flow::Continue,
            Outcome::Chose(choice, step) => page.choose(choice, step, arcade, cx),
            Outcome::Back => page.back(arcade, cx),
        }
    }
}

impl<P: Page> Scene for PageScene<P> {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.arcade.notice().tick();
        if std::mem::take(&mut self.was_covered) {
            log::debug!("back to {}", std::any::type_name::<P>());
            self.page.refresh(&self.arcade);
        }
        let mut flows =
            std::mem::take(&mut cx.host.events).into_iter().map(|event| self.handle(&event, cx));
        let change = flows.find(|flow| !matches!(flow, Flow::Continue));
        let flow = change.unwrap_or_else(|| self.page.tick(&self.arcade, cx));
        self.was_covered = !matches!(flow, Flow::Continue);
        self.menu.set_items(self.page.items(&self.arcade, cx.host));
        flow
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.page.draw(canvas, &self.arcade);
        if self.page.shows_items() {
            self.menu.draw(canvas.hud());
        }
        self.arcade.notice().draw(canvas.hud(), 8.0);
    }

    fn staging(&self) -> Staging<'_> {
        self.page.staging()
    }

    fn status(&self) -> Status {
        self.page.game().map(Scene::status).unwrap_or_default()
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.page.game().iter().for_each(|game| game.hash(hasher));
    }

    fn rerun(&self) -> Option<Rerun> {
        self.page.rerun()
    }
}
