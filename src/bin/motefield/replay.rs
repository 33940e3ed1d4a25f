//! `motefield replay`.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use indicatif::ProgressBar;
use motefield::prelude::*;
use motefield::replay::{Header, Playback, Replay};
use motefield::scene::Rerun;
use motefield::shell::Arcade;
use motefield::{Display, Error, Result, Summary};

use crate::cli::{self, Common};
use crate::output;

pub fn replay(args: &cli::Replay, common: &Common) -> Result<()> {
    let (path, replay) = (&*args.file, Replay::load(&args.file)?);
    let (header, recorded_hash) = (replay.header.clone(), replay.final_hash());
    if args.check {
        let (playback, summary) = check(path, replay, &common.bare_arcade(None)?, common)?;
        return output::report_run(
            common,
            &summary,
            &header,
            playback.verdict().cloned().transpose()?,
        );
    }

    let arcade = if common.headless { common.bare_arcade(None)? } else { common.arcade(None)? };
    let viewer = arcade.viewer(replay).map_err(|error| Error::file(path, error))?;
    let options = Options {
        title: "Motefield: replay".to_owned(),
        seed: header.seed,
        // In a window it closes by itself, once the ending has been seen.
        ticks: common.headless.then_some(header.ticks),
        ..common.options(&arcade)
    };
    let summary = motefield::run(options, viewer)?;
    if let Some(hash) = arcade.verdict().transpose().map_err(|error| Error::file(path, error))? {
        return output::report_run(common, &summary, &header, Some(hash));
    }
    // It was closed early, or off-screen it stopped on its last tick, before that was judged.
    let Status { score, outcome } = summary.status;
    let seen = Header { ticks: summary.ticks, score, outcome, ..header.clone() };
    let has_ended = common.headless && (seen.ticks == header.ticks || outcome != Outcome::Running);
    if has_ended && (seen != header || recorded_hash.is_some_and(|hash| hash != summary.state_hash))
    {
        return Err(Error::file(
            path,
            "it does not end as it was recorded; --check would say where it differs",
        ));
    }
    output::report_run(common, &summary, &seen, Some(summary.state_hash))
}

/// Simulates a replay again under a progress bar. It fails unless all that the replay says is true.
pub fn check(
    path: &Path,
    replay: Replay,
    arcade: &Arcade,
    common: &Common,
) -> Result<(Playback, Summary)> {
    let bar = output::progress_bar(replay.header.ticks).with_message("checking (Ctrl-C cancels)");
    let options =
        Options { display: Display::Nothing, seed: replay.header.seed, ..common.options(arcade) };
    let start = arcade.playback(replay).map_err(|error| Error::file(path, error))?;

    let playback = Rc::new(RefCell::new(None));
    let (slot, progress) = (Rc::clone(&playback), bar.clone());
    let ended = motefield::run(options, move |cx| {
        slot.replace(Some(start(cx)));
        Checking { playback: slot, progress }
    });
    bar.finish_and_clear();
    let (summary, playback) = (ended?, playback.take().expect("the scene has started"));
    playback.verdict().cloned().transpose().map_err(|error| Error::file(path, error))?;
    Ok((playback, summary))
}

struct Checking {
    playback: Rc<RefCell<Option<Playback>>>,
    progress: ProgressBar,
}

impl Scene for Checking {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let mut slot = self.playback.borrow_mut();
        let Some(playback) = slot.as_mut().filter(|it| it.verdict().is_none()) else {
            return Flow::Quit;
        };
        playback.tick(cx, false);
        self.progress.set_position(playback.ticks());
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.playback.borrow().iter().for_each(|playback| playback.game().draw(canvas));
    }

    fn rerun(&self) -> Option<Rerun> {
        self.playback.borrow().as_ref().map(Playback::rerun)
    }
}
