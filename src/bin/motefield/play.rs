//! `motefield` and `motefield play`.

use std::path::Path;

use motefield::shell::Arcade;
use motefield::{Display, Options, Pilot, Result, Summary, fresh_seed, run};
use serde_json::json;

use crate::cli::{Bot, Cli, Common, Game, Play};
use crate::output;

/// Off-screen, nobody could close the menu, so it is shown for this long.
const HEADLESS_MENU_TICKS: u64 = 120;

pub fn menu(common: &Common) -> Result<()> {
    // What suits an off-screen target says nothing about a window, so it is not saved.
    let arcade = if common.headless { common.bare_arcade(None)? } else { common.arcade(None)? };
    let ticks = common.headless.then_some(HEADLESS_MENU_TICKS);
    let (options, scene) =
        (Options { seed: fresh_seed(), ticks, ..common.options(&arcade) }, arcade.menu());
    conclude(common, &arcade, run(options, |_| scene), None)
}

pub fn play(args: &Play, common: &Common) -> Result<()> {
    if common.level.is_some() && !matches!(args.game, Game::Ledge) {
        Cli::refuse("--level: only ledge has levels".to_owned());
    }
    let game = args.game.find_in(&common.bare_arcade(None)?);
    let particles = Some(args.particles.unwrap_or(game.info().particles));
    let in_window = !common.headless && !args.no_draw;
    let is_played = in_window && args.bot.is_none();
    let arcade =
        if in_window { common.arcade(particles)? } else { common.bare_arcade(particles)? };
    let (game, options) = (args.game.find_in(&arcade), common.options(&arcade));
    let game = match (args.tutorial, game.tutorial()) {
        (true, None) => Cli::refuse(format!("--tutorial: {} has none", game.info().title)),
        (true, Some(tutorial)) => tutorial,
        (false, _) => game,
    };
    let options = Options {
        title: format!("Motefield: {}", game.info().title),
        display: if args.no_draw { Display::Nothing } else { options.display },
        pilot: match args.bot {
            None => Pilot::Player,
            Some(Bot::Idle) => Pilot::Idle,
            Some(Bot::Play) => Pilot::Bot,
        },
        seed: args.seed.unwrap_or_else(|| if in_window { fresh_seed() } else { 0 }),
        ticks: args.ticks,
        ..options
    };
    options.stop_on_signals();
    args.record.iter().for_each(|path| arcade.rescue_run_to(path.clone()));
    let own = arcade.clone();
    let ended = if is_played && args.ticks.is_none() && game.is_ranked() {
        run(options, move |_| own.title(game))
    } else {
        run(options, move |cx| own.run(cx, game, is_played))
    };
    conclude(common, &arcade, ended, args.record.as_deref())
}

/// The last run is stored even if the app failed.
fn conclude(
    common: &Common,
    arcade: &Arcade,
    ended: Result<Summary>,
    record: Option<&Path>,
) -> Result<()> {
    let last_run =
        arcade.finish(ended.as_ref().ok().map(|summary| (summary.ticks, summary.state_hash)));
    let saved = last_run.as_ref().zip(record).map_or(Ok(()), |(replay, path)| replay.save(path));
    let summary = ended?;
    saved?;
    match last_run {
        Some(replay) => output::report_run(common, &summary, &replay.header, replay.final_hash()),
        None => output::report(common, &summary, json!({}), "no run was played".to_owned()),
    }
}
