use super::page::{Page, open};
use super::{Arcade, Game};
use crate::render::Canvas;
use crate::scene::{Flow, Scene, Staging, Tick};

/// Menus should answer at once on any machine, and their particles stay in memory during a run.
const MOST_PARTICLES: u32 = 500_000;

/// A game's backdrop, which opens its first page and closes when that does.
pub struct Lobby {
    arcade: Arcade,
    backdrop: Box<dyn Scene>,
    first_page: Option<Flow>,
}

impl Lobby {
    pub fn new(cx: &mut Tick, arcade: Arcade, game: &dyn Game, first_page: impl Page) -> Self {
        let backdrop = game.backdrop(cx, arcade.particles(game).min(MOST_PARTICLES));
        Self { first_page: Some(open(&arcade, first_page)), arcade, backdrop }
    }
}

impl Scene for Lobby {
    /// Under a page its flow is ignored, so this closes only once the page has gone.
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.first_page.take().unwrap_or_else(|| {
            _ = self.backdrop.tick(cx);
            Flow::pop().faded()
        })
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.backdrop.draw(canvas);
    }

    fn staging(&self) -> Staging<'_> {
        Staging { music: Some(&self.arcade.sounds().music), ..Staging::default() }
    }
}
