use std::rc::Rc;

use super::flags::{Flags, HELP};
use super::{Display, Harness, Options, Pilot, fresh_seed, run, snapshot_path};
use crate::error::Result;
use crate::particles::Sim;
use crate::shell::{Arcade, Game, Overrides};
use crate::store;

/// Runs one game with a title page, a pause, settings, scores and replays. They are kept in the
/// platform's folder for its id. For several games, use an [`Arcade`].
///
/// It reads the [usual flags](Flags) from the command line, and refuses any other argument.
pub fn play(game: impl Game) -> Result<()> {
    match Flags::parse(std::env::args_os().skip(1))? {
        Some(flags) => play_with(game, &flags),
        None => {
            println!("{}\n\n{HELP}", game.info().title);
            Ok(())
        }
    }
}

/// The same as [`play`], for a program that reads its command line itself.
pub fn play_with(game: impl Game, flags: &Flags) -> Result<()> {
    // Before the settings are read, so that a warning about them is heard.
    super::logger::set_unless_set();
    let (info, game) = (game.info(), Rc::new(game));
    let is_snapshot = snapshot_path().is_some();
    let data_dir = flags.data_dir.clone().or_else(|| store::data_dir(info.id));
    let arcade =
        Arcade::new(vec![game.clone()], data_dir.filter(|_| !is_snapshot), flags.overrides())?;
    let (options, own) =
        (Options { title: info.title.to_owned(), ..flags.options(&arcade) }, arcade.clone());
    let ended = match is_snapshot {
        true => run(options, move |cx| own.run(cx, game, false)),
        false => run(Options { seed: fresh_seed(), ..options }, move |_| own.title(game)),
    };
    arcade.finish(ended.as_ref().ok().map(|it| (it.ticks, it.state_hash)));
    ended.map(drop)
}

/// For tests: lets the game's bot play for up to `ticks`, and plays the recording back. It needs no
/// adapter.
///
/// # Panics
/// If the two differ, as they do when `tick` depends on more than its seed and its input.
#[track_caller]
pub fn assert_replays(game: impl Game, ticks: u64) {
    let game = Rc::new(game);
    let attempt = || {
        let overrides = Overrides { sim: Some(Sim::Cpu), ..Default::default() };
        let arcade = Arcade::new(vec![game.clone()], None, overrides)?;
        let preferences = arcade.preferences();
        let unseen = Options { display: Display::Nothing, preferences, ..Default::default() };
        let (own, options) =
            (arcade.clone(), Options { pilot: Pilot::Bot, ticks: Some(ticks), ..unseen.clone() });
        let played = run(options, move |cx| own.run(cx, game, false))?;
        let replay =
            arcade.finish(Some((played.ticks, played.state_hash))).expect("a run has begun");
        let mut viewer = Harness::new(unseen, arcade.viewer(replay)?)?;
        loop {
            match arcade.verdict() {
                Some(verdict) => return verdict,
                None => viewer.tick()?,
            }
        }
    };
    if let Err(error) = attempt() {
        panic!("{error}");
    }
}
