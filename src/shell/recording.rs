//! The latest run, and saving it whatever becomes of the program.

use std::cell::RefCell;
use std::path::PathBuf;

use super::Arcade;
use super::scores::save_in;
use crate::platform;
use crate::replay::Replay;
use crate::scene::Peril;

/// What an arcade keeps of its runs.
#[derive(Default)]
pub struct RecordingState {
    latest: RefCell<Option<Latest>>,
    /// Where a copy of the last run is wanted.
    pub copy_path: RefCell<Option<PathBuf>>,
}

struct Latest {
    replay: Replay,
    /// Those of its ticks that the game has got through.
    finished_ticks: u64,
    /// Whether the board has it for good.
    is_filed: bool,
    /// The board's file of the run so far, which the next takes the place of.
    interim: Option<PathBuf>,
}

/// An arcade's latest run.
pub struct Recording<'a> {
    pub arcade: &'a Arcade,
    pub state: &'a RecordingState,
}

impl Recording<'_> {
    pub fn begin(&self, replay: Replay) {
        self.file();
        self.state.latest.replace(Some(Latest {
            replay,
            finished_ticks: 0,
            is_filed: false,
            interim: None,
        }));
    }

    fn with_latest<T>(&self, use_it: impl FnOnce(&mut Latest) -> T) -> Option<T> {
        self.state.latest.borrow_mut().as_mut().map(use_it)
    }

    pub fn with_replay<T>(&self, use_it: impl FnOnce(&mut Replay) -> T) -> T {
        self.with_latest(|latest| use_it(&mut latest.replay)).expect("a run has begun")
    }

    pub fn finish_tick(&self) {
        self.with_latest(|latest| latest.finished_ticks = latest.replay.header.ticks);
    }

    /// Puts the run on its board, unless it is there already or does not belong.
    pub fn file(&self) {
        self.keep();
        self.with_latest(|latest| latest.is_filed = true);
    }

    /// Files the run again, under the player's name as it is now.
    pub fn rename(&self) {
        self.with_latest(|latest| latest.is_filed = false);
        self.file();
    }

    /// Puts the run so far on its board, in case the program is ended before the run is.
    pub fn keep(&self) {
        let mut latest = self.state.latest.borrow_mut();
        let Some(Latest { replay, is_filed: false, interim, .. }) = &mut *latest else { return };
        replay.header.name = self.arcade.player_name();
        let Some(game) = self.arcade.game(&replay.header.game).filter(|_| replay.header.ranked)
        else {
            return;
        };
        if let Err(error) = self.arcade.scores().supersede(&game.info(), replay, interim) {
            self.arcade
                .notice()
                .warn(format_args!("{error}. The score is kept, and will be tried again."));
        }
    }

    pub fn rescue(&self, peril: Peril) {
        // An aborting panic can come while the run is being written to.
        if self.state.latest.try_borrow_mut().is_err() {
            return;
        }
        if peril != Peril::Closing {
            self.with_latest(|latest| self.save_aside(&latest.replay));
        }
        if peril == Peril::DeviceLost {
            return self.keep();
        }
        // The board gets it without a tick that panicked, so that it can be watched.
        self.with_latest(|latest| latest.replay.cut(latest.finished_ticks));
        self.keep();
        self.save_leftovers();
        if let Some(path) = &*self.state.copy_path.borrow() {
            self.with_latest(|it| it.replay.save(path).inspect_err(|error| log::error!("{error}")));
        }
    }

    /// Saves a run apart from the boards: in the data folder, or failing that the temporary one.
    fn save_aside(&self, replay: &Replay) {
        let folder = self.arcade.data_dir().map(|dir| dir.join("rescued"));
        let saved = folder.and_then(|folder| save_in(&folder, replay).ok());
        match saved.map_or_else(|| save_in(&platform::refuge(), replay), Ok) {
            Ok(path) => log::warn!("the run so far is saved in {}", path.display()),
            Err(error) => log::error!("the run could not be saved: {error}"),
        }
    }

    /// A last try for the scores that the data folder has refused.
    fn save_leftovers(&self) {
        for rescued in self.arcade.scores().rescue(&platform::refuge()) {
            match rescued {
                Ok(path) => log::warn!(
                    "a score was saved as {} instead; import it from there",
                    path.display()
                ),
                Err(error) => log::error!("a score could not be saved anywhere: {error}"),
            }
        }
    }

    /// Files the run, with its last ticks and state hash if they are known, and gives it up.
    pub fn finish(&self, last_state: Option<(u64, u64)>) -> Option<Replay> {
        self.with_latest(|Latest { replay, is_filed, .. }| {
            if let Some((_, hash)) =
                last_state.filter(|it| !*is_filed && it.0 == replay.header.ticks)
            {
                replay.seal(hash);
            }
        });
        self.file();
        self.save_leftovers();
        self.state.latest.take().map(|latest| latest.replay)
    }
}
