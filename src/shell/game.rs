use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use super::{Task, theme};
use crate::error::Result;
use crate::input::{Action, Bindings};
use crate::math::Rect;
use crate::render::{Canvas, Layer};
use crate::scene::{Scene, Tick};

/// A game, as an [`Arcade`](super::Arcade) needs to know it.
pub trait Game: 'static {
    /// Its names and numbers.
    fn info(&self) -> GameInfo;

    /// Starts a run. The run ends when the scene's status says so; its `Flow` is ignored.
    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene>;

    /// Starts something to show behind the menus. It gets the pointer, and no other input.
    fn backdrop(&self, _cx: &mut Tick, _particles: u32) -> Box<dyn Scene> {
        Box::new(|canvas: &mut Canvas| canvas.background = theme::NIGHT)
    }

    /// Explains how to play, inside `area` of its title page. By default, with its blurb.
    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        layer
            .text(self.info().blurb, area.center())
            .wrap(area.size().x - 60.0)
            .centered()
            .color(theme::TEXT);
    }

    /// Adds the default buttons of its own actions. The games of an arcade share their bindings.
    fn bind(&self, bindings: Bindings) -> Bindings {
        bindings
    }

    /// A line about the controls, for under the help. An action's name in braces, such as
    /// `{confirm}`, stands for its first key.
    fn controls(&self) -> &'static str {
        ""
    }

    /// A game of its own that teaches this one. It is offered beside Play.
    fn tutorial(&self) -> Option<Rc<dyn Game>> {
        None
    }

    /// Whether its runs go on a score board. A tutorial's, or those on a player's own level, do not.
    fn is_ranked(&self) -> bool {
        true
    }

    /// For a game that [`scales`](GameInfo::scales): the fewest particles with which it is still the
    /// same game. A run with fewer is not ranked, unless it is in the classic mode.
    fn fewest_ranked_particles(&self) -> u32 {
        0
    }

    /// The hash of each level or other file that decides how it plays, by name. A replay plays only
    /// with the same ones. For an effect file, use `Effect::fingerprint`.
    fn assets(&self) -> BTreeMap<String, u32> {
        BTreeMap::new()
    }

    /// Reads its files again if they have been saved, and says whether they had. It is asked a few
    /// times a second during a run, which then starts again. An error is shown for as long as it is given.
    fn reload(&self) -> Result<bool> {
        Ok(false)
    }

    /// Work to do before the first menu, such as decoding sounds.
    fn preload(&self) -> Vec<Task> {
        Vec::new()
    }
}

/// A game's names and numbers.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// Its name in replays and folders: lower-case letters, digits, `-` and `_`. Never change it.
    pub id: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// One line about it.
    pub blurb: &'static str,
    /// Raise this whenever the same seed and input would play out differently.
    pub rules: u32,
    /// Its particle count.
    pub particles: u32,
    /// Whether the player may choose another count. All [ranked](Game::fewest_ranked_particles) counts
    /// share a board, so they must score alike.
    pub scales: bool,
    /// The actions that it reads. The settings offer keys for these and for the pause.
    pub actions: &'static [Action],
    /// Whether it is a different game with no particles, which then has a board of its own.
    pub has_classic_mode: bool,
}

impl GameInfo {
    /// A game at version 1 of its rules, with always 100,000 particles, and the usual actions.
    pub const fn new(id: &'static str, title: &'static str) -> Self {
        let actions = &[Action::UP, Action::DOWN, Action::LEFT, Action::RIGHT, Action::CONFIRM];
        Self {
            id,
            title,
            blurb: "",
            rules: 1,
            particles: 100_000,
            scales: false,
            actions,
            has_classic_mode: false,
        }
    }

    /// The board that a run with this many particles belongs on.
    pub fn mode(&self, particles: u32) -> Mode {
        if self.has_classic_mode && particles == 0 { Mode::Classic } else { Mode::Standard }
    }

    /// The boards that it has.
    pub fn modes(&self) -> &'static [Mode] {
        if self.has_classic_mode { &[Mode::Standard, Mode::Classic] } else { &[Mode::Standard] }
    }
}

/// A way to play a game that has its own score board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// With particles.
    Standard,
    /// With none.
    Classic,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
