use std::rc::Rc;

use super::{Options, fresh_seed, run, snapshot_path};
use crate::error::Result;
use crate::shell::{Arcade, Game, Overrides};
use crate::store;

/// Runs one game with a title page, a pause, settings, scores and replays. They are kept in the
/// platform's folder for its id. For several games or other [`Options`], use an [`Arcade`].
pub fn play(game: impl Game) -> Result<()> {
    let (info, game) = (game.info(), Rc::new(game));
    let is_snapshot = snapshot_path().is_some();
    let data_dir = store::data_dir(info.id).filter(|_| !is_snapshot);
    let arcade = Arcade::new(vec![game.clone()], data_dir, Overrides::default());
    let (title, preferences, own) = (info.title.to_owned(), arcade.preferences(), arcade.clone());
    let options = Options { title, preferences, ..Options::default() };
    let ended = match is_snapshot {
        true => run(options, move |cx| own.run(cx, game, false)),
        false => run(Options { seed: fresh_seed(), ..options }, move |_| own.title(game)),
    };
    arcade.finish(ended.as_ref().ok().map(|it| (it.ticks, it.state_hash)));
    ended.map(drop)
}
