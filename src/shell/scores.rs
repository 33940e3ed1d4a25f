//! Score boards.
//!
//! There is no list of scores to damage or to race for. Each run is one replay file, and
//! a board is whatever those files say.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::names::{identity, shown_name};
use super::{GameInfo, Mode, theme};
use crate::error::{Error, Result};
use crate::platform;
use crate::replay::{Header, Replay};

/// The best score of each name in one mode of one game: under today's rules and simulation, and under
/// each older one.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Highest first, and ties by name.
    pub entries: Vec<Entry>,
    /// Files in the game's folder that could not be read. They are left as they are.
    pub problems: Vec<Error>,
}

/// One line of a [`Board`].
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What its replay says, with the name made safe to show.
    pub header: Header,
    /// Whether it is under today's rules and simulation, so that a board would take it again. It
    /// was played or simulated before it was stored; the folder itself is trusted.
    pub verified: bool,
    path: PathBuf,
}

impl Entry {
    /// Whether it is `name`'s. Neither letter case nor how accents are encoded matters to a board.
    pub fn is_by(&self, name: &str) -> bool {
        identity(&self.header.name) == identity(name)
    }

    /// Its rules version as a board shows it: `2`, or `old 1`.
    pub fn rules_label(&self) -> String {
        format!("{}{}", if self.verified { "" } else { "old " }, self.header.rules)
    }
}

/// A score that has been shown to be real. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// The name that it is on the board under.
    pub name: String,
    /// The score.
    pub score: u64,
    /// False if the board had it already.
    pub is_new: bool,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.is_new { "is now" } else { "was already" };
        write!(
            f,
            "The score is real: {} {verb} on the board with {}.",
            self.name,
            theme::grouped(self.score)
        )
    }
}

#[derive(Debug, Default)]
pub struct Scores {
    /// With none, scores last only while the program runs.
    folder: Option<PathBuf>,
    /// Those that could not be written yet, with where they belong.
    unsaved: Vec<(PathBuf, Replay)>,
}

impl Scores {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, unsaved: Vec::new() }
    }

    fn folder_of(&self, game: &GameInfo) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(game.id)
    }

    fn path_of(&self, game: &GameInfo, replay: &Replay) -> PathBuf {
        self.folder_of(game).join(format!("{:016x}.replay", replay.id()))
    }

    /// Stores a run, or a new name for one. If the disk refuses, it is kept in memory.
    pub fn add(&mut self, game: &GameInfo, replay: &Replay) -> Result<()> {
        let path = self.path_of(game, replay);
        self.unsaved.retain(|(known, _)| *known != path);
        self.unsaved.push((path, replay.clone()));
        self.flush()
    }

    /// Stores a run that has a score, in place of its `earlier` part, and makes that the new file.
    pub fn supersede(
        &mut self,
        game: &GameInfo,
        replay: &Replay,
        earlier: &mut Option<PathBuf>,
    ) -> Result<()> {
        let path = self.path_of(game, replay);
        if replay.header.score == 0 && earlier.is_none() {
            return Ok(());
        }
        // An earlier run with the very same inputs is not this one's to remove.
        let is_own = earlier.as_ref() == Some(&path) || self.load(&path).is_err();
        self.unsaved.retain(|(known, _)| Some(known) != earlier.as_ref());
        let added = self.add(game, replay);
        let outdated = std::mem::replace(earlier, is_own.then(|| path.clone()));
        if let Some(outdated) =
            outdated.filter(|it| *it != path && added.is_ok() && self.folder.is_some())
        {
            _ = platform::remove(&outdated);
        }
        added
    }

    /// The stored header of this very run, under whatever name.
    pub fn find(&self, game: &GameInfo, replay: &Replay) -> Option<Header> {
        self.load(&self.path_of(game, replay)).ok().map(|stored| stored.header)
    }

    pub fn replay(&self, entry: &Entry) -> Result<Replay> {
        self.load(&entry.path)
    }

    fn load(&self, path: &Path) -> Result<Replay> {
        let kept = self.unsaved.iter().find(|(known, _)| known == path);
        kept.map_or_else(|| Replay::load(path), |(_, replay)| Ok(replay.clone()))
    }

    fn flush(&mut self) -> Result<()> {
        while let (Some((path, replay)), Some(_)) = (self.unsaved.last(), &self.folder) {
            // The same run may be there already, in a file that this release cannot read.
            if platform::exists(path) && Replay::load_header(path).is_err() {
                let aside = (1..)
                    .map(|n| path.with_extension(format!("unreadable-{n}")))
                    .find(|it| !platform::exists(it));
                platform::rename(path, &aside.unwrap_or_default())
                    .map_err(|error| Error::file(path, error))?;
            }
            replay.save(path)?;
            self.unsaved.pop();
        }
        Ok(())
    }

    /// A last try, for when the program ends. What still cannot be saved goes to `refuge`, and the
    /// result says where.
    pub fn rescue(&mut self, refuge: &Path) -> Vec<Result<PathBuf>> {
        if self.flush().is_ok() {
            return Vec::new();
        }
        self.unsaved.drain(..).map(|(_, replay)| save_in(refuge, &replay)).collect()
    }

    /// `is_current` says which runs are under today's rules.
    pub fn board(
        &self,
        game: &GameInfo,
        mode: Mode,
        is_current: impl Fn(&Header) -> bool,
    ) -> Board {
        let (folder, mut board) = (self.folder_of(game), Board::default());
        let mut runs: Vec<_> =
            self.unsaved.iter().map(|(path, it)| (path.clone(), it.header.clone())).collect();
        for path in self.stored(&folder).unwrap_or_else(|problem| {
            board.problems.push(problem);
            Vec::new()
        }) {
            match Replay::load_header(&path) {
                Ok(_) if self.unsaved.iter().any(|(newer, _)| *newer == path) => {}
                Ok(header) => runs.push((path, header)),
                Err(problem) => board.problems.push(problem),
            }
        }
        runs.retain(|(_, run)| {
            run.ranked && run.game == game.id && game.mode(run.particles) == mode
        });
        board.entries.extend(runs.into_iter().map(|(path, run)| Entry {
            verified: is_current(&run),
            header: Header { name: shown_name(&run.name), ..run },
            path,
        }));
        board.entries.sort_by_cached_key(|it| {
            (u64::MAX - it.header.score, identity(&it.header.name), it.path.clone())
        });
        let mut names = HashSet::new();
        board.entries.retain(|Entry { header: run, verified, .. }| {
            names.insert((identity(&run.name), run.rules, run.simulation, *verified))
        });
        board
    }

    fn stored(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        if self.folder.is_none() {
            return Ok(Vec::new());
        }
        let mut paths = platform::list(folder).map_err(|error| Error::file(folder, error))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "replay"));
        Ok(paths)
    }
}

pub fn file_name(replay: &Replay) -> String {
    format!("motefield-{:016x}.replay", replay.id())
}

/// Saves a run under a name of its own, and returns where.
pub fn save_in(folder: &Path, replay: &Replay) -> Result<PathBuf> {
    let path = folder.join(file_name(replay));
    replay.save(&path).map(|()| path)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: GameInfo = GameInfo {
        id: "game",
        title: "",
        blurb: "",
        rules: 2,
        particles: 9,
        actions: &[],
        scales: true,
        has_classic_mode: true,
    };

    /// The stored replay, as some other run.
    fn run(name: &str, score: u64, particles: u32) -> Replay {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/swarm-v1.replay");
        let mut replay = Replay::load(&fixture).unwrap();
        let (game, name) = (GAME.id.to_owned(), name.to_owned());
        replay.header = Header {
            game,
            rules: 2,
            name,
            score,
            particles,
            seed: score,
            ranked: true,
            ..replay.header
        };
        replay
    }

    fn board(scores: &Scores, mode: Mode) -> Board {
        scores.board(&GAME, mode, |run| run.rules == GAME.rules)
    }

    fn lines(scores: &Scores, mode: Mode) -> Vec<String> {
        let line = |it: &Entry| {
            format!("{} {}{}", it.header.name, it.header.score, if it.verified { "" } else { "?" })
        };
        board(scores, mode).entries.iter().map(line).collect()
    }

    #[test]
    fn a_board_has_the_best_of_each_name_in_its_own_mode_and_keeps_old_rules() {
        let folder = tempfile::tempdir().unwrap();
        let scores = &mut Scores::new(Some(folder.path().into()));
        let (mut old, mut bots) = (run("\u{1b}[2JOld\n", 40, 5), run("Bot", 999, 5));
        (old.header.rules, bots.header.ranked) = (1, false);
        for replay in [
            run("b", 10, 5),
            run("B", 30, 7),
            run("a", 30, 5),
            run("a", 70, 0),
            run(" ", 1, 5),
            old,
            bots,
        ] {
            scores.add(&GAME, &replay).unwrap();
        }
        assert_eq!(lines(scores, Mode::Standard), ["[2JOld 40?", "a 30", "B 30", "Player 1"]);
        assert_eq!(lines(scores, Mode::Classic), ["a 70"]);

        scores.add(&GAME, &run("c", 30, 7)).unwrap();
        assert_eq!(lines(scores, Mode::Standard)[1..4], ["a 30", "c 30", "b 10"]);
        assert_eq!(
            scores.replay(&board(scores, Mode::Standard).entries[2]).unwrap(),
            run("c", 30, 7)
        );
    }

    #[test]
    fn old_rules_hide_no_current_score_and_an_accent_is_one_name_however_it_is_encoded() {
        let (scores, mut old) = (&mut Scores::new(None), run("Zo\u{eb}", 900, 5));
        old.header.rules = 1;
        for replay in [old, run("Zo\u{eb}", 20, 5), run("zoe\u{308}", 30, 5)] {
            scores.add(&GAME, &replay).unwrap();
        }
        assert_eq!(lines(scores, Mode::Standard), ["Zo\u{eb} 900?", "zo\u{eb} 30"]);
        assert!(board(scores, Mode::Standard).entries.iter().all(|it| it.is_by("ZOE\u{308}")));
    }

    #[test]
    fn instances_that_save_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Scores::new(Some(folder.path().into()));
        std::thread::scope(|threads| {
            for first in [0, 100] {
                threads.spawn(move || {
                    (first..first + 20)
                        .for_each(|n| open().add(&GAME, &run(&n.to_string(), n, 5)).unwrap())
                });
            }
        });
        assert_eq!(lines(&open(), Mode::Standard).len(), 40);
    }

    #[test]
    fn an_unreadable_file_is_named_and_kept_and_costs_no_other_score() {
        let folder = tempfile::tempdir().unwrap();
        let scores = &mut Scores::new(Some(folder.path().into()));
        scores.add(&GAME, &run("a", 1, 5)).unwrap();
        let newer = scores.path_of(&GAME, &run("b", 2, 5));
        std::fs::write(&newer, "motefield replay 9\n").unwrap();
        std::fs::write(folder.path().join("game/.draft123"), "half a sa").unwrap();
        let board = board(scores, Mode::Standard);
        assert!(
            board.entries.len() == 1
                && matches!(&board.problems[..], [Error::File { path, .. }] if *path == newer)
        );

        scores.add(&GAME, &run("b", 2, 5)).unwrap();
        assert_eq!(lines(scores, Mode::Standard), ["b 2", "a 1"]);
        assert_eq!(
            std::fs::read(newer.with_extension("unreadable-1")).unwrap(),
            b"motefield replay 9\n"
        );
    }

    #[test]
    fn a_score_that_the_disk_refuses_is_shown_then_retried_or_rescued() {
        let folder = tempfile::tempdir().unwrap();
        // A file where the folder should be refuses even an administrator.
        let blocked = |name: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, "").unwrap();
            let mut scores = Scores::new(Some(path.clone()));
            assert!(
                scores.add(&GAME, &run("a", 1, 5)).unwrap_err().to_string().contains("cannot save")
            );
            assert_eq!(lines(&scores, Mode::Standard), ["a 1"]);
            (scores, path)
        };
        let (mut scores, path) = blocked("for a while");
        std::fs::remove_file(&path).unwrap();
        scores.add(&GAME, &run("b", 2, 5)).unwrap();
        assert_eq!(lines(&Scores::new(Some(path)), Mode::Standard), ["b 2", "a 1"]);

        let rescued = blocked("for good").0.rescue(folder.path()).remove(0).unwrap();
        assert_eq!(Replay::load(&rescued).unwrap(), run("a", 1, 5));
    }
}
