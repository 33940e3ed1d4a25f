//! The games of an arcade, and which replays they can play.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Game, Mode, theme};
use crate::error::{Error, Result};
use crate::replay::Header;

pub struct Catalogue {
    pub games: Vec<Rc<dyn Game>>,
}

impl Catalogue {
    pub fn new(games: Vec<Rc<dyn Game>>) -> Result<Self> {
        let (catalogue, mut seen) = (Self { games }, BTreeSet::new());
        for id in catalogue.with_tutorials().map(|game| game.info().id) {
            let is_plain = id.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_'));
            if id.is_empty() || !is_plain || !seen.insert(id) {
                let rule = "must be no other game's, and of lower-case letters, digits, - and _";
                return Err(Error::Other(format!("the game id {id:?} {rule}")));
            }
        }
        match seen.is_empty() {
            true => Err(Error::Other("an arcade needs a game".to_owned())),
            false => Ok(catalogue),
        }
    }

    fn with_tutorials(&self) -> impl Iterator<Item = Rc<dyn Game>> {
        self.games.iter().cloned().chain(self.games.iter().filter_map(|game| game.tutorial()))
    }

    pub fn find(&self, id: &str) -> Option<Rc<dyn Game>> {
        self.with_tutorials().find(|game| game.info().id == id)
    }

    /// The game that can play a replay.
    pub fn player_of(&self, run: &Header) -> Result<Rc<dyn Game>> {
        let unknown =
            || Error::Replay(format!("it is of {:?}, which is not a game here", run.game));
        let game = self.find(&run.game).ok_or_else(unknown)?;
        check_playable(&*game, run).map(|()| game)
    }
}

fn check_playable(game: &dyn Game, run: &Header) -> Result<()> {
    run.check_simulation()?;
    let info = game.info();
    // By hash alone, because a file may have been renamed.
    let [used, here] =
        [&run.assets, &game.assets()].map(|it| BTreeSet::from_iter(it.values().copied()));
    let has_own_count =
        run.particles == info.particles || info.mode(run.particles) == Mode::Classic;
    Err(Error::Replay(if run.rules != info.rules {
        format!(
            "release {:?} made it under version {} of {}'s rules, and this one has version {}",
            run.release, run.rules, info.title, info.rules
        )
    } else if !info.scales && !has_own_count {
        format!("{} has {} particles", info.title, info.particles)
    } else if used != here {
        let names: Vec<_> = run.assets.keys().collect();
        format!("release {:?} made it with {names:?}, and the files in use differ", run.release)
    } else {
        return Ok(());
    }))
}

/// Whether a run with so many particles is the same game as the others on its board.
pub fn is_ranked_count(game: &dyn Game, particles: u32) -> bool {
    particles >= game.fewest_ranked_particles() || game.info().mode(particles) == Mode::Classic
}

/// Refuses a run that a board would not take today, even if its score is real.
pub fn check_rankable(game: &dyn Game, run: &Header) -> Result<()> {
    check_playable(game, run)?;
    Err(Error::Replay(if run.ranked && !is_ranked_count(game, run.particles) {
        let (title, fewest) = (game.info().title, theme::grouped(game.fewest_ranked_particles()));
        format!(
            "{title} is ranked only with {fewest} particles or more, and it has {}",
            run.particles
        )
    } else if !run.ranked || !game.is_ranked() {
        "it is a bot's or an unranked run, which no board takes".to_owned()
    } else {
        return Ok(());
    }))
}
