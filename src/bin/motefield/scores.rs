//! `motefield scores`.

use std::path::Path;

use motefield::replay::Replay;
use motefield::shell::{Arcade, Entry, Imported, Mode, theme};
use motefield::{Error, Result};
use serde_json::{Value, json};

use crate::cli::{Common, Game, Scores};
use crate::values::name_of;
use crate::{output, replay};

pub fn scores(command: &Scores, common: &Common) -> Result<()> {
    let arcade = &common.arcade(None)?;
    match command {
        Scores::List { game, mode } => list(&entries(arcade, *game, *mode), common),
        Scores::Import { file } => import(arcade, file, common),
        Scores::Export { game, file, mode, name } => {
            let mut entries = entries(arcade, *game, *mode);
            // Those under today's rules first, because nobody could import the others.
            entries.sort_by_key(|(_, entry)| !entry.verified);
            let named = |name: &str| entries.iter().find(|(_, entry)| entry.is_by(name));
            let best = name.as_deref().map_or_else(
                || named(&arcade.player_name()).filter(|(_, it)| it.verified).or(entries.first()),
                named,
            );
            let whose = name.as_ref().map(|name| format!(" by {name:?}")).unwrap_or_default();
            let whose = whose + &mode.map(|mode| format!(" in {mode} mode")).unwrap_or_default();
            let none = || {
                Error::file(
                    file,
                    format_args!("there is no {} score{whose} to export", name_of(*game)),
                )
            };
            let (mode, entry) = best.ok_or_else(none)?;
            let replay = arcade.replay_of(entry)?;
            let outdated =
                |why| format!("the only score{whose} to export could not be imported: {why}");
            arcade.check_importable(&replay).map_err(|why| Error::file(file, outdated(why)))?;
            replay.save(file)?;
            let text = format!(
                "saved {}'s {} as {}",
                entry.header.name,
                entry.header.score,
                file.display()
            );
            output::print(common, &row(*mode, entry), &text)
        }
    }
}

/// Board by board, best first.
fn entries(arcade: &Arcade, game: Game, only: Option<Mode>) -> Vec<(Mode, Entry)> {
    let game = game.find_in(arcade);
    let modes = game.info().modes().iter().filter(|&&mode| only.is_none_or(|only| only == mode));
    let boards: Vec<_> = modes.map(|&mode| (mode, arcade.board(&*game, mode))).collect();
    // Every board of a game has the same unreadable files.
    for problem in boards.iter().take(1).flat_map(|(_, board)| &board.problems) {
        log::warn!("{problem}; it is left alone");
    }
    boards
        .into_iter()
        .flat_map(|(mode, board)| board.entries.into_iter().map(move |it| (mode, it)))
        .collect()
}

fn row(mode: Mode, Entry { header: run, verified, .. }: &Entry) -> Value {
    json!({
        "name": run.name,
        "score": run.score,
        "verified": verified,
        "mode": mode.to_string(),
        "particles": run.particles,
        "rules": run.rules,
        "simulation": run.simulation,
        "ticks": run.ticks,
    })
}

fn list(entries: &[(Mode, Entry)], common: &Common) -> Result<()> {
    let mut lines = vec![format!(
        "{:9}{:>10}{:>7}{:>11}{:>7}  name",
        "board", "score", "time", "particles", "rules"
    )];
    lines.extend(entries.iter().map(|(mode, entry)| {
        let (run, rules) = (&entry.header, entry.rules_label());
        let (score, time, particles) = (
            theme::grouped(run.score).to_string(),
            theme::clock(run.ticks).to_string(),
            theme::short(run.particles),
        );
        format!("{mode:9}{score:>10}{time:>7}{particles:>11}{rules:>7}  {}", run.name)
    }));
    let text = if entries.is_empty() { "no scores yet".to_owned() } else { lines.join("\n") };
    output::print(common, &entries.iter().map(|(mode, entry)| row(*mode, entry)).collect(), &text)
}

fn import(arcade: &Arcade, file: &Path, common: &Common) -> Result<()> {
    let replay = Replay::load(file)?;
    arcade.check_importable(&replay).map_err(|error| Error::file(file, error))?;
    let game = replay.header.game.clone();
    let imported = arcade.import(&replay::check(file, replay, arcade, common)?.0)?;
    let Imported { name, score, is_new } = &imported;
    let fields =
        json!({ "game": game, "name": name, "score": score, "verified": true, "added": is_new });
    output::print(common, &fields, &imported.to_string())
}
